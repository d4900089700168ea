"""A round's last run as products of matrices, for when it would take too many links."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property

import numpy as np

from warwright.combat.counts import Count
from warwright.combat.exact.cases import Cases
from warwright.combat.exact.runs.endings import Batch, Endings
from warwright.combat.exact.runs.transitions import Transitions
from warwright.combat.exact.spread import TooWideError
from warwright.combat.exact.tables import looked_up, tallied
from warwright.dice.distribution import Chances

_MOST_CELLS = 4_000_000
_MOST_IN_MATRICES = 6_000_000
_MOST_TARGETS = 40_000_000
_SMALL_MATRIX = 8_000
_ROWS_AT_A_TIME = 128
_MANY = 60
"""A row or a column holds many ways, and so is pruned while this much more likely than one."""

# What work costs, against following one link.
_MULTIPLYING = 0.015
_EACH_MATRIX = 1_500
_ROWS_IN_USE = 0.4


def is_worth_matrices(run: Transitions, ways: float, shared: Cases) -> bool:
    """Whether they are quicker than links, given the ways that all states can go before the run."""
    rows = min(ways, len(run.kinds) * shared.size * _ROWS_IN_USE)
    cost = rows * run.size * (run.before * _MULTIPLYING + 1) + run.kind_count * _EACH_MATRIX
    fits = run.kind_count * run.before * run.size <= _MOST_IN_MATRICES
    fits &= len(run.kinds) * shared.size * run.before <= _MOST_TARGETS
    return fits and cost < ways * run.mean_width


class LastRun:
    """Ways that agree in all but the case of the side to be struck are added up in one row."""

    def __init__(self, run: Transitions, shares: int, endings: Endings) -> None:
        self.run, self._endings = run, endings
        enemy, shared = np.divmod(np.arange(len(run.kinds) * shares), shares)
        self._shares, self._kinds = shares, run.kinds[enemy]
        self._ending_rows = run.enemy_case[enemy] * shares + shared
        self._lowest = np.full(len(enemy), run.before)
        """The lowest case that each row is linked at. Rows that are near in this go together."""

    def cells(self, enemy: Count, cases: Count, shared: Count) -> Count:
        """The targets to link some ways to, from the cases that they are in before the run."""
        rows = enemy * self._shares + shared
        np.minimum.at(self._lowest, rows, cases)
        return rows * self.run.before + cases

    def play(self, ways: Batch, unlikely: float) -> Iterable[Batch]:
        """From the chance of some `cells` to that of endings."""
        rows, before = self._in_rows(ways, unlikely)
        if not len(rows):
            return []
        kinds, slots = self._kinds[rows], self._endings.slots(self._ending_rows[rows])
        if self.run.before * self.run.size > _SMALL_MATRIX:
            return self._in_windows(before, kinds, slots, unlikely)
        after = np.empty((len(rows), self.run.size))
        for kind, part in _groups(kinds, len(rows)):
            np.dot(before[part], self.run.matrix(kind), out=after[part])
        return [Batch(self._endings.table.take(slots, axis=0), after)]

    def _in_windows(
        self, before: Chances, kinds: Count, slots: Count, unlikely: float
    ) -> Iterator[Batch]:
        """A few rows use only a window of the cases, and so only a window of their matrix."""
        (lowest, highest), ones = self._reach, np.ones(len(kinds))
        for kind, part in _groups(kinds, _ROWS_AT_A_TIME):
            cases = (ones[part] @ before[part] > unlikely * _MANY).nonzero()[0]
            if len(cases):
                used = slice(cases[0], cases[-1] + 1)
                reached = slice(min(lowest[used]), max(highest[used]))
                weights = before[part, used] @ self.run.matrix(kind)[used, reached]
                yield Batch(self._endings.table[slots[part], reached], weights)

    @cached_property
    def _reach(self) -> list[list[int]]:
        return [each.tolist() for each in self.run.reach()]

    def _in_rows(self, ways: Batch, unlikely: float) -> tuple[Count, Chances]:
        """The likely rows in order of kind, and the chance of each case in each."""
        width = self.run.before
        of_way = (ways.targets // width).astype(np.intp)
        totals = tallied(of_way, ways.weights, len(self._kinds))
        rows = np.flatnonzero(totals > unlikely * _MANY)
        if len(rows) * max(width, self.run.size) > _MOST_CELLS:
            raise TooWideError
        rows = rows[np.argsort(self._kinds[rows] * width + self._lowest[rows], kind="stable")]
        # The ways of the unlikely rows all go to one more row, which is dropped.
        places = np.full(len(totals), len(rows))
        places[rows] = np.arange(len(rows))
        cells = looked_up((places - np.arange(len(totals))) * width, of_way)
        cells += ways.targets
        return rows, tallied(cells, ways.weights, (len(rows) + 1) * width).reshape(-1, width)


def _groups(kinds: Count, most: int) -> Iterator[tuple[int, slice]]:
    """Each kind and its rows, in groups of no more than `most`."""
    first = 0
    for kind, rows in enumerate(np.bincount(kinds).tolist()):
        for start in range(first, first + rows, most):
            yield kind, slice(start, min(start + most, first + rows))
        first += rows
