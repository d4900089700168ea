"""What an option does to the rest of its unit."""

from tests.catalogue_xml import entry, group, limit, modifier, opened, when
from warwright.rosters.units import read_catalogues

IF_IRON = when("atLeast", 1, "Iron")


def chief(*inside):
    (catalogue,) = read_catalogues(opened(entry("Chief", entry("Iron"), *inside, type="unit")))
    (unit,) = catalogue.entries
    return unit, {one.name: one for one in unit.walk()}


def test_an_option_gives_up_what_it_forbids():
    mail = entry(
        "Mail",
        limit("min", 1),
        limit("max", 1),
        modifier("set", "min", 0, IF_IRON),
        modifier("set", "max", 0, IF_IRON),
    )
    plate = entry("Plate", limit("min", 0), modifier("set", "min", 1, IF_IRON))
    unit, named = chief(mail, plate)
    assert [one.name for one in unit.children if one.number] == ["Mail"]
    assert [one.name for one in unit.taking(named["Iron"]).children if one.number] == [
        "Iron",
        "Plate",
    ]


def test_a_default_gives_way_to_another_member_of_its_group():
    barred = entry("Mail", limit("max", 1), modifier("set", "max", 0, IF_IRON))
    needed = entry("Plate", limit("min", 0), modifier("set", "min", 1, IF_IRON))
    for members in ((barred, entry("Plate", pts=5)), (entry("Mail"), needed)):
        one = (limit("min", 1), limit("max", 1))
        unit, named = chief(group("Armour", *one, *members, defaultSelectionEntryId="Mail"))
        assert unit.affects(named["Iron"], unit)
        held = [one.name for one in unit.taking(named["Iron"]).walk() if one.number]
        assert held == ["Chief", "Iron", "Armour", "Plate"]


def test_an_option_affects_what_counts_the_one_that_it_replaces():
    race = group("Race", limit("min", 1), limit("max", 1), entry("Common"), entry("Feral", pts=1))
    unit, named = chief(
        race, entry("Boar", modifier("set", "pts", 5, when("atLeast", 1, "Common")))
    )
    assert unit.affects(named["Feral"], named["Boar"])


def test_a_compulsory_choice_stays_if_nothing_can_take_its_place():
    horse = entry("Horse", limit("max", 1), modifier("set", "max", 0, IF_IRON))
    unit, named = chief(group("Mount", limit("min", 1), horse))
    assert "Horse" in [one.name for one in unit.taking(named["Iron"]).walk() if one.number]


def test_what_is_no_longer_compulsory_is_given_up():
    unit, named = chief(entry("Mail", limit("min", 1), modifier("set", "min", 0, IF_IRON)))
    assert [one.name for one in unit.taking(named["Iron"]).children if one.number] == ["Iron"]


def test_an_option_affects_only_what_counts_it():
    boar = entry("Boar", modifier("set", "pts", 55, IF_IRON), pts=40)
    unit, named = chief(group("Mount", boar, entry("Wolf")), entry("Shield"))
    affected = [name for name, one in named.items() if unit.affects(named["Iron"], one)]
    assert sorted(affected) == ["Boar", "Chief", "Mount"]
    assert not unit.affects(named["Shield"], unit)
