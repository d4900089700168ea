"""Strikes, shots and tests, each built when first needed and kept for the games that follow."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from warwright.core.rules.notes import Notes
from warwright.dice.exact import ExactCalculator
from warwright.dice.rolls import Tree
from warwright.games.arcana.battle.combatants import (
    ArcanaSnapshot,
    TableCombatant,
    TableMeleeAttacks,
)
from warwright.games.arcana.battle.profiles import ArcanaProfile
from warwright.games.arcana.combat import spell_dice
from warwright.games.arcana.combat.attacks import EffectiveAttack
from warwright.games.arcana.combat.magic import unit_magic
from warwright.games.arcana.combat.morale import ArcanaMorale
from warwright.games.arcana.combat.shooting import RangeBands, ranges
from warwright.games.arcana.units.spells import Spell

_KEPT = 1500
"""Of each kind. It bounds the memory of a batch, however long that is."""


class Missile(NamedTuple):
    attack: EffectiveAttack
    ranges: RangeBands
    natural: bool
    reloads: bool


class ArcanaAttacks:
    def __init__(self, notes: Notes) -> None:
        self.notes = notes
        self.combatant = lru_cache(_KEPT)(self._combatant)
        self.melee_attacks = lru_cache(_KEPT)(self._melee_attacks)
        self.morale = lru_cache(_KEPT)(self._morale_rules)
        self.missiles = lru_cache(_KEPT)(self._missiles)
        self.shot = lru_cache(_KEPT)(self._shot)
        self.bare_attack = lru_cache(_KEPT)(self._bare_attack)
        self.spell_hits = lru_cache(_KEPT)(self._spell_hits)
        self.unit_magic = lru_cache(_KEPT)(self._unit_magic)
        self.mean = lru_cache(_KEPT)(self._mean)

    def _combatant(self, snapshot: ArcanaSnapshot) -> TableCombatant:
        return TableCombatant(snapshot, self.notes)

    def _melee_attacks(
        self, unit: ArcanaSnapshot, enemy: ArcanaSnapshot, number: int
    ) -> TableMeleeAttacks:
        return TableMeleeAttacks(
            self.combatant(unit), self.combatant(enemy._replace(instance=1)), number
        )

    def _morale_rules(
        self, unit: ArcanaSnapshot, enemies: tuple[ArcanaSnapshot, ...], number: int
    ) -> ArcanaMorale:
        others = [self.combatant(each._replace(instance=n)) for n, each in enumerate(enemies, 1)]
        return ArcanaMorale(self.combatant(unit), others, number)

    def _missiles(self, profile: ArcanaProfile, formed: bool) -> list[list[Missile]]:
        """A member's choices of missile attacks."""
        member = profile.regiment
        unit = self.combatant(ArcanaSnapshot((profile,), int(formed), missile=True))

        def missile(attack: EffectiveAttack) -> Missile:
            assert attack.printed.reach is not None
            natural, reloads = (attack.own.has(word) for word in ("natural", "reloads"))
            return Missile(attack, ranges(attack.printed.reach, self.notes), natural, reloads)

        return [
            [missile(EffectiveAttack(unit, member, choice, each, 1, {})) for each in choice]
            for choice in member.model.missile
        ]

    def ranged_target(self, at: ArcanaProfile, skirmishing: bool, missile: bool) -> TableCombatant:
        return self.combatant(
            ArcanaSnapshot((at,), int(not skirmishing), missile=missile, instance=1)
        )

    def _shot(
        self, attack: EffectiveAttack, target: ArcanaProfile, skirmishing: bool, modifier: int
    ) -> Tree:
        """One die of a missile attack."""
        enemy = self.ranged_target(target, skirmishing, True)
        attack.note()
        return attack.die(enemy, target.regiment, modifier)

    def _bare_attack(self, attack: str, missile: bool) -> EffectiveAttack:
        return spell_dice.bare_attack(attack, self.notes, missile=missile)

    def _spell_hits(
        self, spell: Spell, target: ArcanaProfile, skirmishing: bool, count: int, again: bool
    ) -> Tree:
        enemy = self.ranged_target(target, skirmishing, spell.missile)
        attack = self.bare_attack(spell.one_hit, spell.missile)
        die = attack.die(enemy, target.regiment, capped=True, spell=True)
        return spell_dice.hits(spell, die, count, skirmishing=skirmishing, again=again)

    def _unit_magic(self, profiles: tuple[ArcanaProfile, ...]) -> int:
        return unit_magic(self.combatant(ArcanaSnapshot(profiles)))

    def _mean(self, tree: Tree) -> float:
        return ExactCalculator().mean(tree)
