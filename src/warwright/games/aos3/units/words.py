"""The effect phrases of Age of Sigmar."""

from __future__ import annotations

from typing import NamedTuple

from warwright.combat import words as shared
from warwright.combat.words import BATTLE, CHANCE, EITHER_ROLL, EVERYWHERE, FIGHT, ODDS, TESTS
from warwright.core.rules.phrases import Prefix, Vocabulary, Word
from warwright.games.aos3.units.battle_words import ONLY_IN_BATTLES
from warwright.games.aos3.units.keywords import open_fact

KEYWORDS = {
    "Hero": "Hero",
    "Monster": "Monster",
    "Priest": "Priest",
    "Order": "Order",
    "Chaos": "Chaos",
    "Destruction": "Destruction",
    "Death": "Death",
    "Ossiarch": "Ossiarch Bonereapers",
    "Praetorian": "Mortis Praetorians",
    "Freeguild": "Freeguild",
    "Harvester": "Gothizzar Harvester",
}
"""The keywords that a prefix can ask for, as in "against Hero:", by their short names."""

_OFFENCE = (
    *(word for word in shared.TO_HIT if word.word not in ("follow-up", "to be hit")),
    *shared.rerolls("hit"),
    *(word for word in shared.TO_WOUND if word.word != "to be wounded"),
    *(word for word in shared.MORTAL_WOUNDS if word.only_triggered),
    *(word for word in shared.WARDS if word.word == "ignores wards"),
    shared.DAMAGE,
    Word("damage by wounds", "+1 damage for each wound of the target", on=EITHER_ROLL),
    Word("damage dice", "gains damage on 5+ for each wound of the target"),
    Word("most damage", "damage is at most 12"),
    Word("attacks by models", "gains an attack for each enemy model within 3 inches"),
    shared.IGNORES_ARMOUR,
    Word("rend", "+1 rend|improve rend by 1", on=EITHER_ROLL),
    Word("less rend", "worsen rend by 1"),
    Word("set rend", "rend becomes -3", on=EITHER_ROLL),
    Word("hits sooner", "extra hits come 1 sooner"),
    Word("mortals sooner", "mortal wounds come 1 sooner"),
    Word("venom sooner", "venom comes 1 sooner"),
    Word("stronger venom", "+1 to venom on a six"),
    Word("one re-roll", "re-roll 1 hit roll", ()),
    Word("ignores cover", "ignores cover"),
    Word("ignores screen", "picks out heroes", ODDS),
    Word("fights again", "fights again|attacks twice"),
    Word("savage", "gains an attack each hero phase on 5+", FIGHT),
    Word("unleashing", "shoots chargers"),
    Word("bypass", "D3 mortal wounds for each attack"),
    Word("bypass bravery", "D6 mortal wounds less bravery for each attack"),
    Word("bypass storm", "D3 mortal wounds for each enemy model in range for each attack"),
    Word("wounding hits", "D3 wounding hits", on=("wound",), only_triggered=True),
    Word("venom", "mortal wounds equal to damage instead", on=EITHER_ROLL, only_triggered=True),
    Word("fewer attacks", "-1 attacks to a minimum of 1"),
    Word("unerring", "ignores negative modifiers to hit"),
    Word("sure wounds", "ignores negative modifiers to wound"),
    Word("no hit bonus", "ignores positive modifiers to hit"),
    Word("no wound bonus", "ignores positive modifiers to wound"),
    Word("set hit", "to hit becomes 3+"),
    Word("set wound", "to wound becomes 3+"),
    Word("set damage", "damage becomes D6", on=EITHER_ROLL),
    Word("set attacks", "attacks become D6"),
    Word("backfires", "suffers 1 mortal wound on a hit roll of 1", ()),
    Word("double attacks", "doubles its attacks"),
    Word("less damage", "-1 damage to a minimum of 1"),
    Word("steady", "shoots chargers without the penalty"),
    Word(
        "more venom", "mortal wounds equal to damage as well", on=EITHER_ROLL, only_triggered=True
    ),
    Word("no attacks", "makes no attacks"),
    Word("no shooting", "cannot shoot", ODDS),
    Word("jams", "jams on a double", ODDS),
    Word("cauldron", "slays on each die reaching bravery", ODDS),
    Word("stele", "slays on two dice reaching wounds", ODDS),
    Word("to slay", "+1 to slay", ODDS),
)
_DEFENCE = (
    *(word for word in shared.TO_HIT if word.word == "to be hit"),
    *(word for word in shared.TO_WOUND if word.word == "to be wounded"),
    *(word for word in shared.WARDS if word.word != "ignores wards"),
    *(word for word in shared.MORTAL_WOUNDS if not word.only_triggered),
    *shared.rerolls("save"),
    Word("save", "+1 to save|+1 save|+1 to saves"),
    Word("blunts", "worsen enemy rend by 1"),
    Word("hampers", "-1 attacks against it to a minimum of 1"),
    Word("no rend", "ignores rend of 1"),
    Word("ethereal", "ignores save modifiers"),
    Word("no save penalty", "ignores negative modifiers to save"),
    Word("no save bonus", "ignores positive modifiers to save"),
    Word("set save", "save becomes 3+"),
    Word("better save", "save improves by 1"),
    Word("worse save", "save worsens by 1"),
    Word("most taken", "damage taken is at most 1"),
    Word("tough", "only wounded on 6"),
    Word("doubts hit", "attackers re-roll successful hits"),
    Word("doubts wound", "attackers re-roll successful wounds"),
    Word("no hit re-rolls", "attackers cannot re-roll hits"),
    Word("no wound re-rolls", "attackers cannot re-roll wounds"),
    Word("doubts save", "re-rolls successful saves"),
    Word("parries", "returns 1 mortal wound on a hit roll of 1", ()),
    Word("damage taken", "-1 damage taken"),
    Word("half damage", "halves damage taken"),
    Word("cover", "has the benefit of cover"),
    Word("screened", "screened from missiles", ODDS),
    Word("shrugs", "negates the first wound each phase"),
    Word("rebounds", "mortal wounds rebound on a ward of 6+", FIGHT),
    Word("to ward", "+1 to ward"),
    Word("elusive", "only hit on 6"),
    Word("riposte", "returns 1 mortal wound on a save of 6", ()),
    Word("unslayable", "suffers D6 mortal wounds instead of being slain"),
    Word("re-roll ward 1s", "re-roll ward 1s"),
    Word("no ward", "has no ward"),
    Word("unseen", "is unseen beyond 12 inches", ODDS),
    Word("out of shot", "is shot at only within 12 inches", ODDS),
    Word("nulls", "ignores spells on 5+", EVERYWHERE),
)
_MORALE = (
    Word("bravery", "+1 bravery", TESTS),
    Word("set bravery", "bravery becomes 10", TESTS),
    Word("re-roll battleshock", "re-roll battleshock", TESTS),
    Word("most flee", "only 1 model flees|only 2 models flee", TESTS),
    Word("more flee", "D3 more models flee", TESTS),
    Word("stays", "each model that would flee stays on 4+", TESTS),
    Word("holds", "no models flee on a roll of 1", TESTS),
    Word("half flee", "half as many models flee", TESTS),
    Word("to battleshock", "+1 to battleshock rolls", TESTS),
    Word("fearless", "no battleshock|ignores battleshock", TESTS),
)
_DAMAGING = (
    Word("blast", "inflicts D3 mortal wounds"),
    Word("storm", "inflicts D3 mortal wounds for each enemy model"),
    Word("over bravery", "inflicts 2D6 mortal wounds less bravery"),
    Word("over move", "inflicts 2D6 mortal wounds less move"),
    Word("drain", "drains D3 wounds"),
    Word("steal", "steals souls"),
    Word("curse", "curses with 10 dice"),
    Word("slay", "slays a model"),
    Word("bind", "slays on a die reaching wounds|slays on 2 dice reaching wounds"),
    Word("outroll", "slays on a die beating wounds|slays on 2 dice beating wounds"),
    Word("doom", "slays on a die reaching double wounds"),
    Word("impact", "D3 mortal wounds for each pip of the charge roll"),
    Word("wedge", "D3 mortal wounds for each of its models"),
    Word("stomp", "D3 mortal wounds before combat"),
    Word("sear", "D3 mortal wounds after combat", FIGHT),
    Word("contract", "D3 mortal wounds on an enemy that wounds it", FIGHT),
    Word("immolates", "D3 mortal wounds when slain", FIGHT),
    Word("blaze", "D3 mortal wounds for each of its Wounds when slain", FIGHT),
    Word("spurts", "D3 mortal wounds for each melee wound it takes", FIGHT),
    Word("blaze dice", "+1 dice when slain", FIGHT),
    Word("arcs", "arcs for D3 mortal wounds", ()),
    Word("parting", "D3 mortal wounds as it retreats", ()),
    Word("dying blows", "fights when slain|fights when slain on 4+", FIGHT),
    Word("impact dice", "+D3 impact dice"),
)
_HEALING = (
    Word("mend", "mends D3 wounds|heals D3 wounds", FIGHT),
    Word("recover", "recovers heroically", FIGHT),
    Word("re-roll recovery", "re-roll failed recovery", FIGHT),
    Word("feast", "heals D3 after slaying", FIGHT),
    Word("leech", "heals the wounds it causes up to 6", FIGHT),
    Word("harvest", "harvests the slain on 4+", FIGHT),
)
_CONDITIONS = (
    Word("near hero", "has a hero near"),
    Word("near Hekatos", "has a Hekatos near"),
    Word("shield", "carries a shield"),
    Word("moved", "has moved"),
    Word("charged", "has been charged"),
    Word("raging", "is subject to rage"),
    Word("moonlit", "is under the Bad Moon"),
    Word("calm", "is calm"),
    Word("shrieked", "hears the shrieking", TESTS),
    Word("no commands", "cannot use commands", EVERYWHERE),
    Word("terrified", "cannot be inspired", TESTS),
)
_OTHERS = (
    Word("wounds", "+2 wounds"),
    Word("missile range", "+3 to missile range", ODDS),
    Word("ossiarch", "counts as Ossiarch"),
    Word("strikes first", "strikes first|strike-first", FIGHT),
    Word("strikes last", "strikes last|strike-last", FIGHT),
    Word("roars", "stops enemy commands on 3+"),
    Word("bars", "bars an enemy model on 5+"),
    Word("marks", "marks the enemy", FIGHT),
    Word("bodyguard", "takes a hero's wounds on 2+", ODDS),
    Word("guarded", "passes wounds to a friend on 4+", ODDS),
    Word("melee only", "only melee attacks harm it"),
    Word("charge", "+1 to charge", CHANCE),
    Word("charge dice", "charges with 3 dice", CHANCE),
    Word("charge range", "charges from 18", CHANCE),
    Word("re-roll charge", "re-roll charges|re-roll failed charges", CHANCE),
    Word("half charge", "halves its charge rolls", CHANCE),
    Word("least charge", "charges at least 6", CHANCE),
    Word("no charge", "cannot charge", CHANCE),
    Word("chant", "+1 to chant", CHANCE),
    Word("re-roll chant", "re-roll chanting", CHANCE),
    Word("wizard", "casts spells", CHANCE),
    Word("unbinder", "unbinds spells", CHANCE),
    Word("cast", "+1 to cast", CHANCE),
    Word("unbind", "+1 to unbind", CHANCE),
    Word("unbound", "-1 to be unbound", CHANCE),
    Word("re-roll magic", "re-roll casting and unbinding", CHANCE),
)
_DECIDED_BY_THE_TABLE = ("near hero", "near Hekatos", "moved", "charged", "raging", "moonlit")
"""A line says these for `odds` and `fight`. In a battle the table decides them."""

