"""A Ninth Age battle in progress: how units move, who leads them, and what shakes them."""

from __future__ import annotations

from abc import ABC
from collections.abc import Sequence
from functools import lru_cache
from math import inf

from warwright.combat.situation import Facing
from warwright.combat.state import Side
from warwright.dice.notation import Dice
from warwright.dice.rolls import repeat
from warwright.games.t9a.battle.attacks import NinthAgeAttacks
from warwright.games.t9a.combat.artillery import Misfire
from warwright.games.t9a.combat.chances import charge_range
from warwright.games.t9a.combat.result import flight_dice, is_decimated
from warwright.tabletop.blocks.alternating.fleeing import rout
from warwright.tabletop.blocks.alternating.shooting import (
    STAND_AND_SHOOT,
    shooters,
    stand_and_shoot,
)
from warwright.tabletop.blocks.alternating.state import AlternatingBattle, in_command_range
from warwright.tabletop.blocks.alternating.units import AlternatingUnit, ChargeRange, UnitSnapshot
from warwright.tabletop.blocks.melee import CACHE_SIZE
from warwright.tabletop.blocks.units import BlockMember, EffectiveProfile, MoveLimits
from warwright.tabletop.engine.decisions import Question
from warwright.tabletop.table.terrain import Piece

SHOOT_OR_HOLD = Question("shoot or hold", "Does {unit} Stand and Shoot at {charger}?", "routine")

_FAILED_CHARGE = 4
_TALLEST_IN_COVER = 3
"""The greatest Height that anything but a forest covers."""
_DANGEROUS_TERRAIN, _DANGEROUS_FLIGHT = 6, 4
"""The rolls that hurt: in terrain, and on a flight through enemies or impassable ground."""
_PANIC_LOSSES = 3
"""The fewest Health Points lost to shots that call for a test."""
_JAMMED = 3
"""The player turns that a jam lasts: this one, the enemy's, and its own next."""


@lru_cache(CACHE_SIZE)
def _charge_range(profiles: tuple[EffectiveProfile, ...]) -> Dice:
    return charge_range(
        [profile.regiment for profile in profiles], [profile.effects for profile in profiles]
    )


