"""From a tab's rows to `Sheet`s: finding each header, and accounting for every cell under it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import islice, pairwise

from warwright.core.armies.imported import Sheet
from warwright.core.errors import quoted
from warwright.core.names import counted, spelling
from warwright.formats.sheets.cells import read_cell, undo_date
from warwright.formats.sheets.grid import Cell, Date, Fault, Merged, Row, letters

LAST_HEADER_ROW = 200

_RIVAL_ROWS = 5
_LONGEST_NAME = 100
_MOST_NOTES = 20
_RULED = re.compile(r"[-=_`\u2013\u2014 ]+")
_TOTAL = re.compile(r"(?:sub|sub-|grand )?totals?:?|sum:?", re.IGNORECASE)
_NAME_COLUMNS = ("name", "unit", "unitname")
_BLANK = " \t\n\r\u00a0\u202f\u200b\ufeff\x1a"


_LIST_ENTRY = re.compile(r"\d+(?: ?- |x? )|.*\d ?pts\]")


def find_header(rows: Iterable[Row], is_column: Callable[[str], bool]) -> tuple[int, int]:
    """How many columns the header names, and its index. The first is 0 if there is no header."""
    best, index, last = 0, 0, LAST_HEADER_ROW
    for n, (_, cells) in enumerate(islice(rows, LAST_HEADER_ROW)):
        names = [name for name in map(_name, cells) if 0 < len(name) <= _LONGEST_NAME]
        score = len({spelling(name) for name in names if is_column(name)})
        if cells and _LIST_ENTRY.match(_name(cells[0])):
            score = 0  # Its options, such as Champion and Musician, may be keys of a design too.
        if score > max(best, 1):
            # A title or a row of groups may name two columns too, just above the real header.
            best, index, last = score, n, min(last, n + _RIVAL_ROWS)
        if n >= last:
            break
    return best, index


def sheets_of(
    rows: list[Row], place: str, is_column: Callable[[str], bool], delimiter: str = ""
) -> list[Sheet]:
    """The table whose header is the first of `rows`, and one more for each header that differs."""
    header = [_name(cell) for cell in rows[0][1]]
    tables = [_Table(header, place, is_column, delimiter)]
    body = [row for row in rows[1:] if any(row[1])]
    headers = {number for number, cells in body if _is_header(cells, is_column)}
    titles = {above for (above, _), (number, _) in pairwise(body) if number in headers}
    for number, cells in body:
        if number in headers and not tables[-1].is_repeated_by(cells):
            header = _next_header(header, [_name(cell) for cell in cells], is_column)
            tables.append(_Table(header, place, is_column, delimiter))
        elif number in titles and len(words := list(filter(None, map(_name, cells)))) == 1:
            tables[-1].note(number, f"{quoted(words[0])} is taken for the next table's title.")
        elif number not in headers:
            tables[-1].add(number, cells)
    return [table.sheet() for table in tables]


def _is_header(cells: Sequence[Cell | Merged], is_column: Callable[[str], bool]) -> bool:
    """A row with a number is no header, even if cells such as Steed look like headings."""
    names = []
    for name in filter(None, map(_name, cells)):
        if name[0].isdigit() or len(name) > _LONGEST_NAME:
            return False
        names.append(name)
    return len({spelling(name) for name in names if is_column(name)}) >= max(2, len(names) / 2)


def _next_header(
    before: list[str], header: list[str], is_column: Callable[[str], bool]
) -> list[str]:
    """A later header often has a title, such as Cavalry, in place of the heading Name."""
    if not any(spelling(name) in _NAME_COLUMNS for name in header):
        for n, name in enumerate(before[: len(header)]):
            if spelling(name) in _NAME_COLUMNS and not is_column(header[n]):
                header[n] = name
    return header


def _name(cell: Cell | Merged) -> str:
    value = cell.value if isinstance(cell, Merged) else cell
    text = value if isinstance(value, str) else value.shown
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
        self._duplicates = self._rename_duplicates()

    def _rename_duplicates(self) -> dict[int, int]:
        """Each column whose name was used before, and the column that used it."""
        first: dict[str, int] = {}
        duplicates = {}
        for n, name in self._names.items():
            self._names[n] = self._plain(name)
            if first.setdefault(self._spelled[n] or name, n) != n:
                duplicates[n] = first[self._spelled[n] or name]
                self._names[n] = f"{name} (column {letters(n + 1)})"
                both = f"columns {letters(duplicates[n] + 1)} and {letters(n + 1)}"
                cause = f"{both} are both named {quoted(name)}"
                self._warnings.append(f"{self._place}: {cause}. Rename or delete one.")
        return duplicates

    def _plain(self, name: str) -> str:
        meaning = read_cell(name, decimal_comma=False) if name.startswith("'") else name
        return meaning if isinstance(meaning, str) else name

    def add(self, number: int, cells: Sequence[Cell | Merged]) -> None:
        filled: dict[int, Cell] = {}
        for n, cell in enumerate(cells):
            if isinstance(cell, Merged) and self._spelled.get(n) in _NAME_COLUMNS:
                cause = f"{self._names[n]} is merged with the row above"
                self._problem(number, cause, "Give each design one row, and a name of its own.")
            value = cell.value if isinstance(cell, Merged) else cell
            if trimmed := value.strip(_BLANK) if isinstance(value, str) else value:
                filled[n] = trimmed
        is_ruled = all(isinstance(c, str) and _RULED.fullmatch(c) for c in filled.values())
        if is_ruled or self.is_repeated_by(cells):
            return
        if _TOTAL.fullmatch(_name(next(iter(filled.values())))):
            self.note(number, "is a row of totals, and was not read.")
            return
        texts = {n: self._text(number, n, cell) for n, cell in filled.items()}
        self._rows.append((number, texts))
        for duplicate, first in self._duplicates.items():
            if first in self._keys and texts.get(duplicate, texts.get(first)) != texts.get(first):
                cause = f"{self._names[first]} is given twice, and differently"
                self._problem(number, cause, f"Delete or rename column {letters(duplicate + 1)}.")
        if self._delimiter in (",", ";") and max(texts) > self._last:
            # A delimiter inside a cell has probably moved the rest of the row along.
            cause = f"{quoted(texts[max(texts)])} is beyond the last column of the header"
            fix = f'Name its column, or put quotes round any cell that holds "{self._delimiter}".'
            self._problem(number, cause, fix)

    def is_repeated_by(self, cells: Sequence[Cell | Merged]) -> bool:
        """Whether a row only says some of this table's headings again."""
        same = 0
        for n, name in enumerate(map(_name, cells)):
            if name and spelling(name[:_LONGEST_NAME]) != self._spelled.get(n):
                return False
            if name:
                same += 1
        return same > 1

    def _text(self, number: int, n: int, cell: Cell) -> str:
        if isinstance(cell, str):
            if cell not in self._meanings:
                self._meanings[cell] = read_cell(cell, decimal_comma=self._decimal_comma)
            cell = self._meanings[cell]
            if isinstance(cell, str):
                return cell
        column = self._names.get(n, f"column {letters(n + 1)}")
        if isinstance(cell, Date):
            if n not in self._keys:
                return cell.shown  # A column of notes may hold real dates.
            typed = undo_date(cell)
            if not isinstance(typed, Fault):
                cause = f"{column} was turned into the date {quoted(cell.shown)}"
                fix = "If that is the wrong way round, format the column as text and retype it."
                fix = "" if cell.day == cell.month else fix
                self.note(number, f"{cause}, and is read as {typed}. {fix}".strip())
                return typed
            cell = typed
        if n in self._keys:
            self._problem(number, f"{column} {cell.cause}", cell.fix)
        else:
            self.note(number, f"{column} {cell.cause}. {cell.fix}")
        return cell.shown

    def note(self, number: int, text: str) -> None:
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
            self._delimiter,
        )