SLAYS = ("slay", "bind", "outroll", "doom")
DIFFERENCES = ("over bravery", "over move")
"""Harm that is as much as a roll is greater than a characteristic of the target."""
BYPASSES = ("bypass", "bypass bravery", "bypass storm")
"""A weapon with one of these deals mortal wounds, and does not use the attack sequence."""
CONDITIONS = frozenset(word.word for word in _CONDITIONS)
"""Words that only make a prefix of the same name hold."""
OFFENCE, DEFENCE, MORALE, DAMAGING, HEALING = (
    frozenset(word.word for word in words)
    for words in (_OFFENCE, _DEFENCE, _MORALE, _DAMAGING, _HEALING)
)
"""The words, grouped by the steps that read them, so that a step can ignore the others."""

COMPARING = frozenset({"outnumbering", "outnumbered", "hurt", "target hurt"})
"""The facts that any one wound, on either side, may change."""

BEFORE_COMBAT, AFTER_ATTACKS, AFTER_COMBAT = (
    {f"{word} {step}": word for word in ("blast", "storm", "wedge", *SLAYS, *DIFFERENCES)}
    for step in ("before combat", "after its attacks", "after combat")
)
"""A fight deals each kind of harm at one step. These words move it to where an ability says."""
RETIMED = BEFORE_COMBAT | AFTER_ATTACKS | AFTER_COMBAT

