"""2nd edition rule names, with their parameters, as 3rd edition rules and phrases."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from warwright.core.names import fold, plain
from warwright.games.t9a.importing.qualifiers import STAT, against, modifier, prefixed

_DICE = r"[1-9]?d[36](?:\+[1-9])?|[1-9]"
_BONUS = re.compile(rf"""\+ ?([1-9])["']* ?({STAT})""")
_BREATH = re.compile(r"(str|ap|armour penetration)(?:ength)? ?(10|\d)")
_ITEM = re.compile(r"(?:[^,()\[\]]|\([^()]*\)|\[[^\[\]]*\])+")

_AWAKENS = "raises units past their starting size"
FLYING_RATE = "has Cha and Mob {}"

# The same in both editions, or the nearest equivalent. Hatred lasted one round in the 2nd.
_OF_A_MODEL = {
    "Undead": ("Undead", "Unstable", "Fearless"),
    "Exclusive": ("Solitary",),
    "Parry": ("melee: parry",),
    "Metal Armour": ("counts as metal armour",),
    "Fear": ("Horror",),
    "Distracting": ("Distracting (1)",),
    "Hard Target": ("Hard Target (1)",),
    "Rally Around the Flag": ("Battle Standard",),
    "Commanding Presence": ("General",),
    "Martial Discipline": ("Disciplined",),
    "Engineering Rune": ("+4 to misfire rolls",),
    "Wizard Adept": ("Wizard",),
    "Battle Standard Bearer": ("Battle Standard",),
    "Deafening Clamour": ("Musician",),
    "Channel": ("Channel (1)",),
} | {
    name: (name,)
    for name in (
        *("Unstable", "Fearless", "Ashes to Ashes", "Ghost Step", "Swiftstride", "Stubborn"),
        *("Terror", "Light Troops", "Vanguard", "Bodyguard", "Feigned Flight", "Weapon Master"),
        *("Gates of the Netherworld", "War Machine", "Fly", "Frenzy", "Scout", "Ambush"),
        *("Skirmisher", "Strider", "Tall", "Towering Presence", "Insignificant", "Solitary"),
        *("Swift Reform", "Flammable", "Supernal", "Unbreakable", "Chariot", "War Platform"),
        *("Attached", "Hold the Line", "Cannot be Stomped", "Engineer", "Stand Behind"),
        *("Autonomous", "Dust to Dust", "Hierophant", "Hidden"),
        *("Wizard Apprentice", "Wizard Master", "Alchemy", "Cosmology", "Divination", "Druidism"),
        *("Evocation", "Occultism", "Pyromancy", "Shamanism", "Thaumaturgy", "Witchcraft"),
    )
}
_OF_A_PART = {
    "Battle Focus": ("Fury",),
    "Hatred": ("round 1: Hatred",),
    "Fight in Extra Rank": ("melee: +1 supporting rank",),
    "Sons of the Avalanche": ("Impact Hits (1)",),
    "Two-Handed": ("two-handed",),
    "Magical Attacks": ("counts as magical",),
    "Unweildy": ("Unwieldy",),  # As the catalogues spell it.
} | {
    name: (name,)
    for name in (
        *("Lethal Strike", "Poison Attacks", "Accurate", "Quick to Fire", "Unwieldy"),
        *("Move or Fire", "March and Shoot", "Volley Fire", "Shoot in Extra Rank", "Rage"),
        *("Lightning Reflexes", "Crush Attack", "Harnessed", "Inanimate", "Unholy Appetite"),
        *("Flaming Attacks", "Divine Attacks", "Toxic Attacks"),
    )
}
_PLAIN = {fold(name): given for name, given in (_OF_A_MODEL | _OF_A_PART).items()}


_OF_THIS_EDITION: dict[str, tuple[str, ...]] = {
    fold(name): (name,)
    for name in (
        *("Horror", "Disciplined", "Unruly", "Stand and Shoot", "Dying Blow", "Centauroid"),
        *("Fury", "Zeal", "Clipped Wings", "Forest Strider", "Ruins Strider", "Water Strider"),
    )
}
"""The library's rules that the 2nd edition lacks. An army's own text of that name comes first."""

_IDLE = (
    *("Not a Leader", "Scoring", "Front Rank", "Massive Bulk", "Matching Bases"),
    *("Steady Aim", "Reload!"),
)
"""They add nothing. The catalogue says who may lead, and a Standard Bearer makes a unit Scoring.
Characters and mounts all follow the next three. The last two are about a reaction of the 2nd."""
_IDLE_KEYS = frozenset(map(fold, _IDLE))

