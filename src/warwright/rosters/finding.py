"""Finding a catalogue's entries by the names that lists and unit lines give them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache

from warwright.core.names import fold
from warwright.rosters.reading.catalogues import RosterCatalogue
from warwright.rosters.reading.entries import Entry, without_groups
from warwright.rosters.running.interpreter import modified_text

OtherNames = Callable[[str], Iterable[str]]
"""A game's further names for an entry or an option, such as Great weapon for Great Axe."""

_ASIDE = re.compile(r" ?(?:\([^()]*\)|\[[^\[\]]*\])")


def named(
    name: str, under: Sequence[Entry], other_names: OtherNames, *, or_profile: bool = True
) -> list[Entry]:
    """The entries of a name, or else with a profile of that name, among these and under them."""
    keys = dict.fromkeys(fold(each) for each in (name, *other_names(name)))
    for by_profile in (False, True) if or_profile else (False,):
        indexes = [_index(root, other_names, by_profile) for root in under]
        if found := [e for key in keys for index in indexes for e in index.get(key, ())]:
            return list(dict.fromkeys(found))
    return []


def answering_to(ids: Iterable[str], under: Sequence[Entry]) -> list[Entry]:
    """The entries that a condition on any of these ids would count."""
    wanted = set(ids)
    return [
        entry
        for root in under
        for entry in _walk(root)
        if not (wanted.isdisjoint(entry.ids) and wanted.isdisjoint(entry.possible_categories))
    ]


@lru_cache(maxsize=4096)
def short_names(name: str) -> tuple[str, ...]:
    """A name, and what is left of it without a label or an aside: "Mount: Steed (2)" is Steed."""
    forms = (name, name.partition(": ")[2], name.rpartition(": ")[2])
    return tuple(dict.fromkeys(filter(None, (*forms, *(_ASIDE.sub("", f).strip() for f in forms)))))


@lru_cache(maxsize=1024)
def _index(root: Entry, other_names: OtherNames, by_profile: bool) -> dict[str, list[Entry]]:
    index: dict[str, list[Entry]] = {}
    for entry in _walk(root):
        for name in _profile_names(entry) if by_profile else names_of(entry):
            for key in _keys(name, other_names):
                index.setdefault(key, []).append(entry)
    return index


@lru_cache(maxsize=8192)
def _keys(name: str, other_names: OtherNames) -> frozenset[str]:
    return frozenset(fold(one) for each in short_names(name) for one in (each, *other_names(each)))


def names_of(entry: Entry) -> list[str]:
    """Its name as written, and as its modifiers may leave it."""
    names, shown = [entry.name], entry.name
    for modifier in entry.definition.modifiers.get("name", ()):
        if modifier.operation in ("set", "append", "prepend"):
            names.append(modified_text(shown, modifier, 1))
            if not any(group.conditions for group in modifier.requirements or ()):
                shown = names[-1]
    return names


def _profile_names(entry: Entry) -> list[str]:
    return [one.name for one in entry.definition.info if one.tag == "profile"]


def _walk(entry: Entry) -> Iterator[Entry]:
    if not entry.is_group:
        yield entry
    for child in entry.children:
        yield from _walk(child)


def steps_to(entry: Entry, holder: Entry) -> list[Entry]:
    """What must be selected under `holder` to hold an entry, which is the last of them."""
    steps = []
    step: Entry | None = entry
    while step and step is not holder:
        if not step.is_group:
            steps.append(step)
        step = step.parent
    return steps[::-1]


@lru_cache(maxsize=16)
def settings_of(catalogue: RosterCatalogue) -> list[Entry]:
    """What a force may select that is no unit and costs nothing, such as its allegiance."""

    def is_free(entry: Entry) -> bool:
        priced = any(entry.definition.costs.get(key) for key in catalogue.points_ids)
        held = (child for child in entry.required_children if not child.is_group)
        return not priced and all(map(is_free, held))

    # Some catalogues type their allegiance as a unit, but every army must then have it.
    entries = without_groups(catalogue.entries)
    return [e for e in entries if (e.type == "upgrade" or e.definition.minimums) and is_free(e)]
