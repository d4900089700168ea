"""What `catalogues` and `remove_catalogue` return."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class KeptCatalogue:
    name: str
    game: str
    revision: int | None
    units: int
    can_fight: int
    """How many of its units have a profile."""
    system: str
    """The name of its BattleScribe game system, or empty if that is not known."""
    id: str
    """It tells apart two catalogues of one name, as from two editions."""


@dataclass(frozen=True, slots=True)
class Catalogues:
    catalogues: tuple[KeptCatalogue, ...]
    damaged: tuple[str, ...]
    """The ids of those that cannot be read. `warnings` says why."""
    warnings: tuple[str, ...]
    """Also which should be imported again, being of an earlier release or having lost their XML."""


@dataclass(frozen=True, slots=True)
class Removed:
    name: str
    units: int | None
    """None if it could not be read."""
    set_aside: str
    """The file to import to have it back."""
