"""Trees of rolls: what is thrown, and what follows from each result.

A tree comes to a whole number: wounds, hits, or 1 for a failed test. It only describes.
`exact.py` reckons its chances and `rolled.py` throws it, so the two cannot drift apart.

Nodes are compared by identity, and are plain classes because thousands are made for one fight.
Build a tree once and reuse it: its chances are then reckoned once.
"""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Mapping
from typing import ClassVar, TypeAlias

from warwright.dice.notation import D6, Dice


class Score:
    """A fixed amount. Against a model it is one blow, which matters where blows do not spill."""

    __slots__ = ("amount",)

    def __init__(self, amount: int) -> None:
        self.amount = amount


class Roll:
    """Throw dice, throw them once more on a total in `reroll`, and follow that total's branch."""

    __slots__ = ("branches", "dice", "name", "reroll")

    def __init__(
        self, name: str, dice: Dice, branches: Mapping[int, Tree], reroll: Container[int] = ()
    ) -> None:
        self.name = name
        self.dice = dice
        self.branches = branches
        self.reroll = reroll


class Repeat:
    """The same tree several times over, added up. Make one with `repeat`."""

    __slots__ = ("each", "times")

    def __init__(self, times: int, each: Tree) -> None:
        self.times = times
        self.each = each


class Total:
    """Several trees in order, added up."""

    __slots__ = ("parts",)
    label: ClassVar[str] = ""
    """A subclass with a label is counted each time that a throw reaches it: see `labels.py`."""

    def __init__(self, parts: Iterable[Tree]) -> None:
        self.parts = tuple(parts)


class Then:
    """A tree chosen by what another came to. Only the chosen tree counts."""

    __slots__ = ("first", "follow")

    def __init__(self, first: Tree, follow: Callable[[int], Tree]) -> None:
        self.first = first
        self.follow = follow


Tree: TypeAlias = Score | Roll | Repeat | Total | Then

NOTHING = Score(0)
HIT = Score(1)


def score(amount: int) -> Score:
    """A fixed amount, never below 0."""
    return NOTHING if amount <= 0 else HIT if amount == 1 else Score(amount)


def roll(
    name: str, dice: Dice, follow: Callable[[int], Tree] = score, reroll: Container[int] = ()
) -> Tree:
    """Throw `dice` and go on by their total. A constant is not thrown."""
    if not dice.sides:
        return follow(max(0, dice.plus))
    return Roll(name, dice, {total: follow(total) for total in dice.chances}, reroll)


def repeat(times: int, each: Tree) -> Tree:
    if times <= 0 or each is NOTHING:
        return NOTHING
    return each if times == 1 else Repeat(times, each)


def repeat_rolled(name: str, times: Dice, each: Tree) -> Tree:
    """`each` a random number of times, as for D6 attacks."""
    return roll(name, times, lambda count: repeat(count, each))


def total(parts: Iterable[Tree]) -> Tree:
    kept: list[Tree] = []
    for part in parts:
        if kept and (more := _repeats(part))[1] is (last := _repeats(kept[-1]))[1]:
            # One run of like attacks is quicker to reckon than two.
            kept[-1] = Repeat(last[0] + more[0], more[1])
        elif part is not NOTHING:
            kept.append(part)
    return NOTHING if not kept else kept[0] if len(kept) == 1 else Total(kept)


def _repeats(tree: Tree) -> tuple[int, Tree]:
    return (tree.times, tree.each) if isinstance(tree, Repeat) else (1, tree)


def with_parts(tree: Tree, change: Callable[[Tree], Tree]) -> Tree:
    """A tree with each of the trees that it leads to changed."""
    if isinstance(tree, Score):
        return tree
    if isinstance(tree, Roll):
        branches = {face: change(branch) for face, branch in tree.branches.items()}
        return Roll(tree.name, tree.dice, branches, tree.reroll)
    if isinstance(tree, Repeat):
        return Repeat(tree.times, change(tree.each))
    if isinstance(tree, Then):
        return Then(tree.first, lambda amount: change(tree.follow(amount)))
    return type(tree)(map(change, tree.parts))


def on_d6(name: str, needs: int, passed: Tree = HIT, failed: Tree = NOTHING) -> Tree:
    """One die that must show `needs` or more."""
    return roll(name, D6, lambda face: passed if face >= needs else failed)
