"""The trees of `odds` and `fight`, for two units as they stand on the table.

A battle allocates wounds one at a time. So each tree is copied to score the kind of each wound,
and without its ward roll, which `wounds.py` throws for whichever unit takes that wound.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import nullcontext
from enum import IntEnum
from functools import cache, lru_cache
from typing import NamedTuple

from warwright.combat.sequence import Hit, WoundingHit, labelling
from warwright.combat.situation import Situation
from warwright.combat.state import Side
from warwright.core.rules.book import Rule
from warwright.core.rules.effects import Effect, Effects, Kit
from warwright.core.rules.notes import Notes
from warwright.dice.notation import D6, Dice
from warwright.dice.rolls import HIT, NOTHING, Roll, Score, Then, Total, Tree, repeat, score, total
from warwright.games.aos3.battle.armies.units import CarriedWeapon, KeywordFacts, PreparedUnit
from warwright.games.aos3.battle.profiles import CACHE_SIZE, UnitRules
from warwright.games.aos3.combat.combatant import Combatant, Moment
from warwright.games.aos3.combat.context import IN_COMBAT, RuleContext
from warwright.games.aos3.combat.healing import recovery_roll
from warwright.games.aos3.combat.mortal_wounds import ability_damage_of
from warwright.games.aos3.combat.strikes import weapon_attacks
from warwright.games.aos3.combat.wounds import (
    Mortal,
    Wound,
    mortal_wound,
    rebounding_ward,
    tree_rewriter,
    wound,
)
from warwright.games.aos3.units.weapons import Weapon
from warwright.games.aos3.units.words import SLAYS

REBOUNDS = 2
"""What a ward scores in place of 0 when it turns a mortal wound back."""

_JAM = Total([NOTHING])
_MOMENTS = Moment(1, Side.A, missile=False), Moment(1, Side.A, missile=True)


class DamageKind(IntEnum):
    """One result of an attack or ability that the target has yet to suffer."""

    WOUND = 1
    MORTAL = 2
    UNSTOPPABLE = 3
    """A wound that nothing can negate."""
    WARDED = 4
    """A mortal wound that has already got past the ward."""
    SLAYS = 5
    SILENCES = 6
    JAMS = 7
    RIPOSTE = 8
    """A mortal wound that the attacker is to suffer."""
    HITS = 9
    """No harm, but the mark of a hit, for an ability that follows one."""


class AttackFacts(NamedTuple):
    """The facts about an attacker or caster and its target that a rule's prefix may ask."""

    missile: bool = False
    distance: int = IN_COMBAT
    farthest: int = IN_COMBAT
    models: int = 1
    target_models: int = 1
    charging: bool = False
    charged: bool = False
    chosen: bool = False
    """Whether one of its rules has picked this target."""
    chosen_by: bool = False
    charge_roll: int = 0
    casting_roll: int = 0
    outnumbering: bool = False
    outnumbered: bool = False
    target_hurt: bool = False
    attacker_hurt: bool = False
    enemies_near: int = 1
    """The enemy models that a weapon counts, if it counts any."""
    of_target: tuple[str, ...] = ()
    of_attacker: tuple[str, ...] = ()
    """The facts such as "against those in cover" that hold of each."""

    def turned(self) -> AttackFacts:
        """The same facts from the target's side."""
        return self._replace(
            models=self.target_models,
            target_models=self.models,
            charged=self.charging,
            chosen=self.chosen_by,
            outnumbering=self.outnumbered,
            outnumbered=self.outnumbering,
            target_hurt=self.attacker_hurt,
            attacker_hurt=self.target_hurt,
            of_target=self.of_attacker,
            of_attacker=self.of_target,
        )


_FACT_NAMES = [name.replace("_", " ") for name in AttackFacts._fields[:-2]]


class Wards(NamedTuple):
    wound: Tree
    mortal: Tree
    negates_first: bool


def facts_of(own: UnitRules, enemy: KeywordFacts, facts: AttackFacts) -> dict[str, int]:
    named = dict(zip(_FACT_NAMES, facts[:-2], strict=True))
    named |= dict.fromkeys((*enemy, *facts.of_target), 1)
    return named | own.facts | {"melee": not facts.missile}


class _Circumstances:
    """One party's rules with the facts of an attack. Attacks that are alike to it share one."""

    def __init__(self, rules: UnitRules, facts: dict[str, int]) -> None:
        self.known = rules.kit, facts
        self.effects: dict[object, Effects] = {}
        """What has been found to be in force, by what was asked."""