IMMUNITIES = {
    "lethal strike": "immune to lethal strike",
    "multiple wounds": "immune to multiple wounds",
    "poison attacks": "immune to poison attacks",
    "battle focus": "immune to fury",
    **{f"{each} attacks": f"immune to {each} attacks" for each in ("toxic", "divine")},
}


class Reading(NamedTuple):
    key: str
    """The name without its parameters, folded."""
    rules: tuple[str, ...]
    """What it becomes. With none, it is not applied."""
    of_a_part: bool
    is_idle: bool = False
    """Whether it changes nothing in play."""


def items(cell: str) -> list[str]:
    """The names in a cell. Commas inside brackets do not split."""
    return [item for piece in _ITEM.findall(plain(cell)) if (item := piece.strip()) not in "-"]


def is_known(written: str) -> bool:
    found = reading(written)
    return bool(found.rules) or found.is_idle


def is_core(written: str) -> bool:
    """Whether a rule of this name is read by its name, and never from its text."""
    key = reading(written).key
    return key in _PLAIN or key in _WITH_X or key in _IDLE_KEYS


@lru_cache(maxsize=4096)
def reading(written: str) -> Reading:
    """A bracket holds the rule's own parameters, and then whatever it is against."""
    name, _, rest = _bracketed(written).partition("(")
    key, inside = fold(name), rest.removesuffix(")").strip().lower()
    if two := re.fullmatch(r"(\d\+), (\d\+,? against .*)", inside):
        usual, better = (reading(f"{name}({each})").rules for each in two.groups())
        return Reading(key, usual + better if usual and better else (), of_a_part=False)
    x, foes = _parameters(key, inside)
    rules = _PLAIN.get(key) or _OF_THIS_EDITION.get(key, ())
    if x:
        rules = _WITH_X[key](x) if key in _WITH_X else ()
    if foes:
        cases = against(foes)
        rules = tuple(prefixed([cases], rules)) if cases else ()
    return Reading(key, rules, key in _PART_KEYS, key in _IDLE_KEYS)


def _bracketed(written: str) -> str:
    """Without a footnote's mark or an empty (X), and with a bare number put in brackets."""
    name = re.sub(r" ?\([Xx]\+?\)", "", plain(written).replace("*", ""))
    bare = re.fullmatch(r"([^()]+) (\+\d|\d\+|\d)", name)
    return f"{bare[1]} ({bare[2]})" if bare and fold(bare[1]) in _WITH_X else name


def _parameters(key: str, inside: str) -> tuple[str, str]:
    if key == fold("Devastating Charge"):
        return inside, ""
    x, said, foes = re.sub(r"\b(?:vs\.?|versus|only against) ", "against ", inside).partition(
        "against "
    )
    if not said and key == fold("Multiple Wounds") and "clipped" not in x:
        x, _, foes = x.partition(", ")
    elif not said and key == fold("Hatred"):
        x, foes = "", x
    elif not said and key in (fold("Aegis"), fold("Fortitude")) and "max" not in x:
        x, _, foes = x.partition(", ")
    elif most := re.search(r", max\.? ?\d\+$", foes):
        x, foes = x.strip(", ") + most[0], foes[: most.start()]
    return x.strip(", "), foes


def _save(rule: str, word: str) -> Callable[[str], tuple[str, ...]]:
    def read(x: str) -> tuple[str, ...]:
        if re.fullmatch(r"[2-6]\+|\+[1-3]", x):
            return (f"{rule} ({x})",)
        bonus = re.fullmatch(r"(\+[1-3]),? max\.? ?([2-5])\+", x)
        if not bonus:
            return ()
        most = {"4": "four", "5": "five"}.get(bonus[2])
        return (f"{bonus[1]} to {word} saves up to a {most}" if most else f"{rule} ({bonus[1]})",)

    return read


def _numbered(rule: str, pattern: str) -> Callable[[str], tuple[str, ...]]:
    def read(x: str) -> tuple[str, ...]:
        x = x.replace(" ", "")
        return (f"{rule} ({x.upper()})",) if re.fullmatch(pattern, x) else ()

    return read


