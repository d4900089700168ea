"""The quick way through a simple round: each strike moves chance along one axis.

It serves two lone pools whose blows depend only on the striker's own wounds. A test on the first
target's losses may come between two strikes (`reply.py`). Any other round is left to `moves.py`,
which is general but must keep track of where both sides began the round.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np

from warwright.combat.exact.chain import OVER, Chain
from warwright.combat.exact.reply import Reply, UnsuitedError
from warwright.combat.exact.shift import Shift
from warwright.combat.exact.spread import TooWideError
from warwright.combat.exact.tables import UNOCCUPIED, stops_at_a_model
from warwright.combat.state import Flag, ForgottenError, Side, State
from warwright.combat.steps import SetFlag, Step, Strike
from warwright.dice.distribution import Chances

_MOST_WORK = 100_000_000
_CROP_EVERY = 6
_EDGE_ROWS = 100


_Move: TypeAlias = Callable[[Chances], Chances]


class _Plan(NamedTuple):
    moves: list[_Move]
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
                for move in plan.moves:
                    mass = move(mass)  # noqa: PLW2901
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
        key = min(number, self._chain.melee.last_distinct_round), code
        if key not in self._plans:
            try:
                self._plans[key] = self._make_plan(number, code)
            except (ForgottenError, TooWideError, UnsuitedError):
                self._plans[key] = None
        return self._plans[key]

    def _make_plan(self, number: int, code: int) -> _Plan | None:
        chain = self._chain
        steps, flags = list(chain.steps(number, code)), chain.flags(code)
        state = State(chain.pools, chain.grid, dict(flags), None)
        strikes = [index for index, step in enumerate(steps) if isinstance(step, Strike)]
        last = strikes[-1] + 1 if strikes else 0
        closing = [step for step in steps[last:] if isinstance(step, SetFlag)]
        if not strikes or len(closing) < len(steps[last:]):
            return None
        if len(strikes) == last:
            moves = [self._shift(step, state) for step in steps if isinstance(step, Strike)]
        else:
            moves = [self._reply(steps[:last], state, flags)]
        for step in closing:
            state.flags[step.flag] = step.value(state)
            if np.ndim(state[step.flag]) or step.flag not in flags:
                return None
        return _Plan(moves, int(chain.code(state.flags)))

    def _table(self, step: Strike, state: State) -> Chances:
        """The damage of a strike, for each number of wounds that its striker has left."""
        chain = self._chain
        axis = chain.melee.tracks.index(step.target)
        strikers = chain.shape[1 - axis]
        reads = step.reads(state)
        along_striker = (strikers, 1) if axis else (strikers,)
        if not _is_plain(step) or any(np.shape(c) not in ((), along_striker) for c in reads):
            raise UnsuitedError
        columns = [[0] * strikers] * 2
        columns += [(np.ravel(count) + np.zeros(strikers, int)).tolist() for count in reads]
        table = chain.tables.table(step, list(zip(*columns, strict=True)), step.target.top)
        if table.shape[1] * chain.states > _MOST_WORK:
            raise UnsuitedError
        return table

    def _shift(self, step: Strike, state: State) -> _Move:
        shift = Shift(self._table(step, state), step.target.top + 1)
        if step.target is self._chain.melee.tracks[1]:
            return lambda mass: shift.apply(mass[:, None])[:, 0]
        return lambda mass: shift.apply(mass.T[:, None])[:, 0].T

    def _reply(self, steps: list[Step], state: State, flags: dict[Flag, int]) -> _Move:
        first, *between, second = steps
        if not (isinstance(first, Strike) and isinstance(second, Strike) and _is_plain(second)):
            raise UnsuitedError
        if first.target is second.target:
            raise UnsuitedError
        reply = Reply(self._chain, flags, self._table(first, state), first.target, between, second)
        # Their values are not kept, so a later step that reads one must not pass for a constant.
        state.flags.update(dict.fromkeys(reply.passing, self._chain.grid[first.target]))
        if first.target is self._chain.melee.tracks[0]:
            return reply.apply
        return lambda mass: reply.apply(mass.T).T


def _is_plain(step: Strike) -> bool:
    return not step.overkill and not (stops_at_a_model(step) and step.target.pools[0].wounds > 1)


def _cropped(masses: dict[int, Chances]) -> dict[int, Chances]:
    """Without the strongest states, once nothing worth counting is left in them."""
    occupied = sum(masses.values(), np.zeros((1, 1))) > UNOCCUPIED
    rows, columns = (int(where.max(initial=0)) + 1 for where in occupied.nonzero())
    return {code: mass[:rows, :columns] for code, mass in masses.items()}
