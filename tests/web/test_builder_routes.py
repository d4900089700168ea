"""The routes behind the Builder page. Prices and limits are worked out from tests/web/marsh.py."""

import json
import shutil

import pytest

import warwright as ww
from tests.catalogue_xml import entry, limit
from tests.listed_catalogue import hero, regiment, written
from tests.web.marsh import FACTION, TRIBE, UNITS, WEAPONS, keep

CHIEF, LEVY = "1/Chief#1", "1/Levy#1"


class List:
    """A list as the page holds it. `draft` is the last answer."""

    def __init__(self, server, army=None):
        self.server = server
        start = {"game": "whfb6", "faction": FACTION, "force": "Army", "limit": 500}
        army = army or server.post("/api/forms/builder/start", json=start).json()["record"]
        self.draft = {"army": army, "aside": {}}

    def send(self, *edits):
        edits = [{"path": path, "value": value} for *path, value in edits]
        body = {"army": self.draft["army"], "aside": self.draft["aside"], "edits": edits}
        return self.server.post("/api/forms/builder", json=body)

    def edit(self, *edits):
        reply = self.send(*edits)
        assert reply.is_success, reply.text
        self.draft = reply.json()
        return self.draft

    def add(self, *names):
        return self.edit(*(("add", "1", name, None) for name in names))

    def take(self, key, *names):
        return self.edit(*(("count", key, name, 1) for name in names))

    def each(self, what):
        return [one for f in self.draft["forces"] for s in f["sections"] for one in s[what]]

    def row(self, key):
        return next(row for row in self.each("rows") if row["key"] == key)

    @property
    def choices(self):
        waiting = list(self.draft["unit"]["choices"])
        for one in waiting:
            waiting += one["members"] + [c for held in one["held"] for c in held["choices"]]
        return {one["name"]: one for one in waiting}

    @property
    def problems(self):
        return [(one["message"], one["unit"]) for one in self.draft["problems"]]


@pytest.fixture
def marsh(server, tmp_path):
    keep(server, tmp_path)
    return List(server)


def test_a_new_list_offers_its_units_with_prices_and_limits(marsh, server):
    factions = server.post("/api/forms/builder/factions", json={"game": "whfb6"}).json()["factions"]
    assert [(each["id"], each["can_build"]) for each in factions] == [(FACTION, True)]
    (force,) = marsh.edit()["forces"]
    offers = {s["name"]: {o["name"]: o["price"] for o in s["offers"]} for s in force["sections"]}
    assert (offers["Core"], offers["Heroes"]["Chief"]) == ({"Levy": 50, "Slingers": 50}, 50)
    limits = [(s["label"], s["amount"], s["least"], s["most"]) for s in force["limits"]]
    assert limits == [("Heroes", 0, None, 2), ("Core", 0, 1, None)]
    assert {unit for _, unit in marsh.problems} == {None, "1/Tribe#1"}
    assert marsh.row("1/Tribe#1")["is_compulsory"]


def test_options_have_the_controls_and_the_live_prices_that_the_catalogue_implies(marsh):
    marsh.add("Levy")
    controls = {name: one["control"] for name, one in marsh.choices.items()}
    assert controls == {
        "Levy model": "count",
        "Shield": "tick",
        "Standard Bearer": "tick",
        "Weapon": "one of",
        "Spear": "radio",
        "Halberd": "radio",
    }
    marsh.edit(("count", LEVY, "Levy model", 17))
    assert marsh.choices["Shield"]["price"] == 30
    marsh.take(LEVY, "Shield", "Spear", "Halberd", "Standard Bearer")
    assert marsh.take(f"{LEVY}/Standard Bearer#1", "Reed Banner")["points"] == 85 + 30 + 30 + 35
    assert marsh.choices["Spear"]["selected"] == 0
    assert marsh.edit(("count", LEVY, "Weapon", 0))["points"] == 85 + 30 + 35
    assert marsh.draft["unit"]["tables"][0]["rows"] == [["Levy", *"433331317"]]


def test_weapons_for_every_model_follow_the_size_of_the_unit(marsh):
    slingers = "1/Slingers#1"
    marsh.add("Slingers")
    marsh.edit(("count", slingers, "Slingers model", 14), ("count", slingers, "Staff sling", 4))
    assert [marsh.choices[name]["selected"] for name in ("Sling", "Staff sling")] == [10, 4]
    marsh.edit(("count", slingers, "Slingers model", 12))
    assert [marsh.choices[name]["selected"] for name in ("Sling", "Staff sling")] == [8, 4]
    assert (marsh.draft["points"], marsh.row(slingers)["problems"]) == (64, [])


