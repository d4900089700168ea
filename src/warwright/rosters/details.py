"""A force's or selection's profiles, rules and categories, as its modifiers leave them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from warwright.formats.battlescribe.values import clean
from warwright.rosters.definitions import Definition
from warwright.rosters.interpreter import Interpreter
from warwright.rosters.nodes import Node, new_selection


@dataclass(frozen=True)
class Characteristic:
    name: str
    type_id: str
    value: str


@dataclass(frozen=True)
class RosterProfile:
    id: str
    name: str
    type_id: str
    type_name: str
    characteristics: tuple[Characteristic, ...]
    page: str
    publication_id: str

    @property
    def values(self) -> dict[str, str]:
        """The characteristics by name."""
        return {one.name: one.value for one in self.characteristics}


@dataclass(frozen=True)
class RosterRule:
    id: str
    name: str
    description: str
    page: str
    publication_id: str


@dataclass(frozen=True)
class Category:
    id: str
    name: str
    primary: bool = False


def profiles(interpreter: Interpreter, node: Node) -> Iterator[RosterProfile]:
    for profile in _shown(interpreter, node, "profile"):
        characteristics = []
        for cell in profile.base.elements("characteristics"):
            type_id = cell.get("typeId", "")
            value = interpreter.text(node, type_id, (cell.text or "").strip(), profile)
            characteristics.append(Characteristic(clean(cell.get("name", "")), type_id, value))
        yield RosterProfile(
            id=profile.id,
            name=clean(interpreter.text(node, "name", profile.name, profile)),
            type_id=profile.attribute("typeId"),
            type_name=clean(profile.attribute("typeName")),
            characteristics=tuple(characteristics),
            page=interpreter.text(node, "page", profile.attribute("page"), profile),
            publication_id=profile.attribute("publicationId"),
        )


def rules(interpreter: Interpreter, node: Node) -> Iterator[RosterRule]:
    for rule in _shown(interpreter, node, "rule"):
        yield RosterRule(
            id=rule.id,
            name=clean(interpreter.text(node, "name", rule.name, rule)),
            description=interpreter.text(node, "description", rule.description, rule),
            page=interpreter.text(node, "page", rule.attribute("page"), rule),
            publication_id=rule.attribute("publicationId"),
        )


def _shown(interpreter: Interpreter, node: Node, tag: str) -> Iterator[Definition]:
    """A node's profiles or rules that are not hidden, with those in its info groups."""
    waiting = node.entry.definition.info + (node.catalogue.info if node.is_force else [])
    seen = set()  # Info groups may link to each other in a loop.
    for definition in waiting:
        wanted = definition.tag in (tag, "infoGroup") and definition not in seen
        if wanted and not interpreter.hides(node, definition):
            seen.add(definition)
            if definition.tag == tag:
                yield definition
            else:
                waiting += definition.info


def categories(interpreter: Interpreter, node: Node) -> Iterator[Category]:
    """A selection's categories, or those under which a force lists its selections."""
    if node.is_force:
        for entry in node.catalogue.force_categories(node.entry).values():
            yield Category(entry.id, interpreter.name(new_selection(entry, node)))
        return
    primary = interpreter.primary_category(node)
    for category_id in node.entry.possible_categories:
        definition = node.catalogue.category(category_id)
        if definition and interpreter.has_category(node, category_id):
            name = interpreter.text(node, "name", definition.name, definition)
            yield Category(category_id, name, category_id == primary)
