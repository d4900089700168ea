"""The commands as typed: output, JSON keys, pages and exit status."""

import json
import os
import re
import subprocess
import sys

import pytest

import warwright as ww
from tests.support import EXAMPLES, GAMES, exactly

MAIN_JOB = (
    "fight",
    "5 Barrow Knights, standard",
    "20 State Infantry, spear, standard",
    "--charge",
    "a",
)
NOTES = {"assumptions", "rules"}


def test_a_fight_gives_the_answer_then_bars_then_the_rules(run):
    status, out, err = run(*MAIN_JOB, "--verbose")
    assert (status, err) == (0, "")
    assert out.startswith("The odds favour State Infantry: 84.4% against 15.6% for Barrow Knights")
    assert out.index("\u2588") < out.index("Applied: ") < out.index("Data: ")
    assert "\x1b" not in out
    assert max(map(len, out.splitlines())) <= 100


def test_the_keys_of_a_fight(run):
    found = run(*MAIN_JOB, "--distance", "16", "--json").json
    assert {"outcome", "endings", "survivors", "rounds"} | NOTES <= set(found)
    assert set(found["outcome"]) == {"a", "b", "both_destroyed", "undecided"}
    assert set(found["endings"]) == {"destroyed", "caught", "escaped"}
    assert set(found["survivors"]["a"]) == {"mean", "pmf"}
    assert set(found["rounds"][0]) == {"reached", "a_wins", "b_wins", "tie", "a_breaks", "b_breaks"}
    assert {"applied", "ignored", "house"} <= set(found["rules"])
    assert found["charge_arrives"] == exactly("3/4")
    assert found == ww.to_json(ww.fight(*MAIN_JOB[1:3], charge="a", distance=16))


def test_the_keys_of_the_other_commands(run):
    odds = run("odds", "Ghouls", "Bruisers", "--json").json
    assert {"damage", "lost", "slain", "destroyed"} | NOTES <= set(odds)
    (price,) = run("cost", "Ghouls", "--json").json["units"]
    keys = {"name", "legal", "problems", "per_model", "unrounded", "total", "items", "unpriced"}
    assert keys <= set(price)
    assert {"label", "points", "authority"} <= set(price["items"][0])
    rule = run("rules", "t9a", "--json").json["rules"][0]
    assert set(rule) == {
        "id",
        "name",
        "kind",
        "summary",
        "reference",
        "authority",
        "acts_in",
        "unplayed",
    }


def test_compare_gives_a_row_for_each_option(run):
    fight = (
        "fight",
        "20 State Infantry",
        "Ghouls",
        "--compare",
        "spear",
        "--compare",
        "with (Marshal)",
    )
    rows = run(*fight, "--json").json["rows"]
    assert [row["label"] for row in rows] == ["as written", "spear", "with (Marshal)"]
    assert (
        rows[1]["result"]["outcome"]["a"]
        == ww.fight("20 State Infantry, spear", "Ghouls").outcome.a
    )
    assert "with (Marshal)" in run(*fight).out


def test_a_fight_cut_short_names_no_favourite(run):
    out = run("fight", "Barrow Knights", "Zombies", "--charge", "a", "--rounds", "1").out
    assert out.startswith("99.7% of these fights are left undecided")


def test_a_spell_tells_its_game(run):
    assert run("chance", "cast", "--spell", "Arcane Bolt", "--json").json["chance"] == exactly(
        "5/6"
    )


def test_a_range_of_defences_adds_nothing_to_the_rules_applied():
    assert not [rule for rule in ww.odds("whfb6:knights").rules.applied if "to save" in rule]


@pytest.mark.parametrize("given", [{"charge": "b"}, {"house": 3}, {"compare": [1]}])
def test_a_python_argument_of_the_wrong_kind_is_refused(given):
    with pytest.raises(ww.InputError):
        ww.odds("Ghouls", "Zombies", **given)


