"""A result says so whenever a cap or a floor cuts a modifier."""

import json
from fractions import Fraction as F

import pytest

import warwright as ww
from tests.games.aos3.helpers import dummy, warrior
from tests.support import exactly


def caps(result):
    return [line.removeprefix("cap: ") for line in result.assumptions if line.startswith("cap: ")]


def test_a_statshammer_bonus_of_two_to_hit_is_said_to_be_capped(tmp_path):
    bonus = {"id": "BONUS", "options": {"characteristic": "to_hit", "bonus": 2}}
    profile = {"active": True, "num_models": 5, "attacks": 2, "to_hit": 4, "to_wound": 3}
    profile |= {"rend": 0, "damage": 1, "modifiers": [bonus]}
    path = tmp_path / "riders.json"
    path.write_text(json.dumps({"name": "Riders", "weapon_profiles": [profile]}))
    result = ww.odds(str(path), dummy("10 B"))
    assert result.damage.mean == exactly(10 * F(2, 3) * F(2, 3))
    assert caps(result) == ["+2 to hit is capped at +1 for Riders"]


@pytest.mark.parametrize(
    ("a", "b", "mean", "said"),
    [
        (warrior("A, +1 to hit"), dummy("B, +1 to be hit"), "1/3", "+2 to hit is capped at +1"),
        (warrior("A, -3 to wound"), dummy(), "1/6", "-3 to wound is capped at -1"),
        (warrior("A, +1 to hit", Hit=2), dummy(), "5/12", "cannot hit on better than 2+"),
        (warrior("A", Wound=1), dummy(), "5/12", "cannot wound on better than 2+"),
        (warrior("A, -1 to hit", Hit=6), dummy(), "1/12", "a 6 always hits"),
        (warrior("A", Rend=-1), dummy("B, +3 to save", Save=5), "1/8", "+2 to save, after Rend"),
        (warrior("A"), dummy("B, cover", Save=2), "1/24", "is better than 2+"),
        (warrior("A, worsen rend by 1"), dummy(Save=4), "1/8", "cannot be worsened past '-'"),
        (warrior("A", Rend=-1), dummy("B, worsen enemy rend by 2", Save=4), "1/8", "past '-'"),
        (warrior("A"), dummy("B, ward 6+, ward 4+"), "1/8", "of 4+ and 6+ only one 4+ is rolled"),
        (warrior("A, re-roll hits, re-roll hit 1s"), dummy(), "3/8", "re-rolled only once"),
        (warrior("A, -2 damage"), dummy(), "0", "the Damage of A cannot fall below 0"),
        (warrior("A, -2 attacks"), dummy(), "0", "the Attacks of A cannot fall below 0"),
        (warrior("A"), dummy("B, -3 wounds"), "1/4", "the Wounds of B cannot fall below 1"),
        (warrior("A, hit 6: 2 hits, hit 6: 3 hits"), dummy("9 B"), "5/12", "sets off the better"),
    ],
)
def test_each_cap_is_applied_and_said(a, b, mean, said):
    result = ww.odds(a, b)
    assert result.damage.mean == exactly(mean)
    (line,) = caps(result)
    assert said in line


def test_nothing_is_said_of_modifiers_that_add_up_to_within_the_cap():
    a = warrior("A, +2 to hit, re-roll hit 1s", Rend=-1)
    assert caps(ww.odds(a, dummy("B, -1 to be hit, +2 to save, ward 5+", Save=4))) == []


def test_a_fight_says_whose_modifier_is_capped():
    result = ww.fight(warrior("A"), warrior("B, +2 to wound"), rounds=1)
    assert caps(result) == ["+2 to wound is capped at +1 for B"]


def test_the_floor_of_bravery_and_the_most_charge_dice_are_said():
    morale = ww.chance("morale", dummy("9 B, -5 bravery", Bravery=3), lost=1)
    assert caps(morale) == ["the Bravery of B cannot fall below 1"]
    charge = ww.chance("charge", dummy("B, charges with 12 dice"), distance=12)
    assert caps(charge) == ["a charge rolls 10 dice at most"]
