"""What a result says was not played, and what only had no effect."""

import pytest

import warwright as ww
from tests.games.arcana.helpers import dummy, hero, soldier
from warwright.core.rules.notes import split_owner

DESIGNS = """
[[designs]]
name = "Pyromancer"
role = "character"
lore = "Fire"
stats = { Move = 5, Wounds = 2, Armour = 0, Magic = 3, Morale = 8 }
rules = ["spellcaster"]
"""


def army_file(folder, units):
    path = folder / "army.toml"
    path.write_text(f'game = "arcana"\nunits = {units}\n{DESIGNS}')
    return path


def test_a_battle_and_a_check_name_the_same_things(tmp_path):
    units = [
        "10 March Swords, Bronze Flesh, Scorpion Form",
        "10 March Spears, Rebirth, in forest, 2 wounds lost",
        "10 Fenland Bows, Smite, in ranks: fearless, has moved",
        "10 Antler Warriors, with (Margrave), with (Margrave)",
        "Pyromancer",
    ]
    path = army_file(tmp_path, units)
    checked = ww.check(path)
    missing = {each.name for each in checked.coverage.missing}
    assert missing == {
        "Rebirth in a battle, until it is cast",
        "In forest in a battle, where the table decides it",
        "2 wounds lost, as a battle starts fresh",
        "Smite in a battle, until it is cast",
        "Fearless [in ranks] in a battle",
        "has moved in a battle",
        "The spells of the Fire lore",
    }
    whole = sum(ww.cost(line).total for line in ("10 March Swords", units[3]))
    assert checked.coverage.fielded == 1
    assert checked.coverage.whole == pytest.approx(whole / checked.total)
    played = ww.battle(path, path, seed=1, players=["charger"] * 2, scenario="Open Field")
    assert {split_owner(entry)[0] for entry in played.rules.ignored} == missing
    assert played.coverage.a == checked.coverage
    assert not any(name.startswith(("Rebirth", "In forest")) for name in played.rules.applied)


@pytest.mark.parametrize("army", ["Highmarch Muster", "Thornwild Hunt", "Ashen Procession"])
def test_the_sample_armies_are_played_whole(army):
    assert ww.check(army).coverage.missing == ()


def test_a_wizard_casts_only_in_a_battle():
    assert ww.fight("Lantern Priest", "Margrave").rules.ignored == ("Spellcaster (Lantern Priest)",)
    rules = ww.odds("Lantern Priest", "Margrave").rules
    assert (rules.ignored, "Spellcaster (Lantern Priest)" in rules.idle) == ((), True)


def test_bows_are_idle_in_melee_but_would_shoot_at_a_charge():
    def not_played(**how):
        return ww.fight(soldier("A, bow"), soldier("B, javelin"), rounds=1, **how).rules.ignored

    assert not_played() == ()
    assert not_played(charge="a") == ("Shooting during the charge (B)",)
    assert len(not_played(charge="b")) == 2


def test_like_characters_of_one_entry_are_said_not_to_split_up():
    two, twins = dummy("5 A", hero(), hero()), dummy("5 B", hero("2 Twins"))
    assert ww.fight(two, two, rounds=1).rules.ignored == ()
    assert ww.fight(dummy("5 A", hero()), twins, rounds=1).rules.ignored == ()
    assert "splitting up" in ww.fight(two, twins, rounds=1).rules.ignored[0]


@pytest.mark.parametrize("option", ["Fleeing", "Avalanche", "Friend to Foe", "fights itself"])
def test_what_needs_a_table_is_not_played_in_a_fight(option):
    assert ww.fight(soldier(f"A, {option}"), dummy(), rounds=1).rules.ignored == (f"{option} (A)",)


def test_what_a_rule_rightly_takes_away_is_idle():
    rider = hero("A, 5 wide, berserk", rules=["evasion 1"], mount="Nightmare")
    rules = ww.fight(dummy(), rider, charge="a", flank=True, rounds=1).rules
    assert rules.ignored == ()
    for said in ("lost by mounting", "has to skirmish", "skirmishers have none"):
        assert said in " ".join(rules.idle)
