"""The names by which an army or a rider refers to designs, and making them permanent.

A user may rename a design, but its file keeps its name. So the workbench refers to a saved design
by its file, and to a built-in unit by its id if a user's design has taken its name.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeAlias

from warwright.core.errors import InputError
from warwright.core.fields import Fields, Record
from warwright.core.names import fold, spelling
from warwright.core.units.designs import Design
from warwright.core.units.lines import UnitLine
from warwright.library.designs import game_of, is_collection, links_in, permanent_name, with_value
from warwright.library.joining import nth, numbered
from warwright.library.lookup.lines import LineResolver
from warwright.library.sources.army_files import inline_designs, placement, resolver_for

Rename: TypeAlias = Callable[[str, Design | None], str]
"""From a name as it is written, and the design that it finds, to the name to write instead."""

_PLACE = "This file"


def pinned(record: Record, library: LineResolver, only: Design | None = None) -> Record:
    """The army or design with permanent names for what it uses, or for `only` one design."""

    def rename(written: str, design: Design | None) -> str:
        if design is None or (design.place != only.place if only else design.problem):
            return written
        if library.is_hidden(design, written) if design.id else _is_saved_here(design):
            return permanent_name(design) or written
        return written

    return renamed(record, library, rename)


def files_used(record: Record, library: LineResolver) -> list[Design]:
    """The designs with files of their own that an army or a rider uses."""
    found: dict[str, Design] = {}

    def note(written: str, design: Design | None) -> str:
        if design and _is_saved_here(design):
            found[design.place] = design
        return written

    renamed(record, library, note)
    return list(found.values())


def _is_saved_here(design: Design) -> bool:
    return not design.id and Path(design.place).parent == Path() and bool(permanent_name(design))


def renamed(record: Record, library: LineResolver, rename: Rename) -> Record:
    """A copy with each name changed. What cannot be read is left as it is."""
    try:
        game = game_of(Fields(record, _PLACE), library.game)
        designs = inline_designs(record, _PLACE, game)
    except InputError:
        return record
    names = _Renamer(resolver_for(record, game, designs, None, library), game, rename)
    if not is_collection(record):
        return names.rider(record)
    changed = dict(record)
    for key, value in record.items():
        if spelling(key) == "designs" and isinstance(value, list):
            changed[key] = list(map(names.rider, value))
        elif spelling(key) == "units" and isinstance(value, list):
            changed[key] = names.entries(value)
    return changed


class _Renamer:
    def __init__(self, library: LineResolver, game: str, rename: Rename) -> None:
        self._library, self._game, self._rename = library, game, rename

    def _design(self, name: str) -> Design | None:
        with suppress(InputError):
            design = self._library.in_game(name, self._game).design
            # ARMY#NAME is an entry with its options, and more than its design.
            if "#" not in name or name == design.place or fold(name) == fold(design.name):
                return design
        return None

    def _new(self, name: str) -> str:
        return self._rename(name, self._design(name))

    def rider(self, record: Record) -> Record:
        for keys, name in list(links_in(record, self._game)):
            record = with_value(record, keys, self._new(name))
        return record

    def entries(self, items: list[Any]) -> list[Any]:
        lines = list(map(self._read, items))
        changed: list[Any] = []
        for number, (item, line) in enumerate(zip(items, lines, strict=True)):
            if isinstance(item, Mapping):
                keys = {spelling(key): key for key in item}
                table = dict(self._table(item, keys))
                if isinstance(joins := item.get(keys.get("joins")), str):
                    table[keys["joins"]] = self._joins(joins, number, items, lines)
                changed.append(table)
            elif line:
                placed = placement(item)[1]
                now = dict(placed)
                if "joins" in placed:
                    now["joins"] = self._joins(placed["joins"], number, items, lines)
                new = self._line(line)
                pieces = [_text(new), *(f"{word} {what}" for word, what in now.items())]
                changed.append(item if (new, now) == (line, placed) else ", ".join(pieces))
            else:
                changed.append(item)
        return changed

    def _read(self, item: object) -> UnitLine | None:
        with suppress(InputError):
            if isinstance(item, str):
                return self._library.titled_line(placement(item)[0])
        return None

    def _line(self, line: UnitLine) -> UnitLine:
        return line._replace(name=self._new(line.name), joined=tuple(map(self._line, line.joined)))

    def _table(self, table: Record, keys: Mapping[str, str]) -> Record:
        """An entry from another builder keeps its `name`, and its `design` key is changed."""
        if isinstance(written := table.get(keys.get("design", "")), str):
            return {**table, keys["design"]: self._new(written)}
        name = str(table.get(keys.get("name", ""), ""))
        for each in (name, name.partition(",")[0]):
            if design := self._design(each):
                new = each if design.id else self._rename(each, design)
                return table if new == each else {**table, "design": new}
        return table

    def _joins(self, joins: str, own: int, items: list[Any], lines: list[UnitLine | None]) -> str:
        """What a character's `joins` becomes, so that it still names the same unit's line."""
        written, number = numbered(joins)
        hosts: dict[int, tuple[str, str]] = {}
        for at, (item, line) in enumerate(zip(items, lines, strict=True)):
            if isinstance(item, Mapping) and at != own:
                name = next((str(v) for key, v in item.items() if spelling(key) == "name"), "")
                hosts[at] = name, name
            elif line and at != own:
                design = self._design(line.name)
                hosts[at] = design.name if design else line.name, line.name
        meant = [at for at, (name, _) in hosts.items() if fold(name) == fold(written)]
        meant = meant or [at for at, (_, in_line) in hosts.items() if in_line == written]
        if not 1 <= number <= len(meant) or not (host := lines[meant[number - 1]]):
            return joins
        new, design = self._new(host.name), self._design(host.name)
        if new == host.name and (design is None or new != permanent_name(design)):
            return joins
        alike = [at for at in hosts if (line := lines[at]) and self._new(line.name) == new]
        return nth(new, alike.index(meant[number - 1]))


def _text(line: UnitLine) -> str:
    head = f"{line.models} {line.name}" if line.models else line.name
    return ", ".join([head, *line.options, *(f"with ({_text(each)})" for each in line.joined)])
