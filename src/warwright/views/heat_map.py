"""A heat map in a terminal: figures under named columns, in as many panels as the width needs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from textwrap import wrap

from warwright.views.figures import signed
from warwright.views.report import HeatMap, printable

MOST_AT_A_GLANCE = 12
"""A map of more units takes several screens, so it waits for --verbose."""

_NARROWEST, _WIDEST = len("+100"), 13
_GAP = 2


def heat_map_lines(heat: HeatMap, width: int) -> list[str]:
    names = [printable(name) for name in heat.names]
    labels = [_cut(name, width // 3) for name in names]
    left = max(map(len, labels))
    headings = [_heading(name) for name in names]
    sizes = [max(_NARROWEST, *map(len, heading)) + _GAP for heading in headings]
    lines: list[str] = []
    for panel in _panels(sizes, width - left):
        if lines:
            lines.append("")
        for up in range(max(len(headings[n]) for n in panel), 0, -1):
            words = (headings[n][-up] if up <= len(headings[n]) else "" for n in panel)
            cells = (word.rjust(sizes[n]) for n, word in zip(panel, words, strict=True))
            lines.append(" " * left + "".join(cells))
        for row, (label, values) in enumerate(zip(labels, heat.values, strict=True)):
            cells = (("." if n == row else signed(values[n])).rjust(sizes[n]) for n in panel)
            lines.append(label.ljust(left) + "".join(cells))
    return lines


def _cut(name: str, most: int) -> str:
    """The middle goes, as the end may be all that tells two units apart."""
    if len(name) <= most:
        return name
    end = most // 3
    return f"{name[: most - end - 2]}..{name[-end:]}"


def _heading(name: str) -> list[str]:
    """On as many lines as keep it no wider than its longest word."""
    longest = max(map(len, name.split()), default=0)
    return wrap(name.removesuffix(" *"), min(max(longest, _NARROWEST), _WIDEST)) or [""]


def _panels(sizes: Sequence[int], room: int) -> Iterator[list[int]]:
    panel: list[int] = []
    for n, size in enumerate(sizes):
        if panel and sum(sizes[m] for m in panel) + size > room:
            yield panel
            panel = []
        panel.append(n)
    yield panel
