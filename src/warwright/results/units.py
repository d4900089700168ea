"""What the commands return. Each field is also a key of the command's JSON."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Generic, TypeVar

from warwright.combat.sequence import AttackSteps
from warwright.core.pricing.prices import Price
from warwright.core.rules.notes import RulesUsed
from warwright.core.units.cards import StatTable
from warwright.core.units.designs import Authority
from warwright.dice.distribution import Distribution

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Sides(Generic[T]):
    """One for each side. In `odds`, the attacker is `a`."""

    a: T
    b: T


@dataclass(frozen=True, slots=True)
class Listed:
    id: str
    name: str
    game: str
    faction: str
    models: int | None
    points: float | None
    authority: Authority


@dataclass(frozen=True, slots=True)
class Units:
    units: tuple[Listed, ...]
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
class Cost:
    game: str
    units: tuple[Price, ...]
    total: float
    legal: bool | None
    """False if a design is illegal or a row was skipped. None if a price leaves something out."""
    skipped: tuple[str, ...]
    """The rows of a sheet that could not be priced, each with its place and cause."""
    warnings: tuple[str, ...]
    data: str


@dataclass(frozen=True, slots=True)
class Odds:
    game: str
    names: Sides[str]
    lines: Sides[str]
    points: Sides[float | None]
    steps: AttackSteps
    damage: Distribution
    """Past all saves, before any is wasted."""
    lost: Distribution
    """The wounds really removed."""
    slain: Distribution
    destroyed: float
    assumptions: tuple[str, ...]
    rules: RulesUsed


@dataclass(frozen=True, slots=True)
class Outcome:
    a: float
    """B broke or was destroyed."""
    b: float
    both_destroyed: float
    """Both were destroyed or broke in the same round."""
    undecided: float


@dataclass(frozen=True, slots=True)
class Endings:
    """What became of the beaten side."""

    destroyed: float
    caught: float
    escaped: float


@dataclass(frozen=True, slots=True)
class Round:
    """Every chance is of the whole fight, not of the fights that get this far."""

    reached: float
    a_wins: float
    b_wins: float
    tie: float
    a_breaks: float
    b_breaks: float


@dataclass(frozen=True, slots=True)
class Fight:
    game: str
    names: Sides[str]
    lines: Sides[str]
    points: Sides[float | None]
    """With any characters. None for a side with no price, or with something left out of it."""
    outcome: Outcome
    endings: Endings
    beaten: Sides[Endings]
    """The endings in which each side alone is beaten."""
    survivors: Sides[Distribution]
    """The models standing when the fight ends, before any pursuit."""
    rounds: tuple[Round, ...]
    mean_rounds: float
    charge_arrives: float | None
    """Given a distance: the chance that there is a fight at all. The rest assumes that there is."""
    assumptions: tuple[str, ...]
    rules: RulesUsed


@dataclass(frozen=True, slots=True)
class Row(Generic[T]):
    label: str
    result: T


@dataclass(frozen=True, slots=True)
class Comparison(Generic[T]):
    """One result for each option compared, or for each of a range of defences."""

    game: str
    rows: tuple[Row[T], ...]
    assumptions: tuple[str, ...]
    rules: RulesUsed


@dataclass(frozen=True, slots=True)
class Stage:
    label: str
    chance: float


@dataclass(frozen=True, slots=True)
class Chance:
    game: str
    chance: float
    outcome: str
    stages: tuple[Stage, ...]
    losses: Distribution | None
    assumptions: tuple[str, ...]
    rules: RulesUsed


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
