"""Results say how far they can be trusted: what is not played, and what a price leaves out."""

import pytest

import warwright as ww
from tests.support import EXAMPLES, exactly, made
from warwright.core.rules.notes import split_owner

EVEN = ("5 Barrow Knights, standard", "20 State Infantry, standard")
STATS = {"M": 4, "WS": 3, "BS": 3, "S": 3, "T": 3, "W": 1, "I": 3, "A": 1, "Ld": 7}
ARMY_WIDE = "Army-wide rules of Empire of Sonnstahl"


def fanatics():
    keys = {"stats": STATS, "points": 60, "equipment": ["bow"], "ignored": ["Fanatics"]}
    return made("whfb6", "20 Loonies (Red)", **keys)


def test_what_is_not_played_is_apart_from_what_had_no_effect():
    rules = ww.fight(fanatics(), "20 Halberdiers").rules
    assert rules.ignored == ("Fanatics (Loonies (Red))",)
    assert "Bow (Loonies (Red))" in rules.idle


@pytest.mark.parametrize(
    ("entry", "parts"),
    [
        ("Shield (Knights)", ("Shield", "Knights")),
        ("Ward (in part) (Knights (Red))", ("Ward (in part)", "Knights (Red)")),
        ("Shield (Smiley :))", ("Shield", "Smiley :)")),
    ],
)
def test_names_may_hold_brackets(entry, parts):
    assert split_owner(entry) == parts


def test_the_answer_comes_first_then_what_was_not_played_and_long_lists_wait(run, tmp_path):
    line = tmp_path / "infantry.toml"
    line.write_text('ignored = ["Orders"]\n' + ww.show("State Infantry").toml, encoding="utf-8")
    short, long = (run("fight", EVEN[0], line, *more).out for more in ((), ("--verbose",)))
    answer, not_played, *_ = short.split("\n\n")
    assert answer.startswith("The odds favour")
    assert not_played == "Not played: Orders (State Infantry)"
    for label in ("Applied:", "No effect here:", "Data:"):
        assert (label in short, label in long) == (False, True)
    assert ("--verbose" in short, "--verbose" in long) == (True, False)


def test_a_fight_shows_both_sides_points(run):
    points = ww.fight(*EVEN).points
    assert (points.a, points.b) == (160, 170)
    assert f"A: {EVEN[0]} (160 pts)\nB: {EVEN[1]} (170 pts)" in run("fight", *EVEN).out


def test_a_sides_points_hold_its_characters_and_are_never_too_low():
    led = "20 March Spears, with (Margrave)"
    points = ww.fight(led, "20 March Spears, ward 2+").points
    assert points.a == ww.cost("20 March Spears").total + ww.cost("Margrave").total
    assert points.b is None


@pytest.mark.parametrize(
    "unit", ["20 March Spears", "20 Halberdiers", "20 State Infantry", "10 Mortek Guard"]
)
def test_a_price_that_leaves_something_out_says_so_first_and_is_not_called_legal(run, unit):
    line = f"{unit}, +3 attacks"
    result = ww.cost(line)
    assert (result.legal, result.units[0].legal) == (None, None)
    for command in (("cost", line), ("cost", line, unit), ("show", line)):
        status, out, _ = run(*command)
        answer = " ".join(out.partition("\n\n")[0].split())
        assert status == 0
        assert "out +3 attacks" in answer
        assert "is legal" not in answer


def test_the_first_line_names_what_a_price_leaves_out(run, monkeypatch):
    monkeypatch.setenv("COLUMNS", "100")
    first = run("cost", "20 March Spears, ward 2+, +3 attacks").out.splitlines()[0]
    assert "leaving out ward 2+ and +3 attacks" in first


def army(tmp_path, *units):
    path = tmp_path / "army.toml"
    path.write_text(f'game = "t9a"\nunits = [{", ".join(units)}]\n', encoding="utf-8")
    return path


def test_coverage_is_by_points_with_the_largest_gap_first(tmp_path):
    path = army(
        tmp_path,
        '"20 State Infantry"',
        '{ name = "State Infantry", models = 20, points = 170, options = ["Lucky Flag"] }',
        '{ name = "Steam Tank", points = 470 }',
    )
    for result in (ww.check(path), ww.load(path)):
        coverage = result.coverage
        assert [coverage.fielded, coverage.whole] == exactly(["330/800", "160/800"])
        missing = [(each.name, each.points) for each in coverage.missing]
        assert missing == [("Steam Tank", 470), ("Lucky Flag", 170), (ARMY_WIDE, 0)]


def test_a_unit_with_no_profile_and_no_price_still_counts_against_a_list(tmp_path):
    heads, levy, slingers = (EXAMPLES / "t9a-sheet.csv").read_text("utf-8").splitlines()[:3]
    path = tmp_path / "sheet.csv"
    path.write_text("\n".join([heads, levy, slingers.replace("20x20", "round")]), "utf-8")
    assert ww.load(path).coverage.fielded == 0.5


def test_an_option_added_to_a_lists_entry_adds_to_the_lists_price(tmp_path):
    path = army(
        tmp_path, '{ name = "State Infantry", models = 20, points = 200, options = ["Lucky Flag"] }'
    )
    entry = f"{path}#State Infantry"
    # A spear is 2 points a model, and a further model 9.
    assert ww.cost(f"{entry}, spear").total == 240
    assert ww.cost(f"21 {entry}").total == 209
    assert ww.fight(entry, "Zombies", compare=["spear"]).rows[1].result.points.a == 240


def test_an_army_wide_line_that_was_not_understood_is_named_as_not_played(tmp_path):
    path = army(tmp_path, '"20 State Infantry"')
    path.write_text('unread = ["Oath: Hold Fast"]\n' + path.read_text("utf-8"), "utf-8")
    assert [each.name for each in ww.check(path).coverage.missing] == ["Oath: Hold Fast", ARMY_WIDE]
    battle = ww.battle(path, "Barrow Host", seed=1, players=["random", "random"])
    assert "Oath: Hold Fast (army A)" in battle.rules.ignored
