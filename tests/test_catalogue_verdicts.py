"""`check` on armies of a catalogue's own revision. What is legal is worked out from the XML."""

import json
import re
from pathlib import Path

import pytest

import warwright as ww
from tests.catalogue_xml import category, entry, every, group, limit, link, modifier, shared, when
from tests.listed_catalogue import MARSH, hero, option, regiment, written
from tests.support import ROOT, outside
from warwright.library.armies.saved import army_from_roster
from warwright.library.library import Library
from warwright.rosters.roster import Roster

CASES = ROOT / "tests" / "cases" / "catalogue_limits"
TROOPS = ("10 Levy", "10 Levy")
ONE_ONLY = limit("max", 1, "roster")


def items(allowance):
    return group(
        "Items", limit("max", allowance, field="pts"), link("s", "Sword"), link("r", "Ring")
    )


ARMY = (
    shared("Sword", ONE_ONLY, pts=30),
    shared("Ring", limit("max", 1), pts=25),
    hero("Chief", items(50)),
    hero("Seer", items(100)),
    regiment(
        "Levy",
        "Core",
        option("Standard Bearer", pts=10),
        option(
            "War Banner",
            modifier("set", "hidden", "false", when("atLeast", 1, "Standard Bearer")),
            pts=20,
            hidden="true",
        ),
    ),
    regiment("Trackers", "Special", ONE_ONLY),
)


def army_file(folder, *units, **keys):
    path = folder / "army.json"
    keys = {"game": "whfb6", "faction": "Marsh", "limit": 1000, "units": units} | keys
    path.write_text(json.dumps(keys))
    return path


@pytest.fixture
def check(tmp_path):
    def check(*units, catalogue=ARMY, force=(), **keys):
        path = written(tmp_path, *catalogue, force=force)
        return ww.check(army_file(tmp_path, *units, **keys), catalogues=path)

    return check


def problems(checked):
    return [problem.message for problem in checked.problems]


def case(name):
    return ww.check(CASES / f"{name}.toml", catalogues=CASES / f"{name}.cat")


def test_a_unit_is_core_because_of_a_character():
    assert case("core-if").legal is True


def test_an_option_uses_up_a_rare_choice():
    (problem,) = problems(case("rare-upgrade"))
    assert problem.startswith("Rare: 2 units, which is 1 over the most allowed, 1")


def test_a_unit_that_an_army_has_once():
    assert problems(case("one-only")) == ["Trackers: 2 units, which is 1 over the most allowed, 1."]


@pytest.mark.parametrize(
    ("units", "expected"),
    [
        (["Seer, Sword, Ring", "10 Levy, standard, War Banner, 5 wide"], []),
        (
            ["Chief, Sword, Ring"],
            ["Chief, Items: 55 points, which is 5 over the most allowed, 50 (Sword and Ring)."],
        ),
        (
            ["Chief, Sword", "Seer, Sword"],
            ["Sword: 2 choices, which is 1 over the most allowed, 1 (taken by Chief and Seer)."],
        ),
        (["Chief", "8 Levy"], ["Levy: 8 models, which is 2 short of the least allowed, 10."]),
        (["Chief", "33 Levy"], ["Levy: 33 models, which is 3 over the most allowed, 30."]),
        (
            ["Chief", "10 Levy, War Banner"],
            ["Levy cannot take War Banner without Standard Bearer."],
        ),
        (["2 Chief"], ["Chief has 1 model, and cannot have 2."]),
    ],
)
def test_each_fault_is_told_once_with_how_far_off_it_is(check, units, expected):
    checked = check(*units, *TROOPS)
    assert (problems(checked), checked.legal) == (expected, not expected)


def test_the_catalogues_slots_take_the_place_of_the_usual_ones(check):
    one_core = [category("Core", limit("min", 1)), category("Special", limit("max", 0))]
    assert check("Chief", "10 Levy", force=one_core).legal is True
    checked = check("Chief", "10 Trackers", force=one_core)
    assert [text.partition(",")[0] for text in problems(checked)] == [
        "Core: 0 units",
        "Special: 1 unit",
    ]
    assert [(s.least, s.most) for s in checked.shares if s.label == "Special"] == [(None, 0)]


