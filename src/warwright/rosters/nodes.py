"""A roster's tree of forces and selections. It holds only what the player chose."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from warwright.core.errors import too_big
from warwright.rosters.arithmetic import Amount
from warwright.rosters.reading.catalogues import RosterCatalogue
from warwright.rosters.reading.entries import Entry
from warwright.rosters.reading.expressions import RELATIVE

MOST_NODES = 10_000


class Label(NamedTuple):
    """What a player has written on a force, a category or a selection. No rule reads it."""

    name: str = ""
    notes: str = ""


_NO_LABELS: Mapping[str, Label] = {}


class Node:
    """A force or a selection. Change it through its `Roster`, which keeps the caches right."""

    __slots__ = (
        "amount",
        "catalogue",
        "entry",
        "force",
        "forces",
        "id",
        "labels",
        "parent",
        "selections",
    )

    def __init__(self, entry: Entry, parent: Node | None, catalogue: RosterCatalogue) -> None:
        self.id = 0
        """Unique in its roster, and the same in a copy. It is 0 until the node is added."""
        self.entry = entry
        self.parent = parent
        self.catalogue = catalogue
        self.force: Node = self
        """The force that it is in, or itself if it is one."""
        self.amount = 1
        """How many there are for each one of its parent."""
        self.selections: list[Node] = []
        self.forces: list[Node] = []
        self.labels: Mapping[str, Label] = _NO_LABELS
        """Its own under "", and for a force those of its categories, by id."""

    def __repr__(self) -> str:
        return f"<Node {self.number} x {self.entry.name!r}>"

    @property
    def is_force(self) -> bool:
        return self.force is self

    @property
    def number(self) -> int:
        """How many there are in all: five models with two knives each have ten."""
        return self.amount * self.parent.number if self.parent else self.amount

    @property
    def offered(self) -> list[Entry]:
        """The entries and groups directly under it."""
        return self.catalogue.entries if self.is_force else self.entry.children

    @property
    def required(self) -> list[Entry]:
        """Those of `offered` that can have a minimum or a default."""
        return self.catalogue.required_entries if self.is_force else self.entry.required_children

    @property
    def top_selection(self) -> Node:
        """The selection directly in a force that this one is part of."""
        node = self
        while node.parent and not node.parent.is_force:
            node = node.parent
        return node

    def lineage(self) -> Iterator[Node]:
        """Itself, its parent and so on, up to the outermost force."""
        node: Node | None = self
        while node:
            yield node
            node = node.parent

    def walk(self) -> Iterator[Node]:
        """Itself and every selection and force under it."""
        yield self
        for child in self.selections + self.forces:
            yield from child.walk()


def new_selection(entry: Entry, parent: Node, amount: int = 1) -> Node:
    """A selection that is not in the tree yet. Unselected entries are evaluated on one of these."""
    node = Node(entry, parent, parent.catalogue)
    node.force = parent.force
    node.amount = amount
    return node


class Tree:
    """The nodes of one roster, with an index by every id that a condition may ask for."""

    def __init__(self) -> None:
        self.forces: list[Node] = []
        self.cost_limits: dict[str, Amount] = {}
        self.nodes: dict[int, Node] = {}
        self.selections_by_id: dict[str, dict[Node, None]] = {}
        self.forces_by_id: dict[str, dict[Node, None]] = {}
        self.with_relative_modifiers: dict[Node, None] = {}
        self._last_id = 0

    def _siblings(self, node: Node) -> list[Node]:
        if node.parent is None:
            return self.forces
        return node.parent.forces if node.is_force else node.parent.selections

    def _indexes(self, node: Node) -> list[dict[Node, None]]:
        index = self.forces_by_id if node.is_force else self.selections_by_id
        ids = ("any", *node.entry.ids, *(() if node.is_force else node.entry.possible_categories))
        indexes = [index.setdefault(key, {}) for key in ids]
        if RELATIVE in node.entry.definition.modifiers:
            indexes.append(self.with_relative_modifiers)
        return indexes

    def add(self, node: Node) -> Node:
        if len(self.nodes) >= MOST_NODES:
            cause = f"the roster is past the limit of {MOST_NODES:,} selections"
            raise too_big(node.catalogue.place, cause, "Check its numbers and minimums.")
        node.entry.definition.source.spend(1 + len(node.entry.possible_categories) // 8)
        if not node.id:
            node.id = self._last_id = self._last_id + 1
        self.nodes[node.id] = node
        self._siblings(node).append(node)
        for index in self._indexes(node):
            index[node] = None
        return node

    def remove(self, node: Node) -> None:
        self._siblings(node).remove(node)
        for gone in node.walk():
            del self.nodes[gone.id]
            for index in self._indexes(gone):
                index.pop(gone, None)

    def add_copy(self, original: Node, parent: Node | None, *, keep_ids: bool = False) -> Node:
        """Add a copy of a node and all that is under it."""
        if parent is None or original.is_force:
            node = Node(original.entry, parent, original.catalogue)
        else:
            node = new_selection(original.entry, parent, original.amount)
        node.labels = original.labels
        if keep_ids:
            node.id = original.id
        self.add(node)
        for child in original.selections + original.forces:
            self.add_copy(child, node, keep_ids=keep_ids)
        return node

    def copy(self) -> Tree:
        tree = Tree()
        tree.cost_limits = dict(self.cost_limits)
        tree._last_id = self._last_id
        for force in self.forces:
            tree.add_copy(force, None, keep_ids=True)
        return tree
