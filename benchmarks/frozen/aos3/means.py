"""The exact mean damage of attacks and abilities, for the computer players."""

from __future__ import annotations

from functools import cache, lru_cache
from sys import intern

from warwright.core.rules.effects import Effect
from warwright.core.rules.notes import Notes
from warwright.dice.exact import ExactCalculator
from warwright.dice.rolls import Repeat, Roll, Score, Total, Tree
from warwright.games.aos3.battle.armies.units import CarriedWeapon, KeywordFacts
from warwright.games.aos3.battle.attacks import AttackFacts, AttackTrees, facts_of
from warwright.games.aos3.battle.profiles import CACHE_SIZE, UnitRules
from warwright.games.aos3.combat.strikes import weapon_attacks
from warwright.games.aos3.units.weapons import WeaponStats


class MeanDamage(AttackTrees):
    def __init__(self, notes: Notes) -> None:
        super().__init__(notes)
        self._attacker_key = lru_cache(CACHE_SIZE)(self._make_attacker_key)
        self._target_key = lru_cache(CACHE_SIZE)(self._make_target_key)
        self._means: dict[tuple[str, str], float] = {}
        self.ability_mean = lru_cache(CACHE_SIZE)(self._ability_mean)

    def tidy(self) -> None:
        super().tidy()
        if len(self._means) > CACHE_SIZE:
            self._means.clear()

    def mean(
        self, own: UnitRules, arms: CarriedWeapon, target: UnitRules, facts: AttackFacts
    ) -> float:
        """One model's mean wounds with one weapon. Units whose rules do the same share a result."""
        own, target = own.attacker, target.defender
        theirs, ours = target.prepared.facts_as_target, own.prepared.facts_as_target
        is_asked = not target.asks.isdisjoint(("weapon damage", "weapon rend"))
        key = (
            self._attacker_key(own, arms, theirs, facts),
            self._target_key(
                target, ours, facts, arms[0].columns[own.column] if is_asked else None
            ),
        )
        mean = None if arms[0] in own.prepared.special_weapons else self._means.get(key)
        if mean is None:
            context = self.context(own, target, facts)
            effects = context.weapon_effects(0, arms[0], champion=arms[1])
            tree = weapon_attacks(
                context, 0, arms[0], effects, own.column, champion=arms[1], again=False
            )[1]
            mean = _mean_of(tree)
            if arms[0] not in own.prepared.special_weapons:
                self._means[key] = mean
        return mean

    def _make_attacker_key(
        self, own: UnitRules, arms: CarriedWeapon, enemy: KeywordFacts, facts: AttackFacts
    ) -> str:
        weapon, champion = arms
        part = {
            "rider": not weapon.mount,
            "mount": weapon.mount,
            "champion": champion,
        } | weapon.named_by(own.asks)
        in_force = own.kit.in_force(facts_of(own, enemy, facts) | part, weapon.name)
        return _key(in_force, weapon.columns[own.column], weapon.missile, own.gained)

    def _make_target_key(
        self, own: UnitRules, enemy: KeywordFacts, facts: AttackFacts, by: WeaponStats | None
    ) -> str:
        save = own.prepared.mustered.warscroll.save[own.column]
        return _key(
            own.kit.in_force(facts_of(own, enemy, facts.turned()) | (by.facts if by else {})), save
        )

    def _ability_mean(
        self, word: str, own: UnitRules, target: UnitRules, facts: AttackFacts
    ) -> float:
        return _mean_of(self._ability_damage(word, own, target, facts))


def _key(effects: list[Effect], *stats: object) -> str:
    """All that a tree is built from, as a string that is quick to look up."""
    triggered = [e.source for e in effects if e.trigger]
    parts = [
        (
            e.word,
            str(e.amount),
            e.trigger,
            e.trigger and (e.part is None, triggered.index(e.source)),
        )
        for e in effects
    ]
    return intern(repr((parts, stats)))


def _mean_of(tree: Tree) -> float:
    """Means add up, so only a tree that depends on a total needs its whole distribution."""

    @cache
    def mean(part: Tree) -> float:
        if isinstance(part, Roll):
            chances, branches = part.dice.chances, part.branches
            once = {total: chance * mean(branches[total]) for total, chance in chances.items()}
            first = sum(once.values())
            return first + sum([chances[n] * first - once[n] for n in once if n in part.reroll])
        if isinstance(part, Total):
            return sum(map(mean, part.parts))
        if isinstance(part, Repeat):
            return part.times * mean(part.each)
        return part.amount if isinstance(part, Score) else ExactCalculator().mean(part)

    return mean(tree)
