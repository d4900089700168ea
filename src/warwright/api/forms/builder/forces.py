"""A force as the page lists it: its selections and what can be added, by category."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

from warwright.api.forms.builder.problems import Problems
from warwright.api.forms.builder.unit import Prices
from warwright.core.armies.audit import Share
from warwright.rosters.nodes import Node, new_selection
from warwright.rosters.options import Option
from warwright.rosters.reading.entries import Entry
from warwright.rosters.reading.expressions import LIMIT_PREFIX
from warwright.rosters.roster import Roster
from warwright.rosters.running.limits import measure_limits

_ARMY_WIDE = "Army-wide choices"
_NO_CATEGORY = "No category"


@dataclass(frozen=True, slots=True)
class Row:
    key: str
    name: str
    points: float
    summary: str
    """What has been chosen in it."""
    problems: tuple[str, ...]
    entry: int | None
    """Its place among the army's entries. An army-wide choice has none."""
    is_compulsory: bool


@dataclass(frozen=True, slots=True)
class Offer:
    path: str
    name: str
    price: float
    selected: int
    maximum: int | None


@dataclass(frozen=True, slots=True)
class Section:
    id: str
    name: str
    rows: tuple[Row, ...]
    offers: tuple[Offer, ...]
    limits: tuple[Share, ...]


@dataclass(frozen=True, slots=True)
class Force:
    key: str
    name: str
    path: str
    catalogue: str
    points: float
    sections: tuple[Section, ...]
    limits: tuple[Share, ...]
    """Those of its categories that bear on the list as it is."""
    allies: tuple[tuple[str, str], ...]
    """The path and the name of each kind of force that it may hold."""


def kinds_of_force(
    entries: list[Entry], chosen: Entry | None = None
) -> tuple[tuple[str, str], ...]:
    """By path and name. Those that a catalogue hides are left out, unless it has no others."""
    shown = [one for one in entries if one is chosen or not one.definition.hidden] or entries
    # Some catalogues put a name between asterisks, for another builder to set in bold.
    return tuple((entry.path, entry.name.strip("* ")) for entry in shown)


def describe(
    roster: Roster,
    force: Node,
    keys: Mapping[Node, str],
    problems: Problems,
    entries: Mapping[Node, int],
) -> Force:
    options = list(_leaves(roster.options(force)))
    minimums = {option.entry: option.minimum for option in options}
    rows: dict[str | None, list[Row]] = {}
    for node in force.selections:
        alike = sum(one.entry is node.entry for one in force.selections)
        row = Row(
            key=keys[node],
            name=roster.name(node),
            points=float(roster.points(node)),
            summary=_summary(roster, node) or _invitation(roster, node, entries),
            problems=problems.of_unit(node),
            entry=entries.get(node),
            is_compulsory=alike <= minimums.get(node.entry, 0) and not roster.is_hidden(node),
        )
        heading = roster.primary_category(node) if node in entries else _ARMY_WIDE
        rows.setdefault(heading, []).append(row)
    offers = _offers(roster, force, options)
    limits = _limits(roster, force)
    names = {category.id: category.name for category in roster.categories(force)}
    sections = []
    for heading in dict.fromkeys([_ARMY_WIDE, *names, *offers, *rows]):
        if heading in rows or heading in offers:
            definition = force.catalogue.category(heading or "")
            name = names.get(heading or "") or (definition.name if definition else _NO_CATEGORY)
            section = Section(
                heading or "",
                _ARMY_WIDE if heading == _ARMY_WIDE else name,
                tuple(rows.get(heading, ())),
                tuple(sorted(offers.get(heading, ()), key=lambda offer: offer.name.casefold())),
                limits.get(heading or "", ()),
            )
            sections.append(section)
    with_units = {key for key, some in offers.items() if any(offer.price for offer in some)}
    return Force(
        key=keys[force],
        name=roster.name(force).replace("**", ""),
        path=force.entry.path,
        catalogue=force.catalogue.name,
        points=float(roster.points(force)),
        sections=tuple(sections),
        limits=tuple(
            share
            for key, shares in limits.items()
            for share in shares
            if (key in with_units and share.most != 0) or _is_worth_showing(share)
        ),
        allies=kinds_of_force(force.entry.children),
    )


def _leaves(options: Iterable[Option]) -> Iterator[Option]:
    for option in options:
        yield from _leaves(option.members) if option.entry.is_group else [option]


def _offers(
    roster: Roster, force: Node, options: Iterable[Option]
) -> dict[str | None, list[Offer]]:
    prices = Prices(roster)
    offers: dict[str | None, list[Offer]] = {}
    for option in options:
        entry = option.entry
        is_settled = 0 < option.selected == option.minimum == option.maximum
        if not option.hidden and not is_settled:
            price = prices.of(force, entry)
            offer = Offer(entry.path, option.name, price, option.selected, option.maximum)
            heading = option.primary_category
            if heading is None and entry.type == "upgrade" and not price:
                heading = _ARMY_WIDE
            offers.setdefault(heading, []).append(offer)
    return offers


def _limits(roster: Roster, force: Node) -> dict[str, tuple[Share, ...]]:
    """By category id: the tightest limits on each thing that the category counts."""
    catalogue, found = force.catalogue, {}
    categories = catalogue.force_categories(force.entry)
    for key, entry in (categories | catalogue.constrained_categories | categories).items():
        node = new_selection(entry, force)
        if roster.is_hidden(node):
            continue
        shares: dict[str, Share] = {}
        for limit in measure_limits(roster.interpreter, node, entry.definition.constraints):
            field = limit.constraint.field.removeprefix(LIMIT_PREFIX)
            is_main_forces = force.parent and limit.constraint.scope == "roster"
            if is_main_forces or field not in ("selections", *catalogue.points_ids):
                continue
            counts = "unit" if field == "selections" else "point"
            old = shares.get(counts) or Share("", 0, None, None, counts)
            least, most, allowed = old.least, old.most, float(limit.allowed)
            if limit.constraint.is_minimum and allowed:
                least = max(allowed, least or 0)
            if limit.constraint.is_maximum:
                most = allowed if most is None else min(allowed, most)
            if (least, most) != (old.least, old.most):
                shares[counts] = Share(roster.name(node), float(limit.actual), least, most, counts)
        found[key] = tuple(shares.values())
    return found


def _is_worth_showing(share: Share) -> bool:
    """For a category that is not one of units, such as the general or the artefacts."""
    if share.least:
        return share.amount != 1 or share.least != 1
    return share.amount > 0


def _invitation(roster: Roster, node: Node, entries: Mapping[Node, int]) -> str:
    """A subfaction lies inside the allegiance, where a player would not know to look for it."""
    is_unopened = node not in entries and not node.selections and roster.options(node)
    return "Nothing chosen yet" if is_unopened else ""


def _summary(roster: Roster, unit: Node) -> str:
    """Its models, and the options that were a choice."""
    counts: Counter[str] = Counter()
    for node in sorted(islice(unit.walk(), 1, None), key=lambda one: -one.number):
        definition = node.entry.definition
        is_given = any(one.scope == "parent" for one in definition.minimums)
        # Such as "Magic Items", which only holds others.
        is_heading = node.selections and not (definition.info or any(definition.costs.values()))
        if node.entry.type == "model" or node.amount > 1 or not (is_given or is_heading):
            counts[roster.name(node)] += node.number
    return ", ".join(name if n == 1 else f"{n} \u00d7 {name}" for name, n in counts.items())
