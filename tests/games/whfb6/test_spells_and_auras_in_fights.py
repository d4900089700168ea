"""Whom a spell on one model is on or at, and what ends when a character falls."""

from fractions import Fraction as F

import pytest

import warwright as ww
from tests.games.whfb6.helpers import KILLER, dummy, soldier
from tests.games.whfb6.troop_types import hero
from tests.games.whfb6.wizards import mage
from tests.support import exactly

STEADY = "Unbreakable"


@pytest.mark.parametrize(
    ("aura", "first"),
    [("whole unit: +1 strength", F(1, 2)), ("enemies in contact: -2 toughness", F(2, 3))],
)
def test_an_aura_ends_with_the_round_in_which_its_giver_falls(aura, first):
    """Two troopers strike first at a killer of T4, who slays their lord in the first round."""
    lord = hero(f"Lord, {aura}", W=1, A=0, I=0)
    unit = soldier(f"2 B, auto-hit, {STEADY}", lord)
    # The killer falls only to a wound from each of the four blows.
    killer = hero(f"Killer, {KILLER}, {STEADY}", W=4, I=1, T=4)
    assert ww.fight(killer, unit, rounds=2).outcome.b == exactly(first**2 * F(1, 3) ** 2)


@pytest.mark.parametrize(
    ("aim", "lost"), [("", F(2, 3)), ("aim at character", F(1, 3)), ("aim at champion", F(1, 2))]
)
def test_a_spell_at_one_model_falls_where_its_caster_aims(aim, lost):
    """S4 wounds the troops on 3+, their champion on 4+ and the character on 5+."""
    unit = dummy("10 B, champion, champion: +1 toughness", hero("Lord", T=5))
    assert ww.odds(mage(aim), unit, spell="'Eadbutt").lost.mean == exactly(lost)


def test_a_spell_on_one_model_is_not_given_to_a_whole_unit():
    with pytest.raises(ww.InputError, match="The Bear's Anger is cast on one model"):
        ww.fight(soldier("20 A, The Bear's Anger"), dummy("20 B"))
    assert ww.odds(soldier("20 A, Guardian Light"), dummy("20 B")).lost.mean == exactly(F(5, 4))


def test_difficult_ground_does_not_slow_an_ethereal_charge():
    ghosts = soldier("5 Ghosts, Ethereal, difficult ground")
    assert ww.chance("charge", ghosts, distance=8).chance == 1
