"""Finding, reading and writing users' files. Nothing else does, so it can all be confined."""

from __future__ import annotations

import codecs
import os
from collections.abc import Callable
from pathlib import Path

from warwright.core.errors import refuse, too_big

LARGEST_FILE = 30_000_000

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)

_confines: list[Path] = []


def confine(folder: Path) -> None:
    """From now on, let this process see and change no user's file outside a folder."""
    _confines[:] = [folder.resolve()]


def located(name: str | Path) -> Path | None:
    """The path to open, or None if it leads out of the confines by any way, links included."""
    if not _confines:
        return Path(name)
    try:
        real = Path(os.path.realpath(name))
        # A loop of links stops the first look short, with the rest of the path unfollowed.
        is_real = real == Path(os.path.realpath(real))
    except (OSError, ValueError, RecursionError):
        return None
    return real if is_real and real.is_relative_to(_confines[0]) else None


def inside(name: str | Path) -> Path:
    if (path := located(name)) is None:
        raise refuse(str(name), "is outside the workbench's folder", "Copy it into the folder.")
    return path


def _is(test: Callable[[Path], bool], name: str | Path) -> bool:
    # The tests of os.path take any name, where Path's raise on one too long or odd for the system.
    return (path := located(name)) is not None and test(path)


def exists(name: str | Path) -> bool:
    return _is(os.path.exists, name)


def is_file(name: str | Path) -> bool:
    return _is(os.path.isfile, name)


def is_folder(name: str | Path) -> bool:
    return _is(os.path.isdir, name)


def files_in(folder: Path, suffixes: tuple[str, ...]) -> list[Path]:
    if (real := located(folder)) is None:
        return []
    try:
        paths = (folder / path.name for path in real.iterdir() if path.suffix.lower() in suffixes)
        return sorted(filter(is_file, paths))
    except OSError as error:
        raise refuse(str(folder), f"cannot be read ({error.strerror})") from None


def read_bytes(path: Path, largest: int = LARGEST_FILE) -> bytes:
    real = inside(path)
    if not is_file(real):
        cause = "is not a file" if os.path.lexists(real) else "there is no such file"
        raise refuse(str(path), cause, "Check the path.")
    try:
        with real.open("rb") as file:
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


def write(
    path: Path,
    content: str | bytes,
    *,
    replace: bool = False,
    last_look: Callable[[], object] = lambda: None,
) -> None:
    """Write all of a file or none of it. `last_look` may refuse, just before the file changes."""
    real = inside(path)
    check_free(path, replace=replace)
    draft = inside(real.parent) / f".warwright-{os.urandom(6).hex()}.tmp"
    try:
        with draft.open("xb") as file:
            file.write(content.encode(errors="replace") if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        check_free(path, replace=replace)
        if is_file(real):
            draft.chmod(real.stat().st_mode)
        last_look()
        draft.replace(real)
    except OSError as error:
        fix = "Check that the folder exists and that you may write to it."
        raise refuse(str(path), f"cannot be written ({error.strerror})", fix) from None
    finally:
        if os.path.lexists(draft):
            draft.unlink()
