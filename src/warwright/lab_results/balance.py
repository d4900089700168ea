"""What `balance` returns. Every price is that of one model."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, TypeAlias

from warwright.core.notes import RulesUsed

Verdict: TypeAlias = Literal["underpriced", "fair", "overpriced", "unproven"]
"""Unproven is for a leader, wizard or machine that costs more than a duel can account for."""


@dataclass(frozen=True, slots=True)
class Matchup:
    name: str
    line: str
    trade: float
    """At the fair price, from -1 to 1."""


@dataclass(frozen=True, slots=True)
class StatWorth:
    stat: str
    points: float


@dataclass(frozen=True, slots=True)
class Appraised:
    name: str
    line: str
    models: int
    price: float | None
    fair_price: float
    range: tuple[float, float]
    verdict: Verdict | None
    """None for a unit with no price."""
    outside: tuple[str, ...]
    """What it has that a duel cannot value."""
    ignored: tuple[str, ...]
    """Its rules that Warwright does not know."""
    matchups: tuple[Matchup, ...]
    """The best first."""
    stats: tuple[StatWorth, ...]


@dataclass(frozen=True, slots=True)
class Peer:
    name: str
    line: str
    price: float
    ignored: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Balance:
    game: str
    units: tuple[Appraised, ...]
    field: tuple[Peer, ...]
    """Each unit meets those of these that are not its own design."""
    assumptions: tuple[str, ...]
    rules: RulesUsed
    warnings: tuple[str, ...]
