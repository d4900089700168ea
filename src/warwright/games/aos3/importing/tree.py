"""What in an entry's tree belongs to the unit itself, and the unit's size and price."""

from __future__ import annotations

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from warwright.core.armies.imported import Entry, Profile

UNIT, WEAPON = "Unit", "Weapon"
MOST_NODES = 300
"""Links share subtrees, so a small file can hold a tree too large to walk."""

_COUNT = re.compile(r"(\d{1,4}) (?!x )\S")
_ENHANCEMENTS = re.compile(r"artefact|trait|\blore|spell|prayer|battalion|enhancement", re.I)
_ALONE = {"hero", "leader", "monster", "behemoth", "artillery", "war machine"}


class UnitSize(NamedTuple):
    models: int | None
    """Of a unit that is not reinforced. None if the entry does not tell."""
    points: Fraction
    blocks: int = 1
    """How many times that size a roster took."""


def of_type(entry: Entry, kind: str) -> list[Profile]:
    return [profile for profile in entry.profiles if profile.type == kind]


def options(entry: Entry) -> list[Entry]:
    """Its children, less the tables of traits, artefacts and spells that are the army's."""
    return [c for c in entry.children if c.kind != "group" or not _ENHANCEMENTS.search(c.name)]


def own_options(entry: Entry) -> list[Entry]:
    """Its `options`, without other models that have stats of their own."""
    return [child for child in options(entry) if not of_type(child, UNIT) or count_in(child)]


def nodes(entry: Entry) -> Iterator[Entry]:
    """The entry and its own options below it, as far as `MOST_NODES`."""
    waiting = [entry]
    for _ in range(MOST_NODES):
        if not waiting:
            return
        node = waiting.pop()
        yield node
        waiting += reversed(own_options(node))


def is_armed(entry: Entry) -> bool:
    return any(of_type(node, WEAPON) for node in nodes(entry))


def other_models(entry: Entry) -> list[Entry]:
    """The nodes below it that have stats: a version on a mount, or whole units."""
    children = (child for node in nodes(entry) for child in options(node))
    return [child for child in children if of_type(child, UNIT) and not count_in(child)]


def body_of(entry: Entry) -> Entry | None:
    """The node with the unit's stats: itself, its models, or the first of its versions."""
    own = next((node for node in nodes(entry) if of_type(node, UNIT)), None)
    if own or not is_armed(entry):
        return own
    versions = other_models(entry)
    return next((version for version in versions if version.default), next(iter(versions), None))


def count_in(child: Entry) -> int:
    """The 10 of "10 Mortek Guard", or 0 if the child is not the unit's models."""
    match = _COUNT.match(child.name)
    return int(match[1]) if match and child.kind != "group" and child.least else 0


def is_reinforcement(child: Entry) -> bool:
    return child.name.lower().startswith("reinforced")


def size_of(entry: Entry, *, taken: bool = False) -> UnitSize:
    blocks = [child for child in entry.children if count_in(child)]
    points = entry.points + sum(child.points * child.least for child in blocks)
    models = sum(count_in(child) * child.least for child in blocks)
    if not blocks:
        kinds = set(map(str.lower, entry.categories))
        # Warbands have no count either. They are Unique, or come free with their leader.
        is_band = "unique" in kinds or (not points and entry.name.endswith("s"))
        alone = bool(kinds & _ALONE) or not is_band
        return UnitSize(1 if alone else None, points)
    if not taken:
        return UnitSize(models, points)
    # A reinforced unit's child is renamed to its whole count, and keeps the price of one size.
    times = 1 + sum(child.least for child in entry.children if is_reinforcement(child))
    if times > 1 and models % times == 0:
        return UnitSize(models // times, points, times)
    times = sum(child.least for child in blocks) if len({b.name for b in blocks}) == 1 else 1
    return UnitSize(models // times, points / times, times)
