"""The computer players. Each knows a game only through its decisions and its `Judge`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from warwright.combat.state import Side
from warwright.tabletop.decisions import Player
from warwright.tabletop.field import Field
from warwright.tabletop.players.charger import Charger
from warwright.tabletop.players.gambler import Gambler
from warwright.tabletop.players.tactician import Tactician

PLAYERS: dict[str, Callable[[Field[Any], Side], Player]] = {
    "tactician": Tactician,
    "charger": Charger,
    "random": Gambler,
}
