"""What losing a round does to a unit: a Break test, or wounds in place of one.

A game describes this once, as a `Morale`. `fight` turns that into steps with `break_test` and
`loss_steps`, and a battle throws the dice that `worst_defeat` gives.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from warwright.combat.counts import Count, everywhere, least, most, pick
from warwright.combat.joined import UnitTrack
from warwright.combat.state import BROKEN, MARGIN, Side, State
from warwright.combat.steps import Rolls, Step, Test
from warwright.core.rules.effects import ANY_NUMBER
from warwright.dice.notation import TWO_D6
from warwright.dice.rolls import HIT, NOTHING, Tree, roll, score

# A formula gives a test as one number: the most that 2D6 may show, plus any of these.
RE_ROLL = 16
LOWEST_TWO_OF_THREE = 32
HIGHEST_TWO_OF_THREE = 64
RE_ROLL_A_PASS = 128


class Loss(NamedTuple):
    """Wounds that a beaten unit takes in place of a Break test, as by Unstable."""

    name: str
    reads: Callable[[State, Count], tuple[Count, ...]]
    """Takes the state and the margin of defeat. The last count is 0 if nothing is lost."""
    wounds: Rolls


class Defeat(NamedTuple):
    """The dice for one lost round. The unit breaks unless `test` comes to 0."""

    test: Tree
    needs: int
    wounds: Tree


class Morale(ABC):
    """One unit's formulas for a round that it loses to one enemy."""

    test_name: str
    track: UnitTrack
    may_break: bool
    losses: Sequence[Loss]

    @abstractmethod
    def test_number(self, state: State, lost_by: Count, modifier: int = 0) -> Count:
        """The Break test as a number for `packed_test`, or 0 if none is taken."""


def packed_test(name: str, packed: int, failed: Tree = HIT) -> Tree:
    """The dice of a test that is given as one number. 0 stands for no test."""
    if not packed:
        return NOTHING
    needs, spare = packed % RE_ROLL, bool(packed & HIGHEST_TWO_OF_THREE)
    dice = TWO_D6.with_spare(spare - bool(packed & LOWEST_TWO_OF_THREE))
    again = [n for n in dice.chances if packed & (RE_ROLL_A_PASS if n <= needs else RE_ROLL)]
    return roll(name, dice, lambda shown: NOTHING if shown <= needs else failed, again)


_cached_test = cache(packed_test)


def final_margin(state: State, margin: Count) -> Count:
    """A's margin, corrected so that a side that is wiped out loses whatever it scored."""
    a, b = state.standing(Side.A), state.standing(Side.B)
    if not everywhere(b):
        margin = most(margin, pick(b, -ANY_NUMBER, 1))
    if not everywhere(a):
        margin = least(margin, pick(a, ANY_NUMBER, pick(b, -1, 0)))
    return margin


def lost_by(state: State, side: Side) -> Count:
    """How far a side lost the round: 0 or less if it did not."""
    return -state[MARGIN] if side is Side.A else state[MARGIN]


def break_test(morales: Sequence[Morale]) -> Test:
    """The loser's test, as one step. It reads one number, which is negative if B is the loser."""
    testing = {morale.track.side: morale for morale in morales if morale.may_break}

    def reads(state: State) -> tuple[Count]:
        signed: Count = 0
        for side, morale in testing.items():
            margin = lost_by(state, side)
            number = morale.test_number(state, margin) * ((margin > 0) & state.standing(side))
            signed = signed + number if side is Side.A else signed - number
        return (signed,)

    def result(signed: int) -> Tree:
        loser = Side.A if signed > 0 else Side.B
        return packed_test(morales[0].test_name, abs(signed), score(loser))

    return Test("break test", BROKEN, reads, result)


def loss_steps(morales: Sequence[Morale]) -> list[Step]:
    def steps(track: UnitTrack, loss: Loss) -> list[Step]:
        return track.lose(loss.name, lambda s: loss.reads(s, lost_by(s, track.side)), loss.wounds)

    return [step for m in morales for loss in m.losses for step in steps(m.track, loss)]


def worst_defeat(against: Sequence[tuple[Morale, State]], margin: int) -> Defeat:
    """For a unit in a battle, given its morale and the state against each enemy that it fights."""
    packed = min([int(m.test_number(state, margin)) if m.may_break else 0 for m, state in against])
    wounds: Tree = NOTHING
    if losses := [(loss.reads(state, margin), loss) for m, state in against for loss in m.losses]:
        counts, loss = max(losses, key=lambda each: each[0][-1])
        wounds = loss.wounds(*map(int, counts))
    return Defeat(_cached_test(against[0][0].test_name, packed), packed % RE_ROLL, wounds)
