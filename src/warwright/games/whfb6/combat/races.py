"""The races that a phrase may ask about, as in "against Dwarfs: Hatred"."""

from __future__ import annotations

import re
from functools import lru_cache
from itertools import pairwise

from warwright.core.rules.effects import Facts
from warwright.games.whfb6.units.regiment import Regiment
from warwright.games.whfb6.units.words.rolls import name_fact
from warwright.games.whfb6.units.words.table import RACES

_PEOPLES = ("humanoid", "hero")
_ARMIES = ("chaotic", "unliving", "skaven")


def race_facts(member: Regiment) -> Facts:
    """The facts about a model's race, for the phrases of those who meet it."""
    profile = member.profile
    told = [race for race in RACES if member.kit.says(race)]
    if not told and profile.race:
        told = list(_named_in(profile.race))
    elif not told and profile.kind in _PEOPLES:
        # An army book of several races, such as Orcs and Goblins, leaves it to the unit's name.
        of_book = [race for race in _named_in(profile.design.faction) if race not in _ARMIES]
        told = [race for race in of_book if len(of_book) == 1 or race in _named_in(member.name)]
    elif not told and profile.kind in ("chariot", "swarm"):
        told = list(_named_in(member.name))
    # Every creature of these armies is of them, and a Chaos Dwarf is a Dwarf too.
    told += [race for race in _named_in(profile.design.faction) if race in _ARMIES]
    facts = {f"target {race}": 1 for race in told} | _name_facts(member.name)
    # A book of several races, such as Orcs and Goblins, does not lend each unit all their names.
    is_mixed = re.search(r" and |&", profile.design.faction)
    return facts if is_mixed else facts | _name_facts(profile.design.faction)


@lru_cache(maxsize=256)
def _name_facts(name: str) -> dict[str, int]:
    words = re.findall(r"[a-z'-]+", name.lower())
    return dict.fromkeys(map(name_fact, [*words, *map(" ".join, pairwise(words))]), 1)


@lru_cache(maxsize=256)
def _named_in(text: str) -> tuple[str, ...]:
    words = re.findall(r"[a-z]+", text.lower())
    return tuple(race for race, names in RACES.items() if any(n.lower() in words for n in names))
