"""The few things that each unit might do this turn, by its role."""

from __future__ import annotations

from collections.abc import Sequence
from math import atan2, hypot, inf, sqrt
from typing import TypeAlias

from warwright.tabletop.ai.figures import Goal, Script
from warwright.tabletop.ai.planning.position import MARGIN, Position, mean_radius
from warwright.tabletop.ai.planning.roles import Role, Task
from warwright.tabletop.ai.routes import Router
from warwright.tabletop.engine.decisions import PossibleCharge
from warwright.tabletop.engine.orders import Advance, Hold, Shuffle
from warwright.tabletop.geometry.shapes import Box, Point, Shape, towards, turned
from warwright.tabletop.table.paths import BEHIND, SIDEWAYS, STAND_OFF, Path, advance, shuffle

Pose: TypeAlias = tuple[float, float, float, float]
"""A place, and the way that a unit faces there."""

_STEP = 0.5
"""A shorter move than this is not worth making."""
_IN_LINE = 0.25
"""From afar, a block does not wheel for a smaller angle than this, and so a battle line holds."""
_LEAST_TURN, _VEER = 0.36, 0.7
"""The least angle that is worth turning on the spot for, and that of a move to one side."""
_SHEER = 0.8
"""A block thinks of stepping sideways if its way round something is this angle to one side."""
_GOALS_WEIGHED = 2
_SCREENS_AT = 1.5
"""The inches between a screen and the enemy that it holds up."""


def holding(shape: Shape, facing: Point, *, high: bool = False) -> Script:
    ux, uy = (shape.ux, shape.uy) if isinstance(shape, Box) else facing
    return Script("hold", Hold(), shape.x, shape.y, ux, uy, high=high)


