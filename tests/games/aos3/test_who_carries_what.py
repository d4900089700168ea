"""An imported unit's models, price and weapons are what a roster of it holds."""

from pathlib import Path

import pytest

import warwright as ww
from tests.catalogue_xml import modifier, when
from tests.games.aos3.catalogue_units import (
    BOW,
    HEAVY,
    ability,
    carried,
    chosen,
    entry,
    group,
    held,
    keys,
    listed_unit,
    mustered,
    offered,
    option,
    selection,
    stats,
    unit,
    weapon,
)
from tests.support import exactly
from warwright.games.aos3.importing.catalogue import size_and_price

CASES = Path(__file__).parents[2] / "cases" / "aos3_catalogues"
DUMMY = str(CASES / "dummy.toml")
REEVE = "1 model in this unit can be a Warden. "


@pytest.mark.parametrize(
    ("line", "attacks"),
    [
        ("champion-weapon.cat#Fen Archers", 4 + 4),
        ("one-each.cat#Vat Brutes", 12),
        ("one-each.cat#Vat Brutes, Flail, Saw", 12),
        ("champion-swap.cat#Fen Riders, Sabre", 25),
        ("option-sets-save.cat#Hill Brutes, Sword", 9),
    ],
)
def test_the_sample_catalogues_attacks(line, attacks):
    assert ww.odds(f"{CASES}/{line}", DUMMY).damage.mean == exactly(attacks / 4)


@pytest.mark.parametrize(
    ("line", "points"),
    [("single-model.cat#Beasts of Mire", 100), ("chariot.cat#Reed Chariots", 90)],
)
def test_the_sample_catalogues_single_models(line, points):
    (price,) = ww.cost(f"{CASES}/{line}").units
    assert (price.models, price.total) == (1, points)


@pytest.mark.parametrize(("options", "save"), [("", 5), (", Sword", 4)])
def test_the_sample_catalogues_option_sets_the_save(options, save):
    target = f"{CASES}/option-sets-save.cat#Hill Brutes{options}"
    odds = ww.odds(f"{CASES}/one-each.cat#Vat Brutes", target)
    assert odds.damage.mean == exactly(3 * (save - 1) / 6)


@pytest.mark.parametrize(
    ("children", "size"),
    [
        ([option("10 Hounds & 2 Whips", least=1, pts=140, type="model")], (12, 140)),
        ([option("Reeve", least=5, most=20, pts=12, type="model")], (5, 60)),
        ([option("5 Reeves", least=2, most=4, pts=50)], (10, 100)),
        ([option("5 Reeves", least=1, pts=50), held("2 Hand Weapons")], (5, 50)),
        ([option("5 Reeves", least=1, pts=50), option("Hat", least=1, pts=10)], (5, 60)),
        ([option("1 Reeve", least=1, pts=50), option("3 Reeves", pts=150)], (1, 50)),
        ([group("Size", option("5 Reeves", pts=50), option("10 Reeves", pts=90))], (5, 50)),
    ],
)
def test_size_and_price(children, size):
    found = entry(weapon("Club"), *children, models=None, pts=0, Wounds="1")
    assert size_and_price(found) == (keys(found)["models"], keys(found)["points"]) == size


@pytest.mark.parametrize(
    ("children", "cells"),
    [
        ([], {"Wounds": "1"}),
        ([], {"Wounds": "4"}),
        ([], {"Wounds": "5", "categories": ("Unique",)}),
        ([held("Knife"), held("Axe")], {"Wounds": "2"}),
        ([option(name, least=1, type="model") for name in ("Seer", "Cook")], {"Wounds": "3"}),
    ],
)
def test_a_unit_without_a_count_is_not_taken_for_one_model(children, cells):
    found = entry(weapon("Club"), *children, models=None, **cells)
    assert size_and_price(found) == (None, 100)
    with pytest.raises(ww.InputError, match="how many models"):
        keys(found)


def test_a_large_beast_needs_no_count():
    assert keys(entry(weapon("Maw"), models=None, Wounds="8"))["models"] == 1


