"""More ways to write an ability. The texts are made up, and each reading is what its words say."""

import pytest

from tests.games.aos3.catalogue_units import BOW, ability, profile, weapon
from tests.games.aos3.test_catalogue_prose import phrases, read

HIT = "Add 1 to hit rolls for attacks made by this unit"
CHARGED = "if this unit made a charge move in the same turn"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{HIT} that target a unit that can fly.", ["against FLYING: +1 to hit"]),
        (
            f"{HIT} that target a unit that does not have a mount.",
            ["unless against MOUNTED: +1 to hit"],
        ),
        (f"{HIT} if the target is a Monster.", ["against MONSTER: +1 to hit"]),
        (f"{HIT} if the target has more models than this unit.", ["outnumbered: +1 to hit"]),
        (
            f"{HIT} if the target has any wounds allocated to it.",
            ["against the wounded: +1 to hit"],
        ),
        (f"{HIT} if this unit mad ea charge move in the sameturn.", ["on the charge: +1 to hit"]),
        (f"Reeds part before their long and hungry oars. {HIT}.", ["+1 to hit"]),
        (f"{HIT}. Designer's Note: Bring 2 spare dice.", ["+1 to hit"]),
        (
            f'{HIT} {CHARGED} or is within 6" of an enemy TOTEM.',
            ["on the charge: +1 to hit", "within 6 of enemy TOTEM: unless charging: +1 to hit"],
        ),
        (
            f"Increase the Damage characteristic of this unit's Club by 2 {CHARGED}.",
            ["on the charge: +2 damage"],
        ),
        (
            "If an attack made with this unit's Club targets a PRIEST, improve the Rend "
            "characteristic of that attack by 2.",
            ["against PRIEST: +2 rend"],
        ),
        (
            "Reduce the Damage characteristic of attacks that target this unit by 1.",
            ["-1 damage taken"],
        ),
        (
            f"This unit has a Save characteristic of 2+ instead of 4+ {CHARGED}.",
            ["on the charge: save becomes 2+"],
        ),
        (
            "The Attacks characteristic of this unit's Club is equal to the number of models in "
            "the "
            "target unit, to a maximum of 2.",
            ["against 1 models: attacks become 1", "against 2+ models: attacks become 2"],
        ),
        (
            "This unit can issue the Redeploy command up to 2 times in the same phase. If it does "
            "so, each command must be received by a friendly FEN unit. No command point is spent "
            "the second time this unit issues that command in that phase.",
            ["against FEN: issuing REDEPLOY: issues the same command 2 times"],
        ),
        (
            'In your hero phase, pick 1 enemy unit within 9" of this unit and roll a dice. Add 1 '
            "to "
            "the roll if that unit is a HERO. Subtract 2 from the roll if this unit has 1 model. "
            "On "
            "a 5+, that unit suffers 2 mortal wounds.",
            [
                "unless against HERO: unless with 1 models: on a roll of 5+: inflicts 2 mortal "
                "wounds",
                "against HERO: unless with 1 models: on a roll of 4+: inflicts 2 mortal wounds",
                "against HERO: with 1 models: on a roll of 6+: inflicts 2 mortal wounds",
            ],
        ),
    ],
)
def test_what_a_paraphrase_is_read_as(text, expected):
    assert phrases(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "When this unit issues the Rally command to a friendly FEN unit in the hero phase, "
            "that "
            "unit has a ward of 6+ until your next hero phase.",
            {
                "when": ["after it issues rally in the hero phase"],
                "target": "friend",
                "keywords": "FEN",
                "effects": ["ward 6+"],
            },
        ),
        (
            "If any wounds caused by this unit's Club are allocated to an enemy HERO, that HERO is "
            "mired until your next hero phase. While a unit is mired, it cannot run.",
            {
                "when": ["after it fights"],
                "target": "all enemies",
                "keywords": "HERO",
                "needs": ["wounded by it"],
                "until": "your next hero phase",
                "effects": ["cannot run"],
            },
        ),
        (
            'When you pick a friendly FEN unit wholly within 9" of this unit to shoot, you can '
            "add 1 "
            "to wound rolls for that unit until the end of that phase.",
            {
                "when": ["before it shoots"],
                "target": "friend",
                "range": 9,
                "effects": ["+1 to wound"],
            },
        ),
    ],
)
def test_what_a_use_is_declared_as(text, expected):
    (table,) = read(ability(text))["abilities"]
    assert expected.items() <= table.items()


