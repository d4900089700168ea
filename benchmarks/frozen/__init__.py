"""The tactician of commit af31b8e9, in which each unit weighs only its own next move.

It is the yardstick for today's players in `strength.py`, and no part of the product. Change it only
to follow a change in the engine. A test holds it to the same battles.
"""

from __future__ import annotations

from importlib import import_module
from typing import Any

from benchmarks.frozen.tabletop.tactician import Tactician
from warwright.combat.state import Side

_EVALUATORS = {
    "arcana": ("magic", "MagicEvaluator"),
    "whfb6": ("evaluator", "WarhammerEvaluator"),
    "t9a": ("evaluator", "NinthAgeEvaluator"),
    "aos3": ("evaluator", "SigmarEvaluator"),
}


class FrozenSeating:
    """Like `ComputerSeating`, with the frozen tactician on both sides."""

    def __init__(self, game: str, armies: Any) -> None:
        module, name = _EVALUATORS[game]
        self._evaluator = getattr(import_module(f"{__name__}.{game}.{module}"), name)
        self._forecasts = self._evaluator.new_forecasts(armies)

    def __call__(self, battle: Any) -> dict[Side, Tactician]:
        evaluator = self._evaluator(battle, self._forecasts)
        return {side: Tactician(evaluator, side) for side in Side}
