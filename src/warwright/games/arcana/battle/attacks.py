"""Strikes, shots and tests, each built when first needed and kept for the games that follow."""

from __future__ import annotations

from collections.abc import Sequence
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
from warwright.games.arcana.units.notation import AttackChoice
from warwright.games.arcana.units.regiment import Regiment
from warwright.games.arcana.units.spells import Spell

_KEPT = 1500
"""Of each kind. It bounds the memory of a batch, however long that is."""


class Missile(NamedTuple):
    attack: EffectiveAttack
    ranges: RangeBands
    natural: bool
    reloads: bool


def _index_of(item: object, items: Sequence[object]) -> int:
    """By identity, as a model may have two attacks that are equal."""
    return next(index for index, each in enumerate(items) if each is item)


class _CachedMeleeAttacks(TableMeleeAttacks):
    """Few fights of a batch are just alike, but they have most of their attacks in common."""

    unit: TableCombatant
    enemy: TableCombatant

    def __init__(
        self, unit: TableCombatant, enemy: TableCombatant, number: int, cache: ArcanaAttacks
    ) -> None:
        self._cache = cache
        super().__init__(unit, enemy, number)

    def _options(self, index: int, choice: AttackChoice) -> list[EffectiveAttack]:
        profile, member = self.unit.snapshot.profiles[index], self.unit.members[index]
        every = self.unit.facts(member, self.number) | self._facts
        facts = tuple([fact for fact in every.items() if fact[0] in profile.conditions])
        which = _index_of(choice, member.model.melee)
        return self._cache.melee_options(profile, which, self.number, facts)

    def _worth(self, attack: EffectiveAttack, target: Regiment) -> float:
        if self._shielded:
            # Its armour then depends on the size of its whole unit.
            return super()._worth(attack, target)
        member = _index_of(target, self.enemy.members)
        return self._cache.melee_worth(attack, self.enemy.as_target(member))

    def _new_die(self, attack: EffectiveAttack, target: int, charmed: int, shield: int) -> Tree:
        return self._cache.melee_die(attack, self.enemy.as_target(target), charmed, shield)


class ArcanaAttacks:
    def __init__(self, notes: Notes) -> None:
        self.notes = notes
        self.combatant = lru_cache(_KEPT)(self._combatant)
        self.melee_attacks = lru_cache(_KEPT)(self._melee_attacks)
        self._plain_melee_attacks = lru_cache(_KEPT)(self._new_melee_attacks)
        self.melee_options = lru_cache(_KEPT)(self._melee_options)
        self.melee_die = lru_cache(_KEPT)(self._melee_die)
        self.melee_worth = lru_cache(_KEPT)(self._melee_worth)
        self.morale = lru_cache(_KEPT)(self._morale_rules)
        self._plain_morale = lru_cache(_KEPT)(self._new_morale_rules)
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
        unit, enemy = unit.for_attacks(number, striking=True), enemy.for_attacks(number)
        return self._plain_melee_attacks(unit, enemy._replace(instance=1), number)

    def _new_melee_attacks(
        self, unit: ArcanaSnapshot, enemy: ArcanaSnapshot, number: int
    ) -> TableMeleeAttacks:
        return _CachedMeleeAttacks(self.combatant(unit), self.combatant(enemy), number, self)

    def _melee_options(
        self, profile: ArcanaProfile, choice: int, number: int, facts: tuple[tuple[str, int], ...]
    ) -> list[EffectiveAttack]:
        """The attacks of one melee choice. `facts` are all those on which its effects depend."""
        unit, member = self.combatant(ArcanaSnapshot((profile,))), profile.regiment
        attacks = member.model.melee[choice]
        return [EffectiveAttack(unit, member, attacks, a, number, dict(facts)) for a in attacks]

    def _melee_die(
        self, attack: EffectiveAttack, target: ArcanaSnapshot, charmed: int, shield: int
    ) -> Tree:
        enemy = self.combatant(target)
        return attack.die(enemy.shielded_by(shield), enemy.regiment, -charmed)

    def _melee_worth(self, attack: EffectiveAttack, target: ArcanaSnapshot) -> float:
        enemy = self.combatant(target)
        return attack.worth(enemy, enemy.regiment)

    def _morale_rules(
        self, unit: ArcanaSnapshot, enemies: tuple[ArcanaSnapshot, ...], number: int
    ) -> ArcanaMorale:
        """An enemy's own Morale bears on this no more than on its attacks."""
        return self._plain_morale(unit, tuple([e.for_attacks(number) for e in enemies]), number)

    def _new_morale_rules(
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
