"""Keeping Wizards alive: out of their units before these fight, and then behind the line.

Blows may be aimed at a character in the front rank, and few Wizards last two rounds of that. Alone
he can be shot, so he moves last, to where his friends hide him.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from math import inf, pi

from warwright.combat.morale import chance_of_reaching
from warwright.combat.state import Side
from warwright.dice.notation import TWO_D6
from warwright.games.t9a.ai.charges import charge_chance
from warwright.games.t9a.ai.forecasts import is_frail, is_in_harms_way
from warwright.games.t9a.ai.spells import NinthAgeSpellEvaluator
from warwright.tabletop.blocks.alternating.state import COMMAND_RANGE
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.engine.decisions import Move, Option
from warwright.tabletop.engine.orders import Advance, Hold, Join, Leave, Order
from warwright.tabletop.geometry.measure import rough_gap
from warwright.tabletop.geometry.shapes import Box, Point, Shape, towards, turned
from warwright.tabletop.table.footprints import formation_at
from warwright.tabletop.table.paths import advance
from warwright.tabletop.table.sight import sees

_WAYS = 8
_BEHIND = 2.0
"""The inches that he keeps behind a friend."""
_SPELL_RANGE, _CASTING = 18.0, 0.08
"""Within so many inches of an enemy he is of full use, and gains this share of his value."""
_LED, _DRIVEN = 0.015, 0.05
"""The share of its value that a unit gains near its General, and one that marches only there."""
_UNSEEN = 0.2
"""The chance that an enemy who cannot see him finds a line to him in its own turn."""
_BLASTED = 0.1
"""The share of his value that an enemy Wizard who knows a harmful spell takes in a turn."""
_FREED, _RUNS_ON = 0.15, 0.2
"""The chance that an enemy in a melee is free to charge next, and that it pursues or overruns."""
_CROWDED, _ROOM = 0.1, 10.0
"""The share of his value that he risks later beside a free enemy, and the inches to be safe."""
_TOO_EXPOSED = 0.35
"""He stays in his unit if he would lose more than this share of his value in a turn outside."""


def is_sheltering(unit: AlternatingUnit) -> bool:
    """Whether it is a frail character on his own."""
    return len(unit.members) == 1 and is_frail(unit.members[0].profile)


def movers(_: object, options: Sequence[Option], side: Side) -> list[float]:
    """Those who shelter move last, when they can see where the line stands."""
    return [-float(is_sheltering(option.subject)) for option in options]


def will_fight(evaluator: NinthAgeSpellEvaluator, unit: AlternatingUnit, march: float) -> bool:
    """Whether a unit may be in a melee before its next move, when it goes so far in this one."""
    battle = evaluator.battle
    is_last = not evaluator.turns_left
    if is_last and unit.side is not battle.first:
        return False
    charges = not (is_last or evaluator.reach(unit))
    own = battle.charge_range(unit).dice.mean
    for enemy in battle.own(unit.side.other):
        reach: float = battle.charge_range(enemy).longest
        if charges:
            reach = max(reach, own + 2 * enemy.exposed.profile.move)
        if not enemy.fleeing and rough_gap(unit.shape, enemy.shape) < reach + march * charges:
            return True
    return False


def leaving_order(evaluator: NinthAgeSpellEvaluator, move: Move) -> Order | None:
    unit, battle = move.unit, evaluator.battle
    assert isinstance(unit, AlternatingUnit)
    frail = [m for m in unit.members if m in move.leavers and is_in_harms_way(m.profile)]
    box = unit.shape
    if not (frail and battle.turn and isinstance(box, Box) and box.depth < move.allowance):
        return None
    if not will_fight(evaluator, unit, move.allowance):
        return None
    alone = type(unit)(side=unit.side, members=frail[:1])
    behind = box.point(0, -box.half_depth - _BEHIND)
    alone.shape, _ = formation_at(alone, 0, behind, (0, 1))
    is_safe = Shelter(evaluator, alone).danger(alone.shape) < _TOO_EXPOSED * evaluator.value(alone)
    return Leave(frail[0]) if is_safe else None


class Shelter:
    """The places that are open to one character, weighed in points."""

    def __init__(self, evaluator: NinthAgeSpellEvaluator, unit: AlternatingUnit) -> None:
        battle = evaluator.battle
        self.evaluator, self.battle, self.unit = evaluator, battle, unit
        self.value = evaluator.value(unit)
        self.enemies = [enemy for enemy in battle.own(unit.side.other) if not enemy.fleeing]
        own = battle.own(unit.side)
        self.friends = [each for each in own if not (each.fleeing or is_sheltering(each))]
        self.has_reply = evaluator.chance_of_reply(unit.side)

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
            if self._is_refuge(host) and self.use(host.shape) > most:
                most, order = self.use(host.shape), Join(host)
        return order

    def _is_refuge(self, host: AlternatingUnit) -> bool:
        """He could leave it again before it fights, or it has a place for him at the back."""
        if not self.evaluator.host_worth(self.unit, host):
            return False
        return not (
            is_in_harms_way(self.unit.exposed.profile) and will_fight(self.evaluator, host, 0.0)
        )

    def _aims(self, move: Move) -> Iterator[Point]:
        here = self.unit.shape
        for friend in self.friends:
            its = friend.shape
            foe = min(self.enemies, key=lambda e: rough_gap(its, e.shape), default=friend).shape
            dx, dy, _ = towards(foe.x, foe.y, its.x, its.y)
            out = its.extent(dx, dy) + here.radius + _BEHIND
            dx, dy, inches = towards(here.x, here.y, its.x + dx * out, its.y + dy * out)
            inches = min(inches, move.allowance)
            yield here.x + dx * inches, here.y + dy * inches
        for way in range(_WAYS):
            dx, dy = turned(move.allowance, 0, 2 * pi * way / _WAYS)
            yield here.x + dx, here.y + dy

    def use(self, place: Shape) -> float:
        """What he does from there, by his spells and as General."""
        nearest = min([rough_gap(place, enemy.shape) for enemy in self.enemies], default=inf)
        worth = _CASTING * self.value * _nearness(nearest, _SPELL_RANGE)
        for friend in self.friends if self.unit.members[0].general else ():
            share = _DRIVEN if "driven" in friend.members[0].profile.words else _LED
            near = _nearness(friend.shape.distance(place.x, place.y), COMMAND_RANGE)
            worth += share * near * self.evaluator.value(friend)
        return worth

    def danger(self, place: Shape) -> float:
        """What he is expected to lose there in the enemy's turn."""
        share = sum(
            [self._melee(enemy, place) + self._fire(enemy, place) for enemy in self.enemies]
        )
        return share * self.value * self.has_reply

    def _melee(self, enemy: AlternatingUnit, place: Shape) -> float:
        its = enemy.shape
        share = charge_chance(self.battle, enemy, its, self.unit, place)[0]
        if enemy.foes:
            share *= _FREED
        elif self.evaluator.turns_left:
            share += _CROWDED * max(0.0, 1 - its.distance(place.x, place.y) / _ROOM)
        if isinstance(its, Box):
            right, ahead = its.local(place.x, place.y)
            if ahead > 0 and abs(right) < its.half_width + place.radius + 1:
                inches = its.distance(place.x, place.y) - place.radius
                share += _RUNS_ON * chance_of_reaching(TWO_D6, round(inches))
        return share

    def _fire(self, enemy: AlternatingUnit, place: Shape) -> float:
        evaluator, battle, unit = self.evaluator, self.battle, self.unit
        inches, share = enemy.shape.distance(place.x, place.y), 0.0
        if not enemy.foes and 0 < inches <= evaluator.reach(enemy):
            share = evaluator.volley(enemy, unit, inches, False) / max(1.0, self.value)
        known = (spell for each in enemy.standing for spell in battle.magic.known.get(each, ()))
        if any("hit" in spell.does and inches <= spell.range + 4 for spell in known):
            share += _BLASTED
        if share and not sees(battle, enemy, place, partial(battle.sees_past, enemy, unit)):
            share *= _UNSEEN
        return share


def _nearness(inches: float, reach: float) -> float:
    """1 within reach. Beyond it a half, which fades, so that he is still drawn nearer."""
    return 1.0 if inches <= reach else reach / (2 * inches)
