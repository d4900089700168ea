"""Scenes on a Warhammer table."""

from functools import partial

from tests.battles import regiments
from tests.battles.stage import load_dice
from tests.games.whfb6.helpers import dummy

scene = partial(regiments.scene, "whfb6")
FAR = (dummy("10 Onlookers"), 66, 44)


def takes_a_turn(battle, side=regiments.A, **faces):
    load_dice(battle, **faces)
    battle.play_turn(side)
