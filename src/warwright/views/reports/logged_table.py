"""The table as an event log shows it at one moment."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import cos, radians, sin
from typing import Any, TypeAlias

from warwright.tabletop.geometry.measure import gap
from warwright.tabletop.geometry.shapes import Bases, Box, Shape

Entry: TypeAlias = Mapping[str, Any]
"""An event, a unit or a piece of terrain, as the log has it."""


@dataclass(frozen=True, slots=True)
class LoggedTable:
    units: Mapping[int | None, Entry] = field(default_factory=dict)
    pieces: Mapping[int | None, Entry] = field(default_factory=dict)

    def after(self, event: Entry) -> LoggedTable:
        return LoggedTable(
            _changed(self.units, event.get("units")), _changed(self.pieces, event.get("terrain"))
        )

    def army(self, side: str) -> list[Entry]:
        return [unit for unit in self.units.values() if unit["side"] == side]

    def enemies(self, unit: Entry) -> list[Entry]:
        return [other for other in self.units.values() if other["side"] != unit["side"]]

    def nearest_enemy(self, unit: Entry) -> Entry | None:
        shape = shape_of(unit)
        return min(self.enemies(unit), key=lambda enemy: gap(shape, shape_of(enemy)), default=None)


def _changed(
    things: Mapping[int | None, Entry], changes: list[Entry] | None
) -> Mapping[int | None, Entry]:
    if not changes:
        return things
    now = {**things, **{thing["id"]: thing for thing in changes}}
    return {number: thing for number, thing in now.items() if not thing.get("gone")}


def shape_of(thing: Entry) -> Shape:
    """Of a bent column, it is the first part."""
    if "box" not in thing:
        return Bases([(x, y, radius) for x, y, radius in thing["bases"]])
    x, y, heading, width, depth = thing["box"]
    return Box(x, y, cos(radians(heading)), sin(radians(heading)), width, depth)


def turn_between(before: Entry, after: Entry) -> float:
    """The degrees by which a block has turned. Separate bases have no front."""
    if "box" not in before or "box" not in after:
        return 0.0
    return float(abs((after["box"][2] - before["box"][2] + 180) % 360 - 180))
