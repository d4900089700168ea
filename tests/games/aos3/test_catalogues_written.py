"""Small catalogue and roster entries of our own writing, through to exact odds."""

from fractions import Fraction as F

import pytest

import warwright as ww
from tests.catalogue_xml import link, opened, shared
from tests.games.aos3.catalogue_units import (
    ability,
    chosen,
    entry,
    group,
    keys,
    listed_unit,
    option,
    profile,
    selection,
    stats,
    unit,
    weapon,
)
from tests.games.aos3.helpers import dummy, slayer
from tests.support import exactly, made
from warwright.core.armies.imported import Entry
from warwright.games.aos3.importing.catalogue import size_and_price
from warwright.rosters.units import read_catalogues


def mean(found, line="Reeves", target=None, taken=False, **flags):
    return ww.odds(unit(found, line, taken), target or dummy(), **flags).damage.mean


def test_size_price_roles_and_keywords():
    found = entry(weapon("Club"), models=5, categories=("Battleline", "ORDER", "Infantry"))
    assert size_and_price(found) == (5, 85)
    assert (keys(found)["roles"], keys(found)["keywords"]) == (["Battleline"], ["Order"])
    assert ww.cost(unit(found, "10 Reeves")).total == 170


def test_alternatives_are_never_all_carried():
    pike = option("Pike", weapon("Pike", 'Melee 2" 2 4+ 4+ - 1'), id="pike")
    choice = group("Weapons", option("Club", weapon("Club")), pike, default="pike")
    maul = option("Maul", weapon("Maul", 'Melee 1" 4 4+ 4+ - 1'), most=2)
    found = entry(choice, maul, models=5)
    assert mean(found) == exactly(F(10, 4))
    assert mean(found, "Reeves, club") == exactly(F(5, 4))
    assert mean(found, "10 Reeves, club, maul") == exactly(F(6 + 4 * 4, 4))


def test_an_option_of_two_weapons():
    bow = option("Bow and Knife", weapon("Bow", 'Missile 18" 2 4+ 4+ - 1'), weapon("Knife"))
    found = entry(group("Weapons", option("Club", weapon("Club")), bow), models=5)
    assert mean(found, "Reeves, Bow and Knife", missile=True) == exactly(F(10, 4))
    assert mean(found, "Reeves, Bow and Knife") == exactly(F(5, 4))


def test_one_way_to_shoot_at_a_time():
    aimed = weapon("Bow: Aimed", 'Missile 6"-24" 1 4+ 4+ - 1')
    found = entry(aimed, weapon("Bow: Hasty", "Missile 12'' 2d6 4+ 4+ - 1"))
    assert mean(found, missile=True) == exactly(F(1, 4))
    assert mean(found, "Reeves, hasty", missile=True) == exactly(F(7, 4))


def test_a_champion_s_attack_is_not_his_mount_s():
    champion = "1 model in this unit can be a Boss. Add 1 to the Attacks characteristic of that "
    found = entry(
        weapon("Club"),
        weapon("Kick"),
        ability("This unit's ponies attack with their Kicks.", "Mount"),
        ability(champion + "model's melee weapons.", "Champion"),
        models=5,
    )
    assert mean(found) == exactly(F(11, 4))
    assert "ignored" not in keys(found)


def test_a_banner_that_is_not_understood_gives_no_bravery():
    def chance(text):
        intro = "1 in every 5 models in this unit can be a Flagman. "
        banner = option("Standard Bearer", ability(intro + text))
        found = unit(entry(weapon("Club"), banner, models=5), "Reeves, standard")
        return ww.chance("morale", found, lost=4).chance

    brave = "Add 1 to the Bravery characteristic of this unit if it includes any Flagmen."
    assert (chance(brave), chance("It waves.")) == exactly([F(4, 6), F(3, 6)])