def test_a_share_of_the_points_limit(check):
    share = limit("max", 10, "roster", "limit::pts", percentValue="true")
    checked = check("Chief", "Seer, Ring", *TROOPS, force=[category("Heroes", share)])
    (problem,) = problems(checked)
    assert problem.startswith("Heroes: 125 points, which is 25 over the most allowed, 100")


def test_a_compulsory_unit_is_missed_and_compulsory_bookkeeping_is_not(check):
    lores = group("Lore", limit("min", 1), limit("max", 1), option("Fire"), option("Ice"))
    game_type = entry("Game Type", limit("min", 1, "roster"), lores)
    catalogue = (hero("Chief", lores), hero("King", limit("min", 1, "roster")), MARSH[1], game_type)
    assert check("King", "Chief", *TROOPS, catalogue=catalogue).legal is True
    assert problems(check("Chief", *TROOPS, catalogue=catalogue)) == [
        "King: 0 units, which is 1 short of the least allowed, 1."
    ]


def test_a_free_setting_that_a_file_cannot_state_is_assumed(check):
    shown = modifier("set", "hidden", "false", when("atLeast", 1, "Fen Clan", "roster"))
    catalogue = (
        hero("Chief", option("Relic", shown, pts=5, hidden="true")),
        MARSH[1],
        option("Fen Clan"),
    )
    checked = check("Chief, Relic", *TROOPS, catalogue=catalogue)
    assert checked.legal is True
    assert any("Fen Clan" in text for text in checked.assumptions)


def test_a_price_may_depend_on_the_rest_of_the_army(check):
    dearer = modifier("increment", "pts", 10, when("atLeast", 1, "Seer", "roster"))
    catalogue = (hero("Chief", dearer), hero("Seer"), MARSH[1])
    assert check("Chief", "Seer", *TROOPS, catalogue=catalogue).total == 210


def test_an_option_that_is_not_matched_is_no_fault(check):
    checked = check("Chief, halberd", *TROOPS)
    assert checked.legal is None
    assert checked.unchecked == ('Chief: the catalogue has no option "Halberd" for it.',)


def test_an_option_that_fits_two_entries_is_no_fault(check):
    on_foot = modifier("set", "max", 0, when("atLeast", 1, "Oath (on foot)"))
    oaths = (option("Oath (on foot)", pts=5), option("Oath (mounted)", pts=5))
    catalogue = (hero("Chief", *oaths, option("Eel", on_foot, pts=9)), MARSH[1])
    assert check("Chief, Eel, Oath", *TROOPS, catalogue=catalogue).legal is None
    checked = check("Chief, Eel, Oath on foot", *TROOPS, catalogue=catalogue)
    assert problems(checked) == ["Chief cannot take Eel with Oath."]


def test_with_a_unit_that_the_catalogue_lacks_only_sure_faults_count(check):
    assert check("Chief", *TROOPS, "10 Halberdiers").legal is None
    checked = check("Chief", *TROOPS, "10 Halberdiers", "10 Trackers", "10 Trackers")
    assert "Trackers: 2 units, which is 1 over the most allowed, 1." in problems(checked)


def test_a_unit_with_no_stats_is_priced_and_checked(check):
    models = entry("Models", limit("min", 5), limit("max", 10), pts=7, type="model")
    wisps = entry("Wisps", category("Special"), models, option("Glow", pts=4), type="unit")
    checked = check("Chief", *TROOPS, "6 Wisps, Glow", catalogue=(*MARSH, wisps))
    assert (checked.legal, checked.total, checked.units[-1].fielded) == (True, 196, False)
    assert problems(check("Chief", *TROOPS, "11 Wisps", catalogue=(*MARSH, wisps))) == [
        "Wisps: 11 models, which is 1 over the most allowed, 10."
    ]


def test_units_whose_prices_feed_each_other_are_not_called_legal(check):
    def dearer_by(other):
        return modifier("increment", "pts", 1, every(50, other, "roster", field="pts"))

    catalogue = (hero("Chief", dearer_by("Seer")), hero("Seer", dearer_by("Chief")), MARSH[1])
    checked = check("Chief", "Seer", *TROOPS, catalogue=catalogue)
    assert checked.legal is None
    assert "feed each other in a circle" in checked.unchecked[0]


