"""What each type of modifier does to a number or a text. Numbers are exact."""

from __future__ import annotations

from fractions import Fraction
from functools import lru_cache
from typing import TypeAlias

from warwright.formats.battlescribe.values import number

Amount: TypeAlias = int | Fraction

NUMBER_OPERATIONS = frozenset(
    ("set", "increment", "decrement", "multiply", "divide", "modulo", "power", "floor", "ceil")
)
TEXT_OPERATIONS = frozenset(("append", "prepend", "replace"))

_LARGEST = 10**15
_MOST_REPEATS = 1000
_LONGEST_TEXT = 100_000


@lru_cache(maxsize=4096)
def parse_amount(text: str) -> Amount | None:
    """A number from a file. A whole one is an int, which is much faster than a Fraction."""
    value = number(text)
    return None if value is None else simplified(value)


def simplified(value: Amount) -> Amount:
    return value.numerator if value.denominator == 1 else value


def format_amount(value: Amount) -> str:
    return str(value) if value.denominator == 1 else f"{float(value):.10g}"


def change_number(value: Amount, operation: str, operand: Amount, times: int) -> Amount:
    """Apply an operation `times` times. Raises OverflowError if the result is absurdly large."""
    match operation:
        case "set":
            return operand
        case "increment":
            value += operand * times
        case "decrement":
            value -= operand * times
        case "multiply":
            value *= _power(operand, times)
        case "divide" if operand:
            value = Fraction(value) / _power(operand, times)
        case "modulo" if operand:
            value %= operand
        case "power" if operand >= 0:
            value = _power(value, int(_power(int(operand), times)))
        case "floor":
            value = max(value, operand)
        case "ceil":
            value = min(value, operand)
    if not -_LARGEST <= value <= _LARGEST:
        raise OverflowError
    return simplified(value.limit_denominator(_LARGEST)) if isinstance(value, Fraction) else value


def _power(base: Amount, exponent: int) -> Fraction:
    if exponent > _MOST_REPEATS and base not in (-1, 0, 1):
        raise OverflowError
    return Fraction(base) ** exponent


def change_text(text: str, operation: str, operand: str, times: int, join: str, old: str) -> str:
    """Like `change_number`. Arithmetic changes a text only if it is a number, roll or distance."""
    if operation == "set":
        return operand
    if operation not in TEXT_OPERATIONS:
        digits = text.rstrip('+"')
        value, by = parse_amount(digits), parse_amount(operand)
        if value is None or by is None:
            return text
        return format_amount(change_number(value, operation, by, times)) + text[len(digits) :]
    if operation == "replace":
        times = text.count(old) if old else 0
    if len(text) + times * (len(operand) + len(join) + 1) > _LONGEST_TEXT:
        raise OverflowError
    if operation == "replace":
        return text.replace(old, operand, times)
    kept, added = [text] if text else [], [operand] * times
    return join.join(kept + added if operation == "append" else added + kept)
