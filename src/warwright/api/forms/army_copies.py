"""Adding a copy of a design to an army, and replacing such a copy with a saved design."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import chain, count
from typing import Any

from warwright.api.forms.field_values import key_in
from warwright.core.errors import refuse
from warwright.core.fields import Fields, Record
from warwright.core.names import fold, spelling
from warwright.core.units.designs import Design
from warwright.core.units.lines import parse_lines, without_marks
from warwright.library.armies.references import renamed
from warwright.library.designs import game_of, permanent_name
from warwright.library.library import Library
from warwright.library.sources.army_files import inline_designs

PLACE = "This army"


def with_entry(army: Record, line: str, design: Record | None, library: Library) -> Record:
    """The army with one more entry, and with a copy of its design if that has no file."""
    if design:
        army, name = with_copy(army, design, library)
        count = parse_lines(line)[0].models
        line = f"{count} {name}" if count else name
    return _with_one_more(army, "units", line)


def with_profile(army: Record, number: int, unit: str | None, library: Library) -> Record:
    """The army with an imported entry played as `unit`, an id or a name. None undoes that."""
    items = army.get(key := key_in(army, "units"))
    if not (isinstance(items, list) and 0 <= number < len(items)):
        raise refuse(PLACE, "no longer has that entry", "Pick its profile again.")
    if not isinstance(items[number], Mapping):
        raise refuse(PLACE, "that entry is a unit line", "Write the unit's name in its line.")
    stale = ("design", spelling("cannot_fight"))
    entry = {k: v for k, v in items[number].items() if spelling(k) not in stale}
    if unit is not None:
        within = library.within(game_of(Fields(army, PLACE), None), library.folder)
        by_id = (design for design in within.designs() if design.place == unit)
        design = next(by_id, None) or within.units([unit])[0].design
        name = permanent_name(design)
        if not name:
            # A catalogue may be removed, and the command line may not have it.
            army, name = with_copy(army, within.linked(design).record, library)
        entry["design"] = name
    return {**army, key: [*items[:number], entry, *items[number + 1 :]]}


def with_copy(army: Record, design: Record, library: Library) -> tuple[Record, str]:
    """The army with a copy of a design, and the copy's name, which no entry uses already."""
    keys = {k: v for k, v in design.items() if spelling(k) not in ("game", "format", "called")}
    held = inline_designs(army, PLACE, None)
    if same := next((each for each in held if each.record == keys), None):
        return army, _in_a_line(same.called or same.name)
    taken = {fold(each.called or each.name) for each in held}

    def note(written: str, found: Design | None) -> str:
        taken.add(fold(written))
        return written

    renamed(army, library, note)
    name = str(keys.get(key_in(keys, "name"), ""))
    numbered = (f"{name} {number}" for number in count(2))
    free = next(each for each in chain([name], numbered) if fold(each) not in taken)
    copy = keys if free == name else {**keys, "called": free}
    return _with_one_more(army, "designs", copy), _in_a_line(free)


def without_copy(army: Record, copy: str, file: str, library: Library) -> Record:
    """The army without the named copy. The entries that used it use the saved `file` instead."""
    held = inline_designs(army, PLACE, None)

    def rename(written: str, design: Design | None) -> str:
        is_copy = design and not design.id and fold(design.called or design.name) == fold(copy)
        return file if is_copy else written

    changed = dict(renamed(army, library, rename))
    tables = changed.pop(key := key_in(changed, "designs"), None)
    if isinstance(tables, list):
        pairs = zip(tables, held, strict=True)
        if left := [t for t, each in pairs if fold(each.called or each.name) != fold(copy)]:
            changed[key] = left
    return changed


def _in_a_line(name: str) -> str:
    return without_marks(name, "/\\")


def _with_one_more(army: Record, key: str, item: Any) -> Record:
    items = army.get(key := key_in(army, key), [])
    return {**army, key: [*(items if isinstance(items, list) else [items]), item]}
