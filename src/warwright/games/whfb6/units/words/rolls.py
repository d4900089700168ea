"""The phrases that do to any roll what some rule does to another, and the prefixes that pick one.

"Against" always speaks of the opponent: the target of a model's attack, or whoever attacks it.
"""

from __future__ import annotations

import re

from warwright.combat.words import BATTLE, FIGHT, ODDS, TESTS
from warwright.core.names import fold
from warwright.core.rules.phrases import Prefix, Word

KINDS_OF_TEST = ("break", "panic", "fear", "terror", "stupidity", "rally", "psychology")
WEAPONS = ("spear", "lance", "halberd", "great weapon", "flail", "additional hand weapon")
SPECIAL = "special attack"

WORDS = (
    # Attacks
    Word("hits on at worst", "hits on 3+ or better"),
    Word("wounds on at worst", "wounds on 4+ or better"),
    Word("doubts hits", "re-roll successful hits"),
    Word("doubts wounds", "re-roll successful wounds"),
    Word("foils wards", "enemies re-roll wards"),
    Word("least attacks", "keeps at least 1 attack"),
    Word("set initiative", "has initiative 10", FIGHT),
    Word("half ws", "half WS"),
    Word("half initiative", "half initiative", FIGHT),
    Word("special attacks", "D3 special attacks|1 special attack"),
    Word("special instead", "its special attacks replace the others"),
    # Defences
    Word("hit at best", "is hit only on 6+"),
    Word("wounded at best", "is wounded only on 4+"),
    Word("softens", "-1 to the strength of hits on it"),
    Word("firm save", "armour save never worse than 6+"),
    Word("unmodified save", "ignores save modifiers"),
    Word("no poison", "ignores poison"),
    Word("no killing blow", "ignores killing blows"),
    Word("single wounds", "ignores multiple wounds"),
    Word("first wound", "ignores its first wound", BATTLE),
    Word("first ward", "ignores its first wound on 2+", BATTLE),
    # Shots
    Word("far sight", "no penalty for long range", ODDS),
    Word("quick", "no penalty for moving", ODDS),
    Word("rapid", "no penalty for multiple shots", ODDS),
    Word("no cover", "ignores cover", ODDS),
    # Tests and the combat result
    Word("passes", "passes leadership tests", TESTS),
    Word("worst two", "tests on the highest two of three dice", TESTS),
    Word("doubts tests", "re-roll successful leadership tests", TESTS),
    Word("first test", "passes its first leadership test", BATTLE),
    Word("own leadership", "ignores the general's leadership", TESTS),
    Word("holds together", "loses 1 wound fewer when beaten", TESTS),
    Word("stands", "never flees from a charge", BATTLE),
    Word("sudden", "cannot be shot as it charges", BATTLE),
    Word("expendable", "causes no panic", BATTLE),
    Word("most ranks", "rank bonus up to 4", FIGHT),
    Word("keeps ranks", "keeps its ranks when flanked", FIGHT),
    Word("unflanked", "gives no bonus for its flank or rear", FIGHT),
    Word("even numbers", "gives no bonus for outnumbering", FIGHT),
    Word("undaunted", "is never outnumbered by those it fears", TESTS),
    # Distances
    Word("to charge", "+D6 to charge", TESTS),
    Word("flight dice", "flees with 3 dice|flees with 1 die", FIGHT),
    Word("spare flight", "+1 spare die to flee", FIGHT),
    Word("spare pursuit", "+1 spare die to pursue", FIGHT),
    Word("strides", "ignores difficult ground", ("chance",)),
)
PREFIXES = (
    *(Prefix(f"{kind} test", f"for {kind} tests") for kind in KINDS_OF_TEST),
    *(Prefix(f"using {each.replace(' ', '-')}", f"using {each}s") for each in WEAPONS),
    Prefix("challenge", "in a challenge"),
    Prefix("led", "with a character"),
    Prefix("moved", "after moving"),
    Prefix("stands and shoots", "as it stands and shoots"),
    Prefix(SPECIAL, "with its special attack"),
    Prefix("target infantry", "against infantry"),
    Prefix("target on foot", "against models on foot"),
    Prefix("target monster", "against monsters"),
    Prefix("target chariot", "against chariots"),
    Prefix("target machine", "against war machines"),
    Prefix("target wizard", "against wizards"),
    Prefix("target daemonic", "against Daemons"),
    Prefix("target fearsome", "against those who cause fear"),
    Prefix("target wounds", "against 2+ wounds"),
    Prefix("target size", "against unit strength 3+|against unit strength 1-2"),
    Prefix("target swarm", "against swarms"),
    Prefix("target flanked", "against a flank or rear"),
    Prefix("hit by flames", "against flaming attacks"),
    Prefix("hit by magic", "against magical attacks"),
    Prefix("hit strength", "against hits of strength 5+|against hits of strength 1-3"),
)

_NAMED = re.compile(r"against those named ([a-z'-]+(?: [a-z'-]+)?)", re.IGNORECASE)


def name_fact(words: str) -> str:
    return f"target named {fold(words)}"


def open_fact(prefix: str) -> str | None:
    """That of "against those named Night Goblins", which may have any one or two words."""
    found = _NAMED.fullmatch(prefix)
    return name_fact(found[1]) if found else None
