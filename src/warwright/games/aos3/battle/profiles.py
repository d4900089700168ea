"""A unit as the rules see it at one moment: its own effects, those granted, and how it stands."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from warwright.core.rules.effects import Condition, Effect, Effects, Facts, Kit, Source
from warwright.core.rules.kits import read_kit
from warwright.core.rules.notes import Notes
from warwright.dice.notation import ZERO, Dice
from warwright.games.aos3.battle.abilities.declarations import GrantedEffects
from warwright.games.aos3.battle.armies.units import PreparedUnit
from warwright.games.aos3.units.keywords import THOSE, is_measured
from warwright.games.aos3.units.muster import main_weapon
from warwright.games.aos3.units.words import DEFENCE, OFFENCE

CACHE_SIZE = 8_000

_ATTACK_WORDS, _DEFENCE_WORDS = OFFENCE | {"shield", "silences"}, DEFENCE | {"shield"}
_WORD_FACTS = ("shrieked", "calm", "no commands", "terrified")
"""Facts that hold while a word of the same name does."""
_NEVER = {"roared": False, "marking": False}
"""Facts of a fight that a battle plays in other ways."""


class Status(NamedTuple):
    """What the table makes true of a unit. Each is the fact of that name."""

    models: int = 1
    suffered: int = 0
    round: int = 0
    own_turn: bool = False
    charging: bool = False
    moved: bool = False
    led: bool = False
    near_hero: bool = False
    near_Hekatos: bool = False
    raging: bool = False
    in_combat: bool = False
    leaderless: bool = False
    grim: bool = False
    gained: int = 0
    chanting_roll: int = 0
    natural_roll: int = 0
    charged_with: int = 0
    """Its unmodified charge roll in this turn."""
    slew: bool = False
    hurt: bool = False
    battle_round: int = 0
    moonlit: bool = False
    destroyed: bool = False
    fought: bool = False
    has_shot: bool = False
    risen: bool = False
    tokens_spent: int = 0
    near: tuple[str, ...] = ()
    """The facts such as "within 6 of friendly HERO" that hold."""

    def facts(self) -> dict[str, int]:
        return dict(zip(_FACTS, self[:-1], strict=True)) | dict.fromkeys(self.near, 1)


_FACTS = [name.replace("_", " ") for name in Status._fields[:-1]]


class UnitRules:
    """A unit's effects that still depend on a weapon or an enemy. Equal profiles share one."""

    def __init__(
        self,
        prepared: PreparedUnit,
        effects: tuple[Effect, ...],
        column: int,
        gained: int,
        notes: Notes,
        share: Callable[[PreparedUnit, tuple[Effect, ...], int, int], UnitRules],
    ) -> None:
        """`share` finds the one that has some other effects."""
        self._share = share
        self.prepared, self.column, self.gained = prepared, column, gained
        self.kit = Kit((), effects)
        self.words = frozenset([effect.word for effect in effects])
        self.facts: dict[str, int] = {
            "champion": prepared.mustered.champion,
            "shield": "shield" in self.words,
        }
        self.effects = notes.effects(self.kit, self.facts)
        self.unrecorded = Effects(self.kit.in_force(self.facts), lambda _: None)
        """The same effects, for looking at what a unit could do without listing them as applied."""
        moves = prepared.mustered.warscroll.move
        self.move = moves[min(column, len(moves) - 1)]
        """Its Move characteristic, before any rule adds to it."""
        if set_to := self.unrecorded.highest("set move"):
            self.move = Dice(plus=set_to)
        self.mean_move = self.move.mean / (1 + self.unrecorded.has("half move"))
        self.asks = frozenset([c.fact for effect in effects for c in effect.when])

    @cached_property
    def attacker(self) -> UnitRules:
        """The same rules, with only those that matter to its own attacks."""
        offence = tuple([each for each in self.kit.effects if each.word in _ATTACK_WORDS])
        return self._share(self.prepared, offence, self.column, self.gained)

    @cached_property
    def defender(self) -> UnitRules:
        """With only those that matter to attacks on it."""
        defence = tuple([each for each in self.kit.effects if each.word in _DEFENCE_WORDS])
        saves = self.column if len(self.prepared.mustered.warscroll.save) > 1 else 0
        return self._share(self.prepared, defence, saves, 0)


class SigmarProfile(NamedTuple):
    rules: UnitRules
    granted: tuple[GrantedEffects, ...]
    status: Status
    spent: tuple[Source, ...]

    def has(self, word: str) -> bool:
        return word in self.rules.words and self.rules.effects.has(word)

    def total(self, word: str) -> int:
        return self.rules.effects.total(word) if word in self.rules.words else 0

    def lowest(self, word: str) -> int:
        return (self.rules.effects.lowest(word) or 0) if word in self.rules.words else 0


class _HeldEffects:
    """All the effects that a unit holds, and the rules that they have come to in each status."""

    def __init__(self, kit: Kit) -> None:
        self.kit = kit
        self.asks = [index for index, fact in enumerate(_FACTS) if fact in kit.awaited]
        """The fields of a `Status` that they depend on."""
        self.rules: dict[object, UnitRules] = {}


