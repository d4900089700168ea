"""On PYTHONPATH, this makes a batch stall at its fourth game, in whichever process plays it.

The seed says how: a game of ten minutes that heeds an interrupt, one that does not, or a crash.
"""

import os
import time

from warwright.lab.matches.match import MatchRunner

_game = MatchRunner.game


def game(self, number, *, logged=False):
    if number >= 3 and not logged:
        if self.match.seed == 1:
            for _ in range(60_000):
                time.sleep(0.01)
        elif self.match.seed == 2:
            time.sleep(600)
        else:
            os._exit(1)
    return _game(self, number, logged=logged)


MatchRunner.game = game
