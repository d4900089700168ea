"""Moving on the table: formations, terrain, charges, flyers, infiltrators and characters."""

from math import degrees, radians

import pytest

from tests.battles.stage import (
    EAST,
    Puppet,
    army,
    load_dice,
    new_battle,
    prepare,
    scenario,
    stand,
)
from tests.games.arcana.helpers import dummy, hero, soldier
from tests.games.arcana.scenes import applied, meet, order, piece, scene
from tests.support import proves
from warwright.games.arcana.battle.phases.missiles import missile_phase
from warwright.games.arcana.battle.phases.movement import movement_phase
from warwright.tabletop.engine.orders import Advance, Charge, Join, Leave, Reform, Shuffle
from warwright.tabletop.geometry.measure import gap
from warwright.tabletop.table.paths import bearing

FAR = [(dummy("5 B"), 66, 44)]
NORTHWARDS = Advance((20, 48))


def gone(unit, *orders, terrain=()):
    """How far north a unit gets from (20, 20), and the unit."""
    battle, host, _ = scene([(unit, 20, 20)], FAR, terrain=terrain)
    order(battle, host, *(orders or [NORTHWARDS]))
    return host.shape.y - 20, host


@proves("move-raf")
def test_a_block_pays_double_for_a_step_back_and_half_its_move_to_turn_about():
    assert gone(dummy("10 A"))[0] == pytest.approx(5)
    assert gone(dummy("10 A"), Shuffle((20, 0)))[0] == pytest.approx(-2.5)
    inches, unit = gone(dummy("10 A"), Advance((20, 0)))
    assert (inches, unit.shape.uy) == pytest.approx((-2.5, -1))


@pytest.mark.parametrize("files", [4, 5, 10])
def test_a_wheel_costs_the_way_that_the_outer_corner_goes(files):
    _, unit = gone(dummy(f"20 A, {files} wide"), Advance((20, 20), face=(72, 20)))
    assert degrees(bearing(unit.shape, unit.shape.x, 100)) == pytest.approx(degrees(5 / files))


@proves("move-skirmish")
def test_skirmishers_go_any_way_at_full_speed_and_have_no_rear():
    assert gone(dummy("10 A, skirmish"), Advance((20, 0)))[0] == pytest.approx(-5)
    battle, a, b = scene([(dummy("5 A"), 20, 26, 270)], [(dummy("10 B, skirmish"), 20, 20)])
    meet(battle, a, b)
    assert b.foes == {a: "front"}


@proves("formations", "reforming")
@pytest.mark.parametrize(("line", "inches"), [("10 A", 2.5), ("10 A, discipline", 5)])
def test_changing_formation_costs_half_the_move_unless_disciplined(line, inches):
    found, unit = gone(dummy(line), Reform(0, (20, 48)), NORTHWARDS)
    assert (found, unit.files) == (pytest.approx(inches), 0)
    found, unit = gone(dummy(f"{line}, skirmish"), Reform(5, (20, 48)), NORTHWARDS)
    assert (found, unit.files) == (pytest.approx(inches), 5)


@proves("a11", "snaking")
def test_a_column_snakes_past_a_building_that_leaves_ranks_no_room_to_wheel():
    house = [piece("building", 14, 20, 4, 4)]
    turns = {}
    for files in (4, 5):
        unit = dummy(f"{files * 10} A, {files} wide", Move=12)
        _, host = gone(unit, Advance((60, 50)), terrain=house)
        turns[files] = degrees(bearing(host.shape, host.shape.x, 100))
    # The point lies 53 degrees to the right.
    assert turns[4] == pytest.approx(53.13, abs=0.01)
    assert turns[5] < 1


def test_a_column_is_at_full_speed_once_its_first_rank_is_out_of_the_rocks():
    rocks = [piece("rocks", 20, 17, 12, 4)]
    assert gone(dummy("40 A, 4 wide"), terrain=rocks)[0] == pytest.approx(5)
    assert gone(dummy("50 A, 5 wide"), terrain=rocks)[0] == pytest.approx(5 / 4)


