"""An xlsx or ods file's tabs as rows of cells."""

from __future__ import annotations

import datetime
import io
import zipfile
from typing import Any, NamedTuple

from warwright.core.errors import InputError, refuse
from warwright.formats.containers import unpack
from warwright.formats.sheets import ods, xlsx
from warwright.formats.sheets.grid import (
    MOST_CELLS,
    Cell,
    Date,
    Fault,
    Marks,
    Merged,
    SizeBudget,
    Tab,
    TabDetails,
    past_limit,
)

_MOST_TAGS = 5 * MOST_CELLS


class _RawTab(NamedTuple):
    """One tab as calamine gives it."""

    values: list[list[Any]]
    merged: list[tuple[range, int]]
    is_hidden: bool


def tabs_of(content: bytes, place: str) -> dict[str, Tab] | None:
    """Each tab by its name, or None if the archive is no workbook."""
    parts = unpack(content, place)
    if xlsx.BOOK in parts:
        read_details = xlsx.read_details
    elif parts.get("mimetype", b"").startswith(ods.MEDIA_TYPE):
        read_details = ods.read_details
    else:
        return None
    _check_size([part for name, part in parts.items() if name.endswith((".xml", ".rels"))], place)
    try:
        details, safe = read_details(parts, place)
    except InputError:
        raise
    except (ValueError, LookupError):
        raise _damaged(place) from None
    tabs = {}
    for name, read in _read({name: parts[name] for name in parts if name in safe}, place).items():
        found = details.get(name, TabDetails({}, [], []))
        rows = _with_merged(_rows(read.values, found.marks), read.merged + found.merged, place)
        tabs[name] = Tab(list(enumerate(rows, 1)), read.is_hidden, found.hidden_rows)
    return tabs


def _damaged(place: str) -> InputError:
    fix = "Open it in a spreadsheet and save it again, without a password."
    return refuse(place, "is a workbook that is damaged or locked", fix)


def _check_size(parts: list[bytes], place: str) -> None:
    """Refuse what can be seen without parsing, which takes seconds at these sizes."""
    cells = sum(part.count(b"</c>") + part.count(b"</table:table-cell>") for part in parts)
    if cells > MOST_CELLS or sum(part.count(b"<") for part in parts) > _MOST_TAGS:
        raise past_limit(place, MOST_CELLS, "cells")


def _read(parts: dict[str, bytes], place: str) -> dict[str, _RawTab]:
    # Only a workbook pays for this import.
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    # Packed afresh, so that calamine sees nothing but the parts whose size was checked.
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    packed.seek(0)
    # calamine reads no merged cells of an ods file, so `ods.read_details` finds those.
    is_xlsx = xlsx.BOOK in parts
    try:
        book = CalamineWorkbook.from_filelike(packed)
        tabs = {}
        for about in book.sheets_metadata:
            tab = book.get_sheet_by_name(about.name, load_merged_cells=is_xlsx)
            ranges = tab.merged_cell_ranges if is_xlsx else []
            merged = [(range(top + 1, bottom + 2), left + 1) for (top, left), (bottom, _) in ranges]
            is_hidden = about.visible != SheetVisibleEnum.Visible
            tabs[about.name] = _RawTab(tab.to_python(skip_empty_area=False), merged, is_hidden)
        return tabs
    except BaseException as error:
        # A panic in calamine is no Exception, and its class cannot be imported.
        if isinstance(error, Exception) or type(error).__name__ == "PanicException":
            raise _damaged(place) from None
        raise


def _rows(grid: list[list[Any]], marks: Marks) -> list[list[Cell]]:
    rows = [[value if type(value) is str else _cell(value) for value in row] for row in grid]
    for (row, column), mark in marks.items():
        if row < 1:
            continue
        # calamine leaves out a cell with no value, and so perhaps its row or column.
        rows += [[] for _ in range(row - len(rows))]
        cells = rows[row - 1]
        cells += [""] * (column - len(cells))
        if isinstance(mark, Fault):
            cells[column - 1] = mark
        elif isinstance(date := cells[column - 1], Date):
            cells[column - 1] = date._replace(day_first=mark)
    return rows


def _with_merged(
    rows: list[list[Cell]], merged: list[tuple[range, int]], place: str
) -> list[list[Cell | Merged]]:
    """A cell merged down several rows belongs to each of them that has anything of its own."""
    filled: list[list[Cell | Merged]] = [list(row) for row in rows]
    is_used = [any(row) for row in rows]
    budget, covered = SizeBudget(place), 0
    for numbers, column in merged:
        top = rows[numbers.start - 1] if 0 < numbers.start <= len(rows) else []
        if not (value := top[column - 1] if 0 < column <= len(top) else ""):
            continue
        below = range(numbers.start, min(numbers.stop - 1, len(rows)))
        if (covered := covered + len(below)) > MOST_CELLS:
            raise past_limit(place, MOST_CELLS, "cells")
        budget.write(len(value) * len(below))
        for index in below:
            if is_used[index]:
                filled[index] += [""] * (column - len(filled[index]))
                filled[index][column - 1] = Merged(value)
    return filled


def _cell(value: object) -> Cell:
    if isinstance(value, float):
        return f"{value:.15g}"  # A spreadsheet shows 15 digits, and so hides binary rounding.
    if isinstance(value, datetime.date):
        return Date(value.day, value.month, str(value).removesuffix(" 00:00:00"))
    return str(value).upper() if isinstance(value, bool) else str(value)
