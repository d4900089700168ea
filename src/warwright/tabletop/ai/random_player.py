"""The player `random`: any legal order, each kind as likely as the next."""

from __future__ import annotations

from math import cos, pi, sin
from typing import Any

from warwright.combat.state import Side
from warwright.tabletop.engine import decisions as d
from warwright.tabletop.engine.state import Field
from warwright.tabletop.geometry.shapes import Point


class Gambler:
    def __init__(self, field: Field[Any], side: Side) -> None:
        self.table = field.scenario
        self.random = field.deal.random(f"player {field.sides.index(side)}")

    def deploy(self, decision: d.Deploy) -> Point:
        return self.random.uniform(0, self.table.width), self.random.uniform(0, self.table.depth)

    def arrive(self, decision: d.Arrive) -> int | None:
        return self.random.choice([None, self.random.randrange(len(decision.places))])

    def move(self, decision: d.Move) -> d.Order:
        pick, shape = self.random.choice, decision.body.shape
        angle, inches = (
            self.random.uniform(0, 2 * pi),
            self.random.uniform(0, 2) * decision.allowance,
        )
        to = shape.x + cos(angle) * inches, shape.y + sin(angle) * inches
        kinds: list[list[d.Order]] = [
            [d.Hold()],
            [d.Advance(to), *[d.Advance(to, high=True)] * decision.may_soar],
            [d.Shuffle(to)],
            [charge for charge, _ in decision.charges],
            [d.Reform(files, to) for files in decision.formations],
            [*map(d.Join, decision.hosts), *map(d.Leave, decision.leavers)],
        ]
        return pick(pick([kind for kind in kinds if kind]))

    def target(self, decision: d.Target) -> int | None:
        return self._any_or_none(len(decision.options))

    def spend(self, decision: d.Spend) -> int | None:
        return self._any_or_none(len(decision.options))

    def choose(self, decision: d.Choice) -> int:
        return self.random.randrange(len(decision.options))

    def _any_or_none(self, options: int) -> int | None:
        return self.random.choice([None, *range(options)])