def test_an_illegal_design_is_priced_and_exits_with_1(run):
    status, out, _ = run("cost", "3 Ghouls")
    assert status == 1
    assert "15 to 40 models, not 3" in out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("fight", "Ghuols", "Zombies"), 'Did you mean "Ghouls"'),
        (("fight", "Ghouls", "Zombies", "--flank"), "Add --charge"),
        (("fight", "Ghouls", "Zombies", "--rounds", "0"), "from 1 to 1000"),
        (("fight", "Ghouls", "Zombies", "--charge", "a", "--distance", "nan"), "from 0 to 200"),
        (("fight", "1000 Bruisers", "1000 Bruisers"), "states"),
        (("fight", "900 Ghouls, 200 wide", "900 Ghouls, 200 wide"), "past the limit"),
        (("odds", "900 Ghouls, 900 wide, +99 attacks", "900 Ghouls, 900 wide"), "20,000"),
        (("odds", "Ghouls", "Zombies", "--missile"), "no missile weapon"),
        (("odds", "State Marksmen", "Zombies", "--missile", "--distance", "25"), 'shoots 24"'),
        (("chance", "charge", "Ghouls"), "needs --distance"),
        (("chance", "charge", "Ghouls", "--distance", "9", "--lost", "1"), "--lost makes no"),
        (("chance", "morale", "--needs", "7"), "add --game"),
        (("rules", "40k"), "The games are"),
        (("units", "xyzzy"), "no unit matches"),
    ],
)
def test_unusable_input_exits_with_2_and_one_line(run, arguments, message):
    status, out, err = run(*arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


@pytest.mark.parametrize("game", GAMES)
def test_every_command_prints_a_report_in_every_game(run, game):
    first, second = (unit.id for unit in ww.units(game=game).units[:2])
    for command, words in {
        ("units", game): second,
        ("show", first): "Authority: ",
        ("cost", first, second): "2 units",
        ("odds", first): "Mean damage",
        ("odds", f"{first} & {second}", second, "--compare", "+1 to hit"): "as written",
        ("fight", first, second, "--charge", "b", "--distance", "8"): "The charge arrives",
        ("chance", "charge", first, "--distance", "9"): "Succeeds",
        ("chance", "morale", first, "--lost", "2"): "Succeeds",
        ("rules", game): "Phrases: ",
    }.items():
        status, out, _ = run(*command)
        assert status == 0, command
        assert words in out, command


def hostile(tmp_path, name):
    path = tmp_path / "unit.toml"
    riders = (EXAMPLES / "t9a-grave-riders.toml").read_text()
    path.write_text(riders.replace('"Grave Riders"', json.dumps(name)))
    return path


def test_a_page_needs_nothing_else_and_keeps_names_as_text(run, tmp_path):
    page = tmp_path / "out.html"
    unit = hostile(tmp_path, "</script><b>x</b>")
    assert run("cost", unit, "Zombies", "--html", page).status == 0
    html = page.read_text(encoding="utf-8")
    assert "<b>x</b>" not in html
    assert "&lt;b&gt;x&lt;/b&gt;" in html
    markup = re.sub(r"<script.*?</script>", "", html, flags=re.DOTALL)
    assert not re.search(r"src=|href=|url\(", markup)
    assert "Plotly.newPlot" in html


def test_a_name_cannot_drive_the_terminal(run, tmp_path):
    assert "?[2J[red]x" in run("show", hostile(tmp_path, "\x1b[2J[red]x")).out


def test_a_page_is_not_written_over_a_file_unasked(run, tmp_path):
    page = tmp_path / "out.html"
    page.write_text("mine")
    assert (run(*MAIN_JOB, "--html", page).status, page.read_text()) == (2, "mine")
    assert run(*MAIN_JOB, "--html", page, "--force").status == 0
    assert "84.4%" in page.read_text(encoding="utf-8")


def test_a_real_process_prints_to_a_terminal_that_has_only_ascii():
    command = [sys.executable, "-m", "warwright", *MAIN_JOB]
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    assert (
        b"84.4% #####"
        in subprocess.run(command, capture_output=True, check=True, env=environment).stdout
    )


def test_every_public_name_can_be_imported():
    assert {getattr(ww, name).__name__ for name in ww.__all__} == set(ww.__all__)
