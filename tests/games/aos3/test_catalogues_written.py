"""Small catalogue and roster entries of our own writing, through to exact odds."""

from fractions import Fraction as F

import pytest

import warwright as ww
from tests.games.aos3.helpers import dummy, slayer
from tests.support import exactly, made
from warwright.core.armies.imported import Entry, Profile
from warwright.games.aos3.importing.catalogue import design, size_and_price
from warwright.library.games import book_of
from warwright.protocol import Origin

COLUMNS = ("Type", "Range", "Attacks", "To Hit", "To Wound", "Rend", "Damage")


def weapon(name, row='Melee 1" 1 4+ 4+ - 1'):
    return Profile("Weapon", name, dict(zip(COLUMNS, row.split(), strict=True)))


def ability(text, name="Knack"):
    return Profile("Unit Abilities", name, {"Ability Details": text})


def option(name, *profiles, least=0, most=1, **keys):
    return Entry(name, "upgrade", least=least, most=most, profiles=profiles, **keys)


def group(name, *children, least=1):
    return Entry(name, "group", least=least, most=1, children=children)


def entry(*parts, models=1, categories=(), **cells):
    stats = {"Move": '5"', "Wounds": "9", "Bravery": "7", "Save": "-"} | cells
    children = [option(f"{models} Reeves", least=1, points=F(85))] * (models > 1)
    return Entry(
        "Reeves",
        "unit",
        points=F(100 * (models == 1)),
        categories=categories,
        profiles=(Profile("Unit", "Reeve", stats), *(p for p in parts if isinstance(p, Profile))),
        children=(*children, *(p for p in parts if isinstance(p, Entry))),
    )


def keys(found, taken=False):
    return design(found, Origin("Shire", "Age of Sigmar", taken), book_of("aos3"))


def unit(found, line="Reeves", taken=False):
    return made("aos3", f"{line}, all fight", **keys(found, taken))


def mean(found, line="Reeves", target=None, taken=False, **flags):
    return ww.odds(unit(found, line, taken), target or dummy(), **flags).damage.mean


def test_size_price_roles_and_keywords():
    found = entry(weapon("Club"), models=5, categories=("Battleline", "ORDER", "Infantry"))
    assert size_and_price(found) == (5, 85)
    assert (keys(found)["roles"], keys(found)["keywords"]) == (["Battleline"], ["Order"])
    assert ww.cost(unit(found, "10 Reeves")).total == 170


def test_alternatives_are_never_all_carried():
    choice = group("Weapons", option("Club", weapon("Club")), *[
        option("Pike", weapon("Pike", 'Melee 2" 2 4+ 4+ - 1'), default=True)
    ])  # fmt: skip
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
            Profile("Damage Table", "Row", dict(zip(variables, row, strict=True)))
            for row in (headings, *rows)
        ]
    else:
        table = [
            Profile("Reeve Wounds", name, dict(zip(headings[1:], row, strict=True)))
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
        "Add 1 to hit rolls for attacks made with a Club that target a WIZARD.",
        "Add 1 to hit rolls for attacks made by friendly units.",
        "Add 1 to the Attacks characteristic of a Club or Knife while it rains.",
        "Add 1 to the Attacks characteristic of a Halberd.",
        "Add 1 to the Attacks characteristic of a Club and halve its Damage.",
        "If the unmodified hit roll for an attack made with a Club that targets a DAEMON or SPIRIT "
        "unit is 6, that attack scores 2 hits on the target instead of 1.",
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
    found = entry(weapon("Club"), tail, option("Hat", points=F(10)), Move="2D6*2")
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
    node = option("Hat")
    for _ in range(60):
        node = option("Hats", children=(node, node))
    with pytest.raises(ww.InputError, match="past the limit"):
        keys(entry(weapon("Club"), node))


def test_a_reinforced_roster_unit_with_special_weapons():
    taken = entry(
        option("Club", weapon("Club"), least=1),
        option("Maul", weapon("Maul", 'Melee 1" 3 4+ 4+ - 1'), least=2, most=2),
        option("Reinforced", least=1, points=F(85)),
        models=10,
    )
    assert (keys(taken, True)["models"], keys(taken, True)["points"]) == (5, 85)
    assert mean(taken, "10 Reeves", taken=True) == exactly(F(8 + 2 * 3, 4))


def test_an_option_that_is_not_taken_is_not_listed_as_not_played():
    horn = option("Horn", ability("It does something odd.", "Horn Call"))
    found = entry(weapon("Club"), horn, option("Maul", weapon("Maul")))
    assert "ignored" not in keys(found)
    assert "it cannot be given the file's Maul and Horn Call" in keys(found)["source"]
    assert keys(found, taken=True)["ignored"] == ["Horn Call"]


def test_a_standard_that_is_not_understood_is_not_played_once_it_is_taken():
    text = "1 in every 5 models in this unit can be a Standard Bearer. It does something odd."
    found = entry(weapon("Club"), option("Flag", ability(text, "Standard Bearer")), models=5)
    for line, ignored in (("Reeves", ()), ("Reeves, standard", ("Standard Bearer (Reeves)",))):
        assert ww.odds(unit(found, line), dummy()).rules.ignored == ignored


def test_a_bonus_to_run_and_charge_gives_both():
    found = entry(weapon("Club"), ability("Add 1 to run rolls and charge rolls for this model."))
    assert keys(found)["rules"] == ["+1 to charge", "+1 to run"]


def test_a_wizard_casts_as_many_spells_as_its_entry_says():
    def wizard(cell):
        return keys(entry(weapon("Staff"), Profile("Magic", "Wizard", {"Cast/Unbind": cell})))

    assert wizard("2/2")["casts"] == 2
    assert wizard("See its table")["ignored"][0].startswith("Its number of spells")


def test_a_guessed_base_is_named_where_it_keeps_models_out_of_reach():
    reeves = made("aos3", "Reeves", **keys(entry(weapon("Club"), models=10)))
    said = "width: Reeves 5 wide, 5 of 10 models in reach, on bases taken to be 32 mm"
    assert said in ww.odds(reeves, dummy()).assumptions


def test_a_price_that_the_design_leaves_out_is_unpriced():
    found = entry(weapon("Club"), option("Hat", least=1, points=F(10)))
    assert ww.cost(unit(found)).units[0].unpriced == ("Hat (its price of 10)",)


def test_a_roster_priest_goes_without_only_the_prayers_that_are_not_played():
    prayers = [Profile("Prayer", name, {}) for name in ("Bless", "Curse", "Translocation")]
    priest = entry(weapon("Club"), *prayers, categories=("PRIEST",))
    assert keys(priest, taken=True)["ignored"] == ["Translocation"]
