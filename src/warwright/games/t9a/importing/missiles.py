"""A 2nd edition profile of a missile or artillery weapon, as effect phrases."""

from __future__ import annotations

import re
from itertools import takewhile
from typing import Any, NamedTuple

from warwright.core.armies.imported import Profile
from warwright.core.errors import quoted
from warwright.core.names import fold, plain
from warwright.core.rules.book import Book
from warwright.games.t9a.importing.playable import is_of_an_attack
from warwright.games.t9a.importing.prose import CHANGE, ability
from warwright.games.t9a.importing.rules import is_known, items
from warwright.games.t9a.importing.scopes import FIRED, IN_HAND
from warwright.games.t9a.importing.tidying import Setting, Text

_INCHES = r"""(\d\d?)(?:"|'')?"""
_RANGE = re.compile(rf"(?:{_INCHES} ?-+ ?)?{_INCHES}")
_SHOTS = re.compile(r"([1-9]|[1-4]?D[36])(?: ?[X*] ?([2-4]))?")
_VALUE = re.compile(r"(10|\d)(?: ?\[(10|\d)\])?")
_KIND = re.compile(r"(Cannon|Catapult|Flamethrower|Volley Gun)( ?\(.*\))?(?: Artillery Weapon)?")
_AREA = re.compile(r"(?:Area Attack|Catapult) ?\(([1-9])(?: ?[x*] ?([1-9]))?\)")
_MALFUNCTIONS = "treats all results on the Misfire Table as Malfunction"
_EXCEPTION = re.compile(r"\b(?:exceptions?|instead)\b", re.IGNORECASE)
_SUIT = re.compile(r"A model part can only wear a single Suit of Armour\.?")
MARCHING = "March and Shoot"
"""A weapon may have it, and the game asks it of the model."""
_ALSO_OF_A_WEAPON = re.compile(f"parry|Distracting|^{MARCHING}$")
_LONGEST_NAME = 4
"""In words."""
_BRACKETS = str.maketrans("{}", "[]")

_OMITTED = {
    ("cannon", "72", "4[10]", "0[10]"): "Area Attack (1x5)",
    ("cannon", "60", "4[10]", "0[10]"): "Cannon, Area Attack (1x5)",
    ("dwarf ballista", "48", "3[6]", "10"): "Area Attack (1x5)",
    ("dwarf catapult", "12-60", "3[7]", "0[4]"): "Catapult (4x4)",
    ("flame cannon", "24", "4[5]", "1[2]"): "Flamethrower",
}
"""What the catalogues leave out of a weapon, from the army books of 2023. A profile is completed
only if it has the book's Range, Str and AP, and so is sure to be the same weapon."""


class InDoubtError(Exception):
    """A profile cannot be trusted. The message says why, as a clause."""


class Missile(NamedTuple):
    phrases: list[str]
    kind: str
    """Cannon, Catapult, Flamethrower or Volley Gun. Other weapons have none."""
    unplayed: list[str]

    @property
    def is_aimed(self) -> bool:
        return self.kind != "Flamethrower"


class _Attributes(NamedTuple):
    kind: str
    area: tuple[str, str] | None
    bracketed: list[str]
    others: list[str]


def omitted(name: str, profile: Profile) -> str:
    """The attributes that the catalogue is known to leave out of this profile."""
    cells = (_cell(profile, column) for column in ("Range", "Str", "AP"))
    reach, strength, ap = (re.sub(r"""[ "']""", "", cell) for cell in cells)
    return _OMITTED.get((plain(name).lower(), reach, strength, ap), "")


def read_missile(
    name: str, profile: Profile, user: dict[str, Any], book: Book, *, machine: bool
) -> Missile:
    """`user` has the Str and AP of the part that shoots it, and `machine` is for a war machine."""
    least, most = _matched(_RANGE, "Range", _cell(profile, "Range"))
    shots, times = _matched(_SHOTS, "Shots", _cell(profile, "Shots").upper())
    strength, greater = _value(profile, "Str", user)
    ap, deeper = _value(profile, "AP", user)
    kind, area, bracketed, others = _attributes(name, profile)
    is_flame = kind == "Flamethrower"
    if not (area or is_flame) and (greater or deeper or bracketed or kind == "Catapult"):
        raise InDoubtError("its profile gives no area")
    if least and kind != "Catapult":
        raise InDoubtError("it has a minimum range, and is not said to be a Catapult")
    if (area or is_flame or times) and not machine:
        # Any other model gives a weapon to each of its crew.
        raise InDoubtError("it is artillery, and not a war machine's")
    phrases = [f"range {most}", f"shots have strength {strength}"]
    if ap != "0":
        phrases.append(f"+{ap} AP")
    # A weapon has one shot to begin with.
    if not shots.isdecimal():
        phrases.append(f"+{shots}-1 attacks")
    elif shots != "1":
        phrases.append(f"+{int(shots) - 1} attacks")
    if times:
        phrases.append(f"{times} times the shots")
    if least:
        phrases.append(f"minimum range {least}")
    if area:
        phrases += [f"area {area[0]} wide", f"area {area[1]} deep"]
    if kind:
        phrases.append(f"{kind} Artillery Weapon")
    unplayed: list[str] = []
    better = _better(strength, greater, ap, deeper) + _rules(bracketed, name, book, unplayed)
    phrases += [f"{'at short range' if is_flame else 'direct hit'}: {each}" for each in better]
    return Missile(phrases + _rules(others, name, book, unplayed), kind, unplayed)


