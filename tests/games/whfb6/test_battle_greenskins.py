"""Animosity and Fanatics."""

import pytest

import warwright as ww
from tests.battles.regiments import (
    A,
    B,
    advances,
    answer,
    apart,
    charge,
    listed_army,
    logged,
    order,
    refereed,
    said,
    shooting_phase,
    thrown,
)
from tests.battles.stage import evaluator_of, load_dice
from tests.games.whfb6 import catalogue_parts
from tests.games.whfb6.catalogue_parts import MAN, node, roster_file, stats, taken, troops
from tests.games.whfb6.helpers import KILLER, dummy, horse, price, soldier
from tests.games.whfb6.scenes import FAR, scene, takes_a_turn
from tests.support import exactly, proves
from warwright.games.whfb6.battle.fanatics import RELEASE, Heading, hidden_fanatics
from warwright.tabletop.ai.planning.scripts import holding
from warwright.tabletop.ai.tactician import Tactician
from warwright.tabletop.blocks.alternating.fleeing import flee
from warwright.tabletop.engine.orders import Advance
from warwright.tabletop.geometry.measure import gap

AHEAD = (dummy("10 B"), 20, 40)


def mob(options="", models=10):
    return soldier(f"{models} Mob, Animosity, {options}")


@proves("animosity")
@pytest.mark.parametrize(
    ("models", "test", "table", "y"),
    [(10, 2, 3, 14), (10, 1, 3, 10), (10, 1, 1, 10), (10, 1, 6, 18), (4, 1, 3, 14)],
)
def test_a_mob_that_fails_squabbles_or_surges(models, test, table, y):
    battle, unit, _ = scene([(mob(models=models), 20, 10)], [AHEAD])
    order(battle, unit, Advance((20, 14 + 4 * (table == 6))))
    takes_a_turn(battle, Animosity=test, Animosity_table=table)
    assert (unit.shape.y, len(said(battle, "surges"))) == (pytest.approx(y), table == 6)


@pytest.mark.parametrize(
    ("models", "inches", "chance"), [(10, 8, "31/36"), (10, 12, "1/36"), (10, 13, 0), (4, 8, 1)]
)
def test_chance_counts_the_squabbles_and_the_free_move(models, inches, chance):
    assert ww.chance("charge", mob(models=models), distance=inches).chance == exactly(chance)


def test_a_mob_with_bows_shoots_the_nearest_mob():
    own = [(mob(f"bow, {KILLER}", 5), 20, 10), (mob(models=30), 30, 10), (soldier("10 C"), 14, 10)]
    battle, _, rivals, men, _ = scene(own, [FAR])
    takes_a_turn(battle, Animosity=[1, 6], Animosity_table=1)
    assert (rivals.models, men.models) == (25, 10)


def test_a_mob_without_bows_brawls_and_neither_does_anything_else():
    own = [(mob(KILLER), 20, 10), (mob(models=20), 20, 16)]
    battle, unit, rivals, _ = scene(own, [FAR])
    order(battle, rivals, Advance((20, 30)))
    takes_a_turn(battle, Animosity=1, Animosity_table=1, hit=1)
    assert (rivals.models, rivals.fleeing, unit.foes) == (15, False, {})
    assert (len(thrown(battle, "Animosity")), logged(battle, "result")) == (1, [])
    assert not said(battle, "marches")
    assert gap(unit.shape, rivals.shape) >= 1


@proves("quell-animosity")
@pytest.mark.parametrize(("x", "fleeing", "squabbles"), [(28, 0, 0), (32, 0, 1), (28, 1, 1)])
def test_black_orcs_within_6_inches_make_a_mob_test_again(x, fleeing, squabbles):
    own = [(mob(), 20, 10), (soldier("5 Black Orcs, Animosity, Quell Animosity"), x, 10)]
    battle, _, orcs, _ = scene(own, [AHEAD])
    orcs.fleeing = bool(fleeing)
    load_dice(battle, Animosity=[1, 2], Animosity_table=3)
    battle.test_for_animosity()
    assert len(said(battle, "squabbles")) == squabbles


def ambush(attacker, fanatics=1, y=10, terrain=()):
    """Knights or others face a unit that hides Fanatics, 12 inches off."""
    hiders = dummy(f"20 Hiders, {fanatics} Fanatics, ItP")
    battle, unit, goblins = scene([(attacker, 20, y)], [(hiders, 20, 30)], terrain=terrain)
    apart(battle, unit, goblins, 12)
    battle.players[B] = Tactician(evaluator_of(battle), B)
    return battle, unit, goblins


def loose(battle):
    return [unit for unit in battle.units if unit.hazard]


@proves("fanatics")
@pytest.mark.parametrize(("face", "left"), [(3, 20), (4, 17)])
def test_an_enemy_is_halted_at_8_inches_and_hit_by_a_roll_of_8(face, left):
    battle, unit, goblins = ambush(soldier("20 A, heavy armour, shield"))
    load_dice(battle, Fanatic=face, hits=3, wound=2, save=6)
    assert advances(battle, unit) == 4
    assert (gap(unit.shape, goblins.shape), unit.models) == (pytest.approx(8, abs=0.01), left)
    assert len(loose(battle)) == 1


