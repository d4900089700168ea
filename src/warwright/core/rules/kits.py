"""Turning the names of rules, and phrases, into effects."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from warwright.core.errors import InputError, quoted, refuse
from warwright.core.fields import Fields
from warwright.core.names import did_you_mean, fold, listed, plain
from warwright.core.rules.book import COMMANDS, PROCEDURES, Book, Rule
from warwright.core.rules.effects import ANY_NUMBER, Condition, Effect, Kit, Source, Trigger
from warwright.core.rules.phrases import Word, take_amount
from warwright.core.rules.unplayed import WHOLE_RULE

LAST_NAMED_ROUND = 20

_NO_KIT = Kit()
_MARK = re.compile(r" (?:signed|plain)amount ")


class _Scope(NamedTuple):
    """What the prefixes so far have narrowed a phrase to."""

    when: tuple[Condition, ...] = ()
    part: str | None = None
    trigger: Trigger | None = None


def read_kit(
    texts: Iterable[str],
    book: Book,
    place: str,
    parts: Sequence[str] = (),
    also: Iterable[str] = (),
) -> Kit:
    """Read named rules and phrases, each with any prefixes.

    `parts` are the names that a prefix may use, such as Rider. `also` are other things that the
    user could have written here, which are offered after a mistake.
    """
    if not texts:
        return _NO_KIT
    reader = _KitReader(book, place, parts, tuple(also))
    for text in texts:
        reader.read(text, _Scope(), None)
    return Kit(tuple(reader.sources), tuple(reader.effects))


def read_rule(rule: Rule, book: Book, place: str, parts: Sequence[str] = ()) -> Kit:
    """One rule, whatever its name holds. `read_kit` would take a colon in it for a prefix."""
    reader = _KitReader(book, place, parts, ())
    reader.add_rule(rule, "", "", _Scope(), None)
    return Kit(tuple(reader.sources), tuple(reader.effects))


def find_rule(text: str, book: Book) -> tuple[Rule, str] | None:
    """The rule that `text` names, and its number if one is written: "Fearsome (2)"."""
    if rule := book.named(text):
        return rule, ""
    words, amount = take_amount(text)
    rule = book.named(_MARK.sub(" ", words)) if amount else None
    if rule and amount.startswith("+") and (rule.x or "").endswith("+"):
        # A bonus to a roll, as in Aegis (+1), is a rule of its own.
        rule = book.named(f"{rule.name} bonus")
    return (rule, amount.upper()) if rule and rule.x is not None else None


def rule_in(
    fields: Fields, key: str, name: str, book: Book, what: str = "rule or equipment"
) -> Rule:
    """The rule that a design names under `key`, or raise InputError."""
    rule = book.named(name)
    if rule is None:
        fix = did_you_mean(name, [known.name for known in book.rules.values()])
        raise fields.refuse(key, f"names {quoted(name)}, which is no {what}", fix)
    return rule


def acts_in(rule: Rule, book: Book) -> tuple[str, ...]:
    """The commands in which a rule acts: where its effects reach, and where code applies it."""
    commands = set(rule.acts_in)
    if rule.effects and rule.unplayed != WHOLE_RULE:
        for effect in read_rule(rule, book, rule.id).effects:
            commands.update(book.vocabulary.words[effect.word].acts_in)
    return tuple(command for command in COMMANDS if command in commands)


class _KitReader:
    def __init__(self, book: Book, place: str, parts: Sequence[str], also: tuple[str, ...]) -> None:
        self.book = book
        self.place = place
        self.parts = {fold(part): part for part in parts}
        self.also = also
        self.sources: list[Source] = []
        self.effects: list[Effect] = []

    def read(self, text: str, scope: _Scope, within: Source | None) -> None:
        """Read one entry of a unit's list, or with `within` one of that rule's effects."""
        *prefixes, body = (piece.strip() for piece in plain(text).split(":"))
        if prefixes and not within and self.book.house_ability(text):
            prefixes, body = [], text  # The colon is a part of its name.
        if not within and (phrases := self.book.vocabulary.spelt_out(body, self.place)):
            scope = self._narrowed(scope, prefixes, text, within)
            self.sources.append(whole := Source(plain(text), kind="phrase"))
            for phrase in phrases:
                self.read(phrase, scope, whole)
            return
        found = find_rule(body, self.book)
        meaning = None if found and not within else self.book.vocabulary.word(body, self.place)
        # Inside a rule such as Stubborn, its own name means the effect word, and not the rule.
        if found and not (meaning and (within and within.rule) == found[0].id):
            scope = self._narrowed(scope, prefixes, text, within)
            self.add_rule(*found, "".join(f"{prefix}: " for prefix in prefixes), scope, within)
            return
        if meaning is None:
            raise self._unknown(body, text)
        scope = self._narrowed(scope, prefixes, text, within)
        self._check_trigger(meaning[0], scope.trigger, text)
        source = within or Source(plain(text), kind="phrase" if meaning[0].acts_in else "ignored")
        if within is None:
            self.sources.append(source)
        self.effects.append(Effect(meaning[0].word, meaning[1], source, *scope))

    def add_rule(
        self, rule: Rule, x: str, prefixes: str, scope: _Scope, within: Source | None
    ) -> None:
        x = x or rule.x or ""
        label = f"{rule.name} ({x})" if x else rule.name
        if prefixes and within is None:
            label += f" [{prefixes.removesuffix(': ')}]"
        source = Source(label, rule.id, rule.kind, within)
        self.sources.append(source)
        for phrase in rule.effects:
            self.read(phrase.replace("{x}", x.strip("+")), scope, source)

    def _narrowed(
        self, scope: _Scope, prefixes: list[str], text: str, within: Source | None
    ) -> _Scope:
        vocabulary = self.book.vocabulary
        for prefix in prefixes:
            if fold(prefix) in self.parts:
                if scope.part not in (None, self.parts[fold(prefix)]) and within is None:
                    raise refuse(self.place, f"{quoted(text)} names two parts", "Write it twice.")
                scope = scope._replace(part=self.parts[fold(prefix)])
            elif condition := vocabulary.condition(prefix):
                self._check_condition(condition, text)
                scope = scope._replace(when=(*scope.when, condition))
            elif trigger := vocabulary.trigger(prefix, self.place):
                if scope.trigger:
                    raise refuse(self.place, f"{quoted(text)} waits for two rolls", "Keep one.")
                scope = scope._replace(trigger=trigger)
            else:
                known = [*self.parts.values(), f"hit {vocabulary.best_face}"]
                known += [each.examples.partition("|")[0] for each in vocabulary.prefixes]
                fix = did_you_mean(prefix, known, f"The prefixes here are: {listed(known)}.")
                raise refuse(self.place, f"unknown prefix {quoted(prefix)} in {quoted(text)}", fix)
        return scope

    def _check_condition(self, condition: Condition, text: str) -> None:
        if condition.low > condition.high:
            raise refuse(self.place, f"{quoted(text)} has an empty range", "Put the lower first.")
        last = condition.high if condition.high < ANY_NUMBER else condition.low
        if condition.fact == "round" and not 1 <= condition.low <= last <= LAST_NAMED_ROUND:
            fix = f'Name rounds from 1 to {LAST_NAMED_ROUND}, or all later ones as "round 2+".'
            raise refuse(self.place, f"{quoted(text)} names a round out of range", fix)

    def _check_trigger(self, word: Word, trigger: Trigger | None, text: str) -> None:
        best = self.book.vocabulary.best_face
        rolls = listed([f'"{roll} {best}:"' for roll in word.on], "or")
        if trigger is None and word.only_triggered:
            raise refuse(self.place, f"{quoted(text)} needs a roll", f"Start it with {rolls}.")
        if trigger and trigger.roll not in word.on:
            fix = f"It can follow {rolls}." if word.on else "Leave the roll out."
            raise refuse(self.place, f"{quoted(text)} cannot follow a {trigger.roll} roll", fix)

    def _unknown(self, body: str, text: str) -> InputError:
        book = self.book
        known = [*self.also, *book.vocabulary.examples()]
        known += [rule.name for rule in book.rules.values() if rule.kind not in PROCEDURES]
        listing = f"`warwright rules {book.game}` lists its rules and phrases."
        if "," in body:
            listing = "Give each its own item: in a sheet, ; separates them."
        elif body.lower().startswith("with "):
            listing = f'A character goes in brackets: "with ({body[5:]})".'
        within = "" if body == plain(text) else f" in {quoted(text)}"
        cause = f"{quoted(body)}{within} means nothing in {book.title}"
        return refuse(self.place, cause, f"{did_you_mean(body, known)} {listing}".strip())
