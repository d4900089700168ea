"""What is known of one entry of an army list. None always means that it is not known."""

from __future__ import annotations

import re

from warwright.core.armies.audit import PricedEntry
from warwright.core.names import fold
from warwright.games.t9a.units.muster import Regiment
from warwright.games.t9a.units.profile import CATEGORIES

_WRITTEN = {
    "general": re.compile(r"(army )?general($| and | ?\()", re.IGNORECASE),
    "battle-standard": re.compile(r"(battle standard( bearer)?|bsb)($| and | ?\()", re.IGNORECASE),
}


class ListEntry:
    def __init__(self, entry: PricedEntry[Regiment]) -> None:
        self.name, self.unit, self.pick = entry.name, entry.unit, entry.pick
        self.points, self.joins = entry.points, entry.joins
        profile = entry.unit.profile if entry.unit else None
        converted = profile is not None and profile.converted
        # Another edition's entry says little about a list that was priced for this one.
        self._trusted = None if converted and entry.pick.listed else profile
        self._same_edition = profile is not None and not converted
        self.facts = entry.facts
        self.category = self._category(profile.category if profile else None)

    def _category(self, own: str | None) -> str | None:
        if self.facts:
            return next((each for each in CATEGORIES if self.facts.has(each)), "Special")
        if own and (self._trusted or own == "Character"):
            return own
        role = fold(self.pick.role)
        named = next((each for each in CATEGORIES if fold(each) == role), None)
        return named or ("Character" if any(map(self.has, _WRITTEN)) else None)

    def has(self, command: str) -> bool:
        """Whether it is the General, or the Battle Standard Bearer."""
        if self.unit and self.unit.kit.holds(command):
            return True
        written = self.pick.listed.options if self.pick.listed else ()
        return any(_WRITTEN[command].match(option) for option in written)

    def is_a(self, category: str) -> bool | None:
        if self.category:
            return self.category == category
        models = self.unit.models if self.unit else self.pick.models
        return False if category == "Character" and (models or 1) > 1 else None

    @property
    def _may_ride_a_monster(self) -> bool:
        mounted = self.unit is not None and any(each.parts for each in self.unit.upgrades)
        return self.is_a("Character") is not False and (mounted or bool(self.pick.unread))

    def counts_as(self, category: str) -> bool | None:
        """Whether it is in one of its faction's extra categories, as some mounts put a rider."""
        if self.facts:
            return self.facts.has(category)
        own = self._trusted.counts_as if self._trusted else ()
        if fold(category) in map(fold, (self.pick.role, *own)):
            return True
        return None if self._trusted is None or self._may_ride_a_monster else False

    @property
    def may_cost_more(self) -> bool:
        """Whether an entry or a mount that we do not have could lift the cap on its cost."""
        return not self._same_edition or self._may_ride_a_monster

    @property
    def rarity(self) -> str | None:
        if self.unit and self.unit.profile.rarity:
            return self.unit.profile.rarity
        if not (self._same_edition and self.category):
            return None
        return "Regular" if self.category == "Core" else "Common"

    @property
    def is_home_made(self) -> bool:
        return self.unit is not None and self.unit.profile.is_home_made
