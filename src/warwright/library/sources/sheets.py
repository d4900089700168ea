"""A spreadsheet as designs, one to a row."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from warwright.core.armies.imported import Sheet
from warwright.core.armies.lists import Army, Pick
from warwright.core.errors import InputError, refuse
from warwright.core.names import fold, listed, spelling
from warwright.core.units.designs import Unit
from warwright.library.designs import design_from
from warwright.library.games import all_games, sheet_of
from warwright.library.sources.unknown_columns import check_unknown_column

PRICED_COLUMNS = ("Priced per model", "Priced total", "Legal", "Problems", "Not priced")
"""What `cost -o` adds to a sheet. Pricing that sheet again replaces them."""

_SHARED_KEYS = ("name", "game", "format", "faction", "models", "points", "source", "ignored")
_OTHER_NAMES = {
    "name": ("unit", "unit name"),
    "models": ("count", "qty", "quantity", "size", "unit size", "model count"),
    "points": ("pts", "cost", "points cost"),
    "rules": ("abilities", "ability", "special rules", "special abilities", "special"),
    "equipment": ("wargear", "gear", "weapons", "weapon"),
    "melee": ("melee attacks", "melee attack", "close combat"),
    "missile": ("ranged", "ranged attacks", "ranged attack", "missile attacks", "shooting"),
}
"""Players' other headings for a key. One is not used in a game that has a key of that name."""
_LISTS_OF_WORDS = ("rules", "equipment", "melee", "missile")
_NUMBERED = re.compile(r"(.*?) ?(\d{1,2})")

_Path = tuple[str | int, ...]


class _Columns(NamedTuple):
    """The headings that a game's `sheet.toml` allows, by their spellings."""

    stats: frozenset[str]
    keys: dict[str, str]
    tables: dict[str, str]
    lists: dict[str, str]
    other_names: dict[str, str]


@cache
def _columns(game: str) -> _Columns:
    sheet = sheet_of(game)
    keys = {spelling(key): key for key in (*_SHARED_KEYS, *sheet.get("keys", ()))}
    tables = {spelling(key): key for key in sheet.get("tables", ())}
    other_names = {
        spelling(name): key
        for key, names in _OTHER_NAMES.items()
        for name in names
        if key in keys and spelling(name) not in keys | tables
    }
    return _Columns(
        frozenset(map(spelling, sheet.get("stats", ()))),
        keys,
        tables,
        {fold(key): key for key in sheet.get("lists", ())},
        other_names | {spelling(name): key for name, key in sheet.get("other_names", {}).items()},
    )


def _path(heading: str, game: str) -> _Path | None:
    """Where a column's cells go in a design, or None if it is no key: steed.M is steed.stats.M."""
    columns = _columns(game)
    *outer, last = (piece.strip() for piece in heading.split("."))
    if not outer and spelling(last) in columns.other_names:
        return _path(columns.other_names[spelling(last)], game)
    if not outer and spelling(last) in columns.keys | columns.tables:
        return ((columns.keys | columns.tables)[spelling(last)],)
    path: list[str | int] = []
    for piece in outer:
        numbered = _NUMBERED.fullmatch(piece)
        name = numbered[1] if numbered else piece
        if piece.isdecimal() and path and isinstance(path[-1], int):
            path[-1] = int(piece[:2])
        elif fold(name) in columns.lists:
            path += [columns.lists[fold(name)], int(numbered[2]) if numbered else 1]
        elif spelling(piece) in columns.tables or spelling(piece) == "stats":
            path.append(columns.tables.get(spelling(piece), "stats"))
        else:
            return None
    if spelling(last) in columns.stats and path[-1:] != ["stats"]:
        return (*path, "stats", last)
    return (*path, last) if path and last else None


def is_column(heading: str) -> bool:
    return any(_path(heading, game) for game in all_games())


def _stats_in(sheet: Sheet, game: str) -> int:
    return sum("stats" in (_path(heading, game) or ()) for heading in sheet.columns)


