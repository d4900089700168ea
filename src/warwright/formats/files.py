"""Reading and writing users' files."""

from __future__ import annotations

import codecs
import os
from pathlib import Path

from warwright.core.errors import refuse, too_big

LARGEST_FILE = 30_000_000

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def is_file(name: str | Path) -> bool:
    """Whether a name is a file's. Names too long or odd for the system are not."""
    return os.path.isfile(name)  # noqa: PTH113 (Path.is_file raises on such names)


def read_bytes(path: Path, largest: int = LARGEST_FILE) -> bytes:
    if not is_file(path):
        cause = "is not a file" if os.path.lexists(path) else "there is no such file"
        raise refuse(str(path), cause, "Check the path.")
    try:
        with path.open("rb") as file:
            content = file.read(largest + 1)
    except OSError as error:
        raise refuse(str(path), f"cannot be read ({error.strerror})") from None
    if len(content) > largest:
        cause = f"is past the limit of {largest // 1000:,} kB"
        raise too_big(str(path), cause, "Check that it is the right file.")
    return content


def decode(content: bytes, place: str) -> str:
    """Text as editors save it: UTF-8 or UTF-16, with or without a mark, or Windows-1252."""
    encoding = next((name for mark, name in _MARKS if content.startswith(mark)), "utf-8-sig")
    if encoding == "utf-8-sig" and b"\0" in content[:2]:
        encoding = "utf-16-be" if content[0] == 0 else "utf-16-le"
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError:
        text = content.decode("cp1252", errors="replace")
    if "\0" in text:
        raise refuse(place, "is not a text file", "Save it as plain text.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def check_free(path: Path, *, replace: bool) -> None:
    """Refuse to write where a file already is, unless the user said to."""
    if os.path.lexists(path) and not replace:
        raise refuse(str(path), "already exists", "Choose another name, or add --force.")


def write(path: Path, content: str | bytes, *, replace: bool = False) -> None:
    """Write all of a file or none of it."""
    check_free(path, replace=replace)
    draft = path.parent / f".warwright-{os.urandom(6).hex()}.tmp"
    try:
        with draft.open("xb") as file:
            file.write(content.encode(errors="replace") if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        check_free(path, replace=replace)
        draft.replace(path)
    except OSError as error:
        fix = "Check that the folder exists and that you may write to it."
        raise refuse(str(path), f"cannot be written ({error.strerror})", fix) from None
    finally:
        if os.path.lexists(draft):
            draft.unlink()
