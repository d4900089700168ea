"""The orders that a player can give a unit. Each is carried out as far as the rules allow."""

from __future__ import annotations

from typing import NamedTuple, TypeAlias

from warwright.tabletop.geometry.shapes import Point
from warwright.tabletop.table.units import AnyUnit, Member


class Hold(NamedTuple):
    """Stay, at the same height."""


class Advance(NamedTuple):
    """Go to a point. A block wheels first, and turns about if the point is behind it."""

    to: Point
    face: Point | None = None
    """What a block wheels towards with any move that is left."""
    high: bool = False


class Shuffle(NamedTuple):
    """Step sideways or back without turning."""

    to: Point


class Charge(NamedTuple):
    target: AnyUnit
    through: bool = False
    """Ride it down and carry on, where the game allows that."""


class Reform(NamedTuple):
    """Take so many files, or with 0 skirmish. The unit is then asked again."""

    files: int
    face: Point


class Join(NamedTuple):
    host: AnyUnit


class Leave(NamedTuple):
    """A character steps out. Both are then asked again."""

    character: Member


Order: TypeAlias = Hold | Advance | Shuffle | Charge | Reform | Join | Leave
