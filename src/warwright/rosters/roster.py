"""A roster: forces and selections from BattleScribe catalogues, with their live state."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from warwright.core.errors import InputError, check_number, quoted, refuse
from warwright.formats.battlescribe.values import clean
from warwright.rosters.arithmetic import Amount, simplified
from warwright.rosters.editing import LARGEST_NUMBER, Editor
from warwright.rosters.nodes import Node, Tree
from warwright.rosters.options import Option, costs_of_one, list_options
from warwright.rosters.reading.catalogues import CostType, RosterCatalogue
from warwright.rosters.reading.entries import Entry, without_groups
from warwright.rosters.running import details
from warwright.rosters.running.interpreter import Interpreter
from warwright.rosters.running.validation import Validator, Violation


class Roster:
    """A list under construction. Anything may be selected: `errors` says what is not allowed.

    Wherever an entry is asked for, its path, its id, its link's id or its name will do.
    """

    def __init__(self, catalogue: RosterCatalogue, title: str = "") -> None:
        self.title = title
        self.catalogue = catalogue
        """The catalogue of a force for which no other is given."""
        self.cost_types: dict[str, CostType] = {}
        self._editor = Editor(Tree())
        self._add_cost_types(catalogue)

    @property
    def forces(self) -> list[Node]:
        """The outermost forces."""
        return self._editor.tree.forces

    @property
    def interpreter(self) -> Interpreter:
        """It is right until the roster next changes."""
        return self._editor.interpreter

    @property
    def cost_limits(self) -> dict[str, Amount]:
        return dict(self._editor.tree.cost_limits)

    def node(self, node_id: int) -> Node:
        """A force or a selection by its id. This finds a node's counterpart in a copy."""
        if node_id not in self._editor.tree.nodes:
            raise refuse("", f"the roster has no force or selection {node_id}")
        return self._editor.tree.nodes[node_id]

    def copy(self) -> Roster:
        """An independent roster that shares this one's catalogues."""
        other = copy.copy(self)
        other.cost_types = dict(self.cost_types)
        other._editor = Editor(self._editor.tree.copy())
        return other

    # Changes.

    def set_cost_limit(self, type_id: str, limit: Amount | None) -> None:
        """Set the size of the game. None or a negative number takes the limit away."""
        if type_id not in self.cost_types:
            raise refuse(self.catalogue.place, f"has no cost type with the id {quoted(type_id)}")
        if limit is None or limit < 0:
            self._editor.tree.cost_limits.pop(type_id, None)
        else:
            self._editor.tree.cost_limits[type_id] = limit
        self._editor.changed()

    def set_points_limit(self, limit: Amount | None) -> None:
        """The same, for whichever cost types are its catalogue's points."""
        for type_id in self.catalogue.points_ids:
            if type_id in self.cost_types:
                self.set_cost_limit(type_id, limit)

    def add_force(
        self,
        entry: Entry | str,
        catalogue: RosterCatalogue | None = None,
        parent: Node | None = None,
        *,
        defaults: bool = True,
    ) -> Node:
        """Add one of `catalogue.force_entries`, or under a force one of its `entry.children`."""
        catalogue = catalogue or (parent.catalogue if parent else self.catalogue)
        if catalogue.system_id != self.catalogue.system_id:
            raise refuse(catalogue.place, "is for another game system than the roster")
        if parent and not self._own(parent).is_force:
            raise refuse("", f"{quoted(parent.entry.name)} is not a force, and cannot hold one")
        offered = parent.entry.children if parent else catalogue.force_entries
        force = Node(
            _find(entry, offered, parent.entry.name if parent else catalogue.name),
            parent,
            catalogue,
        )
        self._add_cost_types(catalogue)
        with self._undone_on_error():
            return self._editor.add_node(force, defaults=defaults)

    def select(
        self, parent: Node, entry: Entry | str, amount: int = 1, *, defaults: bool = True
    ) -> Node:
        """Add `amount` of an entry to each one of `parent`, and return the (last) selection.

        A unit, or anything else with options of its own, gets a new selection for each one.
        Other entries have one selection, whose number goes up.
        """
        check_number("An amount", amount, 1, LARGEST_NUMBER)
        found = self._entry(parent, entry)
        with self._undone_on_error():
            return self._editor.add(parent, found, amount, defaults=defaults)

    def choose(self, parent: Node, entry: Entry | str) -> Node:
        """Select one of an entry. In a group that is full, it takes the place of another member."""
        found = self._entry(parent, entry)
        # It is selected first, because that may raise the limit, as a shield does for armour.
        node = self.select(parent, found)
        for group in reversed(found.groups):
            others = [
                s for s in parent.selections if group.covers(s.entry) and s.entry is not found
            ]
            if others and self._editor.room(parent, group, 0) < 0:
                self.deselect(others[0])
        return node

    def set_number(self, selection: Node, amount: int) -> None:
        """Set how many each one of its parent has. What is under it is scaled, and 0 removes it."""
        check_number("An amount", amount, 0, LARGEST_NUMBER)
        if amount == 0:
            self.remove(selection)
        elif self._own(selection).is_force:
            raise refuse("", f"{quoted(selection.entry.name)} is a force, and has no number")
        else:
            selection.amount = amount
            self._editor.changed()

    def deselect(self, selection: Node) -> None:
        """Take one away from each one of its parent."""
        self.set_number(selection, selection.amount - 1)

    def remove(self, node: Node) -> None:
        """Remove a force or a selection whole."""
        self._editor.tree.remove(self._own(node))
        self._editor.changed()

    def duplicate(self, node: Node) -> Node:
        with self._undone_on_error():
            twin = self._editor.tree.add_copy(self._own(node), node.parent)
        self._editor.changed()
        return twin

    def complete(self, node: Node) -> None:
        """Meet every minimum in a force or selection as it now is, where adding can meet it.

        A compulsory group with no default, which `select` leaves empty, gets its cheapest members.
        """
        with self._undone_on_error():
            # The walk reads a node's children after it is completed, so it reaches the new ones.
            for one in self._own(node).walk():
                self._editor.meet_minimums(one, choose=True)

    # Reading.

    def options(self, parent: Node, *, with_hidden: bool = False) -> tuple[Option, ...]:
        """The entries and groups under a force or selection, with live limits and prices."""
        interpreter = self.interpreter
        return list_options(interpreter, self._own(parent), parent.offered, with_hidden=with_hidden)

    def price(self, parent: Node, entry: Entry | str) -> dict[str, Amount]:
        """What selecting an entry would add to the roster's costs, with all that it brings."""
        trial = self.copy()
        trial.select(trial.node(self._own(parent).id), entry)
        before = self.costs()
        return {key: simplified(cost - before[key]) for key, cost in trial.costs().items()}

    def costs(self, node: Node | None = None) -> dict[str, Amount]:
        """The total of a force, a selection or the whole roster, by cost type id."""
        nodes = [self._own(node)] if node else self.forces
        total = self.interpreter.total_cost
        return {key: simplified(sum(total(one, key) for one in nodes)) for key in self.cost_types}

    def points(self, node: Node | None = None) -> Amount:
        """The total in points alone."""
        nodes = [self._own(node)] if node else self.forces
        total = self.interpreter.total_cost
        return simplified(sum(total(n, key) for n in nodes for key in self.catalogue.points_ids))

    def own_costs(self, selection: Node) -> dict[str, Amount]:
        """A selection's costs times its number, without what is under it."""
        costs = costs_of_one(self.interpreter, selection)
        return {key: simplified(cost * selection.number) for key, cost in costs.items()}

    def name(self, node: Node) -> str:
        return self.interpreter.name(node)

    def page(self, node: Node) -> str:
        return self.interpreter.text(node, "page", node.entry.definition.attribute("page"))

    def is_hidden(self, node: Node) -> bool:
        return self.interpreter.hidden(node)

    def profiles(self, node: Node) -> list[details.RosterProfile]:
        """The node's own. Those of what is under it are on `node.walk()`."""
        found = details.profiles_and_rules(self.interpreter, node)
        return [one for one in found if isinstance(one, details.RosterProfile)]

    def rules(self, node: Node) -> list[details.RosterRule]:
        found = details.profiles_and_rules(self.interpreter, node)
        return [one for one in found if isinstance(one, details.RosterRule)]

    def categories(self, node: Node) -> list[details.Category]:
        return list(details.categories(self.interpreter, node))

    def primary_category(self, selection: Node) -> str | None:
        """The id of the category under which a force lists it."""
        return self.interpreter.primary_category(selection)

    def errors(self, within: Node | None = None) -> list[Violation]:
        """All of them, or only those that are found at one selection and under it."""
        return Validator(self.interpreter, self.cost_types).violations(within)

    def _add_cost_types(self, catalogue: RosterCatalogue) -> None:
        for type_id, cost_type in catalogue.cost_types.items():
            if type_id not in self.cost_types:
                self.cost_types[type_id] = cost_type
                self.set_cost_limit(type_id, cost_type.default_limit)

    def _own(self, node: Node) -> Node:
        if self._editor.tree.nodes.get(node.id) is not node:
            cause = f"{quoted(node.entry.name)} is not in this roster"
            raise refuse("", cause, "In a copy, find it with `roster.node(id)`.")
        return node

    def _entry(self, parent: Node, entry: Entry | str) -> Entry:
        offered = self._own(parent).offered
        if isinstance(entry, Entry) and not entry.is_group:
            # This spares unfolding every other group.
            outermost = entry.groups[0] if entry.groups else entry
            if outermost in offered:
                return entry
        return _find(entry, without_groups(offered), parent.entry.name)

    @contextmanager
    def _undone_on_error(self) -> Iterator[None]:
        """Remove the nodes that a change has added, if it runs into a limit."""
        nodes = self._editor.tree.nodes
        before = len(nodes)
        try:
            yield
        except InputError:
            for node in reversed(list(nodes.values())[before:]):
                self.remove(node)
            raise


def _find(wanted: Entry | str, offered: Iterable[Entry], holder: str) -> Entry:
    entries = list(offered)
    if isinstance(wanted, Entry):
        found, wanted = [entry for entry in entries if entry is wanted], wanted.name
    else:
        found = (
            [entry for entry in entries if entry.path == wanted]
            or [entry for entry in entries if wanted in (entry.id, *entry.definition.link_ids)]
            or [entry for entry in entries if entry.path.endswith(f"::{wanted}")]
            or [entry for entry in entries if entry.name == clean(wanted)]
        )
    if not found:
        raise refuse("", f"{quoted(holder)} does not offer {quoted(wanted)}")
    return found[0]
