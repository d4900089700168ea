"""The sheet that `cost -o` writes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from warwright.core.fields import as_number
from warwright.core.pricing.prices import Price, tidy
from warwright.library.sources.sheets import PRICED_COLUMNS

if TYPE_CHECKING:
    from warwright.api.armies.lists import PricedArmy

Cell = str | float


def priced_sheet(
    priced: PricedArmy | None, prices: Sequence[Price]
) -> tuple[list[str], list[list[Cell]], str]:
    """A user's sheet with prices added to its rows, or else a new one with a row for each unit.

    The last item is the delimiter for CSV. A sheet with semicolons came from a spreadsheet that
    would put a file with commas all in one column.
    """
    if not (priced and priced.army.rows):
        table = [[price.name, price.models, *_priced(price, "")] for price in prices]
        return ["Name", "Models", *PRICED_COLUMNS], table, ","
    delimiter, rows = ",", []
    columns: dict[tuple[str, int], None] = {}
    for entry in priced.force.entries:
        sheet, cells = priced.army.rows[entry.pick.place]
        if sheet.delimiter == ";":
            delimiter = ";"
        # A heading may appear twice, so its key also counts the equal headings before it.
        keys = [(name, sheet.columns[:n].count(name)) for n, name in enumerate(sheet.columns)]
        columns |= dict.fromkeys(key for key in keys if key[0] not in PRICED_COLUMNS)
        own = dict(zip(keys, map(_cell, cells), strict=True))
        rows.append((own, _priced(entry.price, entry.pick.why)))
    table = [[own.get(key, "") for key in columns] + added for own, added in rows]
    return [*(name for name, _ in columns), *PRICED_COLUMNS], table, delimiter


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
