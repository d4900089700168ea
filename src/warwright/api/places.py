"""The files and folders that a long command is to write."""

from __future__ import annotations

from os import PathLike
from pathlib import Path

from warwright.core.errors import quoted, refuse
from warwright.formats.files import check_folder, inside, is_file, is_folder


def check_places(**places: str | PathLike[str] | None) -> dict[str, Path]:
    """Before the work is done, so that none is lost for want of somewhere to put it.

    Each is given by its flag's name. Only `save` is a folder.
    """
    paths: dict[str, Path] = {}
    for flag, place in places.items():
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
