"""The roster engine on small catalogues. Expected values are worked out from the XML."""

from fractions import Fraction

import pytest

from tests.catalogue_xml import (
    army,
    catalogue_file,
    category,
    entry,
    every,
    group,
    limit,
    link,
    modifier,
    opened,
    shared,
    when,
    xml,
)
from warwright.core.errors import InputError
from warwright.rosters.reading.catalogues import CatalogueSet
from warwright.rosters.roster import Roster


def held(node):
    return {child.entry.name: child.number for child in node.selections}


def messages(roster):
    return [str(error) for error in roster.errors()]


def levy(*inside):
    models = entry("Man", limit("min", 10), limit("max", 20), pts=5, type="model")
    return entry("Levy", models, *inside, type="unit")


def test_a_unit_comes_with_its_minimums_and_defaults():
    weapons = group(
        "Weapon", limit("min", 1), entry("Club"), entry("Axe", pts=3), defaultSelectionEntryId="Axe"
    )
    secret = entry("Secret", limit("min", 1), hidden="true")
    roster, force = army(levy(weapons, secret, entry("Flag", pts=9)))
    unit = roster.select(force, "Levy")
    assert held(unit) == {"Man": 10, "Axe": 1}
    assert (roster.costs(), messages(roster)) == ({"pts": 53}, [])


def test_a_compulsory_group_with_no_default_is_an_error_until_completed():
    roster, force = army(levy(group("Arms", limit("min", 1), entry("Axe", pts=3), entry("Club"))))
    unit = roster.select(force, "Levy")
    assert messages(roster) == ["Levy must have 1 more selection of Arms (minimum 1)."]
    roster.complete(unit)
    assert (held(unit), messages(roster)) == ({"Man": 10, "Club": 1}, [])


def test_a_minimum_may_depend_on_a_later_entry():
    pikes = entry("Pike", limit("min", 0), modifier("increment", "min", 1, every(1, "Man")))
    roster, force = army(entry("Levy", pikes, entry("Man", limit("min", 10))))
    assert held(roster.select(force, "Levy")) == {"Man": 10, "Pike": 10}


@pytest.mark.parametrize(
    ("change", "price"),
    [
        (modifier("increment", "pts", 10, when("atLeast", 12, "model")), 15),
        (modifier("increment", "pts", 10, when("greaterThan", 12, "model")), 5),
        (modifier("increment", "pts", 10, every(5, "Man")), 25),
        (modifier("increment", "pts", 10, every(5, "Man", roundUp="true")), 35),
        (modifier("decrement", "pts", "0.1", every(4, "Man")), Fraction("4.7")),
        (modifier("multiply", "pts", 2), 10),
        (modifier("divide", "pts", 2), Fraction(5, 2)),
        (modifier("set", "pts", 1, when("instanceOf", 0, "Army", "force")), 1),
        (modifier("set", "pts", 1, when("notInstanceOf", 0, "Levy", "ancestor")), 5),
        (modifier("set", "pts", 1, when("equalTo", 60, "Man", "Levy", field="pts")), 1),
        (
            xml(
                "modifierGroup", "modifierGroups", every(1, "Man"), modifier("increment", "pts", 2)
            ),
            29,
        ),
    ],
)
def test_modifiers_of_a_price_with_twelve_models(change, price):
    roster, force = army(levy(entry("Shield", change, pts=5)))
    unit = roster.select(force, "Levy")
    roster.set_number(unit.selections[0], 12)
    assert roster.price(unit, "Shield") == {"pts": price}
    assert roster.costs(roster.select(unit, "Shield")) == {"pts": price}


def test_collective_equipment_goes_by_the_model():
    knife = entry("Knife", limit("max", 2), collective="true", pts=1)
    roster, force = army(entry("Gang", entry("Thug", limit("min", 3), knife)))
    (thugs,) = roster.select(force, "Gang").selections
    knives = roster.select(thugs, "Knife", 2)
    roster.set_number(thugs, 4)
    assert (knives.number, roster.costs(), messages(roster)) == (8, {"pts": 8}, [])
    roster.select(thugs, "Knife")
    assert messages(roster) == ["Thug has 1 too many selections of Knife (maximum 2 each)."]
    roster.deselect(knives)
    assert knives.number == 8


