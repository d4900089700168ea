"""The Design page, as a player uses it."""

import json
import tomllib

import warwright as ww
from tests.browsers import PHONE
from tests.support import EXAMPLES, GAMES
from tests.web.servers import until


def total(page):
    return page.locator(".summary .total")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def stat(page, name):
    return page.get_by_label(name, exact=True).first


def test_the_first_visit_shows_a_legal_design_in_every_game_on_a_phone(visit, expect):
    page = visit("design", PHONE)
    for game in GAMES:
        page.get_by_label("Game").select_option(game)
        page.wait_for_url(f"**game={game}&design=*")
        expect(page.locator(".gist")).to_contain_text("Legal")
        expect(page.get_by_role("region", name="Stat card")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_price_follows_each_key_and_back_undoes_it(visit, expect):
    page = visit("design", game="whfb6", blank="yes")
    # Avian's human is 3 points, and light armour 1.
    expect(total(page)).to_have_text("40")
    stat(page, "WS").press("ArrowUp")
    expect(total(page)).to_have_text("50")
    expect(page.get_by_role("row", name="WS 4 published 2")).to_be_visible()

    page.get_by_label("Add to Weapons and armour").fill("halb")
    expect(page.get_by_role("option", name="Halberd")).to_contain_text("+20 pts")
    page.keyboard.press("Enter")
    expect(total(page)).to_have_text("70")
    expect(page.get_by_role("row", name="Halberd house 2")).to_be_visible()

    stat(page, "WS").fill("2")
    expect(page.get_by_role("region", name="Price", exact=True)).to_contain_text(
        "Halberd needs at least WS 3"
    )
    stat(page, "WS").fill("two")
    expect(stat(page, "WS")).to_have_attribute("aria-invalid", "true")
    expect(stat(page, "WS")).to_be_focused()

    page.go_back()
    expect(total(page)).to_have_text("70")
    page.reload()
    expect(total(page)).to_have_text("70")


def test_a_library_unit_is_changed_and_then_priced_by_the_formula(visit, expect):
    page = visit("design", game="arcana")
    press(page, "Open\u2026")
    page.get_by_role("combobox", name="Start from any unit").fill("Hatchling Dragon")
    page.keyboard.press("Enter")
    expect(total(page)).to_have_text("247")
    press(page, "Price it by the formula")
    expect(page.get_by_role("region", name="Line by line")).to_contain_text("Defence")
    press(page, "Add a melee attack")
    page.get_by_label("Melee 2", exact=True).fill("2/3 Str(1)")
    page.get_by_label("Add to Melee 2").fill("first")
    page.keyboard.press("Enter")
    expect(page.get_by_role("region", name="Stat card")).to_contain_text("2/3 Str(1), first strike")


def test_weapons_come_and_go_and_a_name_is_only_text(visit, expect):
    page = visit("design", game="aos3", blank="yes")
    press(page, "Add a weapon")
    second = page.get_by_role("group", name="Weapon 2")
    second.get_by_label("Name", exact=True).press_sequentially(" <img src=x>")
    stat(second, "Damage").fill("D3")
    press(page, "Remove weapon 1")
    card = page.get_by_role("region", name="Stat card")
    expect(card).not_to_contain_text("Hand Weapon")
    expect(card.get_by_role("row", name="<img src=x>")).to_contain_text("D3")
    expect(stat(page, "Damage")).to_have_value("D3")


def test_a_spell_and_a_once_a_battle_ability_are_made_by_clicks(visit, expect, state_of):
    page = visit("design", game="aos3", blank="yes")
    page.get_by_label("Add to Keywords").click()
    page.get_by_role("option", name="Wizard").click()
    spell, rage = (page.get_by_role("group", name=f"Ability {n}") for n in (1, 2))
    press(page, "Add an ability or a spell")
    spell.get_by_label("Name").fill("Ember Lash")
    spell.get_by_label("What it is").select_option(label="Spell")
    spell.get_by_label("Who it affects").select_option(label="One enemy unit")
    spell.get_by_label("Within inches").fill("18")
    spell.get_by_role("button", name="Remove +1 bravery").click()
    spell.get_by_label("Add to What it does").click()
    spell.get_by_role("option", name="inflicts D3 mortal wounds").click()
    press(page, "Add an ability or a spell")
    rage.get_by_label("When it is used").select_option(label="Start of any combat phase")
    rage.get_by_text("How often, and for how long").click()
    rage.get_by_label("How often", exact=True).select_option(label="Once a battle")
    page.wait_for_url("**once_per*")
    expect(page.get_by_role("region", name="Stat card")).to_contain_text("Ember Lash")
    lash = {"kind": "spell", "casting_value": 6, "target": "enemy", "range": 18}
    once = {"when": "start of any combat phase", "once_per": "battle", "target": "self"}
    assert json.loads(state_of(page)["design"])["abilities"] == [
        {"name": "Ember Lash", **lash, "effects": ["inflicts D3 mortal wounds"]},
        {"name": "Ability", **once, "effects": ["+1 bravery"]},
    ]


def test_a_save_keeps_comments_and_a_deletion_is_undone(visit, expect, server):
    file = server.folder / "knights.toml"
    file.write_text((EXAMPLES / "arcana-knights.toml").read_text())
    page = visit("design", game="arcana", file="knights.toml")
    expect(page.locator(".filed")).to_have_text("Saved as knights.toml")
    stat(page, "Armour").fill("4")
    page.keyboard.press("Control+s")
    page.wait_for_url("**Armour%22%3A4*")
    expect(page.locator(".filed")).to_have_text("Saved as knights.toml")
    saved = file.read_text()
    assert saved.count("#") == 2
    assert tomllib.loads(saved)["stats"]["Armour"] == 4
    expect(total(page)).to_have_text(str(ww.cost(file).total))

    press(page, "Delete the file")
    expect(page.locator(".filed")).to_have_text("Not saved")
    assert not file.exists()
    press(page, "Undo")
    expect(page.locator(".filed")).to_have_text("Saved as knights.toml")
    assert file.read_text() == saved

    # The page's own save is no change made elsewhere.
    page.go_back()
    expect(stat(page, "Armour")).to_have_value("5")
    press(page, "Save")
    expect(page.locator(".filed")).to_have_text("Saved as knights.toml")


def test_a_file_changed_elsewhere_is_replaced_only_if_asked(visit, expect, server):
    page = visit("design", game="t9a")
    press(page, "Save")
    expect(page.locator(".filed")).to_contain_text("Saved as")
    (file,) = server.folder.glob("*.toml")
    theirs = file.read_text().replace("points = 160", "points = 999")
    file.write_text(theirs)
    stat(page, "Points").fill("170")
    press(page, "Save")
    page.get_by_role("button", name="Open theirs").click()
    expect(total(page)).to_have_text("999")

    page.go_back()
    expect(total(page)).to_have_text("170")
    press(page, "Save")
    expect(page.get_by_role("dialog")).to_contain_text("changed elsewhere")
    assert file.read_text() == theirs
    page.get_by_role("button", name="Keep both").click()
    expect(page.locator(".filed")).to_contain_text("Saved as")
    both = ww.cost("Grave Riders", "Grave Riders 2", designs=server.folder)
    assert [unit.total for unit in both.units] == [999, 170]

    (mine,) = set(server.folder.glob("*.toml")) - {file}
    mine.write_text(f"# A note\n{mine.read_text().replace('= 170', '= 888')}")
    stat(page, "Points").fill("175")
    press(page, "Save")
    page.get_by_role("button", name="Replace theirs").click()
    assert until(lambda: "points = 175" in mine.read_text())
    assert mine.read_text().startswith("# A note")


def test_no_two_files_get_one_name_and_a_deleted_one_can_be_put_back_later(visit, expect, server):
    page = visit("design", game="t9a")
    press(page, "Save")
    press(page, "Save as a new file")
    expect(page.locator(".filed")).to_have_text("Saved as grave-riders-2.toml")
    name = page.get_by_label("Name", exact=True).first
    name.fill("grave riders")
    press(page, "Save")
    expect(name).to_have_value("grave riders 2")
    expect(page.locator(".filed")).to_have_text("Saved as grave-riders-2.toml")
    assert (
        tomllib.loads((server.folder / "grave-riders-2.toml").read_text())["name"]
        == "grave riders 2"
    )

    press(page, "Delete the file")
    expect(page.locator(".filed")).to_have_text("Not saved")
    press(page, "New")
    press(page, "Open\u2026")
    page.get_by_text("Deleted files").click()
    page.get_by_role("button", name="grave-riders-2.toml").click()
    expect(name).to_have_value("grave riders 2")
    expect(page.locator(".filed")).to_have_text("Saved as grave-riders-2.toml")


def test_the_fair_price_is_one_click_away_and_goes_when_the_design_changes(visit, expect):
    page = visit("design", game="t9a", blank="yes")
    press(page, "Find its fair price")
    fair = page.get_by_role("group", name="Fair price")
    expect(fair).to_contain_text("a model")
    stat(page, "Str").fill("5")
    expect(fair).to_have_text("Find its fair price")

    page.get_by_text("Not played", exact=True).click()
    page.get_by_label("Add to Rules left out").fill("Fanatics")
    page.keyboard.press("Enter")
    expect(page.get_by_role("region", name="Stat card")).to_contain_text("Fanatics")
    press(page, "Find its fair price")
    expect(fair.locator(".badge")).to_have_text("no verdict")
    expect(fair).to_contain_text("Fanatics")


def test_the_page_says_what_a_price_leaves_out_and_how_a_heros_stats_are_played(visit, expect):
    page = visit("design", game="whfb6", blank="yes")
    page.get_by_label("Add to Abilities and effects").fill("ward 2+")
    page.keyboard.press("Enter")
    price = page.get_by_role("region", name="Price", exact=True)
    expect(price).to_contain_text("This price leaves out ward 2+")
    expect(price.locator(".badge")).to_have_text("Not fully checked")
    page.get_by_label("Kind", exact=True).select_option("hero")
    expect(page.locator(".cell", has=stat(page, "WS"))).to_contain_text("plays 5")


def test_a_weapon_that_replaces_another_follows_its_name(visit, expect):
    page = visit("design", game="aos3")
    page.get_by_role("group", name="Weapon 1").get_by_label("Name", exact=True).fill("Sabre")
    expect(page.get_by_role("region", name="Stat card")).to_contain_text("Sabre")
    expect(page.get_by_label("An option in place of").last).to_have_value("Sabre")


def test_a_save_keeps_declared_abilities(visit, expect, server):
    file = server.folder / "seer.toml"
    file.write_text(
        'game = "aos3"\nname = "Seer"\nkeywords = ["Wizard"]\n'
        'stats = { Move = 5, Wounds = 5, Save = "5+", Bravery = 7 }\n\n'
        '[[abilities]]\nname = "Kindle"\nkind = "spell"\ncasting_value = 6\n'
        'summons = "Mortek Guard"\nset_up = { within = 9, of = "user" }\n'
    )
    abilities = tomllib.loads(file.read_text())["abilities"]
    page = visit("design", game="aos3", file="seer.toml")
    expect(page.get_by_role("region", name="Also in the file")).to_contain_text("bilities")
    stat(page, "Bravery").fill("9")
    page.keyboard.press("Control+s")
    until(lambda: tomllib.loads(file.read_text())["stats"]["Bravery"] == 9)
    assert tomllib.loads(file.read_text())["abilities"] == abilities
