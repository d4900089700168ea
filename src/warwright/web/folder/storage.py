"""Saving, deleting and restoring the folder's files, so that nobody's work is lost."""

from __future__ import annotations

import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from warwright.core.errors import InputError, quoted, refuse
from warwright.core.fields import Fields, Record
from warwright.core.names import slug
from warwright.core.units.designs import Design
from warwright.formats import own
from warwright.formats.comments import rewritten
from warwright.formats.files import (
    check_writable,
    decode,
    files_in,
    inside,
    is_file,
    is_folder,
    read_bytes,
    write,
)
from warwright.library.armies.references import files_used, pinned
from warwright.library.library import Library
from warwright.views.as_json import to_json
from warwright.web.folder.contents import (
    PRIVATE_FOLDER,
    SavedFile,
    identify,
    library,
    saved_files,
    version_of,
)
from warwright.web.replies import Reply, StatusError, json_reply

_DELETED = PRIVATE_FOLDER / "deleted"
_NAME = re.compile(r'[^.\x00-\x1f/\\:*?"<>|][^\x00-\x1f/\\:*?"<>|]*')
_LONGEST_NAME = 200
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\..*)?", re.IGNORECASE)
"""Windows keeps these names for devices, whatever their ending."""


@dataclass(frozen=True)
class OpenFile(SavedFile):
    record: Record | None = None
    text: str | None = None


@dataclass(frozen=True)
class DeletedFile:
    id: str
    file: str


@dataclass(frozen=True)
class Listing:
    files: list[SavedFile]
    deleted: list[DeletedFile]


def listing() -> Listing:
    deleted = [DeletedFile(key, _original_name(path)) for key, path in _deleted().items()]
    return Listing(saved_files(), deleted[::-1])


def read(file: str) -> OpenFile:
    content = _existing(file)
    text = record = None
    with suppress(InputError):
        text = decode(content, file)
        record = own.parse(text, file)
    return OpenFile(**vars(identify(file, content)), record=record, text=text)


def create(record: Record) -> Reply:
    name = slug(Fields(record, "the new file").text("name", ""))[:40].strip("-") or "untitled"
    if name.startswith("house-") or _DEVICE.fullmatch(name):
        name = f"my-{name}"
    # Armies may still name a deleted file, and must not find another unit in it.
    deleted = {_original_name(path).casefold() for path in _deleted().values()}
    files = (f"{name}-{number}.toml" if number > 1 else f"{name}.toml" for number in count(1))
    free = next(file for file in files if not os.path.lexists(file) and file not in deleted)
    return json_reply(to_json(save(free, record)), 201)


def save(
    file: str, record: Record | None = None, text: str | None = None, version: str | None = None
) -> OpenFile:
    """`version` is that of the file as the client read it, or None for a new file."""
    if (record is None) == (text is None):
        raise refuse(file, "is saved from either a record or text", "Send one of them.")
    if version is None and _DEVICE.fullmatch(file):
        raise refuse(quoted(file), "is a name that Windows does not allow", "Choose another.")
    old = content_if_unchanged(file, version)
    if record is not None:
        text = _text(file, own.without_nulls(own.checked(record, file)), old)
    assert text is not None
    content = _encoded(text, old)
    saved = identify(file, content)
    if saved.problem:
        raise InputError(saved.problem)
    if not saved.kind:
        raise refuse(file, "would hold neither a design nor an army", "Give it stats, or units.")
    if version and _names(identify(file, old)) != _names(saved):
        check_writable(Path(file), replace=True)
        _pin_users(file)
    write(Path(file), content, replace=True, last_look=lambda: content_if_unchanged(file, version))
    return read(file)


def delete(file: str, version: str) -> DeletedFile:
    _existing(file)
    if identify(file, content_if_unchanged(file, version)).kind != "army":
        _pin_users(file)
    key = f"{time.time_ns():x}"
    with _moving(file):
        inside(_DELETED).mkdir(parents=True, exist_ok=True)
        if Path(file).is_symlink():
            # A link would lead nowhere from another folder.
            write(_DELETED / f"{key}-{file}", _existing(file))
            Path(file).unlink()
        else:
            Path(file).rename(inside(_DELETED) / f"{key}-{file}")
    return DeletedFile(key, file)


