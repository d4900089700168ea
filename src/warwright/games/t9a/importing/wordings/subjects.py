"""Whose a rule is, and which attacks it is about."""

from __future__ import annotations

from warwright.core.prose.parts import Wordings
from warwright.games.t9a.importing.qualifiers import FOES
from warwright.games.t9a.importing.wordings.terms import (
    HEIGHTS,
    ITS,
    SOME,
    THIS,
    THIS_WEAPON,
    WEAPONS,
    against_foes,
    named,
    weapon_prefixes,
)

ME: Wordings = {
    "(?:the )?(?:bearer|wearer|wielder)'s model": "if=whole model",
    "(?:the )?model of {me}": "if=whole model",
    f"(?:the )?(?:bearer|wearer|wielder) of (?:{THIS_WEAPON}|{THIS}"
    f"|(?:this|an) armour(?: engraved with {THIS})?)": "part",
    "(?:the )?(?:bearer|wearer|wielder|user)|the (?:wizard|character|rider)": "part",
    f"{SOME}model parts? with {THIS}|(?:the|this|this model) model part": "part",
    f"{SOME}(?:non-fleeing )?(?:models?|this model|wizards?|characters?) with (?:this"
    f" )?{THIS}": "model",
    "(?:the |(?:1 or more|at least 1|each|any|all) (?:friendly )?)?this model|(?:the|each) model"
    "|(?:1(?: or more)?|at least 1) this rule": "model",
    "the wearer of an armour engraved with a single this rule": "part",
}
UNIT: Wordings = {
    "{me}'s unit": "if=whole unit",
    f"{ITS} unit|this unit|the same unit": "if=whole unit; vague",
    f"{SOME}units? (?:with|containing|including|that (?:contain|include)s?|joined by) {{me}}": (
        "if=whole unit"
    ),
    f"{SOME}units? with {THIS}": "",
    f"{SOME}units? in which (?:all models have|every model has) {THIS}": "",
    "the same unit as {me}": "if=whole unit",
    "(?:any|the|a) unit (?:that )?(?:it|he) (?:joins|has joined|is joined to)": "if=whole unit",
    f"{SOME}units? (?:consisting|composed|comprised|made up) (?:entirely|solely|only) of {{me}}": (
        ""
    ),
    f"{SOME}units? (?:with|in which) more than half of (?:its|their|the) models (?:with|have)"
    f" {THIS}": "",
}
NEAR: Wordings = {
    rf'{SOME}friendly {{kind*}} units? within (\d+)" {{of?}}': "if=friends within {}",
    rf'{SOME}friendly {{kind*}} units? {{which}} within (\d+)" {{of?}}': "if=friends within {}",
    rf'{SOME}enemy {{kind*}} units? {{which}} within (\d+)" {{of?}}': "if=enemies within {}",
    rf'{SOME}units? within (\d+)" of (?:a|1 or more) friendly this model': "if=friends within {}",
    rf'{SOME}enemy {{kind*}} units? within (\d+)" {{of?}}': "if=enemies within {}",
    r'all units within (\d+)" {of}': "both=friends within {0}|enemies within {0}",
    f"{SOME}enemy {{kind*}} units? (?:that are )?(?:in base contact|engaged(?: in combat)?) with"
    " {source}": "if=enemies in contact",
    f"{SOME}enemy {{kind*}} units? in base contact": "if=enemies in contact",
    f"{SOME}enemy {{kind*}} units? (?:that (?:break|flee)s?|breaking|fleeing) from (?:a )?combat"
    " (?:with|involving) {source}": "flight; if=enemies in contact",
}
KIND: Wordings = {
    "r&f|rank-and-file": "if=rank and file",
    "(standard|large|gigantic)(?:[ -](?:sized?|height))?": lambda size: (
        f"if=at height {HEIGHTS[size]}"
    ),
    "(infantry|cavalry)": "if=as {}",
    "(beast|construct)": "if=as a {}",
    "non-character": "if=rank and file",
    "mounted": "if=when mounted",
    "(undead|fearless|supernal|unstable|flammable)": "if=as one with {}",
}
WHO: Wordings = {
    "{me} and {unit}": "",
    "{me} and (?:all )?(?:other )?models in {unit}": "",
    "{me} and all model parts without harnessed in the same unit(?: except model parts with"
    " harnessed)?": "if=whole unit: unless harnessed",
    rf'{SOME}(friendly|enemy) wizards within (\d+)" {{of}}': lambda side, inches: (
        f"wizards; if={'friends' if side == 'friendly' else 'enemies'} within {inches}"
    ),
    "{bearer} and its mount": "if=whole model",
    "{bearer} its mount and (?:all )?r&f models in its unit": (
        "both=whole model: unless rank and file|whole unit: rank and file"
    ),
    "{me} and (?:all |each |the )?r&f (?:model parts?|models?) in (?:its|his|her|the same) unit": (
        "both=unless rank and file|whole unit: rank and file"
    ),
    "(?:all |each )?r&f {me}": "if=rank and file",
    "{group}": "",
    f"{SOME}enemy {{kind*}} (?:model parts?|models?) {{but?}} (?:that are )?in base contact with"
    " {touched}": "if=enemies in contact; touching",
    "{me}": "",
    "(?:model parts?|models?) {but?} (?:in|of|from) {group}": "",
    f"{SOME}characters? (?:in|joined to) {{group}}": "if=unless rank and file",
    f"{SOME}model parts without harnessed (?:in|of) {{group}}": "if=unless harnessed",
    f"{SOME}(?:mounts?|model parts with harnessed) (?:in|of) {{group}}": (
        "if=when mounted: harnessed"
    ),
    "(?:its |the model's |all )?model parts without harnessed": "if=whole model: unless harnessed",
    "(?:its |the model's |all )model parts with harnessed": "if=whole model: harnessed",
    f"{SOME}{{kind*}} (?:model parts?|models?) {{but?}} (?:in|of|from) {{group}}": "",
    "{kind} {kind*} (?:model parts?|models?) {but?} (?:in|of|from) {group}": "",
    "{all?} {kind*} models? {which} (?:in|of) {group}": "",
    f"{ITS} mounts?": "if=whole model: harnessed",
    "{source}'s mount": "if=whole model: harnessed",
    "(?:all )?(?:its|their) {kind*} models": "same=its; if=whole unit",
    f"{SOME}enemy characters in base contact with {{touched}}": (
        "if=enemies in contact: unless rank and file"
    ),
    "it|he": "same=it",
    "they|(?:these|those|such) (?:models|units)": "same=they",
}
_SCOPES = {
    "close combat": "close combat",
    "melee": "melee",
    "shooting": "shots",
    "ranged": "missile",
    "breath": "breath",
    "impact": "on impact",
    "stomp": "on stomps",
    "grind": "on grind attacks",
    "sweeping": "sweeping",
}
_SCOPE = "|".join(_SCOPES).replace(" ", r"\s")


