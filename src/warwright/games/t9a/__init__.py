"""The Ninth Age: Fantasy Battles, 3rd edition."""

from __future__ import annotations

from pathlib import Path

from warwright.protocol import Game, later

GAME = Game(
    "t9a",
    "The Ninth Age",
    Path(__file__).parent / "data",
    later("warwright.games.t9a.game", "RULES"),
    systems=("9th Age", "Ninth Age", "T9A"),
    edition=3,
    scenario="Spoils of War",
    smaller_scenarios=((3500, "Border Clash"), (4000, "Narrow Front")),
)
