"""Unstable and Ashes to Ashes in a fight, and how joined characters share them."""

from fractions import Fraction as F

import numpy as np
import pytest

import warwright as ww
from tests.battles.regiments import assert_fights_as_fight
from tests.games.t9a.helpers import PART, STATS, dummy, soldier
from tests.support import assert_interpreters_agree, assert_pmf, exactly, made, melee_of, proves
from warwright.combat.joined import share_losses
from warwright.core.errors import InputError


@pytest.mark.parametrize(
    ("wounds", "losses", "lost"),
    [
        ([3, 4, 4], 2, [2, 0, 0]),
        ([1, 4, 4], 6, [1, 3, 2]),
        ([0, 2, 4], 3, [0, 1, 2]),
        ([0, 1, 4], 4, [0, 1, 3]),
        ([1, 2, 2], 9, [1, 2, 2]),
    ],
)
def test_troops_lose_first_and_characters_then_evenly(wounds, losses, lost):
    characters = [False, True, True]
    assert share_losses(wounds, characters, losses) == lost
    arrays = [np.array([each, 0]) for each in wounds]
    at_once = share_losses(arrays, characters, np.array([losses, losses]))
    assert [list(np.broadcast_to(each, 2)) for each in at_once] == [[each, 0] for each in lost]


def test_two_barrow_kings_share_their_losses_and_both_live():
    stats = STATS | {"Dis": 10, "HP": 9, "Def": 9, "Res": 9, "Arm": 6}
    stats |= {"Att": 0, "Off": 0, "Str": 0, "AP": 0, "Agi": 1}
    wall = made("t9a", "Wall", base=20, stats=stats, rules=["+5 combat score", "ward 2+"])
    found = ww.fight("1 t9a:skeletons, with (Barrow King), with (Barrow King)", wall, rounds=1)
    # They lose by 5 at most: the Skeleton, and 2 of each King's 4 Health Points.
    assert found.survivors.a.at_least(2) == exactly(1)


def dead(line, *joined, **stats):
    return dummy(f"{line}, Unstable", *joined, **stats)


@pytest.mark.parametrize(("rounds", "left"), [(1, 2), (2, 1), (3, 0)])
def test_the_frailer_character_falls_first_wherever_he_stands(rounds, left):
    # Of 3 a round, the second round leaves the King 2 of 5, and the Priest none of 2.
    unit = dead("1 A", dead("King", HP=5), dead("Priest", HP=2))
    found = ww.fight(unit, dummy("B, +3 combat score"), rounds=rounds)
    assert_pmf(found.survivors.a, {left: 1})


def test_a_character_who_falls_out_of_order_takes_his_rules_with_him():
    # 4 is halved while the Priest lives. He falls in round 2, so round 3 takes the King's last 4.
    unit = dead("1 A", dead("King", HP=6), dead("Priest, Stubborn", HP=1))
    enemy = dummy("B, +4 combat score")
    assert [ww.fight(unit, enemy, rounds=n).outcome.b for n in (2, 3)] == exactly([0, 1])


def led():
    heroes = [
        made("t9a", f"{name}, Unstable", base=20, points=50, stats=STATS | PART | {"HP": hp})
        for name, hp in (("King", 3), ("Priest", 2))
    ]
    return soldier("3 A, Unstable, 5 wide", *heroes)


def test_both_interpreters_share_the_losses_alike():
    assert_interpreters_agree(melee_of(led(), soldier("8 B, standard"), charge="b"), games=600)


def test_a_battle_shares_the_losses_as_a_fight_does():
    assert_fights_as_fight("t9a", led(), dummy("4 B, +7 combat score"), "front", rounds=1)


def crumbling(line, *joined, rsr="D3+2", **stats):
    return dummy(f"{line}, Ashes to Ashes, Light Troops", *joined, Rsr=rsr, **stats)


@proves("no-gates")
@pytest.mark.parametrize(
    ("charge", "rounds", "left"),
    [
        # Half of D3+2, rounded up, is 2, 2 or 3.
        ("a", 1, {8: F(2, 3), 7: F(1, 3)}),
        ("a", 2, {8: F(2, 3), 7: F(1, 3)}),
        ("a", 3, {6: F(4, 9), 5: F(4, 9), 4: F(1, 9)}),
        ("b", 1, {10: 1}),
        (None, 1, {10: F(1, 2), 8: F(1, 3), 7: F(1, 6)}),
    ],
)
def test_without_the_gates_a_unit_crumbles_in_its_own_turns(charge, rounds, left):
    # Whoever is charged scores 1 in that round, so every round is drawn.
    even = ", when charged: +1 combat score"
    unit, enemy = crumbling(f"10 A, no gates{even}"), dummy(f"B{even}")
    found = ww.fight(unit, enemy, charge=charge, rounds=rounds)
    assert_pmf(found.survivors.a, left)
    assert (
        "gates: A have none, and crumble at the end of each of their own turns" in found.assumptions
    )


def test_a_fight_of_the_undead_says_that_their_gates_stand():
    found = ww.fight(crumbling("10 A"), dummy("B"), rounds=3)
    assert_pmf(found.survivors.a, {10: 1})
    assert any(each.startswith("gates: A are safe") for each in found.assumptions)
    assert not any("gates" in each for each in ww.fight(dummy(), dummy(), rounds=1).assumptions)


@pytest.mark.parametrize(
    ("unit", "left"),
    [
        (crumbling("2 A, no gates", dummy("Priest"), rsr=10), 1),
        (dummy("2 A, no gates", crumbling("King", rsr=10)), 2),
        (crumbling("1 A, no gates", *[crumbling("King", HP=3)] * 2, rsr=10), 2),
    ],
)
def test_only_models_with_ashes_to_ashes_crumble_and_characters_share_it(unit, left):
    found = ww.fight(unit, dummy("B, +1 combat score"), charge="a", rounds=1)
    assert_pmf(found.survivors.a, {left: 1})


def test_a_unit_that_has_won_the_fight_is_counted_before_it_crumbles():
    found = ww.fight(crumbling("1 A, no gates"), dummy("B", Dis=0), charge="a")
    assert (found.outcome.a, found.survivors.a.mean) == exactly((1, 1))


def test_a_unit_cannot_both_hold_the_gates_and_have_none():
    with pytest.raises(InputError, match="Keep one of the two"):
        ww.fight("Zombies, no gates, with (Necromancer, Gates)", "Ghouls", game="t9a")
