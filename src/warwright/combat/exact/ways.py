"""One round, played on the chance that waits in every state at once.

`spread.py` keeps apart the states that a round begins in. Here the ways that it has gone are
added together after a throw, as soon as the rest of the round cannot tell them apart.
"""

from __future__ import annotations

import numpy as np

from warwright.combat.counts import Count
from warwright.combat.exact.cases import Cases, Change, first_cases
from warwright.combat.exact.chain import Chain
from warwright.combat.exact.merging import Thrown, merged
from warwright.combat.exact.plan import Plan
from warwright.combat.exact.spread import TooWideError
from warwright.combat.exact.tables import looked_up, numbered
from warwright.combat.exact.throws import ThrowTable
from warwright.combat.expressions import BOTH_SIDES, Input, Operation
from warwright.combat.state import Side
from warwright.dice.distribution import Chances

MOST_WAYS = 4_000_000

_GROWTH = 3
"""Ways are added together once there would be this many times as many as when they last were."""


class TooManyWaysError(TooWideError):
    """The round would pass `MOST_WAYS`: try fewer states at a time."""


class Ways:
    """A list of ways that a round has gone, each a chance, a case of each side, and some values."""

    def __init__(self, chain: Chain, plan: Plan) -> None:
        self.plan, self._schedule = plan, plan.schedule()
        shared = (self._schedule.new[n, BOTH_SIDES] for n in range(len(plan.throws) + 1))
        self._last_user = {value: each for new in shared for each in new for value in each.inputs}
        """For each input of the arithmetic of both sides, unless it is wanted for itself."""
        for value in (*(throw.key for throw in plan.throws), plan.end, plan.margin or 0):
            self._last_user.pop(value, None)
        self._dice = [ThrowTable(chain.tables, throw) for throw in plan.throws]
        self._changes: dict[tuple[int, Side], Change] = {}
        self._first: dict[Side, tuple[Count, Cases]] = {}
        for side in Side:
            cases, table = first_cases(plan, self._schedule, side)
            self._first[side] = np.broadcast_to(cases, chain.shape).ravel(), table
        self.work = 0
        """The results of throws that the last `play` followed."""

    def play(self, occupied: Count, mass: Chances, unlikely: float, ends: Chances) -> list[float]:
        """From some positions and their chances, add the chance of each `Plan.end` to `ends`.

        Ways below `unlikely` are left out. Returns the chances that `Plan.margin` is above 0 and
        below it.
        """
        plan, self._unlikely = self.plan, unlikely
        self._weights: Chances = mass.copy()
        self._merged, self.work = len(occupied), 0
        self._cases = {side: cases.take(occupied) for side, (cases, _) in self._first.items()}
        self._tables = {side: table for side, (_, table) in self._first.items()}
        self._values: dict[Operation, Count] = {}
        self._work_out(0)
        for number, (throw, dice) in enumerate(zip(plan.throws, self._dice, strict=True), 1):
            if not self._weights.size:
                return [0.0, 0.0]
            columns = dice.columns(self._array(throw.key))
            if number > plan.last_wounds:
                self._closing_test(throw.result, dice, columns)
            else:
                self._throw(number, dice, columns)
            self._work_out(number)
        index = np.broadcast_to(self._value(plan.end), self._weights.shape)
        np.add.at(ends, index.ravel(), self._weights.ravel())
        wins = [0.0, 0.0]
        if plan.margin is not None:
            margin = self._array(plan.margin)
            weights = self._weights.sum(axis=tuple(range(self._weights.ndim - margin.ndim)))
            wins = [float((weights * won).sum()) for won in (margin > 0, margin < 0)]
        self._values, self._cases, self._weights = {}, {}, np.zeros(0)
        return wins

    def _value(self, value: Input) -> Count:
        if not isinstance(value, Operation):
            return value
        if value not in self._values:
            side: Count = value.sides
            self._values[value] = looked_up(self._tables[side].values[value], self._cases[side])
        return self._values[value]

    def _array(self, value: Input) -> Count:
        if isinstance(value, Operation):
            return self._value(value)
        return np.full(self._weights.shape[-1], value)

    def _work_out(self, number: int) -> None:
        values, last_user = self._values, self._last_user
        for each in self._schedule.new[number, BOTH_SIDES]:
            first, second = each.inputs
            values[each] = each.apply(self._value(first), self._value(second))
            for used in each.inputs:
                # Memory that is freed at once is used again while it is still in the cache.
                if isinstance(used, Operation) and last_user.get(used) is each:
                    values.pop(used, None)

    def _closing_test(self, result: Operation, dice: ThrowTable, columns: Count) -> None:
        """Nothing more is added together, so the results can take an axis of their own."""
        weights = self._weights
        if weights.size * len(dice.results) > MOST_WAYS:
            raise TooManyWaysError
        columns = columns.reshape((1,) * (weights.ndim - columns.ndim) + columns.shape)
        chances = looked_up(dice.chances[dice.results], columns)
        self._weights = np.multiply(chances, weights, out=chances if weights.ndim == 1 else None)
        self._values[result] = dice.results.reshape(-1, *[1] * weights.ndim)
        self.work += self._weights.size

    def _throw(self, number: int, dice: ThrowTable, columns: Count) -> None:
        result = self.plan.throws[number - 1].result
        self._values = {
            each: self._values[each] for each in self._schedule.kept[number, BOTH_SIDES]
        }
        own: Change | None = None
        for side in Side:
            if side == result.sides:
                own = self._change(number, side, len(dice.chances))
                self._tables[side] = own.after
            elif len(self._schedule.kept[number, side]) < len(self._tables[side].values):
                # The side has less to remember, and so some of its cases have become one.
                other = self._change(number, side, 1)
                self._tables[side] = other.after
                self._cases[side] = looked_up(other.following[0], self._cases[side])
        if len(dice.chances) == 1:
            self._note_results(result, own, np.zeros(0, np.intp))
            return
        widths = looked_up(dice.widths, columns)
        count = int(widths.sum())
        self.work += count
        worth_merging = count > self._merged * _GROWTH
        if not (
            own and worth_merging and self._merge(Side(result.sides), own, dice, columns, widths)
        ):
            self._note_results(result, own, self._branch(dice, columns, widths))

    def _change(self, number: int, side: Side, results: int) -> Change:
        known, before = self._changes.get((number, side)), self._tables[side]
        if known is None or known.before is not before or len(known.following) < results:
            known = self._changes[number, side] = Change(
                self._schedule, number, side, before, results
            )
        return known

    def _branch(self, dice: ThrowTable, columns: Count, widths: Count) -> Count:
        """Each way stays for a result of 0, and is copied for each other. Returns those results."""
        more, results = np.flatnonzero(widths > 1), dice.results[dice.results > 0]
        if len(more) * len(results) + len(widths) > MOST_WAYS:
            raise TooManyWaysError
        flow = looked_up(dice.chances[results], looked_up(columns, more))
        flow *= looked_up(self._weights, more)
        likely = np.flatnonzero(flow > self._unlikely)
        rows = likely // max(len(more), 1)
        copied = looked_up(more, likely - rows * len(more))
        self._weights[more] *= looked_up(dice.chances[0], looked_up(columns, more))
        if not len(likely):
            return likely
        self._weights = np.concatenate([self._weights, looked_up(flow.ravel(), likely)])

        def extended(values: Count) -> Count:
            return np.concatenate([values, looked_up(values, copied)])

        self._cases = {side: extended(cases) for side, cases in self._cases.items()}
        self._values = {each: extended(values) for each, values in self._values.items()}
        return results.take(rows)

    def _note_results(self, result: Operation, own: Change | None, last: Count) -> None:
        """The last ways came to these results, and the others to 0."""
        zeros = len(self._weights) - len(last)
        if own is None:
            self._values[result] = np.pad(last.astype(result.dtype), (zeros, 0))
        else:
            side = Side(result.sides)
            self._cases[side][zeros:] += last.astype(np.intp) * own.before.size
            self._cases[side] = looked_up(own.following.ravel(), self._cases[side])

    def _merge(
        self, side: Side, own: Change, dice: ThrowTable, columns: Count, widths: Count
    ) -> bool:
        """Add together the ways that agree after the throw, unless that takes too big a table."""
        blocks, cases, others = own.blocks, self._cases[side], self._cases[side.other]
        block, places = looked_up(blocks.block, cases), blocks.after.shape[1]
        rows, examples = numbered([block, *self._values.values(), others], len(others))
        if len(examples) * places > MOST_WAYS:
            return False
        ways = Thrown(self._weights, cases, columns, rows)
        cells = merged(own, dice.chances, widths, ways, len(examples)).ravel()
        likely = np.flatnonzero(cells > self._unlikely)
        self._weights, self._merged = looked_up(cells, likely), len(likely)
        # The cells of a row are together, so what is known of the row is just repeated.
        counts = np.diff(likely.searchsorted(np.arange(len(examples) + 1) * places))
        likely += ((block[examples] - np.arange(len(examples))) * places).repeat(counts)
        self._cases[side] = looked_up(blocks.after.ravel(), likely)
        self._cases[side.other] = others[examples].repeat(counts)
        self._values = {each: n[examples].repeat(counts) for each, n in self._values.items()}
        return True
