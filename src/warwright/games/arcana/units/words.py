"""The effect phrases of Armies of Arcana, where a low roll is a good one."""

from __future__ import annotations

from warwright.combat import words as shared
from warwright.combat.words import BATTLE, CHANCE, EVERYWHERE, FIGHT, HIT_ONLY, ODDS, TESTS
from warwright.core.rules.phrases import Prefix, Vocabulary, Word

ELEMENTS = ("fire", "water", "air", "earth")


# There is no roll to wound, so only the roll to hit can set these off.
_AFTER_THE_HIT = (shared.DAMAGE, shared.IGNORES_ARMOUR, *shared.WARDS, *shared.MORTAL_WOUNDS)

_WORDS = (
    *shared.TO_HIT,
    *shared.rerolls("hit", (6,)),
    *shared.rerolls("save", (6,)),
    shared.STRENGTH,
    *(word._replace(on=HIT_ONLY) if word.on else word for word in _AFTER_THE_HIT),
    Word("skill", "+1 skill"),
    Word("magical", "magical", on=HIT_ONLY),
    Word("eldritch", "eldritch", on=HIT_ONLY),
    *(Word(element, element) for element in ELEMENTS),
    Word("dulled", "weak unless magical"),
    Word("strikes first", "strikes first", FIGHT),
    Word("ranks", "fights in 2 ranks"),
    Word("stops lances", "stops lances"),
    Word("ramming", "ramming"),
    Word("sweep", "sweep"),
    Word("save", "+1 to save|+1 save"),
    Word("armour", "+1 armour"),
    Word("ordinary armour", "-1 ordinary armour"),
    Word("fixed armour", "fixed armour 3|armour 3 fixed"),
    Word("missile armour", "+1 armour against missiles", ODDS),
    Word("missile total", "armour 6 against missiles", ODDS),
    Word("magic", "+1 magic", EVERYWHERE),
    Word("evasion", "+1 step of evasion"),
    Word("immune", "immune"),
    Word("sensitive", "sensitive"),
    Word("regenerates", "regenerates wounds", FIGHT),
    Word("charmer", "charmer"),
    Word("morale", "+1 morale", TESTS),
    Word("leadership", "leadership 2", TESTS),
    Word("warding", "warding 2", CHANCE),
    Word("fearsome", "fearsome 2", TESTS),
    Word("dread", "sees enemies as fearsome 3", TESTS),
    Word("ignores fearsome", "ignores fearsome", TESTS),
    Word("may stand", "need not flee", TESTS),
    Word("must stand", "never flees", TESTS),
    Word("always tests", "tests morale every round", FIGHT),
    Word("rallying", "must rally", CHANCE),
    Word("re-roll rally", "re-roll failed rallies", CHANCE),
    Word("skirmishes", "always skirmishes", EVERYWHERE),
    Word("narrow", "stands on a narrow base", EVERYWHERE),
    Word("mounted", "counts as mounted"),
    Word("move", "+1 move|+1 movement", TESTS),
    Word("sure-footed", "sure-footed", CHANCE),
    Word("in forest", "in forest", EVERYWHERE),
    Word("in rocks", "in rocks", EVERYWHERE),
    Word("obstacle", "behind an obstacle"),
    Word("engaged", "already engaged"),
    Word("artillery", "artillery", ODDS),
    Word("natural", "natural", ODDS),
    Word("moved", "has moved", ODDS),
    Word("close range", "close range", ODDS),
    Word("long range", "long range", ODDS),
    Word("cover", "-1 to be hit for cover", ODDS),
    Word("hit at best", "hits on 3 at best", ODDS),
    Word("spare die", "drops the worst of one more die"),
    Word("spell attack", "gains its spell's attack"),
    Word("spell move", "gains its spell's movement", TESTS),
)
# In a battle these follow from a spell that a wizard has cast, and not from a phrase.
_OF_A_SPELL_IN_PLAY = (
    Word("emboldened", "is emboldened", TESTS),
    Word("doubts", "loses morale every round", TESTS),
    Word("haunted", "is haunted", TESTS),
    Word("shielded", "fixed armour by numbers up to 4"),
    Word("reborn", "raises its dead", FIGHT),
    Word("afflicted", "suffers its spell's hits", FIGHT),
)
# A battle works these out from the table, and ignores them as phrases.
_OF_THE_MOMENT = ("engaged", "rallying", "moved", "close range", "long range", "cover")
_ON_THE_TABLE = (
    Word("caster", "casts spells", BATTLE),
    Word("infiltrates", "arrives by infiltration|infiltrates", BATTLE),
    Word("swims", "swims through water|swims", BATTLE),
    Word("reloads", "shoots every other turn", BATTLE),
    Word("drilled", "reforms for free", BATTLE),
    Word("must charge", "must charge", BATTLE),
    Word("frozen", "cannot move or cast", (*EVERYWHERE, *BATTLE)),
    Word("cannot attack", "cannot attack", (*ODDS, *FIGHT, *BATTLE)),
    Word("no leadership", "loses its leadership", (*TESTS, *BATTLE)),
    Word("unsettled", "has no run-up", (*ODDS, *FIGHT, *BATTLE)),
    Word("hidden", "cannot be targeted", (*ODDS, *CHANCE, *BATTLE)),
    Word("insulated", "ignores ice spells", (*CHANCE, "odds", *BATTLE)),
    Word("death blow", "strikes as it dies", (*FIGHT, *BATTLE)),
    Word("feeds", "regenerates for each wound dealt", (*FIGHT, *BATTLE)),
    Word("backlash", "suffers the wounds it deals", (*FIGHT, *BATTLE)),
    Word("instead", "replaces its other attacks", (*ODDS, *FIGHT, *BATTLE)),
    Word("confused", "fights itself", BATTLE),
    Word("misled", "shoots as the enemy chooses", BATTLE),
)

VOCABULARY = Vocabulary(
    [
        *(
            w if w.word in _OF_THE_MOMENT else w._replace(acts_in=w.acts_in + BATTLE)
            for w in _WORDS
        ),
        *_ON_THE_TABLE,
        *_OF_A_SPELL_IN_PLAY,
    ],
    [
        *shared.PREFIXES,
        Prefix("first clash", "at the first clash"),
        Prefix("run-up", "with a run-up"),
        Prefix("formed", "in ranks"),
        Prefix("formed front", "in ranks to the front"),
        Prefix("open enemy", "against an open enemy"),
        Prefix("hedge", "against long weapons"),
        Prefix("first attack", "with its first attack"),
        Prefix("one attack", "with one melee attack"),
        Prefix("ordinary attack", "with ordinary attacks"),
        Prefix("frozen", "until it thaws"),
        Prefix("monster", "as a monster"),
        Prefix("flyer", "as a flyer"),
        Prefix("in forest", "in forest"),
        Prefix("in rocks", "in rocks"),
        *(Prefix(element, f"against {element}") for element in ELEMENTS),
    ],
    best_face=1,
)
