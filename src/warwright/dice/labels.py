"""How often, on average, a throw of a tree passes through its labelled parts."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping

from warwright.dice.exact import ExactCalculator, branch_chances
from warwright.dice.rolls import Repeat, Roll, Then, Total, Tree


class LabelCounter:
    def __init__(self) -> None:
        self._calculator = ExactCalculator()
        self._known: dict[Tree, Mapping[str, float]] = {}

    def weighted(self, trees: Iterable[tuple[Tree, float]]) -> dict[str, float]:
        """The counts of several trees, each of which is thrown so many times on average."""
        counts: dict[str, float] = defaultdict(float)
        for tree, times in trees:
            if tree not in self._known:
                self._known[tree] = self._count(tree)
            for label, count in self._known[tree].items():
                counts[label] += times * count
        return counts

    def _count(self, tree: Tree) -> Mapping[str, float]:
        if isinstance(tree, Roll):
            return self.weighted(branch_chances(tree).items())
        if isinstance(tree, Repeat):
            return self.weighted([(tree.each, tree.times)])
        if isinstance(tree, Total):
            counts = self.weighted((part, 1) for part in tree.parts)
            if tree.label:
                counts[tree.label] += 1
            return counts
        if isinstance(tree, Then):
            chances = enumerate(self._calculator.chances(tree.first).tolist())
            following = [(tree.follow(amount), chance) for amount, chance in chances if chance]
            return self.weighted([(tree.first, 1), *following])
        return {}