def test_an_option_appears_and_goes_with_the_one_that_it_needs(marsh):
    marsh.add("Chief")
    assert "Lance" not in marsh.choices
    assert marsh.take(CHIEF, "Horse", "Lance")["points"] == 64
    draft = marsh.edit(("count", CHIEF, "Horse", 0))
    assert (draft["points"], "Lance" in marsh.choices) == (50, False)
    assert "Lance (Chief)" in draft["told"][0]


def test_an_army_wide_choice_reveals_a_unit_which_stays_when_it_is_changed(marsh):
    marsh.take("1/Tribe#1", "Herons")
    assert "Stilt Guard" in [offer["name"] for offer in marsh.each("offers")]
    marsh.add("Stilt Guard")
    marsh.take("1/Tribe#1", "Eels")
    assert "Stilt Guard" not in [offer["name"] for offer in marsh.each("offers")]
    assert marsh.row("1/Stilt Guard#1")["problems"] == ["Not available in this list."]


def test_errors_are_shown_where_they_can_be_mended(marsh):
    marsh.add("Chief")
    marsh.take(CHIEF, "Bog Blade", "Eel Charm")
    relics = marsh.choices["Relics"]
    assert (relics["spent"], relics["allowance"]) == (55, 50)
    assert relics["problems"] == ["5 points too many (at most 50)."]
    marsh.edit(("count", CHIEF, "Eel Charm", 0), ("duplicate", CHIEF, None))
    for key in (CHIEF, "1/Chief#2"):
        assert marsh.row(key)["problems"] == ["Bog Blade: 1 too many (at most 1 in the army)."]
    marsh.edit(("number", "1/Chief#2", 0))
    marsh.add("Chief")
    assert marsh.choices["Bog Blade"]["maximum"] == 0
    marsh.edit(("limit", 100))
    assert any("30 pts over" in message for message, _ in marsh.problems)


def test_changes_that_are_sent_together_name_units_as_they_were_shown(marsh):
    marsh.add("Levy", "Levy")
    marsh.edit(("number", LEVY, 0), ("count", "1/Levy#2", "Spear", 1), ("count", LEVY, "Shield", 1))
    assert (marsh.draft["points"], len(marsh.draft["told"])) == (70, 1)


def test_a_character_stays_with_its_unit_when_an_earlier_one_goes(marsh):
    marsh.add("Chief", "Levy", "Levy")
    assert marsh.edit(("joins", CHIEF, "1/Levy#2"))["army"]["units"][0]["joins"] == "Levy#2"
    assert marsh.edit(("number", LEVY, 0))["army"]["units"][0]["joins"] == "Levy"
    assert "joins" not in marsh.edit(("number", LEVY, 0))["army"]["units"][0]


def test_allies_are_added_filled_and_removed(marsh):
    marsh.edit(("ally", "1", "Allies", FACTION))
    assert marsh.edit(("add", "1.1", "Levy", None))["forces"][1]["points"] == 50
    assert marsh.edit(("force", "Army"))["forces"][1]["points"] == 50
    assert len(marsh.edit(("number", "1.1", 0))["forces"]) == 1


def test_the_saved_file_is_an_army_for_every_command_and_opens_unchanged(marsh, server):
    marsh.add("Chief", "Levy")
    marsh.take("1/Tribe#1", "Eels")
    army = marsh.take(LEVY, "Spear")["army"]
    file = server.post("/api/v1/files", json={"record": army}).json()["file"]
    # The command line has not imported the catalogue.
    assert ww.check(server.folder / file).total == 120
    assert ww.odds(f"{server.folder / file}#Levy", "10 Halberdiers").damage.mean > 0
    listed = server.post("/api/forms/builder/saved", json={"game": "whfb6"}).json()["armies"]
    assert [each["file"] for each in listed] == [file]
    record = server.get(f"/api/forms/files/{file}").json()["record"]
    record.pop("format")
    again = List(server, record).edit()
    assert (again["army"], again["aside"], again["problems"]) == (record, {}, [])


