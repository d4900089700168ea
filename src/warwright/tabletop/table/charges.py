"""Charges: reaching an enemy, closing up against it, and who is then fighting whom."""

from __future__ import annotations

from math import inf, pi
from typing import Any, NamedTuple

from warwright.combat.situation import Facing
from warwright.tabletop.geometry.measure import (
    CONTACT,
    SLACK,
    clearance,
    gap,
    nearest_part,
    span,
    within,
)
from warwright.tabletop.geometry.shapes import Bases, Box, Point, Shape, towards, turned
from warwright.tabletop.table.paths import Path, bearing, straight, wheel_and_go, wheel_cost
from warwright.tabletop.table.table import Table, U
from warwright.tabletop.table.units import AnyUnit

_FRONTAL: tuple[Facing, ...] = ("front", "flank", "rear")
_LEAST_CONTACT = 1.0
_CLIPPED = 0.65
"""How far off a target's middle a block aims to meet one end of it, where 1 would just miss."""


class Approach(NamedTuple):
    path: Path
    facing: Facing
    """The side of the target that it strikes."""


def approach(
    table: Table[Any],
    unit: AnyUnit,
    target: AnyUnit,
    allowance: float,
    turning: float,
    *,
    clipping: bool = False,
) -> Approach | None:
    """A way to contact. A block may spend `turning` inches on a wheel, and then goes straight.

    With `clipping`, one that cannot get at the target's middle tries for each end of it.
    """
    if target.high or not within(unit.shape, target.shape, allowance):
        return None
    if unit.flying:
        return _fly_in(table, unit, target, allowance)
    shape, its = unit.shape, target.shape
    aim = nearest_part(its, shape) if isinstance(its, Box) else its
    if isinstance(shape, Box):
        for angle in _wheels(table, unit, shape, aim, turning, clipping):
            if not unit.snakes and not _heads_for(shape, angle, its, allowance):
                continue
            path = wheel_and_go(table, unit, shape, angle, inf, allowance + SLACK, touching=True)
            if path and path.met is target and _leads(path.shape, its):
                return Approach(path, _side_struck(shape, path.shape, its))
        return None
    nearest = its.nearest(shape.x, shape.y)
    closest = towards(*shape.nearest(*nearest), *nearest)[:2]
    direct = towards(shape.x, shape.y, aim.x, aim.y)[:2]
    for way in (direct, closest, turned(*direct, 0.5), turned(*direct, -0.5)):
        path = straight(table, unit, shape, way, inf, allowance + SLACK, touching=True)
        if path.met is target:
            return Approach(path, side_of(its, path.shape))
    return None


def _wheels(
    table: Table[Any], unit: AnyUnit, box: Box, its: Shape, turning: float, clipping: bool
) -> list[float]:
    if box.local(its.x, its.y)[1] + its.radius < box.half_depth:
        return []
    most = turning / wheel_cost(table, unit, box)
    angle = min(max(bearing(box, its.x, its.y), -most), most)
    angles = [angle, angle / 2, 0.0]
    if clipping:
        dx, dy, _ = towards(box.x, box.y, its.x, its.y)
        out = _CLIPPED * (its.extent(dy, -dx) + box.half_width)
        ends = (bearing(box, its.x + dy * n, its.y - dx * n) for n in (out, -out))
        angles += [end for end in ends if abs(end) <= most]
    return list(dict.fromkeys(angles))


def _heads_for(box: Box, angle: float, its: Shape, allowance: float) -> bool:
    """Whether a wheel could bring a block to its target on an empty table."""
    box = box.wheeled(angle) if angle else box
    return clearance(box, box.ux, box.uy, its, allowance + CONTACT) <= allowance + CONTACT


def _leads(box: Shape, its: Shape) -> bool:
    """Whether a block has met the enemy with its front, and has not brushed it with a side."""
    assert isinstance(box, Box)
    return within(box.resized(2 * box.half_width, CONTACT), its, CONTACT)