@pytest.mark.parametrize("old", [False, True])
def test_a_damage_table_out_of_order_and_loosely_named(old):
    rows = [("6+", '4"', "1"), ("00-02", '8"', "8"), ("03-05", '6"', "4")]
    headings = ("Wounds Suffered", "Move", "Fangs, Claws")
    if old:
        variables = ("Variable 1", "Variable 2", "Variable 3")
        table = [
            profile("Damage Table", "Row", dict(zip(variables, row, strict=True)))
            for row in (headings, *rows)
        ]
    else:
        table = [
            profile("Reeve Wounds", name, dict(zip(headings[1:], row, strict=True)))
            for name, *row in rows
        ]
    found = entry(weapon("Claws and Fangs", 'Melee 1" * 4+ 4+ - 1'), *table, Move="*")
    assert keys(found)["stats"]["Move"] == [8, 6, 4]
    assert [mean(found, f"Reeves, {n} wounds lost") for n in (2, 3, 6)] == exactly([2, 1, F(1, 4)])


SIX = "If the unmodified hit roll for an attack made with a Club is 6, "


@pytest.mark.parametrize(
    ("text", "club"),
    [
        (SIX + "that attack scores 2 hits on the target instead of 1.", F(1, 3)),
        (SIX + "the target suffers 2 mortal wounds and the attack sequence ends.", F(1, 2)),
        (SIX + "the target suffers 2 mortal wounds in addition to any normal damage.", F(7, 12)),
        (SIX + "that attack automatically wounds.", F(1, 3)),
        ("You can re-roll hit rolls of 1 for attacks made with Clubs.", F(7, 24)),
        ("Add 1 to the Damage characteristic of this unit's Club.", F(1, 2)),
        (
            "Do not use the attack sequence for an attack made with a Club. Instead, roll a dice. "
            "On a 1-2, nothing happens. On a 3-4, the target suffers 1 mortal wound. "
            "On a 5-6, the target suffers D3 mortal wounds.",
            F(1),
        ),
    ],
)
def test_a_wording_covers_only_the_weapon_named(text, club):
    found = entry(weapon("Club"), weapon("Knife"), ability(text))
    assert mean(found) == exactly(club + F(1, 4))
    assert "ignored" not in keys(found)


def test_a_charge_bonus_waits_for_the_charge():
    text = "Add 1 to wound rolls for attacks made by this unit if it made a charge move in the same turn."  # noqa: E501
    assert keys(entry(weapon("Club"), ability(text)))["rules"] == ["on the charge: +1 to wound"]


@pytest.mark.parametrize(
    ("text", "through"),
    [
        ("This model has a ward of 5+", F(2, 3)),
        ("This unit has a ward of 5+. In addition, it may sing.", F(2, 3)),
        ("This unit has a ward of 5+ against mortal wounds.", 1),
        ("This unit has a ward of 5+ while it is in a wood.", 1),
        ("This unit has a ward of 5+. It loses it after a charge.", 1),
        ("Once per battle, it may sing. In addition, this unit has a ward of 5+.", 1),
    ],
)
def test_wards(text, through):
    target = unit(entry(weapon("Club"), ability(text)))
    assert ww.odds(slayer(1), target).damage.mean == exactly(through)


@pytest.mark.parametrize(
    "text",
    [
        "Add 1 to hit rolls for attacks made with a Club that target a unit in a wood.",
        "Add 1 to hit rolls for attacks made by a friendly unit.",
        "Add 1 to the Attacks characteristic of a Club or Knife while it rains.",
        "Add 1 to the Attacks characteristic of a Halberd.",
        "Add 1 to the Attacks characteristic of a Club and halve its Damage.",
        "If the unmodified hit roll for an attack made with a Club that targets a unit "
        "in a wood is 6, that attack scores 2 hits on the target instead of 1.",
        "This unit's Club has a Damage characteristic of 3 instead of 2.",
    ],
)
def test_a_condition_that_is_not_understood_leaves_it_ignored(text):
    found = entry(weapon("Club"), ability(text))
    assert mean(found) == exactly(F(1, 4))
    assert keys(found)["ignored"] == ["Knack"]


def test_a_name_of_the_library_brings_nothing():
    found = entry(weapon("Club"), ability("It gleams.", "Nadirite Weapons"))
    assert mean(found) == exactly(F(1, 4))
    ossiarch = entry(weapon("Club"), categories=("OSSIARCH BONEREAPERS",))
    assert "2021" in keys(ossiarch)["source"]


