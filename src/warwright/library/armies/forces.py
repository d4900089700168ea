"""Reading and pricing every entry of an army."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction
from typing import Any

from warwright.core.armies.audit import Force, PricedEntry
from warwright.core.armies.lists import Army, Pick
from warwright.core.errors import InputError, quoted, refuse
from warwright.core.names import did_you_mean
from warwright.core.pricing.prices import NoPriceError, tidy
from warwright.core.rules.book import Book
from warwright.core.units.designs import Unit
from warwright.library.entries import price_of, stated_price, unit_in_army
from warwright.library.games import rules_of
from warwright.library.joining import host_of, numbered
from warwright.library.lookup.lines import LineResolver


def force_of(army: Army, book: Book, library: LineResolver) -> Force[Any]:
    """In a sheet or a catalogue, a bad design becomes a placeholder and does not stop the rest."""
    entries: list[PricedEntry[Any]] = []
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
    picks = [entry.pick for entry in entries]
    for index, pick in enumerate(picks):
        if pick.joins:
            entries[index] = replace(entries[index], joins=_host(pick, picks))
    return Force(tuple(entries), army.faction, army.limit, army.choices, army.place, army.unread)


def _entries(
    army: Army, pick: Pick, book: Book, library: LineResolver, index: int
) -> list[PricedEntry[Any]]:
    if pick.unit is None:
        if pick.points is None:
            return [PricedEntry(pick, None, Fraction(), None)]
        price = stated_price(pick.name, pick.models or 1, tidy(pick.points))
        return [PricedEntry(pick, None, pick.points, price)]
    unit = unit_in_army(army, pick, replace(pick.unit, design=library.linked(pick.unit.design)))
    characters = (
        _entry(army, Pick(each.name, pick.place, written, battalion=pick.battalion), each, book)
        for written, each in zip(pick.unit.joined, unit.joined, strict=True)
    )
    return [_entry(army, pick, unit, book), *(replace(c, joins=index) for c in characters)]


def _entry(army: Army, pick: Pick, unit: Unit, book: Book) -> PricedEntry[Any]:
    mustered = rules_of(book.game).muster(unit, book)
    try:
        price = price_of(unit, mustered, book)
    except NoPriceError:
        if army.kind != "catalogue":
            raise
        return PricedEntry(pick, mustered, Fraction(), None)
    return PricedEntry(pick, mustered, Fraction(str(price.total)), price)


def _host(character: Pick, picks: list[Pick]) -> int:
    """The index of the entry that a character joins."""
    host = host_of(character, picks)
    if host is None:
        name = numbered(character.joins)[0]
        fix = did_you_mean(name, [pick.name for pick in picks], "Name a unit of this army.")
        raise refuse(character.place, f"there is no {quoted(character.joins)} to join", fix)
    return next(index for index, pick in enumerate(picks) if pick is host)
