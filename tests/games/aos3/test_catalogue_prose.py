"""Abilities written as prose. All the texts are made up, and each reading is what its words say."""

from fractions import Fraction as F

import pytest

import warwright as ww
from tests.games.aos3.catalogue_units import (
    BOW,
    ability,
    carried,
    entry,
    group,
    held,
    keys,
    listed_unit,
    option,
    profile,
    selection,
    unit,
    weapon,
)
from tests.games.aos3.helpers import dummy, slayer
from tests.support import exactly, made
from warwright.core.armies.imported import Entry, Profile
from warwright.games.aos3.importing.catalogue import design
from warwright.library.games import book_of
from warwright.protocol import Origin

PICK = 'you can pick 1 enemy unit within 3" of this unit'
FRIEND = 'pick 1 friendly FEN unit wholly within 12" of this unit'
CAST = "If successfully cast, pick 1 enemy unit within range and visible to the caster. "


def read(*parts, **more):
    return keys(entry(weapon("Club"), *parts, **more))


def spell(text, name="Gust"):
    return profile("Spell", name, {"Casting Value": "6", "Range": '18"', "Description": text})


def phrases(text):
    found = read(ability(text))
    assert "ignored" not in found
    declared = [each for table in found.get("abilities", ()) for each in table["effects"]]
    return [*found.get("rules", ()), *found["weapons"][0].get("rules", ()), *declared]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Add 1 to hit rolls for attacks made by this unit that target a DAEMON or SPIRIT unit.",
            ["against DAEMON or SPIRIT: +1 to hit"],
        ),
        (
            'While this unit is more than 6" from all enemy units, it has a ward of 4+.',
            ["unless within 6 of enemy: ward 4+"],
        ),
        (
            "Subtract 1 from wound rolls for attacks made with missile weapons that target other "
            'friendly Fen Guard units while they are wholly within 9" of this unit.',
            ["other friends wholly within 9: as FEN GUARD: missile: -1 to be wounded"],
        ),
        (
            "If this unit made a charge move in the same turn, subtract 2 from the Bravery "
            'characteristic of enemy units within 6" of any friendly REEVES.',
            ["on the charge: enemies within 6: -2 bravery"],
        ),
        (
            "Add 1 to the Damage characteristic of this unit's Club and improve the Rend "
            "characteristic of that weapon by 2 if the target has a Wounds characteristic of 5 or "
            "more.",
            ["against Wounds 5+: +1 damage", "against Wounds 5+: +2 rend"],
        ),
        (
            "Add 1 to hit rolls for this unit if it has 5 or more models. Add 2 to hit rolls for "
            "this unit instead if it has 9 or more models.",
            ["unless with 9+ models: with 5+ models: +1 to hit", "with 9+ models: +2 to hit"],
        ),
        (
            "This unit's Club has a Damage characteristic of D6 instead of 1 if the target is a "
            "MONSTER.",
            ["against MONSTER: damage becomes D6"],
        ),
        (
            'If a friendly FEN HERO is within 3" of this unit, before you allocate a wound or '
            "mortal wound to that HERO, roll a dice. On a 5+, that wound is allocated to this unit "
            "instead.",
            ["guarding FEN HERO: takes a hero's wounds on 5+"],
        ),
        (
            "The first wound or mortal wound allocated to this unit in each phase is negated.",
            ["negates the first wound each phase"],
        ),
        (
            "Each unmodified hit roll of 6 for an attack made with a Club scores 1 extra hit.",
            ["hit 6: 2 hits"],
        ),
        (
            "This unit can retreat and still shoot and/or charge later in the turn.",
            ["shoots after retreating", "charges after retreating"],
        ),
    ],
)
def test_what_is_always_in_force(text, expected):
    assert phrases(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            f"Once per battle, at the end of the enemy charge phase, {PICK} and roll a dice. "
            "On a 1-2, nothing happens. On a 3-5, that unit suffers 1 mortal wound. On a 6, it "
            "suffers D6 mortal wounds.",
            {
                "once_per": "battle",
                "when": ["end of the enemy charge phase"],
                "target": "enemy",
                "range": 3,
                "effects": [
                    "on a roll of 3-5: inflicts 1 mortal wound",
                    "on a roll of 6+: inflicts D6 mortal wounds",
                ],
            },
        ),
        (
            f"In your hero phase, {FRIEND} that is not a MONSTER. That unit has a ward of 5+ until "
            "the end of the turn.",
            {
                "when": ["your hero phase"],
                "target": "friend",
                "range": 12,
                "wholly": True,
                "keywords": "FEN",
                "except": "MONSTER",
                "until": "end of the turn",
                "effects": ["ward 5+"],
            },
        ),
        (
            'After this unit has fought, roll 2D6 for each enemy unit within 6" of it. If the roll '
            "is greater than that unit's Bravery characteristic, it suffers 2 mortal wounds.",
            {
                "when": ["after it fights"],
                "target": "all enemies",
                "range": 6,
                "dice": "2D6",
                "beats": "bravery",
                "compulsory": True,
                "effects": ["inflicts 2 mortal wounds"],
            },
        ),
        (
            "Instead of setting up this unit on the battlefield, you can place it to one side and "
            "say that it is under the mud as a reserve unit. If you do so, at the end of your "
            'movement phase, you can set up this unit more than 7" from all enemy units.',
            {
                "when": ["end of your movement phase"],
                "set_up": {"from_enemies": 7},
                "effects": ["arrives from reserve"],
            },
        ),
    ],
)
def test_what_is_used(text, expected):
    assert read(ability(text))["abilities"] == [{"name": "Knack", **expected}]


