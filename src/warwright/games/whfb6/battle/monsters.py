"""What a monster does once its rider is dead."""

from __future__ import annotations

from abc import ABC
from collections.abc import Sequence

from warwright.combat.state import Flag
from warwright.core.rules.kits import read_kit
from warwright.dice.notation import D6
from warwright.dice.procedures import plain_die
from warwright.games.whfb6.battle.brawls import brawl, nearest_charge
from warwright.games.whfb6.battle.psychology import PsychologyRules
from warwright.tabletop.blocks.alternating.fleeing import flee_straight
from warwright.tabletop.blocks.alternating.movement import advance_unit
from warwright.tabletop.blocks.alternating.units import AlternatingUnit, UnitSnapshot
from warwright.tabletop.engine.orders import Advance
from warwright.tabletop.geometry.measure import gap

LEAVING, RAMPAGING, GUARDING = Flag("leaving"), Flag("rampaging"), Flag("guarding")
REACTION = plain_die("reaction", D6, lambda face: (LEAVING, RAMPAGING, GUARDING)[(face - 1) // 2])

_DEEDS = {
    LEAVING: "makes for the edge of the table",
    RAMPAGING: "turns on whatever is nearest",
    GUARDING: "stands guard over its rider",
}


def _is_riderless(unit: AlternatingUnit) -> bool:
    monster = unit.members[0].profile
    return len(unit.members) == 1 and monster.is_mount and monster.regiment.is_monster


class MonsterRules(PsychologyRules, ABC):
    _tested_monsters: Sequence[AlternatingUnit] = ()

    def test_riderless_monsters(self) -> None:
        """Those of both sides test, on their own Leadership, once they are out of combat."""
        for unit in self.units:
            if not _is_riderless(unit) or unit.foes or unit in self._tested_monsters:
                continue
            self._tested_monsters = [*self._tested_monsters, unit]
            self.notes.use("monster-reactions")
            if self.passes_test(
                unit, "Leadership", *self.attack_cache.test(UnitSnapshot(unit.profiles))
            ):
                continue
            reaction = REACTION.throw(self.roller)
            unit.flags[reaction] = 1
            if reaction is GUARDING:
                unit.fleeing, monster = False, unit.members[0]
                steady = read_kit(["Unbreakable"], self.notes.book, "a monster's reaction")
                self.change_kit(monster, monster.profile.own.regiment.kit + steady)
            self.emit("state", "{} {}.", unit, _DEEDS[reaction], unit=unit)

    def _prey(self, unit: AlternatingUnit) -> AlternatingUnit | None:
        """The nearest unit that it sees, but for friends who are fighting or fleeing."""
        others = [
            other
            for other in self.units
            if other is not unit and not other.hazard
            if (other.is_ready or other.side is not unit.side) and self.can_see(unit, other)
        ]
        return min(others, key=lambda other: gap(unit.shape, other.shape), default=None)

    def move_wild_monsters(self) -> None:
        """Before charges are declared. Only one that can charge an enemy is left a move."""
        for unit in self.own(self.active):
            if unit.flags.keys().isdisjoint(_DEEDS) or not unit.may_move():
                continue
            limits = self.move_limits(unit)
            if LEAVING in unit.flags:
                flee_straight(self, unit, self.nearest_edge(unit), limits.march)
            elif RAMPAGING in unit.flags and (prey := self._prey(unit) or self.nearest_enemy(unit)):
                found = nearest_charge(self, unit, [prey])
                if found and prey.side is not unit.side:
                    continue
                if found:
                    brawl(self, unit, *found)
                else:
                    order = Advance((prey.shape.x, prey.shape.y))
                    advance_unit(self, unit, order, limits, limits.march)
            unit.move_used = True

    def must_charge(
        self, unit: AlternatingUnit, targets: Sequence[AlternatingUnit]
    ) -> Sequence[AlternatingUnit]:
        return targets[:1] if RAMPAGING in unit.flags else super().must_charge(unit, targets)

    def is_emplaced(self, unit: AlternatingUnit) -> bool:
        return GUARDING in unit.flags or super().is_emplaced(unit)

    def is_frenzied(self, unit: AlternatingUnit) -> bool:
        return RAMPAGING in unit.flags or super().is_frenzied(unit)
