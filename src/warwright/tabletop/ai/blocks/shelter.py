"""Where a frail character on his own stands: behind the line, and near enough to be of use."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from math import pi

from warwright.combat.morale import chance_of_reaching
from warwright.dice.notation import TWO_D6
from warwright.tabletop.ai.blocks.alternating import AlternatingEvaluator
from warwright.tabletop.blocks.alternating.state import COMMAND_RANGE
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.engine.decisions import Move
from warwright.tabletop.engine.orders import Advance, Hold, Join, Order
from warwright.tabletop.geometry.measure import rough_gap
from warwright.tabletop.geometry.shapes import Box, Point, Shape, towards, turned
from warwright.tabletop.table.paths import advance

BEHIND = 2.0
"""The inches that he keeps behind a friend."""
_WAYS = 8
_LEADING = 0.5
"""The share of what troops gain near their General that is his to see to."""
_FREED, _RUNS_ON = 0.15, 0.2
"""The chance that an enemy in a melee is free to charge next, and that it pursues or overruns."""
_CROWDED, _ROOM = 0.1, 10.0
"""The share of his value that he risks later beside a free enemy, and the inches to be safe."""


class Shelter(ABC):
    """The places that are open to one character, weighed in points."""

    def __init__(self, evaluator: AlternatingEvaluator, unit: AlternatingUnit) -> None:
        battle = evaluator.battle
        self.evaluator, self.battle, self.unit = evaluator, battle, unit
        self.value = evaluator.value(unit)
        self.enemies = [each for each in evaluator.fighters(unit.side.other) if not each.fleeing]
        own = evaluator.fighters(unit.side)
        self.friends = [each for each in own if not (each.fleeing or each.members[0].character)]
        self.has_reply = evaluator.chance_of_reply(unit.side)

    @abstractmethod
    def casting(self, place: Shape) -> float:
        """What his spells gain from there."""

    @abstractmethod
    def chance_of_charge(self, enemy: AlternatingUnit, place: Shape) -> float:
        """That an enemy could charge him there, if it were free to."""

    @abstractmethod
    def fire(self, enemy: AlternatingUnit, place: Shape) -> float:
        """The share of his value that an enemy's shots and spells would take there."""

    @abstractmethod
    def is_refuge(self, host: AlternatingUnit) -> bool:
        """Whether he would be safe in a unit."""

    def order(self, move: Move) -> Order:
        """The places are tried from the most useful down, while one could still be the best."""
        here = self.unit.shape
        order: Order = Hold()
        most = self.use(here) - self.danger(here) + 1
        aims = [(self.use(here.moved(x - here.x, y - here.y)), x, y) for x, y in self._aims(move)]
        for use, x, y in sorted(aims, reverse=True):
            if use <= most:
                break
            place = advance(self.battle, self.unit, (x, y), move.allowance).shape
            if (worth := self.use(place)) > most and (worth := worth - self.danger(place)) > most:
                most, order = worth, Advance((x, y))
        for host in move.hosts:
            assert isinstance(host, AlternatingUnit)
            if self.is_refuge(host) and self.use(host.shape) > most:
                most, order = self.use(host.shape), Join(host)
        return order

    def _aims(self, move: Move) -> Iterator[Point]:
        here = self.unit.shape
        for friend in self.friends:
            its = friend.shape
            foe = min(self.enemies, key=lambda e: rough_gap(its, e.shape), default=friend).shape
            dx, dy, _ = towards(foe.x, foe.y, its.x, its.y)
            out = its.extent(dx, dy) + here.radius + BEHIND
            dx, dy, inches = towards(here.x, here.y, its.x + dx * out, its.y + dy * out)
            inches = min(inches, move.allowance)
            yield here.x + dx * inches, here.y + dy * inches
        for way in range(_WAYS):
            dx, dy = turned(move.allowance, 0, 2 * pi * way / _WAYS)
            yield here.x + dx, here.y + dy

    def use(self, place: Shape) -> float:
        """What he does from there, by his spells and as General."""
        worth = self.casting(place)
        for friend in self.friends if self.unit.members[0].general else ():
            near = nearness(friend.shape.distance(place.x, place.y), COMMAND_RANGE)
            worth += (
                _LEADING * self.evaluator.led_share(friend) * near * self.evaluator.value(friend)
            )
        return worth

    def danger(self, place: Shape) -> float:
        """What he is expected to lose there in the enemy's turn."""
        share = sum([self._melee(enemy, place) + self.fire(enemy, place) for enemy in self.enemies])
        return share * self.value * self.has_reply

    def _melee(self, enemy: AlternatingUnit, place: Shape) -> float:
        its = enemy.shape
        share = self.chance_of_charge(enemy, place)
        if enemy.foes:
            share *= _FREED
        elif self.battle.turn < self.battle.scenario.turns:
            share += _CROWDED * max(0.0, 1 - its.distance(place.x, place.y) / _ROOM)
        if isinstance(its, Box):
            right, ahead = its.local(place.x, place.y)
            if ahead > 0 and abs(right) < its.half_width + place.radius + 1:
                inches = its.distance(place.x, place.y) - place.radius
                share += _RUNS_ON * chance_of_reaching(TWO_D6, round(inches))
        return share


def nearness(inches: float, reach: float) -> float:
    """1 within reach. Beyond it a half, which fades, so that he is still drawn nearer."""
    return 1.0 if inches <= reach else reach / (2 * inches)
