"""Looking through a tree of blows for the wounds and mortal wounds that are marked in it."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from warwright.dice.rolls import Repeat, Roll, Total, Tree
from warwright.games.aos3.combat.attacks import Mortal


def most_mortals(blows: Tree) -> int:
    """The most mortal wounds that the blows could deal, before wards."""

    @cache
    def most(tree: Tree) -> int:
        if isinstance(tree, Total):
            return 1 if isinstance(tree, Mortal) else sum(map(most, tree.parts))
        if isinstance(tree, Roll):
            return max(map(most, tree.branches.values()))
        return tree.times * most(tree.each) if isinstance(tree, Repeat) else 0

    return most(blows)


def rewritten(leaf: Callable[[Tree], Tree | None]) -> Callable[[Tree], Tree]:
    """A function that copies trees, putting `leaf`'s answer in place of any part that has one."""

    @cache
    def copy(tree: Tree) -> Tree:
        if (replacement := leaf(tree)) is not None:
            return replacement
        if isinstance(tree, Roll):
            branches = {shown: copy(branch) for shown, branch in tree.branches.items()}
            return Roll(tree.name, tree.dice, branches, tree.reroll)
        if isinstance(tree, Repeat):
            return Repeat(tree.times, copy(tree.each))
        return type(tree)(map(copy, tree.parts)) if isinstance(tree, Total) else tree

    return copy
