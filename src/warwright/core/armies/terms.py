"""What a game tells the code that selects its lists in a catalogue, to price and check them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from warwright.core.armies.audit import Force
from warwright.core.armies.imported import Entry, Profile
from warwright.core.rules.book import Book
from warwright.core.units.designs import Design

_NOTHING = "(?!)"


class Settings(NamedTuple):
    """The army-wide entries to select for an army, by name."""

    known: Sequence[str] = ()
    """Those that the game checks for itself, if the catalogue lacks them."""
    unknown: Sequence[str] = ()


def _no_settings(*_: object) -> Settings:
    return Settings()


def _none(*_: object) -> Sequence[str]:
    return ()


def _no_entries(*_: object) -> Sequence[Entry]:
    return ()


def _as_written(option: str, design: Design, book: Book) -> Sequence[str]:
    return [option]


@dataclass(frozen=True, slots=True)
class CatalogueTerms:
    """Each pattern must match a whole name, in any case."""

    other_names: Callable[[str], Iterable[str]] = _none
    """Further names of an entry, an option or a category. Two that share a name are the same."""
    line_option: Callable[[str, Design, Book], Sequence[str]] = _as_written
    """The entries to select for one option of a unit line. A width, for one, needs none."""
    free_options: Callable[[Entry, Book], Sequence[Entry]] = _no_entries
    """What a unit's design has though its entry leaves it optional. The builder selects these."""
    needs_no_entry: str = _NOTHING
    """A pattern for options and settings that a list may name and a catalogue may lack."""
    described: Callable[[Profile], Iterable[str]] = _none
    """Texts in one of a unit's profiles. An option that they name comes with the unit."""
    size_option: str = ""
    """The entry that adds a unit's usual size again, each time that it is selected."""
    settings: Callable[[Force[Any], int, Book], Settings] = _no_settings
    """For an army and its points limit."""
    unstated: str = _NOTHING
    """A pattern for entries that lists leave out. None is missed, and a free one may be assumed."""
    never_assumed: str = _NOTHING
    """A pattern for the settings and kinds of force that a list has only if it says so."""
    unit_rules: tuple[str, ...] = ()
    """The game's rules for one unit that a catalogue's own limits take the place of."""
