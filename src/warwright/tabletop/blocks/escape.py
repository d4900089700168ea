"""Running away: which way is open, and where a run ends."""

from __future__ import annotations

from math import inf, pi
from typing import Any

from warwright.tabletop.geometry.measure import in_the_way, span
from warwright.tabletop.geometry.shapes import Box, Point, circle, towards, turned
from warwright.tabletop.table.paths import Path, straight
from warwright.tabletop.table.table import Table
from warwright.tabletop.table.units import AnyUnit

_SWERVES = [n * pi / 6 for n in (0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6)]
_TRIED = 5
"""A run tries so many ways: in the open, up to 60 degrees to either side."""
_CLEAR = 1.5
"""An avenue of escape reaches this far past the unit."""


def away(table: Table[Any], unit: AnyUnit) -> Point:
    """Straight away from the enemies that it is fighting, or else to its own edge."""
    x = y = 0.0
    for foe in unit.foes:
        its = foe.shape
        if isinstance(its, Box) and foe.foes[unit] == "front":
            dx, dy = its.ux, its.uy
        else:
            dx, dy, _ = towards(its.x, its.y, unit.shape.x, unit.shape.y)
        x, y = x + dx, y + dy
    dx, dy, length = towards(0, 0, x, y)
    return (dx, dy) if length > 0.1 else (0.0, -table.forwards(unit.side))


def avenues(table: Table[Any], unit: AnyUnit, most: int = 1) -> list[Point]:
    """The ways out that no enemy or closed terrain bars to one model, the straightest first."""
    shape, wanted = unit.shape, away(table, unit)
    model = circle(shape.x, shape.y, unit.members[0].base[0] / 2 - 0.1)
    bars = [o.shape for o in table.own(unit.side.other) if not o.high]
    bars += [piece.shape for piece in table.pieces if table.slowing(unit, piece) == inf]
    found = []
    for angle in _SWERVES:
        dx, dy = turned(*wanted, angle)
        inches = shape.extent(dx, dy) + _CLEAR
        near = (bar for bar in bars if in_the_way(model, dx, dy, inches, bar))
        if unit.flying or not any(0 <= span(model, dx, dy, bar)[0] < inches for bar in near):
            found.append((dx, dy))
            if len(found) == most:
                break
    return found


def run(table: Table[Any], unit: AnyUnit, inches: float) -> tuple[Path, Point]:
    """A run through friends and out of its melee, and its direction. It may end off the table."""
    passable = [*table.own(unit.side), *unit.foes]
    best = Path(unit.shape), away(table, unit)
    for way in avenues(table, unit, _TRIED):
        path = straight(table, unit, unit.shape, way, inf, inches, through=passable, off_table=True)
        if path.inches > best[0].inches:
            best = path, way
        # A run that would end among friends has been drawn back, and another way may be clear.
        crowded = path.passed and path.inches < inches - 1
        if path.met is None and path.inches > 0 and not crowded:
            break
    return best
