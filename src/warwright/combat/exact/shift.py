"""One strike as a move of chance along the target's axis."""

from __future__ import annotations

import numpy as np

from warwright.dice.distribution import Chances

_MATRICES_UP_TO = 150_000


def at_least(table: Chances) -> Chances:
    """For each row of damage, the chance of each amount or more."""
    return table[:, ::-1].cumsum(axis=1)[:, ::-1]


def transitions(table: Chances, size: int) -> Chances:
    """For each row of damage, the chance of going from each of `size` positions to each other."""
    rows, width = table.shape
    # Row t of a matrix is that row of the table, reversed to end at column t.
    padded = np.zeros((rows, 2 * size))
    padded[:, size - width : size] = table[:, ::-1]
    row, cell = padded.strides
    shape, strides = (rows, size, size), (row, -cell, cell)
    matrices: Chances = np.ndarray(shape, float, padded, (size - 1) * cell, strides).copy()
    matrices[:, :width, 0] = at_least(table)
    return matrices


class Shift:
    def __init__(self, table: Chances, size: int) -> None:
        """Row s of `table` is the damage done by a striker with s wounds left.

        The target has `size` positions, and the table is no wider than that.
        """
        self._table = table
        small = len(table) * size * size <= _MATRICES_UP_TO
        self._matrices = transitions(table, size) if small else None

    def apply(self, before: Chances) -> Chances:
        """The chances after the strike, by striker's wounds, fight, and target's wounds.

        The middle axis takes any number of fights that share this strike. The other two may be
        cut short.
        """
        strikers, fights, size = before.shape
        if self._matrices is not None:
            return before @ self._matrices[:strikers, :size, :size]
        width = self._table.shape[1]
        padded = np.zeros((strikers, fights, size + width))
        padded[..., :size] = before
        windows = np.ndarray((*before.shape, width), float, padded, 0, (*padded.strides, 8))
        after: Chances = np.einsum("sftk,sk->sft", windows, self._table[:strikers])
        after[..., 0] = np.einsum(
            "sfk,sk->sf", padded[..., :width], at_least(self._table[:strikers])
        )
        return after
