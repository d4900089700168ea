"""2nd edition rule names, with their parameters, as 3rd edition rules and phrases."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from warwright.core.names import fold, plain

_DICE = r"[1-9]?d[36](?:\+[1-9])?|[1-9]"
_BONUS = re.compile(r"\+ ?([1-9]) ?(str|ap|agi|off|att)")
_ITEM = re.compile(r"(?:[^,()\[\]]|\([^()]*\)|\[[^\[\]]*\])+")

# The same in both editions, or the nearest equivalent. Hatred lasted one round in the 2nd.
_OF_A_MODEL = {
    "Undead": ("Undead", "Unstable", "Fearless"),
    "Fear": ("Horror",),
    "Distracting": ("Distracting (1)",),
    "Hard Target": ("Hard Target (1)",),
    "Rally Around the Flag": ("Battle Standard",),
    "Commanding Presence": ("General",),
    "Martial Discipline": ("Disciplined",),
    "Engineering Rune": ("+4 to misfire rolls",),
    "Wizard Apprentice": ("Wizard",),
    "Wizard Adept": ("Wizard",),
    "Wizard Master": ("Wizard", "channels 2 magic dice"),
} | {
    name: (name,)
    for name in (
        *("Unstable", "Fearless", "Ashes to Ashes", "Ghost Step", "Swiftstride", "Stubborn"),
        *("Terror", "Light Troops", "Vanguard", "Bodyguard", "Feigned Flight", "Weapon Master"),
        *("Gates of the Netherworld", "War Machine"),
    )
}
_OF_A_PART = {
    "Battle Focus": ("Fury",),
    "Hatred": ("round 1: Hatred",),
    "Fight in Extra Rank": ("melee: +1 supporting rank",),
    "Sons of the Avalanche": ("Impact Hits (1)",),
    "Magical Attacks": ("counts as magical",),
    "Flaming Attacks": ("melee: Flaming Attacks",),
    "Divine Attacks": ("melee: Divine Attacks",),
    "Unweildy": ("Unwieldy",),  # As the catalogues spell it.
} | {
    name: (name,)
    for name in (
        *("Lethal Strike", "Poison Attacks", "Accurate", "Quick to Fire", "Unwieldy"),
        "Move or Fire",
    )
}
_PLAIN = {fold(name): given for name, given in (_OF_A_MODEL | _OF_A_PART).items()}


class Reading(NamedTuple):
    key: str
    """The name without its parameters, folded."""
    rules: tuple[str, ...]
    """What it becomes. With none, it is not applied."""
    of_a_part: bool


def items(cell: str) -> list[str]:
    """The names in a cell. Commas inside brackets do not split."""
    return [item for piece in _ITEM.findall(plain(cell)) if (item := piece.strip()) not in "-"]


@lru_cache(maxsize=4096)
def reading(written: str) -> Reading:
    name, _, rest = plain(written).partition("(")
    key, x = fold(name), rest.removesuffix(")").strip().lower()
    rules = () if x else _PLAIN.get(key, ())
    if x and key in _WITH_X:
        rules = _WITH_X[key](x)
    return Reading(key, rules, key in _PART_KEYS)


def _aegis(x: str) -> tuple[str, ...]:
    match = re.fullmatch(r"([2-6]\+)(?:,? against (non-magical|flaming) attacks)?", x)
    if not match:
        return ()
    if not match[2]:
        return (f"Aegis ({match[1]})",)
    return (f"ward {match[1]} against {'flaming' if match[2] == 'flaming' else 'mundane'} attacks",)


def _numbered(rule: str, pattern: str) -> Callable[[str], tuple[str, ...]]:
    def read(x: str) -> tuple[str, ...]:
        x = x.replace(" ", "")
        return (f"{rule} ({x.upper()})",) if re.fullmatch(pattern, x) else ()

    return read


def _multiple_wounds(x: str) -> tuple[str, ...]:
    """Only a condition that Height can tell is read: Standard is Height 0 to 2."""
    match = re.fullmatch(rf"({_DICE})(?:, (?:against )?(standard|gigantic))?", x)
    if not match:
        return ()
    against = {None: "", "standard": "against height 0-2: ", "gigantic": "against height 5: "}
    return (f"melee: {against[match[2]]}Multiple Wounds ({match[1].upper()})",)


def _charge(x: str) -> tuple[str, ...]:
    bonuses = [match for item in items(x) if (match := _BONUS.fullmatch(item))]
    if len(bonuses) < len(items(x)):
        return ()
    words = {"att": "attack", "str": "Str", "ap": "AP", "agi": "Agi", "off": "Off"}
    return tuple(f"on the charge: +{bonus[1]} {words[bonus[2]]}" for bonus in bonuses)


def _hatred(x: str) -> tuple[str, ...]:
    return ("round 1: against height 5: Hatred",) if x == "against gigantic" else ()


_X_OF_A_PART = {
    fold("Impact Hits"): _numbered("Impact Hits", _DICE),
    fold("Stomp Attacks"): _numbered("Stomp Attack", _DICE),
    fold("Grind Attacks"): _numbered("Grind Attack", _DICE),
    fold("Multiple Wounds"): _multiple_wounds,
    fold("Devastating Charge"): _charge,
    fold("Hatred"): _hatred,
}
_WITH_X = _X_OF_A_PART | {
    fold("Aegis"): _aegis,
    fold("Fortitude"): _numbered("Regeneration", r"[2-6]\+"),
    fold("Hard Target"): _numbered("Hard Target", "[1-3]"),
}
_PART_KEYS = {*map(fold, _OF_A_PART), *_X_OF_A_PART}
