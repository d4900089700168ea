"""A battle of any game can be cloned between phases, and saved and resumed at any decision."""

import copy
import gc
import json
from dataclasses import is_dataclass
from functools import cache
from random import Random
from types import FunctionType, ModuleType

import pytest

import warwright as ww
from tests.battles.stage import army, prepare, scenario
from tests.support import GAMES
from warwright.combat.state import Side
from warwright.library.library import Library
from warwright.library.scenarios import open_scenario
from warwright.tabletop.ai.evaluator import Evaluator
from warwright.tabletop.ai.players import ComputerSeating
from warwright.tabletop.engine.answers import describe, encode
from warwright.tabletop.engine.decisions import Choice, Deploy, Option, Question
from warwright.tabletop.engine.playthrough import Playthrough
from warwright.tabletop.engine.state import BattleState, GameSeed
from warwright.tabletop.table.terrain import Piece
from warwright.tabletop.table.units import Member, TableUnit, UnitStats

A, B = Side
each_game = pytest.mark.parametrize("game", GAMES)


@cache
def match(game):
    """Two sample armies and their usual scenario."""
    names = ww.units(game=game).armies
    prepared, _ = prepare(Library(game).army(names[0]), Library(game).army(names[-1]))
    return prepared, open_scenario(game, None)


def seating(game, **names):
    armies, _ = match(game)
    return ComputerSeating(armies.evaluator, armies, {Side[k.upper()]: v for k, v in names.items()})


def seated(game, battle):
    """The charger remembers nothing, so it plays on in the same way wherever it is seated."""
    battle.players = seating(game, a="charger", b="charger")(battle)
    return battle


def in_turn(game, turn):
    armies, table = match(game)
    battle = seated(game, armies.new_battle(table, GameSeed(3, 0, logged=True)))
    while battle.turn < turn:
        battle.play_next_phase()
    return battle


@cache
def finished(game):
    return Playthrough(*match(game), {"seed": 3}, seating(game, a="tactician", b="random"))


def reachable(root):
    found, waiting = {}, [root]
    while waiting:
        thing = waiting.pop()
        if id(thing) not in found and not isinstance(thing, type | ModuleType | FunctionType):
            found[id(thing)] = thing
            waiting += gc.get_referents(thing)
    return list(found.values())


@each_game
@pytest.mark.slow
def test_a_clone_plays_on_as_the_original_does_and_leaves_it_alone(game):
    battle = in_turn(game, 3)
    events = len(battle.log.events)
    twin, deep_copy = seated(game, battle.clone()), seated(game, copy.deepcopy(battle))
    twin.play(), deep_copy.play()
    assert len(battle.log.events) == events
    assert seated(game, battle).play() == twin.result
    assert battle.log.events == twin.log.events == deep_copy.log.events


@each_game
@pytest.mark.slow
def test_a_clone_with_a_seed_has_fresh_dice(game):
    battle = in_turn(game, 2)
    twins = [seated(game, battle.clone(GameSeed(seed, 0, logged=True))) for seed in (8, 8, 9)]
    for each in (*twins, battle):
        each.play()
    first, again, other = (twin.log.events for twin in twins)
    assert first == again
    assert other != first != battle.log.events
    assert battle.clone(GameSeed(8, 0)).log is None


@each_game
@pytest.mark.slow
def test_a_clone_shares_nothing_that_changes_and_holds_no_player(game):
    battle = in_turn(game, 3)
    changing = BattleState | TableUnit | Member | UnitStats | Piece | Random
    original = {id(each) for each in reachable(battle) if isinstance(each, changing)}
    held = reachable(battle.clone())
    assert [each for each in held if id(each) in original] == []
    assert not any(isinstance(each, Evaluator) for each in held)


@each_game
@pytest.mark.slow
def test_the_answers_alone_replay_a_battle(game):
    saved = json.loads(json.dumps(finished(game).save()))
    replayed = Playthrough(*match(game), saved)
    assert replayed.decision is None
    assert replayed.battle.log.events == finished(game).battle.log.events


@each_game
@pytest.mark.slow
def test_a_battle_saved_at_a_decision_resumes_there(game):
    answers, events = finished(game).answers, finished(game).battle.log.events
    for count in (0, *Random(1).sample(range(len(answers) - 5), 3)):
        resumed = Playthrough(*match(game), {"seed": 3, "answers": answers[:count]})
        for number in range(count, count + 5):
            assert resumed.save()["answers"] == answers[:number]
            so_far = resumed.battle.log.events
            assert so_far == events[: len(so_far)]
            resumed.answer(answers[number])


