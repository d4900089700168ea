"""A player's changes to a roster, and the further changes that the catalogue then calls for."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from warwright.core.errors import check_number, quoted, refuse
from warwright.core.names import listed
from warwright.rosters.editing import LARGEST_NUMBER
from warwright.rosters.entries import Entry
from warwright.rosters.limits import amount_selected
from warwright.rosters.nodes import Node, new_selection
from warwright.rosters.options import live_limits
from warwright.rosters.roster import Roster
from warwright.rosters.validation import Violation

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


def known_errors(roster: Roster) -> set[object]:
    return set(map(_identity, roster.errors()))


def _identity(error: Violation) -> object:
    subject, constraint = error.subject, error.constraint
    place = subject and (subject.parent and subject.parent.id, subject.entry.path)
    return error.kind, place, constraint and constraint.id


def follow(roster: Roster, before: set[object], touched: Iterable[Entry] = ()) -> list[str]:
    """Take away options that are now hidden, and bring compulsory ones to their new number.

    What the player has just `touched` is left as they set it. It returns what they should be told.
    """
    spared = {each for entry in touched for each in (entry, *entry.groups)}
    removed: dict[str, None] = {}
    for _ in range(_MOST_PASSES):
        state = roster.interpreter
        for error in roster.errors():
            subject = error.subject
            if not subject or subject.entry in spared or _identity(error) in before:
                continue
            if subject.is_force or not subject.parent or not _is_in(roster, subject.parent):
                continue
            if error.kind == "hidden":
                removed |= dict.fromkeys(_remove_hidden(roster, subject.parent, subject.entry))
            elif error.field == "selections" and error.holder is subject.parent:
                _bring_into_range(roster, subject.parent, subject.entry)
        if roster.interpreter is state:
            break
    return [f"No longer offered, and so removed: {listed(list(removed))}."] if removed else []


def _is_in(roster: Roster, node: Node) -> bool:
    return roster.interpreter.tree.nodes.get(node.id) is node


def _remove_hidden(roster: Roster, parent: Node, entry: Entry) -> Iterator[str]:
    for node in [one for one in parent.selections if one.entry is entry]:
        # A whole unit is too much work to lose, so it stays with its error.
        if roster.is_hidden(node) and (not parent.is_force or is_setting(roster, node)):
            owner = "" if parent.is_force else f" ({roster.name(node.top_selection)})"
            yield roster.name(node) + owner
            roster.remove(node)


def is_setting(roster: Roster, node: Node) -> bool:
    """Whether a force's selection is a choice for the whole army, such as its allegiance."""
    is_upgrade = node is node.top_selection and node.entry.type not in ("unit", "model")
    return is_upgrade and not roster.points(node)


def _bring_into_range(roster: Roster, parent: Node, entry: Entry) -> None:
    if entry.definition.tag == "categoryEntry":
        return
    least, most = _limits(roster, parent, entry)
    held = [one for one in parent.selections if entry.covers(one.entry)]
    change = least - amount_selected(parent, entry)
    if not least or not change or (change < 0 and least != most):
        return
    if not held and not entry.is_group:
        if not parent.is_force or entry.type == "upgrade":
            set_count(roster, parent, entry, least)
    elif held and not parent.is_force:
        commonest = max(held, key=lambda one: one.amount)
        room, amount = _limits(roster, parent, commonest.entry)[1], commonest.amount + change
        if amount > 0 and (room is None or amount <= room):
            roster.set_number(commonest, amount)
