"""A report: what a result says, as blocks that a terminal or a page can lay out."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from warwright.core.rules.notes import RulesUsed, split_owner
from warwright.dice.distribution import Distribution

_MOST_BARS = 12
_THIN_TAIL = 0.001
_MOSTLY = 0.5
_ROUNDING = 1e-12
_BACKGROUND = re.compile(r"source: |[\w-]+ = ")
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class Sentence(NamedTuple):
    text: str


class Table(NamedTuple):
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    words: Sequence[int] = (0,)
    """The columns of words, which are set to the left. The others hold figures."""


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
    Sentence | Table | Bars | Trend | HeatMap | Scatter | Remarks | Listing | Chapter | ReplayViewer
)


class Report(NamedTuple):
    answer: str
    blocks: Sequence[Block]


def printable(text: str) -> str:
    """Users' text without the codes that would move a cursor or turn a line round."""
    return _UNPRINTABLE.sub("?", text)


def percent(chance: float) -> str:
    """To a tenth of a point, but never 0% or 100% for what is only nearly so."""
    if chance < _ROUNDING or chance > 1 - _ROUNDING:
        return f"{chance:.0%}".lstrip("-")
    return "<0.1%" if chance < 0.0005 else ">99.9%" if chance > 0.9995 else f"{chance:.1%}"


def figure(points: float) -> str:
    """A price, to two decimals at most."""
    return f"{round(points, 2) + 0:,.2f}".rstrip("0").rstrip(".")


def signed(share: float | None) -> str:
    """From -1 to 1, as whole hundredths."""
    return "?" if share is None else f"{round(share * 100):+}".replace("+0", "0")


def chance_bars(title: str, chances: Sequence[tuple[str, float]]) -> Bars:
    values = [chance for _, chance in chances]
    return Bars(title, [label for label, _ in chances], values, [percent(v) for v in values])


def distribution_bars(title: str, distribution: Distribution) -> Bars:
    """About a dozen bars: thin tails join the end bars, and a wide range is grouped."""
    pmf = distribution.pmf
    below = pmf.cumsum()
    low, high = (int(below.searchsorted(share)) for share in (_THIN_TAIL, 1 - _THIN_TAIL))
    step = -(-(high - low + 1) // _MOST_BARS)
    possible = (pmf > _ROUNDING).nonzero()[0]
    starts = [int(possible[0]), *range(low + step, high + 1, step)]
    # A near certainty that shared its bar with a tail would read as "0-1: 100%".
    if step == 1 and pmf[low] > _MOSTLY and possible[0] < low:
        starts.insert(1, low)
    if step == 1 and pmf[high] > _MOSTLY and high < possible[-1]:
        starts.append(high + 1)
    ends = [start - 1 for start in starts[1:]] + [int(possible[-1])]
    groups = [
        (str(start) if start == end else f"{start}-{end}", float(pmf[start : end + 1].sum()))
        for start, end in zip(starts, ends, strict=True)
    ]
    return chance_bars(title, groups)._replace(whole=distribution)


def with_notes(report: Report, assumptions: Sequence[str], rules: RulesUsed) -> Report:
    """The answer, then what was not played, then the figures, then what they lean on."""
    blocks = [*not_played(rules), *report.blocks, *small_print(assumptions, rules)]
    return Report(report.answer, blocks)


def not_played(rules: RulesUsed, label: str = "Not played") -> list[Remarks]:
    return [Remarks([(label, _by_owner(rules.ignored))])] if rules.ignored else []


def small_print(assumptions: Sequence[str], rules: RulesUsed) -> list[Remarks]:
    """What a result leans on. The long lists, settings and sources wait for --verbose."""
    background = [each for each in assumptions if _BACKGROUND.match(each)]
    shown = [
        ("Assumptions", _by_name([each for each in assumptions if each not in background])),
        ("House rules", ", ".join(rules.house)),
    ]
    details = [
        ("Applied", ", ".join(rules.applied)),
        ("No effect here", _by_owner(rules.idle)),
        ("Settings and sources", _by_name(background)),
        ("Data", rules.data),
    ]
    return [
        Remarks([line for line in shown if line[1]]),
        Remarks([line for line in details if line[1]], verbose=True),
    ]


def _by_owner(entries: Sequence[str]) -> str:
    """Each unit's name once: "Undead, Fearless (Skeletons)"."""
    owners: dict[str, list[str]] = {}
    for entry in entries:
        what, owner = split_owner(entry)
        owners.setdefault(owner, []).append(what)
    return "; ".join(f"{', '.join(what)} ({owner})" for owner, what in owners.items())


def _by_name(assumptions: Sequence[str]) -> str:
    names: dict[str, list[str]] = {}
    for entry in assumptions:
        name, _, sentence = entry.partition(": ")
        names.setdefault(name, []).append(sentence.removesuffix("."))
    return "\n".join(f"{name}: {'; '.join(sentences)}" for name, sentences in names.items())
