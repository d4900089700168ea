"""A round's throws, put in as few runs at one side as their formulas allow."""

from __future__ import annotations

from collections.abc import Iterable
from math import prod
from typing import NamedTuple

from warwright.combat.exact.plan import Plan, Schedule
from warwright.combat.exact.throws import Throw
from warwright.combat.expressions import BOTH_SIDES, Input, Operation
from warwright.combat.state import Side


class Reading(NamedTuple):
    """What some formulas need."""

    inputs: dict[int, list[Operation]]
    """By sides: the values that must be known."""
    arithmetic: list[Operation]
    """The operations of both sides that lead from those to the formulas, in order."""


class Ordering:
    """Each value belongs to one side, and whatever mixes the two is worked out where it is read.

    The exception is what the end of the round reads of both sides as they began, such as the
    difference of their wounds. That is `shared`, as one number is far less to remember than two.
    """

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.sides: dict[Input, int] = {}
        """As `Operation.sides`, but with the result of each test given to one side."""
        self._needs: dict[Input, int] = {}
        """A bit for each throw that an operation depends on."""
        throws = list(plan.throws)
        self.test: Throw | None = None
        """The round's last throw, if it is a test that settles no more than `Plan.layer`."""
        settled = [n.throw for n in (plan.position, plan.margin) if isinstance(n, Operation)]
        if len(throws) > max(plan.last_wounds, *settled, 0):
            self.test = throws.pop()
        self._trace()
        self.runs = min((self._runs(throws, side) for side in reversed(Side)), key=len)
        last = [plan.layer, plan.position, plan.margin or 0, self.test.key if self.test else 0]
        self.ending = self.reading(last, shares=True)
        self.shared = self.ending.inputs[BOTH_SIDES]
        self.opening = self.reading(self.shared)
        self.keys = {throw: self.reading([throw.key]) for throw in throws}
        self.schedule = self._schedule([throw for _, run in self.runs for throw in run])

    def _trace(self) -> None:
        sides, needs = self.sides, self._needs
        for each in self.plan.operations:
            if each.inputs:
                first, second = each.inputs
                sides[each] = sides.get(first, 0) | sides.get(second, 0)
                needs[each] = needs.get(first, 0) | needs.get(second, 0)
            else:
                stays = each.sides != BOTH_SIDES or (self.test and each is self.test.result)
                sides[each] = each.sides if stays else self._tester(each)
                needs[each] = 1 << each.throw

    def _tester(self, result: Operation) -> Side:
        """A test goes to the side that it reads most of, which leaves least to tell it."""
        inputs = self.reading([self.plan.throws[result.throw - 1].key]).inputs
        return max(Side, key=lambda side: prod(n.high - n.low + 1 for n in inputs[side]))

    def _runs(self, throws: list[Throw], side: Side) -> list[tuple[Side, list[Throw]]]:
        runs, done = [], 1
        while throws:
            run = []
            for throw in throws:
                if self.sides[throw.result] == side and not self._needs.get(throw.key, 0) & ~done:
                    run.append(throw)
                    done |= self._needs[throw.result]
            if run:
                runs.append((side, run))
            throws, side = [throw for throw in throws if throw not in run], side.other
        return runs

    def reading(self, formulas: Iterable[Input], *, shares: bool = False) -> Reading:
        reading = Reading({sides: [] for sides in (*Side, BOTH_SIDES)}, [])
        wanted = set(formulas)
        for each in filter(wanted.__contains__, reversed(self.plan.operations)):
            if self.sides[each] != BOTH_SIDES or (shares and not each.throw):
                reading.inputs[self.sides[each]].append(each)
            elif each.inputs:
                reading.arithmetic.append(each)
                wanted.update(each.inputs)
        reading.arithmetic.reverse()
        return reading

    def _schedule(self, throws: list[Throw]) -> Schedule:
        numbers = {throw.result: number for number, throw in enumerate(throws, 1)}
        known: dict[Input, int] = {}
        for each in self.plan.operations:
            known[each] = max([known.get(n, 0) for n in each.inputs], default=numbers.get(each, 0))
        until: dict[Input, int] = {}
        readings = [(0, self.opening), *enumerate(self.keys[throw] for throw in throws)]
        for number, reading in (*readings, (len(throws), self.ending)):
            until.update({each: number for side in Side for each in reading.inputs[side]})
        for each in filter(until.__contains__, reversed(self.plan.operations)):
            for value in each.inputs:
                until[value] = max(known[each] - 1, until.get(value, -1))
        schedule = Schedule.of(throws)
        for each in filter(until.__contains__, self.plan.operations):
            if each.inputs:
                schedule.new[known[each], self.sides[each]].append(each)
            for number in range(known[each], until[each] + 1):
                schedule.kept[number, self.sides[each]].append(each)
        return schedule
