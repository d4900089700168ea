"""Rules that act in both `fight` and battles come to the same odds in each."""

import pytest

from tests.battles.regiments import B, assert_fights_as_fight
from tests.games.whfb6.helpers import dummy, soldier
from warwright.games.whfb6.battle.combatants import AFRAID


def hero(line, **stats):
    return soldier(line, points=50, slot="hero", **stats)


@pytest.mark.parametrize(("rule", "bonus"), [("Crumbling", 4), ("Instability", 6)])
@pytest.mark.parametrize(("troops", "heroes"), [(4, ""), (1, "XY")])
def test_wounds_in_place_of_a_break_test(rule, bonus, troops, heroes):
    # Nobody strikes, so that a difference of one wound cannot hide among the dice.
    joined = [hero(f"{name}, {rule}", W=3, A=0, Ld=10) for name in heroes]
    unit = dummy(f"{troops} B, {rule}", *joined, Ld=10)
    enemy = dummy(f"3 A, +{bonus} combat result")
    assert_fights_as_fight("whfb6", enemy, unit, "front", rounds=1)


def test_a_joined_character_strikes_and_lends_his_leadership():
    unit = soldier("10 B", hero("Captain", W=2, A=4, Ld=10), Ld=4)
    assert_fights_as_fight("whfb6", soldier("10 A, +2 combat result"), unit, "front", rounds=2)


def test_a_general_who_falls_in_a_round_lends_no_leadership_to_its_break_test():
    # Round 1 takes the trooper, whose unit then tests on 10, and round 2 the General.
    joined = hero("General, general", A=0, Ld=10), hero("Captain", W=3, A=0, Ld=2)
    enemy = soldier("A, auto-hit, auto-wound, +1 combat result")
    assert_fights_as_fight("whfb6", enemy, dummy("1 B", *joined), "front", rounds=2)


def test_fear_of_a_charge():
    def fear_test(battle, number, charger, target):
        if number == 1:
            battle.reactions(target, charger)
        else:
            target.flags.pop(AFRAID, None)

    unit = soldier("20 B, auto-wound", WS=5, A=2, Ld=5)
    assert_fights_as_fight("whfb6", dummy("15 A, Fear, Unbreakable"), unit, "front", 2, fear_test)


def test_stupidity():
    def starts_of_turns(battle, number, *_):
        if number < 3:
            battle.active = B
            battle.start_of_turn()

    unit = soldier("10 B, Stupidity, +9 combat result", A=3, Ld=5)
    assert_fights_as_fight("whfb6", dummy("30 A, Unbreakable"), unit, "front", 3, starts_of_turns)


def test_the_death_of_the_general():
    def start_of_the_second_turn(battle, number, *_):
        if number == 2:
            battle.active, battle.leaderless = B, [B]
            battle.start_of_turn()

    dead = dummy("20 B, Undead, general slain", points=100, Ld=5)
    enemy = dummy("5 A, Unbreakable")
    assert_fights_as_fight("whfb6", enemy, dead, "front", 2, start_of_the_second_turn)
