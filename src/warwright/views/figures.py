"""Numbers as reports show them: as text, and as bars."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from warwright.dice.distribution import Distribution
from warwright.views.report import Bars

_MOST_BARS = 12
_THIN_TAIL = 0.001
_MOSTLY = 0.5
_ROUNDING = 1e-12


def percent(chance: float) -> str:
    """To a tenth of a point, but never 0% or 100% for what is only nearly so."""
    if chance < _ROUNDING or chance > 1 - _ROUNDING:
        return f"{chance:.0%}".lstrip("-")
    return "<0.1%" if chance < 0.0005 else ">99.9%" if chance > 0.9995 else f"{chance:.1%}"


def figure(points: float | None) -> str:
    """A price, to two decimals at most, or nothing if there is none."""
    if points is None:
        return ""
    return f"{round(points, 2) + 0:,.2f}".rstrip("0").rstrip(".")


def signed(share: float | None) -> str:
    """A score from -1 to 1, as whole hundredths with a sign."""
    return "?" if share is None else f"{round(share * 100):+}".replace("+0", "0")


def rough(points: float) -> str:
    """A price that the lab estimated, shown no more exactly than it is known."""
    return f"{points:,.0f}" if points >= 100 else f"{points:.1f}"


def bars(
    title: str, values: Iterable[tuple[str, float]], text: Callable[[float], str] = percent
) -> Bars:
    """A bar for each label and value. `text` writes a value, by default as a chance."""
    pairs = list(values)
    lengths = [value for _, value in pairs]
    return Bars(title, [label for label, _ in pairs], lengths, list(map(text, lengths)))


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
    return bars(title, groups)._replace(whole=distribution)