class ProfileCache:
    def __init__(
        self, notes: Notes, effects: Iterable[Effect], required: Sequence[Condition]
    ) -> None:
        """`effects` are all that the two armies could bring to bear, and `required` is what their
        abilities ask of their users."""
        self.notes, book = notes, notes.book
        states = (rule for rule in book.rules.values() if rule.kind == "state")
        self.states = {r.id: GrantedEffects(read_kit([r.name], book, r.id).effects) for r in states}
        everything = Kit((), (*effects, Effect("", ZERO, Source(""), tuple(required))))
        self.asked = {c.fact for effect in everything.effects for c in effect.when}
        self.words = frozenset(effect.word for effect in everything.effects)
        """Code asks here first, before it measures a unit's auras for a word that nobody has."""
        self._not_near = dict.fromkeys(filter(is_measured, sorted(self.asked)), 0)
        self.has_model_auras = False
        """Whether any aura touches single models. `SigmarArmies` settles it."""
        self.of_others = [fact for fact in sorted(self.asked) if fact.startswith(THOSE)]
        """What the rules ask to have measured of the other party to an attack."""
        self._edges = {fact: [0, *everything.bounds(fact)] for fact in sorted(self.asked)}
        self._shared: dict[object, UnitRules] = {}
        self._kit = lru_cache(CACHE_SIZE // 4)(self._new_kit)
        self.of = lru_cache(CACHE_SIZE)(self._of)
        self.using = lru_cache(CACHE_SIZE)(self._using)

    def tidy(self) -> None:
        if len(self._shared) > CACHE_SIZE:
            self.clear()

    def clear(self) -> None:
        self._shared.clear()
        self._kit.cache_clear()
        self.of.cache_clear()

    def banded(self, fact: str, value: int) -> int:
        """The lowest value that every rule treats like this one, so that profiles are shared."""
        edges = self._edges.get(fact)
        return edges[bisect(edges, value) - 1] if edges else 0

    def also(self, profile: SigmarProfile, *grants: GrantedEffects) -> SigmarProfile:
        rules, granted, status, spent = profile
        return self.of(rules.prepared, granted + grants, status, spent)

    def _of(
        self,
        prepared: PreparedUnit,
        grants: tuple[GrantedEffects, ...],
        status: Status,
        spent: tuple[Source, ...],
    ) -> SigmarProfile:
        kit = self._kit(prepared, grants, spent)
        return SigmarProfile(self._rules(prepared, kit, status), grants, status, spent)

    def _new_kit(
        self, prepared: PreparedUnit, grants: tuple[GrantedEffects, ...], spent: tuple[Source, ...]
    ) -> _HeldEffects:
        effects = list(prepared.effects)
        for grant in [each for each in grants if not each.stacks]:
            part = main_weapon(prepared.mustered.armament) if grant.one_weapon else None
            effects += [e._replace(part=part) for e in grant.effects] if part else grant.effects
        stacking = [effect for grant in grants if grant.stacks for effect in grant.effects]
        kit, stacked = (
            Kit((), tuple([effect for effect in each if effect.source not in spent]))
            for each in (effects, stacking)
        )
        return _HeldEffects(kit.once_each() + stacked if grants else kit)

    def _using(self, prepared: PreparedUnit, grant: GrantedEffects, status: Status) -> UnitRules:
        """The rules of a unit with nothing but the effects of an ability that it uses."""
        return self._rules(prepared, _HeldEffects(Kit((), grant.effects)), status)

    def _rules(self, prepared: PreparedUnit, held: _HeldEffects, status: Status) -> UnitRules:
        """Most of a status is nothing to any one unit, so many statuses share their rules."""
        column = prepared.mustered.warscroll.column(status.suffered)
        key = column, status.gained, status.near, *[status[index] for index in held.asks]
        if key not in held.rules:
            held.rules[key] = self._new_rules(prepared, held.kit, status, column)
        return held.rules[key]

    def _new_rules(
        self, prepared: PreparedUnit, kit: Kit, status: Status, column: int
    ) -> UnitRules:
        facts = prepared.facts | self._not_near | status.facts() | _NEVER
        words = {effect.word for effect in kit.effects}
        for word in _WORD_FACTS:
            facts[word] = word in words and self.notes.effects(kit, facts).has(word)
        return self._shared_rules(prepared, _settled(kit.effects, facts), column, status.gained)

    def _shared_rules(
        self, prepared: PreparedUnit, left: tuple[Effect, ...], column: int, gained: int
    ) -> UnitRules:
        key = prepared, left, column, gained
        if (rules := self._shared.get(key)) is None:
            rules = self._shared[key] = UnitRules(*key, self.notes, self._shared_rules)
        return rules


def _settled(effects: Iterable[Effect], facts: Facts) -> tuple[Effect, ...]:
    """Those that the facts do not rule out, each with only the conditions that they leave open."""
    left = []
    for effect in effects:
        waiting: tuple[Condition, ...] = ()
        for condition in effect.when:
            if condition.fact not in facts:
                waiting += (condition,)
            elif not condition.holds(facts):
                break
        else:
            left.append(effect if waiting == effect.when else effect._replace(when=waiting))
    return tuple(left)
