"""How a round ends from each pair of cases, worked out the first time that it comes up.

An ending is a verdict and a position, as one number. A verdict is who won the round, with the
chance of each value of `Plan.layer`. There are few verdicts, so those are multiplied out last.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterable
from math import prod
from typing import NamedTuple

import numpy as np

from warwright.combat.counts import Count
from warwright.combat.exact.cases import Cases
from warwright.combat.exact.chain import Chain
from warwright.combat.exact.plan import WAYS_TO_BREAK
from warwright.combat.exact.runs.ordering import Ordering
from warwright.combat.exact.spread import TooWideError
from warwright.combat.exact.tables import looked_up
from warwright.combat.exact.throws import ThrowTable
from warwright.combat.expressions import Operation, value_of, work_out
from warwright.combat.state import Side
from warwright.dice.distribution import Chances

_MOST_ENDINGS = 4_000_000
_MOST_CELLS = 20_000_000
_MOST_CODES = 1_000_000
_AT_A_TIME = 100_000
_SPARSE = 20
"""With so many endings for each way, the ways are multiplied out one by one."""
_WINS = 2


class Batch(NamedTuple):
    """Ways that a round has gone, in arrays of one shape."""

    targets: Count
    weights: Chances


class Verdicts:
    """Those that have come up in a fight."""

    def __init__(self, chain: Chain) -> None:
        self._positions, self._layers = prod(chain.shape), WAYS_TO_BREAK + chain.codes
        self._numbers: dict[tuple[float, ...], int] = {}
        self._table: Chances = np.zeros((_WINS + self._layers, 0))
        """For each verdict (columns): whether A won, whether B did, and each layer's chance."""
        self._used: list[int] = []
        """The rows that are not all 0."""

    def first_endings(self, margins: Count, layers: Count, chances: Chances) -> Count:
        """For each margin, given the layer and the chance of each result of a test (rows)."""
        verdicts = np.zeros((len(margins), _WINS + self._layers))
        verdicts[:, 0], verdicts[:, 1] = margins > 0, margins < 0
        np.add.at(verdicts, (np.arange(len(margins)), layers + _WINS), chances)
        known = self._numbers
        numbers = [known.setdefault(tuple(each), len(known)) for each in verdicts.tolist()]
        if len(known) * self._positions > _MOST_ENDINGS:
            raise TooWideError
        if len(known) > self._table.shape[1]:
            self._table = np.array(list(known)).T
            self._used = np.flatnonzero(self._table.any(axis=1)).tolist()
        return np.array(numbers, np.int32) * self._positions

    def add_up(self, ways: Iterable[Batch], layers: Chances) -> Chances:
        """Add some endings to layers of positions, and return the chances that A and B won.

        The batches may be made as they are wanted, but all their verdicts must have come up.
        """
        size, table = self._table.shape[1] * self._positions, self._table[self._used]
        rest, few, count = iter(ways), [], 0
        while count * _SPARSE < size and (batch := next(rest, None)):
            few.append(batch)
            count += batch.weights.size
        if not few:
            return np.zeros(_WINS)
        if is_sparse := count * _SPARSE < size:
            endings, weights = (np.concatenate(each, axis=None) for each in zip(*few, strict=True))
            verdicts, positions = np.divmod(endings, self._positions)
            flow = looked_up(table, verdicts) * weights
        else:
            totals = np.zeros(size)
            for each in itertools.chain(few, rest):
                np.add.at(totals, each.targets.ravel(), each.weights.ravel())
            flow = table @ totals.reshape(-1, self._positions)
        wins = np.zeros(_WINS)
        for row, chances in zip(self._used, flow, strict=True):
            if row < _WINS:
                wins[row] = chances.sum()
            elif is_sparse:
                np.add.at(layers[row - _WINS], positions, chances)
            else:
                layers[row - _WINS] += chances
        return wins


