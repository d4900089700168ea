"""What a catalogue's rule means: by its name if the library has that, and else by its text."""

from __future__ import annotations

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache, lru_cache

from warwright.core.names import fold
from warwright.core.rules.book import Book, Rule
from warwright.core.rules.kits import read_kit
from warwright.games.whfb6.importing.prose.names import (
    has_a_condition,
    is_another_rule,
    is_shared,
    says_more,
)
from warwright.games.whfb6.importing.prose.placing import STATED_STRENGTH, Holder
from warwright.games.whfb6.importing.prose.reading import Reading, read
from warwright.games.whfb6.importing.wordings import ItemMeaning, by_names, items_named
from warwright.games.whfb6.units.profile import RIDER, STEED

POISONED_SHOTS = "missile: Poisoned attacks"
MISSILES = re.compile(r"\b(?:dart|javelin|arrow|bolt|bow|blowpipe)s?\b", re.IGNORECASE)
GODS = re.compile(r"Tzeentch|Nurgle|Slaanesh", re.IGNORECASE)
"""A wizard with the mark of one of these has its lore, which the library lacks."""

_OTHER_NAMES = by_names({"Fly|Flying|Flyer|Flier|Flying Creature": "Flight"})
_KNOWN = {
    "Scavengers": ("skirmish", "Skirmish"),
    "Frenzy: Savage Orcs": ("frenz", "Frenzy"),
    "Unbreakable (snotling)": ("unbreakable", "Unbreakable"),
    "Crazed!": ("break.*pursue.*join", "Unbreakable; always pursues; takes no character"),
    "Wight Blades": ("killing blow", "unless with a magic weapon: Killing Blow; Magical attacks"),
    "Knight of the Inner Circle": ("strength", "rider: melee: +1 strength"),
    "Daemonic attacks": ("magical", "Magical attacks"),
    "Tusker Charge|Tuskar Charge|Tuskgor Charge": (r"\+ ?2", "Great horns"),
    "Fusillade": ("first (?:turn|round)", "rider: mounted: melee: round 1: +1 attack"),
    "Brace of Pistols": (
        "first (?:turn|round)",
        "Pistol; rider: on foot: unless with both hands full: melee: round 1: +1 attack",
    ),
    "Alive!": ("not undead", ""),
    "Horde": ("single model", ""),
    "Von Carstein": ("", ""),
}
"""Rules that are known by name: what a text must say to be that rule's, and its meaning."""
_RULES = by_names({names: meaning for names, (_, meaning) in _KNOWN.items()})
_MUST_SAY = by_names({names: f"(?is){words}" for names, (words, _) in _KNOWN.items()})
_LIST_RULES = by_names({"Big 'Uns": ""})
"""As a rule these only limit a list. An option of the same name does more."""
_DESIGNERS_OWN = ("unruly", "horns", "great-horns", "flying-steed", "scaly-skin", "undead-elite")
"""Avian's rules, whose names mean something else in an army book."""
_OF_EACH_MODEL = (
    "fear", "terror", "frenzy", "hatred", "stubborn", "unbreakable", "immune-to-psychology",
    "killing-blow", "poison", "regeneration", "magical-attacks", "flaming-attacks",
)  # fmt: skip
_CAUSES = re.compile(r"^causes? ", re.IGNORECASE)
_SCALES = re.compile(r"scaly skin", re.IGNORECASE)
_SAVE = re.compile(r"([2-6])\+")
_RESISTANCE = re.compile(r"magic(?:al)? resistance ?\(?[1-3]\)?$", re.IGNORECASE)
_HATES_SOME = re.compile(r"\b[Hh]at(?:e|es|red)\b:? (?:(?:of|all|the|for|towards|against) )*[A-Z]")
_LIST_LABEL = re.compile(r"extra hero (?:choice|slot)(?: \d)?|.* extra cost", re.IGNORECASE)
"""These only count a list's choices, and do nothing in play."""
_CHARGE = re.compile(r"\+([12]) ?(?:s|st|str|strength) on (?:the )?(?:turn they )?charge\.?")
_EXCEPTION = re.compile(r"with the (?:\w+ )?exceptions?|except that|but only|\bin addition\b")
_LEAST_LIKENESS = 0.9
_SHORTEST_MISSPELT = 6


