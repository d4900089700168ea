"""Troops with joined characters, who share evenly any losses that are not blows.

Blows fall on a unit's members in order, so one track can hold them all. A member who can be hurt
while an earlier one stands, by shared losses or aimed blows, needs a track (an "axis") of its own.
A game's formulas still see one `UnitTrack`, and `with_axes` rewrites its steps for the solver.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from functools import cache
from itertools import pairwise, product
from typing import TypeVar

from warwright.combat.aiming import aimed
from warwright.combat.counts import Count, everywhere, highest, least, one_if, pick, within
from warwright.combat.state import Flag, Formula, Pool, Side, State, Track
from warwright.combat.steps import (
    AtOnce,
    DiceStep,
    Lose,
    Melee,
    Reads,
    Rolls,
    SetFlag,
    Step,
    Strike,
    Test,
)
from warwright.dice.rolls import score

T = TypeVar("T")


def share_losses(wounds: Sequence[Count], characters: Sequence[bool], losses: Count) -> list[Count]:
    """What each member of a unit loses, given the wounds that each has and which are characters.

    The troops lose theirs first. The characters then take one each in turn, the healthiest first.
    """
    lost: list[Count] = [0] * len(wounds)
    for index, is_character in enumerate(characters):
        if not is_character:
            lost[index] = least(wounds[index], losses)
            losses = losses - lost[index]
    sharing = [index for index, is_character in enumerate(characters) if is_character]
    if len(sharing) == 1:
        lost[sharing[0]] = within(losses, 0, wounds[sharing[0]])
        return lost
    ahead = {
        own: sum(
            one_if(wounds[other] >= wounds[own] if other < own else wounds[other] > wounds[own])
            for other in sharing
        )
        for own in sharing
    }
    for _ in range(max((highest(wounds[own]) for own in sharing), default=0)):
        taken = {own: one_if((lost[own] < wounds[own]) & (ahead[own] < losses)) for own in sharing}
        if everywhere(sum(taken.values()) == 0):
            break
        for own, wound in taken.items():
            lost[own] = lost[own] + wound
            losses = losses - wound
    return lost


class UnitTrack(Track):
    """A unit's troops, and then its characters."""

    __slots__ = ("axes", "characters", "stages")

    def __init__(
        self,
        side: Side,
        pools: Sequence[Pool],
        characters: Sequence[bool],
        in_order: int = 0,
        breaks: Collection[int] = (),
    ) -> None:
        """A new axis starts at each pool of `breaks`, and at every one from `in_order` if set."""
        super().__init__(side, *pools)
        self.characters = characters
        count = len(pools)
        edges = sorted({0, *breaks, *range(in_order or count, count), count})
        self.axes: tuple[Track, ...] = (self,)
        self.stages = [tuple(range(first, count)) for first in range(count)]
        """The pools that still stand, for each value of `State.exposed`."""
        if len(runs := list(pairwise(edges))) > 1:
            self.axes = tuple(Track(side, *pools[start:end]) for start, end in runs)
            left = [[tuple(range(n, end)) for n in range(start, end + 1)] for start, end in runs]
            self.stages = [
                sum(rest, first) or (count - 1,) for *rest, first in product(*left[1:], left[0])
            ]

    def by_stage(self, members: Sequence[T], value: Callable[[list[T]], int]) -> list[int]:
        """For each of the `stages`, the `value` of those `members` that still stand."""
        return [int(value([members[index] for index in stage])) for stage in self.stages]

    def for_survivors(self, members: Sequence[T], value: Callable[[list[T]], int]) -> Formula:
        """`by_stage` as a formula, for something that changes as a unit's members fall."""
        values = self.by_stage(members, value)
        if len(members) == 1:
            return lambda _: values[0]
        of_some: dict[tuple[int, ...], int] = {}

        def formula(state: State) -> Count:
            if not (standing := state.out_of_order(self)):
                return state.by_exposed(self, values)
            if standing not in of_some:
                of_some[standing] = int(value([members[index] for index in standing]))
            return of_some[standing]

        return formula

    def lose(
        self, name: str, reads: Reads, wounds: Rolls, among: Collection[int] | None = None
    ) -> list[Step]:
        """The steps of a `Lose` that is shared out. With `among`, only those pools suffer it."""
        if len(self.axes) == 1 and among is None:
            return [Lose(name, self, reads, wounds)]
        losses = Flag(name)

        def on(axis: Track) -> Lose:
            def share(state: State) -> tuple[Count]:
                left = [
                    state.wounds(pool) if among is None or index in among else 0
                    for index, pool in enumerate(self.pools)
                ]
                lost = share_losses(left, self.characters, state[losses])
                return (sum(lost[self.pools.index(pool)] for pool in axis.pools),)

            return Lose(name, axis, share, score)

        shares = AtOnce([on(axis) for axis in self.axes])
        return [Test(name, losses, reads, wounds), shares, SetFlag(losses, lambda _: 0)]


