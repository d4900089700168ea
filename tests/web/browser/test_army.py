"""The Army page, as a player uses it."""

import io
import re
import tomllib
import zipfile

import warwright as ww
from tests.browsers import PHONE
from tests.support import EXAMPLES, GAMES
from tests.test_importing import CATALOGUE, ENTRY, LIST
from tests.web.browser.test_design import press, stat, total


def entry(page, name, number=0):
    return page.get_by_role("group", name=name, exact=True).nth(number)


def add(page, line):
    rows = page.locator(".entry")
    before = rows.count()
    page.get_by_role("combobox", name="Add a unit").fill(line)
    page.keyboard.press("Enter")
    rows.nth(before).wait_for()


def drop(page, name, content):
    files = page.evaluate_handle(
        """([name, bytes]) => {
            const carried = new DataTransfer();
            carried.items.add(new File([new Uint8Array(bytes)], name));
            return carried;
        }""",
        [name, list(content)],
    )
    page.dispatch_event("main", "drop", {"dataTransfer": files})


def saved(page, server):
    press(page, "Save")
    return server.folder / page.get_by_text(re.compile("^Saved as")).inner_text().split()[-1]


def test_the_first_visit_shows_a_legal_army_in_every_game_on_a_phone(visit, expect):
    page = visit("army", PHONE)
    for game in GAMES:
        page.get_by_label("Game").select_option(game)
        page.wait_for_url(f"**game={game}&army=*")
        expect(page.locator(".gist")).to_contain_text("Legal")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_list_is_built_and_the_command_line_reads_it(visit, expect, server, run):
    page = visit("army", game="whfb6", blank="yes")
    stat(page, "Points limit").fill("500")
    expect(page.locator(".summary")).to_contain_text("of 500 points")
    add(page, "20 halberd")
    # The army book's prices: 6 a model, 10 for a standard, and 50 for a Captain.
    expect(total(page)).to_have_text("120")
    expect(page.get_by_role("region", name="Points")).to_contain_text("1 short of the least")
    entry(page, "Halberdiers").locator(".opener").click()
    page.get_by_role("button", name="Standard +10").click()
    expect(total(page)).to_have_text("130")
    press(page, "Duplicate")
    entry(page, "Halberdiers", 1).get_by_role("spinbutton").fill("10")
    expect(total(page)).to_have_text("200")
    press(page, "Add Captain")
    entry(page, "Captain").locator(".opener").click()
    page.get_by_label("Joins").select_option(label="Halberdiers#2")
    expect(entry(page, "Captain")).to_contain_text("joins Halberdiers#2")
    expect(page.get_by_role("region", name="Points").locator(".badge")).to_have_text("Legal")

    # He stays with his own unit when the one before it goes.
    page.get_by_role("button", name="Remove Halberdiers").first.click()
    expect(total(page)).to_have_text("120")
    expect(entry(page, "Captain").locator("small").first).to_have_text("joins Halberdiers")
    press(page, "Undo")
    expect(total(page)).to_have_text("250")

    checked = run("check", saved(page, server), "--json")
    assert (checked.status, checked.json["total"], checked.json["legal"]) == (0, 250, True)


def test_a_line_that_cannot_be_read_is_put_right_in_place(visit, expect):
    page = visit("army", game="t9a", blank="yes")
    add(page, "20 Zombies, stadnard")
    expect(entry(page, "Zombies")).to_contain_text("Did you mean")
    expect(page.get_by_role("button", name="Battle")).to_be_disabled()
    page.get_by_label("As a unit line").fill("20 Zombies, standard")
    page.keyboard.press("Enter")
    expect(total(page)).to_have_text(str(ww.cost("20 Zombies, standard").total))


def test_a_pasted_list_keeps_its_prices_and_a_dropped_catalogue_fills_its_gap(
    visit, expect, server
):
    page = visit("army", game="t9a")
    press(page, "Import\u2026")
    page.get_by_label("Paste a list").fill("Dear Sir")
    press(page, "Read it")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_be_visible()
    page.get_by_label("Paste a list").fill(LIST)
    press(page, "Read it")
    expect(total(page)).to_have_text("580")
    expect(page.get_by_label("Legion")).to_have_value("Petrifex Elite")
    expect(entry(page, "Mortek Guard")).to_contain_text("Lucky Charm")
    expect(entry(page, "Bone Baron")).to_contain_text("catalogue")
    coverage = page.get_by_role("note", name="How much of the army is played")
    expect(coverage).to_contain_text(re.compile(r"\d+% of its points can take the table"))
    expect(coverage).to_contain_text("Bone Baron")

    entry(page, "Liege-Kavalos").locator(".opener").click()
    press(page, "Edit, at Warwright's prices")
    expect(total(page)).to_have_text("565")

    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as archive:
        archive.writestr("game.gst", '<gameSystem id="g" name="Age of Sigmar"/>')
        catalogue = CATALOGUE.replace("Border Princes", "Ossiarch Bonereapers")
        archive.writestr("bones.cat", catalogue.format(ENTRY.format("Bone Baron")))
    drop(page, "bones.zip", zipped.getvalue())
    expect(page.get_by_text("1 unit can now be added")).to_be_visible()
    expect(entry(page, "Bone Baron")).not_to_contain_text("catalogue")
    add(page, "Bone Baron")
    expect(total(page)).to_have_text("660")
    # The command line has not imported the catalogue, so the file carries the design.
    assert ww.check(saved(page, server)).total == 660


