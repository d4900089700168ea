"""Effects: the small steps that special rules and users' phrases are made of."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

from warwright.dice.notation import ZERO, Dice

Facts: TypeAlias = Mapping[str, int]
"""What is true of one moment, such as {"round": 1, "charging": True}. An absent fact is 0."""

ANY_NUMBER = 10**6

AURA_FACTS = ("whole unit", "friends", "enemies", "enemies in contact")
"""An effect that waits for one of these is given to other models: see `auras.py`."""
_OWN_UNIT, _FRIENDS, _, _FOES = AURA_FACTS


class Condition(NamedTuple):
    """A prefix of a phrase: it holds while a fact lies in a range, or with `unless` outside it."""

    fact: str
    low: int = 1
    high: int = ANY_NUMBER
    unless: bool = False

    def holds(self, facts: Facts) -> bool:
        return (self.low <= facts.get(self.fact, 0) <= self.high) != self.unless


class Trigger(NamedTuple):
    """The faces of a hit or wound roll that set an effect off."""

    roll: str
    low: int
    high: int
    modified: bool = False

    def fires(self, face: int, bonus: int) -> bool:
        if self.modified:
            return face + bonus >= self.low
        return self.low <= face <= self.high


@dataclass(frozen=True, slots=True, eq=False)
class Source:
    """A named rule or a phrase that one unit carries: what a result calls applied or idle."""

    label: str
    rule: str | None = None
    """The rule's id; a user's own phrase has none."""
    kind: str = "phrase"
    parent: Source | None = None
    """The rule that brought this one with it."""
    declared: Any = None
    """The `Rule` itself, if a design declares it. It is in no book, so `rule` is then None."""

    @property
    def identity(self) -> str | None:
        """What all copies of one named rule share."""
        return self.declared.id if self.declared else self.rule

    @property
    def lineage(self) -> list[Source]:
        """This one, and each rule that brought it."""
        return [self, *(self.parent.lineage if self.parent else ())]


class Effect(NamedTuple):
    word: str
    amount: Dice
    source: Source
    when: tuple[Condition, ...] = ()
    part: str | None = None
    """The one part, such as the rider, whose attacks it covers."""
    trigger: Trigger | None = None

    @property
    def likeness(self) -> object:
        """What it does and when, whichever rule it comes from and whichever part it covers."""
        return self.word, self.amount, self.when, self.trigger


class Aura(NamedTuple):
    reaches: str
    """One of `AURA_FACTS`."""
    inches: int
    kit: Kit
    """What each model that it reaches is given."""

    @property
    def is_ranged(self) -> bool:
        """Whether `covers` reads the distance."""
        return self.reaches not in (_OWN_UNIT, _FOES)

    def covers(self, *, friend: bool, same_unit: bool, fighting: bool, inches: float) -> bool:
        if not self.is_ranged:
            return same_unit if self.reaches == _OWN_UNIT else fighting
        return friend == (self.reaches == _FRIENDS) and inches <= self.inches


@dataclass(frozen=True)
class Kit:
    """All the rules, equipment and phrases of a unit, and the effects that they come to."""

    sources: tuple[Source, ...] = ()
    effects: tuple[Effect, ...] = ()

    def __add__(self, other: Kit) -> Kit:
        if not other.sources and not other.effects:
            return self
        if not self.sources and not self.effects:
            return other
        return Kit(self.sources + other.sources, self.effects + other.effects)

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """Kits are the keys of a battle's caches, and hashing every effect takes long."""
        return hash((self.sources, self.effects))

    def __reduce__(self) -> tuple[type[Kit], tuple[object, ...]]:
        """Without what is cached, as the hash differs from one process to another."""
        return Kit, (self.sources, self.effects)

    def holds(self, rule: str) -> bool:
        """Whether it has the rule with this id. For prices and legality: combat asks `Effects`."""
        return rule in self._rules

    @cached_property
    def _rules(self) -> frozenset[str | None]:
        return frozenset([source.rule for source in self.sources])

    def says(self, word: str) -> bool:
        """Whether any effect of its own has this word, on any condition. Nothing is noted."""
        return word in self._own_words

    @cached_property
    def _own_words(self) -> frozenset[str]:
        return frozenset([e.word for e in self.effects if not (e.when and _reach(e))])

    @cached_property
    def awaited(self) -> frozenset[str]:
        """The facts that any of its effects waits for. No others need be worked out."""
        return frozenset([when.fact for effect in self.effects for when in effect.when])

    @cached_property
    def auras(self) -> tuple[Aura, ...]:
        """What it gives to other models, gathered by whom that reaches."""
        found: dict[tuple[str, int], list[Effect]] = {}
        for effect in self.effects:
            if effect.when and (reach := _reach(effect)):
                others = tuple(when for when in effect.when if when is not reach)
                found.setdefault((reach.fact, reach.low), []).append(effect._replace(when=others))
        return tuple(Aura(*key, Kit(effects=tuple(effects))) for key, effects in found.items())

    def labels(self, *kinds: str) -> tuple[str, ...]:
        """The names of what the unit was given, of these kinds or of any."""
        given = [source for source in self.sources if source.parent is None]
        return tuple(dict.fromkeys(s.label for s in given if not kinds or s.kind in kinds))

    def only(self, keep: Callable[[Source], bool]) -> Kit:
        effects = tuple(effect for effect in self.effects if keep(effect.source))
        return Kit(tuple(filter(keep, self.sources)), effects)

    def without_states(self) -> Kit:
        """Without states such as "near general", which in a battle depend on the table."""
        return self.only(lambda source: source.lineage[-1].kind != "state")

    def on_part(self, part: str, *kinds: str) -> Kit:
        """Give `part` the effects that name no part. With `kinds`, only those of such rules."""

        def narrows(effect: Effect) -> bool:
            of_kind = not kinds or any(source.kind in kinds for source in effect.source.lineage)
            return effect.part is None and of_kind

        effects = (e._replace(part=part) if narrows(e) else e for e in self.effects)
        return Kit(self.sources, tuple(effects))

    def in_force(self, facts: Facts, part: str | Sequence[str] | None = None) -> list[Effect]:
        """The effects that hold: for the attacks of one part, or for the model as a whole.

        A part that answers to several names, as "Dark Lance" and "rider" may, gives them all.
        """
        names = (part,) if isinstance(part, str) else part
        found = []
        # Battles spend much of their time here, so `Condition.holds` is written out.
        for effect in self.effects:
            if names is None or effect.part is None or effect.part in names:
                for fact, low, high, unless in effect.when:
                    if (low <= facts.get(fact, 0) <= high) == unless:
                        break
                else:
                    found.append(effect)
        return found

    def once_each(self) -> Kit:
        """With one of each effect of a named rule: a unit given a shield twice has one shield.

        Users' own phrases do add up, and so does a rule given with two different numbers.
        """
        everywhere = {_likeness(effect) for effect in self.effects if effect.part is None}
        kept: dict[object, Effect] = {}
        for effect in self.effects:
            if effect.source.identity is None:
                kept[len(kept)] = effect
            elif effect.part is None or _likeness(effect) not in everywhere:
                kept.setdefault((_likeness(effect), effect.part), effect)
        return Kit(self.sources, tuple(kept.values()))

    def bounds(self, fact: str) -> list[int]:
        """The values of a fact at which some condition starts or stops holding, in order."""
        if fact not in self.awaited:
            return []
        conditions = [c for effect in self.effects for c in effect.when if c.fact == fact]
        edges = {edge for c in conditions for edge in (c.low, c.high + 1)}
        return sorted(edge for edge in edges if edge < ANY_NUMBER)


