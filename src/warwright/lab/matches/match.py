"""A match of many battles, played as a batch."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from warwright.combat.state import Side
from warwright.core.armies.audit import Force
from warwright.core.errors import LimitError
from warwright.core.rules.book import Book
from warwright.core.rules.notes import Notes
from warwright.lab.matches.totals import summary
from warwright.library.armies.coverage import unplayed_of, unplayed_of_army
from warwright.library.games import rules_of
from warwright.tabletop.ai.players import ComputerSeating
from warwright.tabletop.engine.log import Event
from warwright.tabletop.engine.state import BattleResult, GameSeed
from warwright.tabletop.table.scenario import Scenario
from warwright.tabletop.table.units import UnitStats

TACTICIANS = dict.fromkeys(Side, "tactician")


class Match(NamedTuple):
    book: Book
    forces: Mapping[Side, Force[Any]]
    scenario: Scenario
    players: Mapping[Side, str]
    seed: int


class PlayedGame(NamedTuple):
    result: BattleResult
    unit_stats: dict[Side, list[UnitStats]]
    south: Side
    events: list[Event]


class MatchRunner:
    """Plays the games of a match in this process."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self.notes = Notes(match.book)
        rules = rules_of(match.book.game)
        assert rules.prepared_armies
        assert rules.evaluator
        self.armies = rules.prepared_armies()(match.forces, self.notes)
        self.seating = ComputerSeating(rules.evaluator(), self.armies, match.players)
        for side, force in match.forces.items():
            for line in unplayed_of_army(force, match.book):
                self.notes.ignore(f"army {side.name}", line)
            for entry in force.entries:
                if entry.pick.why:
                    self.notes.ignore(entry.name, "the whole unit, which cannot fight")
                    continue
                for unplayed in unplayed_of(entry, force, match.book):
                    self.notes.ignore(entry.name, unplayed.name)

    def __reduce__(self) -> tuple[type[MatchRunner], tuple[Match]]:
        """Another process reads the armies for itself, and fills caches of its own."""
        return MatchRunner, (self.match,)

    def game(self, number: int, *, logged: bool = False) -> PlayedGame:
        return self.play(GameSeed(self.match.seed, number, logged))

    def play(self, game_seed: GameSeed) -> PlayedGame:
        battle = self.armies.new_battle(self.match.scenario, game_seed)
        battle.players = self.seating(battle)
        result = battle.play()
        events = battle.log.events if battle.log else []
        return PlayedGame(result, battle.unit_stats, battle.sides[0], events)


def play_for_summary(runner: MatchRunner, number: int) -> list[Any]:
    """A worker's task. It is a single game, so that stopping loses none that was reported."""
    played = runner.game(number)
    return summary(played.result, played.unit_stats, runner.notes)


def play_for_winners(matches: Sequence[Match], task: tuple[int, range]) -> list[Side | None] | str:
    """A worker's task: the winners of some games of one match, or why they cannot be played."""
    match, numbers = task
    runner = MatchRunner(matches[match])
    try:
        return [runner.game(number).result.winner for number in numbers]
    except LimitError as error:  # A horde may have no room to deploy.
        return str(error)
