"""`odds` gives the attacks, hits and wounds on the way to the damage."""

from dataclasses import astuple
from fractions import Fraction as F

import pytest

import warwright as ww
from tests.support import exactly, made


def spearmen(*rules):
    """Six attacks that hit on 3+ and wound on 4+, with no Rend."""
    weapon = {
        "name": "Spear",
        "stats": {"range": 1, "attacks": 2, "hit": 3, "wound": 4, "rend": 0, "damage": 1},
    }
    stats = {"move": 5, "wounds": 1, "save": 4, "bravery": 7}
    return made("aos3", "3 Spearmen", stats=stats, weapons=[weapon], rules=list(rules))


@pytest.mark.parametrize(
    ("rules", "steps"),
    [
        ((), (6, 4, 2, 1, 0)),
        (("re-roll failed hits",), (6, F(16, 3), F(8, 3), F(4, 3), 0)),
        (("hit 6: 2 hits",), (6, 5, F(5, 2), F(5, 4), 0)),
        (("hit 6: auto-wound",), (6, 4, F(5, 2), F(5, 4), 0)),
        (("hit 6: D3 mortal wounds instead",), (6, 4, F(3, 2), F(3, 4), 2)),
        (("wound 6: 1 mortal wounds",), (6, 4, 2, 1, F(2, 3))),
        (("wound 6: 1 mortal wounds instead",), (6, 4, 2, F(2, 3), F(2, 3))),
    ],
)
def test_each_step_against_a_save_of_four(rules, steps):
    assert list(astuple(ww.odds(spearmen(*rules), "10 Mortek Guard").steps)) == exactly(steps)


@pytest.mark.parametrize(
    "target",
    [
        "10 Mortek Guard, ward 4+",
        "10 Mortek Guard, negates the first wound each phase",
        "10 Mortek Guard, mortal wounds rebound on a ward of 6+",
    ],
)
def test_what_follows_the_save_changes_no_step(target):
    steps = ww.odds(spearmen("wound 6: 1 mortal wounds"), target).steps
    assert list(astuple(steps)) == exactly((6, 4, 2, 1, F(2, 3)))


@pytest.mark.parametrize("hero", ["Liege-Kavalos", "Liege-Kavalos, ward 4+ against mortal wounds"])
def test_a_bodyguard_changes_no_step(hero):
    deadly = spearmen("wound 6: 1 mortal wounds")
    steps = ww.odds(deadly, f"{hero}, with (3 Immortis Guard)").steps
    assert list(astuple(steps)) == exactly((6, 4, 2, F(2, 3), F(2, 3)))


def test_mortal_wounds_from_outside_an_attack_are_counted():
    riders, target = "5 Kavalos Deathriders, Deathrider Wedge, charge roll 9", "20 Freeguild Guard"
    odds = ww.odds(riders, target, charge=True)
    assert odds.steps.mortal_wounds > 0
    # Each of their attacks does 1 damage, and the Guard have no ward.
    assert odds.damage.mean == exactly(F(odds.steps.unsaved + odds.steps.mortal_wounds))


def test_attacks_at_a_unit_that_is_already_dead_still_count():
    many = ww.unit("5 Halberdiers & 5 Halberdiers")
    # WS 3 against WS 3 hits on 4+, Strength 4 wounds Toughness 4 on 4+, and a 6+ save is gone.
    steps = ww.odds(many, "1 Orc Boyz", game="whfb6").steps
    assert steps.hits == exactly(F(steps.attacks) / 2)
    assert steps.attacks == 2 * ww.odds("5 Halberdiers", "1 Orc Boyz").steps.attacks
    assert steps.wounds == steps.unsaved == exactly(F(steps.attacks) / 4)


def test_the_report_shows_the_steps_that_happen(run):
    lines = run("odds", "5 Halberdiers", "10 Orc Boyz").out.splitlines()
    at = lines.index("Step by step, on average")
    assert lines[at + 1].split() == ["Attacks", "Hits", "Wounds", "Past", "armour", "Damage"]
    assert lines[at + 2].split() == ["5.00", "2.50", "1.25", "1.25", "1.25"]