class _TableContext(RuleContext):
    """A context whose facts are measured on the table, where a fight's are assumed."""

    def __init__(
        self, unit: Combatant, rules: UnitRules, shared: _Circumstances, facts: AttackFacts
    ) -> None:
        # It has one member and no state of a fight, which is all that the rest of a context is for.
        self.unit, self.notes, self.moment = unit, unit.notes, _MOMENTS[facts.missile]
        self.exposed, self.standing, self.statuses = 0, [0], {"gained": rules.gained}
        self.rules, self.facts, self._enemy, self._shared = rules, facts, None, shared

    def effects(self, index: int | None = None, **facts: int) -> Effects:
        found, asks = self._shared.effects, self.rules.asks
        key = tuple([each for each in facts.items() if each[0] in asks]) if facts else ()
        if key not in found:
            found[key] = super().effects(index, **facts)
        return found[key]

    def weapon_effects(
        self, index: int, weapon: Weapon, *, champion: bool, die: int = 0
    ) -> Effects:
        found, key = self._shared.effects, (weapon, champion, die)
        if key not in found:
            found[key] = super().weapon_effects(index, weapon, champion=champion, die=die)
        return found[key]

    def models(self, index: int | None = None) -> int:
        return max(1, self.facts.models)

    def suffered(self, index: int) -> int:
        return self.member.warscroll.table[self.rules.column]

    def enemies_near(self, weapon: Weapon, at_most: int) -> int:
        return self.facts.enemies_near

    def charge_roll(self, index: int) -> Dice:
        return Dice(plus=self.facts.charge_roll)

    def casting_rolls(self, index: int, spell: Rule, *, modified: bool) -> list[int]:
        return [self.facts.casting_roll]

    def jam(self, index: int) -> Tree:
        return _JAM

    def _kit(self, index: int) -> tuple[Kit, dict[str, int]]:
        return self._shared.known


class AttackTrees:
    """Builds the trees, and caches them for all the battles of a batch."""

    def __init__(self, notes: Notes) -> None:
        self.notes = notes
        self._combatant = cache(self._new_combatant)
        self.context = lru_cache(CACHE_SIZE)(self._context)
        self._strikes = lru_cache(CACHE_SIZE)(self._strike)
        self.ability = lru_cache(CACHE_SIZE)(self._ability)
        self.wards = lru_cache(CACHE_SIZE)(self._wards)
        self.recovery = lru_cache(CACHE_SIZE)(self._recovery)
        self._circumstances: dict[object, _Circumstances] = {}
        self._in_force: dict[tuple[Effect, ...], Effects] = {}
        """One for all units, so that targets with the same effects in force share an attack."""
        self._as_blows = cache(_as_blows)
        """Each of these copies a part once, however many trees have it."""
        self._uses = 0

    def tidy(self) -> None:
        """Bound the memory used. A `Combatant` caches every attack, so now and then all go."""
        if max(self._uses, len(self._circumstances)) > CACHE_SIZE:
            self._uses = 0
            self._combatant.cache_clear()
            self._as_blows.cache_clear()
            self._circumstances.clear()
            self._in_force.clear()

    def _new_combatant(self, prepared: PreparedUnit) -> Combatant:
        members = [prepared.mustered]
        return Combatant(members, Side.A, Situation(), self.notes, in_force=self._in_force)

    def _context(self, own: UnitRules, target: UnitRules, facts: AttackFacts) -> RuleContext:
        self._uses += 1
        ours = self._party(own, target.prepared, facts)
        ours.foe = self._party(target, own.prepared, facts.turned())
        return ours

    def _party(self, rules: UnitRules, enemy: PreparedUnit, facts: AttackFacts) -> RuleContext:
        known = facts_of(rules, enemy.facts_as_target, facts) if rules.asks else rules.facts
        key = rules, *[known.get(fact, 0) for fact in rules.asks]
        if key not in self._circumstances:
            self._circumstances[key] = _Circumstances(rules, known)
        return _TableContext(
            self._combatant(rules.prepared), rules, self._circumstances[key], facts
        )

    def strike(
        self,
        own: UnitRules,
        arms: CarriedWeapon,
        target: UnitRules,
        facts: AttackFacts,
        *,
        again: bool = False,
    ) -> Tree:
        """One model's attacks with one weapon."""
        target = target if arms[0].bypasses else target.defender
        return self._strikes(own.attacker, arms, target, facts, again)

    def _strike(
        self,
        own: UnitRules,
        arms: CarriedWeapon,
        target: UnitRules,
        facts: AttackFacts,
        again: bool,
    ) -> Tree:
        context = self.context(own, target, facts)
        effects = context.weapon_effects(0, arms[0], champion=arms[1])
        ripostes = "riposte" in target.words and context.foe.effects().total("riposte")
        # The labels show where the hits and the save rolls are.
        with labelling() if ripostes or own.prepared.counts_hits else nullcontext():
            kind, tree = weapon_attacks(
                context, 0, arms[0], effects, context.column(0), champion=arms[1], again=again
            )
        silencing = [e for e in effects.triggers("hit") if e.word == "silences"]
        if silencing:
            effects.fired(silencing).has("silences")
        faces = tuple([e.trigger.low for e in silencing if e.trigger])
        blows = self._as_blows(kind == "slain", faces)(tree)
        if own.prepared.counts_hits:
            blows = tree_rewriter(_marked_hit)(blows)
        parries = context.foe.effects().total("parries") if "parries" in target.words else 0
        if fumbles := effects.total("backfires") + parries:
            blows = _with_fumbles(fumbles)(blows)
        return _with_ripostes(ripostes)(blows) if ripostes else blows

    def _ability_damage(
        self, word: str, own: UnitRules, target: UnitRules, facts: AttackFacts
    ) -> Tree:
        return ability_damage_of(word, self.context(own, target, facts), 0, may_be_ignored=False)

    def _ability(self, word: str, own: UnitRules, target: UnitRules, facts: AttackFacts) -> Tree:
        tree = self._ability_damage(word, own, target, facts)
        if word == "curse":
            # Each wave depends on the ward rolls of the last, so those stay in the tree.
            return Then(tree, lambda wounds: repeat(wounds, score(DamageKind.WARDED)))
        return _as_blows(word in SLAYS, ())(tree)

    def _wards(self, target: UnitRules, by: PreparedUnit, missile: bool, mortal: bool) -> Wards:
        effects = self._party(target, by, AttackFacts(missile)).effects()
        against: Tree = HIT
        if mortal:
            ward = mortal_wound(effects, self.notes)
            against = rebounding_ward(ward, effects.lowest("rebounds"), HIT, score(REBOUNDS))
        return Wards(wound(effects, self.notes), against, effects.has("shrugs"))

    def _recovery(self, own: UnitRules) -> Tree:
        context = self.context(own, own, AttackFacts())
        return recovery_roll(context) if context.effects().has("recover") else NOTHING


