"""All access to users' files, in one place so that the workbench can confine it to a folder."""

from __future__ import annotations

import errno
import os
import stat
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from zlib import crc32

from warwright.core.errors import InputError, refuse, too_big

LARGEST_FILE = 30_000_000

_DRAFT = ".warwright-"
_STALE = 60
"""The seconds after which no living process is still writing a draft."""
_PAUSES = (0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8)

_allowed_folder: list[Path] = []


def confine(folder: Path) -> None:
    """From now on, let this process see and change no user's file outside a folder."""
    _allowed_folder[:] = [folder.resolve()]


def located(name: str | Path) -> Path | None:
    """The path to open, or None if it leads out of the allowed folder, even through a link."""
    if not _allowed_folder:
        return Path(name)
    try:
        real = Path(os.path.realpath(name))
        # At a loop of links, realpath stops and leaves later links unresolved. So check it twice.
        is_real = real == Path(os.path.realpath(real))
    except (OSError, ValueError, RecursionError):
        return None
    return real if is_real and real.is_relative_to(_allowed_folder[0]) else None


def inside(name: str | Path) -> Path:
    if (path := located(name)) is None:
        raise refuse(str(name), "is outside the workbench's folder", "Copy it into the folder.")
    return path


def _is(test: Callable[[Path], bool], name: str | Path) -> bool:
    # os.path's tests accept any name. Path's raise an error if the system cannot hold the name.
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


def is_zip(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04")


def decode(content: bytes, place: str) -> str:
    """Text in whatever encoding an editor or a spreadsheet saved it, with plain line ends."""
    from disarm import decode_to_utf8  # Only a command that reads a file pays for this import.

    text, is_damaged = decode_to_utf8(content)
    if is_damaged or "\0" in text:
        raise refuse(place, "is not a text file, or is damaged", "Save it as plain text in UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def check_writable(path: Path, *, replace: bool) -> None:
    """Refuse now what `write` would refuse, before a command spends time on its result."""
    real = _target(path, replace)
    check_folder(path.parent, path)
    if is_file(real):
        try:
            real.open("r+b").close()
        except PermissionError:
            raise _in_use(path) from None
        except OSError as error:
            raise _unwritable(path, error) from None


def check_folder(folder: Path, wanted: Path) -> None:
    """Refuse `wanted` if no file can be made in `folder`. On Windows, only trying tells."""
    if not is_folder(inside(folder)):
        raise refuse(str(wanted), "is in a folder that does not exist", "Make that first.")
    draft = _draft_of(inside(folder) / wanted.name)
    try:
        draft.touch(exist_ok=False)
        draft.unlink(missing_ok=True)
    except OSError as error:
        raise _unwritable(wanted, error) from None


def write(
    path: Path,
    content: str | bytes,
    *,
    replace: bool = False,
    last_look: Callable[[], object] = lambda: None,
) -> None:
    """Write all of a file or none of it. `last_look` runs just before the change, and may raise."""
    real = _target(path, replace)
    data = content.encode(errors="replace") if isinstance(content, str) else content
    draft = _draft_of(inside(real.parent) / real.name)
    try:
        for pause in _PAUSES:
            time.sleep(pause)
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            _check_free(path, replace=replace)
            last_look()
            # Windows cannot replace a file while anything reads it, and another writer of the
            # same file may have cleared this draft away. Both soon pass.
            with suppress(PermissionError, FileNotFoundError):
                if is_file(real):
                    draft.chmod(real.stat().st_mode)
                draft.replace(real)
                break
        else:
            raise _in_use(path)
    except OSError as error:
        raise _unwritable(path, error) from None
    finally:
        with suppress(OSError):
            draft.unlink()
    _clear_drafts(draft)


def _target(path: Path, replace: bool) -> Path:
    """The path to write, unless what is already there must stay."""
    real = inside(path)
    if is_folder(real):
        raise refuse(str(path), "is a folder", "Give the name of a file.")
    _check_free(path, replace=replace)
    try:
        mode = real.stat().st_mode
    except FileNotFoundError:
        return real
    except OSError as error:
        raise _unwritable(path, error) from None
    if not stat.S_ISREG(mode):
        raise refuse(str(path), "is not an ordinary file", "Choose another name.")
    if not mode & stat.S_IWUSR or not os.access(real, os.W_OK):
        raise refuse(str(path), "is read-only", "Choose another name, or make it writable.")
    return real


def _check_free(path: Path, *, replace: bool) -> None:
    """Refuse to write where a file already is, unless the user said to."""
    if os.path.lexists(path) and not replace:
        raise refuse(str(path), "already exists", "Choose another name, or add --force.")


def _draft_of(path: Path) -> Path:
    """A temporary file's name, which starts the same for every draft of this file."""
    owner = crc32(os.fsencode(path.name))
    return path.parent / f"{_DRAFT}{owner:08x}-{os.urandom(6).hex()}.tmp"


def _clear_drafts(draft: Path) -> None:
    """Delete what killed runs left in the folder: other drafts of this file, and any old ones."""
    same_file = draft.name.rpartition("-")[0]
    for other in draft.parent.glob(f"{_DRAFT}*.tmp"):
        with suppress(OSError):
            if other.name.startswith(same_file) or time.time() - other.lstat().st_mtime > _STALE:
                other.unlink()


def _in_use(path: Path) -> InputError:
    fix = "Close the file there, or choose another name."
    return refuse(str(path), "is open in another program", fix)


def _unwritable(path: Path, error: OSError) -> InputError:
    fixes = {
        errno.ENOENT: "Make its folder first.",
        errno.ENOSPC: "Make room on the disk, or choose another.",
        errno.ENAMETOOLONG: "Choose a shorter name.",
        errno.EINVAL: "Choose a name of letters, digits and hyphens.",
    }
    fix = fixes.get(error.errno or 0, "Choose a folder that you may write to.")
    return refuse(str(path), f"cannot be written ({error.strerror})", fix)
