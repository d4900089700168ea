"""Strikes, shots and tests, each built when first needed and kept for the games that follow."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from warwright.core.rules.notes import Notes
from warwright.dice.exact import Reckoner
from warwright.dice.rolls import Tree
from warwright.games.arcana.battle.combatants import ArcanaSnapshot, TableCombatant, TableStriker
from warwright.games.arcana.battle.profiles import ArcanaProfile
from warwright.games.arcana.combat import spell_dice
from warwright.games.arcana.combat.attacks import Blow
from warwright.games.arcana.combat.magic import unit_magic
from warwright.games.arcana.combat.morale import Nerve
from warwright.games.arcana.combat.shooting import Ranges, ranges
from warwright.games.arcana.units.spells import Spell

_KEPT = 1500
"""Of each kind. It bounds the memory of a batch, however long that is."""


class Missile(NamedTuple):
    blow: Blow
    ranges: Ranges
    natural: bool
    reloads: bool


class ArcanaAttacks:
    def __init__(self, notes: Notes) -> None:
        self.notes = notes
        self.combatant = lru_cache(_KEPT)(self._combatant)
        self.striker = lru_cache(_KEPT)(self._striker)
        self.nerve = lru_cache(_KEPT)(self._nerve)
        self.missiles = lru_cache(_KEPT)(self._missiles)
        self.shot = lru_cache(_KEPT)(self._shot)
        self.bare_blow = lru_cache(_KEPT)(self._bare_blow)
        self.spell_hits = lru_cache(_KEPT)(self._spell_hits)
        self.unit_magic = lru_cache(_KEPT)(self._unit_magic)
        self.mean = lru_cache(_KEPT)(self._mean)

    def _combatant(self, snapshot: ArcanaSnapshot) -> TableCombatant:
        return TableCombatant(snapshot, self.notes)

    def _striker(self, unit: ArcanaSnapshot, enemy: ArcanaSnapshot, number: int) -> TableStriker:
        return TableStriker(self.combatant(unit), self.combatant(enemy._replace(seat=1)), number)

    def _nerve(
        self, unit: ArcanaSnapshot, enemies: tuple[ArcanaSnapshot, ...], number: int
    ) -> Nerve:
        others = [self.combatant(each._replace(seat=n)) for n, each in enumerate(enemies, 1)]
        return Nerve(self.combatant(unit), others, number)

    def _missiles(self, profile: ArcanaProfile, formed: bool) -> list[list[Missile]]:
        """A member's choices of missile attacks."""
        member = profile.regiment
        unit = self.combatant(ArcanaSnapshot((profile,), int(formed), missile=True))

        def missile(blow: Blow) -> Missile:
            assert blow.attack.reach is not None
            natural, reloads = (blow.own.has(word) for word in ("natural", "reloads"))
            return Missile(blow, ranges(blow.attack.reach, self.notes), natural, reloads)

        return [
            [missile(Blow(unit, member, choice, attack, 1, {})) for attack in choice]
            for choice in member.model.missile
        ]

    def missile_target(self, target: ArcanaProfile, skirmishing: bool) -> TableCombatant:
        return self.combatant(ArcanaSnapshot((target,), int(not skirmishing), missile=True, seat=1))

    def _shot(self, blow: Blow, target: ArcanaProfile, skirmishing: bool, modifier: int) -> Tree:
        """One die of a missile attack."""
        enemy = self.missile_target(target, skirmishing)
        blow.note()
        return blow.die(enemy, target.regiment, modifier)

    def _bare_blow(self, attack: str, missile: bool) -> Blow:
        return spell_dice.bare_blow(attack, self.notes, missile=missile)

    def _spell_hits(
        self, spell: Spell, target: ArcanaProfile, skirmishing: bool, count: int, again: bool
    ) -> Tree:
        enemy = self.combatant(
            ArcanaSnapshot((target,), int(not skirmishing), missile=spell.missile, seat=1)
        )
        blow = self.bare_blow(f"1/3 {spell.attack}", spell.missile)
        die = blow.die(enemy, target.regiment, capped=True, spell=True)
        return spell_dice.hits(spell, die, count, loose=skirmishing, again=again)

    def _unit_magic(self, profiles: tuple[ArcanaProfile, ...]) -> int:
        return unit_magic(self.combatant(ArcanaSnapshot(profiles)))

    def _mean(self, tree: Tree) -> float:
        return Reckoner().mean(tree)
