"""What a phrase's prefixes may ask about a model, and about the one that it fights."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from warwright.core.names import fold
from warwright.core.rules.effects import Effects, Source
from warwright.games.t9a.combat.characteristics import agility, offence, resilience
from warwright.games.t9a.units.muster import Regiment
from warwright.games.t9a.units.parts import TYPES, Part, armour
from warwright.games.t9a.units.upgrades import crew_of
from warwright.games.t9a.units.words.conditions import (
    COMPARISONS,
    FOE_NAMED,
    FOE_WEAPONS,
    FOE_WORDS,
    NAMED,
)

MEASURED = Source("the table", kind="state")
"""Gives the effects by which a battle tells a model how it stands."""

_Questions = Mapping[str, Callable[[Regiment], int]]
_WARDS = (
    "ward",
    "mundane ward",
    "flaming ward",
    "ward bonus",
    "ward bonus to 4",
    "ward bonus to 5",
)
_WEAPONS = ("paired-weapons", "halberd", "spear", "lance", "light-lance")
_MISSILE_WEAPONS = ("bow", "longbow", "crossbow", "handgun")


def _is_of_type(name: str, model: Regiment) -> bool:
    return model.type == name


def _says(word: str, model: Regiment) -> bool:
    return model.kit.says(word)


def _wields(weapon: str, model: Regiment) -> bool:
    return any(effect.source.rule == weapon for effect in model.kit.effects)


_OWN: _Questions = {
    "troops": lambda model: not model.is_character,
    "mounted": lambda model: model.mounted,
    "moved": partial(_says, "moved"),
    "general": partial(_says, "general"),
    **{name: partial(_is_of_type, name) for name in TYPES},
    **{weapon: partial(_wields, weapon) for weapon in (*_WEAPONS, *_MISSILE_WEAPONS)},
}
_FOE: _Questions = {
    "target height": lambda model: model.stats.height,
    "target mounted": lambda model: model.mounted,
    "target character": lambda model: model.is_character,
    "target ward": lambda model: any(map(model.kit.says, _WARDS)),
    "target res": lambda model: resilience(model.stats, _usual(model)),
    "target arm": lambda model: armour(model.stats, _usual(model)),
    "target hp": lambda model: model.stats.hp,
    **{f"target {name}": partial(_is_of_type, name) for name in TYPES},
    **{f"target {word}": partial(_says, word) for word in FOE_WORDS},
    **{f"target {name}": partial(_wields, name.replace(" ", "-")) for name in FOE_WEAPONS},
}


def _usual(model: Regiment) -> Effects:
    two_hands = model.kit.says("two-handed")
    return Effects(model.kit.in_force({"melee": 1, "two hands": two_hands}), lambda _: None)


def _is_named(name: str, model: Regiment) -> bool:
    """Whether it has a rule of this folded name, played or not, or is a unit of that name."""
    if fold(model.profile.design.name).removesuffix("s") == name.removesuffix("s"):
        return True
    upgrades = (upgrade.name for upgrade in model.upgrades)
    labels = (*model.kit.labels(), *model.profile.design.ignored, *upgrades)
    return any(fold(re.split(r" [(\[]", label)[0]) == name for label in labels)


def awaited(model: Regiment) -> frozenset[str]:
    """The facts that any of its effects waits for. No others need be worked out."""
    return model.kit.awaited


def own_facts(model: Regiment, wanted: Iterable[str]) -> dict[str, int]:
    """What is true of it in every round, and out of combat too."""
    facts = {"height": model.stats.height}
    for fact in wanted:
        if fact in _OWN:
            facts[fact] = _OWN[fact](model)
        elif fact.startswith(NAMED):
            facts[fact] = _is_named(fact.removeprefix(NAMED), model)
        elif model.kit.says(word := f"is {fact}"):
            # A unit line says so with no number, and a battle with what it measured.
            stated = [effect for effect in model.kit.effects if effect.word == word][-1]
            facts[fact] = stated.amount.plus if stated.source is MEASURED else 1
    return facts


def foe_facts(foe: Regiment | None, wanted: Iterable[str]) -> dict[str, int]:
    """A spell's hits come from no model, and so from one of no Height."""
    if foe is None:
        return {"target height": -1}
    named = (fact for fact in wanted if fact.startswith(FOE_NAMED))
    return {fact: _FOE[fact](foe) for fact in wanted if fact in _FOE} | {
        fact: _is_named(fact.removeprefix(FOE_NAMED), foe) for fact in named
    }


def comparisons(
    model: Regiment, part: Part, foe: Regiment, facts: Mapping[str, int]
) -> dict[str, int]:
    """Each stat is taken with its weapon, any charge, and the modifiers that ask nothing more."""

    def stats(whose: Regiment, of: Part, charging: int) -> dict[str, int]:
        now = {"melee": 1, "close combat": 1, "round": facts["round"], "charging": charging}
        own = Effects(whose.kit.in_force(now, of.name), lambda _: None)
        agi = agility(of, own, charging)
        return {"Agi": agi, "Off": offence(of, own), "Dis": whose.stats.dis + own.total("dis")}

    ours, theirs = stats(model, part, facts["charging"]), stats(foe, foe.parts[0], facts["charged"])
    return {
        fact: theirs[stat] < ours[stat] if way == "lower" else theirs[stat] > ours[stat]
        for fact, (way, stat) in COMPARISONS.items()
    }


def company(members: Sequence[Regiment]) -> dict[str, int]:
    """Who is in a unit that has these members left."""
    characters = [member for member in members if member.is_character]
    mixed = 0 < len(characters) < len(members)
    general = any(member.kit.says("general") for member in characters)
    return {"led": mixed, "joined": mixed, "led by general": general}


def is_harnessed(model: Regiment, part: Part) -> bool:
    """Where a design does not say which parts are, they are all but the first and its crew."""
    said = {e.part for e in model.kit.effects if e.word in ("harnessed", "inanimate")}
    return not said.isdisjoint((None, part.name)) if said else part.name not in crew_of(model.parts)
