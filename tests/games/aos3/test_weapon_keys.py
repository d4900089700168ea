"""Weapons that go with another, that several models may take, or that skip the rolls."""

import pytest

import warwright as ww
from tests.games.aos3.helpers import STATS, WEAPON, dummy
from tests.support import exactly, made

CLUB = {"name": "Club", "stats": WEAPON}
MACE = {
    "name": "Mace",
    "stats": {"Range": 1, "Attacks": 1},
    "rules": ["on a roll of 2+: D3 mortal wounds for each attack"],
    "replaces": "Club",
    "one_in": 5,
    "up_to": 2,
}


def paladins(options, *weapons):
    line = f"5 Paladins, {options}"
    return made("aos3", line, models=5, points=100, stats=STATS, weapons=[CLUB, *weapons])


def test_two_in_five_carry_a_mace_that_allows_no_save():
    # Three clubs at 1/8 each, and two maces at 5/6 of a D3.
    odds = ww.odds(paladins("mace", MACE), dummy("50 Dummies", Save=4))
    assert odds.damage.mean == exactly("89/24")
    assert "2 models in 5" in ww.cost(paladins("3 maces", MACE)).units[0].problems[0].message


def test_a_weapon_goes_with_the_bearers_of_another():
    knife = {"name": "Knife", "stats": WEAPON, "with": "Club"}
    odds = ww.odds(paladins("1 mace", MACE, knife), dummy("50 Dummies"))
    assert odds.damage.mean == exactly("11/3")
    with pytest.raises(ww.InputError, match='Did you mean "Club"'):
        ww.cost(paladins("", knife | {"with": "Clubb"}))
