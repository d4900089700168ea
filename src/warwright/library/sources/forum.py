"""An army as the keys that its forum text holds, and the army that such a text describes."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import Any

from warwright.core.armies.audit import Force
from warwright.core.armies.lists import Army, Pick
from warwright.core.errors import InputError
from warwright.core.fields import Record
from warwright.core.names import listed
from warwright.formats.forum_text import read_forum_text
from warwright.library.entries import price_of, unit_in_army
from warwright.library.games import all_games, book_of, rules_of
from warwright.library.lookup.lines import LineResolver
from warwright.library.sources.army_files import army_record, read_army
from warwright.library.sources.catalogue_lines import separate_picks

_ROUNDING = 0.01
"""The text gives prices to two decimal places."""


def forum_record(army: Army, force: Force[Any], library: LineResolver) -> Record:
    """The army file's keys, with counts given and each character on a line of its own."""
    # A catalogue's ids are no use to a reader, and go stale if the text is edited.
    picks = (
        replace(pick, listed=pick.listed and pick.listed._replace(selection=None))
        for pick in separate_picks(force)
    )
    return army_record(replace(army, picks=tuple(picks), spare=(), forces=()), library)


def from_forum_text(text: str, place: str, path: Path | None, library: LineResolver) -> Army:
    titles = {game.title for game in all_games().values()}
    written = read_forum_text(text, place, titles.__contains__)
    army = read_army(written.record, place, path, library)
    prices = [_price(pick, army, library) for pick in army.picks]
    changed = [
        f"{pick.name} {float(points):g} (Warwright: {float(price):g})"
        for pick, price, points in zip(army.picks, prices, written.points, strict=True)
        if points is not None and abs(points - price) > _ROUNDING
    ]
    warnings = army.warnings
    if changed:
        warnings += (f"Warwright's prices are used. The text's differ for {listed(changed)}.",)
    # A total that is only Warwright's own sum would go stale as soon as the army was edited.
    adds_up = abs(written.total - sum(prices)) <= _ROUNDING
    total = army.stated_total if adds_up else written.total
    return replace(army, layout="Warwright's forum text", stated_total=total, warnings=warnings)


def _price(pick: Pick, army: Army, library: LineResolver) -> Fraction:
    if pick.points is not None or pick.unit is None:
        return pick.points or Fraction()
    book = book_of(army.game)
    unit = unit_in_army(army, pick, replace(pick.unit, design=library.linked(pick.unit.design)))
    try:
        price = price_of(unit, rules_of(army.game).muster(unit, book), book)
    except InputError as error:
        raise InputError(f"{pick.place}: {error}") from None
    return Fraction(str(price.total))