def test_a_unit_at_no_points_has_no_price():
    with pytest.raises(ww.InputError, match="has no price"):
        ww.cost(unit(entry(weapon("Club"), pts=0)))


def test_an_entry_that_lacks_its_stats_or_is_several_units_says_so():
    with pytest.raises(ww.InputError, match="does not give its Move"):
        keys(entry(weapon("Club"), own_stats=False))
    members = [held(n, stats(n), weapon("Club"), type="unit", pts=20) for n in ("Seer", "Cook")]
    regiment = entry(*members, own_stats=False)
    assert size_and_price(regiment)[1] == 140
    with pytest.raises(ww.InputError, match=r"several units.*Seer and Cook"):
        keys(regiment)


def test_a_companion_with_its_own_stats_lends_no_weapon():
    found = entry(weapon("Club"), held("Wolf", stats("Wolf", Wounds="2"), weapon("Fangs")))
    assert carried(found) == {"Club": 1}
    assert keys(found)["ignored"] == ["Wolf (models with other stats)"]


@pytest.mark.parametrize(
    "parts",
    [
        [held("Axe (Ann)"), held("Axe (Bob)"), held("Pike (Cal)")],
        [held("Ann's Axe"), held("Bob's Axe"), held("Cal's Pike")],
        [held(f"{name} (with it)", weapon(name[0])) for name in ("Ann", "Bob", "Cal")],
        [
            weapon("Axe"),
            weapon("Pike"),
            ability("Ann and Bob are armed with Axes. Cal is armed with a Pike."),
        ],
        [
            weapon("Axe"),
            weapon("Pike"),
            ability(
                "This unit consists of 3 models: Ann armed with an Axe, Bob armed with an Axe, "
                "and Cal armed with a Pike."
            ),
        ],
    ],
)
def test_a_warband_has_the_fighters_that_the_file_names(parts):
    found = entry(*parts, models=None, Wounds="2")
    assert [len(arms) for arms in mustered(found).armament.models] == [1, 1, 1]


def test_each_kind_of_model_has_its_own_weapon():
    kinds = [
        held(name, weapon(arm), type="model", pts=50)
        for name, arm in (("4 Hounds", "Fangs"), ("2 Whips", "Lash"))
    ]
    assert carried(entry(*kinds, models=None, pts=0)) == {"Fangs": 4, "Lash": 2}


@pytest.mark.parametrize(
    ("text", "line", "expected"),
    [
        (REEVE + "A Warden is armed with a Sabre instead of a Knife.", "", {"Bow+Sabre": 1}),
        (REEVE + "Replace that model's Knife with a Sabre.", "", {"Bow+Sabre": 1}),
        (REEVE + "That model is armed with a Sabre instead of a Bow and Knife.", "", {"Sabre": 1}),
        (REEVE + "That model is armed with a Sabre and a Bow.", "", {"Bow+Sabre": 1}),
        (REEVE + "That model is armed with a Sabre instead of a Knife.", ", no champion", {}),
        (REEVE + "That model can be armed with a Sabre instead of a Knife.", "", {}),
        (REEVE + "A Warden can replace its Bow with a Sabre.", ", sabre", {"Knife+Sabre": 1}),
        (
            REEVE + "That model is armed with a Sabre in addition to its other weapons.",
            "",
            {"Bow+Knife+Sabre": 1},
        ),
        (
            REEVE + "That model has a Wounds characteristic of 3 and is armed with a Sabre "
            "instead of a Knife.",
            "",
            {"Bow+Sabre": 1},
        ),
        (
            "2 in every 5 models in this unit must be a Brute. Those models are armed with a Sabre "
            "instead of any other weapons.",
            "",
            {"Sabre": 4},
        ),
        ("1 in every 5 models can replace their Knife with a Sabre.", "", {}),
        (
            "1 in every 5 models in this unit must be a Brute armed with a Sabre and a Bow.",
            "",
            {"Bow+Sabre": 2},
        ),
        ("1 in every 5 models can replace their Knife with a Sabre.", ", sabre", {"Bow+Sabre": 2}),
        ("Any model can replace its Knife with a Sabre.", ", 3 sabres", {"Bow+Sabre": 3}),
    ],
)
@pytest.mark.parametrize("sabre", [weapon("Sabre", HEAVY), held("Sabre", weapon("Sabre", HEAVY))])
def test_prose_takes_a_few_models_weapon_from_the_rest(text, line, expected, sabre):
    found = entry(weapon("Knife"), weapon("Bow", BOW), sabre, ability(text), models=5)
    rest = {"Bow+Knife": 10 - sum(expected.values())}
    assert carried(found, f"10 Reeves{line}") == expected | rest


