"""An Empire detachment near its parent unit: its Leadership, its shots and its charges."""

from __future__ import annotations

from abc import ABC
from collections.abc import Iterator, Mapping, Sequence
from math import pi

from warwright.combat.state import Side
from warwright.games.whfb6.battle.psychology import PsychologyRules
from warwright.tabletop.blocks.alternating.charging import ChargePath, charge_path
from warwright.tabletop.blocks.alternating.shooting import longest_range, shoot
from warwright.tabletop.blocks.alternating.units import AlternatingUnit, UnitSnapshot
from warwright.tabletop.blocks.movement import charge_into
from warwright.tabletop.blocks.units import BlockMember
from warwright.tabletop.engine.decisions import Question
from warwright.tabletop.geometry.measure import SLACK, gap, within
from warwright.tabletop.geometry.shapes import Box, towards
from warwright.tabletop.table.charges import Approach
from warwright.tabletop.table.paths import Path

SUPPORT = Question("support or hold", "Does {unit} charge {target}, to support its parent?")
SUPPORTING_FIRE = Question("shoot or wait", "Does {unit} shoot at {target}, who charge its parent?")

SUPPORT_RANGE = 3

Support = tuple[AlternatingUnit, AlternatingUnit, AlternatingUnit]
"""A detachment, its parent, and the enemy that the parent charges or is charged by."""


class DetachmentRules(PsychologyRules, ABC):
    parents: Mapping[BlockMember, BlockMember] = {}
    """The troops of each detachment, and those of its parent."""

    def pair_detachments(self, entries: Mapping[Side, Mapping[int, int | None]]) -> None:
        """`entries` gives, for each side, the entry of each detachment's parent."""
        troops = {id(unit.members[0].unit_stats): unit.members[0] for unit in self.reserves}
        self.parents = {
            troops[id(stats[index])]: troops[id(stats[parent])]
            for side, stats in self.unit_stats.items()
            for index, parent in entries[side].items()
            if parent is not None and id(stats[parent]) in troops and id(stats[index]) in troops
        }
        if any("attached" in member.profile.words for member in self.parents):
            self.notes.use("attached-unit")

    def parent_of(self, unit: AlternatingUnit) -> AlternatingUnit | None:
        troops = self.parents.get(unit.members[0])
        return self.home_of(troops) if troops else None

    def _near_parent(self, unit: AlternatingUnit) -> AlternatingUnit | None:
        parent = self.parent_of(unit)
        if parent is None or parent.fleeing or not within(unit.shape, parent.shape, SUPPORT_RANGE):
            return None
        return parent if unit.has("detachment") else None

    def conditions(self, unit: AlternatingUnit) -> tuple[str, ...]:
        conditions = super().conditions(unit)
        if parent := self._near_parent(unit):
            snapshot = UnitSnapshot(parent.profiles, conditions=super().conditions(parent))
            return (*conditions, f"Near parent unit {self.attack_cache.leadership(snapshot)}")
        return conditions

    def panics_at(self, unit: AlternatingUnit, friend: AlternatingUnit) -> bool:
        return not friend.members[0].profile.has("detachment") and super().panics_at(unit, friend)

    def supports(self) -> list[Support]:
        """Once charges are declared: each detachment that is free to help with one."""
        return list(self._supports()) if self.parents else []

    def _supports(self) -> Iterator[Support]:
        chargers = [unit for unit in self.units if unit.declared]
        for unit in self.units:
            free = unit.may_move() and not any(each.declared is unit for each in chargers)
            if free and (parent := self._near_parent(unit)):
                enemies = [each for each in chargers if each.declared is parent]
                if enemy := parent.declared or next(iter(enemies), None):
                    yield unit, parent, enemy

    def give_supporting_fire(self, supports: Sequence[Support]) -> None:
        """As standing and shooting, but with no penalty."""
        for unit, _, enemy in supports:
            reach = longest_range(self.attack_cache, unit)
            able = reach and unit.side is not self.active and unit.may_shoot() and enemy.is_ready
            if not (able and self.can_see(unit, enemy)):
                continue
            about = {"unit": unit, "target": enemy}
            if self.choose(unit.side, SUPPORTING_FIRE, ("shoot", "wait"), **about) == "shoot":
                before = enemy.wounds, enemy.models
                unit.move_used = unit.has_acted = True
                shoot(self, unit, enemy, min(gap(unit.shape, enemy.shape), reach), ())
                self.after_shots(enemy, *before, unit)

    def make_supporting_charges(self, supports: Sequence[Support]) -> None:
        """After all other chargers have moved, at an enemy that is then fighting the parent."""
        for unit, parent, enemy in supports:
            if not (unit.may_move() and enemy in parent.foes and self.can_see(unit, enemy)):
                continue
            inches = self.charge_range(unit).dice.mean
            way = self._into_the_flank(unit, enemy, inches) or charge_path(
                self, unit, enemy, inches
            )
            if way is None:
                continue
            about = {"unit": unit, "target": enemy, "facing": way.approach.facing}
            if self.choose(unit.side, SUPPORT, ("charge", "hold"), **about) == "hold":
                continue
            unit.move_used = unit.has_acted = True
            if self.dares_to_charge(unit, enemy):
                self.emit(
                    "declare", "{} comes to the aid of {}.", unit, parent, unit=unit, target=enemy
                )
                turning = pi * unit.shape.radius
                charge_into(self, unit, enemy, way.approach, inches + turning)
                self.remove_casualties()

    def _into_the_flank(
        self, unit: AlternatingUnit, enemy: AlternatingUnit, inches: float
    ) -> ChargePath | None:
        """A block that sees a flank may wheel onto it for nothing, even from the enemy's front."""
        box, its = unit.shape, enemy.shape
        if not (isinstance(box, Box) and isinstance(its, Box)):
            return None
        right = its.local(*box.front)[0]
        if abs(right) <= its.half_width:
            return None
        side = 1 if right > 0 else -1
        out = side * (its.half_width + box.half_depth + SLACK)
        # Its near corner goes level with the enemy's front, which keeps it clear of its parent.
        middle = its.point(out, its.half_depth - box.half_width - 2 * SLACK)
        end = box.posed(*middle, -side * its.uy, side * its.ux)
        needs = towards(*box.front, *end.front)[2]
        if needs > inches or not self.is_free(unit, end):
            return None
        return ChargePath(Approach(Path(end, needs, needs, enemy), "flank"), needs)
