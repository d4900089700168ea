"""The `[abilities]` of a house file: effect phrases for names that Warwright does not play."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from warwright.core.errors import quoted, refuse
from warwright.core.fields import Fields
from warwright.core.names import plain
from warwright.core.rules.book import Book, Rule, house_id
from warwright.core.rules.effects import Kit
from warwright.core.rules.kits import read_kit, read_rule
from warwright.core.rules.unplayed import WHOLE_RULE
from warwright.core.units.designs import Design

MOST_ABILITIES = 2000


def with_abilities(book: Book, table: Fields, names: Sequence[str]) -> Book:
    """The book with a rule for each of these keys of the table."""
    if len(names) > MOST_ABILITIES:
        raise refuse(table.place, f"is past the limit of {MOST_ABILITIES:,} abilities")
    rules: dict[str, Rule] = {}
    for name in names:
        rule = _rule(name, table, book)
        if rule.id in rules:
            cause = f"is the same name as {quoted(rules[rule.id].name)}"
            raise table.refuse(name, cause, "Keep one.")
        rules[rule.id] = rule
    for rule in rules.values():
        place = f"{table.place}, {quoted(rule.name)}"
        kit = read_kit(rule.effects, book, place, _parts(rule.effects, book, place))
        # One ability may not bring another, so that none can bring itself.
        if brought := next((s.label for s in kit.sources if s.rule in rules), None):
            cause = f"brings {quoted(brought)}, which is in this table too"
            raise refuse(place, cause, "Write out its phrases.")
    if not rules:
        return book
    return replace(book, rules={**book.rules, **rules}, abilities=frozenset(rules), _by_name={})


def _rule(name: str, table: Fields, book: Book) -> Rule:
    known = book.named(name)
    if not known and book.vocabulary.word(name, table.place):
        fix = "Take it out, or choose another name and write that in the unit's line."
        raise table.refuse(name, f"already means something in {book.title}", fix)
    effects = table.texts(name)
    # A later season's ability may have the name of a rule that is played, and other effects.
    if known and known.unplayed == WHOLE_RULE:
        rule = known
    else:
        rule = Rule(house_id(name), plain(name), "house ability", "", "", "house")
    return rule._replace(
        effects=effects, summary="; ".join(effects), authority="house", unplayed=""
    )


def _parts(phrases: Iterable[str], book: Book, place: str) -> list[str]:
    """The prefixes that can only name a weapon or a rider. Each unit checks that it has them."""
    prefixes = (each.strip() for phrase in phrases for each in plain(phrase).split(":")[:-1])
    words = book.vocabulary
    return [each for each in prefixes if not (words.condition(each) or words.trigger(each, place))]


def add_house_abilities(kit: Kit, design: Design, book: Book, parts: Sequence[str] = ()) -> Kit:
    """A unit's kit, with the house file's rule in place of each ability that was not played."""
    if not book.abilities:
        return kit
    names = (*design.ignored, *kit.labels("ignored"))
    rules = {rule.id: rule for rule in map(book.house_ability, names) if rule}
    kit = kit.only(lambda source: source.kind != "ignored" or not book.house_ability(source.label))
    for rule in rules.values():
        if not kit.holds(rule.id):
            kit += read_rule(rule, book, f"{design.name}, with the house file's {rule.name}", parts)
    return kit
