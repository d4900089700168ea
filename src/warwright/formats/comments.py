"""Changing a TOML file's values, and keeping its comments and layout."""

from __future__ import annotations

import re
import tomllib
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from difflib import get_close_matches
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Array, InlineTable

from warwright.core.fields import Record
from warwright.formats import own

# A # inside a string starts no comment, so strings are matched too.
_STRING_OR_COMMENT = re.compile(
    r'"""(?:[^\\]|\\.)*?"{3,5}'
    r"|'''.*?'{3,5}"
    r'|"(?:[^"\\\n]|\\.)*"'
    r"|'[^'\n]*'"
    r"|(#[^\n]*)",
    re.DOTALL,
)
_MOST_COMPARED = 400
_PREFIX_COMPARED = 150
"""How many characters of an item are enough to recognise it."""


def rewritten(text: str, record: Record) -> str:
    """The TOML with new values. A comment whose value has gone moves to the end of the file."""
    new = None
    with suppress(TOMLKitError, ValueError, RecursionError):
        document = tomlkit.parse(text)
        _update(document, record)
        edited = document.as_string()
        if "\n\n\n" not in text:
            edited = re.sub("\n{3,}", "\n\n", edited)  # Or each save would add a blank line.
        # tomlkit can put a key under the wrong heading, and the values matter more than the layout.
        if tomllib.loads(edited) == record:
            new = edited
    new = new or own.to_toml(record)
    lost = list((Counter(_comments(text)) - Counter(_comments(new))).elements())
    return "\n".join([new.rstrip("\n"), "", *lost, ""]) if lost else new


def _comments(text: str) -> list[str]:
    found = filter(None, _STRING_OR_COMMENT.findall(text))
    return [own.CONTROLS.sub("", comment.rstrip()) for comment in found]


def _update(table: Any, record: Record) -> None:
    for key in [key for key in table if key not in record]:
        del table[key]
    for key, value in record.items():
        old = table.get(key)
        if isinstance(old, dict) and isinstance(value, dict):
            _update(old, value)
        elif _is_same(old, value):
            continue
        elif isinstance(old, AoT) and _are_tables(value):
            table[key] = _tables(old, value)
        elif isinstance(old, Array) and isinstance(value, list):
            table[key] = _lines(old, value)
        elif _are_tables(value) and not isinstance(table, InlineTable):
            table[key] = value
        else:
            table[key] = _inline(value)


def _is_same(old: Any, value: Any) -> bool:
    plain = old.unwrap() if hasattr(old, "unwrap") else old
    return bool(plain == value) and isinstance(plain, bool) == isinstance(value, bool)


def _are_tables(value: Any) -> bool:
    return bool(value) and isinstance(value, list) and all(isinstance(v, dict) for v in value)


def _inline(value: Any) -> Any:
    holder = tomlkit.array()
    holder.append(value)
    return holder.item(0)


def _origins(old: Sequence[Any], new: Sequence[Any]) -> list[int | None]:
    """Which old item each new one is: the same, wherever it was, or else the most like it."""
    left = {number: str(item) for number, item in enumerate(old)}

    def take(text: str) -> int | None:
        number = next((number for number, each in left.items() if each == text), None)
        left.pop(-1 if number is None else number, None)
        return number

    found = [take(str(item)) for item in new]
    if len(left) * found.count(None) > _MOST_COMPARED:
        return found
    left = {number: text[:_PREFIX_COMPARED] for number, text in left.items()}
    for place, item in enumerate(new):
        if found[place] is None:
            near = get_close_matches(str(item)[:_PREFIX_COMPARED], left.values(), 1, 0.5)
            found[place] = take(near[0]) if near else None
    return found


def _tables(old: AoT, records: list[Record]) -> AoT:
    tables = tomlkit.aot()
    for record, number in zip(records, _origins(old.unwrap(), records), strict=True):
        table = tomlkit.table() if number is None else old[number]
        _update(table, record)
        tables.append(table)
    return tables


def _lines(old: Array, values: list[Any]) -> Any:
    """Rewrite a list of one item to a line, keeping the comments above and beside each item."""
    head, *rest = old.as_string().split("\n")
    items, above, beside, waiting = old.unwrap(), [], [], []
    for line in rest[:-1]:
        if line.strip()[:1] in "#":
            waiting.append(line)
        else:
            above.append(waiting)
            beside.append("".join(f"  {comment}" for comment in _comments(line)))
            waiting = []
    if not rest or len(above) != len(items) or head[1:].strip()[:1] not in "#":
        return _inline(values).multiline(bool(rest))
    indent = next((line[: -len(line.lstrip())] for line in rest[:-1] if line.strip()), "  ")
    lines = [head]
    for value, number in zip(values, _origins(items, values), strict=True):
        lines += [] if number is None else above[number]
        comment = "" if number is None else beside[number]
        lines.append(f"{indent}{_inline(value).as_string()},{comment}")
    return tomlkit.array("\n".join([*lines, *waiting, "]"]))
