"""One unit of a line or a list, selected in its catalogue and priced there.

It is imported only when a catalogue's unit is changed, or its army is checked.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from warwright.core.armies.audit import CATALOGUE_RULE
from warwright.core.armies.terms import CatalogueTerms
from warwright.core.errors import refuse
from warwright.core.names import fold, plain
from warwright.core.pricing.prices import Item, Price, Problem, tidy
from warwright.core.rules.book import Book
from warwright.core.units.designs import CatalogueEntry, Design, Unit
from warwright.library.games import book_of, lists_of, rules_of
from warwright.rosters.finding import named, short_names
from warwright.rosters.nodes import Node
from warwright.rosters.reading.catalogues import RosterCatalogue
from warwright.rosters.reading.entries import Entry, without_groups
from warwright.rosters.roster import Roster
from warwright.rosters.running.validation import circle_in
from warwright.rosters.selecting import Selector
from warwright.rosters.snapshots import entry_of, profiles_of, snapshot_of
from warwright.rosters.units import usual_roster
from warwright.rosters.wording import sentence

_FORMATION = re.compile(r"\d+ (?:wide|files|(?:wounds?|hp) (?:lost|taken))", re.IGNORECASE)


class Request(NamedTuple):
    """What a line or a list says of one unit."""

    options: Sequence[str]
    models: int | None = None
    design: Design | None = None
    usual: int | None = None
    """The models that its entry has by default, if a design made from that entry tells."""
    reinforced: int = 0
    points: Fraction | None = None
    """Its stated price, which tells a size in blocks that a list leaves out."""
    is_line: bool = False
    """A unit line that names an option twice has it once, unless the unit may buy it twice."""


class Selected(NamedTuple):
    node: Node
    unmatched: tuple[str, ...] = ()
    """The options that neither are entries of the catalogue nor come with the unit."""
    unselected: tuple[str, ...] = ()
    """The options, as written, for which no entry was selected."""
    sized: bool | None = True
    """False if the catalogue has only another size, and None if it is unclear how to set it."""
    usual: int = 1
    """Its models by default."""


def terms_of(game: str) -> CatalogueTerms:
    return lists_of(game).catalogue_terms or CatalogueTerms()


def matches(pattern: str, name: str) -> bool:
    return re.fullmatch(pattern, name, re.IGNORECASE) is not None


def entry_at(catalogue: RosterCatalogue, path: str) -> Entry | None:
    return _by_path(catalogue).get(path)


@lru_cache(maxsize=16)
def _by_path(catalogue: RosterCatalogue) -> dict[str, Entry]:
    return {entry.path: entry for entry in reversed(list(without_groups(catalogue.entries)))}


def select(selector: Selector, force: Node, entry: Entry, request: Request, game: str) -> Selected:
    """Add a unit to a force. Call `Selector.finish` on it once the rest of the army is there."""
    terms, book, design = terms_of(game), book_of(game), request.design
    unit = selector.add_unit(force, entry)
    usual = request.usual or selector.usual_size(unit)
    models = usual * (1 + request.reinforced) if request.reinforced else request.models
    if terms.size_option and not models and request.points:
        models = usual * max(
            1, round(request.points / (selector.roster.points(unit) or request.points))
        )
    sized = selector.resize(unit, models, usual, terms.size_option) if models else True
    options = [o for o in request.options if not _is_size(o, terms)]
    if not request.is_line:
        # A builder mostly writes the catalogue's own names, so the game's are tried afterwards.
        options = selector.take(unit, options)
    names = {option: _entry_names(option, design, terms, book) for option in options}
    wanted = [name for option in options for name in names[option]]
    if request.is_line:
        wanted = _once_each(wanted, options, entry)
    missed = selector.take(unit, wanted)
    unselected = [option for option, each in names.items() if all(name in missed for name in each)]
    unmatched = [name for name in missed if not _comes_with(name, selector.roster, unit, terms)]
    if design:
        # The game may know a builder's word, such as a champion's title, that the catalogue lacks.
        known = {name: lists_of(game).roster_option(name, design, book) for name in unmatched}
        unmatched = [
            name
            for name, options in known.items()
            if not (options and all(matches(terms.needs_no_entry, each) for each in options))
        ]
    return Selected(unit, tuple(unmatched), tuple(unselected), sized, usual)


def _once_each(names: list[str], written: list[str], unit: Entry) -> list[str]:
    """Without repeats, but for an option that is written again and that a unit may buy again."""
    times = Counter(map(fold, written))
    kept = []
    for key, name in {fold(name): name for name in names}.items():
        entries = named(name, [unit], lambda _: ()) if times[key] > 1 else ()
        kept += [name] * (times[key] if any(map(_is_sold_again, entries)) else 1)
    return kept


def _is_sold_again(entry: Entry) -> bool:
    limits = (c for c in entry.definition.constraints if c.is_maximum and c.field == "selections")
    return any(entry.definition.costs.values()) and all(c.value != 1 for c in limits)


def select_free_options(roster: Roster, unit: Node, game: str) -> None:
    """Give a new unit what its design has unasked, so that it is the unit that its name is."""
    terms = terms_of(game)
    options = terms.free_options(snapshot_of(roster, unit), book_of(game))
    selector = Selector(roster, terms.other_names)
    for option in options:
        selector.add(unit, entry_of(option, unit))
    if options:
        roster.complete(unit)


def _is_size(option: str, terms: CatalogueTerms) -> bool:
    return bool(terms.size_option) and fold(option).startswith(fold(terms.size_option))


def _entry_names(
    option: str, design: Design | None, terms: CatalogueTerms, book: Book
) -> Sequence[str]:
    rule = book.named(option)
    if _FORMATION.fullmatch(option) or (rule and rule.kind == "state"):
        return ()
    return terms.line_option(option, design, book) if design else [option]


def _comes_with(name: str, roster: Roster, unit: Node, terms: CatalogueTerms) -> bool:
    """Whether an option is only a part of the unit, such as a weapon that it always has."""
    if matches(terms.needs_no_entry, name):
        return True
    keys = {fold(each) for each in (name, *terms.other_names(name))}
    words = re.compile(rf"\b{re.escape(name.removesuffix('s'))}s?\b", re.IGNORECASE)
    for node in unit.walk():
        for profile in profiles_of(roster.interpreter, node):
            titles = (
                t for each in short_names(profile.name) for t in (each, *terms.other_names(each))
            )
            if not keys.isdisjoint(map(fold, titles)):
                return True
            if any(words.search(plain(text)) for text in terms.described(profile)):
                return True
    return False


def alone(entry: CatalogueEntry, request: Request, game: str) -> tuple[Roster, Selected] | None:
    """A unit in a usual army that has nothing else. Modifiers in a circle are an InputError."""
    catalogue = entry.catalogue()
    if (found := entry_at(catalogue, entry.path)) is None:
        return None
    empty, force = _usual_roster(catalogue)
    selector = Selector(empty.copy(), terms_of(game).other_names)
    selected = select(selector, selector.roster.node(force.id), found, request, game)
    selector.finish(selected.node)
    selector.roster.points(selected.node)
    if circle := circle_in(selector.roster.interpreter):
        raise refuse(found.name, f"has no price. {circle}", "Tell the catalogue's authors.")
    return selector.roster, selected


_usual_roster = lru_cache(maxsize=16)(usual_roster)


def request_of(unit: Unit, price: Price) -> Request:
    return Request(unit.options, price.models, unit.design, unit.design.models, is_line=True)


def by_the_catalogue(price: Price, unit: Unit, book: Book) -> Price:
    """A design's price for a unit, corrected where its catalogue gives another."""
    assert unit.design.entry is not None
    found = alone(unit.design.entry, request_of(unit, price), unit.game)
    if found is None:
        return price
    price = as_selected(price, unit, *found, book)
    if unit.as_listed:
        return price  # Its list may be of another season, which only `check` can tell.
    # The game's own problems may be the same ones in other words.
    problems = price.problems or tuple(_over_its_limits(*found))
    return replace(price, problems=problems, legal=False) if problems else price


