"""The pieces of pattern that many wordings share."""

from __future__ import annotations

import re
from collections.abc import Mapping

_NOUNS = (
    "bearer|wearer|wielder|model|character|creature|hero|lord|vampire|daemon|wizard|sorcerer|"
    "shaman|mage|carrier|knight|warrior|troop|monster|beast|rider|owner|chariot|crew|user|player|prince"
)
ITEMS = (
    "item|weapon|sword|blade|axe|hammer|mace|club|lance|spear|bow|rune|banner|standard|shield|"
    "helm|helmet|cloak|robe|amulet|ring|staff|gift|power|virtue|ability|familiar|talisman|cape|"
    "crown|gem|charm|pendant|dagger|flail|halberd|whip|pennant|flag|icon|totem|pair of "
    "\\w+|suit of armour"
)
IT = (
    r"(?:(?:the|this|these|its|an?|any|each|all) )?(?:dwarf |chaos |daemon "
    rf")?(?:{_NOUNS})s?(?:'s)?|"
    "it|he|she|they|him|them|(?<=with\\s)her|(?<=of\\s)her"
)
IT_OR_UNIT = rf"(?:{IT}|(?:the|this) unit)"
ROLL = r"(?:on )?(?:an? )?(?:(?:d6 )?roll of )?(?:an? )?([2-6])(?:\+| or more|(?= or better))"
BY = r"(?:an? )?(?:additional |extra |further )?([+-](?:\d|d[36]))(?: bonus| penalty| modifier)?"
TO = r"(?:(?:to|on|for) )?(?:(?:his|her|its|their|the|all|any) ){0,2}(?:(?:bolt )?\w+'s )?"
RE_ROLL = r"re-rolls? (?:(?:any|all|his|her|its|their|of) )*"
MISSED = r"(?:failed|missed|unsuccessful)"
HIT_ROLLS = r"(?:(?:dice )?rolls? to hit|(?:to )?hit rolls?|to hit|hits)"
WOUND_ROLLS = r"(?:rolls? to wound|(?:to )?wound rolls?|to wound|wounds)"
SAVES = r"(?:armour )?(?:saves?|sv)(?: rolls?)?"


HIS = r"(?:his|her|its|their)"
_TEST = "psychology|panic|fear|terror|break|rally|stupidity|leadership|ld"


def list_of(pattern: str) -> str:
    """One or more of something, between commas, "and" and "or"."""
    return rf"(?:(?:{pattern})(?:(?: and/or| and| n?or|,) (?=\w)(?:{pattern}))*)"


TESTS = (
    rf"(?:(?:all|any|an?|{HIS}) )*"
    + list_of(rf"(?:{_TEST})(?:ing|[\s-]based)?(?: tests?(?=,| and| or))?")
    + r"(?:(?<=test)|(?<=tests)| tests?)"
)


def kinds_of_test(text: str) -> list[str]:
    found = re.findall(rf"\b(?:{_TEST})", text)
    return list(dict.fromkeys("leadership" if each == "ld" else each for each in found))


def meanings_in(text: str, table: Mapping[str, str]) -> list[str]:
    """What each name in a list means, by a table of their patterns. "{}" is the name itself."""
    meanings = list(table.values())
    found = re.finditer("|".join(rf"\b({names})\b" for names in table), text)
    return [meanings[(each.lastindex or 1) - 1].format(each[0]) for each in found]


def how_many(word: str) -> str:
    return word if word[0] != "a" else "1"
