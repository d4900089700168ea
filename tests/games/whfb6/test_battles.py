"""Whole Warhammer battles. WARWRIGHT_BATTLES=500 referees that many, in place of the usual few."""

import pytest

import warwright as ww
from tests.battles import referee
from tests.battles.regiments import BATTLES, A, B, refereed
from tests.battles.stage import evaluator_of, load_dice
from tests.games.whfb6.helpers import dummy
from tests.games.whfb6.random_armies import random_battle
from tests.games.whfb6.scenes import FAR, scene
from tests.support import outside, proved, proves


@pytest.mark.parametrize("seed", range(BATTLES))
@pytest.mark.slow
def test_random_legal_armies_keep_the_laws_of_the_table(seed):
    assert referee.check(random_battle(seed))["move"]


@proves("turn")
def test_each_player_has_six_turns():
    result, kinds = refereed("Empire Levy", "Orc Warband", seed=1)
    assert kinds["turn"] == 12
    phases = {event["phase"] for event in result.replay.events if event["turn"]}
    assert phases == {"start", "movement", "shooting", "melee", "end"}


@proves("deployment")
@pytest.mark.parametrize(("faces", "picker"), [([3, 3], A), ([3, 4, 3, 5], B)])
def test_the_side_that_deployed_first_adds_one_to_the_roll_for_first_turn(faces, picker):
    battle, *_ = scene([FAR], [(dummy("5 B"), 20, 20)])
    load_dice(battle, first_turn=faces)
    assert battle.first_turn_chooser(A) is picker


@proves("victory-margins")
@pytest.mark.parametrize(
    ("lead", "how"),
    [(149, "neither"), (150, "minor"), (-300, "solid"), (599, "solid"), (600, "massacre")],
)
def test_the_margins_of_victory_at_1000_points(lead, how):
    battle, *_ = scene([FAR], [(dummy("5 B"), 20, 20)])
    battle.prepared.size, battle.victory_points = 1000, {A: 700 + lead, B: 700}.get
    winner, words = battle.outcome()
    assert how in words
    assert winner is (None if how == "neither" else A if lead > 0 else B)


@pytest.mark.slow
def test_a_seed_gives_one_result_whatever_the_jobs():
    how = {"games": 8, "seed": 3, "watch": 8, "players": ("charger", "random")}
    one, two = (ww.battle("Marsh Host", "Marsh Host", jobs=jobs, **how) for jobs in (1, 2))
    assert one == two
    assert one.replay.events == two.replay.events


def test_the_undead_would_rather_stay_near_their_general():
    own = [("20 Skeletons", 20, 10), ("Necromancer, general", 30, 10)]
    battle, unit, general, _ = scene(own, [("8 Knights", 30, 32)])
    evaluator = evaluator_of(battle)
    led = next(goal for goal in evaluator.goals(A) if goal.x == general.shape.x)
    assert led.points[unit] > 0.1 * evaluator.value(unit)
    # His cost, and the victory points for a General.
    assert evaluator_of(battle).value(general) > 65 + 100


def test_every_rule_that_acts_in_a_battle_has_a_scene_on_the_table():
    played = {rule.id for rule in ww.rules("whfb6").rules if "battle" in rule.acts_in}
    assert played - proved("whfb6", "test_battle*.py") == set()


@pytest.mark.slow
def test_imported_armies_play_with_their_army_rules():
    a, b = (outside(f"whfb6/rosters/{name}.ros") for name in ("aggro-orks", "blood-dragons"))
    result, kinds = refereed(a, b, seed=1, players=("charger", "charger"))
    assert kinds["melee"]
    assert "Animosity" in result.rules.applied
