"""The steps in which a game describes a round of combat.

A step with dice has two functions. `reads` takes the `State` and returns a tuple of a few small
counts, using only the arithmetic of `counts.py`. The other takes those counts as plain integers
and returns a tree of rolls; it is ordinary Python, and must depend on nothing else that changes.
The exact interpreter calls it once for each different tuple, so the fewer there are the better.
It may also ask about a state that has no chance, such as more kills than there were attacks.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from warwright.combat.counts import Count
from warwright.combat.state import Flag, Formula, Pool, State, Track
from warwright.dice.rolls import Tree

Reads: TypeAlias = Callable[[State], tuple[Count, ...]]
Rolls: TypeAlias = Callable[..., Tree]


def always(_: State) -> tuple[()]:
    """The `reads` of a step that is the same in every state."""
    return ()


class Strike(NamedTuple):
    """Blows at a track's exposed pool. What that pool cannot take is wasted."""

    name: str
    target: Track
    reads: Reads
    blows: Rolls
    """Takes the exposed `Pool`, then the counts that were read."""
    spills: bool = True
    """Whether a blow's wounds carry on to the next model of the pool."""
    overkill: int = 0
    """How many wounds past the track's last model to remember, for `State.excess`."""


class Lose(NamedTuple):
    """Wounds lost through all of a track's pools in order, as by crumbling or fleeing."""

    name: str
    target: Track
    reads: Reads
    wounds: Rolls


class Heal(NamedTuple):
    """Wounds regained, counted from below 0 after overkill, up to the track's full strength."""

    name: str
    target: Track
    reads: Reads
    wounds: Rolls


class Test(NamedTuple):
    """Dice whose result is added to a flag."""

    name: str
    flag: Flag
    reads: Reads
    result: Rolls


class SetFlag(NamedTuple):
    """Sets a flag, without dice."""

    flag: Flag
    value: Formula


DiceStep: TypeAlias = Strike | Lose | Heal | Test


class AtOnce(NamedTuple):
    """Steps that all read the state before any of them changes it."""

    steps: Sequence[DiceStep]


Step: TypeAlias = DiceStep | SetFlag | AtOnce


class Melee(NamedTuple):
    """A whole fight, or with one round of one side's steps a single volley.

    A round always runs to its last step, so each step must do nothing once it has nobody to act
    on. After the round the fight ends if a side has no wounds left, or `BROKEN` is set.
    """

    tracks: tuple[Track, ...]
    round: Callable[[int, Mapping[Flag, int]], Sequence[Step]]
    """The steps of a round, from its number (the first is 1) and the lasting flags."""
    last_distinct_round: int = 2
    """The first round from which the number makes no difference."""
    lasting: tuple[Flag, ...] = ()
    """The flags that carry over from round to round. Each multiplies the number of states."""
    before: Sequence[Step] = ()
    """Steps that set lasting flags before the first round. They may not change wounds."""
    pursuit: Sequence[Step] = ()
    """Steps after one side breaks, which may read wounds and `BROKEN`, and set `CAUGHT`."""

    def pools(self) -> dict[Pool, Track]:
        return {pool: track for track in self.tracks for pool in track.pools}
