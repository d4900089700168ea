"""Getting a unit somewhere: round what would stop or slow it, and without needless wheels."""

from __future__ import annotations

from math import asin, atan2, cos, hypot, inf, pi, sqrt
from typing import NamedTuple

from benchmarks.frozen.tabletop.evaluator import Evaluator
from warwright.tabletop.engine.orders import Advance, Shuffle
from warwright.tabletop.geometry.measure import overlap
from warwright.tabletop.geometry.shapes import Box, Disc, Point, Shape, towards, turned
from warwright.tabletop.table.paths import BEHIND, SIDEWAYS, Path, advance, bearing, shuffle
from warwright.tabletop.table.units import AnyUnit

CLEARANCE = 0.4
LOOK_AHEAD = 16
FAR_SHOOTER = 14
"""A unit that reaches farther than this is deployed to shoot, and is likely to stay there."""
_LOST_RANKS = 8
"""The inches that a block would go out of its way to keep its ranks."""
_IN_LINE = 0.3
"""From afar, a block does not wheel for a smaller angle than this, and so a battle line holds."""
_GOOD_ENOUGH = 0.6
"""The share of its move that must bring a unit nearer, for it to look no further."""


class Step(NamedTuple):
    order: Advance | Shuffle
    path: Path
    progress: float
    """The inches by which it shortens the way."""


class _Obstacle(NamedTuple):
    shape: Shape
    corners: list[Disc]
    extra_cost: float
    """What each inch of it costs more than open ground."""
    penalty: float


