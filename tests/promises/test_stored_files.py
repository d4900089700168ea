"""What users stored with a release opens whole in every later one. Never edit these samples."""

import json
import tomllib
from pathlib import Path

import pytest

import warwright as ww
from tests.support import GAMES

STORED = Path(__file__).with_name("format-1")

pytestmark = pytest.mark.filterwarnings("error::warwright.InputWarning")


def keys_of(path):
    return tomllib.loads(path.read_text(encoding="utf-8"))


def each_in(folder):
    return pytest.mark.parametrize(
        "path", sorted((STORED / folder).iterdir()), ids=lambda p: p.name
    )


@each_in("units")
def test_a_unit_file_keeps_every_key_and_fights(path):
    stored, shown = keys_of(path), ww.show(str(path))
    assert tomllib.loads(shown.toml) == stored
    assert ww.odds(str(path), str(path)).names.a == stored["name"]


@each_in("armies")
def test_an_army_file_keeps_every_unit(path):
    stored, army = keys_of(path), ww.load(path)
    assert (army.name, army.limit, army.warnings) == (stored["name"], stored["limit"], ())
    assert len(army.units) == len(stored["units"]) + str(stored["units"]).count("with (")
    assert [unit.cannot_fight for unit in army.units] == [None] * len(army.units)


@pytest.mark.parametrize("game", GAMES)
def test_every_setting_and_table_of_a_house_file_is_still_known(game):
    unit = str(next((STORED / "units").glob(f"{game}-*")))
    house = STORED / "houses" / f"{game}.toml"
    assert len(keys_of(house)) > 2
    assert ww.cost(unit, house=house).total > 0


def test_a_scenario_file_is_played():
    scenario = STORED / "scenario.toml"
    army = STORED / "armies" / "arcana-patrol.toml"
    ground = ww.battle(army, army, seed=1, scenario=scenario, players=("random", "random")).scenario
    assert (ground.name, ground.width, ground.turns) == ("The Marsh", 72, 1)


def test_a_kept_catalogue_gives_its_units(monkeypatch):
    monkeypatch.setenv("WARWRIGHT_HOME", str(STORED / "home"))
    assert ww.cost("12 Fen Watch").total == 72
    with pytest.raises(ww.InputError, match="no crew"):
        ww.unit("Fenfolk#Eel Cart")


def test_a_catalogue_kept_with_its_xml_is_run(monkeypatch):
    monkeypatch.setenv("WARWRIGHT_HOME", str(STORED.with_name("format-1-with-xml")))
    assert ww.catalogues().warnings == ()
    # Only the XML says that shields cost 10 for each full five models.
    priced = ww.cost("15 Levy, shield")
    assert (priced.total, priced.warnings) == (75 + 30, ())


def test_a_battle_log_keeps_every_event():
    path = STORED / "log.json"
    assert ww.to_json(ww.replay(path)) == json.loads(path.read_text(encoding="utf-8"))


def test_an_army_that_names_its_designs_by_their_files():
    army = ww.load(STORED.with_name("format-1-by-file") / "host.toml")
    units = [(unit.name, unit.points) for unit in army.units]
    assert (units, army.warnings) == ([("Fen Levy", 50), ("Fen Levy", 100), ("Captain", 50)], ())
