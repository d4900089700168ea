"""Whose line names a prayer or an ability that is used on an enemy, and who may garrison."""

from fractions import Fraction as F

import pytest

import warwright as ww
from tests.games.aos3.helpers import STATS, WEAPON, dummy, warrior
from tests.support import exactly, made

USED = {"name": "Hex", "when": "start of your combat phase", "target": "enemy"}
HEXES = [
    USED | {"effects": ["+1 to be hit"]},
    USED | {"effects": ["+1 to hit"], "on_attackers": True},
    {"name": "Hex", "kind": "spell", "casting_value": 5, "target": "enemy"}
    | {"effects": ["+1 to be hit"]},
]


def using(ability):
    weapons = [{"name": "Club", "stats": WEAPON}]
    return made("aos3", "A, Hex", base=25, stats=STATS, weapons=weapons, abilities=[ability])


def test_a_curse_on_the_targets_line_is_refused():
    for target in (dummy("B, Curse"), dummy("B", dummy("Friar, Curse"))):
        with pytest.raises(ww.InputError, match="name it on the attacker's line"):
            ww.odds(warrior(), target)


def test_a_curse_helps_all_who_attack_with_its_priest():
    unit = warrior("A", dummy("Friar, Curse"))
    assert ww.odds(unit, dummy()).damage.mean == exactly(F(1, 4) + F(1, 6))


@pytest.mark.parametrize("hex_", HEXES)
def test_a_declared_ability_goes_on_its_users_line(hex_):
    user = using(hex_)
    assert ww.odds(user, dummy()).damage.mean == exactly(F(2, 3) * F(1, 2))
    with pytest.raises(ww.InputError, match="name it on the attacker's line"):
        ww.odds(warrior(), user)


@pytest.mark.parametrize(
    ("user", "slays"),
    [
        (warrior("A, Curse"), F(1, 6) + F(2, 6) * F(1, 2)),
        *((using(each), F(1, 3)) for each in HEXES),
    ],
)
def test_a_fight_plays_it_and_says_on_whom_it_falls(user, slays):
    fight = ww.fight(user, dummy("B", Wounds=1), rounds=1, charge="a")
    assert fight.outcome.a == exactly(slays)
    assert "it falls on the enemy of A" in str(fight.assumptions)


def test_what_hinders_the_attacker_may_be_on_the_targets_line():
    # A 6 to hit is rolled again.
    found = ww.odds(warrior(), dummy("B, Drain Vitality")).damage.mean
    assert found == exactly((F(2, 6) + F(1, 6) * F(1, 2)) * F(1, 2))


def test_no_model_of_ten_wounds_garrisons():
    assert ww.odds(warrior(), dummy("B, garrison", Wounds=9)).damage.mean == exactly(F(5, 36))
    with pytest.raises(ww.InputError, match="10 Wounds cannot garrison"):
        ww.odds(warrior(), dummy("B, garrison", Wounds=10))
