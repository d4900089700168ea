"""The commands that look things up: `unit`, `units`, `show` and `rules`."""

from __future__ import annotations

from os import PathLike, fspath
from typing import Any

from warwright.api.context import CommandContext
from warwright.core.errors import InputError, quoted, refuse, warn
from warwright.core.names import did_you_mean, fold, spelling
from warwright.core.pricing.prices import NoPriceError, Price
from warwright.core.rules.book import Book
from warwright.core.rules.kits import acts_in
from warwright.core.units.designs import Design, Unit
from warwright.formats import own
from warwright.library.armies.coverage import unplayed_alone
from warwright.library.designs import Paths
from warwright.library.entries import price_of
from warwright.library.games import all_games, book_of, find_game, rules_of, sample_armies
from warwright.library.house import House, house_file
from warwright.library.library import Library
from warwright.results.listings import ListedUnit, Rulebook, RuleEntry, Shown, Units


def unit(
    line: str | PathLike[str],
    *,
    game: str | None = None,
    designs: Paths = (),
    catalogues: Paths = (),
) -> Unit:
    """The unit that a line such as "5 Barrow Knights, standard" names.

    `designs` are files or folders of your own designs, which are searched before the library,
    and `catalogues` BattleScribe catalogues, which are searched after it.
    """
    wanted = fspath(line) if isinstance(line, PathLike) else line
    context = CommandContext([wanted], Library(game, designs, catalogues))
    context.muster_all(context.units[0])
    return context.units[0]


def units(
    query: str = "", *, game: str | None = None, designs: Paths = (), catalogues: Paths = ()
) -> Units:
    """The units whose name, faction, id or game holds every word of `query`."""
    library = Library(game, designs, catalogues)
    everything = library.designs()
    found = [design for design in everything if _matches(query, design)]
    if not found:
        fix = did_you_mean(query, [design.name for design in everything], "Try fewer letters.")
        raise refuse("", f"no unit matches {quoted(query)}", fix)
    games = {design.game for design in found}
    armies = (army["name"] for army in sample_armies().values() if army["game"] in games)
    return Units(tuple(_listed(design, library) for design in found), tuple(armies))


def _matches(query: str, design: Design) -> bool:
    names = (design.name, design.faction, design.id or "", all_games()[design.game].title)
    texts = [read(name) for name in (*names, *design.aliases) for read in (spelling, fold)]
    return all(any(fold(word) in text for text in texts) for word in query.split())


def _listed(design: Design, library: Library) -> ListedUnit:
    book, price = book_of(design.game), None
    try:
        unit = Unit(library.linked(design), design.name)
        price = _price(unit, rules_of(design.game).muster(unit, book), book)
    except InputError as error:
        warn(str(error))
    return ListedUnit(
        id=design.place,
        name=design.name,
        game=design.game,
        faction=design.faction,
        models=price.models if price else None,
        points=price.total if price else None,
        authority=design.authority,
    )


def _price(unit: Unit, mustered: Any, book: Book) -> Price | None:
    try:
        return price_of(unit, mustered, book)
    except NoPriceError:
        return None


def show(
    unit: Unit | str,
    *,
    game: str | None = None,
    designs: Paths = (),
    catalogues: Paths = (),
    house: House = None,
) -> Shown:
    """A unit's stat card, and its design as a file to edit."""
    context = CommandContext([unit], Library(game, designs, catalogues), house)
    shown = context.units[0]
    design = shown.design
    mustered = context.muster(shown)
    card = context.rules.card(mustered).with_line("Warning", shown.warnings)
    price = _price(shown, mustered, context.book)
    credit = f"Copied from {design.id or design.name} ({design.authority}): {design.reference}"
    # The copy is the user's to change, so it no longer has its source's authority.
    record = {key: value for key, value in design.record.items() if spelling(key) != "source"}
    return Shown(
        name=design.name,
        id=design.id,
        game=design.game,
        models=price.models if price else shown.size(),
        points=price.total if price else None,
        unpriced=price.unpriced if price else (),
        tables=card.tables,
        lines=card.with_line("Not played", unplayed_alone(shown, mustered, context.book)).lines,
        authority=design.authority,
        reference=design.reference,
        data=context.book.dated,
        toml=own.to_toml({"game": design.game, **record}, credit if design.reference else ""),
    )


def rules(game: str) -> Rulebook:
    """The rules that Warwright knows in a game, where each acts, and on whose authority."""
    book = book_of(find_game(game).id)
    entries = (
        RuleEntry(
            r.id, r.name, r.kind, r.summary, r.reference, r.authority, acts_in(r, book), r.unplayed
        )
        for r in book.rules.values()
    )
    return Rulebook(
        game=book.game,
        rules=tuple(entries),
        phrases=tuple(book.vocabulary.examples()),
        prefixes=tuple(prefix.examples.partition("|")[0] for prefix in book.vocabulary.prefixes),
        data=book.dated,
        toml=house_file(book.game),
    )
