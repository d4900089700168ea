"""The sheet that `cost -o` writes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from warwright.core.fields import as_number
from warwright.core.pricing.prices import Price, tidy
from warwright.library.sheets import PRICED_COLUMNS

if TYPE_CHECKING:
    from warwright.api.armies.lists import PricedArmy

Cell = str | float


def priced_sheet(
    priced: PricedArmy | None, prices: Sequence[Price]
) -> tuple[list[str], list[list[Cell]], str]:
    """A sheet comes back with all its own columns and rows. Anything else gets a row a unit.

    The last item is the delimiter for CSV. A sheet with semicolons came from a spreadsheet that
    would put a file with commas all in one column.
    """
    delimiter = ","
    rows: list[dict[tuple[str, int], Cell]] = []
    if priced and priced.army.rows:
        columns: dict[tuple[str, int], None] = {}
        price_cells = []
        for entry in priced.force.entries:
            sheet, cells = priced.army.rows[entry.pick.place]
            if sheet.delimiter == ";":
                delimiter = ";"
            # A heading may stand twice, so each is told by how many like it come before.
            keys = [(name, sheet.columns[:n].count(name)) for n, name in enumerate(sheet.columns)]
            rows.append(dict(zip(keys, map(_cell, cells), strict=True)))
            columns |= dict.fromkeys(key for key in keys if key[0] not in PRICED_COLUMNS)
            price_cells.append(_priced(entry.price, entry.pick.why))
        headings = [name for name, _ in columns]
        table = [
            [row.get(key, "") for key in columns] + more
            for row, more in zip(rows, price_cells, strict=True)
        ]
    else:
        headings = ["Name", "Models"]
        table = [[price.name, price.models, *_priced(price, "")] for price in prices]
    headings += PRICED_COLUMNS
    return headings, table, delimiter


def _cell(text: str) -> Cell:
    """A cell that is just a number stays one."""
    number = as_number(text)
    return tidy(number) if number is not None and str(tidy(number)) == text else text


def _priced(price: Price | None, why: str) -> list[Cell]:
    if price is None:
        return ["", "", "not read", why, ""]
    problems = " ".join(problem.message for problem in price.problems)
    legal = {True: "yes", False: "no", None: "unchecked"}[price.legal]
    return [round(price.per_model, 2), price.total, legal, problems, "; ".join(price.unpriced)]
