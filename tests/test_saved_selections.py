"""Lists that keep their exact selections from a catalogue."""

import pytest

import warwright as ww
from tests.listed_catalogue import MARSH, written
from tests.support import outside
from warwright.library.armies.saved import army_from_roster, catalogue_of, roster_from_army
from warwright.library.library import Library
from warwright.rosters.roster import Roster


@pytest.fixture
def library(tmp_path):
    return Library(catalogues=written(tmp_path, *MARSH))


@pytest.fixture
def roster(library):
    roster = Roster(library.given[0].picks[0].entry.catalogue(), "Reeds")
    roster.set_points_limit(500)
    force = roster.add_force("Army")
    levy = roster.select(force, "Levy")
    roster.set_number(levy.selections[0], 12)
    roster.select(levy, "Shield")
    roster.select(force, "Fog")
    roster.select(roster.add_force("Allies", parent=force), "Chief")
    return roster


def tree(node):
    return node.entry.name, node.number, sorted(map(tree, node.selections + node.forces))


def saved(roster, library, path):
    ww.export(army_from_roster(roster, library).army, path)
    return path


@pytest.mark.parametrize("ending", ["toml", "json"])
def test_a_roster_is_saved_as_an_army_file_and_selected_again(roster, library, tmp_path, ending):
    army = library.army(str(saved(roster, library, tmp_path / f"reeds.{ending}")))
    assert [(pick.name, pick.points) for pick in army.picks] == [("Levy", 80), ("Chief", 50)]
    again = roster_from_army(army, library)
    assert [tree(force) for force in again.roster.forces] == [tree(roster.forces[0])]
    assert [node.entry.name for node in again.nodes] == ["Levy", "Chief"]
    assert (again.roster.cost_limits, again.left_out) == ({"pts": 500}, ())


def test_what_the_catalogue_no_longer_offers_is_named(roster, library, tmp_path):
    path = saved(roster, library, tmp_path / "reeds.toml")
    path.write_text(path.read_text().replace('entry = "Shield"', 'entry = "gone"'))
    again = roster_from_army(library.army(str(path)), library)
    assert again.left_out == ('Levy does not offer "Shield".',)


def test_without_its_catalogue_the_army_opens_and_cannot_be_selected(roster, library, tmp_path):
    army = Library().army(str(saved(roster, library, tmp_path / "reeds.toml")))
    assert catalogue_of(army.forces[0], army.game, Library()) is None
    with pytest.raises(ww.InputError, match='needs the catalogue "Marsh"'):
        roster_from_army(army, Library())


@pytest.mark.slow
def test_a_real_roster_has_the_prices_that_it_was_saved_with():
    library = Library(catalogues=outside("whfb6/catalogues/Orcs and Goblins.cat"))
    army, roster, nodes, left_out = roster_from_army(
        library.army(str(outside("whfb6/rosters/aggro-orks.ros"))), library
    )
    assert (roster.points(), left_out) == (2000, ())
    assert [roster.points(node) for node in nodes] == [pick.points for pick in army.picks]
