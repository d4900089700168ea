"""Two moves that a block needs besides a plan's usual ones: to a flank, and about.

A charge wheels for nothing, and strikes the side in whose arc the middle of its front starts. So a
block need not get beside an enemy: a few inches, well aimed, are often enough.
"""

from __future__ import annotations

from collections.abc import Iterator
from heapq import nsmallest
from itertools import product
from math import inf
from operator import itemgetter
from typing import NamedTuple

from warwright.games.t9a.ai.charges import charge_chance
from warwright.games.t9a.battle.state import NinthAgeBattle
from warwright.tabletop.ai.figures import Script
from warwright.tabletop.blocks.alternating.movement import is_clear
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.blocks.units import MoveLimits
from warwright.tabletop.engine.orders import Advance
from warwright.tabletop.geometry.measure import rough_gap
from warwright.tabletop.geometry.shapes import Box, Point, turned
from warwright.tabletop.table.paths import advance, bearing, wheel_and_go

_WHEELS, _MARCH_SHARES = (0.0, 0.35, -0.35, 0.7, -0.7), (0.65, 0.85, 1.0)
_PIVOTS, _MOVE_SHARES = (0.0, 0.5, -0.5, 1.0, -1.0, 1.5, -1.5), (0.5, 0.95)
_IN_SIGHT = 1.0
"""The angle from straight ahead within which some of a target is taken to be in the front arc."""
_MEASURED = 5
_LIKELY = 0.5


class _Try(NamedTuple):
    awkwardness: float
    to: Point
    allowance: float
    start: Box
    """As it stands after any pivot."""


def flanking_scripts(
    battle: NinthAgeBattle, unit: AlternatingUnit, charge: float
) -> Iterator[tuple[AlternatingUnit, Script]]:
    """One for each enemy whose flank or rear it could be sure to face, with that enemy."""
    here = unit.shape
    if not isinstance(here, Box):
        return
    for enemy in battle.own(unit.side.other):
        its = enemy.shape
        if not (enemy.foes and isinstance(its, Box)):
            continue
        limits = battle.move_limits(unit)
        if rough_gap(here, its) > limits.march + charge:
            continue
        tries = nsmallest(_MEASURED, _tries(here, its, limits, charge), key=itemgetter(0))
        for _, to, allowance, start in tries:
            if start is not here and not is_clear(battle, unit, start):
                continue
            path = advance(battle, unit, to, allowance, (its.x, its.y), start)
            end = path.shape
            chance, facing = charge_chance(battle, unit, end, enemy, its)
            assert isinstance(end, Box)
            if chance >= _LIKELY and facing != "front" and _has_a_lane(battle, unit, end, enemy):
                order, place = Advance(to, (its.x, its.y)), (end.x, end.y, end.ux, end.uy)
                yield enemy, Script(f"flank {enemy.id}", order, *place, path.spent)
                break


def _has_a_lane(
    battle: NinthAgeBattle, unit: AlternatingUnit, start: Box, enemy: AlternatingUnit
) -> bool:
    """The friend who holds an enemy's front is often just in the way of a charge at its flank."""
    angle = bearing(start, enemy.shape.x, enemy.shape.y)
    inches = battle.charge_range(unit).longest + abs(angle) * 2 * start.half_width
    paths = (
        wheel_and_go(battle, unit, start, each, inf, inches, touching=True)
        for each in (angle, angle / 2, 0.0)
    )
    return unit.flying or any(path and path.met is enemy for path in paths)


def _moves(here: Box, limits: MoveLimits) -> Iterator[tuple[Point, float, float, bool]]:
    """Each way and distance, with the inches that are left for a wheel, and whether it pivots."""
    walk = limits.march if limits.nimble else limits.move
    for angle, share in product(_PIVOTS, _MOVE_SHARES):
        yield turned(here.ux, here.uy, angle), walk * share, walk * (1 - share), True
    for angle, share in product(_WHEELS, _MARCH_SHARES) if limits.march > walk else ():
        left = limits.march - abs(angle) * 2 * here.half_width
        inches = left * share + abs(angle) * here.half_width
        # A block that can get there by a pivot and a walk would do so.
        if left > 0 and inches > walk + 1:
            yield turned(here.ux, here.uy, angle), inches, left * (1 - share), False


def _tries(here: Box, its: Box, limits: MoveLimits, charge: float) -> Iterator[_Try]:
    """The moves that seem to end off an enemy's front, and facing it."""
    for (ux, uy), inches, left, pivots in _moves(here, limits):
        x, y = here.x + ux * inches, here.y + uy * inches
        front = x + ux * here.half_depth, y + uy * here.half_depth
        if its.arc_of(*front) == "front" or not 1 < (apart := its.distance(*front)) < charge:
            continue
        askew = abs(bearing(here.posed(x, y, ux, uy), its.x, its.y)) - left / 2 / here.half_width
        if askew < _IN_SIGHT:
            start = here.posed(here.x, here.y, ux, uy) if pivots else here
            allowance = inches + left if pivots else limits.march
            yield _Try(max(askew, 0.0) + apart / charge, (x, y), allowance, start)


def turning_about(battle: NinthAgeBattle, unit: AlternatingUnit) -> Iterator[Script]:
    """A block with the enemy behind it can always do this, even with no room to face him."""
    here, enemy = unit.shape, battle.nearest_enemy(unit)
    if not (enemy and isinstance(here, Box)):
        return
    its = enemy.shape
    if here.local(its.x, its.y)[1] >= 0:
        return
    about, limits = here.turned_about(), battle.move_limits(unit)
    to, face = about.point(0, limits.move / 2), (its.x, its.y)
    path = advance(battle, unit, to, limits.move, face, about)
    end = path.shape
    assert isinstance(end, Box)
    yield Script("turn about", Advance(to, face), end.x, end.y, end.ux, end.uy, limits.move)
