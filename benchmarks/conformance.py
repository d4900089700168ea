"""Runs roster cases of the BattleScribe conformance suite on Warwright's roster engine.

    python benchmarks/conformance.py FOLDER

The suite is github.com/WarHub/battlescribe-spec, under specs/roster. Each case's setup is written
out as .gst and .cat XML, and read back by the engine. A case is held to its plain expectations, and
not to those under `engines`. A case with an action or a key that is not known here fails.
"""

from __future__ import annotations

import argparse
import re
import sys
from fractions import Fraction
from pathlib import Path
from typing import Any

import yaml
from lxml import etree

from warwright.formats.battlescribe.rosters import read_xml_roster
from warwright.formats.containers import parse_xml
from warwright.rosters.catalogues import CatalogueSet
from warwright.rosters.entries import without_groups
from warwright.rosters.nodes import Node
from warwright.rosters.roster import Roster
from warwright.rosters.saved import Restorer
from warwright.rosters.validation import Violation

CASE_KEYS = {"id", "category", "description", "tags", "engines", "setup", "steps"}
QUERY_DEFAULTS = {"shared": "false"}
DEFAULTS = {
    "gameSystem": {"id": "test-gs", "name": "Test Game System"},
    "catalogue": {"id": "cat-1", "name": "Test Catalogue"},
    "catalogueLink": {"importRootEntries": "true"},
    "selectionEntry": {"type": "unit"},
    "constraint": QUERY_DEFAULTS,
    "condition": QUERY_DEFAULTS,
    "repeat": QUERY_DEFAULTS,
}
"""What a case means by leaving an attribute out, where a catalogue would mean something else."""
REFERENCE = re.compile(r"\$\{\{\s*steps\.([^.]+)\.(.+?)(?:\[(\d+)\])?\s*\}\}")


class Mismatch(Exception):
    pass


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


def by_name(name: str) -> list[Any]:
    """Alphabetical order, with numbers in order of size."""
    return [int(part) if i % 2 else part for i, part in enumerate(re.split(r"(\d+)", name.lower()))]


