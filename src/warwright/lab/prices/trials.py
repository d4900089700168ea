"""The check of a price in whole battles."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from math import sqrt
from random import Random
from typing import Any, NamedTuple

from warwright.combat.state import Side
from warwright.core.armies.audit import Force
from warwright.core.errors import InputError, LimitError
from warwright.core.rules.book import Book
from warwright.lab.duels.records import Gathered, Record
from warwright.lab.matches.match import Match, MatchRunner
from warwright.lab.prices.stakes import Case, Stakes
from warwright.library.games import duels_of
from warwright.library.scenarios import open_scenario
from warwright.results.balance import BattleCheck
from warwright.tabletop.engine.state import BattleResult, GameSeed
from warwright.tabletop.table.scenario import Scenario
from warwright.workers.batches import Batch

PLAYER = "tactician"

_Z = 1.959964
_SCORES = {Side.A: 1.0, None: 0.5, Side.B: 0.0}


class _Docket(NamedTuple):
    book: Book
    scenario: Scenario
    cases: Sequence[Case]
    pairs: int
    seed: int


class _Paired(GameSeed):
    """Both games of a pair have the same dice, as well as the same table."""

    def random(self, purpose: str) -> Random:
        return GameSeed(self.seed, self.number - self.number % 2).random(purpose)


def ground(game: str) -> Scenario:
    """On a full table, a few slow units would spend the battle marching."""
    small = duels_of(game).scenario
    scenario = open_scenario(game, small)
    if small:
        return scenario
    return replace(scenario, width=40, depth=36, deployment=8, random_pieces=(2, 3))


def trials(
    book: Book,
    cases: Sequence[Case],
    games: int,
    seed: int,
    batch: Batch,
    records: Gathered | None = None,
) -> Iterator[BattleCheck | str]:
    """Each case's trial, or why it has none. An odd number of games is made up to a pair."""
    docket = _Docket(book, ground(book.game), cases, (games + 1) // 2, seed)
    played = batch.run(_pair, docket, range(len(cases) * docket.pairs))
    for case in cases:
        yield _trial(case, islice(played, docket.pairs), records)
    next(played, None)  # The batch reports its last task when it is asked for another.


def _pair(docket: _Docket, number: int) -> dict[str, Any]:
    """Two games between the same armies, with the ends swapped."""
    case, pair = divmod(number, docket.pairs)
    try:
        stakes = Stakes(docket.book, docket.cases[case], docket.seed)
        forces = stakes.forces(pair)
        try:
            runner, verdicts = _played(docket, forces, docket.scenario, pair)
        except LimitError:
            runner, verdicts = _played(docket, forces, open_scenario(docket.book.game, None), pair)
            runner.notes.assume("table", "the usual one, for armies that need more room")
    except InputError as error:
        return {"why": str(error)}
    lost = {s: sum(each.losses[s] for each in verdicts) * float(forces[s].total) for s in Side}
    used = runner.notes.rules_used()
    record: Record = {
        "applied": [*used.applied],
        "ignored": [*used.ignored],
        "idle": [*used.idle],
        "heeded": runner.notes.heeded(),
        "house": [*used.house],
        "assumptions": [*runner.notes.assumptions],
    }
    return {
        "copies": stakes.copies,
        "share": sum(_SCORES[each.winner] for each in verdicts) / 2,
        "margin": (lost[Side.B] - lost[Side.A]) / 2,
        "record": record,
    }


def _played(
    docket: _Docket, forces: Mapping[Side, Force[Any]], scenario: Scenario, pair: int
) -> tuple[MatchRunner, list[BattleResult]]:
    players = dict.fromkeys(Side, PLAYER)
    runner = MatchRunner(Match(docket.book, forces, scenario, players, docket.seed))
    seeds = (_Paired(docket.seed, 2 * pair + game) for game in (0, 1))
    return runner, [runner.play(seed).result for seed in seeds]


def _trial(
    case: Case, played: Iterable[dict[str, Any]], records: Gathered | None
) -> BattleCheck | str:
    pairs, shares, squares, margins, copies, why = 0, 0.0, 0.0, 0.0, 0, ""
    for pair in played:
        if why := why or pair.get("why", ""):
            continue
        pairs, copies = pairs + 1, pair["copies"]
        shares += pair["share"]
        squares += pair["share"] ** 2
        margins += pair["margin"]
        if records:
            records.add(pair["record"])
    if why:
        return why
    low, high = paired_interval(pairs, shares, squares)
    return BattleCheck(
        price=case.subject.price or 0,
        copies=copies,
        games=2 * pairs,
        share=shares / pairs,
        interval=(low, high),
        margin=round(margins / pairs, 2) + 0.0,
        verdict="underpriced" if low > 0.5 else "overpriced" if high < 0.5 else "fair",
    )


def paired_interval(pairs: int, shares: float, squares: float) -> tuple[float, float]:
    """95%, from the sum of the pairs' shares and of their squares. A pair is one observation.

    As in Agresti and Coull's interval, about two won pairs and two lost ones are added, so that a
    few pairs that happen to agree prove nothing.
    """
    count = pairs + _Z**2
    mean, square = ((total + _Z**2 / 2) / count for total in (shares, squares))
    half = _Z * sqrt((square - mean**2) / count)
    return max(0.0, mean - half), min(1.0, mean + half)
