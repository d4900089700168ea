"""The report of `balance`."""

from __future__ import annotations

from collections import Counter

from warwright.core.names import counted, listed
from warwright.results.balance import Balance, UnitAppraisal
from warwright.views.report import (
    Bars,
    Block,
    Point,
    Report,
    Scatter,
    Sentence,
    Table,
    figure,
    signed,
)
from warwright.views.reports.lab_wording import (
    SCORES,
    briefly_not_played,
    method,
    rough,
    verdict_words,
)
from warwright.views.reports.trials import trial_answer, trial_blocks

_ENDS = 3
_CAVEAT = (
    "This goes by Warwright's own duels in the open, which typically miss a published price by "
    "a quarter. Take a verdict as a reason to playtest."
)


def balance_report(balance: Balance) -> Report:
    units = balance.units
    blocks: list[Block] = briefly_not_played(balance.rules)
    if len(units) == 1:
        answer = _answer(units[0])
        if units[0].trial:
            answer += f" {trial_answer(units[0].trial)}"
    else:
        answer = _tally(units)
        blocks += [*_plot(units), _summary(units)]
    if any(unit.verdict not in (None, "unproven") for unit in units):
        blocks.insert(0, Sentence(_CAVEAT))
    in_full = [unit for unit in units if len(units) == 1 or unit.stats]
    for unit in in_full:
        if len(units) > 1:
            blocks.append(Sentence(_answer(unit)))
        blocks += _in_full(unit)
    if in_full:
        blocks.append(Sentence(SCORES))
    if balance.battles:
        blocks += trial_blocks(units, balance.battles)
    return Report(answer, [*blocks, *method(balance.assumptions, balance.rules)])


def _range(unit: UnitAppraisal) -> str:
    return f"{rough(unit.range[0])} to {rough(unit.range[1])}"


def _answer(unit: UnitAppraisal) -> str:
    worth = f"about {rough(unit.fair_price)} a model ({_range(unit)})"
    if unit.price is None and unit.models > 1:
        worth += f", or {unit.fair_price * unit.models:,.0f} for {unit.models}"
    if why := unit.no_verdict:
        costs = "" if unit.price is None else f" It costs {figure(unit.price)}."
        lead = f"No verdict on {unit.name}: {why[0].lower()}{why[1:]}"
        return f"{lead} What they do play is worth {worth}.{costs}"
    verdict = "" if unit.price is None else f" At {figure(unit.price)} it is {unit.verdict}."
    return f"{unit.name}: a fair price is {worth}.{verdict}"


def _tally(units: tuple[UnitAppraisal, ...]) -> str:
    verdicts = Counter(unit.verdict for unit in units)
    words = (
        (verdicts["underpriced"], "underpriced"),
        (verdicts["fair"], "fair"),
        (verdicts["overpriced"], "overpriced"),
        (verdicts[None], "without a price"),
        (verdicts["unproven"], "with no verdict, as the duels leave out rules"),
    )
    counts = [f"{count} {what}" for count, what in words if count]
    return f"Of {counted(len(units), 'unit')}: {listed(counts)}."


def _plot(units: tuple[UnitAppraisal, ...]) -> list[Block]:
    points = [
        Point(unit.name, unit.price, unit.fair_price, verdict_words(unit.verdict), unit.range)
        for unit in units
        if unit.price
    ]
    return [Scatter("Points a model", "Price", "Worth in duels", points)] if points else []


def _summary(units: tuple[UnitAppraisal, ...]) -> Table:
    ordered = sorted(units, key=lambda u: (bool(u.no_verdict), (u.price or 0) / u.fair_price))
    rows = [
        [
            unit.name,
            "" if unit.price is None else figure(unit.price),
            rough(unit.fair_price),
            _range(unit),
            _verdict(unit),
        ]
        for unit in ordered
    ]
    columns = ("Unit", "Price", "Worth", "Range", "Verdict")
    return Table("Points a model in duels, the best bargain first", columns, rows, (0, 4))


def _verdict(unit: UnitAppraisal) -> str:
    if not unit.no_verdict:
        return verdict_words(unit.verdict)
    left_out = ", ".join((*unit.ignored, *unit.outside)) or "its opponents' rules"
    return f"no verdict, without {left_out}"


def _in_full(unit: UnitAppraisal) -> list[Block]:
    blocks: list[Block] = []
    if unit.minor:
        blocks.append(Sentence(f"Left out, and allowed for in the range: {listed(unit.minor)}."))
    matchups = unit.matchups
    ends = matchups if len(matchups) <= 2 * _ENDS else (*matchups[:_ENDS], *matchups[-_ENDS:])
    title = f"Its best and worst of {counted(len(matchups), 'match-up')}"
    title += f", at {rough(unit.fair_price)} a model and as a unit of {unit.models}"
    blocks.append(Table(title, ("Against", "Score"), [[m.name, signed(m.trade)] for m in ends]))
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
