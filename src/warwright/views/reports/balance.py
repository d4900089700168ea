"""The report of `balance`."""

from __future__ import annotations

from collections import Counter

from warwright.core.names import counted, listed
from warwright.results.balance import Balance, BattleCheck, BattleCheckNotes, JudgedUnit
from warwright.views.figures import bars, figure, rough, signed
from warwright.views.report import Block, Point, Report, Scatter, Sentence, Table
from warwright.views.reports.lab_wording import SCORES, battle_verdict_words, verdict_words
from warwright.views.reports.notes import briefly_not_played, lab_small_print

_ENDS = 3
_CAVEAT = (
    "This goes by Warwright's own duels in the open, which typically miss a published price by "
    "a quarter. Take a verdict as a reason to playtest."
)
_ABOUT_BATTLES = (
    "An army with the unit meets one that spends its price on other troops instead. A draw counts "
    "as half a win, and the margin is the points destroyed less those lost. This measures these "
    "computer players, who undervalue slow infantry."
)


def balance_report(balance: Balance) -> Report:
    units = balance.units
    blocks: list[Block] = briefly_not_played(balance.rules)
    if len(units) == 1:
        answer = _answer(units[0])
        if check := units[0].trial:
            took = f"its side took {check.share:.0%} ({_interval(check)})"
            answer += f" In {check.games:,} battles {took}: {battle_verdict_words(check.verdict)}."
    else:
        answer = _verdict_counts(units)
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
        blocks += _battle_checks(units, balance.battles)
    return Report(answer, [*blocks, *lab_small_print(balance.assumptions, balance.rules)])


def _range(unit: JudgedUnit) -> str:
    return f"{rough(unit.range[0])} to {rough(unit.range[1])}"


def _answer(unit: JudgedUnit) -> str:
    worth = f"about {rough(unit.fair_price)} a model ({_range(unit)})"
    if unit.price is None and unit.models > 1:
        worth += f", or {unit.fair_price * unit.models:,.0f} for {unit.models}"
    if why := unit.no_verdict:
        costs = "" if unit.price is None else f" It costs {figure(unit.price)}."
        lead = f"No verdict on {unit.name}: {why[0].lower()}{why[1:]}"
        return f"{lead} What they do play is worth {worth}.{costs}"
    verdict = "" if unit.price is None else f" At {figure(unit.price)} it is {unit.verdict}."
    return f"{unit.name}: a fair price is {worth}.{verdict}"


def _verdict_counts(units: tuple[JudgedUnit, ...]) -> str:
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


def _plot(units: tuple[JudgedUnit, ...]) -> list[Block]:
    points = [
        Point(unit.name, unit.price, unit.fair_price, verdict_words(unit.verdict), unit.range)
        for unit in units
        if unit.price
    ]
    return [Scatter("Points a model", "Price", "Worth in duels", points)] if points else []


def _summary(units: tuple[JudgedUnit, ...]) -> Table:
    ordered = sorted(units, key=lambda u: (bool(u.no_verdict), (u.price or 0) / u.fair_price))
    rows = [[u.name, figure(u.price), rough(u.fair_price), _range(u), _verdict(u)] for u in ordered]
    columns = ("Unit", "Price", "Worth", "Range", "Verdict")
    return Table("Points a model in duels, the best bargain first", columns, rows, (0, 4))


def _verdict(unit: JudgedUnit) -> str:
    if not unit.no_verdict:
        return verdict_words(unit.verdict)
    left_out = ", ".join((*unit.ignored, *unit.outside)) or "its opponents' rules"
    return f"no verdict, without {left_out}"


def _in_full(unit: JudgedUnit) -> list[Block]:
    blocks: list[Block] = []
    if unit.minor:
        blocks.append(Sentence(f"Left out, and allowed for in the range: {listed(unit.minor)}."))
    matchups = unit.matchups
    ends = matchups if len(matchups) <= 2 * _ENDS else (*matchups[:_ENDS], *matchups[-_ENDS:])
    title = f"Its best and worst of {counted(len(matchups), 'match-up')}"
    title += f", at {rough(unit.fair_price)} a model and as a unit of {unit.models}"
    blocks.append(Table(title, ("Against", "Score"), [[m.name, signed(m.trade)] for m in ends]))
    if unit.stats:
        title = "What one more point is worth, in points a model"
        worths = ((worth.stat, worth.points) for worth in unit.stats)
        chart = bars(title, worths, lambda points: f"{round(points, 1) + 0.0:.1f}")
        blocks.append(chart._replace(values=[max(0.0, points) for points in chart.values]))
    return blocks


def _battle_checks(units: tuple[JudgedUnit, ...], battles: BattleCheckNotes) -> list[Block]:
    rows = [
        [
            unit.name,
            figure(round(check.price, 2)),
            f"{check.games:,}",
            f"{check.share:.0%}",
            _interval(check),
            f"{round(check.margin):+,}",
            battle_verdict_words(check.verdict),
            verdict_words(unit.verdict),
        ]
        for unit in units
        if (check := unit.trial)
    ]
    if not rows:
        return []
    title = f"In whole battles: {battles.scenario}, seed {battles.seed}"
    columns = ("Unit", "Price", "Games", "Won", "95% interval", "Margin", "Battles", "Duels")
    notes = *briefly_not_played(battles.rules), *lab_small_print(battles.assumptions, battles.rules)
    return [Table(title, columns, rows, (0, 6, 7)), Sentence(_ABOUT_BATTLES), *notes]


def _interval(check: BattleCheck) -> str:
    return " to ".join(f"{end:.0%}" for end in check.interval)
