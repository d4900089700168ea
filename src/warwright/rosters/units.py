"""The units that catalogues offer, each selected in a roster of its own."""

from __future__ import annotations

from collections.abc import Iterator

from warwright.core.armies import imported
from warwright.core.errors import quoted
from warwright.core.names import counted
from warwright.rosters.nodes import Node, new_selection
from warwright.rosters.reading.catalogues import CatalogueSet, RosterCatalogue, some_of
from warwright.rosters.reading.definitions import Definition
from warwright.rosters.reading.entries import Entry, without_groups
from warwright.rosters.roster import Roster
from warwright.rosters.running.validation import circle_in
from warwright.rosters.running.visibility import can_be_revealed
from warwright.rosters.snapshots import Snapshots

USUAL_LIMIT = 2000
"""The size of game at which units are read, since a few entries depend on it."""


def usual_roster(catalogue: RosterCatalogue, limit: int = USUAL_LIMIT) -> tuple[Roster, Node]:
    """A roster with the catalogue's first kind of force, and what that force must have."""
    roster = Roster(catalogue)
    for type_id in catalogue.points_ids:
        if type_id in roster.cost_types:
            roster.set_cost_limit(type_id, limit)
    kinds = catalogue.force_entries
    force = roster.add_force(next((one for one in kinds if not one.definition.hidden), kinds[0]))
    roster.complete(force)
    return roster, force


def with_unit(roster: Roster, force: Node, entry: Entry) -> tuple[Roster, Node]:
    """A copy of a roster with one unit added, as the catalogue makes it by default."""
    roster = roster.copy()
    force = roster.node(force.id)
    # A force may have to have the unit, and then has it already.
    unit = next((one for one in force.selections if one.entry is entry), None)
    unit = unit or roster.select(force, entry)
    roster.complete(unit)
    return roster, unit


def read_catalogues(files: CatalogueSet) -> list[imported.Catalogue]:
    """Each of the files that offers anything, less the libraries of the others.

    A unit that several of them offer in the same way is one `Entry` in all.
    """
    read: dict[Definition, imported.Entry] = {}
    found = [_catalogue(catalogue, read) for catalogue in files.offering]
    # One that is empty for want of a library is kept, so that its warning is seen.
    return [one for one in found if one.entries or one.warnings or one.source.warnings]


def _catalogue(
    catalogue: RosterCatalogue, read: dict[Definition, imported.Entry]
) -> imported.Catalogue:
    roster, force = usual_roster(catalogue)
    snapshots = Snapshots(catalogue.points_ids)
    entries: dict[tuple[str, str], imported.Entry] = {}
    for entry in _offered(roster, force):
        definition = entry.definition
        # A link that adds nothing stands for its target.
        key = definition.base if len(definition.element) == 0 else definition
        if key not in read:
            own, unit = with_unit(roster, force, entry)
            own.points(unit)  # This finds any circle among its prices.
            read[key] = snapshots.of(own, unit)._replace(fault=circle_in(own.interpreter))
        entries.setdefault((entry.id, read[key].name), read[key])
    return imported.Catalogue(
        name=catalogue.name,
        system=catalogue.system_name,
        place=catalogue.place,
        revision=catalogue.revision,
        entries=tuple(entries.values()),
        warnings=tuple(_warnings(catalogue, entries)),
        system_id=catalogue.system_id,
        is_library=catalogue.is_library,
        libraries=catalogue.libraries,
        source=catalogue,
    )


def _offered(roster: Roster, force: Node) -> list[Entry]:
    """What is shown, and then what another choice of army would show under a new name."""
    shown, others = [], []
    for entry in without_groups(force.catalogue.entries):
        node = new_selection(entry, force)
        if not roster.is_hidden(node):
            shown.append(entry)
        elif all(
            can_be_revealed(roster.interpreter, new_selection(each, force))
            for each in (entry, *entry.groups)
        ):
            others.append(entry)
    names = {entry.name for entry in shown}
    return shown + [entry for entry in others if entry.name not in names]


def _warnings(
    catalogue: RosterCatalogue, offered: dict[tuple[str, str], imported.Entry]
) -> Iterator[str]:
    units = (e for e in without_groups(catalogue.entries) if e.type in ("unit", "model"))
    ids, names = ({key[part] for key in offered} for part in (0, 1))
    if hidden := sorted({entry.name for entry in units if entry.id not in ids} - names):
        cause = f"left out {counted(len(hidden), 'unit')} that it always hides"
        yield f"{catalogue.place}: {cause} ({some_of(hidden)})."
    if name := catalogue.other_name_for_points:
        yield f"{catalogue.place}: its prices are in {quoted(name)}, which are read as points."
