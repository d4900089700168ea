"""How the page names a force or a selection.

A node's id would not do, since each request builds the roster afresh from the army's keys.
"""

from __future__ import annotations

from warwright.api.forms.builder.changes import is_setting
from warwright.rosters.nodes import Node
from warwright.rosters.roster import Roster


def node_keys(roster: Roster) -> dict[Node, str]:
    """A force's key is its position, so that it stays the same when its kind is changed."""
    keys: dict[Node, str] = {}

    def add(node: Node, key: str) -> None:
        keys[node] = key
        seen: dict[str, int] = {}
        # An army's keys hold its settings apart from its units, and they are read back first.
        for selection in sorted(node.selections, key=lambda one: not is_setting(roster, one)):
            path = selection.entry.path
            seen[path] = seen.get(path, 0) + 1
            add(selection, f"{key}/{path}#{seen[path]}")
        for number, force in enumerate(node.forces, 1):
            add(force, f"{key}.{number}")

    for number, force in enumerate(roster.forces, 1):
        add(force, str(number))
    return keys
