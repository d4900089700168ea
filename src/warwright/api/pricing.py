"""The `cost` command."""

from __future__ import annotations

from os import PathLike, fspath

from warwright.api.table import Table
from warwright.core.errors import refuse
from warwright.core.units import Unit
from warwright.library.house import House
from warwright.library.shelf import Paths
from warwright.results import Cost


def cost(
    *units: Unit | str | PathLike[str],
    game: str | None = None,
    designs: Paths = (),
    house: House = None,
) -> Cost:
    """Price units line by line, and say whether each design is legal.

    A character that has joined a unit is priced after it, as a unit of its own.
    """
    if not units:
        raise refuse("", "there is nothing to price", "Name a unit or a file.")
    table = Table(
        [fspath(u) if isinstance(u, PathLike) else u for u in units], game, designs, house
    )
    each_unit = [unit for team in table.units for unit in (team, *team.allies)]
    prices = tuple(
        table.rules.price(table.rules.muster(one, table.book), table.book)
        for unit in each_unit
        for one in (unit, *unit.joined)
    )
    return Cost(
        game=table.game,
        units=prices,
        total=sum(price.total for price in prices),
        legal=all(price.legal for price in prices),
        data=table.book.dated,
    )
