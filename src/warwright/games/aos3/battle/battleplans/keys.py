"""The game's own keys of a scenario file: its objectives, its Nexus and its realm."""

from __future__ import annotations

from typing import NamedTuple

from warwright.core.fields import Fields
from warwright.tabletop.geometry.shapes import Point
from warwright.tabletop.table.objectives import read_objectives
from warwright.tabletop.table.scenario import table_size

REALMS = ("Aqshy", "Chamon", "Ghur", "Ghyran", "Hysh", "Shyish", "Ulgu")

_NEXUS, _BEHIND = 6, 14


class Plan(NamedTuple):
    objectives: tuple[Point, ...]
    siege: bool
    """Whether it is won and lost at the Nexus."""
    nexus_size: float
    nexus_behind: float
    """From the midline to the middle of the Nexus."""
    realm: str


def read_plan(fields: Fields) -> Plan:
    width, depth = table_size(fields)
    objectives, siege = read_objectives(fields, width, depth), fields.has("nexus")
    if siege and objectives:
        raise fields.refuse("objectives", "cannot go with nexus", "Keep one of them.")
    nexus = fields.table("nexus", {})
    size = nexus.whole("size", 2, 10, _NEXUS)
    most = int(depth / 2 - size / 2)
    behind = nexus.number("behind", 0, most, min(_BEHIND, most))
    return Plan(objectives, siege, size, float(behind), fields.choice("realm", REALMS, ""))
