"""A points formula as the lab searches it: the designs that it prices, and its tables."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from math import inf
from typing import NamedTuple, Protocol, TypeAlias, TypeVar

from warwright.core.fields import Record
from warwright.core.rules.book import Book

T = TypeVar("T")

PricePath: TypeAlias = tuple[str, ...]
"""The path of one number in the price tables."""


class Choose(Protocol):
    """Answers a question about a design. An answer listed twice is twice as likely."""

    def __call__(self, question: str, answers: Sequence[T], /) -> T: ...


class Ladder(NamedTuple):
    """Prices of better and better things, which must not fall. It may be a single price."""

    entries: tuple[PricePath, ...]
    least: float = 0
    most: float = inf
    held: bool = False
    """Whether the price must stay as it is, because a duel shows only part of its worth."""
    only_dearer: bool = False
    """Whether the price may only rise, because a duel undervalues it, as it does morale."""


class Formula(NamedTuple):
    design: Callable[[Choose, Book], Record]
    """Makes a design's keys by asking questions. The search mutates it by changing one answer.

    The design need not always be legal, because its price says whether it is.
    """
    summary: Callable[[Record], str]
    """Such a design in one line."""
    ladders: Callable[[Book], Sequence[Ladder]]
    """The prices that those designs pay. Only these are blamed for a design that is too cheap."""
    betters: Mapping[PricePath, PricePath]
    """Each price that must stay at least as high as another, of a worse thing in another table.

    If no design pays it, it stays higher by the same amount.
    """
    left_out: Mapping[str, str]
    """What the search leaves out or never reprices, each with the reason."""


def rows(book: Book, *table: str) -> tuple[PricePath, ...]:
    """The numbered rows of a table, rising."""
    keys = sorted((key for key in book.entry(*table) if key.isdigit()), key=int)
    return tuple((*table, key) for key in keys)


def perhaps(choose: Choose, name: str, one_in: int) -> list[str]:
    """`[name]` for one design in `one_in`, and `[]` for the others."""
    return [name] if choose(name, (True, *[False] * (one_in - 1))) else []
