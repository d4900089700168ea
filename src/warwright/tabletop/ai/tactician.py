"""The player `tactician`, who weighs every choice by the game's odds."""

from __future__ import annotations

from typing import Any

from warwright.combat.state import Side
from warwright.tabletop.ai.appraisal import Appraisal
from warwright.tabletop.ai.deploying import open_lane
from warwright.tabletop.ai.manoeuvre import Manoeuvre
from warwright.tabletop.ai.routes import FAR_SHOOTER
from warwright.tabletop.engine import decisions as d
from warwright.tabletop.engine.state import Field
from warwright.tabletop.geometry.shapes import Point

WING = 6.0
"""The inches by which the fast and the shooters stand out from the line."""
NEAR = 8.0
_PLACES = 40


class Tactician:
    def __init__(self, field: Field[Any], side: Side) -> None:
        self.field = field
        self.side = side

    def deploy(self, decision: d.Deploy) -> Point:
        """The slow in the middle, and the fast and the shooters on the wings, in turn."""
        field, body = self.field, decision.body
        table, placed = field.scenario, field.own(self.side)
        middle = table.width / 2
        if not placed:
            return open_lane(field, body, middle)
        left = middle - min(each.shape.x - each.shape.radius for each in placed)
        right = max(each.shape.x + each.shape.radius for each in placed) - middle
        slowest = min(field.judge.speed(each) for each in (body, *placed, *decision.waiting))
        wing = field.judge.reach(body) > FAR_SHOOTER or field.judge.speed(body) >= 1.6 * slowest
        out = min(left, right) + (WING if wing else 0)
        return open_lane(field, body, middle + (out if right < left else -out))

    def arrive(self, decision: d.Arrive) -> int | None:
        view = Appraisal(self.field, decision.body)
        places = decision.places
        # A large table offers hundreds, and those near each other are much alike.
        some = range(0, len(places), 1 + len(places) // _PLACES)
        return max(some, key=lambda index: view.score(places[index], moved=False))

    def move(self, decision: d.Move) -> d.Order:
        if decision.plans:
            order: d.Order = max(decision.plans(), key=lambda plan: plan.worth()).subject
            return order
        return Manoeuvre(self.field, decision.body, decision.enemy_to_move).best(decision)

    def target(self, decision: d.Target) -> int | None:
        """A near enemy is the sooner to do harm, so its losses count for more."""
        return _best([each.worth() * (1 + NEAR / (6 + each.distance)) for each in decision.options])

    def spend(self, decision: d.Spend) -> int | None:
        return _best([each.worth() - each.power * decision.saving for each in decision.options])

    def choose(self, decision: d.Choice) -> int:
        worths = [option.worth() for option in decision.options]
        return worths.index(max(worths))


def _best(worths: list[float]) -> int | None:
    return worths.index(max(worths)) if max(worths) > 0 else None
