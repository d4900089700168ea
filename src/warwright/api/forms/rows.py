"""Keeping references to a row up to date when it is renamed or removed.

One weapon may name another that it replaces, and a rule may have a part's name as its prefix.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from warwright.api.forms.field_values import KeyPath, key_in, put, value_at
from warwright.core.fields import Record
from warwright.core.names import fold


def name_of(row: Record) -> str:
    return str(row.get(key_in(row, "name"), ""))


def keys_naming(record: Record, rows: KeyPath, keys: Sequence[str], name: str) -> list[KeyPath]:
    """The path of each of these keys, in any row, whose value is the name."""
    return [
        (*rows, number, key_in(row, key))
        for number, row in enumerate(value_at(record, rows) or ())
        for key in keys
        if name and fold(str(row.get(key_in(row, key), ""))) == fold(name)
    ]


def is_taken(record: Record, row: KeyPath, name: str) -> bool:
    """Whether another row or a prefix has the name, so that references cannot be moved to it."""
    rows = value_at(record, row[:-1])
    others = (name_of(each) for number, each in enumerate(rows) if number != row[-1])
    prefixes = (prefix for _, text in _listed_texts(record, ()) for prefix in text.split(":")[:-1])
    return fold(name) in map(fold, (*others, *prefixes))


def rename(record: dict[str, Any], rows: KeyPath, keys: Sequence[str], old: str, new: str) -> None:
    for path in keys_naming(record, rows, keys, old):
        put(record, path, new)
    for path, text in list(_listed_texts(record, ())):
        *prefixes, effect = text.split(":")
        # Another table may list rows by name, as a loadout does its weapons.
        if path[-2] in (rows[-1], *keys) and fold(text) == fold(old):
            effect = new
        renamed = (
            each.replace(each.strip(), new) if fold(each) == fold(old) else each
            for each in prefixes
        )
        put(record, path, ":".join([*renamed, effect]))


def _listed_texts(value: Any, path: KeyPath) -> Iterator[tuple[KeyPath, str]]:
    """Every text that is an item of a list, as rules are, with its path."""
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _listed_texts(inner, (*path, key))
    elif isinstance(value, str) and isinstance(path[-1], int):
        yield path, value
