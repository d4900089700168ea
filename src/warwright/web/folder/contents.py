"""The workbench's folder as every task sees it: its designs, its armies and its house files.

A worker runs in that folder, so each path here is relative to it.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any, Literal

from warwright.core.armies.lists import Army
from warwright.core.errors import InputError, warn
from warwright.core.fields import Fields, Record
from warwright.core.names import spelling
from warwright.core.units.designs import Design
from warwright.formats import own
from warwright.formats.files import decode, exists, is_file, read_bytes
from warwright.library.designs import (
    LoadedDesigns,
    check_has_stats,
    design_from,
    is_collection,
    is_design,
    own_files,
    unreadable,
)
from warwright.library.games import all_games, find_game
from warwright.library.library import Library
from warwright.library.sources.army_files import inline_designs, read_army

PRIVATE_FOLDER = Path(".warwright")
"""Where deleted files and imported catalogues are kept."""

_MOST_CACHED = 4096


@dataclass(frozen=True)
class SavedFile:
    """A file's `kind` is null if it cannot be read."""

    file: str
    version: str | None
    kind: Literal["design", "designs", "army", "house"] | None = None
    name: str | None = None
    game: str | None = None
    problem: str | None = None
    _designs: Sequence[Design] = ()
    _has_selections: bool = False

    @property
    def designs(self) -> Sequence[Design]:
        """They are not a part of its JSON."""
        return self._designs

    @property
    def has_selections(self) -> bool:
        """Whether it is an army that the builder can open."""
        return self._has_selections

    @property
    def is_ours(self) -> bool:
        """False for another program's file. One that cannot be read may well be ours."""
        return bool(self.kind or self.problem)


def house_name(game: str) -> str:
    return f"house-{game}.toml"


def house(game: str) -> str | None:
    return house_name(game) if exists(house_name(game)) else None


def version_of(content: bytes) -> str:
    return sha256(content).hexdigest()[:20]


def identify(file: str, content: bytes) -> SavedFile:
    """Tell what a file is from its top keys. Its unit lines and stats are not checked yet."""
    saved = SavedFile(file, version_of(content), name=Path(file).stem)
    if game := next((game for game in all_games() if file == house_name(game)), None):
        saved = replace(saved, kind="house", game=game)
    text = ""
    try:
        text = decode(content, file)
        record = own.parse_any(text, file)
        if game or not isinstance(record, dict):
            return saved
        check_has_stats(record, file)
        if not (is_design(record) or _is_list(record)):
            return saved
        fields = Fields(own.checked(record, file), file)
        if not is_collection(record):
            design = design_from(record, file, None, Path(file).stem)
            return SavedFile(
                file, saved.version, "design", design.name, design.game, None, [design]
            )
        designs = inline_designs(record, file, None)
        kind: Literal["army", "designs"] = "army" if fields.has("units") else "designs"
        name, game = fields.text("name", "") or Path(file).stem, find_game(fields.text("game")).id
        return SavedFile(file, saved.version, kind, name, game, None, designs, fields.has("forces"))
    except InputError as error:
        designs = [] if saved.kind else unreadable(text, file, str(error))
        return replace(saved, problem=str(error), _designs=designs)


def _is_list(record: Record) -> bool:
    """A battle's log and a command's JSON also have `units`, and are not lists."""
    return is_collection(record) and {"events", "warnings"}.isdisjoint(map(spelling, record))


@lru_cache(_MOST_CACHED)
def _identify_cached(file: str, *stamp: int) -> SavedFile:
    try:
        return identify(file, read_bytes(Path(file)))
    except InputError as error:
        return SavedFile(file, None, name=Path(file).stem, problem=str(error))


def saved_files() -> list[SavedFile]:
    found = []
    for path in own_files(Path()):
        try:
            stat = path.stat()
        except OSError:
            continue  # It has just been deleted.
        if not path.name.startswith("."):
            stamp = stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns
            found.append(_identify_cached(path.name, *stamp))
    return [saved for saved in found if saved.is_ours]


def shelves(game: str | None = None, designs: Iterable[str | Record] = ()) -> LoadedDesigns:
    """A request's own designs hide the folder's, which hide the copies that its armies carry."""
    game = find_game(game).id if game else None
    sent: list[Design] = []
    for number, each in enumerate(designs, 1):
        place = f"unsaved design {number}"
        if isinstance(each, str):
            sent += Library(game).designs_at(Path(each))
        else:
            design = design_from(own.checked(each, place), place, game)
            # A link carries a copy of a saved design, for a folder that lacks its file.
            if not is_file(design.called):
                sent.append(design)
    files = saved_files()
    for saved in files:
        if saved.problem and not saved.kind:
            warn(f"{saved.problem} Until then, its designs cannot be used.")
    alone = [design for saved in files if saved.kind != "army" for design in saved.designs]
    carried = [design for saved in files if saved.kind == "army" for design in saved.designs]
    return LoadedDesigns([sent, alone, carried])


def library(game: str | None = None, designs: Iterable[str | Record] = ()) -> Library:
    return Library(game, shelves(game, designs))


def arguments(given: Mapping[str, Any]) -> dict[str, Any]:
    """A request's keys as a function's arguments."""
    found = dict(given)
    if "designs" in found:
        found["designs"] = shelves(found["game"], found["designs"])
    if found.get("house", "") is None:
        found["house"] = house

    def opened(value: Any, place: str) -> Army | Any:
        if isinstance(value, list):
            return [opened(each, place) for each in value]
        if not isinstance(value, dict):
            return value
        names = Library(found["game"], found["designs"], found["catalogues"])
        return read_army(own.checked(value, place), place, None, names)

    for key in found.keys() - {"house"}:
        found[key] = opened(found[key], f"army {key.upper()}" if len(key) == 1 else "unsaved army")
    return found
