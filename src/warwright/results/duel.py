"""The duel behind one figure of `matrix` or `balance`. Each pair is A's, then B's."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from warwright.core.rules.notes import RulesUsed


@dataclass(frozen=True, slots=True)
class DuelUnit:
    name: str
    price: float
    """Of one model, as the duel takes it."""
    models: float
    """At equal points. A part of a model is a chance of a whole one."""
    advance: float
    """The inches that it closes in a turn."""
    charge: float
    """The mean reach of its charge."""
    left_out: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Volleys:
    range: float
    count: float
    """The mean number at this range."""


@dataclass(frozen=True, slots=True)
class DuelCourse:
    """One way in which the duel may go."""

    chance: float
    models: tuple[int, int]
    reserves: tuple[float, float]
    """Further models, which count in a unit's size and never fight."""
    lines: tuple[str, str]
    """The units as they are drawn up for the melee, before any shot."""
    charger: Literal["a", "b"]
    volleys: tuple[Volleys, ...]
    """The volleys that the charger suffers."""
    shot: float
    """The mean wounds that they cost it."""
    lost: tuple[float, float]
    """The mean share of each unit that is gone by the end. One that breaks is lost whole."""
    trade: float


@dataclass(frozen=True, slots=True)
class DuelResult:
    game: str
    distance: float
    a: DuelUnit
    b: DuelUnit
    trade: float
    """A's, from -1 to 1: the mean of the courses' trades, by their chances."""
    courses: tuple[DuelCourse, ...]
    """The likeliest first."""
    assumptions: tuple[str, ...]
    rules: RulesUsed
