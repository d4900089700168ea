"""The patterns and small readings that the wordings share."""

from __future__ import annotations

import re

from warwright.core.prose.parts import Wordings
from warwright.games.t9a.importing.qualifiers import STAT, against, modifier, stat_named

BRACKET = r"(?:\s?\((?:[^()]|\([^()]*\))*\))?"
THIS = (
    "this (?:rule|rune|artefact|enchantment|banner|item|(?:universal|special) rule|attack"
    " attribute|personal protection|special save|effect|upgrade)"
)
SOME = "(?:(?:1 or more|at least 1|an?|any|all|each|the) )?"
ITS = "(?:its|their|his|her|the)"
_WEAPON = (
    r"hand\sweapons?|great\sweapons?|paired\sweapons?|halberds?|spears?|light\slances?|lances?"
    r"|longbows?|crossbows?|handguns?|bows?|shields?"
)
WEAPONS = rf"((?:(?:an?\s)?(?:{_WEAPON})(?:,?\s(?:or|and)\s|,\s)?)+(?<![\s,])(?<!\sand)(?<!\sor))"
THIS_WEAPON = (
    r"(?:it|(?:(?:this|an?|the) (?:enchanted )?weapon|an? this rule|the this rule"
    r"|these weapons|this (?:bow|longbow|crossbow|handgun|lance|spear|halberd|great weapon))"
    rf"(?: engraved with (?:1 or more )?{THIS})?)"
)
PATH = (
    "alchemy|cosmology|divination|druidism|evocation|occultism|pyromancy|shamanism|thaumaturgy"
    "|witchcraft"
)
DICE = r"(\d?d[36](?:\+\d)?|\d)"
A_FURTHER = "(?:an? )?(?:additional |further |extra )?"
ANY = "(?:(?:all|any) )?(?:(?:its|their) )?"
TURN = "(?:(?:player )?turn|round of combat)"
CHANGED = "(increased|improved|raised|reduced|decreased|lowered)"
SET = "(?:(?:always )?(?:set|changed) to|always)"
LASTS = (
    "(?:until the end|for the (?:duration|rest|remainder)) of (?:the|this|that) (?:player turn"
    "|(?:melee )?phase|round of combat)"
)
_SETTINGS = {
    "Off": "has Off {}",
    "Def": "has Def {}",
    "attack": "melee: has {} attacks",
    "Res": "has Res {}",
    "Agi": "has Agi {}",
    "Str": "melee: strikes at strength {}",
    "AP": "melee: strikes at AP {}",
    "HP": "HP is {}",
    "Dis": "has Dis {}",
}
_NO_NAME = re.compile(
    rf"\b(?:{STAT}|{_WEAPON}|an?|and|or|in|no|more|least|this|is|are|gains?|must|within|height|size"
    r"|the|its|standard|large|gigantic|type|ranks?|saves?|weapons?|mounts?|models?|units?|enchantments?|champions?|rules?)\b"
)
HEIGHTS = {"standard": "0-2", "large": "3-4", "gigantic": "5"}


def weapon_prefixes(written: str) -> list[str]:
    """One for each of the rulebook's weapons that a text names."""
    names = (name.removesuffix("s") for name in re.findall(rf"\b(?:{_WEAPON})", written))
    return [f"with {name}s" if "paired" in name else f"with a {name}" for name in names]


def against_foes(written: str) -> str | None:
    cases = against(written)
    return f"against={'|'.join(cases)}" if cases else None


def set_stats(*groups: str) -> str | None:
    *stats, value = filter(None, groups)
    phrases = [_SETTINGS.get(stat_named(stat), "").format(value) for stat in stats]
    return f"gives={'|'.join(phrases)}" if all(phrases) else None


def changed_stats(*groups: str) -> str:
    """For one or two stats, a verb and an amount."""
    *stats, verb, amount = filter(None, groups)
    sign = "+" if verb.startswith(("increase", "improve", "raise")) else "-"
    return modified_stats(sign + amount, *stats)


def modified_stats(amount: str, *stats: str) -> str:
    phrases = (each for stat in filter(None, stats) for each in modifier(amount, stat))
    return f"stat={'|'.join(phrases)}"


def sweep(hits: str, more: str, strength: str, ap: str, each: str) -> str:
    phrases = [f"{'each model ' if each else ''}sweeps for {hits} hits"]
    phrases += [f"sweeps {more} more for each further rank"] if more else []
    if strength:
        phrases += [f"sweeping: shots have strength {strength}", f"sweeping: +{ap} AP"]
    return f"gives={'|'.join(phrases)}"


def named(before: str, meaning: str) -> Wordings:
    """Wordings that end in the name of some rule, of up to three words. `prose.py` checks it."""

    def read(name: str) -> str | None:
        return None if _NO_NAME.search(name) else meaning.format(name)

    return {rf"{before} ((?:[a-z'-]+\s){{{more}}}[a-z_'-]+)": read for more in (0, 1, 2)}
