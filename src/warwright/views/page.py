"""A report as one HTML file that needs nothing else: its style and scripts are inside."""

from __future__ import annotations

import json
from html import escape
from importlib.resources import files
from typing import Any

from warwright.views.as_json import to_json
from warwright.views.report import (
    Bars,
    Block,
    Chapter,
    HeatMap,
    Listing,
    Remarks,
    ReplayViewer,
    Report,
    Scatter,
    Sentence,
    Table,
    Trend,
    Verbatim,
    printable,
)

_REPLAY = (
    "drawing",
    "scenes",
    "terrain",
    "units",
    "labels",
    "overlay",
    "table",
    "panels",
    "player",
)
_START_REPLAY = """
const stage = document.getElementById("replay");
warwrightReplay(stage, JSON.parse(document.getElementById("log").textContent));
stage.firstChild.focus({ preventScroll: true });
"""


def as_page(report: Report) -> str:
    viewer = next((block for block in report.blocks if isinstance(block, ReplayViewer)), None)
    plots: list[dict[str, Any]] = []
    # A few bars are not worth the megabytes of Plotly beside a replay.
    body = "\n".join(_section(block, None if viewer else plots) for block in report.blocks)
    style, scripts = asset("page.css"), ""
    if viewer:
        style += asset("replay/replay.css")
        log = _data("log", to_json(viewer.replay))
        scripts = f"{log}\n<script>{replay_script()}{_START_REPLAY}</script>"
    elif plots:
        scripts = (
            f"<script>{asset('plotly.min.js', 'plotly', 'package_data')}</script>\n"
            f"{_data('plots', plots)}\n<script>{asset('plots.js')}</script>"
        )
    header = f'<header><p class="brand">Warwright</p><h1>{escaped(report.answer)}</h1></header>'
    return document(report.answer, style, f"<main>\n{header}\n{body}\n</main>\n{scripts}")


def document(title: str, style: str, body: str) -> str:
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escaped(title)}</title>
<style>{style}</style>
</head>
<body>
{body}
</body>
</html>
"""


def replay_script() -> str:
    """Defines one name, `warwrightReplay(element, log)`, which replay/player.js describes."""
    parts = "\n".join(asset(f"replay/{part}.js") for part in _REPLAY)
    return f'const warwrightReplay = (() => {{\n"use strict";\n{parts}\nreturn replay;\n}})();\n'


def asset(name: str, package: str = "warwright", folder: str = "views/assets") -> str:
    return files(package).joinpath(folder, name).read_text(encoding="utf-8")


def escaped(text: str) -> str:
    return escape(printable(text))


def _data(name: str, value: object) -> str:
    # No "<" is left in the data, so nothing in it can close the script.
    data = json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")
    return f'<script id="{name}" type="application/json">{data}</script>'


def _section(block: Block, plots: list[dict[str, Any]] | None) -> str:
    """Adds to `plots` what Plotly is to draw. With None, bars are drawn by the style sheet."""
    if isinstance(block, ReplayViewer):
        return '<section id="replay"><noscript>The replay needs JavaScript.</noscript></section>'
    if isinstance(block, Chapter):
        told = Remarks([(phase, "\n".join(lines)) for phase, lines in block.phases])
        summary = f"<summary>{escaped(block.title)}</summary>"
        return f'<details class="chapter">{summary}{_section(told, plots)}</details>'
    if isinstance(block, Listing):
        text = "\n".join(map(escaped, block.text.splitlines()))
        return f"<details><summary>{escaped(block.title)}</summary><pre>{text}</pre></details>"
    if isinstance(block, Sentence | Verbatim):
        return f'<p class="sentence">{escaped(block.text)}</p>'
    if isinstance(block, Remarks):
        lines = (
            f"<dt>{escaped(label)}</dt><dd>{'<br>'.join(map(escaped, text.splitlines()))}</dd>"
            for label, text in block.lines
        )
        listing = f"<dl>{''.join(lines)}</dl>" if block.lines else ""
        if block.verbose and listing:
            labels = escaped(", ".join(label for label, _ in block.lines))
            return f"<details><summary>{labels}</summary>{listing}</details>"
        return listing
    title = f"<h2>{escaped(block.title)}</h2>" if block.title else ""
    if isinstance(block, Table):
        return f"<section>{title}{_table(block)}</section>"
    if plots is None:
        return f"<section>{title}{_bars(block)}</section>" if isinstance(block, Bars) else ""
    plots.append(_plot(block))
    figures = ""
    if isinstance(block, Bars):
        rows = list(zip(block.labels, block.texts, strict=True))
        figures = f"<details><summary>Figures</summary>{_table(Table('', (), rows))}</details>"
    half = ' class="half"' if isinstance(block, Bars) and block.whole else ""
    return f'<section{half}>{title}<div id="plot-{len(plots) - 1}"></div>{figures}</section>'


def _table(table: Table) -> str:
    def row(cells: Any, tag: str) -> str:
        classes = ("words" if column in table.words else "figure" for column in range(len(cells)))
        inner = (
            f'<{tag} class="{k}">{escaped(c)}</{tag}>' for k, c in zip(classes, cells, strict=True)
        )
        return f"<tr>{''.join(inner)}</tr>"

    head = f"<thead>{row(table.columns, 'th')}</thead>" if table.columns else ""
    body = "".join(row(cells, "td") for cells in table.rows)
    return f'<div class="scroll"><table>{head}<tbody>{body}</tbody></table></div>'


def _bars(bars: Bars) -> str:
    longest = max(bars.values, default=0) or 1
    rows = (
        f"<span>{escaped(label)}</span><b>{escaped(text)}</b>"
        f'<i style="width: {value / longest:.1%}"></i>'
        for label, text, value in zip(bars.labels, bars.texts, bars.values, strict=True)
    )
    return f'<div class="bars">{"".join(rows)}</div>'


def _label(text: str) -> str:
    """Plotly reads a little HTML in its labels, so users' names are escaped for it too."""
    return escape(printable(text), quote=False)


def _plot(block: Bars | Trend | HeatMap | Scatter) -> dict[str, Any]:
    if isinstance(block, HeatMap):
        values = [[v if v is None else round(v * 100) for v in row] for row in block.values]
        return {"kind": "heat", "names": list(map(_label, block.names)), "values": values}
    if isinstance(block, Scatter):
        points = [p._replace(label=_label(p.label), group=_label(p.group)) for p in block.points]
        axes = {"x": _label(block.x), "y": _label(block.y)}
        return {"kind": "scatter", **axes, "points": [point._asdict() for point in points]}
    if isinstance(block, Trend):
        return {"kind": "trend", "series": block.series}
    if block.whole:
        return {"kind": "distribution", "pmf": block.whole.pmf.tolist()}
    labels, texts = (list(map(_label, each)) for each in (block.labels, block.texts))
    return {"kind": "bars", "labels": labels, "values": list(block.values), "texts": texts}
