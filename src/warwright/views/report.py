"""A report: what a result says, as blocks that a terminal or a page can lay out."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

from warwright.dice.distribution import Distribution

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class Sentence(NamedTuple):
    text: str


class Verbatim(NamedTuple):
    """A line to copy, such as a command, which is therefore never wrapped."""

    text: str


class Table(NamedTuple):
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    words: Sequence[int] = (0,)
    """The indices of the columns of text, which are aligned left. The others hold figures."""


class Bars(NamedTuple):
    title: str
    labels: Sequence[str]
    values: Sequence[float]
    texts: Sequence[str]
    whole: Distribution | None = None
    """The distribution that the bars sum up, which a page has room to plot in full."""


class Trend(NamedTuple):
    """Chances by round. Only a page draws it, as a terminal shows the table."""

    title: str
    series: dict[str, list[float]]


class HeatMap(NamedTuple):
    """A square of values from -1 to 1, with the same names on its rows and columns."""

    title: str
    names: Sequence[str]
    values: Sequence[Sequence[float | None]]


class Point(NamedTuple):
    label: str
    x: float
    y: float
    group: str = ""
    span: tuple[float, float] | None = None
    """The range of `y`."""


class Scatter(NamedTuple):
    """Two prices on logarithmic axes, with the line on which they agree. Only a page draws it."""

    title: str
    x: str
    y: str
    points: Sequence[Point]


class Remarks(NamedTuple):
    lines: Sequence[tuple[str, str]]
    verbose: bool = False
    """Whether a terminal shows them only with --verbose, and a page folded away."""


class Listing(NamedTuple):
    """A file's text, to copy. Only a page has room for it."""

    title: str
    text: str


class Chapter(NamedTuple):
    """A turn of a battle: each phase, and its lines."""

    title: str
    phases: Sequence[tuple[str, Sequence[str]]]


class ReplayViewer(NamedTuple):
    """A battle to watch. Only a page shows it, at its head."""

    replay: object


Block: TypeAlias = (
    Sentence
    | Verbatim
    | Table
    | Bars
    | Trend
    | HeatMap
    | Scatter
    | Remarks
    | Listing
    | Chapter
    | ReplayViewer
)


class Report(NamedTuple):
    answer: str
    blocks: Sequence[Block]


def printable(text: str) -> str:
    """A user's text without the codes that would move a cursor or reverse a line."""
    return _UNPRINTABLE.sub("?", text)


def remarks(lines: Mapping[str, str], *, verbose: bool = False) -> Remarks:
    """Labelled lines, without those whose text is empty."""
    return Remarks([(label, text) for label, text in lines.items() if text], verbose)
