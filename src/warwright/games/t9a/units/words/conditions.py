"""The prefixes that ask about a model's unit and place, its enemy, or an attack against it."""

from __future__ import annotations

import re

from warwright.combat.words import BATTLE, EVERYWHERE
from warwright.core.names import fold
from warwright.core.rules.phrases import Prefix, Word

ATTACKERS = "attackers"
"""A prefix that gives an attack's phrase to the attacks against the model."""
ONE_ATTACK, IN_SUPPORT = "one attack", "in support"
NAMED, FOE_NAMED = "has:", "target has:"
"""They start a fact that asks for a rule by its name."""

TERRAIN = {"forest": "in a forest", "water": "in water", "rocks": "in ruins", "hill": "on a hill"}
"""By its look."""
OF_THE_TABLE = {
    **TERRAIN,
    "near general": "near the general",
    "near standard": "near the battle standard",
    "engaged": "while engaged",
    "led": "with a character",
    "led by general": "with the general",
    "joined": "among troops",
    "turn": "in turns 1-2",
    "files": "while 8+ wide",
    "ranks": "with 2+ proper ranks",
    "models": "with 20+ models",
    "hp lost": "with 1+ HP lost",
    "hp left": "with 1 HP left",
}
"""A battle measures these as each phase and each melee begins."""
OF_A_MELEE = {
    "steady": "while steady",
    "outranked": "while outranked",
    "outnumbering": "while outnumbering",
    "outnumbered": "while outnumbered",
    "duel": "in a duel",
}
FACINGS = {
    **{side: f"engaged in {side}" for side in ("front", "flank", "rear")},
    **{f"target {side}": f"against a {side}" for side in ("front", "flank", "rear")},
}
FOE_WORDS = {
    "flies": "flyers",
    "towering": "towering presence",
    "horror": "horror",
    "terror": "terror",
    "metal": "metal armour",
    "war machine": "war machines",
    "chariot": "chariots",
    "fearless": "fearless",
    "frenzy": "frenzy",
    "driven": "undead",
    "supernal": "supernal",
    "unstable": "unstable",
    "flammable": "flammable",
    "regeneration": "regeneration",
    "skirmisher": "skirmishers",
    "nimble": "light troops",
    "swiftstride": "swiftstride",
    "level": "wizards",
    "general": "the general",
    "army standard": "the battle standard",
}
"""A word that the other model has, and what follows "against"."""
FOE_WEAPONS = ("great weapon", "halberd", "spear", "lance", "light lance", "shield")
COMPARISONS = {
    f"target {way} {stat}": (way, stat)
    for way in ("lower", "higher")
    for stat in ("Agi", "Off", "Dis")
}
"""Of the target's first part with the part that attacks."""
ATTRIBUTES = {
    "magical": "magical attacks",
    "flaming": "flaming attacks",
    "toxic": "toxic attacks",
    "ignores wards": "divine attacks",
    "multiple wounds": "multiple wounds",
    "artillery": "artillery",
}
"""A word that an attack against it has, and what follows "against"."""

PREFIXES = (
    Prefix(ATTACKERS, "attackers"),
    Prefix(ONE_ATTACK, "one attack"),
    Prefix(IN_SUPPORT, "in support"),
    Prefix("moved", "after moving"),
    Prefix("general", "as the general"),
    *(Prefix(*each) for each in (OF_THE_TABLE | OF_A_MELEE | FACINGS).items()),
    *(Prefix(f"target {word}", f"against {name}") for word, name in FOE_WORDS.items()),
    *(Prefix(f"target {weapon}", f"against a {weapon}") for weapon in FOE_WEAPONS),
    *(Prefix(f"target {stat.lower()}", f"against {stat} 5+") for stat in ("Res", "Arm", "HP")),
    *(Prefix(word, f"against {name}") for word, name in ATTRIBUTES.items()),
    *(Prefix(fact, fact.replace("target", "against")) for fact in COMPARISONS),
    Prefix("attack strength", "against Str 5+"),
    Prefix("attack ap", "against AP 3+"),
)
WORDS = tuple(
    Word(f"is {look}", f"stands {where}", EVERYWHERE + BATTLE) for look, where in TERRAIN.items()
)
"""For a unit line, as only a battle knows where a unit stands."""

_BY_NAME = re.compile(r"(as|against) one with (.+)", re.IGNORECASE)


def named_fact(prefix: str) -> str | None:
    found = _BY_NAME.fullmatch(prefix)
    return found and (NAMED if found[1].lower() == "as" else FOE_NAMED) + fold(found[2])
