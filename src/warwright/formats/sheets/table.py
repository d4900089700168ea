"""From a tab's rows to a `Sheet`: finding the header, and accounting for every cell under it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from itertools import islice

from warwright.core.errors import quoted
from warwright.core.imported import Sheet
from warwright.core.names import counted, spelling
from warwright.formats.sheets.cells import recovered, understood
from warwright.formats.sheets.grid import Cell, Date, Fault, Row, letters

LAST_HEADER_ROW = 200

_RIVAL_ROWS = 5
_LONGEST_NAME = 100
_MOST_NOTES = 20
_RULED = re.compile(r"[-=_`\u2013\u2014 ]+")
_TOTAL = re.compile(r"(?:sub|sub-|grand )?totals?:?|sum:?", re.IGNORECASE)
_BLANK = " \t\n\r\u00a0\u202f\u200b\ufeff\x1a"


def find_header(rows: Iterable[Row], is_column: Callable[[str], bool]) -> tuple[int, int]:
    """How many columns the header names, and its index. The first is 0 if there is no header."""
    best, index, last = 0, 0, LAST_HEADER_ROW
    for n, (_, cells) in enumerate(islice(rows, LAST_HEADER_ROW)):
        names = [name for name in map(_name, cells) if 0 < len(name) <= _LONGEST_NAME]
        score = len({spelling(name) for name in names if is_column(name)})
        if score > max(best, 1):
            # A title or a row of groups may name two columns too, just above the real header.
            best, index, last = score, n, min(last, n + _RIVAL_ROWS)
        if n >= last:
            break
    return best, index


def sheet_of(
    rows: list[Row], place: str, is_column: Callable[[str], bool], delimiter: str = ""
) -> Sheet:
    """The table whose header is the first of `rows`."""
    header = [_name(cell) for cell in rows[0][1]]
    table = _Table(header, place, is_column, delimiter)
    for number, cells in rows[1:]:
        table.add(number, cells)
    return table.sheet()


def _name(cell: Cell) -> str:
    text = cell if isinstance(cell, str) else cell.shown
    return " ".join(text.strip(_BLANK).split())


class _Table:
    def __init__(
        self, header: list[str], place: str, is_column: Callable[[str], bool], delimiter: str
    ) -> None:
        self._place = place
        self._delimiter = delimiter
        self._decimal_comma = {";": True, ",": False}.get(delimiter)
        self._names = {n: name for n, name in enumerate(header) if name}
        self._spelled = {n: spelling(name) for n, name in self._names.items()}
        self._keys = {n for n, name in self._names.items() if is_column(name)}
        self._last = max(self._names)
        self._rows: list[tuple[int, dict[int, str]]] = []
        self._problems: dict[int, str] = {}
        self._warnings: list[str] = []
        self._notes: list[str] = []
        self._meanings: dict[str, Cell] = {}
        self._twins = self._rename_twins()

    def _rename_twins(self) -> dict[int, int]:
        """Each column whose name was used before, and the column that used it."""
        first: dict[str, int] = {}
        twins = {}
        for n, name in self._names.items():
            self._names[n] = self._plain(name)
            if first.setdefault(self._spelled[n] or name, n) != n:
                twins[n] = first[self._spelled[n] or name]
                self._names[n] = f"{name} (column {letters(n + 1)})"
                both = f"columns {letters(twins[n] + 1)} and {letters(n + 1)}"
                cause = f"{both} are both named {quoted(name)}"
                self._warnings.append(f"{self._place}: {cause}. Rename or delete one.")
        return twins

    def _plain(self, name: str) -> str:
        meaning = understood(name, decimal_comma=False) if name.startswith("'") else name
        return meaning if isinstance(meaning, str) else name

    def add(self, number: int, cells: list[Cell]) -> None:
        filled: dict[int, Cell] = {}
        for n, cell in enumerate(cells):
            if trimmed := cell.strip(_BLANK) if isinstance(cell, str) else cell:
                filled[n] = trimmed
        is_ruled = all(isinstance(c, str) and _RULED.fullmatch(c) for c in filled.values())
        if is_ruled or self._is_header(filled):
            return
        if _TOTAL.fullmatch(_name(next(iter(filled.values())))):
            self._note(number, "is a row of totals, and was not read.")
            return
        texts = {n: self._text(number, n, cell) for n, cell in filled.items()}
        self._rows.append((number, texts))
        for twin, first in self._twins.items():
            if first in self._keys and texts.get(twin, texts.get(first)) != texts.get(first):
                cause = f"{self._names[first]} is given twice, and differently"
                self._problem(number, cause, f"Delete or rename column {letters(twin + 1)}.")
        if self._delimiter in (",", ";") and max(texts) > self._last:
            # A delimiter inside a cell has probably moved the rest of the row along.
            cause = f"{quoted(texts[max(texts)])} is beyond the last column of the header"
            fix = f'Name its column, or put quotes round any cell that holds "{self._delimiter}".'
            self._problem(number, cause, fix)

    def _is_header(self, filled: dict[int, Cell]) -> bool:
        return len(filled) > 1 and all(
            isinstance(cell, str) and spelling(cell[:_LONGEST_NAME]) == self._spelled.get(n)
            for n, cell in filled.items()
        )

    def _text(self, number: int, n: int, cell: Cell) -> str:
        if isinstance(cell, str):
            if cell not in self._meanings:
                self._meanings[cell] = understood(cell, decimal_comma=self._decimal_comma)
            cell = self._meanings[cell]
            if isinstance(cell, str):
                return cell
        column = self._names.get(n, f"column {letters(n + 1)}")
        if isinstance(cell, Date):
            if n not in self._keys:
                return cell.shown  # A column of notes may hold real dates.
            typed = recovered(cell)
            if not isinstance(typed, Fault):
                cause = f"{column} was turned into the date {quoted(cell.shown)}"
                fix = "If that is the wrong way round, format the column as text and retype it."
                fix = "" if cell.day == cell.month else fix
                self._note(number, f"{cause}, and is read as {typed}. {fix}".strip())
                return typed
            cell = typed
        if n in self._keys:
            self._problem(number, f"{column} {cell.cause}", cell.fix)
        else:
            self._note(number, f"{column} {cell.cause}. {cell.fix}")
        return cell.shown

    def _note(self, number: int, text: str) -> None:
        self._notes.append(f"{self._place}, row {number}: {text}")

    def _problem(self, number: int, cause: str, fix: str) -> None:
        self._problems[number] = f"{self._problems.get(number, '')} {cause}. {fix}".strip()

    def sheet(self) -> Sheet:
        names = dict(self._names)
        for number, texts in self._rows:
            for n in sorted(texts.keys() - names.keys()):
                names[n] = f"Column {letters(n + 1)}"
                cause = f"column {letters(n + 1)} has no name, but holds {quoted(texts[n])}"
                self._warnings.append(f"{self._place}, row {number}: {cause}. Name it.")
        notes = self._notes[:_MOST_NOTES]
        if more := self._notes[_MOST_NOTES:]:
            notes.append(f"{self._place}: and so on, for {counted(len(more), 'more cell')}.")
        kept = sorted(names)
        return Sheet(
            self._place,
            tuple(names[n] for n in kept),
            tuple((row, tuple(texts.get(n, "") for n in kept)) for row, texts in self._rows),
            self._problems,
            (*self._warnings, *notes),
        )