def holds_code(value):
    if isinstance(value, dict):
        return any(map(holds_code, value.values()))
    if isinstance(value, list | tuple):
        return any(map(holds_code, value))
    return callable(value) and not is_dataclass(value)


@each_game
@pytest.mark.slow
def test_a_seat_can_be_played_from_plain_data_with_a_fresh_player_for_each_decision(game):
    playthrough = Playthrough(*match(game), {"seed": 5}, seating(game, b="charger"))
    hinting = seating(game, a="tactician")
    while decision := playthrough.decision:
        assert not holds_code(decision)
        shown = describe(decision)
        assert json.loads(json.dumps(shown)) == shown
        assert shown["side"] == "a"
        assert shown["prompt"].endswith("?")
        for words in (shown["prompt"], *(option["label"] for option in shown["options"])):
            assert not any(sign in words for sign in "<=[_"), words
        playthrough.answer(encode(hinting(playthrough.battle)[A].decide(decision)))
    assert playthrough.battle.log.events[-1]["kind"] == "end"


@pytest.mark.parametrize(
    "answer",
    [
        None,
        True,
        "hold",
        7,
        {"order": "fly"},
        {"order": "advance"},
        {"order": "advance", "to": [1, float("nan")]},
        {"order": "advance", "to": [1, 2], "speed": 9},
        {"order": "charge", "target": 999, "through": False},
        {"order": "reform", "files": 99, "face": [1, 2]},
    ],
    ids=str,
)
def test_an_answer_that_does_not_fit_is_refused_and_changes_nothing(answer):
    answers = finished("whfb6").answers
    count = next(n for n, each in enumerate(answers) if isinstance(each, dict))
    playthrough = Playthrough(*match("whfb6"), {"seed": 3, "answers": answers[:count]})
    before = playthrough.save(), describe(playthrough.decision)
    with pytest.raises(ww.InputError, match="answer"):
        playthrough.answer(answer)
    assert (playthrough.save(), describe(playthrough.decision)) == before


def test_a_point_too_large_for_a_float_is_refused():
    playthrough = Playthrough(*match("whfb6"), {"seed": 3})
    while not isinstance(playthrough.decision, Deploy):
        playthrough.answer(0)
    with pytest.raises(ww.InputError, match="is no point"):
        playthrough.answer([10**400, 1.5])


@pytest.mark.parametrize(
    "saved",
    [
        None,
        {},
        {"seed": "3"},
        {"seed": 3, "number": "1"},
        {"seed": 3, "answers": None},
        {"seed": 3, "answers": "hold"},
    ],
    ids=str,
)
def test_a_malformed_save_is_refused(saved):
    with pytest.raises(ww.InputError, match="saved battle"):
        Playthrough(*match("whfb6"), saved)


def test_a_save_with_answers_left_over_is_refused():
    with pytest.raises(ww.InputError, match="past the end"):
        Playthrough(*match("whfb6"), {"seed": 3, "answers": [*finished("whfb6").answers, 0]})


def test_an_error_in_play_leaves_the_battle_waiting_where_it_was():
    armies, _ = prepare(army("whfb6", ["200 Swordsmen"]), army("whfb6", ["200 Swordsmen"]))
    playthrough = Playthrough(
        armies, scenario("whfb6", table={"width": 24, "depth": 24}, deployment=3), {"seed": 3}
    )
    before = playthrough.save(), describe(playthrough.decision)
    with pytest.raises(ww.InputError, match="no room"):
        playthrough.answer([10, 1])
    assert (playthrough.save(), describe(playthrough.decision)) == before


def test_options_that_would_read_the_same_are_numbered():
    twins = Choice(A, Question("twins", "Who leaves?"), [Option("Marshal")] * 2, {})
    assert [option["label"] for option in describe(twins)["options"]] == ["Marshal", "Marshal (2)"]


@pytest.mark.parametrize("game", ["whfb6", "t9a", "aos3"])
@pytest.mark.slow
def test_a_tactician_who_is_seated_afresh_in_each_phase_plays_the_same_battle(game):
    """Arcana's remembers what he expected of each spell in play, and a newcomer has to guess."""
    armies, table = match(game)
    seats = seating(game, a="tactician", b="tactician")
    battle = armies.new_battle(table, GameSeed(2, 0, logged=True))
    battle.players = seats(battle)
    battle.play()
    assert Playthrough(armies, table, {"seed": 2}, seats).battle.log.events == battle.log.events
