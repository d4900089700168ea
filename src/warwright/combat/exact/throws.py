"""The dice of one step of a recorded round, and their chances."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod

import numpy as np

from warwright.combat.counts import Count
from warwright.combat.exact.tables import NEGLIGIBLE, Tables, stacked
from warwright.combat.expressions import Operation, UntraceableError, bounds, settled
from warwright.combat.steps import DiceStep, Test
from warwright.dice.distribution import Chances

_MOST_KEYS = 1 << 22


class Throw:
    """One step's dice."""

    def __init__(self, step: DiceStep, counts: Sequence[Count], result: Operation) -> None:
        self.step = step
        self.result = result
        self._lows = [bounds(count)[0] for count in counts]
        self.spans = [high - low + 1 for low, high in map(bounds, counts)] or [1]
        if prod(self.spans) > _MOST_KEYS:
            raise UntraceableError
        key: Count = 0
        for count, low, span in zip(counts, self._lows, self.spans, strict=False):
            key = key * span + (count - low)
        self.key = settled(key)
        """The counts that it reads, as the digits of one number."""

    def counts(self, keys: Count) -> list[tuple[int, ...]]:
        """The counts that each key stands for."""
        digits = np.stack(np.unravel_index(keys, self.spans), axis=1)[:, : len(self._lows)]
        return [tuple(counts) for counts in (digits + self._lows).tolist()]


class HighTestError(Exception):
    """A test can come to more than its plan allows for."""

    def __init__(self, step: DiceStep, highest: int) -> None:
        self.step, self.highest = step, highest


class ThrowTable:
    """A throw's table, as its keys come up. Keys with the same chances share a column, never 0."""

    def __init__(self, tables: Tables, throw: Throw) -> None:
        self._tables, self.throw = tables, throw
        self._columns = np.zeros(prod(throw.spans), np.intp)
        self._rows: list[Chances] = [np.zeros(1)]
        self._known: dict[bytes, int] = {}

    def columns(self, keys: Count) -> Count:
        keys = keys.astype(np.intp)
        columns = self._columns.take(keys, mode="clip")
        if columns.min():
            return columns
        self._add(np.flatnonzero(np.bincount(keys[columns == 0])))
        return self._columns.take(keys, mode="clip")

    def _add(self, keys: Count) -> None:
        throw = self.throw
        most = None if isinstance(throw.step, Test) else throw.result.high
        rows = self._tables.table(throw.step, throw.counts(keys), most)
        if rows.shape[1] > throw.result.high + 1:
            raise HighTestError(throw.step, rows.shape[1] - 1)
        for key, row in zip(keys.tolist(), rows, strict=True):
            chances = row.tobytes().rstrip(b"\0")
            if chances not in self._known:
                self._known[chances] = len(self._rows)
                self._rows.append(row)
            self._columns[key] = self._known[chances]
        table = stacked(self._rows, None)
        self.results = np.flatnonzero(table.any(axis=0)).astype(throw.result.dtype)
        """Those that have any chance."""
        self.chances = table.T.copy()
        unused = (table[:, ::-1] > NEGLIGIBLE).argmax(axis=1)
        self.widths = (len(self.chances) - unused).astype(np.int16)
        """For each column, how many results are worth following."""
