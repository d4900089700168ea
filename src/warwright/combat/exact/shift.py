"""One strike as a move of chance along the target's axis."""

from __future__ import annotations

import numpy as np

from warwright.dice.distribution import Chances

_MATRICES_UP_TO = 150_000


class Shift:
    def __init__(self, table: Chances, size: int) -> None:
        """Row s of `table` is the damage done by a striker with s wounds left.

        The target has `size` positions, and the table is no wider than that.
        """
        strikers, width = table.shape
        self._table = table
        self._at_least = table[:, ::-1].cumsum(axis=1)[:, ::-1]
        self._matrices: Chances | None = None
        if strikers * size * size <= _MATRICES_UP_TO:
            # Row t of a striker's matrix is his row of the table, reversed to end at column t.
            padded = np.zeros((strikers, 2 * size))
            padded[:, size - width : size] = table[:, ::-1]
            row, cell = padded.strides
            shape, strides = (strikers, size, size), (row, -cell, cell)
            self._matrices = np.ndarray(shape, float, padded, (size - 1) * cell, strides).copy()
            self._matrices[:, :width, 0] = self._at_least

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
        after[..., 0] = np.einsum("sfk,sk->sf", padded[..., :width], self._at_least[:strikers])
        return after
