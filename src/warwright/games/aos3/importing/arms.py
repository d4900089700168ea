"""The weapons of an entry, and their stats."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from warwright.core.armies.imported import Entry, Profile
from warwright.core.names import fold, plain
from warwright.games.aos3.importing.cells import WEAPON_COLUMNS, StatValue, is_star
from warwright.games.aos3.importing.naming import bare, meant
from warwright.games.aos3.importing.tables import DamageTable

_MODE = re.compile(r"(.+?)(?::| -) (.+)")
_BEAST = re.compile(r"hooves(?: and|,) teeth.*|tusks and hooves|.*boar's tusks", re.I)


@dataclass(eq=False)
class ImportedWeapon:
    """A weapon while it is being read."""

    profile: Profile
    node: Entry
    """The option that brings it."""
    name: str
    family: str
    """Its name in ability text, which all the profiles of one weapon share."""
    is_mode: bool
    missile: bool
    mount: bool
    stats: dict[str, StatValue | list[StatValue] | None] = field(default_factory=dict)
    rules: list[str] = field(default_factory=list)
    aliases: list[str] = field(default_factory=list)
    bypasses: bool = False
    """Whether it deals mortal wounds without the attack sequence."""
    replaces: ImportedWeapon | None = None
    along: ImportedWeapon | None = None
    keys: dict[str, Any] = field(default_factory=dict)
    """Who carries it: models, one_in, up_to or champion."""

    @property
    def readable(self) -> bool:
        return None not in self._stats().values()

    def _stats(self) -> dict[str, StatValue | list[StatValue] | None]:
        needed = ("Range", "Attacks") if self.bypasses else WEAPON_COLUMNS
        return {stat: self.stats[stat] for stat in needed}

    def record(self) -> dict[str, Any]:
        keys = {
            "aliases": self.aliases,
            "mount": self.mount,
            "replaces": self.replaces and self.replaces.name,
            "with": self.along and self.along.name,
            **self.keys,
            "rules": self.rules,
        }
        always = {"name": self.name, "missile": self.missile, "stats": self._stats()}
        return always | {key: value for key, value in keys.items() if value}


def read_weapon(profile: Profile, node: Entry) -> ImportedWeapon:
    name = plain(profile.name).removesuffix(" (Weapon)").removesuffix(" (Unit)")
    mode = _MODE.fullmatch(name)
    return ImportedWeapon(
        profile=profile,
        node=node,
        # A colon would end a prefix, and a semicolon a list.
        name=re.sub("[:;|]", "", mode[2] if mode else name),
        family=bare(mode[1] if mode else name),
        is_mode=bool(mode),
        missile=profile.cells.get("Type", "").strip().lower() in ("missile", "ranged"),
        mount=bool(_BEAST.fullmatch(name)),
    )


def named(text: str, arms: Iterable[ImportedWeapon]) -> list[ImportedWeapon]:
    """The weapons that some words of prose mean."""
    known: dict[str, list[ImportedWeapon]] = {}
    spelled: dict[str, str] = {}
    for arm in arms:
        for name in (arm.family, arm.name) if arm.is_mode else (arm.family,):
            known.setdefault(spelled.setdefault(fold(name), name), []).append(arm)
    return meant(text, known)


def read_stats(arms: Sequence[ImportedWeapon], table: DamageTable) -> None:
    """A star takes the table's column for that weapon, which is often named loosely."""
    starred = {
        arm: [stat for stat, key in WEAPON_COLUMNS.items() if is_star(_cell(arm, key))]
        for arm in arms
    }
    headings: dict[tuple[ImportedWeapon, str], str] = {}
    for heading in table.columns:
        for arm in named(heading, arms):
            if len(starred[arm]) == 1:
                headings.setdefault((arm, starred[arm][0]), heading)
        for stat, key in WEAPON_COLUMNS.items():
            if heading.endswith(f" {key}"):
                found = named(heading.removesuffix(f" {key}"), arms)
                headings |= {(arm, stat): heading for arm in found}
    for arm in arms:
        arm.stats = {
            stat: table.stat(stat, _cell(arm, key), headings.get((arm, stat)))
            for stat, key in WEAPON_COLUMNS.items()
        }


def _cell(arm: ImportedWeapon, key: str) -> str:
    return arm.profile.cells.get(key, "")


def tell_apart(arms: Sequence[ImportedWeapon]) -> None:
    """Rename weapons that share a name."""
    seen: set[str] = set()
    for arm in sorted(arms, key=lambda arm: arm.missile):
        option = re.sub("[:;|]", "", plain(arm.node.name))
        names = [arm.name, f"{arm.name} (Missile)"] if arm.missile else [arm.name]
        if option.startswith(arm.name):
            names.append(option)
        names.append(f"{arm.name} ({option})")
        arm.name = next((n for n in names if fold(n) not in seen), f"{arm.name} {len(seen) + 1}")
        seen.add(fold(arm.name))
