"""Tables as CSV and xlsx, in which text stays text."""

from __future__ import annotations

import csv
import io
import math
import re
from collections.abc import Iterable, Sequence
from typing import TypeAlias

from warwright.core.errors import quoted, too_big
from warwright.formats.sheets.cells import escape_formula
from warwright.formats.sheets.grid import LONGEST_CELL, letters

CellValue: TypeAlias = str | int | float | None

_EXCEL_ROWS, _EXCEL_COLUMNS = 1_048_576, 16_384
_TEXT_FORMAT = 49
_NARROWEST, _WIDEST = 6, 50
_NOT_IN_TITLES = re.compile(r"[\[\]:*?/\\\x00-\x1f]")
_NOT_IN_CELLS = re.compile(
    "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)
"""What would command a terminal, turn a line round, or be no XML."""


def as_csv(
    columns: Sequence[str], rows: Iterable[Sequence[CellValue]], delimiter: str = ","
) -> bytes:
    """UTF-8 with a byte-order mark, without which Excel takes it for the local encoding."""

    def written(value: CellValue) -> str:
        if isinstance(value, float) and delimiter == ";":
            # Where semicolons part the cells, a spreadsheet takes 1.5 for the first of May.
            # A fourth decimal keeps 1,125 from looking like thousands.
            return re.sub(r",\d{3}$", r"\g<0>0", _shown(value).replace(".", ","))
        return escape_formula(_shown(value)) if isinstance(value, str) else _shown(value)

    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(map(written, row) for row in (columns, *rows))
    return text.getvalue().encode("utf-8-sig", errors="replace")


def as_xlsx(columns: Sequence[str], rows: Iterable[Sequence[CellValue]], title: str) -> bytes:
    """One tab under a bold, frozen header. It holds no formulas and no links."""
    import xlsxwriter  # Only writing pays for this import.

    table = [columns, *rows]
    _check(table, title)
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        tab = book.add_worksheet(_tab_name(title))
        text = book.add_format({"num_format": _TEXT_FORMAT})
        heading = book.add_format({"num_format": _TEXT_FORMAT, "bold": True})
        widths: dict[int, int] = {}
        for down, row in enumerate(table):
            for across, value in enumerate(row):
                shown = _shown(value)
                style = text if down else heading
                if _is_number(value):
                    tab.write_number(down, across, value)
                elif not shown:
                    tab.write_blank(down, across, None, style)
                elif shown.startswith("<r>") and shown.endswith("</r>"):
                    # XlsxWriter would take this for its own rich text, and copy it in as XML.
                    tab.write_rich_string(down, across, shown[:1], shown[1:2], shown[2:], style)
                else:
                    tab.write_string(down, across, shown, style)
                widths[across] = max(widths.get(across, _NARROWEST), len(shown) + 2)
        for across, width in widths.items():
            # Rows that the user adds get the text format too, so that 1/3 is not made a date.
            has_numbers = any(_is_number(row[across]) for row in table if across < len(row))
            tab.set_column(across, across, min(width, _WIDEST), None if has_numbers else text)
        tab.freeze_panes(1, 0)
        tab.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
    return content.getvalue()


def _is_number(value: CellValue) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and math.isfinite(value)


def _shown(value: CellValue) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    return "" if value is None else _NOT_IN_CELLS.sub("?", str(value))


def _tab_name(title: str) -> str:
    name = " ".join(_NOT_IN_TITLES.sub(" ", _shown(title)).split())[:31].strip("' ")
    return name if name.lower() not in ("", "history") else "Sheet1"  # Excel reserves History.


def _check(table: Sequence[Sequence[CellValue]], title: str) -> None:
    """Refuse what XlsxWriter would cut short without a word."""
    if len(table) > _EXCEL_ROWS or max(map(len, table)) > _EXCEL_COLUMNS:
        raise too_big(quoted(title), "has more rows or columns than xlsx can hold", "Write CSV.")
    for down, row in enumerate(table, 1):
        for across, value in enumerate(row, 1):
            if isinstance(value, str) and len(value) > LONGEST_CELL:
                cause = f"{quoted(value)} is past the limit of {LONGEST_CELL:,} characters"
                place = f"{quoted(title)}, cell {letters(across)}{down}"
                raise too_big(place, cause, "Shorten it, or write CSV.")
