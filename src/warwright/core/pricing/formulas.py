"""A points formula as the lab searches it: the designs that it prices, and its tables."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from math import inf
from typing import NamedTuple, Protocol, TypeAlias, TypeVar

from warwright.core.fields import Record
from warwright.core.rules.book import Book

T = TypeVar("T")

Entry: TypeAlias = tuple[str, ...]
"""The path of one number in the price tables."""


class Choose(Protocol):
    """Answers a question about a design. An answer listed twice is twice as likely."""

    def __call__(self, question: str, answers: Sequence[T], /) -> T: ...


class Ladder(NamedTuple):
    """Entries of which each buys more than the last, and so may not cost less. Many have one."""

    entries: tuple[Entry, ...]
    least: float = 0
    most: float = inf
    held: bool = False
    """A duel shows only a part of its worth. The fit allows for it, and never reprices it."""
    only_dearer: bool = False
    """A duel shows the least that it is worth, as with morale, so it is never made cheaper."""


class Formula(NamedTuple):
    design: Callable[[Choose, Book], Record]
    """A design's keys, from the answers to its questions. A mutation is another answer to one.

    It need only be legal most of the time, as its price says whether it is.
    """
    summary: Callable[[Record], str]
    """Such a design in one line."""
    ladders: Callable[[Book], Sequence[Ladder]]
    """The entries that those designs pay. No other is ever blamed."""
    betters: Mapping[Entry, Entry]
    """Entries that buy more than one of another table, and must not be left costing less.

    One that no design pays keeps its lead.
    """
    left_out: Mapping[str, str]
    """What no design has or no fit reprices, and why."""


def rows(book: Book, *table: str) -> tuple[Entry, ...]:
    """The numbered rows of a table, rising."""
    keys = sorted((key for key in book.entry(*table) if key.isdigit()), key=int)
    return tuple((*table, key) for key in keys)


def perhaps(choose: Choose, name: str, one_in: int) -> list[str]:
    """The name alone in a list, for one design in so many, and otherwise no name."""
    return [name] * choose(name, (True, *[False] * (one_in - 1)))
