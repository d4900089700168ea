"""Which entry of an army a character means by "joins Skeletons#2"."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from warwright.core.names import fold
from warwright.library.designs import permanent_name

if TYPE_CHECKING:
    from warwright.core.armies.lists import Pick

_NUMBERED = re.compile(r"(.*?)(?: ?#(\d{1,3}))?")


def host_of(character: Pick, picks: Sequence[Pick]) -> Pick | None:
    name, number = numbered(character.joins)
    hosts = [each for each in picks if each is not character and fold(each.name) == fold(name)]
    return hosts[number - 1] if character.joins and 1 <= number <= len(hosts) else None


def numbered(joins: str) -> tuple[str, int]:
    """The name and the number in "Skeletons#2"."""
    match = _NUMBERED.fullmatch(joins)
    return (match[1], int(match[2] or 1)) if match else (joins, 1)


def joining_by_name(character: Pick, picks: Sequence[Pick]) -> Pick:
    """The character, joining its unit by name even if it gave a file, an id or a `called`."""
    if not character.joins:
        return character
    written, number = numbered(character.joins)
    others = [pick for pick in picks if pick is not character]
    hosts = [
        pick
        for pick in others
        if pick.unit and written in (permanent_name(pick.unit.design), pick.unit.design.called)
    ]
    if host_of(character, picks) or not 1 <= number <= len(hosts):
        return character
    host = hosts[number - 1]
    namesakes = [pick for pick in others if fold(pick.name) == fold(host.name)]
    return replace(character, joins=nth(host.name, namesakes.index(host)))


def nth(name: str, index: int) -> str:
    """What `joins` says for one of several units of the same name. `index` counts from 0."""
    return f"{name}#{index + 1}" if index or numbered(name)[0] != name else name
