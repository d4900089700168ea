"""The legal lists that the best one is measured against: a greedy pick, and random ones."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from warwright.lab.optimiser.limits import Limit, at_most
from warwright.lab.optimiser.outfits import Enemy
from warwright.lab.optimiser.recruits import mean
from warwright.lab.optimiser.search import Search

SAME_COST = 0.03
"""A rival list costs within this share of the best one."""


def greedy_list(search: Search, enemies: Sequence[Enemy], points: float) -> list[int]:
    """As many as the rules allow of the best value for points, then of the next, and so on."""
    draft, recruits = _Draft(search, points), search.recruits
    value = [mean(r.worth, enemies) / (r.points or 1) for r in recruits]
    for n in sorted(range(len(recruits)), key=lambda n: -value[n]):
        while recruits[n].points and draft.take(n):
            pass
    return draft.finished


def random_list(search: Search, random: Random, points: float) -> list[int]:
    """Any design, then any of its outfits and sizes, for as long as a legal list can follow."""
    draft, designs = _Draft(search, points), dict[object, list[int]]()
    for n, recruit in enumerate(search.recruits):
        designs.setdefault(recruit.kind, []).append(n)
    while open_to := [numbers for numbers in designs.values() if numbers]:
        numbers = random.choice(open_to)
        n = random.choice(numbers)
        if not (search.recruits[n].points and draft.take(n)):
            numbers.remove(n)
    return draft.finished


class _Draft:
    """A list in the making, and one legal way to finish it."""

    def __init__(self, search: Search, points: float) -> None:
        costs = dict(enumerate(recruit.points for recruit in search.recruits))
        self._most = min(search.clerk.limit, points * (1 + SAME_COST))
        window = Limit("cost", costs, points * (1 - SAME_COST)), at_most("cost", costs, self._most)
        self._search, self._costs, self._programme = search, costs, search.programme(window)
        self._taken: list[int] = []
        found = search.legal(self._programme)
        assert found
        self.finished = found.taken

    def take(self, n: int) -> bool:
        copies = self._taken.count(n) + 1
        if sum(self._costs[each] for each in (*self._taken, n)) > self._most:
            return False
        self._programme.insist(n, copies)
        if self.finished.count(n) < copies:
            if not (found := self._search.legal(self._programme)):
                self._programme.insist(n, copies - 1)
                return False
            self.finished = found.taken
        self._taken.append(n)
        return True
