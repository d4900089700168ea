"""Rules that act in both `fight` and battles come to the same odds in each."""

import pytest

from tests.battles.regiments import A, B, answer, assert_fights_as_fight
from tests.games.whfb6.helpers import dummy, soldier
from tests.games.whfb6.troop_types import Named, big, chariot, wyrm
from warwright.games.whfb6.battle.combatants import AFRAID


def hero(line, **stats):
    return soldier(line, points=50, slot="hero", **stats)


def told(ours=(), theirs=()):
    """Gives the players the answers that the unit lines give `fight`."""

    def before_round(battle, number, *_):
        for side, answers in ((A, ours), (B, theirs)):
            for question, words in dict(answers).items():
                answer(battle, side, question, Named(words))
        # `fight` has one challenge, which a refusal does not end.
        if number > 1 and not theirs:
            answer(battle, A, "issue a challenge", "nobody")

    return before_round


CHALLENGE = {"issue a challenge": "Lord"}
LORD = {"W": 3, "A": 3, "S": 4, "I": 5}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("a", "b", "before_round"),
    [
        (
            soldier("8 A, champion", hero("Lord", **LORD)),
            soldier("9 B", hero("Boss", W=2, A=3, Ld=10), Ld=5),
            told(),
        ),
        (
            soldier("8 A", hero("Lord", **LORD)),
            soldier("9 B", hero("Boss", Ld=10), hero("Aide", W=2, A=3, Ld=8), Ld=5),
            told(),
        ),
        (
            soldier("9 A, aim at character", A=2),
            soldier("9 B", hero("Boss", W=2, A=3, Ld=10), Ld=5),
            told({"aim blows": "Boss"}),
        ),
        (
            hero("Lord, challenge", **LORD, steed=wyrm(A=3)),
            soldier("12 B, champion", Ld=9),
            told(CHALLENGE),
        ),
        (
            soldier("6 A", hero("Lord, challenge, Killing Blow", **LORD)),
            soldier("8 B", hero("Boss", W=3, A=3)),
            told(CHALLENGE),
        ),
        (
            hero("Lord, challenge, Stubborn", **LORD, T=5),
            soldier("7 B, refuse challenges", hero("Boss", A=4, Ld=10), Ld=5),
            told(CHALLENGE, {"accept a challenge": "nobody"}),
        ),
        (
            chariot("Cart, scythes", hero("Lord", **LORD), W=2, save=5),
            soldier("15 B", S=5, Ld=10),
            told(),
        ),
        (
            soldier("10 A", hero("Lord, Flaming attacks"), A=2),
            big("monstrous infantry", "2 Trolls, Regeneration", A=2),
            told(),
        ),
        (
            soldier("8 A, Killing Blow", hero("Lord, challenge, Killing Blow", **LORD)),
            soldier("8 B, champion, Regeneration", W=2),
            told(CHALLENGE),
        ),
    ],
    ids=[
        *("usual", "several", "aimed", "monster", "challenge", "refused", "chariot"),
        *("regeneration", "slaying"),
    ],
)
def test_characters_mounts_and_challenges(a, b, before_round):
    assert_fights_as_fight("whfb6", a, b, "front", 3, before_round)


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
