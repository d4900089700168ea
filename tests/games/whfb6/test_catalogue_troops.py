"""Chariots, machines, monsters, wizards and magic items, from small catalogues."""

from fractions import Fraction as F

import pytest

import warwright as ww
from tests.catalogue_xml import group
from tests.games.whfb6.catalogue_parts import (
    HORSE,
    MAN,
    lord,
    models,
    node,
    regiment,
    rule,
    stats,
    troops,
    unit,
)
from tests.games.whfb6.helpers import dummy, price, soldier
from tests.support import exactly, outside

WAIN, DRIVER, YAK = "- - - 5 5 4 - - -", "- 3 3 3 - - 3 1 7", "7 3 0 4 - - 2 1 -"
GUN = "- - - - 7 3 - - -"


def damage(attacker, target=None, **how):
    return ww.odds(attacker, target or dummy("20 Dummy"), **how).damage.mean


def rows(shown):
    return ww.show(shown).tables[0].rows


def wain(*parts):
    profiles = stats("Wain", WAIN), stats("Driver", DRIVER), stats("Yak", YAK)
    crew = node("Two Drivers", node("Halberds", least=1), least=1)
    return regiment("Wain", *profiles, crew, node("Yak team", least=3, most=3), *parts, points=90)


def test_a_chariot_has_its_crew_creatures_save_and_impact_hits():
    entry = wain(node("Armour Save 3+", least=1), node("Extra Driver", points=6))
    blows = 2 * F(1, 3) + 3 * F(1, 3)
    assert damage(unit(entry)) == exactly(blows)
    assert damage(unit(entry), charge=True) == exactly(blows + F(7, 2) * F(5, 6))
    assert damage(soldier("1 A"), unit(entry)) == exactly(F(1, 2) * F(1, 6) * F(1, 3))
    assert damage(unit(entry, "Extra Driver")) == exactly(blows + F(1, 3))
    assert (price(unit(entry, "Extra Driver")).total, unit(entry).design.ignored) == (96, ())


def test_a_chariot_s_save_is_named_if_the_catalogue_gives_none():
    assert unit(wain()).design.ignored == ("The save of the Wain (4+ stands in)",)


def test_a_character_rides_a_chariot_or_a_monster_with_rules_of_its_own():
    cart = node("Wain", stats("Wain", WAIN), stats("Driver", DRIVER), stats("Yak", YAK), points=90)
    hide = rule("Scaly Skin 4+"), rule("Terror"), rule("Bite", "It has +1 Attack.")
    drake = node("Drake", stats("Drake", "6 3 0 3 5 5 3 2 6"), *hide, points=200)
    entry = lord(group("Mounts", cart, drake))
    assert damage(unit(entry, "Wain")) == exactly(2 * F(1, 4) + 2 * F(1, 3))
    assert damage(unit(entry, "Drake")) == exactly((1 + 3) * F(1, 4))
    assert [row[-2] for row in rows(unit(entry, "Drake"))] == ["-", "4+"]


def test_a_machine_fires_the_weapon_of_its_name_and_is_counted_by_the_machine():
    parts = stats("Engine", GUN), stats("Crew", MAN), models("Crew", least=2, most=2, points=0)
    each = models("Bolt Thrower", *parts, least=1, most=2, points=40)
    rune = node("Rune of Aim", rule("Rune of Aim", "The machine has +1 to hit."), points=9, most=2)
    entry = regiment("Bolt Throwers", each, rune)
    shot = {"target": dummy("1 B"), "missile": True, "distance": 20}
    assert damage(unit(entry), **shot) == exactly(F(1, 2) * F(5, 6) * 2)
    assert damage(unit(entry, "2 x Rune of Aim"), **shot) == exactly(F(5, 6) * F(5, 6) * 2)
    assert (price(unit(entry, count=2)).total, unit(entry).design.record["crew"]) == (80, 2)


