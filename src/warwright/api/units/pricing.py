"""The `cost` command."""

from __future__ import annotations

from os import PathLike, fspath
from typing import TYPE_CHECKING

from warwright.api.bulk import in_bulk
from warwright.api.context import CommandContext
from warwright.api.outputs import SheetFile
from warwright.core.errors import InputError, refuse
from warwright.core.names import fold, listed
from warwright.core.pricing.prices import Price
from warwright.core.units.designs import Unit
from warwright.formats.files import exists
from warwright.library.designs import Paths
from warwright.library.games import sample_armies
from warwright.library.house import House
from warwright.library.library import Library
from warwright.library.lookup.lines import in_place_of_library
from warwright.results.cost import Cost

if TYPE_CHECKING:
    from warwright.api.armies.lists import PricedArmy
    from warwright.results.armies import Imported


@in_bulk()
def cost(
    *units: Unit | Imported | str | PathLike[str],
    output: str | PathLike[str] | None = None,
    replace: bool = False,
    game: str | None = None,
    designs: Paths = (),
    catalogues: Paths = (),
    house: House = None,
) -> Cost:
    """Price units line by line, and say whether each design is legal.

    An army, a sheet or a catalogue stands for all that it holds. A character that has joined a
    unit is priced after it. `output` writes the prices as a sheet, beside a sheet's own columns.
    """
    if not units:
        raise refuse("", "there is nothing to price", "Name a unit or a file.")
    sheet = None if output is None else SheetFile(output, replace)
    library = Library(game, designs, catalogues)
    wanted = [fspath(each) if isinstance(each, PathLike) else each for each in units]
    armies = {n: found for n, each in enumerate(wanted) if (found := _army(each, library, house))}
    games = {priced.army.game for priced in armies.values()}
    if len(games) > 1:
        cause = f"these files are from {listed(sorted(games))}"
        raise refuse("", cause, "Price one game at a time.")
    library.game = next(iter(games), library.game)
    context = CommandContext([e for n, e in enumerate(wanted) if n not in armies], library, house)  # type: ignore[misc]
    teams = iter(context.units)
    prices: list[Price] = []
    for number in range(len(wanted)):
        if number in armies:
            prices += [entry.price for entry in armies[number].force.entries if entry.price]
        else:
            prices += context.prices(next(teams))
    skipped = [
        f"{entry.pick.place}: {entry.pick.why or entry.name + ' has no price.'}"
        for priced in armies.values()
        for entry in priced.force.entries
        if entry.price is None
    ]
    if skipped and not prices and output is None:
        others = f" The other {len(skipped) - 1} cannot be priced either." if skipped[1:] else ""
        raise InputError(skipped[0] + others)
    if sheet:
        from warwright.api.units.priced_sheets import priced_sheet

        whole = next(iter(armies.values())) if len(wanted) == len(armies) == 1 else None
        sheet.write("Priced", *priced_sheet(whole, prices))
    return Cost(
        game=context.game,
        units=tuple(prices),
        total=sum(price.total for price in prices),
        legal=not skipped and _all_legal(prices),
        skipped=tuple(skipped),
        warnings=(
            *in_place_of_library(context.units),
            *dict.fromkeys(warning for unit in context.units for warning in unit.warnings),
            *(warning for priced in armies.values() for warning in priced.warnings()),
        ),
        data=context.book.dated,
    )


def _all_legal(prices: list[Price]) -> bool | None:
    verdicts = {price.legal for price in prices}
    return False if False in verdicts else None if None in verdicts else True


def _army(wanted: Unit | Imported | str, library: Library, house: House) -> PricedArmy | None:
    """The army that an argument names, or None if the argument is a unit line."""
    if isinstance(wanted, Unit):
        return None
    if isinstance(wanted, str) and wanted != "-" and not exists(wanted):
        samples = (fold(army["name"]) for army in sample_armies().values())
        if fold(wanted) not in samples or library.named(wanted, catalogues=False):
            return None
    from warwright.api.armies.lists import PricedArmy

    return PricedArmy(wanted, library, house)
