"""Where a query counts: what its `scope` stands for, seen from one node."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from warwright.rosters.nodes import Node
from warwright.rosters.reading.entries import Entry
from warwright.rosters.reading.expressions import Query

EntryTest: TypeAlias = Callable[[Entry], bool]

_TYPE_SCOPES = {"model-or-unit": ("model", "unit")}


class Scope(NamedTuple):
    nodes: tuple[Node, ...]
    """The forces or selections whose contents are counted."""
    inclusive: bool = False
    """Whether those selections are themselves counted too."""

    def holds(self, selection: Node, query: Query) -> bool:
        if self.inclusive and selection in self.nodes:
            return True
        node = selection.parent
        while node:
            if node in self.nodes:
                return True
            if not (query.child_forces if node.is_force else query.child_selections):
                return False
            node = node.parent
        return False


def named_node(subject: Node, scope: str) -> Node | None:
    """The one force or selection that a scope names, if it names one that `subject` is in."""
    match scope:
        case "parent":
            return subject.parent
        case "self":
            # A group or a category is not in the tree, and its members are its parent's children.
            in_tree = subject.entry.definition.tag in ("selectionEntry", "forceEntry")
            return subject if in_tree else subject.parent
        case "force":
            return subject.force
        case "root-entry":
            return subject.top_selection
    ids = _TYPE_SCOPES.get(scope, (scope,))
    for node in subject.lineage():
        if not node.entry.ids.isdisjoint(ids):
            names_group = any(
                group.id == scope for group in (*node.entry.groups, node.entry) if group.is_group
            )
            return node.parent if names_group else node
    return None


def link_test(subject: Entry, child_id: str) -> EntryTest:
    """For a condition that is not shared: whether an entry is reached by `subject`'s own links."""

    def is_reached(entry: Entry) -> bool:
        for one in (entry, *entry.groups):
            if one.id == child_id:
                return subject.link_ids[: len(one.link_ids)] == one.link_ids
        return True  # The id is a link's, a type's or a category's.

    return is_reached
