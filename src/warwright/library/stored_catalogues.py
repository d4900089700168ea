"""The catalogues that `import` stores between commands, and the earlier ones that it sets aside."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from warwright.core.armies.lists import Army
from warwright.core.errors import InputError, quoted, refuse
from warwright.core.names import counted, did_you_mean, fold, listed, spelling
from warwright.formats.files import files_in, inside, is_file, is_folder, read_bytes, write
from warwright.library.catalogue_files import EARLIER, CatalogueFile, files_for
from warwright.library.catalogue_sources import SOURCES, clear_unused, read_source, write_sources

HOME = "WARWRIGHT_HOME"

_SET_ASIDE = re.compile(r".+--[0-9a-f]{8}\.json")
_LONGEST_WAIT = 30
"""The seconds for which to wait while another run changes the folder."""


class Stored(NamedTuple):
    """What an import changed."""

    kept: list[Path]
    set_aside: list[Path]
    warnings: list[str]


def _folder() -> Path:
    """Where imported catalogues are kept."""
    from platformdirs import user_data_path

    return Path(os.environ.get(HOME) or user_data_path("warwright", appauthor=False)) / "catalogues"


def _paths(subfolder: str = "") -> list[Path]:
    folder = _folder() / subfolder
    return files_in(folder, (".json",)) if is_folder(folder) else []


@contextmanager
def _changing() -> Iterator[None]:
    """Let one run at a time change the folder, and then clear away the XML that is not needed.

    Without the lock, it could clear XML that another import had written and not yet named.
    """
    from filelock import FileLock, Timeout

    with ExitStack() as held:
        try:
            held.enter_context(FileLock(inside(_made(_folder()) / ".lock"), _LONGEST_WAIT))
        except Timeout:
            fix = "Wait for that to end, and try again."
            raise refuse(str(_folder()), "is being changed by another run", fix) from None
        except OSError as error:
            raise _unusable(_folder(), f"cannot be changed ({error.strerror})") from None
        yield
        clear_unused(_folder() / SOURCES, [*_paths(), *_paths(EARLIER)])


def stored() -> list[Army]:
    return [_read(path).army for path in _paths()]


def _read(path: Path) -> CatalogueFile:
    try:
        return CatalogueFile.read(path)
    except InputError as error:
        fix = f"Import it again, or run `warwright catalogues remove {path.stem}`."
        raise InputError(f"{error} This file is a kept catalogue. {fix}") from None


def listing() -> tuple[list[CatalogueFile], dict[Path, str]]:
    """The kept catalogues, and for each file that cannot be read, why not."""
    files, damaged = [], {}
    for path in _paths():
        try:
            files.append(_read(path))
        except InputError as error:
            damaged[path] = str(error)
    return files, damaged


def to_import_again(files: Sequence[CatalogueFile]) -> Iterator[str]:
    """A sentence for each that is of an earlier release, or has lost some of its XML."""
    names = {name for file in files for name in file.sources}
    whole = {name for name in names if read_source(_folder() / SOURCES, name) is not None}
    for file in files:
        if file.warning:
            yield file.warning
        elif lost := next((name for name in file.sources if name not in whole), None):
            yield str(file.lacking(lost))


def store(army: Army) -> Stored:
    """Store each catalogue that was read, in place of an earlier import of the same one."""
    return _store(*files_for(army, _folder()))


def earlier_import(source: object) -> Army | None:
    """What `source` holds, if it names a file that was set aside."""
    if not isinstance(source, str | os.PathLike) or not is_file(path := Path(source)):
        return None
    if not _SET_ASIDE.fullmatch(path.name) or path.resolve().parent.name != EARLIER:
        return None
    return replace(CatalogueFile.read(path).army, layout="a catalogue that was imported earlier")


def restore(path: Path) -> Stored:
    """Put back an earlier import, and set aside in turn the one that replaced it."""
    kept = _folder() / f"{path.stem.rpartition('--')[0]}.json"
    earlier = CatalogueFile.read(path)
    try:
        # It may be from another folder of catalogues, such as a backup.
        xml, warnings = earlier.xml(), []
    except InputError as error:
        xml, warnings = {}, [str(error)]
    stored = _store([CatalogueFile(kept, earlier.record)], xml)
    return stored._replace(warnings=[*stored.warnings, *warnings])


@_changing()
def _store(incoming: Sequence[CatalogueFile], xml: Mapping[str, bytes]) -> Stored:
    write_sources(_made(_folder() / SOURCES), xml)
    before, damaged = listing()
    staying = [old for old in before if not any(new.replaces(old) for new in incoming)]
    everything = [*staying, *incoming]
    after = {file.path: file.without_units_of(everything) for file in everything}
    result = Stored([], [], [])
    # What is about to change is copied first, so that a run that stops half way loses nothing.
    for old in before:
        new = next((after[each.path] for each in incoming if each.replaces(old)), None)
        if new and new.differs_from(old):
            result.set_aside.append(aside := _copy_aside(old.path))
            way_back = f'To have the earlier one back, run: warwright import "{aside}"'
            result.warnings.append(f"{_replacement(old, new, after.values())} {way_back}")
        elif not new and after[old.path] is not old:
            _copy_aside(old.path)
    for path in damaged.keys() & after.keys():
        aside = _copy_aside(path)
        result.warnings.append(f"An earlier import could not be read. It is set aside as {aside}.")
    for file in everything:
        new = after[file.path]
        if new is not file:
            result.warnings.append(_overlap(file, everything))
        if new.names and (file in incoming or new is not file):
            write(new.path, json.dumps(new.record, check_circular=False), replace=True)
        if new.names and file in incoming:
            result.kept.append(new.path)
    for old in before:
        if old.path not in after or not after[old.path].names:
            _delete(old.path)
    return result


def _overlap(library: CatalogueFile, files: Sequence[CatalogueFile]) -> str:
    users = listed([file.name for file in files if library.shared_with(file)])
    left = len(library.without_units_of(files).names)
    rest = f"keeps only its other {counted(left, 'unit')}" if left else "is not kept by itself"
    return f"{library.name} is a library of {users}. So that no unit is kept twice, it {rest}."


def _replacement(old: CatalogueFile, new: CatalogueFile, kept: Iterable[CatalogueFile]) -> str:
    was, now = old.revision, new.revision
    if was is None or now is None or was == now:
        change = f"{new.name}: this replaces an earlier import, which differs."
    else:
        age = ", which is newer" if was > now else ""
        change = f"{new.name}: revision {now} replaces revision {was}{age}."
    # An ally may now be kept with another faction.
    names = {name for file in kept if file.same_edition(new) for name in file.names}
    if gone := [pick.name for pick in old.army.picks if fold(pick.name) not in names]:
        change += f" These units go, and armies can no longer name them: {listed(gone)}."
    unusable = new.names - {fold(design.name) for design in new.army.designs}
    if idle := [design.name for design in old.army.designs if fold(design.name) in unusable]:
        change += f" These can no longer fight: {listed(idle)}."
    return change


def find(name: str) -> CatalogueFile | Path:
    """The kept catalogue with this id, name or part of a name. A damaged one is only a path."""
    files, damaged = listing()
    if path := next((path for path in damaged if path.stem == name), None):
        return path
    found = (
        [file for file in files if name == file.path.stem]
        or [file for file in files if fold(name) == fold(file.name)]
        or [
            file
            for file in files
            if len(spelling(name)) > 3 and spelling(name) in spelling(file.name)
        ]
    )
    if not found:
        fix = did_you_mean(name, [f.name for f in files], "`warwright catalogues` lists them.")
        raise refuse("", f"no catalogue {quoted(name)} is kept", fix)
    if len(found) > 1:
        are_distinct = len({fold(file.name) for file in found}) == len(found)
        choices = [f'"{file.name if are_distinct else file.path.stem}"' for file in found]
        fix = "Write the one that you mean."
        raise refuse(quoted(name), f"could be {listed(choices, 'or')}", fix)
    return found[0]


@_changing()
def remove(path: Path) -> Path:
    """Set a kept catalogue aside. Importing the file that is returned brings it back."""
    aside = _copy_aside(path)
    _delete(path)
    return aside


def _copy_aside(path: Path) -> Path:
    content = read_bytes(path)
    aside = _made(_folder() / EARLIER) / f"{path.stem}--{crc32(content):08x}.json"
    write(aside, content, replace=True)
    return aside


def _delete(path: Path) -> None:
    try:
        with suppress(FileNotFoundError):
            (inside(path.parent) / path.name).unlink()
    except OSError as error:
        fix = "Close any program that has it open, and check that you may write to its folder."
        raise refuse(str(path), f"cannot be removed ({error.strerror})", fix) from None


def _made(path: Path) -> Path:
    try:
        inside(path).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise _unusable(path, f"cannot be made ({error.strerror})") from None
    return path


def _unusable(folder: Path, cause: str) -> InputError:
    fix = f"Set {HOME} to a folder that you may write to, or use --catalogue."
    return refuse(str(folder), cause, fix)
