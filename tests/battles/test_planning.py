"""The army's plan: its quick geometry and its search, each against a slow and obvious way."""

from itertools import product
from math import cos, hypot, sin
from random import Random

import numpy as np
import pytest

from tests.battles.stage import evaluator_of
from tests.games.whfb6.helpers import soldier
from tests.games.whfb6.scenes import scene
from warwright.combat.state import Side
from warwright.tabletop.ai.planning.bearings import Bearings, Footprints, clearances
from warwright.tabletop.ai.planning.plan import ArmyPlan
from warwright.tabletop.ai.planning.position import Position
from warwright.tabletop.ai.planning.search import Search
from warwright.tabletop.ai.weights import Weights
from warwright.tabletop.engine.orders import Advance, Shuffle
from warwright.tabletop.geometry.measure import gap
from warwright.tabletop.geometry.shapes import Box


def footprints(boxes):
    at = np.array([complex(box.x, box.y) for box in boxes])
    facing = np.array([complex(box.ux, box.uy) for box in boxes])
    sizes = np.array([(box.half_width, box.half_depth, 0) for box in boxes]).T
    return Footprints(at, facing, *sizes)


def test_the_quick_gap_is_never_too_long_and_seldom_an_inch_short():
    random = Random(1)

    def box(y):
        angle, width, depth = random.uniform(0, 7), random.uniform(2, 8), random.uniform(1, 5)
        return Box(random.uniform(0, 40), y, cos(angle), sin(angle), width, depth)

    ours, theirs = [box(0) for _ in range(20)], [box(14) for _ in range(20)]
    exact = np.array([[gap(a, b) for b in theirs] for a in ours])
    short = exact - Bearings(footprints(ours), footprints(theirs)).gap
    assert short.min() > -1e-9
    assert (short > 1).mean() < 0.05


def test_the_gap_between_lines_that_face_each_other_is_exact():
    ours, theirs = Box(10, 10, 0, 1, 4, 2), Box(19, 17, 0, -1, 6, 4)
    # Their corners are 4 inches apart across the table, and 4 along it.
    assert Bearings(footprints([ours]), footprints([theirs])).gap == pytest.approx(hypot(4, 4))


def test_only_what_stands_between_two_places_is_in_the_way():
    centres, radii = np.array([3 + 5j, 0.5 + 15j, -4j]), np.array([1.0, 2.0, 2.0])
    room = clearances(np.array([0j, 0j]), np.array([10j, 20j]), centres, radii)
    assert room == pytest.approx([2, -1.5], abs=1e-4)


def plan_of(battle, wishes=None):
    evaluator = evaluator_of(battle)
    charges = {unit: evaluator.possible_charges(unit) for unit in battle.own(Side.A)}
    return ArmyPlan(Position(evaluator, Side.A, Weights()), charges, wishes or {})


def skirmish():
    ours = [(soldier(f"20 Foot {n}, 5 wide"), x, 16) for n, x in enumerate((20, 28, 40))]
    theirs = [(soldier("15 Left, 5 wide"), 23, 26), (soldier("25 Right, 5 wide"), 44, 30, 250)]
    return scene(ours, theirs)


def test_a_script_is_worth_what_it_adds_to_the_whole_plan():
    battle, *_ = skirmish()
    found = plan_of(battle)._search
    for row, span in enumerate(found.spans):
        plans = ([*found.picks[:row], number, *found.picks[row + 1 :]] for number in span)
        totals = np.array([Search(found.model, found.spans, each).total() for each in plans])
        worths = found.worths(row)
        assert worths - worths[0] == pytest.approx(totals - totals[0], abs=1e-3)


def test_the_search_finds_the_best_of_all_plans():
    battle, *_ = skirmish()
    found = plan_of(battle)._search
    every = (Search(found.model, found.spans, picks).total() for picks in product(*found.spans))
    assert found.total() == pytest.approx(max(every), abs=0.5)


def test_a_worth_is_the_weighted_sum_of_its_terms():
    battle, unit, *_ = skirmish()
    plan = plan_of(battle)
    worths, scripts = zip(*plan.ranked(unit), strict=True)
    terms = plan.terms(unit, scripts)
    summed = sum(getattr(Weights(), name) * term for name, term in terms.items())
    summed += [script.worth for script in scripts]
    assert summed - summed[0] == pytest.approx(np.array(worths) - worths[0], abs=1e-3)


def test_a_wish_overrules_the_plan():
    battle, unit, *_ = skirmish()
    _, worst = plan_of(battle).ranked(unit)[-1]
    assert plan_of(battle, {unit.id: worst.name}).script_of(unit).name == worst.name


@pytest.mark.parametrize("heading", [90, 50, 150, 270])
def test_a_rough_move_ends_where_the_rules_would_put_it(heading):
    ours, theirs = soldier("20 Foot, 5 wide"), soldier("20 Foes, 5 wide")
    battle, unit, _ = scene([(ours, 30, 12, heading)], [(theirs, 38, 28)])
    plan = plan_of(battle)
    moves = [each for _, each in plan.ranked(unit) if isinstance(each.order, Advance | Shuffle)]
    assert moves
    for script in moves:
        end = plan.writer_of(unit).measure(script).shape
        assert (end.x, end.y, end.ux, end.uy) == pytest.approx(script[2:6], abs=0.3), script.name
