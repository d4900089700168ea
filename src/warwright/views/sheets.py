"""The sheets of `matrix` and `balance`: their columns and rows."""

from __future__ import annotations

from typing import TypeAlias

from warwright.results.balance import Balance
from warwright.results.matrix import Matrix
from warwright.views.reports.lab_wording import trial_words, verdict_words

Sheet: TypeAlias = tuple[list[str], list[list[str | float]]]

_OF_A_TRIAL = ("Battles", "Share", "Share low", "Share high", "Margin", "Verdict of battles")


def cell(value: float | None, digits: int) -> str | float:
    return "" if value is None else round(value, digits) + 0.0


def matrix_sheet(matrix: Matrix) -> Sheet:
    columns = ["Unit", "Models", "Price", "Mean", *(unit.name for unit in matrix.units)]
    rows: list[list[str | float]] = [
        [unit.name, unit.models, cell(unit.price, 2), *(cell(t, 4) for t in (unit.mean, *row))]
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
    columns += _OF_A_TRIAL if balance.battles else ()
    rows: list[list[str | float]] = []
    for unit in balance.units:
        worths = {worth.stat: worth.points for worth in unit.stats}
        rows.append([unit.name, unit.models])
        rows[-1] += [cell(price, 2) for price in (unit.price, unit.fair_price, *unit.range)]
        rows[-1] += [verdict_words(unit.verdict), unit.matchups[0].name, unit.matchups[-1].name]
        rows[-1] += ["; ".join(unit.outside), "; ".join(unit.ignored)]
        rows[-1] += [cell(worths.get(stat), 2) for stat in stats]
        if trial := unit.trial:
            shares = (cell(share, 4) for share in (trial.share, *trial.interval))
            rows[-1] += [trial.games, *shares, trial.margin, trial_words(trial.verdict)]
        rows[-1] += [""] * (len(columns) - len(rows[-1]))
        rows[-1].append(unit.no_verdict or "")
    return [*columns, "Why no verdict"], rows
