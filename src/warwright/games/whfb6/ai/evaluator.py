"""What a player of Warhammer must know besides the odds: table quarters count at the end."""

from __future__ import annotations

from collections.abc import Sequence

from warwright.games.whfb6.battle.state import HOLDING_STRENGTH, PRIZE, Battle, strength
from warwright.tabletop.ai.blocks import evaluator
from warwright.tabletop.blocks.units import Host
from warwright.tabletop.engine.decisions import AnyBody
from warwright.tabletop.geometry.shapes import Point, Shape

_COUNTED = (0.8, 0.3)
"""The share of a quarter's points that a player counts on, by the turns that are left."""
_INSIDE = 3


class Adviser(evaluator.Adviser):
    battle: Battle

    def prize(self, body: AnyBody, place: Shape) -> float:
        battle, left = self.battle, self.battle.scenario.turns - self.battle.turn
        prize = super().prize(body, place)
        if left >= len(_COUNTED):
            return prize
        assert isinstance(body, Host)
        quarter = battle.quarter(place)
        there = [h for h in battle.bodies if not h.fleeing and battle.quarter(h.shape) == quarter]
        if any(host.side is body.side and host is not body for host in there):
            return prize
        denies = any(host.side is not body.side for host in there)
        return prize + _COUNTED[left] * PRIZE * (denies or strength(body) >= HOLDING_STRENGTH)

    def goals(self, body: AnyBody) -> Sequence[Point]:
        """Late in the battle, the nearest places over the table's middle lines."""
        table, x, y = self.battle.scenario, body.shape.x, body.shape.y
        if table.turns - self.battle.turn >= len(_COUNTED):
            return super().goals(body)
        across, along = table.width / 2, table.depth / 2
        over = [
            (across + (_INSIDE if x < across else -_INSIDE), y),
            (x, along + (_INSIDE if y < along else -_INSIDE)),
        ]
        near = [(u, v) for u, v in over if abs(u - x) + abs(v - y) < 2 * self.speed(body)]
        return [*super().goals(body), *near]
