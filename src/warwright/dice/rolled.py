"""Throwing a tree of rolls with seeded dice."""

from __future__ import annotations

from copy import copy
from random import Random
from typing import Self

from warwright.dice.notation import Dice
from warwright.dice.rolls import Repeat, Roll, Score, Total, Tree


class Roller:
    """Throws dice. Give it a `log` to have each throw's name and faces appended."""

    def __init__(self, seed: int, log: list[tuple[str, list[int]]] | None = None) -> None:
        self._generator = Random(seed)
        self.log = log

    def copy(self, log: list[tuple[str, list[int]]] | None) -> Self:
        """Another roller that will throw just what this one would."""
        twin = copy(self)
        twin._generator, twin.log = copy(self._generator), log
        return twin

    def throw(self, name: str, dice: Dice) -> int:
        random, sides = self._generator.random, dice.sides
        if len(sides) == 1 and not dice.spare and sides[0] > 0 <= dice.plus:
            # Nearly every throw is of one plain die.
            face = int(random() * sides[0]) + 1
            if self.log is not None:
                self.log.append((name, [face]))
            return face + dice.plus
        faces = [int(random() * n) + (1 if n > 0 else -1) for n in dice.thrown]
        if self.log is not None:
            self.log.append((name, faces))
        return dice.total(faces)

    def blows(self, tree: Tree) -> list[int]:
        """Each amount that the tree scores, in order."""
        scored: list[int] = []
        self._follow(tree, scored)
        return scored

    def total(self, tree: Tree) -> int:
        return sum(self.blows(tree))

    def _follow(self, tree: Tree, scored: list[int]) -> None:
        while isinstance(tree, Roll):
            shown = self.throw(tree.name, tree.dice)
            if shown in tree.reroll:
                shown = self.throw(f"{tree.name}, re-rolled", tree.dice)
            tree = tree.branches[shown]
        if isinstance(tree, Score):
            if tree.amount:
                scored.append(tree.amount)
        elif isinstance(tree, Repeat):
            for _ in range(tree.times):
                self._follow(tree.each, scored)
        elif isinstance(tree, Total):
            for part in tree.parts:
                self._follow(part, scored)
        else:
            self._follow(tree.follow(self.total(tree.first)), scored)
