"""Fitting a phrase to the attacks that a text speaks of."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from warwright.games.t9a.importing.playable import for_shots
from warwright.games.t9a.importing.qualifiers import WITH_A_WEAPON, prefixed
from warwright.games.t9a.importing.wordings.terms import weapon_prefixes

_AGAINST_IT = {
    r"([+-]\d) to hit": r"\1 to be hit",
    r"([+-]\d) to wound": r"\1 to be wounded",
    "re-roll failed wounds": "Weakness",
    "re-roll successful wounds": "Resistance",
    "re-roll successful hits": "successful hits against it are re-rolled",
    r"wounds on (\d)\+ at best": r"is wounded on \1+ at best",
    "(immune to .*)": r"\1",
}
"""What is said of attacks against a model, as that model's own phrase."""
_BY_IT = {
    "attackers: (.*)": r"\1",
    "Arm is fixed at 0": "ignores armour",
    "fails ward saves": "ignores wards",
    "fails regeneration saves": "ignores regeneration",
    "cannot parry": "ignores parry",
    "loses Distracting": "ignores distracting",
    r"(-\d) to (ward|regeneration) saves": r"\1 to its target's \2 saves",
}
"""What is said of a target's defences against a model's attacks, as those attacks' phrase."""

IN_HAND, FIRED = "a melee weapon", "a missile weapon"
"""The sorts of a weapon's own text, whose phrases hold wherever the weapon is used."""


class UnclearError(Exception):
    """The text is not understood."""


def scoped(phrase: str, scopes: list[str], conditions: list[list[str]]) -> list[str]:
    """An attack's phrase, for some kind of attack."""
    cases = [case for each in conditions for case in each]
    with_bows = any(
        all(re.search(r"with a \w*(?:bow|handgun)", case) for case in each) for each in conditions
    )
    if with_bows or {"shots", "missile"} & {*scopes}:
        if re.search(r"melee: .\d attacks?$", phrase) or not {*scopes} <= {"shots", "missile"}:
            raise UnclearError
        return prefixed([["missile"]], for_shots(phrase))
    if "sweeping" in scopes or "striking back" in scopes:
        phrase = phrase.replace("strikes at strength", "shots have strength")
        phrase = re.sub(r"strikes at AP (\d+)", r"+\1 AP", phrase)
    elif "breath" in scopes and "strikes at" in phrase:
        raise UnclearError
    elif any(scope.startswith("on ") for scope in scopes):
        phrase = phrase.replace("strikes at", "special attacks have")
    elif not scopes and any(WITH_A_WEAPON.search(case) for case in cases):
        scopes = ["close combat"]
    if any(scope != "melee" for scope in scopes):
        phrase = phrase.removeprefix("melee: ")
    return prefixed([[scope] for scope in scopes], [phrase])


def weapon_of(sort: str) -> tuple[str, list[str]]:
    """The attacks that "this weapon" makes, and the weapons that it may be."""
    if sort in (IN_HAND, FIRED):
        return "melee" if sort == IN_HAND else "shots", [""]
    # A weapon that is written as a rule is used for want of any other, as a Hand Weapon is.
    weapons = weapon_prefixes(sort.lower() or "hand weapon")
    if re.search("bow|handgun", " ".join(weapons)):
        return "shots", weapons
    if re.search(r"pistol|shooting|ranged|throwing|shield|armour", sort.lower()):
        raise UnclearError
    return "close combat", weapons or [""]


def _turned(phrase: str, table: dict[str, str]) -> str | None:
    found = ((re.fullmatch(theirs, phrase), its) for theirs, its in table.items())
    return next((match.expand(its) for match, its in found if match), None)


def against_it(phrase: str) -> str:
    return _turned(phrase, _AGAINST_IT) or f"attackers: {phrase.removeprefix('melee: ')}"


def by_it(phrase: str) -> str:
    if turned := _turned(phrase, _BY_IT):
        return turned
    raise UnclearError


def with_one_march(phrases: Sequence[str]) -> Iterator[str]:
    """A March Rate that keeps in step with the Advance Rate needs no phrase."""
    inches: dict[str, int] = {}
    for phrase in phrases:
        if match := re.fullmatch(r"(.*)([+-]\d+) to march", phrase):
            inches[match[1]] = inches.get(match[1], 0) + int(match[2])
        else:
            yield phrase
    yield from (f"{prefixes}{more:+} to march" for prefixes, more in inches.items() if more)
