"""The files that a command is asked to write. They are checked before the work is done."""

from __future__ import annotations

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from warwright.core.errors import quoted, refuse
from warwright.core.names import listed
from warwright.formats.files import check_folder, check_writable, inside, is_file, is_folder
from warwright.formats.saving import write_result

SHEET_FORMATS = ("xlsx", "csv", "tsv")


def check_outputs(**outputs: str | PathLike[str] | None) -> dict[str, Path]:
    """Refuse a path that cannot be written to, so that no long run ends with its result lost.

    Each keyword is the name of a flag. `save` is a folder, and the others are files.
    """
    paths: dict[str, Path] = {}
    for flag, place in outputs.items():
        if place is None:
            continue
        if not isinstance(place, str | PathLike) or place == "":
            raise refuse(f"--{flag}", f"cannot be {quoted(place)}", "Give a path.")
        path = Path(place)
        if other := next((f for f, each in paths.items() if _real(each) == _real(path)), None):
            cause = f"is named for both --{other} and --{flag}"
            raise refuse(str(path), cause, "Give each its own.")
        if not is_folder(path.parent):
            raise refuse(str(path), "is in a folder that does not exist", "Make that first.")
        if flag != "save" and is_folder(path):
            raise refuse(str(path), "is a folder", f"Give --{flag} the name of a file.")
        # A checkpoint that exists is only added to, which needs nothing of its folder.
        if flag != "checkpoint" or not is_file(path):
            check_folder(path if is_folder(path) else path.parent, path)
        paths[flag] = path
    return paths


def _real(path: Path) -> Path:
    return inside(path).resolve()


def writable_format(path: Path, formats: Sequence[str], what: str, *, replace: bool) -> str:
    """The one of `formats` that a file's name ends with. It refuses a file it cannot write."""
    ending = path.suffix.lower().removeprefix(".")
    if ending not in formats:
        endings = listed([f".{each}" for each in formats], "or")
        raise refuse(str(path), f"its ending names no {what}", f"End the name with {endings}.")
    check_writable(path, replace=replace)
    return ending


class SheetFile:
    """The sheet that a command's `output` asks for."""

    def __init__(self, path: str | PathLike[str], replace: bool) -> None:
        self._path, self._replace = Path(path), replace
        self._format = writable_format(self._path, SHEET_FORMATS, "kind of sheet", replace=replace)

    def write(
        self,
        title: str,
        columns: Sequence[str],
        rows: Sequence[Sequence[str | float]],
        delimiter: str = ",",
    ) -> None:
        """`delimiter` is used for a .csv file."""
        from warwright.formats.sheets.write import as_csv, as_xlsx

        if self._format == "xlsx":
            content = as_xlsx(columns, rows, title)
        else:
            content = as_csv(columns, rows, "\t" if self._format == "tsv" else delimiter)
        write_result(self._path, content, replace=self._replace)
