"""The tactician's army acts as one, and wastes nothing."""

import pytest

from tests.battles.stage import evaluator_of, events
from tests.games.aos3.scenes import A, B, facing, field, play, play_turn, post, scene
from warwright.tabletop.geometry.measure import gap

BOTH = {"players": ["tactician"] * 2}
FAR_OFF = [(post(), 3, 42)]


def commands(battle):
    return [event["rule"] for event in events(battle, "command")]


def test_two_units_join_to_outnumber_those_at_an_objective():
    guards = [("Freeguild Guard", x, 18) for x in (21, 39)]
    table = {"objectives": [{"x": 30, "y": 22}], "dice": {"run": 4, "charge": 1}, **BOTH}
    battle, *_ = scene(guards, [(post("12 Post", Wounds=4), 30, 26)], **table)
    play_turn(battle, A)
    assert battle.objectives[0].holder is A


def test_two_units_share_out_two_objectives():
    table = {"objectives": [{"x": 18, "y": 20}, {"x": 42, "y": 20}], "dice": {"run": 4}, **BOTH}
    battle, *_ = scene([("Demigryph Knights", 30, y) for y in (10, 15)], FAR_OFF, **table)
    play_turn(battle, A)
    assert [objective.holder for objective in battle.objectives] == [A, A]


@pytest.mark.parametrize(("y", "paid"), [(7.5, ["at-the-double"]), (15, [])])
def test_a_sure_run_is_paid_for_only_when_the_objective_needs_it(y, paid):
    table = {"objectives": [{"x": 30, "y": 24}], "points": (1, 0), "dice": {"run": 1}, **BOTH}
    battle, *_ = scene([("Freeguild General", 30, y)], FAR_OFF, **table)
    battle.turn = 5
    play(battle, "movement")
    battle.end_turn()
    assert (commands(battle), battle.objectives[0].holder) == (paid, A)


def test_artillery_does_not_charge_even_the_harmless():
    battle, *_ = facing("Crawler", post(Wounds=2), 4, dice={"charge": 6}, **BOTH)
    play(battle, "charge")
    assert events(battle, "charge") + events(battle, "failed charge") == []


def test_three_units_that_are_to_run_together_end_together_on_the_worst_rolls():
    three = [("20 Freeguild Guard", 30, 9), ("Battlemage", 29, 4.5), ("Freeguild General", 32, 4.5)]
    battle, *_ = scene(three, FAR_OFF, dice={"run": 1}, **BOTH)
    play_turn(battle, A)
    assert "completes Ferocious Advance" in events(battle, "score")[0]["text"]


def test_troops_deploy_opposite_an_objective_on_a_wing_with_a_wizard_behind_the_line():
    ours = [("20 Freeguild Guard",), ("Greatswords",), ("Battlemage",)]
    battle = field(ours, [(post(),)], objectives=[{"x": 10, "y": 22}], deployment=11, **BOTH)
    battle.play_next_phase()
    guard, greatswords, mage = battle.own(A)
    assert abs(guard.shape.x - 10) < 3
    assert gap(mage.shape, greatswords.shape) < 3
    assert (mage.shape.y - greatswords.shape.y) * battle.forwards(A) < 0


def test_the_winner_on_victory_points_is_ahead_whatever_it_has_lost():
    battle, *_ = scene([("20 Freeguild Guard", 30, 5, 19)], [("20 Freeguild Guard", 30, 40)])
    battle.turn, battle.side_states[A].score = 5, 1
    battle.end_round()
    assert evaluator_of(battle).score(A) > 0 > evaluator_of(battle).score(B)
