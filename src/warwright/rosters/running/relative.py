"""New Recruit's relative modifiers, with which one selection changes the profiles of others.

A modifier's `scope` leads up to a node, and its `affects` down from there. So an item may have the
scope `root-entry`, and affect `self.entries.recursive.profiles.Weapon`.
"""

from __future__ import annotations

from collections.abc import Iterator

from warwright.rosters.nodes import Node
from warwright.rosters.reading.expressions import RELATIVE, Modifier
from warwright.rosters.running.interpreter import Interpreter
from warwright.rosters.running.scopes import named_node

# They come from several selections, so they apply in New Recruit's order of their types.
_STAGES = {"set": 0, "append": 1, "prepend": 1, "floor": 3, "ceil": 3, "replace": 4}


def has_relative(interpreter: Interpreter, node: Node) -> bool:
    """Whether any such modifier could reach a node. Most catalogues have none."""
    in_tree = interpreter.tree.with_relative_modifiers
    return bool(in_tree) or RELATIVE in node.entry.definition.modifiers


def changes_to(interpreter: Interpreter, node: Node, type_name: str) -> list[tuple[Modifier, int]]:
    """The relative modifiers of a node's profiles of one type, each with how often it applies."""
    found = [
        (modifier, times)
        for modifier, holder in _candidates(interpreter, node)
        if modifier.affects and modifier.affects.profile_type in ("", type_name)
        if _reaches(interpreter, modifier, holder, node)
        if (times := interpreter.times(modifier, holder))
    ]
    return sorted(found, key=lambda change: _STAGES.get(change[0].operation, 2))


def _candidates(interpreter: Interpreter, node: Node) -> Iterator[tuple[Modifier, Node]]:
    # An option that is only being considered is not in the tree, and may change its own profiles.
    for holder in (*interpreter.tree.with_relative_modifiers, *(() if node.id else (node,))):
        definition = holder.entry.definition
        modifiers = definition.modifiers.get(RELATIVE, ())
        definition.source.spend(len(modifiers))
        yield from ((modifier, holder) for modifier in modifiers)


def _reaches(interpreter: Interpreter, modifier: Modifier, holder: Node, node: Node) -> bool:
    assert modifier.affects is not None
    scope, steps, only, _ = modifier.affects
    if only and not interpreter.is_a(node, only):
        return False
    starts = interpreter.tree.forces if scope == "roster" else [named_node(holder, scope)]
    if node in starts:
        return "self" in steps or "entries" not in steps
    if "entries" not in steps:
        return False
    if "recursive" not in steps:
        return node.parent in starts and ("group" in steps or not node.entry.groups)
    return any(
        one in starts and (one.force is node.force or "forces" in steps) for one in node.lineage()
    )
