"""The keys in which an army file keeps the exact selections of a catalogue's list."""

from __future__ import annotations

from typing import Any

from warwright.core.armies.imported import MOST_SELECTED, SavedForce, Selection
from warwright.core.fields import Fields

_DEEPEST = 20
_MOST_FORCES = 100


def read_selection(fields: Fields, depth: int = 0) -> Selection:
    if depth > _DEEPEST:
        raise fields.refuse("selections", f"are nested past the limit of {_DEEPEST} deep")
    return Selection(
        path=fields.text("entry"),
        name=fields.text("name", ""),
        number=fields.whole("number", 1, MOST_SELECTED, 1),
        selections=tuple(read_selection(one, depth + 1) for one in fields.tables("selections")),
    )


def read_forces(army: Fields) -> tuple[SavedForce, ...]:
    tables = army.tables("forces")
    if len(tables) > _MOST_FORCES:
        raise army.refuse("forces", f"are past the limit of {_MOST_FORCES}")
    return tuple(_read_force(fields, index) for index, fields in enumerate(tables))


def _read_force(fields: Fields, earlier: int) -> SavedForce:
    parent = fields.whole("parent", 1, earlier, None) if earlier else None
    return SavedForce(
        name=fields.text("name", ""),
        catalogue=fields.text("catalogue"),
        path=fields.text("entry"),
        catalogue_id=fields.text("catalogue_id", ""),
        revision=fields.text("revision", ""),
        parent=None if parent is None else parent - 1,
        selections=tuple(map(read_selection, fields.tables("selections"))),
    )


def selection_record(selection: Selection) -> dict[str, Any]:
    record = {
        "name": selection.name,
        "entry": selection.path,
        "number": None if selection.number == 1 else selection.number,
        "selections": [selection_record(one) for one in selection.selections],
    }
    return {key: value for key, value in record.items() if value}


def force_record(force: SavedForce) -> dict[str, Any]:
    record = {
        "name": force.name,
        "catalogue": force.catalogue,
        "catalogue_id": force.catalogue_id,
        "revision": force.revision,
        "entry": force.path,
        "parent": None if force.parent is None else force.parent + 1,
        "selections": [selection_record(one) for one in force.selections],
    }
    return {key: value for key, value in record.items() if value}
