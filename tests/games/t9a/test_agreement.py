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


@pytest.mark.parametrize(
    ("line", "joined", "facing"),
    [
        ("20 B, Unstable", [], "front"),
        ("20 B, Unstable, Bodyguard", [hero("King, Unstable", HP=3)], "front"),
        ("24 B, Unstable", [hero("King, Unstable, battle standard", HP=3)], "front"),
        ("24 B, Unstable", [hero("King, Unstable, battle standard", HP=3)], "flank"),
        ("2 B, Unstable", [hero("King, Unstable", HP=4), hero("Lord, Unstable", HP=4)], "front"),
    ],
)
def test_unstable_with_each_of_its_reductions(line, joined, facing):
    enemy = soldier("10 A, +4 combat score")
    assert_fights_as_fight("t9a", enemy, soldier(line, *joined), facing, rounds=2)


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
