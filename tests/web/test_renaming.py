"""Armies and riders keep a saved design through a rename, and never get another in its place."""

import shutil
import tomllib

import pytest

import warwright as ww
from tests.promises.test_stored_files import STORED
from tests.test_design_names import KNIGHTS
from warwright.api.forms import design as forms

STALKERS = forms.start("aos3") | {"name": "Stalkers", "points": 77}


def at(file):
    return f"/api/v1/files/{file}"


def change(server, file, **keys):
    now = server.get(at(file)).json()
    return server.put(at(file), json={"record": now["record"] | keys, "version": now["version"]})


def delete(server, file):
    version = server.get(at(file)).json()["version"]
    return server.delete(at(file), params={"version": version}).raise_for_status().json()


def army(server, game, units):
    path = server.folder / "host.toml"
    path.write_text(f'# For Saturday\nformat = 1\ngame = "{game}"\nunits = {units}\n')
    return path


def points(path):
    return [(unit.name, unit.points) for unit in ww.check(path).units]


def form(server, route, **body):
    return server.post(f"/api/forms/{route}", json=body).raise_for_status().json()


@pytest.mark.parametrize(
    "file", ["stalkers.toml", "3x stalkers.toml", "a, b & c.toml", "stalkers (1).json"]
)
def test_an_army_that_names_a_design_follows_its_rename(server, file):
    server.put(at(file), json={"record": STALKERS}).raise_for_status()
    host = army(
        server, "aos3", '[\n  "stalkers",  # painted\n  "20 Stalkers",\n  "Mortek Guard",\n]'
    )
    for name in ("Night Hunters", "Hunters, 2nd Wing"):
        change(server, file, name=name).raise_for_status()
        assert points(host) == [(name, 77), (name, 154), ("Mortek Guard", 140)]
    assert server.api("check", army="host.toml")["total"] == 77 + 154 + 140
    assert "# painted" in host.read_text()
    assert host.read_text().startswith("# For Saturday")


def test_characters_stay_with_their_units_and_an_imported_entry_keeps_its_profile(server):
    (server.folder / "mine.toml").write_text(KNIGHTS)
    units = """["t9a:barrow-knights", "Barrow Knights", "6 Barrow Knights",
        "Barrow King, steed, joins Barrow Knights#3",
        { name = "Barrow Knights", models = 5, points = 99 }]"""
    host = army(server, "t9a", units)
    change(server, "mine.toml", name="Pale Riders").raise_for_status()
    drafted = form(server, "army", army=tomllib.loads(host.read_text()))
    assert [entry["host"] for entry in drafted["entries"]] == [None, None, None, 2, None]
    lines = [unit.line for unit in ww.check(host).units]
    assert lines[:3] + lines[4:] == [
        "5 Barrow Knights",
        "5 Pale Riders",
        "6 Pale Riders",
        "5 Pale Riders",
    ]


def test_a_character_in_brackets_and_a_riders_steed_follow(server):
    steed = form(server, "design/start", game="whfb6", like="Warhorse") | {"name": "Dobbin"}
    hero = forms.start("whfb6") | {"name": "Reeve", "kind": "hero", "steed": "Dobbin"}
    del hero["type"]
    for record in (steed, hero):
        server.api("files", record=record)
    host = army(server, "whfb6", '["20 Halberdiers, with (Reeve, general)"]')
    before = ww.check(host).total
    assert [
        u["file"] for u in server.get("/api/forms/files/dobbin.toml/users").json()["users"]
    ] == ["reeve.toml"]
    change(server, "dobbin.toml", name="Neddy").raise_for_status()
    change(server, "reeve.toml", name="Bailiff").raise_for_status()
    assert (ww.check(host).total, ww.check(host).units[1].name) == (before, "Bailiff")
    assert "Neddy" in str(ww.show(str(server.folder / "reeve.toml")).tables)


def test_the_files_of_the_first_release_survive_a_rename(server):
    for path in (STORED / "units").iterdir():
        shutil.copy(path, server.folder)
    for path in sorted(server.folder.iterdir()):
        keys = tomllib.loads(path.read_text())
        host = army(server, keys["game"], f'["{keys["name"]}"]')
        change(server, path.name, name=f"Old {keys['name']}").raise_for_status()
        assert points(host) == [
            (f"Old {keys['name']}", ww.cost(STORED / "units" / path.name).total)
        ]


def test_a_deleted_designs_entry_becomes_no_other_unit_and_comes_back_with_it(server):
    server.api("files", record=STALKERS)
    host = army(server, "aos3", '["Stalkers"]')
    deleted = delete(server, "stalkers.toml")
    assert server.api("files", record=STALKERS | {"points": 5})["file"] == "stalkers-2.toml"
    with pytest.raises(ww.InputError, match=r"stalkers\.toml: there is no such file"):
        ww.check(host)
    (entry,) = form(server, "army", army=tomllib.loads(host.read_text()))["entries"]
    assert "Deleted files" in entry["fault"]
    server.post(f"/api/v1/deleted/{deleted['id']}/restore")
    assert points(host) == [("Stalkers", 77)]