def restore(key: str) -> OpenFile:
    if (path := _deleted().get(key)) is None:
        raise StatusError(404, refuse("", f"no deleted file has the id {quoted(key)}"))
    file = _original_name(path)
    _path(file)
    if os.path.lexists(file):
        raise StatusError(409, refuse(file, "has been made again", "Rename or delete that first."))
    with _moving(file):
        inside(path).rename(file)
    return read(file)


def users(file: str) -> dict[str, Any]:
    """The armies and riders that use a design."""
    names = library()
    found = (saved for saved in saved_files() if _use_of(file, Path(saved.file), names))
    return {"users": list(found)}


def _use_of(file: str, user: Path, names: Library) -> Design | None:
    with suppress(InputError):
        used = files_used(own.read(user), names)
        return next((design for design in used if design.place == file), None)
    return None


def _pin_users(file: str) -> None:
    """Before a design is renamed or deleted, rewrite whatever names it to name its file instead.

    The two mean the same until then, so no harm is done if the work stops half way.
    """
    names = library()
    for path in [*(Path(saved.file) for saved in saved_files()), *_deleted().values()]:
        if design := _use_of(file, path, names):
            old = read_bytes(path)
            record = own.parse(decode(old, str(path)), str(path))
            if (changed := pinned(record, names, design)) == record:
                continue
            try:
                check_writable(path, replace=True)
            except InputError:
                cause = f"cannot be written, and would lose {design.name}, which it uses by name"
                raise refuse(str(path), cause, "Close it, or make it writable.") from None
            write(path, _encoded(_text(str(path), changed, old), old), replace=True)


def _names(saved: SavedFile) -> list[tuple[str, str]]:
    return [
        (design.game, design.called or design.name)
        for design in saved.designs
        if saved.kind != "army"
    ]


def _encoded(text: str, old: bytes) -> bytes:
    """With the line ends that the file had."""
    return (re.sub("\r?\n", "\r\n", text) if b"\r\n" in old else text).encode()


def content_of(file: str) -> bytes | None:
    """None if there is no such file. Another program's file is refused, so it is never changed."""
    if not os.path.lexists(_path(file)):
        return None
    content = read_bytes(Path(file))
    if not identify(file, content).is_ours:
        raise refuse(file, "is not a design, an army or a house file", "Choose another name.")
    return content


def content_if_unchanged(file: str, version: str | None) -> bytes:
    """A file's content. It is refused unless it is still at the version that the client read."""
    content = content_of(file)
    if version == (None if content is None else version_of(content)):
        return content or b""
    if content is None:
        cause, fix = "has been deleted since it was opened", "Save it as a new file."
    elif version is None:
        cause, fix = "already exists", "Open it, or choose another name."
    else:
        cause, fix = "has changed since it was opened", "Open it again, or save yours as a copy."
    raise StatusError(409, refuse(file, cause, fix))


def _path(file: str) -> Path:
    is_plain = _NAME.fullmatch(file) and len(file.encode(errors="replace")) <= _LONGEST_NAME
    if not is_plain or Path(file).suffix.lower() not in own.SUFFIXES:
        raise refuse(quoted(file), "cannot be a file's name", 'Give one such as "knights.toml".')
    return Path(file)


def _existing(file: str) -> bytes:
    if (content := content_of(file)) is None or not is_file(file):
        raise StatusError(404, refuse(file, "there is no such file", "Check the name."))
    return content


def _text(file: str, record: Record, old: bytes) -> str:
    if own.is_json("", file):
        return own.to_json(record)
    return rewritten(decode(old, file), record) if old else own.to_toml(record)


def _deleted() -> dict[str, Path]:
    paths = files_in(_DELETED, own.SUFFIXES) if is_folder(_DELETED) else []
    return {path.name.partition("-")[0]: path for path in paths}


def _original_name(deleted: Path) -> str:
    return deleted.name.partition("-")[2]


@contextmanager
def _moving(file: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        fix = "Check that you may write to the folder."
        raise refuse(file, f"cannot be moved ({error.strerror})", fix) from None
