"""The effect phrases of Warhammer 6th edition."""

from __future__ import annotations

from warwright.combat import words as shared
from warwright.combat.words import BATTLE, CHANCE, EITHER_ROLL, EVERYWHERE, FIGHT, ODDS, TESTS
from warwright.core.rules.phrases import Prefix, Vocabulary, Word

_WORDS = (
    *shared.TO_HIT,
    *shared.rerolls("hit"),
    *shared.TO_WOUND,
    *shared.rerolls("save"),
    *shared.WARDS,
    shared.STRENGTH,
    shared.DAMAGE,
    shared.IGNORES_ARMOUR,
    Word("ws", "+1 WS|+1 weapon skill"),
    Word("bs", "+1 BS|+1 ballistic skill", ODDS),
    Word("toughness", "+1 toughness|+1 T"),
    Word("initiative", "+1 initiative|+1 I", FIGHT),
    Word("move", "+1 move|+1 M|+1 movement", TESTS),
    Word("ld", "+1 Ld|+1 leadership", TESTS),
    Word("general", "general's leadership 9", TESTS),
    Word("save", "+1 to save|+1 armour|+1 armour save"),
    Word("body armour", "body armour 2"),
    Word("piercing", "+1 armour piercing|+1 AP", on=EITHER_ROLL),
    Word("fixed strength", "strikes at strength 4"),
    Word("slays", "slays outright", on=("wound",), only_triggered=True),
    Word("aura", "ward 5+ against mundane attacks"),
    Word("magical", "magical attacks"),
    Word("flaming", "counts as flaming"),
    Word("fireproof", "ignores flaming attacks"),
    Word("two-handed", "two-handed"),
    Word("strikes first", "strikes first", FIGHT),
    Word("strikes last", "strikes last", FIGHT),
    Word("ranks", "+1 fighting rank|+1 rank"),
    Word("lashes", "one attack from behind"),
    Word("obstacle", "defended obstacle"),
    Word("combat result", "+1 combat result|+1 combat resolution", FIGHT),
    Word("standard", "counts as a standard", FIGHT),
    Word("musician", "wins draws", FIGHT),
    Word("high ground", "high ground", FIGHT),
    Word("no ranks", "no rank bonus", FIGHT),
    Word("loose", "loose formation", EVERYWHERE),
    Word("fear", "causes fear", TESTS),
    Word("immune", "ignores psychology", EVERYWHERE),
    Word("frenzy", "frenzy"),
    Word("stupid", "stupidity", EVERYWHERE),
    Word("cold-blooded", "cold-blooded", TESTS),
    Word("stubborn", "stubborn", TESTS),
    Word("unbreakable", "unbreakable", TESTS),
    Word("crumbles", "crumbling", TESTS),
    Word("unstable", "instability", TESTS),
    Word("unruly", "unruly", TESTS),
    Word("re-roll break", "re-roll failed break tests", TESTS),
    Word("re-roll tests", "re-roll failed leadership tests", TESTS),
    Word("flies", "takes wing", TESTS),
    Word("slowed", "difficult ground", CHANCE),
    Word("range", "range 24", ODDS),
    Word("shot strength", "shots have strength 4", ODDS),
    Word("shots", "+D3 shots", ODDS),
    Word("multiple shots", "2 shots", ODDS),
    Word("single shot", "single shot", ODDS),
    Word("steady aim", "no penalty for range or moving", ODDS),
    Word("move or fire", "move or fire", ODDS),
    Word("moved", "has moved"),
    *shared.RANGE_AND_COVER,
    Word("large", "large target"),
)
_OFF_THE_TABLE = ("slowed", "obstacle", "single shot")
"""States that the table has its own way of telling, or never puts a unit in."""
_ON_THE_TABLE = (
    Word("commands", "commands the army", BATTLE),
    Word("army standard", "carries the army standard", BATTLE),
    Word("rallies", "+1 to rally", BATTLE),
    Word("nimble", "reforms freely", BATTLE),
    Word("plods", "cannot march", BATTLE),
    Word("driven", "marches near the general", BATTLE),
    Word("bound", "crumbles without the general", FIGHT + BATTLE),
    Word("general slain", "has lost the general", FIGHT),
    Word("holds", "only holds", BATTLE),
    Word("forest", "at home in woods", BATTLE),
    Word("rocks", "at home on rocks", BATTLE),
    Word("water", "at home in water", BATTLE),
)

VOCABULARY = Vocabulary(
    [
        *(
            w if w.word in _OFF_THE_TABLE else w._replace(acts_in=w.acts_in + BATTLE)
            for w in _WORDS
        ),
        *_ON_THE_TABLE,
    ],
    [
        *shared.PREFIXES,
        Prefix("champion", "champion"),
        Prefix("mounted", "mounted"),
        Prefix("on foot", "on foot"),
        Prefix("front", "to the front"),
        Prefix("hand weapon", "with a hand weapon"),
        Prefix("two hands", "with both hands full"),
        Prefix("frenzied", "while frenzied"),
        Prefix("target cavalry", "against cavalry"),
        Prefix("target man-sized", "against man-sized"),
        Prefix("far", "at long range"),
        Prefix("hit roll", "needing 7+ to hit"),
        Prefix("army book", "from an army book"),
    ],
)
