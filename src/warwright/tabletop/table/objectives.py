"""Objectives: points on the table that the side with more models near them takes and keeps."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import ceil, hypot

from warwright.combat.state import Side
from warwright.core.fields import Fields
from warwright.tabletop.geometry.shapes import Bases, Point, Shape, circle
from warwright.tabletop.table.terrain import Kind, Piece
from warwright.tabletop.table.units import AnyUnit

MOST_OBJECTIVES = 12

_MARKER = 0.8


@dataclass(slots=True, eq=False)
class Objective:
    piece: Piece

    @property
    def holder(self) -> Side | None:
        return self.piece.holder

    def models_near(self, shape: Shape, inches: float) -> int:
        """The bases that are within so far of its middle."""
        x, y = self.piece.shape.x, self.piece.shape.y
        if not isinstance(shape, Bases) or hypot(shape.x - x, shape.y - y) > inches + shape.radius:
            return 0
        return sum([hypot(u - x, v - y) - r <= inches for u, v, r in shape.discs])

    def __str__(self) -> str:
        return self.piece.kind.name


def read_objectives(fields: Fields, width: float, depth: float) -> tuple[Point, ...]:
    """The key `objectives` of a scenario file."""
    tables = fields.tables("objectives")
    if len(tables) > MOST_OBJECTIVES:
        raise fields.refuse("objectives", f"has more than {MOST_OBJECTIVES}", "Leave some out.")
    return tuple(
        (float(each.number("x", 0, ceil(width))), float(each.number("y", 0, ceil(depth))))
        for each in tables
    )


def markers(points: Iterable[Point]) -> list[Objective]:
    return [
        Objective(Piece(Kind(f"Objective {number}", "marker"), circle(x, y, _MARKER)))
        for number, (x, y) in enumerate(points, 1)
    ]


def contesting(objectives: Sequence[Objective], unit: AnyUnit, inches: float) -> Objective | None:
    """The one objective that a unit contests: that with most of its models near."""
    return _most_near(objectives, unit, inches)[0]


def _most_near(
    objectives: Sequence[Objective], unit: AnyUnit, inches: float
) -> tuple[Objective | None, int]:
    best, most = None, 0
    for objective in objectives:
        if (count := objective.models_near(unit.shape, inches)) > most:
            best, most = objective, count
    return best, most


def contest(
    objectives: Sequence[Objective],
    units: Iterable[AnyUnit],
    inches: float,
    weight: Callable[[AnyUnit], int],
) -> list[Objective]:
    """Settle who holds each, counting `weight` for a model. Returns those that changed hands."""
    leads = dict.fromkeys(objectives, 0)
    for unit in units:
        objective, models = _most_near(objectives, unit, inches)
        if objective:
            count = models * weight(unit)
            leads[objective] += count if unit.side is Side.A else -count
    changed = []
    for objective, lead in leads.items():
        side = Side.A if lead > 0 else Side.B
        if lead and objective.holder is not side:
            objective.piece.holder, objective.piece.note = side, f"{objective}, held by {side.name}"
            changed.append(objective)
    return changed
