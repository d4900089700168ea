"""The sheets of `matrix`, `balance` and `exploits`: their columns and rows."""

from __future__ import annotations

from typing import TypeAlias

from warwright.results.balance import Balance
from warwright.results.exploits import Exploits
from warwright.results.matrix import Matrix
from warwright.views.reports.lab_wording import battle_verdict_words, verdict_words

Sheet: TypeAlias = tuple[list[str], list[list[str | float]]]

_BATTLE_COLUMNS = ("Battles", "Share", "Share low", "Share high", "Margin", "Verdict of battles")


def _cell(value: float | None, digits: int) -> str | float:
    return "" if value is None else round(value, digits) + 0.0


def matrix_sheet(matrix: Matrix) -> Sheet:
    columns = ["Unit", "Models", "Price", "Mean", *(unit.name for unit in matrix.units)]
    rows: list[list[str | float]] = [
        [unit.name, unit.models, _cell(unit.price, 2), *(_cell(t, 4) for t in (unit.mean, *row))]
        for unit, row in zip(matrix.units, matrix.trades, strict=True)
    ]
    left_out = ["; ".join((*unit.ignored, *unit.outside)) for unit in matrix.units]
    if not any(left_out):
        return columns, rows
    return [*columns, "Left out"], [[*row, text] for row, text in zip(rows, left_out, strict=True)]


def balance_sheet(balance: Balance) -> Sheet:
    stats = sorted({worth.stat for unit in balance.units for worth in unit.stats})
    columns = ["Unit", "Models", "Price", "Fair price", "Low", "High", "Verdict", "Best against"]
    columns += ["Worst against", "Outside a duel", "Ignored", *(f"Worth of {s}" for s in stats)]
    columns += _BATTLE_COLUMNS if balance.battles else ()
    rows: list[list[str | float]] = []
    for unit in balance.units:
        worths = {worth.stat: worth.points for worth in unit.stats}
        row: list[str | float] = [unit.name, unit.models]
        row += [_cell(price, 2) for price in (unit.price, unit.fair_price, *unit.range)]
        row += [verdict_words(unit.verdict), unit.matchups[0].name, unit.matchups[-1].name]
        row += ["; ".join(unit.outside), "; ".join(unit.ignored)]
        row += [_cell(worths.get(stat), 2) for stat in stats]
        if check := unit.trial:
            shares = (_cell(share, 4) for share in (check.share, *check.interval))
            row += [check.games, *shares, check.margin, battle_verdict_words(check.verdict)]
        row += [""] * (len(columns) - len(row))
        rows.append([*row, unit.no_verdict or ""])
    return [*columns, "Why no verdict"], rows


def exploit_sheet(result: Exploits) -> Sheet:
    """A row for each design, unit, option and entry. For an entry, the fair price is proposed."""
    columns = ["Finding", "Name", "Description", "Price", "Fair price", "Low", "High", "Value"]
    columns += ["Price with the fix", "Outside a duel", "Unit file"]
    rows: list[list[str | float]] = []
    for finding, units in (("underpriced", result.underpriced), ("overpriced", result.overpriced)):
        for unit in units:
            prices = unit.price, unit.fair_price, *unit.range, unit.value, unit.price_after
            texts = "; ".join(unit.outside), unit.toml or ""
            rows.append([finding, unit.name, unit.summary, *(_cell(n, 2) for n in prices), *texts])
    for each in result.options:
        figures = each.price, each.fair_price, None, None, each.fair_price / each.price
        rows.append(["option", each.option, each.unit, *(_cell(n, 2) for n in figures)])
    for blame in result.blamed:
        whose = f"now {blame.authority}; the proposal is a house rule"
        rows.append(["entry", blame.entry, whose, blame.now, blame.proposed, *blame.interval])
    return columns, [row + [""] * (len(columns) - len(row)) for row in rows]
