"""What `odds`, `fight` and `chance` return."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Generic, TypeVar

from warwright.combat.sequence import AttackSteps
from warwright.core.rules.notes import RulesUsed
from warwright.dice.distribution import Distribution

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Sides(Generic[T]):
    """One for each side. In `odds`, the attacker is `a`."""

    a: T
    b: T


@dataclass(frozen=True, slots=True)
class Odds:
    game: str
    names: Sides[str]
    lines: Sides[str]
    points: Sides[float | None]
    steps: AttackSteps
    damage: Distribution
    """The damage that gets past all saves, including any beyond a model's wounds."""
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
class FightEndings:
    """What became of the beaten side."""

    destroyed: float
    caught: float
    escaped: float


@dataclass(frozen=True, slots=True)
class RoundOdds:
    """Each chance is out of all fights, and not only those that reach this round."""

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
    """They include any characters. None for a side that has no complete price."""
    outcome: Outcome
    endings: FightEndings
    beaten: Sides[FightEndings]
    """The endings in which each side alone is beaten."""
    survivors: Sides[Distribution]
    """The models standing when the fight ends, before any pursuit."""
    rounds: tuple[RoundOdds, ...]
    mean_rounds: float
    charge_arrives: float | None
    """Given a distance: the chance that there is a fight at all. The rest assumes that there is."""
    assumptions: tuple[str, ...]
    rules: RulesUsed


@dataclass(frozen=True, slots=True)
class ComparisonRow(Generic[T]):
    label: str
    result: T


@dataclass(frozen=True, slots=True)
class Comparison(Generic[T]):
    """One result for each option compared, or for each of a range of defences."""

    game: str
    rows: tuple[ComparisonRow[T], ...]
    assumptions: tuple[str, ...]
    rules: RulesUsed


@dataclass(frozen=True, slots=True)
class ChanceStage:
    label: str
    chance: float


@dataclass(frozen=True, slots=True)
class Chance:
    game: str
    chance: float
    outcome: str
    stages: tuple[ChanceStage, ...]
    losses: Distribution | None
    assumptions: tuple[str, ...]
    rules: RulesUsed