DAMAGE_BONUSES = frozenset({"damage", "damage by wounds"})
"""The words for which an attack can roll a die, as in "on a roll of 5+: +1 damage"."""

USER = "user"
"""The prefix by which an ability that has a target gives an effect to its user."""

AURA, ENEMY = "aura", "enemy"
"""Prefixes that give an effect to others. Earlier prefixes ask about the giver, later ones the
receiver."""


class Reach(NamedTuple):
    """To whom such a prefix gives its effect. Its number, if it takes one, is the range."""

    examples: str
    hostile: bool = False
    wholly: bool = False
    others: bool = False
    """Whether it leaves out the giver."""
    by_model: bool = False
    """Whether it touches only the attacks of the models in range, and not their whole unit."""


REACHES = {
    AURA: Reach("aura"),
    ENEMY: Reach("enemy", hostile=True),
    "aura wholly": Reach("friends wholly within 12", wholly=True),
    "aura near": Reach("friends within 12"),
    "others wholly": Reach("other friends wholly within 12", wholly=True, others=True),
    "others near": Reach("other friends within 12", others=True),
    "enemy wholly": Reach("enemies wholly within 12", hostile=True, wholly=True),
    "enemy near": Reach("enemies within 3", hostile=True),
    "enemy models": Reach("enemy models within 3", hostile=True, by_model=True),
}

