"""The words for how much of an army is played."""

from __future__ import annotations

from collections.abc import Sequence

from warwright.core.armies.coverage import Coverage, Missing
from warwright.views.figures import figure
from warwright.views.report import Remarks

_MOST_NAMED = 8


def share(fraction: float) -> str:
    """In whole percent, rounded down, so that nearly all never reads as all."""
    return f"{int(fraction * 100 + 1e-9)}%"


def coverage_sentence(coverage: Coverage) -> str:
    if not coverage.missing:
        return "All of it can take the table, with every rule played."
    if coverage.whole == 1:
        return "All of it can take the table, but something of the list is not played."
    fielded = "All" if coverage.fielded == 1 else share(coverage.fielded)
    whole = share(coverage.whole)
    return f"{fielded} of its points can take the table, and {whole} with every rule played."


def missing_named(missing: Sequence[Missing], most: int | None = _MOST_NAMED) -> str:
    named = [
        f"{each.name} ({figure(each.points)} pts)" if each.points else each.name
        for each in missing[:most]
    ]
    more = len(missing) - len(named)
    return ", ".join(named) + (f", and {more} more" if more else "")


def missing_remarks(coverage: Coverage) -> list[Remarks]:
    """The largest things that are not played, and the rest for --verbose."""
    if not coverage.missing:
        return []
    largest = Remarks([("Not played", missing_named(coverage.missing))])
    rest = missing_named(coverage.missing[_MOST_NAMED:], None)
    return [largest, Remarks([("The rest", rest)], verbose=True)] if rest else [largest]
