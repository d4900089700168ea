"""Combat results, tests on 2D6, and flight and pursuit."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from warwright.combat.counts import Count, everywhere, least, most, pick
from warwright.combat.state import BROKEN, MARGIN, Side, State
from warwright.combat.steps import Test
from warwright.core.rules.effects import ANY_NUMBER
from warwright.dice.exact import Reckoner
from warwright.dice.notation import TWO_D6, Dice
from warwright.dice.rolls import HIT, NOTHING, Tree, roll, score


def settled(state: State, margin: Count) -> Count:
    """A's margin, once a side that is wiped out has lost whatever it scored."""
    a, b = state.standing(Side.A), state.standing(Side.B)
    if not everywhere(b):
        margin = most(margin, pick(b, -ANY_NUMBER, 1))
    if not everywhere(a):
        margin = least(margin, pick(a, ANY_NUMBER, pick(b, -1, 0)))
    return margin


def lost_by(state: State, side: Side) -> Count:
    """How far a side lost the round: 0 or less if it did not."""
    return -state[MARGIN] if side is Side.A else state[MARGIN]


def break_test(
    numbers: Mapping[Side, Callable[[State], Count]], test: Callable[[Side, int, Tree], Tree]
) -> Test:
    """The loser's test, as one step.

    `numbers` gives, for each side that can break, a number above 0 that `test` will understand,
    or 0 to skip the test. It counts only if that side lost and stands. `test` takes the side, its
    number and the tree to end in if it breaks.
    """

    def reads(state: State) -> tuple[Count]:
        signed: Count = 0
        for side, number in numbers.items():
            tests = (lost_by(state, side) > 0) & state.standing(side)
            counted = number(state) * tests
            signed = signed + counted if side is Side.A else signed - counted
        return (signed,)

    def result(signed: int) -> Tree:
        side = Side.A if signed > 0 else Side.B
        return test(side, abs(signed), score(side)) if signed else NOTHING

    return Test("break test", BROKEN, reads, result)


def roll_under(
    name: str, number: int, failed: Tree = HIT, *, dice: Dice = TWO_D6, reroll: bool = False
) -> Tree:
    """Nothing on a roll of `number` or less, and otherwise `failed`. `reroll` is of a failure."""
    again = range(number + 1, 100) if reroll else ()
    return roll(name, dice, lambda shown: NOTHING if shown <= number else failed, again)


def chase(flight: Dice, pursuit: Dice) -> Tree:
    """1 if the pursuers equal or beat the fleeing unit's roll."""

    def pursue(fled: int) -> Tree:
        return roll("pursuit", pursuit, lambda pursued: HIT if pursued >= fled else NOTHING)

    return roll("flight", flight, pursue)


def chance_of_nothing(tree: Tree) -> float:
    """The chance that a tree comes to 0: that a test is passed."""
    return float(Reckoner().chances(tree)[0])


def chance_of_reaching(dice: Dice, number: float) -> float:
    """The chance that dice come to `number` or more."""
    return min(1.0, sum([chance for shown, chance in dice.chances.items() if shown >= number], 0.0))
