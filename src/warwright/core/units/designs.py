"""Designs and units, before any game has read them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal, TypeAlias

from warwright.core.errors import quoted
from warwright.core.fields import Fields, Record
from warwright.core.units.lines import MOST_MODELS

Authority: TypeAlias = Literal["published", "derived", "recalled", "house"]
AUTHORITIES: tuple[Authority, ...] = ("published", "derived", "recalled", "house")


@dataclass(frozen=True, slots=True)
class CatalogueEntry:
    """A unit's entry in a catalogue that can be run, to price its options and check its army."""

    catalogue: Callable[[], Any]
    """Opens the roster engine's `RosterCatalogue`, which games do not use."""
    path: str

    def __reduce__(self) -> tuple[type[None], tuple[()]]:
        """A worker process gets None instead of megabytes of XML. Units are priced before that."""
        return type(None), ()


@dataclass(frozen=True, slots=True)
class Design:
    """One profile, from the built-in library or a user's file."""

    game: str
    name: str
    place: str
    """Where it was read, for messages: a file, or the id."""
    record: Record = field(hash=False, repr=False)
    """Its keys as written, without those such as `game` and `format` that describe its file."""
    id: str | None = None
    """The permanent id of a built-in unit. A user's design has none."""
    faction: str = ""
    authority: Authority = "house"
    price_authority: Authority = "house"
    reference: str = ""
    aliases: tuple[str, ...] = ()
    called: str = ""
    """The name to look it up by, where its file has several designs of its own name."""
    stand_in: bool = False
    """Whether it is one of the standard targets of `odds`, which a result's notes leave out."""
    hides: str = field(default="", compare=False)
    """If it was found by a name that a built-in unit also has: that unit's id."""
    problem: str = ""
    """Why its file cannot be read. It is kept so that its name does not find another unit."""
    warning: str = field(default="", compare=False)
    """What every result that uses it must say, because its numbers may be wrong."""
    entry: CatalogueEntry | None = field(default=None, compare=False, repr=False)

    def fields(self) -> Fields:
        """The record, for its game to read. The keys that all games share are already allowed."""
        fields = Fields(self.record, self.place)
        fields.allow("name", "faction", "notes", "models", "source", "ignored")
        return fields

    @property
    def in_place_of_library(self) -> str:
        """What a result says of a design that `hides` a built-in unit."""
        return (
            f"{self.name} comes from {self.place}, in place of the library's unit of that name. "
            f"For the library's, write {self.hides}."
        )

    @property
    def ignored(self) -> tuple[str, ...]:
        """The rules that it is known to have and Warwright does not apply, as an import lists."""
        return Fields(self.record, self.place).texts("ignored")

    @property
    def models(self) -> int | None:
        """The size as written, if it is."""
        return Fields(self.record, self.place).whole("models", 1, MOST_MODELS, None)


@dataclass(frozen=True, slots=True)
class Unit:
    """What a unit line names. Get one from `warwright.unit`, and pass it to any command."""

    design: Design = field(repr=False)
    line: str
    count: int | None = field(default=None, repr=False)
    """The count that the line gives, if it gives one."""
    options: tuple[str, ...] = field(default=(), repr=False)
    joined: tuple[Unit, ...] = field(default=(), repr=False)
    allies: tuple[Unit, ...] = field(default=(), repr=False)
    """The units after an &, which attack along with this one."""
    stated: Fraction | None = field(default=None, repr=False)
    """For an entry of an imported list: its price there."""
    changed_from: Unit | None = field(default=None, repr=False, compare=False)
    """For such an entry with another count or more options: the entry as the list priced it."""
    left_behind: tuple[str, ...] = field(default=(), repr=False, compare=False)
    """For an entry of an army: the entries that join it there, and that its line does not bring."""

    @property
    def as_listed(self) -> Unit | None:
        """The entry of an imported list that this is, or was changed from."""
        return self.changed_from if self.stated is None else self

    @property
    def game(self) -> str:
        return self.design.game

    @property
    def name(self) -> str:
        return self.design.name

    @property
    def place(self) -> str:
        return quoted(self.line)

    @property
    def warnings(self) -> list[str]:
        """Those of its design, and of the designs of its characters and allies."""
        others = (text for each in (*self.joined, *self.allies) for text in each.warnings)
        return list(dict.fromkeys(filter(None, (self.design.warning, *others))))

    def size(self, default: int = 1) -> int:
        """The line's count, else the design's, else `default`."""
        written = self.design.models
        return self.count or written or default
