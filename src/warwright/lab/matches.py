"""A match of many battles, on one process or several. The result is the same either way."""

from __future__ import annotations

import gc
import signal
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Mapping
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from itertools import islice
from typing import Any, NamedTuple

from warwright.combat.state import Side
from warwright.core.audit import Force
from warwright.core.book import Book
from warwright.core.notes import Notes, RulesUsed
from warwright.library.games import rules_of
from warwright.tabletop.batch import Played, Tally, play
from warwright.tabletop.field import Deal
from warwright.tabletop.scenario import Scenario

_AT_A_TIME = 4
"""The games in one errand: few enough for Ctrl-C to be prompt, and even, so that ends are fair."""
_SWEEP = 48
"""The games between full collections of garbage."""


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
            ignored=tuple(name for name in ours.ignored if name in theirs.ignored),
            house=tuple(sorted({*ours.house, *theirs.house})),
            data=ours.data,
        )
        assumptions = tuple(sorted({*self.assumptions, *later.assumptions}))
        return Progress(self.tally + later.tally, rules, assumptions)


class Umpire:
    """Plays the games of a match in this process."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self._since_sweep = 0
        self.notes = Notes(match.book)
        arena = rules_of(match.book.game).arena
        assert arena
        self.arena = arena(match.forces, self.notes)
        for force in match.forces.values():
            for entry in force.entries:
                if entry.pick.why:
                    self.notes.ignore(entry.name, "the whole unit, which cannot fight")

    def game(self, number: int, *, logged: bool = False) -> Played:
        match = self.match
        return play(self.arena, match.scenario, match.players, Deal(match.seed, number, logged))

    def games(self, numbers: range) -> Progress:
        progress = self.progress(map(self.game, numbers))
        # A finished battle is a web of cycles, and so is whatever a cache has dropped. Left to the
        # command line's seldom collections, they would pile up over thousands of games.
        self._since_sweep += len(numbers)
        if numbers:
            gc.collect(2 if self._since_sweep >= _SWEEP else 1)
            self._since_sweep %= _SWEEP
        return progress

    def progress(self, games: Iterable[Played]) -> Progress:
        tally = Tally()
        for played in games:
            tally.count(played)
        return Progress(tally, self.notes.rules_used(), self.notes.assumptions)


_WORKER: list[Umpire] = []


def _start_worker(match: Match) -> None:
    # Ctrl-C reaches every process, and is the first one's to deal with.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _WORKER[:] = [Umpire(match)]


def _errand(numbers: range) -> Progress:
    return _WORKER[0].games(numbers)


def play_all(umpire: Umpire, games: int, jobs: int) -> Generator[Progress, None, None]:
    """The games in order, a few at a time. If a worker dies, this process plays the rest."""
    done = 0
    jobs = min(jobs, games // _AT_A_TIME)
    if jobs > 1:
        try:
            for progress in _in_parallel(umpire.match, games, jobs):
                done += progress.tally.games
                yield progress
        except BrokenProcessPool:
            pass
    yield from map(umpire.games, _errands(done, games))


def _errands(first: int, games: int) -> Iterator[range]:
    return (range(n, min(games, n + _AT_A_TIME)) for n in range(first, games, _AT_A_TIME))


def _in_parallel(match: Match, games: int, jobs: int) -> Iterator[Progress]:
    errands = _errands(0, games)
    pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(match,))
    try:
        # Only a few errands wait at a time, so that memory does not grow with the games.
        waiting: deque[Future[Progress]] = deque()
        waiting.extend(pool.submit(_errand, numbers) for numbers in islice(errands, 4 * jobs))
        while waiting:
            yield waiting.popleft().result()
            waiting.extend(pool.submit(_errand, numbers) for numbers in islice(errands, 1))
    finally:
        pool.shutdown(cancel_futures=True)
