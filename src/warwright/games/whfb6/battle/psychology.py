"""Fear, Panic and Frenzy on the table, and how a unit meets a charge."""

from __future__ import annotations

from abc import ABC
from collections.abc import Sequence

from warwright.combat.situation import Facing
from warwright.dice.notation import TWO_D6
from warwright.dice.rolls import Tree
from warwright.games.whfb6.battle.fighters import AFRAID, STUPEFIED, has_masters
from warwright.games.whfb6.battle.state import WarhammerBattle
from warwright.tabletop.blocks.fleeing import away_from, break_off, flee, rout
from warwright.tabletop.blocks.shooting import farthest
from warwright.tabletop.blocks.units import BlockUnit
from warwright.tabletop.geometry.measure import gap, within
from warwright.tabletop.table.sight import in_front

NEARBY = 4
"""The inches within which friends who flee or are destroyed cause Panic."""

_NEAR_A_MELEE = 6


def stampedes(unit: BlockUnit) -> bool:
    return unit.members[0].profile.regiment.is_herd and not has_masters(unit.profiles)


class PsychologyRules(WarhammerBattle, ABC):
    _bolting: Sequence[BlockUnit] = ()
    """Those that have panicked at a melee, and flee once it is over."""
    locked: Sequence[BlockUnit] = ()
    """Those that began this turn in a melee, which a pursuit may have begun without a blow."""

    # Panic

    def loses_heart(self, unit: BlockUnit, by: BlockUnit | None) -> bool:
        """Whether it fails a Panic test, of which it takes one a phase at most."""
        if not (unit.present and unit.wounds) or unit.fleeing or unit.tested == self.phases_begun:
            return False
        if unit.has("immune"):
            return False
        self.notes.use("panic")
        unit.tested = self.phases_begun
        if self.holds(unit, "Panic"):
            return False
        rout(unit, by)
        self.emit("break", "{} panics.", unit, unit=unit)
        return True

    def bolt(self, unit: BlockUnit, by: BlockUnit | None) -> None:
        if unit.foes:
            for foe in unit.foes:
                # It has had its pursuit, or its chance of one, in place of a move.
                foe.done |= foe.side is self.active
            self._lose_standard(unit, break_off(self, unit, list(unit.foes)))
        elif unit.present:
            enemy = by or self.nearest_enemy(unit)
            flee(self, unit, away_from(unit, enemy) if enemy else self.towards_home(unit))

    def panic(self, unit: BlockUnit, by: BlockUnit | None) -> None:
        if self.loses_heart(unit, by):
            self.bolt(unit, by)

    def friends_near(self, unit: BlockUnit, inches: float) -> list[BlockUnit]:
        own = self.own(unit.side)
        return [
            other for other in own if other is not unit and within(other.shape, unit.shape, inches)
        ]

    def shot_at(self, unit: BlockUnit, wounds: int, models: int, by: BlockUnit) -> None:
        if not unit.wounds:
            for friend in self.friends_near(unit, NEARBY):
                self.panic(friend, by)
        elif 4 * (models - unit.models) >= models:
            self.panic(unit, by)

    def decided(self, units: Sequence[BlockUnit]) -> None:
        fallen = [unit for unit in units if unit.fleeing or not unit.wounds]
        near = [friend for unit in fallen for friend in self.friends_near(unit, _NEAR_A_MELEE)]
        self._bolting = [h for h in near if self.loses_heart(h, None) and h not in units]

    def fought(
        self, units: Sequence[BlockUnit], pursuers: dict[BlockUnit, list[BlockUnit]]
    ) -> None:
        for unit, chasers in pursuers.items():
            self._lose_standard(unit, chasers)
        for unit in self._bolting:
            self.bolt(unit, None)

    def _lose_standard(self, unit: BlockUnit, pursuers: Sequence[BlockUnit]) -> None:
        troops = unit.members[0]
        if troops.character or "standard" not in troops.profile.words:
            return
        self.notes.use("captured-standards")
        troops.profile = self.attack_cache.without(troops.profile, "standard")
        if captor := next((pursuer for pursuer in pursuers if pursuer.present), None):
            captor.trophies += 1
            self.emit("objective", "{} captures the standard of {}.", captor, unit, unit=captor)

    # Charges

    def _is_frightened(self, unit: BlockUnit, enemy: BlockUnit) -> bool:
        """Whether it fails a Fear test."""
        if not self.attack_cache.fears(unit.profiles, enemy.profiles):
            return False
        self.notes.use("fear-tests")
        return not self.holds(unit, "Fear")

    def dares(self, unit: BlockUnit, target: BlockUnit) -> bool:
        self.notes.use("measured-charges")
        return not self._is_frightened(unit, target)

    def _runs_in_fear(self, unit: BlockUnit, charger: BlockUnit) -> bool:
        if not self._is_frightened(unit, charger):
            return False
        if self.attack_cache.is_outnumbered(unit, charger):
            return True
        unit.flags[AFRAID] = 1
        return False

    def must_charge(self, unit: BlockUnit, targets: Sequence[BlockUnit]) -> Sequence[BlockUnit]:
        if stampedes(unit):
            self.notes.use("herd-stampede")
            return targets[:1]
        return targets if self.is_frenzied(unit) else ()

    def reactions(self, unit: BlockUnit, charger: BlockUnit) -> Sequence[str]:
        if unit.fleeing or self._runs_in_fear(unit, charger):
            return ("flee",)
        if unit.has("holds"):
            self.notes.use("undead-only-hold")
            return ("hold",)
        far = 2 * gap(unit.shape, charger.shape) > self.reach(charger).dice.mean
        ready = (
            not unit.busy and STUPEFIED not in unit.flags and farthest(self.attack_cache, unit) > 0
        )
        shoots = far and ready and (in_front(unit.shape, charger.shape) or unit.has("nimble"))
        return ["shoot"] * shoots + ["hold"] + ["flee"] * (not unit.has("immune"))

    def arrived(self, unit: BlockUnit, target: BlockUnit, facing: Facing) -> None:
        if target.fleeing:
            self.destroy(target, unit.exposed, "caught", "{} is run down by {}.", unit)
            for friend in self.friends_near(target, NEARBY):
                self.panic(friend, unit)
        elif target in self.locked and self.phase == "movement":
            if self._runs_in_fear(target, unit):
                rout(target, unit)
                self.bolt(target, unit)
            elif facing != "front":
                self.panic(target, unit)

    def passes(self, unit: BlockUnit, what: str, test: Tree, needs: int) -> bool:
        """No dice are thrown for a test that none could pass."""
        if what != "Break" or needs >= min(TWO_D6.chances):
            return super().passes(unit, what, test, needs)
        why = "has lost by too much to pass a Break test"
        if any(self.attack_cache.is_outnumbered(unit, foe) for foe in unit.foes):
            why = "is beaten by a fearsome enemy that outnumbers it"
        self.emit("test", "{} {}.", unit, why, unit=unit, needs=needs)
        return False

    # Frenzy

    def is_frenzied(self, unit: BlockUnit) -> bool:
        return unit.has("frenzy")

    def holds_back(self, unit: BlockUnit) -> bool:
        self.notes.use("restraint")
        return self.holds(unit, "Leadership")

    def beaten(self, unit: BlockUnit) -> None:
        frenzied = [member for member in unit.standing if "frenzy" in member.profile.words]
        for member in frenzied:
            member.profile = self.attack_cache.without(member.profile, "frenzy", "frenzied")
        if frenzied:
            self.emit("state", "{} loses its frenzy.", unit, unit=unit)
