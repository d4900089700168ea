"""One round, played on all the waiting chance by looking up where each state leads.

`ways.py` works out the round's formulas for every way that it goes, in every round. Here they are
worked out once, for each side's cases. A state is linked to all that it can lead to when it first
has any chance, and from then on a round is only sums and products.
"""

from __future__ import annotations

from collections.abc import Iterable
from math import prod

import numpy as np

from warwright.combat.counts import Count
from warwright.combat.exact.cases import Cases, first_cases
from warwright.combat.exact.chain import Chain
from warwright.combat.exact.plan import Plan
from warwright.combat.exact.runs.endings import Batch, Endings, Verdicts
from warwright.combat.exact.runs.links import MOST_LINKS, Links, padding, ranges
from warwright.combat.exact.runs.matrices import LastRun, is_worth_matrices
from warwright.combat.exact.runs.ordering import Ordering
from warwright.combat.exact.runs.transitions import Transitions
from warwright.combat.exact.spread import TooWideError
from warwright.combat.exact.tables import looked_up, numbered
from warwright.combat.expressions import Operation, work_out
from warwright.combat.state import Side
from warwright.dice.distribution import Chances

_STATE = 60
"""A state stands for many ways, and so is pruned while it is this much more likely than one."""
_FEW_POSITIONS = 4_000
_AT_A_TIME = 60_000
_MOST_AT_A_TIME = 2_000_000


class Runs:
    def __init__(self, chain: Chain, plan: Plan, verdicts: Verdicts) -> None:
        """Raises `TooWideError`, now or in play, if the round has too many cases for its tables."""
        self.plan, ordering = plan, Ordering(plan)
        if not ordering.runs:
            raise TooWideError
        self._positions = prod(chain.shape)
        self._fighting = chain.destroyed.ravel() == 0
        cases, shared = self._begin(chain, ordering)
        self._shares = shared.size
        self._runs: list[Transitions] = []
        for index in range(len(ordering.runs)):
            run = Transitions(chain.tables, ordering, index, cases)
            if self._runs:
                self._runs[-1].renumber(run.alike)
            cases = {run.side: run.after, run.side.other: run.enemy_after}
            self._runs.append(run)
        self._endings = Endings(chain, ordering, cases, shared, verdicts)
        self._last: LastRun | None = None
        if len(self._runs) > 1 and is_worth_matrices(
            run, self._positions * self._width(-1), shared
        ):
            self._last = LastRun(self._runs.pop(), shared.size, self._endings)
        if self._positions * self._width() > MOST_LINKS:
            raise TooWideError
        self._links = Links(self._positions)

    def _begin(self, chain: Chain, ordering: Ordering) -> tuple[dict[Side, Cases], Cases]:
        """The cases of each side and of the shared values, as the round begins."""
        self._first: dict[Side, Count] = {}
        cases: dict[Side, Cases] = {}
        values: dict[Operation, Count] = {}
        for side in Side:
            first, cases[side] = first_cases(self.plan, ordering.schedule, side)
            self._first[side] = np.broadcast_to(first, chain.shape).ravel()
            values |= {n: cases[side].values[n][first] for n in ordering.opening.inputs[side]}
        work_out(ordering.opening.arithmetic, values)
        shared = {n: np.broadcast_to(values[n], chain.shape).ravel() for n in ordering.shared}
        self._first_shared, examples = numbered(list(shared.values()), self._positions)
        return cases, Cases(shared, self._positions).only(examples)

    def _width(self, runs: int | None = None) -> float:
        """About how many ways some of the runs can go from a state."""
        return prod(run.mean_width for run in self._runs[:runs])

    @property
    def size(self) -> int:
        """About how many bytes it holds."""
        runs = [*self._runs, self._last.run] if self._last else self._runs
        return self._links.size + self._endings.size + sum(run.bytes for run in runs)

    def play(self, mass: Chances, unlikely: float) -> Iterable[Batch]:
        """The endings of the round, for `Verdicts.add_up`. Ways below `unlikely` are left out."""
        occupied = np.flatnonzero(mass > unlikely * _STATE)
        if not len(occupied):
            return []
        if not self._links.known[occupied].all():
            # Those that will soon be followed are linked too, as many calls would take longer.
            wanted = mass > unlikely
            if self._positions < _FEW_POSITIONS:
                wanted |= self._fighting
            new = np.flatnonzero(wanted & ~self._links.known)
            step = int(_AT_A_TIME / self._width()) + 1
            for first in range(0, len(new), step):
                self._link(new[first : first + step])
        followed = Batch(*self._links.follow(occupied, mass[occupied]))
        return self._last.play(followed, unlikely) if self._last else [followed]

    def _link(self, states: Count) -> None:
        """List the ways that the runs can go from some states, those of each state together."""
        first, last = self._runs[0], self._runs[-1]
        # Throughout, `struck` is the case of the side that the last run fell on.
        struck = looked_up(first.alike, self._first[first.side.other][states])
        other, shared = self._first[first.side][states], self._first_shared[states]
        chances, stops = np.ones(len(states)), np.arange(1, len(states) + 1)
        for run in self._runs:
            origins, lists = looked_up(run.kinds * run.before, struck) + other, run.lists
            counts, other = looked_up(lists.lengths, origins), looked_up(run.enemy_case, struck)
            if counts.sum() > _MOST_AT_A_TIME:
                raise TooWideError
            if run is last:
                lengths = np.diff(counts.cumsum()[stops - 1], prepend=0)
                counts[stops - 1] += padding(lengths)
            entries = ranges(looked_up(lists.firsts, origins), counts)
            chances = chances.repeat(counts)
            chances *= looked_up(lists.chances, entries)
            struck, stops = looked_up(lists.cases, entries), counts.cumsum()[stops - 1]
            if run is not last:
                other, shared = other.repeat(counts), shared.repeat(counts)
        # The padding has run on into another origin's list. It gets a real case, and no chance.
        spare = padding(lengths)
        unused = ranges(stops - spare, spare)
        chances[unused], struck[unused] = 0.0, struck[stops - spare - 1].repeat(spare)
        if self._last:
            targets = self._last.cells(struck, other.repeat(counts), shared.repeat(counts))
        else:
            struck += (self._endings.slots(other * self._shares + shared) * last.size).repeat(
                counts
            )
            targets = looked_up(self._endings.table.ravel(), struck)
        self._links.add(states, lengths + spare, targets, chances)