@proves("terrain", "swim")
@pytest.mark.parametrize(
    ("kind", "options", "stats", "inches"),
    [
        ("rocks", "skirmish", {}, 2),
        ("rocks", "ranks", {}, 1),
        ("rocks", "ranks, rock climber", {}, 4),
        ("rocks", "skirmish, forester", {}, 2),
        ("forest", "skirmish, forester", {}, 4),
        ("shallow water", "ranks, ignore terrain", {}, 4),
        ("shallow water", "skirmish", {}, 2),
        ("shallow water", "ranks, swim", {}, 4),
        ("deep water", "skirmish", {}, 1),
        ("deep water", "ranks, swim", {}, 2),
        ("deep water", "skirmish, swim", {"Swim": 6}, 6),
        ("shallow water", "skirmish, swim", {"Swim": 3}, 3),
        ("hill", "skirmish, swim", {"Swim": 6}, 4),
    ],
)
def test_what_terrain_costs(kind, options, stats, inches):
    unit = dummy(f"5 A, {options}", Move=4, **stats)
    assert gone(unit, terrain=[piece(kind, 20, 23, 12, 12)])[0] == pytest.approx(inches)


def test_deep_water_is_closed_to_ranks():
    inches, _ = gone(dummy("5 A"), terrain=[piece("deep water", 20, 24, 12, 4)])
    assert inches == pytest.approx(1.5, abs=0.02)


@proves("a22")
@pytest.mark.parametrize("line", ["10 A", "10 A, forester", "10 A, ignore terrain"])
def test_ranks_break_up_in_a_forest_and_cannot_form_there(line):
    battle, unit, _ = scene([(dummy(line), 20, 20)], FAR, terrain=[piece("forest", 20, 28, 12, 12)])
    order(battle, unit, NORTHWARDS)
    assert unit.files == 0
    assert order(battle, unit).formations == []


@proves("a24")
def test_a_war_machine_never_forms_ranks_and_so_crosses_rocks_as_a_skirmisher():
    engines = dummy("5 Engine", role="war machine", Move=4)
    rocks = [piece("rocks", 20, 23, 12, 12)]
    inches, unit = gone(engines, Reform(5, (20, 48)), terrain=rocks)
    assert (inches, unit.files) == (pytest.approx(0), 0)
    assert gone(engines, terrain=rocks)[0] == pytest.approx(2)


@proves("charge")
@pytest.mark.parametrize(("apart", "arrives"), [(4.9, True), (5.1, False)])
def test_a_charge_adds_no_distance(apart, arrives):
    battle, a, b = scene([(dummy("5 A"), 20, 20)], [(dummy("5 B"), 20, 21 + apart)])
    order(battle, a, Charge(b))
    assert (a.foes == {b: "front"}) == arrives


@proves("charge-line")
def test_a_block_turns_only_in_the_first_quarter_of_a_charge_and_then_wheels_flush():
    def charges(line, x, y):
        battle, a, b = scene([(dummy(line, Move=8), 20, 20)], [(dummy("5 B"), x, y, 260)])
        order(battle, a, Charge(b))
        return a, b

    # Two inches wheel five files by 23 degrees, and this enemy lies 70 degrees off.
    assert not charges("5 A", 28, 22.5)[0].foes
    assert charges("5 A, skirmish", 28, 22.5)[0].foes
    a, b = charges("5 A", 21, 26)
    assert (a.shape.ux, a.shape.uy) == pytest.approx((-b.shape.ux, -b.shape.uy))
    assert abs(bearing(a.shape, a.shape.x, 100)) == pytest.approx(radians(10))


