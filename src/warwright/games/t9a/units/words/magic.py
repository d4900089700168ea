"""The phrases of magic."""

from __future__ import annotations

from warwright.combat.words import BATTLE, CHANCE, EITHER_ROLL, ODDS
from warwright.core.rules.phrases import Prefix, Word
from warwright.core.rules.spells import BOUND, KNOWN, ONE_USE, SPELL

GRINDING = "grinding"
"""A fact that is true only of the hits of "one model grinds for 5 hits"."""

WORDS = (
    Word("mundane ward", "ward 3+ against mundane attacks"),
    Word("flaming ward", "ward 3+ against flaming attacks"),
    Word("magical", "counts as magical"),
    Word("flaming", "counts as flaming"),
    # Wizards and their dice
    Word("level", "casts at level 2", BATTLE),
    Word("path", "is a path of magic", BATTLE),
    Word(SPELL, "is a spell", BATTLE),
    Word("more spells", "+1 spell known|+1 spells known", BATTLE),
    Word("channels", "channels 1 magic dice", BATTLE),
    Word("magic dice", "+1 magic dice|+1 magic die", BATTLE),
    Word("to cast", "+1 to cast", CHANCE),
    Word("to dispel", "+1 to dispel", BATTLE),
    Word("magic resistance", "resists spells by 2", ODDS + CHANCE),
    # What spells do to an attack
    Word("set strength", "strikes at strength 4", on=("hit",)),
    Word("set ap", "strikes at AP 0", on=EITHER_ROLL),
    Word("wounds on", "wounds on 4+"),
    Word("psychic", "wounds against discipline"),
    Word("zeal against metal", "re-roll failed wounds against metal armour"),
    Word("zeal unless metal", "re-roll failed wounds except against metal armour"),
    Word("tests armour twice", "passed armour saves are re-rolled"),
    Word("tests wards twice", "passed special saves are re-rolled"),
    Word("lone grind", "one model grinds for D6 hits"),
    Word("lone breath", "one model breathes", ODDS),
    # What they do to its target
    Word("weakness", "failed wounds against it are re-rolled"),
    Word("resistance", "successful wounds against it are re-rolled"),
    Word("wounded on", "is wounded on 4+ at best"),
    Word("hit on", "is hit on 3+ or better"),
    # What they do to a unit's characteristics
    Word("mob", "+1 Mob|+1 mobility", BATTLE),
    Word("set speed", "has Cha and Mob 8", CHANCE),
    Word("speed to three", "-1 Cha and Mob down to three", CHANCE),
    Word("speed to two", "-2 Cha and Mob down to two", CHANCE),
    Word("proper ranks", "-1 proper rank|-2 proper ranks"),
    Word("sight", "sees only 12", BATTLE),
)

PREFIXES: tuple[Prefix, ...] = (
    Prefix(KNOWN, "knows"),
    Prefix(BOUND, "bound|bound 5|bound spell|bound spell 5"),
    Prefix(ONE_USE, "one use|one use only"),
    Prefix(GRINDING, "grinding"),
)
