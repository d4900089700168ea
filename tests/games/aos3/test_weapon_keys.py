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


def guards(options, *loadouts):
    weapons = [{"name": name, "stats": WEAPON} for name in ("Axe", "Pike", "Knife")]
    keys = {"models": 5, "points": 100, "stats": STATS, "weapons": weapons}
    return made("aos3", f"5 Guards, {options}", loadouts=list(loadouts), **keys)


SHIELDS = {"name": "Axe and Shield", "weapons": ["Axe"], "group": "Arms", "stats": {"Save": "4+"}}
PIKES = {"name": "Pikes", "weapons": ["Pike"], "group": "Arms", "rules": ["Pike: +1 attack"]}


@pytest.mark.parametrize(("options", "attacks", "save"), [("", 10, "4+"), ("pike", 15, "-")])
def test_a_loadout_brings_its_weapons_rules_and_stats(options, attacks, save):
    unit = guards(options, SHIELDS | {"default": True}, PIKES)
    assert ww.odds(unit, dummy("50 Dummies")).damage.mean == exactly(attacks / 4)
    assert ww.show(unit).tables[0].rows[0][2] == save


def test_loadouts_that_cannot_be_taken_are_problems():
    maul = {"name": "Maul", "weapons": ["Knife"], "replaces": ["Axe"], "one_in": 5}
    for options, cause in (("axe, pike", "only one of"), ("pike, maul", "no Axe to give up")):
        (problem,) = ww.cost(guards(options, SHIELDS, PIKES, maul)).units[0].problems
        assert cause in problem.message


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"weapons": ["Axes of Doom"]}, "which it does not carry"),
        ({"one_in": 5}, "needs a loadout for the whole unit"),
        ({"name": "Pikes"}, "two of one name"),
        ({"stats": {"Sve": 4}}, "unknown key"),
        ({"default": True}, "second in its group"),
    ],
)
def test_a_bad_loadout_is_refused(changes, cause):
    with pytest.raises(ww.InputError, match=cause):
        ww.cost(guards("", PIKES | {"default": True}, SHIELDS | changes))
