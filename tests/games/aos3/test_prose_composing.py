"""Parties, conditions and effects in any mixture. The texts are made up."""

import pytest

from tests.catalogue_xml import modifier, when
from tests.games.aos3.catalogue_units import (
    BOW,
    ability,
    entry,
    keys,
    listed_unit,
    option,
    profile,
    selection,
    stats,
    unit,
    weapon,
)
from tests.games.aos3.helpers import slayer, wounds_left
from tests.games.aos3.test_catalogue_prose import phrases, read, spell
from tests.support import exactly

HIT = "Add 1 to hit rolls for attacks made by this unit"
MORE = "Add 1 to the Attacks characteristic of this unit's Club"
FEAR = 'Subtract 1 from the Bravery characteristic of enemy units within 6" of this unit'
PICK = 'At the start of the combat phase, pick 1 enemy unit within 3" of this unit'
GUARD = "add 1 to save rolls for attacks that target the caster until your next hero phase"
HARM = 'pick 1 enemy unit within 9" of the caster. That unit suffers 1 mortal wound.'
SAY = "At the start of the combat phase, you can say that this unit will roar. If you do so,"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{HIT} that target a unit in cover.", ["against those in cover: +1 to hit"]),
        (
            f'{HIT} if the target is within 3" of any other friendly FEN units.',
            ["against those within 3 of another enemy FEN: +1 to hit"],
        ),
        (
            f"{HIT} if the target has a Save characteristic of 3+ or better.",
            ["against Save 1-3: +1 to hit"],
        ),
        (
            f"{HIT} if the enemy general has been slain.",
            ["after the loss of enemy GENERAL: +1 to hit"],
        ),
        (
            f"{HIT} unless it ran or retreated.",
            ["unless after running: unless after retreating: +1 to hit"],
        ),
        (
            'This unit has a ward of 4+ while it is within 3" of any other friendly units '
            "that have 3 or more models.",
            ["within 3 of another friendly 3+ MODELS: ward 4+"],
        ),
        (f"{HIT} from the third battle round onwards.", ["in battle round 3+: +1 to hit"]),
        (f"{HIT} provided that it has at least 5 models.", ["with 5+ models: +1 to hit"]),
        (
            "Subtract 1 from hit rolls for enemy units that are wholly within your territory.",
            ["enemies within 1000: in enemy territory: -1 to hit"],
        ),
        (
            'Subtract 1 from hit rolls for attacks made by enemy models within 3" of this unit.',
            ["enemy models within 3: -1 to hit"],
        ),
        (
            f"{MORE} for each wound allocated to this unit (to a maximum of +2).",
            ["at 1+ wounds suffered: +1 attack", "at 2+ wounds suffered: +1 attack"],
        ),
        (
            f"{FEAR}. If this unit is your general, subtract 2 instead.",
            [
                "unless as GENERAL: enemies within 6: -1 bravery",
                "as GENERAL: enemies within 6: -2 bravery",
            ],
        ),
        (
            f"{FEAR}. This ability has no effect on DEATH units.",
            ["enemies within 6: unless as DEATH: -1 bravery"],
        ),
        (
            f"{PICK} and roll a dice. On a 1, this unit suffers 1 mortal wound. On a 2+, "
            "that unit suffers D3 mortal wounds.",
            [
                "user: on a roll of 1: inflicts 1 mortal wound",
                "on a roll of 2+: inflicts D3 mortal wounds",
            ],
        ),
        (
            f"{SAY} double the Attacks characteristic of its Club until the end of that "
            "phase. At the end of that phase, this unit suffers D3 mortal wounds.",
            ["Club: doubles its attacks", "suffers D3 mortal wounds as it ends"],
        ),
        (
            "This unit can run and still charge later in the turn. If it does so, add 1 to "
            "hit rolls for this unit until the end of that turn.",
            ["charges after running", "after running: on the charge: +1 to hit"],
        ),
        (
            "Whenever you roll an unmodified hit roll of 6 for an attack made with a Club, "
            "it deals 1 mortal wound as well as its normal damage.",
            ["hit 6: 1 mortal wound"],
        ),
        (
            "You can re-roll save rolls for attacks made with weapons that have no Rend that "
            "target this unit.",
            ["against Rend 0: re-roll saves"],
        ),
        (
            "Add 1 to the Attacks characteristic of Long Pikes used by friendly units within "
            '6" of this unit.',
            ["friends within 6: using LONG PIKES: +1 attack"],
        ),
    ],
)
def test_a_text_is_read_as_its_words_say(text, expected):
    assert phrases(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            f"Each time an enemy HERO is slain by this unit, a{MORE[1:]} for the rest of the "
            "battle.",
            {"requires": ["after slaying HERO"], "stacks": 20, "compulsory": True},
        ),
        (
            f"The first time this unit destroys an enemy unit, a{MORE[1:]} for the rest of "
            "the battle.",
            {"requires": ["after destroying a unit"], "once_per": "battle", "stacks": None},
        ),
        (
            "If any attacks made with this unit's Club score a hit, the target cannot run "
            "until your next hero phase.",
            {"when": ["after it fights"], "needs": ["hit by it"], "by_weapons": ["Club"]},
        ),
        (
            f"{PICK} and roll 2D6. On a 9+, that unit suffers D3 mortal wounds.",
            {"dice": "2D6", "reaches": 9},
        ),
        (
            f'{SAY} roll a dice. On a 3+, each enemy unit within 3" of this unit suffers 1 '
            "mortal wound.",
            {"target": "all enemies", "rolls_once": True},
        ),
        (
            f'{PICK} that is within 6" of a friendly TOTEM. That unit suffers 1 mortal wound.',
            {"needs": ["within 6 of enemy TOTEM"]},
        ),
        (
            "When you carry out a Stomp monstrous rampage with this unit, the enemy unit you "
            "pick suffers 4 mortal wounds on a 2+ instead of D3.",
            {"kind": "rampage", "one_of": "Stomp", "except": "MONSTER"},
        ),
        (
            f"{PICK}. Subtract 1 from hit rolls for attacks made by that unit that target "
            "this unit in that phase.",
            {"target": "chosen enemy", "effects": ["-1 to be hit"]},
        ),
        (
            "Each time this unit unbinds a spell, the caster suffers 1 mortal wound.",
            {"when": ["after it unbinds"], "target": "enemy"},
        ),
    ],
)
def test_an_ability_has_the_keys_that_its_words_say(text, expected):
    (table,) = read(weapon("Teeth"), weapon("Bow", BOW), ability(text))["abilities"]
    assert {key: table.get(key) for key in expected} == expected


