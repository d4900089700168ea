"""One entry of an army list, read once for a whole batch of battles."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import chain
from math import sqrt
from typing import TypeAlias

from warwright.combat.ranks import MM_PER_INCH
from warwright.combat.situation import Situation
from warwright.combat.state import Side
from warwright.core.names import counted, fold
from warwright.core.rules.book import Rule
from warwright.core.rules.effects import Effect, Kit, Source
from warwright.core.rules.notes import Notes
from warwright.games.aos3.battle.abilities.declarations import (
    SPELLS_AND_PRAYERS,
    SigmarAbility,
    by_moment,
    read_ability,
    read_auras,
)
from warwright.games.aos3.combat.combatant import Combatant, asked_by
from warwright.games.aos3.combat.context import aura_prefix_index, keyword_facts
from warwright.games.aos3.units.keywords import fits, is_measured, passing_keywords
from warwright.games.aos3.units.muster import TEMPORARY_KINDS, MusteredUnit, rule_number
from warwright.games.aos3.units.weapons import Weapon

CarriedWeapon: TypeAlias = tuple[Weapon, bool]
"""A weapon, and whether it is the champion's."""
WeaponCounts: TypeAlias = dict[CarriedWeapon, int]
"""How many models use each."""
KeywordFacts: TypeAlias = tuple[str, ...]
"""What an enemy's rules may ask of a unit's keywords, such as "against Hero"."""

_SETTLED_IN_PLAY = (*TEMPORARY_KINDS, "triumph", "state")
"""Kinds of rule that a line may give for `fight`, and that a battle settles on the table."""
_HERO_RANGE = 12
_folded = lru_cache(500)(fold)


