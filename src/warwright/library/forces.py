"""Reading and pricing every entry of an army."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction
from typing import Any

from warwright.core.armies.audit import Fielded, Force
from warwright.core.armies.lists import Army, Pick
from warwright.core.errors import InputError, quoted, refuse
from warwright.core.names import did_you_mean, fold
from warwright.core.pricing.prices import NoPriceError, tidy
from warwright.core.rules.book import Book
from warwright.core.units.designs import Unit
from warwright.library.fielding import fielded, price_of, stated_price
from warwright.library.games import rules_of
from warwright.library.joining import numbered
from warwright.library.resolve import Library


def force_of(army: Army, book: Book, library: Library) -> Force[Any]:
    """In a sheet or a catalogue, a bad design becomes a placeholder and does not stop the rest."""
    entries: list[Fielded[Any]] = []
    for pick in army.picks:
        try:
            entries += _entries(army, pick, book, library, len(entries))
        except InputError as error:
            cause = str(error).removeprefix(pick.place).lstrip(":, ")
            if army.kind == "army":
                raise InputError(f"{pick.place}: {cause}") from None
            if len(army.picks) == 1 and not army.rows:
                raise
            entries += _entries(army, replace(pick, unit=None, why=cause), book, library, 0)
    for index, entry in enumerate(entries):
        if entry.pick.joins:
            entries[index] = replace(entry, joins=_host(entry, entries))
    return Force(tuple(entries), army.faction, army.limit, army.choices, army.place, army.unread)


def _entries(
    army: Army, pick: Pick, book: Book, library: Library, index: int
) -> list[Fielded[Any]]:
    if pick.unit is None:
        points = pick.points or Fraction()
        price = (
            stated_price(pick.name, pick.models or 1, tidy(points))
            if pick.points is not None
            else None
        )
        return [Fielded(pick, None, points, price)]
    unit = fielded(army, pick, replace(pick.unit, design=library.linked(pick.unit.design)))
    characters = (
        _entry(army, Pick(each.name, pick.place, written, battalion=pick.battalion), each, book)
        for written, each in zip(pick.unit.joined, unit.joined, strict=True)
    )
    return [_entry(army, pick, unit, book), *(replace(c, joins=index) for c in characters)]


def _entry(army: Army, pick: Pick, unit: Unit, book: Book) -> Fielded[Any]:
    mustered = rules_of(book.game).muster(unit, book)
    try:
        price = price_of(unit, mustered, book)
    except NoPriceError:
        if army.kind != "catalogue":
            raise
        return Fielded(pick, mustered, Fraction(), None)
    return Fielded(pick, mustered, Fraction(str(price.total)), price)


def _host(character: Fielded[Any], entries: list[Fielded[Any]]) -> int:
    """The entry that "joins Skeletons" or "joins Skeletons#2" names."""
    place, written = character.pick.place, character.pick.joins
    name, number = numbered(written)
    hosts = [n for n, e in enumerate(entries) if e is not character and fold(e.name) == fold(name)]
    if not 1 <= number <= len(hosts):
        fix = did_you_mean(name, [entry.name for entry in entries], "Name a unit of this army.")
        raise refuse(place, f"there is no {quoted(written)} to join", fix)
    return hosts[number - 1]
