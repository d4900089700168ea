"""A game's price tables, as the fields in which a page changes them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from warwright.core.fields import Record
from warwright.core.rules.book import Book
from warwright.library.games import book_of
from warwright.library.house import house_file

_TABLE = re.compile(r"^((?:#.*\n)*)\[(.+)\]\n((?:\w.*\n|\".*\n)*)", re.MULTILINE)
_COMMENTED_LINE = re.compile(r'^"?([^"=\n]+?)"? = .*  # (.+)$', re.MULTILINE)


@dataclass(frozen=True, slots=True)
class PriceField:
    path: tuple[str, ...]
    default: float
    value: float
    note: str


@dataclass(frozen=True, slots=True)
class PriceTable:
    name: str
    note: str
    numbers: tuple[PriceField, ...]


def price_tables(book: Book) -> list[PriceTable]:
    """Every number that a house file can change, with its value in `book`."""
    notes = _comments(house_file(book.game))
    tables = []
    for name, table in book_of(book.game).tables.items():
        numbers = tuple(
            PriceField(path, default, book.entry(*path), notes.get(path, ""))
            for path, default in _numbers(table, (name,))
        )
        if numbers:
            tables.append(PriceTable(name, notes.get((name,), ""), numbers))
    return tables


def _numbers(table: Record, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], float]]:
    for key, value in table.items():
        if isinstance(value, Mapping):
            yield from _numbers(value, (*path, key))
        elif isinstance(value, int | float) and not isinstance(value, bool):
            yield (*path, key), value


def _comments(text: str) -> dict[tuple[str, ...], str]:
    """The comment above each table of a game's own file, and those that end its lines."""
    comments = {}
    for above, header, lines in _TABLE.findall(text):
        path = tuple(header.replace('"', "").split("."))
        comments[path] = " ".join(line.lstrip("# ") for line in above.splitlines())
        comments |= {(*path, key): remark for key, remark in _COMMENTED_LINE.findall(lines)}
    return comments