def test_nothing_is_dropped_silently():
    tail = weapon("Tail", 'Melee 1" Special 4+ 4+ - 1')
    found = entry(weapon("Club"), tail, option("Hat", pts=10), Move="2D6*2")
    expected = {"Tail (weapon not read)", "Move (not read)"}
    assert set(keys(found)["ignored"]) == expected
    assert "it cannot be given the file's Hat" in keys(found)["source"]


def test_what_cannot_fight_says_why():
    assert keys(Entry("Game Type", "unit")) is None
    with pytest.raises(ww.InputError, match="Wounds"):
        keys(entry(weapon("Club"), Wounds="See Below"))
    with pytest.raises(ww.InputError, match="how many models"):
        keys(entry(weapon("Club"), categories=("Unique",)))


def test_a_tree_that_doubles_at_every_link_is_refused():
    hats = [shared(f"h{n}", *(link(f"{n}{x}", f"h{n + 1}") for x in "ab")) for n in range(30)]
    reeves = option("Reeves", stats(), weapon("Club"), link("top", "h0"), type="unit")
    (found,) = read_catalogues(opened(reeves, *hats, shared("h30")))[0].entries
    with pytest.raises(ww.InputError, match="past the limit"):
        keys(found)


def test_a_reinforced_roster_unit_with_special_weapons():
    maul = chosen("Maul", 'Melee 1" 3 4+ 4+ - 1', number=2)
    taken = listed_unit(chosen("Club"), maul, selection("Reinforced", pts=85), models=10).entry
    assert (keys(taken, True)["models"], keys(taken, True)["points"]) == (5, 85)
    assert mean(taken, "10 Reeves", taken=True) == exactly(F(8 + 2 * 3, 4))


def test_an_option_that_is_not_taken_is_not_listed_as_not_played():
    horn = option("Horn", ability("It does something odd.", "Horn Call"))
    found = entry(weapon("Club"), horn, option("Maul", weapon("Maul")))
    assert "ignored" not in keys(found)
    assert "it cannot be given the file's Horn Call and Maul" in keys(found)["source"]
    taken = listed_unit(chosen("Club"), selection("Horn", ability("It is odd.", "Horn Call")))
    assert keys(taken.entry, taken=True)["ignored"] == ["Horn Call"]


def test_a_standard_that_is_not_understood_is_not_played_once_it_is_taken():
    text = "1 in every 5 models in this unit can be a Standard Bearer. It does something odd."
    found = entry(weapon("Club"), option("Flag", ability(text, "Standard Bearer")), models=5)
    for line, ignored in (("Reeves", ()), ("Reeves, standard", ("Standard Bearer (Reeves)",))):
        assert ww.odds(unit(found, line), dummy()).rules.ignored == ignored


def test_a_bonus_to_run_and_charge_gives_both():
    found = entry(weapon("Club"), ability("Add 1 to run rolls and charge rolls for this model."))
    assert keys(found)["rules"] == ["+1 to run", "+1 to charge"]


def test_a_wizard_casts_as_many_spells_as_its_entry_says():
    def wizard(cell):
        return keys(entry(weapon("Staff"), profile("Magic", "Wizard", {"Cast/Unbind": cell})))

    assert wizard("2/2")["casts"] == 2
    assert wizard("See its table")["ignored"][0].startswith("Its number of spells")


def test_a_guessed_base_is_named_where_it_keeps_models_out_of_reach():
    reeves = made("aos3", "Reeves", **keys(entry(weapon("Club"), models=10)))
    said = "width: Reeves 5 wide, 5 of 10 models in reach, on bases taken to be 32 mm"
    assert said in ww.odds(reeves, dummy()).assumptions


def test_a_price_that_the_design_leaves_out_is_unpriced():
    found = listed_unit(chosen("Club"), selection("Hat", pts=10)).entry
    assert ww.cost(unit(found, taken=True)).units[0].unpriced == ("Hat (its price of 10)",)


def test_a_roster_priest_goes_without_only_the_prayers_that_are_not_played():
    prayers = [profile("Prayer", name, {}) for name in ("Bless", "Curse", "Translocation")]
    priest = entry(weapon("Club"), *prayers, categories=("PRIEST",))
    assert keys(priest, taken=True)["ignored"] == ["Translocation"]
