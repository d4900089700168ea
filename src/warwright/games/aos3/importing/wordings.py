"""Sentences of a warscroll that are understood, as phrases.

A sentence must match whole, so one with a condition that is not listed here gives nothing.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from warwright.core.names import plain


class Meaning(NamedTuple):
    phrases: tuple[str, ...]
    weapons: str = ""
    """The words for the weapons that it covers, if not all."""
    was: tuple[tuple[str, int], ...] = ()
    """The stats that it takes those weapons to have."""


_Reading: TypeAlias = Callable[[re.Match[str]], list[str]]

_LONGEST = 600
_N = r"(?:\d?d[36](?:\+\d)?|\d)"
_CLAUSE = (
    "that|if|while|when|unless|until|target|targets|within|by|against|which|in|for|on|is|but|it|"
    "to|with|as|at|after|during|then|only|once|per|can|cannot|excluding|friendly|enemy|each|other"
)
"""Words that no weapon's name has, and that would hide a condition in one."""
_NAMES = rf"(?P<weapons>(?:(?!\b(?:{_CLAUSE})\b)[\w' ,!-])+?)"
_WEAPONS = rf"(?:this unit's )?{_NAMES}"
_MADE = rf"made(?= with| by)(?: by this unit)?(?: with {_WEAPONS})?(?: by this unit)?"
_ATTACKS = rf"for (?:attacks {_MADE}|this unit)"
_AT_IT = r"for (?P<kind>combat )?attacks(?: made with (?P<by>melee|missile) weapons)? that target this unit"  # noqa: E501
_ROLLS = r"(?:the )?(?P<rolls>hit|wound|hit (?:rolls )?and wound) rolls"
_NATURAL = rf"if the unmodified (?P<roll>hit|wound) roll for an attack {_MADE} is (?:a )?(?P<on>6|[2-5]\+), "  # noqa: E501
_MORTAL = rf"(?:(?:the|that) target(?: unit)? suffers|that attack (?:inflicts|causes)) (?P<n>{_N}) mortal wounds?(?: (?:on|to) the target)?"  # noqa: E501
_UNIT = r"(?:this unit|a unit|units)"
_CHARGED = r"after this unit makes a charge move, "
_ROLL_A_DIE = r"roll a dice each time you allocate a "

_CONDITIONS = [
    (re.compile(pattern), prefix)
    for pattern, prefix in (
        (
            r" i[fn] (?:this unit|it|the attacking unit) (?:made|makes) a charge move in the same turn$",  # noqa: E501
            "on the charge",
        ),
        (r" if the target(?: unit)? made a charge move in the same turn$", "when charged"),
        (r" (?:if|and) the target(?: unit)? has (\d+) or more models\b", "against {}+ models"),
        (r" if there are (\d+) or more models in the target unit$", "against {}+ models"),
        (r" (?:if|while) (?:it|this unit) has (\d+) or more models$", "with {}+ models"),
        (r" if (?:it|this unit) has more than (\d+) models$", "unless with 0-{} models"),
        (r"(?: for attacks)? that targets? (?:a|an enemy) (hero|monster)(?=$| is )", "against {}"),
        (r" if the target is a (hero|monster)$", "against {}"),
        (r" unless the target is a (hero|monster)$", "unless against {}"),
    )
]
_RUNS_ON = re.compile(r"\. (?=on an? \d|instead,|for each \d|make a wound|roll 3d6 instead)")


def _rolls(match: re.Match[str]) -> list[str]:
    return [roll for roll in ("hit", "wound") if roll in match["rolls"]]


def _moves(run: str | None) -> list[str]:
    return ["charge", "run"] if run else ["charge"]


def _range(match: re.Match[str]) -> str:
    kind = "melee" if match["kind"] else match["by"]
    return f"{kind}: " if kind else ""


def _on(match: re.Match[str], effect: str) -> list[str]:
    return [f"{match['roll']} {match['on']}: {effect}"]


def _mortal(amount: str) -> str:
    return "1 mortal wound" if amount == "1" else f"{amount.upper()} mortal wounds"


def _bonus(amount: str, stat: str) -> str:
    return "1 attack" if (amount, stat) == ("1", "attacks") else f"{amount.upper()} {stat}"


def _reroll(match: re.Match[str]) -> list[str]:
    form = "re-roll {} 1s" if match["ones"] else f"re-roll {match['failed'] or ''}{{}}s"
    return [form.format(roll) for roll in _rolls(match)]


