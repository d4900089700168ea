"""Reading a rule as an ability: when it is used, on whom, and for how long.

An ability is anything that a player chooses to use: a command, spell, prayer, heroic action,
rampage, triumph, punishment, trait or artefact. Its `effects` are those of `odds` and `fight`.
"""

from __future__ import annotations

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from math import inf
from typing import NamedTuple

from warwright.core.rules.book import PROCEDURES, Book, Rule
from warwright.core.rules.effects import Condition, Effect
from warwright.core.rules.kits import read_kit
from warwright.core.rules.notes import Notes
from warwright.games.aos3.combat.combatant import asked_by
from warwright.games.aos3.combat.context import aura_prefix_index, keyword_facts
from warwright.games.aos3.combat.mortal_wounds import SPELLS
from warwright.games.aos3.units.abilities import FREE_KINDS, SUMMONED
from warwright.games.aos3.units.keywords import fits, is_measured
from warwright.games.aos3.units.muster import MusteredUnit, rule_of
from warwright.games.aos3.units.rolls import for_the_user, is_the_users, without_one_die
from warwright.games.aos3.units.words import ACTIONS, AURA, ENEMY, HARMS, MORALE, REACHES
from warwright.tabletop.abilities.ability import Ability

SPELLS_AND_PRAYERS = (*SPELLS, "prayer")

_CHECKED_ON_USE = ("round", "led", "near Hekatos", "roared", "marking")


@dataclass(frozen=True, eq=False)
class GrantedEffects:
    """Effects that a unit has from outside its own warscroll."""

    effects: tuple[Effect, ...]
    one_weapon: bool = False
    stacks: bool = False
    """Whether a unit that has them twice gains twice."""

    @cached_property
    def words(self) -> list[str]:
        return list(dict.fromkeys(effect.word for effect in self.effects))

    @cached_property
    def nearness(self) -> list[str]:
        """The facts that they ask to have measured of their receiver."""
        return list(filter(is_measured, asked_by(self.effects)))


class Aura(NamedTuple):
    granted: GrantedEffects
    hostile: bool
    inches: float
    wholly: bool
    when: tuple[Condition, ...]
    """What must hold of the giver."""
    only: tuple[str, ...]
    fellows: bool
    """Whether it is only for the giver's battalion."""
    for_bravery: bool
    """Whether it matters only to Bravery, and so need not be measured for an attack."""
    others: bool
    """Whether it leaves out its giver."""
    by_model: bool
    """Whether it touches only the attacks of the models in range."""


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class SigmarAbility(Ability):
    """Its `until` is "used", "phase", "turn", "round" (its side's next turn), "battle round",
    "battle", or the like of "next charge"."""

    only: Sequence[str] = ()
    """Its target must have one of these keywords."""
    but: str = ""
    """Its target must not have these."""
    others: bool = False
    """Whether its user may not be its target."""
    declared: bool = False
    """Whether a design or an army declares it, so that it is in no book."""
    most_targets: int = 1
    or_all_within: float = 0
    """In place of one target, it may take all that are this near."""
    optional_target: bool = False
    """Whether its user gains even if it has no target, or fails on all that it has."""
    held: bool = False
    """Whether it is a spell that is cast first, and aimed as a later phase starts."""
    on_attackers: bool = False
    """Whether its lasting effects go to whoever attacks its target, and not to the target."""
    roll: int
    """What a D6 must reach for it to work on a target, or 0."""
    user_conditions: tuple[Condition, ...]
    """What must hold of its user."""
    instant: GrantedEffects
    lasting: GrantedEffects
    auras: tuple[Aura, ...]
    for_user: SigmarAbility | None = None
    """What it also does to its user, if it has another target."""

    # These follow from its rule. They are stored because every offer reads them.
    is_command: bool = field(init=False)
    is_spell: bool = field(init=False)
    is_prayer: bool = field(init=False)
    is_endless: bool = field(init=False)
    is_free: bool = field(init=False)
    """Whether it is declared, and takes the place of no command or other action."""
    group: str = field(init=False)
    """Abilities of which a unit uses only one share this, and so their limits."""

    def __post_init__(self) -> None:
        kind, settle = self.rule.kind, partial(object.__setattr__, self)
        settle("is_command", kind == "command")
        settle("is_spell", kind in SPELLS)
        settle("is_prayer", kind in ("prayer", "invocation"))
        settle("is_endless", kind in SUMMONED)
        settle("is_free", self.declared and kind in FREE_KINDS)
        settle("group", str(self.rule.numbers.get("one_of", self.id)))

    def __str__(self) -> str:
        return self.name

    def suits(self, target: MusteredUnit) -> bool:
        """Whether a unit's keywords let it do anything there."""
        if self.only and not any(fits(target.known_as, each) for each in self.only):
            return False
        if self.but and fits(target.known_as, self.but):
            return False
        effects = (*self.instant.effects, *self.lasting.effects)
        if self.target == "chosen enemy" or self.on_attackers or not effects:
            return True
        if not all(effect.when for effect in effects):
            return True
        its, against = (keyword_facts(p, target, asked_by(effects)) for p in ("as", "against"))
        its |= {"wounds": target.wounds} if self.declared else {}
        return any(
            all(c.holds(facts) for c in effect.when if c.fact in facts)
            for effect in effects
            for facts in [against if effect.word in HARMS else its]
        )


