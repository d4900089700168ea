"""Finding a way round what would stop or slow a unit."""

from __future__ import annotations

from math import inf
from typing import Any

from warwright.tabletop.decisions import AnyBody
from warwright.tabletop.field import Field
from warwright.tabletop.shapes import Box, Point, Shape, towards

_BERTH = 0.6
_TOO_SLOW = 2.5
_LOOK_AHEAD = 14


def half_width(shape: Shape, dx: float, dy: float) -> float:
    return shape.half_width if isinstance(shape, Box) else shape.extent(dy, -dx)


def waypoint(field: Field[Any], body: AnyBody, goal: Point) -> Point:
    """The goal, or a point beside the first thing on the way that is better gone round.

    That is ground too slow for the unit, and friends who cannot be counted on to move.
    """
    shape = body.shape
    dx, dy, distance = towards(shape.x, shape.y, *goal)
    if body.flying:
        return goal
    hindrances = [other.shape for other in field.bodies if _is_rooted(field, body, other)]
    for piece in field.pieces:
        breaks_ranks = bool(body.files) and piece.kind.look == "forest"
        if piece not in body.ground and (breaks_ranks or field.slowing(body, piece) > _TOO_SLOW):
            hindrances.append(piece.shape)
    first, turn, room = inf, goal, half_width(shape, dx, dy) + _BERTH
    for its in hindrances:
        ahead = (its.x - shape.x) * dx + (its.y - shape.y) * dy
        right = (its.x - shape.x) * dy - (its.y - shape.y) * dx
        if not 0 < ahead < min(distance, _LOOK_AHEAD + its.radius, first):
            continue
        if abs(right) < room + its.radius and abs(right) < (wide := room + its.extent(dy, -dx)):
            sides = (right - wide, right + wide) if right > 0 else (right + wide, right - wide)
            # Aiming short of it gets a block's corner past as well as its middle.
            short = max(0.35 * ahead, ahead - its.extent(dx, dy) * 0.8)
            for side in sides:
                x, y = shape.x + dx * short + dy * side, shape.y + dy * short - dx * side
                if room < x < field.scenario.width - room and 0 < y < field.scenario.depth:
                    ux, uy, _ = towards(shape.x, shape.y, x, y)
                    first, turn = ahead, (shape.x + ux * distance, shape.y + uy * distance)
                    break
    return turn


def _is_rooted(field: Field[Any], body: AnyBody, other: AnyBody) -> bool:
    if other is body or other.side is not body.side or other.high:
        return False
    return bool(other.foes) or (not other.files and field.judge.reach(other) > _LOOK_AHEAD)
