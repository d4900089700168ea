"""The exact chances of a tree of rolls."""

from __future__ import annotations

import numpy as np

from warwright.dice.distribution import Chances, Distribution
from warwright.dice.rolls import HIT, NOTHING, Repeat, Roll, Score, Then, Total, Tree

MOST_IN_A_THROW = 20_000
"""The highest total that one tree may reach. Reckoning takes time in its square."""

_SHORT = 16


class TooManyDiceError(ValueError):
    """A tree could come to more than `MOST_IN_A_THROW`."""


class ExactCalculator:
    """Reckons trees, and remembers the subtrees that they share. Results must not be changed."""

    def __init__(self) -> None:
        self._known: dict[Tree, Chances] = {}
        self._repeats: dict[Tree, dict[int, Chances]] = {}

    def chances(self, tree: Tree) -> Chances:
        """The chance of each total, along the last axis."""
        if isinstance(tree, Repeat):
            return self._repeated(tree.each, tree.times)
        found = self._known.get(tree)
        if found is None:
            found = self._known[tree] = self._calculate(tree)
        return found

    def mean(self, tree: Tree) -> float:
        return Distribution(self.chances(tree)).mean

    def _calculate(self, tree: Score | Roll | Total | Then) -> Chances:
        if isinstance(tree, Roll):
            return self._mix(self._past_gates(branch_chances(tree)))
        if isinstance(tree, Score):
            return self._fixed(tree.amount)
        if isinstance(tree, Total):
            result = self.chances(tree.parts[0])
            for part in tree.parts[1:]:
                result = self._join(result, self.chances(part))
            return result
        branches: dict[Tree, float] = {}
        for amount, chance in enumerate(self._deciding(tree).tolist()):
            if chance:
                branch = tree.follow(amount)
                branches[branch] = branches.get(branch, 0.0) + chance
        return self._mix(branches)

    def _past_gates(self, branches: dict[Tree, float]) -> dict[Tree, float]:
        """Rolls that only let a blow through or stop it are multiplied out without arrays."""
        while len(branches) == 2 and NOTHING in branches:
            stopped = branches.pop(NOTHING)
            ((onward, chance),) = branches.items()
            if not isinstance(onward, Roll) or onward in self._known:
                return {onward: chance, NOTHING: stopped}
            branches = {tree: p * chance for tree, p in branch_chances(onward).items()}
            branches[NOTHING] = branches.get(NOTHING, 0.0) + stopped
        return branches

    def _repeated(self, each: Tree, times: int) -> Chances:
        powers = self._repeats.get(each)
        if powers is None:
            powers = self._repeats[each] = {1: self.chances(each)}
        found = powers.get(times)
        if found is not None:
            return found
        if times - 1 in powers:
            found = self._join(powers[times - 1], powers[1])
        elif times * (powers[1].shape[-1] - 1) > MOST_IN_A_THROW:
            raise TooManyDiceError
        elif times % 2:
            found = self._join(self._repeated(each, times - 1), powers[1])
        else:
            half = self._repeated(each, times // 2)
            found = self._join(half, half)
        powers[times] = found
        return found

    def _mix(self, branches: dict[Tree, float]) -> Chances:
        """One attack's outcomes are so few that lists add them up faster than arrays do."""
        nothing = branches.pop(NOTHING, 0.0)
        if len(branches) > _SHORT and any(
            len(self.chances(branch)) > _SHORT for branch in reversed(branches)
        ):
            return self._mix_long(branches | {NOTHING: nothing})
        mixed = [nothing]
        for branch, chance in branches.items():
            if branch is HIT:
                part = [0.0, 1.0]
            elif len(found := self.chances(branch)) <= _SHORT:
                part = found.tolist()
            else:
                return self._mix_arrays(branches | {NOTHING: nothing})
            mixed += [0.0] * (len(part) - len(mixed))
            for amount, share in enumerate(part):
                mixed[amount] += share * chance
        return np.array(mixed)

    def _mix_long(self, branches: dict[Tree, float]) -> Chances:
        """The very sums of `_mix_arrays`, in a few calls however many the branches."""
        parts = sorted(((self.chances(b), p) for b, p in branches.items()), key=lambda n: len(n[0]))
        rows, chances = zip(parts.pop(), *parts, strict=True)
        lengths = np.array(list(map(len, rows)))
        shares = np.concatenate(rows) * np.repeat(chances, lengths)
        amounts = np.arange(len(shares)) - np.repeat(lengths.cumsum() - lengths, lengths)
        return np.bincount(amounts, shares).astype(np.float64, copy=False)

    def _mix_arrays(self, branches: dict[Tree, float]) -> Chances:
        parts = [self.chances(branch) * chance for branch, chance in branches.items()]
        parts.sort(key=np.size)
        mixed = parts.pop()
        for part in parts:
            mixed[..., : part.shape[-1]] += part
        return mixed

    def _fixed(self, amount: int) -> Chances:
        certain = np.zeros(amount + 1)
        certain[amount] = 1.0
        return certain

    def _join(self, first: Chances, second: Chances) -> Chances:
        if len(first) + len(second) - 2 > MOST_IN_A_THROW:
            raise TooManyDiceError
        # Correlating with a reversed copy is convolving, without np.convolve's checks.
        return np.correlate(first, second[::-1], "full")

    def _deciding(self, tree: Then) -> Chances:
        return self.chances(tree.first)


class NoSpillCalculator(ExactCalculator):
    """For blows that stop at the model they kill.

    Row r of a result is the wounds really removed from a unit whose wounded model has lost r.
    """

    def __init__(self, model_wounds: int) -> None:
        super().__init__()
        self._wounds = model_wounds
        self._plain = ExactCalculator()

    def _mix(self, branches: dict[Tree, float]) -> Chances:
        return self._mix_arrays(branches)

    def _fixed(self, amount: int) -> Chances:
        carried = np.arange(self._wounds)
        removed = np.zeros((self._wounds, min(amount, self._wounds) + 1))
        removed[carried, np.minimum(amount, self._wounds - carried)] = 1.0
        return removed

    def _join(self, first: Chances, second: Chances) -> Chances:
        if first.shape[1] + second.shape[1] - 2 > MOST_IN_A_THROW:
            raise TooManyDiceError
        carried = np.arange(self._wounds)
        width = second.shape[1]
        joined = np.zeros((self._wounds, first.shape[1] + width - 1))
        for removed in np.flatnonzero(first.any(axis=0)).tolist():
            later = second[(carried + removed) % self._wounds]
            joined[:, removed : removed + width] += first[:, removed, None] * later
        return joined

    def _deciding(self, tree: Then) -> Chances:
        return self._plain.chances(tree.first)


def branch_chances(roll: Roll) -> dict[Tree, float]:
    totals, branches = roll.dice.chances, roll.branches
    chances: dict[Tree, float] = dict.fromkeys(branches.values(), 0.0)
    reroll = roll.reroll
    if not reroll:
        for total, chance in totals.items():
            chances[branches[total]] += chance
        return chances
    again = sum([chance for total, chance in totals.items() if total in reroll])
    for total, chance in totals.items():
        chances[branches[total]] += chance * (again if total in reroll else 1 + again)
    return chances


def distribution(tree: Tree) -> Distribution:
    """What a tree comes to, exactly."""
    return Distribution(ExactCalculator().chances(tree))
