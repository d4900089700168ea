"""The XML files of kept catalogues.

They are named by their content, so factions share their game system and libraries, and a file that
has been changed is noticed.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from warwright.core.errors import InputError
from warwright.formats.files import files_in, inside, is_folder, read_bytes, write

SOURCES = "sources"

_DIGITS = 20
_NAME = re.compile(rf"[0-9a-f]{{{_DIGITS}}}\.xml")


def name_of(content: bytes) -> str:
    return f"{sha256(content).hexdigest()[:_DIGITS]}.xml"


def read_source(folder: Path, name: str) -> bytes | None:
    """None if the file is gone, or is no longer what was kept."""
    with suppress(InputError):
        if _NAME.fullmatch(name) and name_of(content := read_bytes(folder / name)) == name:
            return content
    return None


def write_sources(folder: Path, contents: Mapping[str, bytes]) -> None:
    for name, content in contents.items():
        if read_source(folder, name) is None:
            write(folder / name, content, replace=True)


def clear_unused(folder: Path, users: Iterable[Path]) -> None:
    """Delete the XML that none of these files names. If any cannot be read, delete nothing."""
    with suppress(InputError, OSError):
        # Names are looked for in the text, so that a damaged file still keeps its XML.
        pieces = (piece for path in users for piece in read_bytes(path).split(b".xml"))
        used = {piece[-_DIGITS:] for piece in pieces}
        for path in files_in(folder, (".xml",)) if is_folder(folder) else ():
            if _NAME.fullmatch(path.name) and path.stem.encode() not in used:
                (inside(folder) / path.name).unlink()
