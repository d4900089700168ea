"""A list being built from a catalogue: all that the page shows of it, after each change."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from warwright.api.forms import army as army_form
from warwright.api.forms.builder.factions import kept_catalogue
from warwright.api.forms.builder.forces import Force, describe, kinds_of_force
from warwright.api.forms.builder.keys import node_keys
from warwright.api.forms.builder.open_list import OpenList
from warwright.api.forms.builder.problems import Problem, Problems
from warwright.api.forms.builder.unit import OpenUnit, open_unit
from warwright.api.forms.design import FormError
from warwright.api.forms.fields import Edit
from warwright.core.errors import check_number
from warwright.core.fields import Fields, Record
from warwright.core.pricing.prices import MOST_POINTS
from warwright.library.armies.saved import army_from_roster
from warwright.library.house import House
from warwright.library.library import Library
from warwright.library.sources.army_files import army_record
from warwright.results.armies import Checked
from warwright.rosters.roster import Roster


@dataclass(frozen=True, slots=True)
class BuilderDraft:
    army: Record
    aside: Record
    """What the page hands back with its next change: the unit that is `open`, and the sentences
    on how the saved list `differed` from its catalogue, until they are dismissed."""
    game: str
    kinds: tuple[tuple[str, str], ...]
    """The path and the name of each kind of main force."""
    system: str
    """Empty if the catalogue was kept without its game system, which has the army's limits."""
    gaps: tuple[str, ...]
    """What could not be read of the catalogue."""
    forces: tuple[Force, ...]
    unit: OpenUnit | None
    problems: tuple[Problem, ...]
    """What the catalogue does not allow."""
    points: float
    told: tuple[str, ...]
    """What else the changes led to."""
    entries: tuple[army_form.Entry, ...]
    """As the Army page has them. Those that no row names were added there."""
    joins: bool
    checked: Checked | None
    fault: FormError | None
    """Why it could not be checked."""


def kinds(faction: str) -> tuple[tuple[str, str], ...]:
    return kinds_of_force(kept_catalogue(faction).force_entries)


def start(faction: str, force: str, limit: int | None, library: Library) -> Record:
    """An army with no units, but with what its force must have."""
    check_number("The points limit", limit, 1, MOST_POINTS)
    catalogue = kept_catalogue(faction)
    roster = Roster(catalogue, catalogue.name)
    roster.set_points_limit(limit)
    roster.add_force(force)
    return army_record(army_from_roster(roster, library).army, library)


def draft(
    record: Record, library: Library, edits: Sequence[Edit], aside: Record, house: House = None
) -> BuilderDraft:
    work = OpenList(record, library)
    shown = Fields(aside, "the request")
    work.opened = work.find(shown.text("open", ""))
    differed = [*shown.texts("differed"), *work.differences]
    for edit in edits:
        if edit.path == ("dismiss",):
            differed = []
        else:
            work.apply(edit)
    record, numbers = work.written()
    played = army_form.draft(record, library, house=house)
    roster = work.roster
    keys = node_keys(roster)
    problems = Problems(roster, keys)
    opened = work.opened if work.opened in keys else None
    unit = open_unit(roster, opened, keys, problems) if opened and not opened.is_force else None
    aside = {"open": unit and unit.key, "differed": list(dict.fromkeys(differed))}
    own = roster.forces[0].entry
    return BuilderDraft(
        army=played.army,
        aside={key: value for key, value in aside.items() if value},
        game=played.game,
        kinds=kinds_of_force(roster.catalogue.force_entries, own),
        system=roster.catalogue.system_name,
        gaps=tuple(roster.catalogue.warnings),
        forces=tuple(describe(roster, n, keys, problems, numbers) for n in keys if n.is_force),
        unit=unit,
        problems=tuple(problems.all),
        points=float(roster.points()),
        told=tuple(dict.fromkeys(work.told)),
        entries=played.entries,
        joins=played.joins,
        checked=played.checked,
        fault=played.fault,
    )
