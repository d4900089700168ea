"""A catalogue's constraints, conditions, repeats and modifiers, read from their XML."""

from __future__ import annotations

import copy
import math
import operator
from collections.abc import Callable, Iterator
from typing import NamedTuple

from warwright.core.errors import quoted, too_big
from warwright.formats.battlescribe.values import Element, local
from warwright.rosters.arithmetic import (
    NUMBER_OPERATIONS,
    TEXT_OPERATIONS,
    Amount,
    parse_amount,
)
from warwright.rosters.budget import Budget
from warwright.rosters.lazy import lazy

DEEPEST = 40
LIMIT_PREFIX = "limit::"
RELATIVE = "affects"
"""Stands for the field of a modifier that changes other selections' profiles."""
CHECK_THE_FILE = "Check that it is the right file."

COMPARISONS: dict[str, Callable[[Amount, Amount], bool]] = {
    "atLeast": operator.ge,
    "atMost": operator.le,
    "equalTo": operator.eq,
    "notEqualTo": operator.ne,
    "greaterThan": operator.gt,
    "lessThan": operator.lt,
}
GROUP_COMPARISONS: dict[str, Callable[[Amount, Amount], bool]] = {
    "greater": operator.gt,
    "greaterOrEqual": operator.ge,
    "less": operator.lt,
    "lessOrEqual": operator.le,
    "equal": operator.eq,
    "notEqual": operator.ne,
}
GROUP_OPERATIONS = {"add": "increment", "subtract": "decrement", "min": "ceil", "max": "floor"} | {
    name: name for name in ("multiply", "divide", "modulo", "power")
}
"""The groups that compute a number, each with the type of modifier that does the same."""
_GROUPS = {"and", "or", "not", "count", *GROUP_COMPARISONS, *GROUP_OPERATIONS}
_STEPS = frozenset(("self", "entries", "group", "recursive", "forces"))
_CONDITIONS = {*COMPARISONS, "instanceOf", "notInstanceOf", "always", "never", "before"}
_CATEGORY_OPERATIONS = {"add", "remove", "set-primary", "unset-primary"}
_OPERATIONS = NUMBER_OPERATIONS | TEXT_OPERATIONS | _CATEGORY_OPERATIONS


def attributes_of(element: Element) -> dict[str, str]:
    """Fetching them all at once is faster than asking lxml for each."""
    return dict(element.items())  # type: ignore[arg-type]


class Source:
    """The file that an element is from, and where to report what cannot be used in it."""

    def __init__(self, place: str, warnings: dict[str, None], budget: Budget) -> None:
        self.place = place
        self._warnings = warnings
        self._budget = budget

    def spend(self, steps: int = 1) -> None:
        """A step is about the work of making one selection or testing one condition."""
        budget = self._budget
        budget.spent += steps
        if budget.spent > budget.most:
            cause = "with its links, minimums and modifiers run, is past the limit of work"
            raise too_big(self.place, f"{cause} for its size", CHECK_THE_FILE)

    def at(self, element: Element) -> str:
        return f"{self.place}, line {element.sourceline}"

    def warn(self, element: Element, cause: str) -> None:
        self._warnings[f"{self.at(element)}: {cause}."] = None

    def check_depth(self, element: Element, depth: int) -> None:
        if depth > DEEPEST:
            cause = f"its entries and links are nested past the limit of {DEEPEST} deep"
            raise too_big(self.at(element), cause, CHECK_THE_FILE)


class Query:
    """Something to count, and where. A condition, a repeat and a constraint each hold one."""

    def __init__(self, element: Element, source: Source) -> None:
        get = attributes_of(element).get
        self.source = source
        self.id = get("id", "")
        self.type = get("type", "")
        self.field = get("field") or "selections"
        """What is counted: "selections", "forces", a cost type's id, or "limit::" and that id."""
        self.scope = get("scope", "parent")
        self.child_id = get("childId", "")
        self.shared = get("shared") != "false"
        self.percent = get("percentValue") == "true"
        self.child_selections = get("includeChildSelections") == "true"
        self.child_forces = get("includeChildForces") == "true"
        value = parse_amount(get("value", "0"))
        if value is None:
            source.warn(element, f"{quoted(get('value'))} is not a number, and is read as 0")
        self.value: Amount = value or 0


class Constraint(Query):
    def __init__(self, element: Element, source: Source, owner_id: str) -> None:
        super().__init__(element, source)
        self.owner_id = owner_id
        """The id of the entry or link on which it is written."""
        self.is_minimum = self.type in ("min", "exactly")
        self.is_maximum = self.type in ("max", "exactly")

    @lazy
    def at_any_depth(self) -> Constraint:
        """The same constraint, counting child selections too."""
        deep = copy.copy(self)
        deep.child_selections = True
        return deep


