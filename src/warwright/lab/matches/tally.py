"""Adding up the games of one match."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import NamedTuple

from warwright.combat.state import Side
from warwright.tabletop.engine.log import Event
from warwright.tabletop.engine.state import BattleResult
from warwright.tabletop.table.units import UnitStats

_HUNDREDTHS = 100
"""Points are added up as whole hundredths, so that the order of the games cannot change a sum."""


class PlayedGame(NamedTuple):
    result: BattleResult
    unit_stats: Mapping[Side, list[UnitStats]]
    south: Side
    events: list[Event]


@dataclass(slots=True)
class Tally:
    """Any number of games, in the same space."""

    games: int = 0
    turns: int = 0
    endings: Counter[tuple[Side | None, str]] = field(default_factory=Counter)
    losses: Counter[Side] = field(default_factory=Counter)
    """In millionths of an army."""
    unit_stats: Counter[tuple[Side, int, str]] = field(default_factory=Counter)

    def count(self, played: PlayedGame) -> None:
        result = played.result
        self.games += 1
        self.turns += result.turns
        self.endings[result.winner, result.how] += 1
        for side, entries in played.unit_stats.items():
            self.losses[side] += round(result.losses[side] * 1e6)
            for index, unit_stats in enumerate(entries):
                for name in _DEEDS:
                    self.unit_stats[side, index, name] += max(
                        0, round(getattr(unit_stats, name) * _HUNDREDTHS)
                    )

    def __add__(self, other: Tally) -> Tally:
        return Tally(*(getattr(self, f.name) + getattr(other, f.name) for f in fields(self)))

    def wins(self, side: Side | None) -> int:
        return sum(count for (winner, _), count in self.endings.items() if winner is side)

    def mean_losses(self, side: Side) -> float:
        return self.losses[side] / 1e6 / max(1, self.games)

    def mean_stats(self, side: Side, index: int) -> dict[str, float]:
        games = _HUNDREDTHS * max(1, self.games)
        return {name: self.unit_stats[side, index, name] / games for name in _DEEDS}


_DEEDS = [each.name for each in fields(UnitStats)]