def test_a_unit_whose_own_price_is_in_a_circle_has_no_number(tmp_path):
    def part(name, other):
        dearer = modifier("increment", "pts", 1, every(1, other, field="pts"))
        return entry(name, limit("min", 1), dearer, pts=5)

    path = written(tmp_path, hero("Chief", part("Rod", "Ring"), part("Ring", "Rod")), MARSH[1])
    assert "in a circle" in ww.load(path).units[0].cannot_fight
    with pytest.raises(ww.InputError, match="in a circle"):
        ww.cost("Chief")
    with pytest.raises(ww.InputError, match="in a circle"):
        ww.check(army_file(tmp_path, "Chief", *TROOPS))


def text_list(folder, trackers):
    path = folder / "list.txt"
    total = 150 + 2 * trackers
    path.write_text(
        f"+++ Reeds (Warhammer Fantasy Battle 6th edition) [{total}pts] +++\n\n"
        f"++ Army (Marsh) [{total}pts] ++\n\n+ Heroes +\n\nChief [50pts]\n\n+ Core +\n\n"
        + "Levy [50pts]: 10x Levy model\n\n" * 2
        + "+ Special +\n\n"
        + f"Trackers [{trackers}pts]: 10x Trackers model\n\n" * 2
        + f"++ Total: [{total}pts] ++\n"
    )
    return path


@pytest.mark.parametrize(("price", "legal"), [(50, False), (60, None)])
def test_a_text_list_is_of_the_revision_that_gives_its_prices(tmp_path, price, legal):
    checked = ww.check(text_list(tmp_path, price), catalogues=written(tmp_path, *ARMY))
    assert checked.legal is legal


def test_another_seasons_list_is_not_held_to_this_ones_allowance(tmp_path):
    path = text_list(tmp_path, 50)
    text = path.read_text().replace("Chief [50pts]", "Chief [95pts]: Sword, Ring")
    path.write_text(text.replace("250", "295"))
    assert ww.check(path, catalogues=written(tmp_path, *ARMY)).legal is None


@pytest.mark.parametrize(("revision", "legal"), [(1, False), (2, None)])
def test_saved_selections_are_of_the_revision_that_they_state(tmp_path, revision, legal):
    library = Library(catalogues=written(tmp_path, *ARMY))
    roster = Roster(library.given[0].picks[0].entry.catalogue())
    force = roster.add_force("Army")
    for name in ("Chief", "Levy", "Levy", "Trackers", "Trackers"):
        roster.select(force, name)
    ww.export(army_from_roster(roster, library).army, tmp_path / "saved.toml")
    checked = ww.check(
        tmp_path / "saved.toml", catalogues=written(tmp_path, *ARMY, revision=revision)
    )
    assert checked.legal is legal
    assert legal is False or any("revision (1, and not 2)" in t for t in checked.unchecked)


def test_a_size_that_was_edited_beside_its_selection_is_not_called_legal(tmp_path):
    catalogue, path = written(tmp_path, *ARMY), tmp_path / "saved.toml"
    library = Library(catalogues=catalogue)
    roster = Roster(library.given[0].picks[0].entry.catalogue())
    force = roster.add_force("Army")
    for name in ("Chief", "Levy", "Levy"):
        roster.select(force, name)
    ww.export(army_from_roster(roster, library).army, path)
    assert ww.check(path, catalogues=catalogue).legal is True
    path.write_text(path.read_text().replace("models = 10", "models = 25", 1))
    assert "not those of its `selection`" in ww.check(path, catalogues=catalogue).unchecked[0]


@pytest.mark.parametrize("ending", ["toml", "json", "txt"])
def test_an_exported_army_keeps_its_total_without_the_catalogue(tmp_path, ending):
    catalogue = written(tmp_path, *MARSH)
    army = army_file(tmp_path, "12 Levy, shield, with (Chief)", "14 Levy, shield")
    ww.export(army, copy := tmp_path / f"copy.{ending}", catalogues=catalogue)
    alone, beside = ww.check(copy), ww.check(copy, catalogues=catalogue)
    assert (alone.total, alone.legal) == (80 + 50 + 90, None)
    assert (beside.total, beside.legal) == (220, True)


def test_a_catalogue_that_was_kept_without_its_xml_asks_to_be_imported_again(tmp_path):
    (kept,) = ww.load(written(tmp_path, *ARMY)).kept
    record = json.loads(Path(kept).read_text())
    del record["sources"], record["paths"]
    Path(kept).write_text(json.dumps(record))
    checked = ww.check(army_file(tmp_path, "Chief", *TROOPS, "10 Trackers", "10 Trackers"))
    assert checked.legal is None
    assert any("Importing it again would allow a full check" in t for t in checked.unchecked)


