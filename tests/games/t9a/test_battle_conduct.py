"""Scenes in which any club player would know what to do."""

import pytest

from tests.battles.regiments import A, B, answer, hurt, meet, play_turn, said
from tests.battles.stage import EAST, evaluator_of, play_phase
from tests.games.t9a.scenes import scene
from tests.games.t9a.test_battle_tactics import GENERAL, seat
from warwright.tabletop.blocks.alternating.charging import possible_charges
from warwright.tabletop.engine.orders import Advance, Hold, Leave
from warwright.tabletop.geometry.measure import gap

GUARDED = f"30 Skeletons, with ({GENERAL})"


def test_a_character_who_leaves_by_the_rear_moves_last_and_less_the_depth_of_his_unit():
    battle, unit, _ = scene([(GUARDED, 20, 12)], [("20 State Infantry", 60, 44)])
    depth, orders = unit.shape.depth, [Leave(unit.members[1]), Advance((20, 40))]
    asked = []

    def move(decision):
        asked.append((decision.unit.name, decision.allowance))
        return orders.pop(0) if orders else Hold()

    battle.players[A].move = move
    answer(battle, A, "way out", "the rear")
    play_phase(battle, "movement")
    assert asked == [("Skeletons", 8), ("Skeletons", 8), ("Necromancer", pytest.approx(8 - depth))]
    assert battle.units[-1].shape.y < 12 - depth / 2 + 1


def test_a_wizard_leaves_a_unit_that_is_about_to_fight_and_stays_behind_it():
    battle, unit, foe = scene([(GUARDED, 20, 12)], [("24 Imperial Guard", 20, 28)])
    seat(battle)
    play_phase(battle, "movement")
    wizard = battle.units[-1]
    assert wizard.name == "Necromancer"
    assert wizard.shape.y < unit.shape.y
    assert gap(wizard.shape, unit.shape) <= 12
    assert not possible_charges(battle, foe, [wizard])


@pytest.mark.parametrize(
    ("own", "enemy_at"),
    [(GUARDED, (66, 44)), ("24 Imperial Guard, with (Marshal, general)", (20, 28))],
    ids=["a wizard with no enemy near", "a fighter"],
)
def test_other_characters_stay_in_their_units(own, enemy_at):
    battle, unit, _ = scene([(own, 20, 12)], [("24 Imperial Guard", *enemy_at)])
    seat(battle)
    play_phase(battle, "movement")
    assert len(unit.members) == 2


def test_a_lone_wizard_puts_a_friend_between_himself_and_the_guns():
    own = [("30 Skeletons", 20, 16), (GENERAL, 26, 14)]
    battle, _, wizard, guns = scene(own, [("10 State Marksmen, handgun", 22, 34)])
    assert battle.can_see(guns, wizard)
    seat(battle)
    play_phase(battle, "movement")
    assert not battle.can_see(guns, wizard)


def test_a_unit_beside_a_melee_moves_to_charge_the_flank():
    own = [("30 State Infantry", 20, 14), ("20 Imperial Guard", 26, 14)]
    battle, friend, unit, foe = scene(own, [("30 Skeletons", 20, 24)])
    meet(battle, friend, foe)
    assert foe.shape.arc_of(*unit.shape.front) == "front"
    seat(battle)
    play_phase(battle, "movement")
    assert possible_charges(battle, unit, [foe])[foe].approach.facing == "flank"


def test_a_block_turns_to_face_an_enemy_on_its_flank():
    battle, unit, foe = scene([("20 State Infantry", 20, 14, EAST)], [("20 Ghouls", 20, 28)])
    seat(battle)
    play_turn(battle, A)
    assert unit.shape.arc_of(*foe.shape.front) == "front"


def test_cavalry_keep_out_of_the_reach_of_knights_who_would_ride_them_down():
    battle, unit, foe = scene([("5 Electoral Cavalry", 20, 8)], [("10 Barrow Knights", 20, 36)])
    seat(battle)
    play_phase(battle, "movement")
    assert gap(unit.shape, foe.shape) > battle.charge_range(foe).dice.mean


def test_a_remnant_is_worth_its_victory_points_in_the_last_turn():
    battle, unit, _ = scene([("20 Ghouls", 20, 10)], [("20 State Infantry", 20, 40)])
    cost = unit.members[0].full_cost
    battle.turn = battle.scenario.turns
    hurt(battle, unit, 14)
    assert evaluator_of(battle).value(unit) == pytest.approx(cost)
    # At a quarter of its strength it has yielded half of them already.
    hurt(battle, unit, 1)
    assert evaluator_of(battle).value(unit) == pytest.approx(cost / 2)


def test_the_score_favours_a_side_that_wins_on_spoils_and_loses_on_victory_points():
    own = [("30 Skeletons, standard", 20, 10), ("20 Zombies", 40, 10)]
    battle, unit, zombies, _ = scene(own, [("40 Barrow Guard", 20, 40)])
    hurt(battle, zombies, 15)
    before = evaluator_of(battle).score(A)
    unit.trophies = 1
    assert before < 0 < evaluator_of(battle).score(A) - before
    battle.turn, battle.active, battle.phase = battle.scenario.turns, battle.first.other, "end"
    battle.end_player_turn()
    assert said(battle, "A wins")
    assert battle.victory_points(A) < battle.victory_points(B)
    assert evaluator_of(battle).score(A) == -evaluator_of(battle).score(B) > 0
