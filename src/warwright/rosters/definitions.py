"""The things that a catalogue defines, each read from its XML once and only when it is needed."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from warwright.core.errors import quoted, refuse
from warwright.formats.battlescribe.documents import Document
from warwright.formats.battlescribe.values import AGAIN, Element, clean, local
from warwright.rosters.arithmetic import Amount, parse_amount
from warwright.rosters.expressions import Constraint, Modifier, Source, read_modifiers

ENTRY_SECTIONS = ("selectionEntries", "selectionEntryGroups", "entryLinks")
INFO_SECTIONS = ("profiles", "rules", "infoGroups", "infoLinks")

_LINK_TARGETS = {
    "entryLink": ("selectionEntry", "selectionEntryGroup", "entryLink"),
    "infoLink": ("profile", "rule", "infoGroup"),
}


class Reader:
    """Makes the definitions of a set of files, which all of its catalogues then share."""

    def __init__(self) -> None:
        self.warnings: dict[str, None] = {}
        self.unlinked: dict[Document, set[str]] = {}
        """The names of each file's links that have no target."""
        self._definitions: dict[Element, Definition | None] = {}

    def read(self, element: Element, document: Document, depth: int = 0) -> Definition | None:
        """An element's definition, or None for a link that leads nowhere."""
        if element in self._definitions:
            return self._definitions[element]
        self._definitions[element] = None  # A link that leads back here finds nothing.
        target = None
        if tags := _LINK_TARGETS.get(local(element.tag)):
            Source(document.place, self.warnings).check_depth(element, depth)
            found = document.find(element.get("targetId", ""))
            if found and local(found[0].tag) in tags:
                target = self.read(*found, depth + 1)
            if target is None:
                name = clean(element.get("name") or element.get("targetId", ""))
                self.unlinked.setdefault(document, set()).add(name)
                return None
        definition = self._definitions[element] = Definition(element, document, self, target)
        return definition


class Definition:
    """An entry, group, force, category, profile or rule, or a link merged with its target."""

    def __init__(
        self, element: Element, document: Document, reader: Reader, target: Definition | None = None
    ) -> None:
        self.element = element
        self.source = Source(document.place, reader.warnings)
        self.target = target
        self.document = document
        self._reader = reader
        self._sections = {local(section.tag): section for section in element}
        self._can_be_required: bool | None = None
        self._is_individual: bool | None = None
        get = element.get
        self.own_id = get("id", "")
        self.hidden: bool = get("hidden") == "true" or (target is not None and target.hidden)
        self.base: Definition = target.base if target else self
        """What a link leads to in the end. Its name, type and page are those that count."""
        self.id: str = self.base.own_id
        self.link_ids: tuple[str, ...] = (self.own_id, *target.link_ids) if target else ()
        self.tag: str = target.tag if target else local(element.tag)
        self.is_group = self.tag == "selectionEntryGroup"

    def attribute(self, name: str) -> str:
        return self.base.element.get(name, "")

    def elements(self, *sections: str) -> Iterator[Element]:
        """What its own element holds in these sections, without what a link's target holds."""
        for name in sections:
            if name in self._sections:
                yield from self._sections[name]

    def _read(self, *sections: str) -> list[Definition]:
        found = (self._reader.read(one, self.document) for one in self.elements(*sections))
        return [definition for definition in found if definition]

    @cached_property
    def name(self) -> str:
        return clean(self.attribute("name"))

    @property
    def description(self) -> str:
        element = self.base._sections.get("description")
        return "" if element is None else element.text or ""

    @property
    def collective(self) -> bool:
        inherited = self.target is not None and self.target.collective
        return inherited or self.element.get("collective") == "true"

    def overridable(self, name: str) -> str:
        """An attribute that a link may give in place of its target's."""
        return self.element.get(name) or self.attribute(name)

    @cached_property
    def default_amount(self) -> Amount:
        return parse_amount(self.overridable("defaultAmount")) or 0

    @cached_property
    def children(self) -> list[Definition]:
        """The entries and groups directly in it. For a force, the forces that it may hold."""
        inherited = self.target.children if self.target else []
        return inherited + self._read(*ENTRY_SECTIONS, "forceEntries")

    @cached_property
    def info(self) -> list[Definition]:
        """Its profiles, rules and info groups."""
        return (self.target.info if self.target else []) + self._read(*INFO_SECTIONS)

    @cached_property
    def costs(self) -> dict[str, Amount]:
        """By cost type id. A link's cost replaces its target's."""
        costs = dict(self.target.costs) if self.target else {}
        for cost in self.elements("costs"):
            value = parse_amount(cost.get("value") or "0")
            if value is None:
                cause = f"the cost {quoted(cost.get('value'))} is not a number"
                raise refuse(self.source.at(cost), cause, AGAIN)
            costs[cost.get("typeId", "")] = value
        return costs

    @cached_property
    def constraints(self) -> list[Constraint]:
        own = [Constraint(one, self.source, self.own_id) for one in self.elements("constraints")]
        return self.target.constraints + own if self.target else own

    @cached_property
    def modifiers(self) -> dict[str, list[Modifier]]:
        """By the field that they change. A link's apply after its target's."""
        modifiers = self.target.modifiers if self.target else {}
        if "modifiers" in self._sections or "modifierGroups" in self._sections:
            modifiers = {field: list(inherited) for field, inherited in modifiers.items()}
            for modifier in read_modifiers(self.element, self.source):
                modifiers.setdefault(modifier.element.get("field", ""), []).append(modifier)
        return modifiers

    @cached_property
    def categories(self) -> dict[str, bool]:
        """The ids of its categories before any modifier, each with whether it is primary."""
        own = {
            link.get("targetId", ""): link.get("primary") == "true"
            for link in self.elements("categoryLinks")
        }
        if not self.target:
            return own
        if any(own.values()):
            return dict.fromkeys(self.target.categories, False) | own
        return self.target.categories | {k: self.target.categories.get(k, False) for k in own}

    def category_link_name(self, category_id: str) -> str:
        """What its link calls a category, which is all there is if the game system is missing."""
        for link in self.elements("categoryLinks"):
            if link.get("targetId") == category_id:
                return clean(link.get("name", ""))
        return self.target.category_link_name(category_id) if self.target else ""

    @cached_property
    def minimums(self) -> list[Constraint]:
        """Its constraints that ask for something, or that a modifier could make ask."""
        return [
            constraint
            for constraint in self.constraints
            if constraint.is_minimum and (constraint.value > 0 or constraint.id in self.modifiers)
        ]

    def can_be_required(self, depth: int = 0) -> bool:
        """Whether it, or a member of this group, can have a minimum or a default amount.

        Most options cannot, so making default selections and validating pass them over.
        """
        if self._can_be_required is None:
            self.source.check_depth(self.element, depth)
            self._can_be_required = False  # This ends a loop of links.
            self._can_be_required = bool(
                self.minimums
                or self.default_amount
                or "defaultAmount" in self.modifiers
                or (self.is_group and any(c.can_be_required(depth + 1) for c in self.children))
            )
        return self._can_be_required

    @cached_property
    def required_children(self) -> list[Definition]:
        return [child for child in self.children if child.can_be_required()]

    def is_individual(self, depth: int = 0) -> bool:
        """Whether two of it can be equipped differently, so that each is its own selection."""
        if self._is_individual is None:
            self.source.check_depth(self.element, depth)
            self._is_individual = False  # This ends a loop of links.
            self._is_individual = any(
                not (child.is_group or child.collective or child.hidden)
                or child.is_individual(depth + 1)
                for child in self.children
            )
        return self._is_individual
