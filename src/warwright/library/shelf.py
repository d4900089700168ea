"""The user's own designs, from the keys of a file."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TypeAlias

from warwright.core.errors import InputError, refuse
from warwright.core.fields import Fields, Record
from warwright.core.names import listed, spelling
from warwright.core.units import Authority, Design
from warwright.formats import own
from warwright.formats.files import exists, files_in
from warwright.library.games import all_games, find_game

Paths: TypeAlias = "str | PathLike[str] | Iterable[str | PathLike[str]]"

_MOST_BESIDE = 500
_OF_THE_FILE = ("game", "format", "called")


@dataclass(frozen=True, slots=True)
class Shelves:
    """Designs already read, in place of their paths. Each shelf's names hide the next one's."""

    each: Sequence[Sequence[Design]]


def each_path(paths: Paths) -> list[Path]:
    return [Path(path) for path in ([paths] if isinstance(paths, str | PathLike) else paths)]


def existing(path: Path) -> Path:
    if not exists(path):
        raise refuse(str(path), "there is no such file or folder", "Check the path.")
    return path


def game_of(fields: Fields, game: str | None) -> str:
    """The game that a file says that it is for, or else `game`."""
    if fields.has("game"):
        return find_game(fields.text("game"), fields.place).id
    if game is None:
        choices = listed([f'"{known}"' for known in all_games()], "or")
        raise refuse(fields.place, "names no game", f"Add game = {choices}, or pass --game.")
    return game


def design_from(record: Record, place: str, game: str | None, name: str = "") -> Design:
    """A user's design, or with a `source` an imported one. `game` and `name` are defaults."""
    fields = Fields(record, place)
    name = fields.text("name", name) or name or fields.text("name")
    source = fields.text("source", "")
    authority: Authority = "derived" if source else "house"
    return Design(
        game=game_of(fields, game),
        name=name,
        place=place,
        record={k: v for k, v in record.items() if spelling(k) not in _OF_THE_FILE},
        called=fields.text("called", ""),
        faction=fields.text("faction", ""),
        authority=authority,
        price_authority=authority,
        reference=source,
        # Catalogues give titles, as in "Nagash, Supreme Lord of the Undead", and players do not.
        aliases=(name.partition(",")[0],) if source and "," in name else (),
    )


def is_collection(record: Record) -> bool:
    """Whether one of our files holds several units, and not one design."""
    return not {"units", "designs"}.isdisjoint(map(spelling, record))


def is_design(record: Record) -> bool:
    """Whether a file in a folder is a design. House files and other programs' files are not."""
    return "stats" in map(spelling, record) or ({"game", "kind"} <= set(map(spelling, record)))


def holds_designs(file: Path) -> bool:
    record = own.parse_any(own.text_of(file), str(file))
    return isinstance(record, dict) and (is_design(record) or is_collection(record))


def own_files(folder: Path) -> list[Path]:
    return files_in(folder, own.SUFFIXES)


def designs_beside(path: Path, game: str) -> list[Design]:
    """The unit files in an army's folder. One that is broken is reported when a line names it."""
    designs = []
    for file in own_files(path.parent)[:_MOST_BESIDE]:
        with suppress(InputError):
            if file.stat().st_size < 50_000 and is_design(record := own.read(file)):
                designs.append(design_from(record, str(file), game, file.stem))
    return designs
