"""A fight of many states, followed round by round until nobody fights on."""

from __future__ import annotations

from collections import defaultdict
from math import prod
from typing import NamedTuple

import numpy as np

from warwright.combat.exact.chain import Chain
from warwright.combat.exact.effort import Effort
from warwright.combat.exact.outlook import suits_runs
from warwright.combat.exact.plan import WAYS_TO_BREAK, Plan
from warwright.combat.exact.runs.endings import Verdicts
from warwright.combat.exact.runs.round import Runs
from warwright.combat.exact.spread import TooWideError
from warwright.combat.exact.sweep import LISTED_ROUNDS, keep_the_heap
from warwright.combat.exact.tables import tallied
from warwright.combat.exact.throws import HighTestError
from warwright.combat.exact.ways import TooManyWaysError, Ways
from warwright.combat.expressions import UntraceableError
from warwright.combat.state import Side
from warwright.combat.steps import DiceStep
from warwright.dice.distribution import Chances

MOST_PRUNED = 2e-11
"""The most chance that may be lost in all, by leaving out unlikely ways for a fight to go."""

_MEANS_WITHIN = 5e-10
_ROUNDING = 1e-14
_USUAL_TEST = 7
_MOST_ENDS = 3_000_000
_MOST_BYTES = 120_000_000
"""Of the tables of `Runs`, past which a fight is left to `Ways`."""
_CAUTION = 40
"""Ways are pruned below the spare chance, divided by this and by the states that are fighting."""
_MOST_CAUTION = 1e9


class _Ends(NamedTuple):
    layers: Chances
    """The chance of each position: by the sum of the sides that broke, and then by code."""
    wins: Chances


class Forward:
    def __init__(self, chain: Chain) -> None:
        self._chain = chain
        self._rounds: dict[tuple[int, int], Ways | Runs] = {}
        self._highest: dict[DiceStep, int] = defaultdict(lambda: _USUAL_TEST)
        self._over = np.flatnonzero(chain.destroyed)
        self._verdicts = Verdicts(chain)
        self._by_runs = False
        self._effort = Effort(chain)
        models = max(sum(p.models for p in chain.pools if chain.pools[p].side is s) for s in Side)
        self._spare = min(MOST_PRUNED, _MEANS_WITHIN / models)
        """The chance that may still be pruned. It must not move the mean survivors either."""
        self._caution = _CAUTION
        self._suits = (WAYS_TO_BREAK + chain.codes) * prod(chain.shape) <= _MOST_ENDS

    def play(self, number: int, last: int, masses: dict[int, Chances]) -> int:
        """Play rounds from `number` to `last`, while they suit and anybody fights on.

        `masses` is by code of the flags, and is brought up to date. Returns the next round.
        """
        keep_the_heap()
        self._by_runs = suits_runs(self._chain, masses, number - 1)
        while self._suits and masses and number <= last:
            reached = float(sum(mass.sum() for mass in masses.values()))
            # Past the listed rounds, what is left may be pruned all at once.
            if reached < (_ROUNDING if number <= LISTED_ROUNDS else max(self._spare, _ROUNDING)):
                masses.clear()
                break
            try:
                ends = self._pruned_round(number, masses, reached)
            except (TooWideError, UntraceableError):
                self._suits = False
                break
            masses.clear()
            masses.update(self._record(ends, reached))
            number += 1
            self._suits = bool(masses) and self._effort.goes_on(number, last, masses)
        return number

    def _pruned_round(self, number: int, masses: dict[int, Chances], reached: float) -> _Ends:
        """What a round prunes is missing from its total. If that is too much, play it again."""
        # Even a round that is hardly ever reached is listed, and should be near the truth.
        spare = max(min(self._spare, reached / 10), reached * _ROUNDING)
        states = sum(np.count_nonzero(mass > spare * 1e-6) for mass in masses.values())
        while self._caution < _MOST_CAUTION:
            try:
                ends = self._round(number, masses, spare / (max(states, 1) * self._caution))
            except HighTestError as error:
                self._highest[error.step] = 2 * error.highest
                self._rounds.clear()
                continue
            except TooManyWaysError:
                self._effort.split()
                continue
            except TooWideError:
                if not self._by_runs:
                    raise
                self._by_runs = False
                self._rounds.clear()
                continue
            pruned = reached - float(ends.layers.sum())
            if pruned <= max(self._spare / 2, reached * _ROUNDING):
                self._spare -= pruned
                return ends
            self._caution *= 10
        raise TooWideError

    def _round(self, number: int, masses: dict[int, Chances], unlikely: float) -> _Ends:
        chain = self._chain
        layers = np.zeros((WAYS_TO_BREAK + chain.codes, prod(chain.shape)))
        wins, endings, scored = np.zeros(2), [], set()
        for code, mass in masses.items():
            player = self._player(number, code)
            scored.add(player.plan.margin is not None)
            if isinstance(player, Ways):
                wins += self._by_ways(player, mass.ravel(), unlikely, layers)
            else:
                endings.append(player.play(mass.ravel(), unlikely))
                if sum(n.size for n in self._rounds.values() if isinstance(n, Runs)) > _MOST_BYTES:
                    raise TooWideError
        if len(scored) > 1:
            raise UntraceableError
        wins += self._verdicts.add_up((batch for each in endings for batch in each), layers)
        return _Ends(layers, wins if True in scored else self._outright(layers))

    def _by_ways(self, ways: Ways, mass: Chances, unlikely: float, layers: Chances) -> Chances:
        wins, occupied = np.zeros(2), np.flatnonzero(mass > unlikely)
        for states in np.array_split(occupied, self._effort.parts):
            wins += ways.play(states, mass.take(states), unlikely, layers.ravel())
            self._effort.spend(ways.work)
        return wins

    def _player(self, number: int, code: int) -> Ways | Runs:
        chain = self._chain
        key = min(number, chain.melee.last_distinct_round), code
        if key not in self._rounds:
            plan = Plan(chain, number, code, self._highest)
            # Tables are worth making only for the round that comes again and again.
            if self._by_runs and number >= chain.melee.last_distinct_round:
                self._rounds[key] = Runs(chain, plan, self._verdicts)
            else:
                self._rounds[key] = Ways(chain, plan)
        return self._rounds[key]

    def _outright(self, layers: Chances) -> Chances:
        """The chances that A and that B win a round by beating the other side alone."""
        over, broken = layers[:, self._over], np.arange(len(layers))
        broken[WAYS_TO_BREAK:] = 0
        beaten = self._chain.destroyed.ravel()[self._over] | broken[:, None]
        chances = tallied(broken, layers.sum(axis=1) - over.sum(axis=1), WAYS_TO_BREAK)
        chances += tallied(beaten.ravel(), over.ravel(), WAYS_TO_BREAK)
        return chances[[Side.B, Side.A]]

    def _record(self, ends: _Ends, reached: float) -> dict[int, Chances]:
        chain = self._chain
        ended, going_on = ends.layers[:WAYS_TO_BREAK], ends.layers[WAYS_TO_BREAK:]
        _, a, b, both = ended.sum(axis=1).tolist()
        chain.rounds.append([reached, *ends.wins.tolist(), a + both, b + both])
        ended[0, self._over] = going_on[:, self._over].sum(axis=0)
        going_on[:, self._over] = 0.0
        chain.ended += ended.reshape(chain.ended.shape)
        return {n: mass.reshape(chain.shape) for n, mass in enumerate(going_on) if mass.max()}
