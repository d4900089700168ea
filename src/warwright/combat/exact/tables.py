"""A step's dice, tabulated for each different tuple of counts that it reads."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod

import numpy as np

from warwright.combat.counts import Count
from warwright.combat.steps import DiceStep, Strike, Test
from warwright.dice.distribution import Chances
from warwright.dice.exact import ExactCalculator, NoSpillCalculator

NEGLIGIBLE = 1e-18
"""A hundredth of the gap between floats near 1: adding it to a total chance changes nothing."""
UNOCCUPIED = NEGLIGIBLE * 1e-3
"""The same for one state of many, whose chances would add up."""

_COUNTED_UP_TO = 1 << 16
_SMALL_STEP = 50
_BITS = 31
_ROOM_TO_COUNT = 4
_SMALL_CODES = 1 << 31
_ONLY = np.zeros(1, np.intp)


def distinct(counts: Sequence[Count]) -> tuple[list[tuple[int, ...]], Count, Count]:
    """The different tuples among broadcast counts.

    Returns the tuples, a code for each entry, and for each code the index of its tuple. So a
    table with a row for each tuple is read as `table[index_of][codes]`, the small step first.
    """
    codes, lows, spans = _packed(counts)
    if codes is None:
        return [tuple(lows)], 0, _ONLY
    if prod(spans) <= _COUNTED_UP_TO:
        present = _present(codes, prod(spans))
        index_of = np.zeros(present[-1] + 1, np.intp)
        index_of[present] = np.arange(len(present))
        if len(index_of) * _SMALL_STEP > codes.size:
            codes, index_of = index_of.take(codes), np.arange(len(present))
    else:
        present, inverse = np.unique(codes, return_inverse=True)
        codes, index_of = inverse.reshape(codes.shape), np.arange(len(present))
    digits = np.unravel_index(present, spans)
    columns = [(digit + low).tolist() for digit, low in zip(digits, lows, strict=True)]
    return list(zip(*columns, strict=True)), codes.astype(np.intp, copy=False), index_of


def numbered(counts: Sequence[Count], length: int) -> tuple[Count, Count]:
    """Number the different tuples among flat arrays of counts, in ascending order.

    Returns the number of each entry, and for each number an entry that has it.
    """
    codes: Count = np.zeros(length, np.int32)
    size = 1
    for count in counts:
        low = int(count.min())
        span = int(count.max()) - low + 1
        if span > 1:
            if size > 1 and size * span > length * _ROOM_TO_COUNT + _COUNTED_UP_TO:
                codes, examples = _renumbered(codes, size)
                size = len(examples)
            size *= span
            kind = np.int32 if max(size, abs(low) + span) < _SMALL_CODES else np.int64
            codes = np.multiply(codes, span, dtype=kind)
            codes += np.subtract(count, low, dtype=kind)
    return _renumbered(codes, size)


def _renumbered(codes: Count, size: int) -> tuple[Count, Count]:
    if size > len(codes) * _SMALL_STEP + _COUNTED_UP_TO:
        _, examples, numbers = np.unique(codes, return_index=True, return_inverse=True)
        return numbers, examples
    codes = codes.astype(np.intp, copy=False)
    found: Count = np.zeros(size, np.int32)
    found[codes] = np.arange(1, len(codes) + 1, dtype=np.int32)
    present = np.flatnonzero(found > 0)
    examples = found[present] - 1
    found[present] = np.arange(len(present))
    return looked_up(found, codes).astype(np.intp), examples


def _packed(counts: Sequence[Count]) -> tuple[Count | None, list[int], list[int]]:
    """Each entry's counts as the digits of one number, and each digit's lowest count and span."""
    lows: list[int] = []
    spans: list[int] = []
    codes: Count = None
    for count in counts:
        varies = type(count) is np.ndarray
        low, high = (int(count.min()), int(count.max())) if varies else (int(count), int(count))
        lows.append(low)
        spans.append(high - low + 1)
        if high > low:
            kind = np.int32 if prod(spans) <= _COUNTED_UP_TO else np.int64
            digit = np.subtract(count, low, dtype=kind) if low else count.astype(kind, copy=False)
            codes = digit if codes is None else np.multiply(codes, spans[-1], dtype=kind) + digit
    return codes, lows, spans


def _present(codes: Count, size: int) -> Count:
    if size > _BITS:
        return np.bincount(codes.ravel()).nonzero()[0]
    # Setting a bit for each code is four times as quick as counting them.
    bits = int(np.bitwise_or.reduce(1 << codes, axis=None))
    return np.array([code for code in range(size) if bits >> code & 1])


def looked_up(table: Count, columns: Count) -> Count:
    """The columns must be in the table: "clip" is only there to be quicker than checking them."""
    return table.take(columns, axis=-1, mode="clip")


def tallied(index: Count, weights: Chances, size: int) -> Chances:
    """The weight at each of `size` values of a flat index."""
    return np.bincount(index, weights, size).astype(np.float64, copy=False)


def stops_at_a_model(step: Strike) -> bool:
    """Whether what a strike removes depends on the wounds that the wounded model carries."""
    pools = step.target.pools
    return not step.spills and any(pool.models > 1 for pool in pools)


class Tables:
    """The tabulated steps of one fight."""

    def __init__(self) -> None:
        self._plain = ExactCalculator()
        self._no_spill: dict[int, NoSpillCalculator] = {}
        self._rows: dict[DiceStep, dict[tuple[int, ...], Chances]] = {}
        self._stacks: dict[tuple[object, ...], Chances] = {}

    def table(self, step: DiceStep, keys: list[tuple[int, ...]], most: int | None) -> Chances:
        """A row for each key, of the chance of each result. Results past `most` count as `most`.

        The key of a strike starts with the exposed pool and the wounds on its wounded model.
        """
        table = self._stacks.get((step, most, *keys))
        if table is None:
            known = self._rows.setdefault(step, {})
            for key in keys:
                if key not in known:
                    known[key] = self._calculate(step, key)
            table = self._stacks[step, most, *keys] = stacked([known[k] for k in keys], most)
        return table

    def _calculate(self, step: DiceStep, key: tuple[int, ...]) -> Chances:
        if not isinstance(step, Strike):
            return self._plain.chances(
                (step.result if isinstance(step, Test) else step.wounds)(*key)
            )
        pool = step.target.pools[key[0]]
        tree = step.blows(pool, *key[2:])
        if step.spills or pool.models == 1:
            return self._plain.chances(tree)
        if pool.wounds not in self._no_spill:
            self._no_spill[pool.wounds] = NoSpillCalculator(pool.wounds)
        removed: Chances = self._no_spill[pool.wounds].chances(tree)[key[1]]
        return removed


def stacked(rows: list[Chances], most: int | None) -> Chances:
    table = np.zeros((len(rows), max(map(len, rows))))
    for index, row in enumerate(rows):
        table[index, : len(row)] = row
    if most is None:
        return table
    # The far tail of a big volley is dropped into its last likely result, so nothing is lost.
    last = min(most, int((table.max(axis=0) > NEGLIGIBLE).nonzero()[0][-1]))
    if last + 1 < table.shape[1]:
        table[:, last] = table[:, last:].sum(axis=1)
    return table[:, : last + 1]
