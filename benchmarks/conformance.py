"""Runs roster cases of the BattleScribe conformance suite on Warwright's roster engine.

    python benchmarks/conformance.py FOLDER [--data FOLDER]

The suite is github.com/WarHub/battlescribe-spec, under specs/roster. Each case's setup is written
out as .gst and .cat XML, and read back by the engine. A case is held to its plain expectations, and
not to those under `engines`. Nothing is skipped: a case with a step that cannot be run here fails.
"""

from __future__ import annotations

import argparse
import re
import sys
from fractions import Fraction
from pathlib import Path
from typing import Any

import yaml
from conformance_states import NO_CATEGORY, Mismatch, RosterStates, compare, only
from lxml import etree

from warwright.core.armies import imported
from warwright.core.errors import InputError
from warwright.formats.battlescribe.rosters import read_xml_roster
from warwright.formats.containers import parse_xml
from warwright.rosters.nodes import Label, Node
from warwright.rosters.reading.catalogues import CatalogueSet
from warwright.rosters.roster import Roster
from warwright.rosters.running.validation import Violation
from warwright.rosters.saved import Restorer, as_list

CASE_KEYS = {"id", "category", "description", "tags", "engines", "setup", "steps"}
QUERY_DEFAULTS = {"shared": "false"}
DEFAULTS = {
    "gameSystem": {"id": "test-gs", "name": "Test Game System"},
    "catalogue": {"id": "cat-1", "name": "Test Catalogue"},
    "catalogueLink": {"importRootEntries": "true"},
    "selectionEntry": {"type": "unit"},
    "constraint": QUERY_DEFAULTS,
    "condition": QUERY_DEFAULTS,
    "repeat": QUERY_DEFAULTS | {"value": "1"},
}
"""What a case means by leaving an attribute out, where a catalogue would mean something else."""
REFERENCE = re.compile(r"\$\{\{\s*steps\.([^.]+)\.(.+?)(?:\[(\d+)\])?\s*\}\}")


def to_xml(tag: str, fields: dict[str, Any], namespace: str) -> etree._Element:
    element = etree.Element(f"{{{namespace}}}{tag}", nsmap={None: namespace})
    for key, value in (DEFAULTS.get(tag, {}) | fields).items():
        if isinstance(value, list):
            item = re.sub("ies$", "y", key).removesuffix("s").removeprefix("shared")
            section = etree.SubElement(element, f"{{{namespace}}}{key}")
            section.extend(to_xml(item[0].lower() + item[1:], one, namespace) for one in value)
        elif key == "description":
            etree.SubElement(element, f"{{{namespace}}}{key}").text = value
        elif (tag, key) == ("characteristic", "value"):
            element.text = value
        else:
            element.set(key, value)
    return element


def to_file(tag: str, fields: dict[str, Any]) -> bytes:
    return etree.tostring(to_xml(tag, fields, f"http://www.battlescribe.net/schema/{tag}Schema"))


def files_of(setup: dict[str, Any], data: Path | None) -> dict[str, bytes]:
    only(setup, {"gameSystem", "catalogues", "dataSource"})
    if source := setup.get("dataSource"):
        # Such as github:BSData/wh40k-10e@v10.6.0. Nothing is downloaded.
        name = re.split("[:/]", source.partition("@")[0])[-1]
        if data is None or not (data / name).is_dir():
            raise Mismatch(f"it needs {source}: put that in a folder {name}, under --data")
        paths = sorted(path for path in (data / name).iterdir() if path.suffix in (".cat", ".gst"))
        return {path.name: path.read_bytes() for path in paths}
    system = DEFAULTS["gameSystem"] | (setup["gameSystem"] or {})
    files = {"system.gst": to_file("gameSystem", system)}
    for n, catalogue in enumerate(setup.get("catalogues", [])):
        files[f"{n}.cat"] = to_file("catalogue", {"gameSystemId": system["id"]} | catalogue)
    return files


