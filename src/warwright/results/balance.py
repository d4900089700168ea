"""What `balance` returns. Every price is that of one model."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, TypeAlias

from warwright.core.rules.notes import RulesUsed

Verdict: TypeAlias = Literal["underpriced", "fair", "overpriced", "unproven"]
"""Reports write `unproven` as "no verdict"."""


@dataclass(frozen=True, slots=True)
class Matchup:
    name: str
    line: str
    trade: float
    """The unit's score against this opponent at its fair price, from -1 to 1."""


@dataclass(frozen=True, slots=True)
class StatWorth:
    stat: str
    points: float


@dataclass(frozen=True, slots=True)
class BattleCheck:
    """Whole battles between an army with the unit, and one with its price in peers instead."""

    price: float
    """The unit's own price, or its fair price if it has none."""
    copies: int
    games: int
    share: float
    """The share of the games won by the army with the unit. A draw counts as half."""
    interval: tuple[float, float]
    """The 95% interval of `share`."""
    margin: float
    """The points that its army destroyed less those that it lost, in the mean game."""
    verdict: Verdict
    """Fair if the interval holds a half, as it always does with few games.

    Unproven if the duels give no verdict, or if the battles leave out a rule of the unit's.
    """


@dataclass(frozen=True, slots=True)
class BattleCheckNotes:
    """The seed, scenario, assumptions and rules behind the battle checks."""

    seed: int
    scenario: str
    assumptions: tuple[str, ...]
    rules: RulesUsed


@dataclass(frozen=True, slots=True)
class JudgedUnit:
    name: str
    line: str
    models: int
    price: float | None
    fair_price: float
    range: tuple[float, float]
    verdict: Verdict | None
    """None for a unit with no price."""
    no_verdict: str | None
    """A sentence that says why these duels cannot judge its price, if they cannot."""
    outside: tuple[str, ...]
    """What its price pays for that a duel cannot value."""
    ignored: tuple[str, ...]
    """Its rules that Warwright does not play, or plays in part."""
    minor: tuple[str, ...]
    """The drawbacks and small rules that a duel leaves out, and the range allows for."""
    matchups: tuple[Matchup, ...]
    """The best first."""
    stats: tuple[StatWorth, ...]
    trial: BattleCheck | None = None


@dataclass(frozen=True, slots=True)
class Opponent:
    name: str
    line: str
    price: float
    ignored: tuple[str, ...]
    outside: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Balance:
    game: str
    units: tuple[JudgedUnit, ...]
    field: tuple[Opponent, ...]
    """The opponents. Each unit meets all that are not of its own design."""
    assumptions: tuple[str, ...]
    rules: RulesUsed
    warnings: tuple[str, ...]
    battles: BattleCheckNotes | None = None
