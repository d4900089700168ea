"""An entry at one place in a catalogue's tree. The tree is unfolded only as far as it is used."""

from __future__ import annotations

from collections.abc import Iterator

from warwright.core.errors import quoted, too_big
from warwright.rosters.lazy import lazy
from warwright.rosters.reading.definitions import Definition
from warwright.rosters.reading.expressions import CHECK_THE_FILE

MOST_PARTS = 100_000
"""How many entries a top-level entry may unfold to. Links to links multiply quickly."""


class Entry:
    """Something that can be selected, a group of such things, a kind of force, or a category.

    A shared definition gives a separate entry wherever it is linked.
    """

    def __init__(self, definition: Definition, parent: Entry | None = None) -> None:
        self.definition = definition
        self.parent = parent
        self.id = definition.id
        self.name = definition.name
        """Its name before any modifier."""
        self.type = definition.type
        """Usually "unit", "model" or "upgrade". A group, a force or a category has none."""
        self.is_group = definition.is_group
        self.link_ids: tuple[str, ...] = definition.link_ids
        self.groups: tuple[Entry, ...] = ()
        """The groups between it and the entry that holds it, from the outermost."""
        self._top: Entry = parent._top if parent else self
        self._depth: int = parent._depth + 1 if parent else 0
        self._parts = 0
        self._children: dict[Definition, Entry | None] = {}
        if parent:
            self.link_ids = parent.link_ids + self.link_ids
            if parent.is_group:
                self.groups = (*parent.groups, parent)

    def __repr__(self) -> str:
        return f"<Entry {self.name!r} {self.path}>"

    @property
    def path(self) -> str:
        """Its `entryId` in a saved roster: each link on the way to it, then its own id."""
        return "::".join((*self.link_ids, self.id))

    def covers(self, other: Entry) -> bool:
        """Whether `other` is this very entry, or a member of this very group."""
        return other is self or self in other.groups

    @lazy
    def ids(self) -> frozenset[str]:
        """What a condition may call a selection of it, apart from its categories."""
        ids = {self.id, self.type, *self.definition.link_ids}
        for group in self.groups:
            ids.update((group.id, *group.definition.link_ids))
        return frozenset(ids)

    @lazy
    def possible_categories(self) -> dict[str, None]:
        """The id of every category that it or its groups have, or that a modifier could give."""
        ids: dict[str, None] = dict.fromkeys(self.definition.categories)
        for modifier in self.definition.modifiers.get("category", ()):
            ids[modifier.value] = None
        return ids | self.groups[-1].possible_categories if self.groups else ids

    @lazy
    def children(self) -> list[Entry]:
        """The entries and groups directly in it."""
        return self._unfold(self.definition.children)

    @lazy
    def required_children(self) -> list[Entry]:
        """Those of its children that can have a minimum or a default."""
        return self._unfold(self.definition.required_children)

    def _unfold(self, definitions: list[Definition]) -> list[Entry]:
        for definition in definitions:
            if definition not in self._children:
                self._children[definition] = self._new_child(definition)
        return [child for one in definitions if (child := self._children[one])]

    def _new_child(self, definition: Definition) -> Entry | None:
        source, element = definition.source, definition.element
        ancestor: Entry | None = self if definition.target else None
        while ancestor:
            if ancestor.definition.base is definition.base:
                name = quoted(definition.name)
                source.warn(element, f"left out a link that puts {name} inside itself")
                return None
            ancestor = ancestor.parent
        source.check_depth(element, self._depth + 1)
        source.spend()
        self._top._parts += 1
        if self._top._parts > MOST_PARTS:
            name = quoted(self._top.name)
            cause = f"with its links followed, {name} is past the limit of {MOST_PARTS:,} parts"
            raise too_big(source.at(element), cause, CHECK_THE_FILE)
        return Entry(definition, self)


def without_groups(entries: list[Entry]) -> Iterator[Entry]:
    """These entries, with each group replaced by its members."""
    for entry in entries:
        if entry.is_group:
            yield from without_groups(entry.children)
        else:
            yield entry