class CaseRun:
    def __init__(self, case: dict[str, Any]) -> None:
        only(case, CASE_KEYS)
        setup = case["setup"]
        only(setup, {"gameSystem", "catalogues"})
        system = DEFAULTS["gameSystem"] | setup["gameSystem"]
        files = {"system.gst": to_file("gameSystem", system)}
        for n, catalogue in enumerate(setup.get("catalogues", [])):
            files[f"{n}.cat"] = to_file("catalogue", {"gameSystemId": system["id"]} | catalogue)
        self.files = CatalogueSet(files)
        first = next(iter(self.files.catalogues), None) or self.files.find(system["id"])
        self.roster = Roster(first, case["id"])
        self.outputs: dict[str, dict[str, list[Node]]] = {}

    def step(self, step: dict[str, Any]) -> None:
        step = dict(step)
        step_id = step.pop("id", "")
        if "action" in step:
            made = self.act(step.pop("action"), step)
            if made:
                outputs = {"forceId" if made.is_force else "selectionId": [made]}
                for node in list(made.walk())[1:]:
                    for key in {node.entry.id, node.entry.path, *node.entry.definition.link_ids}:
                        outputs.setdefault(f"selections.{key}", []).append(node)
                self.outputs[step_id] = outputs
        else:
            self.expect(dict(step.pop("expectedState")))
        only(step, set())

    def node(self, reference: str) -> Node:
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
                node.custom_name = step.pop("customName", node.custom_name)
                node.notes = step.pop("customNotes", node.notes)
            case "loadRoster":
                self.roster = self.loaded(step.pop("xml").encode())
            case _:
                raise Mismatch(f"the action {action} is not understood")
        return None

    def loaded(self, content: bytes) -> Roster:
        saved = read_xml_roster(parse_xml(content, "case.ros"), "case.ros")
        own, *others = (self.files.find(force.catalogue_id) for force in saved.forces)
        if own is None:
            raise Mismatch("the roster's catalogue is missing")
        restorer = Restorer(Roster(own, saved.name), filter(None, others))
        restorer.roster.set_points_limit(saved.limit)
        restorer.add_forces(saved.forces)
        for unit in saved.units:
            if unit.selection:
                restorer.add_entry(unit.selection, unit.force)
        return restorer.roster

    def expect(self, expected: dict[str, Any]) -> None:
        expected.pop("engines", None)
        errors = self.roster.errors()
        if not expected.keys() & {"errors", "errorsContain", "errorCount"}:
            expected["errors"] = []
        for key in ("errors", "errorsContain"):
            if key in expected:
                self.expect_errors(expected.pop(key), errors, exact=key == "errors")
        compare(expected, self.roster_state() | {"errorCount": len(errors)}, "roster")

    def expect_errors(self, expected: list[Any], errors: list[Violation], *, exact: bool) -> None:
        left = [(self.location(error), origin(error), error.message) for error in errors]
        for wanted in expected:
            only(wanted, {"on", "from", "messageContains"})
            for error in left:
                location, source, message = error
                if (
                    wanted["on"] in (location, location.split()[0])
                    and wanted.get("from", source) == source
                    and wanted.get("messageContains", "").lower() in message.lower()
                ):
                    left.remove(error)
                    break
            else:
                raise Mismatch(f"expected the error {wanted}, and found {left}")
        if exact and left:
            raise Mismatch(f"unexpected errors {left}")

    def location(self, error: Violation) -> str:
        """Where the suite puts an error.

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

    def roster_state(self) -> dict[str, Any]:
        roster = self.roster
        return {
            "name": roster.title,
            "gameSystemId": roster.catalogue.system_id,
            "gameSystemName": roster.catalogue.system_name,
            "forces": self.states(roster.forces),
            "forceCount": len(roster.forces),
            "selectionCount": sum(len(force.selections) for force in roster.forces),
            "costs": self.cost_states(roster.costs()),
            "costCount": len(roster.costs()),
            "costLimits": self.cost_states(roster.cost_limits),
            "costLimitCount": len(roster.cost_limits),
        }

    def cost_states(self, costs: dict[str, Any]) -> list[dict[str, Any]]:
        names = {key: cost_type.name for key, cost_type in self.roster.cost_types.items()}
        return [{"typeId": k, "name": names.get(k, ""), "value": v} for k, v in costs.items()]

    def states(self, nodes: list[Node]) -> list[dict[str, Any]]:
        """Nodes in the order of a printed roster: by the force's categories, then by name."""

        def order(node: Node) -> tuple[int, list[Any]]:
            in_force = node.parent is node.force
            listed = [c.id for c in self.roster.categories(node.force)] if in_force else []
            primary = self.roster.primary_category(node)
            position = listed.index(primary) if primary in listed else -1
            return position, by_name(self.roster.name(node))

        return [self.state(node) for node in sorted(nodes, key=order)]

    def state(self, node: Node) -> dict[str, Any]:
        roster, entry, catalogue = self.roster, node.entry, node.catalogue
        publication = entry.definition.attribute("publicationId")
        categories = [
            {"name": one.name, "entryId": one.id, "primary": one.primary}
            for one in roster.categories(node)
        ]
        state = {
            "name": roster.name(node),
            "entryId": entry.path,
            "hidden": roster.is_hidden(node),
            "page": roster.page(node),
            "publicationId": publication,
            "publicationName": catalogue.publications.get(publication, ""),
            "customName": node.custom_name,
            "customNotes": node.notes,
            "profiles": [profile_state(profile) for profile in roster.profiles(node)],
            "rules": [book_state(r) | {"description": r.description} for r in roster.rules(node)],
        }
        if not node.is_force:
            return state | {
                "type": entry.type,
                "number": node.number,
                "entryGroupId": entry.groups[-1].path if entry.groups else "",
                "costs": self.cost_states(roster.own_costs(node)),
                "categories": categories,
                "children": self.states(node.selections),
                "childCount": len(node.selections),
            }
        categories.insert(
            0, {"name": "Uncategorised", "entryId": "(No Category)", "primary": False}
        )
        return state | {
            "catalogueId": catalogue.id,
            "catalogueName": catalogue.name,
            "publications": [{"id": k, "name": v} for k, v in catalogue.publications.items()],
            "categories": categories,
            "categoryCount": len(categories),
            "availableEntryCount": len(list(without_groups(node.offered))),
            "selections": self.states(node.selections),
            "selectionCount": len(node.selections),
            "childForces": self.states(node.forces),
            "childForceCount": len(node.forces),
        }


