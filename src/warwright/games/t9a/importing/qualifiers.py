"""The terms that rule names and prose share: modifiers of stats, and whom a rule is against."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import product

from warwright.games.t9a.units.words.conditions import FOE_WEAPONS

_STATS = {
    "armour penetration|ap": "AP",
    "attack value|attacks?|att": "attack",
    "strength|str": "Str",
    "agility|agi": "Agi",
    "offensive skill|off": "Off",
    "defensive skill|def": "Def",
    "resilience|res": "Res",
    "armour|arm": "Arm",
    "discipline|dis": "Dis",
    "health points?|hp": "HP",
    "advance rate|adv": "Adv",
    "march rate|mar": "Mar",
}
STAT = "|".join(_STATS).replace(" ", r"\s")

_MORE, _LESS = r"or\s(?:more|higher|greater|better)", r"or\s(?:less|fewer|lower)"
_LIMIT = rf"(?:at\s(?:least|most)|(?:more|fewer|less)\sthan)\s\d+|\d+(?:\s(?:{_MORE}|{_LESS})|\+)"
AMOUNT = rf"{_LIMIT}|\d+"
_MEASURES = {
    "resilience": "Res",
    r"armour\spenetration": "AP",
    "armour": "Arm",
    "strength": "Str",
    r"health\spoints": "HP",
}
_MEASURED = rf"({'|'.join(_MEASURES)})(?:\svalue)?(?:\sof)?\s({_LIMIT})"
WITH_A_WEAPON = re.compile(r"(?<!one )with (?:a (?!shield|character)|paired)")
_SIDES = ("front", "flank", "rear")
_SIZES = {"standard": "0-2", "large": "3-4", "gigantic": "5"}
_TERMS = {
    "size": {
        rf"{size}(?:[\s-](?:sized?|height))?": f"against height {heights}"
        for size, heights in _SIZES.items()
    },
    "type": {
        "infantry": "against infantry",
        "cavalry": "against cavalry",
        "beasts?": "against beasts",
        "constructs?": "against constructs",
    },
    "attack": {
        r"non-?\s?magical\sattacks?": "unless against magical attacks",
        r"magical\sattacks?": "against magical attacks",
        r"non-?\s?flaming\sattacks?": "unless against flaming attacks",
        r"flaming\sattacks?": "against flaming attacks",
        r"close\scombat\sattacks?": "close combat",
        r"melee\sattacks?": "melee",
        r"ranged\sattacks?": "missile",
        r"shooting(?:\sattacks?)?": "against shots",
        r"special\sattacks?": "melee: unless close combat",
        r"impact\shits?": "on impact",
        r"stomp\sattacks?": "on stomps",
        r"grind\sattacks?": "on grind attacks",
        r"toxic\sattacks?": "against toxic attacks",
        r"divine\sattacks?": "against divine attacks",
        r"multiple\swounds": "against multiple wounds",
        r"artillery\sweapons?": "against artillery",
    },
    "weapon": {rf"{name}s?".replace(" ", r"\s"): f"against a {name}" for name in FOE_WEAPONS},
    "other": {
        "fly": "against flyers",
        r"towering\spresence": "against towering presence",
        "fear": "against horror",
        "aegis": "against aegis",
        r"metal\sarmour": "against metal armour",
        r"war\smachines?": "against war machines",
        "characters?": "against characters",
        "r&f": "unless against characters",
        "mounted": "against mounted",
        "charging": "against chargers",
        **{
            rf"{way}\s{name}(?:\sthan\s(?:itself|its\sown|it|the\s(?:attacker|model)))?": (
                f"against {way} {stat}"
            )
            for way in ("lower", "higher")
            for name, stat in (
                ("agility", "Agi"),
                (r"offensive\sskill", "Off"),
                ("discipline", "Dis"),
            )
        },
        r"on\sfoot": "unless against mounted",
        "fortitude": "against regeneration",
        r"battle\sstandard\sbearers?": "against the battle standard",
        "general": "against the general",
        **{rf"{name}s?": f"against {name}s" for name in ("wizard", "chariot", "skirmisher")},
        **{
            name.replace(" ", r"\s"): f"against {name}"
            for name in (
                *("fearless", "frenzy", "terror", "undead", "supernal", "unstable", "flammable"),
                *("light troops", "swiftstride"),
            )
        },
    },
}
_TERM = "|".join(pattern for terms in _TERMS.values() for pattern in terms)
_SIZE, _TYPE = f"(?:{'|'.join(_SIZES)})", "|".join(_TERMS["type"])
_WITH_A_LEADER = r"units? (?:with|that have) .*(?:character|general|wizard|bearer)"
_NOUN = "models?|units?|targets?|enem(?:y|ies)"
_FILLER = (
    rf"{_NOUN}|and/or|and|or|with|of|an?|the|all|any|against|attacks?|from|made|by"
    r"|consisting\sentirely|that\s(?:are|have)"
)
_ANY_TERM = rf"(?:{'|'.join(_MEASURES)})(?:\svalue)?(?:\sof)?\s(?:{_LIMIT})|{_TERM}"
FOES = rf"(?:(?:{_ANY_TERM}|{_FILLER}),?\s)*(?:{_ANY_TERM})(?:\s(?:{_NOUN}))?"
"""What follows "against". It has no groups of its own."""


def stat_named(written: str) -> str:
    return next(stat for names, stat in _STATS.items() if re.fullmatch(names, written))


def modifier(amount: str, written: str) -> list[str]:
    """The phrases for a change to a stat. A march is twice the Mob, where it had its own rate."""
    stat = stat_named(written)
    if stat == "Adv":
        return [f"{amount} to charge", f"{amount} Mob", f"{-2 * int(amount):+} to march"]
    if stat == "Mar":
        return [f"{amount} to march"]
    return [f"melee: {amount} {stat}" if stat in ("attack", "Str", "AP") else f"{amount} {stat}"]


def span(amount: str) -> str:
    """An `AMOUNT` as a prefix has it: "2", "2+" or "0-2"."""
    number = int(re.sub(r"\D", "", amount))
    if re.search(rf"least|more than|{_MORE}|\+", amount):
        return f"{number + ('than' in amount)}+"
    return amount if amount.isdecimal() else f"0-{max(number - ('than' in amount), 0)}"


def against(written: str) -> list[str] | None:
    """A prefix for each of the cases in "Large and Beast, Gigantic"."""
    # A prefix asks about the model that is struck, and not about who else is in its unit.
    if not re.fullmatch(FOES, written) or re.search(_WITH_A_LEADER, written):
        return None
    if source := re.fullmatch(
        r"(.*?(?:attacks?|hits)) (from|made by|made with|with) (.+)", written
    ):
        kind, by, whose = source.groups()
        if re.search(r"attacks?\b|hits", re.sub(r"(?<=with )\w+ attacks", "", f"{by} {whose}")):
            return None  # It may name a second kind of attack, with a source of its own.
        kinds = _cases(kind) if re.search(_TERM, kind) else [""]
        if "with" in by and re.search("|".join(_TERMS["weapon"]), whose):
            kinds = ["close combat"]
        sources = _cases(whose, of_an_attack="with" in by)
        return kinds and sources and prefixed([kinds], sources)
    return _cases(written)


def _cases(written: str, *, of_an_attack: bool = False) -> list[str] | None:
    if measured := re.search(_MEASURED, written):
        stat = next(s for name, s in _MEASURES.items() if re.fullmatch(name, measured[1]))
        rest = written.replace(measured[0], "")
        if of_an_attack != (stat in ("Str", "AP")) or re.search(rf"{_ANY_TERM}", rest):
            return None
        # What is no attack, such as a terrain test, has Str 0.
        values = span(measured[2]).replace("0-", "1-" if stat == "Str" else "0-")
        return [f"against {stat} {values}"]
    cases: list[str] = []
    if shared := re.fullmatch(rf"(.*\b{_SIZE}),? or ({_SIZE} ({_TYPE}).*)", written):
        written = f"{shared[1]} {shared[3]}, {shared[2]}"  # As in "Large or Gigantic Beasts".
    for case in re.split(r",? (?:and/)?or |, (?:and )?", written):
        terms = [_term(each) for each in re.findall(rf"(?<![\w-])(?:{_TERM})\b", case)]
        kinds = [kind for kind, _ in terms]
        if len(set(kinds)) == len(kinds):
            is_list = " and " in case and set(kinds) != {"size", "type"}
            if is_list and len(terms) > 1:
                return None  # "Cavalry and Characters" may mean either of them, or both at once.
            cases += [": ".join(prefix for _, prefix in terms)] if terms else []
        elif len(set(kinds)) == 1 and (kinds[0] != "other" or re.search(r"s and ", case)):
            cases += [prefix for _, prefix in terms]  # Nothing is both Large and Gigantic.
        else:
            return None
    return either(cases)


def _term(written: str) -> tuple[str, str]:
    found = ((kind, each) for kind, terms in _TERMS.items() for each in terms.items())
    return next((kind, prefix) for kind, (term, prefix) in found if re.fullmatch(term, written))


def either(cases: Sequence[str]) -> list[str] | None:
    """The same cases, so narrowed that no two hold at once. Otherwise a bonus would count twice."""
    narrowed: list[str] = []
    cases = sorted(dict.fromkeys(cases), key=lambda case: ":" in case)
    for index, case in enumerate(cases):
        overlapping = [each for each in cases[:index] if not _are_apart(each, case)]
        if any(":" in each for each in overlapping):
            return None
        narrowed.append(": ".join([*map(negated, overlapping), case]))
    return narrowed


def _are_apart(one: str, other: str) -> bool:
    ours, theirs = set(one.split(": ")), set(other.split(": "))
    weapons = [each for each in (*ours, *theirs) if WITH_A_WEAPON.match(each)]
    families = [_TERMS["size"].values(), _TERMS["type"].values(), ("melee", "missile"), weapons]
    families += [[f"{its} {side}" for side in _SIDES] for its in ("engaged in", "against a")]
    pairs = ((ours.intersection(each), theirs.intersection(each)) for each in families)
    return any(a and b and a != b for a, b in pairs)


def negated(prefix: str) -> str:
    return prefix.removeprefix("unless ") if prefix.startswith("unless ") else f"unless {prefix}"


def prefixed(conditions: Iterable[Sequence[str]], phrases: Iterable[str]) -> list[str]:
    """Each phrase under each way to meet all the conditions. A condition is a list of cases."""
    ways = list(product(*conditions))
    pieces = (": ".join([*way, phrase]).split(": ") for phrase in phrases for way in ways)
    possible = (each for each in pieces if not any(f"unless {one}" in each for one in each))
    return [": ".join(_shortest(each)) for each in possible]


def _shortest(pieces: list[str]) -> Iterable[str]:
    implied = ("", "melee") if {"close combat", "on the charge"} & {*pieces} else ("",)
    return dict.fromkeys(piece for piece in pieces if piece not in implied)
