"""A unit's stat card, as data that any view can lay out."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class StatTable:
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]

    @staticmethod
    def of(rows: Iterable[Mapping[str, object]]) -> StatTable:
        """From one mapping a row, of column to value. A missing value is blank."""
        listed = list(rows)
        columns = tuple(dict.fromkeys(column for row in listed for column in row))
        return StatTable(columns, tuple(tuple(str(r.get(c, "")) for c in columns) for r in listed))


@dataclass(frozen=True, slots=True)
class Card:
    tables: tuple[StatTable, ...]
    lines: tuple[tuple[str, str], ...]
    """Labelled text under the tables, such as ("Rules", "Undead, Fearless")."""

    def with_line(self, label: str, items: Iterable[str]) -> Card:
        """The card with more items on one line, which is added if it has none of that label."""
        lines = dict(self.lines)
        had = lines.get(label, "")
        new = (item for item in items if f", {item}, " not in f", {had}, ")
        lines[label] = ", ".join(filter(None, (had, *new)))
        return Card.of(self.tables, lines)

    @staticmethod
    def of(tables: Iterable[StatTable], lines: Mapping[str, str | Iterable[str]]) -> Card:
        """Empty tables and lines are left out, and a list is joined with commas."""
        texts = {k: v if isinstance(v, str) else ", ".join(v) for k, v in lines.items()}
        return Card(
            tuple(table for table in tables if table.rows),
            tuple((label, text) for label, text in texts.items() if text),
        )
