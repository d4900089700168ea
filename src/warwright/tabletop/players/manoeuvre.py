"""How the tactician moves one unit: it scores a few orders, in points, and gives the best.

A place is worth what the unit can shoot from it and the best charge that it leads to, less the
worst charge and the shots that it is open to.
"""

from __future__ import annotations

from collections.abc import Iterator
from math import acos, hypot
from operator import itemgetter
from typing import Any

from warwright.combat.situation import Facing
from warwright.tabletop import decisions as d
from warwright.tabletop.field import Field
from warwright.tabletop.players.routes import Router, Step
from warwright.tabletop.shapes import Box, Point, Shape, towards, turned
from warwright.tabletop.sight import sees
from warwright.tabletop.travel import bearing

# Against `charger`, halving or doubling any one weight changes little. So they are set for two
# tacticians to come to blows, without which a batch would say nothing about melee troops.
LATER = 0.62
"""What a gain is worth for each turn that it is put off."""
LATER_FIRE = 0.8
"""What the shots of later turns add to this turn's, from the same place."""
EXPOSURE = 0.45
"""The share of an enemy's shots that a unit expects to draw."""
THREAT = 0.5
"""How far the worst charge that the enemy could make is counted on."""
GANG = 0.05
"""The share of its value that a unit risks for each further enemy that could charge it."""
COUNTER = 0.3
"""The same as THREAT, for a charge into a melee that it starts."""
BOLDNESS = 1.0
"""What a point destroyed is worth against a point lost."""
URGENCY = 0.25
"""What is added to that as the scenario slips away."""
DRIVE = 0.012
"""The share of its own value that a unit then gives for each inch nearer the enemy."""
EAGERNESS = 0.5
"""The urgency that it starts with."""
SLIPPERY = 0.5
"""The chance of catching an enemy who is quick enough to keep away."""
FLANK = 0.25
"""The chance that an enemy who is free to turn leaves its flank open."""
PINNED = 0.4
"""The chance of making a charge of its own next turn, when an enemy can charge it first."""
COMPANY = 0.004
"""The share of its value that a unit gives to be an inch nearer its friends, when it is alone."""
_SHOOTER = 12
"""A unit that reaches farther than this is there to shoot."""
_RIVAL = 0.7
"""A second prey is looked into if it has this share of the appeal of the first."""
_HEIGHT = 6
_ALONE = 8
_CONSIDERED = 5


class _Enemy:
    """One enemy, as this unit stands to it."""

    __slots__ = (
        "body",
        "catch",
        "closing",
        "gains",
        "reach",
        "risks",
        "shape",
        "shots",
        "size",
        "speed",
    )

    def __init__(self, body: d.AnyBody, speed: float, reach: float, catch: float) -> None:
        self.body, self.speed, self.reach = body, speed, reach
        self.catch = catch
        """The chance that it lets itself be charged."""
        self.closing = 1.0
        """The inches a turn by which the gap is expected to shrink."""
        self.shape = body.shape
        self.size = _girth(body.shape)
        self.gains: dict[Facing, float] = {}
        self.risks: dict[Facing, float] = {}
        self.shots: dict[int, float] = {}


def _girth(shape: Shape) -> float:
    """The usual distance from its middle to its edge."""
    if isinstance(shape, Box):
        return (shape.half_width + 2 * shape.half_depth) / 3
    return 0.75 * shape.radius


