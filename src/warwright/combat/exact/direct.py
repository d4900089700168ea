"""The quick way through a round that never looks back: each strike moves chance along one axis.

It serves two lone pools whose blows depend only on the striker's own wounds. Any other round is
left to `moves.py`, which is general but must keep track of where the round began.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from warwright.combat.exact.chain import Chain
from warwright.combat.exact.tables import distinct, stops_at_a_model
from warwright.combat.state import ForgottenError, State
from warwright.combat.steps import Let, Strike
from warwright.dice.distribution import Chances

_MOST_WORK = 100_000_000


class _Shift:
    """One strike. Row s of `table` is the damage done by a striker with s wounds left."""

    def __init__(self, table: Chances, axis: int, size: int) -> None:
        strikers, width = table.shape
        self._axis = axis
        self._table = table
        self._at_least = table[:, ::-1].cumsum(axis=1)[:, ::-1].copy()
        padded = np.zeros((strikers, size + width))
        self._before = padded[:, :size]
        self._lowest = padded[:, :width]
        row, cell = padded.strides
        self._windows: Chances = np.ndarray(
            (strikers, size, width), buffer=padded, strides=(row, cell, cell)
        )

    def apply(self, mass: Chances) -> Chances:
        self._before[...] = mass if self._axis else mass.T
        after: Chances = np.einsum("stk,sk->st", self._windows, self._table)
        after[:, 0] = np.einsum("sk,sk->s", self._lowest, self._at_least)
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

    def play(self, number: int, masses: dict[int, Chances]) -> dict[int, Chances] | None:
        """The chances after a round, by code of the flags, or None if it is not of this kind."""
        after: dict[int, Chances] = {}
        for code, mass in masses.items():
            plan = self._plan(number, code) if self._suits else None
            if plan is None:
                return None
            for shift in plan.shifts:
                mass = shift.apply(mass)  # noqa: PLW2901
            after[plan.code] = after[plan.code] + mass if plan.code in after else mass
        return after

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
        keys, index = distinct([0, 0, *reads])
        table = chain.tables.table(step, keys, step.target.top)
        if table.shape[1] * chain.states > _MOST_WORK:
            return None
        rows = np.ravel(index) if np.ndim(index) else np.zeros(along_striker[0], np.intp)
        return _Shift(table.take(rows, axis=0), axis, chain.shape[axis])
