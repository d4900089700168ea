"""A limit on the work of reading a whole set of files.

Each unit and each roster has limits too, but a small file can hold many units that are just inside
them. Work is counted in steps and not timed, so every computer refuses the same files.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import contextmanager

from warwright.core.errors import too_big

FREE_STEPS = 150_000
BYTES_PER_STEP = 20
"""Larger files may take more steps. Published ones take under a fifth of what they may."""


class Budget:
    def __init__(self) -> None:
        self.spent = 0
        self._most = math.inf

    @contextmanager
    def limited(self, size: int) -> Iterator[None]:
        """Apply the limit for `size` bytes of XML. Later use, such as building a list, is free."""
        self._most = self.spent + FREE_STEPS + size // BYTES_PER_STEP
        try:
            yield
        finally:
            self._most = math.inf

    def spend(self, steps: int, place: str) -> None:
        """A step is about the work of making one selection or testing one condition."""
        self.spent += steps
        if self.spent > self._most:
            cause = "with its links, minimums and modifiers run, is past the limit of work"
            raise too_big(place, f"{cause} for its size", "Check that it is the right file.")
