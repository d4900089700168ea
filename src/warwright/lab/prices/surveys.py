"""The errands of `matrix` and `balance`, as a batch runs them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from warwright.core.errors import InputError
from warwright.core.rules.book import Book
from warwright.lab.duels.duelists import MOST_PEERS, Duelist, field_of, improved, is_same
from warwright.lab.duels.exact import Ring, mean_trade
from warwright.lab.duels.records import record_of
from warwright.lab.prices.fair_prices import fair_price
from warwright.library.games import duels_of

PEERS_FOR_STATS = 10

_CELLS_AT_A_TIME = 12


class Survey(NamedTuple):
    book: Book
    distance: float
    units: tuple[Duelist, ...]
    peers: tuple[Duelist, ...] = ()
    """All that may stand in a field."""

    def field(self, unit: int, most: int = MOST_PEERS) -> list[Duelist]:
        return field_of((peer for peer in self.peers if not is_same(peer, self.units[unit])), most)


def matrix_errands(units: int) -> Iterator[tuple[int, int, int]]:
    """A row and some of its columns. Those past the diagonal are fought, and the rest follow."""
    for row in range(units):
        for first in range(row + 1, units, _CELLS_AT_A_TIME):
            yield row, first, min(units, first + _CELLS_AT_A_TIME)


def cells(survey: Survey, errand: tuple[int, int, int]) -> dict[str, Any]:
    """Each is a trade, or why there is none."""
    row, first, last = errand
    ring = Ring(survey.book, survey.distance)
    trades: list[float | str] = []
    for other in survey.units[first:last]:
        try:
            trades.append(ring.at_equal_points(survey.units[row], other))
        except InputError as error:
            trades.append(str(error))
    return {"trades": trades, "record": record_of(ring)}


def appraisal(survey: Survey, unit: int) -> dict[str, Any]:
    """A unit's fair price, or why it has none."""
    ring = Ring(survey.book, survey.distance)
    try:
        found = fair_price(survey.units[unit], survey.field(unit), ring)
    except InputError as error:
        return {"why": str(error)}
    trades = list(map(mean_trade, found.courses))
    return {"price": [*found[:3]], "trades": trades, "record": record_of(ring)}


def with_stat(survey: Survey, errand: tuple[int, int | None, float]) -> float | None:
    """The fair price against a few peers, with one stat raised or none. None if it cannot rise."""
    unit, stat, near = errand
    subject, ring = survey.units[unit], Ring(survey.book, survey.distance)
    try:
        if stat is not None:
            subject = improved(subject, duels_of(survey.book.game).stats[stat], survey.book)
            near *= 1.05
        field = survey.field(unit, PEERS_FOR_STATS)
        return fair_price(subject, field, ring, ranged=False, near=near).fair
    except InputError:
        return None
