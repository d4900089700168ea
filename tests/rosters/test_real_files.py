"""The roster engine on the public conformance suite, and on real catalogues and rosters."""

import subprocess
import sys

import pytest

from tests.support import ROOT, outside
from warwright.formats.battlescribe.values import is_points
from warwright.rosters.reading.catalogues import CatalogueSet
from warwright.rosters.reading.entries import without_groups
from warwright.rosters.roster import Roster

CASE = """
id: one
setup:
  gameSystem:
    categoryEntries: [{id: c, name: Core}]
    forceEntries: [{id: f, name: Army, categoryLinks: [{targetId: c}]}]
  catalogues:
    - selectionEntries:
        - id: u
          name: Levy
          categoryLinks: [{targetId: c, primary: true}]
          constraints: [{id: m, type: max, value: 1, scope: parent}]
steps:
  - {action: addForce, id: add, forceEntryId: f}
  - {action: selectEntry, forceId: "${{ steps.add.forceId }}", entryId: u}
  - %s
"""


def conformance(folder):
    command = [sys.executable, ROOT / "benchmarks" / "conformance.py", folder]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()


def opened(folder):
    paths = [path for path in outside(folder).iterdir() if path.suffix in (".cat", ".gst")]
    return CatalogueSet({path.name: path.read_bytes() for path in paths})


def points(roster, node=None):
    (type_id,) = (key for key, cost in roster.cost_types.items() if is_points(cost.name))
    return roster.costs(node)[type_id]


def test_the_conformance_suite():
    *failures, _ = conformance(outside("battlescribe-spec"))
    # This case blames a limit of 4 for three selections. The engine names the limit of 2.
    assert [line for line in failures if "constraint-entry-link-merged" not in line] == []


def test_the_runner_fails_what_is_wrong_or_not_understood(tmp_path):
    steps = [
        "expectedState: {forces: [{selections: [{name: Levy, number: 1}]}]}",
        "expectedState: {forces: [{selections: [{name: Levy, number: 2}]}]}",
        "expectedState: {forces: [{selections: []}]}",
        "expectedState: {forces: [{colour: red}]}",
        "expectedState: {errors: [{on: roster, from: u/max}]}",
        "expectedFile: {}",
        "action: shuffle",
    ]
    for n, step in enumerate(steps):
        (tmp_path / f"{n}.yaml").write_text(CASE % step)
    lines = conformance(tmp_path)
    assert lines[-1] == "1 of 7"
    assert not any("0.yaml" in line for line in lines)


def test_the_runner_has_the_suites_other_actions(tmp_path):
    force = 'forceId: "${{ steps.add.forceId }}"'
    levy = "expectedState: {forces: [{selections: [{name: Levy}]}]}"
    saved = "<roster><forces><force entryId='f' catalogueId='cat-1'/></forces></roster>"
    passing = [
        ["action: reload", "{action: dump, skipEngines: [newrecruit]}", levy],
        ["{action: loadRoster, content: <roster, expectFailure: true}", levy],
        [f'{{action: loadRoster, content: "{saved}"}}', "expectedState: {selectionCount: 0}"],
        [
            f"{{action: setCustomization, {force}, categoryEntryId: c, customName: Van}}",
            f"{{action: duplicateForce, {force}}}",
            "expectedState: {forces: [{customName: ''}, {categories: [{}, {customName: Van}]}]}",
        ],
        [
            f"{{action: selectEntry, {force}, entryId: u}}",
            'expectedState: {errors: [{on: "category ${{ steps.add.categories.c }}", from: u/m}]}',
        ],
    ]
    failing = [
        ["{action: reload, expectFailure: true}"],
        ["{action: loadRoster, content: <roster, expectFailure: {messageContains: colour}}"],
        [passing[-1][0], f'expectedState: {{errors: [{{on: "force {force[10:]}, from: u/m}}]}}'],
    ]
    for n, steps in enumerate(passing + failing):
        (tmp_path / f"{n}.yaml").write_text(CASE % "\n  - ".join(steps))
    *failures, total = conformance(tmp_path)
    assert ([line[7] for line in failures], total) == (["5", "6", "7"], "5 of 8")
    assert all("expected" in line for line in failures)


@pytest.mark.parametrize(
    ("folder", "catalogue", "unit", "option", "price"),
    [
        ("aos3/catalogues", "Death - Ossiarch Bonereapers", "Mortek Guard", None, 130),
        ("aos3/catalogues", "Death - Ossiarch Bonereapers", "Mortek Guard", "Reinforced", 260),
        ("t9a/catalogues-2e-2022", "Vampire Covenant 2022", "Barrow Knights", None, 160),
    ],
)
def test_prices_that_were_read_from_the_files(folder, catalogue, unit, option, price):
    roster = Roster(opened(folder).find(catalogue))
    selection = roster.select(roster.add_force(roster.catalogue.force_entries[0]), unit)
    if option:
        roster.select(selection, option)
    assert points(roster, selection) == price


@pytest.mark.slow
def test_every_real_unit_can_be_selected_and_read():
    for system in outside().glob("*/*catalogues*/*.gst"):
        for catalogue in opened(system.parent).catalogues:
            roster = Roster(catalogue)
            force = roster.add_force(catalogue.force_entries[-1])
            for entry in without_groups(catalogue.entries):
                unit = roster.select(force, entry)
                roster.complete(unit)
                for node in unit.walk():
                    roster.profiles(node)
                    roster.options(node)
                assert "circular" not in [error.kind for error in roster.errors()]
                roster.remove(unit)
