"""What the tactician makes of a Ninth Age table."""

import pytest

from tests.battles.regiments import A, B, apart, charge, hurt, meet, play_turn, said
from tests.battles.stage import EAST, evaluator_of, load_dice
from tests.games.t9a.scenes import scene
from warwright.tabletop.ai.players import PLAYERS
from warwright.tabletop.blocks.alternating.charging import declare_charges, possible_charges
from warwright.tabletop.blocks.alternating.movement import move_units
from warwright.tabletop.geometry.measure import gap

GENERAL = "Necromancer, general, Gates"


def seat(battle, side=A, player="tactician"):
    battle.players[side] = PLAYERS[player](evaluator_of(battle), side)


def test_a_stray_undead_unit_closes_on_its_general_and_still_faces_the_enemy():
    own = [("20 Ghouls", 35, 10), (f"30 Skeletons, with ({GENERAL})", 18, 10)]
    battle, ghouls, general, _ = scene(own, [("20 State Infantry", 30, 44)])
    seat(battle)
    assert gap(ghouls.shape, general.shape) > 12
    for _ in range(2):
        play_turn(battle, A)
    assert gap(ghouls.shape, general.shape) <= 12
    assert ghouls.shape.uy > 0.7


def test_a_lone_wizard_gets_out_of_the_way_of_a_charge():
    own = [("20 Skeletons", 20, 14), (GENERAL, 26, 12)]
    battle, _, wizard, cavalry = scene(own, [("8 Electoral Cavalry", 26, 28)])
    assert wizard in possible_charges(battle, cavalry, [wizard])
    seat(battle)
    move_units(battle)
    assert wizard.present
    assert not possible_charges(battle, cavalry, [wizard])


def test_a_melee_is_dearer_for_the_unit_that_shelters_the_gates():
    def loss(wizard):
        own = [(f"20 Ghouls, with ({wizard})", 20, 14), ("40 Barrow Guard", 60, 5)]
        battle, unit, _, foe = scene(own, [("10 Barrow Knights", 20, 24)])
        return evaluator_of(battle).clash(foe, unit, "front")[0]

    # The Gates and the command cost only 40 points.
    assert loss(GENERAL) > loss("Necromancer") + 40


@pytest.mark.parametrize(("inches", "declares"), [(8, True), (13.5, False)])
def test_a_charge_is_not_declared_at_long_odds(inches, declares):
    battle, unit, foe = scene([("24 Imperial Guard", 20, 10)], [("25 State Infantry", 20, 30)])
    apart(battle, unit, foe, inches)
    seat(battle)
    declare_charges(battle)
    assert (unit.declared is foe) == declares


@pytest.mark.parametrize(("line", "joins"), [("20 Barrow Guard", True), ("8 Zombies", False)])
def test_a_unit_that_would_only_feed_the_enemys_score_stays_out_of_a_melee(line, joins):
    own = [("20 Barrow Guard", 17.5, 14), (line, 22.5, 14)]
    battle, friend, unit, foe = scene(own, [("30 Ghouls, 10 wide", 20, 24)])
    battle.place(friend, friend.shape.moved(0, 23 - 14 - friend.shape.half_depth - 0.2))
    battle.engage(friend, "front", foe, "front")
    seat(battle)
    declare_charges(battle)
    assert (unit.declared is foe) == joins


def test_a_free_unit_charges_the_flank_of_an_enemy_that_a_friend_holds():
    own = [("20 State Infantry", 20, 14), ("20 State Infantry", 10, 24, EAST)]
    battle, friend, unit, foe = scene(own, [("24 Imperial Guard", 20, 24)])
    meet(battle, friend, foe)
    seat(battle)
    declare_charges(battle)
    assert unit.declared is foe


def test_the_tactician_stands_to_a_charge_that_it_cannot_outrun():
    battle, unit, foe = scene([("8 Electoral Cavalry", 20, 14)], [("12 State Marksmen", 20, 20)])
    seat(battle, B)
    charge(battle, unit, foe)
    assert not foe.fleeing


@pytest.mark.parametrize(("player", "models"), [("tactician", 9), ("charger", 5)])
def test_a_lesser_spell_draws_the_dispel_dice_before_the_knights_are_raised(player, models):
    own = [("10 Barrow Knights", 20, 10), (GENERAL, 30, 10)]
    battle, knights, *_ = scene(own, [("20 State Infantry", 20, 44)])
    hurt(battle, knights, 5)
    seat(battle, A, player)
    seat(battle, B, "charger")
    load_dice(battle, casting=4, dispel=4, Resurrect=2)
    battle.magic.play_phase(5)
    assert said(battle, "dispels it")
    assert knights.models == models
