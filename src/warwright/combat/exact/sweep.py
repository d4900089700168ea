"""All the remaining rounds of a fight, in one ordered sweep over its states.

Wounds only fall, so states are visited from the strongest down, a tile at a time. Chance that
enters a tile is followed round by round for the rounds that a result lists, and after those by
solving the tile's equations, so each state's round is tabulated once however long the fight is.
Healing can send chance back up, which further sweeps collect.
"""

from __future__ import annotations

from itertools import product

import numpy as np

from warwright.combat.counts import Count
from warwright.combat.exact.chain import SMALLER, Chain
from warwright.combat.exact.moves import Box, Moves, tabulate
from warwright.combat.exact.tables import NEGLIGIBLE, UNOCCUPIED
from warwright.core.errors import too_big
from warwright.dice.distribution import Chances

LISTED_ROUNDS = 30
MOST_SWEEPS = 200
MOST_WORK = 1_500_000_000
"""States times the ways that a round can go from one: about half a minute."""
MOST_STATES_APART = 300_000
"""As long, where characters have tracks of their own: each adds its steps to every round."""
KEPT_BUDGET = 15_000_000
"""How many chances are kept from one sweep to the next, where healing calls for several."""

_FEW_TRACKS = 3
_TILE = 180
_HEALING_TILE = 400
_ROUNDS_BUDGET = 4_000_000
_MOST_STATE_ROUNDS = 20_000_000
_NO_WAY_OUT = 1e-13
_UNNOTICED = 1e-6
_LARGE_BLOCK = 3_500_000