def test_what_was_added_on_the_army_page_is_kept(marsh, server):
    army = marsh.add("Levy")["army"]
    mixed = List(server, {**army, "notes": "For Sunday", "units": [*army["units"], "Captain"]})
    army = mixed.add("Chief")["army"]
    assert (army["units"][2:], army["notes"]) == (["Captain"], "For Sunday")


def test_a_picked_profile_outlasts_other_changes(marsh, server):
    body = {"army": marsh.add("Levy")["army"], "number": 0, "unit": "Swordsmen"}
    picked = List(server, server.post("/api/forms/army/profile", json=body).json()["record"])
    (levy,) = picked.edit(("count", LEVY, "Levy model", 12))["entries"]
    assert (levy["profile"], levy["models"], levy["points"]) == ("Swordsmen", 12, 60)


def test_a_catalogue_that_lacks_its_game_system_can_be_built_on(server, tmp_path):
    file = written(tmp_path, *UNITS)
    server.post("/api/v1/upload?name=Marsh.cat&game=whfb6", content=file.read_bytes())
    (kept,) = server.post("/api/forms/builder/factions", json={"game": "whfb6"}).json()["factions"]
    start = {"game": "whfb6", "faction": kept["id"], "force": "force", "limit": 500}
    draft = List(server, server.post("/api/forms/builder/start", json=start).json()["record"]).add(
        "Levy"
    )
    assert (draft["points"], draft["system"]) == (50, "")
    assert ".gst" in draft["gaps"][0]


def test_a_changed_catalogue_says_what_was_dropped_until_that_is_dismissed(marsh, server, tmp_path):
    marsh.add("Chief", "Levy")
    marsh.take(LEVY, "Spear", "Shield")
    keep(server, tmp_path, (TRIBE, regiment("Levy", "Core", WEAPONS, each=6)), revision=2)
    assert marsh.edit()["points"] == 80
    differed = " ".join(marsh.add("Levy")["aside"]["differed"])
    for words in ('"Chief"', '"Shield"', "Levy now costs 80 points, not 90"):
        assert words in differed
    assert "differed" not in marsh.edit(("dismiss", None))["aside"]


def test_a_kind_of_force_that_has_gone_loses_no_units(marsh, server):
    army = marsh.add("Levy")["army"]
    army["forces"][0]["entry"] = "gone"
    draft = List(server, army).edit()
    assert (draft["points"], len(draft["aside"]["differed"])) == (50, 1)


def test_a_catalogue_without_its_xml_or_not_kept_is_asked_for(marsh, server):
    marsh.add("Levy")
    kept = server.folder / ".warwright" / "catalogues" / f"{FACTION}.json"
    record = json.loads(kept.read_text())
    kept.write_text(json.dumps({key: record[key] for key in ("game", "faction", "designs")}))
    factions = server.post("/api/forms/builder/factions", json={"game": "whfb6"}).json()["factions"]
    assert not factions[0]["can_build"]
    assert "again" in marsh.send().json()["message"]
    shutil.rmtree(kept.parent)
    assert 'needs the catalogue "Marsh"' in marsh.send().json()["message"]


def test_deeply_nested_options_can_be_sent_and_saved(server, tmp_path):
    inner = entry("Box 0", limit("min", 1), pts=1)
    for depth in range(1, 12):
        inner = entry(f"Box {depth}", limit("min", 1), inner, pts=1)
    keep(server, tmp_path, (*UNITS, hero("Pedlar", inner)))
    deep = List(server)
    deep.add("Pedlar")
    file = server.post("/api/v1/files", json={"record": deep.edit()["army"]}).json()["file"]
    assert ww.check(server.folder / file).total == 62


def test_an_unusable_change_is_refused_with_a_message(marsh, server):
    marsh.add("Levy")
    for edit in [
        *[("count", LEVY, "Levy model", value) for value in (-1, 10**7, "3", 1.5, None, [])],
        *[("count", LEVY, "Weapon", 1), ("count", LEVY, "Cannon", 1), ("add", LEVY, "Weapon", 1)],
        *[("number", "1", 0), ("number", LEVY, None), ("number", LEVY, 2), ("duplicate", "1", 1)],
        *[("limit", 0), ("limit", "big"), ("force", "Navy"), ("ally", "1", "Allies", "nobody")],
        *[("explode", None), ("explode", LEVY, None), (None,)],
    ]:
        assert marsh.send(edit).status_code == 422, edit
    plain = List(server, {"game": "whfb6", "units": ["Captain"]})
    assert "not built from a catalogue" in plain.send().json()["message"]