@pytest.mark.parametrize(
    "text",
    [
        # It does not say for how long, or when.
        f"In your hero phase, {FRIEND}. That unit has a ward of 5+.",
        f"You can {FRIEND}. That unit has a ward of 5+ until your next hero phase.",
        # A roll that decides nothing, and a result without its roll.
        f"In your hero phase, {PICK} and roll a dice. That unit suffers 1 mortal wound.",
        f"In your hero phase, {PICK}. On a 4+, that unit suffers 1 mortal wound.",
        # The price of using it would be lost.
        f"In your hero phase, instead of singing, {PICK}. That unit suffers 1 mortal wound.",
        "This unit has a ward of 4+. In addition, however, it cannot sing.",
        # The condition may or may not cover the ward.
        "This unit has a ward of 5+ and add 1 to run rolls for this unit if it has 5 or more "
        "models.",
        'Subtract 1 from the Bravery characteristic of enemy models within 3" of this unit.',
        'This unit has a ward of 5+ while it is within 6" of a friendly AWAKENED WYLDWOOD.',
        # What is said last is said of the other unit.
        'This unit has a ward of 4+ while it is within 3" of a friendly FEN unit that has 3 or '
        "fewer models.",
        'Add 1 to hit rolls for this unit if it is within 3" of an enemy unit that did not make a '
        "charge move in the same turn.",
        "This unit can run and still shoot or charge later in the turn.",
    ],
)
def test_what_no_phrase_says_exactly_is_not_played(text):
    found = read(ability(text))
    assert found["ignored"] == ["Knack"]
    assert "abilities" not in found
    assert "rules" not in found


def test_a_text_of_great_length_is_named_and_not_read():
    assert read(ability("This unit can fly. " + "Pick (roll " * 20_000))["ignored"] == ["Knack"]


def test_a_bonus_to_the_roll_changes_a_fight():
    text = (
        f"At the start of the combat phase, {PICK} and roll a dice. Add 2 to the roll if that unit "
        "is a MONSTER. On a 5+, it suffers 3 mortal wounds."
    )
    reeves = unit(entry(weapon("Club", 'Melee 1" 0 4+ 4+ - 1'), ability(text)))
    stats = {"Move": 5, "Wounds": 3, "Save": "-", "Bravery": 10}
    arms = [{"name": "Tail", "stats": {"Attacks": 0, "Hit": 4, "Wound": 4, "Damage": 1}}]
    for keywords, chance in (([], F(1, 3)), (["Monster"], F(2, 3))):
        beast = made("aos3", "Beast", stats=stats, weapons=arms, keywords=keywords)
        assert ww.fight(reeves, beast, rounds=1).survivors.b.mean == exactly(1 - chance)


def test_a_spell_does_its_harm():
    text = CAST + "Roll 6 dice. For each 5+, that unit suffers 1 mortal wound."
    wizard = unit(entry(weapon("Staff"), spell(text), categories=("HERO", "WIZARD")))
    assert ww.chance("cast", wizard, spell="Gust").chance == exactly(F(26, 36))
    assert ww.odds(wizard, dummy(), spell="Gust").damage.mean == exactly(2)


def test_a_choice_is_one_ability_for_each_option():
    text = (
        "At the start of the combat phase, you must pick 1 of the following moods to apply to this "
        "unit until the end of that phase. Calm Mood: This unit has a ward of 5+. Wild Mood: Add 1 "
        "to wound rolls for attacks made by this unit."
    )
    found = [(t["name"], t["one_of"], t["effects"]) for t in read(ability(text))["abilities"]]
    assert found == [
        ("Knack (Calm Mood)", "Knack", ["ward 5+"]),
        ("Knack (Wild Mood)", "Knack", ["+1 to wound"]),
    ]


