"""Adding selections to a roster, with the default and compulsory ones that come with them."""

from __future__ import annotations

import math

from warwright.core.errors import quoted, too_big
from warwright.rosters.arithmetic import Amount
from warwright.rosters.nodes import Node, Tree, new_selection
from warwright.rosters.options import costs_of_one, live_limits
from warwright.rosters.reading.entries import Entry, without_groups
from warwright.rosters.running.interpreter import Interpreter
from warwright.rosters.running.limits import amount_selected, measure_limits

LARGEST_NUMBER = 1_000_000
_MOST_PASSES = 5


class Editor:
    """Changes a tree, and keeps an interpreter that is right for its present state."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.interpreter = Interpreter(tree)

    def changed(self) -> None:
        self.interpreter = Interpreter(self.tree)

    def add(self, parent: Node, entry: Entry, amount: int, *, defaults: bool = True) -> Node:
        """Add some of an entry, as new selections or by raising the number of an existing one."""
        existing = next((one for one in parent.selections if one.entry is entry), None)
        if (existing or amount > 1) and (parent.is_force or entry.definition.is_individual()):
            for _ in range(amount):
                node = self.add_node(new_selection(entry, parent), defaults=defaults)
            return node
        if amount > LARGEST_NUMBER:
            cause = f"{quoted(entry.name)} would number over {LARGEST_NUMBER:,}"
            raise too_big(parent.catalogue.place, cause, "Check its numbers and minimums.")
        if existing:
            existing.amount += amount
            self.changed()
            return existing
        return self.add_node(new_selection(entry, parent, amount), defaults=defaults)

    def add_node(self, node: Node, *, defaults: bool) -> Node:
        self.tree.add(node)
        self.changed()
        if defaults:
            self.meet_minimums(node)
        return node

    def meet_minimums(self, parent: Node, *, choose: bool = False) -> None:
        """Select what is compulsory or default directly under a node.

        With `choose`, a compulsory group with no default is filled with its cheapest members.
        """
        entries = parent.required
        # One selection can raise another's minimum, or reveal it. That may never settle.
        for _ in range(_MOST_PASSES):
            if not (entries := self._meet(parent, entries, choose)):
                break

    def _meet(self, parent: Node, entries: list[Entry], choose: bool) -> list[Entry]:
        """Make one pass. If it added anything, return the entries that may now need more."""
        before = self.interpreter
        for entry in entries:
            self._meet_entry(parent, entry, choose)
        if self.interpreter is before:
            return []
        return [entry for entry in entries if entry.is_group or entry.definition.modifiers]

    def _meet_entry(self, parent: Node, entry: Entry, choose: bool) -> None:
        entry.definition.source.spend(1 + len(parent.selections) // 32)
        node = new_selection(entry, parent)
        # BattleScribe selects a force's compulsory entry even if nothing can ever reveal it.
        is_always_selected = parent.is_force and "hidden" not in entry.definition.modifiers
        if not is_always_selected and self.interpreter.hides(node, entry.definition):
            return
        if not entry.is_group:
            if wanted := self._wanted(node, parent):
                self.add(parent, entry, wanted)
            return
        for member in entry.required_children:
            self._meet_entry(parent, member, choose)
        if wanted := self._wanted(node, parent):
            default = self._default_member(node, parent)
            if default and not (choose and self.room(parent, default, wanted) < 1):
                self.add(parent, default, wanted)
            elif choose:
                self._choose_members(parent, entry, wanted)

    def _wanted(self, node: Node, parent: Node) -> int:
        """How many more of an entry or group its minimums and default amount call for."""
        definition = node.entry.definition
        # A minimum for a whole force says that some unit needs the option, and not which.
        minimums = [
            constraint
            for constraint in definition.minimums
            if constraint.field == "selections"
            and not constraint.percent
            and (constraint.scope in ("parent", parent.entry.id) or parent.is_force)
        ]
        wanted = 0
        for limit in measure_limits(self.interpreter, node, minimums):
            wanted = max(wanted, math.ceil(limit.shortfall))
        if definition.default_amount or "defaultAmount" in definition.modifiers:
            default = self.interpreter.number(node, "defaultAmount", definition.default_amount)
            wanted = max(wanted, int(default) - amount_selected(parent, node.entry))
        return wanted

    def _default_member(self, group: Node, parent: Node) -> Entry | None:
        field = "defaultSelectionEntryId"
        default_id = self.interpreter.text(group, field, group.entry.definition.default_member)
        if not default_id:
            return None
        for member in without_groups(group.entry.children):
            named = default_id in (member.id, *member.definition.link_ids)
            if named and not self.interpreter.hidden(new_selection(member, parent)):
                return member
        return None

    def _choose_members(self, parent: Node, group: Entry, wanted: int) -> None:
        def price(member: Entry) -> Amount:
            return sum(costs_of_one(self.interpreter, new_selection(member, parent)).values())

        members = list(without_groups(group.children))
        group.definition.source.spend(len(members))
        for member in sorted(members, key=price):
            if self.interpreter.hidden(new_selection(member, parent)):
                continue
            amount = min(wanted, *(self.room(parent, e, wanted) for e in (member, *member.groups)))
            if amount > 0:
                self.add(parent, member, amount)
                wanted -= amount
            if not wanted:
                break

    def room(self, parent: Node, entry: Entry, unlimited: int) -> int:
        """How many more of an entry or group a parent may have."""
        selected = amount_selected(parent, entry)
        _, maximum, _ = live_limits(self.interpreter, new_selection(entry, parent), selected)
        return unlimited if maximum is None else maximum - selected
