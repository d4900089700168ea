"""Which selections an entry's profiles, prices and minimums wait on, told without running them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from warwright.rosters.definitions import Definition
from warwright.rosters.entries import Entry
from warwright.rosters.expressions import COMPARISONS, ConditionGroup, Modifier, Query

_NONE: frozenset[str] = frozenset()


class Dependencies:
    def __init__(self, points_ids: Sequence[str]) -> None:
        self._points_ids = points_ids
        self._counted: dict[Definition, frozenset[str]] = {}

    def affects(self, option: Entry, other: Entry) -> bool:
        """Whether selecting `option` can change `other`, or anything under it."""
        counted = self._counted_by(other.definition, 0)
        return bool(counted) and not (
            counted.isdisjoint(option.ids) and counted.isdisjoint(option.possible_categories)
        )

    def _counted_by(self, definition: Definition, depth: int) -> frozenset[str]:
        if (known := self._counted.get(definition)) is not None:
            return known
        definition.source.check_depth(definition.element, depth)
        self._counted[definition] = ids = _NONE  # This ends a loop of links.
        if definition.modifiers:
            requirements = (
                g for one in self._modifiers(definition) for g in one.requirements or ()
            )
            ids = frozenset(each for group in requirements for each in _counted_in(group))
        for inner in (*definition.info, *definition.children):
            if more := self._counted_by(inner, depth + 1):
                ids |= more
        self._counted[definition] = ids
        return ids

    def _modifiers(self, definition: Definition) -> list[Modifier]:
        fields = list(definition.modifiers)
        if definition.tag.startswith("selectionEntry"):
            fields = [*self._points_ids, *(constraint.id for constraint in definition.minimums)]
            # An entry that is revealed is then selected, if it has a minimum.
            if definition.minimums:
                fields.append("hidden")
        return [modifier for field in fields for modifier in definition.modifiers.get(field, ())]


def _counted_in(test: Query | ConditionGroup) -> Iterator[str]:
    if isinstance(test, ConditionGroup):
        for inner in test.conditions:
            if isinstance(inner, ConditionGroup) or inner.type in COMPARISONS:
                yield from _counted_in(inner)
        for repeat in test.repeats:
            yield from _counted_in(repeat)
    else:
        yield test.scope if test.child_id == "any" else test.child_id
