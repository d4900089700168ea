"""Reading the keys of a user's table, as players write them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any, Final, TypeAlias, TypeVar

from warwright.core.errors import InputError, quoted, refuse
from warwright.core.names import did_you_mean, fold, listed, nearest, plain, spelling
from warwright.dice.notation import Dice

Record: TypeAlias = Mapping[str, Any]
"""A table as a file holds it: keys to text, numbers, lists and tables."""

T = TypeVar("T")

REQUIRED: Final[Any] = object()

_NUMBER = re.compile(r"""([+-]?\d{1,9}(?:\.\d{1,12})?) ?(?:\+|"|''|in|inch|inches|mm|pts)?""")


def as_number(value: object) -> Fraction | None:
    """The number in 4, "4+" or '6"', or None if there is none."""
    if isinstance(value, bool) or not isinstance(value, int | float | str):
        return None
    if isinstance(value, int):
        return Fraction(value)
    match = _NUMBER.fullmatch(plain(str(value)).lower())
    if match is None:
        return None
    return Fraction(match[1]) if "." in match[1] else Fraction(int(match[1]))


@lru_cache(maxsize=4096)
def _spellings(key: str) -> dict[str, str]:
    """Each spelling of "Move|M", and the name to show for it."""
    names = key.split("|")
    return dict.fromkeys(map(spelling, names), names[0])


