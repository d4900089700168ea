"""Army files, and what `check` and `export` do in any game."""

import csv
import io
import json
import tomllib
from dataclasses import replace

import pytest
from pypdf import PdfReader
from python_calamine import CalamineWorkbook

import warwright as ww
from tests.support import EXAMPLES, GAMES, ROOT

HOST = EXAMPLES / "t9a-barrow-host.toml"
RIDERS = tomllib.loads((EXAMPLES / "t9a-grave-riders.toml").read_text())
SAMPLES = ww.units().armies


def army_file(tmp_path, *units, **keys):
    path = tmp_path / "army.json"
    path.write_text(json.dumps({"game": "t9a", "units": units, **keys}))
    return path


@pytest.mark.parametrize("game", GAMES)
def test_each_game_ships_two_legal_armies_that_are_found_by_name(game):
    armies = ww.units(game=game).armies
    assert len(armies) >= 2
    for name in armies:
        checked = ww.check(name.upper())
        assert (checked.legal, checked.game, checked.warnings) == (True, game, ()), name
        assert ww.cost(name).total == checked.total


@pytest.mark.parametrize("ending", ["toml", "json"])
@pytest.mark.parametrize("name", SAMPLES)
def test_a_round_trip_loses_nothing(name, ending, tmp_path):
    once, twice = tmp_path / f"once.{ending}", tmp_path / f"twice.{ending}"
    ww.export(name, once)
    ww.export(once, twice)
    assert ww.check(once) == ww.check(name)
    assert twice.read_text(encoding="utf-8") == once.read_text(encoding="utf-8")


def test_the_keys_of_a_check(run):
    status, out, _ = run("check", HOST, "--limit", "1900", "--json")
    found = json.loads(out)
    assert (status, found["legal"], found["total"], found["unchecked"]) == (1, False, 1995, [])
    assert any("95 over" in problem["message"] for problem in found["problems"])
    assert set(found["problems"][0]) == {"rule", "message"}


@pytest.mark.parametrize(
    ("change", "doubt"),
    [
        ({"stated_total": 2400}, "states 2400 points"),
        ({"faction": "Highborn Elves"}, "which none of its units has"),
        ({"units": {"name": "Zombies", "models": 60, "points": 190}}, "it is 2075"),
    ],
)
def test_a_list_that_may_be_wrong_is_not_called_legal(change, doubt, tmp_path):
    keys = tomllib.loads(HOST.read_text()) | change
    units = tomllib.loads(HOST.read_text())["units"]
    units[3] = change.get("units", units[3])
    army = army_file(tmp_path, *units, **{k: v for k, v in keys.items() if k != "units"})
    assert ww.check(army).legal is None
    assert doubt in exported(army, "md").read_text()


def test_an_understrength_unit_is_not_passed_in_silence(tmp_path):
    units = "Liege-Kavalos, general", "1 Mortek Guard", "Mortek Guard, reinforced"
    checked = ww.check(army_file(tmp_path, *units, game="aos3", limit=1000))
    assert [unit.points for unit in checked.units] == [185, 140, 280]
    assert checked.legal is None
    assert "1 of its 10 models" in " ".join(checked.unchecked)


@pytest.mark.filterwarnings("ignore:Necromancer joins Skeletons")
def test_an_entry_of_an_army_fights_as_its_line_does():
    line = "30 Skeletons, spear, standard, musician, 6 wide"
    expected = ww.fight(line, "Ghouls").outcome
    assert ww.fight(f"{HOST}#skeleton", "Ghouls").outcome == expected
    assert ww.fight("Barrow Host#Skeletons", "Ghouls").outcome == expected
    assert ww.fight(f"20 {HOST}#Skeletons, +1 to hit", "Ghouls").outcome != expected


def test_the_second_entry_of_a_name(tmp_path):
    army = army_file(tmp_path, "20 Zombies", "30 Zombies")
    assert [ww.show(f"{army}#Zombies{n}").models for n in ("", "#1", "#2")] == [20, 20, 30]
    with pytest.raises(ww.InputError, match="only 2"):
        ww.show(f"{army}#Zombies#3")


def test_designs_inside_and_beside_an_army_go_with_its_export(tmp_path):
    (tmp_path / "beside.json").write_text(json.dumps(RIDERS | {"name": "Outriders", "points": 90}))
    spare = RIDERS | {"name": "Spare"}
    army = army_file(
        tmp_path, "Grave Riders", "Outriders", "10 beside.json", designs=[RIDERS, spare]
    )
    (tmp_path / "far").mkdir()
    ww.export(army, tmp_path / "far" / "sent.toml")
    assert [unit.points for unit in ww.load(tmp_path / "far" / "sent.toml").units] == [160, 90, 180]
    assert ww.cost("Spare", designs=tmp_path / "far" / "sent.toml").total == 160


