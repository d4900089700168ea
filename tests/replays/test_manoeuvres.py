"""How a story tells an army's moves. A has the south edge of a table of 72 by 48."""

from dataclasses import replace

import pytest

import warwright as ww
from tests.replays.logs import MARKUP, STORED
from warwright.results.battles import ScenarioSummary
from warwright.views.reports.story import story

BLANK = replace(ww.replay(STORED), south="a", scenario=ScenarioSummary("Test", 72, 48, 12, 6))


def block(number, name, x, y, side="a", models=10, heading=None, character=False, **keys):
    member = {"id": 100 + number, "name": name, "character": character}
    member |= {"models": models, "wounds": models, "full": models}
    heading = {"a": 90, "b": -90}[side] if heading is None else heading
    shown = {"id": number, "side": side, "name": name, "members": [member], "foes": []}
    return shown | {"box": [x, y, heading, 4, 2], "states": []} | keys


def piece(name, look, x, y, **keys):
    return {"id": 200, "name": name, "look": look, "going": "open", "bases": [[x, y, 3]]} | keys


def move(unit, x, y, heading=None, **keys):
    box = [x, y, unit["box"][2] if heading is None else heading, 4, 2]
    event = {"kind": "move", "text": "It is moved.", "unit": unit["id"]}
    return event | {"units": [unit | {"box": box}]} | keys


ENEMY = [block(21, "Orcs", 30, 40, "b"), block(22, "Trolls", 42, 40, "b")]
KNIGHTS = block(1, "Knights", 36, 14)


def told(units, *events, terrain=(), enemy=ENEMY):
    opening = {"turn": 0, "phase": "deployment", "kind": "deploy", "text": ""}
    opening |= {"units": [*units, *enemy], "terrain": list(terrain)}
    later = [{"turn": 1, "phase": "movement"} | event for event in events]
    return dict(list(story(replace(BLANK, events=(opening, *later))))[-1].phases)


def test_a_line_advances_while_archers_hold_a_hill():
    line = [block(n, f"Spears {n}", 24 + 6 * n, 8) for n in (1, 2, 3)]
    moves = (move(unit, unit["box"][0], 16) for unit in line)
    turn = told([*line, block(4, "Archers", 10, 6)], *moves, terrain=[piece("hill", "hill", 10, 6)])
    assert turn["Movement"] == ["A's line advances, and the Archers hold the hill."]


def test_left_and_right_are_as_that_army_sees_them():
    west = block(1, "Knights", 22, 18)
    assert told([west], move(west, 20, 32))["Movement"] == ["A's Knights swing round the left."]
    wolves, line = block(9, "Wolves", 22, 30, "b"), [block(n, "X", 18 + 12 * n, 8) for n in (1, 2)]
    turn = told([wolves], move(wolves, 20, 16), enemy=line)
    assert turn["Movement"] == ["B's Wolves work round the right."]


@pytest.mark.parametrize(
    ("end", "terrain", "words"),
    [
        ((36, 20), [], "advance in the centre"),
        ((32, 30), [], "close on B's Orcs"),
        ((44, 14), [], "shift to the right"),
        ((36, 8), [], "fall back"),
        ((36, 6), [piece("wood", "forest", 36, 11)], "fall back behind the wood"),
        ((36, 8), [piece("wood", "forest", 36, 2)], "fall back"),
        ((36, 20), [piece("wood", "forest", 36, 21)], "take cover in the wood"),
        ((36, 20), [piece("hill", "hill", 36, 21)], "climb the hill"),
        ((42, 14), [piece("Objective 2", "marker", 48, 14)], "close on Objective 2"),
        ((42, 14), [piece("Comet", "marker", 48, 14)], "shift to the right"),
    ],
)
def test_a_move_is_told_by_what_it_comes_to(end, terrain, words):
    turn = told([KNIGHTS], move(KNIGHTS, *end), terrain=terrain)
    assert turn["Movement"] == [f"A's Knights {words}."]


def test_a_turn_faces_an_enemy_only_if_it_brings_him_into_the_front_arc():
    beside = [block(21, "Orcs", 50, 14, "b")]
    turn = told([KNIGHTS], move(KNIGHTS, 36, 14, heading=0), enemy=beside)
    assert turn["Movement"] == ["A's Knights turn to face B's Orcs."]
    assert "Movement" not in told([KNIGHTS], move(KNIGHTS, 36, 14, heading=180), enemy=beside)


@pytest.mark.parametrize(
    ("name", "keys", "verb"),
    [
        ("Giant", {"models": 1}, "falls"),
        ("Colossus", {"models": 1}, "falls"),
        ("Trolls", {"models": 1}, "fall"),
        ("Katakros", {"models": 1, "character": True}, "falls"),
        ("Grave Guard", {}, "fall"),
        (MARKUP + "{0}", {}, "fall"),
    ],
)
def test_the_verb_agrees_with_the_name_which_stays_as_it_is(name, keys, verb):
    unit = block(1, name, 36, 14, **keys)
    assert told([unit], move(unit, 36, 8))["Movement"] == [f"A's {name} {verb} back."]


def test_units_that_fight_or_flee_are_not_said_to_hold():
    others = [block(2, "X", 9, 6, foes=[21]), block(3, "Y", 11, 6, states=["fleeing"])]
    turn = told([KNIGHTS, *others], move(KNIGHTS, 36, 8), terrain=[piece("hill", "hill", 10, 6)])
    assert turn["Movement"] == ["A's Knights fall back."]


def test_a_move_by_a_spell_keeps_its_own_words():
    assert told([KNIGHTS], move(KNIGHTS, 36, 20, phase="magic"))["Magic"] == ["It is moved."]


def test_an_army_has_held_its_ground_only_if_none_of_it_moved_or_fled():
    assert told([KNIGHTS], move(KNIGHTS, 36, 20))["Standing"][:-1] == ["B has held its ground."]
    fled = {"kind": "fled", "text": "Gone.", "unit": 21, "units": [{"id": 21, "gone": True}]}
    assert not told([KNIGHTS], move(KNIGHTS, 36, 20), fled)["Standing"][:-1]


def test_a_command_that_is_given_again_and_again_is_told_once():
    command = {"kind": "command", "text": "Knights (A) use Forced March.", "unit": 1}
    assert told([KNIGHTS], *[command] * 3)["Movement"] == ["A uses Forced March 3 times."]
