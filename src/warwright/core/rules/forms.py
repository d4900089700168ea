"""What a game offers to someone who fills in a design, or picks a unit's options."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from warwright.core.errors import InputError
from warwright.core.fields import Fields, Record
from warwright.core.rules.book import Book, Rule
from warwright.core.rules.options import CHAMPION, MUSICIAN, STANDARD
from warwright.core.units.designs import Design

U = TypeVar("U")

COMMAND = {names.partition("|")[0]: names for names in (CHAMPION, STANDARD, MUSICIAN)}
"""Each command model, and the ways in which a unit line writes it."""

_USUAL_WIDTHS = (5, 6, 7, 8, 10)


class FieldChoice(NamedTuple):
    """One value that a field of a form may take."""

    value: str | int
    label: str = ""
    """What to call it, if not its value."""


class FieldContext(NamedTuple):
    """Where in a design a field stands."""

    whole: Record
    table: Record
    """The table that holds it: the design itself, its steed, or one of its weapons."""
    key: str
    saved: Sequence[Design] = ()
    """The user's designs that have a file each, and that this one may name."""


Chooser: TypeAlias = Callable[[FieldContext, Book], Iterable[FieldChoice | str]]


class MenuOption(NamedTuple):
    """One option of a unit line."""

    names: str
    """As a line writes it, with any other spellings after bars."""
    label: str = ""
    """What to call it, if not by its rule's name or its first spelling."""


class Menu(NamedTuple):
    """Options of one sort."""

    label: str
    offers: Iterable[MenuOption | str]
    one: bool = False
    """Whether they exclude each other."""
    usual: bool = False
    """Whether a unit has the first unless its line names another."""
    purposes: tuple[str, ...] = ("army", "fight")


@dataclass(frozen=True, slots=True)
class Forms(Generic[U]):
    """The code behind a game's `data/form.toml`."""

    menus: Callable[[U, Book], Iterable[Menu]]
    """What a unit's line might add. Whatever `muster` then refuses is left out."""
    choosers: Mapping[str, Chooser] = field(default_factory=dict)
    """By the name that a field gives under `choices`."""


def rules_of_kind(book: Book, *kinds: str) -> list[Rule]:
    return [rule for kind in kinds for rule in book.rules.values() if rule.kind == kind]


def names_of_kind(book: Book, *kinds: str) -> list[str]:
    return [rule.name for rule in rules_of_kind(book, *kinds)]


def entries_of(book: Book, *path: str) -> list[str]:
    """The keys of a price table."""
    return [key for key in book.entry(*path) or () if key != "authority"]


def fixed(values: Iterable[FieldChoice | str]) -> Chooser:
    """A chooser whose choices never change."""
    listed = tuple(values)
    return lambda place, book: listed


def designs_that(suits: Callable[[Fields], bool]) -> Chooser:
    """Offers the designs that suit. A user's design is named by its file, which never changes."""

    def chooser(place: FieldContext, book: Book) -> list[FieldChoice]:
        found = []
        for design in (*place.saved, *book.designs):
            with suppress(InputError):  # An unfinished design can be saved.
                if suits(Fields(design.record, design.place)):
                    own = FieldChoice(design.place, f"{design.name} ({design.place})")
                    found.append(FieldChoice(design.name) if design.id else own)
        return found

    return chooser


def widths(models: int) -> list[str]:
    return [f"{files} wide" for files in _USUAL_WIDTHS if files <= models]


def states(book: Book, without: Collection[str] = ()) -> Menu:
    """The menu of situations, such as being near the general, except those in `without`."""
    names = [name for name in names_of_kind(book, "state") if name not in without]
    return Menu("Situation", names, purposes=("fight",))
