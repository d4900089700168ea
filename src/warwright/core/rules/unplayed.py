"""What a unit has that Warwright does not play."""

from __future__ import annotations

from typing import NamedTuple

from warwright.core.rules.book import Book
from warwright.core.rules.effects import Kit, Source

WHOLE_RULE = "all"
"""The value of a rule's `unplayed` when no part of it is played."""


class Unplayed(NamedTuple):
    """Something in an entry of an army that a battle does not play, or plays only in part."""

    name: str
    fielded: bool = True
    """False if the entry cannot do its job without it, like a cannon that cannot fire."""


def unplayed_name(source: Source, book: Book) -> str | None:
    """How a result names this rule if some of it is not played. None if all of it is."""
    if source.kind == "ignored":
        return source.label
    part = book.rules[source.rule].unplayed if source.rule else ""
    if not part:
        return None
    return source.label if part == WHOLE_RULE else f"{source.label} ({part})"


def unplayed_in(kit: Kit, book: Book) -> list[Unplayed]:
    names = (unplayed_name(source, book) for source in kit.sources)
    return [Unplayed(name) for name in dict.fromkeys(names) if name]
