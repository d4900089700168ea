"""A report as one HTML file that needs nothing else: its style and Plotly's script are inside."""

from __future__ import annotations

import json
from html import escape
from importlib.resources import files
from typing import Any

from warwright.views.report import Bars, Block, Remarks, Report, Sentence, Table, Trend, printable


def as_page(report: Report) -> str:
    plots: list[dict[str, Any]] = []
    body = "\n".join(_section(block, plots) for block in report.blocks)
    scripts = ""
    if plots:
        # No "<" is left in the data, so nothing in it can close the script.
        data = json.dumps(plots).replace("<", "\\u003c")
        scripts = (
            f"<script>{asset('plotly.min.js', 'plotly', 'package_data')}</script>\n"
            f'<script id="plots" type="application/json">{data}</script>\n'
            f"<script>{asset('plots.js')}</script>"
        )
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escaped(report.answer)}</title>
<style>{asset("page.css")}</style>
</head>
<body>
<main>
<header><p class="brand">Warwright</p><h1>{escaped(report.answer)}</h1></header>
{body}
</main>
{scripts}
</body>
</html>
"""


def asset(name: str, package: str = "warwright", folder: str = "views/assets") -> str:
    return files(package).joinpath(folder, name).read_text(encoding="utf-8")


def escaped(text: str) -> str:
    return escape(printable(text))


def _section(block: Block, plots: list[dict[str, Any]]) -> str:
    if isinstance(block, Sentence):
        return f'<p class="sentence">{escaped(block.text)}</p>'
    if isinstance(block, Remarks):
        lines = (
            f"<dt>{escaped(label)}</dt><dd>{'<br>'.join(map(escaped, text.splitlines()))}</dd>"
            for label, text in block.lines
        )
        return f"<dl>{''.join(lines)}</dl>" if block.lines else ""
    title = f"<h2>{escaped(block.title)}</h2>" if block.title else ""
    if isinstance(block, Table):
        return f"<section>{title}{_table(block)}</section>"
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


def _plot(block: Bars | Trend) -> dict[str, Any]:
    if isinstance(block, Trend):
        return {"kind": "trend", "series": block.series}
    if block.whole:
        return {"kind": "distribution", "pmf": block.whole.pmf.tolist()}
    # Plotly reads a little HTML in its labels, so users' names are escaped for it too.
    labels, texts = (
        [escape(printable(text), quote=False) for text in each]
        for each in (block.labels, block.texts)
    )
    return {"kind": "bars", "labels": labels, "values": list(block.values), "texts": texts}