@pytest.mark.parametrize(
    ("name", "line", "most", "parts", "kind", "strength"),
    [
        ("Rat Swarm", "6 3 0 2 2 5 1 5 10", 5, (), "swarm", "3"),
        ("Brutes", "6 3 2 4 4 3 2 3 7", 9, (), "monstrous infantry", "3"),
        ("Wyrm", "6 4 0 5 5 6 2 5 6", 1, (rule("Large Target"),), "monster", "6"),
    ],
)
def test_a_troop_type_is_told_from_the_profile(name, line, most, parts, kind, strength):
    found = unit(regiment(name, stats(name, line), models(name, least=1, most=most), *parts))
    assert (found.design.record["kind"], rows(found)[0][-1]) == (kind, strength)


@pytest.mark.parametrize(("attacks", "mean"), [("D6+1", F(9, 2)), ("2(3)", 2)])
def test_attacks_may_be_dice_or_two_figures(attacks, mean):
    found = unit(troops(line=f"4 3 3 3 3 1 3 {attacks} 7"), count=1)
    assert damage(found) == exactly(mean * F(1, 4))


def test_a_herd_s_cheaper_kind_stands_behind():
    runts = node("Runts", stats("Runt", "4 2 3 3 2 1 3 3 5"), points=3, least=5, most=None)
    herd = unit(troops(runts), "2 x Extra Runts")
    assert (price(herd).total, damage(herd)) == (60 + 7 * 3, exactly(5 * F(1, 4)))
    assert herd.design.ignored == ("Runts as a target (the others are struck first)",)


@pytest.mark.parametrize(
    ("entry", "named"),
    [(troops(name="Steppe Horsemen"), 1), (troops(node("Warhorse", least=1)), 0)],
)
def test_the_library_s_warhorse_stands_in_for_a_steed_with_no_stats(entry, named):
    assert (rows(unit(entry))[1][1], len(unit(entry).design.ignored)) == ("8", named)


def test_a_magic_weapon_is_for_the_rider_s_blows_in_place_of_his_own_weapon():
    fang = node("Adder", rule("Adder", "The wielder has +1 to hit."), points=20)
    arms = node("Great Weapon", least=1), node("Bow", least=1)
    entry = lord(group("Magic Weapons", fang), *arms, node("Pony", stats("Pony", HORSE), least=1))
    assert damage(unit(entry, "Adder")) == exactly(F(2, 3) * F(1, 2) + F(1, 4))
    assert damage(unit(entry, "Adder"), missile=True, distance=6) == exactly(F(1, 4))
    assert damage(unit(entry, "Adder"), dummy("B, Ethereal")) == exactly(F(1, 3))


def test_two_bonuses_of_one_wording_add_up():
    gifts = (node(name, rule(name, "He has +1 Attack."), least=1) for name in ("Rage", "Spite"))
    assert damage(unit(lord(*gifts))) == exactly(F(3, 4))


def test_a_wizard_has_his_level_lore_and_scrolls():
    lores = group("Lores", node("Fire"), node("Death"))
    entry = lord(node("Level 2", least=1), lores, node("Dispel Scroll", points=25, most=None))
    record = unit(entry).design.record
    assert record["rules"] == ["Level 2 Wizard"]
    assert record["upgrades"]["Death"] == {"rules": ["Lore of Death"]}
    assert record["upgrades"]["Dispel Scroll"]["rules"] == ["Dispel Scroll ({x})"]
    assert price(unit(entry, "2 x Dispel Scroll")).total == 130
    assert unit(entry, faction="Skaven").design.ignored == (
        "Skaven magic (a common lore stands in)",
    )


@pytest.mark.parametrize(
    ("more", "ignored"), [("", ()), (" So may characters who lead them.", ("Woodsmen (in part)",))]
)
def test_a_habitat_that_covers_characters_too_is_played_in_part(more, ignored):
    design = unit(troops(rule("Woodsmen", f"They cross woods freely.{more}"))).design
    assert (design.record["rules"], design.ignored) == (["Woodsmen"], ignored)


def test_a_spell_that_is_printed_on_a_wizards_group_of_spells_is_named():
    spells = group("Spells", rule("Gloom", "Cast on 5+. It gets dark."), node("Fire"))
    assert unit(lord(node("Level 2", least=1), spells)).design.ignored == ("Gloom",)


@pytest.mark.parametrize("name", ["blood-dragons", "aggro-orks"])
def test_a_real_roster_is_played_whole(name):
    assert ww.check(outside(f"whfb6/rosters/{name}.ros")).coverage.whole >= 0.95