def up_to_a_character(characters: Sequence[bool]) -> int:
    """The `in_order` of a unit that may share losses: its troops and its first character."""
    return characters.count(False) + 1


def with_axes(melee: Melee) -> Melee:
    """The same fight, with each `UnitTrack` in its steps replaced by that track's axes."""
    tracks = tuple(axis for track in melee.tracks for axis in _axes(track))
    if tracks == melee.tracks:
        return melee
    # The exact interpreter keeps a step's tables, so a step that comes again must stay the same.
    on_axes = cache(_on_axes)

    def rewritten(steps: Sequence[Step]) -> list[Step]:
        found: list[Step] = []
        for step in steps:
            if isinstance(step, SetFlag):
                found.append(SetFlag(step.flag, _seeing_units(step.value)))
            else:
                together = step.steps if isinstance(step, AtOnce) else [step]
                found.append(AtOnce([each for one in together for each in on_axes(one)]))
        return found

    return melee._replace(
        tracks=tracks,
        round=lambda number, flags: rewritten(melee.round(number, flags)),
        before=rewritten(melee.before),
        pursuit=rewritten(melee.pursuit),
    )


def _axes(track: Track) -> tuple[Track, ...]:
    return track.axes if isinstance(track, UnitTrack) else (track,)


def _on_axes(step: DiceStep) -> list[DiceStep]:
    if not isinstance(step, Strike) or len(axes := _axes(step.target)) == 1:
        return [step._replace(reads=_seeing_units(step.reads))]
    return [each._replace(reads=_seeing_units(each.reads)) for each in aimed(step, axes)]


def _seeing_units(formula: Formula) -> Formula:
    return lambda state: formula(_UnitState(state))


class _UnitState(State):
    """A state of the axes, which also answers for the whole of each `UnitTrack`."""

    __slots__ = ("_of_axes",)

    def __init__(self, state: State) -> None:
        super().__init__(state.tracks, state.positions, state.flags, None)
        self._of_axes = state

    @property
    def began(self) -> State:
        return _UnitState(self._of_axes.began)

    def wounds(self, of: Pool | Track) -> Count:
        if isinstance(of, Pool):
            return self._of_axes.wounds(of)
        return sum(self._of_axes.wounds(axis) for axis in _axes(of))

    def exposed(self, track: Track) -> Count:
        together, *apart = _axes(track)
        if not apart:
            return super().exposed(track)
        stage: Count = 0
        for axis in (*apart, together):
            fallen = sum(one_if(self.wounds(pool) == 0) for pool in axis.pools)
            stage = stage * (len(axis.pools) + 1) + fallen
        return stage

    def by_exposed(self, track: Track, values: Sequence[int]) -> Count:
        if len(_axes(track)) == 1:
            return super().by_exposed(track, values)
        chosen: Count = int(values[0])
        if len(set(values)) > 1:
            stage = self.exposed(track)
            for index, value in enumerate(values):
                chosen = pick(stage == index, int(value), chosen)
        return chosen
