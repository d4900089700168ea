"""Following links. What several links point to is read once, and the result is shared."""

from __future__ import annotations

from fractions import Fraction

from warwright.core.armies.imported import Entry, Profile
from warwright.core.errors import LimitError, quoted, refuse, too_big
from warwright.formats.battlescribe.documents import Document
from warwright.formats.battlescribe.drafts import Limit, RawEntry
from warwright.formats.battlescribe.modifiers import unconditional
from warwright.formats.battlescribe.values import AGAIN, Element, clean, is_points, local, number

DEEPEST = 40
"""Entries and links within one another."""
MOST_PARTS = 100_000
"""Entries, profiles, constraints and modifiers in one entry, with every link written out."""

ENTRIES = ("selectionEntries", "selectionEntryGroups", "entryLinks")
_INFOS = ("profiles", "rules", "infoGroups", "infoLinks")
_TARGETS = {
    "entryLink": ("selectionEntry", "selectionEntryGroup"),
    "infoLink": ("profile", "rule", "infoGroup"),
}


class LinkResolver:
    def __init__(self) -> None:
        self._targets: dict[Element, RawEntry] = {}
        self._entries: dict[RawEntry, Entry | None] = {}
        self._profiles: dict[RawEntry, tuple[Profile, ...]] = {}
        self._following: list[Element] = []

    def top(self, element: Element, document: Document) -> RawEntry:
        """A parent for one top-level entry. It has no child if the entry is hidden or missing."""
        holder = RawEntry(document.root, document)
        self._add_entries(holder, [element], 0)
        return holder

    def _add_entries(self, parent: RawEntry, section: Element | list[Element], depth: int) -> None:
        default = parent.element.get("defaultSelectionEntryId")
        entries = []
        for element in section:
            if (draft := self._child(parent, element, depth)) is None:
                continue
            if draft.element is element:
                entry = draft.as_entry()
            elif draft in self._entries:
                entry = self._entries[draft]
            else:
                entry = self._entries[draft] = draft.as_entry()
            if entry is not None:
                is_default = default and default in (element.get("id"), entry.id)
                entries.append(entry._replace(default=True) if is_default else entry)
        parent.children += tuple(entries)

    def _add_profiles(self, parent: RawEntry, section: Element, depth: int) -> None:
        profiles: list[Profile] = []
        for element in section:
            if (draft := self._child(parent, element, depth)) is None:
                continue
            if draft.element is element:
                profiles += draft.as_profiles()
            elif draft in self._profiles:
                profiles += self._profiles[draft]
            else:
                profiles += self._profiles.setdefault(draft, draft.as_profiles())
        parent.profiles += tuple(profiles)

    def _child(self, parent: RawEntry, element: Element, depth: int) -> RawEntry | None:
        """The draft of an element or of what it links to, counted towards its parent's limits."""
        document = parent.document
        kinds = _TARGETS.get(local(element.tag))
        if kinds is None:
            draft = self._read(element, document, depth + 1)
        else:
            found = document.find(element.get("targetId", ""))
            if found is None or local(found[0].tag) not in kinds:
                parent.missing |= {clean(element.get("name") or element.get("targetId", ""))}
                _grow(parent, 100)  # Its name is copied to every parent, so it counts for more.
                return None
            draft = self._target(*found, depth + 1)
            if len(element) or element.get("hidden") == "true":
                target, draft = draft, self._read(element, document, depth + 1)
                draft.extend(target)
        if draft.height >= parent.height:
            parent.height = draft.height + 1
            if parent.height > DEEPEST:
                raise _too_deep(element, document)
        if draft.missing:
            parent.missing |= draft.missing
        _grow(parent, draft.size)
        return draft

    def _target(self, element: Element, document: Document, depth: int) -> RawEntry:
        if draft := self._targets.get(element):
            return draft
        if element in self._following:
            cycle = [*self._following[self._following.index(element) :], element]
            names = " to ".join(quoted(clean(one.get("name", ""))) for one in cycle)
            cause = f"its links form a cycle ({names})"
            raise refuse(document.at(element), cause, "Remove one of these links.")
        self._following.append(element)
        draft = self._targets[element] = self._read(element, document, depth)
        self._following.pop()
        return draft

    def _read(self, element: Element, document: Document, depth: int) -> RawEntry:
        if depth > DEEPEST:
            raise _too_deep(element, document)
        draft = RawEntry(element, document)
        for section in element:
            tag = local(section.tag)
            if tag == "characteristics":
                draft.cells = section
            elif tag == "costs":
                _add_cost(draft, section)
            elif tag == "constraints":
                _add_limits(draft, section)
            elif tag in _INFOS:
                self._add_profiles(draft, section, depth)
            elif tag in ENTRIES:
                self._add_entries(draft, section, depth)
            elif tag in ("modifiers", "modifierGroups"):
                _add_modifiers(draft, section)
            elif tag == "categoryLinks":
                _add_categories(draft, section)
            elif tag == "description":
                draft.description = section.text or ""
        return draft


def _add_cost(draft: RawEntry, section: Element) -> None:
    for cost in section:
        if is_points(cost.get("name", "")) or cost.get("typeId") in draft.document.points_ids:
            draft.points, draft.points_id = _value(cost, draft), cost.get("typeId", "")
            return


def _add_limits(draft: RawEntry, section: Element) -> None:
    for limit in section:
        get = limit.get
        scope, kind = get("scope"), get("type")
        if scope in ("roster", "force") or get("field") != "selections":
            continue
        if scope != "parent":  # The parent may also be named by its id.
            parent = next(draft.element.iterancestors("{*}selectionEntry"), None)
            if parent is None or parent.get("id") != scope:
                continue
        if kind in ("min", "max") and get("percentValue") != "true":
            draft.limits += (Limit(get("id", ""), kind == "min", int(_value(limit, draft))),)
            _grow(draft, len(draft.limits))


def _add_modifiers(draft: RawEntry, section: Element) -> None:
    for modifier in unconditional(section, draft.document):
        draft.modifiers.append(modifier)
        # Each may act on what all the earlier ones left, so a long run counts for more.
        _grow(draft, len(draft.modifiers))


def _add_categories(draft: RawEntry, section: Element) -> None:
    names = []
    for link in section:
        found = draft.document.find(link.get("targetId", ""))
        names.append(clean((found[0] if found else link).get("name", "")))
        if link.get("primary") == "true":
            draft.primary = names[-1]
    draft.categories += tuple(names)
    _grow(draft, len(names))


def _value(element: Element, draft: RawEntry) -> Fraction:
    text = element.get("value") or "0"
    value = number(text)
    if value is None:
        cause = f"the {local(element.tag)} {quoted(text)} is not a number"
        raise refuse(draft.document.at(element), cause, AGAIN)
    return value


def _grow(draft: RawEntry, parts: int) -> None:
    draft.size += parts
    if draft.size > MOST_PARTS:
        name = quoted(clean(draft.element.get("name", "")))
        cause = f"with its links followed, {name} is past the limit of {MOST_PARTS:,} parts"
        raise too_big(draft.document.at(draft.element), cause, "Check that it is the right file.")


def _too_deep(element: Element, document: Document) -> LimitError:
    cause = f"its entries and links are nested past the limit of {DEEPEST} deep"
    return too_big(document.at(element), cause, "Check that it is the right file.")
