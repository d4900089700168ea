"""The benchmark of the players' strength, and the frozen tactician that it measures them by."""

from zlib import crc32

import pytest

from benchmarks.frozen import FrozenSeating
from benchmarks.strength import Tally, interval
from tests.battles.test_recorded import set_up
from warwright.tabletop.engine.state import GameSeed

FROZEN = {"arcana": 1300427968, "whfb6": 3847337595, "t9a": 316611082, "aos3": 1252503372}
"""A checksum of one battle's log in each game, as commit af31b8e9 played it."""


@pytest.mark.slow
@pytest.mark.parametrize("game", FROZEN)
def test_the_frozen_tactician_plays_as_it_did(game):
    armies, scenario = set_up(game)
    battle = armies.new_battle(scenario, GameSeed(1, 0, logged=True))
    battle.players = FrozenSeating(game, armies)(battle)
    battle.play()
    assert crc32("\n".join(event["text"] for event in battle.log.events).encode()) == FROZEN[game]


def test_fours_that_go_all_one_way_widen_the_interval():
    even = [Tally(2, 2, 0, 0, 0)] * 10
    lopsided = [Tally(4, 0, 0, 0, 0), Tally(0, 4, 0, 0, 0)] * 5
    # Wilson's interval for 20 of 40, and 1.96 standard errors of ten samples that are 0 or 1.
    assert interval(even) == pytest.approx((0.352, 0.648), abs=0.001)
    assert interval(lopsided) == pytest.approx((0.173, 0.827), abs=0.001)