def _attributes(name: str, profile: Profile) -> _Attributes:
    cell = _cell(profile, "Attributes")
    # Artillery's are written as sentences, and its kind and area may be only in its name.
    written = items(_as_a_list(cell)) + items(omitted(name, profile))
    written += re.findall(r"Catapult ?\(\d.*\)", name)
    kind, area, bracketed, others = "", None, [], []
    for each in written:
        named, sized = _KIND.fullmatch(each), _AREA.match(each)
        kind = kind or (named[1] if named else "")
        area = area or ((sized[1], sized[2] or sized[1]) if sized else None)
        if each.startswith("["):
            bracketed += items(each.strip("[]"))
        elif not (named or sized):
            others.append(each)
    if (kind or area) and _EXCEPTION.search(cell):
        raise InDoubtError("its text makes exceptions to the rules of artillery")
    return _Attributes(kind, area, bracketed, others if kind or area else [cell])


def _cell(profile: Profile, column: str) -> str:
    return plain(profile.cells.get(column, "")).translate(_BRACKETS)


def _matched(pattern: re.Pattern[str], column: str, cell: str) -> tuple[str, ...]:
    if match := pattern.fullmatch(cell):
        return match.groups("")
    raise InDoubtError(f"its {column}, {quoted(cell)}, cannot be read")


def _value(profile: Profile, column: str, user: dict[str, Any]) -> tuple[str, ...]:
    """A Str or an AP, and the one in brackets if there is one."""
    cell = _cell(profile, column)
    if fold(cell) == fold("As User"):
        cell = str(user.get(column, ""))
    return _matched(_VALUE, column, cell)


def _better(strength: str, greater: str, ap: str, deeper: str) -> list[str]:
    """The phrases for the values in brackets."""
    if int(greater or strength) < int(strength):
        raise InDoubtError("its Str in brackets is the lower")
    phrases = [f"shots have strength {greater}"] if greater else []
    return [*phrases, f"{int(deeper) - int(ap):+} AP"] if deeper else phrases


def attributes(text: Text, book: Book, unplayed: list[str]) -> list[str]:
    """What is said of a weapon or an armour, as its phrases. The rest is added to `unplayed`.

    If the text is not understood as a whole, the names of rules that it starts with still count.
    """
    prose = _SUIT.sub("", plain(text.prose).replace("Mulitple", "Multiple"))  # A catalogue's slip.
    if not items(prose):
        return []
    phrases = _phrases(text._replace(prose=prose), book)
    if phrases is None:
        if (rest := f"other rules of {text.name}") not in unplayed:
            unplayed.append(rest)
        names = takewhile(_is_a_name, items(_as_a_list(prose)))
        each = (_phrases(text._replace(prose=name), book) for name in names if is_known(name))
        phrases = [phrase for some in each for phrase in some or ()]
    # A weapon's own rules hold wherever the weapon is used.
    scope = {IN_HAND: "melee: ", FIRED: "missile: "}.get(text.sort, "")
    return [phrase.replace(scope, "") for phrase in phrases]


def _is_a_name(item: str) -> bool:
    return len(item.partition("(")[0].split()) <= _LONGEST_NAME


def _phrases(text: Text, book: Book) -> list[str] | None:
    """A weapon cannot hold what its wielder has even while he is not using it."""
    found = ability(text, Setting(), book)
    if found is None or not found.is_whole or any(map(CHANGE.fullmatch, found.phrases)):
        return None
    of_the_wielder = (
        each for each in found.phrases if text.sort and not is_of_an_attack(each, book)
    )
    return list(found.phrases) if all(map(_ALSO_OF_A_WEAPON.search, of_the_wielder)) else None


def _as_a_list(cell: str) -> str:
    return re.sub(r" ?\.( |$)", ", ", cell)


def _rules(written: list[str], name: str, book: Book, unplayed: list[str]) -> list[str]:
    fixed = ["every misfire is a malfunction" for each in written if _MALFUNCTIONS in each]
    prose = ", ".join(each for each in written if _MALFUNCTIONS not in each)
    return fixed + attributes(Text(name, prose, FIRED), book, unplayed)