class PreparedUnit:
    def __init__(
        self,
        mustered: MusteredUnit,
        notes: Notes,
        *,
        entry: int = 0,
        points: float = 0.0,
        roles: frozenset[str] = frozenset(),
        general: bool = False,
        battalion: str = "",
        given: Kit | None = None,
    ) -> None:
        """`given` is what its battalion brings. It is entered in the result with all it carries."""
        book, profile = notes.book, mustered.warscroll
        self._book, self.entry, self.points = book, entry, points
        self.general, self.battalion = general, battalion
        self.shots = profile.shots
        """The missile weapons of which it picks one whenever it shoots."""
        # A fight's stand-ins for the abilities that are used give way to the abilities themselves.
        declared = [each for each in mustered.declared if each.is_used]
        of_use = Kit(tuple(s for each in declared for s in each.kit.sources))
        kit = mustered.kit.only(lambda source: source not in of_use.sources) + (given or Kit())
        kit = sum((w.kit for w in self.shots if w not in mustered.armament.weapons), kit)
        aspects = {rule.id for rule in profile.one_of}
        named = [book.rules[s.rule] for s in kit.sources if s.rule and s.kind in SPELLS_AND_PRAYERS]
        kit = kit.only(
            lambda s: s.lineage[-1].kind not in SPELLS_AND_PRAYERS and s.rule not in aspects
        )
        self.mustered = mustered._replace(kit=kit + of_use, joined=(), lost=0, general=general)
        Combatant([self.mustered], Side.A, Situation(), notes)
        if mustered.lost:
            lost = counted(mustered.lost, "wound")
            notes.assume(
                "wounds", f"{mustered.name} starts unhurt, though its line has {lost} lost"
            )
        used = [s for s in kit.sources if rule_number(s, book, "when") and _is_its_own(s, mustered)]
        standing = kit.only(
            lambda s: s not in used and s.lineage[-1].kind not in _SETTLED_IN_PLAY
        ).effects
        self.effects = tuple(effect for effect in standing if aura_prefix_index(effect) is None)
        auras = read_auras(standing, notes)
        self.harvest = next((aura for aura in auras if "harvest" in aura.granted.words), None)
        self.auras = tuple(aura for aura in auras if aura is not self.harvest)
        self.abilities = [
            read_ability(book.rules[s.rule or ""], book, [e for e in kit.effects if e.source is s])
            for s in used
        ]
        self.abilities += [read_ability(r, book) for r in profile.options if r.kind == "command"]
        own = [read_ability(each.rule, book, each.kit.effects) for each in declared]
        self.abilities += [ability for ability in own if ability.when]
        self.abilities_at = by_moment(self.abilities)
        self.aspects = [read_ability(rule, book) for rule in profile.one_of]
        known = (*mustered.knows, *mustered.prayers, *named)
        self.picked: Sequence[Rule] = [rule for rule in known if "declared" not in rule.numbers]
        self.spells = [ability for ability in own if ability.is_spell]
        self.prayers = [ability for ability in own if ability.is_prayer and mustered.is_a("Priest")]
        """Its army adds the game's own spells and prayers to those that are declared."""
        self.keywords = mustered.keywords.union(
            profile.build, map(fold, (*roles, "general") if general else roles)
        )
        self.words = frozenset(effect.word for effect in standing)
        self.asks = frozenset(c.fact for effect in standing for c in effect.when)
        """The facts that its effects depend on."""
        self.nearness = list(filter(is_measured, asked_by(standing)))
        """Those of them that have to be measured on the table."""
        self.telling_weapons = [n for a in own for n in a.rule.numbers.get("by_weapons", ())]
        """The weapons whose hits or wounds one of its abilities asks about."""
        self.counts_hits = any("hit by it" in ability.needs for ability in own)
        self.answer(())
        self.hero, self.monster = mustered.is_a("Hero"), mustered.is_a("Monster")
        counts = book.rules["objectives"].numbers
        large = counts["large"] if mustered.wounds >= counts["large_wounds"] else 1
        self.objective_weight: int = counts["monster"] if self.monster else large
        """What one of its models counts for at an objective."""
        self.hekatos, self.elite, self.totem = map(mustered.is_a, ("Hekatos", "Elite", "Totem"))
        self.casts = profile.casts if mustered.is_a("Wizard") else 0
        self.mounted = any(weapon.mount for weapon in mustered.armament.weapons)
        self.wizard = mustered.is_a("Wizard") or "wizard" in self.words
        self.counts_wounds = mustered.models == 1 or len(profile.table) > 1
        """Whether its profile may depend on the wounds that it has suffered, whatever its rules."""
        self.width = sqrt(profile.base.width * profile.base.depth) / MM_PER_INCH
        by_model = [
            [(weapon, mustered.champion and not place) for weapon in arms]
            for place, arms in enumerate(mustered.armament.models)
        ]
        self.arms = Counter(chain(*by_model))
        self.carried = {
            missile: [[each for each in arms if each[0].missile == missile] for arms in by_model]
            for missile in (False, True)
        }
        """The melee weapons of each model, and the missile weapons."""
        self.longest = [
            max((w.columns[column].range for w, _ in self.arms if w.missile), default=0.0)
            for column in range(len(profile.table))
        ]
        """The range of its missiles, by the column of its damage table."""
        self.shoots = any(weapon.missile for weapon, _ in self.arms)
        self.melee_range = min(
            (w.columns[0].range for w, _ in self.arms if not w.missile), default=1
        )
        self.single_shots = [
            weapon for weapon in (*self.shots, *mustered.armament.weapons) if weapon.slays
        ]
        """The shots that it has once in a battle."""
        self.special_weapons = self.single_shots + [
            weapon for weapon in mustered.armament.weapons if weapon.bypasses
        ]
        """The weapons that go round the attack sequence."""
        self.is_suited_to, self.may_use = cache(self._is_suited_to), cache(self._may_use)
        self.always_fits = cache(self._always_fits)
        self.hero_range = _range(standing, notes, "near hero") or _HERO_RANGE
        self.hekatos_range = _range(standing, notes, "near Hekatos")
        """How far its champion leads, if he is a Mortek Hekatos."""
        kinds = Counter(mustered.armament.models)
        self.keep_priority = [
            2.0 if mustered.champion and not place else 1 / kinds[arms]
            for place, arms in enumerate(mustered.armament.models)
        ]
        """For each model. Those with the lowest are the first to be removed as casualties."""

    def answer(self, asked: Sequence[str]) -> None:
        """Settle what its keywords make true, of all that the rules of both armies may ask."""
        mustered = self.mustered
        self.facts = keyword_facts("as", mustered, asked) | {"wounds": mustered.wounds}
        self.facts_as_target: KeywordFacts = tuple(
            f for f, holds in keyword_facts("against", mustered, asked).items() if holds
        )

    def is_a(self, what: str) -> bool:
        """By keyword or by role."""
        return _folded(what) in self.keywords

    def _always_fits(self, wanted: str) -> bool | None:
        """Whether it has some keywords, or None if that depends on the like of being wounded."""
        if fits(self.keywords, wanted):
            return True
        at_most = self.keywords | passing_keywords(self.mustered.models, True, True)
        return None if fits(at_most, wanted) else False

    def _may_use(self, ability: SigmarAbility) -> bool:
        """Whether it has the keywords for one of the abilities that its whole army has."""
        numbers = ability.rule.numbers
        if "legion" in numbers:
            return self.is_a(self._book.rules[numbers["legion"]].name)
        return any(map(self.is_a, numbers.get("for", [self.mustered.name])))

    def _is_suited_to(self, ability: SigmarAbility) -> bool:
        is_built_in = ability.is_command and not ability.declared
        receivers = ability.rule.numbers.get("for") if is_built_in else None
        return ability.suits(self.mustered) and (not receivers or any(map(self.is_a, receivers)))


def _is_its_own(source: Source, mustered: MusteredUnit) -> bool:
    """Whether a unit may use an ability. A line may instead mean that one is in play on it."""
    given = source.lineage[-1]
    return given.kind not in _SETTLED_IN_PLAY or (
        given.kind == "command" and given in mustered.warscroll.kit.sources
    )


def _range(effects: Sequence[Effect], notes: Notes, fact: str) -> float:
    """The range in the rule that gives or asks for a fact."""
    for effect in effects:
        concerns = effect.word == fact or any(c.fact == fact for c in effect.when)
        if concerns and (inches := rule_number(effect.source, notes.book, "range")):
            return float(inches)
    return 0.0