def test_a_dropped_sheets_designs_are_saved_and_can_be_added(visit, expect, server):
    server.api("files", record=tomllib.loads(ww.show("t9a:zombies").toml) | {"name": "Fen Levy"})
    page = visit("army", game="t9a", blank="yes")
    expect(total(page)).to_have_text("0")
    drop(page, "fens.csv", (EXAMPLES / "t9a-sheet.csv").read_bytes())
    press(page, "Save them among my designs")
    press(page, "Add Fen Levy 2")
    expect(total(page)).to_have_text("150")
    assert len(list(server.folder.glob("*.toml"))) == 6


def test_an_army_is_exported_and_printed(visit, expect):
    page = visit("army", game="whfb6", army="Marsh Host")
    press(page, "Export\u2026")
    with page.expect_download() as download:
        page.get_by_role("button", name="Army file").click()
    assert download.value.suggested_filename == "Marsh Host.toml"
    exported = tomllib.loads(download.value.path().read_text())
    assert "Toad Drove" in [design["name"] for design in exported["designs"]]
    press(page, "Print")
    expect(page.frame_locator("iframe").locator("body")).to_contain_text("Toad Drove")


def test_an_unsaved_design_travels_inside_its_army(visit, expect, server):
    page = visit("design", game="aos3")
    press(page, "Add to an army")
    page.get_by_role("button", name="A new army").click()
    entry(page, "Bone Wardens").get_by_role("button", name="More").click()
    expect(total(page)).to_have_text("300")
    expect(entry(page, "Bone Wardens")).to_contain_text("this army's own copy")
    assert [unit.line for unit in ww.check(saved(page, server)).units] == ["20 Bone Wardens"]


def test_a_design_is_saved_enlisted_fought_and_watched_in_a_battle(visit, expect, server, run):
    page = visit("design", game="arcana", blank="yes")
    page.get_by_label("Name", exact=True).fill("Fen Wardens, 2nd Company")
    stat(page, "Models").fill("12")
    design = saved(page, server)
    points = run("cost", design, "--json").json["total"]
    expect(total(page)).to_have_text(str(points))

    press(page, "Add to an army")
    page.get_by_role("button", name="A new army").click()
    wardens = entry(page, "Fen Wardens, 2nd Company")
    expect(wardens.locator(".points")).to_have_text(str(points))
    army = saved(page, server)
    assert "designs" not in tomllib.loads(army.read_text())
    assert run("check", army, "--json").json["total"] == points

    wardens.locator(".opener").click()
    page.get_by_role("link", name="Fight it").click()
    expect(page.locator(".fight-page .answer").first).to_contain_text("The odds")
    expect(page.locator(".fight-page")).to_contain_text("Fen Wardens, 2nd Company")

    page.go_back()
    press(page, "Battle")
    page.get_by_label("Army B", exact=True).select_option(army.name)
    page.get_by_label("Games").fill("2")
    press(page, "Play the games")
    expect(page.get_by_role("region", name="Result")).to_contain_text("New army")
    expect(page.locator(".ww-replay")).to_contain_text("Fen Wardens")


def test_a_unit_fights_with_the_character_that_joins_it(visit, expect, state_of):
    page = visit("army", game="t9a", army="Barrow Host")
    entry(page, "Barrow Knights").locator(".opener").click()
    page.get_by_role("link", name="Fight it").click()
    expect(page.locator(".fight-page .answer").first).to_contain_text("The odds")
    unit = ww.unit(state_of(page)["a"])
    assert [(each.name, each.options) for each in unit.joined] == [
        ("Barrow King", ("battle standard", "steed", "lance"))
    ]


def test_a_fight_names_the_options_of_an_imported_entry_that_were_not_understood(visit, expect):
    page = visit("army", game="aos3", blank="yes")
    press(page, "Import\u2026")
    page.get_by_label("Paste a list").fill(LIST)
    press(page, "Read it")
    entry(page, "Mortek Guard").locator(".opener").click()
    page.get_by_role("link", name="Fight it").click()
    not_played = page.get_by_role("note", name="Not played")
    expect(not_played).to_contain_text("Mortek Guard: Lucky Charm")
    for side in "AB":
        page.get_by_label(f"Side {side}: unit").fill("3 Immortis Guard")
        page.keyboard.press("Enter")
    expect(page.locator(".contest")).not_to_contain_text("Mortek")
    expect(page.locator("main")).not_to_contain_text("Lucky Charm")


def test_an_entrys_whole_weapon_table_shows_on_a_phone(visit, expect):
    page = visit("army", PHONE, game="aos3", army='{"game": "aos3", "units": ["Katakros"]}')
    page.locator(".opener").click()
    expect(page.locator(".editor")).to_contain_text("Damage")
    overflow = "boxes => boxes.map((box) => box.scrollWidth - box.clientWidth)"
    assert set(page.locator(".editor :is(.scroll, th, td)").evaluate_all(overflow)) == {0}


def test_two_options_that_are_clicked_at_once_are_both_taken(visit, expect):
    page = visit("army", game="whfb6", army='{"game": "whfb6", "units": ["20 Halberdiers"]}')
    page.locator(".opener").click()
    chips = page.get_by_role("group", name="Command").get_by_role("button")
    expect(chips).to_have_count(3)
    chips.evaluate_all("chips => chips.forEach((chip) => chip.click())")
    expect(total(page)).to_have_text(str(ww.cost("20 Halberdiers, full command").total))


def test_a_list_that_was_read_is_not_asked_about_as_the_page_changes(visit):
    page = visit("army", game="aos3", blank="yes")
    press(page, "Import\u2026")
    page.get_by_label("Paste a list").fill(LIST)
    # On a busy machine the address changes before the closed dialog hears that it has closed.
    asked = page.evaluate(
        """() => {
            document.querySelector("dialog").close();
            dispatchEvent(new HashChangeEvent("hashchange"));
            return document.querySelectorAll("dialog[open]").length;
        }"""
    )
    assert asked == 0
