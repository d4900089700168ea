"""Armies of Arcana, 5th edition playtest."""

from __future__ import annotations

from pathlib import Path

from warwright.protocol import Game, later

GAME = Game(
    "arcana",
    "Armies of Arcana",
    Path(__file__).parent / "data",
    later("warwright.games.arcana.game", "RULES"),
    links=("mount",),
    scenario="Attrition",
)
