"""Saving a result, and saving it somewhere else if its file cannot be written."""

from __future__ import annotations

import os
import warnings
from contextlib import suppress
from itertools import count
from pathlib import Path

from warwright.core.errors import InputError, InputWarning
from warwright.formats.files import write


class UnwrittenWarning(InputWarning):
    """A file could not be written after the work was done. The message says where it is instead."""

    def __init__(self, message: str, path: Path | None = None) -> None:
        super().__init__(message)
        self.path = path


def write_result(path: Path, content: str | bytes, *, replace: bool) -> None:
    """As `write`, but a failure only warns, so that the caller still gets its result.

    Call `check_writable` before the work. This is for what goes wrong in the meantime.
    """
    try:
        write(path, content, replace=replace)
    except InputError as error:
        names = (path.parent / f"{path.stem}-{number}{path.suffix}" for number in count(2))
        spare = next(name for name in names if not os.path.lexists(name))
        try:
            write(spare, content)
            saved = _saved_as(spare)
        except InputError:
            saved = save_elsewhere(path.name, content)
        warnings.warn(UnwrittenWarning(f"{error} {saved}".strip(), path), stacklevel=2)


def save_elsewhere(name: str, content: str | bytes) -> str:
    """Try the system's temporary folder. Return a sentence that says where it went, or ""."""
    from tempfile import gettempdir

    with suppress(InputError, OSError):
        spare = Path(gettempdir()) / f"warwright-{os.urandom(3).hex()}-{name[-60:]}"
        write(spare, content)
        return _saved_as(spare)
    return ""


def _saved_as(spare: Path) -> str:
    return f"The result is saved as {spare} instead."
