"""Taking rolled blows off a unit's wounds."""

from __future__ import annotations

from collections.abc import Sequence


def wounds_after_blows(
    left: int, blows: Sequence[int], each: int, lowest: int, *, spills: bool
) -> int:
    """The wounds left, down to `lowest`, after blows on models that have `each`."""
    for blow in blows:
        on_model = (left - 1) % each + 1
        left = max(lowest, left - (blow if spills else min(blow, on_model)))
    return left
