"""What other tools' files hold, in no game's terms: the records between `formats/` and a game."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, Literal, NamedTuple

MOST_SELECTED = 1_000_000
OWN_BUILDER = "Warwright's list builder"
"""The `layout` of a list that comes straight from the roster engine."""


class Profile(NamedTuple):
    """One row of stats, or one rule in prose."""

    type: str
    """As the file names it: Unit, Weapon, 3 Offensive. A rule has the type Rule."""
    name: str
    cells: Mapping[str, str]
    """By column, as written. A rule has the one cell Description."""


class Entry(NamedTuple):
    """A unit in a roster, or a part of one, as the catalogue's modifiers leave it.

    One from a player's file has only what was taken. One from a catalogue is the unit with its
    default and compulsory selections, and has what it is offered too.
    """

    name: str
    kind: Literal["unit", "model", "upgrade", "group"]
    points: Fraction = Fraction()
    """The price of one of it, without its children."""
    points_per_model: Fraction = Fraction()
    """What it costs besides for each model in its unit."""
    least: int = 0
    most: int | None = None
    """How many each one of its parent may have. In a player's file both are the number taken."""
    default: bool = False
    """Whether its group names it as the default."""
    categories: tuple[str, ...] = ()
    """The primary one first."""
    profiles: tuple[Profile, ...] = ()
    children: Sequence[Entry] = ()
    id: str = ""
    number: int = 0
    """How many the whole unit holds, or for a group how many members. 0 if it is only offered."""
    hidden: bool = False
    """Whether it is offered only after some other choice."""
    position: tuple[int, ...] = ()
    """Where it is under its unit, for `taking`."""
    path: str = ""
    """Its path in the roster engine: for a catalogue's unit, and for all that a roster holds."""
    group: str = ""
    """In a player's file: the id of the group that it was chosen from, if the file has that."""
    group_name: str = ""
    """In a player's file: that group's name, after those of any groups that hold it."""
    in_full: Callable[[], Entry] | None = None
    """For a unit straight from the roster engine: the same with its groups, limits and offers."""
    in_catalogue: Callable[[], Entry | None] | None = None
    """For a unit of a player's file: the same selections in an imported catalogue, if any."""
    fault: str = ""
    """For a catalogue's unit: why its numbers cannot be trusted, such as modifiers in a circle."""
    taking: Callable[..., Entry] | None = None
    """For a catalogue's unit: the unit once it has taken one more of each of some entries under it.

    That selects whatever an entry lies under. It gives up what the entry replaces in its group,
    and what the entry hides or forbids.
    """
    affects: Callable[[Entry, Entry], bool] | None = None
    """For a catalogue's unit: whether an option can change another of its entries, or the unit.

    That is a profile, a price or a minimum, there or further down. It is far cheaper than `taking`.
    """
    without: Callable[..., Entry] | None = None
    """For a catalogue's unit: the unit without some entries that it holds, and with none instead.

    That may be no legal unit. It shows what the catalogue's modifiers owe to those entries.
    """

    def walk(self) -> Iterator[Entry]:
        """This entry and all below it, parents first."""
        yield self
        for child in self.children:
            yield from child.walk()


class Catalogue(NamedTuple):
    name: str
    """The faction, as the file names it."""
    system: str
    """The game system's name."""
    place: str
    revision: str
    entries: tuple[Entry, ...]
    """What it offers at the top level, from its libraries too."""
    warnings: tuple[str, ...] = ()
    system_id: str = ""
    is_library: bool = False
    libraries: tuple[str, ...] = ()
    """The names of the catalogues that it links to, directly or not, and that were found."""
    source: Any = None
    """The roster engine's `RosterCatalogue`, which games do not use."""

    @property
    def revision_number(self) -> int | None:
        return int(self.revision) if self.revision.isdecimal() and len(self.revision) < 10 else None


class Selection(NamedTuple):
    """Exactly what a player chose of one catalogue entry, so that it can be selected again."""

    path: str
    name: str = ""
    number: int = 1
    """How many there are in all: five models with two knives each have ten."""
    selections: tuple[Selection, ...] = ()


class SavedForce(NamedTuple):
    """One force of a list that was built on a catalogue."""

    name: str
    catalogue: str
    path: str = ""
    """Its kind of force, in the roster engine."""
    catalogue_id: str = ""
    revision: str = ""
    parent: int | None = None
    """The index of the force that holds it, as an army holds its allies."""
    selections: tuple[Selection, ...] = ()
    """Those that are no entry of the list, such as the game's size."""


class RosterEntry(NamedTuple):
    """One entry of a player's list that carries points."""

    name: str
    points: Fraction
    """With all its options."""
    models: int | None = None
    """None if the list does not say."""
    reinforced: int = 0
    """How many times it was reinforced, if the list says that instead of its size."""
    role: str = ""
    """Its heading or primary category, as written."""
    options: tuple[str, ...] = ()
    """Each as written, less any label: General, 2 x Greatblade, Standard Bearer (Banner)."""
    battalion: str = ""
    """With a number after it, from 2, where the list has several of one name."""
    entry: Entry | None = None
    """Its selections and profiles, if the file carries them."""
    place: str = ""
    selection: Selection | None = None
    force: int = 0
    """The index of the `SavedForce` that its `selection` is in."""
    held: bool = False
    """Whether it was bought inside the entry that it joins, whose `selection` has it."""


class TextLine(NamedTuple):
    """A line of a list, and where it is."""

    place: str
    text: str


class Roster(NamedTuple):
    """A player's list, as its builder wrote it."""

    system: str
    """The game's name as the file or its layout tells it, or empty."""
    layout: str
    """The builder and format, in words."""
    units: tuple[RosterEntry, ...]
    edition: int | None = None
    name: str = ""
    faction: str = ""
    limit: int | None = None
    stated_total: Fraction | None = None
    choices: tuple[tuple[str, str], ...] = ()
    """Army-wide settings, each a label and a value: (Legion, Petrifex Elite)."""
    unread: tuple[TextLine, ...] = ()
    """The lines that were not understood."""
    warnings: tuple[str, ...] = ()
    forces: tuple[SavedForce, ...] = ()


class Sheet(NamedTuple):
    """One table of a spreadsheet."""

    place: str
    """The file, and the tab where there are several."""
    columns: tuple[str, ...]
    rows: tuple[tuple[int, tuple[str, ...]], ...]
    """Each row's number as the spreadsheet shows it, and its cells as text."""
    problems: Mapping[int, str]
    """By row number: why a row cannot be trusted, with the column and the fix."""
    warnings: tuple[str, ...] = ()
    delimiter: str = ""
    """The character between cells, if it is a text file."""
