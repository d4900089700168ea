"""Charges, morale, rallies and spells, with the playtest's own examples."""

from fractions import Fraction as F

import pytest

import warwright as ww
from tests.games.arcana.helpers import dummy, hero, soldier, two_d6
from tests.support import assert_pmf, exactly, proves


def morale(unit, **keys):
    return ww.chance("morale", unit, **keys).chance


def cast(spell, **keys):
    return ww.chance("cast", spell=spell, game="arcana", **keys).chance


@proves("charge", "terrain", "ignore-terrain")
@pytest.mark.parametrize(
    ("line", "reach"),
    [
        ("5 A", 8),
        ("5 A, Wolf's Hunger", 14),
        ("5 A, in rocks", 2),
        ("5 A, in forest", 4),
        ("5 A, in forest, forester", 8),
        ("5 A, in rocks, ignore terrain", 8),
    ],
)
def test_a_charge_is_an_ordinary_move(line, reach):
    found = [ww.chance("charge", soldier(line, Move=8), distance=n) for n in (reach, reach + 0.5)]
    assert [each.chance for each in found] == [1, 0]


@proves("a11")
def test_the_goblins_of_the_text_have_10_in_ranks_and_5_in_column():
    for width, numbers in ((5, 10), (4, 5)):
        goblins = dummy(f"60 Goblins, {width} wide")
        assert morale(goblins, modifier=-7) == exactly(two_d6(numbers))
        assert morale(dummy(), against=goblins, modifier=6) == exactly(two_d6(13 - numbers))


@proves("a37")
def test_a_half_base_counts_as_base_1():
    assert morale(dummy("12 A", base="1/2")) == exactly(two_d6(9))


@proves("morale-limits")
def test_a_2_always_passes_and_a_12_always_fails():
    assert morale(None, needs=14, game="arcana") == exactly(F(35, 36))
    assert morale(None, needs=3, lost=9, game="arcana") == exactly(F(1, 36))


@proves("a1", "leadership")
@pytest.mark.parametrize(
    ("heroes", "number"),
    [([(0, 10)], 7), ([(2, 10)], 9), ([(3, 8)], 8), ([(2, 6)], 7), ([(1, 10), (2, 10)], 9)],
)
def test_leadership_raises_morale_up_to_the_character_s_own(heroes, number):
    joined = [hero(f"Hero, leadership {level}", Morale=own) for level, own in heroes]
    assert morale(dummy("3 A", *joined)) == exactly(two_d6(number))


def test_a_fearless_unit_shows_what_failing_costs():
    found = ww.chance("morale", dummy("2 A, fearless", Morale=10), lost=2)
    assert found.chance == exactly(two_d6(9))
    assert_pmf(found.losses, {0: F(30, 36), 1: F(3, 36), 2: F(3, 36)})


@proves("a35", "rally", "fleeing")
def test_the_barbarians_of_the_text_rally_on_a_4():
    barbarians = dummy("24 Barbarians, fleeing", hero("Hero, leadership 3", Morale=10))
    enemies = "Elder Dragon & 30 Cinder Thralls, skirmish, fearsome 1"
    assert morale(barbarians, against=enemies) == exactly(two_d6(4))


@proves("a36", "discipline")
def test_a_rally_needs_a_quarter_of_the_wounds_and_discipline_re_rolls_it():
    assert morale(dummy("20 A, fleeing, 15 wounds lost")) == exactly(two_d6(7))
    assert morale(dummy("20 A, fleeing, 16 wounds lost")) == 0
    assert morale(dummy("A, fleeing, 7 wounds lost", Wounds=9)) == 0
    assert morale(dummy("A, fleeing, discipline")) == exactly(1 - (1 - two_d6(7)) ** 2)


@proves("casting", "counterspell")
def test_a_spell_needs_no_roll_unless_it_is_countered():
    assert cast("Smite") == 1
    assert cast("Smite", enemy_power=2) == exactly(F(21, 36))
    assert cast("Smite", power=3, enemy_power=1) == exactly(F(30, 36))


@proves("spell-saves", "a17", "warding")
def test_a_unit_save_with_warding_and_overpowering():
    def unit(*joined):
        return dummy("5 A", *joined, Magic=2)

    assert cast("Dull-blade", against=unit()) == exactly(F(4, 6))
    assert cast("Dull-blade", against=unit(), power=3) == exactly(F(5, 6))
    assert cast("Dull-blade", against=unit(hero("H, warding 1", Magic=5))) == exactly(F(3, 6))
    assert cast("Dull-blade", against=unit(hero("H, warding 4", Magic=4))) == exactly(F(2, 6))
    assert cast("Dull-blade", against=dummy(Magic=6)) == exactly(F(1, 6))
    assert cast("Numbing Cold", against=unit(), power=3) == exactly(F(4, 6))
    assert cast("Smite", against=unit()) == 1
    assert cast(None, needs=1, against=unit(), enemy_power=1) == exactly(F(21, 36) * F(4, 6))


@pytest.mark.parametrize(
    ("spell", "keys", "message"),
    [
        ("Smite", {"power": 1}, "Smite costs 2 power"),
        ("Smight", {}, 'Did you mean "Smite"'),
        ("Smite", {"unit": "Margrave"}, "has no spellcaster"),
        ("Smite", {"unit": "Green Seer"}, "knows the Beast lore"),
    ],
)
def test_a_spell_that_cannot_be_cast(spell, keys, message):
    with pytest.raises(ww.InputError, match=message):
        cast(spell, **keys)
