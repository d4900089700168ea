"""Regeneration waits for all of a phase's shots or spells."""

import pytest

from tests.battles.regiments import A, said, thrown
from tests.battles.stage import load_dice, play_phase
from tests.games.whfb6.helpers import KILLER, dummy, soldier
from tests.games.whfb6.scenes import scene
from tests.games.whfb6.wizards import cast, facing, knowing


def trolls(models):
    return dummy(f"{models} Trolls, Regeneration, Unbreakable", W=3)


def shot_at(target, second="", regeneration=6):
    """Two volleys of four wounds each."""
    bows = [
        soldier(f"4 {name}, bow, {KILLER}, {more}") for name, more in (("A", ""), ("B", second))
    ]
    battle, *_, unit = scene([(bows[0], 17, 14), (bows[1], 23, 14)], [(target, 20, 24)])
    battle.active = A
    load_dice(battle, regeneration=regeneration)
    play_phase(battle, "shooting")
    return battle, unit


@pytest.mark.parametrize(("second", "left"), [("", 12), ("Flaming attacks", 4)])
def test_later_flames_stop_the_wounds_of_an_earlier_volley_coming_back(second, left):
    battle, unit = shot_at(trolls(4), second)
    assert unit.wounds == left
    assert not said(battle, "fail to harm")


def test_the_slain_return_to_the_ranks_at_the_end_of_the_phase():
    battle, unit = shot_at(trolls(4))
    assert said(battle, "Regeneration restores 8 of 8")
    assert 2 * unit.shape.half_width == pytest.approx(4 * 20 / 25.4)


def test_a_model_rolls_for_no_more_than_its_own_wounds_in_a_phase():
    battle, unit = shot_at(trolls(1), regeneration=[6, 1, 1, 1])
    assert (unit.wounds, len(thrown(battle, "regeneration"))) == (1, 3)


def test_a_later_spell_of_flames_stops_an_earlier_one_being_regenerated():
    second = knowing("Fire Ball"), 26, 10
    battle, *_, unit = facing("Dark Hand of Death", trolls(4), friends=[second])
    cast(battle, regeneration=6, casting=[5] * 8)
    assert unit.wounds == 12 - 3 - 3
    assert said(battle, "Fire Ball kills 1 of Trolls")
