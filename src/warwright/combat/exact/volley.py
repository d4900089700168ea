"""The exact odds of one side's attacks."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from warwright.combat.counts import Count
from warwright.combat.exact.chain import SMALLER
from warwright.combat.exact.spread import MOST_ENTRIES, Spread, TooWideError
from warwright.combat.exact.tables import Tables, distinct
from warwright.combat.sequence import AttackSteps
from warwright.combat.state import Flag, Side, State
from warwright.combat.steps import AtOnce, DiceStep, Melee, SetFlag, Step, Strike, Test
from warwright.core.errors import too_big
from warwright.dice.distribution import Chances, Distribution
from warwright.dice.labels import LabelCounter
from warwright.dice.rolls import Tree

_DAMAGE = Flag("damage")


class VolleyOdds(NamedTuple):
    damage: Distribution
    lost: Distribution
    slain: Distribution
    destroyed: float


def solve_volley(melee: Melee) -> VolleyOdds:
    """What the first round's steps do to side B."""
    steps, tables = _first_round(melee), Tables()
    targets = [track for track in melee.tracks if track.side is Side.B]
    real = _spread(melee, tables, steps, trims=True)
    # The same blows again, at a target that never runs out of wounds.
    bottomless = _spread(melee, tables, [_as_damage(step) for step in steps], trims=False)
    return VolleyOdds(
        damage=_distribution(bottomless, bottomless.state[_DAMAGE]),
        lost=_distribution(real, sum(real.state.lost(track) for track in targets)),
        slain=_distribution(real, sum(real.state.slain(track) for track in targets)),
        destroyed=float(real.by_start(real.state.standing(Side.B) == 0)[0]),
    )


def attack_steps(melee: Melee) -> AttackSteps:
    """The first round's attacks at side B, step by step. Build `melee` inside `labelling()`."""
    spread, counter = _spread(melee, Tables(), (), trims=False), LabelCounter()
    thrown: list[tuple[Tree, float]] = []
    for step in map(_as_damage, _first_round(melee)):
        for test in step.steps if isinstance(step, AtOnce) else [step]:
            if isinstance(test, Test):
                keys, codes, index_of = distinct(test.reads(spread.state))
                chances = spread.tally(index_of[codes], len(keys)).tolist()
                thrown += [(test.result(*k), p) for k, p in zip(keys, chances, strict=True) if p]
        _run(spread, [step])
    return AttackSteps(**counter.weighted(thrown))


def wounds_lost(melee: Melee) -> Chances:
    """`VolleyOdds.lost` alone, in half the time."""
    spread = _spread(melee, Tables(), _first_round(melee), trims=True)
    lost = sum(spread.state.lost(track) for track in melee.tracks if track.side is Side.B)
    return _distribution(spread, lost).pmf


def _first_round(melee: Melee) -> list[Step]:
    return [*melee.before, *melee.round(1, {flag: flag.start for flag in melee.lasting})]


def _spread(melee: Melee, tables: Tables, steps: Sequence[Step], *, trims: bool) -> Spread:
    starts = {track: np.array([track.start], np.int32) for track in melee.tracks}
    flags = {flag: flag.start for flag in melee.lasting}
    spread = Spread(tables, melee.pools(), starts, flags, trims=trims)
    _run(spread, steps)
    return spread


def _run(spread: Spread, steps: Sequence[Step]) -> None:
    try:
        spread.run(steps)
    except TooWideError:
        raise too_big("", f"these attacks can go over {MOST_ENTRIES:,} ways", SMALLER) from None


def _as_damage(step: Step) -> Step:
    if isinstance(step, AtOnce):
        return AtOnce([_counted(one) for one in step.steps])
    return step if isinstance(step, SetFlag) else _counted(step)


def _counted(step: DiceStep) -> DiceStep:
    if not isinstance(step, Strike) or step.target.side is not Side.B:
        return step

    def reads(state: State) -> tuple[Count, ...]:
        return state.exposed(step.target), *step.reads(state)

    def blows(exposed: int, *counts: int) -> Tree:
        return step.blows(step.target.pools[exposed], *counts)

    return Test(step.name, _DAMAGE, reads, blows)


def _distribution(spread: Spread, values: Count) -> Distribution:
    chances = spread.tally(np.maximum(values, 0) + np.zeros(1, np.intp), 1)
    return Distribution(chances[: chances.nonzero()[0][-1] + 1])
