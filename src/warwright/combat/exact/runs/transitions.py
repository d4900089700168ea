"""What a run of throws does to the side that they fall on."""

from __future__ import annotations

from functools import cached_property
from typing import NamedTuple

import numpy as np

from warwright.combat.counts import Count
from warwright.combat.exact.cases import Cases, cases_after
from warwright.combat.exact.runs.links import ranges
from warwright.combat.exact.runs.ordering import Ordering
from warwright.combat.exact.spread import TooWideError
from warwright.combat.exact.tables import Tables, looked_up, numbered, tallied
from warwright.combat.exact.throws import ThrowTable
from warwright.combat.expressions import value_of, work_out
from warwright.combat.state import Side
from warwright.dice.distribution import Chances

_MOST_CELLS = 1_000_000
_DENSE = 16
"""With up to so many cells for each entry, entries are more quickly added up than sorted."""


class Lists(NamedTuple):
    """For each origin, the cases that it leads to and their chances. The lists are end to end."""

    firsts: Count
    lengths: Count
    cases: Count
    chances: Chances


class _Tabulated(NamedTuple):
    """One throw, from every case of its target and of the enemy."""

    table: ThrowTable
    kinds: Count
    """For each case of the enemy, a number that it shares with all that throw the same dice."""
    columns: Count
    """By that number and the target's case: the column of the table."""
    following: Count
    """By the target's case and the result: its case afterwards."""


