"""Everything in a roster that its catalogues do not allow."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from warwright.core.errors import quoted
from warwright.core.names import listed
from warwright.rosters.arithmetic import Amount, format_amount
from warwright.rosters.nodes import Node, new_selection
from warwright.rosters.reading.catalogues import CostType
from warwright.rosters.reading.entries import Entry
from warwright.rosters.reading.expressions import LIMIT_PREFIX, Constraint
from warwright.rosters.running.interpreter import Interpreter
from warwright.rosters.running.limits import Limit, measure_limits


@dataclass(frozen=True)
class Violation:
    """One validation error."""

    kind: Literal["minimum", "maximum", "hidden", "cost limit", "circular", "message"]
    message: str
    holder: Node | None = None
    """The force or selection that has too much or too little. None stands for the roster."""
    subject: Node | None = None
    """What there is too much or too little of. If nothing of it is selected, its `id` is 0."""
    constraint: Constraint | None = None
    field: str = ""
    """What was counted: "selections", "forces" or a cost type's id."""
    allowed: Amount | None = None
    actual: Amount | None = None

    def __str__(self) -> str:
        return self.message


def circle_in(interpreter: Interpreter) -> str:
    """A sentence on the modifiers that have so far been found to wait on themselves, if any."""
    if not (circular := interpreter.circular):
        return ""
    names = listed(list(dict.fromkeys(quoted(node.entry.name) for node in circular.values())))
    first = next(iter(circular))
    return (
        f"Modifiers of {names} feed each other in a circle, and were not applied "
        f"({first.source.at(first.element)})."
    )


class Validator:
    def __init__(self, interpreter: Interpreter, cost_types: Mapping[str, CostType]) -> None:
        self._interpreter = interpreter
        self._cost_types = cost_types
        self._reported: set[tuple[object, ...]] = set()

    def violations(self, within: Node | None = None) -> list[Violation]:
        found = [] if within else list(self._cost_limits())
        for root in [within] if within else self._interpreter.tree.forces:
            for node in root.walk():
                found += self._force(node) if node.is_force else self._selection(node)
                found += self._unselected_and_groups(node)
                for modifier, _ in self._interpreter.applying(node, "error"):
                    message = f"{self._name(node)}: {modifier.value}"
                    found.append(Violation("message", message, node, node))
        if circle := circle_in(self._interpreter):
            found.append(Violation("circular", circle))
        return found

    def _name(self, node: Node | None) -> str:
        return self._interpreter.name(node) if node else "The roster"

    def _cost_limits(self) -> Iterator[Violation]:
        tree = self._interpreter.tree
        for type_id, cost_type in self._cost_types.items():
            # Costs without a limit are added up too, so that a circle among them is found.
            total = sum(self._interpreter.total_cost(force, type_id) for force in tree.forces)
            limit = tree.cost_limits.get(type_id)
            if limit is not None and total > limit:
                message = (
                    f"The roster is {format_amount(total - limit)} {cost_type.name} over its "
                    f"limit of {format_amount(limit)}."
                )
                yield Violation("cost limit", message, field=type_id, allowed=limit, actual=total)

    def _force(self, force: Node) -> Iterator[Violation]:
        interpreter = self._interpreter
        if force.forces or not interpreter.hidden(force):
            yield from self._constraints(force, force.entry.definition.constraints)
        own = force.catalogue.force_categories(force.entry)
        primaries = {interpreter.primary_category(unit) for unit in force.selections}
        for entry in (force.catalogue.constrained_categories | own).values():
            category = new_selection(entry, force)
            if not interpreter.hidden(category):
                yield from self._constraints(category, entry.definition.constraints)
            elif entry.id in own and entry.id in primaries:
                yield from self._hidden(category)

    def _selection(self, selection: Node) -> Iterator[Violation]:
        for category_id in selection.entry.possible_categories:
            self._interpreter.has_category(selection, category_id)  # This finds any circle.
        if self._interpreter.hidden(selection):
            return self._hidden(selection)
        return self._constraints(selection, selection.entry.definition.constraints)

    def _unselected_and_groups(self, parent: Node) -> Iterator[Violation]:
        selected = {selection.entry for selection in parent.selections}
        used = dict.fromkeys(group for s in parent.selections for group in s.entry.groups)
        for group in used:
            node = new_selection(group, parent)
            if not self._interpreter.hidden(node):
                yield from self._constraints(node, group.definition.constraints)
        yield from self._missing(parent, parent.required, selected.union(used))

    def _missing(self, parent: Node, entries: list[Entry], seen: set[Entry]) -> Iterator[Violation]:
        for entry in entries:
            node = new_selection(entry, parent)
            if not self._interpreter.hides(node, entry.definition):
                if entry not in seen:
                    minimums = entry.definition.minimums
                    if not entry.is_group:
                        minimums = [one for one in minimums if one.scope != "self"]
                    yield from self._constraints(node, minimums)
                if entry.is_group:
                    yield from self._missing(parent, entry.required_children, seen)

    def _is_new(self, *key: object) -> bool:
        is_new = key not in self._reported
        self._reported.add(key)
        return is_new

    def _hidden(self, node: Node) -> Iterator[Violation]:
        if self._is_new(node.parent, node.entry):
            message = f"{self._name(node.parent)} cannot have {self._name(node)} (hidden)."
            yield Violation("hidden", message, node.parent, node)

    def _constraints(self, node: Node, constraints: list[Constraint]) -> Iterator[Violation]:
        for limit in measure_limits(self._interpreter, node, constraints):
            if limit.shortfall or limit.excess:
                constraint = limit.constraint
                # Selections that break one limit together are reported once, and forces each.
                counted = node.entry.id if constraint.shared else node.entry
                if node.is_force or self._is_new(
                    limit.scope.nodes, counted, constraint.owner_id, constraint.id, constraint.type
                ):
                    yield self._broken(node, limit)

    def _broken(self, node: Node, limit: Limit) -> Violation:
        constraint = limit.constraint
        nodes = limit.scope.nodes
        holder = nodes[0] if len(nodes) == 1 else node.force
        in_roster = constraint.scope == "roster" or (
            constraint.scope == "parent" and not node.parent
        )
        owner = None if in_roster else holder
        field = constraint.field.removeprefix(LIMIT_PREFIX)
        difference = limit.shortfall or limit.excess
        if field in self._cost_types:
            things = self._cost_types[field].name
        else:
            things = field.removesuffix("s") if limit.shortfall == 1 else field
        allowed = format_amount(limit.allowed) + (" each" if limit.each else "")
        kind: Literal["minimum", "maximum"] = "minimum" if limit.shortfall else "maximum"
        if limit.shortfall:
            problem = f"must have {format_amount(difference)} more"
        else:
            problem = f"has {format_amount(difference)} too many"
        message = (
            f"{self._name(owner)} {problem} {things} of {self._name(node)} ({kind} {allowed})."
        )
        return Violation(kind, message, owner, node, constraint, field, limit.allowed, limit.actual)
