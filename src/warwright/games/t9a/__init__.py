"""The Ninth Age: Fantasy Battles, 3rd edition."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from warwright.protocol import Game, Rules


def _load() -> Rules[Any]:
    from warwright.games.t9a.game import RULES

    return RULES


GAME = Game(
    "t9a",
    "The Ninth Age",
    Path(__file__).parent / "data",
    _load,
    systems=("9th Age", "Ninth Age", "T9A"),
    edition=3,
    scenario="Spoils of War",
)
