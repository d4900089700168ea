"""What `battle` and `replay` return."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from warwright.core.armies.coverage import Coverage
from warwright.core.rules.notes import RulesUsed
from warwright.results.combat import Sides


@dataclass(frozen=True, slots=True)
class ScenarioSummary:
    """A scenario's table, in inches."""

    name: str
    width: float
    depth: float
    deployment: float
    turns: int


@dataclass(frozen=True, slots=True)
class Replay:
    """One battle, event by event. Its JSON is the event log."""

    format: int
    game: str
    names: Sides[str]
    players: Sides[str]
    scenario: ScenarioSummary
    seed: int
    number: int
    """Which game of its batch it is, from 1."""
    south: Literal["a", "b"]
    winner: Literal["a", "b"] | None
    how: str
    turns: int
    losses: Sides[float]
    events: tuple[Mapping[str, Any], ...] = field(repr=False)


@dataclass(frozen=True, slots=True)
class Wins:
    a: int
    b: int
    draw: int


@dataclass(frozen=True, slots=True)
class BattleEnding:
    winner: Literal["a", "b"] | None
    how: str
    games: int


@dataclass(frozen=True, slots=True)
class UnitPerformance:
    """What one entry of a list did in a game, on average."""

    side: Literal["a", "b"]
    name: str
    models: int
    points: float
    wounds_dealt: float
    points_destroyed: float
    points_lost: float
    survived: float
    """The share of games with any of it left on the table."""
    broke: float
    spells: float


@dataclass(frozen=True, slots=True)
class Battle:
    game: str
    names: Sides[str]
    points: Sides[float]
    coverage: Sides[Coverage]
    players: Sides[str]
    scenario: ScenarioSummary
    games: int
    seed: int
    outcome: Wins
    win_rate: float
    """A's wins, as a share of all the games."""
    interval: tuple[float, float]
    """Wilson's 95% interval for `win_rate`."""
    endings: tuple[BattleEnding, ...]
    mean_turns: float
    losses: Sides[float]
    """The share of its points that each army lost, on average."""
    units: tuple[UnitPerformance, ...]
    assumptions: tuple[str, ...]
    rules: RulesUsed
    warnings: tuple[str, ...]
    winners: str = field(repr=False)
    """A letter for each game in order: a, b, or d for a draw. A million games take a megabyte."""
    _replay: Replay | None = field(default=None, repr=False)

    @property
    def replay(self) -> Replay | None:
        """The game that `watch` asked for, or the only game if just one was played."""
        return self._replay


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a batch. `result` holds the games that were finished, if any were."""

    def __init__(self, result: Battle | None) -> None:
        super().__init__()
        self.result = result