class Manoeuvre:
    def __init__(self, field: Field[Any], body: d.AnyBody, enemy_to_move: bool = True) -> None:
        self.field, self.body, self.judge = field, body, field.judge
        self.enemy_to_move = enemy_to_move
        judge = field.judge
        self.speed, self.reach, self.value = judge.speed(body), judge.reach(body), judge.value(body)
        self.shooter = self.reach > _SHOOTER
        self.turns = field.scenario.turns - field.turn
        lead = judge.lead(body.side)
        # Level, it seeks a fight more as time runs out. Ahead, it takes only the good ones.
        urge = min(max(1.2 - lead, -0.3), 1.5) * field.turn / field.scenario.turns
        self.boldness = BOLDNESS + URGENCY * urge
        self.drive = DRIVE * self.value * (EAGERNESS + urge) * (0.3 if self.shooter else 1)
        enemies = field.own(body.side.other)
        if body.present:
            x, y = body.shape.x, body.shape.y
            enemies.sort(key=lambda e: hypot(e.shape.x - x, e.shape.y - y) - judge.speed(e))
            del enemies[_CONSIDERED:]
        self.in_sight = False
        """Whether it has seen its best target from any place so far."""
        self.in_reach: list[d.AnyBody] = []
        self.friends = [(f.shape.x, f.shape.y) for f in field.own(body.side) if f is not body]
        self.enemies = [self._size_up(enemy) for enemy in enemies]
        for enemy in self.enemies:
            enemy.closing = max(0.5, self.speed + enemy.speed / 3)

    def _size_up(self, body: d.AnyBody) -> _Enemy:
        if body.foes:
            return _Enemy(body, 0.0, 0.0, 1.0)
        speed = self.judge.speed(body)
        if body.fleeing:
            return _Enemy(body, 0.0, 0.0, 0.5 if self.speed > speed + 3 else 0.1)
        nimble = speed * (0.6 if body.files else 1) >= self.speed * (0.8 if self.body.files else 1)
        return _Enemy(body, speed, self.judge.reach(body), SLIPPERY if nimble else 1.0)

    def gain(self, enemy: _Enemy, facing: Facing) -> float:
        if facing not in enemy.gains:
            won, lost = self.judge.clash(self.body, enemy.body, facing)
            enemy.gains[facing] = won * self.boldness - lost
        return enemy.gains[facing]

    def risk(self, enemy: _Enemy, facing: Facing) -> float:
        if facing not in enemy.risks:
            lost, won = self.judge.clash(enemy.body, self.body, facing)
            enemy.risks[facing] = lost - won * self.boldness
        return enemy.risks[facing]

    def score(self, place: Shape, *, moved: bool, high: bool = False) -> float:
        x, y, size = place.x, place.y, _girth(place)
        rooted = hypot(x - self.body.shape.x, y - self.body.shape.y) < 0.5
        block = place if isinstance(place, Box) else None
        fire: list[tuple[float, _Enemy]] = []
        chance = exposure = 0.0
        threats = []
        for enemy in self.enemies:
            its = enemy.shape
            apart = hypot(its.x - x, its.y - y) or 0.01
            away = apart - size - enemy.size
            if away < 0:
                away = 0.0
            ahead = ((its.x - x) * block.ux + (its.y - y) * block.uy) / apart if block else 1.0
            if self.reach and away - enemy.speed / 2 <= self.reach and ahead > 0.5:
                fire.append((self._fire(enemy, away + _HEIGHT * high, moved), enemy))
            if self.turns and not enemy.body.high:
                turns = 0.3 + away / enemy.closing if away > 0.7 * enemy.closing else 1.0
                if block and ahead < 0.97:
                    askew = acos(0.999 * ahead) - (enemy.size + size) / apart / 2
                    wheel = askew * 2 * block.half_width
                    if wheel > self.speed / 4:
                        turns = max(2.0, turns + wheel / max(0.5, self.speed))
                # A charge that it has passed up, or cannot make from here, is no likelier later.
                if enemy.body in self.in_reach or (rooted and away < self.speed - 1):
                    turns += 2
                if turns <= self.turns + 0.3:
                    chance = max(chance, self._chance(enemy, place, turns))
            if away <= enemy.speed + 0.5 and not high:
                threats += self._threat(enemy, place)
            if away <= enemy.reach:
                exposure += self._exposure(enemy, int(away + _HEIGHT * high))
        shooting = self._best_seen(place, fire, high) if fire else 0.0
        threat = 0.0
        if threats and (self.enemy_to_move or self.turns):
            threat = THREAT * max(0.0, *threats) + GANG * self.value * (len(threats) - 1)
            chance *= PINNED
        prize = self.judge.prize(self.body, place) - self._loneliness(place)
        # Troops who must close are shot at sooner or later, wherever they stand now.
        return (
            prize + shooting + chance - threat - EXPOSURE * exposure * (1 if self.shooter else 0.4)
        )

    def _exposure(self, enemy: _Enemy, inches: int) -> float:
        if inches not in enemy.shots:
            enemy.shots[inches] = self.judge.volley(enemy.body, self.body, inches + 0.5, False)
        return enemy.shots[inches]

    def _loneliness(self, place: Shape) -> float:
        apart = min([hypot(x - place.x, y - place.y) for x, y in self.friends], default=0.0)
        return COMPANY * self.value * min(max(0.0, apart - _ALONE), 2 * _ALONE)

    def _fire(self, enemy: _Enemy, away: float, moved: bool) -> float:
        """This turn's shots, and those of the turns after it from the same place."""
        volley, body, foe = self.judge.volley, self.body, enemy.body
        now = volley(body, foe, away, moved)
        later = volley(body, foe, max(0.0, away - enemy.speed / 2), False) if self.turns else 0
        return (now + later * LATER_FIRE) * (0.2 if foe.foes else 1)

    def _best_seen(self, place: Shape, fire: list[tuple[float, _Enemy]], high: bool) -> float:
        fire.sort(key=itemgetter(0), reverse=True)
        for points, enemy in fire[:2]:
            if points and (high or sees(self.field, self.body, enemy.shape, _loose, place)):
                self.in_sight |= enemy is fire[0][1]
                return points
        return 0.3 * fire[0][0]

    def _chance(self, enemy: _Enemy, place: Shape, turns: float) -> float:
        """What a charge from here is worth, the less the longer it takes."""
        gain, its = self.gain(enemy, "front"), enemy.shape
        if isinstance(its, Box) and (side := its.arc_of(place.x, place.y)) != "front":
            # An enemy that is free to turn will seldom leave its flank open.
            gain += (self.gain(enemy, side) - gain) * (FLANK if enemy.speed else 1)
        return float(gain * enemy.catch * LATER**turns)

    def _threat(self, enemy: _Enemy, place: Shape) -> list[float]:
        """What an enemy's charge would cost it there, if the enemy could make one."""
        its = enemy.shape
        if not enemy.speed or (isinstance(its, Box) and its.arc_of(place.x, place.y) != "front"):
            return []
        side = place.arc_of(its.x, its.y) if isinstance(place, Box) else "front"
        return [self.risk(enemy, side)]

    def best(self, decision: d.Move) -> d.Order:
        body = self.body
        if not self.enemies:
            return d.Hold()
        self.in_reach = [charge.target for charge, _ in decision.charges]
        first = self.enemies[0].shape
        files = self.judge.best_files(body)
        if decision.hosts and not self.shooter:
            return d.Join(max(decision.hosts, key=self.judge.value))
        scored: list[tuple[float, d.Order]] = list(self._charges(decision))
        if not body.files and files in decision.formations and not any(s > 0 for s, _ in scored):
            return d.Reform(files, (first.x, first.y))
        scored.append((self.score(body.shape, moved=False, high=body.high), d.Hold()))
        router = Router(self.field, body, decision.allowance)
        for order, path, progress in self._moves(decision, router):
            high = order.high if isinstance(order, d.Advance) else body.high
            if path.spent > 0.1 or high != body.high:
                score = self.score(path.shape, moved=True, high=high) + self.drive * progress
                scored.append((score - 0.1 * self.value * router.scatters(path), order))
        return max(scored, key=lambda each: each[0])[1]

    def _charges(self, decision: d.Move) -> Iterator[tuple[float, d.Order]]:
        for charge, facing in decision.charges:
            won, lost = self.judge.clash(self.body, charge.target, facing)
            score = won * self.boldness - lost
            if charge.through:
                # It is a few blows in passing, and leaves the unit free.
                yield 0.3 * won - 0.15 * lost + self.drive * decision.allowance, charge
                continue
            its = charge.target.shape
            others = (e for e in self.enemies if e.body is not charge.target and e.speed)
            near = [
                e
                for e in others
                if hypot(e.shape.x - its.x, e.shape.y - its.y) < e.speed + e.size + 2
            ]
            counter = max((self.risk(enemy, "front") for enemy in near), default=0.0)
            score += self.judge.prize(self.body, its) + self.drive * decision.allowance
            score -= self._loneliness(its)
            yield score - COUNTER * max(0.0, counter) - GANG * self.value * len(near) / 2, charge

    def _moves(self, decision: d.Move, router: Router) -> Iterator[Step]:
        body, allowance = self.body, decision.allowance
        here, nearest = body.shape, self.enemies[0]
        size = _girth(here)

        def aside(order: d.Advance | d.Shuffle) -> Step:
            """For troops who are there to fight, ground that is given up has to be won again."""
            path = router.plan(order)
            x, y = nearest.shape.x, nearest.shape.y
            lost = hypot(path.shape.x - x, path.shape.y - y) - hypot(here.x - x, here.y - y)
            return Step(order, path, -max(0.0, lost) * (not self.shooter))

        def appeal(enemy: _Enemy) -> float:
            away = hypot(enemy.shape.x - here.x, enemy.shape.y - here.y)
            if isinstance(here, Box):
                away += 2 * here.half_width * abs(bearing(here, enemy.shape.x, enemy.shape.y))
            gain = max(0.0, self.gain(enemy, "front")) + 0.05 * self.judge.value(enemy.body)
            gain *= enemy.catch
            return float(gain * LATER ** (away / max(1.0, self.speed)))

        prey, *others = sorted(self.enemies, key=appeal, reverse=True)
        rivals = [other for other in others[:1] if appeal(other) > _RIVAL * appeal(prey)]
        for enemy in (prey, *rivals):
            its = enemy.shape
            centre, apart = (its.x, its.y), hypot(its.x - here.x, its.y - here.y)
            yield router.towards(centre, enemy.size)
            short = apart - size - enemy.size - enemy.speed - 1
            if 0.5 < short < allowance - 1:
                yield router.towards(centre, enemy.size, short)
            if enemy is prey and isinstance(its, Box) and self._may_outflank(enemy, apart):
                order, path, progress = router.towards(self._flank(its, size))
                facing = order._replace(face=centre) if isinstance(order, d.Advance) else order
                yield Step(
                    facing, path if path.spent > allowance - 0.5 else router.plan(facing), progress
                )
        yield from (router.towards(goal, 1) for goal in self.judge.goals(body))
        its = nearest.shape
        dx, dy, apart = towards(here.x, here.y, its.x, its.y)
        close = apart - size - nearest.size < nearest.speed + allowance
        if isinstance(here, Box) and (close or self.shooter):
            if here.ux * dx + here.uy * dy < 0.9:
                yield aside(d.Advance((here.x, here.y), (its.x, its.y)))
            if close:
                yield aside(d.Shuffle(here.point(0, -allowance)))
        elif close or (self.shooter and not self.in_sight):
            for angle in (3.14, 2.0, -2.0) if close else (1.3, -1.3):
                ux, uy = turned(dx, dy, angle)
                yield aside(d.Advance((here.x + ux * allowance, here.y + uy * allowance)))
        if decision.may_soar:
            yield aside(d.Advance((prey.shape.x, prey.shape.y), high=True))

    def _may_outflank(self, enemy: _Enemy, apart: float) -> bool:
        """A block wheels too slowly to get round one that is free to turn, unless it is faster."""
        nimble = not self.body.files or self.speed > 1.3 * enemy.speed
        return nimble and apart < 2 * self.speed + 6 and self.gain(enemy, "flank") > 0

    def _flank(self, its: Box, size: float) -> Point:
        side = 1 if its.local(self.body.shape.x, self.body.shape.y)[0] > 0 else -1
        return its.point(side * (its.half_width + size + 2), 0)


def _loose(between: list[d.AnyBody]) -> bool:
    return len(between) == 1 and not between[0].files
