"""An army to share or print: forum text, Markdown, a sheet, and a roster with stat cards."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from html import escape
from typing import Any, NamedTuple

from warwright.core.fields import Record
from warwright.core.names import counted
from warwright.formats.forum_text import forum_text
from warwright.formats.own import SIGNATURE
from warwright.results.armies import NOT_PLAYED, ArmyEntry, Checked
from warwright.views.figures import figure
from warwright.views.page import asset, document, escaped
from warwright.views.report import printable
from warwright.views.reports.armies import described, points_of, verdict
from warwright.views.reports.coverage import coverage_sentence, missing_named

_COLUMNS = ("Unit", "Models", "Points", "Unit line", NOT_PLAYED)
_MARKDOWN = re.compile(r"([\\`*_\[\]#|~$!])")


class PrintedArmy(NamedTuple):
    checked: Checked
    about: Sequence[str]
    """The game, the faction and any army-wide choices."""
    is_list: bool
    """A list to play has a verdict. A collection of designs has none."""
    keys: Record | None = None
    """For a list's forum text: what it must hold to be read back."""

    @property
    def summary(self) -> str:
        checked = self.checked
        if not self.is_list:
            return counted(len(checked.units), "unit")
        return f"{points_of(checked)}. The list {verdict(checked)}."

    @property
    def findings(self) -> list[str]:
        checked = self.checked
        lines = [f"Problem: {problem.message}" for problem in checked.problems]
        lines += [f"Unchecked: {sentence}" for sentence in checked.unchecked]
        if self.is_list and checked.coverage.missing:
            lines.append(f"In Warwright's battles: {coverage_sentence(checked.coverage)}")
        if checked.coverage.missing:
            lines.append(f"{NOT_PLAYED}: {missing_named(checked.coverage.missing, None)}")
        return lines


def render(roster: PrintedArmy, kind: str) -> str | bytes:
    if kind in ("csv", "xlsx"):
        return _sheet(roster, kind)
    if kind == "pdf":
        return _pdf(roster)
    return {"txt": _forum, "md": _markdown, "html": _page}[kind](roster)


def _why_not(unit: ArmyEntry) -> str:
    """Why it cannot fight, without the advice that follows, which is no use to an opponent."""
    return (unit.cannot_fight or "").removeprefix(f"{unit.name} cannot fight: ").partition(". ")[0]


def _forum(roster: PrintedArmy) -> str:
    checked, ending = roster.checked, [roster.summary, *roster.findings]
    if roster.keys:
        points = [figure(unit.points) for unit in checked.units]
        lines = forum_text(roster.keys, roster.about[0], points, ending)
    else:
        units = [f"{figure(unit.points) or '?'} - {described(unit)}" for unit in checked.units]
        lines = [checked.name, ", ".join(roster.about), "", *units, "", *ending, SIGNATURE]
    return "\n".join(map(printable, lines)) + "\n"


def _markdown(roster: PrintedArmy) -> str:
    def text(words: str) -> str:
        return _MARKDOWN.sub(r"\\\1", escape(printable(words), quote=False))

    lines = [f"# {text(roster.checked.name)}", "", text(", ".join(roster.about)), ""]
    lines += ["| Unit | Points |", "| --- | ---: |"]
    lines += [f"| {text(described(u))} | {figure(u.points)} |" for u in roster.checked.units]
    lines += ["", f"**{roster.summary}**", ""]
    return "\n".join([*lines, *(f"- {text(line)}" for line in roster.findings)]).rstrip() + "\n"


def _sheet(roster: PrintedArmy, kind: str) -> bytes:
    from warwright.formats.sheets.write import as_csv, as_xlsx

    rows: list[list[str | float]] = [
        [
            unit.name,
            unit.models or "",
            "" if unit.points is None else unit.points,
            described(unit),
            _why_not(unit) or "; ".join(unit.ignored),
        ]
        for unit in roster.checked.units
    ]
    return as_csv(_COLUMNS, rows) if kind == "csv" else as_xlsx(_COLUMNS, rows, "Army")


def _printed(roster: PrintedArmy) -> dict[str, Any]:
    """What a printed roster says, for the page and the PDF. Identical units share a card."""
    cards: dict[object, dict[str, Any]] = {}
    for unit in roster.checked.units:
        if unit._card or unit.cannot_fight:
            title, *details = unit._written
            lines = [("Options", ", ".join(details))] if details else []
            own = unit._card.lines if unit._card else [(NOT_PLAYED, _why_not(unit))]
            lines += [line for line in own if line[0] not in ("Options", "Size")]
            tables = unit._card.tables if unit._card else ()
            card = cards.setdefault(
                (described(unit), unit.points, unit._card),
                {
                    "title": title,
                    "points": figure(unit.points),
                    "copies": 0,
                    "tables": [[table.columns, *table.rows] for table in tables],
                    "lines": lines,
                },
            )
            card["copies"] += 1
    return {
        "name": roster.checked.name,
        "about": " \u00b7 ".join(roster.about),
        "summary": roster.summary,
        "findings": roster.findings,
        "units": [(described(unit), figure(unit.points)) for unit in roster.checked.units],
        "cards": list(cards.values()),
        "data": roster.checked.data,
    }


def _page(roster: PrintedArmy) -> str:
    def table(rows: Sequence[Sequence[str]]) -> str:
        head, *body = (
            "".join(f"<{tag}>{escaped(cell)}</{tag}>" for cell in row)
            for row, tag in zip(rows, ["th", *["td"] * len(rows)], strict=False)
        )
        return f"<table><tr>{head}</tr>{''.join(f'<tr>{row}</tr>' for row in body)}</table>"

    def card(of: dict[str, Any]) -> str:
        copies = f"{of['copies']} \u00d7 " if of["copies"] > 1 else ""
        lines = "".join(
            f"<p><b>{escaped(label)}</b> {escaped(words)}</p>" for label, words in of["lines"]
        )
        title = f"<h2><span>{escaped(of['title'])}</span><span>{copies}{of['points']}</span></h2>"
        return f"<article>{title}{''.join(map(table, of['tables']))}{lines}</article>"

    printed = _printed(roster)
    findings = "".join(f"<li>{escaped(line)}</li>" for line in printed["findings"])
    body = f"""\
<header><h1>{escaped(printed["name"])}</h1><p>{escaped(printed["about"])}</p></header>
<section class="list">{table([("Unit", "Points"), *printed["units"]])}
<p><b>{escaped(printed["summary"])}</b></p><ul>{findings}</ul></section>
<section class="cards">{"".join(map(card, printed["cards"]))}</section>
<footer>{escaped(printed["data"])}</footer>"""
    return document(printed["name"], asset("roster.css"), body)


def _pdf(roster: PrintedArmy) -> bytes:
    import typst  # Only a PDF pays for this import.

    # The roster goes in as data, so nothing that a user wrote is ever read as Typst.
    data = json.dumps(_printable(_printed(roster)))
    pdf: bytes = typst.compile(asset("roster.typ").encode(), sys_inputs={"roster": data})
    return pdf


def _printable(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _printable(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [_printable(inner) for inner in value]
    return printable(value) if isinstance(value, str) else value
