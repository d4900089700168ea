"""Ranks and frontage of a block, without a table. Casualties come off the rear."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from warwright.combat.counts import Count, least, most, pick, rounded_up
from warwright.combat.situation import Facing
from warwright.core.errors import quoted
from warwright.core.fields import Fields
from warwright.core.names import plain

MM_PER_INCH = 25.4

_USUAL_WIDEST = 10
_BASE = re.compile(r"([1-9]\d{0,2})(?: ?x ?([1-9]\d{0,2}))? ?(?:mm)?")


class Base(NamedTuple):
    """In millimetres, or any one unit."""

    width: int
    depth: int

    def __str__(self) -> str:
        return f"{self.width}x{self.depth}"


def read_base(fields: Fields, default: Base) -> Base:
    """The key `base`, as 25 or "25x50"."""
    written = fields.text("base", None)
    if written is None:
        return default
    match = _BASE.fullmatch(plain(written).lower())
    if match is None:
        fix = 'Write millimetres, as 25 or "25x50".'
        raise fields.refuse("base", f"cannot be {quoted(written)}", fix)
    return Base(int(match[1]), int(match[2] or match[1]))


def usual_width(models: int, *, deep: int, narrowest: int) -> int:
    """The files of a unit with no stated width: `narrowest`, or more to stay `deep` deep."""
    return max(narrowest, min(-(-models // deep), _USUAL_WIDEST))


class Block(NamedTuple):
    """A formation, and the side that the enemy is on. Each method takes the models standing."""

    files: int
    base: Base
    engaged_in: Facing = "front"

    def ranks(self, models: Count, at_least: int) -> Count:
        """The ranks that hold `at_least` models, a part-filled rear rank among them."""
        if self.files < at_least:
            return 0
        return (models + (self.files - at_least)) // self.files

    def edge(self, models: Count) -> Count:
        """The models along the engaged side."""
        if self.engaged_in == "flank":
            return rounded_up(models, self.files)
        return least(models, self.files)

    def frontage(self, models: Count) -> Count:
        """The length of the engaged side."""
        return self.edge(models) * self._pitch

    def in_contact(self, models: Count, enemy_frontage: Count) -> Count:
        """The models that touch the enemy: those opposite it, and one at each corner."""
        reach = pick(enemy_frontage > 0, enemy_frontage // self._pitch + 2, 0)
        return least(self.edge(models), reach)

    def characters_in_contact(
        self, troops: Count, characters: Sequence[Count], touching: Count
    ) -> list[Count]:
        """How many of each are among those `touching`.

        They stand in the front rank, of which one model is on a flank and none at the rear.
        """
        places = touching
        if characters and self.engaged_in != "front":
            if self.engaged_in == "flank":
                places = least(touching, 1)
            else:
                places = pick(sum(characters, troops) <= self.files, touching, 0)
            places = pick(troops > 0, places, touching)
        in_contact: list[Count] = []
        for standing in characters:
            in_contact.append(least(standing, places - sum(in_contact)))
        return in_contact

    def behind(self, models: Count, in_contact: Count, ranks: int) -> Count:
        """The models of the next `ranks` ranks that stand behind those in contact."""
        behind: Count = 0
        for rank in range(1, ranks + 1):
            behind = behind + least(in_contact, most(models - rank * self.files, 0))
        return behind

    @property
    def _pitch(self) -> int:
        return self.base.depth if self.engaged_in == "flank" else self.base.width