class Endings:
    """A table of endings, with a column for each case of the side that was struck last.

    A row is a case of the other side and a case of the shared values, as one number.
    """

    def __init__(
        self,
        chain: Chain,
        ordering: Ordering,
        cases: dict[Side, Cases],
        shared: Cases,
        verdicts: Verdicts,
    ) -> None:
        self._plan, self._shared, self._verdicts = ordering.plan, shared, verdicts
        side, test = ordering.runs[-1][0], ordering.test
        self._own, self._enemy = cases[side], cases[side.other]
        self._test = test and ThrowTable(chain.tables, test)
        self._before: list[Operation] = []
        self._after: list[Operation] = []
        """The arithmetic before the closing test and after it."""
        for each in ordering.ending.arithmetic:
            (self._after if test and each.throw == test.result.throw else self._before).append(each)
        inputs = [test.key if test else 0, self._plan.layer]
        inputs += [value for each in self._after for value in each.inputs]
        thrown = {test.result, *self._after} if test else set()
        self._read = [
            n for n in dict.fromkeys(inputs) if isinstance(n, Operation) and n not in thrown
        ]
        """With the sign of the margin, these settle a verdict. They are the digits of a code."""
        self._spans = [3, *(each.high - each.low + 1 for each in self._read)]
        rows = self._enemy.size * shared.size
        if rows * self._own.size > _MOST_CELLS or prod(self._spans) > _MOST_CODES:
            raise TooWideError
        self._firsts: Count = np.full(prod(self._spans), -1, np.int32)
        """For each code that has come up, its ending in the first position."""
        self._slots = np.full(rows, -1)
        self.table = np.empty((rows, self._own.size), np.int32)
        self._filled = 0

    @property
    def size(self) -> int:
        """In bytes."""
        return self.table[: self._filled].nbytes

    def slots(self, rows: Count) -> Count:
        """Where each row is in `table`. They are put there in the order that they come up."""
        slots = looked_up(self._slots, rows)
        if slots.min() >= 0:
            return slots
        wanted = np.zeros(len(self._slots), bool)
        wanted[rows] = True
        new = np.flatnonzero(wanted & (self._slots < 0))
        step = _AT_A_TIME // self._own.size + 1
        for part in (new[first : first + step] for first in range(0, len(new), step)):
            self.table[self._filled : self._filled + len(part)] = self._work_out(part)
            self._slots[part] = self._filled + np.arange(len(part))
            self._filled += len(part)
        return looked_up(self._slots, rows)

    def _work_out(self, rows: Count) -> Count:
        enemy, shared = np.divmod(rows[:, None], self._shared.size)
        values = (
            self._own.values | self._enemy.only(enemy).values | self._shared.only(shared).values
        )
        work_out(self._before, values)
        digits = [np.subtract(values[each], each.low, dtype=np.int32) for each in self._read]
        margins = value_of(self._plan.margin or 0, values)
        codes = np.zeros((len(rows), self._own.size), np.int32)
        for digit, span in zip([np.sign(margins) + 1, *digits], self._spans, strict=True):
            codes *= span
            codes += digit
        firsts = looked_up(self._firsts, codes)
        if firsts.min() < 0:
            self._add_verdicts(np.flatnonzero(np.bincount(codes[firsts < 0])))
            firsts = looked_up(self._firsts, codes)
        return firsts + value_of(self._plan.position, values)

    def _add_verdicts(self, codes: Count) -> None:
        signs, *digits = np.unravel_index(codes, self._spans)
        values: dict[Operation, Count] = {
            n: (each + n.low).astype(n.dtype) for n, each in zip(self._read, digits, strict=True)
        }
        chances = np.ones((1, len(codes)))
        if test := self._test:
            columns = test.columns(np.broadcast_to(value_of(test.throw.key, values), len(codes)))
            chances, result = test.chances[:, columns], test.throw.result
            values[result] = np.arange(len(chances), dtype=result.dtype)[:, None]
            work_out(self._after, values)
        layers = np.broadcast_to(value_of(self._plan.layer, values), chances.shape)
        self._firsts[codes] = self._verdicts.first_endings(signs - 1, layers, chances)