class CaseRun:
    def __init__(self, case: dict[str, Any], data: Path | None) -> None:
        only(case, CASE_KEYS)
        self.files = CatalogueSet(files_of(case["setup"], data))
        self.has_real_data = "dataSource" in case["setup"]
        self.roster = Roster((self.files.catalogues or self.files.offering)[0], case["id"])
        self.outputs: dict[str, dict[str, list[Any]]] = {}

    def step(self, step: dict[str, Any]) -> None:
        # These two keys name other engines.
        step = {key: value for key, value in step.items() if key not in ("engines", "skipEngines")}
        step_id = step.pop("id", "")
        if "expectedFile" in step:
            raise Mismatch("it compares the bytes of an exported .ros, and none is written here")
        if "expectedState" in step:
            self.expect(dict(step.pop("expectedState") or {}))
        elif (refusal := expected_refusal(step.pop("expectFailure", "false"))) is not None:
            self.expect_refusal(step, refusal)
            return
        elif made := self.act(step.pop("action"), step):
            self.outputs[step_id] = self.outputs_of(made)
        only(step, set())

    def outputs_of(self, made: Node) -> dict[str, list[Any]]:
        """What later steps may refer to. A category is its force and its id."""
        outputs: dict[str, list[Any]] = {"forceId" if made.is_force else "selectionId": [made]}
        for node in list(made.walk())[1:]:
            for key in {node.entry.id, node.entry.path, *node.entry.definition.link_ids}:
                outputs.setdefault(f"selections.{key}", []).append(node)
        for category in [NO_CATEGORY, *self.roster.categories(made)] if made.is_force else ():
            outputs[f"categories.{category.id}"] = [(made, category.id)]
        return outputs

    def expect_refusal(self, step: dict[str, Any], words: str) -> None:
        try:
            self.act(step.pop("action"), step)
        except InputError as error:
            if words.lower() not in str(error).lower():
                raise Mismatch(f"expected a refusal with {words!r}, and found: {error}") from None
        else:
            raise Mismatch("expected a refusal")

    def node(self, reference: str) -> Any:
        found = REFERENCE.fullmatch(reference)
        if not found:
            raise Mismatch(f"{reference} is not understood")
        return self.outputs[found[1]][found[2]][int(found[3] or 0)]

    def act(self, action: str, step: dict[str, Any]) -> Node | None:
        """Do an action, and take from `step` the keys that it uses."""
        roster = self.roster
        force = self.node(step.pop("forceId")) if "forceId" in step else None
        node = self.node(step.pop("selectionId")) if "selectionId" in step else force
        match action:
            case "addForce" | "addChildForce":
                catalogue = None
                if wanted := step.pop("catalogueId", None):
                    catalogue = self.files.find(wanted)
                    if catalogue is None:
                        raise Mismatch(f"there is no catalogue {wanted}")
                return roster.add_force(step.pop("forceEntryId"), catalogue, force)
            case "selectEntry" | "selectChildEntry":
                return roster.select(node, step.pop("entryId"))
            case "duplicateSelection" | "duplicateForce":
                return roster.duplicate(node)
            case "removeForce":
                roster.remove(node)
            case "deselectSelection":
                roster.deselect(node)
            case "setSelectionCount":
                roster.set_number(node, int(step.pop("count")))
            case "setCostLimit":
                roster.set_cost_limit(step.pop("costTypeId"), Fraction(step.pop("value")))
            case "setCustomization":
                key = step.pop("categoryEntryId", "")
                holder = force if key else node
                name, notes = holder.labels.get(key, Label())
                label = Label(step.pop("customName", name), step.pop("customNotes", notes))
                holder.labels = {**holder.labels, key: label}
            case "loadRoster":
                content = step.pop("content" if "content" in step else "xml").encode()
                self.restore(read_xml_roster(parse_xml(content, "case.ros"), "case.ros"))
            case "reload":
                self.restore(as_list(roster, "case")[0])
            case "dump":
                step.pop("path", None)  # It prints the roster for whoever is writing a case.
            case _:
                raise Mismatch(f"the action {action} is not understood")
        return None

    def restore(self, saved: imported.Roster) -> None:
        own, *others = (self.files.find(force.catalogue_id) for force in saved.forces)
        restorer = Restorer(Roster(own or self.roster.catalogue, saved.name), filter(None, others))
        if saved.limit:
            restorer.roster.set_points_limit(saved.limit)
        restorer.add_forces(saved.forces)
        if not restorer.roster.forces:
            raise InputError(restorer.left_out[0])
        for unit in saved.units:
            if unit.selection:
                restorer.add_entry(unit.selection, unit.force)
        self.roster = restorer.roster

    def expect(self, expected: dict[str, Any]) -> None:
        expected.pop("engines", None)
        errors = self.roster.errors()
        if not (self.has_real_data or expected.keys() & {"errors", "errorsContain", "errorCount"}):
            expected["errors"] = []
        for key in ("errors", "errorsContain"):
            if key in expected:
                self.expect_errors(expected.pop(key), errors, exact=key == "errors")
        state = RosterStates(self.roster).roster_state()
        compare(expected, state | {"errorCount": len(errors)}, "roster")

    def expect_errors(self, expected: list[Any], errors: list[Violation], *, exact: bool) -> None:
        left = list(errors)
        for wanted in expected:
            only(wanted, {"on", "from", "messageContains"})
            found = next((error for error in left if self.is_meant(wanted, error)), None)
            if found is None:
                raise Mismatch(f"expected the error {wanted}, and found {self.told(left)}")
            left.remove(found)
        if exact and left:
            raise Mismatch(f"unexpected errors {self.told(left)}")

    def told(self, errors: list[Violation]) -> list[tuple[str, str, str]]:
        return [(self.location(error), origin(error), error.message) for error in errors]

    def is_meant(self, wanted: dict[str, str], error: Violation) -> bool:
        reference = wanted["on"].partition(" ")[2]
        if reference.startswith("$"):
            is_there = self.node(reference) == self.raised_on(error)
        else:
            location = self.location(error)
            is_there = wanted["on"] in (location, location.split()[0])
        source = origin(error)
        return (
            is_there
            and wanted.get("from", source) in (source, source.partition("/")[0])
            and wanted.get("messageContains", "").lower() in error.message.lower()
        )

    def raised_on(self, error: Violation) -> Node | tuple[Node, str] | None:
        """Where a case that names a node puts an error: on what did the counting."""
        holder, subject = error.holder, error.subject
        if holder and holder.is_force and subject and not subject.is_force:
            in_parent = error.kind == "hidden" or (
                error.constraint and error.constraint.scope == "parent"
            )
            if in_parent and (category := self.roster.primary_category(subject)):
                return holder, category
        return holder

    def location(self, error: Violation) -> str:
        """Where a case that names an entry puts an error.

        That is on what did the counting, except that an entry which is hidden, or of which a force
        or the roster has too many, takes the error itself.
        """
        holder, subject = error.holder, error.subject
        if subject and subject.entry.definition.tag == "selectionEntry":
            in_selection = holder is not None and not holder.is_force
            too_many = error.kind == "maximum" and error.field != "forces"
            if error.kind == "hidden" or (too_many and not in_selection):
                return f"selection {subject.entry.id}"
            category = self.roster.primary_category(subject)
            in_parent = error.constraint and error.constraint.scope == "parent"
            if category and in_parent and not in_selection:
                return f"category {category}"
        if holder is None:
            return "roster"
        return f"{'force' if holder.is_force else 'selection'} {holder.entry.id}"