DIRECT_HARMS = ("blast", "storm", "drain", "steal", "curse", *SLAYS, *DIFFERENCES)
HARMS = (*DIRECT_HARMS, "stomp", "wedge")
MOVES = ("steps", "free move", "teleports", "arrives", "summons", "withdraws", "charges", "piles")
ACTIONS = (
    *HARMS,
    *MOVES,
    *("mend", "heals", "recover", "rally", "returns", "revives", "leads", "roars"),
    *("fights", "shoots", "leech", "reaps", "arcs", "grows"),
    *("smashes", "shrouds", "command point", "discipline"),
)
"""The words that act once, as an ability is used. Any other lasts."""

VOCABULARY = Vocabulary(
    [
        *(
            w if w.word in _DECIDED_BY_THE_TABLE else w._replace(acts_in=w.acts_in + BATTLE)
            for w in (*_OFFENCE, *_DEFENCE, *_MORALE, *_DAMAGING, *_HEALING, *_CONDITIONS, *_OTHERS)
        ),
        *(Word(word, example, BATTLE) for word, example in ONLY_IN_BATTLES.items()),
        Word("silences", "silences its target", BATTLE, ("hit",), only_triggered=True),
    ],
    [
        *shared.PREFIXES,
        Prefix("own turn", "own turn|in its own turn"),
        Prefix("rider", "rider"),
        Prefix("mount", "mount|crew|companions"),
        Prefix("champion", "champion"),
        Prefix(USER, "user"),
        *(Prefix(fact, reach.examples) for fact, reach in REACHES.items()),
        Prefix("die", "on a roll of 4+"),
        Prefix("chanting roll", "on a chanting roll of 6+|on a casting roll of 10+"),
        Prefix("natural roll", "on an unmodified casting roll of 9+"),
        Prefix("charged with", "on a charge roll of 8+"),
        Prefix("models", "with 10+ models"),
        Prefix("target models", "against 5+ models"),
        Prefix("weapon damage", "against Damage 2+"),
        Prefix("weapon rend", "against Rend 1+"),
        Prefix("outnumbering", "outnumbering"),
        Prefix("outnumbered", "outnumbered"),
        Prefix("hurt", "wounded"),
        Prefix("target hurt", "against the wounded"),
        Prefix("wounds", "with Wounds 1-9"),
        Prefix("suffered", "at 0-3 wounds suffered"),
        Prefix("distance", "at 0-12 inches"),
        Prefix("farthest", "wholly within 0-12 inches"),
        Prefix("chosen", "against the chosen"),
        Prefix("in combat", "in combat"),
        Prefix("leaderless", "leaderless"),
        Prefix("grim", "grim"),
        Prefix("led", "led"),
        Prefix("near hero", "near a hero"),
        Prefix("near Hekatos", "near a Hekatos"),
        Prefix("shield", "with a shield"),
        Prefix("moved", "moved"),
        Prefix("slew", "after slaying"),
        Prefix("destroyed", "after destroying a unit"),
        Prefix("fought", "after fighting"),
        Prefix("has shot", "after shooting"),
        Prefix("risen", "after rising"),
        Prefix("tokens spent", "after spending 1+ tokens"),
        Prefix("battle round", "in battle round 1|in battle rounds 1-2"),
        Prefix("moonlit", "under the Bad Moon"),
        Prefix("raging", "raging"),
        Prefix("calm", "calm"),
        Prefix("shrieked", "shrieked at"),
        Prefix("roared", "roared at"),
        Prefix("no commands", "without commands"),
        Prefix("terrified", "uninspired"),
        Prefix("marking", "marking"),
        Prefix("lore", "casting a Mortisan spell"),
        *(Prefix(f"as {name}", f"as {name}") for name in KEYWORDS),
        *(Prefix(f"against {name}", f"against {name}") for name in KEYWORDS),
    ],
    open_fact=open_fact,
)
