"""What can be selected under a force or a selection, as a list builder shows it."""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction

from warwright.rosters.arithmetic import Amount
from warwright.rosters.nodes import Node, new_selection
from warwright.rosters.reading.entries import Entry
from warwright.rosters.reading.expressions import LIMIT_PREFIX
from warwright.rosters.running.interpreter import Interpreter
from warwright.rosters.running.limits import amount_selected, measure_limits


@dataclass(frozen=True)
class Option:
    """An entry or a group under one parent. Its numbers are for each one of that parent."""

    entry: Entry
    name: str
    hidden: bool
    selected: int
    minimum: int
    maximum: int | None
    """How many this parent may have, given those elsewhere in the roster. None is no limit.

    It is by the entry's own constraints: the limits of its groups apply as well.
    """
    costs: dict[str, Amount]
    """The price of one, by cost type id, without the selections that come with it."""
    cost_limits: dict[str, Amount]
    """The most that may be spent on it, such as a hero's allowance of magic items."""
    primary_category: str | None
    members: tuple[Option, ...]
    """What a group offers. An entry has none."""


def list_options(
    interpreter: Interpreter, parent: Node, entries: list[Entry], *, with_hidden: bool
) -> tuple[Option, ...]:
    options = []
    for entry in entries:
        existing = next((one for one in parent.selections if one.entry is entry), None)
        node = existing or new_selection(entry, parent)
        hidden = interpreter.hidden(node)
        selected = amount_selected(parent, entry)
        # What is hidden but selected is listed, so that it can be deselected.
        if hidden and not selected and not with_hidden:
            continue
        minimum, maximum, cost_limits = live_limits(interpreter, node, selected)
        members = entry.children if entry.is_group else []
        option = Option(
            entry=entry,
            name=interpreter.name(node),
            hidden=hidden,
            selected=selected,
            minimum=minimum,
            maximum=maximum,
            costs=costs_of_one(interpreter, node),
            cost_limits=cost_limits,
            primary_category=interpreter.primary_category(node),
            members=list_options(interpreter, parent, members, with_hidden=with_hidden),
        )
        options.append(option)
    return tuple(options)


def costs_of_one(interpreter: Interpreter, node: Node) -> dict[str, Amount]:
    """The costs of one of a selection: those that its entry states or has modifiers for."""
    definition = node.entry.definition
    modified = (key for key in node.catalogue.cost_types if key in definition.modifiers)
    return {key: interpreter.own_cost(node, key) for key in (*definition.costs, *modified)}


def live_limits(
    interpreter: Interpreter, node: Node, selected: int
) -> tuple[int, int | None, dict[str, Amount]]:
    """The fewest and most of an entry that its parent may have, and the most to spend on it."""
    minimum, maximums = 0, []
    cost_limits: dict[str, Amount] = {}
    parents = node.parent.number if node.parent else 1
    for limit in measure_limits(interpreter, node, node.entry.definition.constraints):
        constraint = limit.constraint
        field = constraint.field.removeprefix(LIMIT_PREFIX)
        if field == "selections" and not constraint.percent:
            room = Fraction(limit.allowed - limit.actual, 1 if limit.each else parents)
            if constraint.is_maximum:
                maximums.append(max(0, selected + math.floor(room)))
            if constraint.is_minimum and (
                constraint.scope == "parent" or node.parent is node.force
            ):
                minimum = max(minimum, selected + math.ceil(room))
        elif constraint.is_maximum and field in node.catalogue.cost_types:
            cost_limits[field] = min(limit.allowed, cost_limits.get(field, limit.allowed))
    return minimum, min(maximums, default=None), cost_limits
