"""The computer players. Each knows a game only through its decisions and its `Judge`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from warwright.combat.state import Side
from warwright.tabletop.ai.charger import Charger
from warwright.tabletop.ai.random_player import Gambler
from warwright.tabletop.ai.tactician import Tactician
from warwright.tabletop.engine.decisions import Player
from warwright.tabletop.engine.state import Field

PLAYERS: dict[str, Callable[[Field[Any], Side], Player]] = {
    "tactician": Tactician,
    "charger": Charger,
    "random": Gambler,
}
