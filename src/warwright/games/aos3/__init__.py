"""Age of Sigmar, 3rd edition, as of September 2021."""

from __future__ import annotations

from pathlib import Path

from warwright.protocol import Game, later

GAME = Game(
    "aos3",
    "Age of Sigmar 3",
    Path(__file__).parent / "data",
    later("warwright.games.aos3.game", "RULES"),
    systems=("Age of Sigmar", "AoS"),
    edition=3,
    scenario="Contested Ground",
)
