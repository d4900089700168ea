"""The phrases that magic items and army rules need, besides those of the rulebook's own rules."""

from __future__ import annotations

from warwright.combat.words import BATTLE, CHANCE, FIGHT, ODDS, TESTS
from warwright.core.rules.phrases import Prefix, Word
from warwright.games.t9a.units.words import rolls

WHOLE_MODEL = "whole model"
"""A prefix that keeps an item's effect from being only its bearer's, and not his mount's."""

STRIKING_BACK = "striking back"
"""A fact that is true only of the hits that a model deals by being hurt or slain."""
STRIKES_BACK = (
    Word("hits its slayer", "deals D3 hits to its slayer", BATTLE),
    Word("hits as it falls", "deals D6 hits as it falls", BATTLE),
    Word("fall reaches", "its fall reaches 6", BATTLE),
    Word("hits when hurt", "deals D3 hits for each HP lost in melee", BATTLE),
)

WORDS = (
    *STRIKES_BACK,
    # Attacks
    Word("set attacks", "has 6 attacks"),
    Word("hits on", "hits on 3+"),
    Word("special strength", "special attacks have strength 5"),
    Word("special ap", "special attacks have AP 2"),
    Word("attacks to one", "-1 attacks down to one|-1 attack down to one"),
    Word("most attacks", "attacks at most 4"),
    Word("no support", "makes no supporting attacks"),
    Word("never wounds", "never wounds"),
    Word("wounding hits", "2 wounding hits", on=("wound",), only_triggered=True),
    Word("ignores distracting", "ignores distracting"),
    Word("ignores hard target", "ignores hard target", ODDS),
    Word("ignores cover", "ignores cover", ODDS),
    Word("special hits bonus", "+1 to special hits rolls"),
    Word("minimised special hits", "minimised special hits rolls"),
    Word("maximised special hits", "maximised special hits rolls"),
    Word("aim", "has Aim 4+", ODDS),
    Word("base range", "has range 18", ODDS),
    Word("more range", "+6 range", ODDS),
    Word("shot ap", "shots have AP 1", ODDS),
    Word("shots", "fires 3 shots", ODDS),
    Word("unmodified aim", "hits on its Aim", ODDS),
    Word("every rank", "shoots from every rank", ODDS),
    # Defences
    Word("hp", "+1 HP"),
    Word("fixed arm", "Arm is fixed at 3"),
    Word("most arm", "Arm at most 5"),
    Word("no parry", "cannot parry"),
    Word("parries all round", "parries to every side"),
    Word("halves damage", "halves multiple wounds"),
    Word("evasion", "successful hits against it are re-rolled"),
    Word("immune lethal", "immune to lethal strike"),
    Word("immune poison", "immune to poison attacks"),
    Word("immune fury", "immune to fury"),
    Word("immune multiple", "immune to multiple wounds"),
    Word("immune flaming", "immune to flaming attacks"),
    Word("immune toxic", "immune to toxic attacks"),
    Word("immune divine", "immune to divine attacks"),
    Word("screen", "screens characters with 3 models"),
    # Results and tests
    Word("most rank score", "+1 to its greatest rank score", FIGHT),
    Word("unit score", "+1 to its unit's combat score", FIGHT),
    Word("shared rank score", "+1 to its greatest rank score up to two", FIGHT),
    Word("no rank score", "scores nothing for ranks", FIGHT),
    Word("no charge score", "scores nothing for charging", FIGHT),
    Word("no flank score", "concedes nothing for its flanks", FIGHT),
    Word("no rear score", "concedes nothing for its rear", FIGHT),
    Word("never surrounded", "is never surrounded", FIGHT),
    Word("never steady", "is never steady", TESTS),
    Word("always steady", "is always steady", TESTS),
    Word("base dis", "has Dis 9", TESTS),
    Word("steady ranks", "+1 rank to be steady", TESTS),
    Word("no panic when led", "passes panic tests with a leader", BATTLE),
    Word("ignores terror", "ignores terror", BATTLE),
    Word("crumbling", "-1 HP lost by crumbling", TESTS),
    # On a table
    Word("march", "+2 to march", BATTLE),
    Word("passes terrain", "passes terrain tests", BATTLE),
    Word("terrain reroll", "re-roll failed terrain tests", BATTLE),
    Word("never flees", "never flees from a charge", BATTLE),
    Word("autonomous", "marches without the general", BATTLE),
    Word("command range", "+6 to command range", BATTLE),
    Word("least command range", "commands within 18", BATTLE),
    Word("standard range", "+6 to battle standard range", BATTLE),
    Word("unjoinable", "cannot be joined", BATTLE),
    Word("joined by its like", "is joined only by its like", BATTLE),
    Word("vampiric", "drinks blood on 6+", BATTLE),
    Word("appetite", "re-rolls misses once it has fed", BATTLE),
    Word("dust", "crumbles without the hierophant", BATTLE),
    Word("hierophant", "is the hierophant", BATTLE),
    # Magic
    Word("awakens", "raises units past their starting size", BATTLE),
    Word("casting value", "-1 casting value", CHANCE),
    Word("more resistance", "+1 to resist spells", ODDS + CHANCE),
    Word("unit resistance", "+1 to its unit's magic resistance", ODDS + CHANCE),
)

