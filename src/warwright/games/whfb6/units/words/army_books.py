"""The phrases that the rules and items of many army books need."""

from __future__ import annotations

from warwright.combat.words import BATTLE, FIGHT, TESTS
from warwright.core.rules.phrases import Prefix, Word

FIRST_COMBAT = "first combat"
"""A fact that is always true. In a battle such effects wait until their player uses them."""
TARGET_RANKS = "target ranks"

WORDS = (
    Word("more wounds", "+1 wound|+1 W"),
    Word("fixed save", "armour save fixed at 1"),
    Word("slayer", "strength rises to toughness up to 6"),
    Word("double strength", "double strength"),
    Word("never last", "never strikes last", FIGHT),
    Word("keeps frenzy", "never loses its frenzy", FIGHT),
    Word("foils hits", "enemies re-roll hits"),
    Word("foils wounds", "enemies re-roll wounds"),
    Word("foils saves", "enemies re-roll saves"),
    Word("dulled", "half WS and initiative"),
    Word("giant", "attacks as a giant"),
    Word("behind", "stands behind the troops"),
    Word("no panic", "ignores panic", BATTLE),
    Word("no fear", "ignores fear", TESTS),
    Word("no terror", "ignores terror", TESTS),
    Word("re-roll psychology", "re-roll failed psychology tests", TESTS),
    Word("re-roll fear", "re-roll failed fear tests", TESTS),
    Word("re-roll panic", "re-roll failed panic tests", BATTLE),
    Word("re-roll rally", "re-roll failed rally tests", BATTLE),
    Word("to flee", "+1 to flee|+D3 to flee", FIGHT),
    Word("to pursue", "+1 to pursue|+D3 to pursue", FIGHT),
    Word("pursuit dice", "pursues with 3 dice|pursues with 1 die", FIGHT),
    Word("always pursues", "always pursues", BATTLE),
    Word("never pursues", "never pursues", FIGHT),
    Word("never overruns", "never overruns", BATTLE),
    Word("relentless", "marches near the enemy", BATTLE),
    Word("aloof", "takes no character", BATTLE),
    Word("light barding", "barding does not slow it", TESTS),
    Word("vow", "keeps a vow of rank 1", BATTLE),
    Word("serf", "follows knights within 6", BATTLE),
    Word("blessed", "has the Lady's blessing"),
    Word("prays", "is blessed only after a prayer", BATTLE),
    Word("lance", "forms a lance", FIGHT),
    Word("raiders", "skirmishes with up to 2 ranks", FIGHT),
    Word("runs out", "its bound spell runs out on a 1", BATTLE),
)
PREFIXES = (
    Prefix("target large", "against large targets"),
    Prefix("target character", "against characters"),
    Prefix("target flyer", "against flyers"),
    Prefix(TARGET_RANKS, "against 2+ ranks|against 1 rank"),
    Prefix("magic weapon", "with a magic weapon"),
    Prefix("wizard", "as a wizard"),
    Prefix("unslowed", "unslowed"),
    Prefix("target toughness", "against toughness 5+"),
    Prefix("daemonic", "daemonic"),
    Prefix("undead", "undead"),
    Prefix(FIRST_COMBAT, "once a battle"),
)
