"""An entry as it is written, before its modifiers act: a link may still add to it or change it."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

from warwright.core.armies.imported import Entry, Profile
from warwright.formats.battlescribe.documents import Document
from warwright.formats.battlescribe.modifiers import Modifier, is_hidden, text_of
from warwright.formats.battlescribe.values import KINDS, ZERO, Element, clean, local


class Limit(NamedTuple):
    """A constraint on how many of an entry its parent may have."""

    id: str
    is_least: bool
    value: int


class RawEntry:
    """A selection entry, a group, a profile, a rule or an info group, with its links followed."""

    # Most elements set few of these, and a default on the class costs nothing to make.
    points: Fraction | None = None
    points_id = ""
    limits: tuple[Limit, ...] = ()
    primary = ""
    categories: tuple[str, ...] = ()
    profiles: tuple[Profile, ...] = ()
    children: tuple[Entry, ...] = ()
    cells: Element | None = None
    description = ""
    missing: frozenset[str] = frozenset()
    """The names of the links in and below it that have no target."""
    size = 1
    """How many parts it has once every link is written out."""
    height = 0

    def __init__(self, element: Element, document: Document) -> None:
        self.element = element
        self.document = document
        self.hidden = element.get("hidden") == "true"
        self.modifiers: list[Modifier] = []

    def extend(self, target: RawEntry) -> None:
        """Make this link stand for its target. A link's own name is often stale, and is unused."""
        self.element = target.element
        self.hidden |= target.hidden
        self.modifiers = target.modifiers + self.modifiers
        if self.points is None:
            self.points, self.points_id = target.points, target.points_id
        self.limits = target.limits + self.limits
        self.primary = self.primary or target.primary
        self.categories = target.categories + self.categories
        self.profiles = target.profiles + self.profiles
        self.children = target.children + self.children
        self.cells, self.description = target.cells, target.description
        self.missing |= target.missing
        self.size += target.size
        self.height = max(self.height, target.height + 1)

    def as_entry(self) -> Entry | None:
        """None if it is hidden."""
        if is_hidden(self.hidden, self.modifiers):
            return None
        get = self.element.get
        name, points, per_model = get("name", ""), self.points or ZERO, ZERO
        limits, primary, categories = self.limits, self.primary, self.categories
        for modifier in self.modifiers:
            field = modifier.field
            if field == self.points_id or field in self.document.points_ids:
                if not modifier.per_model:
                    points = modifier.on_number(points)
                elif modifier.action != "set":
                    per_model += modifier.on_number(ZERO) * modifier.per_model
            elif modifier.per_model:
                continue
            elif field == "name":
                name = modifier.on_text(name)
            elif field == "category":
                primary, categories = self._recategorised(modifier, primary, categories)
            else:
                limits = tuple(_changed(one, modifier) for one in limits)
        least, most = 0, None
        for _, is_least, value in limits:
            if is_least:
                least = max(least, value)
            elif value >= 0 and (most is None or value < most):  # No limit is written as -1.
                most = value
        if categories:
            categories = tuple(dict.fromkeys((primary, *categories) if primary else categories))
        is_group = local(self.element.tag) == "selectionEntryGroup"
        kind = "group" if is_group else KINDS.get(get("type"), "upgrade")
        rest = (least, most, False, categories, self.profiles, self.children, get("id", ""))
        return Entry(clean(name), kind, points, per_model, *rest)

    def as_profiles(self) -> tuple[Profile, ...]:
        """One for a profile or a rule, all that it holds for an info group, none if hidden."""
        modifiers = self.modifiers
        if is_hidden(self.hidden, modifiers):
            return ()
        get, tag = self.element.get, local(self.element.tag)
        if tag == "infoGroup":
            return self.profiles
        name = clean(text_of("name", get("name", ""), modifiers))
        if tag == "rule":
            text = text_of("description", self.description, modifiers)
            return (Profile("Rule", name, {"Description": text.strip()}),)
        cells = {}
        for cell in () if self.cells is None else self.cells:
            # Files from before BattleScribe 2.02 keep the text and the type's name elsewhere.
            text = cell.text or cell.get("value", "")
            if modifiers:
                text = text_of(cell.get("typeId"), text, modifiers)
            cells[clean(cell.get("name", ""))] = text.strip()
        return (Profile(clean(get("typeName") or get("profileTypeName", "")), name, cells),)

    def _recategorised(
        self, modifier: Modifier, primary: str, categories: tuple[str, ...]
    ) -> tuple[str, tuple[str, ...]]:
        found = self.document.find(modifier.value)
        if found is None:
            return primary, categories
        name = clean(found[0].get("name", ""))
        if modifier.action in ("add", "set-primary"):
            return (primary if modifier.action == "add" else name), (*categories, name)
        if modifier.action == "remove":
            categories = tuple(one for one in categories if one != name)
        return ("" if primary == name else primary), categories


def _changed(limit: Limit, modifier: Modifier) -> Limit:
    if limit.id != modifier.field:
        return limit
    return limit._replace(value=int(modifier.on_number(Fraction(limit.value))))