def _reach(effect: Effect) -> Condition | None:
    """The prefix that makes an effect an aura, if it is one."""
    for when in effect.when:
        if when.fact in AURA_FACTS:
            return when
    return None


def _likeness(effect: Effect) -> object:
    return effect.source.identity, effect.likeness


class Effects:
    """The effects in force at one moment. Asking for a word notes its rules as applied."""

    __slots__ = ("_applied", "_by_word", "_triggered")

    def __init__(self, effects: Iterable[Effect], applied: Callable[[Source], None]) -> None:
        by_word: dict[str, list[Effect]] = {}
        triggered: list[Effect] = []
        for effect in effects:
            if effect.trigger:
                triggered.append(effect)
            elif (word := effect.word) in by_word:
                by_word[word].append(effect)
            else:
                by_word[word] = [effect]
        self._applied, self._by_word, self._triggered = applied, by_word, triggered

    def __bool__(self) -> bool:
        return bool(self._by_word or self._triggered)

    # Most words that are asked for are absent, so each method settles that first.

    def each(self, word: str) -> list[Dice]:
        """The amount of every effect with this word."""
        return [effect.amount for effect in self._by_word[word]] if self.has(word) else []

    def has(self, word: str) -> bool:
        if word not in self._by_word:
            return False
        for effect in self._by_word[word]:
            self._applied(effect.source)
        return True

    def total(self, word: str) -> int:
        """The sum of a word's modifiers."""
        return sum(self._numbers(word)) if word in self._by_word else 0

    def dice(self, word: str) -> Dice:
        """The sum of a word's modifiers, for a word that may take dice."""
        return sum(self.each(word), ZERO) if word in self._by_word else ZERO

    def lowest(self, *words: str) -> int | None:
        return None if self._by_word.keys().isdisjoint(words) else min(self._numbers(*words))

    def highest(self, *words: str) -> int | None:
        return None if self._by_word.keys().isdisjoint(words) else max(self._numbers(*words))

    def _numbers(self, *words: str) -> list[int]:
        numbers = []
        for word in words:
            for effect in self._by_word.get(word, ()):
                self._applied(effect.source)
                numbers.append(effect.amount.plus)
        return numbers

    def triggers(self, roll: str) -> list[Effect]:
        """The effects that wait for some faces of the hit or wound roll."""
        waiting = self._triggered
        return [e for e in waiting if e.trigger and e.trigger.roll == roll] if waiting else []

    def without(self, words: Collection[str], *, triggered: bool) -> Effects:
        """These effects, less those of some words: all of them, or only the `triggered` ones."""
        standing = [effect for found in self._by_word.values() for effect in found]
        kept = [effect for effect in standing if triggered or effect.word not in words]
        return Effects(kept + [e for e in self._triggered if e.word not in words], self._applied)

    def fired(self, effects: Iterable[Effect]) -> Effects:
        """These effects, and the triggered ones given, now in force."""
        standing = [effect for found in self._by_word.values() for effect in found]
        set_off = [Effect(*effect[:-1]) for effect in effects]
        return Effects(standing + self._triggered + set_off, self._applied)