def _marked_hit(tree: Tree) -> Tree | None:
    return total([score(DamageKind.HITS), tree]) if isinstance(tree, Hit) else None


def _with_fumbles(wounds: int) -> Callable[[Tree], Tree]:
    """Each hit roll of 1 costs the attacker mortal wounds."""
    back = repeat(wounds, score(DamageKind.RIPOSTE))

    def replace(tree: Tree) -> Tree | None:
        if isinstance(tree, Roll) and tree.name == "hit":
            return Roll(tree.name, tree.dice, {**tree.branches, 1: back}, tree.reroll)
        return None

    return tree_rewriter(replace)


def _with_ripostes(wounds: int) -> Callable[[Tree], Tree]:
    """Each save roll of 6 sends mortal wounds back, even if no roll could have saved."""
    back = repeat(wounds, score(DamageKind.RIPOSTE))

    def replace(tree: Tree) -> Tree | None:
        if not isinstance(tree, WoundingHit) or tree.parts[0] is NOTHING:
            return None
        save = tree.parts[0]
        if not (isinstance(save, Roll) and save.name == "save"):
            save = Roll("save", D6, dict.fromkeys(D6.chances, save))
        branches = {**save.branches, 6: total([save.branches[6], back])}
        return Roll(save.name, save.dice, branches, save.reroll)

    return tree_rewriter(replace)


def _as_blows(slays: bool, silencing: tuple[int, ...]) -> Callable[[Tree], Tree]:
    """`silencing` are the hit rolls from which a weapon silences its target."""
    silences = score(DamageKind.SILENCES)

    def replace(tree: Tree) -> Tree | None:
        if isinstance(tree, Score):
            return (
                score(DamageKind.SLAYS if slays else DamageKind.UNSTOPPABLE)
                if tree.amount
                else tree
            )
        if isinstance(tree, Wound | Mortal):
            return score(DamageKind.WOUND if isinstance(tree, Wound) else DamageKind.MORTAL)
        if silencing and isinstance(tree, Roll) and tree.name == "hit":
            branches = {
                face: total([copy(then), silences if face >= min(silencing) else NOTHING])
                for face, then in tree.branches.items()
            }
            return Roll(tree.name, tree.dice, branches, tree.reroll)
        return score(DamageKind.JAMS) if tree is _JAM else None

    copy = tree_rewriter(replace)
    return copy
