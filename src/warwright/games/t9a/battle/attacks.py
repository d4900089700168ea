"""The Ninth Age's strikes, results, shots and tests, as the table asks for them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache

from warwright.combat.ranks import Base
from warwright.combat.state import Flag, Side, starting_state
from warwright.core.rules.effects import Effects, Kit
from warwright.core.rules.kits import read_kit
from warwright.core.rules.notes import Notes
from warwright.dice.rolls import Score, Tree
from warwright.games.t9a.battle.combatants import SURROUNDED, NinthAgePairing, TableCombatant
from warwright.games.t9a.combat.aims import MOST_OVERKILL
from warwright.games.t9a.combat.artillery import is_artillery, misfire_table
from warwright.games.t9a.combat.attacks import dangerous_terrain_die, shot
from warwright.games.t9a.combat.breath import breath_effects
from warwright.games.t9a.combat.characteristics import mobility, weapon_range
from warwright.games.t9a.combat.facts import awaited, own_facts
from warwright.games.t9a.combat.morale import discipline_test
from warwright.games.t9a.combat.places import can_be_picked
from warwright.games.t9a.combat.result import UnitScore, lead
from warwright.games.t9a.combat.shooting import Shot, shooting_ranks
from warwright.games.t9a.units.abilities import without_the_lost
from warwright.games.t9a.units.muster import Regiment
from warwright.games.t9a.units.words.conditions import OF_THE_TABLE
from warwright.tabletop.blocks.alternating.attacks import (
    TO_BE_SHARED,
    AttackCache,
    MissileWeapon,
    Shots,
)
from warwright.tabletop.blocks.alternating.melee_units import MeleeUnit
from warwright.tabletop.blocks.alternating.shooting import STAND_AND_SHOOT
from warwright.tabletop.blocks.alternating.units import UnitSnapshot
from warwright.tabletop.blocks.melee import CACHE_SIZE, MemberWounds
from warwright.tabletop.blocks.units import EffectiveProfile

NO_RANK_SCORE = ("forest", "water")
_WIDEST_LINE = 10
_OURS_SURROUNDED, _THEIRS_SURROUNDED = SURROUNDED[Side.A], SURROUNDED[Side.B]
_LOST_BY_REFUSING = ("dis", "stubborn", "combat score", "unit score", "beacon", "army standard")


def strides(profile: EffectiveProfile, look: str) -> bool:
    return profile.has("strider") or profile.has(f"strides {look}")


class NinthAgeAttacks(AttackCache):
    combatant_type, pairing_type = TableCombatant, NinthAgePairing
    aims_at_characters = refusal_lasts = True

    def __init__(self, notes: Notes) -> None:
        super().__init__(notes)
        self.discipline = lru_cache(CACHE_SIZE)(self._discipline)
        self.near_general = lru_cache(CACHE_SIZE)(self._near_general)
        self.ranks = lru_cache(CACHE_SIZE)(self._ranks)
        self.test = lru_cache(CACHE_SIZE)(self._test)
        self._weapon_choices: dict[EffectiveProfile, dict[str, EffectiveProfile]] = {}
        self.most_overkill = MOST_OVERKILL if notes.book.setting("duels") else 0
        self.making_way = read_kit(["Make Way"], notes.book, "the table")
        self.crushing = lru_cache(CACHE_SIZE)(self._crushing)
        self.breath = lru_cache(CACHE_SIZE)(self._breath)
        self.engineered = read_kit(["Near Engineer"], notes.book, "the table")
        self.asks_the_table = False
        """Whether any profile so far has waited for a fact that the battle must measure."""
        self.fed = read_kit(
            ["melee: unless harnessed: re-roll failed hits"], notes.book, "the table"
        )
        self._loaded = lru_cache(CACHE_SIZE)(self._with_each_gun)
        self.dangerous_terrain_die = lru_cache(CACHE_SIZE)(self._dangerous_terrain_die)

    def profile(self, regiment: Regiment) -> EffectiveProfile:
        if regiment.unit.design.id:
            self.notes.use("second-edition-stats")
        stats, character = regiment.stats, regiment.is_character
        if (kit := without_the_lost(regiment.kit)) is not regiment.kit:
            regiment = regiment._replace(kit=kit)
        wanted = awaited(regiment)
        self.asks_the_table |= not wanted.isdisjoint(OF_THE_TABLE)
        facts = own_facts(regiment, wanted)
        move = mobility(stats, self.notes.effects(regiment.kit, facts))
        return EffectiveProfile(regiment, self.notes, facts, stats.hp, move, character)

    def weapon_choices(self, profile: EffectiveProfile) -> dict[str, EffectiveProfile]:
        """A Weapon Master with each of its weapons: the usual one first, whichever it holds now."""
        if profile not in self._weapon_choices:
            regiment: Regiment = profile.regiment
            weapons = dict.fromkeys([regiment.weapon, *regiment.arsenal.sources])
            if not regiment.kit.says("innate"):
                weapons[None] = None
            profiles = {
                weapon.label if weapon else "Hand Weapon": self.profile(regiment.wielding(weapon))
                for weapon in weapons
            }
            self._weapon_choices |= dict.fromkeys([profile, *profiles.values()], profiles)
        return self._weapon_choices[profile]

    def _retired(self, profile: EffectiveProfile) -> EffectiveProfile:
        regiment: Regiment = profile.regiment
        kept = tuple(each for each in regiment.kit.effects if each.word not in _LOST_BY_REFUSING)
        kit, stats = Kit(regiment.kit.sources, kept), regiment.stats._replace(dis=0)
        return self.profile(regiment._replace(kit=kit, stats=stats, retired=True))

    def _crushing(self, profile: EffectiveProfile, crushes: bool) -> EffectiveProfile:
        regiment: Regiment = profile.regiment
        return (
            profile
            if regiment.crushes is crushes
            else self.profile(regiment._replace(crushes=crushes))
        )

    def _breath(self, profile: EffectiveProfile, target: EffectiveProfile) -> Tree:
        """One hit of a Breath Attack."""
        return self.hit_on(breath_effects(profile.regiment, self.notes), target, is_shot=True)

    def base(self, profile: EffectiveProfile) -> Base:
        regiment: Regiment = profile.regiment
        return regiment.place

    def usual_files(self, profiles: tuple[EffectiveProfile, ...]) -> int:
        """The width that `fight` gives it, except that shooters stand wide enough to all shoot."""
        troops: Regiment = profiles[0].regiment
        if profiles[0].character:
            return 0
        files: int = self.combatant(UnitSnapshot(profiles)).block.files
        if troops.files or "range" not in profiles[0].words:
            return files
        return max(files, min(-(-troops.models // 2), _WIDEST_LINE))

    def flags(self, unit: MeleeUnit, foe: MeleeUnit, *, began: bool) -> dict[Flag, int]:
        flags: dict[Flag, int] = {}
        for flag, each in ((_OURS_SURROUNDED, unit), (_THEIRS_SURROUNDED, foe)):
            for flanker, facing in each.foes.items():
                if facing != "front":
                    self.notes.use("surrounded")
                    wounds = tuple(flanker.began if began else flanker.wounds)
                    ranks = self.ranks(flanker.snapshot.profiles, flanker.snapshot.files, wounds)
                    flags[flag] = flags.get(flag, 0) + ranks
        return flags

    def _ranks(
        self, profiles: tuple[EffectiveProfile, ...], files: int, wounds: tuple[int, ...]
    ) -> int:
        unit = self.combatant(UnitSnapshot(profiles, files))
        state = MemberWounds(dict(zip(unit.pools, wounds, strict=True)), {}, None)
        return int(unit.own_ranks(state))

    def margin(self, ours: Sequence[MeleeUnit], theirs: Sequence[MeleeUnit]) -> int:
        a, b = list(self._unit_scores(ours)), list(self._unit_scores(theirs))
        wiped_out = sum([not p.alive for p in theirs]) - sum([not p.alive for p in ours])
        return int(lead(a, b)) + wiped_out

    def _unit_scores(self, side: Sequence[MeleeUnit]) -> Iterator[UnitScore]:
        for unit in side:
            foe = next(iter(unit.foes))
            pairing: NinthAgePairing = self.pairing(unit, foe)
            score = pairing.unit_score(self.state(pairing, unit, foe))
            sides = list(unit.foes.values())
            troops = unit.snapshot.profiles[0]
            no_ranks = unit.looks and any(
                look in unit.looks and not strides(troops, look) for look in NO_RANK_SCORE
            )
            flanked = min(2, sides.count("flank")) * score.concedes["flank"]
            flanked += ("rear" in sides) * score.concedes["rear"]
            yield score._replace(ranks=0 if no_ranks else score.ranks, flanked=flanked)

    def _test(self, snapshot: UnitSnapshot, kind: str) -> tuple[Tree, int]:
        return discipline_test(self.combatant(snapshot), kind)

    def _near_general(self, general: EffectiveProfile) -> str:
        """The condition of the units under his Commanding Presence."""
        return f"Near General {self.discipline(UnitSnapshot((general,)))}"

    def _discipline(self, snapshot: UnitSnapshot) -> int:
        self.notes.use("discipline-test")
        unit = self.combatant(snapshot)
        return int(unit.discipline(1)(starting_state(unit.track)))

    def _dangerous_terrain_die(self, profile: EffectiveProfile, hurts_on: int) -> Tree:
        unit = self.combatant(UnitSnapshot((profile,)), Side.B, True)
        nothing = self.notes.effects(Kit(), {})
        return dangerous_terrain_die(
            hurts_on, unit.defences(unit.regiment, 1, nothing, about={"missile": False})
        )

    def hit_on(self, own: Effects, target: EffectiveProfile, *, is_shot: bool = False) -> Tree:
        unit = self.combatant(UnitSnapshot((target,)), Side.B, True)
        defences = unit.defences(unit.regiment, 1, own, about={"shot": is_shot})
        return shot(None, own, unit.regiment.stats, defences)

    def _with_each_gun(self, profile: EffectiveProfile) -> dict[str, EffectiveProfile]:
        """A war machine with each of its weapons loaded. Any other profile has an empty name."""
        regiment: Regiment = profile.regiment
        guns = {gun.label: self.profile(regiment.firing(gun)) for gun in regiment.guns.sources}
        return guns or {"": profile}

    def _missile_weapons(
        self, profile: EffectiveProfile, conditions: tuple[str, ...]
    ) -> list[MissileWeapon]:
        if not profile.regiment.kit.says("range"):
            return []
        weapons, steady = [], "Moved" not in conditions and STAND_AND_SHOOT not in conditions
        for name, loaded in self._loaded(profile).items():
            unit = self.combatant(UnitSnapshot((loaded,)), Side.A, True)
            for index, part in enumerate(unit.regiment.parts):
                own = unit.attack_effects(unit.regiment, part, unit.regiment, 1)
                if part.aim is None and not own.has("flamethrower"):
                    continue
                if STAND_AND_SHOOT in conditions and not own.has("stands and shoots"):
                    continue
                if (reach := weapon_range(own)) and own.highest("shot strength"):
                    weapon = MissileWeapon(
                        max_range=reach,
                        ranks=shooting_ranks(own, steady=steady),
                        part=index,
                        move_or_fire=own.has("move or fire"),
                        min_range=own.highest("minimum range") or 0,
                        name=name,
                        artillery=is_artillery(own),
                    )
                    weapons.append(weapon)
        return weapons

    def _shots(self, ours: UnitSnapshot, weapon: MissileWeapon, theirs: UnitSnapshot) -> Shots:
        ours = ours._replace(profiles=(self._loaded(ours.profiles[0])[weapon.name],))
        unit, enemy = self.combatant(ours, Side.A, True), self.combatant(theirs, Side.B, True)
        part = unit.regiment.parts[weapon.part]
        far = unit.attack_effects(unit.regiment, part, enemy.regiment, 1).has("long range")
        shot = Shot(unit, unit.regiment, part, enemy, theirs.models, far=far)
        count, each = shot.rolls()
        troops, *characters = enemy.members
        models = theirs.models - len(characters)
        direct_hits = []
        if weapon.artillery and any(can_be_picked(m, troops, models) for m in characters):
            shot = shot.picking(Score(TO_BE_SHARED))
            for profile in theirs.profiles:
                alone = self.combatant(theirs._replace(profiles=(profile,)), Side.B, True)
                direct_hits.append(Shot(unit, unit.regiment, part, alone, 1, far=far).direct_hit())
        elif not shot.may_misfire:
            return Shots(count, [each])
        marked = shot.rolls(misfire_table(shot.own))[1]
        return Shots(count, [each], marked=marked, shared_hits=direct_hits)
