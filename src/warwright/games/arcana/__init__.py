"""Armies of Arcana, 5th edition playtest."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from warwright.protocol import Game, Rules


def _load() -> Rules[Any]:
    from warwright.games.arcana.game import RULES

    return RULES


GAME = Game(
    "arcana",
    "Armies of Arcana",
    Path(__file__).parent / "data",
    _load,
    links=("mount",),
    scenario="Attrition",
)
