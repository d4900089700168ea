"""Where a unit of individual bases would end a move, in a game that keeps enemies at a distance."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from math import hypot, inf
from typing import Any

from warwright.tabletop.geometry import measure
from warwright.tabletop.geometry.measure import SLACK, in_the_way, span, within
from warwright.tabletop.geometry.shapes import Bases, Point, Shape, towards, turned
from warwright.tabletop.skirmish.coherency import Coherency, is_clear_of
from warwright.tabletop.table.pile_in import pile_in
from warwright.tabletop.table.table import Table
from warwright.tabletop.table.units import AnyUnit

_SWERVES = (0.45, -0.45, 0.9, -0.9, 1.35, -1.35)
_BACK_OFF = 0.5
_CROWD = 30


def is_clear(table: Table[Any], unit: AnyUnit, place: Bases, clearance: float) -> bool:
    """Whether a place is more than `clearance` from every enemy."""
    for other in table.near(place, clearance + SLACK):
        if other.side is not unit.side and other.wounds and within(place, other.shape, clearance):
            return False
    return True


def slide_unit(
    table: Table[Any],
    unit: AnyUnit,
    way: Point,
    inches: float,
    clearance: float,
    *,
    leaving: bool = False,
    over_terrain: bool = False,
) -> Bases:
    """As far along a unit vector as it can go without coming within `clearance` of an enemy.

    A flyer, and a unit that is `leaving` a fight, only have to end so. If it cannot, it stays.
    """
    start = unit.shape
    assert isinstance(start, Bases)
    dx, dy, inches = towards(0, 0, *_on_table(table, start, way[0] * inches, way[1] * inches))
    if not unit.flying:
        inches = _unbarred(table, unit, dx, dy, inches, 0.0 if leaving else clearance + SLACK)
        for piece in () if over_terrain else table.pieces:
            if in_the_way(start, dx, dy, inches, piece.shape) and table.slowing(unit, piece) == inf:
                inches = _short_of(start, dx, dy, inches, piece.shape)
    while inches > SLACK:
        end = start.moved(dx * inches, dy * inches)
        if is_clear(table, unit, end, clearance) and table.is_free(unit, end):
            return end
        inches -= _BACK_OFF
    return start


def _unbarred(
    table: Table[Any], unit: AnyUnit, dx: float, dy: float, inches: float, clearance: float
) -> float:
    """How far it goes before it meets a friend, or comes within `clearance` of an enemy."""
    start = unit.shape
    assert isinstance(start, Bases)
    for other in table.near(start, inches + clearance):
        ours = start if other.side is unit.side else _widened(start, clearance)
        if other is not unit and in_the_way(ours, dx, dy, inches, other.shape):
            inches = _short_of(ours, dx, dy, inches, other.shape)
    return inches


@lru_cache(maxsize=4)
def _widened(bases: Bases, more: float) -> Bases:
    discs = [(x, y, r + more) for x, y, r in bases.discs]
    return Bases(discs, (bases.x, bases.y, bases.radius + more))


def _short_of(ours: Bases, dx: float, dy: float, inches: float, its: Shape) -> float:
    if (ahead := measure.clearance(ours, dx, dy, its, inches + SLACK)) > 0:
        return min(inches, ahead - SLACK)
    enters, leaves = span(ours, dx, dy, _in_lane(ours, dx, dy, inches, its))
    # What it is already brushing does not stop it from drawing away.
    return min(inches, enters - SLACK) if enters + leaves > 0 else inches


def _in_lane(ours: Bases, dx: float, dy: float, inches: float, its: Shape) -> Shape:
    """Only those of another unit's bases that a move could meet, as most of a crowd's cannot."""
    if not isinstance(its, Bases) or len(its.discs) * len(ours.discs) < _CROWD:
        return its
    x, y, reach = ours.x, ours.y, ours.radius
    discs = [
        (u, v, r)
        for u, v, r in its.discs
        if abs((u - x) * dy - (v - y) * dx) < reach + r
        and (u - x) * dx + (v - y) * dy < inches + reach + r
    ]
    return Bases(discs, (its.x, its.y, its.radius))


def _on_table(table: Table[Any], shape: Bases, dx: float, dy: float) -> Point:
    """A step, cut short so that it slides along an edge."""
    scenario, x, y = table.scenario, shape.x, shape.y
    if min(x + dx, y + dy, scenario.width - x - dx, scenario.depth - y - dy) >= shape.radius:
        return dx, dy
    return (
        min(max(dx, shape.extent(-1, 0) - x), scenario.width - x - shape.extent(1, 0)),
        min(max(dy, shape.extent(0, -1) - y), scenario.depth - y - shape.extent(0, 1)),
    )


def walk_towards(
    table: Table[Any],
    unit: AnyUnit,
    to: Point,
    inches: float,
    clearance: float,
    *,
    over_terrain: bool,
) -> Bases:
    """As near to a point as one straight line takes it, past whatever bars the direct one."""
    start = unit.shape
    dx, dy, distance = towards(start.x, start.y, *to)
    inches = min(inches, distance)
    best = slide_unit(table, unit, (dx, dy), inches, clearance, over_terrain=over_terrain)
    for angle in _SWERVES:
        left = hypot(best.x - to[0], best.y - to[1])
        ux, uy = turned(dx, dy, angle)
        if hypot(start.x + ux * inches - to[0], start.y + uy * inches - to[1]) > left - _BACK_OFF:
            break
        end = slide_unit(table, unit, (ux, uy), inches, clearance, over_terrain=over_terrain)
        if hypot(end.x - to[0], end.y - to[1]) < left - _BACK_OFF:
            best = end
    return best


def pile_in_together(
    table: Table[Any], unit: AnyUnit, foes: Sequence[AnyUnit], inches: float, rule: Coherency
) -> Bases:
    """Its bases after each has closed on the nearest foe, as far as keeps them together."""
    start = unit.shape
    assert isinstance(start, Bases)
    for allowed in (inches, inches / 2, inches / 5) if inches > SLACK else ():
        # Strays are dealt with here, so if nobody moves it is for want of room.
        discs = list(pile_in(table, unit, foes, allowed, inf).discs)
        if discs == list(start.discs):
            break
        if _put_strays_back(discs, start, rule):
            return Bases(discs)
    return start


def _put_strays_back(
    discs: list[tuple[float, float, float]], start: Bases, rule: Coherency
) -> bool:
    """Put strays back where they were, and say whether that leaves them all together."""
    strays = rule.strays(discs)
    for index in strays:
        if is_clear_of(start.discs[index], discs[:index] + discs[index + 1 :]):
            discs[index] = start.discs[index]
    return not strays or not rule.strays(discs)
