"""Prefixes that name any keyword, as "against DAEMON:" and "within 6 of friendly TOTEM:" do.

Keywords are written in capitals, as on a warscroll, so that a misspelt prefix is still an error.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from warwright.core.names import fold

PLACES = (
    "objective",
    "home objective",
    "held objective",
    "terrain",
    "overgrown terrain",
    "gravesite",
)

_WANTED = r"[^a-z]*[A-Z][^a-z]*(?: or [^a-z]+)*"
_KEYWORD = re.compile(rf"((?i:as|against|using|guarding|guarded by|issuing)) ({_WANTED})")
_STAT = re.compile(r"against (wounds|save) (\d{1,3})(\+|-\d{1,3})?", re.IGNORECASE)
_NEAR = re.compile(
    r'(?i:(wholly )?within (\d{1,3})(?:"| inch| inches)? of (?:an? |any |([2-9])\+ )?'
    rf"(friend|other friend|another friend|enemy|another enemy|{'|'.join(PLACES)})(?:ly"
    rf"|s)?)(?: ({_WANTED}))?"
)
_MOST_WORDS = 12
IN_COVER = "in cover"
_OF_A_PLACE = (IN_COVER, "in a garrison", "in its territory", "in enemy territory")
_OF_A_TURN = ("after running", "after retreating", "after arriving")
_OF_LOSSES = (
    "after taking wounds",
    "after losing models",
    "below full strength",
    "at half strength",
)
_DEED = re.compile(
    rf"(after slaying|after destroying|after the loss of (?:friendly|enemy)) ({_WANTED})"
)
THOSE = "against those "
"""Before a prefix that a battle measures, it asks the same of the other party to an attack."""


class Nearness(NamedTuple):
    """What a prefix such as "wholly within 12 of friendly HERO" asks."""

    wholly: bool
    inches: int
    of: str
    """One of "friend", "other friend", "enemy" and "other enemy", or of `PLACES`."""
    wanted: str
    least: int = 1
    """How many of them it must be near."""


def open_fact(prefix: str) -> str | None:
    """The fact that such a prefix waits for, which spells out what it asks."""
    if found := _KEYWORD.fullmatch(prefix):
        return f"{found[1].lower()}:{found[2]}"
    if _STAT.fullmatch(prefix):
        return f"against:{prefix.lower()}"
    return prefix if is_measured(prefix.removeprefix(THOSE)) else None


@lru_cache(maxsize=1024)
def is_measured(fact: str) -> bool:
    """Whether a battle works it out from the table, and only for the rules that ask."""
    return bool(fact in (*_OF_A_PLACE, *_OF_A_TURN) or follows_losses(fact) or nearness(fact))


def follows_losses(fact: str) -> bool:
    """Whether it asks what has been lost, which a fight does not remember."""
    return fact in _OF_LOSSES or deed(fact) is not None


@lru_cache(maxsize=1024)
def deed(fact: str) -> tuple[str, str] | None:
    """The two parts of a prefix such as "after slaying HERO"."""
    found = _DEED.fullmatch(fact)
    return (found[1], found[2]) if found else None


@lru_cache(maxsize=1024)
def nearness(fact: str) -> Nearness | None:
    found = _NEAR.fullmatch(fact)
    if found is None or (found[5] and found[4].lower() in PLACES):
        return None
    of = found[4].lower().replace("another", "other")
    return Nearness(bool(found[1]), int(found[2]), of, found[5] or "", int(found[3] or 1))


@lru_cache(maxsize=1024)
def passing_keywords(models: int, wounded: bool, charging: bool) -> frozenset[str]:
    """What a unit nearby counts as for now: WOUNDED, CHARGING, and the like of 5+ MODELS."""
    sizes = [f"{least}+ models" for least in range(1, models + 1)]
    return frozenset(map(fold, (*sizes, *["Wounded"] * wounded, *["Charging"] * charging)))


def answers(asked: str, keywords: frozenset[str], stats: Mapping[str, int]) -> bool:
    """Whether a unit is what follows the colon of a fact such as "against:DAEMON"."""
    if found := _STAT.fullmatch(asked):
        value, least, upper = stats[found[1].lower()], int(found[2]), found[3] or f"-{found[2]}"
        return least <= value and (upper == "+" or value <= int(upper[1:]))
    return fits(keywords, asked)


@lru_cache(maxsize=8192)
def fits(keywords: frozenset[str], wanted: str) -> bool:
    """Whether folded keywords make up one of the choices of "IRON LEGION HERO or TOTEM".

    A keyword may have several words, so each way to split a choice is tried.
    """

    def make_up(words: list[str]) -> bool:
        return not words or any(
            fold(" ".join(words[:n])) in keywords and make_up(words[n:])
            for n in range(len(words), 0, -1)
        )

    choices = (choice.split()[:_MOST_WORDS] for choice in wanted.split(" or "))
    return fold(wanted) in keywords or any(map(make_up, choices))
