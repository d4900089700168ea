"""The reports of `matrix` and `balance`."""

from __future__ import annotations

from warwright.core.names import counted, listed
from warwright.lab_results.balance import Appraised, Balance
from warwright.lab_results.matrix import Matrix
from warwright.views.report import (
    Bars,
    Block,
    HeatMap,
    Point,
    Report,
    Scatter,
    Sentence,
    Table,
    figure,
    not_played,
    signed,
    small_print,
    with_notes,
)
from warwright.views.trial_reports import trial_answer, trial_blocks

_ENDS = 3
_TRADES = (
    "A trade is the share of the enemy that a unit removes less the share of itself that it loses: "
    "+100 is a win without a scratch, and 0 is even."
)


def matrix_report(matrix: Matrix) -> Report:
    units = matrix.units
    ranked = [unit for unit in units if unit.mean is not None] or list(units)
    answer = (
        f"Of {len(units)} units at equal points, the best trader is {ranked[0].name} "
        f"({signed(ranked[0].mean)}) and the worst {ranked[-1].name} ({signed(ranked[-1].mean)})."
    )
    rows = []
    for n, (unit, trades) in enumerate(zip(units, matrix.trades, strict=True)):
        met = [(t, units[m].name) for m, t in enumerate(trades) if t is not None and m != n]
        ends = [max(met)[1], min(met)[1]] if met else ["", ""]
        name = unit.name + " *" * (not unit.troops)
        rows.append(
            [str(n + 1), name, str(unit.models), figure(unit.price), signed(unit.mean), *ends]
        )
    columns = ("", "Unit", "Models", "Each", "Mean", "Best against", "Worst against")
    blocks: list[Block] = [
        HeatMap("Each row's trade against each column", [u.name for u in units], matrix.trades),
        Sentence(_TRADES),
        Table("", columns, rows, (1, 5, 6)),
    ]
    if not all(unit.troops for unit in units):
        blocks.append(
            Sentence("* A leader, wizard or machine: much of its worth is outside a duel.")
        )
    return with_notes(Report(answer, blocks), matrix.assumptions, matrix.rules)


def rough(points: float) -> str:
    """No finer than the method is."""
    return f"{points:,.0f}" if points >= 100 else f"{points:.1f}"


def _range(unit: Appraised) -> str:
    return f"{rough(unit.range[0])} to {rough(unit.range[1])}"


def _answer(unit: Appraised) -> str:
    worth = f"{unit.name}: a fair price is about {rough(unit.fair_price)} a model ({_range(unit)})"
    if unit.price is None:
        return f"{worth}, or {unit.fair_price * unit.models:,.0f} for {unit.models}."
    if unit.verdict == "unproven":
        duel = f"a duel accounts for about {rough(unit.fair_price)} ({_range(unit)})"
        return f"{unit.name}: {duel} of its {figure(unit.price)} points, and cannot judge the rest."
    return f"{worth}. At {figure(unit.price)} it is {unit.verdict}."


def balance_report(balance: Balance) -> Report:
    units = balance.units
    points = [
        Point(unit.name, unit.price, unit.fair_price, unit.verdict or "", unit.range)
        for unit in units
        if unit.price
    ]
    blocks: list[Block] = []
    if len(units) == 1:
        answer = _answer(units[0])
    else:
        verdicts = [unit.verdict or "without a price" for unit in units]
        counts = [f"{verdicts.count(v)} {v}" for v in sorted(set(verdicts), reverse=True)]
        answer = f"Of {counted(len(units), 'unit')}: {listed(counts)}."
        blocks += [Scatter("Points a model", "Price", "Fair price", points)] * bool(points)
        blocks.append(_summary(units))
    for unit in units:
        if len(units) == 1 or unit.stats:
            blocks += [Sentence(_answer(unit))] * (len(units) > 1) + _in_full(unit)
    if any(isinstance(block, Table) and "Trade" in block.columns for block in blocks):
        blocks.append(Sentence(_TRADES))
    blocks = [*not_played(balance.rules), *blocks, *small_print(balance.assumptions, balance.rules)]
    if balance.battles:
        blocks += trial_blocks(units, balance.battles)
        if len(units) == 1 and units[0].trial:
            answer += f" {trial_answer(units[0].trial)}"
    return Report(answer, blocks)


def _summary(units: tuple[Appraised, ...]) -> Table:
    ordered = sorted(units, key=lambda unit: (unit.price or 0) / unit.fair_price)
    rows = [
        [
            unit.name,
            str(unit.models),
            "" if unit.price is None else figure(unit.price),
            rough(unit.fair_price),
            _range(unit),
            unit.verdict or "",
            ", ".join((*unit.outside, *_unknown(unit))),
        ]
        for unit in ordered
    ]
    columns = ("Unit", "Models", "Price", "Fair", "Range", "Verdict", "Outside a duel")
    return Table("Points a model, the best bargain first", columns, rows, (0, 5, 6))


def _unknown(unit: Appraised) -> list[str]:
    return [f"{counted(len(unit.ignored), 'rule')} not played"] if unit.ignored else []


def _in_full(unit: Appraised) -> list[Block]:
    blocks: list[Block] = []
    if unit.outside:
        blocks.append(Sentence(f"A duel puts no value on: {listed(unit.outside)}."))
    if unit.ignored:
        blocks.append(Sentence(f"Not played, so not in this price: {listed(unit.ignored)}."))
    matchups = unit.matchups
    ends = matchups if len(matchups) <= 2 * _ENDS else (*matchups[:_ENDS], *matchups[-_ENDS:])
    title = f"Its best and worst of {counted(len(matchups), 'match-up')}, at the fair price"
    title += f", as a unit of {unit.models}" * (unit.models > 1)
    blocks.append(Table(title, ("Against", "Trade"), [[m.name, signed(m.trade)] for m in ends]))
    if unit.stats:
        blocks.append(
            Bars(
                "What one more point is worth, in points a model",
                [worth.stat for worth in unit.stats],
                [max(0.0, worth.points) for worth in unit.stats],
                [f"{round(worth.points, 1) + 0.0:.1f}" for worth in unit.stats],
            )
        )
    return blocks
