"""The table: its terrain, the units that stand on it, and which of them are in contact."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable
from math import hypot, inf
from typing import Generic, TypeVar

from warwright.combat.situation import Facing
from warwright.combat.state import Side
from warwright.tabletop.geometry.measure import overlap
from warwright.tabletop.geometry.shapes import Shape
from warwright.tabletop.table.scenario import Scenario
from warwright.tabletop.table.terrain import Piece
from warwright.tabletop.table.units import AnyUnit

U = TypeVar("U", bound=AnyUnit)
T = TypeVar("T", bound=AnyUnit | Piece)


def around(things: Iterable[T], shape: Shape, inches: float = 0.0) -> list[T]:
    """The units or pieces that may be so near to a shape, by their bounding rectangles."""
    west, east = shape.west - inches, shape.east + inches
    south, north = shape.south - inches, shape.north + inches
    found = []
    for thing in things:
        its = thing.shape
        if its.east > west and its.west < east and its.north > south and its.south < north:
            found.append(thing)
    return found


class Table(ABC, Generic[U]):
    height = 0.0
    """What flying high adds to a distance."""

    def __init__(self, scenario: Scenario, south: Side) -> None:
        self.scenario = scenario
        self.sides = south, south.other
        """The south side, whose edge is y = 0, and the north. Ties are settled in this order."""
        self.units: list[U] = []
        self.pieces: list[Piece] = []
        self._last_id = 0
        self._namesakes: dict[tuple[Side, str], dict[int, U]] = {}

    @abstractmethod
    def slowing(self, unit: U, piece: Piece) -> float:
        """What an inch of a piece costs a unit, and infinity if it cannot enter."""

    def _new_id(self) -> int:
        self._last_id += 1
        return self._last_id

    def own(self, side: Side) -> list[U]:
        # Its first member nearly always stands, which saves adding up the others.
        return [u for u in self.units if u.side is side and (u.members[0].wounds or u.wounds)]

    def near(self, shape: Shape, inches: float = 0.0) -> list[U]:
        """The units that may be so near to a shape, by a quick test that misses none."""
        x, y, reach = shape.x, shape.y, shape.radius + inches
        return [
            unit
            for unit in self.units
            if hypot((its := unit.shape).x - x, its.y - y) < reach + its.radius
        ]

    def nearest_enemy(self, unit: U) -> U | None:
        x, y = unit.shape.x, unit.shape.y
        nearest, least = None, inf
        for enemy in self.own(unit.side.other):
            if (away := hypot(enemy.shape.x - x, enemy.shape.y - y)) < least:
                nearest, least = enemy, away
        return nearest

    def forwards(self, side: Side) -> float:
        """The way along y from a side's own edge: 1 or -1."""
        return 1.0 if side is self.sides[0] else -1.0

    def on_table(self, shape: Shape) -> bool:
        width, depth = self.scenario.width + 1e-6, self.scenario.depth + 1e-6
        if shape.west >= 0 and shape.south >= 0 and shape.east <= width and shape.north <= depth:
            return True
        x, y = shape.x, shape.y
        across = shape.extent(-1, 0) - 1e-6 <= x <= width - shape.extent(1, 0)
        return across and shape.extent(0, -1) - 1e-6 <= y <= depth - shape.extent(0, 1)

    def is_free(self, unit: U, shape: Shape) -> bool:
        """Whether a unit could stand so."""
        for other in around(self.units, shape):
            if other is not unit and overlap(shape, other.shape):
                return False
        return self.is_open(unit, shape)

    def is_open(self, unit: U, shape: Shape) -> bool:
        """Whether it could, were there no other units."""
        for piece in around(self.pieces, shape):
            if overlap(shape, piece.shape) and self.slowing(unit, piece) == inf:
                return False
        return self.on_table(shape)

    def register(self, unit: U) -> U:
        """Number a new unit and its members."""
        unit.id = self._new_id()
        for member in unit.members:
            member.id = member.id or self._new_id()
        # By its first member, so that a character who leaves a unit twice is not its own twin.
        twins = self._namesakes.setdefault((unit.side, unit.name), {})
        twins[unit.members[0].id] = unit
        for number, twin in enumerate(twins.values() if len(twins) > 1 else (), 1):
            twin.number = number
        return unit

    def place(self, unit: U, shape: Shape) -> None:
        unit.shape = shape
        near = around(self.pieces, shape)
        unit.ground = tuple([p for p in near if overlap(shape, p.shape)]) if near else ()
        if not unit.present:
            unit.present = True
            self.units.append(unit)

    def remove(self, unit: U) -> None:
        self.disengage(unit)
        unit.present = False
        self.units.remove(unit)

    def lay(self, piece: Piece) -> None:
        """Put down a piece of terrain, or take note that it has moved."""
        if not piece.id:
            piece.id = self._new_id()
            self.pieces.append(piece)
        for unit in self.units:
            self.place(unit, unit.shape)

    def lift(self, piece: Piece) -> None:
        self.pieces.remove(piece)
        for unit in self.units:
            self.place(unit, unit.shape)

    def engage(self, a: U, a_side: Facing, b: U, b_side: Facing) -> None:
        a.foes[b], b.foes[a] = a_side, b_side

    def disengage(self, unit: U, foes: Iterable[U] | None = None) -> None:
        for foe in list(unit.foes if foes is None else foes):
            del unit.foes[foe], foe.foes[unit]
