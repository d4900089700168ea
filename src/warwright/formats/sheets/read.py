"""Telling a spreadsheet's format from its content, and reading its tables."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache

from warwright.core.armies.imported import Sheet
from warwright.core.errors import InputError, quoted, refuse
from warwright.core.names import counted
from warwright.formats.containers import is_zip
from warwright.formats.files import decode
from warwright.formats.sheets.delimited import declared, rows_of
from warwright.formats.sheets.grid import MOST_ROWS, MOST_TEXT, Budget, Row, Tab, past
from warwright.formats.sheets.table import find_header, sheets_of
from warwright.formats.sheets.workbook import tabs_of

_OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_MOST_EMPTY_ROWS = 20 * MOST_ROWS


def read_sheets(content: bytes, place: str, is_column: Callable[[str], bool]) -> list[Sheet] | None:
    """Each table that has a header, or None if there is none or this is no spreadsheet.

    A header has at least two cells for which `is_column` holds. Only in those columns is a date
    taken for a mistake, or a faulty cell a problem for its row.
    """
    is_column = lru_cache(maxsize=4096)(is_column)
    if content.startswith(_OLD_OFFICE):
        # An xls file's size cannot be checked before all of its grid has been built.
        cause = "is an old Office file (xls), or has a password"
        raise refuse(place, cause, "Save it as xlsx, ods or CSV, without a password.")
    read = _workbook if is_zip(content) else _text
    return read(content, place, is_column) or None


def _workbook(content: bytes, place: str, is_column: Callable[[str], bool]) -> list[Sheet]:
    tabs = tabs_of(content, place) or {}
    used = {name: tab for name, tab in tabs.items() if any(any(cells) for _, cells in tab.rows)}
    sheets, notes, hidden = [], [], []
    for name, tab in used.items():
        score, start = find_header(tab.rows, is_column)
        if not score:
            notes.append(f"{place}: tab {quoted(name)} has no header row, and was not read.")
        elif tab.is_hidden:
            hidden.append(name)
            notes.append(f"{place}: tab {quoted(name)} is hidden, and was not read.")
        else:
            at = f"{place}, tab {quoted(name)}" if len(used) > 1 else place
            found = sheets_of(tab.rows[start:], at, is_column)
            sheets += found
            notes += _hidden_rows(tab, found, at)
    if hidden and not sheets:
        cause = f"has designs only in the hidden tab {quoted(hidden[0])}"
        raise refuse(place, cause, "Show that tab in your spreadsheet, and save the file.")
    if sheets:
        sheets[0] = sheets[0]._replace(warnings=(*sheets[0].warnings, *notes))
    return sheets


def _hidden_rows(tab: Tab, sheets: list[Sheet], place: str) -> list[str]:
    """A filter hides rows that are still part of the table, so they are read, with a word."""
    numbers = {n for rows in tab.hidden_rows for n in range(rows.start, min(rows.stop, MOST_ROWS))}
    hidden = [number for sheet in sheets for number, _ in sheet.rows if number in numbers]
    if not hidden:
        return []
    cause = f"{counted(len(hidden), 'hidden row')}, from row {hidden[0]}"
    return [f"{place}: what was read includes {cause}. Delete any that should not count."]


def _text(content: bytes, place: str, is_column: Callable[[str], bool]) -> list[Sheet]:
    if len(content) > MOST_TEXT:
        raise past(place, MOST_TEXT, "characters")
    try:
        text, delimiters = declared(decode(content, place))
    except InputError:
        return []
    headers = {mark: find_header(rows_of(text, mark), is_column) for mark in delimiters}
    delimiter = max(headers, key=lambda mark: headers[mark][0])
    score, start = headers[delimiter]
    if not score:
        return []
    if text.count("\n") > _MOST_EMPTY_ROWS:
        raise past(place, MOST_ROWS, "rows")
    budget = Budget(place)
    rows: list[Row] = []
    for number, cells in rows_of(text, delimiter):
        if number > start and any(cells):
            budget.reach(number, len(cells))
            rows.append((number, cells))
    return sheets_of(rows, place, is_column, delimiter)
