"""Runs a catalogue's modifiers and counts on one state of a roster.

Everything is worked out on demand and remembered. A change to the roster takes a new interpreter.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from warwright.core.errors import LimitError, too_big
from warwright.rosters.arithmetic import (
    Amount,
    change_number,
    change_text,
    parse_amount,
    simplified,
)
from warwright.rosters.nodes import Node, Tree, new_selection
from warwright.rosters.reading.definitions import Definition
from warwright.rosters.reading.entries import Entry
from warwright.rosters.reading.expressions import (
    CHECK_THE_FILE,
    LIMIT_PREFIX,
    Constraint,
    Modifier,
    Query,
)
from warwright.rosters.running.conditions import holds, repeats
from warwright.rosters.running.scopes import EntryTest, Scope, named_node

T = TypeVar("T")

LONGEST_CHAIN = 20
"""How many modifiers may wait on each other's results."""


class _Circular(Exception):
    """A modifier was found to depend on itself. The evaluation starts again without it."""


class Interpreter:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.circular: dict[Modifier, Node] = {}
        """The modifiers that depend on their own results. They are not applied."""
        self._known: dict[tuple[object, ...], Any] = {}
        self._running: list[tuple[Modifier, Node]] = []

    def _remembered(self, work: Callable[..., T], *arguments: object) -> T:
        key = (work.__name__, *arguments)
        if key not in self._known:
            self._known[key] = work(*arguments)
        result: T = self._known[key]
        return result

    # Fields, as modified. `node` may be a selection that is not in the tree.

    def times(self, modifier: Modifier, node: Node) -> int:
        """How many times a modifier applies: 0 if its conditions fail, more if it repeats."""
        running = self._running
        if modifier in self.circular or modifier.requirements is None:
            return 0
        if (modifier, node) in running:
            self.circular.update(running[running.index((modifier, node)) :])
            raise _Circular
        if len(running) >= LONGEST_CHAIN:
            cause = f"its modifiers feed each other in a chain or circle of over {LONGEST_CHAIN}"
            raise too_big(modifier.source.at(modifier.element), cause, CHECK_THE_FILE)
        modifier.source.spend(modifier.size)
        running.append((modifier, node))
        try:
            times = 1
            for group in modifier.requirements:
                if not holds(self, group, node):
                    return 0
                if group.repeats:
                    times *= repeats(self, group, node)
            return times
        except OverflowError:
            raise _too_large(modifier) from None
        except _Circular:
            if len(running) > 1:
                raise
        finally:
            running.pop()
        self._known.clear()
        return self.times(modifier, node)

    def applying(
        self, node: Node, field: str, definition: Definition | None = None
    ) -> Iterator[tuple[Modifier, int]]:
        """The modifiers of a field that apply, of the node's entry or of one of its profiles."""
        for modifier in (definition or node.entry.definition).modifiers.get(field, ()):
            if times := self.times(modifier, node):
                yield modifier, times

    def number(self, node: Node, field: str, value: Amount) -> Amount:
        if field not in node.entry.definition.modifiers:
            return value
        for modifier, times in self.applying(node, field):
            if (operand := parse_amount(modifier.value)) is not None:
                try:
                    value = change_number(value, modifier.operation, operand, times)
                except OverflowError:
                    raise _too_large(modifier) from None
        return value

    def text(self, node: Node, field: str, text: str, definition: Definition | None = None) -> str:
        if field not in (definition or node.entry.definition).modifiers:
            return text
        for modifier, times in self.applying(node, field, definition):
            text = modified_text(text, modifier, times)
        return text

    def name(self, node: Node) -> str:
        return " ".join(self.text(node, "name", node.entry.name).split())

    def hides(self, node: Node, definition: Definition) -> bool:
        """Whether a definition is hidden, whatever the groups that it is in."""
        hidden = definition.hidden
        if "hidden" not in definition.modifiers:
            return hidden
        for modifier, _ in self.applying(node, "hidden", definition):
            if modifier.operation == "set":
                hidden = modifier.value.lower() == "true"
        return hidden

    def hidden(self, node: Node) -> bool:
        """Whether its entry, or a group that it is in, is hidden."""
        if self.hides(node, node.entry.definition):
            return True
        for group in node.entry.groups:
            may_hide = group.definition.hidden or "hidden" in group.definition.modifiers
            if may_hide and self._remembered(self._hides_group, group, node.parent):
                return True
        return False

    def _hides_group(self, group: Entry, parent: Node) -> bool:
        return self.hides(new_selection(group, parent), group.definition)

    def limit(self, node: Node, constraint: Constraint) -> Amount:
        return self.number(node, constraint.id, constraint.value)

    def own_cost(self, node: Node, type_id: str) -> Amount:
        """The cost of one of a selection, without what is under it."""
        definition = node.entry.definition
        cost = definition.costs.get(type_id, 0)
        if type_id in definition.modifiers:
            return self._remembered(self.number, node, type_id, cost)
        return cost

    def total_cost(self, node: Node, type_id: str) -> Amount:
        total = self.own_cost(node, type_id) * node.number
        for child in node.selections + node.forces:
            total += self.total_cost(child, type_id)
        return simplified(total)

    def has_category(self, node: Node, category_id: str) -> bool:
        if node.is_force or category_id not in node.entry.possible_categories:
            return False
        return self._remembered(self._has_category, node, category_id)

    def _has_category(self, node: Node, category_id: str) -> bool:
        # Only this category's modifiers are run, so one category may depend on another.
        definitions = [entry.definition for entry in (*node.entry.groups, node.entry)]
        has = any(category_id in definition.categories for definition in definitions)
        for definition in definitions:
            modifiers = definition.modifiers.get("category", ())
            definition.source.spend(len(modifiers) // 16)
            for modifier in modifiers:
                changes = modifier.operation in (("remove",) if has else ("add", "set-primary"))
                if modifier.value == category_id and changes and self.times(modifier, node):
                    has = not has
        return has

    def primary_category(self, node: Node) -> str | None:
        return self._remembered(self._primary_category, node)

    def _primary_category(self, node: Node) -> str | None:
        definition = node.entry.definition
        primary = next(
            (key for key, is_primary in definition.categories.items() if is_primary), None
        )
        for modifier in definition.modifiers.get("category", ()):
            if modifier.value != primary:
                if modifier.operation == "set-primary" and self.times(modifier, node):
                    primary = modifier.value
            elif modifier.operation in ("remove", "unset-primary") and self.times(modifier, node):
                primary = None
        return primary

    def is_a(self, node: Node, child_id: str) -> bool:
        if child_id == "any" or (child_id and child_id in node.entry.ids):
            return True
        return child_id == node.catalogue.id if node.is_force else self.has_category(node, child_id)

    # Counting.

    def scope(self, query: Query, node: Node) -> Scope | None:
        """Where a query counts. None if its scope names something that `node` is not in."""
        name = query.scope
        if name == "roster" or (name == "parent" and node.parent is None):
            return Scope(tuple(self.tree.forces))
        if name == "primary-catalogue":
            forces = self.tree.forces_by_id.get("any", ())
            return Scope(tuple(force for force in forces if force.catalogue is node.catalogue))
        if name == "ancestor":
            above = (one for one in node.lineage() if one is not node and not one.is_force)
            return Scope(tuple(above), inclusive=True)
        units = node.force.selections
        query.source.spend(len(units) // 8)
        if name == "primary-category":
            primary = self.primary_category(node.top_selection)
            return Scope(tuple(u for u in units if self.primary_category(u) == primary), True)
        if named := named_node(node, name):
            # A selection is not one of its own contents, but its own cost is part of its total.
            is_holder = name == "parent" or (name == "self" and named is not node)
            return Scope((named,), inclusive=not is_holder and query.field != "selections")
        if node.catalogue.category(name):
            return Scope(tuple(unit for unit in units if self.has_category(unit, name)), True)
        return None

    def count(
        self,
        query: Query,
        node: Node,
        scope: Scope,
        child_id: str,
        test: EntryTest | None = None,
    ) -> Amount:
        """The number or the cost of what answers to an id in a scope, and passes `test`."""
        if query.field == "forces":
            return self.count_forces(query, node, scope, child_id)
        return self._remembered(self._count_selections, query, scope, child_id, test)

    def _count_selections(
        self, query: Query, scope: Scope, child_id: str, test: EntryTest | None
    ) -> Amount:
        found = self.selections_in(query, scope, child_id)
        return self.total(query, [one for one in found if test(one.entry)] if test else found)

    def selections_in(self, query: Query, scope: Scope, child_id: str) -> list[Node]:
        candidates = self.tree.selections_by_id.get(child_id, ())
        query.source.spend(len(candidates) // 8)
        return [one for one in candidates if scope.holds(one, query) and self.is_a(one, child_id)]

    def total(self, query: Query, selections: list[Node]) -> Amount:
        """Their number or their cost, whichever the query counts."""
        if query.field == "selections":
            return sum(selection.number for selection in selections)
        type_id = query.field.removeprefix(LIMIT_PREFIX)
        return sum(self.total_cost(selection, type_id) for selection in _outermost(selections))

    def forces_in(self, query: Query, node: Node, scope: Scope, child_id: str) -> list[Node]:
        """The forces of one kind in a scope, with the scope's own unless forces are counted."""
        is_roster = query.scope == "roster" or (query.scope == "parent" and node.parent is None)
        inclusive = is_roster or query.field != "forces"
        found = []
        for force in self.tree.forces_by_id.get(child_id, ()):
            if force in scope.nodes:
                inside = inclusive
            elif query.child_forces:
                inside = any(one in scope.nodes for one in force.lineage())
            else:
                inside = not is_roster and force.parent in scope.nodes
            if inside:
                found.append(force)
        return found

    def count_forces(self, query: Query, node: Node, scope: Scope, child_id: str) -> Amount:
        forces = self.forces_in(query, node, scope, child_id)
        if query.field in ("forces", "selections"):
            return len(forces)
        return self.count(query, node, Scope(tuple(forces)), "any")

    def whole(self, query: Query, node: Node, scope: Scope) -> Amount | None:
        """What a percentage is of. None if that is a cost limit which is not set."""
        if query.field.startswith(LIMIT_PREFIX):
            return self.tree.cost_limits.get(query.field.removeprefix(LIMIT_PREFIX))
        return self.count(query, node, scope, "any")


def _outermost(selections: Iterable[Node]) -> list[Node]:
    """Those that are not under another of them, whose total cost would include theirs."""
    given = dict.fromkeys(selections)
    return [s for s in given if not any(one in given for one in s.lineage() if one is not s)]


def modified_text(text: str, modifier: Modifier, times: int) -> str:
    try:
        return change_text(text, modifier.operation, modifier.value, times, modifier.attributes)
    except OverflowError:
        raise _too_large(modifier) from None


def _too_large(modifier: Modifier) -> LimitError:
    cause = "a modifier makes a number or a text that is too large"
    return too_big(modifier.source.at(modifier.element), cause, CHECK_THE_FILE)
