"""The user's own designs, from the keys of a file."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TypeAlias

from warwright.core.errors import InputError, refuse
from warwright.core.fields import Fields, Record
from warwright.core.names import listed, spelling
from warwright.core.units.designs import Authority, Design
from warwright.core.units.lines import parse_lines, without_marks
from warwright.formats import own
from warwright.formats.files import files_in, is_file
from warwright.library.games import all_games, find_game

Paths: TypeAlias = "str | PathLike[str] | Iterable[str | PathLike[str]]"

_LARGEST_DESIGN = 50_000
_OF_THE_FILE = ("game", "format", "called")


@dataclass(frozen=True, slots=True)
class LoadedDesigns:
    """Groups of designs that are already read. A name in one group hides it in later ones."""

    groups: Sequence[Sequence[Design]]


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
    if not name:
        raise fields.refuse("name", "is empty", "Give the design a name.")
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
    for file in own_files(path.parent):
        with suppress(InputError, OSError):
            if file.name != path.name and file.stat().st_size < _LARGEST_DESIGN:
                designs += _design_in(own.text_of(file), file, game)
    return designs


def _design_in(text: str, file: Path, game: str) -> list[Design]:
    try:
        record = own.parse_any(text, str(file))
        if not isinstance(record, dict):
            return []
        if is_design(record):
            return [design_from(own.checked(record, str(file)), str(file), game, file.stem)]
        check_has_stats(record, str(file))
    except InputError as error:
        return unreadable(text, str(file), str(error))
    return []


def check_has_stats(record: Record, file: str) -> None:
    """Refuse a TOML file that looks like a design and has no stats. JSON may be a result."""
    keys = set(map(spelling, record))
    is_meant = {"game", "name"} <= keys and not keys.isdisjoint(("models", "points", "stat"))
    if is_meant and not (is_design(record) or is_collection(record) or own.is_json("", file)):
        raise refuse(file, "has no stats", "Check the spelling of its keys.")


def unreadable(text: str, file: str, problem: str) -> list[Design]:
    """Placeholders for the design in a broken file, under the name that it seems to have."""

    def written(key: str) -> str:
        found = re.search(rf"(?im)(?:^|[{{,])[ \t]*\W?{key}\W?[ \t]*[=: ](.*)", text)
        value = re.split(' #|", *"', found[1])[0] if found else ""
        return value.strip(" \t=:,\"'\u201c\u201d")

    if written("units"):
        return []
    games = [game for game in all_games() if game == spelling(written("game"))] or all_games()
    name = written("name") or Path(file).stem
    return [Design(game, name, file, {}, problem=problem) for game in games]


def permanent_name(design: Design) -> str | None:
    """A name that still finds the design if it is renamed: its id, or the name of its file."""
    if design.id or not (design.place.lower().endswith(own.SUFFIXES) and is_file(design.place)):
        return design.id
    file = Path(design.place).name
    with suppress(InputError):
        if parse_lines(file)[0].name == file:
            return file
        if parse_lines(f"./{file}")[0].name == f"./{file}":
            return f"./{file}"  # Without ./ its first digits would be read as a count.
    return without_marks(file)


def links_in(record: Record, game: str) -> Iterator[tuple[tuple[str, ...], str]]:
    """Each steed that a design or a creature within it names, with the keys that lead there."""
    for key, value in record.items():
        if spelling(key) in all_games()[game].links and isinstance(value, str):
            yield (key,), value
        elif isinstance(value, Mapping) and is_design(value):
            yield from (((key, *keys), name) for keys, name in links_in(value, game))


def as_table(design: Design) -> Record:
    """A steed's design as a table to put inside its rider's design."""
    left_out = ("name", "faction", "notes")
    keys = {k: v for k, v in design.record.items() if spelling(k) not in left_out}
    return {"name": design.name, **keys}


def with_value(record: Record, keys: Sequence[str], value: object) -> dict[str, object]:
    """A copy of the record, with another value where the keys lead."""
    first, *rest = keys
    return {**record, first: with_value(record[first], rest, value) if rest else value}
