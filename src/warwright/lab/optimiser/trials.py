"""The errand that plays a list against a rival in whole battles."""

from __future__ import annotations

from typing import Any, NamedTuple

from warwright.combat.state import Side
from warwright.core.armies.audit import Force
from warwright.core.errors import LimitError
from warwright.core.rules.book import Book
from warwright.lab.matches.match import Match, MatchRunner
from warwright.tabletop.table.scenario import Scenario

AT_A_TIME = 4
"""The games in one errand: even, so that each army has each end of the table as often."""


class Trials(NamedTuple):
    book: Book
    scenario: Scenario
    seed: int
    ours: Force[Any]
    rivals: tuple[Force[Any], ...]


def play(trials: Trials, errand: tuple[int, int, int]) -> list[int] | str:
    """The wins, losses and draws against one rival, from one game's number up to another's.

    Or why they cannot be played, as when a horde has no room to deploy.
    """
    rival, first, last = errand
    forces = {Side.A: trials.ours, Side.B: trials.rivals[rival]}
    players = dict.fromkeys(Side, "tactician")
    runner = MatchRunner(Match(trials.book, forces, trials.scenario, players, trials.seed))
    try:
        tally = runner.progress(map(runner.game, range(first, last))).tally
    except LimitError as error:
        return str(error)
    return [tally.wins(side) for side in (*Side, None)]
