"""What `check`, `load` and `export` return."""

from __future__ import annotations

from dataclasses import dataclass, field

from warwright.core.armies.audit import Share
from warwright.core.armies.coverage import Coverage
from warwright.core.armies.lists import Army
from warwright.core.pricing.prices import Problem
from warwright.core.units.cards import Card

NOT_PLAYED = "Not played by Warwright"
"""The label on printed lists, where a bare Not played would read as an order to the player."""


@dataclass(frozen=True, slots=True)
class ArmyEntry:
    """One entry that carries points."""

    name: str
    models: int | None
    points: float | None
    inferred: bool
    """Whether `models` was worked out, because the list does not say."""
    line: str | None
    """The unit line that it is read as, if it is a unit and has a profile."""
    cannot_fight: str | None
    """If it has no profile: why not, and what would supply one."""
    fielded: bool
    """Whether it can take the table and do its job there. A cannon that cannot fire cannot."""
    ignored: tuple[str, ...]
    """Its options and rules that are not played, or are played in part."""
    _card: Card | None = field(default=None, repr=False, compare=False)
    _written: tuple[str, ...] = field(default=(), repr=False, compare=False)
    """Its count and name, followed by everything else that its list says about it."""
    _row: str = field(default="", repr=False, compare=False)
    """Where it is in its sheet, if it is from one: row 5."""
    _lacks: tuple[str, ...] = field(default=(), repr=False, compare=False)
    """The unplayed rules without which it cannot do its job."""


@dataclass(frozen=True, slots=True)
class Imported:
    """A file as Warwright read it. `check`, `cost` and `export` take one in place of a path."""

    game: str
    name: str
    kind: str
    """army, designs or catalogue."""
    layout: str
    faction: str
    edition: int | None
    """The edition that the list is for, if it is not the one played."""
    limit: int | None
    stated_total: float | None
    total: float
    units: tuple[ArmyEntry, ...]
    coverage: Coverage
    warnings: tuple[str, ...]
    kept: tuple[str, ...]
    """The files in which a catalogue's units were kept."""
    set_aside: tuple[str, ...]
    """The earlier imports that it replaced. Importing one of these files brings that one back."""
    _army: Army = field(repr=False, compare=False)


@dataclass(frozen=True, slots=True)
class Checked:
    game: str
    name: str
    legal: bool | None
    """None if nothing is wrong, but something went unchecked."""
    problems: tuple[Problem, ...]
    unchecked: tuple[str, ...]
    total: float
    limit: int | None
    shares: tuple[Share, ...]
    units: tuple[ArmyEntry, ...]
    coverage: Coverage
    assumptions: tuple[str, ...]
    house: tuple[str, ...]
    """The house rules among those that the list breaks, and the house abilities that it has."""
    warnings: tuple[str, ...]
    data: str


@dataclass(frozen=True, slots=True)
class Exported:
    path: str
    format: str
    warnings: tuple[str, ...]