def test_models_with_options_of_their_own_are_separate():
    roster, force = army(entry("Gang", entry("Thug", limit("min", 3), entry("Hat"))))
    assert [thug.number for thug in roster.select(force, "Gang").selections] == [1, 1, 1]


@pytest.mark.parametrize(("is_shared", "errors"), [("true", 1), ("false", 0)])
def test_a_shared_limit_counts_across_links(is_shared, errors):
    relic = shared("Relic", limit("max", 1, "roster", shared=is_shared))
    roster, force = army(
        relic, entry("Lord", link("a", "Relic")), entry("Mage", link("b", "Relic"))
    )
    assert roster.select(roster.select(force, "Lord"), "Relic").entry.path == "a::Relic"
    mage = roster.select(force, "Mage")
    assert roster.options(mage)[0].maximum == 1 - errors
    roster.select(mage, "Relic")
    assert len(roster.errors()) == errors


def test_options_are_live():
    hide = modifier("set", "hidden", "true", when("lessThan", 15, "Man"))
    items = group("Items", limit("max", 50, field="pts"), entry("Orb", pts=30))
    roster, force = army(levy(entry("Flag", hide, pts=9), items))
    unit = roster.select(force, "Levy")
    men, items = roster.options(unit)
    assert (men.selected, men.minimum, men.maximum, men.costs) == (10, 10, 20, {"pts": 5})
    assert (items.cost_limits, items.members[0].name) == ({"pts": 50}, "Orb")
    roster.select(unit, "Flag")
    roster.select(unit, "Orb", 2)
    assert [(e.kind, e.allowed, e.actual) for e in roster.errors()] == [
        ("maximum", 50, 60),
        ("hidden", None, None),
    ]
    roster.set_number(unit.selections[0], 15)
    assert not roster.options(unit)[1].hidden


def test_categories_and_a_share_of_the_cost_limit():
    quarter = limit("min", 25, "roster", "limit::pts", percentValue="true")
    made_core = modifier("set-primary", "category", "Core", when("atLeast", 1, "Chief", "force"))
    roster, force = army(
        levy(category("Rare"), made_core),
        entry("Chief", pts=151),
        force=[category("Core", quarter)],
    )
    roster.set_cost_limit("pts", 200)
    unit = roster.select(force, "Levy")
    assert messages(roster) == ["The roster must have 50 more gold of Core (minimum 50)."]
    roster.select(force, "Chief")
    assert roster.primary_category(unit) == "Core"
    assert messages(roster) == ["The roster is 1 gold over its limit of 200."]


@pytest.mark.parametrize(("child_forces", "errors"), [("true", 1), ("false", 0)])
def test_child_forces_count_only_when_asked_for(child_forces, errors):
    roster, force = army(entry("Ogre", limit("max", 1, "force", includeChildForces=child_forces)))
    roster.select(force, "Ogre")
    roster.select(roster.add_force("Allies", parent=force), "Ogre")
    assert len(roster.errors()) == errors


def test_a_linked_profile_is_modified():
    cell = "characteristics", '<characteristic name="A" typeId="a">2</characteristic>'
    profile = xml("profile", "sharedProfiles", cell, id="p", name="Chief")
    changes = modifier("increment", "a", 1), modifier("append", "name", "(Big)")
    roster, force = army(
        profile, entry("Chief", xml("infoLink", "infoLinks", *changes, targetId="p"))
    )
    (found,) = roster.profiles(roster.select(force, "Chief"))
    assert (found.name, found.values) == ("Chief (Big)", {"A": "3"})


@pytest.mark.parametrize(("imports", "names"), [("true", ["Ogre"]), ("false", [])])
def test_a_library_gives_its_root_entries_if_asked(imports, names):
    library = catalogue_file("Hills", entry("Ogre"), entry("Troll", import_="false"))
    uses = xml("catalogueLink", "catalogueLinks", targetId="Hills", importRootEntries=imports)
    roster, force = army(uses, libraries={"b.cat": library})
    assert [option.name for option in roster.options(force)] == names


