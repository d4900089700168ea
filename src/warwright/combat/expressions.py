"""A `Count` that is not yet known, and records the arithmetic that is done with it.

Handing these to a game's formulas tells the exact solver what each answer depends on, and so
what a round must remember and for how long. Every expression knows the lowest and highest that
it can be, and one that can be only one number is that number.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any, NoReturn, TypeAlias

import numpy as np

BOTH_SIDES = 3

Value: TypeAlias = "Expression | int"
Input: TypeAlias = "Operation | int"

_WIDTHS = ((1 << 15, np.int16), (1 << 31, np.int32), (1 << 63, np.int64))
_COMPARISONS = (np.greater_equal, np.equal)
_EXTREMES = (np.minimum, np.maximum)
_WHOLE = (int, np.integer, np.bool_)
_LARGE = 4000


class UntraceableError(Exception):
    """A formula did something that cannot be recorded."""


class Operation:
    """One NumPy function of two inputs, or with no function a variable."""

    __slots__ = (
        "_working",
        "dtype",
        "function",
        "high",
        "inputs",
        "low",
        "record",
        "sides",
        "throw",
    )

    def __init__(
        self,
        record: Record,
        ends: tuple[int, int],
        sides: int,
        throw: int,
        function: np.ufunc | None = None,
        inputs: tuple[Input, ...] = (),
    ) -> None:
        self.record = record
        self.low, self.high = ends
        self.sides = sides
        """The sum of the sides that it depends on."""
        self.throw = throw
        """The number of the last throw that it depends on, or 0 if it depends on none."""
        self.function, self.inputs = function, inputs
        self.dtype = _narrowest(ends)
        self._working = _narrowest([*ends, *(end for each in inputs for end in bounds(each))])

    def apply(self, first: Any, second: Any) -> Any:
        """Its values, from arrays of those of its inputs."""
        function = self.function
        assert function
        if function in _COMPARISONS:
            return function(first, second).astype(self.dtype)
        if function in _EXTREMES and type(second) is int and first.size > _LARGE:
            # NumPy finds the greater of two arrays several times as quickly.
            second = np.full(first.shape, second, self._working)
        return function(first, second, dtype=self._working).astype(self.dtype, copy=False)


def value_of(value: Input, values: dict[Operation, Any]) -> Any:
    return values[value] if isinstance(value, Operation) else value


def work_out(operations: Iterable[Operation], values: dict[Operation, Any]) -> None:
    """Add the values of some operations to those of their inputs."""
    for each in operations:
        first, second = each.inputs
        values[each] = each.apply(value_of(first, values), value_of(second, values))


def _narrowest(values: Iterable[int]) -> type[np.signedinteger[Any]]:
    largest = max(map(abs, values))
    for limit, dtype in _WIDTHS:
        if largest < limit:
            return dtype
    raise UntraceableError


class Record:
    """The operations of one round, each once, and each after its inputs."""

    def __init__(self) -> None:
        self.operations: dict[object, Operation] = {}

    def variable(self, high: int, sides: int, throw: int) -> Operation:
        """A new number from 0 to `high`."""
        variable = Operation(self, (0, high), sides, throw)
        self.operations[variable] = variable
        return variable


class Expression:
    """A sum of multiples of operations, kept open so that it can be added up in a good order."""

    __slots__ = ("_settled", "constant", "high", "low", "terms")
    __array_ufunc__ = None  # NumPy's own integers then leave their arithmetic with one to it.

    def __init__(self, terms: dict[Operation, int], constant: int = 0) -> None:
        self.terms, self.constant = terms, constant
        self.low = self.high = constant
        for term, times in terms.items():
            self.low += times * (term.low if times > 0 else term.high)
            self.high += times * (term.high if times > 0 else term.low)
        self._settled: Input | None = None

    def __bool__(self) -> NoReturn:
        raise UntraceableError

    __index__ = __bool__
    __hash__ = None  # type: ignore[assignment]

    def __add__(self, other: Value) -> Value:
        if not isinstance(other, Expression):
            return Expression(self.terms, self.constant + _whole(other)) if other else self
        terms = dict(self.terms)
        for term, times in other.terms.items():
            if total := terms.pop(term, 0) + times:
                terms[term] = total
        constant = self.constant + other.constant
        return Expression(terms, constant) if terms else constant

    def __mul__(self, other: Value) -> Value:
        if isinstance(other, Expression):
            return _open(_operation(np.multiply, settled(self), settled(other)))
        if other in (0, 1):
            return self if other else 0
        times = _whole(other)
        return Expression(
            {term: n * times for term, n in self.terms.items()}, self.constant * times
        )

    def __neg__(self) -> Value:
        return self * -1

    def __sub__(self, other: Value) -> Value:
        return self + other * -1

    def __rsub__(self, other: Value) -> Value:
        return -self + other

    def __floordiv__(self, other: Value) -> Value:
        return _divided(self, other)

    def __rfloordiv__(self, other: Value) -> Value:
        return _divided(other, self)

    def __mod__(self, other: Value) -> Value:
        return _remainder(self, other)

    def __rmod__(self, other: Value) -> Value:
        return _remainder(other, self)

    def __and__(self, other: Value) -> Value:
        if _are_truths(self, other):
            return self * other
        return _bitwise(np.bitwise_and, self, other)

    def __or__(self, other: Value) -> Value:
        if _are_truths(self, other) and not isinstance(other, Expression):
            return 1 if other else self
        return _bitwise(np.bitwise_or, self, other)

    def __ge__(self, other: Value) -> Value:
        return _compared(np.greater_equal, self - other)

    def __gt__(self, other: Value) -> Value:
        return _compared(np.greater_equal, self - other - 1)

    def __le__(self, other: Value) -> Value:
        return 1 - (self > other)

    def __lt__(self, other: Value) -> Value:
        return 1 - (self >= other)

    def __eq__(self, other: Value) -> Value:  # type: ignore[override]
        return _compared(np.equal, self - other)

    def __ne__(self, other: Value) -> Value:  # type: ignore[override]
        return 1 - (self == other)

    __radd__, __rmul__, __rand__, __ror__ = __add__, __mul__, __and__, __or__


def bounds(value: Value | Input) -> tuple[int, int]:
    if isinstance(value, Expression | Operation):
        return value.low, value.high
    return _whole(value), _whole(value)


def lesser(a: Value, b: Value) -> Value:
    (a_low, a_high), (b_low, b_high) = bounds(a), bounds(b)
    if a_high <= b_low or b_high <= a_low:
        return a if a_high <= b_low else b
    return _open(_operation(np.minimum, settled(a), settled(b)))


def greater(a: Value, b: Value) -> Value:
    (a_low, a_high), (b_low, b_high) = bounds(a), bounds(b)
    if a_high <= b_low or b_high <= a_low:
        return b if a_high <= b_low else a
    return _open(_operation(np.maximum, settled(a), settled(b)))


def chosen(condition: Expression, yes: Value, no: Value) -> Value:
    holds = condition if _are_truths(condition) else condition != 0
    if not isinstance(no, Expression):
        no = _whole(no)
    change = holds * (yes - no)
    if not (isinstance(no, Expression) and isinstance(change, Expression)):
        return no + change
    ends = (*bounds(yes), *bounds(no))
    return _open(_operation(np.add, settled(no), settled(change), (min(ends), max(ends))))


def settled(value: Value) -> Input:
    """A sum as operations, in the order that leaves least to remember.

    Each side's terms are added up apart, as that takes only a small table. But terms that are
    known on both sides as the round begins are joined at once, so that one number stands for them.
    """
    if not isinstance(value, Expression):
        return _whole(value)
    if value._settled is None:
        opening = {term.sides for term in value.terms if not term.throw}
        groups: dict[tuple[int, bool], Input] = {}
        for term in sorted(value.terms, key=attrgetter("throw")):
            group = term.sides, len(opening) > 1 and not term.throw
            so_far = groups.get(group, 0 if groups else value.constant)
            groups[group] = _plus(so_far, term, value.terms[term])
        total: Input = 0
        for part in sorted(groups.values(), key=attrgetter("throw")):
            total = _plus(total, part, 1)
        value._settled = total
    return value._settled


def _whole(number: object) -> int:
    if not isinstance(number, _WHOLE):
        raise UntraceableError
    return int(number)


def _plus(total: Input, term: Input, times: int) -> Input:
    if times == -1:
        return _operation(np.subtract, total, term)
    term = term if times == 1 else _operation(np.multiply, term, times)
    return term if isinstance(total, int) and not total else _operation(np.add, total, term)


def _divided(value: Value, by: Value) -> Value:
    if _highest_divisor(by) == 1:
        return value
    return _open(_operation(np.floor_divide, settled(value), settled(by)))


def _remainder(value: Value, by: Value) -> Value:
    ends = 0, _highest_divisor(by) - 1
    return _open(_operation(np.remainder, settled(value), settled(by), ends))


def _highest_divisor(by: Value) -> int:
    low, high = bounds(by)
    if low <= 0:
        raise UntraceableError
    return high


def _are_truths(*values: Value) -> bool:
    return all(low >= 0 and high <= 1 for low, high in map(bounds, values))


def _bitwise(function: np.ufunc, a: Value, b: Value) -> Value:
    ends = (*bounds(a), *bounds(b))
    if min(ends) < 0:
        raise UntraceableError
    return _open(
        _operation(function, settled(a), settled(b), (0, (1 << max(ends).bit_length()) - 1))
    )


def _compared(function: np.ufunc, difference: Value) -> Value:
    """Whether a difference is 0, or for `greater_equal` at least 0."""
    low, high = bounds(difference)
    if not isinstance(difference, Expression) or high < 0 or low > 0:
        return int(function(low, 0))
    if function is np.greater_equal and low == 0:
        return 1
    if high - low == 1:
        return difference - low if high == 0 else 1 - difference
    terms = settled(difference - difference.constant)
    return _open(_operation(function, terms, -difference.constant, (0, 1)))


_EXACT: dict[np.ufunc, Callable[[int, int], int]] = {
    np.add: int.__add__,
    np.subtract: int.__sub__,
    np.multiply: int.__mul__,
    np.floor_divide: int.__floordiv__,
    np.minimum: min,
    np.maximum: max,
}
"""The functions that are lowest and highest where their inputs are at an end of their range."""


def _operation(
    function: np.ufunc, a: Input, b: Input, ends: tuple[int, int] | None = None
) -> Input:
    varying = [each for each in (a, b) if isinstance(each, Operation)]
    record, key = varying[0].record, (function, a, b)
    if key not in record.operations:
        if ends is None:
            corners = [_EXACT[function](x, y) for x in bounds(a) for y in bounds(b)]
            ends = min(corners), max(corners)
        if ends[0] == ends[1]:
            return ends[0]
        sides, throw = (
            varying[0].sides | varying[-1].sides,
            max(varying[0].throw, varying[-1].throw),
        )
        record.operations[key] = Operation(record, ends, sides, throw, function, (a, b))
    return record.operations[key]


def _open(value: Input) -> Value:
    return Expression({value: 1}) if isinstance(value, Operation) else value
