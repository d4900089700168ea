"""Reading the tables of a workbook, or of CSV or TSV text.

A table needs a header with at least two cells for which `is_column` holds. Only in those columns
is a date taken for a mistake, or a faulty cell a problem for its row.
"""

from __future__ import annotations

from collections.abc import Callable

from warwright.core.armies.imported import Sheet
from warwright.core.errors import quoted, refuse
from warwright.core.names import counted
from warwright.formats.sheets.delimited import declared_delimiters, rows_of
from warwright.formats.sheets.grid import MOST_ROWS, MOST_TEXT, Row, SizeBudget, Tab, past_limit
from warwright.formats.sheets.table import find_header, sheets_of
from warwright.formats.sheets.workbook import tabs_of

_MOST_EMPTY_ROWS = 20 * MOST_ROWS


def read_workbook(content: bytes, place: str, is_column: Callable[[str], bool]) -> list[Sheet]:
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
    """A filter hides rows that are still part of the table, so they are read, with a warning."""
    numbers = {n for rows in tab.hidden_rows for n in range(rows.start, min(rows.stop, MOST_ROWS))}
    hidden = [number for sheet in sheets for number, _ in sheet.rows if number in numbers]
    if not hidden:
        return []
    cause = f"{counted(len(hidden), 'hidden row')}, from row {hidden[0]}"
    return [f"{place}: what was read includes {cause}. Delete any that should not count."]


def read_delimited(text: str, place: str, is_column: Callable[[str], bool]) -> list[Sheet]:
    if len(text) > MOST_TEXT:
        raise past_limit(place, MOST_TEXT, "characters")
    text, delimiters = declared_delimiters(text)
    headers = {mark: find_header(rows_of(text, mark), is_column) for mark in delimiters}
    delimiter = max(headers, key=lambda mark: headers[mark][0])
    score, start = headers[delimiter]
    if not score:
        return []
    if text.count("\n") > _MOST_EMPTY_ROWS:
        raise past_limit(place, MOST_ROWS, "rows")
    budget = SizeBudget(place)
    rows: list[Row] = []
    for number, cells in rows_of(text, delimiter):
        if number > start and any(cells):
            budget.reach(number, len(cells))
            rows.append((number, cells))
    return sheets_of(rows, place, is_column, delimiter)
