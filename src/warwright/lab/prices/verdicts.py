"""When a price is called too low, fair or too high, and when duels cannot say."""

from __future__ import annotations

from collections.abc import Sequence

from warwright.core.names import counted, listed
from warwright.lab.duels.duelists import Duelist, labels
from warwright.results.balance import Verdict

_MOST_NAMED = 5


def why_no_verdict(unit: Duelist, field: Sequence[Duelist], high: float) -> str | None:
    """Why duels against this field cannot judge the unit's price, or None if they can.

    `high` is the top of its range. Above that, its army's rules may be what the price pays for.
    """
    if unit.left_out or (unit.ignored and (unit.price or 0) > high):
        return f"Its duels leave out {listed([*unit.ignored, *unit.outside])}."
    partial = partly_played(field)
    if 2 * len(partial) >= len(field):
        return f"Its duels leave out rules of too many of its opponents: {some_of(partial)}."
    return None


def verdict_on(price: float, low: float, high: float) -> Verdict:
    if price > high:
        return "overpriced"
    return "underpriced" if price < low else "fair"


def partly_played(units: Sequence[Duelist]) -> list[str]:
    """The name of each unit whose duels leave something out, with what that is."""
    return [
        f"{name} ({', '.join(unit.left_out)})"
        for name, unit in zip(labels(units), units, strict=True)
        if unit.left_out
    ]


def field_assumptions(field: Sequence[Duelist]) -> list[str]:
    """What a result assumes of the opponents that its prices are measured by."""
    notes = [f"opponents: {counted(len(field), 'unit')} of troops, whose prices are taken as fair"]
    if partial := partly_played(field):
        notes.append(f"opponents: the duels leave out rules of {listed(partial)}")
    else:
        notes.append("opponents: only those whose own rules the duels play")
    if home_made := sum(peer.unit.design.price_authority == "house" for peer in field):
        notes.append(f"opponents: {home_made} of them have prices that are not a publisher's")
    return notes


def some_of(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return listed([*names[:_MOST_NAMED], f"{more} more"] if more > 1 else names)
