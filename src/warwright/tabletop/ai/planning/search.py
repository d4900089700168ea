"""Portfolio Greedy Search (Churchill and Buro, 2013): each unit in turn takes its best script."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from warwright.tabletop.ai.planning.bearings import Array
from warwright.tabletop.ai.planning.model import TurnModel

_MOST_PASSES = 3
_DECIMALS = 4
"""Worths are rounded, so that a last digit which differs between machines decides nothing."""


class Search:
    """`picks` holds the number of the script that each unit has."""

    def __init__(self, model: TurnModel, spans: Sequence[range], picks: Sequence[int]) -> None:
        """`spans` has the numbers of each unit's scripts."""
        self.model, self.spans, self.picks = model, spans, list(picks)
        self._with_friends = model.alone + model.together[self.picks].sum(axis=0)
        self._claims = model.claims[self.picks]

    def pick(self, row: int, number: int) -> None:
        if number != self.picks[row]:
            together = self.model.together
            self._with_friends += together[number] - together[self.picks[row]]
            self.picks[row], self._claims[row] = number, self.model.claims[number]

    def worths(self, row: int) -> Array:
        """Of each of a unit's scripts, while the others keep theirs. Only differences matter."""
        span = slice(self.spans[row].start, self.spans[row].stop)
        worths: Array = self._with_friends[span] + self.model.once(self._claims_with(row, span))
        worths += self._tallied(row, span)
        return worths.round(_DECIMALS)

    def favour(self, number: int, points: float) -> None:
        self._with_friends[number] += points

    def _tallied(self, row: int, span: slice) -> Any:
        """What the army's tallies are worth, with each of one unit's scripts."""
        if (tallies := self.model.tallies) is None:
            return 0.0
        others = tallies.counts[self.picks].sum(axis=0) - tallies.counts[self.picks[row]]
        return tallies.worth(others + tallies.counts[span])

    def terms(self, row: int) -> dict[str, Array]:
        """What those worths are made of, before each term is weighted."""
        model, span = self.model, slice(self.spans[row].start, self.spans[row].stop)
        friends = self.picks[:row] + self.picks[row + 1 :]
        terms = {name: term[span] for name, term in model.terms.items()}
        for name, term in model.pair_terms.items():
            terms[name] = term[span, friends].sum(axis=1) + term[friends, span].sum(axis=0)
        if model.tallies:
            terms["tallies"] = self._tallied(row, span) / model.position.weights.tallies
        return terms | model.once_terms(self._claims_with(row, span))

    def _claims_with(self, row: int, span: slice) -> Array:
        """The army's greatest claims, with each of one unit's scripts."""
        self._claims[row] = 0.0
        claims: Array = np.maximum(self.model.claims[span], self._claims.max(axis=0))
        self._claims[row] = self.model.claims[self.picks[row]]
        return claims

    def improve(self, rows: Sequence[int]) -> None:
        """Until none of these units would change its script."""
        settled = 0
        for row in [*rows] * _MOST_PASSES:
            best = self.spans[row][self.worths(row).argmax()]
            settled = settled + 1 if best == self.picks[row] else 1
            self.pick(row, best)
            if settled == len(rows):
                return

    def total(self) -> float:
        model, picks = self.model, self.picks
        # Each two scripts are counted from both ends.
        own = (model.alone[picks] + self._with_friends[picks]).sum() / 2
        if model.tallies:
            own += model.tallies.worth(model.tallies.counts[picks].sum(axis=0))
        return round(float(own + model.once(self._claims.max(axis=0))), _DECIMALS)


def best_plan(model: TurnModel, spans: Sequence[range], free: Sequence[int]) -> Search:
    """The better of two searches, from a bold plan and from a careful one.

    No unit would alone leave a line that waits, or begin a charge that needs two. So one start
    has each unit ignore its danger and count on help, and the other has each look after itself.
    """
    is_charge, once = model.outcomes.is_charge, model.once(model.claims)
    careful = model.alone + once
    bold = model.alone + np.maximum(once, 0.0)
    bold += is_charge * (model.together * is_charge).max(axis=1)
    if tallies := model.tallies:
        bold += (tallies.counts / np.maximum(tallies.needs, 1.0)).clip(0, 1) @ tallies.points / 2
    starts = {
        tuple([max(span, key=worths.__getitem__) for span in spans]): None
        for worths in (bold.round(_DECIMALS).tolist(), careful.round(_DECIMALS).tolist())
    }
    searches = [Search(model, spans, start) for start in starts]
    for search in searches:
        search.improve(free)
    return max(searches, key=Search.total) if len(searches) > 1 else searches[0]
