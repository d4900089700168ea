"""The legal lists that the best one is measured against: a greedy pick, and random ones."""

from __future__ import annotations

from random import Random

from warwright.lab.optimiser.candidates import by_design
from warwright.lab.optimiser.limits import LinearLimit, at_most
from warwright.lab.optimiser.search import Search

SAME_COST = 0.03
"""A rival list costs within this share of the best one."""


def greedy_list(search: Search, points: float) -> list[int]:
    """Take as many as the rules allow of the best value for points, then of the next best."""
    partial, candidates = _PartialList(search, points), search.candidates
    value = [search.request.mean(each.worth) / (each.points or 1) for each in candidates]
    for n in sorted(range(len(candidates)), key=lambda n: -value[n]):
        while candidates[n].points and partial.take(n):
            pass
    return partial.finished


def random_list(search: Search, random: Random, points: float) -> list[int]:
    """Keep drawing a design, and a loadout and size for it, while the list can still be legal."""
    partial, designs = _PartialList(search, points), by_design(search.candidates)
    while open_to := [numbers for numbers in designs.values() if numbers]:
        numbers = random.choice(open_to)
        n = random.choice(numbers)
        if not (search.candidates[n].points and partial.take(n)):
            numbers.remove(n)
    return partial.finished


class _PartialList:
    """A list in the making, and one legal way to finish it."""

    def __init__(self, search: Search, points: float) -> None:
        costs = dict(enumerate(candidate.points for candidate in search.candidates))
        self._most = min(search.request.validator.limit, points * (1 + SAME_COST))
        window = (
            LinearLimit("cost", costs, points * (1 - SAME_COST)),
            at_most("cost", costs, self._most),
        )
        self._search, self._costs, self._solver = search, costs, search.solver(window)
        self._taken: list[int] = []
        found = search.legal(self._solver)
        assert found
        self.finished = found.taken

    def take(self, n: int) -> bool:
        copies = self._taken.count(n) + 1
        if sum(self._costs[each] for each in (*self._taken, n)) > self._most:
            return False
        self._solver.require(n, copies)
        if self.finished.count(n) < copies:
            if not (found := self._search.legal(self._solver)):
                self._solver.require(n, copies - 1)
                return False
            self.finished = found.taken
        self._taken.append(n)
        return True
