"""The general searches ahead with dice of his own, and always does so in the same way."""

from collections import Counter

import pytest

from tests.battles.test_stopping import in_turn, match, seating
from tests.support import GAMES
from warwright.combat.state import Side
from warwright.dice.notation import D6, TWO_D6
from warwright.dice.rolled import Roller
from warwright.tabletop.ai import general
from warwright.tabletop.ai.general import General
from warwright.tabletop.ai.rollouts import EvenDice, Rollout, roll_out
from warwright.tabletop.engine.playthrough import Playthrough
from warwright.tabletop.engine.state import GameSeed


def test_even_dice_show_each_face_once_in_six():
    dice = EvenDice(1)
    throws = [dice.throw("hit", D6) for _ in range(12)]
    assert sorted(throws[:6]) == sorted(throws[6:]) == [1, 2, 3, 4, 5, 6]


def test_even_dice_are_still_fair():
    firsts = Counter(EvenDice(seed).throw("hit", D6) for seed in range(600))
    doubles = [EvenDice(seed).throw("break", TWO_D6) for seed in range(600)]
    # Three standard deviations of 600 throws, at 1 in 6 and at 1 in 36.
    assert all(abs(count - 100) < 28 for count in firsts.values())
    assert abs(doubles.count(2) - 600 / 36) < 12


def test_one_kind_of_throw_never_shifts_another():
    plain, busy = EvenDice(1), EvenDice(1)
    for _ in range(5):
        busy.throw("hit", D6)
    assert [plain.throw("break", TWO_D6) for _ in range(4)] == [
        busy.throw("break", TWO_D6) for _ in range(4)
    ]


def before_moving(game, **names):
    """In the second turn, as a movement phase is about to begin."""
    battle = in_turn(game, 2)
    phases = (*battle.set_up, *battle.turn_sequence)
    while phases[battle.cursor].name != "movement":
        battle.play_next_phase()
    battle.players = seating(game, **names)(battle)
    return battle


def play_moves(battle):
    battle.play_next_phase()
    while battle.phase == "movement":
        battle.play_next_phase()


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_a_rollout_leaves_the_battle_as_it_was(game):
    battle, twin = (before_moving(game, a="charger", b="charger") for _ in range(2))
    roll_out(battle.players[Side.A].evaluator, battle, Side.A, {}, 0)
    for each in (battle, twin):
        play_moves(each)
    assert battle.log.events == twin.log.events


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_every_unit_can_be_wished_to_hold(game):
    battle = before_moving(game, a="tactician", b="tactician")
    side = getattr(battle, "active", Side.A)
    battle.players[side].wishes = {unit.id: "hold" for unit in battle.own(side)}
    before = len(battle.log.events)
    troops = [unit.id for unit in battle.own(side) if unit.models > 4]
    play_moves(battle)
    moves = [event for event in battle.log.events[before:] if event["kind"] in ("move", "charge")]
    assert troops
    assert [event["text"] for event in moves if event["unit"] in troops] == []


@pytest.mark.slow
def test_the_real_dice_change_nothing_that_he_wishes(monkeypatch):
    monkeypatch.setattr(General, "budget", 400)
    rollouts = []
    monkeypatch.setattr(
        general, "roll_out", lambda *a: rollouts.append(roll_out(*a)) or rollouts[-1]
    )
    seen = []
    for dice in (1, 2):
        battle = before_moving("whfb6", a="general", b="general")
        battle.roller = Roller(dice)
        battle.play_next_phase()
        seen.append(([each.score for each in rollouts], battle.players[battle.active].wishes))
        rollouts.clear()
    assert len(seen[0][0]) > 2
    assert seen[0] == seen[1]


@pytest.mark.slow
def test_he_takes_a_script_that_his_rollouts_favour_and_drops_one_that_they_do_not(monkeypatch):
    battle = before_moving("whfb6", a="general", b="general")
    player = battle.players[battle.active]
    plain = roll_out(player.evaluator, battle, player.side, {}, 0)
    genes = [g for unit, each in plain.options.items() for g in general._rivals(unit, each, 45)]
    good = genes[0]
    bad = next(gene for gene in genes if gene.unit != good.unit)
    places = [unit.id for unit in battle.units]

    def rigged(evaluator, start, side, wishes, seed):
        values = [0.0] * len(places)
        for gene, points in ((good, 300), (bad, -300)):
            values[places.index(gene.unit)] += points * (wishes.get(gene.unit) == gene.script.name)
        return Rollout(sum(values), values, 50, plain.options)

    monkeypatch.setattr(general, "roll_out", rigged)
    wishes = player._search(battle)
    assert wishes[good.unit] == good.script.name
    assert wishes.get(bad.unit) != bad.script.name


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_with_no_time_to_try_anything_else_he_keeps_to_the_plan(game, monkeypatch):
    monkeypatch.setattr(General, "budget", 1)
    battles = [before_moving(game, a=name, b=name) for name in ("general", "tactician")]
    for battle in battles:
        play_moves(battle)
    assert battles[0].log.events == battles[1].log.events


@pytest.mark.slow
def test_he_can_take_a_seat_in_a_battle_that_stops_for_answers(monkeypatch):
    monkeypatch.setattr(General, "budget", 1)
    armies, table = match("whfb6")
    seats = seating("whfb6", a="general", b="charger")
    battle = armies.new_battle(table, GameSeed(2, 0, logged=True))
    battle.players = seats(battle)
    assert Playthrough(armies, table, {"seed": 2}, seats).battle.result == battle.play()
