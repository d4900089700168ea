"""A Ninth Age battle in progress: how units move, who leads them, and what shakes them."""

from __future__ import annotations

from abc import ABC
from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import inf
from operator import attrgetter
from typing import NamedTuple

from warwright.combat.situation import Facing
from warwright.combat.state import Flag, Side
from warwright.dice.notation import Dice
from warwright.dice.rolls import repeat
from warwright.games.t9a.battle.attacks import NinthAgeAttacks, strides
from warwright.games.t9a.battle.flying import landing
from warwright.games.t9a.battle.misfires import misfire
from warwright.games.t9a.battle.picking import share_hits
from warwright.games.t9a.battle.surroundings import tell_how_it_stands
from warwright.games.t9a.combat.artillery import Misfire
from warwright.games.t9a.combat.chances import charge_range, rerolls_charges
from warwright.games.t9a.combat.characteristics import charge_speed
from warwright.games.t9a.combat.result import flight_dice, is_decimated
from warwright.games.t9a.units.joining import crowding_bar, joining_bar
from warwright.tabletop.blocks.alternating.fleeing import rout
from warwright.tabletop.blocks.alternating.shooting import (
    STAND_AND_SHOOT,
    shooters,
    stand_and_shoot,
)
from warwright.tabletop.blocks.alternating.state import COMMAND_RANGE, AlternatingBattle
from warwright.tabletop.blocks.alternating.units import AlternatingUnit, ChargeRange
from warwright.tabletop.blocks.melee import CACHE_SIZE
from warwright.tabletop.blocks.movement import LEAST_MOVE
from warwright.tabletop.blocks.units import BlockMember, EffectiveProfile, MoveLimits, other_widths
from warwright.tabletop.engine.decisions import Question
from warwright.tabletop.geometry.measure import within
from warwright.tabletop.geometry.shapes import Box, Shape
from warwright.tabletop.table.charges import Approach
from warwright.tabletop.table.paths import Path
from warwright.tabletop.table.terrain import Piece
from warwright.tabletop.table.units import AnyUnit

SHOOT_OR_HOLD = Question("shoot or hold", "Does {unit} Stand and Shoot at {charger}?", "routine")
AMBUSH = Question("ambush or deploy", "Does {unit} lie in ambush?")

TOO_LATE = Flag("too late to score")

_FAILED_CHARGE = 4
_TALLEST_IN_COVER = 3
"""The greatest Height that anything but a forest covers."""
_DANGEROUS_TERRAIN, _DANGEROUS_FLIGHT = 6, 4
"""The rolls that hurt: in terrain, and on a flight through enemies or impassable ground."""
_PANIC_LOSSES = 3
"""The fewest Health Points lost to shots that call for a test."""
_TOWERING_RANGE = 6
_SCOUTING, _SCOUTING_IN_COVER = 18, 12
"""The inches that scouts keep from the enemy."""
_HIDES_SCOUTS = ("forest", "rocks", "water", "marker")
_HAS_REFUSED = attrgetter("has_refused")


@lru_cache(CACHE_SIZE)
def _charge_range(profiles: tuple[EffectiveProfile, ...]) -> ChargeRange:
    effects = [profile.effects for profile in profiles]
    dice = charge_range([profile.regiment for profile in profiles], effects)
    return ChargeRange(dice, _FAILED_CHARGE, rerolls_charges(effects))


class _Pace(NamedTuple):
    """What a unit's profiles say of how it moves."""

    move: float
    march: float
    needs_general: bool
    """It marches only under the General's Commanding Presence."""
    light: bool
    marches_and_shoots: bool
    swift_reform: bool
    files_changed: int
    """The most by which one reform changes its width."""


@lru_cache(CACHE_SIZE)
def _pace(profiles: tuple[EffectiveProfile, ...], standing: tuple[EffectiveProfile, ...]) -> _Pace:
    def any_has(word: str) -> bool:
        return any(profile.has(word) for profile in standing)

    def all_have(word: str, among: Iterable[EffectiveProfile] = standing or profiles) -> bool:
        return all(profile.has(word) for profile in among)

    move, light = min(profile.move for profile in profiles), all_have("nimble")
    armed = (profile for profile in standing if profile.regiment.kit.says("range"))
    shoots = light or (any_has("march and shoot") and all_have("march and shoot", armed))
    return _Pace(
        move=move,
        march=max(move, min(2 * each.move + each.effects.total("march") for each in profiles)),
        needs_general=any_has("driven") and not all_have("autonomous"),
        light=light,
        marches_and_shoots=shoots,
        swift_reform=not light and any_has("swift reform"),
        files_changed=4 if any_has("musician") else 2,
    )


