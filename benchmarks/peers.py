"""W1 to W4 in icepool and dyce, each the quickest way that we found.

Both build each volley from the one before, work out each state's next step once, and strike one
side at a time. dyce's `expand` is avoided in fights: by default it drops unlikely branches, and
its `from_counts` is quicker. `float_loop` is no library's method: it takes dyce's dice and runs
the fight itself in floats, to show how much of the gap is due to exact integers.
"""

from __future__ import annotations

from collections import defaultdict
from fractions import Fraction
from functools import cache
from math import lcm

import icepool
from dyce import H
from workloads import Troops

Survivors = dict[tuple[int, int], float]

# Neither library can run a fight of 1,600 states to its very end in minutes. This many rounds
# leave under 1e-10 of W3's chance undecided.
ENOUGH_ROUNDS = 32


def _kills(striker: Troops, target: Troops) -> dict[int, int]:
    chance = Fraction((7 - striker.hit) * (7 - striker.wound) * (target.save - 1), 216)
    return {0: chance.denominator - chance.numerator, 1: chance.numerator}


def _volleys(attack, nothing, models):
    model, volleys = attack + attack, [nothing]
    for _ in range(models):
        volleys.append(volleys[-1] + model)
    return volleys


def icepool_volley() -> list[float]:
    hits = icepool.d6.reroll([1], depth=1).map(lambda face: 2 if face == 6 else int(face >= 3))
    hit = icepool.Die({0: 2, 1: 1}) @ (icepool.d(3) @ icepool.Die({0: 1, 1: 5}))
    total = 60 @ (hits @ hit).simplify()
    return [total.quantity(n) / total.denominator() for n in range(361)]


def _mixed(weighted: list[tuple[H, int]]) -> H:
    common = lcm(*(h.total for h, _ in weighted))
    scaled = ((h, weight * (common // h.total)) for h, weight in weighted)
    return H.from_counts((n, count * scale) for h, scale in scaled for n, count in h.items())


def dyce_volley() -> list[float]:
    def repeated(times: dict[int, int], each: H) -> H:
        return _mixed([(n @ each if n else H({0: 1}), w) for n, w in times.items()]).lowest_terms()

    hit = repeated({0: 2, 1: 1}, repeated({1: 1, 2: 1, 3: 1}, H({0: 1, 1: 5})))
    total = attack = repeated({0: 8, 1: 21, 2: 7}, hit)
    for _ in range(59):
        total += attack
    ways = total.total
    return [total[n] / ways for n in range(361)]


def icepool_duel(a: Troops, b: Troops, rounds: int | None) -> Survivors:
    by_a = _volleys(icepool.Die(_kills(a, b)), icepool.Die([0]), a.models)
    by_b = _volleys(icepool.Die(_kills(b, a)), icepool.Die([0]), b.models)

    @cache
    def a_strikes(x, y):
        left = (y - by_a[x]).clip(0, None)
        return icepool.Die({(x, n): ways for n, ways in left.items()}) if y else (x, y)

    @cache
    def b_strikes(x, y):
        left = (x - by_b[y]).clip(0, None)
        return icepool.Die({(n, y): ways for n, ways in left.items()}) if x else (x, y)

    state = icepool.Die([(a.models, b.models)])
    for _ in range(rounds or ENOUGH_ROUNDS):
        state = state.map(a_strikes, star=True).map(b_strikes, star=True)
    return {left: ways / state.denominator() for left, ways in state.items()}


def dyce_duel(a: Troops, b: Troops, rounds: int | None) -> Survivors:
    by_a = _volleys(H(_kills(a, b)), H({0: 1}), a.models)
    by_b = _volleys(H(_kills(b, a)), H({0: 1}), b.models)

    @cache
    def a_strikes(x, y):
        return H.from_counts(((x, max(y - n, 0)), ways) for n, ways in by_a[x].items())

    @cache
    def b_strikes(x, y):
        return H.from_counts(((max(x - n, 0), y), ways) for n, ways in by_b[y].items())

    state = H({(a.models, b.models): 1})
    for _ in range(rounds or ENOUGH_ROUNDS):
        for strikes in (a_strikes, b_strikes):
            state = _mixed([(strikes(*left), ways) for left, ways in state.items()])
    total = state.total
    return {left: ways / total for left, ways in state.items()}


def float_loop(a: Troops, b: Troops, rounds: int | None) -> Survivors:
    def chances(striker, target):
        volleys = _volleys(H(_kills(striker, target)), H({0: 1}), striker.models)
        return [[(n, ways / h.total) for n, ways in h.items()] for h in volleys]

    state = {(a.models, b.models): 1.0}
    for volleys in [chances(a, b), chances(b, a)] * (rounds or ENOUGH_ROUNDS):
        after: Survivors = defaultdict(float)
        for (striker, target), chance in state.items():
            if chance > 1e-18:
                for kills, share in volleys[striker]:
                    after[target - kills if target > kills else 0, striker] += chance * share
        state = after
    return state
