"""What New Recruit adds to BattleScribe's format. Expected values follow its editor's guide."""

import pytest

from tests.catalogue_xml import (
    army,
    category,
    entry,
    every,
    group,
    limit,
    modifier,
    opened,
    when,
    xml,
)
from warwright.rosters.units import read_catalogues


def weapon(attacks, *inside, type_name="Weapon"):
    cell = "characteristics", f'<characteristic name="A" typeId="a">{attacks}</characteristic>'
    return xml("profile", "profiles", cell, *inside, id="p", name="Arm", typeName=type_name)


def joined(kind, *inside, **more):
    return xml("conditionGroup", "conditionGroups", *inside, type=kind, **more)


def count_of(child):
    return when("atLeast", 3, child)


@pytest.mark.parametrize(
    ("before", "change", "after"),
    [
        ("D6+1", modifier("increment", "a", 2, position=-1), "D6+3"),
        ("D6+1", modifier("increment", "a", 2, position=1), "D8+1"),
        ("D6+1", modifier("increment", "a", 2, position=3), "D6+1"),
        ("-1", modifier("decrement", "a", 1, position=-1), "-2"),
        ("5", modifier("triangular", "a", 2, every(1, "Man", "force")), "11"),
        ("5", modifier("exponent", "a", 2, every(1, "Man", "force")), "20"),
        ("", modifier("replace", "a", "5+"), "5+"),
        ("6+", modifier("replace", "a", "5+"), "6+"),
        ("Heavy", modifier("append", "a", "Heavy", skipIfPresent="Heavy"), "Heavy"),
    ],
)
def test_changes_to_a_characteristic(before, change, after):
    roster, force = army(entry("Man", weapon(before, change)))
    (profile,) = roster.profiles(roster.select(force, "Man", 2))
    assert profile.values == {"A": after}


@pytest.mark.parametrize(
    ("test", "holds"),
    [
        (joined("greater", count_of("Orc"), count_of("Imp")), True),
        (joined("lessOrEqual", count_of("Orc"), count_of("Imp")), False),
        (joined("equal", count_of("any"), joined("add", count_of("Orc"), count_of("Imp"))), False),
        (joined("equal", count_of("Imp"), joined("min", count_of("Orc"), count_of("Imp"))), True),
        (joined("count", count_of("Orc"), count_of("Imp"), max=1), True),
        (joined("count", count_of("Orc"), count_of("Imp"), min=2), False),
    ],
)
def test_groups_that_count_and_compare_three_orcs_and_two_imps(test, holds):
    cheaper = modifier("set", "pts", 1, test)
    roster, force = army(entry("Orc"), entry("Imp"), entry("Lord", cheaper, pts=9))
    for name, number in (("Orc", 3), ("Imp", 2), ("Lord", 1)):
        roster.select(force, name, number)
    assert (roster.points() == 1) is holds


def test_a_local_group_makes_the_third_of_a_unit_dearer():
    inside = when("before", 1, "any", "self"), when("instanceOf", 1, "Ogre", "self")
    third = xml("localConditionGroup", "localConditionGroups", *inside, type="atLeast", value=2)
    roster, force = army(entry("Imp"), entry("Ogre", modifier("set", "pts", 15, third), pts=10))
    units = [roster.select(force, name) for name in ("Imp", "Ogre", "Ogre", "Ogre")]
    assert [roster.points(unit) for unit in units] == [0, 10, 10, 15]


def band(affects, scope="root-entry"):
    axe = entry("Axe", limit("min", 1), weapon(1), category("Rare"))
    club = entry("Club", limit("min", 1), weapon(1))
    potion = entry("Potion", weapon(1), modifier("increment", "a", 1, scope=scope, affects=affects))
    return entry("Band", weapon(1, type_name="Unit"), axe, group("Arms", club), potion, type="unit")


@pytest.mark.parametrize(
    ("affects", "scope", "changed"),
    [
        ("self.entries.recursive.profiles.Weapon", "root-entry", ["Axe", "Club", "Potion"]),
        ("self.entries.profiles.Weapon", "parent", ["Axe", "Potion"]),
        ("self.entries.recursive.Rare.profiles.Weapon", "unit", ["Axe"]),
        ("profiles.Unit", "parent", ["Band"]),
        ("profiles.Weapon", "", ["Potion"]),
        ("self.entries.recursive.profiles.Unit", "force", ["Band", "Band"]),
    ],
)
def test_an_option_changes_the_profiles_that_it_affects(affects, scope, changed):
    roster, force = army(band(affects, scope))
    roster.select(roster.select(force, "Band", 2), "Potion")
    nodes = (node for node in force.walk() for p in roster.profiles(node) if p.values["A"] > "1")
    assert [node.entry.name for node in nodes] == changed


def test_an_importer_sees_what_an_option_affects():
    files = opened(band("self.entries.recursive.profiles.Weapon"))
    (unit,) = read_catalogues(files)[0].entries
    axe, potion, _ = unit.children
    assert (axe.profiles[0].cells["A"], unit.affects(potion, axe)) == ("1", True)
    assert unit.taking(potion).children[0].profiles[0].cells["A"] == "2"


def test_an_importer_sees_what_a_local_group_counts():
    rare = when("instanceOf", 1, "Rare", "self")
    any_rare = xml("localConditionGroup", "localConditionGroups", rare, type="atLeast", value=1)
    axe = entry("Axe", modifier("set", "pts", 9, any_rare), pts=1)
    (unit,) = read_catalogues(opened(entry("Band", axe, entry("Orb", category("Rare")))))[0].entries
    axe, orb = unit.children
    assert (unit.affects(orb, axe), unit.taking(orb).children[0].points) == (True, 9)


def test_a_modifier_of_other_selections_themselves_is_left_out_and_told():
    free = modifier("set", "pts", 0, scope="force", affects="self.entries.recursive")
    roster, force = army(entry("Lord", free, pts=9))
    roster.select(force, "Lord")
    assert roster.points() == 9
    assert "left out a modifier, because it changes other" in roster.catalogue.warnings[0]
