"""When a rule holds. Any state goes with any way to open a condition, and may be negated."""

from __future__ import annotations

import re

from warwright.core.prose.parts import Wordings
from warwright.games.t9a.importing.qualifiers import AMOUNT, FOES, span
from warwright.games.t9a.importing.wordings.terms import (
    HEIGHTS,
    ITS,
    LASTS,
    THIS,
    TURN,
    WEAPONS,
    against_foes,
    named,
    weapon_prefixes,
)

_WHEN = "(?:if|when|while|whilst|whenever|(?:for )?as long as|provided(?: that)?)"
_SIDE = "(?:front|flank|rear)(?: facings?| arcs?)?"
SIDES = f"({_SIDE}(?: (?:and/or|or|and) (?:(?:in )?{ITS} )?{_SIDE})?)"
_TERRAIN = {"forest": "in a forest", "water": "in water", "ruin": "in ruins", "hill": "on a hill"}
_LOOK = rf"(?:an?\s)?(?:{'|'.join(_TERRAIN)})s?(?:\sterrain)?(?:\sfeatures?)?"
_ENEMY = "(?:an? |the |any |every |each |all )?enemy(?: units?)?"
_FOUGHT = rf"{_ENEMY}(?: (?:that )?it is (?:engaged with|fighting)| in base contact(?: with it)?)?"


def sides(prefix: str, written: str) -> str:
    return "|".join(f"{prefix} {side}" for side in re.findall("front|flank|rear", written))


def _with_weapons(names: str) -> str:
    return f"own; if={'|'.join(weapon_prefixes(names))}"


def _so_many(prefix: str, amount: str) -> str | None:
    """With no "at least" or the like, it is not told whether more would do."""
    return None if amount.isdecimal() else f"if={prefix.format(span(amount))}"


def _for_each(what: str, which: str, most: str) -> str | None:
    if (what == "health point") != (which == " lost"):
        return None
    prefix = "with {}+ HP lost" if which == " lost" else "with {}+ proper ranks"
    steps = (prefix.format(n + 1 + ("first" in which)) for n in range(int(most)))
    return f"{'alone; ' * (which == ' lost')}each={'|'.join(steps)}"


