"""How the tactician conducts itself on a Warhammer table."""

import pytest

from tests.battles.regiments import A, B, apart, charge, hurt, meet, play_turn, said, shooting_phase
from tests.battles.stage import (
    EAST,
    NORTH,
    SOUTH,
    army,
    evaluator_of,
    new_battle,
    prepare,
    scenario,
)
from tests.games.whfb6.helpers import dummy, soldier
from tests.games.whfb6.machines import hero, machine
from tests.games.whfb6.scenes import FAR, play_set_up, scene
from warwright.tabletop.ai.tactician import Tactician
from warwright.tabletop.geometry.measure import gap

HOUSE = {"kind": "building", "x": 36, "y": 17, "length": 6, "breadth": 4}


def led(own, enemy, side=A, **keys):
    """A scene in which the tactician has one side."""
    battle, *units = scene(own, enemy, **keys)
    battle.players[side] = Tactician(evaluator_of(battle), side)
    return battle, *units


@pytest.mark.parametrize("has_help", [False, True])
def test_a_block_charges_a_stronger_one_only_when_a_friend_takes_it_in_the_flank(has_help):
    friend = ("10 Swordsmen", 28, 24, EAST) if has_help else ("10 Swordsmen", 4, 4)
    own = [("20 Halberdiers, standard", 36, 16), friend]
    battle, block, flankers, orcs = led(own, [("25 Orc Boyz, shield, full command", 36, 24)])
    battle.movement_phase()
    assert orcs.foes == ({block: "front", flankers: "flank"} if has_help else {})


def test_a_crew_stays_by_its_gun_with_an_easy_prey_in_reach():
    battle, crew, _ = led([(machine("Cannon"), 20, 10)], [(dummy("1 Straggler"), 20, 15)])
    place = crew.shape.middle
    battle.movement_phase()
    assert (crew.shape.middle, crew.foes) == (place, {})


def test_a_general_passes_over_a_slow_unit_for_one_that_keeps_his_pace():
    swarm = soldier("6 Swarm", M=1, W=4, points=80)
    own = [(hero("Lord, general", A=4), 24, 10), (swarm, 20, 10), ("20 Swordsmen", 30, 10)]
    battle, lord, _, swordsmen, _ = led(own, [FAR])
    battle.movement_phase()
    assert battle.home_of(lord.members[0]) is swordsmen


@pytest.mark.parametrize(("y", "flees"), [(24, True), (44, False)])
def test_an_outmatched_unit_flees_from_a_charge_but_not_off_the_table(y, flees):
    battle, orcs, men = led(
        [("30 Orc Boyz, standard", 36, 8)], [("8 Swordsmen, standard", 36, y)], B
    )
    apart(battle, orcs, men, 7.5)
    charge(battle, orcs, men)
    assert bool(said(battle, "chooses to flee")) is flees


@pytest.mark.parametrize("second_charger", [False, True])
def test_a_unit_does_not_flee_into_the_reach_of_a_second_charger(second_charger):
    knights = ("5 Knights", 48, 32, 180) if second_charger else ("5 Knights", 4, 4)
    own = [("30 Orc Boyz, standard", 36, 8), knights]
    battle, orcs, _, men = led(own, [("8 Swordsmen", 36, 24)], B)
    apart(battle, orcs, men, 7.5)
    charge(battle, orcs, men)
    assert bool(said(battle, "chooses to flee")) is not second_charger


def test_a_unit_holds_in_the_last_turn_when_it_could_never_rally():
    battle, men, foe = led([("20 Swordsmen", 36, 8)], [("10 Greatswords", 36, 24)], B)
    battle.turn, battle.first, battle.active = battle.scenario.turns, B, A
    apart(battle, men, foe, 7.5)
    evaluator = evaluator_of(battle)
    assert evaluator.flight_cost(foe, {men: 7.5}) == pytest.approx(evaluator.at_stake(foe))
    charge(battle, men, foe)
    assert foe.foes


@pytest.mark.parametrize("y", [8, 13.3])
def test_a_block_gets_round_a_building_to_its_enemy(y):
    own, enemy = [("20 Swordsmen", 36, y)], [(dummy("10 B, Unbreakable"), 36, 30)]
    battle, *_ = led(own, enemy, terrain=[HOUSE])
    for battle.turn in range(1, 7):
        play_turn(battle, A)
    assert said(battle, "Swordsmen (A) charges")


