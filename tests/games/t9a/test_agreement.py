"""Rules that act in both `fight` and battles come to the same odds in each."""

import pytest

import warwright as ww
from tests.battles.regiments import A, assert_fights_as_fight
from tests.games.t9a.helpers import PART, STATS, dummy, soldier
from tests.support import exactly, made

SURE = "auto-hit, auto-wound"


def hero(line, **stats):
    keys = {"category": "Character", "base": 20, "points": 50}
    return made("t9a", line, **keys, stats=STATS | PART | stats)


def king(rules="", name="King"):
    return hero(f"{name}, Unstable, {rules}", HP=4, Att=0)


@pytest.mark.parametrize(
    ("line", "joined", "facing"),
    [
        ("20 B", [], "front"),
        ("20 B, Bodyguard", [king()], "front"),
        ("24 B", [king("battle standard")], "front"),
        ("24 B", [king("battle standard")], "flank"),
        ("4 B", [king(), king(name="Queen")], "front"),
    ],
)
def test_unstable_with_each_of_its_reductions(line, joined, facing):
    # Nobody strikes, so that a difference of one Health Point cannot hide among the dice.
    unit = dummy(f"{line}, Unstable", *joined)
    assert_fights_as_fight("t9a", dummy("10 A, +7 combat score"), unit, facing, rounds=1)


def test_a_joined_character_strikes_and_lends_his_discipline():
    unit = soldier("10 B", hero("Marshal", HP=3, Att=4, Dis=10), Dis=4)
    assert_fights_as_fight("t9a", soldier("10 A, +2 combat score"), unit, "front", rounds=2)


def test_ashes_to_ashes():
    def end_of_the_first_turn(battle, number, *_):
        if number == 2:
            battle.active = A
            battle.ashes_to_ashes()

    dead = soldier("15 A, Unstable, Ashes to Ashes, no gates", Rsr="D6+2")
    assert_fights_as_fight("t9a", dead, dummy("15 B, Unstable"), "front", 2, end_of_the_first_turn)


def test_a_character_whose_troops_have_died_is_not_decimated():
    # He has all 3 of his own Health Points, which are under a quarter of the 13 that began.
    unit = dummy("10 B", hero("Marshal", HP=3, Att=0))
    enemy = soldier(f"5 A, {SURE}", Att=3)
    assert_fights_as_fight("t9a", enemy, unit, "front", rounds=1)
    # He breaks, and 2D6 equal or beat 2D6 in 721 of 1,296 throws.
    assert ww.fight(enemy, unit, charge="a", rounds=1).endings.caught == exactly("721/1296")


def test_a_battle_standard_bearer_who_falls_in_a_round_reduces_none_of_its_losses():
    # Round 1 takes the trooper, and round 2 the bearer. That is lost by 2, which the King has.
    joined = hero("Bearer, Unstable, battle standard", Att=0), hero("King, Unstable", HP=2, Att=0)
    unit, enemy = dummy("1 A, Unstable", *joined), soldier(f"B, {SURE}, +2 combat score")
    assert ww.fight(unit, enemy, charge="a", rounds=2).outcome.b == exactly(1)
    assert_fights_as_fight("t9a", unit, enemy, "front", rounds=2)
