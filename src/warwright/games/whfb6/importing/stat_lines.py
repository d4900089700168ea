"""A profile's nine stats, and the kind of thing that they describe."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import TypeAlias

from warwright.core.armies.imported import Entry, Profile
from warwright.core.errors import InputError, quoted
from warwright.core.names import listed, plain
from warwright.games.whfb6.units.profile import STATS

StatLine: TypeAlias = dict[str, int | str]
"""A cell that is no whole number stays as text, and a dash is empty."""

MONSTER_WOUNDS = 3

RANDOM_MOVES = ("2D6", "3D6")

_TWO_FIGURES = re.compile(r"(\d{1,2}) ?\(\d{1,2}\)")
"""A stat, and what it comes to with some rule or item."""
_DICE = re.compile(r"[1-3]?D[36](?:\+\d)?")
_CHANGE = re.compile(r"(?:(?:rider|melee|missile): )*[+-]\d (\w+?)s?")
_STATS_BY_WORD = {"WS": "WS", "BS": "BS", "Ld": "Ld"} | {
    word: word[0].upper()
    for word in ("move", "strength", "toughness", "wound", "initiative", "attack")
}


def stat_profiles(node: Entry) -> list[Profile]:
    return [profile for profile in node.profiles if "WS" in profile.cells and "T" in profile.cells]


def line_of(profile: Profile) -> StatLine:
    cells = {"M": profile.cells.get("Mv", ""), **profile.cells}
    line = {stat: _value(cells.get(stat, "")) for stat in STATS}
    # A dash for BS is how some books print 0.
    return line | {"BS": line["BS"] or 0}


def lines_of(nodes: Iterable[Entry]) -> list[StatLine]:
    return [line_of(profile) for node in nodes for profile in stat_profiles(node)]


@lru_cache(maxsize=256)
def _value(cell: str) -> int | str:
    text = cell.strip().rstrip('"*')
    if figures := _TWO_FIGURES.fullmatch(text):
        return int(figures[1])
    if text.isdecimal() and len(text) < 3:
        return int(text)
    return "" if plain(text) in ("-", "--") else text.upper() if "d6" in text else text


def stat_changed_by(phrase: str) -> str | None:
    """The stat that a phrase always changes, if it does."""
    change = _CHANGE.fullmatch(phrase)
    return _STATS_BY_WORD.get(change[1]) if change else None


def without_repeats(rules: Iterable[str], before: StatLine, after: StatLine) -> list[str]:
    """A catalogue may make the change to a stat that an option describes. It counts once."""
    changed = [stat for stat in after if after[stat] != before[stat]]
    return [rule for rule in rules if stat_changed_by(rule) not in changed]


def bracketed_stats(profile: Profile) -> dict[str, str]:
    """The cells, such as "6(7)", of which only the first figure is read."""
    return {stat: cell for stat, cell in profile.cells.items() if _TWO_FIGURES.match(cell.strip())}


def attack_dice(line: StatLine) -> str:
    """Its Attacks if they are rolled, and else nothing."""
    return (
        str(line["A"]).replace(" ", "") if _DICE.fullmatch(str(line["A"]).replace(" ", "")) else ""
    )


def number(line: StatLine, stat: str) -> int:
    """0 if the cell is no number."""
    value = line[stat]
    return value if isinstance(value, int) else 0


def total_of(line: StatLine) -> int:
    return sum(number(line, stat) for stat in line)


def unreadable(line: StatLine) -> list[str]:
    return [
        stat
        for stat, value in line.items()
        if isinstance(value, str) and not (stat == "M" and value in RANDOM_MOVES)
    ]


def readable(name: str, line: StatLine) -> StatLine:
    """The line itself. It raises InputError if a stat is no number."""
    if bad := unreadable(line):
        cells = listed([f"{stat} {quoted(line[stat] or '-')}" for stat in bad])
        raise InputError(f"{name} has {cells}, where a number is needed.")
    return line


def steed_line(line: StatLine, rider: StatLine) -> StatLine:
    """Some books leave out the stats that are never used, as only the rider is struck."""
    unused = {"T": rider["T"], "W": 1, "Ld": rider["Ld"]}
    return line | {stat: value for stat, value in unused.items() if line[stat] == ""}


def is_chariot(line: StatLine) -> bool:
    """It has a Strength for its impact hits, and no Weapon Skill."""
    return line["WS"] == "" and bool(number(line, "S") and number(line, "T"))


def is_machine(line: StatLine) -> bool:
    return all(line[stat] == "" for stat in ("WS", "S", "A")) and bool(number(line, "T"))


def is_steed(line: StatLine, rider: StatLine, *, may_ride: bool) -> bool:
    """A known rider's beast may be no faster than he is, but it has no Ballistic Skill."""
    faster = number(line, "M") > number(rider, "M") and rider["M"] not in RANDOM_MOVES
    if may_ride and line["BS"] == 0:
        return faster or rider["BS"] != 0
    if may_ride:
        return faster and number(line, "W") <= 1
    return faster and number(rider, "W") < MONSTER_WOUNDS


def of_one_race(line: StatLine, other: StatLine) -> bool:
    """A champion is as fast and as tough as his troops, and like them can or cannot shoot."""
    can_shoot = {bool(line["BS"]), bool(other["BS"])}
    return len(can_shoot) == 1 and all(line[stat] == other[stat] for stat in ("M", "T", "W"))
