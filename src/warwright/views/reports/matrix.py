"""The report of `matrix`."""

from __future__ import annotations

from statistics import fmean

from warwright.results.matrix import Matrix, MatrixUnit
from warwright.views.figures import figure, signed
from warwright.views.report import Block, HeatMap, Remarks, Report, Sentence, Table
from warwright.views.reports.lab_wording import SCORES
from warwright.views.reports.notes import with_lab_notes

_MOST_EXPLAINED = 8
_MARKED = (
    "* It has a rule that is not played, or one that only a whole battle can value. "
    "--verbose names them."
)


def matrix_report(matrix: Matrix) -> Report:
    names = [f"{unit.name} *" if _left_out(unit) else unit.name for unit in matrix.units]
    blocks: list[Block] = [
        _ranking(matrix, names),
        Sentence(SCORES),
        HeatMap("Each row's score against each column", names, matrix.trades),
    ]
    marked = [f"{unit.name} ({_left_out(unit)})" for unit in matrix.units if _left_out(unit)]
    if marked:
        is_long = len(marked) > _MOST_EXPLAINED
        if is_long:
            blocks.insert(1, Sentence(_MARKED))
        blocks.append(Remarks([("* Left out of the duels", "\n".join(marked))], verbose=is_long))
    return with_lab_notes(Report(_answer(matrix), blocks), matrix.assumptions, matrix.rules)


def _left_out(unit: MatrixUnit) -> str:
    return ", ".join((*unit.ignored, *unit.outside))


def _answer(matrix: Matrix) -> str:
    """Neither a unit whose duels leave out a part of it, nor a score against one, counts here."""
    units, count = matrix.units, len(matrix.units)
    whole = [n for n, unit in enumerate(units) if not _left_out(unit)]
    means = {}
    for n in whole:
        if met := [t for m in whole if m != n and (t := matrix.trades[n][m]) is not None]:
            means[units[n].name] = fmean(met)
    marked = f"The duels leave out rules of {count - len(whole)} of these {count} units (marked *)"
    if not means:
        why = marked if len(whole) < 2 else "These duels are too large to solve"
        return f"{why}, so none is called the best or the worst."
    best, *_, worst = sorted(means, key=lambda name: -means[name])
    ends = (
        f"the best at equal points is {best} (a mean score of {signed(means[best])}), "
        f"and the worst {worst} ({signed(means[worst])})"
    )
    if len(whole) == count:
        return f"Of {count} units, {ends}."
    return f"{marked}. Among the other {len(whole)} alone, {ends}."


def _ranking(matrix: Matrix, names: list[str]) -> Table:
    rows = []
    for n, (unit, trades) in enumerate(zip(matrix.units, matrix.trades, strict=True)):
        met = [(t, matrix.units[m].name) for m, t in enumerate(trades) if t is not None and m != n]
        beats = f"{sum(round(trade, 2) > 0 for trade, _ in met)} of {len(met)}"
        worst = f"{min(met)[1]} ({signed(min(met)[0])})" if met else ""
        rows.append([str(n + 1), names[n], figure(unit.price), signed(unit.mean), beats, worst])
    columns = ("", "Unit", "Price", "Mean", "Beats", "Worst against")
    return Table("By mean score against all the others", columns, rows, (1, 5))
