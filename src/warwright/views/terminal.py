"""A report as plain text, with no colour or markup, so that it can be pasted into a forum."""

from __future__ import annotations

from textwrap import wrap

from warwright.views.heat_map import MOST_AT_A_GLANCE, heat_map_lines
from warwright.views.report import (
    Bars,
    Block,
    Chapter,
    HeatMap,
    Remarks,
    Report,
    Sentence,
    Table,
    Verbatim,
    printable,
)

_LONGEST_BAR = 30
_NARROWEST_COLUMN = 30
_MARGIN = 12


def as_text(report: Report, width: int = 100, bar: str = "\u2588", *, verbose: bool = False) -> str:
    blocks = [block for block in report.blocks if verbose or not _is_verbose(block)]
    if len(blocks) < len(report.blocks):
        has_map = any(isinstance(each, HeatMap) and _is_verbose(each) for each in report.blocks)
        more = "every unit against every other, and --html draws them" if has_map else "more"
        blocks.append(Sentence(f"--verbose shows {more}."))
    parts = [_lines(block, width, bar) for block in (Sentence(report.answer), *blocks)]
    return "\n\n".join("\n".join(line.rstrip() for line in part) for part in parts if part) + "\n"


def _is_verbose(block: Block) -> bool:
    if isinstance(block, HeatMap):
        return len(block.names) > MOST_AT_A_GLANCE
    return isinstance(block, Remarks) and block.verbose and bool(block.lines)


def _lines(block: Block, width: int, bar: str) -> list[str]:
    if isinstance(block, Sentence):
        return _wrapped(block.text, width)
    if isinstance(block, Verbatim):
        return [printable(block.text)]
    if isinstance(block, Table):
        return _titled(block.title, _table(block, width))
    if isinstance(block, Bars):
        return _titled(block.title, _bars(block, bar))
    if isinstance(block, HeatMap):
        return _titled(block.title, heat_map_lines(block, width - 2))
    if isinstance(block, Chapter):
        return _titled(block.title, _chapter(block, width - 2))
    return _remarks(block, width) if isinstance(block, Remarks) else []


def _wrapped(text: str, width: int, indent: str = "") -> list[str]:
    lines = wrap(
        printable(text),
        width,
        subsequent_indent=indent,
        break_on_hyphens=False,
        break_long_words=False,
    )
    return lines or [""]


def _titled(title: str, lines: list[str]) -> list[str]:
    return [*([printable(title)] if title else []), *(f"  {line}" for line in lines)]


def _table(table: Table, width: int) -> list[str]:
    rows = [[printable(cell) for cell in row] for row in (table.columns, *table.rows)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    over = sum(widths) + 2 * len(widths) - width
    widest = widths.index(max(widths))
    if over > 0 and any(" " in row[widest] for row in rows):
        widths[widest] = min(widths[widest], max(widths[widest] - over, _NARROWEST_COLUMN))
    lines = []
    for row in rows:
        for number, piece in enumerate(_wrapped(row[widest], max(1, widths[widest]))):
            cells = [piece if n == widest else "" if number else c for n, c in enumerate(row)]
            set_out = (
                cell.ljust(size) if column in table.words else cell.rjust(size)
                for column, (cell, size) in enumerate(zip(cells, widths, strict=True))
            )
            lines.append("  ".join(set_out))
    return lines


def _bars(bars: Bars, bar: str) -> list[str]:
    labels = [printable(label) for label in bars.labels]
    left, middle = max(map(len, labels), default=0), max(map(len, bars.texts), default=0)
    scale = _LONGEST_BAR / (max(bars.values, default=0) or 1)
    return [
        f"{label.rjust(left) if bars.whole else label.ljust(left)}  {text.rjust(middle)} "
        + bar * round(value * scale)
        for label, text, value in zip(labels, bars.texts, bars.values, strict=True)
    ]


def _chapter(chapter: Chapter, width: int) -> list[str]:
    lines = []
    for phase, sentences in chapter.phases:
        told = [line for text in sentences for line in _wrapped(text, width - _MARGIN, "  ")]
        label = printable(phase)
        if len(label) >= _MARGIN:
            lines.append(label)
            label = ""
        lines += [("" if n else label).ljust(_MARGIN) + line for n, line in enumerate(told)]
    return lines


def _remarks(remarks: Remarks, width: int) -> list[str]:
    lines = []
    for label, text in remarks.lines:
        items = text.split("\n")
        if len(items) == 1:
            lines += _wrapped(f"{label}: {text}", width, "  ")
        else:
            lines.append(f"{printable(label)}:")
            lines += [line for item in items for line in _wrapped(f"  {item}", width, "    ")]
    return lines
