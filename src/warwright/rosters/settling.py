"""Putting a unit in order after a choice, as its player would."""

from __future__ import annotations

from warwright.rosters.nodes import Node, new_selection
from warwright.rosters.options import live_limits
from warwright.rosters.roster import Roster
from warwright.rosters.running.interpreter import Interpreter


def settle(roster: Roster, unit: Node, before: Interpreter, given: list[Node]) -> None:
    """Complete a unit in a changed copy of a roster, giving up what no longer fits.

    `given` are the original's selections that may be given up, and `before` is its interpreter.
    """
    kept = roster.interpreter.tree.nodes
    lapsed = [kept[n.id] for n in given if n.id in kept and lapses(before, n, roster, kept[n.id])]
    for node in lapsed:
        roster.remove(node)
    roster.complete(unit)
    for one in given:
        if one.id in kept and _is_spare(roster.interpreter, kept[one.id]):
            roster.remove(kept[one.id])
    for node in lapsed:
        # With nothing to take its place, it stays. The unit is then illegal either way.
        if node.parent and node.parent.id in kept and _is_missed(roster.interpreter, node):
            roster.select(node.parent, node.entry)


def lapses(before: Interpreter, was: Node, roster: Roster, node: Node) -> bool:
    """Whether a selection is now barred, or has lost the minimum for which it was made."""
    now, definition = roster.interpreter, node.entry.definition
    if _is_barred(now, node):
        return not _is_barred(before, was)
    if not any(minimum.id in definition.modifiers for minimum in definition.minimums):
        return False
    return live_limits(before, was, was.amount)[0] > 0 == live_limits(now, node, node.amount)[0]


def _is_barred(interpreter: Interpreter, node: Node) -> bool:
    """Whether a selection is hidden, or a modifier allows none of it."""
    definition = node.entry.definition
    maximums = (c for c in definition.constraints if c.is_maximum and c.id in definition.modifiers)
    return interpreter.hidden(node) or any(interpreter.limit(node, c) == 0 for c in maximums)


def _is_missed(interpreter: Interpreter, node: Node) -> bool:
    """Whether the compulsory group of a selection that was removed is now empty."""
    if not (node.entry.groups and node.parent):
        return False
    group = node.entry.groups[-1]
    if any(group.covers(one.entry) for one in node.parent.selections):
        return False
    return live_limits(interpreter, new_selection(group, node.parent), 0)[0] > 0


def _is_spare(interpreter: Interpreter, node: Node) -> bool:
    """Whether a member that is now compulsory has taken its place in a group of one."""
    if not (node.entry.groups and node.parent):
        return False
    group = node.entry.groups[-1]
    members = [one for one in node.parent.selections if group.covers(one.entry)]
    if len(members) < 2 or live_limits(interpreter, node, node.amount)[0]:
        return False
    return live_limits(interpreter, new_selection(group, node.parent), len(members))[1] == 1
