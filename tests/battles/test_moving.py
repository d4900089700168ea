"""Wheels, charges, pile-ins and sight, on a table with no game."""

from itertools import combinations
from math import dist, pi
from types import SimpleNamespace

import pytest

import warwright as ww
from tests.battles.sandbox import Sandbox
from tests.battles.stage import EAST, WEST
from warwright.tabletop.ai.routes import Router
from warwright.tabletop.geometry.measure import CONTACT, gap
from warwright.tabletop.geometry.shapes import Box, circle
from warwright.tabletop.table.charges import aligned, approach, engage_touching
from warwright.tabletop.table.footprints import refit, scattered
from warwright.tabletop.table.paths import advance, shuffle
from warwright.tabletop.table.pile_in import pile_in, stranded
from warwright.tabletop.table.sight import cover, sees

near = pytest.approx


@pytest.fixture
def table():
    return Sandbox()


def test_a_wheel_costs_the_way_of_the_outer_corner(table):
    block = table.put("A", 20, 30, 10, files=5)
    left, right = block.shape.corners()[:2]
    path = advance(table, block, (0, 10), 5 * pi / 2)
    assert (path.shape.ux, path.shape.uy) == near((-1, 0))
    assert path.shape.corners()[0] == near(left)
    assert dist(path.shape.corners()[1], right) == near(5 * 2**0.5)


def test_a_block_pays_double_to_step_sideways(table):
    block = table.put("A", 20, 30, 10, files=5)
    end = shuffle(table, block, (50, 10), 6).shape
    assert (end.x, end.y, end.uy) == near((33, 10, 1))


@pytest.mark.parametrize(
    ("going", "inches"), [("open", 8), ("difficult", 5), ("very difficult", 3.5), ("impassable", 2)]
)
def test_terrain_slows_from_where_a_unit_meets_it(table, going, inches):
    block = table.put("A", 10, 30, 10, files=5)
    table.terrain(Box(30, 18, 0, 1, 12, 10), going)
    assert advance(table, block, (30, 40), 8).inches == near(inches, abs=0.02)


def test_a_move_stops_at_friends_short_of_enemies_and_on_the_table(table):
    block = table.put("A", 10, 30, 10, files=5)
    assert shuffle(table, block, (30, -20), 40).shape.y == near(1)
    other = table.put("B", 10, 30, 16, files=5)
    assert advance(table, block, (30, 40), 8).inches == near(3.5)
    other.side = block.side
    assert advance(table, block, (30, 40), 8).inches == near(4, abs=0.02)


def test_a_flyer_passes_over_all_and_lands_clear(table):
    flyer = table.put("A", 1, 30, 10)
    flyer.flying = True
    table.terrain(circle(30, 14, 2), "impassable")
    table.put("B", 10, 30, 20, files=5)
    assert advance(table, flyer, (30, 40), 14).shape.y == near(24)
    assert 16.5 <= advance(table, flyer, (30, 40), 10).shape.y <= 18.5


def test_a_charge_arrives_at_its_distance_and_no_farther(table):
    block, foe = table.put("A", 10, 30, 10, files=5), table.put("B", 10, 30, 18, files=5)
    assert approach(table, block, foe, 6, 1.5).facing == "front"
    assert approach(table, block, foe, 5.9, 1.5) is None


def test_a_charger_may_wheel_only_so_much(table):
    block, foe = table.put("A", 10, 30, 10, files=5), table.put("B", 10, 38, 18, files=5)
    assert approach(table, block, foe, 14, 0.5) is None
    assert approach(table, block, foe, 14, 3.5)


def test_a_charger_wheels_flush_with_the_side_that_it_strikes(table):
    foe = table.put("B", 20, 30, 20, files=5)
    block = table.put("A", 10, 22, 19, files=5, heading=EAST + 15)
    found = approach(table, block, foe, 8, 2)
    table.place(block, found.path.shape)
    flush = aligned(table, block, foe, found.facing)
    assert found.facing == "flank"
    assert (flush.ux, flush.uy, flush.front[0]) == near((1, 0, 27.5), abs=0.02)


def test_several_units_share_one_melee(table):
    foe = table.put("B", 20, 30, 20, files=5)
    front = table.put("A", 10, 30, 16.99, files=5)
    side = table.put("A", 6, 33.51, 20.4, files=3, heading=WEST)
    assert engage_touching(table, foe) == [front, side]
    assert foe.foes == {front: "front", side: "flank"}
    assert front.foes == side.foes == {foe: "front"}


def test_casualties_come_off_the_rear_and_a_block_scatters_where_it_stood(table):
    block = table.put("A", 20, 30, 10, files=5)
    block.members[0].wounds = 11
    refit(table, block)
    assert (block.shape.front, block.shape.half_depth) == (near((30, 12)), 1.5)
    bases, _ = scattered(table, block)
    assert sorted(round(y, 1) for _, y, _ in bases.discs) == [9.5] + [10.5] * 5 + [11.5] * 5


def test_an_age_of_sigmar_pile_in(table):
    """Up to 3" a model, never ending farther from the enemy, and with the unit still together."""
    assert "25" in ww.show("Mortek Guard").toml.partition("base")[2].partition("\n")[0]
    base = (25 / 25.4,) * 2
    guard, rebels = table.put("A", 20, 30, 15, base=base), table.put("B", 10, 32, 20, base=base)
    before = guard.shape.discs
    after = pile_in(table, guard, [rebels], 3).discs

    def away(disc):
        return min(dist(disc[:2], other[:2]) - disc[2] - other[2] for other in rebels.shape.discs)

    steps = [dist(a[:2], b[:2]) for a, b in zip(before, after, strict=True)]
    assert max(steps) <= 3
    assert len({round(step, 2) for step in steps}) > 5
    assert all(-1e-9 <= away(b) <= away(a) + 1e-9 for a, b in zip(before, after, strict=True))
    assert all(dist(a[:2], b[:2]) >= base[0] - 1e-6 for a, b in combinations(after, 2))
    assert not stranded(after, 1)
    # A Nadirite Blade reaches 1", so each model's own place says whether it fights.
    in_reach = [sum(away(disc) <= 1 for disc in discs) for discs in (before, after)]
    assert in_reach[0] == 0
    assert in_reach[1] >= 8
    assert sum(away(disc) <= CONTACT for disc in after) >= 4


def test_terrain_and_units_block_sight_but_not_to_what_stands_in_them(table):
    archers, foe = table.put("A", 5, 30, 5, files=5), table.put("B", 5, 30, 30, files=5)
    assert sees(table, archers, foe.shape)
    wood = table.terrain(circle(30, 20, 5), blocks_sight=True, cover=1)
    assert not sees(table, archers, foe.shape)
    table.place(foe, foe.shape.moved(0, -7))
    assert sees(table, archers, foe.shape)
    assert cover(table, foe, archers) == 1
    table.lift(wood)
    table.put("A", 10, 30, 12, files=10)
    assert not sees(table, archers, foe.shape)


@pytest.mark.parametrize("files", [0, 5])
def test_a_unit_finds_its_way_round_a_building(table, files):
    unit = table.put("A", 15, 30, 10, files=files)
    table.terrain(Box(30, 15, 0, 1, 5, 4), "impassable")
    goal = circle(30, 30, 1)
    for _ in range(7):
        table.place(
            unit,
            Router(SimpleNamespace(battle=table, shunned=()), unit, 6)
            .towards((30, 30), 1)
            .path.shape,
        )
    assert gap(unit.shape, goal) < 2
