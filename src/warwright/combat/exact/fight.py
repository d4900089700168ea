"""The exact odds of a whole fight."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from warwright.combat.counts import Count
from warwright.combat.exact.chain import OVER, Chain
from warwright.combat.exact.direct import Direct
from warwright.combat.exact.forward import Forward
from warwright.combat.exact.moves import tabulate
from warwright.combat.exact.outlook import suits_runs, suits_ways
from warwright.combat.exact.spread import Spread
from warwright.combat.exact.sweep import LISTED_ROUNDS, Sweep, check_size, check_work
from warwright.combat.exact.tables import UNOCCUPIED
from warwright.combat.state import BROKEN, CAUGHT, Side
from warwright.combat.steps import Melee
from warwright.dice.distribution import Chances, Distribution

_DIRECT_ROUNDS = 300
_FORWARD_ROUNDS = 200
_STARTS_AT_A_TIME = 128


class FightOdds(NamedTuple):
    beaten: Sequence[float]
    """By the sum of the sides that broke or were destroyed. The first is `undecided`."""
    destroyed: dict[Side, float]
    caught: dict[Side, float]
    escaped: dict[Side, float]
    """These three divide the chance that a side alone is beaten."""
    both_destroyed: float
    """The part of `beaten[3]` in which nobody is left."""
    survivors: dict[Side, Distribution]
    rounds: list[Sequence[float]]
    """As `Chain.rounds`."""
    mean_rounds: float
    ended: Chances
    """As `Chain.ended`."""


def solve(melee: Melee, rounds: int | None = None) -> FightOdds:
    """Fight to the finish, or for `rounds` rounds."""
    chain = Chain(melee)
    masses = _first_states(chain)
    direct, number = Direct(chain), 1
    while _goes_on(masses, number, rounds):
        # A fight that drags on is left to the sweep, which can tell a stalemate.
        reached = direct.play(number, rounds or _DIRECT_ROUNDS, masses)
        if reached > number:
            number = reached
        elif number == 1 or (
            number < melee.last_distinct_round and not _suits_forward(chain, masses, number)
        ):
            masses = _one_round(chain, number, masses)
            number += 1
        else:
            masses = _to_the_end(chain, masses, number, rounds)
            break
    for mass in masses.values():
        chain.ended[0] += mass
    return _summed_up(chain)


def _goes_on(masses: dict[int, Chances], number: int, rounds: int | None) -> bool:
    return (rounds is None or number <= rounds) and sum(m.sum() for m in masses.values()) > OVER


def _to_the_end(
    chain: Chain, masses: dict[int, Chances], number: int, rounds: int | None
) -> dict[int, Chances]:
    """Play the rest of a fight, and return what is left undecided."""
    if number != rounds:
        check_size(chain, None if rounds is None else rounds - number + 1)
    listed = max(number, LISTED_ROUNDS) if rounds is None else rounds
    if _suits_forward(chain, masses, number):
        number = Forward(chain).play(number, rounds or _FORWARD_ROUNDS, masses)
    while _goes_on(masses, number, rounds):
        if number < chain.melee.last_distinct_round or number == rounds:
            masses = _one_round(chain, number, masses)
            number += 1
        else:
            waiting = np.zeros((chain.codes, *chain.shape))
            for code in list(masses):
                waiting[code] = masses.pop(code)
            Sweep(chain, waiting, number, None if rounds is None else rounds - number + 1).run()
    chain.later_rounds += sum(summary[0] for summary in chain.rounds[listed:])
    del chain.rounds[listed:]
    return masses


def _suits_forward(chain: Chain, masses: dict[int, Chances], number: int) -> bool:
    return any(suits(chain, masses, number - 1) for suits in (suits_ways, suits_runs))


def _first_states(chain: Chain) -> dict[int, Chances]:
    melee = chain.melee
    start = tuple(track.start for track in melee.tracks)
    flags = {flag: flag.start for flag in melee.lasting}
    chances = {chain.code(flags): 1.0}
    if melee.before:
        starts = chain.positions([np.array([position]) for position in start])
        spread = Spread(chain.tables, chain.pools, starts, flags)
        spread.run(melee.before)
        codes = np.asarray(chain.code(spread.state.flags))
        chances = {n: p for n, p in enumerate(spread.tally(codes, chain.codes).tolist()) if p}
    masses = {code: np.zeros(chain.shape) for code in chances}
    for code, chance in chances.items():
        masses[code][start] = chance
    return masses


def _one_round(chain: Chain, number: int, masses: dict[int, Chances]) -> dict[int, Chances]:
    after: dict[int, Chances] = {}
    summary = np.zeros(5)
    for code, mass in masses.items():
        occupied = np.nonzero(mass > UNOCCUPIED)
        for first in range(0, len(occupied[0]), _STARTS_AT_A_TIME):
            starts = [column[first : first + _STARTS_AT_A_TIME] for column in occupied]
            moves = tabulate(chain, number, code, starts)
            if number == 1 and len(occupied[0]) == 1:
                reachable = max([np.count_nonzero(m) for m in moves.going_on.values()], default=1)
                check_work(int(reachable), moves.widest)
                chain.ways = max(chain.ways, moves.widest)
            chances = mass[tuple(starts)]
            summary += moves.summary(chain, len(chances)) @ chances
            moves.record_breaks(chain, chances)
            for later, layer in moves.going_on.items():
                if later not in after:
                    after[later] = np.zeros(chain.shape)
                after[later][moves.box] += (layer @ chances).reshape(moves.shape)
    over = chain.destroyed != 0
    for mass in after.values():
        chain.ended[0] += mass * over
        mass[over] = 0.0
    chain.rounds.append(summary.tolist())
    return {code: mass for code, mass in after.items() if mass.any()}


def _caught(chain: Chain, side: Side) -> float:
    if not chain.melee.pursuit:
        return 0.0
    fleeing = chain.ended[side] * (chain.destroyed == 0)
    occupied = np.nonzero(fleeing)
    if not len(occupied[0]):
        return 0.0
    caught = 0.0
    for first in range(0, len(occupied[0]), 20_000):
        starts = [column[first : first + 20_000] for column in occupied]
        spread = Spread(chain.tables, chain.pools, chain.positions(starts), {BROKEN: side})
        spread.run(chain.melee.pursuit)
        caught += float(spread.by_start(spread.state[CAUGHT] > 0) @ fleeing[tuple(starts)])
    return caught


def _summed_up(chain: Chain) -> FightOdds:
    destroyed = chain.destroyed.ravel()
    beaten = [0.0] * 4
    wiped = [0.0] * 4
    layers = chain.ended if chain.ended[1:].any() else chain.ended[:1]
    for broken, layer in enumerate(layers):
        for gone, chance in enumerate(np.bincount(destroyed, layer.ravel(), 4).tolist()):
            beaten[broken | gone] += chance
            wiped[gone] += chance if broken | gone == gone else 0.0
    survivors = {}
    tracks = chain.melee.tracks
    for side in Side:
        others = [axis for axis, track in enumerate(tracks, 1) if track.side is not side]
        models: Count = sum([chain.everywhere.models(t) for t in tracks if t.side is side])
        chances = layers.sum(axis=(0, *others))
        survivors[side] = Distribution(np.bincount(models.ravel(), chances.ravel()))
    caught = {side: _caught(chain, side) for side in Side}
    return FightOdds(
        beaten=beaten,
        destroyed={side: wiped[side] for side in Side},
        caught=caught,
        escaped={side: max(0.0, beaten[side] - wiped[side] - caught[side]) for side in Side},
        both_destroyed=wiped[3],
        survivors=survivors,
        rounds=chain.rounds,
        mean_rounds=sum([summary[0] for summary in chain.rounds]) + chain.later_rounds,
        ended=chain.ended,
    )