def test_a_chariot_keeps_off_rocks_that_lie_in_its_way():
    own = [("20 Orc Boyz", 10, 10), ("Orc Boar Chariot", 36, 10)]
    rocks = {"kind": "rocks", "x": 36, "y": 18, "diameter": 5}
    battle, _, chariot, _ = led(own, [("10 Swordsmen", 36, 34)], terrain=[rocks])
    for battle.turn in (1, 2, 3):
        play_turn(battle, A)
    assert chariot.shape.y > 21
    assert not said(battle, "difficult ground")


def test_a_wide_unit_reforms_to_face_an_enemy_on_its_flank():
    battle, bows, _ = led([("12 Crossbowmen", 20, 24)], [("20 Orc Boyz", 44, 24, 180)])
    battle.movement_phase()
    assert bows.shape.ux == pytest.approx(1)


@pytest.mark.parametrize(("y", "leaves"), [(24, True), (46, False)])
def test_a_wizard_leaves_his_unit_by_the_rear_before_it_fights(y, leaves):
    own = [("20 Swordsmen, with (Battle Wizard)", 36, 10)]
    battle, men, _ = led(own, [("20 Orc Boyz", 36, y)])
    wizard = men.members[1]
    battle.movement_phase()
    assert (battle.home_of(wizard) is not men) is leaves
    assert battle.home_of(wizard).shape.y <= men.shape.y


def test_bows_pick_the_unit_that_may_panic():
    enemy = [(dummy("8 Steady", Ld=10), 30, 20), (dummy("8 Shaky", Ld=4), 42, 20)]
    battle, *_ = led([("12 Crossbowmen", 36, 10)], enemy)
    shooting_phase(battle)
    assert "Shaky" in said(battle, "Shooting, ")[0]["text"]


def test_in_the_last_turn_bows_pick_the_unit_that_is_nearly_below_half_strength():
    enemy = [(dummy(f"20 {name}, Unbreakable"), x, 20) for name, x in (("Whole", 30), ("Half", 42))]
    battle, _, _, half = led([("12 Crossbowmen", 36, 10)], enemy)
    hurt(battle, half, 10)
    battle.turn = battle.scenario.turns
    shooting_phase(battle)
    assert "Half" in said(battle, "Shooting, ")[0]["text"]


def test_a_standard_adds_its_victory_points_to_what_is_at_stake_unless_its_unit_cannot_break():
    own = [("10 Swordsmen, standard", 10, 10), ("10 Skeletons, standard", 30, 10)]
    battle, men, dead, _ = scene(own, [FAR])
    assert [evaluator_of(battle).trophy(unit) for unit in (men, dead)] == [100, 0]


def test_those_who_break_a_crew_stay_to_wreck_its_machine():
    battle, men, crew = scene([("20 Swordsmen", 20, 10)], [(machine("Cannon"), 20, 20, SOUTH)])
    meet(battle, men, crew)
    assert evaluator_of(battle).pursuit(men, crew, (0, 1), 0) < 0


def test_a_block_takes_an_empty_quarter_in_the_last_turn():
    own = [("10 Swordsmen", 10, 10, NORTH), ("10 Swordsmen", 20, 20, NORTH)]
    battle, *_ = led(own, [FAR])
    battle.turn = battle.scenario.turns
    battle.movement_phase()
    assert battle.victory_points(A) == 200


def test_a_line_deploys_with_room_to_wheel_and_no_building_ahead():
    prepared, _ = prepare(army("whfb6", ["20 Swordsmen"] * 3), army("whfb6", ["20 Orc Boyz"]))
    battle = new_battle(prepared, scenario("whfb6", terrain=[HOUSE]), players=["tactician"] * 2)
    play_set_up(battle)
    line = sorted((unit.shape for unit in battle.own(A)), key=lambda shape: shape.x)
    assert all(shape.east < 33 or shape.west > 39 for shape in line)
    assert min(gap(line[0], line[1]), gap(line[1], line[2])) > 1.5
