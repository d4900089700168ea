"""Charges, moves and terrain on a Ninth Age table."""

from fractions import Fraction

import pytest

from tests.battles.regiments import (
    A,
    B,
    advances,
    answer,
    apart,
    charge,
    hurt,
    logged,
    meet,
    melee_phase,
    order,
    play_turn,
    said,
    shooting_phase,
    thrown,
)
from tests.battles.stage import EAST, NORTH, SOUTH, load_dice, play_phase
from tests.games.t9a.helpers import dummy, soldier
from tests.games.t9a.scenes import scene
from tests.support import assert_sampled, cases, proves
from warwright.tabletop.blocks.alternating.charging import declare_charges, move_chargers
from warwright.tabletop.blocks.alternating.fleeing import flee_straight, rout
from warwright.tabletop.blocks.alternating.movement import move_units
from warwright.tabletop.engine.orders import Advance, Charge, Join, Leave, Reform

FAR = ("20 State Infantry", 66, 44)
GENERAL = "Necromancer, general"


def piece(kind, y=16, **size):
    return [{"kind": kind, "x": 20, "y": y, **(size or {"diameter": 4})}]


@proves("moving", "marching")
@pytest.mark.parametrize(("wish", "inches", "shoots"), [(4, 4, True), (20, 8, False)])
def test_a_unit_advances_its_mob_or_marches_twice_that_and_holds_its_fire(wish, inches, shoots):
    battle, guns, _ = scene([("12 State Marksmen", 20, 10)], [("20 Zombies", 20, 30)])
    assert advances(battle, guns, dy=wish) == inches
    shooting_phase(battle)
    assert bool(logged(battle, "shoot")) == shoots


@proves("moving")
def test_an_advance_starts_with_a_free_pivot():
    battle, unit, _ = scene([("20 State Infantry", 20, 20)], [FAR])
    assert advances(battle, unit, dy=-20) == 4
    assert unit.shape.uy == pytest.approx(-1)


@proves("undead", "general")
@pytest.mark.parametrize(("away", "shaken", "inches"), [(12, 0, 8), (16, 0, 4), (12, 1, 4)])
def test_undead_march_only_under_commanding_presence(away, shaken, inches):
    battle, unit, general, _ = scene([("20 Skeletons", 20, 10), (GENERAL, 20 + away, 10)], [FAR])
    general.fleeing = bool(shaken)
    assert advances(battle, unit) == inches


@proves("undead", "light-troops", "reforming")
@pytest.mark.parametrize(("away", "inches"), [(10, 8), (30, 4)])
def test_an_undead_reform_past_mobility_is_a_march(away, inches):
    line = "20 Skeletons, Light Troops"
    battle, unit, *_ = scene([(line, 20, 10), (GENERAL, 20 + away, 10)], [FAR])
    order(battle, unit, Reform(6, (20, 40)), Advance((20, 40)))
    move_units(battle)
    assert (unit.files, unit.shape.y) == (6, pytest.approx(10 + inches))


@proves("reforming", "musician")
@pytest.mark.parametrize(("line", "files", "y"), [(", musician", 9, 12), ("", 5, 10)])
def test_a_reform_changes_two_files_or_four_with_a_musician(line, files, y):
    battle, unit, _ = scene([(f"20 State Infantry{line}", 20, 10)], [FAR])
    order(battle, unit, Reform(9, (20, 40)), Advance((20, 40)))
    move_units(battle)
    assert (unit.files, unit.shape.y) == (files, pytest.approx(y))


@proves("captain")
@pytest.mark.parametrize(("line", "inches"), [(", musician", 8), ("", 4)])
def test_a_captain_and_a_musician_bring_the_general_into_range(line, inches):
    line = f"20 Skeletons{line}, with (Barrow King)"
    battle, unit, *_ = scene([(line, 10, 10), (GENERAL, 60, 10)], [FAR])
    assert advances(battle, unit) == inches


@proves("charges", "charge-range")
@pytest.mark.parametrize(("face", "arrives"), [(3, True), (2, False)])
def test_a_charge_covers_cha_and_four_and_a_die_or_else_four_inches(face, arrives):
    battle, unit, foe = scene([("20 State Infantry", 20, 10)], [("20 Zombies", 20, 30)])
    apart(battle, unit, foe, 11)
    start = unit.shape.y
    load_dice(battle, charge=face)
    charge(battle, unit, foe)
    assert (foe in unit.foes) == arrives
    assert unit.shape.y - start == pytest.approx(11 if arrives else 4, abs=0.05)
    assert advances(battle, unit, dy=0) == 0


@proves("charges")
@pytest.mark.parametrize(("heading", "inches"), [(NORTH, 14.5), (SOUTH, 5)])
def test_no_charge_is_declared_past_the_best_roll_or_out_of_the_front_arc(heading, inches):
    battle, unit, foe = scene([("20 State Infantry", 20, 10, heading)], [("20 Zombies", 20, 30)])
    apart(battle, unit, foe, inches)
    charge(battle, unit, foe)
    assert not said(battle, "declares")


