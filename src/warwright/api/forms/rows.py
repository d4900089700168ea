"""Rows that a design names elsewhere: a weapon that another replaces, a part in a prefix."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from warwright.api.forms.field_values import Path, key_in, put, value_at
from warwright.core.fields import Record
from warwright.core.names import fold


def name_of(row: Record) -> str:
    return str(row.get(key_in(row, "name"), ""))


def keys_naming(record: Record, rows: Path, keys: Sequence[str], name: str) -> list[Path]:
    """Where one of these keys, in any row, holds the name."""
    return [
        (*rows, number, key_in(row, key))
        for number, row in enumerate(value_at(record, rows) or ())
        for key in keys
        if name and fold(str(row.get(key_in(row, key), ""))) == fold(name)
    ]


def is_taken(record: Record, row: Path, name: str) -> bool:
    """Whether the name already means something else, so that what follows a row cannot take it."""
    rows = value_at(record, row[:-1])
    others = (name_of(each) for number, each in enumerate(rows) if number != row[-1])
    prefixes = (prefix for _, text in _listed_texts(record, ()) for prefix in text.split(":")[:-1])
    return fold(name) in map(fold, (*others, *prefixes))


def rename(record: dict[str, Any], rows: Path, keys: Sequence[str], old: str, new: str) -> None:
    for path in keys_naming(record, rows, keys, old):
        put(record, path, new)
    for path, text in list(_listed_texts(record, ())):
        *prefixes, effect = text.split(":")
        renamed = (
            each.replace(each.strip(), new) if fold(each) == fold(old) else each
            for each in prefixes
        )
        put(record, path, ":".join([*renamed, effect]))


def _listed_texts(value: Any, path: Path) -> Iterator[tuple[Path, str]]:
    """Every text in a list, which is where rules are."""
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _listed_texts(inner, (*path, key))
    elif isinstance(value, str) and isinstance(path[-1], int):
        yield path, value