def _game_of(sheets: Sequence[Sheet], place: str, game: str | None) -> str:
    """The game that the first row names, or `game`, or the one that has most of the stats."""
    for sheet in sheets:
        for column, heading in enumerate(sheet.columns):
            if spelling(heading) == "game":
                for _, cells in sheet.rows:
                    if spelling(cells[column]) in all_games():
                        return spelling(cells[column])
    if game:
        return game
    counts = {each: sum(_stats_in(sheet, each) for sheet in sheets) for each in all_games()}
    best = [each for each, count in counts.items() if count == max(counts.values())]
    if len(best) > 1:
        cause = "has no column of any game's stats"
        if any(counts.values()):
            cause = f"could be for {listed(best, 'or')}"
        raise refuse(place, cause, "Head each stat's column with its name, or add --game.")
    return best[0]


def from_sheets(sheets: Sequence[Sheet], place: str, name: str, game: str | None) -> Army:
    game = _game_of(sheets, place, game)
    picks: list[Pick] = []
    warnings: list[str] = []
    rows = {}
    for sheet in sheets:
        paths = _paths(sheet, game)
        warnings += [*sheet.warnings, *_other_columns(sheet, paths, game)]
        for number, cells in sheet.rows:
            picks.append(_pick(sheet, number, list(zip(paths, cells, strict=True)), game))
            rows[picks[-1].place] = sheet, cells
    if not picks:
        raise refuse(place, "has headings and no rows", "Add a design to each row.")
    return Army(
        game, name, place, tuple(picks), "designs", "sheet", warnings=tuple(warnings), rows=rows
    )


def _paths(sheet: Sheet, game: str) -> list[_Path | None]:
    """Where each column goes. An alias such as Size is no key if the sheet also has Models."""
    paths = [_path(heading, game) for heading in sheet.columns]
    headings = [spelling(heading) for heading in sheet.columns]
    for n, heading in enumerate(headings):
        key = _columns(game).other_names.get(heading)
        if key in headings and key not in _LISTS_OF_WORDS:
            paths[n] = None
    return paths


def _other_columns(sheet: Sheet, paths: list[_Path | None], game: str) -> list[str]:
    columns = _columns(game)
    known = [*columns.keys.values(), *columns.tables.values(), *sheet_of(game)["stats"]]
    unused = [heading for heading in known if _path(heading, game) not in paths]
    return [
        warning
        for n, heading in enumerate(sheet.columns)
        if paths[n] is None and heading not in PRICED_COLUMNS
        if (warning := check_unknown_column(sheet, n, unused, game))
    ]


def _pick(sheet: Sheet, number: int, cells: list[tuple[_Path | None, str]], game: str) -> Pick:
    place = f"{sheet.place}, row {number}"
    name = next((cell for path, cell in cells if path == ("name",) and cell), f"Row {number}")
    if number in sheet.problems:
        return Pick(name, place, why=sheet.problems[number])
    record: dict[Any, Any] = {}
    for path, cell in cells:
        if path and cell:
            _put(record, path, cell)
    notes = [
        f"{h}: {cell}"
        for h, (path, cell) in zip(sheet.columns, cells, strict=True)
        if cell and not path and h not in PRICED_COLUMNS
    ]
    if notes:
        record["notes"] = "; ".join(notes).removeprefix("Notes: ")
    try:
        design = design_from(_with_lists(record), place, game, name)
    except InputError as error:
        return Pick(name, place, why=str(error).removeprefix(f"{place}: "))
    if design.game != game:
        why = f"it is for {design.game}, and the sheet for {game}. Give each game a sheet."
        return Pick(name, place, why=why)
    return Pick(name, place, Unit(design, name))


def _put(record: dict[Any, Any], path: _Path, cell: str) -> None:
    """Put a cell in a design. Beside a column steed.M, a column steed gives the steed's name."""
    *outer, last = path
    for key in outer:
        if isinstance(record.get(key), str):
            record[key] = {"name": record[key]}
        record = record.setdefault(key, {})
    if isinstance(record.get(last), dict):
        record[last]["name"] = cell
    else:
        # Two columns of one key, such as Rules and rules, make one list.
        record[last] = f"{record[last]}; {cell}" if last in record else cell


def _with_lists(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    if any(isinstance(key, int) for key in value):
        return [_with_lists(value[key]) for key in sorted(k for k in value if isinstance(k, int))]
    return {key: _with_lists(inner) for key, inner in value.items()}
