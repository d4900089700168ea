"""Unit lines, names and effect phrases."""

import shutil
from fractions import Fraction as F

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import warwright as ww
from tests.games.t9a.helpers import dummy, soldier
from tests.support import EXAMPLES, GAMES, exactly

RIDERS = EXAMPLES / "t9a-grave-riders.toml"


@pytest.mark.parametrize(
    "line",
    [
        "8 Dire Wolves",
        "8x dire wolf",
        "8 x DIRE-WOLVES",
        "8\u00d7 Dïre Wolves",
        " 8  direwolves, ",
        "8 t9a:dire-wolves",
    ],
)
def test_a_name_is_found_however_it_is_typed(line):
    unit = ww.unit(line, game="t9a")
    assert (unit.design.id, unit.count) == ("t9a:dire-wolves", 8)


def test_the_game_is_the_one_that_knows_every_name():
    assert ww.odds("Skeletons", "Barrow Guard").game == "t9a"
    assert ww.odds("Skeletons", "Grave Guard").game == "whfb6"
    assert ww.odds("Skeletons", str(RIDERS)).game == "t9a"


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["Skeletons", "Skeletons"], "t9a:skeletons or whfb6:skeletons"),
        (["Barow Knights", "Zombies"], 'Did you mean "Barrow Knights"'),
        (["Barrow Knights", "Mortek Guard"], "not from one game"),
        (["missing.toml", "Zombies"], "missing.toml: there is no such file"),
        (["0 Zombies", "Zombies"], "at least 1 model"),
        (["1001 Zombies", "Zombies"], "limit of 1000"),
        (["20", "Zombies"], "no unit is named"),
        (["Zombies, with (Marshal", "Zombies"], "never closed"),
        (["Zombies, standrad", "Zombies"], 'Did you mean "standard"'),
        (["Zombies, 0 wide", "Zombies"], "out of range"),
        (["Zombies, 5 wide, 6 wide", "Zombies"], "disagree"),
        (["Zombies, 20 wounds lost", "Zombies"], "leaves nothing"),
        (["Zombies & Ghouls", "Zombies"], "Only the attacker in `odds`"),
        (["Zombies, hit 6: D3 mortal wounds", "Zombies"], "means nothing in The Ninth Age"),
        (["Zombies, 2 hits", "Zombies"], 'Start it with "hit 6:"'),
        (["Zombies, wound 6: 2 hits", "Zombies"], "cannot follow a wound roll"),
        (["Zombies, hit 1: 2 hits", "Zombies"], "best roll"),
        (["Zombies, ward 7+", "Zombies"], "not a roll on a die"),
        (["Zombies, +D3 to hit", "Zombies"], "cannot take dice"),
        (["Zombies, horse: +1 attack", "Zombies"], 'unknown prefix "horse"'),
        (["Zombies, round 0: +1 attack", "Zombies"], "round out of range"),
    ],
)
def test_a_mistake_gets_its_cause_and_a_fix(lines, message):
    with pytest.raises(ww.InputError) as caught:
        ww.fight(*lines)
    assert message in str(caught.value)


def test_the_user_s_designs_come_before_the_library(tmp_path):
    (tmp_path / "mine.toml").write_text(RIDERS.read_text().replace("Grave Riders", "Zombies"))
    with pytest.warns(ww.InputWarning, match="in place of the library's unit"):
        assert ww.cost("Zombies", designs=tmp_path).total == 160
    assert ww.cost("t9a:zombies", designs=tmp_path).total == 150


def test_two_designs_of_one_name_are_never_guessed_between(tmp_path):
    (tmp_path := tmp_path / ("deep" * 20)).mkdir()
    for name in ("one.toml", "two.toml"):
        shutil.copy(RIDERS, tmp_path / name)
    with pytest.raises(ww.InputError, match=r"one\.toml. or .*two\.toml"):
        ww.unit("Grave Riders", designs=tmp_path)


def test_a_file_s_name_may_hold_what_the_grammar_uses(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(RIDERS, "5 riders, old & new.toml")
    assert ww.unit("5 riders, old & new.toml").name == "Grave Riders"


H = F(1, 2)


@pytest.mark.parametrize(
    ("own", "target", "expected"),
    [
        ("+1 to hit", "", F(4, 6) * H),
        ("+1 to hit, +1 to hit", "", F(5, 6) * H),
        ("", "\u22121 to be hit", F(2, 6) * H),
        ("re-roll hit 1s", "", F(7, 12) * H),
        ("Reroll Failed Wounds", "", H * F(3, 4)),
        ("+1 attack", "", 2 * H * H),
        ("+d3 attacks", "", 3 * H * H),
        ("hit 5+: 3 hits", "", F(7, 6) * H),
        ("+1 to hit, modified hit 6+: 2 hits", "", F(6, 6) * H),
        ("hit 6: auto-wound", "", F(2, 6)),
        ("wound 6: +1 damage", "", H * F(4, 6)),
        ("", "ward 5+", H * H * F(4, 6)),
        ("", "ward 5+, ward 4", H * H * H),
        ("", "+3 to save, re-roll failed saves", H * H * F(1, 4)),
        ("on the charge: +1 strength", "", H * F(4, 6)),
        ("unless charging: +1 strength", "", H * H),
        ("", "when charged: -1 to be hit", F(2, 6) * H),
        ("round 1: rider: +1 attack", "", 2 * H * H),
        ("round 2+: +1 attack", "", H * H),
        ("extra attack for each unsaved wound", "", F(1, 4) + F(1, 16)),
    ],
)
def test_a_phrase_does_what_it_says(own, target, expected):
    found = ww.odds(soldier(f"A, {own}"), dummy(f"B, {target}", HP=9), charge=True)
    assert found.damage.mean == exactly(expected)


def test_a_phrase_can_wait_for_a_later_round():
    late = soldier("A, auto-hit, auto-wound, unless round 3: -1 attack")
    found = ww.fight(late, dummy("B"))
    assert [each.reached for each in found.rounds] == exactly([1, 1, 1])
    assert found.outcome.a == exactly(1)


def test_a_part_s_phrase_leaves_the_other_parts_alone():
    def mean(option):
        return ww.odds(f"1 Barrow Knights, {option}", dummy()).damage.mean

    rider, steed = H * F(4, 6), H * H
    assert mean("steed: +1 attack") == exactly(rider + 2 * steed)
    assert mean("+1 attack") == exactly(2 * rider + 2 * steed)


def test_what_played_no_part_is_named():
    rules = ww.odds("Barrow Knights, +1 to hit, round 2: +1 attack", "Zombies").rules
    assert "+1 to hit" in rules.applied
    assert {"round 2: +1 attack (Barrow Knights)", "Lance (Barrow Knights)"} <= set(rules.idle)
    assert rules.ignored == ()
    assert "Files in contact" in rules.house


PIECES = [
    *",,,:()&+-x 0167",
    "D6",
    " wide",
    "with ",
    "hit ",
    "ward ",
    "round ",
    " to hit",
    "\u00b2",
]


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=150)
@given(pieces=st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=8))
def test_any_line_gives_a_unit_or_one_message(game, pieces):
    first = ww.show(
        {"aos3": "Mortek Guard", "arcana": "Beastman"}.get(game, "Skeletons"), game=game
    )
    try:
        name = ww.unit(f"{first.id}, {''.join(pieces)}").name
    except ww.InputError as error:
        name = first.name if str(error).endswith((".", "?")) else str(error)
    assert name == first.name
