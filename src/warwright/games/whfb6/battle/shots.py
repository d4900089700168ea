"""Warhammer's shots and automatic hits, as the table asks for them."""

from __future__ import annotations

from abc import ABC
from functools import lru_cache

from warwright.combat.state import Side
from warwright.core.rules.effects import Effects
from warwright.core.rules.notes import Notes
from warwright.dice.rolls import Tree
from warwright.games.whfb6.combat.assumptions import note_rules
from warwright.games.whfb6.combat.attacks import automatic_hit
from warwright.games.whfb6.combat.combatant import FIRST_ROUND, Blow
from warwright.games.whfb6.combat.shooting.gun_hits import GunHits
from warwright.games.whfb6.combat.shooting.shots import (
    Shooter,
    shooting_effects,
    shooting_parts,
    shooting_ranks,
    shots,
    split_at_the_hit,
)
from warwright.games.whfb6.units.guns import Gun, breaths, guns
from warwright.tabletop.blocks.alternating.attacks import AttackCache, MissileWeapon, Shots
from warwright.tabletop.blocks.alternating.units import UnitSnapshot
from warwright.tabletop.blocks.melee import CACHE_SIZE
from warwright.tabletop.blocks.units import EffectiveProfile


class WarhammerShots(AttackCache, ABC):
    def __init__(self, notes: Notes) -> None:
        super().__init__(notes)
        self.guns = lru_cache(CACHE_SIZE)(self._guns)
        self.gun_hits = lru_cache(CACHE_SIZE)(self._gun_hits)

    def hit_on(self, own: Effects, target: EffectiveProfile) -> Tree:
        unit = self.combatant(UnitSnapshot((target,)), Side.B, True)
        defence = unit.as_a_target(unit.regiment, FIRST_ROUND, Blow(own))
        return automatic_hit(own, unit.regiment, defence)

    def _missile_weapons(
        self, profile: EffectiveProfile, conditions: tuple[str, ...]
    ) -> list[MissileWeapon]:
        kit = profile.regiment.kit
        if not kit.says("range") or profile.has("cannot shoot"):
            return []
        unit = self.combatant(UnitSnapshot((profile,), conditions=conditions), Side.A, True)
        weapons = []
        his_own = any(when.fact == "champion" for effect in kit.effects for when in effect.when)
        for index, part in enumerate(shooting_parts(unit.regiment)):
            for champion in (False, True) if his_own and kit.holds("champion") else (False,):
                shooter = Shooter(unit.regiment, part, champion)
                own = shooting_effects(unit, shooter, unit, far=False)
                if reach := own.highest("range"):
                    ranks, still = shooting_ranks(own), own.has("move or fire")
                    weapons.append(MissileWeapon(reach, ranks, index, champion, still))
        return weapons

    def _shots(self, ours: UnitSnapshot, weapon: MissileWeapon, theirs: UnitSnapshot) -> Shots:
        unit, enemy = self.combatant(ours, Side.A, True), self.combatant(theirs, Side.B, True)
        note_rules(self.notes, unit.situation, [unit, enemy])
        far = unit.effects(unit.regiment, FIRST_ROUND).has("long range")
        part = shooting_parts(unit.regiment)[weapon.part]
        dice, at = shots(unit, Shooter(unit.regiment, part, weapon.leader), enemy, far=far)
        if unit.kit.says("multiple shots"):
            self.notes.use("weapons-as-listed")
        at_a_hit = split_at_the_hit(at) if len(at) > 1 else None
        return Shots(dice, at, unit.spills_into(enemy), at_a_hit=at_a_hit)

    def _guns(self, profile: EffectiveProfile) -> list[tuple[Gun, ...]]:
        """Each weapon that a model fires in a turn, with the shots that it has to choose from."""
        weapons = [tuple(guns(profile.regiment)), *((each,) for each in breaths(profile.regiment))]
        weapons = [each for each in weapons if each]
        return [] if not weapons or profile.has("cannot shoot") else weapons

    def _gun_hits(
        self, gun: Gun, crew: EffectiveProfile, theirs: UnitSnapshot, far: bool, moved: bool
    ) -> GunHits:
        """`crew` is whoever aims it."""
        unit = self.combatant(UnitSnapshot((crew,)), Side.A, True)
        if moved:
            gun = gun._replace(kit=gun.kit + self._states(("Moved",)))
        facts, enemy = unit.facts(unit.regiment, FIRST_ROUND), self.combatant(theirs, Side.B, True)
        return GunHits(gun, unit.regiment.stats, facts, enemy, far=far)
