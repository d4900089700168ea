"""The points of the compass, for a player who picks a direction."""

from __future__ import annotations

from math import pi
from typing import NamedTuple

from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.blocks.fleeing import away_from
from warwright.tabletop.geometry.shapes import Point, turned

_NAMES = (
    *("north", "north-north-west", "north-west", "west-north-west"),
    *("west", "west-south-west", "south-west", "south-south-west"),
    *("south", "south-south-east", "south-east", "east-south-east"),
    *("east", "east-north-east", "north-east", "north-north-east"),
)


class Heading(NamedTuple):
    name: str
    way: Point

    def __str__(self) -> str:
        return self.name


COMPASS = tuple(Heading(name, turned(0, 1, n * pi / 8)) for n, name in enumerate(_NAMES))


def way_to(unit: AlternatingUnit, aim: AlternatingUnit | Heading) -> Point:
    return aim.way if isinstance(aim, Heading) else away_from(aim, unit)
