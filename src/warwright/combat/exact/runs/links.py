"""A sparse matrix that is filled a few rows at a time, and multiplied by its likely rows alone."""

from __future__ import annotations

import numpy as np

from warwright.combat.counts import Count
from warwright.combat.exact.spread import TooWideError
from warwright.dice.distribution import Chances

MOST_LINKS = 4_000_000

_BLOCK = 8
"""Links are kept in blocks of so many, as NumPy gathers a block nearly as quickly as one."""


def ranges(firsts: Count, lengths: Count) -> Count:
    """Ranges of whole numbers, end to end."""
    numbers = (firsts + lengths - lengths.cumsum()).repeat(lengths)
    numbers += np.arange(len(numbers))
    return numbers


def padding(lengths: Count) -> Count:
    """How many links of no chance must follow each state's own, to fill its last block."""
    return -lengths % _BLOCK


class Links:
    """For each state, a list of targets and their chances."""

    def __init__(self, states: int) -> None:
        self.known = np.zeros(states, bool)
        self._firsts, self._lengths = np.zeros((2, states), np.intp)
        # The system gives these memory only as they are filled.
        self._targets = np.empty((MOST_LINKS // _BLOCK, _BLOCK), np.int32)
        self._chances = np.empty(self._targets.shape)
        self._blocks = 0

    @property
    def size(self) -> int:
        """In bytes."""
        return sum(n[: self._blocks].nbytes for n in (self._targets, self._chances))

    def add(self, states: Count, lengths: Count, targets: Count, chances: Chances) -> None:
        """The links of some states, end to end and with their `padding`."""
        new, blocks = slice(self._blocks, self._blocks + len(targets) // _BLOCK), lengths // _BLOCK
        if new.stop > len(self._targets):
            raise TooWideError
        self._targets[new], self._chances[new] = (n.reshape(-1, _BLOCK) for n in (targets, chances))
        self._firsts[states], self._lengths[states] = new.start + blocks.cumsum() - blocks, blocks
        self.known[states], self._blocks = True, new.stop

    def follow(self, states: Count, weights: Chances) -> tuple[Count, Chances]:
        """The targets of some states, and the chance that goes to each."""
        lengths = self._lengths[states]
        blocks = ranges(self._firsts[states], lengths)
        flow = self._chances.take(blocks, axis=0, mode="clip").ravel()
        flow *= weights.repeat(lengths * _BLOCK)
        return self._targets.take(blocks, axis=0, mode="clip").ravel(), flow
