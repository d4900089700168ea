"""Plays the steps of a `Melee` with real dice. It is the slow, obvious check on `combat/exact`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from warwright.combat.blows import wounds_after_blows
from warwright.combat.state import BROKEN, CAUGHT, Flag, Side, State, Track
from warwright.combat.steps import AtOnce, DiceStep, Heal, Lose, Melee, SetFlag, Step, Strike
from warwright.dice.rolled import Roller
from warwright.dice.rolls import Tree


class Played(NamedTuple):
    """How one rolled fight ended."""

    beaten: int
    """The sum of the sides that broke or were destroyed; 0 if it is undecided."""
    broken: int
    caught: bool
    rounds: int
    survivors: dict[Side, int]


class RolledFight:
    """A fight in progress. It keeps the trees that it builds, so `play` it as often as needed."""

    def __init__(self, melee: Melee, roller: Roller) -> None:
        self.melee = melee
        self.roller = roller
        self._pools = melee.pools()
        self._rounds: dict[tuple[int, ...], Sequence[Step]] = {}
        self._trees: dict[tuple[object, ...], Tree] = {}

    def play(self, most_rounds: int) -> Played:
        melee = self.melee
        state = self._begin({t: t.start for t in melee.tracks}, {f: f.start for f in melee.lasting})
        self._run(melee.before, state)
        number = beaten = 0
        while not beaten and number < most_rounds:
            number += 1
            state = self.play_round(number, state)
            beaten = state[BROKEN] | sum(side for side in Side if not state.standing(side))
        broken = state[BROKEN]
        if broken in tuple(Side) and all(state.standing(side) for side in Side):
            state = self._begin(state.positions, {BROKEN: broken})
            self._run(melee.pursuit, state)
        survivors = {
            side: sum(state.models(track) for track in melee.tracks if track.side is side)
            for side in Side
        }
        return Played(beaten, broken, bool(state[CAUGHT]), number, survivors)

    def play_round(self, number: int, before: State) -> State:
        """The state at the end of a round, from that at the end of the last."""
        flags = {flag: int(before[flag]) for flag in self.melee.lasting}
        key = (min(number, self.melee.last_distinct_round), *flags.values())
        if key not in self._rounds:
            self._rounds[key] = self.melee.round(key[0], flags)
        state = self._begin(before.positions, flags)
        self._run(self._rounds[key], state)
        return state

    def _begin(self, positions: dict[Track, int], flags: dict[Flag, int]) -> State:
        began = State(self._pools, {t: max(0, n) for t, n in positions.items()}, flags, None)
        return State(self._pools, dict(began.positions), dict(flags), began)

    def _run(self, steps: Sequence[Step], state: State) -> None:
        for step in steps:
            if isinstance(step, SetFlag):
                state.flags[step.flag] = int(step.value(state))
                continue
            together = step.steps if isinstance(step, AtOnce) else (step,)
            ready = [(one, *self._read(one, state)) for one in together]
            for one, tree, exposed in ready:
                self._apply(one, tree, exposed, state)

    def _read(self, step: DiceStep, state: State) -> tuple[Tree, int]:
        counts = [int(count) for count in step.reads(state)]
        exposed = state.exposed(step.target) if isinstance(step, Strike) else 0
        key = (step, exposed, *counts)
        tree = self._trees.get(key)
        if tree is None:
            if isinstance(step, Strike):
                tree = step.blows(step.target.pools[exposed], *counts)
            else:
                tree = (step.wounds if isinstance(step, Lose | Heal) else step.result)(*counts)
            self._trees[key] = tree
        return tree, exposed

    def _apply(self, step: DiceStep, tree: Tree, exposed: int, state: State) -> None:
        if isinstance(step, Strike):
            state.positions[step.target] = self._strike(step, tree, exposed, state)
        elif isinstance(step, Lose):
            left = state.positions[step.target]
            state.positions[step.target] = max(left - self.roller.total(tree), min(left, 0))
        elif isinstance(step, Heal):
            healed = state.positions[step.target] + self.roller.total(tree)
            state.positions[step.target] = min(healed, step.target.top)
        else:
            state.flags[step.flag] = state[step.flag] + self.roller.total(tree)

    def _strike(self, step: Strike, tree: Tree, exposed: int, state: State) -> int:
        track = step.target
        pool = track.pools[exposed]
        left: int = state.positions[track]
        floor = track.floors[pool]
        remembers = pool is track.pools[-1] and step.overkill
        lowest = min(left, -step.overkill if remembers else floor)
        spills = step.spills or bool(remembers and pool.models == 1)
        blows = self.roller.blows(tree)
        return floor + wounds_after_blows(
            left - floor, blows, pool.wounds, lowest - floor, spills=spills
        )
