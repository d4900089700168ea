"""An Arcana unit: a profile with its mount, its options, its size and its characters."""

from __future__ import annotations

from typing import Literal, NamedTuple, TypeAlias

from warwright.core.rules.book import Book
from warwright.core.rules.effects import Kit
from warwright.core.units.designs import Unit
from warwright.games.arcana.units.model import Model
from warwright.games.arcana.units.notation import Attack
from warwright.games.arcana.units.profile import Profile

Formation: TypeAlias = Literal["ranks", "column", "skirmish"]

FULL_RANK = 5
"""With fewer files than this, ranks are a column."""


class Regiment(NamedTuple):
    unit: Unit
    profile: Profile
    model: Model
    """With its mount, its options and what spells give it."""
    bought: Model
    """The same without the attacks and movement of spells, which have no price."""
    models: int
    formation: Formation | None
    files: int | None
    """These two are None unless the user chose."""
    lost: int
    kit: Kit
    """Its abilities and extras."""
    traits: dict[Attack, Kit]
    chosen: tuple[str, ...]
    """The options that change the model, as written."""
    dropped: tuple[str, ...]
    """The abilities that merging with a mount took away."""
    characters: tuple[Regiment, ...]
    book: Book
    joined: bool

    @property
    def name(self) -> str:
        return self.unit.name

    @property
    def is_character(self) -> bool:
        return self.joined or self.profile.role == "character"

    @property
    def has_riders(self) -> bool:
        """Whether it is built with a mount or a crew. A phrase can also make it mounted."""
        return self.profile.mount is not None or self.profile.role == "vehicle"