class NinthAgeBattle(AlternatingBattle, ABC):
    fleeing_word = "Shaken"
    free_charge_wheel = aims_at_each_step = True
    attack_cache: NinthAgeAttacks
    cannot_charge: list[AlternatingUnit]
    """The units that may declare no charge in the coming Charge phase."""
    cannot_march: list[AlternatingUnit]
    """Those that have come out of ambush in this Movement phase."""
    wounds_before_shots: dict[AlternatingUnit, int]
    """Each enemy's as this Shooting phase began."""
    losers: list[AlternatingUnit]
    """The units that have lost a round in this Melee phase."""
    fed_until: dict[BlockMember, int]
    """The last player turn in which a member's Unholy Appetite acts."""
    just_revealed: list[BlockMember]
    """The Hidden models that have been revealed in this player turn."""
    have_swept: list[BlockMember]
    """Those that have used their one Sweeping Attack of the game."""
    fighting: Sequence[AlternatingUnit] = ()
    """The units of the melee whose round is being fought."""

    def refresh_profiles(self) -> None:
        """A character who refused a duel stays retired between rounds. A round decides afresh."""
        super().refresh_profiles()
        if self.attack_cache.asks_the_table:
            for unit in self.units:
                tell_how_it_stands(self, self.attack_cache, unit)
        for unit in self.units if self.attack_cache.most_overkill else ():
            for member in unit.members if unit not in self.fighting else ():
                if member.has_refused and unit.foes and unit.rounds:
                    member.profile = self.attack_cache.retired(member.profile, False)
                else:
                    member.has_refused = False

    def follow_auras(self) -> None:
        if self.attack_cache.asks_the_table or any(map(_HAS_REFUSED, self.listed_members)):
            self.refresh_profiles()
        else:
            super().follow_auras()

    # Deploying

    def stays_in_reserve(self, unit: AlternatingUnit) -> bool:
        if unit.all_have("hidden"):
            return True
        options = "ambush", "deploy"
        able = unit.all_have("ambush")
        return able and self.choose(unit.side, AMBUSH, options, unit=unit) == "ambush"

    def is_scout(self, unit: AlternatingUnit) -> bool:
        return unit.all_have("scout")

    def may_scout_at(self, unit: AlternatingUnit, shape: Shape) -> bool:
        points = shape.corners() if isinstance(shape, Box) else [(shape.x, shape.y)]
        hidden = any(
            piece.kind.look in _HIDES_SCOUTS and not any(piece.shape.distance(*p) for p in points)
            for piece in self.pieces
        )
        inches = _SCOUTING_IN_COVER if hidden else _SCOUTING
        return not any(within(shape, enemy.shape, inches) for enemy in self.own(unit.side.other))

    def in_zone(self, shape: Shape, side: Side) -> tuple[bool, bool]:
        """Whether some of a shape is in a side's deployment zone, and whether all of it is."""
        ahead, zone = self.forwards(side), self.scenario.deployment + 1e-6
        out = shape.y if ahead > 0 else self.scenario.depth - shape.y
        return out - shape.extent(0, -ahead) < zone, out + shape.extent(0, ahead) < zone

    # Moving

    def slowing(self, unit: AlternatingUnit, piece: Piece) -> float:
        return inf if piece.kind.going == "impassable" and not unit.crossing_terrain else 1.0

    def passes_terrain(self, unit: AlternatingUnit) -> bool:
        return unit.all_have("ghostly")

    def move_limits(self, unit: AlternatingUnit) -> MoveLimits:
        pace, files = _pace(unit.profiles, unit.standing_profiles), unit.files
        move, march, change = pace.move, pace.march, pace.files_changed
        if unit in self.cannot_march or (pace.needs_general and not self._commanding_general(unit)):
            march = move
        if self.is_emplaced(unit):
            march = move = 0 if _is_jammed(unit) else move
        return MoveLimits(
            move=move,
            march=march,
            shooting=march if pace.marches_and_shoots else move,
            reformed=march if pace.light else move if pace.swift_reform else move / 2,
            widths=other_widths(files, max(1, files - change), min(unit.models, files + change)),
            pivots=True,
            nimble=pace.light,
        )

    def charge_range(self, unit: AlternatingUnit) -> ChargeRange:
        return _charge_range(unit.profiles)

    def flight_dice(self, unit: AlternatingUnit, chasers: Sequence[AlternatingUnit] = ()) -> Dice:
        enemies = [member.profile.effects for enemy in chasers for member in enemy.standing]
        return flight_dice([member.profile.effects for member in unit.standing], enemies)

    def pursuit_dice(self, unit: AlternatingUnit) -> Dice:
        return flight_dice([member.profile.effects for member in unit.standing], roll="pursuit")

    def may_join(self, character: AlternatingUnit, unit: AlternatingUnit) -> bool:
        guest, host = (each.members[0].profile.own.regiment for each in (character, unit))
        guests = [guest, *(member.profile.regiment for member in unit.members[1:])]
        if bar := joining_bar(guest, host) or crowding_bar(guests, host):
            self.notes.use(bar.rule)
        return bar is None

    def approach(
        self, unit: AlternatingUnit, target: AlternatingUnit, allowance: float, turning: float
    ) -> Approach | None:
        if unit.flying:
            return landing(self, unit, target, allowance)
        return super().approach(unit, target, allowance, turning)

    def after_move(
        self, unit: AlternatingUnit, start: Sequence[Piece], path: Path, fast: bool
    ) -> None:
        """A flyer's march is not logged as one, but the ground at its ends is still dangerous."""
        marched = unit.flying and path.spent > self.move_limits(unit).move + LEAST_MOVE
        super().after_move(unit, start, path, fast or marched)

    def is_frenzied(self, unit: AlternatingUnit) -> bool:
        return unit.any_has("frenzy")

    def after_lost_round(self, unit: AlternatingUnit) -> None:
        self.losers.append(unit)

    def sees_past(
        self, unit: AlternatingUnit, target: AlternatingUnit, between: Sequence[AnyUnit]
    ) -> bool:
        if super().sees_past(unit, target, between):
            return True
        tallest = max(_stature(unit), _stature(target))
        return all(
            other.exposed.profile.has("skirmisher") or _stature(other) < tallest
            for other in between
        )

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
                self.dangerous_terrain_test(unit, member, hurts_on)
        for friend in through:
            if friend.side is not unit.side or unit.fled_by_choice:
                continue
            if not unit.all_have("insignificant") or friend.has("insignificant"):
                self.fails_panic_test(friend, None)

    def dangerous_terrain_test(
        self, unit: AlternatingUnit, member: BlockMember, hurts_on: int
    ) -> None:
        self.notes.use("dangerous-terrain")
        dice = (member.models + 1) // 2 * member.profile.regiment.stats.height
        dice += member.models * member.profile.has("chariot")
        each = self.attack_cache.dangerous_terrain_die(member.profile, hurts_on)
        lost = self.hit(member, repeat(dice, each), None)
        whose = "" if member is unit.members[0] else f" of {member.name}"
        self.emit_loss("hazard", unit, lost, f"{whose} in Dangerous Terrain".strip())

    def share_hits(self, unit: AlternatingUnit, hits: int) -> dict[BlockMember, int]:
        return share_hits(self, unit, hits)

    # War machines

    def is_emplaced(self, unit: AlternatingUnit) -> bool:
        return unit.any_has("emplacement")

    def sees_all_round(self, unit: AlternatingUnit) -> bool:
        return self.is_emplaced(unit)

    def after_misfire(self, unit: AlternatingUnit, member: BlockMember, result: int) -> None:
        misfire(self, unit, member, Misfire(result))

    # Leaders and Discipline

    def _is_in_range(self, leader: AlternatingUnit | None, unit: AlternatingUnit, via: str) -> bool:
        """A unit with a Captain is in range anywhere, if it also has the command model `via`."""
        if leader is None or leader.fleeing:
            return False
        inches = _range_of(leader.standing_profiles, via)
        near = leader is unit or within(unit.shape, leader.shape, inches)
        return near or (unit.any_has(via) and unit.any_has("captain"))

    def _commanding_general(self, unit: AlternatingUnit) -> BlockMember | None:
        """The General, if the unit is under his Commanding Presence."""
        general, home = self.general(unit.side) or (None, None)
        near = self._is_in_range(home, unit, "musician")
        return general if near and general and general.profile.has("general") else None

    def conditions(self, unit: AlternatingUnit) -> tuple[str, ...]:
        conditions = []
        if general := self._commanding_general(unit):
            conditions.append(self.attack_cache.near_general(general.profile))
        if self._is_in_range(self.unit_with(unit.side, "army standard"), unit, "standard"):
            conditions.append("Near Battle Standard")
        return tuple(conditions)

    def passes_discipline(self, unit: AlternatingUnit, what: str) -> bool:
        """Any test but for "Panic" or to "Rally" is a plain Command test."""
        kind = what.lower() if what in ("Panic", "Rally") else "command"
        return self.passes_test(unit, what, *self.attack_cache.test(self.snapshot(unit), kind))

    def fails_panic_test(self, unit: AlternatingUnit, by: AlternatingUnit | None) -> bool:
        tested = unit.panic_tested_in == self.phases_begun
        if tested or not unit.is_ready or unit.any_has("fearless"):
            return False
        is_led = any(map(unit.any_has, ("general", "army standard")))
        if unit.has("passes panic") or (is_led and unit.any_has("no panic when led")):
            return False
        self.notes.use("panic")
        unit.panic_tested_in = self.phases_begun
        if self.passes_discipline(unit, "Panic"):
            return False
        rout(unit, by)
        self.emit("break", "{} is Shaken.", unit, unit=unit)
        return True

    def after_shots(
        self, unit: AlternatingUnit, wounds: int, models: int, by: AlternatingUnit
    ) -> None:
        wounds = self.wounds_before_shots.get(unit, wounds)
        if wounds - unit.wounds >= max(_PANIC_LOSSES, wounds / 4):
            self.fails_panic_test(unit, by)

    def reactions(self, unit: AlternatingUnit, charger: AlternatingUnit) -> Sequence[str]:
        if unit.fleeing:
            return ("hold",) if self.is_emplaced(unit) else ("hold", "flee")
        terrified = charger.any_has("terror") and not (
            unit.any_has("terror") or unit.has("ignores terror")
        )
        if terrified and self.fails_panic_test(unit, charger):
            return ("flee",)
        must_hold = unit.any_has("fearless") and not unit.all_have("feints")
        must_hold = must_hold or unit.any_has("never flees")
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
        profiles = [member.profile for member in unit.standing]
        far = inches > min(charge_speed(each.regiment.stats, each.effects) for each in profiles)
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

    def is_last_turn_over(self) -> bool:
        last = self.turn == self.scenario.turns and self.active is not self.first
        return last and self.phase == "end"

    def victory_points(self, side: Side) -> float:
        points = 0.0
        for member, home in self.members_and_units(side.other):
            halves = home.fleeing + is_decimated(member.wounds, member.full_wounds) if home else 2
            if home in self.reserves and self.is_last_turn_over():
                halves = 2
            cost = round(member.full_cost, 4)
            points += cost if halves == 2 else -(-cost * halves // 2)
        return points


@lru_cache(CACHE_SIZE)
def _range_of(leaders: tuple[EffectiveProfile, ...], via: str) -> int:
    """How far the General or the Battle Standard Bearer among a unit's profiles reaches."""
    usual = COMMAND_RANGE + _TOWERING_RANGE * any(each.has("towering") for each in leaders)
    return max([usual, *(_reach(each, usual, via) for each in leaders)])


def _reach(leader: EffectiveProfile, usual: int, via: str) -> int:
    """How far a General or a Battle Standard Bearer reaches. Any other model has the usual."""
    own = leader.effects
    if via == "standard":
        return usual + (own.total("standard range") if "army standard" in leader.words else 0)
    if "general" not in leader.words:
        return usual
    return max(usual + own.total("command range"), own.highest("least command range") or 0)


def _is_jammed(unit: AlternatingUnit) -> bool:
    return sum(turns < inf for turns in unit.silenced) >= unit.models


def _stature(unit: AnyUnit) -> float:
    """Its Height, for sight. A Tall unit stands between that and the next."""
    profile = unit.exposed.profile
    return float(profile.regiment.stats.height + 0.5 * profile.has("tall"))


def can_score(profile: EffectiveProfile) -> bool:
    """Summoned units have no standard."""
    return profile.has("scoring") or (profile.has("standard") and not profile.has("nimble"))


def is_scoring(unit: AlternatingUnit) -> bool:
    return not unit.fleeing and can_score(unit.exposed.profile) and TOO_LATE not in unit.flags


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
    safe = hurts_on and (
        any(map(profile.has, ("ghostly", "passes terrain"))) or strides(profile, kind.look)
    )
    return 0 if safe else hurts_on
