"""Keeping Wizards alive: out of their units before these fight, and then behind the line.

Blows may be aimed at a character in the front rank, and few Wizards last two rounds of that. Alone
he can be shot, so he moves last, to where his friends hide him.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from math import inf

from warwright.combat.state import Side
from warwright.games.t9a.ai.charges import charge_chance
from warwright.games.t9a.ai.forecasts import is_frail, is_in_harms_way
from warwright.games.t9a.ai.spells import NinthAgeSpellEvaluator
from warwright.games.t9a.battle.turn import SpoilsOfWar
from warwright.tabletop.ai.blocks.shelter import BEHIND, Shelter, nearness
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.engine.decisions import Move, Option
from warwright.tabletop.engine.orders import Leave, Order
from warwright.tabletop.geometry.measure import rough_gap
from warwright.tabletop.geometry.shapes import Box, Shape
from warwright.tabletop.table.footprints import formation_at
from warwright.tabletop.table.sight import sees

_SPELL_RANGE, _CASTING = 18.0, 0.08
"""Within so many inches of an enemy he is of full use, and gains this share of his value."""
_UNSEEN = 0.2
"""The chance that an enemy who cannot see him finds a line to him in its own turn."""
_BLASTED = 0.1
"""The share of his value that an enemy Wizard who knows a harmful spell takes in a turn."""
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
    behind = box.point(0, -box.half_depth - BEHIND)
    alone.shape, _ = formation_at(alone, 0, behind, (0, 1))
    danger = NinthAgeShelter(evaluator, alone).danger(alone.shape)
    is_safe = danger < _TOO_EXPOSED * evaluator.value(alone)
    return Leave(frail[0]) if is_safe else None


class NinthAgeShelter(Shelter):
    evaluator: NinthAgeSpellEvaluator
    battle: SpoilsOfWar

    def casting(self, place: Shape) -> float:
        nearest = min([rough_gap(place, enemy.shape) for enemy in self.enemies], default=inf)
        return _CASTING * self.value * nearness(nearest, _SPELL_RANGE)

    def chance_of_charge(self, enemy: AlternatingUnit, place: Shape) -> float:
        return charge_chance(self.battle, enemy, enemy.shape, self.unit, place)[0]

    def is_refuge(self, host: AlternatingUnit) -> bool:
        """He could leave it again before it fights, or it has a place for him at the back."""
        if not self.evaluator.host_worth(self.unit, host):
            return False
        return not (
            is_in_harms_way(self.unit.exposed.profile) and will_fight(self.evaluator, host, 0.0)
        )

    def fire(self, enemy: AlternatingUnit, place: Shape) -> float:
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
