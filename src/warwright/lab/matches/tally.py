"""Playing many games of one match, and adding them up. A game depends on nothing but its deal."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple, Protocol

from warwright.combat.state import Side
from warwright.tabletop.ai.players import PLAYERS
from warwright.tabletop.engine.log import Event
from warwright.tabletop.engine.state import Deal, Field, Verdict
from warwright.tabletop.table.scenario import Scenario
from warwright.tabletop.table.units import Deeds

_HUNDREDTHS = 100
"""Points are added up as whole hundredths, so that the order of the games cannot change a sum."""


class Arena(Protocol):
    """Two armies, read once by their game, and whatever their games can share."""

    def field(self, scenario: Scenario, deal: Deal) -> Field[Any]: ...


class Played(NamedTuple):
    verdict: Verdict
    deeds: Mapping[Side, list[Deeds]]
    south: Side
    events: list[Event]


def play(arena: Arena, scenario: Scenario, players: Mapping[Side, str], deal: Deal) -> Played:
    table = arena.field(scenario, deal)
    table.players = {side: PLAYERS[players[side]](table, side) for side in table.sides}
    table.tell("table", "The table is laid, and {} has the south edge.", table.sides[0].name)
    verdict = table.play()
    ending = f"{verdict.winner.name} wins" if verdict.winner else "It is a draw"
    table.tell("end", "{}: {}.", ending, verdict.how)
    return Played(verdict, table.deeds, table.sides[0], table.log.events if table.log else [])


@dataclass(slots=True)
class Tally:
    """Any number of games, in the same space."""

    games: int = 0
    turns: int = 0
    endings: Counter[tuple[Side | None, str]] = field(default_factory=Counter)
    losses: Counter[Side] = field(default_factory=Counter)
    """In millionths of an army."""
    deeds: Counter[tuple[Side, int, str]] = field(default_factory=Counter)

    def count(self, played: Played) -> None:
        verdict = played.verdict
        self.games += 1
        self.turns += verdict.turns
        self.endings[verdict.winner, verdict.how] += 1
        for side, entries in played.deeds.items():
            self.losses[side] += round(verdict.losses[side] * 1e6)
            for index, deeds in enumerate(entries):
                for name in _DEEDS:
                    self.deeds[side, index, name] += max(
                        0, round(getattr(deeds, name) * _HUNDREDTHS)
                    )

    def __add__(self, other: Tally) -> Tally:
        return Tally(*(getattr(self, f.name) + getattr(other, f.name) for f in fields(self)))

    def wins(self, side: Side | None) -> int:
        return sum(count for (winner, _), count in self.endings.items() if winner is side)

    def mean_losses(self, side: Side) -> float:
        return self.losses[side] / 1e6 / max(1, self.games)

    def mean_deeds(self, side: Side, index: int) -> dict[str, float]:
        games = _HUNDREDTHS * max(1, self.games)
        return {name: self.deeds[side, index, name] / games for name in _DEEDS}


_DEEDS = [each.name for each in fields(Deeds)]