def expected_refusal(expected: Any) -> str | None:
    """The words that a refusal must have, or None if the action must succeed."""
    if isinstance(expected, str):
        expected = {"expected": expected}
    only(expected, {"expected", "messageContains", "engines"})
    return None if expected.get("expected") == "false" else expected.get("messageContains", "")


def origin(error: Violation) -> str:
    if error.constraint:
        return f"{error.constraint.owner_id}/{error.constraint.id}"
    if error.kind == "cost limit":
        return f"costLimits/{error.field}"
    return f"{error.subject.entry.id}/{error.kind}" if error.subject else error.kind


def run_case(path: Path, data: Path | None) -> str | None:
    """Why a case fails, or None if it passes."""
    where = "setup"
    try:
        # This loader keeps every scalar as its text: 0.1 stays exact, and the key `on` is no bool.
        case = yaml.load(
            path.read_text(encoding="utf-8"), getattr(yaml, "CBaseLoader", yaml.BaseLoader)
        )
        run = CaseRun(case, data)
        for n, step in enumerate(case["steps"], 1):
            where = f"step {n}"
            run.step(step)
    except Mismatch as mismatch:
        return f"{where}: {mismatch}"
    except Exception as error:  # One broken case must not end the run.
        return f"{where}: {type(error).__name__}: {error}"
    return None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--data", type=Path, help="a folder of the repositories that cases name")
    arguments = parser.parse_args()
    folder = arguments.folder
    paths = sorted(path for path in folder.rglob("*") if path.suffix in (".yaml", ".yml"))
    passed = 0
    for path in paths:
        if reason := run_case(path, arguments.data):
            print(f"FAILED {path.relative_to(folder)}: {reason}")
        else:
            passed += 1
    print(f"{passed} of {len(paths)}")
    return 0 if paths else 1


if __name__ == "__main__":
    sys.exit(main())