def _over_its_limits(roster: Roster, selected: Selected) -> Iterator[Problem]:
    """The unit's own maximums that no army could change, such as an allowance for items."""
    for error in roster.errors(selected.node):
        subject, constraint, holder = error.subject, error.constraint, error.holder
        if error.kind == "maximum" and subject and constraint and holder and not holder.is_force:
            definition = subject.entry.definition
            if constraint.id not in definition.modifiers and not definition.minimums:
                yield Problem(CATALOGUE_RULE, sentence(roster, error))


def as_selected(price: Price, unit: Unit, roster: Roster, selected: Selected, book: Book) -> Price:
    """What the catalogue does not sell keeps the price that the game gives it."""
    if not selected.sized:
        return price
    rest, covered = Fraction(), price
    if selected.unselected:
        # Both are the game's prices, as `price` may be the catalogue's already.
        rules, whole = rules_of(unit.game), replace(unit, count=price.models)
        sold = tuple(each for each in unit.options if each not in selected.unselected)
        full, covered = (
            rules.price(rules.muster(each, book), book)
            for each in (whole, replace(whole, options=sold))
        )
        rest = Fraction(str(full.total)) - Fraction(str(covered.total))
    total = roster.points(selected.node) + rest
    unpriced = tuple(label for label in price.unpriced if label not in covered.unpriced)
    legal = False if price.problems else None if unpriced else True
    price = replace(price, legal=legal, unpriced=unpriced)
    if total == price.total:
        return price
    items = list(_items(roster, selected.node, unit.design))
    if rest:
        items.append(Item(", ".join(selected.unselected), tidy(rest), "derived", "unit"))
    each = tidy(Fraction(total) / price.models)
    return replace(
        price, total=tidy(Fraction(total)), per_model=each, unrounded=each, items=tuple(items)
    )


def _items(roster: Roster, unit: Node, design: Design) -> Iterator[Item]:
    lines: dict[str, tuple[int, Fraction]] = {}
    for node in unit.walk():
        costs = roster.own_costs(node)
        if points := sum(costs.get(key, 0) for key in node.catalogue.points_ids):
            number, so_far = lines.get(name := roster.name(node), (0, Fraction()))
            lines[name] = number + node.number, so_far + points
    for name, (number, total) in lines.items():
        label = f"{number} x {name}" if number > 1 else name
        yield Item(label, tidy(total), design.price_authority, "unit")