def _bypass(match: re.Match[str]) -> list[str]:
    """A phrase for each band of the die."""
    bands = re.findall(rf"on an? (\d)(\+|-\d), the target suffers ({_N})", match["bands"])
    return [
        f"{'' if (low, high) == ('1', '+') else f'on a roll of {low}{high}: '}"
        f"{_mortal(amount)} for each attack"
        for low, high, amount in bands
    ]


def _instead(match: re.Match[str]) -> list[str]:
    changes = re.findall(r"(\w+) characteristic of -?(\d) instead of -?(\d)", match[0])
    better = [(stat, int(new) - int(old)) for stat, new, old in changes]
    return [f"+{n} {stat}" for stat, n in better] if all(n > 0 for _, n in better) else []


_CHANGE = r"an? (?:rend|damage|attacks) characteristic of -?\d instead of -?\d"
_READINGS: list[tuple[str, _Reading]] = [
    (r"this unit can fly", lambda _: ["Fly"]),
    (r"this unit has a (?:ward of (\d\+)|(\d\+) ward)", lambda m: [f"ward {m[1] or m[2]}"]),
    (
        r"this unit has a ward of (\d\+) (?:against|for damage inflicted by) mortal wounds",
        lambda m: [f"ward {m[1]} against mortal wounds"],
    ),
    (
        rf"{_ROLL_A_DIE}(wound or )?mortal wound to (?:a model in )?this unit; "
        r"on a (\d)\+?,? (?:that|the) (?:wound or )?mortal wound is negated",
        lambda m: [f"ward {m[2]}+{'' if m[1] else ' against mortal wounds'}"],
    ),
    (
        r"the first wound or mortal wound (?:caused|allocated) to this unit in each phase is negated",  # noqa: E501
        lambda _: ["negates the first wound each phase"],
    ),
    (
        r"ignore modifiers \(positive (?:and|or) negative\) (?:to|when making) save rolls "
        r"for attacks that target this unit",
        lambda _: ["ignores save modifiers"],
    ),
    (rf"add (\d) to save rolls {_AT_IT}", lambda m: [f"{_range(m)}+{m[1]} to save"]),
    (
        rf"(?:you can )?re-roll save rolls( of 1)? {_AT_IT}",
        lambda m: [f"{_range(m)}re-roll save{' 1' if m[1] else ''}s"],
    ),
    (
        rf"subtract (\d) from {_ROLLS} {_AT_IT}",
        lambda m: [f"{_range(m)}-{m[1]} to be {roll.replace('nd', 'nded')}" for roll in _rolls(m)],
    ),
    (
        r"subtract 1 from hit rolls for attacks made with melee weapons by enemy units "
        r"that are not heroes or monsters that target this unit",
        lambda _: ["melee: unless against Hero: unless against Monster: -1 to be hit"],
    ),
    (
        rf"{_NATURAL}{_MORTAL} and the attack sequence ends(?: \(dot? not make a [a-z ]+ roll\))?",
        lambda m: _on(m, f"{_mortal(m['n'])} instead"),
    ),
    (
        rf"{_NATURAL}{_MORTAL} in addition to any (?:normal damage|damage it inflicts)",
        lambda m: _on(m, _mortal(m["n"])),
    ),
    (
        rf"{_NATURAL}that attack (?:scores|inflicts) (?P<n>{_N}) hits on (?:the|that) target "
        r"instead of 1(?:; make a wound (?:roll )?and save roll for each hit)?",
        lambda m: _on(m, f"{m['n'].upper()} hits") if m["roll"] == "hit" else [],
    ),
    (
        rf"if an attack {_MADE} scores a hit, that attack scores (?P<n>{_N}) hits on the target "
        r"instead of 1(?:; make a wound (?:roll )?and save roll for each hit)?",
        lambda m: [f"hit 1+: {m['n'].upper()} hits"],
    ),
    (
        rf"{_NATURAL}that attack (?:automatically wounds(?: the target)?|wounds the target "
        r"automatically)(?: \(do not make a wound roll\))?",
        lambda m: _on(m, "auto-wound") if m["roll"] == "hit" else [],
    ),
    (
        rf"{_NATURAL}that attack has {_CHANGE}(?: for that attack)?",
        lambda m: [p for each in _instead(m) if "attacks" not in each for p in _on(m, each)],
    ),
    (
        rf"(?:you can )?re-roll (?P<failed>failed )?{_ROLLS}(?P<ones> of 1)? {_ATTACKS}",
        _reroll,
    ),
    (
        rf"(?:you can )?add (\d) (?:to )?{_ROLLS} {_ATTACKS}",
        lambda m: [f"+{m[1]} to {roll}" for roll in _rolls(m)],
    ),
    (
        rf"add ({_N}) (?:to )?th(?:e|at) (attacks|damage) characteristics? of {_WEAPONS}"
        r"(?: used by this unit)?(?P<rider>, excluding those of its mount)?",
        lambda m: [f"{'rider: ' if m['rider'] else ''}+{_bonus(m[1], m[2])}"],
    ),
    (rf"improve the rend characteristic of {_WEAPONS} by (?P<n>\d)", lambda m: [f"+{m['n']} rend"]),
    (rf"{_WEAPONS} ha(?:s|ve) {_CHANGE}(?: and {_CHANGE})?", _instead),
    (
        rf"do not use the attack sequence for an attack (?:made )?with {_WEAPONS}; instead, "
        r"roll a dice(?P<bands>(?:; on an? \d(?:\+|-\d), "
        rf"(?:nothing happens|the target suffers {_N} mortal wounds?))+)",
        _bypass,
    ),
    (
        rf'{_CHARGED}you can pick 1 enemy unit within 1" of this unit and roll a number of dice '
        r"equal to the (?:unmodified )?charge roll for that charge move; "
        r"for each (6|\d\+), that (?:enemy )?unit suffers 1 mortal wound",
        lambda m: [
            f"on the charge: on a roll of {m[1]}: 1 mortal wound for each pip of the charge roll"
        ],
    ),
    (
        rf'{_CHARGED}roll a dice for each enemy unit within 1" of this unit; on a (\d\+), that '
        rf"unit suffers ({_N}) mortal wounds? if it is a monster "
        rf"or ({_N}) mortal wounds? if it is not a monster",
        lambda m: [
            f"on the charge: {how}against Monster: on a roll of {m[1]}: {_mortal(n)} before combat"
            for how, n in (("", m[2]), ("unless ", m[3]))
        ],
    ),
    (
        r"the strike-(first|last) effect applies to this unit",
        lambda m: [f"strikes {m[1]}"],
    ),
    (
        rf"(?:you can )?add (\d) to (run (?:rolls )?and )?charge rolls for {_UNIT}",
        lambda m: [f"+{m[1]} to {roll}" for roll in _moves(m[2])],
    ),
    (
        rf"you can re-roll (run (?:rolls )?and )?charge rolls for {_UNIT}",
        lambda m: [f"re-roll {roll}s" for roll in _moves(m[1])],
    ),
    (
        r'you can attempt to charge with this unit if it is within 18" of the enemy instead of '
        r'12"; roll 3d6 instead of 2d6 when making a charge roll for this unit',
        lambda _: ["charges from 18", "charges with 3 dice"],
    ),
    (rf"add (\d) to the bravery characteristic of {_UNIT}", lambda m: [f"+{m[1]} bravery"]),
    (
        r"subtract (\d) from the bravery characteristic of enemy units (?:while|if) they are "
        r'within (?:[3-9]|\d\d)" of (?:this unit|any friendly units with this ability)',
        lambda m: [f"enemy: -{m[1]} bravery"],
    ),
    (r"do not take battleshock tests for this unit", lambda _: ["no battleshock"]),
    (
        r"(?:you can )?add (\d) to casting"
        r"(,? (?:dispelling )?and unbinding|, unbinding and dispelling)? rolls for this unit",
        lambda m: [f"+{m[1]} to {roll}" for roll in (("cast", "unbind") if m[2] else ("cast",))],
    ),
]
_COMPILED = [(re.compile(pattern), reading) for pattern, reading in _READINGS]


def parts(prose: str) -> list[list[str]]:
    """An ability's sentences, tidied. "In addition" starts a part, which only adds to the last."""
    text = plain(prose).lower().replace("this model", "this unit")
    text = _RUNS_ON.sub("; ", text).removesuffix(".")
    return [part.split(". ") for part in text.split(". in addition, ")]


def meaning(sentence: str) -> Meaning | None:
    if len(sentence) > _LONGEST:
        return None
    prefixes = ""
    for pattern, prefix in _CONDITIONS:
        if found := pattern.search(sentence):
            prefixes += prefix.format(*(word.title() for word in found.groups())) + ": "
            sentence = sentence[: found.start()] + sentence[found.end() :]
    for pattern, reading in _COMPILED:
        if (match := pattern.fullmatch(sentence)) and (phrases := reading(match)):
            was = re.findall(r"(\w+) characteristic of -?\d instead of (-?\d)", sentence)
            return Meaning(
                tuple(prefixes + phrase for phrase in phrases),
                match.groupdict().get("weapons") or "",
                tuple((stat.title(), int(old)) for stat, old in was),
            )
    return None
