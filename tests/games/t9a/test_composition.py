"""Any party with any condition and any effect. All the prose is made up, and model-labelled."""

import pytest

from tests.games.t9a.test_prose import read

ROLLS = {
    "If the attack wounds with a natural to-wound roll of '6', its Armour Penetration is set to"
    " 10.": "wound 6: melee: strikes at AP 10",
    "The model can make up to 2 Supporting Attacks.": "Extra Support (2)",
    "The model gains Swiftstride for Pursuit rolls.": "maximised pursuit rolls",
    "The model must reroll natural '6's to wound.": "re-roll wound 6s",
    "The model must reroll failed Charge Range rolls.": "re-roll failed charge rolls",
    "The model gains +2 Discipline for Rally and Panic Tests.": (
        "+2 to panic tests; +2 to rally tests"
    ),
    'The unit gains +2" to its Pursuit and Overrun Distance rolls.': (
        "whole unit: +2 to pursuit rolls"
    ),
    "Its Flee Distance rolls are subject to Maximised Roll.": "maximised flee rolls",
    "The model can never take Armour Saves or Aegis Saves.": "Arm is fixed at 0; fails ward saves",
    "The model's Impact Hits cause an additional hit.": "on impact: +1 to special hits rolls",
    "Natural to-wound rolls of 5+ with its attacks ignore Armour Saves.": (
        "wound 5+: ignores armour"
    ),
    "The model gains +1 Resilience, up to a maximum of 6.": "+1 Res; Res rises to 6 at most",
    "The model's Strength is set to 6.": "melee: has Str 6",
    "One of its Close Combat Attacks gains +3 Strength.": "one attack: close combat: +3 Str",
    "The model ignores Cover and Distracting.": "ignores cover; ignores distracting",
    "The model cannot be Disrupted.": "is never surrounded",
}
PARTIES = {
    "Units in base contact with one or more enemy models with Bog Gift suffer -1 Agility.": (
        "enemies in contact: -1 Agi"
    ),
    "The model (but not its mount) gains +1 Agility.": "unless harnessed: +1 Agi",
    "R&F model parts without Harnessed in the bearer's unit gain +1 Agility.": (
        "rank and file: unless harnessed: whole unit: +1 Agi"
    ),
    "The model part with Bog Gift gains +1 Agility.": "+1 Agi",
    "Attacks against the model suffer -1 Armour Penetration.": "attackers: -1 AP",
    "Natural to-hit rolls of '6' against the model must be rerolled.": "attackers: re-roll hit 6s",
    "Attacks with Strength 2 or less cannot wound the model.": (
        "against Str 1-2: attackers: never wounds"
    ),
    "Successful Armour Saves against the model's Close Combat Attacks must be rerolled.": (
        "close combat: passed armour saves are re-rolled"
    ),
    "Failed Armour Saves against Shooting Attacks must be rerolled.": (
        "against shots: re-roll failed saves"
    ),
    "Enemy units in base contact with the model lose Fear and Parry.": (
        "enemies in contact: loses Horror; enemies in contact: cannot parry"
    ),
    "Enemy units in base contact with the model suffer -1 Combat Score.": (
        "enemies in contact: -1 to its unit's combat score"
    ),
    "Enemy models in base contact with the model suffer -1 Agility.": (
        "enemies in contact: unless in support: -1 Agi"
    ),
    "Models with Fear in the bearer's unit gain +1 Agility.": (
        "as one with Horror: whole unit: +1 Agi"
    ),
    'Friendly units of Reed Folk within 6" gain Stubborn.': (
        "friends within 6: as one with Reed Folk: Stubborn"
    ),
    "Attacks against the model suffer -1 to hit. Its attacks gain +1 Strength.": (
        "-1 to be hit; melee: +1 Str"
    ),
    "Attacks against the model suffer -1 to hit. They also suffer -1 Strength.": (
        "-1 to be hit; attackers: -1 Str"
    ),
}
CONDITIONS = {
    "when Charging and in a Forest": "on the charge: in a forest",
    "while its unit has at least two Full Ranks": "with 2+ proper ranks",
    "while its unit has fewer than 10 models": "with 0-9 models",
    "while its unit is not on a Hill": "unless on a hill",
    "unless Engaged in its Flank or Rear Facing": "unless engaged in flank: unless engaged in rear",
    "when Engaged in the enemy's Flank": "against a flank",
    "while fighting a Duel": "in a duel",
    "if it has lost at least one Health Point": "with 1+ HP lost",
    "as long as its unit is joined by a Character": "with a character",
    "during Game Turns 5 and 6": "in turns 5-6",
    "against models with Marsh Blood": "against one with Marsh Blood",
    "against models with Armour 3 or more": "against Arm 3+",
    "except against Wizards": "unless against wizards",
}
JOINED = {
    "The model gains Aegis (5+) in close combat.": "melee: Aegis (5+)",
    'When the model is removed as a casualty, all units within 3" suffer D6 hits with Strength 2'
    " and Armour Penetration 1.": (
        "deals D6 hits as it falls; its fall reaches 3; striking back: shots have strength 2;"
        " striking back: +1 AP"
    ),
    "For each Health Point the model loses to a Melee Attack, the attacker's unit suffers 1 hit"
    " with Strength 3, Armour Penetration 2, and Flaming Attacks.": (
        "deals 1 hits for each HP lost in melee; striking back: shots have strength 3;"
        " striking back: +2 AP; striking back: Flaming Attacks"
    ),
    "The model gains Fear; its Shooting Attacks gain +1 to hit.": "Horror; missile: +1 to hit",
    "While Charging, the model gains the following:\n• +1 Strength.\n• Lethal Strike.": (
        "on the charge: +1 Str; on the charge: Lethal Strike"
    ),
    "The model gains +1 Agility, and +1 to hit against Cavalry.": (
        "+1 Agi; against cavalry: +1 to hit"
    ),
    "The model gains +1 Armour. This is increased to +2 against Shooting Attacks.": (
        "unless against shots: +1 Arm; against shots: +2 Arm"
    ),
    "The model gains Aegis (4+). Against Shooting Attacks it gains Aegis (6+) instead.": (
        "unless against shots: Aegis (4+); against shots: Aegis (6+)"
    ),
    "The model gains Impact Hits (1). If the unit has a Full Rank, it gains Impact Hits (2)"
    " instead.": (
        "unless with 1+ proper ranks: Impact Hits (1); with 1+ proper ranks: Impact Hits (2)"
    ),
    "The model gains Aegis (5+). This does not apply against Magical Attacks.": (
        "unless against magical attacks: Aegis (5+)"
    ),
    "The model gains +1 Agility for each Full Rank after the first, up to a maximum of +2.": (
        "with 2+ proper ranks: +1 Agi; with 3+ proper ranks: +1 Agi"
    ),
    "The model gains Impact Hits (D3). These hits are resolved with Strength 5.": (
        "Impact Hits (D3); on impact: special attacks have strength 5"
    ),
    "At Initiative Step 10, each enemy unit in base contact with the model suffers D3 hits with"
    " Strength 4 and Armour Penetration 1.": (
        "Grind Attack (D3); on grind attacks: special attacks have strength 4;"
        " on grind attacks: special attacks have AP 1; on grind attacks: strikes first"
    ),
    "Lance enchantment. Attacks made with this weapon gain +1 to hit.": (
        "with a lance: close combat: +1 to hit"
    ),
    "The model gains Fear. The army may not include more than two of them.": "Horror",
}


