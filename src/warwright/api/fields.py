"""A game's form, filled in from one record, and the record after a change to the form."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, replace
from itertools import chain, count
from typing import Any, NamedTuple

from warwright.api.field_values import Path, as_shown, as_written, fits, key_in, put
from warwright.core.book import Book
from warwright.core.errors import InputError
from warwright.core.fields import Record
from warwright.core.forms import Choice, Place, names_of_kind
from warwright.core.names import fold
from warwright.core.units import Design
from warwright.library.games import form_of, forms_of

_WORDS = ("label", "note", "empty", "usual", "adds", "clears", "wide", "folded")
_PICKED = ("names", "lines", "prices")
"""The types whose choices are many, and are asked for only when wanted."""


class Edit(NamedTuple):
    path: Path
    value: Any = None
    """As the field shows it. None takes the key, or the row, away."""


@dataclass(frozen=True, slots=True)
class Field:
    type: str
    path: Path
    value: Any
    words: Mapping[str, Any]
    """What the game's form says of it: its label, its note and the like."""
    choices: tuple[Choice, ...]
    fields: tuple[Field, ...]
    start: Any
    """What a new row, line or table holds."""
    _spec: Record
    _place: Place
    _id: Path
    """Its place in the form, which tells it from another field of the same key."""
    _shown: bool

    def walk(self) -> Iterator[Field]:
        yield self
        for field in self.fields:
            yield from field.walk()


