"""Which design a name finds: a user's own, a broken one, or the library's."""

import json
import tomllib
import warnings

import pytest

import warwright as ww
from tests.support import EXAMPLES, GAMES

HOST = (EXAMPLES / "t9a-barrow-host.toml").read_text()
KNIGHTS = ww.show("Barrow Knights").toml.replace("points = 150", "points = 20")


@pytest.fixture
def host(tmp_path):
    (tmp_path / "host.toml").write_text(HOST)
    return tmp_path / "host.toml"


def own_knights(host, *change):
    assert not change or change[0] in KNIGHTS
    path = host.with_name("my-knights.toml")
    path.write_text(KNIGHTS.replace(*change) if change else KNIGHTS)
    return path


@pytest.mark.parametrize(
    ("right", "wrong", "told"),
    [
        ('"25x50"', "25x50", "base = 25x50"),
        ('name = "Barrow Knights"', "name = Barrow Knights", "name = Barrow Knights"),
        ('"Barrow Knights"\n', "\u201cBarrow Knights\u201d\n", "curly quotes"),
        ('game = "t9a"', 'game = "t9z"', "t9z"),
        ("format = 1", "format = 9", "format 9"),
        ("\nstats = {Cha", "\nstat = {Cha", "has no stats"),
    ],
)
def test_a_broken_design_beside_an_army_is_reported_and_not_replaced(right, wrong, told, host, run):
    own_knights(host, right, wrong)
    status, out, err = run("check", host)
    assert (status, out) == (2, "")
    assert "my-knights.toml" in err
    assert told in err


def test_a_broken_file_that_no_line_names_stops_nothing(host):
    own_knights(host, 'name = "Barrow Knights"', "name = Barrow Squires")
    host.with_name("other.toml").write_text('name = "Barrow Knights"\nunits = [')
    host.with_name("zombies.json").write_text(json.dumps(ww.to_json(ww.show("t9a:zombies"))))
    host.with_name("ghouls.json").write_text("[]")
    assert ww.check(host).total == 1995


def test_an_army_says_if_a_design_may_have_lost_its_name_to_the_library(host):
    own_knights(host, '"Barrow Knights"\n', '"Pale Riders"\n').rename(
        host.with_name("barrow-knights.toml")
    )
    (warning,) = ww.check(host).warnings
    assert "If you mean your Pale Riders, write barrow-knights.toml" in warning


def test_an_army_says_where_a_design_takes_a_library_units_place(host, run):
    own_knights(host)
    checked = ww.check(host)
    # The first five knights cost 20 where the library's cost 150.
    assert checked.total == 1995 - 130
    (warning,) = checked.warnings
    assert "Barrow Knights" in warning
    assert "my-knights.toml" in warning
    assert "t9a:barrow-knights" in warning
    for command in (
        ("check",),
        ("cost",),
        ("battle", host, "--seed", 1, "--players", "random", "random"),
    ):
        ran = run(command[0], host, *command[1:])
        assert "my-knights.toml" in ran.out + ran.err


@pytest.mark.parametrize("line", ["Barrow Knights", "20 Skeletons & Barrow Knights"])
def test_a_unit_line_says_so_too(line, host):
    with pytest.warns(ww.InputWarning, match="my-knights.toml, in place of the library's"):
        ww.odds(line, "Ghouls", designs=own_knights(host))


def test_a_file_or_an_id_takes_nobodys_place(host):
    path = own_knights(host)
    with warnings.catch_warnings(action="error"):
        prices = ww.cost(path, "t9a:barrow-knights", designs=path).units
    assert [price.total for price in prices] == [20, 150]


@pytest.mark.parametrize("game", GAMES)
def test_no_design_changes_a_sample_army(game, tmp_path):
    name = ww.units(game=game).armies[0]
    before = ww.check(name)
    other = ww.show(ww.units(game=game).units[0].id).toml
    keys = tomllib.loads(other)
    for number, unit in enumerate(before.units):
        text = other.replace(f'name = "{keys["name"]}"', f'name = "{unit.name}"', 1)
        (tmp_path / f"{number}.toml").write_text(text)
    assert ww.check(name, designs=tmp_path) == before
    # Nor does it change a copy that is exported into their folder.
    ww.export(name, tmp_path / "copy.toml", designs=tmp_path)
    assert ww.check(tmp_path / "copy.toml").total == before.total


def test_an_export_keeps_a_library_unit_and_its_namesake_apart(host):
    own_knights(host)
    units = '["t9a:barrow-knights", "my-knights.toml", "Barrow King, steed, joins my-knights.toml"]'
    host.write_text(f'game = "t9a"\nunits = {units}')
    (sent := host.with_name("far")).mkdir()
    ww.export(host, sent / "host.toml")
    assert [unit.points for unit in ww.load(sent / "host.toml").units[:2]] == [150, 20]
    assert "joins Barrow Knights#2" in (sent / "host.toml").read_text()


@pytest.mark.parametrize("name", ['""', '"  "'])
def test_an_army_with_an_empty_name_takes_its_files(name, host, run):
    host.write_text(HOST.replace('"Barrow Host"', name))
    assert run("check", host).out.startswith("host is legal")


def test_a_design_with_an_empty_name_takes_its_files_or_is_refused(host):
    assert ww.show(str(own_knights(host, '"Barrow Knights"\n', '""\n'))).name == "my-knights"
    host.write_text('game = "t9a"\nunits = []\n[[designs]]\nname = ""\n')
    with pytest.raises(ww.InputError, match="design 1: name is empty"):
        ww.check(host)


def test_an_entry_that_fights_without_its_character_says_so():
    with pytest.warns(ww.InputWarning, match=r"add with \(Barrow Host#Barrow King\)"):
        ww.unit("Barrow Host#Barrow Knights")
    with warnings.catch_warnings(action="error"):
        whole = ww.unit("Barrow Host#Barrow Knights, with (Barrow Host#Barrow King)")
    assert [each.name for each in whole.joined] == ["Barrow King"]
