"""Signs that a catalogue's units were misread: `python benchmarks/misreadings.py FOLDER...`.

It works on any game's catalogues. A sign is no proof, so read what it lists against the file.
"""

from __future__ import annotations

import argparse
import os
import re
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import warwright as ww
from warwright.api.armies.lists import army_of
from warwright.core.armies.lists import Pick
from warwright.core.names import fold, plain
from warwright.core.units.designs import Unit
from warwright.library.games import book_of, defences, rules_of
from warwright.library.library import Library
from warwright.rosters.reading.entries import without_groups
from warwright.rosters.snapshots import Snapshots
from warwright.rosters.units import usual_roster, with_unit

FAR = 3
"""A figure for each point is an outlier at this many times its peers' median, or that share."""

_FOR_A_FEW = re.compile(r"\b(?:1 model in this unit|in every \d+ models)\b", re.I)
_GIVEN = re.compile(r"(?:armed with|replace .+? with) (.+?)(?: instead of| in addition|\.|$)", re.I)
_NO_HANDS = re.compile(
    r"claw|teeth|fang|hoo[fv]|tusk|beak|talon|bite|jaw|horn|tail|maw|mandib", re.I
)


class Sign(NamedTuple):
    kind: str
    unit: str
    detail: str = ""


class Figures(NamedTuple):
    name: str
    is_single: bool
    points: float
    damage: float
    """In melee or by shooting, whichever is more, against the game's first standard target."""
    wounds: int


def signs(folder: Path) -> tuple[int, list[Sign]]:
    """The number of units in a folder of catalogues, and the signs that they show."""
    picks = army_of(folder, Library(None)).picks
    found, measured = [], []
    for pick in picks:
        if not pick.unit:
            found.append(Sign("Gives no number", pick.name, pick.why.partition("fight: ")[2]))
            continue
        try:
            figures = _figures(pick.name, pick.unit)
        except ww.InputError as error:
            found.append(Sign("No price, or no odds", pick.name, str(error).partition(": ")[2]))
            continue
        if not figures.points:
            found.append(Sign("Costs 0 points", pick.name))
        elif not figures.damage:
            found.append(Sign("Does no damage", pick.name))
        else:
            measured.append(figures)
        if pick.unit.game == "aos3" and not figures.is_single:
            found += _misplaced_weapons(pick, pick.unit)
    return len(picks), [*found, *_outliers(measured)]


def _figures(name: str, unit: Unit) -> Figures:
    price = ww.cost(unit).units[0]
    design = defences(unit.game)[0]
    target = Unit(design, design.name, design.models)
    damage = []
    for missile in (False, True):
        try:
            damage.append(ww.odds(unit, target, missile=missile).damage.mean)
        except ww.InputError:
            if missile and not damage:
                raise
    tables = (table for table in ww.show(unit).tables if table.rows)
    cells = (dict(zip(table.columns, table.rows[0], strict=True)) for table in tables)
    wounds = next(
        (str(row[key]) for row in cells for key in ("Wounds", "W", "HP") if key in row), ""
    )
    each = int(wounds) if wounds.isdecimal() else 1
    return Figures(name, price.models == 1, price.total, max(damage), each * price.models)


def _outliers(measured: list[Figures]) -> Iterator[Sign]:
    """Single models pay for magic and commands too, so little damage from them is no sign."""
    for is_single in (False, True):
        peers = [each for each in measured if each.is_single == is_single]
        for field in ("damage", "wounds") if peers else ():
            usual = median(getattr(each, field) / each.points for each in peers)
            for each in peers:
                times = getattr(each, field) / each.points / usual
                if times > FAR or (times < 1 / FAR and not (is_single and field == "damage")):
                    detail = f"{getattr(each, field):.3g} for {each.points:g} points"
                    kind = f"{'High' if times > 1 else 'Low'} {field} for its price"
                    yield Sign(kind, each.name, f"{detail}, {times:.2f} times the median")


def _misplaced_weapons(pick: Pick, unit: Unit) -> Iterator[Sign]:
    """By rules that share no code with the importer."""
    mustered: Any = rules_of(unit.game).muster(unit, book_of(unit.game))
    models = mustered.armament.models
    for arms in dict.fromkeys(models):
        held = [w.name for w in arms if not (w.missile or w.mount or _NO_HANDS.search(w.name))]
        if len(held) > 1 and models.count(arms) > 1:
            yield Sign("Several melee weapons on each model", pick.name, ", ".join(held))
        if not arms:
            yield Sign("A model with no weapon", pick.name)
    carriers = Counter(weapon.name for arms in models for weapon in arms)
    for prose in _abilities(unit):
        given = fold(" ".join(_GIVEN.findall(prose))) if _FOR_A_FEW.search(prose) else ""
        for name, count in carriers.items():
            if count == len(models) and fold(name) in given:
                yield Sign("One model's weapon on all", pick.name, name)


def _abilities(unit: Unit) -> set[str]:
    assert unit.design.entry
    catalogue, path = unit.design.entry.catalogue(), unit.design.entry.path
    entry = next(each for each in without_groups(catalogue.entries) if each.path == path)
    snapshot = Snapshots(catalogue.points_ids).of(*with_unit(*usual_roster(catalogue), entry))
    profiles = (profile for node in snapshot.walk() for profile in node.profiles)
    return {plain(" ".join(profile.cells.values())) for profile in profiles}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    for folder in parser.parse_args().folders:
        with tempfile.TemporaryDirectory() as home:
            os.environ["WARWRIGHT_HOME"] = home
            units, found = signs(folder)
        print(f"\n{folder}: {units} units, {len({sign.unit for sign in found})} with a sign")
        for kind, count in sorted(Counter(sign.kind for sign in found).items()):
            print(f"\n{kind} ({count})")
            for sign in found:
                if sign.kind == kind:
                    print(f"  {sign.unit}: {sign.detail}".removesuffix(": "))


if __name__ == "__main__":
    main()
