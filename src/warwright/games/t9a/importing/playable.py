"""Whether the game would play a phrase as it reads. Not every word can wait for every fact."""

from __future__ import annotations

import re
from functools import lru_cache

from warwright.core.errors import InputError
from warwright.core.rules.book import Book
from warwright.core.rules.effects import AURA_FACTS
from warwright.core.rules.kits import read_kit
from warwright.core.rules.spells import BOUND, ONE_USE, SPELL
from warwright.games.t9a.units.parts import TYPES
from warwright.games.t9a.units.words import rolls
from warwright.games.t9a.units.words.conditions import (
    ATTACKERS,
    ATTRIBUTES,
    COMPARISONS,
    FACINGS,
    FOE_NAMED,
    IN_SUPPORT,
    NAMED,
    OF_A_MELEE,
    OF_THE_TABLE,
    ONE_ATTACK,
)
from warwright.games.t9a.units.words.items import (
    OF_A_DEFENCE,
    OF_A_RESULT,
    OF_AN_ATTACK,
    STRIKING_BACK,
    WHOLE_MODEL,
)

_LOSSES = frozenset(word.word for word in rolls.LOSSES)
_OF_A_UNIT = OF_A_RESULT | {
    *(word.word for word in (*rolls.OF_TESTS, *rolls.OF_DISTANCES)),
    *("dis", "base dis", "beacon", "fearless", "no panic when led", "feints", "never surrounded"),
    *("horror", "ignores horror", "terror", "ignores terror", "frenzy", "unstompable"),
    *("charge", "mob", "march", "swiftstride", "vanguard", "autonomous", "swift reform"),
    *("strider", "strides forest", "strides rocks", "strides water", "ghostly", "scoring"),
    *("march and shoot", "magic resistance", "more resistance", "to cast", "casting value"),
    *("dust", "weapon master", "strikes when slain", "metal", "passes terrain", "terrain reroll"),
    *("proper ranks", "never flees", "unit resistance"),
}
"""The other words that are looked up afresh as a unit's effects change."""

_ONLY_OF_A_SHOT = frozenset(
    (
        *("range", "shot strength", "shot ap", "shots", "every rank", "volley fire", "accurate"),
        *("quick to fire", "unwieldy", "move or fire", "stands and shoots", "misfire roll"),
        *("unmodified aim", "aim", "base range", "more range"),
        *("ignores cover", "ignores hard target"),
    )
)
_OF_A_HIT = frozenset(
    (
        *(w.word for w in rolls.OF_ATTACKS if not re.search("off|agi|hits", w.word)),
        *("to wound", "auto wound", "wounds on", "psychic", "never wounds", "wounding hits"),
        *("re-roll failed wound", "re-roll wound 1s", "re-roll wound 6s"),
        *("strength", "ap", "toxic", "damage", "multiple wounds", "magical", "flaming"),
        *("ignores armour", "tests armour twice", "ignores wards", "no regeneration"),
        "tests wards twice",
    )
)
_OF_A_ROLL = _OF_A_HIT | {
    *("to hit", "auto hit", "hits", "hits on", "hits at best", "hits at worst", "doubts hits"),
    *("re-roll failed hit", "re-roll hit 1s", "re-roll hit 6s"),
}
_OF_A_BLOW = _OF_A_ROLL | {"off", "off to one", "base off", "set strength", "set ap", "follow-up"}
_OF_A_SPECIAL_ATTACK = {"special strength", "special ap"} | {
    word for word in OF_AN_ATTACK if "special hits" in word
}
_STEPS = ("strikes first", "strikes last")
_IN_COMBAT = OF_AN_ATTACK | OF_A_DEFENCE
_IN_MELEE = _IN_COMBAT - _ONLY_OF_A_SHOT

