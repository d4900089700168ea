"""A constraint measured against a roster: what it allows now, and how much there is."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from warwright.rosters.arithmetic import Amount, simplified
from warwright.rosters.nodes import Node
from warwright.rosters.reading.entries import Entry
from warwright.rosters.reading.expressions import Constraint
from warwright.rosters.running.interpreter import Interpreter
from warwright.rosters.running.scopes import Scope


class Limit(NamedTuple):
    constraint: Constraint
    scope: Scope
    allowed: Amount
    """The minimum or maximum as modified. A percentage is turned into a number."""
    actual: Amount
    each: bool
    """Whether both figures are for each one of a parent that numbers more than one."""

    @property
    def shortfall(self) -> Amount:
        return max(0, self.allowed - self.actual) if self.constraint.is_minimum else 0

    @property
    def excess(self) -> Amount:
        return max(0, self.actual - self.allowed) if self.constraint.is_maximum else 0


def measure_limits(
    interpreter: Interpreter, node: Node, constraints: Iterable[Constraint]
) -> Iterator[Limit]:
    """Those of a node's constraints that are in force. A negative value means no limit."""
    for constraint in constraints:
        constraint.source.spend()
        # A roster cannot make New Recruit's associations, so it is not held to them.
        allowed = -1 if constraint.field == "associations" else interpreter.limit(node, constraint)
        if allowed < 0 or (scope := interpreter.scope(constraint, node)) is None:
            continue
        if constraint.percent:
            whole = interpreter.whole(constraint, node, scope)
            if whole is None:
                continue
            allowed = simplified(Fraction(allowed * whole, 100))
        actual = _actual(interpreter, node, constraint, scope)
        holders = scope.nodes[0].number if len(scope.nodes) == 1 else 1
        each = holders > 1 and constraint.scope == "parent" and not constraint.percent
        if each:
            actual = simplified(Fraction(actual, holders))
        yield Limit(constraint, scope, allowed, actual, each)


def _actual(interpreter: Interpreter, node: Node, constraint: Constraint, scope: Scope) -> Amount:
    entry = node.entry
    if node.is_force and constraint.field != "forces":
        forces = interpreter.forces_in(constraint, node, scope, entry.id)
        return interpreter.count(constraint, node, Scope(tuple(forces)), "any")

    if node.parent is not node.force and constraint.scope in ("force", "roster"):
        # "One in the army" on a hero's item is mostly written without `includeChildSelections`.
        # Taken at its word, such a constraint would never count the item that it is on.
        constraint = constraint.at_any_depth

    any_link = constraint.shared or entry.definition.tag == "categoryEntry"
    return interpreter.count(constraint, node, scope, entry.id, None if any_link else entry.covers)


def amount_selected(parent: Node, entry: Entry) -> int:
    """How many of an entry, or of a group's members, each one of `parent` has."""
    return sum(s.amount for s in parent.selections if entry.covers(s.entry))
