"""W1 to W4 of `tests/cases/workloads.json`, on the kernels that the commands use."""

from __future__ import annotations

from random import Random
from typing import NamedTuple

import numpy as np

from warwright.combat.attack import AttackRolls, AttackStyle, DieCheck, attack, needs
from warwright.combat.exact.fight import FightOdds, solve
from warwright.combat.exact.shift import Shift
from warwright.combat.exact.tables import Tables
from warwright.combat.state import Pool, Side, Track
from warwright.combat.steps import Melee, Strike
from warwright.core.rules.effects import Effect, Effects, Source, Trigger
from warwright.dice.distribution import Distribution
from warwright.dice.exact import distribution
from warwright.dice.notation import D3, ZERO, Dice
from warwright.dice.rolls import repeat


class Troops(NamedTuple):
    """Models with two attacks and one wound each. A save of 7 is none."""

    models: int
    hit: int
    wound: int
    save: int


W2 = Troops(20, 3, 4, 5), Troops(20, 4, 4, 4)
W2_ASYMMETRIC = Troops(20, 3, 4, 4), Troops(25, 4, 4, 5)
W3 = Troops(40, 3, 4, 5), Troops(40, 4, 4, 4)
ROUNDS = 5


def w4_units() -> list[Troops]:
    """100 different units, each of which meets all 100."""
    rolls = range(2, 7)
    every = [Troops(20, h, w, s) for h in rolls for w in rolls for s in range(3, 7)]
    Random(4).shuffle(every)
    return every


def _effects(*effects: Effect) -> Effects:
    return Effects(effects, lambda _: None)


def volley() -> Distribution:
    """W1."""
    source = Source("W1")
    own = _effects(
        Effect("re-roll hit 1s", ZERO, source),
        Effect("hits", Dice(plus=2), source, trigger=Trigger("hit", 6, 6)),
    )
    rolls = AttackRolls(*(DieCheck(needs(n)) for n in (3, 4, 5, 6)), damage=D3)
    one = attack(own, _effects(), lambda _: rolls, AttackStyle(ward_each_point=True))
    return distribution(repeat(60, one))


def duel(a: Troops, b: Troops, rounds: int | None) -> FightOdds:
    """W2 and W3: A strikes, and then B's survivors."""
    tracks = Track(Side.A, Pool("A", a.models, 1)), Track(Side.B, Pool("B", b.models, 1))
    steps = [_strike(a, b, *tracks), _strike(b, a, *reversed(tracks))]
    return solve(Melee(tracks, lambda *_: steps, last_distinct_round=1), rounds)


def matrix(units: list[Troops]) -> np.ndarray:
    """W4: the chance of each pair of survivors, for every unit against every unit.

    Each fight is worked out, but fights that share a strike go through its `Shift` together.
    """
    size = units[0].models + 1
    track = Track(Side.A, Pool("either", size - 1, 1))
    pairs = [(a, b) for a in units for b in units]
    tables = Tables()
    shifts: dict[int, Shift] = {}
    sides: list[dict[int, list[int]]] = [{}, {}]
    for fight, (a, b) in enumerate(pairs):
        for fights, striker, target in ((sides[0], a, b), (sides[1], b, a)):
            kills = (7 - striker.hit) * (7 - striker.wound) * (target.save - 1)
            fights.setdefault(kills, []).append(fight)
            if kills not in shifts:
                keys = [(0, 0, models) for models in range(size)]
                table = tables.table(_strike(striker, target, track, track), keys, size - 1)
                shifts[kills] = Shift(table, size)
    chances = np.zeros((len(pairs), size, size))
    chances[:, -1, -1] = 1.0
    for _ in range(ROUNDS):
        for fights, by_striker in zip(sides, (chances, chances.swapaxes(1, 2)), strict=True):
            for kills, rows in fights.items():
                before = by_striker[rows].swapaxes(0, 1)
                by_striker[rows] = shifts[kills].apply(before).swapaxes(0, 1)
    return chances


def _strike(striker: Troops, target: Troops, by: Track, at: Track) -> Strike:
    rolls = AttackRolls(*(DieCheck(needs(n)) for n in (striker.hit, striker.wound, target.save)))
    model = repeat(2, attack(_effects(), _effects(), lambda _: rolls))
    return Strike("blows", at, lambda state: (state.models(by),), lambda _, n: repeat(n, model))