def test_prose_that_is_not_understood_leaves_no_number():
    text = REEVE + "On feast days that model wields a Sabre."
    with pytest.raises(
        ww.InputError, match=r'"Knack" was not understood.*only some have the Sabre'
    ):
        keys(entry(weapon("Knife"), weapon("Sabre"), ability(text), models=5))


def test_more_weapons_than_hands_leave_no_number():
    with pytest.raises(ww.InputError, match="which of its models have the Paired Axes and Axe"):
        keys(entry(weapon("Paired Axes"), weapon("Axe"), models=5))
    groups = [group(name, offered(f"{name} Axe"), offered(f"{name} Pike")) for name in "AB"]
    with pytest.raises(ww.InputError, match="which of its models choose from A and B"):
        keys(entry(*groups, models=5))


def test_a_second_weapon_that_every_model_must_choose_leaves_no_number():
    choice = group("Other", offered("Flail"), offered("Mace"))
    with pytest.raises(ww.InputError, match="which of its models have the Lance, Flail and Mace"):
        keys(entry(weapon("Lance"), choice, models=5))


def test_versions_of_one_weapon_never_all_strike():
    strong = weapon("Hands (Elder)", 'Melee 1" 1 3+ 3+ - 1')
    assert carried(entry(weapon("Hands"), strong, models=5)) == {"Hands": 5}
    with pytest.raises(ww.InputError, match="which of its models have the Hands"):
        keys(entry(weapon("Hands (Young)"), strong, models=5))


@pytest.mark.parametrize(
    "choice",
    [
        group("Doom Reeve's Arms", offered("Flail"), offered("Mace")),
        group("Arms", offered("Lance"), offered("Flail")),
    ],
)
def test_a_group_is_known_for_the_champion_s_by_his_title_or_by_what_it_offers(choice):
    champion = ability("1 model in this unit can be a Doom Reeve.", "Champion")
    found = entry(weapon("Lance"), champion, choice, models=5)
    assert carried(found, "Reeves, flail") == {"Lance": 4, "Flail": 1}


def test_a_champion_in_every_five_models():
    text = "1 in every 5 models in this unit can be an Alpha. An Alpha is armed with a Roar "
    champion = ability(text + "in addition to its other weapons.", "Champion")
    found = entry(weapon("Claws"), weapon("Roar", BOW), champion, models=5)
    assert carried(found, "10 Reeves") == {"Claws": 8, "Claws+Roar": 2}


def test_a_compulsory_great_weapon_beside_a_choice_is_for_one_model():
    choice = group("Weapons", offered("Axe"), offered("Pike"))
    found = entry(choice, held("Greataxe", weapon("Greataxe", HEAVY)), models=3)
    assert carried(found, "Reeves, pike") == {"Pike": 2, "Greataxe": 1}


def test_a_champion_s_weapon_replaces_whichever_the_unit_chose_and_never_its_mount_s():
    choice = group("Weapons", offered("Lance"), offered("Sword"))
    text = REEVE + "That model is armed with a Flail instead of a Lance."
    told = option("Champion", ability(text, "Champion"), weapon("Flail"))
    untold = group("Boss Weapon", offered("Flail"), offered("Mace"))
    for champion in (told, untold):
        found = entry(weapon("Hooves"), choice, champion, models=5)
        assert carried(found, "Reeves, sword") == {"Hooves+Sword": 4, "Flail+Hooves": 1}


