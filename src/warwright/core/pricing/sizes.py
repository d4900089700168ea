"""The price of a unit at any size, from its price at one size and that of each extra model."""

from __future__ import annotations

from fractions import Fraction

from warwright.core.names import counted
from warwright.core.pricing.prices import Bill, tidy
from warwright.core.units.designs import Authority


def price_by_size(
    bill: Bill, points: Fraction, written: int, smallest: int, extra: Fraction, authority: Authority
) -> None:
    """Start a bill for a unit that costs `points` at `written` models and has `smallest` or more.

    The first models often cost less than extra ones, so taking `extra` off for each missing model
    would soon come to nothing. Below the sizes that the price covers, it goes pro rata.
    """
    smallest = min(smallest, written)
    cheapest = points - (written - smallest) * extra
    if cheapest <= 0:
        smallest, cheapest = written, points
    if bill.models < smallest:
        bill.fix(cheapest, smallest, authority)
        return
    bill.once(counted(written, "model"), points, authority)
    if more := bill.models - written:
        label = f"{counted(abs(more), 'model')} {'more' if more > 0 else 'fewer'}"
        bill.once(f"{label} at {tidy(extra):g}", more * extra, authority)