@pytest.mark.parametrize(("prose", "phrases"), (ROLLS | PARTIES | JOINED).items())
def test_wordings(prose, phrases):
    found = read(prose)
    assert ("; ".join(found.phrases), found.is_whole) == (phrases, True)


@pytest.mark.parametrize(("condition", "prefix"), CONDITIONS.items())
def test_a_condition_goes_before_or_after_any_effect(condition, prefix):
    effects = {"gains +1 Armour": "+1 Arm", "rerolls failed to-hit rolls": "re-roll failed hits"}
    for effect, phrase in effects.items():
        for prose in (f"The model {effect} {condition}.", f"{condition}, the model {effect}."):
            assert read(prose).phrases == (f"{prefix}: {phrase}",)


@pytest.mark.parametrize(
    "prose",
    [
        "The model does not gain +1 to hit against Large models.",
        "The model cannot reroll failed to-hit rolls.",
        "The model automatically fails Break Tests.",
        "Break Tests taken by the unit suffer a -1 modifier.",
        "Enemy units must reroll successful Break Tests.",
        "Enemy models attacking the model suffer -1 Attack Value.",
        "Enemy models in base contact with the bearer suffer -1 to hit.",
        "Attacks against the model suffer -1 to hit if they are Charging.",
        "Failed Armour Saves against the model's attacks must be rerolled.",
        "Natural to-hit rolls of '1' cause 2 hits.",
        "The model gains +1 Strength instead.",
        "The model gains +1 Strength. If it is Charging, it gains Fear instead.",
        "The model gains +1 Strength for each Full Rank.",
        "The model gains +1 to hit against units with a Character.",
        "The model gains +1 to hit against models with no armour.",
        "The model gains +1 to wound against models with Strength 6 or more.",
        "The model gains +1 Armour when shooting.",
        "The model gains +1 Armour at Short Range.",
        "The model gains +1 to hit if it has not moved.",
        "The model loses Frenzy while Engaged.",
        "The model gains one of the following:\n• Fear.\n• Stubborn.",
        "If the bearer is mounted, its unit gains +1 Agility.",
        "While fighting a Duel, the bearer's unit gains +1 Agility.",
        "While the unit has 3 Full Ranks, the model gains +1 to hit.",
        "While the enemy has at least 2 Full Ranks, the model gains +1 to hit.",
        "While Charging, the model gains +1 Strength; it also gains +1 Agility.",
        'Enemy units within 6" suffer -1 Discipline. Its attacks gain +1 to hit.',
        "Only models that count towards Core are affected. The model gains Fear.",
    ],
)
def test_what_is_in_doubt_is_not_read(prose):
    assert read(prose) is None