def test_a_champion_s_weapon_is_not_offered_if_it_could_replace_either_of_two():
    champion = option("Champion", ability(REEVE.strip(), "Champion"), weapon("Flail"))
    found = entry(weapon("Whip"), weapon("Knife"), champion, models=5)
    assert carried(found) == {"Knife+Whip": 5}
    assert "cannot be given the file's Flail" in keys(found)["source"]


def test_a_lone_model_is_no_champion_if_that_needs_two():
    text = (
        "If this unit has 2 or more models, 1 model in this unit can be a Warden. "
        "Add 1 to the Attacks characteristic of that model's melee weapons."
    )
    found = entry(weapon("Club"), ability(text, "Champion"))
    for line, attacks in (("Reeves", 1), ("2 Reeves", 3)):
        odds = ww.odds(unit(found, line), DUMMY)
        assert odds.damage.mean == exactly(attacks / 4)


def test_a_group_for_each_model_in_any_size_of_unit():
    gun = option("Gun and Fists", weapon("Gun", BOW), weapon("Fists"))
    groups = [group(n, offered(f"Axe {n}"), gun) for n in "XYZ"]
    found = entry(*groups, models=3)
    assert carried(found, "6 Reeves, 1 gun") == {"Fists+Gun": 1, "Axe X": 1, "Axe Y": 2, "Axe Z": 2}
    assert carried(found, "2 Reeves") == {"Axe X": 1, "Axe Y": 1}


def test_two_groups_of_different_kinds_arm_both_of_two_models():
    bows = group("Missile", offered("Bow", BOW), offered("Sling", BOW))
    found = entry(group("Melee", offered("Axe"), offered("Pike")), bows, models=2)
    assert carried(found, "Reeves, sling") == {"Axe+Sling": 2}


def test_a_group_with_a_choice_for_every_model():
    rifles = option("Rifle and Knife", weapon("Rifle", BOW), weapon("Knife"), most=0)
    choice = group("Weapons", offered("Pike"), rifles, least=5, most=5)
    found = entry(choice, models=5)
    assert carried(found) == {"Knife+Rifle": 5}
    assert carried(found, "10 Reeves, pike") == {"Knife+Rifle": 8, "Pike": 2}
    assert "one model in 5" in mustered(found, "Reeves, 2 pikes").armament.problems[0]


def test_alternatives_that_are_only_profiles_on_their_group():
    choice = group("Guns", weapon("Bow", BOW), weapon("Sling", BOW))
    assert carried(entry(choice), "Reeves, sling") == {"Sling": 1}


def test_one_selection_for_three_models():
    found = entry(weapon("Knife"), option("x3 Net", weapon("Net")), models=20)
    assert carried(found, "Reeves, nets") == {"Knife": 17, "Net": 3}


def test_an_option_that_the_file_makes_replace_a_weapon_for_the_whole_unit():
    taken = when("atLeast", 1, "pike")
    knife = held("Knife", weapon("Knife"), *(modifier("set", n, 0, taken) for n in ("min", "max")))
    found = entry(knife, offered("Pike", id="pike"), models=5)
    assert carried(found, "Reeves, pike") == {"Pike": 5}


SHIELD = "If this unit is armed with Shields, it has a Save characteristic of 4+ instead of 5+."
BY_MODIFIER = modifier("set", "Save", "4+", when("atLeast", 1, "shield", scope="self"))


@pytest.mark.parametrize(
    ("on_unit", "on_option"),
    [
        ([stats(Save="5+")], [stats(Save="4+")]),
        ([stats(Save="5+")], [stats("Shielded Reeve", Save="4+")]),
        ([stats(Save="5+")], [ability(SHIELD)]),
        ([stats(Save="5+"), ability(SHIELD)], []),
        ([stats("Reeve", BY_MODIFIER, Save="5+")], []),
    ],
)
@pytest.mark.parametrize("default", ["shield", "pike"])
def test_an_option_that_sets_the_save(on_unit, on_option, default):
    shield = option("Axe and Shield", weapon("Axe"), *on_option, id="shield")
    choice = group("Weapons", offered("Pike", id="pike"), shield, default=default)
    found = entry(*on_unit, choice, models=5, own_stats=False)
    saves = [mustered(found, f"Reeves, {name}").warscroll.save for name in ("pike", "axe")]
    assert saves == [(5,), (4,)]
    assert "ignored" not in keys(found)


