"""The words for how much of an army is played."""

from __future__ import annotations

from collections.abc import Sequence

from warwright.core.armies.coverage import Coverage, Missing
from warwright.views.report import Remarks, figure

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


def missing_remarks(coverage: Coverage, label: str = "Not played") -> list[Remarks]:
    """The largest gaps, and with --verbose the rest."""
    remarks = []
    if coverage.missing:
        remarks.append(Remarks([(label, missing_named(coverage.missing))]))
    if rest := coverage.missing[_MOST_NAMED:]:
        remarks.append(Remarks([("The rest", missing_named(rest, None))], verbose=True))
    return remarks