def book_state(one: Any) -> dict[str, Any]:
    # The engine lists no hidden profile or rule.
    return {
        "name": one.name,
        "page": one.page,
        "publicationId": one.publication_id,
        "hidden": False,
    }


def profile_state(profile: Any) -> dict[str, Any]:
    cells = [
        {"name": c.name, "typeId": c.type_id, "value": c.value} for c in profile.characteristics
    ]
    return book_state(profile) | {
        "typeId": profile.type_id,
        "typeName": profile.type_name,
        "characteristics": cells,
    }


def origin(error: Violation) -> str:
    if error.constraint:
        return f"{error.constraint.owner_id}/{error.constraint.id}"
    if error.kind == "cost limit":
        return f"costLimits/{error.field}"
    return f"{error.subject.entry.id}/{error.kind}" if error.subject else error.kind


def only(fields: dict[str, Any], known: set[str]) -> None:
    if unknown := sorted(fields.keys() - known):
        raise Mismatch(f"the keys {unknown} are not understood")


def compare(expected: Any, actual: Any, where: str) -> None:
    """Compare what a case states. Its scalars are all texts, so the actual value gives the type."""
    if isinstance(actual, dict):
        only(expected, set(actual))
        for key, value in expected.items():
            compare(value, actual[key], f"{where}.{key}")
    elif isinstance(actual, list):
        compare_lists(expected, actual, where)
    else:
        if isinstance(actual, bool):
            same = expected == str(actual).lower()
        else:
            same = (expected if isinstance(actual, str) else Fraction(expected)) == actual
        if not same:
            raise Mismatch(f"{where}: expected {expected!r}, and found {actual!r}")


def compare_lists(expected: list[Any], actual: list[Any], where: str) -> None:
    """Forces and selections go by position, and the rest by id or name.

    A case lists only the cost types that it is about. Any other list must be complete.
    """
    kind = where.rpartition(".")[2]
    partial = kind in ("costs", "costLimits") and expected
    if not isinstance(expected, list) or (not partial and len(expected) != len(actual)):
        raise Mismatch(f"{where}: expected {expected}, and found {[a['name'] for a in actual]}")
    left = list(actual)
    for n, wanted in enumerate(expected):
        key = next((key for key in ("typeId", "name") if key in wanted), None)
        if kind in ("forces", "childForces", "selections", "children"):
            key = None
        elif kind == "profiles" and "name" in wanted:
            key = "name"
        found = next((one for one in left if key is None or one[key] == wanted[key]), None)
        if found is None:
            raise Mismatch(f"{where}: expected {wanted}, and found {left}")
        left.remove(found)
        compare(wanted, found, f"{where}[{n}]")


def run_case(path: Path) -> str | None:
    """Why a case fails, or None if it passes."""
    where = "setup"
    try:
        # This loader keeps every scalar as its text: 0.1 stays exact, and the key `on` is no bool.
        case = yaml.load(
            path.read_text(encoding="utf-8"), getattr(yaml, "CBaseLoader", yaml.BaseLoader)
        )
        run = CaseRun(case)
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
    folder = parser.parse_args().folder
    paths = sorted(path for path in folder.rglob("*") if path.suffix in (".yaml", ".yml"))
    passed = 0
    for path in paths:
        if reason := run_case(path):
            print(f"FAILED {path.relative_to(folder)}: {reason}")
        else:
            passed += 1
    print(f"{passed} of {len(paths)}")
    return 0 if paths else 1


if __name__ == "__main__":
    sys.exit(main())
