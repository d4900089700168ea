"""How much of an army a battle can play."""

from __future__ import annotations

from collections import defaultdict
from fractions import Fraction
from typing import Any

from warwright.core.armies.audit import Force, PricedEntry
from warwright.core.armies.coverage import Coverage, Missing
from warwright.core.armies.lists import Pick
from warwright.core.pricing.prices import tidy
from warwright.core.rules.abilities import taught, teachable
from warwright.core.rules.book import Book
from warwright.core.rules.effects import Kit
from warwright.core.rules.unplayed import Unplayed
from warwright.core.units.designs import Design, Unit
from warwright.library.games import names_of, rules_of
from warwright.library.lookup.factions import official_names


def unplayed_of(entry: PricedEntry[Any], force: Force[Any], book: Book) -> list[Unplayed]:
    """All that a battle leaves out of one entry. `check` and `battle` both name these."""
    pick = entry.pick
    if pick.why:
        return [Unplayed(entry.name, fielded=False)]
    names = (*pick.unread, *(pick.unit.design.ignored if pick.unit else ()))
    found = {name: Unplayed(name) for name in names if not book.house_ability(name)}
    found |= {each.name: each for each in rules_of(book.game).unplayed(entry, force, book)}
    return list(found.values())


def unplayed_of_army(force: Force[Any], book: Book) -> list[str]:
    """All that a battle leaves out of an army and that is no one entry's."""
    designs = [entry.pick.unit.design for entry in force.entries if entry.pick.unit]
    rules = (name for design in designs for name in design.record.get("army_rules", ()))
    named = [f"{name} (army rule)" for name in rules]
    unnamed = [f"Army-wide rules of {each}" for each in _without_rules(force, designs, book.game)]
    return list(dict.fromkeys((*force.unread, *named, *unnamed)))


def _without_rules(force: Force[Any], designs: list[Design], game: str) -> list[str]:
    """The army's published factions, if none of its units comes with the names of their rules."""
    if not names_of(game).get("army_rules_in_catalogues"):
        return []
    if any(design.entry or "army_rules" in design.record for design in designs):
        return []
    is_published = official_names(game, force.faction)
    written = [force.faction] if is_published else [design.faction for design in designs]
    return sorted({faction for name in written for faction in official_names(game, name)})


def force_of_one(unit: Unit, mustered: Any) -> Force[Any]:
    entry = PricedEntry(Pick(unit.name, unit.place, unit), mustered, Fraction(), None)
    return Force((entry,), unit.design.faction, None, {}, unit.place)


def unplayed_alone(unit: Unit, mustered: Any, book: Book) -> list[str]:
    """All that a battle leaves out of a unit that is in no army, as its card shows it."""
    force = force_of_one(unit, mustered)
    return [each.name for each in unplayed_of(force.entries[0], force, book)]


def kit_of(mustered: Any) -> Kit:
    """A game's own type of unit has its rules as `kit`, if it has any."""
    return getattr(mustered, "kit", Kit())


def teachable_in(entry: PricedEntry[Any], book: Book) -> list[str]:
    """The abilities of an entry that a house file could teach."""
    # A game may have added to the design what the unit's options bring.
    unit = getattr(entry.unit, "unit", entry.pick.unit)
    return teachable(unit.design, kit_of(entry.unit), book) if unit else []


def taught_in(force: Force[Any], book: Book) -> list[str]:
    """The names of the house file's abilities that an army's units have."""
    kits = (kit_of(entry.unit) for entry in force.entries)
    return list(dict.fromkeys(source.label for kit in kits for source in taught(kit, book)))


def is_fielded(entry: PricedEntry[Any], force: Force[Any], book: Book) -> bool:
    return all(each.fielded for each in unplayed_of(entry, force, book))


def coverage_of(force: Force[Any], book: Book) -> Coverage:
    weights = _weights(force)
    fielded = whole = Fraction()
    missing: dict[str, Fraction] = defaultdict(Fraction)
    abilities: set[str] = set()
    for entry, weight in zip(force.entries, weights, strict=True):
        unplayed = unplayed_of(entry, force, book)
        if all(each.fielded for each in unplayed):
            fielded += weight
        if not unplayed:
            whole += weight
        for each in unplayed:
            missing[each.name] += entry.points
        # No phrase gives a machine its shot.
        abilities |= {each.name for each in unplayed if each.fielded} & {*teachable_in(entry, book)}
    for line in unplayed_of_army(force, book):
        missing.setdefault(line, Fraction())
    total = sum(weights) or 1
    largest_first = sorted(missing.items(), key=lambda item: -item[1])
    return Coverage(
        fielded=float(fielded / total),
        whole=float(whole / total),
        missing=tuple(Missing(name, tidy(points)) for name, points in largest_first),
        teachable=tuple(name for name, _ in largest_first if name in abilities),
    )


def _weights(force: Force[Any]) -> list[Fraction]:
    """Each entry's points. A unit with no price counts as an average one, and not as nothing."""
    priced = [entry.points for entry in force.entries if entry.points > 0]
    average = sum(priced, Fraction()) / len(priced) if priced else Fraction(1)
    return [
        average if entry.price is None or not priced else max(entry.points, Fraction())
        for entry in force.entries
    ]
