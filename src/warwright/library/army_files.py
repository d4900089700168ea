"""Warwright's own army files: reading one, and the keys to write one with."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from warwright.core.armies.imported import Listed
from warwright.core.armies.lists import Army, Pick
from warwright.core.errors import InputError
from warwright.core.fields import Fields, Record
from warwright.core.names import fold, spelling
from warwright.core.pricing.prices import MOST_POINTS, tidy
from warwright.core.units.designs import Design, Unit
from warwright.core.units.lines import MOST_MODELS, parse_lines, split, without_marks
from warwright.library.games import book_of, lists_of, sample_armies
from warwright.library.joining import joining_by_name, nth, numbered
from warwright.library.resolve import Library, in_place_of_library
from warwright.library.rosters import ListReader, edition_warnings, unread_warning
from warwright.library.shelf import design_from, designs_beside, game_of

MOST_ENTRIES = 500

_PLACEMENT = re.compile(r"(?:in )?(joins|battalion) (.+)", re.IGNORECASE)


def inline_designs(record: Record, place: str, game: str | None) -> list[Design]:
    fields = Fields(record, place)
    game = game_of(fields, game)
    return [
        design_from(inner.record, f"{place}, design {number}", game)
        for number, inner in enumerate(fields.tables("designs"), 1)
    ]


def read_army(record: Record, place: str, path: Path | None, library: Library) -> Army:
    fields = Fields(record, place)
    game = game_of(fields, library.game)
    fields.has("format")
    fields.has("designs")
    designs = inline_designs(record, place, game)
    name = fields.text("name", "") or (path.stem if path else "Army")
    army = Army(game, name, place, (), layout="army file", faction=fields.text("faction", ""))
    army = replace(army, notes=fields.text("notes", ""))
    if not fields.has("units"):
        fields.close()
        picks = (Pick(design.name, design.place, Unit(design, design.name)) for design in designs)
        return replace(army, picks=tuple(picks), kind="designs")
    army = replace(
        army,
        limit=fields.whole("limit", 1, MOST_POINTS, None),
        edition=fields.whole("edition", 1, 99, None),
        stated_total=fields.number("stated_total", 0, MOST_POINTS, None),
        unread=fields.texts("unread"),
        choices=lists_of(game).read_choices(fields, book_of(game)) or {},
    )
    inner = names_in(record, game, designs, path, library)
    items = fields.raw("units")
    if not isinstance(items, list) or not all(isinstance(i, str | Mapping) for i in items):
        raise fields.refuse("units", "is not a list of unit lines", 'Write it as ["10 Name", ...].')
    if len(items) > MOST_ENTRIES:
        raise fields.refuse("units", f"is past the limit of {MOST_ENTRIES} entries")
    fields.close()
    reader = ListReader(army, inner)
    entries = [
        _from_line(item, at, inner) if isinstance(item, str) else _from_table(item, at, reader)
        for number, item in enumerate(items, 1)
        if (at := f"{place}, unit {number}")
    ]
    used = {
        unit.design.place
        for pick in entries
        if pick.unit
        for unit in (pick.unit, *pick.unit.joined)
    }
    warnings = (
        *in_place_of_library(pick.unit for pick in entries if pick.unit),
        *dict.fromkeys(_perhaps_renamed(entries, inner)),
        *edition_warnings(army),
        *(unread_warning(place, text, inner) for text in army.unread),
    )
    return replace(
        army,
        picks=tuple(joining_by_name(pick, entries) for pick in entries),
        spare=tuple(Unit(inner.linked(d), d.name) for d in designs if d.place not in used),
        warnings=warnings,
    )


def _perhaps_renamed(picks: Sequence[Pick], library: Library) -> Iterator[str]:
    """A design that was renamed by hand leaves its old name to the library's unit."""
    for unit in (each for pick in picks if pick.unit for each in (pick.unit, *pick.unit.joined)):
        if unit.design.id:
            name = parse_lines(without_marks(unit.line.partition(",")[0]))[0].name
            if design := library.once_named(name, unit.game):
                yield (
                    f"{name} is read as the library's {unit.name} ({unit.design.id}). "
                    f"If you mean your {design.name}, write {Path(design.place).name}."
                )


def names_in(
    record: Record, game: str, designs: Sequence[Design], path: Path | None, library: Library
) -> Library:
    """The names that an army's lines can use. `designs` are those inside it."""
    if path:
        return library.within(game, path.parent, designs, designs_beside(path, game))
    # A page holds a sample army as its keys.
    is_sample = record in sample_armies().values()
    return (library.without_own() if is_sample else library).within(game, Path(), designs)


def placement(text: str) -> tuple[str, dict[str, str]]:
    """An entry's unit line, and what it says after `joins` and `battalion`."""
    head, *pieces = split(text)
    placed = {m[1].lower(): m[2] for piece in pieces if (m := _PLACEMENT.fullmatch(piece))}
    return ", ".join([head, *(p for p in pieces if not _PLACEMENT.fullmatch(p))]), placed


