"""Telling an entry that other choices can reveal from one that is hidden for good."""

from __future__ import annotations

from warwright.rosters.nodes import Node
from warwright.rosters.reading.expressions import COMPARISONS, ConditionGroup, Modifier, Query
from warwright.rosters.running.conditions import holds
from warwright.rosters.running.interpreter import Interpreter


def can_be_revealed(interpreter: Interpreter, node: Node) -> bool:
    """Whether an entry or group is shown, or might be if the roster held other things.

    Shared lists of items hide most of themselves by the kind of unit or army that links to them.
    That cannot change, while any count can.
    """
    definition = node.entry.definition
    can_be_shown = not definition.hidden
    for modifier in definition.modifiers.get("hidden", ()):
        applies = _applies(interpreter, modifier, node)
        if modifier.value.lower() == "true":
            can_be_shown = can_be_shown and applies is not True
        else:
            can_be_shown = can_be_shown or applies is not False
    return can_be_shown


def _applies(interpreter: Interpreter, modifier: Modifier, node: Node) -> bool | None:
    if modifier.operation != "set" or modifier.requirements is None:
        return False
    return _all([_holds(interpreter, group, node) for group in modifier.requirements])


def _holds(interpreter: Interpreter, test: Query | ConditionGroup, node: Node) -> bool | None:
    """None if it depends on what the player chooses."""
    if isinstance(test, Query):
        names_a_force = any(test.child_id == force.id for force in node.catalogue.force_entries)
        # A variant army brings units of its own. A unit's options are those of a usual game.
        depends = node.parent is node.force if names_a_force else test.type in COMPARISONS
        return None if depends else holds(interpreter, test, node)
    if test.joined_by not in ("and", "or", "not"):
        return None
    results = [_holds(interpreter, inner, node) for inner in test.conditions]
    if test.joined_by == "and" or not results:
        return _all([*results, *(None for _ in test.repeats)])
    none_holds = _all([None if result is None else not result for result in results])
    return None if none_holds is None else none_holds == (test.joined_by == "not")


def _all(results: list[bool | None]) -> bool | None:
    return False if False in results else None if None in results else True
