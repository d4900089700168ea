"""The player `random`: any legal order, each kind as likely as the next."""

from __future__ import annotations

from math import cos, pi, sin

from warwright.combat.state import Side
from warwright.tabletop.ai.computer import ComputerPlayer
from warwright.tabletop.ai.evaluator import Evaluator
from warwright.tabletop.engine.decisions import Arrive, Choice, Deploy, Move
from warwright.tabletop.engine.orders import Advance, Hold, Join, Leave, Order, Reform, Shuffle
from warwright.tabletop.geometry.shapes import Point


class RandomPlayer(ComputerPlayer):
    def __init__(self, evaluator: Evaluator, side: Side) -> None:
        super().__init__(evaluator, side)
        self.scenario = self.battle.scenario
        self.random = self.battle.game_seed.random(f"player {self.battle.sides.index(side)}")

    def deploy(self, decision: Deploy) -> Point:
        return self.random.uniform(0, self.scenario.width), self.random.uniform(
            0, self.scenario.depth
        )

    def arrive(self, decision: Arrive) -> int | None:
        return self.random.choice([None, self.random.randrange(len(decision.places))])

    def move(self, decision: Move) -> Order:
        pick, shape = self.random.choice, decision.unit.shape
        angle, inches = (
            self.random.uniform(0, 2 * pi),
            self.random.uniform(0, 2) * decision.allowance,
        )
        to = shape.x + cos(angle) * inches, shape.y + sin(angle) * inches
        kinds: list[list[Order]] = [
            [Hold()],
            [Advance(to), Advance(to, high=True)] if decision.may_soar else [Advance(to)],
            [Shuffle(to)],
            [charge.order for charge in decision.charges],
            [Reform(files, to) for files in decision.formations],
            [*map(Join, decision.hosts), *map(Leave, decision.leavers)],
        ]
        return pick(pick([kind for kind in kinds if kind]))

    def target(self, decision: Choice) -> int | None:
        return self._any_or_none(len(decision.options))

    def spend(self, decision: Choice) -> int | None:
        return self._any_or_none(len(decision.options))

    def choose(self, decision: Choice) -> int:
        return self.random.randrange(len(decision.options))

    def _any_or_none(self, options: int) -> int | None:
        return self.random.choice([None, *range(options)])
