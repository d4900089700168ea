"""What a battle of blocks remembers, to save work, never goes stale."""

import pickle

import pytest

from tests.battles import regiments
from tests.games.t9a import helpers as t9a
from tests.games.whfb6 import helpers as whfb6
from warwright.core.rules.effects import Effect, Kit, Source
from warwright.dice.notation import ONE
from warwright.tabletop.table.footprints import refit

GAMES = pytest.mark.parametrize(("name", "game"), [("whfb6", whfb6), ("t9a", t9a)])


def ten_in_two_ranks(name, game):
    own, enemy = [(game.soldier("10 A, 5 wide"), 20, 10)], [(game.dummy("5 B"), 20, 40)]
    battle, unit, _ = regiments.scene(name, own, enemy)
    battle.remove_casualties()
    return battle, unit, unit.shape.depth / 2


@GAMES
def test_a_unit_that_comes_back_to_its_old_strength_gets_its_old_footprint(name, game):
    battle, unit, rank = ten_in_two_ranks(name, game)
    battle.wound(unit.members[0], 5, None)
    battle.remove_casualties()
    assert unit.shape.depth == pytest.approx(rank)
    battle.heal(unit.members[0], 5)
    battle.remove_casualties()
    assert unit.shape.depth == pytest.approx(2 * rank)


@GAMES
def test_casualties_are_found_after_a_unit_has_grown_between_two_searches(name, game):
    battle, unit, rank = ten_in_two_ranks(name, game)
    battle.heal(unit.members[0], 5, beyond=5)
    assert refit(battle, unit)
    battle.wound(unit.members[0], 5, None)
    battle.remove_casualties()
    assert unit.shape.depth == pytest.approx(2 * rank)


@GAMES
def test_a_clone_removes_its_own_casualties(name, game):
    battle, unit, rank = ten_in_two_ranks(name, game)
    twin = battle.clone()
    twin.wound(twin.units[0].members[0], 5, None)
    for each in (twin, battle):
        each.remove_casualties()
    assert (twin.units[0].shape.depth, unit.shape.depth) == pytest.approx((rank, 2 * rank))


def test_a_kit_that_is_sent_to_another_process_leaves_its_hash_behind():
    source = Source("Keen")
    kit = Kit((source,), (Effect("to hit", ONE, source),))
    hash(kit)
    arrived = pickle.loads(pickle.dumps(kit))
    assert arrived in {Kit(arrived.sources, arrived.effects)}