@pytest.mark.parametrize(
    "text",
    [
        f"This only works by night, under a full moon. {HIT}.",
        f"{HIT} {CHARGED} or the moon is full.",
        'Add 1 to hit rolls for friendly FEN units within 6" of this unit if the number of models '
        "in "
        "the target unit is greater than the number of models in this unit.",
        "The Attacks characteristic of this unit's Club is equal to the number of models in the "
        "target unit.",
        "Once per battle round, at the start of the combat phase, you can heal 1 wound allocated "
        "to "
        "this unit.",
    ],
)
def test_a_limit_that_no_phrase_says_leaves_it_unplayed(text):
    assert read(ability(text, name="Gift"))["ignored"] == ["Gift"]


def test_a_choice_of_shots_is_made_each_time():
    text = (
        "Each time this unit shoots, choose either the Bolt or Ball weapon characteristics for all "
        "the attacks it makes with its Gun."
    )
    found = read(weapon("Gun: Bolt", BOW), weapon("Gun: Ball", BOW), ability(text))
    assert "ignored" not in found
    assert found["weapons"][2]["rules"] == ["is picked as it shoots"]


def test_a_named_hero_is_its_own_unit():
    text = "Reeves has a ward of 5+ while he has any wounds allocated to him."
    assert read(ability(text), categories=("HERO", "Unique"))["rules"] == ["wounded: ward 5+"]


REEVE = "1 model in this unit can be a Reeve. "


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{REEVE}Add 1 to the Attacks characteristic of its Club.", "Club: +1 attack"),
        (
            f"{REEVE}Add 1 to the Attack's characteristic of that model's Fen Club.",
            "Club: +1 attack",
        ),
        (
            f"{REEVE}Add 1 to hit rolls for attacks made by a Reeve with its Club.",
            "Club: +1 to hit",
        ),
        (
            "One model can be a Reeve; add 1 to that model's Attacks characteristic.",
            "rider: melee: +1 attack",
        ),
    ],
)
def test_champions_in_other_words(text, expected):
    found = read(ability(text, "Champion"), models=5)
    assert (found["champion"], found.get("ignored")) == ([expected], None)


def test_a_musician_is_known_by_its_gift():
    text = (
        "1 in 5 models in this unit can be a Gonger. Add 1 to run rolls for this unit if it "
        "includes any Gongers."
    )
    assert read(ability(text, "Gonger"), models=5)["musician"] == ["+1 to run"]


def test_a_bonus_counts_once_however_often_its_unit_is_named():
    assert phrases(f"{HIT} with its Club.") == ["+1 to hit"]
    assert phrases(f"{HIT} with this unit's Club.") == ["+1 to hit"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            'Add 1 to hit rolls for friendly FEN units within 6" of this unit if it is your '
            "general.",
            ["as GENERAL: friends within 6: as FEN: +1 to hit"],
        ),
        (f"{HIT} in the combat phase.", ["melee: +1 to hit"]),
        (
            f"This unit's melee weapons have a Damage characteristic of 3 instead of 1 {CHARGED}.",
            ["on the charge: melee: damage becomes 3"],
        ),
        (
            'If an enemy unit fails a battleshock test within 6" of this unit, add 2 to the '
            "number of models that flee.",
            ["enemies within 6: 2 more models flee"],
        ),
        (
            "Once per battle, after this unit has fought, it can fight for a second time. The "
            "strike-last effect applies to it when it fights for the second time.",
            ["fights a second time with strike-last"],
        ),
    ],
)
def test_whom_and_when_an_effect_is_kept_to(text, expected):
    assert phrases(text) == expected


def test_a_model_that_is_no_champion_is_not_taken_for_one():
    for text in (
        "1 model in this unit is a WIZARD.",
        "1 model in this unit can be replaced with a Hound.",
    ):
        assert read(ability(text, "Gift"), models=5)["ignored"] == ["Gift"]


def test_dice_from_the_damage_table_are_not_given_once_for_each_row():
    rows = [profile("Wound Track", span, {"Hail": n}) for span, n in (("0-3", "6"), ("4+", "3"))]
    text = (
        'in your hero phase, pick 1 enemy unit within 6" of this unit and roll a number of dice '
        "equal to the Hail value shown on this unit's damage table. For each 4+, that unit suffers "
        "1 mortal wound."
    )
    assert [each["times"] for each in read(*rows, ability(text))["abilities"]] == ["6", "3"]
    assert read(*rows, ability(f"Once per battle, {text}"))["ignored"] == ["Knack"]
