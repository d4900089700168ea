"""Warhammer Fantasy Battle, 6th edition, with Avian's design system."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from warwright.protocol import Game, Rules


def _load() -> Rules[Any]:
    from warwright.games.whfb6.game import RULES

    return RULES


GAME = Game(
    "whfb6",
    "Warhammer 6th edition",
    Path(__file__).parent / "data",
    _load,
    links=("steed",),
    systems=("Warhammer Fantasy", "WHFB", "Warhammer 6th"),
    edition=6,
    scenario="Pitched Battle",
)
