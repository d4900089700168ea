"""The things that a catalogue defines, each read from its XML once and only when it is needed."""

from __future__ import annotations

from typing import NamedTuple

from warwright.core.errors import quoted, refuse
from warwright.formats.battlescribe.documents import Document
from warwright.formats.battlescribe.values import AGAIN, Element, clean, local
from warwright.rosters.arithmetic import Amount, parse_amount
from warwright.rosters.budget import Budget
from warwright.rosters.lazy import lazy
from warwright.rosters.reading.expressions import (
    RELATIVE,
    Constraint,
    Modifier,
    Source,
    read_modifiers,
)

ENTRY_SECTIONS = ("selectionEntries", "selectionEntryGroups", "entryLinks")
INFO_SECTIONS = ("profiles", "rules", "infoGroups", "infoLinks")

_CHILD_SECTIONS = (*ENTRY_SECTIONS, "forceEntries")
_NO_MODIFIERS: dict[str, list[Modifier]] = {}
_NOTHING: list[Definition] = []
_LINK_TARGETS = {
    "entryLink": ("selectionEntry", "selectionEntryGroup", "entryLink"),
    "infoLink": ("profile", "rule", "infoGroup"),
}


class Characteristic(NamedTuple):
    name: str
    type_id: str
    value: str


class Reader:
    """Makes the definitions of a set of files, which all of its catalogues then share."""

    def __init__(self) -> None:
        self.warnings: dict[str, None] = {}
        self.unlinked: dict[Document, set[str]] = {}
        """The names of each file's links that have no target."""
        self.budget = Budget()
        self._definitions: dict[Element, Definition | None] = {}
        self._sources: dict[Document, Source] = {}

    def source(self, document: Document) -> Source:
        if document not in self._sources:
            self._sources[document] = Source(document.place, self.warnings, self.budget)
        return self._sources[document]

    def read(self, element: Element, document: Document, depth: int = 0) -> Definition | None:
        """An element's definition, or None for a link that leads nowhere."""
        if element in self._definitions:
            return self._definitions[element]
        target = None
        if tags := _LINK_TARGETS.get(local(element.tag)):
            self._definitions[element] = None  # A link that leads back here finds nothing.
            self.source(document).check_depth(element, depth)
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
        self.source = reader.source(document)
        self.target = target
        self.document = document
        self._reader = reader
        get = element.get
        sections: dict[str, Element] = {}
        self._sections = sections
        for section in element:
            sections[local(section.tag)] = section
        self._can_be_required: bool | None = None
        self._is_individual: bool | None = None
        self.own_id = get("id", "")
        self.hidden: bool = get("hidden") == "true" or bool(target and target.hidden)
        self.base: Definition = target.base if target else self
        """What a link leads to in the end. Its name, type and page are those that count."""
        self.id: str = self.base.own_id
        self.name: str = target.name if target else clean(get("name", ""))
        self.type: str = target.type if target else get("type", "")
        self.link_ids: tuple[str, ...] = (self.own_id, *target.link_ids) if target else ()
        self.tag: str = target.tag if target else local(element.tag)
        self.is_group = self.tag == "selectionEntryGroup"
        self.modifiers: dict[str, list[Modifier]] = target.modifiers if target else _NO_MODIFIERS
        """By the field that they change. A link's apply after its target's."""
        if "modifiers" in sections or "modifierGroups" in sections:
            self.source.spend(sum(map(len, self.modifiers.values())) // 4)
            self.modifiers = {field: list(inherited) for field, inherited in self.modifiers.items()}
            for modifier in read_modifiers(element, self.source):
                field = RELATIVE if modifier.affects else modifier.field
                self.modifiers.setdefault(field, []).append(modifier)

    def attribute(self, name: str) -> str:
        return self.base.element.get(name, "")

    def elements(self, *sections: str) -> list[Element]:
        """What its own element holds in these sections, without what a link's target holds."""
        found: list[Element] = []
        for name in sections:
            if name in self._sections:
                found += self._sections[name]
        return found

    def _read(self, sections: tuple[str, ...]) -> list[Definition]:
        found = []
        for name in sections:
            for element in self._sections.get(name, ()):
                if definition := self._reader.read(element, self.document):
                    found.append(definition)
        return found

    @property
    def description(self) -> str:
        element = self.base._sections.get("description")
        return "" if element is None else element.text or ""

    @lazy
    def is_fixed(self) -> bool:
        """Whether a profile or a rule reads the same in any roster: no modifier has a condition."""
        modifiers = (one for field in self.modifiers.values() for one in field)
        return self.tag != "infoGroup" and all(one.size == 1 for one in modifiers)

    @lazy
    def characteristics(self) -> tuple[Characteristic, ...]:
        """A profile's, before any modifier."""
        found = []
        for cell in self.elements("characteristics"):
            # Files from before BattleScribe 2.02 keep the text and the type's name elsewhere.
            text = (cell.text or cell.get("value", "")).strip()
            found.append(Characteristic(clean(cell.get("name", "")), cell.get("typeId", ""), text))
        return tuple(found)

    @property
    def collective(self) -> bool:
        inherited = self.target is not None and self.target.collective
        return inherited or self.element.get("collective") == "true"

    def overridable(self, name: str) -> str:
        """An attribute that a link may give in place of its target's."""
        return self.element.get(name) or (self.attribute(name) if self.target else "")

    @lazy
    def default_member(self) -> str:
        """For a group: the id of its default, before any modifier."""
        return self.overridable("defaultSelectionEntryId")

    @lazy
    def default_amount(self) -> Amount:
        text = self.overridable("defaultAmount")
        return (text and parse_amount(text)) or 0

    @lazy
    def children(self) -> list[Definition]:
        """The entries and groups directly in it. For a force, the forces that it may hold."""
        inherited = self.target.children if self.target else _NOTHING
        if self._sections.keys().isdisjoint(_CHILD_SECTIONS):
            return inherited
        self.source.spend(len(inherited) // 16)
        return inherited + self._read(_CHILD_SECTIONS)

    @lazy
    def info(self) -> list[Definition]:
        """Its profiles, rules and info groups."""
        inherited = self.target.info if self.target else _NOTHING
        if self._sections.keys().isdisjoint(INFO_SECTIONS):
            return inherited
        return inherited + self._read(INFO_SECTIONS)

    @lazy
    def costs(self) -> dict[str, Amount]:
        """By cost type id. A link's cost replaces its target's."""
        costs = dict(self.target.costs) if self.target else {}
        for cost in self._sections.get("costs", ()):
            value = parse_amount(cost.get("value") or "0")
            if value is None:
                cause = f"the cost {quoted(cost.get('value'))} is not a number"
                raise refuse(self.source.at(cost), cause, AGAIN)
            costs[cost.get("typeId", "")] = value
        return costs

    @lazy
    def constraints(self) -> list[Constraint]:
        if "constraints" not in self._sections:
            return self.target.constraints if self.target else []
        own = [Constraint(one, self.source, self.own_id) for one in self._sections["constraints"]]
        return self.target.constraints + own if self.target else own

    @lazy
    def categories(self) -> dict[str, bool]:
        """The ids of its categories before any modifier, each with whether it is primary."""
        if "categoryLinks" not in self._sections:
            return self.target.categories if self.target else {}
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

    @lazy
    def minimums(self) -> list[Constraint]:
        """Its constraints that ask for something, or that a modifier could make ask."""
        self.source.spend(len(self.constraints) // 16)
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

    @lazy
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
