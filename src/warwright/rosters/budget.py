"""A limit on the work of reading a whole set of files.

Each unit and each roster has limits too, but a small file can hold many units that are just inside
them. Work is counted in steps and not timed, so every computer refuses the same files.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import contextmanager

FREE_STEPS = 150_000
BYTES_PER_STEP = 20
"""Larger files may take more steps. Published ones take under a fifth of what they may."""


class Budget:
    def __init__(self) -> None:
        self.spent = 0
        self.most = math.inf

    @contextmanager
    def limited(self, size: int) -> Iterator[None]:
        """Apply the limit for `size` bytes of XML. Later use, such as building a list, is free."""
        self.most = self.spent + FREE_STEPS + size // BYTES_PER_STEP
        try:
            yield
        finally:
            self.most = math.inf
