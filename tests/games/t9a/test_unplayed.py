"""What results say that The Ninth Age does not play."""

import pytest

import warwright as ww
from tests.battles.regiments import assert_battle_names_what_check_does, listed_army
from tests.games.t9a.helpers import PART, STATS, dummy, soldier
from tests.support import made, outside
from warwright.core.errors import InputError
from warwright.core.rules.notes import Notes
from warwright.games.t9a.combat.duels import duel_profile
from warwright.games.t9a.units.muster import muster
from warwright.library.games import book_of

CREW_ONLY = "Firing the machine (only its crew fights)"
GUN = {"Gun": ["range 48", "shots have strength 5"]}


def design(line, points=100, stats=STATS | PART, **keys):
    return made("t9a", line, stats=stats, points=points, **keys)


def coverage(*units):
    return ww.check(listed_army("Barrow Host", *units)).coverage


def test_a_battle_names_what_check_does_and_the_gaps_of_the_game_besides():
    aimless = {stat: value for stat, value in (STATS | PART).items() if stat != "Aim"}
    army = listed_army(
        "Barrow Host",
        "15 Ghouls, carrying Fen Icon, with (Necromancer, general, Master)",
        design("Cannon", ignored=["War Machine"]),
        design("5 Archers, bow, Ashes to Ashes", stats=aimless),
    )
    gaps = assert_battle_names_what_check_does(army)
    assert not gaps
    assert {missing.name for missing in ww.check(army).coverage.missing} == {
        *("Fen Icon", "Army-wide rules of Vampire Covenant"),
        *("War Machine", CREW_ONLY),
        *("Its shots (they have no Aim or no Strength)", "Ashes to Ashes (it has no Rsr)"),
    }


def test_a_battle_without_wizards_or_characters_says_nothing_of_them():
    gaps = assert_battle_names_what_check_does(listed_army("Barrow Host", "20 Zombies"))
    assert not any("character" in gap or "Miscasts" in gap for gap in gaps)


def test_rules_that_act_only_in_a_battle_are_played_whole():
    rules = "bow, Stand and Shoot, Disciplined, Unruly, Weapon Master, Terror, Vanguard"
    assert coverage(design(f"10 Drilled, {rules}")).whole == 1


@pytest.mark.parametrize(("weapons", "fielded"), [({}, 0.75), (GUN, 1)])
def test_a_war_machine_is_fielded_only_if_it_can_fire(weapons, fielded):
    machine = design("Engine", ignored=["War Machine"], weapons=weapons)
    assert coverage(machine, design("Troops", points=300)).fielded == fielded


def test_fight_and_odds_say_that_only_a_machines_crew_fights():
    machine = design("Engine", ignored=["War Machine"])
    for result in (ww.fight(machine, dummy()), ww.odds(machine, dummy())):
        assert f"{CREW_ONLY} (Engine)" in result.rules.ignored
    with pytest.raises(InputError, match="war machine whose shot Warwright does not play"):
        ww.odds(machine, dummy(), missile=True)


@pytest.mark.parametrize(
    ("line", "how", "ignored"),
    [
        ("5 B, Wizard", {}, []),
        ("5 B, spear, Weapon Master", {}, ["Weapon Master (B)"]),
        ("5 B, bow, Stand and Shoot", {"charge": "a"}, []),
        ("5 B, bow, Stand and Shoot", {"charge": "b"}, []),
        ("5 B", {"charge": "a", "flank": True}, ["A Combat Reform to face the enemy (B)"]),
        ("5 B, shield, halberd, Vanguard", {}, []),
    ],
)
def test_a_fight_names_what_would_bear_on_it_and_is_left_out(line, how, ignored):
    assert list(ww.fight(soldier("5 A"), soldier(line), rounds=1, **how).rules.ignored) == ignored


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("ward 3+, plate armour, +1 to hit", []),
        ("ward 2+", ["a special save is 3+ at best"]),
        ("Aegis (5+), Regeneration (4+)", ["only its best special save is rolled"]),
        ("plate armour, +4 Arm", ["Arm 7 counts as 6"]),
        ("+4 Dis", ["Dis 11 counts as 10"]),
        ("-3 to be hit", ["whatever the modifiers, a 1 fails, and in melee a 6 succeeds"]),
    ],
)
def test_a_result_says_where_a_cap_cuts_a_bonus_short(options, said):
    found = ww.odds(soldier(), dummy(f"Wall, {options}")).assumptions
    assert [each.removeprefix("cap: Wall: ") for each in found if each.startswith("cap")] == said


@pytest.mark.parametrize(("keys", "usual"), [({}, 1), ({"extra_model": 30}, 3)])
def test_a_design_of_one_model_duels_as_one(keys, usual):
    book = book_of("t9a")
    troll = design("Troll", stats=STATS | PART | {"Height": 3}, models=1, **keys)
    assert duel_profile(muster(troll, book), Notes(book)).usual == usual


def test_a_real_lists_unarmed_machine_is_not_fielded_and_its_labels_are_not_missed():
    catalogue = outside("t9a/catalogues-2e-2022/dwarvenHolds.cat")
    checked = ww.check(outside("t9a/tournament-lists/dwarven-holds-5.txt"), catalogues=[catalogue])
    absent = {unit.name for unit in checked.units if not unit.fielded}
    assert absent == {"Anvil of Power"}
    missing = {each.name for each in checked.coverage.missing}
    assert "Entrench" in missing
    assert missing.isdisjoint({"Scoring", "Not a Leader", "Weapon Master", "Shield Wall"})
    cannon = ww.unit("Field Artillery, Cannon", catalogues=[catalogue])
    assert coverage(cannon).fielded == 1


def test_a_known_option_is_played_though_it_is_listed_with_an_unknown_one(tmp_path):
    path = tmp_path / "list.txt"
    entry = "125 - Marshal, Battle Standard Bearer and Royal Writ, Captain and Attached"
    path.write_text(f"Empire of Sonnstahl\n{entry}\n160 - 20 State Infantry\n285\n")
    marshal = ww.load(path, game="t9a").units[0]
    assert "Battle Standard" in marshal.line
    assert set(marshal.ignored) == {"Orders", "Royal Writ"}