# "own" marks what is true of one model, and so cannot be asked of those that it gives a rule to.
STATE: Wordings = {
    f"charging (?:into )?(?:{_ENEMY}'s? |(?:{_ENEMY} in )?{ITS} ){SIDES}(?: of {_ENEMY})?": (
        lambda written: f"if=on the charge; if={sides('against a', written)}"
    ),
    "charging": "if=on the charge",
    f"(?:being )?charged(?: by {_ENEMY})?": "if=when charged",
    f"(?:only )?(?:engaged|fighting) (?:in|to) (?:{_ENEMY}'s? {SIDES}|the {SIDES} of {_ENEMY})": (
        lambda *written: f"if={sides('against a', ''.join(written))}"
    ),
    f"(?:engaged with|fighting|attacking) {_ENEMY}'s {SIDES}": (
        lambda written: f"if={sides('against a', written)}"
    ),
    f"(?:only )?engaged (?:only )?(?:in|to) {{front}} {SIDES}(?: only)?": (
        lambda written: f"if={sides('engaged in', written)}"
    ),
    f"engaged(?: in combat)? with (?:at least 1 |1 or more )?{_ENEMY} (?:that has|with)"
    " (more|fewer) full ranks(?: than (?:it|itself|its own))?": lambda more: (
        f"if=while {'outranked' if more == 'more' else 'steady'}"
    ),
    "engaged(?: in (?:a |close |melee )?combat)?|in (?:close )?combat": "if=melee",
    "unengaged": "if=unless while engaged",
    "steadfast(?: at the start of the round of combat)?": "if=while steady",
    f"outnumbered(?: by {_FOUGHT})?": "if=while outnumbered",
    "(?:fighting(?: in)?|engaged in|in) a duel": "alone; if=in a duel",
    "on foot": "own; if=unless when mounted",
    "mounted": "own; if=when mounted",
    "(infantry|cavalry)": "own; if=as {}",
    "(?:of )?(standard|large|gigantic)(?: size| height)?": lambda size: (
        f"own; if=at height {HEIGHTS[size]}"
    ),
    "the (?:army's )?general": "own; if=as the general",
    f"(?:using|wielding|attacking with|fighting with|armed with) {WEAPONS}"
    "(?: without weapon enchantments?)?": _with_weapons,
    "using this shield": "own; if=with a shield",
    rf"(?:in|inside|within|on|in contact with) ({_LOOK}(?: or {_LOOK})*)": lambda written: (
        f"if={'|'.join(prefix for look, prefix in _TERRAIN.items() if look in written)}"
    ),
    "(?:with)?in (?:the )?range of (?:the general's|a friendly(?: model's)?) commanding presence": (
        "if=near the general"
    ),
    "(?:with)?in (?:the )?range of (?:the battle standard bearer's |a friendly )?rally around the"
    " flag": "if=near the battle standard",
    "(?:joined|led) by (?:a|at least 1|1 or more) characters?": "if=with a character",
    "(?:joined|led) by the general|in the same unit as the general": "if=with the general",
    "joined to a unit|(?:part of|in) a combined unit": "if=among troops",
    rf"({AMOUNT}) (?:models|files) wide": lambda n: _so_many("while {} wide", n),
    "in line formation": "if=while 8+ wide",
    "wounded|below its starting (?:number of )?health points": "alone; if=with 1+ HP lost",
}
PREDICATE: Wordings = {
    "(?:is|are) {negated}": "",
    "(?:is|are) {states}": "",
    "charges|(?:has )?(?:successfully )?charged(?: (?:during |in )?this (?:player )?turn)?": (
        "if=on the charge"
    ),
    "(?:was|has been) (?:successfully )?charged(?: (?:during |in )?this (?:player )?turn)?": (
        "if=when charged"
    ),
    rf"ha(?:s|ve) ({AMOUNT}) full ranks?": lambda n: _so_many("with {} proper ranks", n),
    "ha(?:s|ve) a full rank": "if=with 1+ proper ranks",
    "ha(?:s|ve) no full ranks?": "if=with 0 proper ranks",
    rf"(?:ha(?:s|ve)|contains?|consists? of) ({AMOUNT}) models": lambda n: _so_many(
        "with {} models", n
    ),
    f"has (more|fewer) (full ranks|models) than {_FOUGHT}": lambda more, what: (
        "if=while "
        + {"full ranks": ("outranked", "steady"), "models": ("outnumbered", "outnumbering")}[what][
            more == "more"
        ]
    ),
    f"outnumbers {_FOUGHT}": "if=while outnumbering",
    "(?:contains|includes) (?:a|at least 1|1 or more) characters?": "if=with a character",
    "(?:contains|includes) the general": "if=with the general",
    rf"has (?:lost|suffered) ({AMOUNT}) (?:health points?|unsaved wounds?)": lambda n: (
        None if n.isdecimal() else f"alone; if=with {span(n)} HP lost"
    ),
    "has fewer health points than (?:its starting (?:number|value)|it started with)": (
        "alone; if=with 1+ HP lost"
    ),
    rf"has (?:only )?(?:a single|({AMOUNT})) health points?( or (?:less|fewer))?"
    "(?: left| remaining)?": lambda n, less: f"alone; if=with {span((n or '1') + less)} HP left",
    "(?:has not moved|did not move)(?: during| in)? this (?:player )?turn": (
        "if=unless after moving"
    ),
    "(?:has )?moved(?: during| in)? this (?:player )?turn": "if=after moving",
}
CONDITION: Wordings = {
    f"(?:during|in|if it is) {ITS} first round of (?:(?:a|each|any|every) )?combat": "if=round 1",
    "(?:during|in) (?:a|each|any) round of combat": "if=melee",
    "after the first round of (?:(?:a|each|any) )?combat|(?:during|in) (?:each |any |all )?rounds?"
    " of combat (?:after|other than|except) the first|from the second round of (?:a )?combat"
    "(?: on(?:wards?)?)?"
    "|except (?:in|during) the first round of combat": "if=melee: unless round 1",
    "(?:during|in) the first game turn": "if=in turns 1-1",
    r"(?:during|in) the first (\d) game turns": "if=in turns 1-{}",
    r"(?:during|in) game turns (\d) (?:to|through|-) (\d)": "if=in turns {}-{}",
    r"(?:during|in) game turns? (\d)(?: and (\d))?": lambda first, last: (
        f"if=in turns {first}-{last or first}"
        if int(last or first) - int(first) in (0, 1)
        else None
    ),
    f"{_WHEN} (?:a|at least 1|1 or more) characters? (?:is|are) (?:joined to|in|part of)"
    " {whom}": "if=with a character",
    f"{_WHEN} the general is (?:joined to|in|part of) {{whom}}": "if=with the general",
    "for each (full rank|health point)"
    "(?: (?:in|of) (?:its|the|the model's) unit| (?:it|its unit) has)?"
    r"( after the first| lost)?(?: up)? to (?:a maximum of )?\+(\d)": _for_each,
    r"from game turn (\d)(?: on(?:wards?)?)?": "if=in turns {}+",
    "on the charge": "if=on the charge",
    "in a duel|(?:in|during) duels|during a duel": "alone; if=in a duel",
    f"(?:during|in|on) (?:a|the|any) {TURN} (?:in which |that |when )?{{whom}} {{predicate}}": "",
    f"{_WHEN} {{whom}} {{predicate}} {{also*}}": "",
    f"{_WHEN} {{negated}}": "",
    f"{_WHEN} {{states}} {{also*}}": "",
    "(?:unless|except when|except while) {whom} (?:is|are) {opposite}": "",
    "(?:unless|except when|except while) {opposite}": "",
    "(?:when shooting )?(?:at|from|within) short range": "scope=shots; if=at short range",
    "(?:when shooting )?(?:at|from) long range": "scope=shots; if=unless at short range",
    f"{_WHEN} the attacker is charging": "against=against chargers",
    "(?:when|while) (?:using|wielding|attacking with) {weapon}": "",
    "with {weapon}": "",
    f"with (?:{ITS} )?{WEAPONS}(?: without weapon enchantments?)?": _with_weapons,
    f"when shooting with {WEAPONS}(?: without weapon enchantments?)?": lambda names: (
        f"scope=shots; {_with_weapons(names)}"
    ),
    f"(?:with|for|on|when making) (?:all )?(?:{ITS} )?{{blows}}": "of_attacks",
    "in close combat": "if=melee; scope=close combat",
    "when shooting": "of_attacks; scope=shots",
    "(?:on|with|for) {trigger}": "",
    "(?:that|which) (?:rolls?|scores?) {trigger}": "",
    "against (?:(?:(close combat|melee) )?attacks from )?(?:enemies|enemy (?:models|units)) engaged"
    f" in {{front}} {SIDES}": lambda kind, written: (
        f"against={kind or 'melee'}; against={sides('engaged in', written)}"
    ),
    f"{{against}} ({FOES})": against_foes,
    f"(?:except|but not) {{against}} ({FOES})": lambda foes: (
        (found := against_foes(foes)) and found.replace("against=", "never=", 1)
    ),
    **named("{against} (?:an? )?(?:enemy )?(?:models?|units?) with", "against=against one with {}"),
    "(?:if|while) more than half of (?:(?:a|the) unit's models|the models in a unit)"
    f" have {THIS}": "majority",
    "(?:as long as|while|provided) {me} is on the battlefield": "if",
    f"for each {THIS} engraved on (?:a|this) weapon": "if",
    LASTS: "use=lasts",
    "instead": "instead",
}
SLOTS: dict[str, Wordings] = {
    "condition": {"{case} or {case}": "any", "{case} and {case}": "", "{case}": ""},
    "case": CONDITION,
    "predicate": PREDICATE,
    "also": {"and {predicate}": "", "and {states}": "", "and {negated}": ""},
    "state": STATE,
    "states": {"{state} or {state}": "any", "{state}": ""},
    "negated": {"not {state}": "not"},
    "opposite": {"{state}": "not"},
    "whom": {
        "it|he": "aside",
        "they": "they",
        "the cent(?:re|er) of {unit}": "whom",
        "{unit}": "whom",
        "{me}": "whom",
    },
    "front": {ITS: "aside", "{whom}'s": "aside"},
    "against": {
        "against|when (?:attacking|targeting|fighting(?: against)?)|(?:(?:that|which) are |when "
        "|if )?(?:allocated (?:towards|against|to)|made against)": "aside"
    },
}
