"""An xlsx or ods file's tabs as rows of cells."""

from __future__ import annotations

import datetime
import io
import zipfile
from typing import Any

from warwright.core.errors import InputError, refuse
from warwright.formats.containers import unpack
from warwright.formats.sheets import ods, xlsx
from warwright.formats.sheets.grid import MOST_CELLS, Cell, Date, Fault, Marks, Row, past

_MOST_TAGS = 5 * MOST_CELLS


def tabs_of(content: bytes, place: str) -> dict[str, list[Row]] | None:
    """The rows of each tab by its name, or None if the archive is no workbook."""
    parts = unpack(content, place)
    if xlsx.BOOK in parts:
        survey = xlsx.survey
    elif parts.get("mimetype", b"").startswith(ods.MEDIA_TYPE):
        survey = ods.survey
    else:
        return None
    _check_markup([part for name, part in parts.items() if name.endswith((".xml", ".rels"))], place)
    try:
        marks, safe = survey(parts, place)
    except InputError:
        raise
    except (ValueError, LookupError):
        raise _damaged(place) from None
    values = _values({name: part for name, part in parts.items() if name in safe}, place)
    return {name: _rows(grid, marks.get(name, {})) for name, grid in values.items()}


def _damaged(place: str) -> InputError:
    fix = "Open it in a spreadsheet and save it again, without a password."
    return refuse(place, "is a workbook that is damaged or locked", fix)


def _check_markup(parts: list[bytes], place: str) -> None:
    """Refuse what can be seen without parsing, which takes seconds at these sizes."""
    if any(b"<!DOCTYPE" in part or b"<!ENTITY" in part for part in parts):
        fix = "Spreadsheets do not write these. Save the file again."
        raise refuse(place, "declares XML entities or a document type, which are not read", fix)
    cells = sum(part.count(b"</c>") + part.count(b"</table:table-cell>") for part in parts)
    if cells > MOST_CELLS or sum(part.count(b"<") for part in parts) > _MOST_TAGS:
        raise past(place, MOST_CELLS, "cells")


def _values(parts: dict[str, bytes], place: str) -> dict[str, list[list[Any]]]:
    from python_calamine import CalamineWorkbook  # Only a workbook pays for this import.

    # Packed afresh, so that calamine sees nothing but the parts that were surveyed.
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    packed.seek(0)
    try:
        book = CalamineWorkbook.from_filelike(packed)
        return {
            name: book.get_sheet_by_name(name).to_python(skip_empty_area=False)
            for name in book.sheet_names
        }
    except BaseException as error:
        # A panic in calamine is no Exception, and its class cannot be imported.
        if isinstance(error, Exception) or type(error).__name__ == "PanicException":
            raise _damaged(place) from None
        raise


def _rows(grid: list[list[Any]], marks: Marks) -> list[Row]:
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
    return list(enumerate(rows, 1))


def _cell(value: object) -> Cell:
    if isinstance(value, float):
        return f"{value:.15g}"  # A spreadsheet shows 15 digits, and so hides binary rounding.
    if isinstance(value, datetime.date):
        return Date(value.day, value.month, str(value).removesuffix(" 00:00:00"))
    return str(value).upper() if isinstance(value, bool) else str(value)
