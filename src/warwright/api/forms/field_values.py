"""Finding a value in a record, showing it in a field, and writing back what the user types."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any, TypeAlias

from warwright.core.errors import quoted, refuse
from warwright.core.fields import Record
from warwright.core.names import fold, spelling
from warwright.core.rules.forms import FieldChoice

KeyPath: TypeAlias = tuple[str | int, ...]
"""The keys and row numbers that lead to a value, as the record spells them."""


def key_in(table: Record, spellings: str) -> str:
    """The table's own spelling of a key. If it lacks the key, the first of the `|` spellings."""
    wanted = set(map(spelling, spellings.split("|"))) if spellings else ()
    return next((key for key in table if spelling(key) in wanted), spellings.partition("|")[0])


def fits(kind: str, value: object) -> bool:
    """Whether a field can show the value. If not, the form leaves the value as it is."""
    if value is None or kind == "section":
        return True
    if kind == "rows":
        return isinstance(value, list) and all(isinstance(row, dict) for row in value)
    if kind in ("stats", "prices") or isinstance(value, dict):
        return isinstance(value, dict) and kind in ("stats", "prices", "table")
    if isinstance(value, list):
        takes_lists = kind in ("names", "toggles", "lines", "number")
        return takes_lists and not any(isinstance(item, dict | list) for item in value)
    return True


def as_shown(value: Any, spec: Record, choices: Sequence[FieldChoice]) -> Any:
    def spelled(text: object) -> object:
        return next((c.value for c in choices if fold(str(c.value)) == fold(str(text))), text)

    kind = spec["type"]
    if kind in ("names", "toggles", "lines"):
        if isinstance(value, bool):
            return [spec["label"]] if value else []
        # A blank in a list stays, as it may be a line that is being typed afresh.
        items = value if isinstance(value, list) else filter(str.strip, str(value or "").split(";"))
        return [spelled(str(item).strip()) for item in items]
    if kind == "yes":
        return spelling(str(value)) in ("true", "yes", "y", "1")
    if value is None or kind in ("prices", "rows"):
        return value or None
    if kind in ("choice", "table"):
        return spelled(value)
    return "/".join(map(str, value)) if isinstance(value, list) else str(value)


def as_written(value: Any, spec: Record) -> Any:
    """What a file holds for what was typed: 4 for "4", and nothing for a blank."""
    if spec.get("type") == "prices" and isinstance(value, dict):
        value = {name: _number(str(price).strip() or "0") for name, price in value.items()}
    elif spec.get("type") == "number" and isinstance(value, str) and value.strip():
        pieces = re.split("[/;,]", value) if spec.get("many") else [value]
        numbers = [_number(piece.strip()) for piece in pieces if piece.strip()]
        value = numbers[0] if len(pieces) == 1 else numbers
    is_blank = value is False or value in ([], {}) or (isinstance(value, str) and not value.strip())
    return None if is_blank else value


def _number(text: str) -> int | float | str:
    if not re.fullmatch(r"-?\d{1,9}(\.\d{1,6})?", text):
        return text
    return float(text) if "." in text else int(text)


def value_at(record: Record, path: KeyPath) -> Any:
    """The value at a path, or None if there is none."""
    value: Any = record
    for step in path:
        try:
            value = value[step]
        except (KeyError, IndexError, TypeError):
            return None
    return value


def put(record: dict[str, Any], path: KeyPath, value: Any) -> None:
    """Set a value, making the tables and lists on the way. None takes it away."""
    if not path:
        raise refuse("", "a change names no key", "Reload the page.")
    holder: Any = record
    for step, following in zip(path, (*path[1:], None), strict=True):
        in_list = isinstance(holder, list) and isinstance(step, int) and 0 <= step <= len(holder)
        if not in_list and not (isinstance(holder, dict) and isinstance(step, str)):
            raise refuse("", f"there is no {quoted(dotted(path))} to change", "Reload the page.")
        is_there = step != len(holder) if in_list else step in holder
        if value is None and (following is None or not is_there):
            if is_there:
                del holder[step]
            return
        if following is None or not is_there:
            inner = value if following is None else [] if isinstance(following, int) else {}
            holder[slice(step, int(step) + 1) if in_list else step] = [inner] if in_list else inner
        holder = holder[step]


def dotted(path: KeyPath) -> str:
    """A path as messages write it, such as weapons[1].stats.Hit."""
    return "".join(f"[{s + 1}]" if isinstance(s, int) else f".{s}" for s in path).removeprefix(".")
