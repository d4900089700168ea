"""Warhammer Fantasy Battle, 6th edition, with Avian's design system."""

from __future__ import annotations

from pathlib import Path

from warwright.protocol import Game, later

GAME = Game(
    "whfb6",
    "Warhammer 6th edition",
    Path(__file__).parent / "data",
    later("warwright.games.whfb6.game", "RULES"),
    links=("steed",),
    systems=("Warhammer Fantasy", "WHFB", "Warhammer 6th"),
    edition=6,
    scenario="Pitched Battle",
)