@pytest.mark.slow
def test_no_tournament_list_is_illegal():
    lists = sorted(outside("t9a/tournament-lists").glob("*.txt"))
    for folder in (None, *sorted(outside("t9a").glob("*catalogues*"))):
        if folder:
            ww.load(folder)
        assert [path.name for path in lists if ww.check(path).legal is False] == []


def test_a_list_whose_options_are_also_keys_of_a_design_is_no_sheet(tmp_path):
    path = tmp_path / "list.txt"
    path.write_text("200 - 20 Levy, Musician, Champion, Standard Bearer\n100 - Chief\n300\n")
    assert ww.load(path).kind == "army"


def test_lines_that_name_the_catalogues_file_need_no_import(tmp_path):
    written(tmp_path, *ARMY)
    units = ("Chief", "10 Levy", "10 Levy", "10 Trackers", "10 Trackers")
    lines = (re.sub("(?=[A-Z])", "Marsh.cat#", unit) for unit in units)
    assert ww.check(army_file(tmp_path, *lines)).legal is False


@pytest.mark.slow
def test_the_optimiser_keeps_to_a_catalogues_limits(tmp_path):
    bargain = regiment("Trackers", "Core", ONE_ONLY, each=2)
    path = written(tmp_path, hero("Chief", option("General")), MARSH[1], bargain)
    best = ww.optimise(path, limit=500, against="10 Halberdiers", jobs=1)
    assert best.legal is True
    assert sum("Trackers" in line for line in best.army["units"]) == 1


def test_a_list_of_another_revision_is_told_first_what_differs(tmp_path):
    checked = ww.check(text_list(tmp_path, 60), catalogues=written(tmp_path, *ARMY))
    assert "Trackers costs 60 in the list and 50 in the catalogue" in checked.unchecked[0]


def test_a_text_list_that_counts_its_models_as_an_option_has_that_many(tmp_path):
    path = text_list(tmp_path, 50)
    path.write_text(path.read_text().replace("Levy [50pts]: 10x", "Levy [60pts]: 12x"))
    checked = ww.check(path, catalogues=written(tmp_path, *ARMY))
    assert [unit.models for unit in checked.units if unit.name.endswith("Levy")] == [12, 12]


def test_an_option_that_is_written_twice_is_bought_twice_only_if_it_is_sold_twice(check):
    wares = entry("Scroll", limit("max", 2), pts=25), option("Ring", pts=10)
    catalogue = (hero("Seer", *wares), regiment("Levy", "Core"))
    checked = check("Seer, general, Scroll, Scroll, Ring, Ring", *TROOPS, catalogue=catalogue)
    assert (checked.units[0].points, checked.legal) == (50 + 2 * 25 + 10, True)


def test_an_entry_that_is_no_unit_is_not_said_to_be_missing(tmp_path):
    path = text_list(tmp_path, 50)
    path.write_text(path.read_text().replace("Chief [50pts]", "Chief [50pts]\n\nFog [20pts]"))
    army = ww.load(path, catalogues=written(tmp_path, *ARMY, option("Fog", pts=20)))
    assert "its catalogue has it, but not as a unit" in army._army.picks[1].why


def test_a_line_takes_the_catalogues_unit_if_the_librarys_lacks_its_options(tmp_path):
    path = written(tmp_path, hero("Captain", option("Ring", pts=10), pts=77))
    path.write_text(path.read_text().replace('name="Marsh"', 'name="Empire"'))
    checked = ww.check(army_file(tmp_path, "Captain, Ring", faction="Empire"), catalogues=path)
    assert "the library's does not have all" in checked.warnings[0]
    assert checked.units[0].points == 87


def test_an_option_that_the_catalogue_does_not_sell_adds_only_its_own_price(check):
    lance = option("Great weapon", modifier("set", "pts", 9, when("atLeast", 1, "Shield")), pts=4)
    catalogue = (hero("Chief", lance, option("Shield", pts=2)), regiment("Levy", "Core"))
    checked = check("Chief, general, great weapon, shield", *TROOPS, catalogue=catalogue)
    assert checked.units[0].points == 50 + 9 + 2