@lru_cache(maxsize=4096)
def rule_meaning(
    name: str,
    text: str | None,
    book: Book,
    holder: Holder = Holder.MODEL,
    mounts: tuple[str, ...] = (),
    own: tuple[str, ...] = (),
) -> ItemMeaning:
    """`text` is None for a selection that has only a name. `read` explains the last two."""
    name = name.rstrip(": ")
    key = fold(_CAUSES.sub("", name))
    if key in _RULES and (not text or re.search(_MUST_SAY[key][0], text)):
        items = tuple(each for each in _RULES[key] if items_named(each))
        return ItemMeaning(items, tuple(each for each in _RULES[key] if each not in items))
    if _LIST_LABEL.fullmatch(name) or (text and key in _LIST_RULES):
        return ItemMeaning()
    rule = _library_rule(name, text, book)
    if rule and rule.kind != "ability":
        # The library's habitats do nothing for a character who joins the unit.
        is_wider = rule.kind == "habitat" and "character" in (text or "").lower()
        return ItemMeaning(rules=(rule.name,), ignored=(f"{name} (in part)",) if is_wider else ())
    if not rule and (charge := _CHARGE.fullmatch((text or "").lower().strip())):
        return ItemMeaning(rules=("Horns" if charge[1] == "1" else "Great horns",))
    reading = read(text, name, holder, book, mounts, own=own) if text else Reading()
    if rule and rule.id == "hatred" and not reading.is_whole and _HATES_SOME.search(text or ""):
        return ItemMeaning(ignored=(name,))
    if (
        rule
        and rule.id == "poison"
        and MISSILES.search(text or "")
        and "combat" not in (text or "")
    ):
        return ItemMeaning(rules=(POISONED_SHOTS,))
    named = (rule.name,) if rule else _read_from_name(name, text, holder, book)
    is_its_own = bool(rule and not is_shared(rule))
    if rule and is_its_own and not reading.phrases and is_another_rule(rule, reading.unread):
        named = ()
    # A name does not say whom a banner covers.
    if rule and holder is Holder.BANNER and rule.id in _OF_EACH_MODEL:
        named = ()
    if named:
        found = _with_its_text(name, named, reading, book, is_its_own)
    elif reading.phrases:
        found = ItemMeaning((), reading.phrases, (f"{name} (in part)",) if reading.unread else ())
    elif reading.limits_a_list and not reading.unread and holder is Holder.MODEL:
        found = ItemMeaning(only_limits=name)
    else:
        found = ItemMeaning(ignored=(name,))
    god = GODS.search(name)
    if god and any(each.endswith("Wizard") for each in found.rules):
        return found._replace(ignored=(*found.ignored, lore_of(god[0])))
    return found


def lore_of(god: str) -> str:
    return f"Lore of {god.title()} (a common lore stands in)"


def _library_rule(name: str, text: str | None, book: Book) -> Rule | None:
    bare = _CAUSES.sub("", name)
    bare = _OTHER_NAMES.get(fold(bare), (bare,))[0]
    rule = book.named(bare) or _misspelt(fold(bare), book)
    if rule is None or rule.id in _DESIGNERS_OWN or (rule.x and rule.kind == "ability" and text):
        return None
    # An option called Fire is a lore of magic, and one called Magic Weapon is a heading.
    is_alias = book.named(bare) is rule and fold(bare) != fold(rule.name)
    if is_alias and text is None and rule.id == "magical-attacks":
        return None
    kinds = ("ability", "lore", "magic item", *(() if is_alias else ("nature", "habitat")))
    return rule if rule.kind in kinds else None


def _misspelt(key: str, book: Book) -> Rule | None:
    if len(key) < _SHORTEST_MISSPELT or any(map(str.isdigit, key)):
        return None
    names = _names(book).get(key[:2], {})
    return next(map(names.get, get_close_matches(key, names, 1, _LEAST_LIKENESS)), None)


