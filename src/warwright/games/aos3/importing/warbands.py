"""A warband's entry has no count. It can fight only if the file names each fighter's weapons."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from warwright.core.names import plain
from warwright.games.aos3.importing.arms import ImportedWeapon, named
from warwright.games.aos3.importing.bearers import ABILITY
from warwright.games.aos3.importing.loadouts import ImportedLoadout, Who
from warwright.games.aos3.importing.tree import UnitTree, count_in

_Fighters: TypeAlias = dict[str, list[ImportedWeapon]]

_FEWEST = 3
_MOST = 20
_LONGEST = 600
_OWNER = re.compile(
    r"(?P<armed>.+) \(with .+\)|.+ \((?!melee|missile)(?P<noted>.+)\)|(?P<owning>[^ ]+)'s .+", re.I
)
_ARMED = re.compile(r"(.+) (?:is|are(?: each)?) armed with ((?:(?! instead of | in addition ).)+)")
_MEMBERS = re.compile(r"The models in .+? are (.+)")
_CONSISTS = re.compile(r"This unit (?:consists of|has) (\d{1,2}) models[;:] (.+)")
_FIGHTER = re.compile(r"(?:and )?(?:the |an? )?(.+?) (?:each )?armed with (.+)")
_AND = re.compile(r",? and |, ")


def warband(
    tree: UnitTree, arms: Sequence[ImportedWeapon]
) -> tuple[int, list[ImportedLoadout]] | None:
    """Its size and its fighters, if every weapon has an owner."""
    if not all(tree.holds(node) for arm in arms for node in arm.nodes):
        return None
    for fighters in (_from_names(tree, arms), *_from_prose(tree, arms), *_from_lists(tree, arms)):
        counts = {name: count_in(name) or 1 for name in fighters}
        size = sum(counts.values())
        is_whole = {arm for held in fighters.values() for arm in held} == set(arms)
        if is_whole and all(fighters.values()) and len(fighters) >= _FEWEST and size <= _MOST:
            return size, [
                ImportedLoadout(name, held, Who(size, counts[name]), default=True)
                for name, held in fighters.items()
            ]
    return None


def _from_names(tree: UnitTree, arms: Sequence[ImportedWeapon]) -> _Fighters:
    """Names such as "Smashas (Thugg)", "Obryn's Hammer" and "3 Petitioners (with Blades)"."""
    fighters: _Fighters = {}
    for arm in arms:
        for node in arm.nodes:
            names = (arm.profile.name,) if node is tree.root else (node.name, arm.profile.name)
            found = next(filter(None, (_OWNER.fullmatch(plain(name)) for name in names)), None)
            owners = found and (found["armed"] or found["noted"] or found["owning"])
            for owner in _AND.split(owners) if owners else ():
                fighters.setdefault(owner, []).append(arm)
    return fighters


def _from_prose(tree: UnitTree, arms: Sequence[ImportedWeapon]) -> Iterator[_Fighters]:
    """An ability that says only "Ann and Bob are armed with Axes. Cal is armed with a Bow"."""
    for profile in tree.root.profiles:
        prose = plain(" ".join(profile.cells.values())).removesuffix(".")
        if ABILITY.search(profile.type) and len(prose) <= _LONGEST:
            sentences = prose.split(". ")
            members = _MEMBERS.fullmatch(sentences[0])
            found = [_ARMED.fullmatch(each) for each in (sentences[1:] if members else sentences)]
            names = [name for each in filter(None, found) for name in _AND.split(each[1])]
            if all(found) and (not members or len(_AND.split(members[1])) == len(names)):
                yield {
                    name: named(each[2], arms)
                    for each in filter(None, found)
                    for name in _AND.split(each[1])
                }


def _from_lists(tree: UnitTree, arms: Sequence[ImportedWeapon]) -> Iterator[_Fighters]:
    """A description such as "This unit consists of 4 models: Ann armed with an Axe, ..."."""
    for profile in tree.root.profiles:
        prose = plain(" ".join(profile.cells.values())).removesuffix(".")
        if len(prose) <= _LONGEST and (whole := _CONSISTS.fullmatch(prose)):
            found = [_FIGHTER.fullmatch(each) for each in re.split("[,;] ", whole[2])]
            fighters = {each[1]: named(each[2], arms) for each in found if each}
            size = sum(count_in(name) or 1 for name in fighters)
            if all(found) and size == int(whole[1]):
                yield fighters
