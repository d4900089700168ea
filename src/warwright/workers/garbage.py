"""How often Python looks for garbage while a batch runs."""

from __future__ import annotations

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_THRESHOLDS = 20_000, 3, 3
"""At Python's own, a sixth of a match goes on searching its caches, where there is little to find.
At much higher ones garbage piles up, as a finished battle is full of reference cycles. These make
a full collection for about every 300,000 new objects."""


@contextmanager
def collecting_seldom() -> Iterator[None]:
    """The process may be a user's own, so its settings are put back, and "never" is left alone."""
    before = gc.get_threshold()
    if before[0]:
        gc.set_threshold(*_THRESHOLDS)
    try:
        yield
    finally:
        gc.set_threshold(*before)