@pytest.mark.parametrize(
    "text",
    [
        # "It" could be either unit.
        f"{HIT} that target an enemy unit if it is in cover.",
        f"{MORE} for each wound allocated to this unit (to a maximum of 4).",
        f'{FEAR}. If they are within 3" of this unit, subtract 2 instead.',
        # The second effect may or may not wait for the roll.
        f"{PICK} and roll a dice. On a 3+, that unit suffers 1 mortal wound. {HIT} in that phase.",
        f"{PICK} and roll a dice. On a 7+, that unit suffers 1 mortal wound.",
        f"{PICK} and roll 2D6. On a 5+, that unit suffers 1 mortal wound. On a 9+, it "
        "suffers 3 mortal wounds instead.",
        # It would gain for each model, and an ability acts once.
        f"Each time an enemy RAT is slain by this unit, a{MORE[1:]} for the rest of the battle.",
        f"Each time a friendly HERO is slain by this unit, a{MORE[1:]} for the rest of the battle.",
        "If any attacks made with this unit's Club do not score a hit, the target cannot run "
        "until your next hero phase.",
        "If the unmodified hit roll for an attack that targets this unit is 1, this unit "
        "suffers 1 mortal wound.",
        "This unit can retreat and still shoot later in the turn. If it does so, subtract 1 "
        "from hit rolls for this unit.",
        "Once per turn, you can re-roll 1 hit roll for an attack made with a Club.",
        'Subtract 1 from hit rolls for enemy units within 6" of any friendly Standard Bearers.',
        f"{HIT} with weapons that have a Damage characteristic of 1.",
        'Add 1 to hit rolls for attacks made by friendly models within 6" of this unit.',
    ],
)
def test_a_near_miss_is_not_played(text):
    assert read(ability(text)).get("ignored") == ["Knack"]


def test_a_champion_has_the_wounds_that_its_text_gives():
    text = "1 model in this unit can be a Reeve. That model has a Wounds characteristic of 3."
    found = keys(entry(weapon("Club"), ability(text, "Champion"), models=5, Wounds="1"))
    assert found["champion"] == ["its champion has 2 more wounds"]


def test_the_ability_of_an_option_comes_with_that_option():
    found = read(option("Flask", ability(f"{PICK}. That unit suffers 1 mortal wound.")))
    assert found["loadouts"] == [{"name": "Flask", "abilities": ["Knack"]}]


@pytest.mark.parametrize(
    ("text", "is_optional", "is_whole"),
    [
        (f"{GUARD}. In addition, you can {HARM}", True, True),
        (f"you can {HARM} If you do so, {GUARD}.", False, True),
        (f"you can {HARM} In addition, {GUARD}.", False, False),
    ],
)
def test_a_gain_that_is_told_before_the_target_needs_none(text, is_optional, is_whole):
    found = read(spell(f"If successfully cast, {text}"))
    assert "user: +1 to save" in found["abilities"][0]["effects"]
    assert found["abilities"][0].get("optional_target", False) == is_optional
    assert found.get("ignored", []) == ["Gust (in part)"] * (not is_whole)


@pytest.mark.parametrize("is_default", [False, True])
@pytest.mark.parametrize("is_in_the_stats", [False, True])
def test_a_change_to_a_stat_counts_once(is_default, is_in_the_stats):
    held = when("atLeast", 1, "hide", scope="roster", includeChildSelections="true")
    change = [modifier("set", "Wounds", 11, held)] * is_in_the_stats
    text = ability("Add 2 to this unit's Wounds characteristic.")
    hide = option("Thick Hide", text, id="hide", least=int(is_default))
    found = entry(stats("Reeve", *change), weapon("Club"), hide, own_stats=False)
    target = unit(found, "Reeves" if is_default else "Reeves, Thick Hide")
    assert wounds_left(slayer(1), target)[1] == exactly(9 + 2 - 1)


def test_a_roster_does_not_say_whether_its_wounds_hold_a_traits():
    text = {"Details": "Add 2 to this general's Wounds characteristic."}
    trait = selection("Burly", profile("Command Trait", "Burly", text))
    found = keys(listed_unit(weapon("Club"), trait).entry, taken=True)
    burly = next(each for each in found["abilities"] if each["name"] == "Burly")
    assert "unplayed" in burly
    assert "effects" not in burly
