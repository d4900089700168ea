"""Rules of a whole army that no unit of its catalogue carries. All the prose here is made up."""

import pytest

import warwright as ww
from tests.catalogue_xml import catalogue_file, xml
from tests.games.t9a.catalogues import body, chief, rule, unit

MIST = "Enemy Wizards cough while the army is on the Battlefield."
UNNAMED = "Army-wide rules of Vampire Covenant"


def shared(name, text):
    return xml("rule", "sharedRules", xml("description", "", ("", text)), id=name, name=name)


def test_they_are_named_once_for_the_army(tmp_path):
    link = xml("infoLink", "infoLinks", id="link", targetId="Thick Hide", type="rule")
    rules = (
        shared("Marsh Mist", MIST),
        shared("Thick Hide", "The model gains +1 Armour."),
        shared("Few Chiefs", "0-2 per Army."),
        rule("Old Feud", text="Choose an enemy unit."),
    )
    (tmp_path / "a.cat").write_bytes(catalogue_file("Marsh", chief(*body(), link), *rules))
    points = xml("costType", "costTypes", id="pts", name="pts")
    core = xml("categoryEntry", "categoryEntries", id="Core", name="Core")
    system = xml("gameSystem", "", points, core, id="game", name="The 9th Age")
    (tmp_path / "a.gst").write_text(system[1])
    army = tmp_path / "fen.toml"
    army.write_text('game = "t9a"\nname = "Fen"\nunits = ["Chief, General", "Chief"]\n')
    coverage = ww.check(army, catalogues=tmp_path).coverage
    names = ["Old Feud (army rule)", "Marsh Mist (army rule)"]
    assert ([each.name for each in coverage.missing], coverage.whole) == (names, 1)
    battle = ww.battle(army, army, catalogues=tmp_path, seed=1, players=("random", "random"))
    assert sum("Marsh Mist" in each for each in battle.rules.ignored) == 2


@pytest.mark.parametrize("faction", ['faction = "VC"', 'faction = "My Crypt"', ""])
def test_an_army_of_built_in_units_is_not_said_to_have_every_rule_played(tmp_path, faction):
    army = tmp_path / "crypt.toml"
    army.write_text(f'game = "t9a"\nname = "Crypt"\n{faction}\nunits = ["20 Zombies"]\n')
    checked = ww.check(army)
    assert [each.name for each in checked.coverage.missing] == [UNNAMED]
    battle = ww.battle(army, army, seed=1, players=("random", "random"))
    assert sum(UNNAMED in each for each in battle.rules.ignored) == 2


def test_an_armys_own_rule_is_not_taken_for_the_librarys_of_that_name():
    written = chief(*body(offence="Zeal"), rule("Zeal", text=MIST))
    assert unit(written).design.ignored == ("Zeal",)


@pytest.mark.parametrize("name", ["Area Attack", "Direct Hit"])
def test_a_catalogues_link_to_a_rule_of_artillery_does_not_spoil_its_unit(name):
    written = chief(*body(offence=name), rule(name))
    assert ww.odds(unit(written), unit(written)).damage.mean > 0


def test_an_army_of_a_rosters_own_profiles_names_its_army_wide_rules(tmp_path):
    cost = xml("cost", "costs", name="pts", typeId="pts", value=100)
    keys = {"id": "Chief", "entryId": "Chief", "name": "Chief", "number": 1, "type": "model"}
    only = xml("selection", "selections", cost, *body(), **keys)
    force = xml("force", "forces", only, name="Army", catalogueName="Vampire Covenant")
    path = tmp_path / "list.ros"
    path.write_text(xml("roster", "", force, name="A", gameSystemName="The 9th Age")[1])
    coverage = ww.check(path).coverage
    assert ([each.name for each in coverage.missing], coverage.whole) == ([UNNAMED], 1)
