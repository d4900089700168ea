"""Random rosters of the real catalogues, written as players would, get the engine's own verdict."""

import json
import random

import pytest

import warwright as ww
from tests.support import outside
from warwright.library.armies.saved import army_from_roster
from warwright.library.library import Library
from warwright.rosters.finding import short_names
from warwright.rosters.nodes import new_selection
from warwright.rosters.reading.entries import without_groups
from warwright.rosters.saved import as_list
from warwright.rosters.units import usual_roster

pytestmark = pytest.mark.slow

GENERAL = ("General", "Army General")
# The game's own rules, of which a catalogue knows nothing.
BESIDE_THE_CATALOGUE = ("army-total", "points-limit", "the-general")


def shown(roster, node):
    offered = without_groups(node.offered)
    return [entry for entry in offered if not roster.is_hidden(new_selection(entry, node))]


def excesses(roster):
    """The errors that adding units cannot mend."""
    errors = roster.errors()
    return [e for e in errors if e.kind != "minimum" or (e.holder and not e.holder.is_force)]


def with_options(roster, unit, dice):
    for _ in range(4):
        options = [e for e in shown(roster, unit) if not e.children and " - " not in e.name]
        if options:
            trial = roster.copy()
            trial.choose(trial.node(unit.id), dice.choice(options))
            trial.complete(trial.node(unit.id))
            if not excesses(trial):
                roster, unit = trial, trial.node(unit.id)
    return roster


def valid_roster(picks, dice):
    roster, _ = usual_roster(picks[0].entry.catalogue())
    paths, has_general = {pick.entry.path for pick in picks}, False
    for _ in range(80):
        trial = roster.copy()
        force = trial.forces[0]
        units = [e for e in shown(trial, force) if e.path in paths and e.type != "upgrade"]
        lacking = [error.subject.entry.id for error in trial.errors() if error.subject]
        needed = [e for e in units if set(lacking) & set(e.definition.categories) and has_general]
        unit = trial.select(force, dice.choice(needed or units))
        trial.complete(unit)
        if not has_general:
            if not (titles := [entry for entry in shown(trial, unit) if entry.name in GENERAL]):
                continue
            trial.select(unit, titles[0])
            trial.complete(unit)
        if not excesses(trial):
            roster, has_general = with_options(trial, unit, dice), True
        if not roster.errors() and roster.points() > 1000:
            return roster
    return None


def broken(roster, dice):
    """The roster with copies of one unit, until the catalogue objects."""
    units = as_list(roster, "")[1]
    for unit in dice.sample(units, len(units)):
        trial = roster.copy()
        for _ in range(6):
            trial.duplicate(trial.node(unit.id))
            if any(
                e.kind == "maximum" and e.subject.entry.name not in GENERAL for e in trial.errors()
            ):
                return trial
    return None


def as_files(roster, library, folder):
    """With its exact selections, and as a table of names for each unit."""
    ww.export(army_from_roster(roster, library).army, exact := folder / "exact.json", replace=True)
    record = json.loads(exact.read_text())
    del record["forces"]
    record.pop("designs", None)
    for unit in record["units"]:
        for key in ("selection", "design", "cannot_fight"):
            unit.pop(key, None)
        unit["options"] = [short_names(name)[-1] for name in unit.get("options", ())]
    (by_name := folder / "names.json").write_text(json.dumps(record))
    return exact, by_name


@pytest.mark.parametrize(
    "file",
    [
        "t9a/catalogues-3e-2024/highbornElves.cat",
        "t9a/catalogues-2e-2022/dwarvenHolds.cat",
        "whfb6/catalogues/Empire.cat",
        "whfb6/catalogues/Vampire Counts.cat",
    ],
)
def test_valid_rosters_have_no_fault_and_broken_ones_have(file, tmp_path):
    ww.load(outside(file))
    library = Library()
    picks = library.catalogues[0].picks
    rosters = list(filter(None, (valid_roster(picks, random.Random(seed)) for seed in range(4))))
    assert rosters

    def faults(path):
        checked = ww.check(path)
        assert not checked.unchecked
        return [each for each in checked.problems if each.rule not in BESIDE_THE_CATALOGUE]

    for roster in rosters:
        assert [faults(path) for path in as_files(roster, library, tmp_path)] == [[], []]
        if wrong := broken(roster, random.Random(0)):
            assert all(faults(path) for path in as_files(wrong, library, tmp_path))