def _two_scopes(one: str, other: str) -> str | None:
    """Only kinds that no attack is both of. Otherwise a bonus would count twice."""
    pair, shots = {one, other}, {"shooting", "ranged"}
    overlap = len(pair) == 1 or pair == shots or ("melee" in pair and pair.isdisjoint(shots))
    overlap |= pair == {"ranged", "sweeping"} or "breath" in pair
    return None if overlap else f"scopes={_SCOPES[one]}|{_SCOPES[other]}"


BLOWS: Wordings = {
    f"({_SCOPE})(?: attacks?| hits)? (?:and|or) (?:its |their )?({_SCOPE}) (?:attacks?|hits)": (
        _two_scopes
    ),
    f"({_SCOPE}) (?:attacks?|hits)": lambda kind: f"scope={_SCOPES[kind]}",
    "shots": "scope=shots",
    "attacks?": "scope",
}
SPARED: Wordings = {
    "model parts with harnessed|(?:its |their |the model's )?mounts?": "if=unless harnessed",
    "characters": "if=rank and file",
    "r&f models": "if=unless rank and file",
    "(beast|construct)s": "if=unless as a {}",
    "(stomp|grind) attacks|(impact) hits": lambda *kind: f"if=unless {_SCOPES[''.join(kind)]}",
    "(infantry|cavalry)(?: models)?": "if=unless as {}",
    "(standard|large|gigantic) models|models of (standard|large|gigantic) (?:height|size)": (
        lambda *size: f"if=unless at height {HEIGHTS[''.join(size)]}"
    ),
    "(?:models|units) {without} {nor*}": "",
}
"""Those whom a rule does not affect."""
BY_NAME: dict[str, Wordings] = {
    "which": {
        "of (standard|large|gigantic) (?:height|size)": lambda size: (
            f"if=at height {HEIGHTS[size]}"
        ),
        "on foot": "if=unless when mounted",
        **named("with", "if=as one with {}"),
        **named("of", "if=as one with {}"),
        **named("without", "if=unless as one with {}"),
    },
    "without": named("with", "if=unless as one with {}"),
    "nor": named("or", "if=unless as one with {}"),
}
ATTACKS: Wordings = {
    "{all?} {blows} (?:made )?(?:with|from|caused by) {weapon}": "",
    f"{{all?}} {{blows}} (?:made )?with {THIS}": "",
    "{all?} {blows} (?:made by|from|of|by|caused by) {who}": "",
    "{all?} {blows} (?:performed|inflicted) by {who}": "",
    "{all?} {blows} (?:that|which) {who} (?:makes?|performs?)": "",
    "all hits caused by {attacks}": "",
    "all hits caused by {me}": "scope=hits",
    "{who}'s? {blows}": "",
    f"{{all?}} {{blows}} (?:made )?with (?:{ITS} |(?:the|this) model's )?{WEAPONS}": lambda names: (
        f"if={'|'.join(weapon_prefixes(names))}"
    ),
    "1 of {attacks}": "if=one attack",
    "(?:all (?:of )?)?(?:its|his) {blows}": "same=its",
    "(?:all (?:of )?)?their {blows}": "same=their",
    "(?:these|those|such|this|that|the) {blows}": "same=these",
    "(?:these|those|such|the) hits|these": "granted",
    "{named_weapon}": "",
}
INCOMING: Wordings = {
    f"{{all?}} {{enemy?}} {{blows}} ((?:made )?(?:with|from|by) {FOES})": lambda whose: (
        against_foes(f"attacks {'made ' * whose.startswith('by ')}{whose}")
    ),
    "{all?} {enemy?} {blows} (?:made by|from) enemy (?:models|units)": "",
    "{all?} {enemy?} {blows}": "",
    r"{all?} {enemy?} ((?:non-)?(?:magical|flaming|toxic|divine|special) attacks)": against_foes,
}
"""Attacks that are spoken of as made against the model."""
