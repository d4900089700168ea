"""Animosity: Orcs and Goblins who fall out among themselves as their turn starts."""

from __future__ import annotations

from abc import ABC

from warwright.games.whfb6.battle.brawls import brawl, nearest_charge
from warwright.games.whfb6.battle.psychology import PsychologyRules
from warwright.games.whfb6.battle.state import SQUABBLING
from warwright.games.whfb6.combat.psychology import ANIMOSITY_TABLE, ANIMOSITY_TEST, has_animosity
from warwright.tabletop.blocks.alternating.movement import advance_unit
from warwright.tabletop.blocks.alternating.shooting import longest_range, shoot
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.engine.orders import Advance
from warwright.tabletop.geometry.measure import gap, within


def _is_quarrelsome(unit: AlternatingUnit) -> bool:
    """Whether it is of a kind that has to test now."""
    mob = unit.members[0]
    if "animosity" not in mob.profile.words:
        return False
    return unit.is_ready and has_animosity(mob.models, mob.profile.effects)


class AnimosityRules(PsychologyRules, ABC):
    def test_for_animosity(self) -> None:
        for unit in self.units:
            unit.flags.pop(SQUABBLING, None)
        for unit in self.own(self.active):
            if SQUABBLING in unit.flags or not _is_quarrelsome(unit) or self._behaves(unit):
                continue
            result = ANIMOSITY_TABLE.throw(self.roller)
            if result == "surge":
                self._surge(unit)
                continue
            self._squabble(unit, "squabbles")
            if result == "attack":
                self._turn_on_a_friend(unit)

    def _behaves(self, unit: AlternatingUnit) -> bool:
        if ANIMOSITY_TEST.throw(self.roller):
            return True
        for friend in self.own(unit.side):
            reaches = (member.profile.effects.highest("quells") for member in friend.standing)
            inches = max(filter(None, reaches), default=None)
            if inches and not friend.fleeing and within(unit.shape, friend.shape, inches):
                self.emit("state", "{} glares at {}, which tests again.", friend, unit, unit=unit)
                return bool(ANIMOSITY_TEST.throw(self.roller))
        return False

    def _squabble(self, unit: AlternatingUnit, verb: str) -> None:
        unit.flags[SQUABBLING], unit.move_used, unit.has_acted = 1, True, True
        self.emit("state", "{} {}, and takes no orders this turn.", unit, verb, unit=unit)

    def _surge(self, unit: AlternatingUnit) -> None:
        """A free move, after which it acts as usual."""
        if enemy := self.nearest_enemy(unit):
            self.emit("state", "{} surges at {}.", unit, enemy, unit=unit, target=enemy)
            limits = self.move_limits(unit)
            advance_unit(self, unit, Advance((enemy.shape.x, enemy.shape.y)), limits, limits.move)

    def _turn_on_a_friend(self, unit: AlternatingUnit) -> None:
        rivals = [
            each for each in self.own(unit.side) if each is not unit and _is_quarrelsome(each)
        ]
        if reach := longest_range(self.attack_cache, unit):
            near = (each for each in rivals if within(unit.shape, each.shape, reach))
            seen = [each for each in near if self.can_see(unit, each, all_round=True)]
            if seen:
                target = min(seen, key=lambda each: gap(unit.shape, each.shape))
                shoot(self, unit, target, gap(unit.shape, target.shape), ())
        elif found := nearest_charge(self, unit, rivals):
            self._squabble(found[0], "is set upon")
            brawl(self, unit, *found)