class Router:
    """One unit's ways across the table as it stands."""

    def __init__(self, evaluator: Evaluator, unit: AnyUnit, allowance: float) -> None:
        self.evaluator, self.battle = evaluator, evaluator.battle
        self.unit, self.allowance = unit, allowance
        here = unit.shape
        self.width = 2 * here.half_width if isinstance(here, Box) else 0.0
        self.depth = here.depth if isinstance(here, Box) else 1.5 * here.radius
        self.room = (self.width / 2 or 0.85 * here.radius) + CLEARANCE
        self.obstacles: list[_Obstacle] = []
        if not unit.flying:
            self._find_obstacles(here)

    def _find_obstacles(self, here: Shape) -> None:
        battle, unit = self.battle, self.unit

        def near(its: Shape) -> bool:
            return hypot(its.x - here.x, its.y - here.y) < its.radius + LOOK_AHEAD

        for piece in battle.pieces:
            if near(piece.shape) and piece not in unit.ground:
                extra_cost = battle.slowing(unit, piece) / unit.open_ground - 1
                shunned = unit.files and piece.kind.look in self.evaluator.shunned
                penalty = _LOST_RANKS if shunned else 0
                if extra_cost > 0 or penalty:
                    self._add(piece.shape, extra_cost, penalty)
        for other in battle.units:
            friend = other.side is unit.side and other is not unit and not other.high
            if friend and near(other.shape) and (other.foes or self._shoots(other)):
                self._add(other.shape, inf, 0)

    def _shoots(self, other: AnyUnit) -> bool:
        return not other.fleeing and self.evaluator.reach(other) > FAR_SHOOTER

    def _add(self, shape: Shape, extra_cost: float, penalty: float) -> None:
        if isinstance(shape, Box):
            corners = [(x, y, self.room) for part in shape.parts for x, y in part.corners()]
        else:
            corners = [(shape.x, shape.y, shape.radius + self.room)]
        self.obstacles.append(_Obstacle(shape, corners, extra_cost, penalty))

    def way(self, x: float, y: float, goal: Point) -> tuple[float, float, float, bool]:
        """The direction to set off in, the length of the way, and whether it is a detour."""
        dx, dy, distance = towards(x, y, *goal)
        first, best = inf, (dx, dy, distance, False)
        for obstacle in self.obstacles:
            its = obstacle.shape
            ahead, left = (its.x - x) * dx + (its.y - y) * dy, (its.y - y) * dx - (its.x - x) * dy
            if not 0 < ahead < min(distance, first) or abs(left) > its.radius + self.room:
                continue
            if abs(left) < its.extent(-dy, dx) + self.room - CLEARANCE / 2:
                first = ahead
                across = (1.6 * its.extent(dx, dy) + self.depth) * max(0, obstacle.extra_cost)
                through = dx, dy, distance + min(across + obstacle.penalty, 99), False
                ways = self._round(obstacle, x, y, dx, dy, goal)
                best = min([through, *ways], key=lambda way: way[2])
        return best

    def _round(
        self, obstacle: _Obstacle, x: float, y: float, dx: float, dy: float, goal: Point
    ) -> list[tuple[float, float, float, bool]]:
        """The tangents to its left and its right, unless something else is there."""
        tangents = []
        for cx, cy, radius in obstacle.corners:
            apart = hypot(cx - x, cy - y) or 0.01
            angle = atan2((cy - y) * dx - (cx - x) * dy, (cx - x) * dx + (cy - y) * dy)
            spread, reach = asin(min(1.0, radius / apart)), sqrt(max(1.0, apart**2 - radius**2))
            tangents += [(angle + spread, reach, radius), (angle - spread, reach, radius)]
        ways, scenario = [], self.battle.scenario
        for angle, reach, radius in (max(tangents), min(tangents)):
            ux, uy = turned(dx, dy, angle)
            px, py = x + ux * (reach + radius / 2), y + uy * (reach + radius / 2)
            crowded = any(
                other is not obstacle and other.shape.distance(px, py) < self.room - 1
                for other in self.obstacles
            )
            if self.room - 1 < px < scenario.width - self.room + 1 and 0 < py < scenario.depth:
                rest = hypot(goal[0] - px, goal[1] - py) + (_LOST_RANKS if crowded else 0)
                turning = (radius + self.width) * (1 - cos(angle))
                ways.append((ux, uy, reach + radius / 2 + rest + turning / 2, True))
        return ways

    def _slack(self, length: float, size: float, detour: bool) -> float:
        """How far a block may point past its goal and still meet it."""
        if detour:
            return 0.0
        meets = asin(min(0.6, (size + self.width / 4) / max(1.0, length)))
        return max(meets, _IN_LINE) if length > 2.5 * self.allowance + self.depth else meets

    def remaining(self, shape: Shape, goal: Point, size: float) -> float:
        dx, dy, length, detour = self.way(shape.x, shape.y, goal)
        if not isinstance(shape, Box):
            return length
        angle = abs(bearing(shape, shape.x + dx, shape.y + dy))
        if angle > BEHIND:
            return length + self.allowance / 2 + 0.8 * self.width * (pi - angle)
        return length + 0.8 * self.width * max(0.0, angle - self._slack(length, size, detour))

    def plan(self, order: Advance | Shuffle) -> Path:
        """Where an order would leave the unit."""
        battle, unit, start, allowance = self.battle, self.unit, self.unit.shape, self.allowance
        if isinstance(order, Shuffle):
            return shuffle(battle, unit, order.to, allowance)
        aim = order.face if order.face and order.to == (start.x, start.y) else order.to
        if isinstance(start, Box) and abs(bearing(start, *aim)) > BEHIND:
            about = start.turned_about()
            path = advance(battle, unit, order.to, allowance / 2, order.face, about)
            return path._replace(spent=path.spent + allowance / 2)
        return advance(battle, unit, order.to, allowance, order.face)

    def scatters(self, path: Path) -> bool:
        """Whether a block would enter terrain that it shuns, as it costs it its ranks or pace."""
        shunned = [each.shape for each in self.obstacles if each.penalty]
        crossed = any(piece.shape in shunned for piece in path.crossed)
        return crossed or any(overlap(path.shape, its) for its in shunned)

    def towards(self, goal: Point, size: float = 0.0, inches: float = inf) -> Step:
        """The order that gains most on a goal of some half-width, going so far at most."""
        here = self.unit.shape
        before, best = self.remaining(here, goal, size), None
        for order in self._orders(goal, size, inches):
            if best and isinstance(order, Shuffle) and best.progress > self.allowance / SIDEWAYS:
                break
            path = self.plan(order)
            after = self.remaining(path.shape, goal, size)
            if self.scatters(path):
                after += _LOST_RANKS / 2
            step = Step(order, path, before - after)
            if best is None or step.progress > best.progress:
                best = step
            if best.progress >= _GOOD_ENOUGH * min(inches, self.allowance, before - size - 1):
                break
        assert best
        return best

    def _orders(self, goal: Point, size: float, inches: float) -> list[Advance | Shuffle]:
        here = self.unit.shape
        dx, dy, length, detour = self.way(here.x, here.y, goal)
        inches = min(inches, length, 2 * self.allowance + self.width)

        def point(ux: float, uy: float, angle: float) -> Point:
            ux, uy = turned(ux, uy, angle)
            return here.x + ux * inches, here.y + uy * inches

        if not isinstance(here, Box):
            return [Advance(point(dx, dy, angle)) for angle in (0, 0.6, -0.6, 1.2, -1.2)]
        angle, slack = bearing(here, here.x + dx, here.y + dy), self._slack(length, size, detour)
        ahead, side = point(here.ux, here.uy, 0), pi / 2 if angle > 0 else -pi / 2
        orders: list[Advance | Shuffle] = [
            Advance(ahead, goal if inches > self.allowance else None)
        ]
        if abs(angle) > slack:
            orders.insert(0, Advance(point(dx, dy, -slack / 2 if angle > 0 else slack / 2)))
        sidesteps = (side / 2, side, -side / 2)
        return orders + [Shuffle(point(here.ux, here.uy, each)) for each in sidesteps]