PREFIXES = (
    Prefix(WHOLE_MODEL, "whole model"),
    Prefix(STRIKING_BACK, "striking back"),
    # The model that has the effect
    Prefix("troops", "rank and file"),
    Prefix("mounted", "when mounted"),
    Prefix("Infantry", "as infantry"),
    Prefix("Cavalry", "as cavalry"),
    Prefix("Beast", "as a beast"),
    Prefix("Construct", "as a construct"),
    Prefix("shield", "with a shield"),
    Prefix("paired-weapons", "with paired weapons"),
    Prefix("halberd", "with a halberd"),
    Prefix("spear", "with a spear"),
    Prefix("lance", "with a lance"),
    Prefix("light-lance", "with a light lance"),
    Prefix("bow", "with a bow"),
    Prefix("longbow", "with a longbow"),
    Prefix("crossbow", "with a crossbow"),
    Prefix("handgun", "with a handgun"),
    # Its attack, or one against it
    Prefix("harnessed", "harnessed"),
    Prefix("close combat", "close combat"),
    Prefix("impact hits", "on impact"),
    Prefix("stomp", "on stomps"),
    Prefix("grind", "on grind attacks"),
    Prefix("shot", "against shots"),
    # The other model
    Prefix("target charging", "against chargers"),
    Prefix("target character", "against characters"),
    Prefix("target Infantry", "against infantry"),
    Prefix("target Cavalry", "against cavalry"),
    Prefix("target Beast", "against beasts"),
    Prefix("target Construct", "against constructs"),
    Prefix("target ward", "against aegis"),
)

OF_AN_ATTACK = frozenset(
    (
        *(word.word for word in rolls.OF_ATTACKS),
        *("to hit", "attacks", "auto hit", "hits", "follow-up", "hits on", "off"),
        *("re-roll hit", "re-roll failed hit", "re-roll hit 1s", "re-roll hit 6s"),
        *("to wound", "auto wound", "wounds on", "psychic", "never wounds", "wounding hits"),
        *("re-roll wound", "re-roll failed wound", "re-roll wound 1s", "re-roll wound 6s"),
        *("strength", "set strength", "special strength", "toxic"),
        *("ap", "set ap", "special ap", "ignores armour", "tests armour twice"),
        *("ignores wards", "no regeneration", "tests wards twice"),
        *("damage", "multiple wounds", "magical", "flaming", "ignores parry", "two-handed"),
        *("agi", "strikes first", "strikes last", "keeps agility"),
        *("supporting ranks", "support", "no support", "impact hits", "stomp", "grind", "crush"),
        *("special hits bonus", "minimised special hits", "maximised special hits", "rage"),
        *("range", "shot strength", "shot ap", "shots", "every rank", "volley fire"),
        *("accurate", "quick to fire", "unwieldy", "move or fire", "stands and shoots"),
        *("misfire roll", "vampiric", "appetite", "unmodified aim", "aim"),
        *("set attacks", "attacks to one", "most attacks", "base range", "more range"),
        *("ignores distracting", "ignores hard target", "ignores cover"),
    )
)
"""The words that belong to one part of a model."""

OF_A_DEFENCE = frozenset(
    (
        *(word.word for word in rolls.OF_DEFENCES),
        *("to be hit", "distracting", "hit on", "evasion", "parry", "no parry", "cover"),
        *("def", "res", "to be wounded", "wounded on", "parries all round", "halves damage"),
        *("weakness", "resistance", "flammable", "arm", "fixed arm", "most arm"),
        *("re-roll save", "re-roll failed save", "re-roll save 1s", "re-roll save 6s"),
        *("ward", "mundane ward", "flaming ward", "ward bonus", "re-roll failed ward"),
        *("regeneration", "regeneration bonus"),
        *("immune lethal", "immune poison", "immune fury", "immune multiple"),
        *("immune flaming", "immune toxic", "immune divine"),
    )
)
"""The words that an attack asks of its target."""

OF_A_RESULT = frozenset(
    (
        *(word.word for word in rolls.OF_TESTS if "break" in word.word),
        *("stubborn", "unbreakable", "steady ranks", "never steady", "always steady"),
        *("combat score", "unit score", "no rank score", "no charge score", "most rank score"),
        "shared rank score",
        *("no flank score", "no rear score", "crumbling"),
    )
)
"""The words that are asked as a round ends."""
