"""How the tactician moves one unit: it plans a few orders, and gives the best."""

from __future__ import annotations

from collections.abc import Iterator
from math import hypot

from benchmarks.frozen.tabletop.place_scorer import (
    DISCOUNT,
    OUTNUMBERED,
    EnemyView,
    PlaceScorer,
    mean_radius,
)
from benchmarks.frozen.tabletop.routes import Router, Step
from warwright.tabletop.engine.decisions import Move
from warwright.tabletop.engine.orders import Advance, Hold, Join, Order, Reform, Shuffle
from warwright.tabletop.geometry.shapes import Box, Point, towards, turned
from warwright.tabletop.table.paths import bearing

COUNTER = 0.15
"""How far an enemy's charge into a melee that it starts is counted on."""
_RUNNER_UP = 0.7
"""A second prey is looked into if it has this share of the appeal of the first."""


class OrderPlanner(PlaceScorer):
    def best(self, decision: Move) -> Order:
        unit = self.unit
        if not self.enemies:
            return Hold()
        self.in_reach = [charge.order.target for charge in decision.charges]
        first = self.enemies[0].shape
        files = self.evaluator.best_files(unit)
        if decision.hosts and not self.shooter:
            return Join(max(decision.hosts, key=self.evaluator.value))
        scored: list[tuple[float, Order]] = list(self._charges(decision))
        if not unit.files and files in decision.formations and not any(s > 0 for s, _ in scored):
            return Reform(files, (first.x, first.y))
        scored.append((self.score(unit.shape, moved=False, high=unit.high), Hold()))
        router = Router(self.evaluator, unit, decision.allowance)
        for order, path, progress in self._moves(decision, router):
            high = order.high if isinstance(order, Advance) else unit.high
            if path.spent > 0.1 or high != unit.high:
                score = self.score(path.shape, moved=True, high=high) + self.drive * progress
                if router.scatters(path):
                    score -= 0.1 * self.value
                scored.append((score, order))
        return max(scored, key=lambda each: each[0])[1]

    def _charges(self, decision: Move) -> Iterator[tuple[float, Order]]:
        for charge, facing, *_ in decision.charges:
            won, lost = self.evaluator.clash(self.unit, charge.target, facing)
            score = won * self.boldness - lost
            if charge.through:
                # It is a few blows in passing, and leaves the unit free.
                yield 0.3 * won - 0.15 * lost + self.drive * decision.allowance, charge
                continue
            its = charge.target.shape
            others = (e for e in self.enemies if e.unit is not charge.target and e.speed)
            near = [
                e
                for e in others
                if hypot(e.shape.x - its.x, e.shape.y - its.y) < e.speed + e.size + 2
            ]
            counter = max((self.risk(enemy, "front") for enemy in near), default=0.0)
            score += self.evaluator.prize(self.unit, its) + self.drive * decision.allowance
            score -= self.isolation(its)
            yield (
                score - COUNTER * max(0.0, counter) - OUTNUMBERED * self.value * len(near) / 2,
                charge,
            )

    def _moves(self, decision: Move, router: Router) -> Iterator[Step]:
        unit, allowance = self.unit, decision.allowance
        here, nearest = unit.shape, self.enemies[0]
        size = mean_radius(here)

        def aside(order: Advance | Shuffle) -> Step:
            """For troops who are there to fight, ground that is given up has to be won again."""
            path = router.plan(order)
            x, y = nearest.shape.x, nearest.shape.y
            lost = hypot(path.shape.x - x, path.shape.y - y) - hypot(here.x - x, here.y - y)
            return Step(order, path, 0.0 if self.shooter else -max(0.0, lost))

        def appeal(enemy: EnemyView) -> float:
            away = hypot(enemy.shape.x - here.x, enemy.shape.y - here.y)
            if isinstance(here, Box):
                away += 2 * here.half_width * abs(bearing(here, enemy.shape.x, enemy.shape.y))
            gain = max(0.0, self.gain(enemy, "front")) + 0.05 * self.evaluator.value(enemy.unit)
            gain *= enemy.catch
            return float(gain * DISCOUNT ** (away / max(1.0, self.speed)))

        prey, *others = sorted(self.enemies, key=appeal, reverse=True)
        rivals = [other for other in others[:1] if appeal(other) > _RUNNER_UP * appeal(prey)]
        for enemy in (prey, *rivals):
            its = enemy.shape
            centre, apart = (its.x, its.y), hypot(its.x - here.x, its.y - here.y)
            yield router.towards(centre, enemy.size)
            short = apart - size - enemy.size - enemy.speed - 1
            if 0.5 < short < allowance - 1:
                yield router.towards(centre, enemy.size, short)
            if enemy is prey and isinstance(its, Box) and self._may_outflank(enemy, apart):
                order, path, progress = router.towards(self._flank(its, size))
                facing = order._replace(face=centre) if isinstance(order, Advance) else order
                yield Step(
                    facing, path if path.spent > allowance - 0.5 else router.plan(facing), progress
                )
        yield from (router.towards(goal, 1) for goal in self.evaluator.goals(unit))
        its = nearest.shape
        dx, dy, apart = towards(here.x, here.y, its.x, its.y)
        close = apart - size - nearest.size < nearest.speed + allowance
        if isinstance(here, Box) and (close or self.shooter):
            if here.ux * dx + here.uy * dy < 0.9:
                yield aside(Advance((here.x, here.y), (its.x, its.y)))
            if close:
                yield aside(Shuffle(here.point(0, -allowance)))
        elif close or (self.shooter and not self.in_sight):
            for angle in (3.14, 2.0, -2.0) if close else (1.3, -1.3):
                ux, uy = turned(dx, dy, angle)
                yield aside(Advance((here.x + ux * allowance, here.y + uy * allowance)))
        if decision.may_soar:
            yield aside(Advance((prey.shape.x, prey.shape.y), high=True))

    def _may_outflank(self, enemy: EnemyView, apart: float) -> bool:
        """A block wheels too slowly to get round one that is free to turn, unless it is faster."""
        nimble = not self.unit.files or self.speed > 1.3 * enemy.speed
        return nimble and apart < 2 * self.speed + 6 and self.gain(enemy, "flank") > 0

    def _flank(self, its: Box, size: float) -> Point:
        side = 1 if its.local(self.unit.shape.x, self.unit.shape.y)[0] > 0 else -1
        return its.point(side * (its.half_width + size + 2), 0)