_WORDS = {
    facts: frozenset(words)
    for facts, words in {
        AURA_FACTS: _IN_COMBAT | _OF_A_UNIT | _LOSSES,
        ("engaged",): _IN_COMBAT,
        ("troops", "mounted", "height", "general", NAMED, *TYPES, *OF_THE_TABLE): (
            _IN_COMBAT | _OF_A_UNIT
        ),
        ("round", "charging", "charged", "melee", ONE_USE, *FACINGS, *OF_A_MELEE): (
            _IN_MELEE | OF_A_RESULT
        ),
        ("close combat",): _IN_MELEE,
        (IN_SUPPORT,): OF_AN_ATTACK - {"supporting ranks"},
        ("grind",): {*_OF_A_HIT, *OF_A_DEFENCE, *_OF_A_SPECIAL_ATTACK, *_STEPS},
        ("missile",): {*_OF_A_ROLL, *_ONLY_OF_A_SHOT, *OF_A_DEFENCE, "supporting ranks", "attacks"},
        ("short range",): OF_AN_ATTACK,
        ("moved",): {*_OF_A_ROLL, "attacks", "shots", "shot strength", "shot ap"},
        ("breath", "sweeping", STRIKING_BACK): {*_OF_A_HIT, "shot strength", "shot multiplier"},
        ("impact hits", "stomp"): {*_OF_A_HIT, *OF_A_DEFENCE, *_OF_A_SPECIAL_ATTACK},
        ("harnessed", *COMPARISONS): OF_AN_ATTACK,
        (ATTACKERS, ONE_ATTACK): _OF_A_BLOW,
        ("shot", "attack strength", "attack ap", *ATTRIBUTES): OF_A_DEFENCE,
    }.items()
}
_A_DEFENCE = frozenset(("to be hit",))
"""What a phrase for attackers counts as, under any other prefix."""
_FOR_SHOTS = {
    "Poison Attacks": ("hit 6: auto-wound",),
    "Lethal Strike": ("wound 6: ignores armour", "wound 6: ignores regeneration"),
    "Fury": ("hit 6: 2 hits",),
    "Zeal": ("re-roll failed wounds",),
}
"""The library's rules of these names act only in melee."""


@lru_cache(maxsize=4096)
def words_of(phrase: str, book: Book) -> frozenset[str]:
    """The words that it comes to, which are none if the game does not know it."""
    try:
        kit = read_kit([phrase], book, phrase)
    except InputError:
        return frozenset()
    return frozenset(effect.word for effect in kit.effects)


def is_of_an_attack(phrase: str, book: Book) -> bool:
    return words_of(phrase, book) <= OF_AN_ATTACK


def is_of_a_defence(phrase: str, book: Book) -> bool:
    return words_of(phrase, book) <= OF_A_DEFENCE


@lru_cache(maxsize=4096)
def is_playable(phrase: str, book: Book) -> bool:
    *prefixes, body = phrase.split(": ")
    words = words_of(phrase, book)
    facts = [when.fact for when in map(book.vocabulary.condition, prefixes) if when]
    if SPELL in words:
        return BOUND in facts and set(facts) <= {BOUND, ONE_USE}
    if ATTACKERS in facts:
        if not words <= _words_after(ATTACKERS):
            return False
        facts.remove(ATTACKERS)
        words = words and _A_DEFENCE
    if "moved" in facts and "missile" not in facts:
        return False  # Only a shot knows whether its unit has moved.
    if ONE_USE in facts and {"friends", "enemies"} & {*facts}:
        return False  # Only those in the melee would get it.
    if "missile" in facts and words <= OF_AN_ATTACK:
        inner = (when.fact for e in read_kit([body], book, body).effects for when in e.when)
        if not {"melee", "charging", "round", *OF_A_MELEE, *FACINGS}.isdisjoint((*facts, *inner)):
            return False
    return bool(words) and all(words <= _words_after(fact) for fact in facts if fact != WHOLE_MODEL)


def _words_after(fact: str) -> frozenset[str]:
    if fact.startswith(FOE_NAMED):
        return _IN_COMBAT | {"awakens"}
    fact = NAMED if fact.startswith(NAMED) else fact
    return next((words for facts, words in _WORDS.items() if fact in facts), _IN_COMBAT)


def for_shots(phrase: str) -> list[str]:
    """A phrase of a blow, as that of a shot."""
    *prefixes, body = phrase.split(": ")
    body = body.replace("strikes at", "shots have")
    kept = [prefix for prefix in prefixes if prefix != "melee"]
    return [": ".join([*kept, each]) for each in _FOR_SHOTS.get(body, (body,))]
