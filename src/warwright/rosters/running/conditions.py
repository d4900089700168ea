"""Whether a modifier's conditions hold for a node, and how often it repeats."""

from __future__ import annotations

from fractions import Fraction
from itertools import pairwise
from typing import Protocol

from warwright.rosters.arithmetic import Amount, change_number
from warwright.rosters.nodes import Node, Tree
from warwright.rosters.reading.expressions import (
    COMPARISONS,
    GROUP_COMPARISONS,
    GROUP_OPERATIONS,
    LIMIT_PREFIX,
    ConditionGroup,
    LocalGroup,
    Query,
)
from warwright.rosters.running.scopes import EntryTest, Scope, link_test, named_node

_ALWAYS_THERE = frozenset(("parent", "force", "roster", "ancestor"))


class State(Protocol):
    """What conditions ask of the interpreter, which in turn asks whether they hold."""

    tree: Tree

    def is_a(self, node: Node, child_id: str) -> bool: ...
    def has_category(self, node: Node, category_id: str) -> bool: ...
    def primary_category(self, node: Node) -> str | None: ...
    def scope(self, query: Query, node: Node) -> Scope | None: ...
    def selections_in(self, query: Query, scope: Scope, child_id: str) -> list[Node]: ...
    def total(self, query: Query, selections: list[Node]) -> Amount: ...
    def whole(self, query: Query, node: Node, scope: Scope) -> Amount | None: ...
    def count_forces(self, query: Query, node: Node, scope: Scope, child_id: str) -> Amount: ...
    def count(
        self, query: Query, node: Node, scope: Scope, child_id: str, test: EntryTest | None
    ) -> Amount: ...


def holds(
    state: State, test: Query | ConditionGroup, node: Node, asker: Node | None = None
) -> bool:
    """In a local group, `node` is the selection being counted and `asker` has the modifier."""
    if isinstance(test, ConditionGroup):
        if test.joined_by == "and" and len(test.conditions) == 1:
            return holds(state, test.conditions[0], node, asker)
        return not test.conditions or _group_holds(state, test, node, asker)
    if compare := COMPARISONS.get(test.type):
        measured = _measure(state, test, node)
        return measured is not None and compare(measured, test.value)
    if test.type in ("always", "never"):
        return test.type == "always"
    if test.type == "before":
        # What is only being considered has no id, and would be added last.
        return asker is not None and (node.id < asker.id or not asker.id)
    return _is_instance(state, test, node) == (test.type == "instanceOf")


def _group_holds(state: State, group: ConditionGroup, node: Node, asker: Node | None) -> bool:
    if compare := GROUP_COMPARISONS.get(group.joined_by):
        values = [_value(state, inner, node) for inner in group.conditions]
        return all(compare(left, right) for left, right in pairwise(values))
    if group.joined_by in GROUP_OPERATIONS:
        return bool(_value(state, group, node))
    results = (holds(state, inner, node, asker) for inner in group.conditions)
    if group.joined_by == "and":
        return all(results)
    if group.joined_by == "count":
        least, most = group.between
        return least <= sum(results) <= most
    return any(results) == (group.joined_by == "or")


def _value(state: State, test: Query | ConditionGroup, node: Node) -> Amount:
    """A condition or a group as a number, for a group that computes or compares."""
    if isinstance(test, Query):
        return _measure(state, test, node) or 0
    operation = GROUP_OPERATIONS.get(test.joined_by)
    if operation is None or not test.conditions:
        return int(holds(state, test, node))
    value, *operands = (_value(state, inner, node) for inner in test.conditions)
    for operand in operands:
        value = change_number(value, operation, operand, 1)
    return value


def repeats(state: State, group: ConditionGroup, node: Node) -> int:
    times = 0
    for repeat in group.repeats:
        measured = _measure(state, repeat, node)
        if measured and repeat.value > 0:
            steps = -(-measured // repeat.value) if repeat.round_up else measured // repeat.value
            times += max(0, steps * repeat.repeats)
    return times


def _is_instance(state: State, query: Query, node: Node) -> bool:
    child_id = query.child_id
    match query.scope:
        case "roster":
            return False
        case "primary-catalogue":
            return child_id == node.catalogue.id
        case "primary-category":
            return child_id == state.primary_category(node.top_selection)
        case "ancestor":
            return any(group.id == child_id for group in node.entry.groups) or any(
                state.is_a(one, child_id) for one in node.lineage() if one is not node
            )
    if named := named_node(node, query.scope):
        return state.is_a(named, child_id)
    return any(state.has_category(one, query.scope) for one in node.lineage())


def _measure(state: State, query: Query, node: Node) -> Amount | None:
    """The number that a condition or a repeat tests. None if it names nothing to count."""
    tree = state.tree
    if query.field.startswith(LIMIT_PREFIX) and not query.percent:
        return tree.cost_limits.get(query.field.removeprefix(LIMIT_PREFIX), -1)
    child_id = query.child_id or ("any" if query.scope == "ancestor" else "")
    is_absent = not (tree.selections_by_id.get(child_id) or tree.forces_by_id.get(child_id))
    if is_absent and child_id and query.scope in _ALWAYS_THERE:
        return 0  # Most conditions ask after something that is not in the roster.
    scope = state.scope(query, node)
    if scope and isinstance(query, LocalGroup):
        inside = state.selections_in(query, scope, child_id or "any")
        query.source.spend(len(inside) * query.filter.size)
        matching = [one for one in inside if holds(state, query.filter, one, node)]
        return state.total(query, matching)
    if scope is None or not child_id:
        return None
    if child_id != "any" and tree.forces_by_id.get(child_id):
        count = state.count_forces(query, node, scope, child_id)
    else:
        test = None if query.shared else link_test(node.entry, child_id)
        count = state.count(query, node, scope, child_id, test)
    if query.percent:
        whole = state.whole(query, node, scope)
        return Fraction(100 * count, whole) if whole else 0
    if count and len(scope.nodes) == 1:
        (holder,) = scope.nodes
        if holder.number > 1 and holder.entry.definition.is_individual():
            # It stands for several selections that are alike, and each one counts its own.
            return Fraction(count, holder.number)
    return count
