"""More subjects, conditions and effects of items and army rules. All the prose is made up."""

import pytest

from tests.games.t9a.test_prose import read
from warwright.games.t9a.importing.rules import reading

WORDINGS = [
    ("The bearer's unit gains +1 Combat Score.", "+1 combat score"),
    (
        "R&F models with Bog Gift can only be joined by Characters with Bog Gift.",
        "is joined only by its like",
    ),
    (
        "The model and each R&F model in its unit gain +1 Agility.",
        "unless rank and file: +1 Agi; whole unit: rank and file: +1 Agi",
    ),
    ("R&F models with Bog Gift gain +1 Defensive Skill.", "rank and file: +1 Def"),
    ("A unit with this rule gains Stubborn.", "Stubborn"),
    ("Enemy models suffer -1 to hit when attacking the model.", "-1 to be hit"),
    ("The bearer's side gains +1 Combat Score.", "+1 combat score"),
    ("The model's Stomp Attacks ignore Aegis Saves.", "on stomps: ignores wards"),
    ("The model ignores the to-hit modifier for Long Range.", "Accurate"),
    ("The model rerolls failed to-wound rolls.", "re-roll failed wounds"),
    ("The bearer's Offensive Skill is always 10.", "has Off 10"),
    ("The model gains the following rules: Frenzy and Fear.", "Frenzy; Horror"),
    ("The model gains:\n• Frenzy.\n• +1 Armour.", "Frenzy; +1 Arm"),
    ("Models in the bearer's unit gain Parry.", "whole unit: melee: parry"),
    ("The bearer and its mount gain Poison Attacks.", "whole model: Poison Attacks"),
    ("Characters in the bearer's unit gain +1 Armour.", "unless rank and file: whole unit: +1 Arm"),
    ("Model parts without Harnessed gain Zeal.", "whole model: unless harnessed: Zeal"),
    ("Its Impact Hits and Stomp Attacks gain +1 Strength.", "on impact: +1 Str; on stomps: +1 Str"),
    (
        "Its Close Combat Attacks gain +1 to hit. Its Impact Hits gain +1 Strength.",
        "close combat: +1 to hit; on impact: +1 Str",
    ),
    ("The model gains Fear. It gains +1 Armour.", "Horror; +1 Arm"),
    ("If the model is Infantry, it gains +1 Armour.", "as infantry: +1 Arm"),
    ("If the bearer's unit is Charging, it gains +1 Agility.", "on the charge: whole unit: +1 Agi"),
    ("The model gains +1 Strength in a turn in which it charged.", "on the charge: +1 Str"),
    ("When charged, the model gains +2 Agility.", "when charged: +2 Agi"),
    (
        "After the first Round of Combat, the model gains +1 to hit.",
        "melee: unless round 1: +1 to hit",
    ),
    ("The model gains Stubborn while Engaged.", "melee: Stubborn"),
    ("The model gains +1 to hit at Short Range.", "at short range: missile: +1 to hit"),
    ("The model gains Lethal Strike against Characters.", "against characters: Lethal Strike"),
    ("The model gains +1 Strength and Armour Penetration.", "melee: +1 Str; melee: +1 AP"),
    ("The model gains an additional +1 to hit and to wound.", "+1 to hit; +1 to wound"),
    ("The model's Agility is reduced by 2.", "-2 Agi"),
    ("The bearer increases its Discipline by 1.", "+1 Dis"),
    ("The bearer must reroll failed Aegis Saves.", "its failed ward saves are re-rolled"),
    ("To-wound rolls against the model suffer a -1 modifier.", "-1 to be wounded"),
    (
        "The bearer's unit gains +1 Agility. Characters and Beasts are not affected.",
        "whole unit: rank and file: unless as a beast: +1 Agi",
    ),
    ("Universal Rule The model causes Fear.", "Horror"),
    (
        "Sweeping Attack*. The enemy unit suffers D3 hits."
        " *These Sweeping Attacks are resolved with Strength 5 and"
        " Armour Penetration 2.",
        "sweeps for D3 hits; sweeping: shots have strength 5; sweeping: +2 AP",
    ),
]


@pytest.mark.parametrize(("prose", "phrases"), WORDINGS)
def test_wordings(prose, phrases):
    found = read(prose)
    assert ("; ".join(found.phrases), found.is_whole) == (phrases, True)


@pytest.mark.parametrize(
    "prose",
    [
        "The model's Melee Attacks and Impact Hits gain +1 Strength.",
        'While the bearer is Charging, friendly units within 6" gain +1 Strength.',
        "The model gains Fear. The model gains +1 Armour. Characters are not affected.",
        "Sweeping Attack. The enemy unit suffers D3 hits.",
    ],
)
def test_what_is_in_doubt_is_not_read(prose):
    assert read(prose) is None


@pytest.mark.parametrize(
    ("name", "rule"),
    [
        ("Aegis 5+", "Aegis (5+)"),
        ("Aegis (5+, vs. Magical Attacks)", "against magical attacks: Aegis (5+)"),
        ("Impact Hits(X) (D3)*", "Impact Hits (D3)"),
        ("Distracting (2)", "Distracting (2)"),
        ("Awaken (X) (Bog Men)", "against one with Bog Men: raises units past their starting size"),
    ],
)
def test_other_ways_to_write_a_parameter(name, rule):
    assert reading(name).rules == (rule,)