class NinthAgeBattle(AlternatingBattle, ABC):
    fleeing_word = "Shaken"
    free_charge_wheel = True
    attack_cache: NinthAgeAttacks
    healed: dict[BlockMember, int]
    """The Health Points that each member has regained in this Magic phase."""

    # Moving

    def slowing(self, unit: AlternatingUnit, piece: Piece) -> float:
        return inf if piece.kind.going == "impassable" and not unit.crossing_terrain else 1.0

    def passes_terrain(self, unit: AlternatingUnit) -> bool:
        return unit.all_have("ghostly")

    def move_limits(self, unit: AlternatingUnit) -> MoveLimits:
        move = min(member.profile.move for member in unit.members)
        march = 2 * move if not unit.any_has("driven") or self._commanding_general(unit) else move
        if self.is_emplaced(unit):
            march = move = 0 if _is_jammed(unit) else move
        light = unit.all_have("nimble")
        change = 4 if unit.any_has("musician") else 2
        widths = range(max(1, unit.files - change), min(unit.models, unit.files + change) + 1)
        return MoveLimits(
            move=move,
            march=march,
            shooting=march if light else move,
            reformed=march if light else move / 2,
            widths=[files for files in widths if files != unit.files],
            pivots=True,
            nimble=light,
        )

    def charge_range(self, unit: AlternatingUnit) -> ChargeRange:
        return ChargeRange(_charge_range(unit.profiles), _FAILED_CHARGE)

    def flight_dice(self, unit: AlternatingUnit, chasers: Sequence[AlternatingUnit] = ()) -> Dice:
        enemies = [member.profile.effects for enemy in chasers for member in enemy.standing]
        return flight_dice([member.profile.effects for member in unit.standing], enemies)

    def may_join(self, character: AlternatingUnit, unit: AlternatingUnit) -> bool:
        machine = character.has("war machine") or unit.any_has("war machine")
        return not machine and character.has("unstable") == unit.any_has("unstable")

    def cover(self, unit: AlternatingUnit, shooter: AlternatingUnit) -> int:
        tall = unit.exposed.profile.regiment.stats.height > _TALLEST_IN_COVER
        return int(unit.is_in("forest")) if tall else super().cover(unit, shooter)

    def after_fast_move(
        self,
        unit: AlternatingUnit,
        ground: Sequence[Piece],
        through: Sequence[AlternatingUnit] = (),
    ) -> None:
        if charger := next((other for other in through if other.declared is unit), None):
            self.destroy(unit, charger.exposed, "caught", "{} flees into {}.", charger)
            return
        through_enemies = any(other.side is not unit.side for other in through)
        for member in unit.standing:
            rolls = [dangerous_on(member, piece, unit.fleeing) for piece in ground]
            if through_enemies:
                rolls.append(_DANGEROUS_FLIGHT)
            if hurts_on := min(filter(None, rolls), default=0):
                self._dangerous_terrain_test(unit, member, hurts_on)
        for friend in through:
            if friend.side is unit.side and not unit.fled_by_choice:
                self.fails_panic_test(friend, None)

    def _dangerous_terrain_test(
        self, unit: AlternatingUnit, member: BlockMember, hurts_on: int
    ) -> None:
        self.notes.use("dangerous-terrain")
        dice = (member.models + 1) // 2 * member.profile.regiment.stats.height
        each = self.attack_cache.dangerous_terrain_die(member.profile, hurts_on)
        lost = self.hit(member, repeat(dice, each), None)
        whose = "" if member is unit.members[0] else f" of {member.name}"
        self.emit_loss("hazard", unit, lost, f"{whose} in Dangerous Terrain".strip())

    # War machines

    def is_emplaced(self, unit: AlternatingUnit) -> bool:
        return unit.any_has("emplacement")

    def sees_all_round(self, unit: AlternatingUnit) -> bool:
        return self.is_emplaced(unit)

    def after_misfire(self, unit: AlternatingUnit, member: BlockMember, result: int) -> None:
        self.notes.use("misfire-table")
        if not member.wounds:
            return
        if result == Misfire.EXPLOSION:
            self.wound(member, min(member.wounds, member.wounds_each), None, "misfire")
            self.emit("misfire", "{} misfires, and explodes.", unit, unit=unit)
        elif result == Misfire.MALFUNCTION:
            self.wound(member, 1, None, "misfire")
            self.emit("misfire", "{} misfires, and loses a Health Point.", unit, unit=unit)
        elif result == Misfire.JAMMED:
            unit.silenced += (_JAMMED,)
            self.emit("misfire", "{} misfires, and is jammed for its next turn.", unit, unit=unit)
        else:
            unit.silenced += (inf,)
            self.emit("misfire", "{} misfires, and breaks down for good.", unit, unit=unit)

    # Leaders and Discipline

    def _is_in_range(self, leader: AlternatingUnit | None, unit: AlternatingUnit, via: str) -> bool:
        """A unit with a Captain is in range anywhere, if it also has the command model `via`."""
        if leader is None or leader.fleeing:
            return False
        return in_command_range(leader, unit) or (unit.any_has(via) and unit.any_has("captain"))

    def _commanding_general(self, unit: AlternatingUnit) -> BlockMember | None:
        """The General, if the unit is under his Commanding Presence."""
        general, home = self.general(unit.side) or (None, None)
        near = self._is_in_range(home, unit, "musician")
        return general if near and general and general.profile.has("general") else None

    def conditions(self, unit: AlternatingUnit) -> tuple[str, ...]:
        conditions = []
        if general := self._commanding_general(unit):
            lent = self.attack_cache.discipline(UnitSnapshot((general.profile,)))
            conditions.append(f"Near General {lent}")
        if self._is_in_range(self.unit_with(unit.side, "army standard"), unit, "standard"):
            conditions.append("Near Battle Standard")
        return tuple(conditions)

    def passes_discipline(self, unit: AlternatingUnit, what: str, *, courage: bool = False) -> bool:
        """Whether it passes a Courage test, or a Command test."""
        return self.passes_test(unit, what, *self.attack_cache.test(self.snapshot(unit), courage))

    def fails_panic_test(self, unit: AlternatingUnit, by: AlternatingUnit | None) -> bool:
        tested = unit.panic_tested_in == self.phases_begun
        if tested or not unit.is_ready or unit.any_has("fearless"):
            return False
        self.notes.use("panic")
        unit.panic_tested_in = self.phases_begun
        if self.passes_discipline(unit, "Panic", courage=True):
            return False
        rout(unit, by)
        self.emit("break", "{} is Shaken.", unit, unit=unit)
        return True

    def after_shots(
        self, unit: AlternatingUnit, wounds: int, models: int, by: AlternatingUnit
    ) -> None:
        if wounds - unit.wounds >= max(_PANIC_LOSSES, wounds / 4):
            self.fails_panic_test(unit, by)

    def reactions(self, unit: AlternatingUnit, charger: AlternatingUnit) -> Sequence[str]:
        if unit.fleeing:
            return ("hold",) if self.is_emplaced(unit) else ("hold", "flee")
        if charger.any_has("terror") and self.fails_panic_test(unit, charger):
            return ("flee",)
        must_hold = unit.any_has("fearless") and not unit.all_have("feints")
        return ("hold",) if must_hold or self.is_emplaced(unit) else ("hold", "flee")

    def may_redirect(self, unit: AlternatingUnit) -> bool:
        return self.passes_discipline(unit, "Redirect")

    def after_contact(self, unit: AlternatingUnit, target: AlternatingUnit, facing: Facing) -> None:
        if unit.across_obstacle:
            self.notes.use("terrain")
        if target.fleeing:
            self.notes.use("shaken")

    def after_charge(self, unit: AlternatingUnit, target: AlternatingUnit, inches: float) -> None:
        """Stand and Shoot."""
        ready = target.foes == {unit: "front"} and not target.fleeing
        far = inches > min(member.profile.regiment.stats.cha for member in unit.standing)
        if ready and far and any(shooters(self.attack_cache, target, 0, (STAND_AND_SHOOT,))):
            about = {"unit": target, "charger": unit}
            if self.choose(target.side, SHOOT_OR_HOLD, ("shoot", "hold"), **about) == "shoot":
                stand_and_shoot(self, target, unit)

    def is_too_few_to_flee(self, unit: AlternatingUnit) -> bool:
        decimated = bool(is_decimated(unit.wounds, unit.full_wounds))
        if decimated:
            self.notes.use("decimated")
        return decimated

    # Winning

    def victory_points(self, side: Side) -> float:
        points = 0.0
        for member, home in self.members_and_units(side.other):
            halves = home.fleeing + is_decimated(member.wounds, member.full_wounds) if home else 2
            cost = round(member.full_cost, 4)
            points += cost if halves == 2 else -(-cost * halves // 2)
        return points


def _is_jammed(unit: AlternatingUnit) -> bool:
    return sum(turns < inf for turns in unit.silenced) >= unit.models


def is_scoring(unit: AlternatingUnit) -> bool:
    """Summoned units have no standard."""
    return not unit.fleeing and unit.has("standard") and not unit.has("nimble")


def dangerous_on(member: BlockMember, piece: Piece, fleeing: bool) -> int:
    """The roll that hurts a member in a piece of terrain, or 0."""
    profile, kind = member.profile, piece.kind
    if kind.going == "impassable":
        hurts_on = _DANGEROUS_FLIGHT if fleeing else 0
    else:
        word = {"water": "metal", "wall": "construct"}.get(kind.look)
        mounted = kind.look == "forest" and profile.regiment.mounted
        at_risk = kind.look == "rocks" or mounted or (word and profile.has(word))
        hurts_on = _DANGEROUS_TERRAIN if at_risk else 0
    return 0 if hurts_on and profile.has("ghostly") else hurts_on
