"""Arithmetic that works alike on one number and on an array of them.

A battle hands a game's formulas plain integers, and `fight` hands them whole arrays of states.
So a formula uses + - * // %, comparisons, & and |, and these helpers. It never uses `if`, `and`,
`not`, `~`, `min` or `max`, and never adds two comparisons (use `one_if`).
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

Count: TypeAlias = Any
"""An int or a bool, or a NumPy array of them. No narrower type survives their arithmetic."""

_ARRAY = np.ndarray
_LARGE = 4000


def least(a: Count, b: Count) -> Count:
    return np.minimum(a, b) if type(a) is _ARRAY or type(b) is _ARRAY else min(a, b)


def most(a: Count, b: Count) -> Count:
    return np.maximum(a, b) if type(a) is _ARRAY or type(b) is _ARRAY else max(a, b)


def within(value: Count, low: Count, high: Count) -> Count:
    return least(most(value, low), high)


def one_if(condition: Count) -> Count:
    return condition.astype(np.int32) if type(condition) is _ARRAY else int(condition)


def pick(condition: Count, yes: Count, no: Count) -> Count:
    if type(condition) is not _ARRAY:
        return yes if condition else no
    yes, no = _narrow(yes), _narrow(no)
    if condition.size > _LARGE and yes.dtype != np.bool_:
        # On a large array this is twice as quick as np.where.
        return (condition if condition.dtype == np.bool_ else condition != 0) * (yes - no) + no
    return np.where(condition, yes, no)


def everywhere(condition: Count) -> bool:
    """Whether it holds in every state at hand. Only for skipping work that would change nothing."""
    return bool(condition.all() if type(condition) is _ARRAY else condition)


def rounded_up(amount: Count, each: int) -> Count:
    """`amount` divided by `each`, rounding up."""
    return amount if each == 1 else (amount + (each - 1)) // each


def band(value: Count, edges: Sequence[int]) -> Count:
    """The highest of the ascending `edges` that `value` reaches, or 0 below them all.

    Where only the band matters, as on a damage table, a step then has few cases to work out.
    """
    reached: Count = 0
    for edge in edges:
        reached = pick(value >= edge, edge, reached)
    return reached


def _narrow(value: Count) -> Count:
    return np.int32(value) if type(value) is int else np.asarray(value)
