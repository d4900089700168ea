"""How long a fight is likely to go on, and which solver that suits. No answer depends on it."""

from __future__ import annotations

from math import inf, log, prod
from typing import NamedTuple

import numpy as np

from warwright.combat.exact.chain import Chain
from warwright.combat.state import Side
from warwright.dice.distribution import Chances

_ENDED = 1e-12
_LUCK = 1.3
"""A side that is being worn down may well last this much longer than its mean losses say."""

_FEW_STATES = 1_000
_FEW_WAYS = 400
_MANY_WAYS = 4_000
_MANY_POSITIONS = 3_500
_BADLY_HURT = 0.2
"""If a side has lost this share of its wounds so early, the fight will be short."""

_WORN = 0.18
"""Both sides must look set to lose this share of their wounds for `Runs` to be worth it."""
_FEW_WOUNDS = 30
_MOST_STATES_FOR_RUNS = 80_000


class Outlook(NamedTuple):
    lost: list[float]
    """The mean share of its wounds that each side has lost so far, where the fight goes on."""
    rounds: float
    """About how many more rounds there are to follow, if it goes on as it has."""
    fades: bool
    """Whether Break tests will end it before losses do."""


def outlook(chain: Chain, masses: dict[int, Chances], played: int) -> Outlook:
    mass = sum(masses.values(), np.zeros(chain.shape))
    reached, lost = float(mass.sum()), []
    for side in Side:
        tracks = [track for track in chain.melee.tracks if track.side is side]
        left = sum(float((mass * chain.grid[track]).sum()) for track in tracks) / reached
        lost.append(1 - left / max(sum(track.start for track in tracks), 1))
    by_wounds = _LUCK * (1 / max(lost) - 1) if max(lost) > 0 else inf
    by_breaking = log(_ENDED) / log(reached) - 1 if reached < 1 else inf
    return Outlook(lost, max(played * min(by_wounds, by_breaking), 0), by_breaking < by_wounds)


def suits_ways(chain: Chain, masses: dict[int, Chances], played: int) -> bool:
    """`Ways` is quicker than the sweep for many states, or a few rounds of many ways."""
    ways = chain.ways or _MANY_WAYS
    # The sweep plays each state once, and so is hard to beat in a long fight of simple rounds.
    if prod(chain.shape) >= _MANY_POSITIONS and (len(chain.shape) > 2 or ways >= _FEW_WAYS):
        return True
    if chain.states < _FEW_STATES or ways < _MANY_WAYS:
        return False
    return max(outlook(chain, masses, played).lost) > _BADLY_HURT


def suits_runs(chain: Chain, masses: dict[int, Chances], played: int) -> bool:
    """`Runs` tabulates every state, which pays only if the fight goes through many of them."""
    if not _FEW_STATES <= chain.states <= _MOST_STATES_FOR_RUNS:
        return False
    lost, rounds, _ = outlook(chain, masses, played)
    if min(lost) * (1 + rounds / played) < _WORN:
        return False
    if len(chain.shape) > 2:
        return rounds >= 1
    # With one track a side there is less to share, and `Ways` tabulates fewer throws.
    is_broad = min(chain.shape) >= _FEW_WOUNDS
    return rounds >= 2 and is_broad and not suits_ways(chain, masses, played)
