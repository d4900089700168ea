"""The player `tactician`, who plans each turn for the whole army, by the game's odds."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import hypot

from warwright.combat.state import Side
from warwright.tabletop.ai.computer import ComputerPlayer, best_gain, best_index
from warwright.tabletop.ai.deploying import next_in_line, place_in_line
from warwright.tabletop.ai.evaluator import Evaluator
from warwright.tabletop.ai.planning.plan import ArmyPlan, best_arrival
from warwright.tabletop.ai.planning.position import Position
from warwright.tabletop.engine.decisions import Arrive, Choice, Deploy, Move, PossibleCharge
from warwright.tabletop.engine.deployment import NEXT_TO_DEPLOY
from warwright.tabletop.engine.orders import Advance, Hold, Join, Order
from warwright.tabletop.geometry.shapes import Point
from warwright.tabletop.table.units import AnyUnit

NEAR = 8.0
_PLACES = 40
_MOST_PLANNED = 60
"""A plan's memory grows as the square of its units, so a horde is planned a part at a time."""
_GOOD_HOST = 0.6
"""A character joins a unit that suits him at least so well, as a share of the best on the table."""


class Tactician(ComputerPlayer):
    wishes: Mapping[int, str] = {}
    """The scripts that some units are to follow whatever the plan, by their ids."""

    def __init__(self, evaluator: Evaluator, side: Side) -> None:
        super().__init__(evaluator, side)
        self.weights = evaluator.weights
        self._plan: ArmyPlan | None = None
        self._planned_at: tuple[int, ...] = ()
        self._is_declaring = False

    def deploy(self, decision: Deploy) -> Point:
        place = self.evaluator.best_place(decision)
        return place or place_in_line(self.evaluator, decision)

    def routine(self, decision: Choice) -> int:
        worths = self.worths(decision)
        if decision.question is NEXT_TO_DEPLOY and not any(worths[1:]):
            return next_in_line(self.evaluator, [each.subject[0] for each in decision.options])
        return best_index(worths)

    def arrive(self, decision: Arrive) -> int | None:
        # A large table offers hundreds, and those near each other are much alike.
        step = 1 + len(decision.places) // _PLACES
        places = decision.places[::step]
        if not self.evaluator.fighters(self.side.other):
            return step * (len(places) // 2)
        position = Position(self.evaluator, self.side, self.weights, (decision.unit, places[0]))
        return step * best_arrival(position, places)

    def move(self, decision: Move) -> Order:
        evaluator, unit = self.evaluator, decision.unit
        if (order := evaluator.best_order(decision)) is not None:
            return order
        if host := self._host(decision):
            return Join(host)
        if not evaluator.fighters(self.side.other):
            return self._take_ground(unit)
        plan = self.plan_for(unit, decision)
        if (order := evaluator.planned_order(plan, decision)) is not None:
            return order
        return evaluator.change_formation(decision, plan.order(decision), plan.prey_of(unit))

    def _host(self, decision: Move) -> AnyUnit | None:
        if not decision.hosts:
            return None
        friends = self.evaluator.fighters(self.side)
        worths = {each: self.evaluator.host_worth(decision.unit, each) for each in friends}
        best = max(decision.hosts, key=worths.__getitem__)
        return best if worths[best] > _GOOD_HOST * max(worths.values()) else None

    def _take_ground(self, unit: AnyUnit) -> Order:
        """With no enemy on the table, a unit heads for the goal that is worth most to it."""
        goals = [goal for goal in self.evaluator.goals(self.side) if goal.points.get(unit, 0) > 0]
        best = max(goals, key=lambda goal: goal.points[unit], default=None)
        return Advance((best.x, best.y)) if best else Hold()

    def plan_for(self, unit: AnyUnit, move: Move | None = None) -> ArmyPlan:
        """The plan lasts through a phase, unless the enemy changes or a charge goes amiss."""
        battle, plan, declaring = self.battle, self._plan, bool(move and move.declaring)
        enemies = [enemy for enemy in battle.units if enemy.side is not self.side]
        now = battle.phases_begun, len(enemies), sum([enemy.fleeing for enemy in enemies])
        is_stale = plan and self._is_declaring and not declaring and plan.has_failed_charges()
        if plan is None or is_stale or now != self._planned_at or not plan.moves(unit):
            position = Position(self.evaluator, self.side, self.weights)
            plan = self._plan = ArmyPlan(position, self._charges(unit, move), self.wishes)
        self._planned_at, self._is_declaring = now, declaring
        return plan

    def _charges(self, unit: AnyUnit, move: Move | None) -> dict[AnyUnit, Sequence[PossibleCharge]]:
        """Each unit that is still to move, with the charges that are open to it."""
        evaluator = self.evaluator
        may_charge = not evaluator.declares_charges or bool(move and move.declaring)
        x, y = unit.shape.x, unit.shape.y
        free = [u for u in evaluator.fighters(self.side) if u is not unit and evaluator.may_move(u)]
        free.sort(key=lambda each: hypot(each.shape.x - x, each.shape.y - y))
        planned = free[: _MOST_PLANNED - 1] + ([] if move else [unit])
        charges = {each: evaluator.possible_charges(each) if may_charge else () for each in planned}
        return charges | {unit: move.charges} if move else charges

    def worths(self, decision: Choice) -> Sequence[float]:
        valuation = self.evaluator.planned.get(decision.question)
        if valuation is None or not self.evaluator.fighters(self.side.other):
            return self._worths_alone(decision)
        # A question that is about no unit asks which of some units goes next.
        free = (each.subject for each in decision.options if self.evaluator.may_move(each.subject))
        if (unit := decision.about.get("unit") or next(free, None)) is None:
            return self._worths_alone(decision)
        return valuation(self.evaluator, self.plan_for(unit), decision.options, **decision.about)

    def _worths_alone(self, decision: Choice) -> Sequence[float]:
        """Without the army's plan."""
        if valuation := self.evaluator.refined.get(decision.question):
            return valuation(self.evaluator, decision.options, side=self.side, **decision.about)
        return self.evaluator.worths(decision)

    def target(self, decision: Choice) -> int | None:
        """A near enemy is the sooner to do harm, so its losses count for more."""
        shots = zip(decision.options, self.worths(decision), strict=True)
        return best_gain([worth * (1 + NEAR / (6 + shot.distance)) for shot, worth in shots])

    def spend(self, decision: Choice) -> int | None:
        worths = self.worths(decision)
        saving = self.evaluator.saving(decision, worths)
        uses = zip(decision.options, worths, strict=True)
        return best_gain([worth - use.cost * saving for use, worth in uses])

    def choose(self, decision: Choice) -> int:
        return best_index(self.worths(decision))
