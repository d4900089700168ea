import json

import pytest

import warwright as ww
from tests.browsers import DESKTOP, PHONE
from tests.test_kept_catalogues import FILES, catalogue, repository
from tests.web.browser.test_army import add, entry, saved
from tests.web.browser.test_design import press, total

LISTED = {"name": "Bone Baron", "points": 100, "cannot_fight": "Bone Baron has no profile."}
ARMY = json.dumps({"game": "aos3", "name": "Host", "units": ["10 Mortek Guard", LISTED]})


def drop(page, files):
    as_bytes = {name: c if isinstance(c, bytes) else c.encode() for name, c in files.items()}
    carried = page.evaluate_handle(
        """(files) => {
            const carried = new DataTransfer();
            for (const [name, bytes] of files) {
                carried.items.add(new File([new Uint8Array(bytes)], name));
            }
            return carried;
        }""",
        [[name, list(content)] for name, content in as_bytes.items()],
    )
    page.dispatch_event("main", "drop", {"dataTransfer": carried})


def only(*names):
    return {name: FILES[name] for name in names}


def names(server):
    return [each["name"] for each in server.get("/api/v1/catalogues").json()["catalogues"]]


def test_a_faction_its_data_both_and_a_zip_give_one_set_of_units(visit, expect, server):
    page = visit("army", game="aos3", blank="yes")
    expect(total(page)).to_have_text("0")
    for files, told in [
        (only("Fens.cat"), "Drop them all at once"),
        (only("Fens - Data.cat"), "2 units can now be added"),
        (only("Fens.cat", "Fens - Data.cat"), "3 units can now be added"),
        ({"data.zip": repository(), "notes.txt": "Hello"}, "notes.txt: is not a catalogue"),
        (only("Fens - Data.cat"), "Nothing new was kept"),
    ]:
        drop(page, files)
        expect(page.locator("main")).to_contain_text(told)
        expect(page.locator("main")).not_to_contain_text("warwright import")
    assert (names(server), len(server.api("units", query="Fens", game="aos3")["units"])) == (
        ["Fens"],
        3,
    )
    add(page, "Fen Hag")
    entry(page, "Fen Hag").locator(".opener").click()
    page.get_by_role("link", name="Fight it").click()
    expect(page.locator(".contest")).to_contain_text("Fen Hag")


def test_chosen_files_replace_an_import_which_can_be_brought_back(visit, expect, server):
    server.post("/api/v1/upload", content=repository())
    page = visit("army", game="aos3", blank="yes")
    press(page, "Import\u2026")
    newer = only("game.gst") | {"Fens.cat": catalogue("Fens", ["Fen Queen"], revision=4)}
    page.get_by_label("Or choose files").set_input_files(
        [{"name": n, "mimeType": "text/xml", "buffer": c.encode()} for n, c in newer.items()]
    )
    expect(page.locator("main")).to_contain_text("revision 4 replaces revision 3")
    press(page, "Bring back the earlier import")
    expect(page.get_by_text("What was kept before is back.")).to_be_visible()
    assert server.api("cost", units=["Fen Hag"])["total"] == 95


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_kept_catalogue_is_seen_removed_and_brought_back(visit, expect, server, screen):
    server.post("/api/v1/upload", content=repository())
    page = visit("army", screen, game="aos3", blank="yes")
    expect(page.get_by_role("button", name="Catalogues\u2026")).to_be_visible()
    press(page, "Catalogues\u2026")
    row = page.get_by_role("dialog").get_by_role("group", name="Fens")
    expect(row).to_contain_text("Age of Sigmar \u00b7 revision 3 \u00b7 3 units")
    row.get_by_role("button", name="Remove").click()
    expect(row).to_contain_text("Removed.")
    assert names(server) == []
    row.get_by_role("button", name="Undo").click()
    expect(row).to_contain_text("3 units")
    assert names(server) == ["Fens"]
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def pick(page, expect, name):
    page.get_by_role("combobox", name="Profile").fill(name)
    page.get_by_role("option", name=name).first.click()
    expect(entry(page, "Bone Baron")).to_contain_text(f"played as {name}")


def test_an_entry_with_no_profile_is_given_one_and_keeps_its_price(visit, expect, server):
    server.post("/api/v1/upload", content=repository())
    page = visit("army", game="aos3", army=ARMY)
    press(page, "Pick a profile\u2026")
    pick(page, expect, "Liege-Kavalos")
    expect(entry(page, "Bone Baron").locator(".points")).to_have_text("100")
    expect(page.get_by_role("button", name="Pick a profile")).to_have_count(0)

    entry(page, "Bone Baron").locator(".opener").click()
    press(page, "Change its profile\u2026")
    press(page, "Stop using Liege-Kavalos")
    press(page, "Pick a profile\u2026")
    pick(page, expect, "Fen King")
    # The command line has not imported the catalogue, so the file carries the design.
    baron = ww.check(saved(page, server)).units[1]
    assert (baron.name, baron.line, baron.points) == ("Bone Baron", "Fen King", 100)
    opener = entry(page, "Bone Baron").locator(".opener")
    if opener.get_attribute("aria-expanded") == "false":
        opener.click()
    page.get_by_role("link", name="Fight it").click()
    expect(page.locator(".contest")).to_contain_text("Fen King")
