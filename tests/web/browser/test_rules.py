import re
import tomllib

import warwright as ww
from warwright.views.figures import percent


def test_rules_are_searched_and_sifted_by_authority(visit, expect):
    rules = ww.rules("t9a").rules
    page = visit("rules", game="t9a")
    entries = page.get_by_role("list", name="Rules").get_by_role("listitem")
    expect(entries).to_have_count(len(rules))
    page.get_by_role("button", name="House").click()
    expect(entries).to_have_count(sum(rule.authority == "house" for rule in rules))
    page.go_back()
    expect(entries).to_have_count(len(rules))
    page.get_by_role("button", name="Published").click()
    page.get_by_label("Search the rules").press_sequentially("blow")
    page.go_back()
    expect(entries).to_have_count(sum(rule.authority == "published" for rule in rules))
    page.get_by_label("Search the rules").fill("DYING-blow")
    page.reload()
    expect(entries.first).to_contain_text("Dying Blowpublished")
    page.get_by_label("Search the rules").fill("xyzzy")
    expect(page.get_by_text("No rule matches")).to_be_visible()


def test_a_rule_that_is_not_played_is_told_from_a_ruling(visit, expect):
    idle = [rule.kind for rule in ww.rules("aos3").rules if not rule.acts_in]
    rulings = idle.count("ruling")
    assert 0 < rulings < len(idle)
    page = visit("rules", game="aos3")
    for words, count in (("Not played", len(idle) - rulings), ("nothing to do in a game", rulings)):
        expect(page.locator(".entry", has_text=re.compile(f"{words}$"))).to_have_count(count)


def test_a_house_setting_is_saved_in_the_folder_and_changes_a_fight(visit, expect, server):
    file, a, b = server.folder / "house-arcana.toml", "8 March Swords", "8 Woad Ravers"
    page = visit("rules", game="arcana")
    page.get_by_label("When to test morale").fill("60")
    page.get_by_label("When to test morale").press("Enter")
    expect(page.get_by_text("usually 25")).to_be_visible()
    assert tomllib.loads(file.read_text())["settings"] == {"morale-triggers": 60}
    housed, usual = (percent(ww.fight(a, b, house=house).outcome.a) for house in (file, None))
    assert housed != usual
    expect(visit("fight", game="arcana", a=a, b=b).locator(".big").first).to_have_text(housed)

    page.go_back()
    page.get_by_role("button", name="Reset all").click()
    expect(page.get_by_label("When to test morale")).to_have_value("25")
    assert not file.exists()
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_label("When to test morale")).to_have_value("60")


def test_a_house_file_is_neither_saved_broken_nor_written_over_unseen(visit, expect, server):
    file = server.folder / "house-arcana.toml"
    page = visit("rules", game="arcana")
    page.get_by_role("button", name="Edit the file").click()
    page.get_by_label("House file").fill("[settings]\nevasoin = 2\n")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("evasion")
    assert not file.exists()
    page.get_by_label("House file").fill("# Ours\n[settings]\nevasion = 2\n")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_label("What Evasion does")).to_have_value("2")

    file.write_text(theirs := "# Theirs\n[settings]\nevasion = 0\n")
    page.get_by_label("Who fights").select_option("whole rank")
    expect(page.get_by_role("alert")).to_contain_text("changed")
    expect(page.get_by_label("What Evasion does")).to_have_value("0")
    assert file.read_text() == theirs


def test_no_way_out_of_the_house_files_editor_loses_text_unasked(visit, expect, server):
    file, mine = server.folder / "house-arcana.toml", "[settings]\nevasion = 2\n"
    page = visit("rules", game="arcana")
    text, question = page.get_by_label("House file"), page.get_by_role("dialog", name="Discard")
    page.get_by_role("button", name="House").click()
    page.get_by_role("button", name="Edit the file").click()
    text.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)

    page.get_by_role("button", name="Edit the file").click()
    text.fill(mine)
    for leave in (lambda: text.press("Escape"), page.get_by_label("Close").click, page.go_back):
        leave()
        question.get_by_role("button", name="Keep editing").click()
        # A closed dialog stays in the page until its event comes.
        expect(page.locator("dialog")).to_have_count(1)
        expect(text).to_have_value(mine)
    for _ in range(6):
        page.keyboard.press("Escape")
    expect(question).to_have_count(0)
    expect(text).to_be_visible()

    file.write_text(theirs := "# Theirs\n[settings]\nevasion = 0\n")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("alert")).to_contain_text("Save again to replace it")
    assert file.read_text() == theirs
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert file.read_text() == mine


def test_a_price_is_changed_in_its_field_and_changed_back(visit, expect, server):
    file = server.folder / "house-whfb6.toml"
    file.write_text('game = "whfb6"\n\n# Ours\n[equipment]\nflail = 2\n')
    page = visit("rules", game="whfb6")
    page.get_by_role("button", name="Change prices").click()
    page.get_by_label("Search the prices").fill("flail")
    page.get_by_label("Equipment flail").fill("")
    page.get_by_label("Search the prices").fill("humanoid ws")
    page.get_by_label("Humanoid WS 4").fill("3.5")
    page.get_by_label("Humanoid WS 4").press("Escape")
    page.get_by_role("button", name="Keep editing").click()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("1 price changed")).to_be_visible()
    saved = tomllib.loads(file.read_text())
    assert (saved["humanoid"], saved["equipment"]) == ({"WS": {"4": 3.5}}, {})
    assert "# Ours" in file.read_text()