def _inches(*phrases: str) -> Callable[[str], tuple[str, ...]]:
    """For a rule whose first parameter is a distance."""

    def read(x: str) -> tuple[str, ...]:
        match = re.fullmatch(r"""(\d\d?)["' ]*(?:, ?\d\d?["' ]*)?""", x)
        return tuple(phrase.format(match[1]) for phrase in phrases) if match else ()

    return read


def _multiple_wounds(x: str) -> tuple[str, ...]:
    match = re.fullmatch(rf"({_DICE})(, clipped win[gd]s)?", x)
    if not match:
        return ()
    rule = f"melee: Multiple Wounds ({match[1].upper()})"
    return (rule, "melee: Clipped Wings") if match[2] else (rule,)


def _charge(x: str) -> tuple[str, ...]:
    """A bonus to the Advance Rate counts only for the charge itself."""
    given: list[str] = []
    for item in items(x.replace(" and ", ", ")):
        bonus = _BONUS.fullmatch(item)
        rules = modifier(f"+{bonus[1]}", bonus[2]) if bonus else reading(item).rules
        if not rules:
            return ()
        if rules[0].endswith("to charge"):
            given.append(rules[0])
        else:
            given += [f"on the charge: {each.removeprefix('melee: ')}" for each in rules]
    return tuple(given)


def _breath(x: str) -> tuple[str, ...]:
    given, strength = [], "3" if "toxic attacks" in x else ""
    for item in items(x):
        if (stat := _BREATH.fullmatch(item)) and stat[1] == "str":
            strength = stat[2]
        elif stat:
            given += [f"+{stat[2]} AP"] if stat[2] != "0" else []
        elif rules := reading(item).rules:
            given += [rule.removeprefix("melee: ") for rule in rules]
        else:
            return ()
    return (
        (f"Breath Attack ({strength})", *(f"breath: {each}" for each in given)) if strength else ()
    )


def _strider(x: str) -> tuple[str, ...]:
    kinds = [item.removesuffix(" terrain").title() for item in items(x)]
    known = all(kind in ("Forest", "Ruins", "Water") for kind in kinds)
    return tuple(f"{kind} Strider" for kind in kinds) if known else ()


def _ambush(x: str) -> tuple[str, ...]:
    match = re.fullmatch(
        r"(?:an? )?(?:(forest|ruins|water)(?: terrain)?|(open terrain))(?: feature)?", x
    )
    return (f"{(match[1] or match[2]).title()} Ambush",) if match else ()


def _immune(x: str) -> tuple[str, ...]:
    names = items(x.replace(" and ", ", "))
    return tuple(IMMUNITIES[name] for name in names) if IMMUNITIES.keys() >= {*names} else ()


_X_OF_A_PART = {
    fold("Impact Hits"): _numbered("Impact Hits", _DICE),
    fold("Stomp Attacks"): _numbered("Stomp Attack", _DICE),
    fold("Grind Attacks"): _numbered("Grind Attack", _DICE),
    fold("Multiple Wounds"): _multiple_wounds,
    fold("Devastating Charge"): _charge,
    fold("Vampiric"): _numbered("Vampiric", r"[2-6]\+"),
    fold("Breath Attack"): _breath,
    fold("Extra Support"): _numbered("Extra Support", "[1-9]"),
}
_WITH_X = _X_OF_A_PART | {
    fold("Aegis"): _save("Aegis", "ward"),
    fold("Fly"): _inches("Fly", FLYING_RATE),
    fold("Vanguard"): _inches("moves {} before the battle"),
    fold("Immune"): _immune,
    fold("Awaken"): lambda x: tuple(
        f"against one with {unit.title()}: {_AWAKENS}" for unit in items(x)
    ),
    fold("Special Ambush"): _ambush,
    fold("Channel"): lambda x: _numbered("Channel", "[1-6]")(x.removeprefix("+")),
    fold("Engineer"): lambda _: ("Engineer",),
    fold("Strider"): _strider,
    fold("Random Movement"): _numbered("Random Movement", "[1-6]d[36]"),
    fold("Fortitude"): _save("Regeneration", "regeneration"),
    fold("Regeneration"): _save("Regeneration", "regeneration"),
    fold("Magic Resistance"): _numbered("Magic Resistance", "[1-6]"),
    fold("Hard Target"): lambda x: _numbered("Hard Target", "[1-3]")(x.removeprefix("+")),
    fold("Distracting"): _numbered("Distracting", "[1-3]"),
}
_PART_KEYS = {*map(fold, (*_OF_A_PART, "Fury", "Zeal", "Clipped Wings")), *_X_OF_A_PART}
