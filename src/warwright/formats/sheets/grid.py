"""A tab's cells before any header is looked for, and the limits on its size."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from warwright.core.errors import LimitError, too_big

MOST_ROWS = 50_000
MOST_COLUMNS = 500
MOST_CELLS = 1_000_000
"""Rows times columns, over all tabs: an empty cell inside a table takes memory too."""
MOST_TABS = 100
MOST_TEXT = 30_000_000
LONGEST_CELL = 32_767
"""Excel's own limit."""


class Date(NamedTuple):
    """A cell that the spreadsheet holds as a date."""

    day: int
    month: int
    shown: str
    day_first: bool | None = None
    """The order in which it was typed, if anything tells."""


class Fault(NamedTuple):
    """A cell whose value cannot be trusted."""

    shown: str
    cause: str
    fix: str


class Merged(NamedTuple):
    """A cell that is merged with the one above it, and so has the same value."""

    value: str | Date | Fault


Cell: TypeAlias = str | Date | Fault
Row: TypeAlias = tuple[int, Sequence[Cell | Merged]]
Marks: TypeAlias = dict[tuple[int, int], Fault | bool]
"""By row and column, from 1: a cell's fault, or whether its date format has the day first."""


class TabDetails(NamedTuple):
    """What a tab's XML says besides its values. Rows and columns count from 1."""

    marks: Marks
    hidden_rows: list[range]
    merged: list[tuple[range, int]]
    """The rows that one cell covers, and its column."""


class Tab(NamedTuple):
    rows: list[Row]
    is_hidden: bool
    hidden_rows: list[range]


UNSAVED = Fault(
    "",
    "is a formula with no saved value",
    "Open the file in a spreadsheet, recalculate it and save it.",
)


def error_cell(shown: str) -> Fault:
    fix = "Mend its formula, or put an apostrophe before text that starts with =, + or -."
    return Fault(shown, f"is the spreadsheet's error {shown[:20]}".strip(), fix)


def letters(column: int) -> str:
    """A column's name in the spreadsheet, counting from 1."""
    name = ""
    while column:
        column, letter = divmod(column - 1, 26)
        name = chr(ord("A") + letter) + name
    return name


def past_limit(place: str, most: int, things: str) -> LimitError:
    fix = "Delete any stray cells far from the table, or split it into several files."
    return too_big(place, f"is past the limit of {most:,} {things}", fix)


class SizeBudget:
    """What a file has used of the limits, counted before any grid is built."""

    def __init__(self, place: str) -> None:
        self._place = place
        self._tabs = self._spent = self._text = self._rows = self._columns = 0

    def next_tab(self) -> None:
        self._spent += self._rows * self._columns
        self._rows = self._columns = 0
        self._tabs += 1
        if self._tabs > MOST_TABS:
            raise past_limit(self._place, MOST_TABS, "tabs")

    def reach(self, row: int, column: int) -> None:
        """Note that the tab has something in this cell."""
        self._rows, self._columns = max(self._rows, row), max(self._columns, column)
        if row > MOST_ROWS:
            raise past_limit(self._place, MOST_ROWS, "rows")
        if column > MOST_COLUMNS:
            raise past_limit(self._place, MOST_COLUMNS, "columns")
        if self._spent + self._rows * self._columns > MOST_CELLS:
            raise past_limit(self._place, MOST_CELLS, "cells")

    def write(self, characters: int) -> None:
        self._text += characters
        if self._text > MOST_TEXT:
            raise past_limit(self._place, MOST_TEXT, "characters")
