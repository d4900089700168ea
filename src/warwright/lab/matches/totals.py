"""Adding up the games of one match, in memory that does not grow with their number.

Every figure is a whole number, so that the order of the games cannot change a sum.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import fields
from operator import attrgetter
from typing import Any, NamedTuple

from warwright.combat.state import Side
from warwright.core.rules.notes import Notes, RulesUsed
from warwright.tabletop.engine.state import BattleResult
from warwright.tabletop.table.units import UnitStats

_STATS = [each.name for each in fields(UnitStats)]
# `dataclasses.astuple` would copy every value, and take a hundredth as long as a game.
_stats_of = attrgetter(*_STATS)
_lists_of = attrgetter(*(each.name for each in fields(RulesUsed)))
_HUNDREDTHS, _MILLIONTHS = 100, 1e6


def summary(result: BattleResult, stats: dict[Side, list[UnitStats]], notes: Notes) -> list[Any]:
    """One game as JSON data, for `MatchTotals.plus`. `notes` may cover earlier games too."""
    losses = [round(result.losses[side] * _MILLIONTHS) for side in Side]
    entries = [
        [side, index, [max(0, round(stat * _HUNDREDTHS)) for stat in _stats_of(entry)]]
        for side in Side
        for index, entry in enumerate(stats[side])
    ]
    rules = _lists_of(notes.rules_used())
    return [result.winner, result.how, result.turns, losses, entries, rules, notes.assumptions]


class MatchTotals(NamedTuple):
    rules: RulesUsed
    assumptions: tuple[str, ...]
    endings: Counter[tuple[Side | None, str]]
    """The number of games for each winner and way of winning."""
    turns: int
    losses: tuple[int, int]
    unit_stats: Counter[tuple[Side, int, str]]

    @staticmethod
    def before_any_game(notes: Notes) -> MatchTotals:
        return MatchTotals(notes.rules_used(), notes.assumptions, Counter(), 0, (0, 0), Counter())

    def plus(self, game: list[Any]) -> MatchTotals:
        """New totals with one more `summary`, so that Ctrl-C cannot leave a game half counted."""
        winner, how, turns, losses, entries, rules, assumptions = game
        stats = self.unit_stats.copy()
        for side, index, values in entries:
            for name, value in zip(_STATS, values, strict=True):
                stats[side, index, name] += value
        return MatchTotals(
            _merged(self.rules, RulesUsed(*rules)),
            tuple(sorted({*self.assumptions, *assumptions})),
            self.endings + Counter([(winner, how)]),
            self.turns + turns,
            (self.losses[0] + losses[0], self.losses[1] + losses[1]),
            stats,
        )

    @property
    def games(self) -> int:
        return self.endings.total()

    def wins(self, side: Side | None) -> int:
        return sum(count for (winner, _), count in self.endings.items() if winner == side)

    def mean_losses(self) -> list[float]:
        return [lost / _MILLIONTHS / self.games for lost in self.losses]

    def mean_stats(self, side: Side, index: int) -> dict[str, float]:
        scale = _HUNDREDTHS * self.games
        return {name: self.unit_stats[side, index, name] / scale for name in _STATS}


def _merged(ours: RulesUsed, later: RulesUsed) -> RulesUsed:
    """Some lists are sorted, as the order in which rules come up depends on who played what."""
    return RulesUsed(
        applied=tuple(sorted({*ours.applied, *later.applied})),
        ignored=tuple(dict.fromkeys([*ours.ignored, *later.ignored])),
        idle=tuple(name for name in ours.idle if name in later.idle),
        house=tuple(sorted({*ours.house, *later.house})),
        data=ours.data,
        teachable=tuple(sorted({*ours.teachable, *later.teachable})),
    )
