"""The XML that is kept with a catalogue, and the catalogues that an earlier release kept."""

import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from filelock import FileLock

import warwright as ww
from tests.support import ROOT, outside
from tests.test_kept_catalogues import FILES, SYSTEM, catalogue
from warwright.library import stored_catalogues
from warwright.rosters.units import usual_roster

FENS = {"Fen King": 95, "Fen Hag": 95, "Fen Eel": 95}


@pytest.fixture
def imported(tmp_path):
    """Imports some files, and then deletes them, so that only what was kept can be used."""

    def imported(files=FILES):
        (folder := tmp_path / os.urandom(4).hex()).mkdir()
        for name, text in files.items():
            (folder / name).write_text(text)
        result = ww.load(folder)
        shutil.rmtree(folder)
        return result

    return imported


def home():
    return Path(os.environ["WARWRIGHT_HOME"], "catalogues")


def sources():
    return sorted((home() / "sources").iterdir())


def engine_prices(picks):
    found = []
    for pick in picks:
        roster, force = usual_roster(pick.entry.catalogue())
        unit = roster.select(force, pick.entry.path)
        roster.complete(unit)
        found.append((pick.name, unit.entry.name, roster.points(unit)))
    return found


def kept_picks():
    return [pick for army in stored_catalogues.stored() for pick in army.picks]


def kept_prices():
    found = engine_prices(kept_picks())
    assert [name for name, _, _ in found] == [entry for _, entry, _ in found]
    return {name: points for name, _, points in found}


def test_each_kept_unit_leads_to_its_own_entry(imported):
    # The first cannot fight, so it is kept in another table than the rest.
    fens = catalogue("Fens", ["Fen Cart", "Fen King"], ["Fens - Data"])
    fens = fens.replace('typeName="Weapon"', 'typeName="Lore"', 1).replace('"95"', '"40"', 1)
    assert imported(FILES | {"Fens.cat": fens}).units[0].cannot_fight
    assert kept_prices() == FENS | {"Fen Cart": 40}


def test_factions_share_their_game_system(imported):
    imported()
    imported({"h.cat": catalogue("Hills", ["Hill Giant"]), "g.gst": SYSTEM})
    assert len(sources()) == 4


def test_a_trimmed_library_still_leads_to_its_entries(imported):
    allies = catalogue("Allies", ["Fen Hag", "Hill Giant"], library=True).replace('"95"', '"7"', 1)
    imported({"a.cat": allies, "g.gst": SYSTEM})
    assert kept_prices() == {"Fen Hag": 7, "Hill Giant": 95}
    fens = catalogue("Fens", ["Fen Hag"], ["Allies"]).replace('Entries="true"', 'Entries="false"')
    imported({"f.cat": fens, "a.cat": allies, "g.gst": SYSTEM})
    assert kept_prices() == {"Fen Hag": 95, "Hill Giant": 95}


def test_what_is_set_aside_keeps_its_xml_until_it_is_deleted(imported):
    imported()
    aside = ww.remove_catalogue("Fens").set_aside
    assert (ww.load(aside).warnings, kept_prices()) == ((), FENS)
    # Only the army's limits change, and no unit does.
    limited = SYSTEM.replace("/>", "><forceEntries/></gameSystem>")
    (aside,) = imported(FILES | {"game.gst": limited}).set_aside
    assert len(sources()) == 4
    Path(aside).unlink()
    (mine := home() / "sources" / "mine.xml").write_text("<notes/>")
    imported(FILES | {"game.gst": limited})
    assert (len(sources()), mine.exists(), kept_prices()) == (3 + 1, True, FENS)


def test_a_damaged_file_keeps_its_xml(imported):
    (path,) = map(Path, imported().kept)
    path.write_text(path.read_text()[:-1])
    imported({"h.cat": catalogue("Hills", ["Hill Giant"]), "g.gst": SYSTEM})
    assert len(sources()) == 4


def test_a_backup_brings_its_xml_along(imported, tmp_path):
    imported()
    name = Path(ww.remove_catalogue("Fens").set_aside).name
    backup = Path(shutil.move(home(), tmp_path / "backup"))
    assert (ww.load(backup / "earlier" / name).warnings, kept_prices()) == ((), FENS)


@pytest.mark.parametrize(
    "harm", [Path.unlink, lambda path: path.write_text(path.read_text().replace('"95"', '"9"'))]
)
def test_lost_xml_is_told_and_importing_again_mends_it(imported, harm):
    imported()
    harm(next(path for path in sources() if "Fen Hag" in path.read_text()))
    (warning,) = ww.catalogues().warnings
    assert warning.endswith("is missing or damaged. Import the catalogue again.")
    with pytest.raises(ww.InputError, match="Fens: its kept XML"):
        kept_prices()
    assert ww.cost("Fen Hag").total == 95
    imported()
    assert (ww.catalogues().warnings, kept_prices()) == ((), FENS)


def test_imports_at_the_same_time_lose_nothing(imported):
    def one(n):
        imported({"a.cat": catalogue(f"Army {n}", [f"Unit {n}"]), "g.gst": SYSTEM})

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(one, range(8)))
    assert kept_prices() == {f"Unit {n}": 95 for n in range(8)}


def test_an_import_does_not_wait_for_ever(imported, monkeypatch):
    imported()
    monkeypatch.setattr(stored_catalogues, "_LONGEST_WAIT", 0)
    with FileLock(home() / ".lock"), pytest.raises(ww.InputError, match="by another run"):
        imported()


def test_a_catalogue_is_opened_once_for_many_commands(imported):
    imported()
    assert kept_picks()[0].entry.catalogue() is kept_picks()[1].entry.catalogue()


@pytest.mark.parametrize(
    "command",
    [
        ["catalogues"],
        ["show", "Fen Watch"],
        ["cost", "Fen Watch"],
        ["cost", "army.json"],
        ["odds", "Halberdiers", "Fen Watch"],
        ["fight", "Fen Watch", "Halberdiers"],
        ["chance", "charge", "Fen Watch", "--distance", "7"],
        ["matrix", "Fen Watch", "Halberdiers"],
        ["balance", "Fen Watch", "--against", "Halberdiers"],
        ["check", "army.json"],
        ["import", "army.json"],
        ["battle", "army.json", "army.json", "--games", "1", "--seed", "1"],
    ],
    ids=" ".join,
)
def test_a_unit_that_an_earlier_release_read_says_to_import_it_again(
    run, command, tmp_path, monkeypatch
):
    monkeypatch.setenv("WARWRIGHT_HOME", str(ROOT / "tests/promises/format-1/home"))
    monkeypatch.chdir(tmp_path)
    Path("army.json").write_text(json.dumps({"game": "whfb6", "units": ["Fen Watch"] * 2}))
    _, out, err = run(*command)
    assert "Import its catalogue again" in " ".join((out + err).split())


@pytest.mark.slow
@pytest.mark.parametrize(
    "folder", ["aos3/catalogues", "t9a/catalogues-2e-2022", "whfb6/catalogues"]
)
def test_real_units_cost_the_same_from_their_kept_xml(folder):
    fresh = engine_prices(ww.load(outside(folder))._army.picks)
    assert sorted(engine_prices(kept_picks())) == sorted(fresh)