@proves("charges")
@pytest.mark.parametrize(("x", "side"), [(24.5, "front"), (26.5, "flank")])
def test_the_arc_that_holds_the_middle_of_a_chargers_front_fixes_the_side(x, side):
    # The target's front corner is at (22, 22.4), and the charger's front 3.6" short of that.
    battle, unit, foe = scene([("20 State Infantry", x, 17.2)], [("20 State Infantry", 20, 24)])
    charge(battle, unit, foe)
    assert foe.foes == {unit: side}


@proves("swiftstride")
def test_swiftstride_drops_the_lower_die_of_a_charge():
    battle, unit, foe = scene([("5 Barrow Knights", 20, 5)], [("20 State Infantry", 20, 30)])
    apart(battle, unit, foe, 17.5)
    load_dice(battle, charge=[1, 6])
    charge(battle, unit, foe)
    assert foe in unit.foes


@proves("charge-reactions", "fleeing", "fearless", "feigned-flight")
@pytest.mark.parametrize(
    ("line", "flees"),
    [("20 State Infantry", True), ("20 Zombies", False), ("20 Zombies, Feigned Flight", True)],
)
def test_the_fearless_cannot_choose_to_flee_a_charge(line, flees):
    battle, unit, foe = scene([("20 State Infantry", 20, 10)], [(line, 20, 22)])
    answer(battle, B, "charge reaction", "flee")
    load_dice(battle, charge=4, flight=4)
    charge(battle, unit, foe)
    assert (foe.fleeing, foe in unit.foes) == (flees, not flees)
    assert foe.shape.y == pytest.approx(30 if flees else 22)


@proves("charge-reactions")
@pytest.mark.parametrize("face", [3, 4])
def test_a_command_test_redirects_a_charge_whose_target_has_fled(face):
    foes = [("20 State Infantry", 20, 22), ("20 Zombies", 26, 22)]
    battle, unit, first, second = scene([("20 State Infantry", 22, 10)], foes)
    answer(battle, B, "charge reaction", "flee")
    load_dice(battle, charge=6, flight=6, Discipline=face)
    order(battle, unit, Charge(first), Charge(second))
    declare_charges(battle)
    move_chargers(battle)
    assert (second in unit.foes) == (2 * face <= 7)


@proves("terror", "fearless")
@pytest.mark.parametrize(("line", "flees"), [("20 State Infantry", True), ("20 Zombies", False)])
def test_terror_puts_its_target_to_flight(line, flees):
    battle, unit, foe = scene([("20 State Infantry, Terror", 20, 10)], [(line, 20, 22)])
    load_dice(battle, Discipline=6, flight=6)
    charge(battle, unit, foe)
    assert foe.fleeing == flees


@proves("shaken", "charges")
def test_a_shaken_unit_that_is_caught_is_destroyed():
    battle, unit, foe = scene([("20 Zombies", 20, 14)], [("20 State Infantry", 20, 22)])
    answer(battle, B, "charge reaction", "flee")
    load_dice(battle, charge=6, flight=1)
    charge(battle, unit, foe)
    melee_phase(battle)
    assert (foe.wounds, unit.wounds) == (0, 20)


@proves("overrun")
def test_a_charger_that_kills_its_enemy_overruns_into_the_next():
    killers = soldier("5 Killers, auto-hit, auto-wound")
    foes = [(dummy("1 Dummy"), 20, 20), (dummy("10 Others"), 20, 26)]
    battle, unit, first, second = scene([(killers, 20, 15)], foes)
    meet(battle, unit, first)
    load_dice(battle, pursuit=3)
    melee_phase(battle)
    assert list(unit.foes) == [second]


@proves("ghost-step")
@pytest.mark.parametrize(
    ("line", "y", "inches"),
    [("5 Barrow Knights", 14, 8), ("5 Barrow Knights", 18, 5), ("8 Dire Wolves, 8 wide", 14, 1)],
)
def test_ghost_step_passes_a_building_and_never_stops_in_one(line, y, inches):
    terrain = piece("building", y, length=6, breadth=4)
    battle, unit, _ = scene([(line, 20, 10)], [FAR], terrain=terrain)
    assert advances(battle, unit) == inches


def hazard_case(hazard, ghostly):
    (case,) = [c for c in cases("t9a-odds")["cases"] if c["id"] == "dangerous-terrain"]
    rows = (row for row in case["expected"] if row["hazard"].startswith(hazard))
    return next(row for row in rows if row["ghost_step"] == ghostly)["hp_lost"]["distribution"]