def _fly_in(table: Table[Any], unit: AnyUnit, target: AnyUnit, allowance: float) -> Approach | None:
    """Flyers land on any side that they can reach, and behind a block if they can."""
    shape, its = unit.shape, target.shape
    direct = towards(shape.x, shape.y, its.x, its.y)[:2]
    ways = [turned(*direct, eighth * pi / 4) for eighth in (0, 1, -1, 2, -2, 3, -3, 4)]
    if isinstance(its, Box):
        ways = [(its.ux, its.uy), (its.uy, -its.ux), (-its.uy, its.ux), *ways]
    for dx, dy in ways:
        far = shape.radius + its.radius + 1
        start = shape.moved(its.x - dx * far - shape.x, its.y - dy * far - shape.y)
        meets = span(start, dx, dy, its)[0] - SLACK
        if meets < inf:
            end = start.moved(dx * meets, dy * meets)
            inches = towards(shape.x, shape.y, end.x, end.y)[2]
            if inches <= allowance and table.is_free(unit, end):
                return Approach(Path(end, inches, inches, target), side_of(its, end))
    return None


def side_of(shape: Shape, other: Shape) -> Facing:
    """The side of a unit that another is touching. Individual bases have only a front."""
    if not isinstance(shape, Box):
        return "front"
    if isinstance(other, Box):
        part = nearest_part(shape, other)
        return shape.arc_of(*other.nearest(part.x, part.y))
    _, x, y = min([(shape.distance(x, y) - r, x, y) for x, y, r in other.discs])
    return shape.arc_of(x, y)


def _side_struck(start: Box, end: Shape, its: Shape) -> Facing:
    """A flank or a rear counts only if the charger began in its arc and is heading into it."""
    if not isinstance(its, Box) or not isinstance(end, Box):
        return "front"
    if its.tail and nearest_part(its, end) is not its.parts[0]:
        return side_of(its, end)
    ahead = end.ux * its.ux + end.uy * its.uy
    heading: Facing = "flank" if abs(ahead) < 0.7071 else "rear" if ahead > 0 else "front"
    return min(heading, its.arc_of(*start.front), key=_FRONTAL.index)


def aligned(table: Table[Any], unit: AnyUnit, target: AnyUnit, facing: Facing) -> Box | None:
    """A block wheeled flush against one side of another, if there is room for that."""
    box, its = unit.shape, target.shape
    if not isinstance(box, Box) or not isinstance(its, Box):
        return None
    parts = {"front": its.parts[0], "flank": nearest_part(its, box), "rear": its.parts[-1]}
    box, its = box.straightened(), parts[facing]
    outwards: Point = (its.ux, its.uy) if facing == "front" else (-its.ux, -its.uy)
    if facing == "flank":
        outwards = (its.uy, -its.ux) if its.local(box.x, box.y)[0] > 0 else (-its.uy, its.ux)
    nx, ny = outwards
    along = (box.front[0] - its.x) * ny - (box.front[1] - its.y) * nx
    half = its.extent(ny, -nx)
    widest = half + box.half_width - min(_LEAST_CONTACT, half, box.half_width)
    along = min(max(along, -widest), widest)
    out = its.extent(nx, ny) + box.half_depth + SLACK
    for slide in (0.0, 0.5, -0.5, 1.0, -1.0):
        at = along + slide
        flush = box.posed(its.x + nx * out + ny * at, its.y + ny * out - nx * at, -nx, -ny)
        near = towards(*box.front, *flush.front)[2] <= box.half_width + _LEAST_CONTACT
        if abs(at) <= widest and near and table.is_free(unit, flush):
            return flush
    return None


def engage_touching(table: Table[U], unit: U) -> list[U]:
    """Bring into the melee every other enemy that a unit now touches, and return them."""
    met = []
    for other in table.own(unit.side.other):
        fresh = other not in unit.foes and not other.high
        if fresh and within(unit.shape, other.shape, CONTACT):
            ours, theirs = side_of(unit.shape, other.shape), side_of(other.shape, unit.shape)
            table.engage(unit, ours, other, theirs)
            met.append(other)
    return met


def step_up(table: Table[Any], unit: AnyUnit, foe: AnyUnit, inches: float) -> Shape | None:
    """A block's place after it closes the gap that casualties have left, if it can."""
    shape = unit.shape
    if isinstance(shape, Bases) or gap(shape, foe.shape) > inches:
        return None
    nearest = foe.shape.nearest(shape.x, shape.y)
    way = towards(*shape.nearest(*nearest), *nearest)[:2]
    path = straight(table, unit, shape, way, inches, inf, touching=True)
    return path.shape if path.met is foe else None
