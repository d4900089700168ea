"""The whole battles of `optimise`: its list against random ones, a greedy one and real ones."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil
from random import Random
from typing import Any, NamedTuple

from warwright.api.armies.lists import PricedArmy
from warwright.combat.state import Side
from warwright.core.armies.audit import Force
from warwright.core.armies.coverage import LEAST_FIELDED
from warwright.core.armies.lists import Army
from warwright.core.names import listed
from warwright.lab.matches.intervals import wilson
from warwright.lab.matches.match import TACTICIANS, Match, play_for_winners
from warwright.lab.optimiser.assemble import assemble, in_order
from warwright.lab.optimiser.planning import ListPlan
from warwright.lab.optimiser.rivals import SAME_COST, greedy_list, random_list
from warwright.library.games import sample_armies
from warwright.library.scenarios import open_scenario
from warwright.results.optimise import RivalScore
from warwright.views.reports.coverage import share
from warwright.workers.batches import Batch

_MOST_RANDOM_LISTS = 50
_GAMES_TO_A_RANDOM_LIST, _GAMES_TO_A_TASK = 2, 4
"""Both are even, so that each army has each end of the table equally often."""


class _Rival(NamedTuple):
    name: str
    kind: str
    forces: list[Force[Any]]
    """There are several only for the random lists, which take turns."""


def play_rivals(
    ours: PricedArmy, plan: ListPlan, enemies: Sequence[Army], games: int, seed: int, batch: Batch
) -> tuple[RivalScore, ...]:
    """Play `games` against each kind of rival. It adds to the plan's assumptions and warnings."""
    scenario = open_scenario(ours.book.game, None)
    rivals = list(_rivals(ours, plan, enemies, games, seed))
    kinds = Counter(rival.kind for rival in rivals)
    matches: list[Match] = []
    tasks, rows = [], []
    for row, (_, kind, forces) in enumerate(rivals):
        numbers = range(ceil(games / kinds[kind]))
        step = _GAMES_TO_A_RANDOM_LIST if len(forces) > 1 else _GAMES_TO_A_TASK
        for n, first in enumerate(numbers[::step]):
            tasks.append((len(matches) + n % len(forces), numbers[first : first + step]))
            rows.append(row)
        for force in forces:
            sides = {Side.A: ours.force, Side.B: force}
            matches.append(Match(ours.book, sides, scenario, TACTICIANS, seed))
    winners = [Counter[Side | None]() for _ in rivals]
    for row, found in zip(rows, batch.run(play_for_winners, matches, tasks), strict=True):
        if isinstance(found, str):
            plan.warnings.append(f"{rivals[row].name}: some games were not played. {found}")
        else:
            winners[row].update(found)
    plan.assumptions += (
        f"battles: {scenario.name}, with both armies handled by the computer's tactician",
        f"battles: random and greedy lists cost within {SAME_COST:.0%} of this one",
        "battles: the sample armies of this points limit, if there are any, share their games",
    )
    return tuple(map(_score, rivals, winners))


def _rivals(
    ours: PricedArmy, plan: ListPlan, enemies: Sequence[Army], games: int, seed: int
) -> Iterator[_Rival]:
    search, validator, random = plan.search, plan.request.validator, Random(seed)

    def force(taken: Sequence[int]) -> Force[Any]:
        return validator.force(assemble(in_order(search.candidates[n] for n in taken), validator))

    lists = min(ceil(games / _GAMES_TO_A_RANDOM_LIST), _MOST_RANDOM_LISTS)
    drawn = [force(random_list(search, random, ours.total)) for _ in range(lists)]
    yield _Rival("Random lists", "random", drawn)
    yield _Rival("A greedy pick", "greedy", [force(greedy_list(search, ours.total))])
    armies = [(army, "enemy") for army in enemies]
    for record in sample_armies().values():
        is_matched = (record["game"], record["limit"]) == (ours.army.game, ours.army.limit)
        if is_matched and all(record["name"] != army.name for army in enemies):
            armies.append((ours.library.army(record["name"]), "sample"))
    for army, kind in armies:
        priced = PricedArmy(army, ours.library, ours.house)
        if why := too_little_fielded(priced):
            plan.warnings.append(f"No battles are played against {army.name}, as {why}.")
        else:
            yield _Rival(army.name, kind, [priced.force])


def too_little_fielded(priced: PricedArmy) -> str | None:
    """Why an army can be given no rating or win rate, or None if it can."""
    fielded = priced.coverage.fielded
    if fielded >= LEAST_FIELDED:
        return None
    without = listed(list(dict.fromkeys(entry.name for entry in priced.absent())))
    return f"only {share(fielded)} of its points can take the table: it would be without {without}"


def _score(rival: _Rival, winners: Counter[Side | None]) -> RivalScore:
    won, lost, drawn = winners[Side.A], winners[Side.B], winners[None]
    decided = won + lost
    rate, interval = (won / decided, wilson(won, decided)) if decided else (None, (0.0, 1.0))
    return RivalScore(rival.name, rival.kind, won, lost, drawn, rate, interval)