def test_a_catalogue_with_no_game_system_can_be_used():
    files = CatalogueSet({"a.cat": catalogue_file("Marsh", levy())})
    roster = Roster(files.catalogues[0])
    assert held(roster.select(roster.add_force("Marsh"), "Levy")) == {"Man": 10}
    assert "needs the game system" in files.warnings[0]


def test_a_copy_is_independent():
    roster, force = army(levy())
    (men,) = roster.select(force, "Levy").selections
    twin = roster.copy()
    twin.set_number(twin.node(men.id), 20)
    assert (roster.costs(), twin.costs()) == ({"pts": 50}, {"pts": 100})
    with pytest.raises(InputError, match="not in this roster"):
        twin.remove(men)


def test_modifiers_in_a_circle_are_one_error_and_are_not_applied():
    def dearer_by(other):
        return modifier("increment", "pts", 1, every(1, other, field="pts"))

    roster, force = army(entry("A", dearer_by("B"), pts=10), entry("B", dearer_by("A"), pts=20))
    for name in "ABAB":
        roster.select(force, name)
    assert roster.costs() == {"pts": 60}
    (error,) = messages(roster)
    assert error.startswith('Modifiers of "A" and "B" feed each other in a circle')


def test_a_long_circle_is_refused():
    def dearer(n):
        return modifier("increment", "pts", 1, every(1, f"e{(n + 1) % 200}", field="pts"))

    roster, _ = army(*(entry(f"e{n}", limit("min", 1), dearer(n)) for n in range(200)))
    with pytest.raises(InputError, match="circle"):
        roster.costs()


def test_bad_links_and_unknown_modifiers_warn():
    files = opened(
        shared("Doll", link("again", "Doll", limit("min", 1)), link("lost", "nowhere")),
        link("top", "Doll", modifier("shuffle", "name", 1)),
        link("self", "self"),
    )
    roster = Roster(files.catalogues[0])
    doll = roster.select(roster.add_force("Army"), "Doll")
    assert (roster.name(doll), doll.selections, roster.errors()) == ("Doll", [], [])
    for words in ('no target ("nowhere" and "self")', "inside itself", '"shuffle"'):
        assert any(words in warning for warning in files.warnings)


def chain_of_groups(length, links):
    inside = [[link(f"l{n}-{k}", f"g{n + 1}") for k in range(links)] for n in range(length)]
    inside.append([entry("End", limit("min", 0), modifier("set", "min", 0))])
    return [
        group(f"g{n}", *one, section="sharedSelectionEntryGroups") for n, one in enumerate(inside)
    ]


@pytest.mark.parametrize(
    ("shared_parts", "inside", "words"),
    [
        (chain_of_groups(500, 1), link("l", "g0"), "40 deep"),
        (chain_of_groups(10, 10), link("l", "g0"), "100,000 parts"),
        ([], entry("Man", limit("min", 10**9)), "would number over"),
        ([], entry("Man", limit("min", 10**9), entry("Hat")), "10,000 selections"),
    ],
)
def test_a_unit_past_the_limits_is_refused_and_not_added(shared_parts, inside, words):
    roster, force = army(*shared_parts, entry("Horde", inside))
    with pytest.raises(InputError, match=words):
        roster.select(force, "Horde")
    assert force.selections == []


@pytest.mark.parametrize(("kind", "field"), [("multiply", "pts"), ("append", "name")])
def test_a_runaway_repeat_is_refused(kind, field):
    roster, force = army(entry("A", modifier(kind, field, 9, every("0.000001", "A")), pts=1))
    roster.select(force, "A")
    with pytest.raises(InputError, match="too large"):
        roster.options(force)


def test_a_choice_that_raises_its_groups_limit_replaces_nothing():
    with_shield = modifier("increment", "max", 1, when("atLeast", 1, "Shield"))
    armour = group("Armour", limit("max", 1), with_shield, *map(entry, ("Mail", "Plate", "Shield")))
    roster, force = army(entry("Captain", armour))
    captain = roster.select(force, "Captain")
    for name in ("Mail", "Shield", "Plate"):
        roster.choose(captain, name)
    assert [one.entry.name for one in captain.selections] == ["Shield", "Plate"]
