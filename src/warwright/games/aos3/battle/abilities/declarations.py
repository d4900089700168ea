"""What a rule's `numbers` say of it on a table: when it is used, on whom, and for how long.

A power is anything that a player chooses to use: a command, a spell, a heroic action, a rampage, a
triumph, a punishment or an ability. It has the same `effects` as in `odds` and `fight`.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import inf
from typing import NamedTuple

from warwright.core.rules.book import PROCEDURES, Book, Rule
from warwright.core.rules.effects import ANY_NUMBER, Condition, Effect
from warwright.core.rules.kits import read_kit
from warwright.core.rules.notes import Notes
from warwright.games.aos3.combat.mortal_wounds import OPENING, SPELLS
from warwright.games.aos3.combat.scene import keyword_facts, passed_at
from warwright.games.aos3.units.muster import Troop
from warwright.games.aos3.units.words import ENEMY, NERVE

HARMS = (*OPENING, "stomp", "wedge")
DEEDS = (
    *("mend", "heals", "recover", "rally", "returns"),
    *("discipline", "command point", "leads", "roars", "smashes", "shrouds"),
)
"""With `HARMS`, the words that act once as a power is used. Any other lasts."""

_CHECKED_ON_USE = ("round", "led", "near Hekatos", "roared", "marking")
_DIE_FOR_EACH = ("storm", "wedge", "contract")


@dataclass(frozen=True, eq=False)
class GrantedEffects:
    """Effects that a unit has from outside its own warscroll."""

    effects: tuple[Effect, ...]
    one_weapon: bool = False

    @cached_property
    def words(self) -> list[str]:
        return list(dict.fromkeys(effect.word for effect in self.effects))


class Aura(NamedTuple):
    grant: GrantedEffects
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


@dataclass(frozen=True, slots=True, eq=False)
class Power:
    rule: Rule
    when: tuple[str, ...]
    on: str
    """self, army, friend, enemy, terrain or faction terrain. For a rival, see `Mark.chosen`."""
    inches: float
    wholly: bool
    visible: bool
    only: tuple[str, ...]
    needs: tuple[str, ...]
    until: str
    """used, phase, turn, round (its side's next hero phase) or battle."""
    roll: int
    """What one die must show for it to work, or 0."""
    uses: float
    gate: tuple[Condition, ...]
    """What must hold of its user."""
    instant: GrantedEffects
    lasting: GrantedEffects
    auras: tuple[Aura, ...]

    @property
    def name(self) -> str:
        return self.rule.name

    @property
    def is_spell(self) -> bool:
        return self.rule.kind in SPELLS

    def suits(self, target: Troop) -> bool:
        """Whether a unit's keywords let it do anything there."""
        if self.only and not any(map(target.is_a, self.only)):
            return False
        if self.on == "rival" or not (self.instant.effects or self.lasting.effects):
            return True
        its, against = keyword_facts("as", target), keyword_facts("against", target)
        return any(
            all(c.holds(facts) for c in effect.when if c.fact in facts)
            for effect in (*self.instant.effects, *self.lasting.effects)
            for facts in [against if effect.word in HARMS else its]
        )


def _several(value: str | Iterable[str]) -> tuple[str, ...]:
    return (value,) if isinstance(value, str) else tuple(value)


def read_power(rule: Rule, book: Book, effects: Sequence[Effect] | None = None) -> Power:
    """`effects` are one unit's own copy of the rule's, so that a result can name that unit."""
    numbers, spell = rule.numbers, rule.kind in SPELLS
    if effects is None:
        texts = rule.effects if rule.kind in PROCEDURES else [rule.name]
        effects = read_kit(texts, book, rule.id).effects
    on = numbers.get("target", "self")
    gate = tuple(c for effect in effects if effect.word == "marks" for c in effect.when)
    effects = [_without(e, _CHECKED_ON_USE) for e in effects if e.word != "marks"]
    if roll := _one_die(effects):
        effects = [_without(effect, ("die",)) for effect in effects]
    spreading = [e for e in effects if on == "self" and passed_at(e) is not None]
    direct = [_for_the_taker(effect) for effect in effects if effect not in spreading]
    instant = tuple(e for e in direct if e.word in HARMS or e.word in DEEDS)
    once = numbers.get("once") and rule.kind not in (*SPELLS, "punishment")
    return Power(
        rule=rule,
        when=_several(numbers.get("when", ())),
        on=on,
        inches=numbers.get("range", inf),
        wholly="wholly" in numbers,
        visible=numbers.get("visible", spell),
        only=tuple(numbers.get("only", ())),
        needs=_several(numbers.get("needs", ())),
        until=numbers.get("until", "round" if spell else "phase"),
        roll=numbers.get("roll", roll),
        uses=numbers.get("uses", 1 if once else inf),
        gate=gate,
        instant=GrantedEffects(instant),
        lasting=GrantedEffects(
            tuple(e for e in direct if e not in instant), "one_weapon" in numbers
        ),
        auras=read_auras(spreading, Notes(book)),
    )


def _without(effect: Effect, facts: tuple[str, ...]) -> Effect:
    return effect._replace(when=tuple(c for c in effect.when if c.fact not in facts))


def _one_die(effects: Sequence[Effect]) -> int:
    """The roll that all of the effects wait for, if there is just one."""
    dice = {next((c for c in effect.when if c.fact == "die"), None) for effect in effects}
    die = dice.pop() if len(dice) == 1 else None
    each = any(effect.word in _DIE_FOR_EACH for effect in effects)
    return die.low if die and die.high == ANY_NUMBER and not each else 0


def _for_the_taker(effect: Effect) -> Effect:
    at = passed_at(effect)
    return effect if at is None else effect._replace(when=effect.when[at + 1 :])


def read_auras(effects: Iterable[Effect], notes: Notes) -> tuple[Aura, ...]:
    """Those of the effects that are passed on, each to the range that its rule gives."""
    groups: dict[tuple[str | None, tuple[Condition, ...], bool], list[Effect]] = {}
    for effect in effects:
        if (at := passed_at(effect)) is not None:
            key = effect.source.rule, effect.when[: at + 1], effect.word in NERVE
            groups.setdefault(key, []).append(_for_the_taker(effect))
    auras = []
    for (rule, when, for_bravery), group in groups.items():
        numbers = notes.book.rules[rule].numbers if rule else {}
        hostile = when[-1].fact == ENEMY
        inches = inf if numbers.get("everywhere") else numbers.get("range")
        wholly = "wholly" in numbers if inches else not hostile
        inches = inches or notes.setting("aura-range")
        only, fellows = tuple(numbers.get("only", ())), "fellows" in numbers
        grant = GrantedEffects(tuple(group))
        auras.append(Aura(grant, hostile, inches, wholly, when[:-1], only, fellows, for_bravery))
    return tuple(auras)


def by_moment(powers: Iterable[Power]) -> dict[str, list[Power]]:
    found: dict[str, list[Power]] = {}
    for power in powers:
        for when in power.when:
            found.setdefault(when, []).append(power)
    return found
