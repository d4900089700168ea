"""The work that `Ways` may put into a fight, counted in results of throws. A second is 50 million.

A fight that is given up here goes to the sweep, which refuses it if it is too big. So that nobody
waits long for a refusal, this is settled early, by foreseeing the work.
"""

from __future__ import annotations

import numpy as np

from warwright.combat.exact.chain import Chain
from warwright.combat.exact.moves import tabulate
from warwright.combat.exact.outlook import outlook
from warwright.combat.exact.spread import TooWideError
from warwright.dice.distribution import Chances

_TRIAL = 20_000_000
"""The work after which the rest is foreseen."""
_MOST_IN_A_TRIAL_ROUND = 60_000_000
_MOST_FORESEEN = 900_000_000
_MOST_IN_ALL = 2_000_000_000
"""Well over what is foreseen, so that a fight that has passed its trial is seldom refused."""
_MOST_PARTS = 64


class Effort:
    def __init__(self, chain: Chain) -> None:
        self._chain = chain
        self.parts = 1
        """How many parts the states are played in, so that there are not too many ways at once."""
        self._work = self._earlier = 0
        self._is_tried = False

    def split(self) -> None:
        if self.parts >= _MOST_PARTS:
            raise TooWideError
        self.parts *= 4

    def spend(self, work: int) -> None:
        """The work of one part."""
        self._work += work
        is_split_trial = not self._is_tried and self.parts > 1
        too_long = is_split_trial and work * self.parts > _MOST_IN_A_TRIAL_ROUND
        if too_long or self._work > _MOST_IN_ALL:
            raise TooWideError

    def goes_on(self, number: int, last: int, masses: dict[int, Chances]) -> bool:
        """Whether to play round `number`, of a fight that stops after `last` at the latest."""
        pace, self._earlier = self._work - self._earlier, self._work
        if self._is_tried or self._work < _TRIAL:
            return True
        self._is_tried = True
        _, rounds, fades = outlook(self._chain, masses, number - 1)
        rounds = min(rounds, last - number + 1)
        # The chance spreads over more states in each round, and the work grows with them. If it
        # fades too, more and more of them are pruned, which takes off two thirds of that growth.
        foreseen = pace * rounds * (1 + rounds / (2 * number) / (3 if fades else 1))
        is_quicker = self.parts == 1 or foreseen < self._to_sweep(number, masses)
        return foreseen < _MOST_FORESEEN and is_quicker

    def _to_sweep(self, number: int, masses: dict[int, Chances]) -> int:
        """The work of the sweep, as it reckons it."""
        chain, (code, mass) = self._chain, next(iter(masses.items()))
        strongest = np.unravel_index(np.flatnonzero(mass)[-1:], chain.shape)
        return chain.states * tabulate(chain, number, code, strongest).widest