def _from_line(text: str, place: str, library: Library) -> Pick:
    assert library.game is not None
    try:
        line, placed = placement(text)
        pick = Pick(
            line, place, joins=placed.get("joins", ""), battalion=placed.get("battalion", "")
        )
        if other := lists_of(library.game).other_entry(line, book_of(library.game)):
            return replace(pick, points=other[0], role=other[1])
        (unit,) = library.units([line])
    except InputError as error:
        raise type(error)(f"{place}: {error}") from None
    if unit.allies:
        raise InputError(f"{place}: & joins two units. Give each its own line.")
    return replace(pick, name=unit.name, unit=unit, points=unit.stated)


def _from_table(record: Record, place: str, reader: ListReader) -> Pick:
    """An entry as another builder wrote it. It is looked up afresh, as catalogues may have come."""
    fields = Fields(record, place)
    listed = Listed(
        name=fields.text("name"),
        points=fields.number("points", -MOST_POINTS, MOST_POINTS),
        models=fields.whole("models", 0, MOST_MODELS * 100, None),
        reinforced=fields.whole("reinforced", 0, 100, 0),
        role=fields.text("role", ""),
        options=fields.texts("options"),
        battalion=fields.text("battalion", ""),
        place=place,
    )
    pick = replace(
        reader.pick(listed, fields.text("design", None), fields.text("cannot_fight", "")),
        joins=fields.text("joins", ""),
    )
    fields.close()
    return pick


def army_record(army: Army, library: Library) -> dict[str, Any]:
    """The keys of a file that holds all of an army, its own designs included."""
    designs = _Designs(army, library)
    if army.kind == "army":
        units = [
            _table(p, p.listed, designs) if p.listed else _line(p, designs) for p in army.picks
        ]
    else:
        units = None
    for unit in (*(pick.unit for pick in army.picks), *army.spare):
        if unit:
            designs.name_of(unit.design)
    record = {
        "game": army.game,
        "name": army.name,
        "faction": army.faction,
        "limit": army.limit,
        "edition": army.edition,
        "stated_total": None if army.stated_total is None else tidy(army.stated_total),
        **army.choices,
        "notes": army.notes,
        "unread": list(army.unread) or None,
        "units": units,
        "designs": designs.records if designs.records or units is None else None,
    }
    return {key: value for key, value in record.items() if value not in (None, "")}


class _Designs:
    """The designs to write into a file, each under a name that finds only it."""

    def __init__(self, army: Army, library: Library) -> None:
        self._library = library
        units = (*(pick.unit for pick in army.picks if pick.unit), *army.spare)
        everyone = (each.design for unit in units for each in (unit, *unit.joined))
        self._own_names = {fold(design.name) for design in everyone if not design.id}
        self.records: list[dict[str, Any]] = []
        self._taken: dict[str, Record] = {}
        self._written: set[str] = set()
        self._names: dict[str, str] = {}

    def name_of(self, design: Design) -> str:
        if design.id:
            return design.name
        if design.place not in self._names:
            name, number = design.name, 1
            while self._taken.setdefault(fold(name), design.record) != design.record:
                number += 1
                name = f"{design.name} {number}"
            if fold(name) not in self._written:
                self._written.add(fold(name))
                record = self._library.linked(design).record
                keys = {k: v for k, v in record.items() if spelling(k) != "name"}
                called = {"called": name} if name != design.name else {}
                self.records.append({"name": design.name, **called, **keys})
            self._names[design.place] = name
        return self._names[design.place]

    def line_of(self, unit: Unit) -> str:
        name = without_marks(self.name_of(unit.design), "/\\")
        is_hidden = fold(name) in self._own_names or self._library.is_hidden(unit.design, name)
        if unit.design.id and (is_hidden or ":" in unit.line.partition(",")[0]):
            name = unit.design.id
        count = unit.count or (unit.size() if name[:1].isdigit() else None)
        characters = (f"with ({self.line_of(character)})" for character in unit.joined)
        return ", ".join([f"{count} {name}" if count else name, *unit.options, *characters])


def _line(pick: Pick, designs: _Designs) -> str:
    pieces = [designs.line_of(pick.unit) if pick.unit else pick.name]
    if pick.joins:
        host, number = numbered(pick.joins)
        pieces.append(f"joins {nth(without_marks(host), number - 1)}")
    return ", ".join(pieces + ([f"battalion {pick.battalion}"] if pick.battalion else []))


def _table(pick: Pick, listed: Listed, designs: _Designs) -> dict[str, Any]:
    design = designs.name_of(pick.unit.design) if pick.unit and not pick.unit.design.id else None
    table = {
        "name": listed.name,
        "models": listed.models,
        "reinforced": listed.reinforced or None,
        "points": tidy(listed.points),
        "role": listed.role or None,
        "options": list(listed.options) or None,
        "battalion": listed.battalion or None,
        "joins": pick.joins or None,
        "design": design,
        "cannot_fight": pick.why or None,
    }
    return {key: value for key, value in table.items() if value is not None}
