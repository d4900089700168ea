"""Ninth Age designs' prices beside the roster engine's: python benchmarks/prices_t9a.py FOLDER.

Each unit is priced alone and with each option, at its smallest and largest size. Then each option
that changes something else is priced together with every other option.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import warwright as ww
from warwright.core.errors import InputError
from warwright.core.names import fold
from warwright.core.units.designs import Design, Unit
from warwright.games.t9a.importing.options import upgrade_name
from warwright.games.t9a.pricing.published import price
from warwright.games.t9a.units.muster import muster
from warwright.library.games import book_of
from warwright.rosters.nodes import Node
from warwright.rosters.reading.entries import Entry, without_groups
from warwright.rosters.roster import Roster
from warwright.rosters.units import usual_roster

BOOK = book_of("t9a")

Way = tuple[Entry, ...]
"""An option, after those that it lies under."""


class Case(NamedTuple):
    design: Design
    models: int
    options: tuple[str, ...]
    roster: Roster
    selection: Node

    @property
    def unit(self) -> Unit:
        line = ", ".join((f"{self.models} {self.design.name}", *self.options))
        return Unit(self.design, line, self.models, self.options)


def cases(design: Design, *, pairs: bool) -> Iterator[Case]:
    assert design.entry is not None
    catalogue, record = design.entry.catalogue(), design.record
    empty, force = usual_roster(catalogue)
    entry = next(one for one in without_groups(catalogue.entries) if one.path == design.entry.path)

    def case(models: int, *ways: Way) -> Case:
        roster = empty.copy()
        unit = roster.select(roster.node(force.id), entry, defaults=False)
        for way in ways:
            parent = unit
            for step in way:
                held = next((one for one in parent.selections if one.entry is step), None)
                parent = held or roster.select(parent, step, defaults=False)
        roster.complete(unit)
        for troops in (one for one in unit.selections if one.entry.type == "model"):
            roster.set_number(troops, models)
        steps = dict.fromkeys(step for way in ways for step in way)
        names = (upgrade_name(step.name) for step in steps)
        options = tuple(name.removeprefix("Army ") for name in names if fold(name) in offered)
        return Case(design, models, options, roster, unit)

    upgrades = record.get("upgrades", ())
    offered = {fold(each["name"]) for each in upgrades}
    offered |= set(map(fold, ("Army General", "Battle Standard Bearer", "Standard Bearer")))
    offered.add(fold("Musician"))
    ways = [way for way in _ways(entry, ()) if fold(upgrade_name(way[-1].name)) in offered]
    for models in {record["min_models"], record["max_models"]}:
        yield case(models)
        yield from (case(models, way) for way in ways)
    variants = [each for holder in (record, *upgrades) for each in holder.get("variants", ())]
    causes = {name for variant in variants for name in variant["with"]}
    causes |= {each["name"] for each in upgrades if "takes" in each or "drops" in each}
    for first in (way for way in ways if pairs and upgrade_name(way[-1].name) in causes):
        for second in ways:
            if not _are_rivals(first, second):
                yield case(record["min_models"], first, second)


def _ways(entry: Entry, above: Way) -> Iterator[Way]:
    for child in without_groups(entry.children):
        is_fixed = above and not child.groups and child.definition.minimums
        if child.type != "model" and not is_fixed:
            yield (*above, child)
            yield from _ways(child, (*above, child))


def _are_rivals(first: Way, second: Way) -> bool:
    def one_of(step: Entry) -> set[Entry]:
        limits = ((group, c) for group in step.groups for c in group.definition.constraints)
        return {group for group, c in limits if c.is_maximum and c.value <= 1}

    return first == second or any(
        a is not b and one_of(a) & one_of(b) for a in first for b in second
    )


def differences(folder: Path, *, pairs: bool = True) -> tuple[int, list[str]]:
    """How many prices were compared, and those that differ."""
    count, found = 0, []
    for design in ww.load(folder, keep=False)._army.designs:
        for case in cases(design, pairs=pairs):
            count += 1
            theirs = case.roster.points(case.selection)
            try:
                ours: Fraction | str = Fraction(price(muster(case.unit, BOOK), BOOK).total or 0)
            except InputError as error:
                ours = str(error)
            if ours != theirs:
                found.append(f"{case.unit.line}: {ours}, and in a roster {theirs}")
    return count, found


def main(folders: Sequence[str]) -> None:
    for folder in folders:
        count, found = differences(Path(folder))
        print(*found, f"{folder}: {count - len(found)} of {count} prices agree", sep="\n")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(sys.argv[1:])
