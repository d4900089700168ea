"""A rider and a mount as one creature."""

from fractions import Fraction

import pytest

import warwright as ww
from tests.games.arcana.helpers import hero, soldier
from tests.games.arcana.wizards import blessed
from tests.support import exactly


def rider(line="Rider", armour=6, **keys):
    """Its mount has Armour 3 fixed."""
    return hero(line, Wounds=2, Armour=armour, Magic=1, mount="Hatchling Wyrm", **keys)


@pytest.mark.parametrize(
    ("attack", "line", "save"),
    [
        ("Str(0)", "Rider", 5),
        ("Str(2)", "Rider", 4),
        ("Str(5)", "Rider", 3),
        ("Str(4), magical", "Rider", 2),
        ("Str(2)", "Rider, Scorpion Form", 5),
        ("Str(5)", "Rider, Scorpion Form", 4),
        ("Str(2)", "Rider, Corrosion", 3),
    ],
)
def test_each_hit_is_saved_on_the_better_armour(attack, line, save):
    found = ww.odds(soldier("A, auto-hit", melee=f"1/3 {attack}"), rider(line))
    assert found.damage.mean == exactly(Fraction(6 - save, 6))


def test_the_better_armour_may_be_the_mounts_ordinary_one():
    stats = {"Move": 8, "Wounds": 2, "Armour": 5, "Magic": 0, "Morale": 7}
    dwarf = hero(Armour="3 fixed", mount={"stats": stats})
    assert ww.odds(soldier("A, auto-hit"), dwarf).damage.mean == exactly("1/6")


@pytest.mark.parametrize(("strength", "save", "lost"), [(0, 5, 0), (5, 3, 0), (5, 4, 5)])
def test_a_battle_saves_on_the_better_too(strength, save, lost):
    ours = soldier("10 Ours", melee=f"1/3 Str({strength})")
    riders = soldier("10 Theirs", Armour=6, mount="Hatchling Wyrm")
    assert blessed("Embolden", ours, riders, save=save)[1] == lost


def test_armour_that_is_never_the_better_is_not_kept():
    assert ww.show(rider(armour=2)).tables[0].rows[0][2] == "3 fixed"
    assert ww.odds("Burning Iron", rider(armour=2)).damage.mean == 0


def test_both_armours_are_legal_and_the_dearer_is_paid_for():
    (found,) = ww.cost(rider()).units
    assert (found.legal, found.details["defence cost, before movement"]) == (True, 7.75 * 5)
    assert ww.cost(rider(armour=8)).legal is False


def test_the_card_shows_what_was_typed_beside_what_it_became():
    card = ww.show(rider("Rider, heavy weapon", rules=["missile armour 3"]))
    lines = dict(card.lines)
    assert card.tables[0].rows == (('10"', "5", "6 or 3 fixed", "4", "7", "4"),)
    assert lines["Rider alone"] == 'Move 5", Wounds 2, Armour 6, Magic 1, Morale 7, Base 1'
    assert "Armour 3 fixed, Magic 4, Morale 8" in lines["Mount alone"]
    assert lines["Attack before its weapon"] == "1/3 Str(0)"
    assert lines["Lost by mounting"] == "Missile armour (3)"
