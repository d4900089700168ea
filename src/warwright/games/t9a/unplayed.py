"""What a battle leaves out of an entry of an army."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from warwright.core.book import Book
from warwright.core.unplayed import Unplayed, unplayed_in
from warwright.games.t9a.muster import Regiment

if TYPE_CHECKING:
    from warwright.core.audit import Fielded, Force


def unplayed(entry: Fielded[Regiment], force: Force[Regiment], book: Book) -> Iterator[Unplayed]:
    regiment = entry.unit
    if regiment is None:
        return
    yield from unplayed_in(regiment.kit, book)
    if regiment.kit.says("channels"):
        yield Unplayed("The spells of its Path")
    if regiment.kit.says("ashes") and not regiment.body.rsr:
        yield Unplayed("Ashes to Ashes, for want of an Rsr")
