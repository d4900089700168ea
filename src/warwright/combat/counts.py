"""Arithmetic that works alike on one number and on an array of them.

A battle hands a game's formulas plain integers. `fight` hands them whole arrays of states, or
expressions that record what is done with them. So a formula uses + - * // %, comparisons, & and |,
and these helpers. It never uses `if`, `and`, `not`, `~`, `min` or `max`, and never adds two
comparisons (use `one_if`).
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from warwright.combat.expressions import Expression, bounds, chosen, greater, lesser

Count: TypeAlias = Any
"""An int or a bool, a NumPy array of them, or an `Expression`."""

_ARRAY = np.ndarray
_MANY = frozenset((_ARRAY, Expression))
_LARGE = 4000


def least(a: Count, b: Count) -> Count:
    if type(a) in _MANY or type(b) in _MANY:
        return lesser(a, b) if Expression in (type(a), type(b)) else np.minimum(a, _as_row(b, a))
    return b if b < a else a


def most(a: Count, b: Count) -> Count:
    if type(a) in _MANY or type(b) in _MANY:
        return greater(a, b) if Expression in (type(a), type(b)) else np.maximum(a, _as_row(b, a))
    return b if b > a else a


def within(value: Count, low: Count, high: Count) -> Count:
    return least(most(value, low), high)


def one_if(condition: Count) -> Count:
    if type(condition) not in _MANY:
        return int(condition)
    return condition.astype(np.int32) if type(condition) is _ARRAY else condition


def pick(condition: Count, yes: Count, no: Count) -> Count:
    if type(condition) not in _MANY:
        return yes if condition else no
    if type(condition) is Expression:
        return chosen(condition, yes, no)
    yes, no = _narrow(yes), _narrow(no)
    if condition.size > _LARGE and yes.dtype != np.bool_:
        # On a large array this is twice as quick as np.where.
        return (condition if condition.dtype == np.bool_ else condition != 0) * (yes - no) + no
    return np.where(condition, yes, no)


def everywhere(condition: Count) -> bool:
    """Whether it holds in every state at hand. Only for skipping work that would change nothing."""
    if type(condition) not in _MANY:
        return bool(condition)
    return type(condition) is _ARRAY and bool(condition.all())


def highest(count: Count) -> int:
    """No state at hand has more. Only for knowing when further work would change nothing."""
    return int(count.max()) if type(count) is _ARRAY else bounds(count)[1]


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


def _as_row(value: Count, like: Count) -> Count:
    """NumPy finds the greater of two arrays twice as quickly as that of an array and a number."""
    if type(value) is int and like.size > _LARGE and like.dtype == np.int32:
        return np.full(like.shape[-1], value, np.int32)
    return value


def _narrow(value: Count) -> Count:
    return np.int32(value) if type(value) is int else np.asarray(value)