class Transitions:
    """The chance of each case of a side from each other, for each kind of case of its enemy.

    The enemy's cases are of one kind if they throw the same dice all through the run. An origin
    is a kind and a case, as one number. An entry is an origin, a case and a chance, and entries
    are kept in order of origin.
    """

    def __init__(
        self, tables: Tables, ordering: Ordering, index: int, cases: dict[Side, Cases]
    ) -> None:
        """For run `index`, given each side's cases before it."""
        self._ordering, schedule = ordering, ordering.schedule
        self.side, throws = ordering.runs[index]
        enemy, self.after = cases[self.side.other], cases[self.side]
        self.before = self.after.size
        """How many cases the side has before the run."""
        tabulated = [self._tabulate(ThrowTable(tables, throw), enemy) for throw in throws]
        kinds, examples = numbered([each.kinds for each in tabulated], enemy.size)
        self.kind_count, self._origins = len(examples), len(examples) * self.before
        if self._origins > _MOST_CELLS:
            raise TooWideError
        self._origin: Count = np.arange(self._origins)
        self._case: Count = self._origin % self.before
        self._chance: Chances = np.ones(self._origins)
        for each in tabulated:
            self._branch(each, each.kinds[examples])
        self._may_repeat = len(throws) > 1
        reached = np.bincount(self._case) > 0
        self.after = self.after.only(np.flatnonzero(reached))
        self.renumber(reached.cumsum() - 1)
        self.mean_width = len(self._case) / self._origins
        self._matrices: dict[int, Chances] = {}

        last, values = schedule.throws.index(throws[-1]) + 1, dict(enemy.values)
        later, self.enemy_after = cases_after(schedule, last, self.side.other, values, [enemy.size])
        self.alike, examples = numbered([kinds, later], enemy.size)
        """The enemy's cases, numbered so that those which fare the same from here on are one."""
        self.kinds, self.enemy_case = kinds[examples], later[examples]
        """For each of those: its kind, and its case after the run, when it has less to remember."""

    def _tabulate(self, table: ThrowTable, enemy: Cases) -> _Tabulated:
        """This also moves `after` on past the throw."""
        schedule, throw, own = self._ordering.schedule, table.throw, self.after
        reading = self._ordering.keys[throw]
        read, rows = enemy.told_by(reading.inputs[self.side.other])
        seen, cases = own.told_by(reading.inputs[self.side])
        if read.size * own.size > _MOST_CELLS:
            raise TooWideError
        values = seen.values | {each: n[:, None] for each, n in read.values.items()}
        work_out(reading.arithmetic, values)
        keys = np.broadcast_to(value_of(throw.key, values), (read.size, seen.size))
        columns = table.columns(keys.ravel()).reshape(keys.shape)
        firsts: dict[bytes, int] = {}
        first = np.array([firsts.setdefault(row.tobytes(), n) for n, row in enumerate(columns)])
        kinds, examples = numbered([first], read.size)
        columns = columns[examples]
        widths = table.widths[columns].max(axis=0)[cases]
        if own.size * int(widths.max()) > _MOST_CELLS:
            raise TooWideError
        case, result = np.nonzero(np.arange(widths.max()) < widths[:, None])
        values = own.only(case).values | {throw.result: result.astype(throw.result.dtype)}
        following = np.zeros((own.size, widths.max()), np.intp)
        following[case, result], self.after = cases_after(
            schedule, schedule.throws.index(throw) + 1, self.side, values, [len(case)]
        )
        return _Tabulated(table, kinds[rows], looked_up(columns, cases), following)

    def _branch(self, throw: _Tabulated, kinds: Count) -> None:
        """Each entry goes on by each result of a throw."""
        cases, width = throw.following.shape
        rows = looked_up((kinds * cases).repeat(self.before), self._origin)
        columns = looked_up(throw.columns.ravel(), rows + self._case)
        counts = looked_up(throw.table.widths.astype(np.intp), columns)
        if counts.sum() > _MOST_CELLS:
            raise TooWideError
        chances, cells = throw.table.chances.T, ranges(self._case * width, counts)
        offsets = columns * chances.shape[1] - self._case * width
        self._chance = self._chance.repeat(counts)
        self._chance *= looked_up(chances.ravel(), cells + offsets.repeat(counts))
        self._origin, self._case = (
            self._origin.repeat(counts),
            looked_up(throw.following.ravel(), cells),
        )
        if not self._chance.min():
            possible = np.flatnonzero(self._chance > 0)
            self._origin, self._case = self._origin[possible], self._case[possible]
            self._chance = self._chance[possible]

    def renumber(self, numbers: Count) -> None:
        """Give the cases after the run new numbers."""
        self._case, self.size = looked_up(numbers, self._case), int(numbers.max()) + 1

    @property
    def bytes(self) -> int:
        """About how many it holds."""
        return (len(self._case) * 5 + len(self._matrices) * self.before * self.size) * 8

    def matrix(self, kind: int) -> Chances:
        """By case before and case after."""
        if kind not in self._matrices:
            self._matrices[kind] = self._cells(kind).reshape(self.before, self.size)
        return self._matrices[kind]

    def _cells(self, kind: int) -> Chances:
        first = kind * self.before
        part = slice(*self._origin.searchsorted([first, first + self.before]))
        cells = (self._origin[part] - first) * self.size + self._case[part]
        return tallied(cells, self._chance[part], self.before * self.size)

    def reach(self) -> tuple[Count, Count]:
        """For each case, the lowest that it can lead to, and one past the highest."""
        firsts = self._origin.searchsorted(np.arange(self._origins))
        low, high = (
            extreme.reduce(extreme.reduceat(self._case, firsts).reshape(-1, self.before))
            for extreme in (np.minimum, np.maximum)
        )
        return low, high + 1

    @cached_property
    def lists(self) -> Lists:
        origins, cases, chances = self._origin, self._case, self._chance
        if self._may_repeat:
            cells, chances = self._added_up()
            origins = cells // self.size
            cases = cells - origins * self.size
        firsts = origins.searchsorted(np.arange(self._origins + 1))
        return Lists(firsts, np.diff(firsts), cases, chances)

    def _added_up(self) -> tuple[Count, Chances]:
        """The cells of all the matrices that have any chance, and their chances."""
        if self.mean_width * _DENSE < self.size:
            cells, same = np.unique(self._origin * self.size + self._case, return_inverse=True)
            return cells, tallied(same, self._chance, len(cells))
        parts = []
        for kind in range(self.kind_count):
            chances = self._cells(kind)
            cells = np.flatnonzero(chances > 0)
            parts.append((cells + kind * len(chances), chances[cells]))
        cells, chances = map(np.concatenate, zip(*parts, strict=True))
        return cells, chances
