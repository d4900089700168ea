"""Line of sight, and cover."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from warwright.tabletop.geometry.measure import disc_meets, nearest_part, within
from warwright.tabletop.geometry.shapes import Bent, Box, Point, Shape, towards
from warwright.tabletop.table.table import Table
from warwright.tabletop.table.terrain import Piece
from warwright.tabletop.table.units import AnyUnit

T = TypeVar("T", bound=AnyUnit | Piece)

_SIGHT_RADIUS = 0.2
"""Half the width of a line of sight, so that nobody sees between the models of one unit."""
_INSET = 0.5
"""A unit is seen, and sees, this far in from its edges."""
_BEHIND = 1.0
"""An obstacle shelters a unit that is this close behind it."""


def crosses(start: Point, end: Point, shape: Shape) -> bool:
    dx, dy, length = towards(*start, *end)
    return disc_meets((*start, _SIGHT_RADIUS), dx, dy, length - _SIGHT_RADIUS, shape)


def _in_lane(things: Iterable[T], start: Shape, end: Shape) -> list[T]:
    """What may stand between two shapes: `in_the_way`, written out for many at once."""
    x, y, radius = start.x, start.y, max(start.radius, end.radius)
    dx, dy, length = towards(x, y, end.x, end.y)
    out = radius + _SIGHT_RADIUS
    west, east = (x - out, end.x + out) if dx > 0 else (end.x - out, x + out)
    south, north = (y - out, end.y + out) if dy > 0 else (end.y - out, y + out)
    found = []
    for thing in things:
        its = thing.shape
        if its.east < west or its.west > east or its.north < south or its.south > north:
            continue
        across, reach = (its.x - x) * dy - (its.y - y) * dx, radius + its.radius
        if (
            -reach < across < reach
            and -reach < (its.x - x) * dx + (its.y - y) * dy < length + reach
        ):
            found.append(thing)
    return found


def in_front(shape: Shape, target: Shape) -> bool:
    """Whether any of a target is in a block's front arc. Individual bases see all round."""
    if not isinstance(shape, Box):
        return True
    if target.tail:
        return any(in_front(shape, part) for part in target.parts)
    if shape.arc_of(target.x, target.y) == "front":
        return True
    points = target.nearest(*shape.front), *_edges(shape.front, target)
    return any(shape.arc_of(*point) == "front" for point in points)


def _edges(eye: Point, target: Shape) -> Iterator[Point]:
    """A target's two sides as they are seen."""
    dx, dy, _ = towards(*eye, target.x, target.y)
    for nx, ny in ((dy, -dx), (-dy, dx)):
        out = target.extent(nx, ny) - _INSET
        yield (target.x + nx * out, target.y + ny * out) if out > 0 else (target.x, target.y)


def sees(
    table: Table[Any],
    unit: AnyUnit,
    target: Shape,
    through: Callable[[list[AnyUnit]], bool] = lambda _: False,
    start: Shape | None = None,
) -> bool:
    """Whether a line from a unit to the middle or a side of a target is clear.

    Only terrain that `blinds` hides what stands in it, or stops it from seeing out. `through` says
    whether the units on a line may all be seen through, and more units never make that easier.
    With `start`, the unit looks from there.
    """
    shape = start or unit.shape
    if unit.high:
        return True
    units, screens = [], []
    for thing in _in_lane(table.units + table.pieces, shape, target):
        if isinstance(thing, Piece):
            if thing.kind.blocks_sight:
                screens.append(thing)
        elif thing.shape is target:
            if thing.high:
                return True
        elif thing is not unit and not thing.high:
            units.append(thing)
    return not (screens or units) or _has_a_line(shape, target, screens, units, through)


def sees_past_terrain(screens: Iterable[Piece], shape: Shape, target: Shape) -> bool:
    """The same for a game in which units hide nothing. `screens` are the pieces that may."""
    near = _in_lane(screens, shape, target)
    return not near or _has_a_line(shape, target, near, [], bool)


def _has_a_line(
    shape: Shape,
    target: Shape,
    screens: list[Piece],
    units: list[AnyUnit],
    through: Callable[[list[AnyUnit]], bool],
) -> bool:
    # What has blocked one line by itself is likely to block the next, and so is tried first.
    blocker: Shape | None = None
    for (x, y), (to_x, to_y) in _lines(shape, target):
        eye = x, y, _SIGHT_RADIUS
        dx, dy, length = towards(x, y, to_x, to_y)
        inches = length - _SIGHT_RADIUS
        if blocker and disc_meets(eye, dx, dy, inches, blocker):
            continue
        for piece in screens:
            if disc_meets(eye, dx, dy, inches, piece.shape) and _hides(piece, shape, target):
                blocker = piece.shape
                break
        else:
            between = [other for other in units if disc_meets(eye, dx, dy, inches, other.shape)]
            if not between or through(between):
                return True
            if len(between) == 1:
                blocker = between[0].shape
    return False


def _hides(piece: Piece, shape: Shape, target: Shape) -> bool:
    """Whether a piece that is on the line between two shapes blocks it."""
    its = piece.shape
    if its is target:
        return False
    if piece.kind.blinds or piece.kind.going == "impassable":
        return True
    return not (within(its, shape, -1e-6) or within(its, target, -1e-6))


def _lines(shape: Shape, target: Shape) -> Iterator[tuple[Point, Point]]:
    if target.tail:
        for part in target.parts:
            yield from _lines(shape, part)
        return
    eye = shape.front
    yield eye, target.nearest(*eye)
    # Both edges of a lone small base are at its centre, and a line is not worth tracing twice.
    for edge in _edges(eye, target) if target.radius > _INSET else [(target.x, target.y)]:
        yield eye, edge
    if isinstance(shape, Box):
        eyes = shape.corners()[:2]
    else:
        eyes = list(_edges((target.x, target.y), shape)) if shape.radius > _INSET else []
    for corner in eyes:
        yield corner, target.nearest(*corner)


def obstacle_before(table: Table[Any], unit: AnyUnit, enemy: AnyUnit) -> Piece | None:
    """The obstacle that a unit is close behind, as an enemy comes at it."""
    if unit.high or enemy.high:
        return None
    ours, its = unit.shape, enemy.shape
    if isinstance(ours, Bent):
        ours = nearest_part(ours, its)
    for piece in table.pieces:
        if piece.kind.obstacle and within(ours, piece.shape, _BEHIND):
            # An enemy in contact may already be over it, so the line goes on past its middle.
            dx, dy, _ = towards(ours.x, ours.y, its.x, its.y)
            beyond = its.x + dx * _BEHIND, its.y + dy * _BEHIND
            if crosses((ours.x, ours.y), beyond, piece.shape):
                return piece
    return None


def cover(table: Table[Any], target: AnyUnit, shooter: AnyUnit) -> int:
    """The best cover of the terrain that a unit's middle is in, and of any obstacle before it."""
    if target.high:
        return 0
    wall = obstacle_before(table, target, shooter)
    if not target.ground:
        return wall.kind.cover if wall else 0
    x, y = target.shape.middle
    inside = [p for p in target.ground if not p.kind.obstacle and p.shape.distance(x, y) == 0]
    return max([piece.kind.cover for piece in (*inside, wall) if piece], default=0)
