"""Where a flight ends, and when the computer chooses one."""

from math import dist

import pytest

from tests.battles.stage import evaluator_of
from tests.games.whfb6.helpers import dummy, soldier
from tests.games.whfb6.scenes import FAR, scene
from warwright.tabletop.blocks.alternating.fleeing import flee_straight


def test_a_unit_that_flees_along_its_own_line_veers_out_of_it():
    line = [(dummy(f"20 Friends {n}, 10 wide"), 14 + 8 * n, 10) for n in range(6)]
    battle, unit, *_ = scene([(dummy("20 Cowards, 5 wide"), 6, 10), *line], [FAR])
    flee_straight(battle, unit, (1, 0), 7)
    assert dist((6, 10), (unit.shape.x, unit.shape.y)) == pytest.approx(7)


@pytest.mark.parametrize(("x", "is_lost"), [(2, True), (30, False)])
def test_the_computer_sees_that_a_flight_would_cross_a_side_edge(x, is_lost):
    battle, unit, charger = scene([(dummy("1 Sage"), x, 24)], [(soldier("10 Foes"), x + 9, 24)])
    evaluator = evaluator_of(battle)
    assert (evaluator.flight(unit, charger, 7) >= evaluator.value(unit)) is is_lost
