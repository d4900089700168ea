"""The shape of a catalogue's or roster's entry: its models, its stats and what it starts with."""

from __future__ import annotations

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from warwright.core.armies.imported import Entry, Profile
from warwright.core.errors import InputError, quoted
from warwright.core.names import fold, listed
from warwright.games.whfb6.units.profile import STATS

StatLine: TypeAlias = dict[str, int | str]
"""A profile's nine stats. A cell that is no whole number stays as text."""

_CREW = re.compile(r"(\d{1,2}) crew\b.*", re.IGNORECASE)
_DICE = re.compile(r"\d?d6", re.IGNORECASE)


class UnitOption(NamedTuple):
    node: Entry
    instead_of: Entry | None
    """What its group starts with, and gives up for it."""


class Composition(NamedTuple):
    """What a unit is made of."""

    models: int
    most: int | None
    ranks: tuple[Entry, ...]
    """The entries that stand for its models."""
    troop: StatLine
    steed: Profile | None
    machines: tuple[str, ...]
    others: tuple[Profile, ...]


def stat_profiles(node: Entry) -> list[Profile]:
    return [profile for profile in node.profiles if "WS" in profile.cells and "T" in profile.cells]


def line_of(profile: Profile) -> StatLine:
    cells = {"M": profile.cells.get("Mv", ""), **profile.cells}
    texts = ((stat, cells.get(stat, "").strip().rstrip('"')) for stat in STATS)
    line: StatLine = {stat: int(t) if t.isdecimal() and len(t) < 3 else t for stat, t in texts}
    # A dash for BS is how some books print 0.
    return line | {"BS": 0} if line["BS"] in ("", "-") else line


def unreadable(line: StatLine) -> list[str]:
    return [
        stat
        for stat, value in line.items()
        if isinstance(value, str) and not (stat == "M" and value.upper() in ("2D6", "3D6"))
    ]


def is_steed(line: StatLine, rider: StatLine, *, alone: bool = False) -> bool:
    """A character's monster may be no faster than he is, but it has no Ballistic Skill."""
    move, riders = line["M"], rider["M"]
    faster = isinstance(move, int) and isinstance(riders, int) and move > riders
    return not unreadable(line) and (faster or (alone and line["BS"] == 0))


def split(node: Entry) -> tuple[list[Entry], list[UnitOption]]:
    """A node's children, through its groups: those that it starts with, and those on offer."""
    held: list[Entry] = []
    offered: list[UnitOption] = []
    first = _first_choice(node) if node.kind == "group" and node.least else None
    for child in node.children:
        if child.kind == "group":
            inner = split(child)
            held += inner[0]
            offered += inner[1]
        elif child.least or child is first:
            held.append(child)
        elif child.most != 0 or child.points:
            # A priced option with a limit of 0 is one that another choice unlocks.
            offered.append(UnitOption(child, first if node.most == 1 else None))
    return held, offered


def _first_choice(group: Entry) -> Entry | None:
    choices = [child for child in group.children if child.kind != "group" and child.most != 0]
    if any(child.least for child in choices):
        return None
    return min(choices, key=lambda c: (not c.default, c.points + c.points_per_model), default=None)


def held_below(node: Entry, taken: bool, times: int = 1) -> Iterator[tuple[Entry, int]]:
    """All that a node starts with, each with its number. A roster's numbers are totals already."""
    for child in split(node)[0]:
        number = max(child.least, 1) * (1 if taken else times)
        yield child, number
        if child.children:
            yield from held_below(child, taken, number)


def ranks_of(entry: Entry, held: list[tuple[Entry, int]]) -> list[tuple[Entry, int]]:
    """Some books type a unit's models as an upgrade of its own name."""
    names = (fold(entry.name), fold("Models"))
    return [(node, n) for node, n in held if node.kind == "model"] or [
        (node, n) for node, n in held if fold(node.name) in names
    ]


def price_of(entry: Entry, held: list[tuple[Entry, int]], models: int) -> Fraction:
    once = sum((node.points * number for node, number in held if node.points), entry.points)
    return sum((n.points_per_model * models for n, _ in held if n.points_per_model), once)


def body_of(entry: Entry, held: list[tuple[Entry, int]], taken: bool) -> Composition | None:
    """None if it has no stats. It raises InputError if they cannot be played."""
    ranks = ranks_of(entry, held)
    own = [p for node in (entry, *(node for node, _ in ranks)) for p in stat_profiles(node)]
    # A Vampire's profile hangs on his bloodline, beside which there may be only his steed's.
    own = own or [p for node, _ in held for p in stat_profiles(node) if line_of(p)["BS"]][:1]
    if not own:
        return None
    lines = [(profile, line_of(profile)) for profile in {p.name: p for p in own}.values()]
    if any(_DICE.fullmatch(str(line["A"])) and "WS" in unreadable(line) for _, line in lines):
        raise InputError("it is a chariot, and impact hits and a chariot's save are not played.")
    machines = [p.name for p, line in lines if {"M", "WS", "A"} <= set(unreadable(line))]
    lines = [(p, line) for p, line in lines if p.name not in machines] or lines
    for profile, line in lines:
        if bad := unreadable(line):
            cells = listed([f"{stat} {quoted(line[stat])}" for stat in bad])
            raise InputError(f"{profile.name} has {cells}, where a number is needed.")
    troop = next(a for _, a in lines if not any(is_steed(a, b) for _, b in lines))
    steed = next((p for p, line in lines if is_steed(line, troop)), None)
    others = tuple(p for p, line in lines if line is not troop and p is not steed)
    nodes = tuple(node for node, _ in ranks)
    if machines:
        crew = _crew(held, taken)
        return Composition(crew, crew, nodes, troop, steed, tuple(machines), others)
    if len(ranks) > 1 or any(o.node.kind == "model" and o.node.most != 1 for o in split(entry)[1]):
        raise InputError("it mixes models of several kinds, or holds other units.")
    models, most = (ranks[0][1], ranks[0][0].most) if ranks else (1, 1)
    return Composition(models, most, nodes, troop, steed, (), others)


def _crew(held: list[tuple[Entry, int]], taken: bool) -> int:
    crew = sum(n for node, n in held if node.kind == "model" and "crew" in node.name.lower())
    # A roster counts a machine whose crew are not models as one model.
    if not crew and not taken:
        crew = sum(int(m[1]) * n for node, n in held if (m := _CREW.fullmatch(node.name)))
    if not crew:
        raise InputError("it is a war machine, and its crew are not listed as models.")
    return crew
