"""The whole battles of `optimise`: its list against random ones, a greedy one and real ones."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from warwright.api.armies.lists import PricedArmy
from warwright.api.battles.series import wilson
from warwright.core.armies.audit import Force
from warwright.core.armies.coverage import LEAST_FIELDED
from warwright.core.armies.lists import Army
from warwright.core.names import listed
from warwright.lab.optimiser.assemble import in_order, marshalled
from warwright.lab.optimiser.outfits import Enemy
from warwright.lab.optimiser.planning import Plan
from warwright.lab.optimiser.rivals import SAME_COST, greedy_list, random_list
from warwright.lab.optimiser.trials import AT_A_TIME, Trials, play
from warwright.library.coverage import is_fielded
from warwright.library.games import sample_armies
from warwright.library.house import House
from warwright.library.resolve import Library
from warwright.library.scenarios import open_scenario
from warwright.results.optimise import RivalScore
from warwright.views.reports.coverage import share
from warwright.workers.batches import Batch

MOST_BATTLES = 10_000
MOST_RANDOM_LISTS = 50

_EACH_END = 2


class Rivalry:
    def __init__(self, games: int, enemies: Sequence[Army], library: Library, house: House) -> None:
        self._games, self._enemies, self._library, self._house = games, enemies, library, house
        self.assumptions: list[str] = []
        self.warnings: list[str] = []

    def play(
        self, ours: PricedArmy, plan: Plan, enemies: Sequence[Enemy], batch: Batch, seed: int
    ) -> tuple[RivalScore, ...]:
        search, clerk = plan.search, plan.search.clerk

        def force(taken: Sequence[int]) -> Force[Any]:
            return clerk.force(marshalled(in_order(search.recruits[n] for n in taken), clerk))

        lists = min(-(-self._games // _EACH_END), MOST_RANDOM_LISTS)
        random = Random(seed)
        drawn = [force(random_list(search, random, ours.total)) for _ in range(lists)]
        rivals = [
            ("Random lists", "random", drawn),
            ("A greedy pick", "greedy", [force(greedy_list(search, enemies, ours.total))]),
        ]
        for army, kind in self._armies(ours.army):
            priced = PricedArmy(army, self._library, self._house)
            if why := too_little_fielded(priced):
                self.warnings.append(f"No battles are played against {army.name}, as {why}.")
            else:
                rivals.append((army.name, kind, [priced.force]))
        forces: list[Force[Any]] = []
        errands, rows = [], []
        kinds = Counter(kind for _, kind, _ in rivals)
        for row, (_, kind, group) in enumerate(rivals):
            games = -(-self._games // kinds[kind])
            step = _EACH_END if len(group) > 1 else AT_A_TIME
            for n, first in enumerate(range(0, games, step)):
                errands.append((len(forces) + n % len(group), first, min(games, first + step)))
                rows.append(row)
            forces += group
        scenario = open_scenario(ours.book.game, None)
        trials = Trials(ours.book, scenario, seed, ours.force, tuple(forces))
        tallies = [[0, 0, 0] for _ in rivals]
        for row, more in zip(rows, batch.run(play, trials, errands), strict=True):
            if isinstance(more, str):
                self.warnings.append(f"{rivals[row][0]}: some games were not played. {more}")
            else:
                tallies[row] = [so_far + n for so_far, n in zip(tallies[row], more, strict=True)]
        self.assumptions += (
            f"battles: {scenario.name}, with both armies handled by the computer's tactician",
            f"battles: random and greedy lists cost within {SAME_COST:.0%} of this one",
            "battles: the sample armies of this points limit, if there are any, share their games",
        )
        return tuple(_trial(*rival[:2], *t) for rival, t in zip(rivals, tallies, strict=True))

    def _armies(self, ours: Army) -> Iterator[tuple[Army, str]]:
        yield from ((army, "enemy") for army in self._enemies)
        met = {army.name for army in self._enemies}
        for record in sample_armies().values():
            is_matched = (record["game"], record["limit"]) == (ours.game, ours.limit)
            if is_matched and record["name"] not in met:
                yield self._library.army(record["name"]), "sample"


def too_little_fielded(priced: PricedArmy) -> str | None:
    """Why an army can be given no rating or win rate, if it cannot."""
    fielded, force = priced.coverage.fielded, priced.force
    if fielded >= LEAST_FIELDED:
        return None
    absent = (entry.name for entry in force.entries if not is_fielded(entry, force, priced.book))
    without = listed(list(dict.fromkeys(absent)))
    return f"only {share(fielded)} of its points can take the table: it would be without {without}"


def _trial(rival: str, kind: str, won: int, lost: int, drawn: int) -> RivalScore:
    if not won + lost:
        return RivalScore(rival, kind, won, lost, drawn, None, (0.0, 1.0))
    return RivalScore(rival, kind, won, lost, drawn, won / (won + lost), wilson(won, won + lost))