class Repeat(Query):
    def __init__(self, element: Element, source: Source) -> None:
        super().__init__(element, source)
        self.repeats = int(parse_amount(element.get("repeats", "1")) or 0)
        self.round_up = element.get("roundUp") == "true"


class LocalGroup(Query):
    """A condition that counts only the selections for which its own conditions hold."""

    def __init__(self, element: Element, source: Source, depth: int) -> None:
        super().__init__(element, source)
        self.filter: ConditionGroup = ConditionGroup(element, source, "and", depth)


class ConditionGroup:
    """Conditions joined in one way, such as by "or". A modifier's own are joined by "and"."""

    def __init__(self, element: Element, source: Source, joined_by: str, depth: int = 0) -> None:
        source.check_depth(element, depth)
        self.joined_by = joined_by
        self.conditions: list[Query | ConditionGroup] = []
        self.repeats: list[Repeat] = []
        self.understood: bool = joined_by in _GROUPS
        if joined_by == "count":
            least, most = (parse_amount(element.get(key, "")) for key in ("min", "max"))
            self.between = 1 if least is None else least, math.inf if most is None else most
        for section in element:
            match local(section.tag):
                case "conditions":
                    queries = [Query(child, source) for child in section]
                    self.understood &= all(query.type in _CONDITIONS for query in queries)
                    self.conditions += queries
                case "conditionGroups":
                    for child in section:
                        group = ConditionGroup(child, source, child.get("type", "and"), depth + 1)
                        self.understood &= group.understood
                        self.conditions.append(group)
                case "repeats":
                    self.repeats += (Repeat(child, source) for child in section)
                case "localConditionGroups":
                    for child in section:
                        counted = LocalGroup(child, source, depth + 1)
                        self.understood &= counted.filter.understood and counted.type in COMPARISONS
                        self.conditions.append(counted)
        source.spend(1 + len(self.conditions) + len(self.repeats))
        inner = (one.size if isinstance(one, ConditionGroup) else 1 for one in self.conditions)
        self.size: int = sum(inner) + len(self.repeats)


class Affects(NamedTuple):
    """The profiles that a relative modifier changes."""

    scope: str
    steps: frozenset[str]
    """How to go down from the scope, such as "entries" and "recursive"."""
    only: str
    """The id of an entry or a category, if only its selections count."""
    profile_type: str


class Modifier:
    """One change to one field, with the modifier groups that it is in."""

    def __init__(self, element: Element, source: Source, groups: tuple[Element, ...]) -> None:
        self.element = element
        self.source = source
        self.attributes = attributes_of(element)
        self.operation = self.attributes.get("type", "")
        self.field = self.attributes.get("field", "")
        self.value = self.attributes.get("value", "")
        self._groups = groups
        self.affects: Affects | None = None
        scope, path = self.attributes.get("scope") or "self", self.attributes.get("affects")
        if (scope, path or "self") != ("self", "self"):
            self._read_affects(scope, path or "")

    def _read_affects(self, scope: str, path: str) -> None:
        way, profiles, profile_type = f".{path}".partition(".profiles")
        steps = frozenset(way.split(".")[1:])
        others = steps - _STEPS
        if profiles and len(others) <= 1 and "associations" not in others:
            self.affects = Affects(scope, steps, next(iter(others), ""), profile_type[1:])
        else:
            cause = "it changes other selections, and not only their profiles"
            self.source.warn(self.element, f"left out a modifier, because {cause}")
            self.requirements = None

    @lazy
    def size(self) -> int:
        """The steps that testing it can take."""
        return 1 + sum(group.size for group in self.requirements or ())

    @lazy
    def requirements(self) -> list[ConditionGroup] | None:
        """Its groups' conditions and repeats, then its own. None if it cannot be run."""
        element = self.element
        groups = [ConditionGroup(one, self.source, "and") for one in (*self._groups, element)]
        if self.operation not in _OPERATIONS:
            cause = f"its type {quoted(self.operation)} is not known"
        elif not all(group.understood for group in groups):
            cause = "it has a condition of a type that is not known"
        else:
            return groups
        self.source.warn(element, f"left out a modifier, because {cause}")
        return None


def read_modifiers(
    holder: Element, source: Source, groups: tuple[Element, ...] = ()
) -> Iterator[Modifier]:
    """An element's modifiers in the order in which they apply: its own, then its groups'."""
    source.check_depth(holder, len(groups))
    inner: list[Element] = []
    for section in holder:
        tag = local(section.tag)
        if tag == "modifiers":
            yield from (Modifier(element, source, groups) for element in section)
        elif tag == "modifierGroups":
            inner += section
    for group in inner:
        yield from read_modifiers(group, source, (*groups, group))