def test_an_army_that_is_put_back_after_a_rename_still_has_its_design(server):
    server.api("files", record=STALKERS)
    host = army(server, "aos3", '["Stalkers"]')
    deleted = delete(server, "host.toml")
    change(server, "stalkers.toml", name="Hunters").raise_for_status()
    server.post(f"/api/v1/deleted/{deleted['id']}/restore")
    assert points(host) == [("Hunters", 77)]


def test_an_army_that_does_not_use_the_design_is_not_touched(server):
    server.api("files", record=STALKERS)
    text = army(server, "aos3", '["Necropolis  Stalkers"]').read_text()
    change(server, "stalkers.toml", name="Hunters").raise_for_status()
    assert (server.folder / "host.toml").read_text() == text


def test_a_rename_that_an_army_cannot_follow_is_refused(server):
    server.api("files", record=STALKERS)
    host = army(server, "aos3", '["Stalkers"]')
    host.chmod(0o444)
    assert (
        "host.toml: cannot be written"
        in change(server, "stalkers.toml", name="X").json()["message"]
    )
    assert points(host) == [("Stalkers", 77)]


def test_no_design_changes_a_sample_army_on_any_page(server):
    sample = form(server, "army/start", game="t9a", like="Barrow Host")
    (server.folder / "mine.toml").write_text(KNIGHTS)
    opened = form(server, "army", army=sample)["army"]
    edited = form(server, "army", army=opened, edits=[{"path": ["name"], "value": "Mine"}])["army"]
    file = server.api("files", record=edited)["file"]
    for each in ("Barrow Host", sample, opened, edited, file):
        assert server.api("check", army=each)["total"] == 1995
    assert ww.check(server.folder / file).total == 1995


def test_an_entry_says_that_a_design_has_taken_the_librarys_place(server):
    (server.folder / "mine.toml").write_text(KNIGHTS)
    (entry,) = form(server, "army", army={"game": "t9a", "units": ["Barrow Knights"]})["entries"]
    assert (entry["points"], entry["file"]) == (20, "mine.toml")
    assert "t9a:barrow-knights" in entry["doubts"][0]


@pytest.mark.parametrize("typo", [('"25x50"', "25x50"), ("\nstats = {Cha", "\nstat = {Cha")])
def test_a_broken_design_is_not_replaced_by_the_librarys(server, typo):
    (server.folder / "mine.toml").write_text(KNIGHTS.replace(*typo))
    assert "mine.toml" in server.refusal("cost", units=["Barrow Knights"])
    assert server.api("cost", units=["t9a:barrow-knights"])["total"] == 150


def test_a_copy_that_joins_an_army_changes_none_of_its_entries(server):
    host = {"game": "aos3", "units": ["Stalkers"]}
    for design in (STALKERS, STALKERS | {"points": 5}, STALKERS):
        host = form(server, "army/enlist", army=host, unit="Stalkers", design=design)["record"]
    units = server.api("check", army=host)["units"]
    assert [unit["points"] for unit in units] == [ww.cost("Necropolis Stalkers").total, 77, 5, 77]
    assert len(host["designs"]) == 2


def test_a_link_from_another_folder_does_not_take_a_file_of_the_same_name(server):
    server.api("files", record=STALKERS)
    drafted = form(server, "army", army={"game": "aos3", "units": ["Stalkers"]})
    change(server, "stalkers.toml", points=5).raise_for_status()
    for folder, total in ((drafted["carried"]["folder"], 5), ("another", 77)):
        carried = drafted["carried"] | {"folder": folder}
        record = form(server, "link", record=drafted["army"], **carried)["record"]
        assert server.api("check", army=record)["total"] == total


def test_a_fights_link_takes_the_saved_design_or_else_its_own_copy(server):
    link = {"units": ["stalkers.toml"], "designs": [STALKERS | {"called": "stalkers.toml"}]}
    assert server.api("cost", **link)["total"] == 77
    server.api("files", record=STALKERS | {"points": 5})
    assert server.api("cost", **link)["total"] == 5


@pytest.mark.parametrize("name", ["Aux", "CON", "nul", "Prn", "Com1", "LPT9"])
def test_no_file_gets_a_name_that_windows_keeps_for_a_device(server, name):
    assert (
        server.api("files", record=STALKERS | {"name": name})["file"] == f"my-{name.lower()}.toml"
    )
    assert server.put(at(f"{name}.toml"), json={"record": STALKERS}).status_code == 422
