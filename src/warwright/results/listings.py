"""What `units`, `show` and `rules` return."""

from __future__ import annotations

from dataclasses import dataclass

from warwright.core.units.cards import StatTable
from warwright.core.units.designs import Authority


@dataclass(frozen=True, slots=True)
class ListedUnit:
    id: str
    name: str
    game: str
    faction: str
    models: int | None
    points: float | None
    authority: Authority


@dataclass(frozen=True, slots=True)
class Units:
    units: tuple[ListedUnit, ...]
    armies: tuple[str, ...]
    """The names of the sample armies of the same games."""


@dataclass(frozen=True, slots=True)
class Shown:
    """A unit's card."""

    name: str
    id: str | None
    game: str
    models: int
    points: float | None
    unpriced: tuple[str, ...]
    """What `points` leaves out."""
    tables: tuple[StatTable, ...]
    lines: tuple[tuple[str, str], ...]
    authority: Authority
    reference: str
    data: str
    toml: str
    """Its design as a file to edit. The options of a unit line are no part of a design."""


@dataclass(frozen=True, slots=True)
class RuleEntry:
    id: str
    name: str
    kind: str
    summary: str
    reference: str
    authority: Authority
    acts_in: tuple[str, ...]
    unplayed: str
    """The part of it that is not played, or "all". Empty if all of it is played."""


@dataclass(frozen=True, slots=True)
class Rulebook:
    game: str
    rules: tuple[RuleEntry, ...]
    phrases: tuple[str, ...]
    """An example of each effect phrase that the game knows."""
    prefixes: tuple[str, ...]
    data: str
    toml: str
    """Its settings and price tables, as a house file to edit."""
