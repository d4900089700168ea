"""In `odds` and `fight`, Regeneration does not undo a blow that slays outright."""

from fractions import Fraction as F
from itertools import product
from math import prod

import pytest

import warwright as ww
from tests.games.whfb6.helpers import dummy, soldier
from tests.games.whfb6.troop_types import SURE, big, hero
from tests.support import assert_pmf, exactly, proves

KILLING = "auto-hit, Killing Blow"
BLOW = {"slays": F(1, 6), "wounds": F(2, 6), "fails": F(3, 6)}
"""What one such attack of Strength 3 does to Toughness 3."""


def trolls():
    return big("monstrous infantry", "3 Trolls, Regeneration", A=0)


@proves("killing-blow", "regeneration")
@pytest.mark.parametrize("more", ["", "+D3 damage"])
def test_troops_regenerate_all_but_the_killing_blows(more):
    odds = ww.odds(soldier(f"A, {KILLING}, {more}", A=2), dummy("5 B, Regeneration"))
    # Each attack slays for good on a 6, or on a 4 or 5 and then a failed roll.
    assert_pmf(odds.slain, {0: F(4, 9), 1: F(4, 9), 2: F(1, 9)})
    assert odds.rules.ignored == ()


def test_damage_and_steps_are_counted_once_and_before_regeneration():
    odds = ww.odds(soldier(f"A, {KILLING}", A=6), dummy("9 B, Regeneration"))
    assert [odds.damage.mean, odds.steps.attacks, odds.steps.hits] == exactly([3, 6, 6])


def test_a_hit_that_slays_takes_a_whole_troll():
    odds = ww.odds(hero("Hand, each hit slays"), trolls())
    assert_pmf(odds.lost, {0: F(1, 2), 3: F(1, 2)})


def test_the_troll_takes_his_earlier_wound_with_him():
    hand = hero("Hand, auto-hit, each hit slays", I=1)
    odds = ww.odds(soldier(f"1 A, {SURE}", hand, I=5), trolls())
    assert_pmf(odds.lost, {3: 1})


def test_a_killing_blow_changes_nothing_against_a_troll():
    line = "3 A, auto-hit, +D3 damage"
    usual, killing = (ww.odds(soldier(each), trolls()) for each in (line, f"{line}, Killing Blow"))
    assert killing.lost.mean == exactly(usual.lost.mean)


def slain_lord(attacks):
    """The chance that a lord of 2 Wounds is dead after these attacks and his rolls."""
    chance = F()
    for blows in product(BLOW, repeat=attacks):
        dies = 1 if "slays" in blows else F(1, 4) if blows.count("wounds") >= 2 else 0
        chance += dies * prod(BLOW[blow] for blow in blows)
    return chance


@pytest.mark.parametrize("how", ["", "challenge"])
def test_a_lord_does_not_rise_from_a_killing_blow(how):
    killer = hero(f"Killer, Unbreakable, {KILLING}, {how}", A=3)
    fight = ww.fight(killer, hero("Lord, Unbreakable, Regeneration", A=0), rounds=1)
    assert fight.outcome.a == exactly(slain_lord(3))


def test_nor_does_one_who_is_aimed_at_in_a_unit():
    unit = dummy("5 B", hero("Lord, Regeneration", A=0))
    odds = ww.odds(hero(f"Killer, {KILLING}", A=3), unit)
    assert odds.slain.mean == exactly(slain_lord(3))


def test_a_shot_that_slays_takes_a_whole_troll():
    odds = ww.odds(soldier("A, bow, each hit slays"), trolls(), missile=True)
    assert_pmf(odds.lost, {0: F(1, 2), 3: F(1, 2)})
    assert odds.rules.ignored == ()


@pytest.mark.parametrize("heroes", [0, 1])
def test_other_shots_are_regenerated(heroes):
    bows = soldier("2 A, bow, auto-hit, wound 6: slays outright")
    target = dummy("5 B, Regeneration", *[hero("Lord")] * heroes)
    assert_pmf(ww.odds(bows, target, missile=True).slain, {0: F(4, 9), 1: F(4, 9), 2: F(1, 9)})


def test_a_dying_blow_that_slays_is_not_regenerated():
    victim = hero("Victim, auto-hit, each hit slays, the slain strike once", A=0, W=1)
    troll = hero(f"Troll, Regeneration, Unbreakable, {SURE}")
    assert ww.fight(victim, troll, rounds=1).outcome.b == 0
