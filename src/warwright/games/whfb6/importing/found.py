"""What has been read of a unit or an option, on its way to being a design's keys."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from warwright.core.rules.book import Book
from warwright.games.whfb6.importing.prose.placing import STATED_STRENGTH
from warwright.games.whfb6.importing.wordings import SHOTS, ItemMeaning
from warwright.games.whfb6.units.upgrades import SPECIAL_WEAPONS

_BONUS = re.compile(r"(?:^|: )[+-]\d")


@dataclass(slots=True)
class Gear:
    equipment: list[str] = field(default_factory=list)
    rules: list[str] = field(default_factory=list)
    command: list[str] = field(default_factory=list)
    champion: list[str] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    tables: dict[str, Any] = field(default_factory=dict)
    """Any stats, steed, leader, Unit Strength, base and reason that it cannot fight."""
    stated_strength: int = 0
    seen: set[tuple[str, ItemMeaning]] = field(default_factory=set)

    def add(self, meaning: ItemMeaning, name: str = "") -> None:
        """A file may write one rule or item in several places, and then it counts once."""
        if (name, meaning) in self.seen:
            return
        self.seen |= {(name, meaning)} if meaning != ItemMeaning() else set()
        # A second special weapon's phrases would add to the first's, so it is not played.
        if any(each in SPECIAL_WEAPONS and each in self.equipment for each in meaning.equipment):
            is_the_same = set(meaning.rules) <= set(self.rules)
            meaning = ItemMeaning(ignored=() if is_the_same else (name,))
        self.equipment += meaning.equipment
        self.ignored += meaning.ignored
        for rule in meaning.rules:
            if rule.startswith(STATED_STRENGTH):
                self.stated_strength = int(rule.removeprefix(STATED_STRENGTH))
            else:
                self.rules.append(rule)

    def guns(self, book: Book) -> list[str]:
        """Its missile weapons, and the phrases that belong to one."""
        rules = ((item, book.named(item)) for item in self.equipment)
        items = [item for item, rule in rules if rule and rule.kind == "missile weapon"]
        return items + [rule for rule in self.rules if rule.startswith(SHOTS)]

    def leave_guns_to_the_troops(self, book: Book) -> None:
        """A champion with a gun of his own does not also have theirs."""
        guns = self.guns(book) if has_gun(self.champion) else []
        self.equipment, self.rules = (
            [f"unless champion: {text}" if text in guns else text for text in texts]
            for texts in (self.equipment, self.rules)
        )

    def keys(self) -> dict[str, Any]:
        found = dict(self.tables)
        for key in ("equipment", "rules", "command", "champion", "ignored"):
            if texts := getattr(self, key):
                # Two bonuses add up, but a rule or an item is had only once.
                adds = key == "rules"
                first = (at for at, text in enumerate(texts) if texts.index(text) == at)
                kept = {
                    *first,
                    *(at for at, text in enumerate(texts) if adds and _BONUS.search(text)),
                }
                found[key] = [texts[at] for at in sorted(kept)]
        if self.stated_strength:
            found["unit_strength"] = self.stated_strength
        return found


def has_gun(phrases: Iterable[str]) -> bool:
    return any(re.search(r"range \d", phrase) for phrase in phrases)
