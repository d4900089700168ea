"""A force's or selection's profiles, rules and categories, as its modifiers leave them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from warwright.formats.battlescribe.values import clean
from warwright.rosters.nodes import Node, new_selection
from warwright.rosters.reading.definitions import Characteristic, Definition
from warwright.rosters.running.interpreter import Interpreter, modified_text
from warwright.rosters.running.relative import changes_to, has_relative


class RosterProfile(NamedTuple):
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


class RosterRule(NamedTuple):
    id: str
    name: str
    description: str
    page: str
    publication_id: str


class Category(NamedTuple):
    id: str
    name: str
    primary: bool = False


def profiles_and_rules(
    interpreter: Interpreter, node: Node
) -> Iterator[RosterProfile | RosterRule]:
    """Those of a node that are not hidden, with those in its info groups."""
    return (read(interpreter, node, one) for one in shown(interpreter, node))


def read(interpreter: Interpreter, node: Node, info: Definition) -> RosterProfile | RosterRule:
    return (_profile if info.tag == "profile" else _rule)(interpreter, node, info)


def shown(interpreter: Interpreter, node: Node) -> Iterator[Definition]:
    """The definitions of a node's `profiles_and_rules`."""
    waiting = node.entry.definition.info + (node.catalogue.info if node.is_force else [])
    seen = set()  # Info groups may link to each other in a loop.
    for definition in waiting:
        definition.source.spend()
        # A rule may be linked twice, with another parameter each time.
        key = definition if definition.modifiers else definition.base
        if key in seen or interpreter.hides(node, definition):
            continue
        seen.add(key)
        if definition.tag in ("profile", "rule"):
            yield definition
        else:
            waiting += definition.info


def _profile(interpreter: Interpreter, node: Node, profile: Definition) -> RosterProfile:
    type_name = clean(profile.attribute("typeName") or profile.attribute("profileTypeName"))
    name, characteristics = profile.name, profile.base.characteristics
    profile.source.spend(len(characteristics) // 8)
    relative = changes_to(interpreter, node, type_name) if has_relative(interpreter, node) else []

    def modified(field: str, text: str) -> str:
        text = interpreter.text(node, field, text, profile)
        for modifier, times in relative:
            if modifier.field == field:
                text = modified_text(text, modifier, times)
        return text

    if profile.modifiers or relative:
        name = clean(modified("name", name))
        characteristics = tuple(
            one._replace(value=modified(one.type_id, one.value))
            if relative or one.type_id in profile.modifiers
            else one
            for one in characteristics
        )
    return RosterProfile(
        id=profile.id,
        name=name,
        type_id=profile.attribute("typeId"),
        type_name=type_name,
        characteristics=characteristics,
        page=interpreter.text(node, "page", profile.attribute("page"), profile),
        publication_id=profile.attribute("publicationId"),
    )


def _rule(interpreter: Interpreter, node: Node, rule: Definition) -> RosterRule:
    return RosterRule(
        id=rule.id,
        name=clean(interpreter.text(node, "name", rule.name, rule)),
        description=interpreter.text(node, "description", rule.description, rule),
        page=interpreter.text(node, "page", rule.attribute("page"), rule),
        publication_id=rule.attribute("publicationId"),
    )


def categories(interpreter: Interpreter, node: Node) -> Iterator[Category]:
    """A selection's categories, or those under which a force lists its selections."""
    if node.is_force:
        for entry in node.catalogue.force_categories(node.entry).values():
            yield Category(entry.id, interpreter.name(new_selection(entry, node)))
        return
    primary = interpreter.primary_category(node)
    for category_id in node.entry.possible_categories:
        if not interpreter.has_category(node, category_id):
            continue
        if definition := node.catalogue.category(category_id):
            name = interpreter.text(node, "name", definition.name, definition)
        else:
            name = node.entry.definition.category_link_name(category_id)
        if name:
            yield Category(category_id, name, category_id == primary)
