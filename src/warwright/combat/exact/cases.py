"""What depends on one side alone, worked out once for each case that the side can be in."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from math import prod
from typing import NamedTuple

import numpy as np

from warwright.combat.counts import Count
from warwright.combat.exact.plan import Plan, Schedule
from warwright.combat.exact.spread import TooWideError
from warwright.combat.exact.tables import looked_up, numbered
from warwright.combat.expressions import Operation, work_out
from warwright.combat.state import Side

_MOST_CASES = 2_000_000


class Cases(NamedTuple):
    """The states of one side, where those that no later formula can tell apart count as one."""

    values: dict[Operation, Count]
    """For each operation that is still needed, its value in each case."""
    size: int

    def only(self, cases: Count) -> Cases:
        return Cases({each: looked_up(n, cases) for each, n in self.values.items()}, len(cases))

    def told_by(self, read: Sequence[Operation]) -> tuple[Cases, Count]:
        """The cases that some of the values tell apart, and which of those each case is."""
        numbers, examples = numbered([self.values[each] for each in read], self.size)
        return Cases({each: self.values[each] for each in read}, self.size).only(examples), numbers


class Blocks(NamedTuple):
    """A side's cases in blocks, such that a throw never leads from one block to another."""

    block: Count
    place: Count
    """For each case before the throw: its block, and its place there."""
    before: Count
    after: Count
    """By block and place: the cases before the throw and after it, or -1 past a block's end."""
    following: Count
    """As `Change.following`, but giving places."""
    like: Count
    """For each block, the first in which the throw moves chance in just the same way."""


def first_cases(plan: Plan, schedule: Schedule, side: Side) -> tuple[Count, Cases]:
    """The case of each position as the round begins, in an array with an axis for each track."""
    tracks = list(plan.starts)
    shape = [track.top + 1 if track.side is side else 1 for track in tracks]
    axes = zip(tracks, np.indices(shape, sparse=True), strict=True)
    values = {plan.starts[track]: positions for track, positions in axes if track.side is side}
    return cases_after(schedule, 0, side, {n: v.astype(n.dtype) for n, v in values.items()}, shape)


class Change:
    """What throw `number` does to a side's cases, if it comes to less than `results`."""

    def __init__(
        self, schedule: Schedule, number: int, side: Side, before: Cases, results: int
    ) -> None:
        if results * before.size > _MOST_CASES:
            raise TooWideError
        result = schedule.throws[number - 1].result
        values = before.values | {result: np.arange(results, dtype=result.dtype)[:, None]}
        self.before = before
        self.following, self.after = cases_after(
            schedule, number, side, values, (results, before.size)
        )
        """For each result (rows) and each case before the throw, the case after it."""
        self.matrices: dict[tuple[int, int], Count] = {}
        """By block and column of the throw's table: the chance of each place from each place."""

    @cached_property
    def blocks(self) -> Blocks:
        # Each case takes the lowest label of any that shares an outcome with it, until none can.
        labels = np.arange(self.before.size)
        previous = labels + 1
        after = np.full(self.after.size, self.before.size)
        while (labels != previous).any():
            np.minimum.at(after, self.following.ravel(), np.tile(labels, len(self.following)))
            previous, labels = labels, after[self.following].min(axis=0)
        known, block = np.unique(labels, return_inverse=True)
        place, before = _places(block)
        places_after, after = _places(known.searchsorted(after))
        following = places_after[self.following]
        firsts: dict[bytes, int] = {}
        moves = (following[:, cases[cases >= 0]].tobytes() for cases in before)
        like = np.array([firsts.setdefault(each, index) for index, each in enumerate(moves)])
        return Blocks(block, place, before, after, following, like)


def _places(blocks: Count) -> tuple[Count, Count]:
    """From the block of each case: its place in that block, and the case at each place."""
    order, sizes = np.argsort(blocks, kind="stable"), np.bincount(blocks)
    places = np.empty_like(order)
    places[order] = np.arange(len(order)) - np.repeat(sizes.cumsum() - sizes, sizes)
    cases = np.full((len(sizes), sizes.max()), -1)
    cases[blocks, places] = np.arange(len(blocks))
    return places, cases


def cases_after(
    schedule: Schedule,
    number: int,
    side: Side,
    values: dict[Operation, Count],
    shape: Sequence[int],
) -> tuple[Count, Cases]:
    """From what a side knows at a throw, in arrays that broadcast to `shape`: each entry's case."""
    work_out(schedule.new[number, side], values)
    # With the widest value first, cases that are near in wounds are near in number.
    kept = sorted(schedule.kept[number, side], key=lambda each: each.low - each.high)
    columns = [np.broadcast_to(values[each], shape).ravel() for each in kept]
    cases, examples = numbered(columns, prod(shape))
    values = {each: column[examples] for each, column in zip(kept, columns, strict=True)}
    return cases.reshape(shape), Cases(values, len(examples))
