"""What one node of an entry gives its unit: items, rules, command, a steed or a champion."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Any

from warwright.core.armies.imported import Entry, Profile
from warwright.core.names import fold
from warwright.core.rules.book import Book
from warwright.games.whfb6.importing.tree import (
    Composition,
    StatLine,
    is_steed,
    line_of,
    split,
    stat_profiles,
    unreadable,
)
from warwright.games.whfb6.importing.wordings import (
    COMMAND,
    ItemMeaning,
    gear_meaning,
    items_named,
    rule_meaning,
)

HEADING = re.compile(r"(?:state )?magic(?: items?| banner)?(?: selection)?|\d+ crew", re.IGNORECASE)
"""A node that only holds others."""
SPELL_LIST = re.compile(r"(?:show|display) \w+", re.IGNORECASE)

_STEEDS_OWN = ("Fear", "Stupidity", "Flight", "Horns", "Great horns", "Large target")
_CHAMPIONS = {"WS": "{:+} WS", "BS": "{:+} BS", "S": "melee: {:+} strength", "I": "{:+} initiative"}


@dataclass(slots=True)
class Gear:
    equipment: list[str] = field(default_factory=list)
    rules: list[str] = field(default_factory=list)
    command: list[str] = field(default_factory=list)
    champion: list[str] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    tables: dict[str, Any] = field(default_factory=dict)
    """Any stats, steed, leader, Unit Strength and base."""

    def add(self, meaning: ItemMeaning) -> None:
        self.equipment += meaning.equipment
        self.rules += meaning.rules
        self.ignored += meaning.ignored

    def keys(self) -> dict[str, Any]:
        found = dict(self.tables)
        for key in ("equipment", "rules", "command", "champion", "ignored"):
            if texts := getattr(self, key):
                found[key] = list(dict.fromkeys(texts))
        return found


class GearReader:
    def __init__(self, body: Composition, book: Book) -> None:
        self.body = body
        self.book = book
        self.alone = body.most == 1 and not body.machines
        self._ranks = set(map(id, body.ranks))
        self._others = {fold(profile.name): profile for profile in reversed(body.others)}

    def take(self, node: Entry, gear: Gear) -> None:
        """Add a node and all that it starts with."""
        if SPELL_LIST.fullmatch(node.name):
            return
        if self._take_own(node, gear) and node.children:
            for child in split(node)[0]:
                self.take(child, gear)

    def _take_own(self, node: Entry, gear: Gear) -> bool:
        """Whether what is below the node is the whole unit's."""
        if id(node) in self._ranks:
            self.take_profiles(node, gear, on_unit=True)
            return True
        name = fold(node.name)
        if profile := next(iter(stat_profiles(node)), None) or self._others.get(name):
            return self._take_model(node, profile, gear)
        if command := COMMAND.get(name):
            gear.command.append(command)
            return True
        items = items_named(node.name)
        gear.equipment += items or ()
        told = self.take_profiles(node, gear)
        steed = self.body.steed
        is_its_steed = steed and fold(steed.name) == name
        if items is None and not (told or is_its_steed or HEADING.fullmatch(node.name)):
            gear.add(rule_meaning(node.name))
        return True

    def take_profiles(self, node: Entry, gear: Gear, *, on_unit: bool = False) -> bool:
        """Add a node's weapons, armour and rules, and say whether it has any."""
        if not node.profiles:
            return False
        items = [p for p in node.profiles if p.type in ("Weapon", "Armour")]
        for profile in items:
            gear.add(gear_meaning(profile))
        # An item's rule of the same name is only its description.
        told = {fold(profile.name) for profile in items}
        rules = [p for p in node.profiles if p.type == "Rule" and fold(p.name) not in told]
        meanings = {}
        for profile in rules:
            named = items_named(profile.name)
            if named is None:
                text = profile.cells.get("Description", "")
                meanings[profile.name] = rule_meaning(profile.name, text)
            elif not on_unit:
                gear.equipment += named
        # An item's own rule may put a condition on a well-known one that comes with it.
        in_doubt = not on_unit and any(m.ignored and not m.rules for m in meanings.values())
        for name, meaning in meanings.items():
            gear.add(ItemMeaning(ignored=(name,)) if in_doubt else meaning)
        for profile in node.profiles if on_unit else ():
            if profile.type not in ("Weapon", "Armour", "Rule") and "WS" not in profile.cells:
                gear.ignored.append(profile.name)
        return bool(items or rules)

    def _take_model(self, node: Entry, profile: Profile, gear: Gear) -> bool:
        line, troop = line_of(profile), self.body.troop
        alike = not unreadable(line) and all(line[s] == troop[s] for s in ("M", "T", "W"))
        if is_steed(line, troop, alone=self.alone) and line != troop:
            if not self.alone and node.points and not node.points_per_model and not node.least:
                gear.ignored.append(node.name)
                return False
            self.take_steed(profile, node, gear)
            return True
        if self.alone and not unreadable(line):
            gear.tables["stats"] = line
            gear.ignored.append(f"{node.name} (all but its profile)")
            self.take_profiles(node, gear)
            return True
        if self.body.machines and node.most == 1 and not unreadable(line):
            his = Gear()
            for child in split(node)[0]:
                self.take(child, his)
            gear.tables["leader"] = {"name": node.name, "stats": line, **his.keys()}
        elif alike and node.most == 1:
            gear.command.append("champion")
            gear.champion += _differences(line, troop)
            own = [p.name for p in node.profiles if "WS" not in p.cells]
            gear.ignored += own + [child.name for child in split(node)[0]]
        else:
            gear.ignored.append(node.name)
        return False

    def take_steed(self, profile: Profile, node: Entry | None, gear: Gear) -> None:
        line, name = line_of(profile), profile.name
        # Catalogues leave out a Boar's thick skin, which the library knows.
        twin = self.book.design(name)
        same = twin and twin.record.get("kind") == "steed" and twin.record["stats"] == line
        rules = list(twin.record.get("rules", ())) if twin and same else []
        for each in node.profiles if node else ():
            if each.type == "Rule":
                meaning = rule_meaning(each.name, each.cells.get("Description", ""))
                own = set(meaning.rules) <= set(_STEEDS_OWN)
                rules += meaning.rules if own else ()
                gear.ignored += meaning.ignored if own else [each.name]
            elif each.type == "Armour":
                gear.add(gear_meaning(each))
            elif each.type == "Weapon":
                gear.ignored.append(each.name)
        gear.tables["steed"] = {"name": name, "stats": line, "rules": list(dict.fromkeys(rules))}
        if (wounds := int(line["W"])) > 1:
            # A monster gives its rider no save, and its Unit Strength is its Wounds.
            gear.rules.append("-1 to save")
            gear.tables |= {"unit_strength": wounds + 1, "base": 40 if wounds < 4 else 50}
            gear.ignored.append(f"{name} as a target: only its rider is struck")


def _differences(champion: StatLine, troop: StatLine) -> list[str]:
    gains = {stat: int(champion[stat]) - int(troop[stat]) for stat in (*_CHAMPIONS, "A")}
    phrases = [phrase.format(gains[stat]) for stat, phrase in _CHAMPIONS.items() if gains[stat]]
    # Every champion is given one more Attack, which a Marksman does not have.
    return phrases if gains["A"] == 1 else [*phrases, f"{gains['A'] - 1:+} attack"]
