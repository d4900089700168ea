"""Where a wizard stands. Few last long in a melee, so he leaves his unit before it fights."""

from __future__ import annotations

from functools import partial
from math import dist, inf

from warwright.games.whfb6.ai.forecasts import is_frail
from warwright.games.whfb6.ai.magic import MagicEvaluator
from warwright.tabletop.ai.blocks.shelter import BEHIND, Shelter, nearness
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.blocks.units import BlockMember
from warwright.tabletop.engine.decisions import Move
from warwright.tabletop.engine.orders import Advance, Hold, Leave, Order
from warwright.tabletop.geometry.measure import rough_gap
from warwright.tabletop.geometry.shapes import Box, Shape
from warwright.tabletop.table.footprints import formation_at
from warwright.tabletop.table.sight import crosses, in_front, sees

_SPELL_RANGE = 18.0
_A_LEVEL, _UNSIGHTED = 14.0, 0.5
"""What each of his levels gains in a turn, and the share of that if he sees no enemy."""
_NEAR_FRIENDS, _CLOSES = 4.5, 3.0
"""The inches within which friends hide him, and by which an enemy is expected to come nearer."""
_SCREENED = 0.2
"""The chance that an enemy finds a way to him, when a friend is between them or is nearer."""
_BLASTED = 0.15
"""The share of his value that an enemy wizard takes in a turn."""
_TOO_EXPOSED = 0.25
"""He stays in his unit if he would lose more than this share of his value in a turn outside."""


class WizardEvaluator(MagicEvaluator):
    def needs_shelter(self, member: BlockMember) -> bool:
        wizard = self.battle.wizards.get(member)
        return bool(wizard and wizard.level) and is_frail(member.profile)

    def is_sheltering(self, unit: AlternatingUnit) -> bool:
        """Whether it is such a wizard on his own."""
        return len(unit.members) == 1 and self.needs_shelter(unit.members[0])

    def may_move(self, unit: AlternatingUnit) -> bool:
        return super().may_move(unit) and not self.is_sheltering(unit)

    def best_order(self, move: Move) -> Order | None:
        unit = move.unit
        assert isinstance(unit, AlternatingUnit)
        if self.is_sheltering(unit) and not move.must_charge:
            return Hold() if move.declaring else _WizardShelter(self, unit).order(move)
        return super().best_order(move)

    def change_formation(self, move: Move, order: Order, prey: object) -> Order:
        unit = move.unit
        assert isinstance(unit, AlternatingUnit)
        inches = dist(unit.shape.middle, order.to) if isinstance(order, Advance) else 0.0
        leaving = self._leaving(unit, move, min(inches, move.allowance)) if move.leavers else None
        return leaving or super().change_formation(move, order, prey)

    def will_fight(self, unit: AlternatingUnit, march: float) -> bool:
        """Whether a unit may be in a melee before its next move, if it goes so far in this one."""
        if not self.chance_of_reply(unit.side):
            return False
        ours = self.appraise(unit)
        # It may charge an enemy who has come nearer, before he has another chance to leave.
        own = 0.0 if self.missile_reach(unit) > ours.speed else ours.speed + _CLOSES
        for enemy in self.fighters(unit.side.other):
            inches = inf if enemy.fleeing else rough_gap(unit.shape, enemy.shape) - march
            if inches < own:
                return True
            if inches < self.speed(enemy):
                charge = self.matchup(theirs := self.appraise(enemy), ours)
                if charge.won * ours.value > charge.lost * theirs.value:
                    return True
        return False

    def _leaving(self, unit: AlternatingUnit, move: Move, inches: float) -> Order | None:
        frail, box = (
            [m for m in unit.members if m in move.leavers and self.needs_shelter(m)],
            unit.shape,
        )
        if not (frail and isinstance(box, Box) and box.depth < move.allowance):
            return None
        if not self.will_fight(unit, inches):
            return None
        alone = AlternatingUnit(side=unit.side, members=frail[:1])
        alone.shape, _ = formation_at(alone, 0, box.point(0, -box.half_depth - BEHIND), (0, 1))
        danger = _WizardShelter(self, alone).danger(alone.shape)
        return Leave(frail[0]) if danger < _TOO_EXPOSED * self.value(alone) else None


class _WizardShelter(Shelter):
    evaluator: WizardEvaluator

    def casting(self, place: Shape) -> float:
        enemies = [(rough_gap(place, each.shape), each.id, each.shape) for each in self.enemies]
        if not enemies:
            return 0.0
        inches, _, its = min(enemies)
        level = self.evaluator.battle.wizards[self.unit.members[0]].level
        seen = _UNSIGHTED if self._is_screened(its, place) else 1.0
        return _A_LEVEL * level * seen * nearness(inches, _SPELL_RANGE)

    def _is_screened(self, its: Shape, place: Shape) -> bool:
        screens = (each.shape for each in self.friends if each.shape is not place)
        return any(crosses(place.middle, its.middle, screen) for screen in screens)

    def chance_of_charge(self, enemy: AlternatingUnit, place: Shape) -> float:
        its = enemy.shape
        if rough_gap(its, place) > self.evaluator.speed(enemy) or not in_front(its, place):
            return 0.0
        if enemy.flying:
            return (
                1.0
                if sees(self.battle, enemy, place, lambda _: "large" in enemy.exposed.profile.words)
                else _SCREENED
            )
        return _SCREENED if self._is_screened(its, place) else 1.0

    def fire(self, enemy: AlternatingUnit, place: Shape) -> float:
        evaluator, battle, unit = self.evaluator, self.evaluator.battle, self.unit
        inches, share = max(0.0, rough_gap(enemy.shape, place)), 0.0
        if enemy.foes:
            return 0.0
        if inches <= evaluator.missile_reach(enemy):
            share = evaluator.matchup(
                evaluator.appraise(enemy), evaluator.appraise(unit)
            ).long_shots
        if inches <= _SPELL_RANGE + 6 and any(member in battle.wizards for member in enemy.members):
            share += _BLASTED
        if share and (
            self._is_lost_in_the_crowd(enemy.shape, place)
            or not sees(battle, enemy, place, partial(battle.sees_past, enemy, unit))
        ):
            share *= _SCREENED
        return share

    def _is_lost_in_the_crowd(self, its: Shape, place: Shape) -> bool:
        """Near friends, he can be picked only as the closest target."""
        near = (each.shape for each in self.friends if rough_gap(each.shape, place) < _NEAR_FRIENDS)
        return any(rough_gap(its, friend) < rough_gap(its, place) for friend in near)

    def is_refuge(self, host: AlternatingUnit) -> bool:
        evaluator = self.evaluator
        march = evaluator.speed(host)
        return bool(evaluator.host_worth(self.unit, host)) and not evaluator.will_fight(host, march)
