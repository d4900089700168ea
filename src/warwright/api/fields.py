"""A game's form, filled in from one record, and the record after a change to the form."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, replace
from itertools import chain, count
from typing import Any, NamedTuple, TypeAlias

from warwright.core.book import Book
from warwright.core.errors import InputError, quoted, refuse
from warwright.core.fields import Record
from warwright.core.forms import Choice, Place, names_of_kind
from warwright.core.names import fold, spelling
from warwright.library.games import form_of, forms_of

Path: TypeAlias = tuple[str | int, ...]
"""The keys and row numbers that lead to a value, as the record spells them."""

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
    _id: tuple[object, ...]
    _shown: bool

    def walk(self) -> Iterator[Field]:
        yield self
        for field in self.fields:
            yield from field.walk()


class Form:
    """One list of fields in a game's `form.toml`: design or army."""

    def __init__(self, name: str, book: Book) -> None:
        self._lists: Record = form_of(book.game).get("fields", {})
        self._name, self._book = name, book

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
            put(changed, path, _written(value, field._spec if field else {}))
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
                put(record, field.path, _written(dropped[field._place.key], field._spec))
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
            kind, key = spec["type"], _key_in(table, spec.get("key", ""))
            value, path = table.get(key), (*at, key) if key else at
            place = Place(whole, table, spec.get("key", "").partition("|")[0])
            own, seen = (*ids, number), shown and _holds(spec, table)
            if not _fits(kind, value):
                continue
            inner: tuple[Field, ...] = ()
            start = spec.get("start")
            if kind == "section":
                inner = self._fill(spec["fields"], whole, table, at, own, seen)
            elif kind == "stats" or (kind == "table" and isinstance(value, dict)):
                inner = self._fill(spec["fields"], whole, value or {}, path, own, seen)
            elif kind == "rows":
                start = _next_row(spec["start"], value or [])
                for n, row in enumerate(value or ()):
                    cells = self._fill(spec["fields"], whole, row, (*path, n), (*own, n), seen)
                    words = {"label": spec["label"]}
                    row_id = (*own, n)
                    inner += (
                        Field(
                            "row", (*path, n), None, words, (), cells, None, {}, place, row_id, seen
                        ),
                    )
            choices = () if kind in _PICKED or not seen else tuple(self.chosen(spec, place))
            words = {word: spec[word] for word in _WORDS if word in spec}
            value = None if inner else _as_shown(value, spec, choices)
            fields.append(
                Field(kind, path, value, words, choices, inner, start, spec, place, own, seen)
            )
        return tuple(fields)


def _shown(fields: Sequence[Field]) -> tuple[Field, ...]:
    left = (replace(field, fields=_shown(field.fields)) for field in fields if field._shown)
    return tuple(field for field in left if field.fields or field.type != "section")


def _is_optional(field: Field) -> bool:
    return field.type in ("rows", "lines") or "empty" in field.words


def _key_in(table: Record, spellings: str) -> str:
    """The key as the table writes it, or else as we do."""
    wanted = set(map(spelling, spellings.split("|"))) if spellings else ()
    return next((key for key in table if spelling(key) in wanted), spellings.partition("|")[0])


def _holds(spec: Record, table: Record) -> bool:
    def matches(wanted: Record) -> bool:
        written = ((table.get(_key_in(table, key)) or "", values) for key, values in wanted.items())
        return all(fold(str(value)) in map(fold, values) for value, values in written)

    return matches(spec.get("when", {})) and not ("unless" in spec and matches(spec["unless"]))


def _fits(kind: str, value: object) -> bool:
    """Whether a field can show the value. One that cannot leaves it among the kept keys."""
    if value is None or kind == "section":
        return True
    if kind == "rows":
        return isinstance(value, list) and all(isinstance(row, dict) for row in value)
    if kind in ("stats", "prices") or isinstance(value, dict):
        return isinstance(value, dict) and kind in ("stats", "prices", "table")
    if isinstance(value, list):
        takes_lists = kind in ("names", "toggles", "lines", "number")
        return takes_lists and not any(isinstance(item, dict | list) for item in value)
    return True


def _next_row(start: Record, rows: Sequence[Record]) -> Record:
    """With a name that no row has."""
    taken = {fold(str(row.get(_key_in(row, "name")))) for row in rows}
    names = start["name"].split("|")
    numbered = (f"{names[-1]} {number}" for number in count(2))
    return {**start, "name": next(n for n in chain(names, numbered) if fold(n) not in taken)}


def _as_shown(value: Any, spec: Record, choices: Sequence[Choice]) -> Any:
    def spelled(text: object) -> object:
        return next((c.value for c in choices if fold(str(c.value)) == fold(str(text))), text)

    kind = spec["type"]
    if kind in ("names", "toggles", "lines"):
        if isinstance(value, bool):
            return [spec["label"]] * value
        items = value if isinstance(value, list) else str(value or "").split(";")
        return [spelled(str(item).strip()) for item in items if str(item).strip()]
    if kind == "yes":
        return spelling(str(value)) in ("true", "yes", "y", "1")
    if value is None or kind in ("prices", "rows"):
        return value or None
    if kind in ("choice", "table"):
        return spelled(value)
    return "/".join(map(str, value)) if isinstance(value, list) else str(value)


def _written(value: Any, spec: Record) -> Any:
    """What a file holds for what was typed: 4 for "4", and nothing for a blank."""
    if spec.get("type") == "prices" and isinstance(value, dict):
        value = {name: _number(str(price).strip() or "0") for name, price in value.items()}
    elif spec.get("type") == "number" and isinstance(value, str) and value.strip():
        pieces = re.split("[/;,]", value) if spec.get("many") else [value]
        numbers = [_number(piece.strip()) for piece in pieces if piece.strip()]
        value = numbers[0] if len(pieces) == 1 else numbers
    is_blank = value is False or value in ([], {}) or (isinstance(value, str) and not value.strip())
    return None if is_blank else value


def _number(text: str) -> int | float | str:
    if not re.fullmatch(r"-?\d{1,9}(\.\d{1,6})?", text):
        return text
    return float(text) if "." in text else int(text)


def put(record: dict[str, Any], path: Path, value: Any) -> None:
    """Set a value, making the tables and lists on the way. None takes it away."""
    if not path:
        raise refuse("", "a change names no key", "Reload the page.")
    holder: Any = record
    for step, following in zip(path, (*path[1:], None), strict=True):
        in_list = isinstance(holder, list) and isinstance(step, int) and 0 <= step <= len(holder)
        if not in_list and not (isinstance(holder, dict) and isinstance(step, str)):
            raise refuse("", f"there is no {quoted(dotted(path))} to change", "Reload the page.")
        is_there = step != len(holder) if in_list else step in holder
        if value is None and (following is None or not is_there):
            if is_there:
                del holder[step]
            return
        if following is None or not is_there:
            inner = value if following is None else [] if isinstance(following, int) else {}
            holder[slice(step, int(step) + 1) if in_list else step] = [inner] if in_list else inner
        holder = holder[step]


def dotted(path: Path) -> str:
    """As messages name a key: weapons[1].stats.Hit."""
    return "".join(f"[{s + 1}]" if isinstance(s, int) else f".{s}" for s in path).removeprefix(".")
