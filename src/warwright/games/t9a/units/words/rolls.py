"""The phrases that are one operation on one roll or value. Each table gives every pairing."""

from __future__ import annotations

from warwright.combat.words import BATTLE, CHANCE, EITHER_ROLL, FIGHT, ODDS, TESTS
from warwright.core.rules.phrases import Word

_TESTS = {"break": TESTS, "panic": BATTLE, "rally": BATTLE, "command": BATTLE}
"""A Rally test is a Command test too."""
_ON_A_TEST = {
    "{} bonus": "+1 to {} tests",
    "minimised {}": "minimised {} tests",
    "maximised {}": "maximised {} tests",
    "{} reroll": "re-roll failed {} tests",
    "{} doubted": "re-roll passed {} tests",
    "passes {}": "passes {} tests",
}
_DISTANCES = {"charge": CHANCE, "flee": FIGHT, "pursuit": FIGHT, "random move": TESTS}
_ON_A_DISTANCE = {
    "{} bonus": "+1 to {} rolls",
    "minimised {}": "minimised {} rolls",
    "maximised {}": "maximised {} rolls",
}
_STATS = {"strength": "Str", "ap": "AP", "off": "Off", "agi": "Agi", "def": "Def", "res": "Res"}
_ON_A_STAT = {
    "base {}": "has {} 6",
    "{} to one": "-1 {} down to one",
    "{} ceiling": "{} rises to 5 at most",
    "most {}": "{} at most 5",
    "least {}": "{} at least 4",
}
_ON_A_SPECIAL_SAVE = {
    "{} bonus to 4": "+1 to {} saves up to a four",
    "{} bonus to 5": "+1 to {} saves up to a five",
    "fails {}": "fails {} saves",
    "{} reroll": "its failed {} saves are re-rolled",
}
_AGAINST_A_SPECIAL_SAVE = {
    "{} doubted": "passed {} saves are re-rolled",
    "{} penalty": "-1 to its target's {} saves",
}
_ON_AN_ATTACK_ROLL = {
    "{}s at best": "{}s on 3+ at best",
    "{}s at worst": "{}s on 4+ at worst",
    "doubts {}s": "re-roll successful {}s",
}

LOSABLE = {
    "Flammable": ("flammable",),
    "Light Troops": ("no ranks", "nimble"),
    "Swiftstride": ("swiftstride",),
    "Horror": ("horror",),
    "Terror": ("terror",),
    "Frenzy": ("frenzy",),
    "Fearless": ("fearless", "ignores horror"),
    "Stubborn": ("stubborn",),
    "Distracting": ("distracting",),
    "Vanguard": ("vanguard",),
    "Feigned Flight": ("feints",),
    "Impact Hits": ("impact hits",),
    "Stomp Attacks": ("stomp",),
    "Commanding Presence": ("dis at least",),
    "Rally Around the Flag": ("beacon",),
}
"""The rules that another can take away, with their words."""


def _table(
    operations: dict[str, str], subject: str, shown: str = "", acts_in: tuple[str, ...] = ()
) -> list[Word]:
    return [
        Word(word.format(subject), example.format(shown or subject), acts_in or ODDS + FIGHT)
        for word, example in operations.items()
    ]


def _of_stats(*stats: str) -> list[Word]:
    words: list[Word] = []
    for stat in stats:
        triggers = {"strength": ("hit",), "ap": EITHER_ROLL}.get(stat, ())
        row = _table(_ON_A_STAT, stat, _STATS[stat], FIGHT if stat == "agi" else ())
        for word in row:
            longer = word.examples.replace("Str", "strength")
            examples = "|".join(dict.fromkeys([word.examples, longer]))
            words.append(word._replace(examples=examples, on=triggers))
    return words


_SPECIAL_SAVES = ("ward", "regeneration")

OF_TESTS = tuple(w for test, where in _TESTS.items() for w in _table(_ON_A_TEST, test, "", where))
OF_DISTANCES = (
    *(w for roll, where in _DISTANCES.items() for w in _table(_ON_A_DISTANCE, roll, "", where)),
    Word("charge reroll", "re-roll failed charge rolls", CHANCE),
)
OF_ATTACKS = (
    *_of_stats("strength", "ap", "off", "agi"),
    *(word for roll in ("hit", "wound") for word in _table(_ON_AN_ATTACK_ROLL, roll)),
    *(word for save in _SPECIAL_SAVES for word in _table(_AGAINST_A_SPECIAL_SAVE, save)),
)
OF_DEFENCES = (
    *_of_stats("def", "res"),
    *(word for save in _SPECIAL_SAVES for word in _table(_ON_A_SPECIAL_SAVE, save)),
)
LOSSES = tuple(Word(f"loses {rule}", f"loses {rule}", ODDS + TESTS) for rule in LOSABLE)

WORDS = (*OF_TESTS, *OF_DISTANCES, *OF_ATTACKS, *OF_DEFENCES, *LOSSES)
