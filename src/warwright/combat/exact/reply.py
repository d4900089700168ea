"""A strike, steps that concern only its target, and that target's reply, as one move.

The steps between may look back at the target's wounds as the round began, as a test on its
losses does. They are tabulated once for each pair of wounds and damage, whatever the striker has.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from warwright.combat.exact.chain import Chain
from warwright.combat.exact.shift import at_least, transitions
from warwright.combat.exact.spread import Spread
from warwright.combat.exact.tables import UNOCCUPIED, distinct
from warwright.combat.state import BROKEN, MARGIN, Flag, Track
from warwright.combat.steps import Step, Strike
from warwright.dice.distribution import Chances

_AT_A_TIME = 400_000
_LARGEST_MATRICES = 6_000_000


class UnsuitedError(Exception):
    """The steps between the strikes do more than wound their target, or the round is too big."""


class Reply:
    def __init__(
        self,
        chain: Chain,
        flags: dict[Flag, int],
        table: Chances,
        target: Track,
        between: Sequence[Step],
        reply: Strike,
    ) -> None:
        """Row s of `table` is the damage that the first strike does from s wounds left."""
        size, width = target.top + 1, table.shape[1]
        began, damage = np.nonzero(np.arange(size)[:, None] >= np.arange(width))
        spread = Spread(chain.tables, chain.pools, {target: began.astype(np.int32)}, flags)
        state = spread.state
        state.positions[target] = (began - damage).astype(np.int32)
        try:
            spread.run(between)
            keys, codes, index_of = distinct([0, 0, *reply.reads(spread.state)])
        except KeyError:  # The other track is not there to be read or changed.
            raise UnsuitedError from None
        state = spread.state
        if (
            target.heals
            or BROKEN in state.flags
            or MARGIN in state.flags
            or any(np.any(state[f] != n) for f, n in flags.items())
        ):
            raise UnsuitedError
        if len(keys) * len(table) ** 2 > _LARGEST_MATRICES:
            raise UnsuitedError
        ends = index_of[codes] * size + np.maximum(state.positions[target], 0)
        weights, pairs, ends = (
            a.ravel() for a in np.broadcast_arrays(spread.weights, spread.origin, ends)
        )
        ways = weights.nonzero()[0]
        ways = ways[np.argsort(ends[ways], kind="stable")]
        self.passing = [flag for flag in state.flags if flag not in flags]
        """The flags that the steps between set for this round."""
        self._size = size
        self._weights, self._ends = weights[ways, None], ends[ways]
        self._began = began[pairs[ways]]
        # Damage that kills the last model stands for all greater damage too.
        self._damage = (damage + width * (damage == began))[pairs[ways]]
        self._chances = np.vstack([table.T, at_least(table).T])
        self._replies = transitions(chain.tables.table(reply, keys, reply.target.top), len(table))

    def apply(self, before: Chances) -> Chances:
        """By the wounds of the first strike's target, and then its striker. Either may be cut."""
        after = np.zeros(before.shape)
        occupied = before > UNOCCUPIED
        strikers = np.flatnonzero(occupied.any(axis=0))
        if not len(strikers):
            return before
        low, high = strikers[0], strikers[-1] + 1
        possible = np.zeros(self._size, bool)
        possible[: len(before)] = occupied.any(axis=1)
        ways = possible[self._began].nonzero()[0]
        mass, chances = before[:, low:high].copy(), self._chances[:, low:high].copy()
        for part in np.array_split(ways, len(ways) * (high - low) // _AT_A_TIME + 1):
            flow = mass.take(self._began[part], axis=0)
            flow *= chances.take(self._damage[part], axis=0)
            flow *= self._weights[part]
            ends = self._ends[part]
            firsts = np.flatnonzero(np.diff(ends, prepend=-1))
            flow = np.add.reduceat(flow, firsts)
            keys, left = np.divmod(ends[firsts], self._size)
            edges = [*np.flatnonzero(np.diff(keys, prepend=-1)).tolist(), len(keys)]
            for first, last in pairwise(edges):
                matrix = self._replies[keys[first], low:high, :high]
                after[left[first:last], :high] += flow[first:last] @ matrix
        return after
