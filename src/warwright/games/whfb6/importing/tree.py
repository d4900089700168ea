"""What a catalogue's or a roster's entry holds, what it is offered, and what that costs."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from warwright.core.armies.imported import Entry

MOUNT = "Mount"
"""The category that is given to the members of a group of mounts."""

_MOUNTS = re.compile(r"\b(?:mount|steed)s?\b", re.IGNORECASE)


class Offer(NamedTuple):
    node: Entry
    instead_of: Entry | None
    """What it would take the place of, in a group that allows only one."""


def held(node: Entry) -> Iterator[Entry]:
    """The selections directly under a node, through its groups."""
    for child in node.children:
        if child.number and child.kind == "group":
            yield from (_member(one, child) for one in held(child))
        elif child.number:
            yield child


def all_held(node: Entry) -> Iterator[Entry]:
    for child in held(node):
        yield child
        yield from all_held(child)


def offered(node: Entry) -> Iterator[Offer]:
    """The entries directly under a node, through its groups, of which it has none."""
    for child in node.children:
        if child.kind == "group":
            chosen = next(held(child), None) if child.number and child.most == 1 else None
            for one, instead_of in offered(child):
                yield Offer(_member(one, child), instead_of or chosen)
        elif not child.number:
            yield Offer(child, None)


def _member(node: Entry, group: Entry) -> Entry:
    """An entry with what its group says of it."""
    if group.profiles:
        node = node._replace(profiles=node.profiles + group.profiles)
    if group.most is not None and node.most is None:
        node = node._replace(most=group.most)
    if _MOUNTS.search(group.name):
        node = node._replace(categories=(*node.categories, MOUNT))
    return node


def added(before: Entry, after: Entry) -> list[Entry]:
    """The outermost selections of which a unit has more after a change."""
    numbers = {node.position: node.number for node in all_held(before)}

    def below(parent: Entry) -> Iterator[Entry]:
        for node in held(parent):
            yield from [node] if node.number > numbers.get(node.position, 0) else below(node)

    return list(below(after))


def cost(nodes: Iterable[Entry]) -> tuple[Fraction, Fraction]:
    """What selections cost with all that they hold: once, and for each model in their unit."""
    once = each = Fraction()
    for node in (one for top in nodes for one in (top, *all_held(top))):
        # Most selections are free, and adding fractions is slow.
        if node.points:
            once += node.points * node.number
        if node.points_per_model:
            each += node.points_per_model * node.number
    return once, each