def test_a_value_of_the_damage_table():
    rows = [profile("Wound Track", span, {"Knack": n}) for span, n in (("0-3", "+2"), ("4+", "+1"))]
    text = "Add the Knack value shown on this unit's damage table to casting rolls for this unit."
    assert read(*rows, ability(text))["rules"] == [
        "at 0-3 wounds suffered: +2 to cast",
        "at 4+ wounds suffered: +1 to cast",
    ]


def test_text_that_only_describes_is_not_listed():
    text = "This unit's newt is armed with Claws and Fangs, and a Tail."
    found = read(weapon("Claws and Fangs"), weapon("Tail"), ability(text, "Mount"))
    assert "ignored" not in found
    assert [each.get("mount", False) for each in found["weapons"]] == [False, True, True]


def test_a_wizard_may_cast_more_spells_than_it_unbinds():
    found = read(profile("Magic", "Wizard", {"Cast/Unbind": "3/2"}))
    assert (found["casts"], found["rules"]) == (2, ["casts 1 more spell"])


def artefact(name, text):
    return profile("Artefact", name, {"Details": text})


def test_an_artefact_is_had_only_if_it_is_named_and_is_not_a_mount_s():
    ring = artefact("Reed Ring", "Add 1 to hit rolls for attacks made by the bearer.")
    table = group(
        "Artefacts", option("Reed Ring", ring), option("Cap", artefact("Cap", "Odd.")), least=0
    )
    found = entry(weapon("Club"), weapon("Hooves and Teeth"), table)
    assert ww.odds(unit(found), dummy()).damage.mean == exactly(F(1, 2))
    assert ww.odds(unit(found, "Reeves, Reed Ring"), dummy()).damage.mean == exactly(F(7, 12))
    assert ww.odds(unit(found), dummy()).rules.ignored == ()
    assert ww.odds(unit(found, "Reeves, Cap"), dummy()).rules.ignored == ("Cap (Reeves)",)


def test_a_roster_s_artefact_comes_from_its_own_text():
    cloak = selection("Reed Cloak", artefact("Reed Cloak", "The bearer has a ward of 4+."))
    found = listed_unit(weapon("Club"), cloak).entry
    target = unit(found, "Reeves, Reed Cloak", taken=True)
    assert ww.odds(slayer(1), target).damage.mean == exactly(F(1, 2))


def traits(*keywords):
    def trait(name, text):
        return Profile("Battle Trait", name, {"Details": text})

    clan = Entry(
        "Eel Clan", "upgrade", profiles=(trait("Slick", "Friendly EEL CLAN units can fly."),)
    )
    own = (
        trait("Mud", "Friendly FENFOLLK units have a ward of 6+."),
        trait("Fog", "Friendly FENFOLK WIZARDS are hard to find."),
        trait("2 - High Water", "Friendly FENFOLK units have a ward of 2+."),
    )
    reeves = entry(weapon("Club"), categories=("HERO", *keywords))
    army = Entry("Allegiance", "upgrade", profiles=own, children=(clan,), number=1)
    others = Entry("Seer", "unit", categories=("FENFOLK", "WIZARD"))
    origin = Origin("Order - Fenfolk", "Age of Sigmar", False, (reeves, army, others))
    return design(reeves, origin, book_of("aos3"))


def test_a_faction_s_battle_traits_are_each_played_or_named():
    found = traits("FENFOLK")
    result = ww.odds(slayer(1), made("aos3", "Reeves", **found))
    assert result.damage.mean == exactly(F(5, 6))
    tables = {each["name"]: each for each in found["abilities"]}
    assert tables["Slick"]["subfaction"] == "Eel Clan"
    assert tables["Fog (battle trait)"]["for"] == "FENFOLK WIZARDS"
    assert tables["Battle Trait (battle trait)"]["unplayed"] == "all"
    assert "abilities" not in traits("MARSHMEN")


def test_a_warband_of_a_recalled_size():
    def warband(*arms):
        return entry(*arms, models=None, Wounds="2")._replace(name="Hedkrakka's Madmob")

    arms = [
        held("Axe", weapon("Axe", 'Melee 1" 3 4+ 4+ - 1')),
        held("Maul", weapon("Maul", 'Melee 1" 2 4+ 4+ - 1')),
        held("Shiv"),
    ]
    found = warband(*arms, held("Bow", weapon("Bow", BOW)))
    assert carried(found) == {"Axe": 1, "Maul": 1, "Bow+Shiv": 1}
    assert "recalled" in keys(found)["source"]
    with pytest.raises(ww.InputError, match="how many models"):
        keys(warband(*arms[:2]))
