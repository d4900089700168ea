"""A roster as the conformance suite describes it, and comparing that with what a case expects."""

from __future__ import annotations

import re
from fractions import Fraction
from typing import Any

from warwright.rosters.nodes import Label, Node, new_selection
from warwright.rosters.reading.entries import Entry, without_groups
from warwright.rosters.roster import Roster
from warwright.rosters.running.details import Category

NO_CATEGORY = Category("(No Category)", "Uncategorised")


class Mismatch(Exception):
    pass


def by_name(name: str) -> list[Any]:
    """Alphabetical order, with numbers in order of size."""
    return [int(part) if i % 2 else part for i, part in enumerate(re.split(r"(\d+)", name.lower()))]


class RosterStates:
    def __init__(self, roster: Roster) -> None:
        self.roster = roster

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
        types = self.roster.cost_types
        return [
            {
                "typeId": key,
                "name": types[key].name if key in types else "",
                "hidden": key in types and types[key].hidden,
                "value": value,
            }
            for key, value in costs.items()
        ]

    def states(self, nodes: list[Node]) -> list[dict[str, Any]]:
        """Nodes in the order of a printed roster: by the force's categories, then by name."""

        def order(node: Node) -> tuple[int, list[Any]]:
            in_force = node.parent is node.force
            listed = [c.id for c in self.roster.categories(node.force)] if in_force else []
            primary = self.roster.primary_category(node)
            position = listed.index(primary) if primary in listed else -1
            return position, by_name(self.roster.name(node))

        return [self.state(node) for node in sorted(nodes, key=order)]

    def details(self, node: Node) -> dict[str, Any]:
        """What forces, selections and categories all have."""
        roster = self.roster
        return {
            "page": roster.page(node),
            "publicationId": node.entry.definition.attribute("publicationId"),
            "profiles": [profile_state(profile) for profile in roster.profiles(node)],
            "rules": [book_state(r) | {"description": r.description} for r in roster.rules(node)],
        }

    def category_state(self, category: Category, node: Node) -> dict[str, Any]:
        state = {"name": category.name, "entryId": category.id, "primary": category.primary}
        if definition := node.catalogue.category(category.id):
            listed = node.catalogue.force_categories(node.entry) if node.is_force else {}
            entry = listed.get(category.id) or Entry(definition)
            state |= self.details(new_selection(entry, node.force))
        return state | label_state(node, category.id)

    def state(self, node: Node) -> dict[str, Any]:
        roster, entry, catalogue = self.roster, node.entry, node.catalogue
        own = [NO_CATEGORY, *roster.categories(node)] if node.is_force else roster.categories(node)
        categories = [self.category_state(category, node) for category in own]
        state = self.details(node) | label_state(node, "")
        state |= {
            "name": roster.name(node),
            "entryId": entry.path,
            "hidden": roster.is_hidden(node),
            "publicationName": catalogue.publications.get(state["publicationId"], ""),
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


def label_state(node: Node, key: str) -> dict[str, Any]:
    name, notes = node.labels.get(key, Label())
    return {"customName": name, "customNotes": notes}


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
            same = expected.lower() == str(actual).lower()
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
