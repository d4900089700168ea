"""A match of many battles, played as a batch."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import astuple
from typing import Any, NamedTuple

from warwright.combat.state import Side
from warwright.core.armies.audit import Force
from warwright.core.rules.book import Book
from warwright.core.rules.notes import Notes, RulesUsed
from warwright.lab.matches.tally import PlayedGame, Tally
from warwright.library.coverage import unplayed_of
from warwright.library.games import rules_of
from warwright.tabletop.ai.players import ComputerSeating
from warwright.tabletop.engine.state import GameSeed
from warwright.tabletop.table.scenario import Scenario
from warwright.workers.batches import Batch


class Match(NamedTuple):
    book: Book
    forces: Mapping[Side, Force[Any]]
    scenario: Scenario
    players: Mapping[Side, str]
    seed: int


class Progress(NamedTuple):
    """Some games, and the rules and settings behind all that one process has played so far."""

    tally: Tally
    rules: RulesUsed
    assumptions: tuple[str, ...]

    def __add__(self, later: Progress) -> Progress:  # type: ignore[override]
        """Lists are sorted, as the order in which rules come up depends on who played what."""
        ours, theirs = self.rules, later.rules
        rules = RulesUsed(
            applied=tuple(sorted({*ours.applied, *theirs.applied})),
            ignored=tuple(dict.fromkeys([*ours.ignored, *theirs.ignored])),
            idle=tuple(name for name in ours.idle if name in theirs.idle),
            house=tuple(sorted({*ours.house, *theirs.house})),
            data=ours.data,
        )
        assumptions = tuple(sorted({*self.assumptions, *later.assumptions}))
        return Progress(self.tally + later.tally, rules, assumptions)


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
            for line in force.unread:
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

    def progress(self, games: Iterable[PlayedGame]) -> Progress:
        tally = Tally()
        for played in games:
            tally.count(played)
        return Progress(tally, self.notes.rules_used(), self.notes.assumptions)


def play_all(runner: MatchRunner, games: int, batch: Batch) -> Iterator[Progress]:
    """Each game in order. One is a task, so that stopping loses none that was reported."""
    return map(_from_data, batch.run(_play_one, runner, range(games)))


def _play_one(runner: MatchRunner, number: int) -> list[Any]:
    tally, rules, assumptions = runner.progress([runner.game(number)])
    counts = [list(each.items()) for each in (tally.endings, tally.losses, +tally.unit_stats)]
    return [tally.games, tally.turns, *counts, astuple(rules), assumptions]


def _from_data(data: list[Any]) -> Progress:
    games, turns, endings, losses, unit_stats, (*lists, dated), assumptions = data
    tally = Tally(
        games,
        turns,
        Counter({(side and Side(side), how): n for (side, how), n in endings}),
        Counter({Side(side): n for side, n in losses}),
        Counter({(Side(side), index, deed): n for (side, index, deed), n in unit_stats}),
    )
    applied, ignored, idle, house = map(tuple, lists)
    rules = RulesUsed(applied, ignored, idle, house, dated)
    return Progress(tally, rules, tuple(assumptions))
