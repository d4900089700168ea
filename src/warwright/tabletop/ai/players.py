"""The computer players by name, and seating them at a battle."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from warwright.combat.state import Side
from warwright.tabletop.ai.charger import Charger
from warwright.tabletop.ai.computer import ComputerPlayer
from warwright.tabletop.ai.evaluator import Evaluator
from warwright.tabletop.ai.general import General
from warwright.tabletop.ai.random_player import RandomPlayer
from warwright.tabletop.ai.tactician import Tactician
from warwright.tabletop.engine.state import BattleState, PreparedArmies

PLAYERS: dict[str, type[ComputerPlayer]] = {
    "tactician": Tactician,
    "general": General,
    "charger": Charger,
    "random": RandomPlayer,
}


class ComputerSeating:
    """Makes the players for any battle between two armies. They share one cache of forecasts."""

    def __init__(
        self, evaluator: type[Evaluator], armies: PreparedArmies, names: Mapping[Side, str]
    ) -> None:
        self._evaluator, self._names = evaluator, names
        self._forecasts = evaluator.new_forecasts(armies)

    def __call__(self, battle: BattleState[Any]) -> dict[Side, ComputerPlayer]:
        evaluator = self._evaluator(battle, self._forecasts)
        return {side: PLAYERS[name](evaluator, side) for side, name in self._names.items()}
