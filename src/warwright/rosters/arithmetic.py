"""What each type of modifier does to a number or a text. Numbers are exact."""

from __future__ import annotations

import re
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import TypeAlias

from warwright.formats.battlescribe.values import number

Amount: TypeAlias = int | Fraction

NUMBER_OPERATIONS = frozenset(
    ("set", "increment", "decrement", "multiply", "divide", "modulo", "power", "floor", "ceil")
) | {"exponent", "triangular"}
TEXT_OPERATIONS = frozenset(("append", "prepend", "replace"))

_DIGITS = re.compile(r"(?:^-)?\d{1,12}(?:\.\d{1,12})?")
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
        case "triangular":
            value += operand * (times * (times + 1) // 2)
        case "multiply" | "exponent":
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


def change_text(text: str, operation: str, operand: str, times: int, how: Mapping[str, str]) -> str:
    """Like `change_number`. `how` has the modifier's attributes, for New Recruit's settings."""
    if operation == "set":
        return operand
    if operation not in TEXT_OPERATIONS:
        by = parse_amount(operand)
        return text if by is None else _change_digits(text, operation, by, times, how)
    join, old = how.get("join", " "), how.get("arg", "")
    if operation == "replace":
        # With nothing to find, it fills in an empty text.
        times = text.count(old) if old or not text else 0
    elif how.get("skipIfPresent") and how["skipIfPresent"] in text:
        return text
    if len(text) + times * (len(operand) + len(join) + 1) > _LONGEST_TEXT:
        raise OverflowError
    if operation == "replace":
        return text.replace(old, operand, times)
    kept, added = [text] if text else [], [operand] * times
    return join.join(kept + added if operation == "append" else added + kept)


def _change_digits(
    text: str, operation: str, operand: Amount, times: int, how: Mapping[str, str]
) -> str:
    """Change a number, roll or distance, or else the number at a `position`, as the 3 of D6+3."""
    start, end = 0, len(text.rstrip('+"'))
    if position := int(parse_amount(how.get("position", "")) or 0):
        spans = [found.span() for found in _DIGITS.finditer(text)]
        if abs(position) > len(spans):
            return text
        start, end = spans[position - 1 if position > 0 else position]
    if (value := parse_amount(text[start:end])) is None:
        return text
    changed = change_number(value, operation, operand, times)
    return text[:start] + format_amount(changed) + text[end:]
