"""The state of a fight: wounds left and a few flags."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from itertools import accumulate
from typing import TypeAlias

from warwright.combat.counts import Count, most, one_if, pick, rounded_up, within


class Side(IntEnum):
    """The values are bits, so that `BROKEN` can hold both."""

    A = 1
    B = 2

    @cached_property
    def other(self) -> Side:
        return Side.B if self is Side.A else Side.A


@dataclass(frozen=True, slots=True, eq=False)
class Pool:
    """Models of one profile. Wounds go to the wounded model first."""

    name: str
    models: int
    wounds: int
    """Of one model."""
    lost: int = 0
    """Wounds lost before the fight."""

    @property
    def start(self) -> int:
        return self.models * self.wounds - self.lost


class Track:
    """Pools that lose wounds in a fixed order, as troops do before their character.

    A track's position is the wounds left in all its pools, and is one axis of a fight's states.
    A pool that can be struck while another still stands needs a track of its own, which
    multiplies the number of states.
    """

    __slots__ = ("floors", "heals", "pools", "side", "start", "top")

    def __init__(self, side: Side, *pools: Pool, heals: bool = False) -> None:
        self.side = side
        self.pools = pools
        self.heals = heals
        """Whether a `Heal` step can raise it above where a round began."""
        self.start = sum(pool.start for pool in pools)
        self.top = self.start + (pools[0].lost if heals else 0)
        behind = list(accumulate((pool.start for pool in reversed(pools)), initial=0))
        self.floors = dict(zip(pools, reversed(behind[:-1]), strict=True))
        """The position at which each pool is gone."""


@dataclass(frozen=True, slots=True, eq=False)
class Flag:
    """A small number that steps set and read. It is 0 when a round begins, unless it lasts."""

    name: str
    values: int = 2
    """For a flag that lasts: it stays from 0 to one less than this."""
    start: int = 0


MARGIN = Flag("margin")
"""A's combat result less B's. A game that never sets it has rounds won only by ending the fight."""
BROKEN = Flag("broken")
"""The sum of the sides that broke. Setting it ends the fight when the round ends."""
CAUGHT = Flag("caught")
"""Set by a pursuit step if the broken side is caught."""


class ForgottenError(Exception):
    """A formula asked for `State.began` while the solver was not keeping it."""


class State:
    """What a game's formulas may read. Every answer is a `Count`."""

    __slots__ = ("_began", "flags", "positions", "tracks")

    def __init__(
        self,
        tracks: dict[Pool, Track],
        positions: dict[Track, Count],
        flags: dict[Flag, Count],
        began: State | None,
    ) -> None:
        self.tracks = tracks
        self.positions = positions
        self.flags = flags
        self._began = began

    @property
    def began(self) -> State:
        """The state when this round began. A round that never asks is much quicker to solve."""
        if self._began is None:
            raise ForgottenError
        return self._began

    def __getitem__(self, flag: Flag) -> Count:
        return self.flags.get(flag, 0)

    def wounds(self, of: Pool | Track) -> Count:
        """Wounds left."""
        if isinstance(of, Track):
            return most(self.positions[of], 0)
        track = self.tracks[of]
        if len(track.pools) == 1:
            return most(self.positions[track], 0)
        capacity = of.models * of.wounds if of is track.pools[0] else of.start
        return within(self.positions[track] - track.floors[of], 0, capacity)

    def models(self, of: Pool | Track) -> Count:
        """Models standing."""
        if isinstance(of, Pool):
            return rounded_up(self.wounds(of), of.wounds)
        standing = self.models(of.pools[0])
        for pool in of.pools[1:]:
            standing = standing + self.models(pool)
        return standing

    def lost(self, of: Pool | Track) -> Count:
        """Wounds lost so far this round."""
        return self.began.wounds(of) - self.wounds(of)

    def slain(self, of: Pool | Track) -> Count:
        """Models lost so far this round."""
        return self.began.models(of) - self.models(of)

    def excess(self, track: Track) -> Count:
        """Wounds past its last model's death this round, as far as strikes keep `overkill`."""
        return most(-self.positions[track], 0)

    def exposed(self, track: Track) -> Count:
        """The index of the pool that blows now fall on."""
        index: Count = 0
        for pool in track.pools[:-1]:
            index = index + one_if(self.positions[track] <= track.floors[pool])
        return index

    def by_exposed(self, track: Track, values: Sequence[int]) -> Count:
        """Given one value for each pool of a track, the value of the pool that is exposed."""
        chosen: Count = int(values[0])
        # A unit whose characters can be struck apart has further stages, for `joined.py` to read.
        for index in range(1, min(len(values), len(track.pools))):
            if values[index] != values[index - 1]:
                fallen = self.positions[track] <= track.floors[track.pools[index - 1]]
                chosen = pick(fallen, int(values[index]), chosen)
        return chosen

    def out_of_order(self, track: Track) -> tuple[int, ...] | None:
        """The pools that stand, in a state in which one has fallen behind the `exposed` one."""
        return None

    def standing(self, side: Side) -> Count:
        """Whether any model of a side is left."""
        alive: Count = False
        for pool, track in self.tracks.items():
            if track.side is side and pool is track.pools[0]:
                alive = alive | (self.positions[track] > 0)
        return alive


Formula: TypeAlias = Callable[[State], Count]
"""A number that depends on the state, worked out with the arithmetic of `counts.py`."""


def starting_state(*tracks: Track) -> State:
    """The state before any blow, for asking a formula about units as they stand."""
    pools = {pool: track for track in tracks for pool in track.pools}
    positions = {track: track.start for track in tracks}
    return State(pools, positions, {}, State(pools, positions, {}, None))