class Sweep:
    def __init__(self, chain: Chain, mass: Chances, number: int, rounds: int | None) -> None:
        """Follow `mass`, about to fight round `number`, for `rounds` more or else to the finish."""
        self.chain = chain
        self.number = number
        self.to_the_finish = rounds is None
        if rounds is None:
            rounds = max(1, min(LISTED_ROUNDS - number + 1, _ROUNDS_BUDGET // chain.states))
        self.listed = rounds
        self.waiting: Chances = np.zeros((rounds + 1, *mass.shape))
        """The chance of being about to fight each listed round, or a later one, in each state."""
        self.waiting[0] = mass
        self.summary: Chances = np.zeros((rounds, 5))
        self.heals = any(track.heals for track in chain.melee.tracks)
        self._kept: dict[tuple[int, ...], Moves] = {}
        self._kept_size = 0
        self._work = 0

    def run(self) -> None:
        chain = self.chain
        keep_the_heap()
        every = tiles(chain)
        for _ in range(MOST_SWEEPS if self.heals else 1):
            played = sum(self._play_tile(tile) for tile in every)
            if played < 1e-14:
                break
            if self._work > MOST_WORK:
                self._check_finished()
                break
        # What still waits is in a state with a side destroyed, or is undecided.
        chain.ended[0] += self.waiting.sum(axis=(0, 1))
        chain.rounds += self.summary.tolist()

    def _check_finished(self) -> None:
        """Refuse a fight that would be called undecided only because the work ran out."""
        playing = self.waiting if self.to_the_finish else self.waiting[:-1]
        if (playing.sum(axis=(0, 1)) * (self.chain.destroyed == 0)).sum() > _UNNOTICED:
            cause = "healing makes this fight too long to follow to its end"
            raise too_big("", cause, f"{SMALLER} Or stop it early with --rounds.")

    def _play_tile(self, tile: Box) -> float:
        """Move on all the chance that waits in a tile, and return how much that was."""
        chain = self.chain
        here = self.waiting[:, :, *tile]
        inside: tuple[Count, ...] = np.nonzero(chain.destroyed[tile] == 0)
        waiting = here[:, :, *inside]
        playing = waiting if self.to_the_finish else waiting[:-1]
        by_code = playing.sum(axis=(0, 2))
        if by_code.sum() < NEGLIGIBLE:
            return 0.0
        starts = [where + side.start for where, side in zip(inside, tile, strict=True)]
        moves, among = self._tabulate(tile, starts, by_code.nonzero()[0].tolist())
        visits = playing[:, list(moves)].reshape(len(playing), -1)
        first = int(visits.any(axis=1).argmax())
        last = _played_out(visits, among, first)
        if self.to_the_finish and visits[-1].sum() > NEGLIGIBLE:
            visits[-1] = self._all_visits(visits[-1], among, starts, len(moves))
            chain.later_rounds += float(visits[-1].sum())
        by_start = np.split(visits, len(moves), axis=1)
        for one, share in zip(moves.values(), by_start, strict=True):
            self._move_on(one, share, first, last)
        here[: len(playing), :, *inside] = 0.0
        return float(by_code.sum())

    def _tabulate(
        self, tile: Box, starts: list[Count], codes: list[int]
    ) -> tuple[dict[int, Moves], Chances]:
        """The round from each code that can occur in a tile, and the moves among its states."""
        moves: dict[int, Moves] = {}
        blocks: dict[tuple[int, int], Chances] = {}
        for code in codes:  # It grows as more codes prove reachable.
            one = moves[code] = self._moves(tile, code, starts)
            corner = [start - side.start for start, side in zip(starts, one.box, strict=True)]
            cells = np.ravel_multi_index(corner, one.shape)
            for after, layer in one.going_on.items():
                block = layer[cells].T
                if block.any():
                    blocks[code, after] = block
                    if after not in codes:
                        codes.append(after)
        size = len(starts[0])
        among = np.zeros((len(codes), size, len(codes), size))
        for (code, after), block in blocks.items():
            among[codes.index(code), :, codes.index(after)] = block
        return moves, among.reshape(len(codes) * size, -1)

    def _moves(self, tile: Box, code: int, starts: list[Count]) -> Moves:
        key = (code, *(side.start for side in tile))
        if key in self._kept:
            return self._kept[key]
        if not self._work:
            self._check_work(code, [start[-1:] for start in starts])
        moves = tabulate(self.chain, self.number, code, starts)
        self._work += moves.widest * len(starts[0])
        if self.heals and self._kept_size < KEPT_BUDGET:
            self._kept[key] = moves
            self._kept_size += sum(layer.size for layer in moves.going_on.values())
            self._kept_size += sum(layer.size for layer in moves.breaking.values())
        return moves

    def _check_work(self, code: int, start: list[Count]) -> None:
        if self.chain.states > 2_000:
            ways = tabulate(self.chain, self.number, code, start).widest
            check_work(self.chain.states, ways)

    def _all_visits(
        self, entering: Chances, among: Chances, starts: list[Count], codes: int
    ) -> Chances:
        """How often each state is fought from. States with no way out are left undecided."""
        can_leave = among.sum(axis=1) < 1 - _NO_WAY_OUT
        while not can_leave.all():
            reaches = can_leave | (among @ can_leave > 0)
            if (reaches == can_leave).all():
                break
            can_leave = reaches
        staying = np.eye(len(among)) - (among * can_leave[:, None]).T
        visits: Chances = np.maximum(np.linalg.solve(staying, entering), 0.0)
        if not can_leave.all():
            stuck = (visits * ~can_leave).reshape(codes, -1).sum(axis=0)
            self.chain.ended[0][tuple(starts)] += stuck
        visits *= can_leave
        return visits

    def _move_on(self, moves: Moves, visits: Chances, first: int, last: int) -> None:
        """Send on the `visits` of rounds `first` to `last`. The row after the listed ones stays."""
        listed = self.listed
        if first < listed:
            self.summary += visits[:listed] @ moves.summary(self.chain, visits.shape[1]).T
        moves.record_breaks(self.chain, visits.sum(axis=0))
        for code, layer in moves.going_on.items():
            flow = (visits[first : last + 1] @ layer.T).reshape(-1, *moves.shape)
            waiting = self.waiting[:, code][:, *moves.box]
            waiting[first + 1 : last + 2] += flow[: listed - first]
            if last == listed:
                waiting[-1] += flow[-1]


def tiles(chain: Chain) -> list[Box]:
    """The states in boxes that are each solved at once, the strongest first."""
    tracks = chain.melee.tracks
    budget = float(_HEALING_TILE if any(track.heals for track in tracks) else _TILE)
    sides = {}
    for done, track in enumerate(sorted(tracks, key=lambda each: each.top)):
        length = max(1, min(track.top, round(budget ** (1 / (len(tracks) - done)))))
        # Tiles of equal size, as a sliver of one costs nearly as much as a whole one.
        length = -(-track.top // max(1, round(track.top / length)))
        budget /= length
        top = track.top
        if track.heals:
            # Most healing stays within one model, and so within a tile of whole models.
            model = track.pools[0].wounds
            length = max(model, length - length % model) if model <= 30 else length
        tops = range(top, -1, -length)
        sides[track] = [slice(max(0, high - length + 1), high + 1) for high in tops]
    return list(product(*(sides[track] for track in tracks)))


def keep_the_heap() -> None:
    """Once it has freed one large block, glibc keeps the tiles' arrays on its heap.

    Otherwise it asks the system for fresh pages for each, which takes a third of a fight's time.
    """
    np.empty(_LARGE_BLOCK)


def _played_out(visits: Chances, among: Chances, first: int) -> int:
    """Add each round's visits to the next's, and return the last round that has any."""
    entering = int(np.flatnonzero(visits.any(axis=1))[-1])
    for number in range(first, len(visits) - 1):
        if number >= entering and visits[number].max() < UNOCCUPIED:
            return number
        visits[number + 1] += visits[number] @ among
    return len(visits) - 1


def check_size(chain: Chain, rounds: int | None) -> None:
    """Refuse a fight that has too many states to follow for `rounds` more, or to the finish."""
    if len(chain.shape) > _FEW_TRACKS and chain.states > MOST_STATES_APART:
        cause = (
            f"this fight has {chain.states:,} states, past the limit of {MOST_STATES_APART:,} "
            "for one in which characters can be hurt while their troops stand"
        )
        raise too_big("", cause, SMALLER)
    if rounds is not None and rounds * chain.states > _MOST_STATE_ROUNDS:
        cause = f"so many rounds of a fight of {chain.states:,} states are past the limit"
        raise too_big("", cause, "Leave --rounds out to fight to the finish, or lower it.")


def check_work(states: int, ways: int) -> None:
    """Refuse a fight that would take minutes."""
    if states * ways > MOST_WORK:
        cause = (
            f"this fight has {states:,} states and a round can go {ways:,} ways from each, "
            f"past the limit of {MOST_WORK:,} in all"
        )
        raise too_big("", cause, SMALLER)
