"""The user's own designs: unit files, and the designs inside army files."""

from __future__ import annotations

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import TypeAlias

from warwright.core.errors import refuse
from warwright.core.fields import Fields, Record
from warwright.core.names import listed, spelling
from warwright.core.units import Design
from warwright.formats import own
from warwright.library.games import all_games, find_game

Paths: TypeAlias = "str | PathLike[str] | Iterable[str | PathLike[str]]"


def game_of(fields: Fields, game: str | None) -> str:
    """The game that a file says that it is for, or else `game`."""
    if fields.has("game"):
        return find_game(fields.text("game"), fields.place).id
    if game is None:
        choices = listed([f'"{known}"' for known in all_games()], "or")
        raise refuse(fields.place, "names no game", f"Add game = {choices}, or pass --game.")
    return game


def design_from(record: Record, place: str, game: str | None, name: str = "") -> Design:
    """A user's design. `game` and `name` serve if the record gives none."""
    fields = Fields(record, place)
    return Design(
        game=game_of(fields, game),
        name=fields.text("name", name) or name or fields.text("name"),
        place=place,
        record={k: v for k, v in record.items() if spelling(k) not in ("game", "format")},
        faction=fields.text("faction", ""),
    )


def is_army(record: Record) -> bool:
    return "units" in map(spelling, record)


def designs_in(path: Path, game: str | None) -> list[Design]:
    """The design that a file is, or those that an army file holds."""
    record = own.read(path)
    fields = Fields(record, str(path))
    if not is_army(record):
        return [design_from(record, str(path), game, path.stem)]
    return [
        design_from(inner.record, f"{path}, design {number}", game_of(fields, game))
        for number, inner in enumerate(fields.tables("designs"), 1)
    ]


def shelf(paths: Paths, game: str | None) -> list[Design]:
    """The designs in some files and folders."""
    designs = []
    for path in map(Path, [paths] if isinstance(paths, str | PathLike) else paths):
        if not path.is_dir():
            designs += designs_in(path, game)
            continue
        for file in sorted(path.iterdir()):
            if file.suffix.lower() in own.SUFFIXES and file.is_file() and _holds_designs(file):
                designs += designs_in(file, game)
    return designs


def _holds_designs(path: Path) -> bool:
    """A folder may also hold house files and other programs' files, which are not ours to judge."""
    keys = set(map(spelling, own.read(path)))
    return "settings" not in keys and ("stats" in keys or {"game", "name"} <= keys)
