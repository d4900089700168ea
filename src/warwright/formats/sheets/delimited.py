"""CSV and TSV, as spreadsheets write them and as people type them.

The csv module is not used, because it drops the quotes from "Mad" Bob and lets one stray quote
swallow the rest of a file.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from warwright.formats.sheets.grid import MOST_COLUMNS, Cell, Fault, Row

DELIMITERS = (",", ";", "\t")

_DECLARED = re.compile(r'"?sep=([^\w\n"])"?[,;\t ]*\n', re.IGNORECASE)


def declared_delimiters(text: str) -> tuple[str, tuple[str, ...]]:
    """The text without any "sep=;" line, which Excel hides, and the delimiters worth trying."""
    found = _DECLARED.match(text)
    return (text[found.end() :], (found[1],)) if found else (text, DELIMITERS)


def rows_of(text: str, delimiter: str) -> Iterator[Row]:
    """Every row, as it is needed. One that is too wide ends the reading, a cell past the limit."""
    mark = re.escape(delimiter)
    cell = re.compile(rf' *+"((?:[^"]++|"")*+)" *+(?={mark}|\n|\Z)|[^{mark}\n]*+')
    at = number = 0
    while at < len(text):
        number += 1
        end = text.find("\n", at)
        line = text[at:] if end < 0 else text[at:end]
        cells: list[Cell] = []
        if '"' not in line:
            cells += line.rstrip(delimiter).split(delimiter, MOST_COLUMNS)
            at += len(line) + 1
        else:
            while len(cells) <= MOST_COLUMNS and (found := cell.match(text, at)):
                cells.append(_bare(found[0]) if found[1] is None else found[1].replace('""', '"'))
                at = found.end() + 1
                if text[at - 1 : at] != delimiter:
                    break
        yield number, cells
        if len(cells) > MOST_COLUMNS:
            return


def _bare(text: str) -> Cell:
    if text.lstrip().startswith('"') and text.count('"') == 1:
        fix = "Close the quote, and check that the file was not cut short."
        return Fault(text, "opens a quote that is never closed", fix)
    return text