class ScriptWriter:
    """Moves are worked out roughly here. The one that is chosen is then measured on the table."""

    def __init__(self, position: Position, row: int, task: Task, pace: float) -> None:
        """`pace` is that of the line of battle."""
        self.position, self.row, self.task, self.pace = position, row, task, pace
        self.unit, self.outline = position.ours.units[row], position.ours.outlines[row]
        here = self.here = self.unit.shape
        self.size, self.block = mean_radius(here), here if isinstance(here, Box) else None
        self.prey = position.theirs.shapes[task.prey]
        self.gaps: list[float] = position.bearings.gap[row].tolist()
        self.router = Router(position.evaluator, self.unit, self.outline.march)
        dx, dy, length, self.is_detour = self.router.way(here.x, here.y, (self.prey.x, self.prey.y))
        self.way = dx, dy
        self.heading = here.x + dx * length, here.y + dy * length
        """Where its prey would be if the way there were straightened out."""
        self.facing = towards(here.x, here.y, self.prey.x, self.prey.y)[:2]
        self.hold = holding(here, self.facing, high=self.unit.high)
        self.scripts = [self.hold]
        self._pivoting: list[str] = []
        self.remaining = self._remaining(here.x, here.y, self.hold.ux, self.hold.uy)
        self.useful = inf
        """The most inches nearer its prey that are of any use to it."""
        if task.role is Role.SHOOTER:
            reach = max(self.outline.reach, self.outline.spell_reach)
            self.useful = max(self.gaps[task.prey] - 0.7 * reach, self.outline.move / 4)
        self._obstacles = self._near_obstacles()

    def _near_obstacles(self) -> list[tuple[Shape, float, bool]]:
        """Each with what an inch of it costs more than open ground, and whether it is shunned."""
        here, theirs = self.here, self.position.theirs
        reach = self.outline.march + here.radius
        found = [
            (each.shape, each.extra_cost, bool(each.penalty))
            for each in self.router.obstacles
            if hypot(each.shape.x - here.x, each.shape.y - here.y) < reach + each.shape.radius
        ]
        if not self.unit.flying:
            near = zip(theirs.shapes, self.gaps, strict=True)
            found += [(its, inf, False) for its, gap in near if gap < self.outline.march + 1]
        return found

    # What it might do

    def write(self, goals: Sequence[Goal], charges: Sequence[PossibleCharge]) -> list[Script]:
        outline, theirs = self.outline, self.position.theirs
        if outline.march > _STEP:
            # How far it could go before each enemy could charge it.
            ranges = theirs.charge + theirs.spread + MARGIN
            room = [
                gap - inches if enemy.charge and ready else inf
                for gap, inches, enemy, ready in zip(
                    self.gaps, ranges.tolist(), theirs.outlines, theirs.is_ready, strict=True
                )
            ]
            self._advances(room)
            if min(room) < outline.march:
                self._manoeuvres(theirs.shapes[room.index(min(room))], min(room))
            elif self.task.role is Role.SHOOTER:
                self._face(self.prey)
            self._for_role()
            self._for_goals(goals)
        self._charges(charges)
        return self.scripts

    def _advances(self, room: list[float]) -> None:
        outline, gap, way = self.outline, self.gaps[self.task.prey], self.way
        angle = self._angle(*way) if self.block else 0.0
        is_far = gap > outline.march + outline.charge
        if self.block and abs(angle) < _IN_LINE and is_far and not self.is_detour:
            way, angle = (self.hold.ux, self.hold.uy), 0.0
        # On its way round something, a block does not wheel back to face it.
        face = None if self.is_detour else (self.prey.x, self.prey.y)
        self.go("march", way, outline.march, face)
        march = self.scripts[-1]
        is_blocked = hypot(march.x - self.here.x, march.y - self.here.y) < outline.march / 3
        if self.task.role is Role.SHOOTER and outline.move < outline.march:
            self.go("walk", way, outline.move, face)
        stops = {
            "keep out of reach": min(room),
            "keep from its prey": room[self.task.prey],
            "come into range": gap - outline.charge + outline.spread + 1,
        }
        taken = [0.0, outline.march]
        for name, inches in stops.items():
            if 0 < inches < outline.march and all(abs(inches - n) > _STEP for n in taken):
                taken.append(inches)
                self.go(name, way, inches, face)
        if self.block and abs(angle) > _IN_LINE / 2:
            self._small_wheels(angle, min(room))
        if self.block and (self.is_detour or is_blocked):
            side = 1 if self._angle(*self.way) > 0 else -1
            self.shuffle("edge round", turned(self.hold.ux, self.hold.uy, side * 1.1), inf)
        if self.block and self.is_detour and not outline.pivot:
            self._sidestep(self.block)

    def _sidestep(self, block: Box) -> None:
        """It is the only way on for a block that has no room to wheel."""
        if abs(angle := self._angle(*self.way)) > _SHEER:
            move = self.outline.move
            inches = move / SIDEWAYS
            x, y = block.point(-inches if angle > 0 else inches, 0)
            order = Shuffle((round(x, 3), round(y, 3)))
            self.scripts.append(Script("sidestep", order, x, y, block.ux, block.uy, move, inches))

    def _small_wheels(self, angle: float, room: float) -> None:
        """A wheel costs a block much of its move, and its place in the line."""
        ahead, march = (self.hold.ux, self.hold.uy), self.outline.march
        if abs(angle) < BEHIND:
            self.go("straight on", ahead, march)
            if _STEP < room < march - _STEP:
                self.go("straight on, out of reach", ahead, room, (self.prey.x, self.prey.y))
        if 1.5 * _IN_LINE < abs(angle) < BEHIND:
            self.go("bear round", turned(*ahead, angle / 2.2), march)

    def _manoeuvres(self, enemy: Shape, room: float) -> None:
        """For a unit that could come within an enemy's charge, and may be within it now."""
        here, outline, its = self.here, self.outline, (enemy.x, enemy.y)
        dx, dy, _ = towards(here.x, here.y, *its)
        inches = outline.move if self.task.role is Role.SHOOTER else outline.march
        self._face(enemy)
        if self.block:
            if room < 0:
                self.shuffle("step back", (-self.block.ux, -self.block.uy), _STEP - room)
            if outline.pivot >= outline.march:
                self.go("veer left", turned(*self.way, _VEER), inches, its)
                self.go("veer right", turned(*self.way, -_VEER), inches, its)
            return
        for name, angle in (("left", 1), ("right", -1)):
            self.go(f"veer {name}", turned(dx, dy, angle * _VEER), outline.march)
            self.go(f"slip {name}", turned(dx, dy, angle * 1.5), inches)
        if room < 0:
            self.go("fall back", (-dx, -dy), min(outline.march, _STEP - room))

    def _face(self, enemy: Shape) -> None:
        dx, dy, _ = towards(self.here.x, self.here.y, enemy.x, enemy.y)
        if self.block and abs(self._angle(dx, dy)) > _LEAST_TURN:
            self.go("face", (dx, dy), 0.0, (enemy.x, enemy.y))

    def _for_role(self) -> None:
        role, prey, outline = self.task.role, self.prey, self.outline
        gap, here = self.gaps[self.task.prey], self.here
        if role is Role.SHOOTER:
            if not self.block and len(self.scripts) < 6:
                self.go("look left", turned(*self.facing, 1.1), outline.move)
                self.go("look right", turned(*self.facing, -1.1), outline.move)
        elif isinstance(prey, Box) and gap < outline.march + outline.charge + 4:
            if role is Role.SCREEN:
                self.go_to("screen", prey.point(0, prey.half_depth + _SCREENS_AT + self.size))
            if role is not Role.ANVIL or outline.march > 1.3 * self.pace:
                side = 1 if prey.local(here.x, here.y)[0] > 0 else -1
                out = prey.half_width + self.size + min(outline.charge / 2, 5)
                self.go_to("outflank", prey.point(side * out, prey.half_depth), (prey.x, prey.y))

    def _for_goals(self, goals: Sequence[Goal]) -> None:
        here, outline, found = self.here, self.outline, []
        horizon = outline.march * (1 + self.position.turns)
        for number, goal in enumerate(goals):
            if (points := goal.points.get(self.unit, 0.0)) > 0:
                x = min(max(here.x, goal.x - goal.half_width), goal.x + goal.half_width)
                y = min(max(here.y, goal.y - goal.half_depth), goal.y + goal.half_depth)
                dx, dy, away = towards(here.x, here.y, x, y)
                short = away - goal.inches - goal.by_edge * self.size + _STEP
                if 0.1 < short < (horizon if goal.later else outline.march):
                    appeal = points / (1 + short / outline.march) ** 2
                    found.append((appeal, number, (here.x + dx * short, here.y + dy * short)))
        for _, number, point in sorted(found, reverse=True)[:_GOALS_WEIGHED]:
            self.go_to(f"goal {number}", point, (self.prey.x, self.prey.y), step=0.0)

    def _charges(self, charges: Sequence[PossibleCharge]) -> None:
        position, here = self.position, self.here
        for charge in charges:
            target = charge.order.target
            if target not in position.theirs.units:
                continue
            its = target.shape
            dx, dy, away = towards(here.x, here.y, its.x, its.y)
            away = max(0.0, away - self.size - mean_radius(its))
            end = charge.end or here.moved(dx * away, dy * away)
            chance = max(position.evaluator.chance_to_arrive(self.unit, charge), 1e-3)
            progress = 0.0 if self.task.role is Role.SHOOTER else min(away, self.outline.march)
            name = f"{'overrun' if charge.order.through else 'charge'} {target.id}"
            script = Script(name, charge.order, end.x, end.y, dx, dy, inf, progress)
            self.scripts.append(
                script._replace(chance=chance, in_flank=charge.facing != "front", target=target)
            )

    # Where a move ends

    def go_to(self, name: str, to: Point, face: Point | None = None, step: float = _STEP) -> None:
        """Round whatever is in the way."""
        here = self.here
        dx, dy, length, _ = self.router.way(here.x, here.y, to)
        if length > step:
            self.go(name, (dx, dy), min(length, self.outline.march), face)

    def go(self, name: str, way: Point, inches: float, face: Point | None = None) -> None:
        """So many inches one way, and then a wheel to `face` a point with any move that is left."""
        here, block, outline = self.here, self.block, self.outline
        allowance = outline.move if name == "walk" else outline.march
        to = round(here.x + way[0] * inches, 3), round(here.y + way[1] * inches, 3)
        order = Advance(to if inches else (here.x, here.y), face if block else None)
        pose, spent = (here.x, here.y, *way), 0.0
        if block and self._pivots(block, way, inches, allowance):
            spent, allowance = 1e-3, min(outline.pivot, allowance)
            self._pivoting.append(name)
        elif block:
            pose = block.x, block.y, block.ux, block.uy
            if abs(self._angle(*way)) > BEHIND:
                pose, spent = (block.x, block.y, -block.ux, -block.uy), allowance / 2
            pose, wheel = _wheeled(block, pose, way, allowance - spent)
            inches, spent = max(0.0, inches - wheel / 2), spent + wheel
        x, y, ux, uy = pose
        gone, running, is_rough = self._run(pose, min(inches, allowance - spent), allowance - spent)
        x, y, spent = x + ux * gone, y + uy * gone, spent + running
        if spent < _STEP / 2 and not (block and spent):
            return
        if not block:
            ux, uy, _ = towards(x, y, self.prey.x, self.prey.y)
        elif face and order.to != (here.x, here.y):
            way = face[0] - x, face[1] - y
            if name != "walk" and abs(_angle_between(ux, uy, *way)) > _IN_LINE / 2:
                (x, y, ux, uy), wheel = _wheeled(block, (x, y, ux, uy), way, allowance - spent)
                spent += wheel
            else:
                order = Advance(to)
        progress = self._progress(x, y, ux, uy)
        self.scripts.append(
            Script(name, order, x, y, ux, uy, max(spent, _STEP), progress, is_rough)
        )

    def _pivots(self, block: Box, way: Point, inches: float, allowance: float) -> bool:
        """Whether a block may turn on the spot, and would get as far by that as by a wheel."""
        pivot, angle = self.outline.pivot, abs(self._angle(*way))
        wheeling = min(inches, allowance - angle * block.half_width)
        return bool(pivot) and angle > _IN_LINE / 2 and (angle > BEHIND or pivot >= wheeling)

    def shuffle(self, name: str, way: Point, inches: float) -> None:
        here, hold, most = self.here, self.hold, self.outline.move / SIDEWAYS
        gone, spent, is_rough = self._run((here.x, here.y, *way), min(inches, most), most)
        if gone > _STEP / 2:
            x, y = round(here.x + way[0] * gone, 3), round(here.y + way[1] * gone, 3)
            place, progress = (x, y, hold.ux, hold.uy), self._progress(x, y, hold.ux, hold.uy)
            script = Script(name, Shuffle((x, y)), *place, SIDEWAYS * spent, progress, is_rough)
            self.scripts.append(script)

    def _run(self, pose: Pose, inches: float, most: float) -> tuple[float, float, bool]:
        """How far it gets in a straight line, what that spends, and whether it shuns the ground."""
        (from_x, from_y, ux, uy), table, size = pose, self.position.battle.scenario, self.size
        for at, step, edge in ((from_x, ux, table.width), (from_y, uy, table.depth)):
            if not size < at + step * inches < edge - size and abs(step) > 1e-6:
                inches = min(inches, max(0.0, ((edge - size if step > 0 else size) - at) / step))
        slowed, is_rough = 0.0, False
        wide, deep = (self.block.half_width, self.block.half_depth) if self.block else (size, size)
        for its, extra_cost, shunned in self._obstacles:
            x, y = its.x - from_x, its.y - from_y
            ahead, aside = x * ux + y * uy, abs(x * uy - y * ux) - wide
            if ahead <= 0 or aside >= its.radius or aside >= (half := its.extent(uy, -ux)):
                continue
            bulge = its.extent(ux, uy) * (sqrt(1 - (aside / half) ** 2) if aside > 0 else 1.0)
            meets = max(0.0, ahead - deep - bulge - (STAND_OFF if extra_cost == inf else 0.0))
            if meets < inches:
                if extra_cost > 0:
                    left = (most - meets) / (1 + extra_cost)
                    inches = min(inches, meets + left)
                    slowed = 0.0 if extra_cost == inf else (inches - meets) * extra_cost
                is_rough |= shunned
        return inches, inches + slowed, is_rough

    def measure(self, script: Script) -> Path:
        """Where a move would really end, as the table stands now."""
        order, block, battle = script.order, self.block, self.position.battle
        most = self.router.allowance
        if isinstance(order, Shuffle):
            return shuffle(battle, self.unit, order.to, min(most, self.outline.move))
        assert isinstance(order, Advance)
        if block and script.name in self._pivoting:
            aim = order.face if order.face and order.to == (block.x, block.y) else order.to
            start = block.posed(block.x, block.y, *towards(block.x, block.y, *aim)[:2])
            if battle.is_free(self.unit, start):
                most = min(most, self.outline.pivot)
                return advance(battle, self.unit, order.to, most, order.face, start)
        return self.router.plan(order)

    def _angle(self, dx: float, dy: float) -> float:
        return _angle_between(self.hold.ux, self.hold.uy, dx, dy)

    def _remaining(self, x: float, y: float, ux: float, uy: float) -> float:
        """The inches to its prey, with the wheel that it would need."""
        dx, dy = self.heading[0] - x, self.heading[1] - y
        if self.block is None or self.outline.pivot >= self.outline.march:
            return hypot(dx, dy)
        askew = abs(_angle_between(ux, uy, dx, dy)) - (0.0 if self.is_detour else _IN_LINE)
        return hypot(dx, dy) + 1.6 * self.block.half_width * max(0.0, askew)

    def _progress(self, x: float, y: float, ux: float, uy: float) -> float:
        gained = self.remaining - self._remaining(x, y, ux, uy)
        if self.task.role is Role.SHOOTER and gained < 0:
            gained /= 3
        return min(gained, self.useful)


def _wheeled(block: Box, pose: Pose, way: Point, most: float) -> tuple[Pose, float]:
    """After a wheel of so many inches at most, and the inches. `Box.wheeled` takes far longer."""
    x, y, ux, uy = pose
    limit, back = max(0.0, most) / (2 * block.half_width), block.half_depth
    angle = min(max(_angle_between(ux, uy, *way), -limit), limit)
    across = block.half_width if angle > 0 else -block.half_width
    vx, vy = turned(ux, uy, angle)
    x += across * (vy - uy) + back * (ux - vx)
    y += across * (ux - vx) + back * (uy - vy)
    return (x, y, vx, vy), 2 * block.half_width * abs(angle)


def _angle_between(ux: float, uy: float, dx: float, dy: float) -> float:
    """How far to the left one direction is of another."""
    return atan2(ux * dy - uy * dx, ux * dx + uy * dy)
