"""Age of Sigmar, 3rd edition, as of September 2021."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from warwright.protocol import Game, Rules


def _load() -> Rules[Any]:
    from warwright.games.aos3.game import RULES

    return RULES


GAME = Game(
    "aos3",
    "Age of Sigmar 3",
    Path(__file__).parent / "data",
    _load,
    systems=("Age of Sigmar", "AoS"),
    edition=3,
    scenario="Contested Ground",
)