@pytest.mark.parametrize(
    ("units", "keys", "message"),
    [
        (
            ["Ghouls", "20 Zombees"],
            {},
            'unit 2: there is no unit "Zombees". Did you mean "Zombies"',
        ),
        (["Ghouls, speer"], {}, "unit 1: "),
        (["Necromancer, joins Zombies"], {}, 'no "Zombies" to join'),
        (["Ghouls"], {"limt": 2000}, 'Did you mean "limit"'),
        (["Mortek Guard"], {}, "the game is t9a"),
        (["army.json#Ghouls"], {}, "circle"),
        ([7], {}, "not a list of unit lines"),
    ],
)
def test_a_mistake_in_an_army_file_gets_its_place(units, keys, message, tmp_path):
    army = army_file(tmp_path, *units, **keys)
    with pytest.raises(ww.InputError) as caught:
        ww.check(army)
    assert str(caught.value).startswith(str(army))
    assert message in str(caught.value)


NAMES = ["=1+1", "<b>x</b>", "#text(red)[x] *y* $z$", "3rd Foot, & (Horse)", 'a"\\b\x1b']


@pytest.fixture
def odd_army(tmp_path):
    designs = [RIDERS | {"name": name} for name in NAMES]
    units = [{"name": name, "points": 160, "design": name} for name in NAMES]
    return army_file(tmp_path, *units, name="=2+2", designs=designs)


def exported(army, ending):
    ww.export(army, army.with_name(f"out.{ending}"))
    return army.with_name(f"out.{ending}")


def test_odd_names_survive_our_own_file(odd_army, tmp_path):
    assert [unit.name for unit in ww.load(exported(odd_army, "toml")).units] == NAMES
    lines = ["=1+1", "b x b", "text red x y z", "5 3rd Foot Horse", "a b"]
    army = army_file(tmp_path, *lines, designs=[RIDERS | {"name": name} for name in NAMES])
    ww.export(army, tmp_path / "lines.toml")
    assert [unit.name for unit in ww.load(tmp_path / "lines.toml").units] == NAMES


def test_a_name_stays_text_in_a_sheet(odd_army):
    text = exported(odd_army, "csv").read_text(encoding="utf-8-sig")
    assert [row[0] for row in csv.reader(io.StringIO(text))][1:3] == ["'=1+1", "<b>x</b>"]
    rows = (
        CalamineWorkbook.from_path(exported(odd_army, "xlsx"))
        .get_sheet_by_index(0, load_merged_cells=False)
        .to_python()
    )
    assert [row[:3] for row in rows[1:3]] == [["=1+1", 5, 160], ["<b>x</b>", 5, 160]]


@pytest.mark.parametrize("ending", ["html", "md"])
def test_a_name_stays_text_in_markup(odd_army, ending):
    text = exported(odd_army, ending).read_text(encoding="utf-8")
    assert "&lt;b&gt;x&lt;/b&gt;" in text
    assert "<b>x</b>" not in text
    assert "\x1b" not in text


def test_a_name_stays_text_in_a_pdf(odd_army):
    text = "".join(page.extract_text() for page in PdfReader(exported(odd_army, "pdf")).pages)
    for name in ("=2+2", *NAMES[:4]):
        assert name in text


@pytest.mark.parametrize("game", GAMES)
def test_a_printed_roster_has_a_card_for_each_unit(game, tmp_path):
    name = ww.units(game=game).armies[0]
    ww.export(name, tmp_path / "roster.pdf")
    text = " ".join(page.extract_text() for page in PdfReader(tmp_path / "roster.pdf").pages)
    lines = {unit.line for unit in ww.check(name).units if unit.line}
    assert text.count("Source") >= len(lines)
    assert "The list is legal." in text


def test_forum_text_has_each_unit_and_the_verdict(tmp_path):
    ww.export(HOST, tmp_path / "list.txt")
    text = (tmp_path / "list.txt").read_text()
    assert "330 - 10 Barrow Knights, standard, musician\n" in text
    assert "1,995 of 2,000 points. The list is legal.\n" in text


def test_an_export_does_not_write_over_a_file_unasked(run, tmp_path):
    out = tmp_path / "list.md"
    out.write_text("mine")
    assert (run("export", HOST, "-o", out).status, out.read_text()) == (2, "mine")
    assert run("export", HOST, "-o", out, "--force").status == 0
    assert run("export", HOST, "-o", tmp_path / "list.doc").status == 2


def test_what_load_returns_stands_for_its_file():
    assert replace(ww.check(ww.load(HOST)), name="") == replace(ww.check(HOST), name="")
    assert ww.cost(ww.load(HOST)).total == 1995


def test_no_sample_army_has_a_unit_s_name():
    assert not {unit.name for unit in ww.units().units} & set(SAMPLES)
    assert len(SAMPLES) == len(set(SAMPLES)) == len(list(ROOT.glob("src/**/armies/*.toml")))
