"""The check of a price in whole battles."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from warwright.combat.state import Side
from warwright.core.errors import InputError, LimitError
from warwright.core.rules.book import Book
from warwright.core.rules.notes import Notes
from warwright.lab.duels.notes import MergedNotes, notes_data
from warwright.lab.matches.intervals import paired_interval
from warwright.lab.matches.match import TACTICIANS, Match, MatchRunner
from warwright.lab.prices.mirror_armies import MirrorArmies, PriceToCheck
from warwright.lab.prices.verdicts import verdict_on
from warwright.library.games import duels_of
from warwright.library.scenarios import open_scenario
from warwright.results.balance import BattleCheck
from warwright.tabletop.engine.state import BattleResult, GameSeed
from warwright.tabletop.table.scenario import Scenario
from warwright.workers.batches import Batch

_SCORES = {Side.A: 1.0, None: 0.5, Side.B: 0.0}


class _Schedule(NamedTuple):
    book: Book
    scenario: Scenario
    cases: Sequence[PriceToCheck]
    pairs: int
    seed: int


class _PairedSeed(GameSeed):
    """Both games of a pair have the same dice, as well as the same table."""

    def random(self, purpose: str) -> Random:
        return GameSeed(self.seed, self.number - self.number % 2).random(purpose)


def small_table(game: str) -> Scenario:
    """On a full table, a few slow units would spend the battle marching."""
    small = duels_of(game).scenario
    scenario = open_scenario(game, small)
    if small:
        return scenario
    return replace(scenario, width=40, depth=36, deployment=8, random_pieces=(2, 3))


def check_in_battles(
    book: Book,
    cases: Sequence[PriceToCheck],
    games: int,
    seed: int,
    batch: Batch,
    notes: MergedNotes | None = None,
) -> Iterator[BattleCheck | str]:
    """Each case's result, or why it has none. An odd number of games is rounded up."""
    schedule = _Schedule(book, small_table(book.game), cases, (games + 1) // 2, seed)
    played = batch.run(_play_pair, schedule, range(len(cases) * schedule.pairs))
    for case in cases:
        yield _summed_up(case, islice(played, schedule.pairs), notes)
    next(played, None)  # The batch reports its last task when it is asked for another.


def _play_pair(schedule: _Schedule, number: int) -> dict[str, Any]:
    """A worker's task: two games between the same armies, with the ends swapped."""
    book, seed, (case, pair) = schedule.book, schedule.seed, divmod(number, schedule.pairs)

    def play(scenario: Scenario) -> tuple[Notes, list[BattleResult]]:
        runner = MatchRunner(Match(book, forces, scenario, TACTICIANS, seed))
        return runner.notes, [runner.play(_PairedSeed(seed, 2 * pair + n)).result for n in (0, 1)]

    try:
        armies = MirrorArmies(book, schedule.cases[case], seed)
        forces = armies.forces(pair)
        try:
            notes, results = play(schedule.scenario)
        except LimitError:
            notes, results = play(open_scenario(book.game, None))
            notes.assume("table", "the usual one, for armies that need more room")
    except InputError as error:
        return {"why": str(error)}
    lost = {s: sum(each.losses[s] for each in results) * float(forces[s].total) for s in Side}
    return {
        "copies": armies.copies,
        "share": sum(_SCORES[each.winner] for each in results) / 2,
        "margin": (lost[Side.B] - lost[Side.A]) / 2,
        "notes": notes_data(notes),
    }


def _summed_up(
    case: PriceToCheck, played: Iterable[dict[str, Any]], notes: MergedNotes | None
) -> BattleCheck | str:
    pairs, shares, squares, margins, copies, why = 0, 0.0, 0.0, 0.0, 0, ""
    for pair in played:
        if why := why or pair.get("why", ""):
            continue
        pairs, copies = pairs + 1, pair["copies"]
        shares += pair["share"]
        squares += pair["share"] ** 2
        margins += pair["margin"]
        if notes:
            notes.add(pair["notes"])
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
        verdict=verdict_on(0.5, low, high),
    )
