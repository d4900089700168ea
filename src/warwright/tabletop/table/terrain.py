"""Terrain: its kinds, as a game's `terrain.toml` or a scenario gives them, and its pieces."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from warwright.combat.state import Side
from warwright.core.fields import REQUIRED, Fields
from warwright.tabletop.geometry.shapes import Shape

GOINGS = ("open", "difficult", "very difficult", "impassable")
LOOKS = ("forest", "rocks", "water", "hill", "wall", "building", "ice", "storm", "chasm", "marker")
"""What a replay can draw. A game's rules go by these too, as for troops who are at home in one."""
WIDEST = 24


class Kind(NamedTuple):
    name: str
    look: str
    going: str = "open"
    """A game says what each going costs each unit."""
    blocks_sight: bool = False
    cover: int = 0
    obstacle: bool = False
    """It is defended from behind, and not from within."""
    sizes: tuple[float, float] = (6, 9)
    """The least and the most inches across of a piece on a random table."""
    underlies: bool = False
    """It slows nobody where other rough ground lies on top of it."""
    blinds: bool = False
    """If it blocks sight, it does so even for those who stand in it."""


@dataclass(slots=True, eq=False)
class Piece:
    kind: Kind
    shape: Shape
    against: Side | None = None
    """The only side that it hinders, if it does not hinder both."""
    note: str = ""
    """What has happened to it, for a replay."""
    id: int = 0
    holder: Side | None = None
    """The side that holds or owns it, in whose colour a replay draws it."""


def read_kind(name: str, fields: Fields, before: Kind | None = None) -> Kind:
    """With the game's own kind of this name, what the keys leave out stays as it was."""
    usual = before or Kind(name, "")
    most = float(fields.number("most", 1, WIDEST, 0))
    least = float(fields.number("least", 1, WIDEST, min(usual.sizes[0], most or WIDEST)))
    if 0 < most < least:
        raise fields.refuse("most", "is below least", "Swap them.")
    look = fields.choice("look", LOOKS, usual.look or REQUIRED)
    return Kind(
        name=usual.name,
        look=look,
        going=fields.choice("going", GOINGS, usual.going),
        blocks_sight=fields.yes("blocks_sight", usual.blocks_sight),
        cover=fields.whole("cover", 0, 2, usual.cover),
        obstacle=fields.yes("obstacle", usual.obstacle),
        sizes=(least, most or max(least, usual.sizes[1])),
        blinds=look == "storm",
    )