@pytest.mark.parametrize(
    ("place", "side"), [((20, 15), "front"), ((14, 20, EAST), "flank"), ((20, 25, 270), "rear")]
)
def test_a_charge_strikes_the_side_whose_arc_it_came_from(place, side):
    battle, a, b = scene([(dummy("5 A"), *place)], [(dummy("20 B"), 20, 20)])
    order(battle, a, Charge(b))
    assert (a.foes, b.foes) == ({b: "front"}, {a: side})
    assert order(battle, b, Advance((60, 20))) is None


def test_the_berserk_charge_whatever_they_are_told():
    battle, a, b = scene([(dummy("A, berserk"), 20, 20)], [(dummy("5 B"), 20, 24)])
    order(battle, a, Advance((20, 0)))
    assert b in a.foes


@proves("flight")
def test_a_flyer_passes_over_everything():
    battle, a, *_ = scene(
        [(dummy("A", Fly=12), 20, 20)],
        [(dummy("5 B"), 20, 23)],
        terrain=[piece("building", 20, 27, 12, 4)],
    )
    order(battle, a, NORTHWARDS)
    assert a.shape.y == pytest.approx(32)


@pytest.mark.parametrize("high", [True, False])
def test_a_high_flyer_cannot_be_charged_and_comes_down_to_charge(high):
    battle, a, b = scene([(dummy("A", Fly=12), 20, 20)], [(dummy("5 B"), 20, 25)])
    order(battle, a, Advance((20, 22), high=high))
    assert bool(order(battle, b).charges) != high
    order(battle, a, Charge(b))
    assert (a.high, list(a.foes)) == (False, [b])


@proves("joining")
def test_a_character_joins_a_unit_which_then_stays_and_may_leave_it_again():
    battle, lord, unit, _ = scene([(hero(), 20, 16), (dummy("9 A"), 20, 20)], FAR)
    order(battle, lord, Join(unit))
    assert (unit.models, lord.present) == (10, False)
    assert order(battle, unit, NORTHWARDS) is None
    unit.new_turn()
    order(battle, unit, Leave(unit.members[1]))
    assert [host.models for host in battle.own(unit.side)] == [9, 1]


class Lurker(Puppet):
    """Comes on as near the enemy as it may, at the time of asking with this number."""

    def __init__(self, at):
        super().__init__()
        self.at, self.offered = at, []

    def arrive(self, decision):
        self.offered.append(decision.places)
        if len(self.offered) < self.at:
            return None
        places = decision.places
        return min(range(len(places)), key=lambda n: abs(places[n].x - 36) - places[n].y)


def ambush(player):
    scouts = soldier("4 A, infiltrate", missile='30" 1/3 Str(0), natural')
    prepared, _ = prepare(army("arcana", [scouts]), army("arcana", [dummy("20 B")]))
    battle = new_battle(prepared, scenario("arcana", turns=1), players=(player, Puppet()))
    battle.choose_formations()
    return battle, *battle.reserves


@proves("infiltrate", "infiltrating")
@pytest.mark.parametrize("late", [False, True])
def test_infiltrators_appear_before_or_after_movement_clear_of_the_enemy(late):
    player = Lurker(1 + late)
    battle, scouts, enemy = ambush(player)
    stand(battle, enemy, 36, 38)
    movement_phase(battle)
    for place in player.offered[0]:
        assert gap(place, enemy.shape) >= 6
        assert place.y + place.extent(0, 1) <= 36 + 1e-9
    assert scouts.shape.y > 24
    assert len(player.asked) == (not late)
    # At close range it hits on 4, and even Natural missiles are -1 after a late arrival.
    assert gap(scouts.shape, enemy.shape) <= 15
    load_dice(battle, hit=4)
    missile_phase(battle)
    assert enemy.models == (20 if late else 16)


@pytest.mark.parametrize("answer", ["infiltrate", "deploy"])
def test_infiltrators_may_deploy_as_usual(answer):
    battle, scouts, _ = ambush(Puppet(answers={"infiltrate or deploy": answer}))
    battle.play()
    assert scouts.present == (answer == "deploy")
    assert ("Infiltrate" in applied(battle)) == (answer == "infiltrate")