def test_a_mount_and_a_shield_each_change_their_own_stat():
    horse = option("Horse", stats("Reeve on Horse", Move='10"', Save="5+"), weapon("Hooves"))
    versions = group("Mount", option("On Foot", stats(Save="5+")), horse)
    found = entry(weapon("Club"), versions, option("Shield", ability(SHIELD)), own_stats=False)
    rider = mustered(found, "Reeves, horse, shield").warscroll
    assert (rider.move[0].mean, rider.save) == (10, (4,))
    assert carried(found, "Reeves, horse") == {"Club+Hooves": 1}


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        ([chosen("Axe", number=3), chosen("Pike", number=2)], {"Axe": 3, "Pike": 2}),
        ([chosen("Axe"), chosen("Maul", 'Melee 1" 1 4+ 4+ -1 2')], {"Axe": 4, "Maul": 1}),
        ([chosen("Axe"), chosen("Maul", HEAVY, 2)], {"Axe": 3, "Maul": 2}),
        ([chosen("Pike"), chosen("Spiked Shield")], {"Pike+Spiked Shield": 5}),
        # As an HTML file has it.
        (
            [weapon("Axe"), weapon("Net"), selection("Axe"), selection("x3 Net")],
            {"Axe": 2, "Net": 3},
        ),
        ([chosen("Lance"), chosen("Hooves", HEAVY)], {"Hooves+Lance": 5}),
        ([chosen("Bow", BOW), chosen("Dart", BOW.replace("-", "-1"))], {"Bow+Dart": 5}),
        (
            [
                chosen("Axe"),
                chosen("Sabre"),
                ability(REEVE + "That model is armed with a Sabre instead of an Axe."),
            ],
            {"Axe": 4, "Sabre": 1},
        ),
        (
            [chosen("Axe"), ability(REEVE + "That model can replace its Axe with a Sabre.")],
            {"Axe": 5},
        ),
    ],
)
def test_a_player_s_unit(parts, expected):
    assert carried(listed_unit(*parts).entry, taken=True) == expected


@pytest.mark.parametrize("written", [weapon, chosen])
def test_a_player_s_unit_with_two_like_weapons_and_no_numbers_is_in_doubt(written):
    with pytest.raises(ww.InputError, match="which of its models have the Axe and Shell"):
        keys(listed_unit(written("Axe"), written("Shell")).entry, taken=True)


def test_a_few_models_weapon_does_not_arm_a_player_s_unit_that_lacks_its_usual_one():
    with pytest.raises(ww.InputError, match="what those without a Maul carry"):
        keys(listed_unit(chosen("Maul", HEAVY, number=2)).entry, taken=True)


def test_a_player_s_unit_has_the_stats_of_the_option_that_it_took():
    shield = selection("Axe and Shield", weapon("Axe"), ability(SHIELD))
    for taken in (shield, selection("Axe", weapon("Axe"), stats(Save="4+"))):
        found = listed_unit(taken, Save="5+").entry
        assert mustered(found, taken=True).warscroll.save == (4,)


@pytest.mark.parametrize(
    ("parts", "models"),
    [
        ([selection("10 Reeves & 2 Whips", type="model", pts=90)], 12),
        ([selection("3 Reeves", type="model"), selection("3 Reeves", pts=270)], 3),
    ],
)
def test_a_player_s_unit_is_counted_once_and_whole(parts, models):
    listed = listed_unit(chosen("Axe"), *parts, models=None)
    assert listed.models == keys(listed.entry, taken=True)["models"] == models
