"""A player's changes to a roster, and the further changes that the catalogue then calls for."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from warwright.core.errors import check_number, quoted, refuse
from warwright.rosters.editing import LARGEST_NUMBER
from warwright.rosters.nodes import Node, new_selection
from warwright.rosters.options import live_limits
from warwright.rosters.reading.entries import Entry
from warwright.rosters.roster import Roster
from warwright.rosters.running.limits import amount_selected
from warwright.rosters.running.validation import Violation
from warwright.rosters.settling import lapses

_MOST_PASSES = 5


def offered(parent: Node, path: object) -> Entry:
    """The entry or group of this path under a force or a selection."""
    waiting = list(parent.offered)
    for entry in waiting:
        if entry.path == path:
            return entry
        if entry.is_group:
            waiting += entry.children
    raise refuse("", f"{quoted(parent.entry.name)} does not offer that", "Reload the page.")


def add(roster: Roster, parent: Node, entry: Entry) -> Node:
    """Select one of an entry, with all that it must have."""
    # Only a choice of one gives way. Among several, the player says which is to go.
    gives_way = any(_limits(roster, parent, group)[1] == 1 for group in entry.groups)
    node = roster.choose(parent, entry) if gives_way else roster.select(parent, entry)
    roster.complete(node)
    _merge_alike(roster, node)
    return node


def set_count(roster: Roster, parent: Node, entry: Entry, count: int) -> None:
    """Set how many of an entry each one of `parent` has. For a group, 0 takes away its members."""
    check_number("A count", count, 0, 0 if entry.is_group else LARGEST_NUMBER)
    held = [one for one in parent.selections if entry.covers(one.entry)]
    if not count:
        for one in held:
            roster.remove(one)
        return
    held = held or [add(roster, parent, entry)]
    roster.set_number(held[-1], max(1, count - sum(one.amount for one in held[:-1])))
    _take_from_others(roster, parent, entry)


def _take_from_others(roster: Roster, parent: Node, entry: Entry) -> None:
    """Where every model must have one of several weapons, more of one means fewer of another."""
    for group in reversed(entry.groups):
        least, most = _limits(roster, parent, group)
        others = [s for s in parent.selections if group.covers(s.entry) and s.entry is not entry]
        if least == most and others:
            largest = max(others, key=lambda one: one.amount)
            excess = amount_selected(parent, group) - least
            if excess > 0 and (largest.amount > 1 or len(others) == 1):
                roster.set_number(largest, max(0, largest.amount - excess))


def _limits(roster: Roster, parent: Node, entry: Entry) -> tuple[int, int | None]:
    node = next((s for s in parent.selections if s.entry is entry), None)
    selected = amount_selected(parent, entry)
    return live_limits(roster.interpreter, node or new_selection(entry, parent), selected)[:2]


def _merge_alike(roster: Roster, node: Node) -> None:
    """The engine makes a selection for each model that has options. Ten alike become one of ten."""
    first: dict[object, Node] = {}
    for selection in list(node.selections):
        _merge_alike(roster, selection)
        twin = first.setdefault(_contents(selection), selection)
        if twin is not selection and selection.entry.type == "model":
            roster.set_number(twin, twin.amount + selection.amount)
            roster.remove(selection)


def _contents(node: Node) -> object:
    return node.entry, tuple((one.amount, _contents(one)) for one in node.selections)


def follow(roster: Roster, before: Roster, touched: Iterable[Entry] = ()) -> list[str]:
    """After a change, take away options that it bars, and bring compulsory ones to their number.

    `before` is a copy from before the change. What was already wrong then, and what the player has
    just `touched`, is left as they set it. It returns the names of what was removed.
    """
    spared = {each for entry in touched for each in (entry, *entry.groups)}
    known = set(map(_identity, before.errors()))
    removed: list[str] = []
    for _ in range(_MOST_PASSES):
        state = roster.interpreter
        removed += _remove_lapsed(roster, before, spared)
        for error in roster.errors():
            subject, holder = error.subject, error.holder
            is_new = subject and subject.entry not in spared and _identity(error) not in known
            if subject and holder and is_new and holder is subject.parent:
                _bring_into_range(roster, holder, subject.entry)
        if roster.interpreter is state:
            break
    return removed


def _identity(error: Violation) -> object:
    subject, constraint = error.subject, error.constraint
    place = subject and (subject.parent and subject.parent.id, subject.entry.path)
    return error.kind, place, constraint and constraint.id


def _remove_lapsed(roster: Roster, before: Roster, spared: set[Entry]) -> Iterator[str]:
    for was in before.interpreter.tree.nodes.values():
        node = roster.interpreter.tree.nodes.get(was.id)
        if node is None or node.entry is not was.entry or node.is_force or node.entry in spared:
            continue
        unit = node.top_selection
        # A whole unit is too much work to lose, so it stays with its error.
        may_go = node is not unit or is_setting(roster, node)
        if may_go and lapses(before.interpreter, was, roster, node):
            yield roster.name(node) + ("" if node is unit else f" ({roster.name(unit)})")
            roster.remove(node)


def is_setting(roster: Roster, node: Node) -> bool:
    """Whether a force's selection is a choice for the whole army, such as its allegiance."""
    is_upgrade = node is node.top_selection and node.entry.type not in ("unit", "model")
    return is_upgrade and not roster.points(node)


def _bring_into_range(roster: Roster, parent: Node, entry: Entry) -> None:
    is_held = parent.id in roster.interpreter.tree.nodes
    if not is_held or not entry.definition.tag.startswith("selectionEntry"):
        return
    least, most = _limits(roster, parent, entry)
    held = [one for one in parent.selections if entry.covers(one.entry)]
    change = least - amount_selected(parent, entry)
    if roster.is_hidden(new_selection(entry, parent)):
        return
    if not least or not change or (change < 0 and least != most):
        return
    if not held and not entry.is_group:
        if not parent.is_force or entry.type == "upgrade":
            set_count(roster, parent, entry, least)
    elif not held and not parent.is_force:
        roster.complete(parent)
    elif not parent.is_force:
        commonest = max(held, key=lambda one: one.amount)
        room, amount = _limits(roster, parent, commonest.entry)[1], commonest.amount + change
        if amount > 0 and (room is None or amount <= room):
            roster.set_number(commonest, amount)
