"""Tests on 2D6, and flight and pursuit."""

from __future__ import annotations

from warwright.dice.exact import ExactCalculator
from warwright.dice.notation import TWO_D6, Dice
from warwright.dice.rolls import HIT, NOTHING, Tree, roll


def roll_under(
    name: str, number: int, failed: Tree = HIT, *, dice: Dice = TWO_D6, reroll: bool = False
) -> Tree:
    """A test: 0 on `number` or less, and otherwise `failed`. `reroll` re-rolls a failure."""
    again = range(number + 1, 100) if reroll else ()
    return roll(name, dice, lambda shown: NOTHING if shown <= number else failed, again)


def catches(pursued: int, fled: int) -> bool:
    """Pursuers must equal or beat the fleeing unit's roll."""
    return pursued >= fled


def chase(flight: Dice, pursuit: Dice) -> Tree:
    """1 if the pursuers catch the fleeing unit."""

    def pursue(fled: int) -> Tree:
        return roll("pursuit", pursuit, lambda pursued: HIT if catches(pursued, fled) else NOTHING)

    return roll("flight", flight, pursue)


def chance_of_nothing(tree: Tree) -> float:
    """The chance that a tree comes to 0: that a test is passed."""
    return float(ExactCalculator().chances(tree)[0])


def chance_of_reaching(dice: Dice, number: float) -> float:
    """The chance that dice come to `number` or more."""
    return min(1.0, sum([chance for shown, chance in dice.chances.items() if shown >= number], 0.0))
