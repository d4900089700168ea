"""The states of a fight, and the record of where its chance has gone."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from math import prod

import numpy as np

from warwright.combat.counts import Count
from warwright.combat.exact.tables import Tables
from warwright.combat.state import Flag, Side, State, Track
from warwright.combat.steps import Melee, Step
from warwright.core.errors import too_big
from warwright.dice.distribution import Chances
from warwright.dice.exact import MOST_IN_A_THROW, TooManyDiceError

MOST_STATES = 1_100_000

OVER = 1e-16
"""A fight is followed until its chance of going on is lost in rounding."""

SMALLER = "Use smaller or narrower units, or fewer characters."


class Chain:
    """States are an array: an axis for each track, and in front one for the lasting flags' code."""

    def __init__(self, melee: Melee) -> None:
        self.melee = melee
        self.pools = melee.pools()
        self.tables = Tables()
        self.shape = tuple(track.top + 1 for track in melee.tracks)
        self.codes = prod(flag.values for flag in melee.lasting)
        self.states = self.codes * prod(self.shape)
        if self.states > MOST_STATES:
            cause = f"this fight has {self.states:,} states, past the limit of {MOST_STATES:,}"
            raise too_big("", cause, SMALLER)
        last = len(self.shape) - 1
        self.grid: dict[Track, Count] = {
            track: np.arange(track.top + 1, dtype=np.int32).reshape(-1, *[1] * (last - axis))
            for axis, track in enumerate(melee.tracks)
        }
        self.everywhere = State(self.pools, self.grid, {}, None)
        a, b = (self.everywhere.standing(side) for side in Side)
        self.destroyed = (3 - a) - 2 * b
        """In each position, the sum of the sides that have nobody left."""
        self.ended: Chances = np.zeros((4, *self.shape))
        """The chance of stopping in each position, by the sum of the sides that broke."""
        self.rounds: list[Sequence[float]] = []
        """For each round: the chances that it is reached, A or B wins it, and A or B breaks."""
        self.later_rounds = 0.0
        """The mean number of rounds fought after those listed."""
        self.ways = 0
        """How many ways the first round could go, if that is known."""
        self._steps: dict[tuple[int, int], Sequence[Step]] = {}

    def flags(self, code: int) -> dict[Flag, int]:
        values = {}
        for flag in self.melee.lasting:
            code, values[flag] = divmod(code, flag.values)
        return values

    def code(self, flags: Mapping[Flag, Count]) -> Count:
        code: Count = 0
        for flag in reversed(self.melee.lasting):
            code = code * flag.values + flags[flag]
        return code

    def steps(self, number: int, code: int) -> Sequence[Step]:
        key = min(number, self.melee.last_distinct_round), code
        if key not in self._steps:
            self._steps[key] = self.melee.round(key[0], self.flags(code))
        return self._steps[key]

    def positions(self, columns: Sequence[Count]) -> dict[Track, Count]:
        """Starting states for a `Spread`, from one array of positions for each track."""
        return {t: c.astype(np.int32) for t, c in zip(self.melee.tracks, columns, strict=True)}


@contextmanager
def dice_limit() -> Iterator[None]:
    """Refuse a throw that is too large to reckon."""
    try:
        yield
    except TooManyDiceError:
        cause = f"one side's dice could do more than {MOST_IN_A_THROW:,} wounds, which is the limit"
        raise too_big("", cause, "Use fewer models or attacks.") from None
