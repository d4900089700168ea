"""The quick way through a round that never looks back: each strike moves chance along one axis.

It serves two lone pools whose blows depend only on the striker's own wounds. Any other round is
left to `moves.py`, which is general but must keep track of where the round began.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from warwright.combat.exact.chain import OVER, Chain
from warwright.combat.exact.tables import NEGLIGIBLE, distinct, stops_at_a_model
from warwright.combat.state import ForgottenError, Side, State
from warwright.combat.steps import Let, Strike
from warwright.dice.distribution import Chances

_MOST_WORK = 100_000_000
_MATRICES_UP_TO = 150_000
_CROP_EVERY = 6
_EDGE_ROWS = 100


class _Shift:
    """One strike. Row s of `table` is the damage done by a striker with s wounds left."""

    def __init__(self, table: Chances, axis: int, size: int) -> None:
        strikers, width = table.shape
        self._axis = axis
        self._table = table
        self._at_least = table[:, ::-1].cumsum(axis=1)[:, ::-1]
        self._padded = np.zeros((strikers, 2 * size))
        self._matrices: Chances | None = None
        row, cell = self._padded.strides
        if strikers * size * size <= _MATRICES_UP_TO:
            # Row t of a striker's matrix is his table, reversed to end at column t.
            self._padded[:, size - width : size] = table[:, ::-1]
            self._matrices = self._view((size, size), size - 1, (row, -cell, cell)).copy()
            self._matrices[:, :width, 0] = self._at_least
        else:
            self._windows = self._view((size, width), 0, (row, cell, cell))

    def _view(self, shape: tuple[int, int], first: int, strides: tuple[int, ...]) -> Chances:
        padded = self._padded
        return np.ndarray((len(padded), *shape), float, padded, first * padded.itemsize, strides)

    def apply(self, mass: Chances) -> Chances:
        """`mass` may be cut short along either axis."""
        before = mass if self._axis else mass.T
        strikers, size = before.shape
        if self._matrices is not None:
            after: Chances = (before[:, None] @ self._matrices[:strikers, :size, :size])[:, 0]
        else:
            width = self._table.shape[1]
            padded = self._padded[:strikers]
            padded[:, :size] = before
            padded[:, size : size + width] = 0.0
            after = np.einsum("stk,sk->st", self._windows[:strikers, :size], self._table[:strikers])
            after[:, 0] = np.einsum("sk,sk->s", padded[:, :width], self._at_least[:strikers])
        return after if self._axis else after.T


class _Plan(NamedTuple):
    shifts: list[_Shift]
    code: int


class Direct:
    def __init__(self, chain: Chain) -> None:
        self._chain = chain
        self._plans: dict[tuple[int, int], _Plan | None] = {}
        tracks = chain.melee.tracks
        self._suits = len(tracks) == 2 and all(len(track.pools) == 1 for track in tracks)

    def play(self, number: int, last: int, masses: dict[int, Chances]) -> int:
        """Play rounds from `number` to `last` while they are of this kind and anybody fights on.

        `masses` is by code of the flags, and is brought up to date. Returns the next round.
        """
        chain, first = self._chain, number
        if not self._suits:
            return number
        now, alive = dict(masses), float(sum([mass.sum() for mass in masses.values()]))
        # What each round leaves on the two edges, where one track has emptied.
        edges = [np.zeros((min(last - first + 1, _EDGE_ROWS), size)) for size in chain.shape]
        reached: list[float] = []
        while number <= last and alive > OVER and len(reached) < _EDGE_ROWS:
            plans = [self._plan(number, code) for code in now]
            if None in plans:
                break
            before, now = now.values(), {}
            for plan, mass in zip(filter(None, plans), before, strict=True):
                for shift in plan.shifts:
                    mass = shift.apply(mass)  # noqa: PLW2901
                edges[0][len(reached), : mass.shape[0]] += mass[:, 0]
                edges[1][len(reached), 1 : mass.shape[1]] += mass[0, 1:]
                mass[0] = mass[:, 0] = 0.0
                now[plan.code] = now[plan.code] + mass if plan.code in now else mass
            reached.append(alive)
            alive = float(sum([mass.sum() for mass in now.values()]))
            if len(reached) % _CROP_EVERY == 0:
                now = _cropped(now)
            number += 1
        if reached:
            self._record(reached, edges)
            masses.clear()
            for code, mass in now.items():
                masses[code] = np.zeros(chain.shape)
                masses[code][: mass.shape[0], : mass.shape[1]] = mass
        return number

    def _record(self, reached: list[float], edges: list[Chances]) -> None:
        chain = self._chain
        first, second = (edge[: len(reached)] for edge in edges)
        chain.ended[0, :, 0] += first.sum(axis=0)
        chain.ended[0, 0] += second.sum(axis=0)
        wins = [first[:, 1:].sum(axis=1).tolist(), second.sum(axis=1).tolist()]
        if chain.melee.tracks[0].side is Side.B:
            wins.reverse()
        chain.rounds += [(*chances, 0.0, 0.0) for chances in zip(reached, *wins, strict=True)]

    def _plan(self, number: int, code: int) -> _Plan | None:
        key = min(number, self._chain.melee.settles), code
        if key not in self._plans:
            try:
                self._plans[key] = self._make_plan(number, code)
            except ForgottenError:
                self._plans[key] = None
        return self._plans[key]

    def _make_plan(self, number: int, code: int) -> _Plan | None:
        chain = self._chain
        steps = chain.steps(number, code)
        if not all(isinstance(step, Strike | Let) for step in steps):
            return None
        state = State(chain.pools, chain.grid, dict(chain.flags(code)), None)
        shifts = []
        for step in steps:
            if isinstance(step, Let):
                state.flags[step.flag] = step.value(state)
                if np.ndim(state[step.flag]) or step.flag not in chain.melee.lasting:
                    return None
            elif isinstance(step, Strike):
                shift = self._shift(step, state)
                if shift is None:
                    return None
                shifts.append(shift)
        return _Plan(shifts, int(chain.code(state.flags))) if shifts else None

    def _shift(self, step: Strike, state: State) -> _Shift | None:
        chain = self._chain
        axis = chain.melee.tracks.index(step.target)
        along_striker = (chain.shape[0], 1) if axis else (chain.shape[1],)
        reads = step.reads(state)
        if step.overkill or (stops_at_a_model(step) and step.target.pools[0].wounds > 1):
            return None
        if any(np.shape(count) not in ((), along_striker) for count in reads):
            return None
        keys, codes, index_of = distinct([0, 0, *reads])
        table = chain.tables.table(step, keys, step.target.top)
        if table.shape[1] * chain.states > _MOST_WORK:
            return None
        rows = index_of[codes.ravel()] if np.ndim(codes) else np.zeros(along_striker[0], np.intp)
        return _Shift(table.take(rows, axis=0), axis, chain.shape[axis])


def _cropped(masses: dict[int, Chances]) -> dict[int, Chances]:
    """Without the strongest states, once nothing worth counting is left in them."""
    occupied = sum(masses.values(), np.zeros((1, 1))) > NEGLIGIBLE * 1e-3
    rows, columns = (int(where.max(initial=0)) + 1 for where in occupied.nonzero())
    return {code: mass[:rows, :columns] for code, mass in masses.items()}
