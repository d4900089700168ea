"""The weapons, armour and rules of a catalogue's entry, as the keys of a design."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Any

from warwright.core.armies.imported import Profile
from warwright.core.names import fold, name_variants, plain
from warwright.core.rules.book import Book
from warwright.games.t9a.importing.missiles import MARCHING, InDoubtError, attributes, read_missile
from warwright.games.t9a.importing.playable import is_playable
from warwright.games.t9a.importing.prose import CHANGE, Ability
from warwright.games.t9a.importing.rules import FLYING_RATE, reading
from warwright.games.t9a.importing.scopes import IN_HAND
from warwright.games.t9a.importing.tidying import Text

STATS = ("Size", "Global", "Defensive", "Offensive")
GEAR = ("Armour", "Melee Weapon", "Ranged Weapon")
SUITS = ("light-armour", "heavy-armour", "plate-armour")

_AIM = re.compile(r" ?\(([0-6])\+\)")
_BY_SAVE = {"+1": "Light Armour", "+2": "Heavy Armour", "+3": "Plate Armour"}
_FUR = re.compile(
    r"If on foot, the wearer gains \+1 Armour, which is improved to \+2 Armour against Shooting"
    r" Attacks\.?"
)
_LONGEST_NAME = 90


def kind(profile: Profile) -> str:
    """Its type, less the number before and any bracket after: 1 Global (VC) is Global."""
    return _kind(profile.type)


@lru_cache(maxsize=256)
def _kind(written: str) -> str:
    return written.lstrip("0123456789 ").partition(" (")[0]


def without_aim(name: str) -> str:
    return _AIM.sub("", name).strip() if "(" in name else name


def aim_in(name: str) -> int | None:
    match = _AIM.search(name)
    return int(match[1]) if match else None


class Loadout:
    """What one model, part or upgrade is being given."""

    def __init__(self, book: Book, ignored: list[str], *, machine: bool = False) -> None:
        """A war `machine` keeps all of its missile weapons, or none if one of them is in doubt."""
        self.book = book
        self._machine = machine
        self._in_doubt = False
        self._guns: list[str] = []
        self.ignored = ignored
        self.equipment: list[str] = []
        self.weapons: dict[str, list[str]] = {}
        self.rules: list[str] = []
        self.abilities: dict[str, list[str]] = {}
        self.changes: dict[str, str] = {}
        """The HP, Height or base that an ability gives the model."""
        self.aim: int | None = None
        self.mobility: int | None = None
        """That of the stats which are being read, if they have one."""
        self._given: set[str] = set()

    def keys(self) -> dict[str, Any]:
        lost = self._guns if self._in_doubt else ()
        weapons = {name: phrases for name, phrases in self.weapons.items() if name not in lost}
        # The catalogues list a crew's weapon with the beast or the chassis that carries it.
        rules = [r for r in self.rules if r != "Harnessed" or not (weapons or self.equipment)]
        keys = {
            "equipment": self.equipment,
            "weapons": weapons,
            "rules": rules,
            "abilities": self.abilities,
        }
        return {key: value for key, value in keys.items() if value}

    def rule(self, name: str) -> None:
        found = reading(name)
        if not (found.rules and all(is_playable(rule, self.book) for rule in found.rules)):
            if not found.is_idle:
                self.ignored.append(name if len(name) <= _LONGEST_NAME else name[:40] + "...")
        elif fold(name) not in self._given:
            self._given.add(fold(name))
            held = (FLYING_RATE.format(self.mobility), *(r for r in self.rules if "+" not in r))
            self.rules += [rule for rule in found.rules if rule not in held]

    def ability(self, name: str, found: Ability) -> None:
        if not found.is_whole:
            self.ignored.append(f"{plain(name)} (in part)")
        changes = [CHANGE.fullmatch(phrase) for phrase in found.phrases]
        self.changes |= {change[1]: change[2] for change in changes if change}
        if phrases := [p for p, change in zip(found.phrases, changes, strict=True) if not change]:
            self.abilities[plain(name)] = phrases

    def standard(self, name: str) -> bool:
        """Take one of the rulebook's own weapons or armours, if that is what it is."""
        rule = self.book.named(without_aim(name))
        if rule is None or rule.kind not in ("weapon", "missile weapon", "equipment"):
            return False
        if rule.kind == "missile weapon" and not self._aims(without_aim(name), aim_in(name)):
            return True
        if rule.name not in self.equipment:
            self.equipment.append(rule.name)
        return True

    def _aims(self, name: str, aim: int | None) -> bool:
        """A missile weapon is of use only with an Aim, and a part has one."""
        if self.aim is not None or aim is None:
            self.ignored.append(name)
            return False
        self.aim = aim
        return True

    def take(self, profile: Profile, written: str, user: dict[str, Any], on_foot: bool) -> None:
        """`written` is its name where the entry gives it, which may hold the Aim."""
        name = without_aim(profile.name)
        aim = aim_in(written) if aim_in(written) is not None else aim_in(profile.name)
        aimed = name if aim is None else f"{name} ({aim}+)"
        if self.standard(aimed):
            return
        if kind(profile) == "Armour":
            self._armour(profile, on_foot)
        elif kind(profile) == "Ranged Weapon":
            self._missile(profile, plain(name), aim, user)
        elif (phrases := _melee(profile)) is None:
            self.ignored.append(name)
        else:
            self.weapons[name] = phrases + self._attributes(profile, "Attributes", IN_HAND)

    def _missile(self, profile: Profile, name: str, aim: int | None, user: dict[str, Any]) -> None:
        try:
            missile = read_missile(name, profile, user, self.book, machine=self._machine)
            if self._machine:
                self._aim_gun(aim, needed=missile.is_aimed)
        except InDoubtError as doubt:
            self._in_doubt = self._machine
            self.ignored.append(f"{name}, as {doubt}" if self._machine else name)
            return
        if self._machine:
            if name in self.weapons and missile.kind:
                name = f"{name} ({missile.kind})"
            name = next(each for each in name_variants(name) if each not in self.weapons)
            self._guns.append(name)
        elif not self._aims(name, aim):
            return
        self.weapons[name] = [phrase for phrase in missile.phrases if phrase != MARCHING]
        if MARCHING in missile.phrases:
            self.rule(MARCHING)
        self.ignored += missile.unplayed

    def _aim_gun(self, aim: int | None, *, needed: bool) -> None:
        """A part has one Aim, which a machine's weapons share."""
        if aim is not None and self.aim not in (None, aim):
            raise InDoubtError("the machine's weapons differ in Aim")
        self.aim = self.aim if aim is None else aim
        if needed and self.aim is None:
            raise InDoubtError("it has no Aim")

    def _armour(self, profile: Profile, on_foot: bool) -> None:
        cells = profile.cells
        sort = cells.get("Type", "")
        if on_foot and _FUR.fullmatch(plain(cells.get("Rules", ""))):
            self.rules += ["+1 Arm", "missile: +1 Arm"]
        elif self.standard(_BY_SAVE.get(cells.get("Save", ""), "") if "Suit" in sort else sort):
            self.rules += self._attributes(profile, "Rules", "")
        else:
            self.ignored.append(profile.name)

    def _attributes(self, profile: Profile, column: str, sort: str) -> list[str]:
        text = Text(without_aim(profile.name), profile.cells.get(column, ""), sort)
        return attributes(text, self.book, self.ignored)


def is_suit(profile: Profile, book: Book) -> bool:
    names = (profile.name, profile.cells.get("Type", ""))
    return kind(profile) == "Armour" and (
        "Suit" in names[1] or any((rule := book.named(n)) and rule.id in SUITS for n in names)
    )


def _melee(profile: Profile) -> list[str] | None:
    phrases = []
    for column in ("Str", "AP"):
        cell = profile.cells.get(column, "").strip()
        if re.fullmatch(r"[+-]\d", cell):
            phrases.append(f"{cell} {column}")
        elif cell != "-" and fold(cell) != fold("As User"):
            return None
    return phrases
