"""The player `charger`: straight at the nearest foe, shooting and casting on the way.

It is the yardstick for `tactician`, so it is frozen: a test holds it to the same orders.
"""

from __future__ import annotations

from math import hypot

from warwright.tabletop.ai.computer import ComputerPlayer, best_gain
from warwright.tabletop.ai.deploying import open_lane
from warwright.tabletop.ai.routes import Router
from warwright.tabletop.engine.decisions import Arrive, Choice, Deploy, Move
from warwright.tabletop.engine.orders import Advance, Hold, Order, Reform
from warwright.tabletop.geometry.measure import gap
from warwright.tabletop.geometry.shapes import Point
from warwright.tabletop.table.sight import sees


class Charger(ComputerPlayer):
    def deploy(self, decision: Deploy) -> Point:
        """One line, from the middle outwards."""
        return open_lane(self.evaluator, decision.unit, self.battle.scenario.width / 2)

    def arrive(self, decision: Arrive) -> int | None:
        middle = self.battle.scenario.width / 2, self.battle.scenario.depth / 2
        places = decision.places
        return min(
            range(len(places)),
            key=lambda n: hypot(places[n].x - middle[0], places[n].y - middle[1]),
        )

    def move(self, decision: Move) -> Order:
        battle, unit, evaluator = self.battle, decision.unit, self.evaluator
        foe = battle.nearest_enemy(unit)
        if foe is None:
            return Hold()
        goal, away = (foe.shape.x, foe.shape.y), gap(unit.shape, foe.shape)
        # Troops who do more by shooting stop to do it, once they are past long range.
        shot = evaluator.volley(unit, foe, away * 1.4, False) if evaluator.reach(unit) > 12 else 0
        if 3 * shot > evaluator.clash(unit, foe, "front")[0] and sees(battle, unit, foe.shape):
            return Advance((unit.shape.x, unit.shape.y), goal)
        if decision.charges:
            return decision.charges[0].order
        files = evaluator.best_files(unit)
        if not unit.files and files in decision.formations:
            return Reform(files, goal)
        step = Router(evaluator, unit, decision.allowance).towards(goal, foe.shape.radius / 2)
        return step.order if step.progress > 0 else Hold()

    def target(self, decision: Choice) -> int | None:
        """The nearest that is worth a shot."""
        options, worths = decision.options, self.evaluator.worths(decision)
        nearest_first = sorted(range(len(options)), key=lambda n: options[n].distance)
        return next((n for n in nearest_first if worths[n] > 0), None)

    def spend(self, decision: Choice) -> int | None:
        """Whatever does most now. It never saves power for later."""
        return best_gain(self.evaluator.worths(decision))

    def choose(self, decision: Choice) -> int:
        return 0
