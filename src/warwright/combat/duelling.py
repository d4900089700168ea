"""What a game tells the balance lab about a unit: how it closes, shoots and can be improved."""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

from warwright.core.book import Book
from warwright.core.effects import Kit
from warwright.core.kits import acts_in

ONLY_AS_WRITTEN = 10**9
"""For `Bearing.shrinks_to`: each size of the unit is a different fight."""


class Bearing(NamedTuple):
    """The defaults are those of a game that says nothing: even speeds, and no shooting."""

    usual: int = 0
    """The models that such a unit commonly has, or 0 for as many as its design says."""
    sized_by: tuple[str, ...] | None = None
    """Where `usual` is its very size, though no count gives that: the options that do, if any."""
    advance: float = 8.0
    """The inches that it closes in a turn."""
    charge: float = 8.0
    """The mean reach of its charge."""
    ranges: tuple[float, ...] = ()
    """Where each band of range ends, the nearest first."""
    rate: float = 1.0
    """Its volleys a turn."""
    formation: tuple[str, ...] = ()
    """Options that give it one width in melee, whatever its size."""
    shrinks_to: int = ONLY_AS_WRITTEN
    """The fewest models down to which a unit that has lost some fights just as a smaller one."""
    troops: bool = True
    """Whether it is a unit of the line: no character, wizard or war machine."""
    outside: tuple[str, ...] = ()
    """The names of what it has that a duel cannot value."""


class Stat(NamedTuple):
    """One more point of a stat."""

    label: str
    """An effect phrase, unless there is a `key`."""
    key: str = ""
    """The names, between bars, of the number to raise in a design's `stats`."""


def beyond_a_duel(
    kit: Kit, book: Book, *, helps: Collection[str] = (), counted: Collection[str] = ()
) -> tuple[str, ...]:
    """The rules of a kit that act only on the table, or that have a word that `helps` others.

    A rule with a word that is `counted` in the approach, such as flight, is not among them.
    """
    names = []
    for source in kit.sources:
        if source.parent is not None or source.rule is None:
            continue
        words = {effect.word for effect in kit.effects if effect.source.lineage[-1] is source}
        where = set(acts_in(book.rules[source.rule], book))
        on_the_table = "battle" in where and where.isdisjoint(("fight", "odds"))
        if not words.isdisjoint(helps) or (on_the_table and words.isdisjoint(counted)):
            names.append(source.label)
    return tuple(dict.fromkeys(names))
