"""The reports of `cost`, `units`, `show` and `rules`."""

from __future__ import annotations

import re

from warwright.core.names import counted, listed
from warwright.core.pricing.prices import Price
from warwright.core.rules.unplayed import WHOLE_RULE
from warwright.results.cost import Cost
from warwright.results.listings import Rulebook, Shown, Units
from warwright.views.figures import bars, figure
from warwright.views.report import Block, Remarks, Report, Sentence, Table, remarks

_MOST_NAMED = 8
_AUTHORITIES = (
    "published: read in a source. derived: worked out from one. recalled: from memory. "
    "house: a stand-in of ours, or yours."
)


def _priced(price: Price) -> str:
    sentence = f"{price.name}: {figure(price.total)} point{'' if price.total == 1 else 's'}"
    if price.models > 1:
        once = price.total - price.per_model * price.models
        sentence += f" for {price.models} models, at {figure(price.per_model)} each"
        sentence += f" and {figure(once)} more" if once > 1e-6 else ""
    if price.unpriced:
        sentence += f", leaving out {listed(price.unpriced)}"
    if price.legal is None:
        return f"{sentence}. No rule gives a price for that, so it cannot be called legal."
    if price.legal:
        return f"{sentence}. It is legal."
    return f"{sentence}. It is illegal: it breaks {counted(len(price.problems), 'rule')}."


def _itemised(price: Price) -> list[Block]:
    rows = [
        (item.label, figure(item.points), f"a {item.per}", item.authority) for item in price.items
    ]
    lines = [("Illegal", f"{problem.message} [{problem.rule}]") for problem in price.problems]
    if abs(price.unrounded - price.per_model) > 1e-9:
        lines.append(("Rounding", f"{price.unrounded:.3f} a model is {figure(price.per_model)}"))
    details = [
        (name[:1].upper() + name[1:].replace("_", " "), _detail(value))
        for name, value in price.details.items()
    ]
    table = Table("", ("Item", "Points", "Paid by", "Authority"), rows, (0, 2, 3))
    return [table, Remarks([*lines, *details])]


def _detail(value: str | float) -> str:
    return value if isinstance(value, str) else f"{round(value, 3):g}"


def cost_report(cost: Cost, *, itemised: bool = True) -> Report:
    data = [
        Remarks([("Skipped", row) for row in cost.skipped]),
        Remarks([("Data", cost.data)], verbose=True),
    ]
    if len(cost.units) == 1 and not cost.skipped:
        return Report(_priced(cost.units[0]), [*_itemised(cost.units[0]), *data])
    illegal = [price.name for price in cost.units if price.legal is False]
    unpriced = list(dict.fromkeys(name for price in cost.units for name in price.unpriced))
    answer = f"{counted(len(cost.units), 'unit')}: {figure(cost.total)} points."
    if unpriced:
        many = f"{len(unpriced)} rules and options"
        answer += f" That leaves out {many if len(unpriced) > _MOST_NAMED else listed(unpriced)}."
    if len(illegal) > _MOST_NAMED:
        answer += f" {len(illegal)} are illegal."
    elif illegal:
        answer += f" Illegal: {listed(illegal)}."
    elif all(price.legal for price in cost.units):
        answer += " Each is legal."
    if cost.skipped:
        answer += f" {len(cost.skipped)} more could not be priced."
    if not itemised:
        problems = [("Illegal", f"{u.name}: {p.message}") for u in cost.units for p in u.problems]
        return Report(answer, [Remarks(problems), *data])
    blocks: list[Block] = [bars("Points", ((u.name, u.total) for u in cost.units), figure)]
    for price in cost.units:
        blocks += [Sentence(_priced(price)), *_itemised(price)]
    return Report(answer, [*blocks, *data])


_CLAUSE = re.compile(r"\b[A-Z]\.\d+")
"""A numbered clause of a source, by which players and the manual know a rule."""


def units_report(units: Units) -> Report:
    rows = [
        (u.name, u.faction, str(u.models or ""), figure(u.points), u.authority, u.id)
        for u in units.units
    ]
    columns = ("Name", "Faction", "Models", "Points", "Authority", "Id")
    answer = f"{counted(len(rows), 'unit')}. `warwright show NAME` prints a card."
    notes = remarks({"Sample armies": ", ".join(units.armies), "Authority": _AUTHORITIES})
    return Report(answer, [Table("", columns, rows, (0, 1, 4, 5)), notes])


def show_report(shown: Shown) -> Report:
    points = "no price" if shown.points is None else f"{figure(shown.points)} points"
    source = f"{shown.authority}: {shown.reference}" if shown.reference else "your design"
    tables = [
        Table("", table.columns, table.rows, _word_columns(table.rows)) for table in shown.tables
    ]
    answer = f"{shown.name} ({shown.id or shown.game}): {counted(shown.models, 'model')}, {points}."
    if shown.unpriced:
        answer += f" That price leaves out {listed(shown.unpriced)}."
    lines = Remarks([*shown.lines, ("Authority", source)])
    return Report(answer, [*tables, lines, Remarks([("Data", shown.data)], verbose=True)])


def _word_columns(rows: tuple[tuple[str, ...], ...]) -> list[int]:
    columns = enumerate(zip(*rows, strict=True))
    return [index for index, cells in columns if any(cell[:2].isalpha() for cell in cells)]


def rules_report(book: Rulebook) -> Report:
    kinds: dict[str, list[tuple[str, ...]]] = {}
    for rule in book.rules:
        cited = _CLAUSE.findall(rule.reference)
        name = f"{rule.name} ({', '.join(cited)})" if 0 < len(cited) < 3 else rule.name
        idle = "nothing to do" if rule.kind == "ruling" else "not played"
        summary = rule.summary
        if rule.unplayed:
            summary += f" Not played: {rule.unplayed}."
        row = name, rule.authority, " ".join(rule.acts_in) or idle, summary
        kinds.setdefault(rule.kind, []).append(row)
    acting = sum(bool(rule.acts_in) and rule.unplayed != WHOLE_RULE for rule in book.rules)
    tables = [
        Table("", (kind.capitalize(), "Authority", "Acts in", "What it does"), rows, (0, 1, 2, 3))
        for kind, rows in kinds.items()
    ]
    notes = [
        ("Phrases", ", ".join(book.phrases)),
        ("Prefixes", ", ".join(f"{prefix}:" for prefix in book.prefixes)),
        ("Authority", _AUTHORITIES),
        ("Data", book.data),
    ]
    answer = f"Warwright knows {len(book.rules)} rules of {book.game}, and applies {acting}."
    others = [rule for rule in book.rules if not rule.acts_in]
    unplayed = [
        rule.name
        for rule in book.rules
        if rule.unplayed == WHOLE_RULE or (not rule.acts_in and rule.kind != "ruling")
    ]
    if unplayed:
        answer += f" It does not play {listed(unplayed)}."
    if in_part := [rule.name for rule in book.rules if rule.unplayed not in ("", WHOLE_RULE)]:
        answer += f" It plays only part of {listed(in_part)}."
    if any(rule.kind == "ruling" for rule in others):
        answer += " The rest are rulings on its sources, which leave nothing to do in a game."
    return Report(answer, [*tables, Remarks(notes)])
