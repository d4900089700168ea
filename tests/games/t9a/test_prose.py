"""Reading items and army rules from their text. All the prose here is made up."""

import pytest

from warwright.games.t9a.importing.prose import ability
from warwright.games.t9a.importing.scopes import FIRED
from warwright.games.t9a.importing.tidying import Setting, Text
from warwright.library.games import book_of


def read(prose, sort="", **setting):
    return ability(Text("Bog Gift", prose, sort), Setting(**setting), book_of("t9a"))


@pytest.mark.parametrize(
    ("prose", "phrases"),
    [
        ("The model gains Fear, Stubborn, and +1 Armour.", "Horror; Stubborn; +1 Arm"),
        ("The bearer gains +2 Strength.", "melee: +2 Str"),
        (
            'The model gains +1" Advance Rate and +3" March Rate.',
            "+1 to charge; +1 Mob; +1 to march",
        ),
        ('The model gains Fly (9", 16").', "Fly; has Cha and Mob 9; -2 to march"),
        (
            'The model gains Devastating Charge (+2" Adv, Distracting).',
            "+2 to charge; on the charge: Distracting (1)",
        ),
        (
            "Attack Attribute - Close Combat.\nThe attack gains a +1 to-wound modifier.",
            "close combat: +1 to wound",
        ),
        (
            "Attack Attribute - Shooting.\nThe attack gains Poison Attacks.",
            "missile: hit 6: auto-wound",
        ),
        ("The model's Shooting Attacks gain +1 Armour Penetration.", "missile: +1 AP"),
        (
            "The model part gains +1 to hit against Large or Gigantic models.",
            "against height 3-4: +1 to hit; against height 5: +1 to hit",
        ),
        (
            "The model gains Hatred (against Fly, Towering Presence).",
            "against flyers: round 1: Hatred; unless against flyers: against towering presence:"
            " round 1: Hatred",
        ),
        ("The model gains +2 Armour against Shooting Attacks.", "against shots: +2 Arm"),
        (
            "Melee Attacks against the bearer suffer a -1 to-wound modifier.",
            "melee: -1 to be wounded",
        ),
        (
            "Shooting Attacks against the bearer's unit suffer -1 Strength.",
            "whole unit: against shots: attackers: -1 Str",
        ),
        ("The wearer is immune to Lethal Strike.", "immune to lethal strike"),
        (
            "R&F models in the bearer's unit gain Battle Focus when Charging.",
            "rank and file: whole unit: on the charge: Fury",
        ),
        (
            'Friendly Infantry units within 8" of the bearer gain Fearless.',
            "friends within 8: as infantry: Fearless",
        ),
        (
            'Enemy units within 9" of one or more models with Bog Gift suffer -1 Discipline.',
            "enemies within 9: -1 Dis",
        ),
        (
            'Enemy Wizards within 12" of the bearer suffer a -1 modifier to their casting rolls.',
            "enemies within 12: -1 to cast",
        ),
        (
            "Break Tests taken by the bearer's unit are subject to Minimised Roll.",
            "whole unit: minimised break tests",
        ),
        (
            "The bearer's unit may reroll failed Panic and Break Tests.",
            "whole unit: re-roll failed panic tests; whole unit: re-roll failed break tests",
        ),
        ("The bearer adds +2 to its side's Combat Score.", "+2 combat score"),
        ("The bearer's mount gains +1 Attack Value.", "whole model: harnessed: melee: +1 attack"),
        (
            "The model's Impact Hits are resolved with Strength 6.",
            "on impact: special attacks have strength 6",
        ),
        (
            "When using a Halberd, the model gains Lethal Strike.",
            "with a halberd: close combat: Lethal Strike",
        ),
        (
            "The bearer can cast Fireball (Pyromancy) as a Bound Spell with Power Level (4/8).",
            "bound: Fireball",
        ),
        (
            "One use only. May be activated at the start of any Round of Combat. The bearer gains"
            " +2 Strength. The effects last until the end of the Round of Combat.",
            "one use: melee: +2 Str",
        ),
        (
            "The model gains Aegis (6+). This is improved to Aegis (4+) when on foot.",
            "Aegis (6+); unless when mounted: Aegis (4+)",
        ),
        (
            "Sweeping Attack. One use only. The enemy unit suffers 2 hits with Strength 4 and"
            " Armour Penetration 1 for each model in the unit.",
            "each model sweeps for 2 hits; sweeping: shots have strength 4; sweeping: +1 AP;"
            " sweeps once a game",
        ),
        ("The model gains Special Ambush (Forest).", "Forest Ambush"),
        ("Wizards only. Cannot be taken by Gigantic models.", ""),
    ],
)
def test_wordings(prose, phrases):
    found = read(prose)
    assert ("; ".join(found.phrases), found.is_whole) == (phrases, True)


@pytest.mark.parametrize(
    ("sort", "phrases"),
    [
        ("Melee Weapon Enchantment", "close combat: +1 Str"),
        ("Lance Enchantment", "with a lance: close combat: +1 Str"),
        ("Crossbow Enchantment", "with a crossbow: missile: +1 Str"),
        (FIRED, "missile: +1 Str"),
        ("", "with a hand weapon: close combat: +1 Str; with a hand weapon: cannot parry"),
    ],
)
def test_this_weapon_is_the_one_that_is_enchanted(sort, phrases):
    assert (
        "; ".join(read("Attacks made with this weapon gain +1 Strength.", sort).phrases) == phrases
    )


@pytest.mark.parametrize(
    "prose",
    [
        "One use only. The bearer gains +2 Strength.",
        "The bearer gains +2 Strength until the end of the Player Turn.",
        "The bearer gains +2 Strength. This can be done once per game.",
        "Choose a unit. The model gains Fear.",
        "The model gains Fear in the first Round of Combat.",
        "The model gains Swiftstride against Large models.",
        "The model gains Parry and +1 Armour against Flaming Attacks.",
        "The model gains Stubborn and suffers -1 Armour when Charging.",
        "The bearer's unit gains Scout.",
        "The model's Strength is always set to 6.",
        'Enemy units within 6" suffer -1 Agility. The unit gains Fear.',
        "The model's Shooting Attacks gain Lightning Reflexes.",
        "The model gains Bog Lore.",
        "The model may perform a Sweeping Attack.",
        "The enemy unit suffers D6 hits with Strength 4 and Armour Penetration 1.",
        "The bearer can cast Marsh Light as a Bound Spell with Power Level (4/8).",
        "",
    ],
)
def test_what_is_in_doubt_is_not_read(prose):
    assert read(prose) is None


def test_a_first_sentence_that_stands_alone_is_played_in_part():
    found = read("The model gains Fear. Marshes hold it for a turn.")
    assert (found.phrases, found.is_whole) == (("Horror",), False)


def test_a_text_may_name_its_model_and_another_rule_of_the_army():
    lore = Text("Bog Lore", "The model gains +1 Defensive Skill.")
    assert read("The Warden gains Bog Lore.", names=("warden",), others=(lore,)).phrases == (
        "+1 Def",
    )


def test_a_machines_hits_are_its_shots():
    prose = "All hits caused by the model gain +1 Strength."
    assert (read(prose, is_machine=True).phrases, read(prose)) == (("missile: +1 Str",), None)