def read_ability(rule: Rule, book: Book, effects: Sequence[Effect] | None = None) -> SigmarAbility:
    """`effects` are one unit's own copy of the rule's, so that a result can name that unit."""
    numbers, is_cast = rule.numbers, rule.kind in SPELLS_AND_PRAYERS
    if effects is None:
        texts = rule.effects if rule.kind in PROCEDURES else [rule.name]
        effects = read_kit(texts, book, rule.id).effects
    target = numbers.get("target", "self")
    for_user = None
    if "declared" in numbers:
        user_conditions, roll = numbers.get("requires", ()), 0
        if any(map(is_the_users, effects)):
            part, own = for_the_user(rule, effects)
            for_user = read_ability(part, book, own)
            effects = [effect for effect in effects if not is_the_users(effect)]
    else:
        user_conditions = tuple(c for e in effects if e.word == "marks" for c in e.when)
        effects = [without_facts(e, _CHECKED_ON_USE) for e in effects if e.word != "marks"]
        effects, roll = without_one_die(tuple(effects), 0)
    spreading = [e for e in effects if target == "self" and aura_prefix_index(e) is not None]
    direct = [_as_received(effect) for effect in effects if effect not in spreading]
    instant = GrantedEffects(tuple(effect for effect in direct if effect.word in ACTIONS))
    lasting = tuple(effect for effect in direct if effect.word not in ACTIONS)
    once = numbers.get("once") and rule.kind not in (*SPELLS_AND_PRAYERS, "punishment")
    return SigmarAbility.read(
        rule,
        visible=is_cast,
        once_per=_once_per(rule),
        uses=1 if once else inf,
        does=["remain", *instant.words] if lasting or spreading else instant.words,
        until="round" if is_cast else "phase",
        roll=roll,
        user_conditions=user_conditions,
        instant=instant,
        lasting=GrantedEffects(lasting, "one_weapon" in numbers, "stacks" in numbers),
        for_user=for_user,
        auras=read_auras(spreading, Notes(book)),
    )


def _once_per(rule: Rule) -> str:
    """Who may use it once in a phase. For "kind", an army uses only one ability of its kind."""
    if rule.kind in ("heroic action", "punishment"):
        return "kind"
    if "declared" in rule.numbers:
        return "army" if "per_army" in rule.numbers or rule.kind in SUMMONED else "user"
    if rule.kind in (*SPELLS_AND_PRAYERS, "rampage") or "command_points" in rule.numbers:
        return "army"
    return "" if "uses" in rule.numbers else "user"


def without_facts(effect: Effect, facts: Container[str]) -> Effect:
    """An effect without its conditions on these facts."""
    return effect._replace(when=tuple(c for c in effect.when if c.fact not in facts))


def _as_received(effect: Effect) -> Effect:
    at = aura_prefix_index(effect)
    return effect if at is None else effect._replace(when=effect.when[at + 1 :])


def read_auras(effects: Iterable[Effect], notes: Notes) -> tuple[Aura, ...]:
    """Those of the effects that are passed on, each to the range that its rule gives."""
    groups: dict[tuple[str | None, tuple[Condition, ...], bool], list[Effect]] = {}
    for effect in effects:
        if (at := aura_prefix_index(effect)) is not None:
            key = effect.source.identity, effect.when[: at + 1], effect.word in MORALE
            groups.setdefault(key, []).append(_as_received(effect))
    auras = []
    for (_, when, for_bravery), group in groups.items():
        rule = rule_of(group[0].source, notes.book)
        numbers, reach = rule.numbers if rule else {}, REACHES[when[-1].fact]
        hostile, wholly, inches = reach.hostile, reach.wholly, float(when[-1].low)
        if when[-1].fact in (AURA, ENEMY):
            inches = inf if numbers.get("everywhere") else numbers.get("range", 0)
            wholly = "wholly" in numbers if inches else not hostile
            inches = inches or notes.setting("aura-range")
        only, fellows = tuple(numbers.get("only", ())), "fellows" in numbers
        granted = GrantedEffects(tuple(group))
        limits = when[:-1], only, fellows, for_bravery, reach.others, reach.by_model
        auras.append(Aura(granted, hostile, inches, wholly, *limits))
    return tuple(auras)


def by_moment(abilities: Iterable[SigmarAbility]) -> dict[str, list[SigmarAbility]]:
    found: dict[str, list[SigmarAbility]] = {}
    for ability in abilities:
        for when in ability.when:
            found.setdefault(when, []).append(ability)
    return found