@proves("dangerous-terrain", "ghost-step")
@pytest.mark.parametrize(("hazard", "ghostly"), [("forest", 0), ("forest", 1), ("fleeing", 1)])
def test_five_riders_lose_to_dangerous_terrain_what_the_cases_say(hazard, ghostly):
    line = "5 Barrow Knights" if ghostly else "5 Electoral Cavalry"
    battle, unit, foe = scene([(line, 20, 10)], [FAR], terrain=piece("forest"))
    battle.log, riders, losses = None, unit.members[0], []
    for _ in range(2000):
        riders.wounds = 5
        battle.after_fast_move(unit, battle.pieces, [foe] * (hazard == "fleeing"))
        losses.append(5 - riders.wounds)
    for lost, chance in hazard_case(hazard, ghostly).items():
        assert_sampled(losses.count(int(lost)), 2000, float(Fraction(chance)), lost)


@proves("dangerous-terrain", "construct", "heavy-armour")
@pytest.mark.parametrize(
    ("line", "kind", "wish", "lost"),
    [
        ("20 State Infantry", "ruins", 8, 10),
        ("20 State Infantry", "ruins", 4, 0),
        ("20 State Infantry", "forest", 8, 0),
        ("20 State Infantry", "water", 8, 0),
        ("20 State Infantry, heavy armour", "water", 8, 10),
        ("20 State Infantry", "wall", 8, 0),
        ("20 State Infantry, Construct", "wall", 8, 10),
        ("9 Electoral Cavalry", "forest", 14, 9),
    ],
)
def test_what_is_dangerous_to_whom_and_only_at_a_march(line, kind, wish, lost):
    terrain = piece(kind, 15, length=6, breadth=2)
    battle, unit, _ = scene([(line, 20, 10)], [FAR], terrain=terrain)
    load_dice(battle, Dangerous_Terrain=6)
    before = unit.wounds
    advances(battle, unit, dy=wish)
    assert before - unit.wounds == lost


@proves("fleeing", "dangerous-terrain", "panic")
def test_a_flight_goes_through_friend_and_foe_and_on_until_there_is_room():
    own = [("20 State Infantry", 20, 30), ("20 State Infantry", 20, 25)]
    battle, unit, friend, _ = scene(own, [("20 Zombies", 20, 20)])
    load_dice(battle, Discipline=6, Dangerous_Terrain=[4] * 3 + [3] * 7)
    rout(unit, None)
    flee_straight(battle, unit, (0, -1), 9)
    assert (unit.wounds, friend.fleeing) == (17, True)
    assert 16 < unit.shape.y < 17


@proves("fleeing")
def test_a_unit_that_flees_into_the_table_edge_is_destroyed():
    battle, unit, _ = scene([("20 State Infantry", 20, 6)], [FAR])
    flee_straight(battle, unit, (0, -1), 5)
    assert not unit.wounds


@proves("joining-and-leaving", "unstable")
@pytest.mark.parametrize(("line", "joins"), [("20 Skeletons", True), ("20 State Infantry", False)])
def test_an_unstable_character_joins_only_the_unstable_and_can_leave(line, joins):
    battle, unit, king, _ = scene([(line, 20, 10), ("Barrow King", 25, 10)], [FAR])
    order(battle, king, Join(unit))
    move_units(battle)
    assert unit.models == 20 + joins
    unit.new_turn()
    order(battle, unit, Leave(king.members[0]))
    move_units(battle)
    assert (unit.models, len(battle.own(A))) == (20, 2)


@proves("vanguard", "vanguard-move")
def test_a_vanguard_moves_before_the_battle_and_then_cannot_charge_at_once():
    own = [("8 Dire Wolves", 20, 10), ("20 Zombies", 40, 10)]
    battle, wolves, zombies, foe = scene(own, [("20 State Infantry", 20, 37)])
    order(battle, wolves, Advance((20, 40)), Charge(foe))
    order(battle, zombies, Advance((40, 40)))
    battle.vanguard_moves()
    assert (wolves.shape.y, zombies.shape.y) == (22, 10)
    play_turn(battle, A)
    assert not said(battle, "declares")


@proves("shaken", "decimated")
@pytest.mark.parametrize(("face", "lost", "y"), [(3, 0, 20), (4, 0, 14), (4, 15, None)])
def test_the_shaken_rally_or_flee_and_the_decimated_scatter(face, lost, y):
    battle, unit, _ = scene([("20 State Infantry", 20, 20, EAST)], [("20 Zombies", 21.6, 40)])
    rout(unit, None)
    hurt(battle, unit, lost)
    assert advances(battle, unit) == 0
    load_dice(battle, Discipline=face, flight=3)
    play_phase(battle, "rally")
    assert unit.fleeing == (face == 4)
    assert (round(unit.shape.y) if unit.present else None) == y
    assert len(thrown(battle, "flight")) == 2 * (y == 14)


@proves("unit-spacing")
def test_a_move_stops_half_an_inch_short_of_an_enemy():
    battle, unit, foe = scene([("20 State Infantry", 20, 10)], [("20 State Infantry", 20, 30)])
    apart(battle, unit, foe, 3)
    assert advances(battle, unit) == 2.5
