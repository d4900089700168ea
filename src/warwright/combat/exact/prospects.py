"""What each side can expect to keep of a fight, from every state at once.

`fight.py` follows one start forwards. This goes backwards, from the weakest states up, so one
sweep serves every starting strength, and both sides' charges.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import numpy as np

from warwright.combat.counts import Count
from warwright.combat.exact.chain import Chain
from warwright.combat.exact.moves import Box, Moves, tabulate
from warwright.combat.exact.spread import Spread
from warwright.combat.exact.sweep import KEPT_BUDGET, MOST_SWEEPS, check_work, keep_the_heap, tiles
from warwright.combat.state import Side
from warwright.combat.steps import Melee
from warwright.dice.distribution import Chances

_SETTLED = 1e-11
_STARTS_AT_A_TIME = 256


class Prospects:
    """A prospect is a pair: the mean wounds that A and B have left, or 0 for a side that breaks.

    After each round the fight is called off with the chance `pause`, which must be above 0.
    """

    def __init__(self, melee: Melee, pause: float, like: Prospects | None = None) -> None:
        """`like` is the same fight with another opening, whose later rounds this one may share."""
        self.chain = chain = Chain(melee)
        self._pause = pause
        self._kept = np.zeros((*chain.shape, 2))
        for track in melee.tracks:
            self._kept[..., track.side - 1] += chain.grid[track]
        self._alive = np.broadcast_to(chain.destroyed == 0, chain.shape)
        shares = like is not None and _layout(like.chain) == _layout(chain)
        self._steady: Prospects = like._steady if like and shares else self
        self._entering: dict[tuple[int, int], Chances] = {}
        """By round and code: the prospects of a fight that the round before has left there."""
        self._opening = self._kept.copy()
        self._known = ~self._alive

    def at_the_start(self, wanted: Count) -> Chances:
        """The prospects before the first round, which are right where `wanted` is true."""
        missing = np.nonzero(wanted & ~self._known)
        for first in range(0, len(missing[0]), _STARTS_AT_A_TIME):
            starts = [column[first : first + _STARTS_AT_A_TIME] for column in missing]
            self._opening[tuple(starts)] = sum(
                chances[:, None] * self._played(1, code, starts)
                for code, chances in self._first_codes(starts)
            )
        self._known[missing] = True
        return self._opening

    def _first_codes(self, starts: Sequence[Count]) -> list[tuple[int, Chances]]:
        chain = self.chain
        flags = {flag: flag.start for flag in chain.melee.lasting}
        if not chain.melee.before:
            return [(int(chain.code(flags)), np.ones(len(starts[0])))]
        spread = Spread(chain.tables, chain.pools, chain.positions(starts), flags)
        spread.run(chain.melee.before)
        codes = np.asarray(chain.code(spread.state.flags))
        return [(code, spread.by_start(codes == code)) for code in np.unique(codes).tolist()]

    def _played(self, number: int, code: int, starts: Sequence[Count]) -> Chances:
        moves = tabulate(self.chain, number, code, starts)
        if number == 1:
            check_work(self.chain.states, moves.widest)
        return self._expected(moves, number + 1, self._of_breaks(moves))

    def _of_breaks(self, moves: Moves) -> Chances:
        kept = self._kept[moves.box].reshape(-1, 2)
        parts = (
            layer.T @ kept * [not broken & side for side in Side]
            for broken, layer in moves.breaking.items()
        )
        return sum(parts, np.zeros((1, 2)))

    def _expected(self, moves: Moves, following: int, so_far: Chances) -> Chances:
        for code, layer in _taken(moves):
            so_far = so_far + layer.T @ self._of_entering(following, code)[moves.box].reshape(-1, 2)
        return so_far

    def _of_entering(self, number: int, code: int) -> Chances:
        last_distinct_round = self.chain.melee.last_distinct_round
        if number >= last_distinct_round:
            steady = self._steady
            if (last_distinct_round, code) not in steady._entering:
                steady._sweep(code)
            return steady._entering[last_distinct_round, code]
        if (number, code) not in self._entering:
            entering = self._kept.copy()
            for _, starts in self._tiles():
                played = self._played(number, code, starts)
                entering[tuple(starts)] += (1 - self._pause) * (played - entering[tuple(starts)])
            self._entering[number, code] = entering
        return self._entering[number, code]

    def _tiles(self) -> list[tuple[Box, list[Count]]]:
        """The weakest first, each with the states in which both sides stand."""
        found = []
        for tile in reversed(tiles(self.chain)):
            inside = np.nonzero(self._alive[tile])
            if len(inside[0]):
                found.append((tile, [n + side.start for n, side in zip(inside, tile, strict=True)]))
        return found

    def _sweep(self, first: int) -> None:
        """Solve the rounds that are all alike, for one code and each new one that it leads to."""
        chain, number = self.chain, self.chain.melee.last_distinct_round
        keep_the_heap()
        heals = any(track.heals for track in chain.melee.tracks)
        every, codes = self._tiles(), [first]
        self._entering[number, first] = self._kept.copy()
        tabulated: dict[tuple[int, int], Moves] = {}
        room = KEPT_BUDGET
        for _ in range(MOST_SWEEPS):
            change, late = 0.0, False
            for index, (_, starts) in enumerate(every):
                moves = {}
                for code in codes:  # It grows as more codes prove reachable.
                    one = tabulated.get((index, code)) or tabulate(chain, number, code, starts)
                    if heals and room > 0 and (index, code) not in tabulated:
                        tabulated[index, code] = one
                        room -= sum(layer.size for layer in one.going_on.values()) * 2
                    moves[code] = one
                    for after, _ in _taken(one):
                        if (number, after) not in self._entering:
                            self._entering[number, after] = self._kept.copy()
                            codes.append(after)
                            late = late or index > 0
                change = max(change, self._solve_tile(starts, moves))
            # Healing leads up to states that were not yet solved, and so may a code found late.
            if not late and (not heals or len(every) == 1 or change < _SETTLED):
                return

    def _solve_tile(self, starts: list[Count], moves: dict[int, Moves]) -> float:
        """Settle the states of one tile together, and return the most that any changed."""
        number, size, cells = self.chain.melee.last_distinct_round, len(starts[0]), tuple(starts)
        places = {code: slice(n * size, (n + 1) * size) for n, code in enumerate(moves)}
        before = np.concatenate([self._entering[number, code][cells] for code in moves])
        for code in moves:
            self._entering[number, code][cells] = 0.0
        among, beyond = np.zeros((len(before), len(before))), np.zeros_like(before)
        for code, one in moves.items():
            beyond[places[code]] = self._expected(one, number, self._of_breaks(one))
            corner = [start - side.start for start, side in zip(starts, one.box, strict=True)]
            inside = np.ravel_multi_index(corner, one.shape)
            for after, layer in one.going_on.items():
                if after in places:
                    among[places[code], places[after]] = layer[inside].T
        going_on = 1 - self._pause
        called_off = self._pause * np.tile(self._kept[cells], (len(moves), 1))
        solved = np.linalg.solve(
            np.eye(len(before)) - going_on * among, called_off + going_on * beyond
        )
        for code, place in places.items():
            self._entering[number, code][cells] = solved[place]
        return float(np.abs(solved - before).max())


def _taken(moves: Moves) -> Iterable[tuple[int, Chances]]:
    return ((code, layer) for code, layer in moves.going_on.items() if layer.any())


def _layout(chain: Chain) -> object:
    melee = chain.melee
    return (
        chain.shape,
        melee.last_distinct_round,
        [(flag.name, flag.values) for flag in melee.lasting],
    )
