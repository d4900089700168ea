"""Each imported Warhammer design's price against the roster engine's, for the same selections.

    python benchmarks/prices_whfb6.py FOLDER

Every unit is priced alone and with each of its options, at its smallest size and at three models
more. The price of the design itself is what an export keeps, and that of a unit line is what a
user is shown.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path

import warwright as ww
from warwright.core.errors import InputError
from warwright.core.names import fold
from warwright.core.units.designs import Design, Unit
from warwright.games.whfb6.army.muster import muster
from warwright.games.whfb6.importing.gear import SPELL_LIST
from warwright.games.whfb6.importing.roster_options import roster_option
from warwright.games.whfb6.pricing.formula import price
from warwright.library.entries import own_price
from warwright.library.games import book_of
from warwright.library.selecting import entry_at
from warwright.rosters.nodes import Node, new_selection
from warwright.rosters.reading.entries import Entry, without_groups
from warwright.rosters.roster import Roster
from warwright.rosters.units import usual_roster, with_unit

MORE_MODELS = 3


@dataclass
class Comparison:
    units: int = 0
    prices: int = 0
    differences: list[str] = field(default_factory=list)


def _choices(
    roster: Roster, node: Node, steps: tuple[Entry, ...] = ()
) -> Iterator[tuple[tuple[Entry, ...], Roster]]:
    """Each option under a node, after the options that lead to it, and a roster that has it."""
    for entry in without_groups(node.entry.children):
        is_detachment = any(child.type == "model" for child in entry.children)
        if held := next((one for one in node.selections if one.entry is entry), None):
            yield from _choices(roster, held, steps)
        elif not (is_detachment or SPELL_LIST.fullmatch(entry.name)):
            # A line cannot ask for a magic item that has the name of something the unit holds.
            is_namesake = any(fold(one.entry.name) == fold(entry.name) for one in node.selections)
            if is_namesake or roster.is_hidden(new_selection(entry, node)):
                continue
            trial = roster.copy()
            chosen = trial.choose(trial.node(node.id), entry)
            trial.complete(chosen)
            yield (*steps, entry), trial
            yield from _choices(trial, chosen, (*steps, entry))


def _prices(design: Design, models: int, steps: Sequence[Entry]) -> tuple[str, list[object]]:
    book = book_of("whfb6")
    options: list[str] = []
    for step in steps:
        found = roster_option(step.name, design, book)
        options += [step.name] if found is None else found
    line = ", ".join([f"{models} {design.name}", *options])
    unit = Unit(design, line, models, tuple(options))
    try:
        regiment = muster(unit, book)
        return line, [price(regiment, book).total, own_price(unit, regiment, book).total]
    except InputError as error:
        return line, [str(error)]


def _compare(design: Design, found: Comparison) -> None:
    assert design.entry
    catalogue = design.entry.catalogue()
    entry = entry_at(catalogue, design.entry.path)
    assert entry
    roster, unit = with_unit(*usual_roster(catalogue), entry)
    sizes = {design.models or 1: roster}
    if design.record.get("max_models", sys.maxsize) >= (design.models or 1) + MORE_MODELS:
        larger = sizes[(design.models or 1) + MORE_MODELS] = roster.copy()
        rank = max(unit.selections, key=lambda one: (one.entry.type == "model", one.number))
        larger.select(larger.node(unit.id), rank.entry, MORE_MODELS)
    found.units += 1
    for models, sized in sizes.items():
        for steps, trial in [((), sized), *_choices(sized, sized.node(unit.id))]:
            right = trial.points(trial.node(unit.id))
            line, ours = _prices(design, models, steps)
            found.prices += 1
            if any(one != right for one in ours):
                given = " and ".join(map(str, ours))
                found.differences.append(f"{line}: {given}, for {float(Fraction(right)):g}")


def compare(folder: Path) -> Comparison:
    found = Comparison()
    for pick in ww.load(folder, keep=False)._army.picks:
        if pick.unit:
            _compare(pick.unit.design, found)
    return found


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    found = compare(Path(sys.argv[1]))
    for difference in found.differences:
        print(f"  {difference}")
    agree = found.prices - len(found.differences)
    print(f"{agree} of {found.prices} prices of {found.units} units are the engine's.")


if __name__ == "__main__":
    main()