def test_a_unit_that_hides_fanatics_is_halted_too():
    battle, unit, foe = scene([(soldier("20 A, 3 Fanatics"), 20, 10)], [(dummy("20 B"), 20, 30)])
    apart(battle, unit, foe, 10)
    load_dice(battle, Fanatic=[1, 1, 1, 2, 2, 3], wound=1)
    assert (advances(battle, unit), len(loose(battle))) == (2, 3)


@pytest.mark.parametrize(
    ("choice", "left", "fights"), [("charge on", 8, True), ("halt", 10, False)]
)
def test_a_charger_may_go_on_through_a_fanatic(choice, left, fights):
    battle, unit, goblins = ambush(soldier("10 A", steed=horse()))
    answer(battle, A, "charge on or halt", choice)
    load_dice(battle, Fanatic=2, hits=2, wound=6)
    charge(battle, unit, goblins)
    assert (unit.models, goblins in unit.foes) == (left, fights)
    assert not loose(battle)[0].foes


def released(terrain=()):
    battle, unit, _ = ambush(soldier(f"20 A, bow, {KILLER}"), terrain=terrain)
    load_dice(battle, Fanatic=2)
    advances(battle, unit)
    return battle, unit, *loose(battle)


@pytest.mark.parametrize(("faces", "lives"), [([2, 2], False), ([2, 3], True)])
def test_a_fanatic_goes_a_random_way_and_dies_on_a_double(faces, lives):
    battle, _, fanatic = released()
    x = fanatic.shape.x
    takes_a_turn(battle, B, Fanatic=faces, direction=36)
    assert (fanatic.present, fanatic.shape.x) == (lives, pytest.approx(x + 5 * lives))


def test_a_fanatic_dies_in_a_wood_and_gives_no_victory_points():
    battle, _, fanatic = released([{"kind": "wood", "x": 26, "y": 24.5, "diameter": 4}])
    points = battle.victory_points(A)
    takes_a_turn(battle, B, Fanatic=[2, 3], direction=36)
    assert (fanatic.present, battle.victory_points(A)) == (False, points)


def test_a_fanatic_can_be_shot_and_cannot_be_charged():
    battle, unit, fanatic = released()
    unit.new_turn()
    charge(battle, unit, fanatic)
    assert not unit.foes
    battle.players[A].aims = lambda target: target is fanatic
    shooting_phase(battle)
    assert not fanatic.present


def test_a_unit_that_flees_through_a_fanatic_is_hit():
    battle, unit, _ = released()
    load_dice(battle, hits=4, wound=6, flight=4)
    flee(battle, unit, (0, 1))
    assert unit.models == 16


def test_fanatics_cost_25_points_each_and_a_unit_may_have_three():
    three, four = (ww.cost(f"20 Night Goblins, {n} Fanatics", game="whfb6") for n in (3, 4))
    assert (three.units[0].total, three.legal, four.legal) == (40 + 75, True, False)


def test_the_computer_expects_a_loss_near_hidden_fanatics():
    battle, unit, _ = ambush(soldier("10 A", steed=horse()), 3)
    stays = holding(unit.shape, (0, 1))
    scripts = evaluator_of(battle).adjust_scripts(unit, [stays, stays._replace(y=stays.y + 6)])
    assert scripts[1].worth < scripts[0].worth - 10


@pytest.mark.slow
def test_the_referee_accepts_a_battle_with_fanatics():
    goblins = listed_army("Empire Levy", "Orc Big Boss", *["20 Night Goblins, 3 Fanatics"] * 3)
    result, _ = refereed(goblins, "Empire Levy", 1)
    assert "bursts out" in str(ww.to_json(result.replay))


def test_a_catalogues_fanatics_are_bought_and_hidden_by_their_number():
    offered = node("Fanatics", stats("Fanatic", "2D6 0 0 5 3 1 3 D6 10"), points=25, most=3)
    goblins = catalogue_parts.unit(troops(offered), "2 Fanatics")
    _, hiders, _ = scene([(goblins, 20, 10)], [FAR])
    assert (price(goblins).total, hidden_fanatics(hiders)) == (60 + 50, 2)


def test_a_rosters_netters_keep_their_number(tmp_path):
    models = taken("Gits", stats("Git", MAN), number=20, kind="model")
    line = roster_file(tmp_path, "Gits", models, taken("Netters", number=3, points=6))
    assert "Netters (3)" in str(ww.show(line))


def test_the_computer_would_not_send_a_fanatic_into_a_wood():
    wood = {"kind": "wood", "x": 26, "y": 30, "diameter": 4}
    battle, _, goblins = ambush(soldier("20 A"), terrain=[wood])
    lines = [Heading("east", (22, 30), (1, 0)), Heading("west", (18, 30), (-1, 0))]
    assert battle.choose(B, RELEASE, lines, unit=goblins) == lines[1]
