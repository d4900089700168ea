"""The sheet that a command's `output` asks for."""

from __future__ import annotations

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from warwright.core.errors import refuse
from warwright.core.names import listed
from warwright.formats.files import check_writable
from warwright.formats.saving import write_result

SHEET_FORMATS = ("xlsx", "csv", "tsv")


class SheetFile:
    """Made before the work is done, so that a sheet that cannot be written is refused at once."""

    def __init__(self, path: str | PathLike[str], replace: bool) -> None:
        self._path, self._replace = Path(path), replace
        self._format = self._path.suffix.lower().removeprefix(".")
        if self._format not in SHEET_FORMATS:
            endings = listed([f".{each}" for each in SHEET_FORMATS], "or")
            cause = "its ending names no kind of sheet"
            raise refuse(str(path), cause, f"End the name with {endings}.")
        check_writable(self._path, replace=replace)

    def write(
        self,
        title: str,
        columns: Sequence[str],
        rows: Sequence[Sequence[str | float]],
        delimiter: str = ",",
    ) -> None:
        """`delimiter` is for a .csv file."""
        from warwright.formats.sheets.write import as_csv, as_xlsx

        if self._format == "xlsx":
            content = as_xlsx(columns, rows, title)
        else:
            content = as_csv(columns, rows, "\t" if self._format == "tsv" else delimiter)
        write_result(self._path, content, replace=self._replace)
