"""What results say that Warhammer does not play."""

import pytest

import warwright as ww
from tests.battles.regiments import assert_battle_names_what_check_does, listed_army
from tests.games.whfb6.catalogue_parts import MAN, lord, models, regiment, rule, stats, troops, unit
from tests.games.whfb6.helpers import beast, dummy, soldier
from tests.support import outside
from warwright.core.errors import InputError
from warwright.core.rules.notes import Notes
from warwright.games.whfb6.army.muster import muster
from warwright.games.whfb6.combat.duels import duel_profile
from warwright.library.games import book_of

CREW_ONLY = "Firing the machine (only its crew fights)"


def engine():
    profiles = stats("Engine", "- - - - 7 3 - - -"), stats("Crew", MAN)
    return unit(regiment("Engine", *profiles, models("Crew", least=3, most=3, points=0), points=75))


def hero(name):
    return soldier(name, points=50, slot="hero")


def test_a_battle_names_what_check_does_and_the_gaps_of_the_game_besides():
    giant = beast("Giant, Large target", points=100, ignored=["Terror"])
    army = listed_army(
        "Empire Levy",
        "20 Goblins",
        "whfb6:necromancer",
        "10 Swordsmen, blunderbuss",
        giant,
        engine(),
    )
    gaps = assert_battle_names_what_check_does(army)
    assert not gaps
    assert {missing.name for missing in ww.check(army).coverage.missing} == {
        *("Blunderbuss", "Terror", CREW_ONLY),
    }


@pytest.mark.parametrize("roster", ["aggro-orks", "blood-dragons"])
@pytest.mark.slow
def test_a_real_rosters_battle_names_what_check_does(roster):
    assert not assert_battle_names_what_check_does(outside(f"whfb6/rosters/{roster}.ros"))


def test_a_war_machine_of_no_known_kind_is_not_fielded_and_only_its_crew_fights():
    checked = ww.check(listed_army("Empire Levy", engine(), soldier("Troops", points=225)))
    assert (checked.coverage.fielded, checked.coverage.whole) == (0.75, 0.75)
    for result in (ww.fight(engine(), dummy()), ww.odds(engine(), dummy())):
        assert result.rules.ignored == (f"{CREW_ONLY} (Engine)",)
    with pytest.raises(InputError, match="war machine whose shot Warwright does not play"):
        ww.odds(engine(), dummy(), missile=True)


@pytest.mark.parametrize("named", ["Mortar, the machine: only its crew fight", "War machine"])
def test_a_stored_design_that_calls_itself_a_machine_is_not_fielded(named):
    machine = soldier("3 Mortar", points=75, ignored=[named])
    assert ww.check(listed_army("Empire Levy", machine)).coverage.fielded == 0


@pytest.mark.parametrize(
    ("written", "played", "ignored"),
    [
        ("Black Orc hero extra cost", [], []),
        ("extra Hero choice", [], []),
        ("Aquatic", ["Aquatic"], []),
        ("Flying Unit", ["Flight"], []),
        ("Scaly Skin +5", ["+2 to save"], []),
        ("Daemonic attacks", ["Daemonic", "Magical attacks"], []),
        ("Level 2", ["Level 2 Wizard"], []),
        ("Regeneration", ["Regeneration"], []),
    ],
)
def test_an_import_misses_neither_a_label_nor_a_rule_that_is_played(written, played, ignored):
    design = unit(troops(rule(written))).design
    assert (list(design.record.get("rules", ())), list(design.ignored)) == (played, ignored)


def test_an_import_takes_a_stated_unit_strength_and_names_a_borrowed_nature():
    design = unit(lord(rule("Unit Strength 3")), faction="Tomb Kings").design
    assert design.record["unit_strength"] == 3
    assert design.ignored == ("Undead (it plays as the Vampire Counts' do)",)


@pytest.mark.parametrize(
    ("a", "b", "ignored"),
    [
        (soldier("5 A", hero("Lord")), soldier("5 B, champion"), []),
        (
            hero("Lord, Regeneration"),
            soldier("5 B, Killing Blow"),
            [],
        ),
        (hero("Lord"), hero("Rival"), []),
        (soldier("5 A, Sea Dragon cloak"), soldier("5 B, bow"), ["Sea Dragon cloak (A)"]),
    ],
)
def test_a_fight_names_what_would_bear_on_it_and_is_left_out(a, b, ignored):
    assert list(ww.fight(a, b, rounds=1).rules.ignored) == ignored


@pytest.mark.parametrize(("keys", "usual"), [({}, 1), ({"extra_model": 40}, 3)])
def test_a_design_of_one_model_duels_as_one(keys, usual):
    book = book_of("whfb6")
    wyrm = beast("Wyrm", W=5, models=1, points=130, unit_strength=5, **keys)
    found = duel_profile(muster(wyrm, book), Notes(book))
    assert (found.usual, found.troops) == (usual, True)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("ward 4+, +3 Ld", []),
        ("ward 4+, warpaint", ["only its best ward is rolled"]),
        ("+4 Ld", ["Ld 11 counts as 10"]),
        ("-3 to be hit", ["whatever the modifiers, a 1 fails, and in combat a 6 hits"]),
    ],
)
def test_a_result_says_where_a_cap_cuts_a_bonus_short(options, said):
    found = ww.odds(soldier(), dummy(f"Wall, {options}")).assumptions
    assert [each.removeprefix("cap: Wall: ") for each in found if each.startswith("cap")] == said