class Form:
    """One list of fields in a game's `form.toml`: design or army."""

    def __init__(self, name: str, book: Book, saved: Sequence[Design] = ()) -> None:
        self._lists: Record = form_of(book.game).get("fields", {})
        self._name, self._book, self._saved = name, book, saved

    def filled(self, record: Record) -> tuple[Field, ...]:
        return _shown(self._fill(self._name, record, record, (), (), True))

    def every(self, record: Record) -> list[Field]:
        return [field for top in self.filled(record) for field in top.walk()]

    def kept(self, record: Record) -> list[Path]:
        """The keys that no field shows. They stay as they are."""
        fields = self.every(record)
        whole = {field.path for field in fields if not field.fields and field.type != "section"}
        opened = {field.path for field in fields if field.fields}

        def within(value: Any, path: Path) -> Iterator[Path]:
            for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
                if (*path, key) in opened and isinstance(inner, dict | list):
                    yield from within(inner, (*path, key))
                elif (*path, key) not in whole:
                    yield (*path, key)

        return list(within(record, ()))

    def edited(self, record: Record, edits: Sequence[Edit]) -> dict[str, Any]:
        changed = deepcopy(dict(record))
        fields = self._by_id(changed) if edits else {}
        for path, value in edits:
            field = next((f for f in fields.values() if f.path == path and f._shown), None)
            put(changed, path, as_written(value, field._spec if field else {}))
            # Nothing comes or goes as a number or a name is typed.
            if field is None or field.type not in ("number", "text", "names"):
                self._settle(changed, fields)
                fields = self._by_id(changed)
        return changed

    def choices(self, field: Field) -> list[Choice]:
        return self.chosen(field._spec, field._place)

    def chosen(self, spec: Record, place: Place) -> list[Choice]:
        book = self._book
        found: list[Choice | str] = [*names_of_kind(book, *spec.get("kinds", ()))]
        if spec.get("choices") == "factions":
            found += dict.fromkeys(design.faction for design in book.designs if design.faction)
        elif "choices" in spec:
            with suppress(InputError):  # The design's own error is reported beside the form.
                found += forms_of(book.game).choosers[spec["choices"]](place, book)
        found += form_of(book.game).get("buffs", ()) if spec.get("phrases") else ()
        return list(dict.fromkeys(c if isinstance(c, Choice) else Choice(c) for c in found))

    def _by_id(self, record: Record) -> dict[object, Field]:
        tops = self._fill(self._name, record, record, (), (), True)
        return {field._id: field for top in tops for field in top.walk()}

    def _settle(self, record: dict[str, Any], before: Mapping[object, Field]) -> None:
        """Drop what a choice has hidden, as a beast's steed, and start what it has shown."""
        dropped = {}
        for key, field in self._by_id(record).items():
            hidden = key in before and before[key]._shown and not field._shown
            # Two strips of stats may share one table.
            if hidden and "key" in field._spec and (field.type != "stats" or field.start):
                dropped[field._place.key] = field.value
                put(record, field.path, None)
        for key, field in self._by_id(record).items():
            if not field._shown or (key in before and before[key]._shown):
                continue
            if field._spec.get("inherits") and dropped.get(field._place.key) is not None:
                put(record, field.path, as_written(dropped[field._place.key], field._spec))
            elif key in before and field.start is not None and not _is_optional(field):
                put(record, field.path, deepcopy(field.start))

    def _specs(self, name: str) -> Iterator[Record]:
        for spec in self._lists.get(name, ()):
            yield from self._specs(spec["use"]) if "use" in spec else [spec]

    def _fill(
        self, name: str, whole: Record, table: Record, at: Path, ids: Path, shown: bool
    ) -> tuple[Field, ...]:
        fields = []
        for number, spec in enumerate(self._specs(name)):
            kind, key = spec["type"], key_in(table, spec.get("key", ""))
            value, path = table.get(key), (*at, key) if key else at
            place = Place(whole, table, spec.get("key", "").partition("|")[0], self._saved)
            own, seen = (*ids, number), shown and _holds(spec, table)
            if not fits(kind, value):
                continue
            inner: tuple[Field, ...] = ()
            start = spec.get("start")
            if kind == "section":
                inner = self._fill(spec["fields"], whole, table, at, own, seen)
            elif kind == "stats" or (kind == "table" and isinstance(value, dict)):
                inner = self._fill(spec["fields"], whole, value or {}, path, own, seen)
            elif kind == "rows":
                start = _next_row(spec["start"], value or [])
                blank = Field(
                    "row", path, None, {"label": spec["label"]}, (), (), None, {}, place, own, seen
                )
                inner = tuple(
                    self._row(blank, spec["fields"], *row) for row in enumerate(value or ())
                )
            choices = () if kind in _PICKED or not seen else tuple(self.chosen(spec, place))
            words = {word: spec[word] for word in _WORDS if word in spec}
            value = None if inner else as_shown(value, spec, choices)
            fields.append(
                Field(kind, path, value, words, choices, inner, start, spec, place, own, seen)
            )
        return tuple(fields)

    def _row(self, blank: Field, name: str, number: int, row: Record) -> Field:
        path, own = (*blank.path, number), (*blank._id, number)
        cells = self._fill(name, blank._place.whole, row, path, own, blank._shown)
        return replace(blank, path=path, fields=cells, _id=own)


def _shown(fields: Sequence[Field]) -> tuple[Field, ...]:
    left = (replace(field, fields=_shown(field.fields)) for field in fields if field._shown)
    return tuple(field for field in left if field.fields or field.type != "section")


def _is_optional(field: Field) -> bool:
    return field.type in ("rows", "lines") or "empty" in field.words


def _holds(spec: Record, table: Record) -> bool:
    def matches(wanted: Record) -> bool:
        written = ((table.get(key_in(table, key)) or "", values) for key, values in wanted.items())
        return all(fold(str(value)) in map(fold, values) for value, values in written)

    return matches(spec.get("when", {})) and not ("unless" in spec and matches(spec["unless"]))


def _next_row(start: Record, rows: Sequence[Record]) -> Record:
    """With a name that no row has."""
    taken = {fold(str(row.get(key_in(row, "name")))) for row in rows}
    names = start["name"].split("|")
    numbered = (f"{names[-1]} {number}" for number in count(2))
    return {**start, "name": next(n for n in chain(names, numbered) if fold(n) not in taken)}
