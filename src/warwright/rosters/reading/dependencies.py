"""Which selections an entry's profiles, prices and minimums wait on, told without running them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from warwright.rosters.reading.definitions import Definition
from warwright.rosters.reading.entries import Entry
from warwright.rosters.reading.expressions import (
    COMPARISONS,
    RELATIVE,
    ConditionGroup,
    LocalGroup,
    Modifier,
    Query,
)

_NONE: frozenset[str] = frozenset()


class Dependencies:
    def __init__(self, points_ids: Sequence[str]) -> None:
        self._points_ids = points_ids
        self._counted: dict[Definition, frozenset[str]] = {}

    def counted_by(self, definition: Definition, depth: int = 0) -> frozenset[str]:
        """The ids of the selections that can change it, or anything under it."""
        if (known := self._counted.get(definition)) is not None:
            return known
        if not (definition.modifiers or definition.info or definition.children):
            return _NONE
        definition.source.check_depth(definition.element, depth)
        self._counted[definition] = ids = _NONE  # This ends a loop of links.
        if definition.modifiers:
            ids = _counted(self._modifiers(definition))
        for inner in (*definition.info, *definition.children):
            if more := self.counted_by(inner, depth + 1):
                ids |= more
        self._counted[definition] = ids
        return ids

    def _modifiers(self, definition: Definition) -> list[Modifier]:
        fields = list(definition.modifiers)
        if definition.tag.startswith("selectionEntry"):
            fields = [
                RELATIVE,
                *self._points_ids,
                *(constraint.id for constraint in definition.minimums),
            ]
            # An entry that is revealed is then selected, if it has a minimum.
            if definition.minimums:
                fields.append("hidden")
        return [modifier for field in fields for modifier in definition.modifiers.get(field, ())]


def counted_to_bar(definition: Definition) -> frozenset[str]:
    """The ids of the selections that can hide it or change its maximum."""
    fields = ["hidden", *(one.id for one in definition.constraints if one.is_maximum)]
    return _counted(one for field in fields for one in definition.modifiers.get(field, ()))


def _counted(modifiers: Iterable[Modifier]) -> frozenset[str]:
    requirements = (group for modifier in modifiers for group in modifier.requirements or ())
    return frozenset(each for group in requirements for each in _counted_in(group))


def waits_on(entry: Entry, field: str, value: str | None = None) -> set[str]:
    """The ids that are counted by the modifiers of one field, of an entry and of its groups.

    With a `value`, only the modifiers that have that value are looked at.
    """
    definitions = (one.definition for one in (entry, *entry.groups))
    modifiers = (one for each in definitions for one in each.modifiers.get(field, ()))
    return set(_counted(one for one in modifiers if value in (None, one.value)))


def _counted_in(test: Query | ConditionGroup) -> Iterator[str]:
    if isinstance(test, ConditionGroup):
        for inner in test.conditions:
            if isinstance(inner, ConditionGroup) or inner.type in COMPARISONS:
                yield from _counted_in(inner)
        for repeat in test.repeats:
            yield from _counted_in(repeat)
    elif isinstance(test, LocalGroup):
        yield from (one.child_id for one in test.filter.conditions if isinstance(one, Query))
    else:
        yield test.scope if test.child_id == "any" else test.child_id
