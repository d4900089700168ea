"""A loadout while it is being read, and the design's `loadouts`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from warwright.core.armies.imported import Entry
from warwright.core.names import fold, name_variants, plain
from warwright.games.aos3.importing.arms import ImportedWeapon

_TIMES = re.compile(r"(?:x ?(\d{1,2})|(\d{1,2}) ?x) ")


class Who(NamedTuple):
    """The models that may take a loadout. Without any field set, it is for the whole unit."""

    one_in: int | None = None
    up_to: int = 1
    champion: bool = False

    @classmethod
    def share(cls, count: int, models: int) -> Who:
        """So many in every so many models."""
        count = min(count, models)
        return cls(models, count) if models % count else cls(models // count)


WHOLE_UNIT, CHAMPION, ANY_MODEL = Who(), Who(champion=True), Who(one_in=1)


@dataclass(eq=False)
class ImportedLoadout:
    name: str
    arms: list[ImportedWeapon]
    who: Who = WHOLE_UNIT
    replaces: list[ImportedWeapon] = field(default_factory=list)
    default: bool = False
    group: str = ""
    node: Entry | None = None
    """The option that it comes from, unless only prose tells of it."""
    rules: list[str] = field(default_factory=list)
    stats: dict[str, Any] = field(default_factory=dict)
    abilities: list[str] = field(default_factory=list)
    """The names of the declared abilities that come with it."""


class Equipment:
    """The weapons of a unit, as far as they have been dealt out."""

    def __init__(self, models: int) -> None:
        self.models = models
        self.common: list[ImportedWeapon] = []
        """Those that every model has, unless a loadout replaces them."""
        self.loadouts: list[ImportedLoadout] = []
        self.not_offered: list[str] = []
        """The file's options that the design has no way to take."""
        self.assumed: list[str] = []

    def choices(self) -> list[list[ImportedLoadout]]:
        """The groups from which the rank and file must choose."""
        usual = (e for e in self.loadouts if e.group and e.default and not e.who.champion)
        return [[e for e in self.loadouts if e.group == default.group] for default in usual]

    def slots(self) -> list[list[ImportedWeapon]]:
        """For each thing that the rank and file carry, its profiles and their alternatives."""
        families: dict[str, list[ImportedWeapon]] = {}
        for arm in self.common:
            families.setdefault(fold(arm.family), []).append(arm)
        chosen = ([arm for each in group for arm in each.arms] for group in self.choices())
        return [*families.values(), *(list(dict.fromkeys(arms)) for arms in chosen)]

    def carried(self) -> list[ImportedWeapon]:
        return list(dict.fromkeys(arm for slot in self.slots() for arm in slot))

    def in_place_of(self, arms: Sequence[ImportedWeapon], who: Who) -> list[ImportedWeapon]:
        """What a special weapon must replace, where only one answer is possible. Else nothing."""
        slots = [[a for a in slot if a.is_wielded and a not in arms] for slot in self.slots()]
        found: list[ImportedWeapon] = []
        for missile in sorted({arm.missile for arm in arms}):
            fitting = [slot for slot in slots if any(arm.missile == missile for arm in slot)]
            if len(fitting) > 1:
                return []
            families = {arm.family for slot in fitting for arm in slot if arm.missile == missile}
            found += [arm for slot in fitting for arm in slot if arm.family in families]
        # An archer who takes a net may give up his knife, or his bow.
        bows = [arm for slot in slots for arm in slot if arm.missile and arm not in found]
        is_sidearm = any(a in self.common and a.worth < bow.worth for a in found for bow in bows)
        if is_sidearm and not (who.champion or any(arm.missile for arm in arms)):
            return []
        return list(dict.fromkeys(found))

    def add(self, loadout: ImportedLoadout) -> None:
        """A champion's weapons of one kind exclude each other."""
        if loadout.who.champion and loadout.replaces:
            is_missile = all(arm.missile for arm in loadout.arms)
            group = "Champion's missile weapon" if is_missile else "Champion's weapon"
            if not (loadout.default and any(e.default for e in self.loadouts if e.group == group)):
                loadout.group = group
        self.loadouts.append(loadout)


def multiplier(node: Entry) -> int:
    """The 3 of "x3 Barbed Net", which is one selection for three models."""
    found = _TIMES.match(node.name)
    return max(1, int(found[1] or found[2])) if found else 1


def name_for(arms: Sequence[ImportedWeapon]) -> str:
    return " and ".join(dict.fromkeys(arm.family for arm in arms))


def records(loadouts: Sequence[ImportedLoadout]) -> list[dict[str, Any]]:
    found, names = [], set[str]()
    for each in loadouts:
        name = _for_a_unit_line(each.name)
        if fold(name) in names and (owner := "Champion's" if each.who.champion else each.group):
            name = _for_a_unit_line(f"{owner} {name}")
        name = next(variant for variant in name_variants(name) if fold(variant) not in names)
        names.add(fold(name))
        alias = re.sub("[;|]", "", each.node.name if each.node else each.name)
        keys = {
            "aliases": [alias] if fold(alias) != fold(name) else [],
            "group": each.group,
            "default": each.default,
            "one_in": each.who.one_in,
            "up_to": each.who.up_to if each.who.up_to > 1 else None,
            "champion": each.who.champion,
            "weapons": _names(each.arms),
            "replaces": _names(each.replaces),
            "stats": each.stats,
            "rules": each.rules,
            "abilities": each.abilities,
        }
        found.append({"name": name} | {key: value for key, value in keys.items() if value})
    return found


def _names(arms: Sequence[ImportedWeapon]) -> list[str]:
    return [arm.name for arm in arms if arm.readable and not arm.mode_of]


def _for_a_unit_line(name: str) -> str:
    """Without the marks that divide a line, and without a number that would read as a count."""
    name = re.sub(r"^(?:x ?\d+|\d+ ?x|\d+\.?) ", "", re.sub(r"&|,(?! and )", " and", plain(name)))
    return plain(re.sub(r"[,:;|()#]", " ", name)) or "Option"
