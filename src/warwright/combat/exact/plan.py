"""A round as its throws, with the least that must be remembered from each throw to the next."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import prod
from operator import attrgetter
from typing import NamedTuple

from warwright.combat.counts import Count, least, most, one_if, within
from warwright.combat.exact.chain import Chain
from warwright.combat.exact.spread import is_certain, limits_of, moved
from warwright.combat.exact.throws import Throw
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


class Schedule(NamedTuple):
    """Throws in the order that they are played. They are numbered from 1, and 0 is the start."""

    throws: list[Throw]
    new: dict[tuple[int, int], list[Operation]]
    """By throw and sides: the operations that can then be worked out."""
    kept: dict[tuple[int, int], list[Operation]]
    """By throw and sides: those that are needed after it."""

    @classmethod
    def of(cls, throws: list[Throw]) -> Schedule:
        """With no operations yet."""
        keys = [(n, sides) for n in range(len(throws) + 1) for sides in (*Side, BOTH_SIDES)]
        return cls(throws, {key: [] for key in keys}, {key: [] for key in keys})


class Plan:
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
        layer, position = _layer(chain, state), _position(chain, state)
        self.layer, self.position = settled(layer), settled(position)
        """How the round ends: who broke or else the flags' code, and the wounds' flat index."""
        self.end = settled(layer * prod(chain.shape) + position)
        self.margin = settled(state[MARGIN]) if MARGIN in state.flags else None
        """None if a round is won only by ending the fight."""
        wounding = (n for n, each in enumerate(self.throws, 1) if each.result.sides != BOTH_SIDES)
        self.last_wounds = max(wounding, default=0)
        """The number of the last throw that is not a test."""
        self.operations = sorted(self._record.operations.values(), key=attrgetter("throw"))
        """Each comes after its inputs, and a throw's result comes after its key."""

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

    def schedule(self) -> Schedule:
        """Work out each operation as soon as it can be, and keep it only while it is needed."""
        until: dict[Operation, int] = {}

        def use(value: Input, throw: int) -> None:
            if isinstance(value, Operation):
                until[value] = max(throw, until.get(value, -1))

        for number, throw in enumerate(self.throws):
            use(throw.key, number)
        for value in (self.end, self.margin or 0):
            use(value, len(self.throws))
        for each in reversed(self.operations):
            if each in until:
                # One side's own arithmetic is done as the dice are thrown, and the rest after.
                for value in each.inputs:
                    use(value, each.throw - (each.sides != BOTH_SIDES))
        schedule = Schedule.of(self.throws)
        for each in filter(until.__contains__, self.operations):
            if each.function:
                schedule.new[each.throw, each.sides].append(each)
            for number in range(each.throw + (each.sides == BOTH_SIDES), until[each] + 1):
                schedule.kept[number, each.sides].append(each)
        return schedule


def _layer(chain: Chain, state: State) -> Count:
    """There is one for each sum of the sides that break, and then one for each code of flags."""
    broken = least(state[BROKEN], WAYS_TO_BREAK - 1)
    # Only throws that have no chance can carry a flag out of its range.
    code = within(chain.code(state.flags), 0, chain.codes - 1)
    return broken + one_if(broken == 0) * (code + WAYS_TO_BREAK)


def _position(chain: Chain, state: State) -> Count:
    position: Count = 0
    for track in chain.melee.tracks:
        position = position * (track.top + 1) + most(state.positions[track], 0)
    return position
