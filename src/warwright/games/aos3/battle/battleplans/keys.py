"""The game's own keys of a scenario file: its objectives, its Nexus and its realm."""

from __future__ import annotations

from typing import NamedTuple

from warwright.core.fields import Fields
from warwright.tabletop.geometry.shapes import Point
from warwright.tabletop.table.objectives import read_objectives
from warwright.tabletop.table.scenario import table_size

REALMS = ("Aqshy", "Chamon", "Ghur", "Ghyran", "Hysh", "Shyish", "Ulgu")

_SIZE, _BEHIND = 6, 14


class ScenarioKeys(NamedTuple):
    battleplan: str
    """Either "objectives" or "nexus"."""
    objectives: tuple[Point, ...]
    size: float
    """The width of a side's faction terrain."""
    behind: float
    """From the midline to the middle of that terrain."""
    realm: str


def read_keys(fields: Fields) -> ScenarioKeys:
    width, depth = table_size(fields)
    objectives = read_objectives(fields, width, depth)
    battleplan = "nexus" if fields.has("nexus") else "objectives"
    if battleplan == "nexus" and objectives:
        raise fields.refuse("objectives", "cannot go with nexus", "Keep one of them.")
    nexus = fields.table("nexus", {})
    size = nexus.whole("size", 2, 10, _SIZE)
    most = int(depth / 2 - size / 2)
    behind = nexus.number("behind", 0, most, min(_BEHIND, most))
    return ScenarioKeys(
        battleplan, objectives, size, float(behind), fields.choice("realm", REALMS, "")
    )
