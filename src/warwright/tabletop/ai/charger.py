"""The player `charger`: straight at the nearest foe, shooting and casting on the way.

It is the yardstick for `tactician`, so it is frozen: a test holds it to the same orders.
"""

from __future__ import annotations

from math import hypot
from typing import Any

from warwright.combat.state import Side
from warwright.tabletop.ai.deploying import open_lane
from warwright.tabletop.ai.routes import Router
from warwright.tabletop.engine import decisions as d
from warwright.tabletop.engine.state import Field
from warwright.tabletop.geometry.measure import gap
from warwright.tabletop.geometry.shapes import Point
from warwright.tabletop.table.sight import sees


class Charger:
    def __init__(self, field: Field[Any], side: Side) -> None:
        self.field = field
        self.side = side

    def deploy(self, decision: d.Deploy) -> Point:
        """One line, from the middle outwards."""
        return open_lane(self.field, decision.body, self.field.scenario.width / 2)

    def arrive(self, decision: d.Arrive) -> int | None:
        middle = self.field.scenario.width / 2, self.field.scenario.depth / 2
        places = decision.places
        return min(
            range(len(places)),
            key=lambda n: hypot(places[n].x - middle[0], places[n].y - middle[1]),
        )

    def move(self, decision: d.Move) -> d.Order:
        field, body, judge = self.field, decision.body, self.field.judge
        foe = field.nearest_enemy(body)
        if foe is None:
            return d.Hold()
        goal, away = (foe.shape.x, foe.shape.y), gap(body.shape, foe.shape)
        # Troops who do more by shooting stop to do it, once they are past long range.
        shot = judge.volley(body, foe, away * 1.4, False) * (judge.reach(body) > 12)
        if 3 * shot > judge.clash(body, foe, "front")[0] and sees(field, body, foe.shape):
            return d.Advance((body.shape.x, body.shape.y), goal)
        if decision.charges:
            return decision.charges[0][0]
        files = judge.best_files(body)
        if not body.files and files in decision.formations:
            return d.Reform(files, goal)
        step = Router(field, body, decision.allowance).towards(goal, foe.shape.radius / 2)
        return step.order if step.progress > 0 else d.Hold()

    def target(self, decision: d.Target) -> int | None:
        """The nearest that is worth a shot."""
        options = decision.options
        nearest_first = sorted(range(len(options)), key=lambda n: options[n].distance)
        return next((n for n in nearest_first if options[n].worth() > 0), None)

    def spend(self, decision: d.Spend) -> int | None:
        """Whatever does most now. It never saves power for later."""
        worths = [option.worth() for option in decision.options]
        return worths.index(max(worths)) if max(worths) > 0 else None

    def choose(self, decision: d.Choice) -> int:
        return 0
