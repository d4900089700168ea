"""The player `tactician`, who weighs every choice by the game's odds."""

from __future__ import annotations

from benchmarks.frozen.tabletop.computer import ComputerPlayer, best_gain, best_index
from benchmarks.frozen.tabletop.deploying import open_lane
from benchmarks.frozen.tabletop.order_planner import OrderPlanner
from benchmarks.frozen.tabletop.place_scorer import PlaceScorer
from benchmarks.frozen.tabletop.routes import FAR_SHOOTER
from warwright.tabletop.engine.decisions import Arrive, Choice, Deploy, Move
from warwright.tabletop.engine.orders import Order
from warwright.tabletop.geometry.shapes import Point

WING = 6.0
"""The inches by which the fast and the shooters stand out from the line."""
NEAR = 8.0
_PLACES = 40


class Tactician(ComputerPlayer):
    def deploy(self, decision: Deploy) -> Point:
        """The slow in the middle, and the fast and the shooters on the wings, in turn."""
        if (place := self.evaluator.best_place(decision)) is not None:
            return place
        battle, unit = self.battle, decision.unit
        scenario, placed = battle.scenario, battle.own(self.side)
        middle = scenario.width / 2
        if not placed:
            return open_lane(self.evaluator, unit, middle)
        left = middle - min(each.shape.x - each.shape.radius for each in placed)
        right = max(each.shape.x + each.shape.radius for each in placed) - middle
        slowest = min(self.evaluator.speed(each) for each in (unit, *placed, *decision.waiting))
        wing = (
            self.evaluator.reach(unit) > FAR_SHOOTER or self.evaluator.speed(unit) >= 1.6 * slowest
        )
        out = min(left, right) + (WING if wing else 0)
        return open_lane(self.evaluator, unit, middle + (out if right < left else -out))

    def arrive(self, decision: Arrive) -> int | None:
        view = PlaceScorer(self.evaluator, decision.unit)
        places = decision.places
        # A large table offers hundreds, and those near each other are much alike.
        some = range(0, len(places), 1 + len(places) // _PLACES)
        return max(some, key=lambda index: view.score(places[index], moved=False))

    def move(self, decision: Move) -> Order:
        if (order := self.evaluator.best_order(decision)) is not None:
            return order
        return OrderPlanner(self.evaluator, decision.unit, decision.enemy_to_move).best(decision)

    def target(self, decision: Choice) -> int | None:
        """A near enemy is the sooner to do harm, so its losses count for more."""
        shots = zip(decision.options, self.evaluator.worths(decision), strict=True)
        return best_gain([worth * (1 + NEAR / (6 + shot.distance)) for shot, worth in shots])

    def spend(self, decision: Choice) -> int | None:
        worths = self.evaluator.worths(decision)
        saving = self.evaluator.saving(decision, worths)
        uses = zip(decision.options, worths, strict=True)
        return best_gain([worth - use.cost * saving for use, worth in uses])

    def choose(self, decision: Choice) -> int:
        return best_index(self.evaluator.worths(decision))
