"""Flight and pursuit: which way is open, where a run ends, and whom a pursuer meets."""

from __future__ import annotations

from math import inf, pi
from typing import Any

from warwright.tabletop.blocks.state import BlockBattle
from warwright.tabletop.blocks.units import U
from warwright.tabletop.engine.decisions import Question
from warwright.tabletop.geometry.measure import in_the_way, span
from warwright.tabletop.geometry.shapes import Box, Point, Shape, circle, towards, turned
from warwright.tabletop.table.paths import Path, straight
from warwright.tabletop.table.table import Table
from warwright.tabletop.table.units import AnyUnit

PURSUE = Question("pursue or hold", "Does {unit} pursue {quarry}?")

ASKEW = 0.9
"""A block turns to pursue if the cosine of its angle to the chase is below this."""

_SWERVES = [n * pi / 6 for n in (0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6)]
_TRIED = 5
"""A fleeing unit tries so many directions. In the open, they reach 60 degrees to either side."""
_CLEAR = 1.5
"""An escape route must be open for this many inches past the unit."""


def away_from(unit: AnyUnit, enemy: AnyUnit) -> Point:
    return towards(enemy.shape.x, enemy.shape.y, unit.shape.x, unit.shape.y)[:2]


def _away_from_foes(table: Table[Any], unit: AnyUnit) -> Point:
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


def escape_routes(table: Table[Any], unit: AnyUnit, most: int = 1) -> list[Point]:
    """The ways out that no enemy or closed terrain bars to one model, the straightest first."""
    shape, wanted = unit.shape, _away_from_foes(table, unit)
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


def escape_path(table: Table[Any], unit: AnyUnit, inches: float) -> tuple[Path, Point]:
    """A run through friends and out of its melee, and its direction. It may end off the table."""
    passable = [*table.own(unit.side), *unit.foes]
    best = Path(unit.shape), _away_from_foes(table, unit)
    for way in escape_routes(table, unit, _TRIED):
        path = straight(table, unit, unit.shape, way, inf, inches, through=passable, off_table=True)
        if path.inches > best[0].inches:
            best = path, way
        # A run that would end among friends has been drawn back, and another way may be clear.
        crowded = path.passed and path.inches < inches - 1
        if path.met is None and path.inches > 0 and not crowded:
            break
    return best


def flee_to(
    battle: BlockBattle[U], unit: U, end: Shape, allowance: float, sentence: str, *words: object
) -> None:
    """A unit leaves its melee and stands at the end of its flight, or is lost off the table."""
    battle.disengage(unit)
    unit.move_used = unit.moved = True
    if battle.on_table(end):
        battle.place(unit, end)
        battle.emit("flee", sentence, unit, *words, unit=unit, allowance=allowance)
    else:
        battle.destroy(unit, unit.broken_by, "fled", "{} flees off the table.")
