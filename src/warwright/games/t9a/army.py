"""Army lists in The Ninth Age. A category's share is of the limit, not of the points spent."""

from __future__ import annotations

from warwright.core.audit import Audit, Force
from warwright.core.book import Book
from warwright.games.t9a.muster import Regiment


def check(force: Force[Regiment], audit: Audit, book: Book) -> None:
    audit.allow("army-total", "Total", force.total, most=force.limit)
