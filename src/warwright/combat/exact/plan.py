"""A round as its throws, with the least that must be remembered from each throw to the next."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import prod

import numpy as np

from warwright.combat.counts import Count, least, most, one_if, within
from warwright.combat.exact.chain import Chain
from warwright.combat.exact.spread import is_certain, limits_of, moved
from warwright.combat.expressions import (
    BOTH_SIDES,
    Expression,
    Input,
    Operation,
    Record,
    UntraceableError,
    bounds,
    settled,
)
from warwright.combat.state import BROKEN, MARGIN, Side, State
from warwright.combat.steps import AtOnce, DiceStep, Heal, SetFlag, Strike, Test
from warwright.dice.rolls import score

WAYS_TO_BREAK = 4
_MOST_KEYS = 1 << 22


class Throw:
    """One step's dice."""

    def __init__(self, step: DiceStep, counts: Sequence[Count], result: Operation) -> None:
        self.step = step
        self.result = result
        self._lows = [bounds(count)[0] for count in counts]
        self.spans = [high - low + 1 for low, high in map(bounds, counts)] or [1]
        if prod(self.spans) > _MOST_KEYS:
            raise UntraceableError
        key: Count = 0
        for count, low, span in zip(counts, self._lows, self.spans, strict=False):
            key = key * span + (count - low)
        self.key = settled(key)
        """The counts that it reads, as the digits of one number."""

    def counts(self, keys: Count) -> list[tuple[int, ...]]:
        """The counts that each key stands for."""
        digits = np.stack(np.unravel_index(keys, self.spans), axis=1)[:, : len(self._lows)]
        return [tuple(counts) for counts in (digits + self._lows).tolist()]


class Plan:
    """Throws are numbered from 1, and 0 stands for the start of the round."""

    def __init__(
        self, chain: Chain, number: int, code: int, highest: Mapping[DiceStep, int]
    ) -> None:
        """`highest` is the most that each `Test` is taken to come to."""
        self._record, self._highest = Record(), highest
        self.starts = {t: self._record.variable(t.top, t.side, 0) for t in chain.melee.tracks}
        positions: dict[Count, Count] = {t: Expression({n: 1}) for t, n in self.starts.items()}
        began = State(chain.pools, positions, dict(chain.flags(code)), None)
        state = State(chain.pools, dict(positions), dict(began.flags), began)
        self.throws: list[Throw] = []
        steps = chain.steps(number, code)
        try:
            for step in steps:
                if isinstance(step, SetFlag):
                    state.flags[step.flag] = step.value(state)
                else:
                    self._play(step.steps if isinstance(step, AtOnce) else [step], state)
        except (AttributeError, IndexError, TypeError) as error:
            # Arrays allow more than `counts.py` promises, and another's game may rely on that.
            raise UntraceableError from error
        self.end = settled(_end(chain, state))
        self.margin = settled(state[MARGIN]) if MARGIN in state.flags else None
        """None if a round is won only by ending the fight."""
        wounding = (n for n, each in enumerate(self.throws, 1) if each.result.sides != BOTH_SIDES)
        self.last_wounds = max(wounding, default=0)
        """The number of the last throw that is not a test."""
        self._schedule()

    def _play(self, steps: Sequence[DiceStep], state: State) -> None:
        # Those with few results go first, while there are few ways for the round to have gone.
        steps = sorted(steps, key=lambda step: 0 if isinstance(step, Test) else step.target.top)
        read = [
            (state.exposed(s.target) if isinstance(s, Strike) else 0, s.reads(state)) for s in steps
        ]
        for step, (exposed, reads) in zip(steps, read, strict=True):
            if isinstance(step, Test):
                result = self._thrown(step, reads, self._highest[step], BOTH_SIDES)
                state.flags[step.flag] = state[step.flag] + result
                continue
            left = state.positions[step.target]
            end, counts = limits_of(step, left, exposed)
            room = bounds(end - left if isinstance(step, Heal) else left - end)[1]
            result = self._thrown(step, [*counts, *reads], room, step.target.side)
            state.positions[step.target] = moved(step, left, result, end)

    def _thrown(self, step: DiceStep, counts: Sequence[Count], highest: int, sides: int) -> Count:
        if is_certain(step) or (isinstance(step, Test) and step.result is score):
            return most(counts[0], 0)
        if highest <= 0:
            return 0
        result = self._record.variable(highest, sides, len(self.throws) + 1)
        self.throws.append(Throw(step, counts, result))
        return Expression({result: 1})

    def _schedule(self) -> None:
        """Work out each operation as soon as it can be, and keep it only while it is needed."""
        last = len(self.throws)
        uses: list[tuple[Input, int]] = [(throw.key, n) for n, throw in enumerate(self.throws)]
        uses += [(self.end, last), (self.margin or 0, last)]
        until: dict[Operation, int] = {}

        def use(value: Input, throw: int) -> None:
            if isinstance(value, Operation):
                until[value] = max(throw, until.get(value, -1))

        for value, throw in uses:
            use(value, throw)
        operations = list(self._record.operations.values())
        for each in reversed(operations):
            if each in until:
                # One side's own arithmetic is done as the dice are thrown, and the rest after.
                for value in each.inputs:
                    use(value, each.throw - (each.sides != BOTH_SIDES))
        self.new: dict[tuple[int, int], list[Operation]] = {}
        """By throw and sides: the operations that can then be worked out."""
        self.kept: dict[tuple[int, int], list[Operation]] = {}
        """By throw and sides: those that are needed after it."""
        for key in ((throw, sides) for throw in range(last + 1) for sides in (*Side, BOTH_SIDES)):
            self.new[key], self.kept[key] = [], []
        for each in filter(until.__contains__, operations):
            if each.function:
                self.new[each.throw, each.sides].append(each)
            for throw in range(each.throw + (each.sides == BOTH_SIDES), until[each] + 1):
                self.kept[throw, each.sides].append(each)
        shared = (each for throw in range(last + 1) for each in self.new[throw, BOTH_SIDES])
        self.last_user = {value: each for each in shared for value in each.inputs}
        """For each input of the arithmetic of both sides, unless it is wanted for itself."""
        for value, _ in uses:
            self.last_user.pop(value, None)


def _end(chain: Chain, state: State) -> Count:
    """How a round ends, as a flat index of layers of positions.

    There is a layer for each sum of the sides that break, and then one for each code of the flags.
    """
    broken = least(state[BROKEN], WAYS_TO_BREAK - 1)
    # Only throws that have no chance can carry a flag out of its range.
    code = within(chain.code(state.flags), 0, chain.codes - 1)
    end = broken + one_if(broken == 0) * (code + WAYS_TO_BREAK)
    for track in chain.melee.tracks:
        end = end * (track.top + 1) + most(state.positions[track], 0)
    return end