@cache
def _names(book: Book) -> dict[str, dict[str, Rule]]:
    """The names of the library's abilities and items, by their first letters."""
    found: dict[str, dict[str, Rule]] = {}
    for rule in book.rules.values():
        for key in map(fold, (rule.name, *rule.aliases)):
            if rule.kind in ("ability", "magic item") and key.isalpha():
                found.setdefault(key[:2], {})[key] = rule
    return found


def _read_from_name(name: str, text: str | None, holder: Holder, book: Book) -> tuple[str, ...]:
    """A name such as "Magic Resistance (2)" or "Armour Save 4+" is a sentence too."""
    if _SCALES.fullmatch(name) and len(saves := set(_SAVE.findall(text or ""))) == 1:
        name = f"{name} {saves.pop()}+"
    elif resistance := _RESISTANCE.search(name):
        name = resistance[0]
    elif "magic weapon" in name.lower():
        return ()
    reading = read(name, "", holder, book)
    return reading.phrases if reading.is_whole else ()


def _with_its_text(
    name: str, named: tuple[str, ...], reading: Reading, book: Book, is_its_own: bool
) -> ItemMeaning:
    """A well-known name stands, unless its text says something else or something more.

    `is_its_own` is for one army's rule, whose name another army may use for something else.
    """
    rule, in_part = book.named(named[0]), (f"{name} (in part)",)
    ours, told = _effects(named, book), {each: _effects([each], book) for each in reading.phrases}
    theirs = {word: amount for each in told.values() for word, amount in each.items()}
    restated = [each for each in told if each.rpartition(": ")[2] in named]
    alike = [each for each, effects in told.items() if not ours.keys().isdisjoint(effects)]
    usual = _conditions([*named, *(rule.effects if rule else ())])
    differs = any(ours.get(word, amount) != amount for word, amount in theirs.items())
    if differs and any(map(str.isdigit, name)):
        # Its name has one figure and its text another, and either may be the slip.
        return ItemMeaning(ignored=(name,))
    is_limited = _conditions(restated) - _conditions(named) or _conditions(alike) - usual
    is_another = is_its_own and told and (not alike or _conditions(alike) != usual)
    if differs or is_limited or (is_another and not restated and reading.is_whole):
        return ItemMeaning((), reading.phrases, in_part if reading.unread else ())
    if not reading.is_whole:
        if is_its_own:
            return (
                ItemMeaning((), reading.phrases, in_part)
                if told and not alike
                else (ItemMeaning(rules=named))
            )
        if has_a_condition(rule, reading.unread):
            return ItemMeaning(ignored=(name,))
        others = [each.lower() for each in told if each not in alike]
        is_more = says_more(rule, [*reading.unread, *others])
        is_more = is_more or any(map(_EXCEPTION.search, reading.unread))
        return ItemMeaning((), named, in_part if is_more else ())
    if not restated and says_more(rule, [each.lower() for each in told if each not in alike]):
        return ItemMeaning((), named, in_part) if alike else ItemMeaning(ignored=(name,))
    # A text that does not name the rule only sums it up, as "+1 to hit" does a Large target.
    more = (each for each, effects in told.items() if restated and ours.keys().isdisjoint(effects))
    # The frenzied pursue only while their frenzy lasts, and that rule sees to it.
    more = (each for each in more if each != "always pursues" or "frenzy" not in ours)
    return ItemMeaning(rules=tuple(dict.fromkeys([*named, *more])))


def _conditions(phrases: Iterable[str]) -> set[str]:
    return {prefix for each in phrases for prefix in each.split(": ")[:-1]} - {"rider", "melee"}


def _effects(phrases: Iterable[str], book: Book) -> dict[str, int]:
    playable = [each for each in phrases if not each.startswith(STATED_STRENGTH)]
    return {e.word: e.amount.plus for e in read_kit(playable, book, "", (RIDER, STEED)).effects}
