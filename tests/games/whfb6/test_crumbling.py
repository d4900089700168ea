"""Crumbling and instability in a fight: how characters share them, and the General's death."""

from fractions import Fraction as F

import pytest

import warwright as ww
from tests.battles.regiments import assert_fights_as_fight
from tests.games.whfb6.helpers import dummy, passing, soldier
from tests.support import assert_interpreters_agree, assert_pmf, melee_of, proves
from warwright.core.errors import InputError


def led(rule, make=dummy, **keys):
    heroes = [make(f"{name}, {rule}", W=2, points=50, slot="hero", **keys) for name in "XY"]
    return make(f"1 A, {rule}", *heroes, **keys)


def test_two_characters_share_their_crumbling_and_both_live():
    # A loses by 4, less 1 for outnumbering: the trooper, and one Wound of each character's 2.
    found = ww.fight(led("Crumbling"), dummy("B, +4 combat result"), rounds=1)
    assert_pmf(found.survivors.a, {2: 1})


def test_two_characters_share_their_instability():
    # Beaten by 3 at Ld 10, they lose the roll less 7, and everything on more than 10.
    found = ww.fight(led("Instability", Ld=10), dummy("B, +4 combat result"), rounds=1)
    assert_pmf(found.survivors.a, {3: passing(7), 2: passing(10) - passing(7), 0: 1 - passing(10)})


@pytest.mark.parametrize("rule", ["Crumbling", "Instability"])
def test_both_interpreters_share_the_losses_alike(rule):
    melee = melee_of(led(rule, soldier), soldier("6 B, standard"), charge="a")
    assert_interpreters_agree(melee, games=500)


def test_a_battle_shares_the_losses_as_a_fight_does():
    assert_fights_as_fight("whfb6", led("Crumbling"), dummy("B, +4 combat result"), "front", 1)


def skeletons(options=""):
    return dummy(f"3 A, Undead, {options}", points=30, Ld=10)


@proves("general-slain")
@pytest.mark.parametrize(
    ("options", "charge", "left", "said"),
    [
        # The test opens their turn, so it follows the enemy's: an 11 costs 1 and a 12 costs 2.
        ("general slain", "b", {3: F(33, 36), 2: F(2, 36), 1: F(1, 36)}, "is dead"),
        ("general slain", "a", {3: 1}, "is dead"),
        ("", "b", {3: 1}, "lives"),
    ],
)
def test_an_army_books_undead_crumble_without_their_general(options, charge, left, said):
    found = ww.fight(skeletons(options), dummy("3 B, Unbreakable"), charge=charge, rounds=1)
    assert_pmf(found.survivors.a, left)
    assert any(each.startswith(f"general: that of A {said}") for each in found.assumptions)


def test_designed_undead_outlast_their_general():
    unit = dummy("3 A, general slain", nature="undead")
    found = ww.fight(unit, dummy("3 B, Unbreakable"), charge="b", rounds=2)
    assert_pmf(found.survivors.a, {3: 1})
    assert "General slain (A)" in found.rules.idle


def test_a_slain_general_is_not_near():
    with pytest.raises(InputError, match="Keep one of the two"):
        ww.fight(skeletons("general slain, near general"), dummy())
