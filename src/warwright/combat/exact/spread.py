"""Every way that one round can go, from many starting states at once.

The last axis of `Spread.weights` is the starting state. Each throw of dice puts a new axis in
front, with an entry for each result. Positions and flags are arrays that broadcast against the
weights, so each is only as big as the throws that it depends on, and so is a formula's answer.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import prod

import numpy as np

from warwright.combat.counts import Count, least, most, pick
from warwright.combat.exact.tables import UNOCCUPIED, Tables, distinct, stops_at_a_model
from warwright.combat.state import MARGIN, Flag, Pool, State, Track
from warwright.combat.steps import AtOnce, DiceStep, Heal, Lose, SetFlag, Step, Strike, Test
from warwright.dice.distribution import Chances
from warwright.dice.rolls import score

MOST_ENTRIES = 2_000_000


class TooWideError(Exception):
    """The spread would pass `MOST_ENTRIES`: try fewer starting states at a time."""


class Spread:
    def __init__(
        self,
        tables: Tables,
        pools: dict[Pool, Track],
        starts: dict[Track, Count],
        flags: dict[Flag, int],
        *,
        trims: bool = True,
    ) -> None:
        self._tables = tables
        self._pools = pools
        self._starts = starts
        self._flags = flags
        self._trims = trims
        self.rows = len(next(iter(starts.values())))
        self.weights: Chances = np.ones(self.rows)
        self.widest = self.rows
        self._in_order = True
        self.won: Chances | None = None
        """For each starting state, the chances that A and that B win on combat result."""
        self._begin(np.arange(self.rows), dict(starts), dict(flags))

    def _begin(
        self, origin: Count, positions: dict[Track, Count], flags: dict[Flag, Count]
    ) -> None:
        self.origin = origin
        """The starting state that each entry came from."""
        starts = {track: start[origin] for track, start in self._starts.items()}
        began = State(self._pools, starts, dict(self._flags), None)
        self.state = State(self._pools, positions, flags, began)

    def run(self, steps: Sequence[Step]) -> None:
        for step in steps:
            if isinstance(step, SetFlag):
                if step.flag is MARGIN and self.weights.ndim > 2:
                    self._merge()
                self.state.flags[step.flag] = step.value(self.state)
                if step.flag is MARGIN:
                    margin = self.state[MARGIN]
                    self.won = np.array([self.by_start(margin > 0), self.by_start(margin < 0)])
            else:
                self._throw_all(step.steps if isinstance(step, AtOnce) else (step,))

    def by_start(self, where: Count) -> Chances:
        """The chance of `where` from each starting state."""
        if self._in_order and np.shape(where) == self.weights.shape:
            pair = (each.reshape(-1, self.rows) for each in (self.weights, where))
            chances: Chances = np.einsum("ij,ij->j", *pair)
            return chances
        return self.tally(self.origin, self.rows, self.weights * where)

    def tally(self, index: Count, size: int, weights: Chances | None = None) -> Chances:
        """The weight at each value of `index`."""
        weights = self.weights if weights is None else weights
        if index is self.origin and self._in_order:
            summed: Chances = weights.reshape(-1, size).sum(axis=0)
            return summed
        if np.shape(index) != weights.shape:
            index, weights = np.broadcast_arrays(index, weights)
        return np.bincount(index.ravel(), weights.ravel(), size).astype(np.float64, copy=False)

    def _throw_all(self, steps: Sequence[DiceStep]) -> None:
        if self.weights.ndim > 2 and not all(map(is_certain, steps)):
            self._merge()
        # What later steps read is parked among the flags, so that thinning keeps it in line.
        parked: list[list[Flag]] = []
        for step in steps:
            exposed = self.state.exposed(step.target) if isinstance(step, Strike) else 0
            counts = (exposed, *step.reads(self.state))
            parked.append([Flag(step.name) for _ in counts])
            self.state.flags.update(zip(parked[-1], counts, strict=True))
        for step, flags in zip(steps, parked, strict=True):
            if self.weights.ndim > 3 and not is_certain(step):
                self._thin()
            exposed, *reads = (self.state.flags.pop(flag) for flag in flags)
            self._throw(step, exposed, reads)

    def _throw(self, step: DiceStep, exposed: Count, reads: list[Count]) -> None:
        state = self.state
        if isinstance(step, Test):
            state.flags[step.flag] = state[step.flag] + self._result(step, reads, None)
            return
        left = state.positions[step.target]
        end, counts = limits_of(step, left, exposed)
        room = int((end - left if isinstance(step, Heal) else left - end).max())
        if room > 0:
            result = self._result(step, [*counts, *reads], room)
            if type(result) is np.ndarray or result:
                state.positions[step.target] = moved(step, left, result, end)

    def _result(self, step: DiceStep, reads: list[Count], room: int | None) -> Count:
        """Throw a step's dice in every entry, and return what they come to."""
        if is_certain(step):
            return most(reads[0], 0)
        keys, codes, index_of = distinct(reads)
        table = self._tables.table(step, keys, room if self._trims else None)
        if table.shape[1] == 1:
            return 0
        possible = table > 0
        slots = int(possible.sum(axis=1).max())
        if slots == 1:
            return table.argmax(axis=1).astype(np.int32)[index_of].take(codes)
        codes = np.reshape(codes, (1,) * (self.weights.ndim - np.ndim(codes)) + np.shape(codes))
        results = np.flatnonzero(possible.any(axis=0)).astype(np.int32)
        # The new axis lists every result, or where each row has few, only those of the row.
        by_row = slots * 2 <= len(results)
        size = self.weights.size * (slots if by_row else len(results))
        if size > MOST_ENTRIES:
            raise TooWideError
        self.widest = max(self.widest, size)
        if by_row:
            results = np.argsort(~possible, axis=1, kind="stable")[:, :slots].astype(np.int32)
            table = np.take_along_axis(table, results, axis=1)
            result = results[index_of].T.take(codes, axis=1, mode="clip")
        else:
            table = table[:, results]
            result = results.reshape((-1,) + (1,) * codes.ndim)
        chances = table[index_of].T.take(codes, axis=1, mode="clip")
        full = chances.shape[1:] == self.weights.shape
        self.weights = np.multiply(chances, self.weights, out=chances if full else None)
        return result

    def _merge(self) -> None:
        """Add up entries that reached the same state by different throws, if many did so."""
        state = self.state
        tracks = list(state.positions)
        if self.weights.ndim - 1 <= sum(np.ndim(state.positions[t]) > 1 for t in tracks):
            return
        flags = [flag for flag, value in state.flags.items() if type(value) is np.ndarray]
        values = [state.began.positions[t] - state.positions[t] for t in tracks]
        values += [state.flags[flag] for flag in flags]
        lows = [int(value.min()) for value in values]
        spans = [int(value.max()) - low + 1 for value, low in zip(values, lows, strict=True)]
        if prod(spans) * self.rows * 3 > self.weights.size * 2:
            return
        index, stride = self.origin, self.rows
        axes: list[Count] = []
        shape = [self.rows]
        for value, low, span in zip(values, lows, spans, strict=True):
            if span == 1:
                axes.append(low)
                continue
            index = index + np.subtract(value, low, dtype=np.intp) * stride
            axes.append(np.arange(low, low + span, dtype=np.int32).reshape(-1, *[1] * len(shape)))
            stride *= span
            shape.insert(0, span)
        self.weights = self.tally(index, stride).reshape(shape)
        # Entries that nothing reached have no weight, but must still be states that can exist.
        positions = {
            track: np.clip(self._starts[track] - lost, *_extent(state.positions[track]))
            for track, lost in zip(tracks, axes, strict=False)
        }
        merged = dict(zip(flags, axes[len(tracks) :], strict=True))
        self._in_order = True
        self._begin(np.arange(self.rows), positions, state.flags | merged)

    def _thin(self) -> None:
        """Keep only the entries that have weight, in one flat list, if they are few."""
        likely = self.weights > UNOCCUPIED
        if np.count_nonzero(likely) * 4 > likely.size:
            return

        def kept(value: Count) -> Count:
            return np.broadcast_to(value, likely.shape)[likely] if np.ndim(value) else value

        self.weights = self.weights[likely]
        self._in_order = False
        self._begin(
            kept(self.origin),
            {track: kept(left) for track, left in self.state.positions.items()},
            {flag: kept(value) for flag, value in self.state.flags.items()},
        )


def limits_of(step: Strike | Lose | Heal, left: Count, exposed: Count) -> tuple[Count, list[Count]]:
    """The furthest that a step can move its target, and what its table needs besides its reads."""
    track = step.target
    if not isinstance(step, Strike):
        return track.top if isinstance(step, Heal) else 0, []
    floor: Count = 0
    carried: Count = 0
    for index, pool in enumerate(track.pools):
        lowest = -step.overkill if pool is track.pools[-1] else track.floors[pool]
        floor = pick(exposed == index, lowest, floor)
        if stops_at_a_model(step) and pool.wounds > 1 and pool.models > 1:
            carried = pick(exposed == index, (track.floors[pool] - left) % pool.wounds, carried)
    return floor, [exposed, carried]


def moved(step: Strike | Lose | Heal, left: Count, result: Count, end: Count) -> Count:
    """The position of a step's target after its dice."""
    if isinstance(step, Heal):
        return least(left + result, end)
    return most(left - result, least(left, end))


def is_certain(step: DiceStep) -> bool:
    """Whether a step has no dice, and comes to just the one count that it reads."""
    return isinstance(step, Lose | Heal) and step.wounds is score


def _extent(values: Count) -> tuple[int, int]:
    return int(values.min()), int(values.max())