class Fields:
    """One table of a file. Ask for each key, then `close`: what nobody asked for is an error.

    A `key` may offer other spellings after bars, as in "Move|M". Case, spaces and hyphens never
    matter. An absent key gives `default`, and is an error if there is none.
    """

    def __init__(self, record: Record, place: str, path: str = "") -> None:
        self.record = record
        self.place = place
        self._path = path
        self._written: dict[str, str] = {}
        self._asked: dict[str, str] = {}
        self._inner: list[Fields] = []
        for key in record:
            twin = self._written.setdefault(spelling(key), key)
            if twin != key:
                raise self.refuse(key, f"is the same key as {quoted(twin)}", "Keep one of them.")

    def where(self, key: str) -> str:
        """The file and the key, for a message."""
        return f"{self.place}, {self._path}{self._name(key)}"

    def refuse(self, key: str, cause: str, fix: str = "") -> InputError:
        name = self._path + self._name(key)
        return refuse(self.place, f"{name} {cause}", fix)

    def _name(self, key: str) -> str:
        """The key as the file writes it, or else as we do."""
        for spelled in _spellings(key):
            if spelled in self._written:
                return self._written[spelled]
        return key.partition("|")[0]

    def _value(self, key: str) -> Any:
        """The key's value, or None. From now on the key counts as known."""
        spellings = _spellings(key)
        self._asked.update(spellings)
        found = None
        for spelled in spellings:
            if spelled not in self._written:
                continue
            if found is not None:
                names = sorted(self._written[each] for each in spellings if each in self._written)
                both = listed([self._path + name for name in names])
                raise refuse(self.place, f"{both} are the same key", "Keep one of them.")
            found = self._written[spelled]
        return None if found is None else self.record[found]

    def has(self, key: str) -> bool:
        return self._value(key) is not None

    def allow(self, *keys: str) -> None:
        """Let `close` accept these keys, which other code reads."""
        for key in keys:
            self._value(key)

    def raw(self, key: str, default: Any = REQUIRED) -> Any:
        """The value as written, for a game's own notation."""
        if (value := self._value(key)) is not None:
            return value
        if default is not REQUIRED:
            return default
        name = key.partition("|")[0]
        typo = nearest(name, self._unread(), 1)
        fix = f"If {quoted(typo[0])} is meant, write {name}." if typo else "Add it."
        raise self.refuse(key, "is missing", fix)

    def _absent(self, key: str, default: object) -> bool:
        return default is not REQUIRED and not self.has(key)

    def text(self, key: str, default: T = REQUIRED) -> str | T:
        if self._absent(key, default):
            return default
        value = self.raw(key)
        if isinstance(value, bool) or not isinstance(value, str | int | float):
            raise self.refuse(key, f"is {quoted(value)}, which is not text", "Put it in quotes.")
        return " ".join(str(value).split())

    def number(self, key: str, low: int, high: int, default: T = REQUIRED) -> Fraction | T:
        if self._absent(key, default):
            return default
        number = as_number(self.raw(key))
        if number is None or not low <= number <= high:
            fix = f"Write a number from {low} to {high}."
            raise self.refuse(key, f"cannot be {quoted(self.raw(key))}", fix)
        return number

    def whole(self, key: str, low: int, high: int, default: T = REQUIRED) -> int | T:
        if self._absent(key, default):
            return default
        value = self.raw(key)
        number = value if type(value) is int else as_number(value)
        if number is None or number.denominator != 1 or not low <= number <= high:
            fix = f"Write a whole number from {low} to {high}."
            raise self.refuse(key, f"cannot be {quoted(self.raw(key))}", fix)
        return int(number)

    def dice(self, key: str, high: int = 100, default: T = REQUIRED) -> Dice | T:
        """A whole number or dice, which may come to `high` at most."""
        if self._absent(key, default):
            return default
        value = self.raw(key)
        number = value if type(value) is int else as_number(value)
        try:
            dice = Dice.parse(plain(str(value if number is None else number)).removesuffix('"'))
        except ValueError as error:
            raise self.refuse(key, f"is {quoted(value)}, which {error}") from None
        if max(dice.chances) > high or (not dice.sides and dice.plus < 0):
            raise self.refuse(key, f"cannot be {quoted(value)}", f"Keep it from 0 to {high}.")
        return dice

    def yes(self, key: str, default: bool = False) -> bool:
        word = spelling(str(self.raw(key, default)))
        if word not in ("true", "yes", "y", "1", "false", "no", "n", "0"):
            raise self.refuse(key, f"cannot be {quoted(self.raw(key))}", "Write true or false.")
        return word in ("true", "yes", "y", "1")

    def choice(self, key: str, choices: Iterable[str], default: T = REQUIRED) -> str | T:
        """One of `choices`, returned as spelled there."""
        if self._absent(key, default):
            return default
        value: str = self.text(key)
        known = {fold(choice): choice for choice in choices}
        if fold(value) not in known:
            fix = f"Write {listed(list(known.values()), 'or')}."
            raise self.refuse(key, f"cannot be {quoted(value)}", fix)
        return known[fold(value)]

    def texts(self, key: str) -> tuple[str, ...]:
        """A list of text, empty if absent. One text stands for a list, split at semicolons."""
        value = self._value(key)
        if value is None:
            return ()
        items = value.split(";") if isinstance(value, str) else value
        if not isinstance(items, list | tuple) or not all(isinstance(i, str) for i in items):
            raise self.refuse(key, "is not a list of text", 'Write it as ["one", "another"].')
        return tuple(" ".join(item.split()) for item in items if item.strip())

    def table(self, key: str, default: Record = REQUIRED) -> Fields:
        """A table inside this one. It is closed along with this one."""
        value = self.raw(key, default)
        name = self._name(key)
        if not isinstance(value, Mapping):
            raise self.refuse(key, "is not a table", f"Write it as {name} = {{ key = value }}.")
        return self._open(value, f"{name}.")

    def tables(self, key: str) -> list[Fields]:
        """A list of tables, empty if absent."""
        value = self.raw(key, [])
        name = self._name(key)
        items = [value] if isinstance(value, Mapping) else value
        if not isinstance(items, list | tuple) or not all(isinstance(i, Mapping) for i in items):
            raise self.refuse(key, "is not a list of tables", f"Start each with [[{name}]].")
        return [self._open(item, f"{name}[{n}].") for n, item in enumerate(items, 1)]

    def _open(self, record: Record, step: str) -> Fields:
        self._inner.append(Fields(record, self.place, self._path + step))
        return self._inner[-1]

    def _unread(self) -> list[str]:
        return [key for spelled, key in self._written.items() if spelled not in self._asked]

    def close(self) -> None:
        """Refuse the first key, here or in an inner table, that nobody asked for."""
        for key in self._unread():
            known = list(dict.fromkeys(self._asked.values()))
            fix = did_you_mean(key, known, f"The keys here are {listed(known)}.")
            raise refuse(self.place, f"unknown key {quoted(self._path + key)}", fix)
        for inner in self._inner:
            inner.close()
