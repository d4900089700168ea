"""The price at which a unit trades evenly against a field of peers."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import exp, hypot, log, sqrt
from statistics import fmean, median, stdev
from typing import NamedTuple

from warwright.core.errors import refuse
from warwright.lab.duels.duelists import Duelist
from warwright.lab.duels.exact import Course, Duel, DuelContext, mean_trade

ALLOWANCE = 1.25
"""A range reaches at least this factor each way, to allow for what a duel leaves out."""

_HEADROOM = 1.25
_SAMPLED = 3
_STRIDE = log(1.2)
_FARTHEST = log(10_000)
_PRECISION = 1e-7


class FairPrice(NamedTuple):
    """Each price is that of one model."""

    fair: float
    low: float
    high: float
    courses: tuple[list[Course], ...]
    """Those of the duel with each peer, at the fair price."""


def fair_price(
    subject: Duelist,
    field: Sequence[Duelist],
    context: DuelContext,
    *,
    ranged: bool = True,
    near: float | None = None,
) -> FairPrice:
    """The price at which the mean trade is even. The unit's own price plays no part.

    The range combines two uncertainties: two standard errors of that mean, and `ALLOWANCE`.
    `near` is a price close to the answer, which saves looking for one.
    """
    headroom = _HEADROOM if ranged or near is None else 1.05
    duels = [Duel(context, subject, peer, headroom) for peer in field]

    def trades(log_price: float, among: Sequence[Duel] = duels) -> list[float]:
        return [duel.trade(exp(log_price)) for duel in among]

    def even_at(mean: float, start: float, among: Sequence[Duel] = duels) -> float:
        log_price = _crossing(lambda x: fmean(trades(x, among)) - mean, start)
        if log_price is None:
            how = "beats" if fmean(trades(start, among)) > mean else "loses to"
            cause = f"it {how} these opponents at any price, so a duel gives it none"
            raise refuse(subject.unit.place, cause, "Try others, with --against.")
        return log_price

    if near is None:
        # A few peers find the neighbourhood, so that the rest are each solved at about one size.
        start = log(median(peer.points for peer in field) / subject.models)
        sample = [duels[(2 * n + 1) * len(duels) // (2 * _SAMPLED)] for n in range(_SAMPLED)]
        start = _crossing(lambda x: fmean(trades(x, sample)), start, 0.02) or start
    else:
        start = log(near)
    fair = low = high = even_at(0.0, start)
    courses = tuple(duel.courses(exp(fair)) for duel in duels)
    each = list(map(mean_trade, courses))
    if ranged:
        margin = min(2 * stdev(each) / sqrt(len(each)), 0.5) if len(each) > 1 else 0.0
        low -= hypot(even_at(margin, fair) - fair, log(ALLOWANCE))
        high += hypot(even_at(-margin, fair) - fair, log(ALLOWANCE))
    return FairPrice(exp(fair), exp(low), exp(high), courses)


def _crossing(
    falling: Callable[[float], float], start: float, precision: float = _PRECISION
) -> float | None:
    """Where a falling function passes 0. The steps are short, as each longer one costs duels."""
    x, y, stride = start, falling(start), _STRIDE
    while True:
        if y == 0:
            return x
        # A trade falls by about 1 as the price grows e times.
        step = min(stride, max(abs(y), stride / 4))
        next_x = x + (step if y > 0 else -step)
        if abs(next_x - start) > _FARTHEST:
            return None
        next_y = falling(next_x)
        if (next_y > 0) != (y > 0):
            break
        x, y, stride = next_x, next_y, stride * 1.5
    # The Illinois form of the rule of false position.
    while abs(next_x - x) > precision and abs(next_y) > precision:
        between = (x * next_y - next_x * y) / (next_y - y)
        found = falling(between)
        x, y = (x, y / 2) if (found > 0) == (next_y > 0) else (next_x, next_y)
        next_x, next_y = between, found
    return next_x
