"""What the tactician thinks of a place for one unit, in points.

A place is worth what the unit can shoot from it and the best charge that it leads to, less the
worst charge and the shots that it is open to.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from math import acos, hypot
from operator import itemgetter

from benchmarks.frozen.tabletop.evaluator import Evaluator
from warwright.combat.situation import Facing
from warwright.tabletop.geometry.shapes import Box, Shape
from warwright.tabletop.table.sight import sees
from warwright.tabletop.table.units import AnyUnit

# Against `charger`, halving or doubling any one weight changes little. So they are set for two
# tacticians to come to blows, without which a batch would say nothing about melee troops.
DISCOUNT = 0.56
"""What a gain is worth for each turn that it is put off."""
LATER_FIRE = 0.8
"""What the shots of later turns add to this turn's, from the same place."""
EXPOSURE = 0.35
"""The share of an enemy's shots that a unit expects to draw."""
THREAT = 0.5
"""How far the worst charge that the enemy could make is counted on."""
OUTNUMBERED = 0.03
"""The share of its value that a unit risks for each further enemy that could charge it."""
BOLDNESS = 1.05
"""What a point destroyed is worth against a point lost."""
URGENCY = 0.25
"""What is added to that as the scenario slips away."""
DRIVE = 0.012
"""The share of its own value that a unit then gives for each inch nearer the enemy."""
EAGERNESS = 0.5
"""The urgency that it starts with."""
CATCH_CHANCE = 0.5
"""The chance of catching an enemy who is quick enough to keep away."""
FLANK = 0.25
"""The chance that an enemy who is free to turn leaves its flank open."""
PINNED = 0.6
"""The chance of making a charge of its own next turn, when an enemy can charge it first."""
COHESION = 0.004
"""The share of its value that a unit gives to be an inch nearer its friends, when it is alone."""
_SHOOTER = 12
"""A unit that reaches farther than this is there to shoot."""
_ALONE = 8
_CONSIDERED = 5


@dataclass(slots=True, eq=False)
class EnemyView:
    """One enemy, as this unit stands to it."""

    unit: AnyUnit
    shape: Shape
    size: float
    speed: float = 0.0
    reach: float = 0.0
    """These two are 0 while it is not free to use them."""
    catch: float = 1.0
    """The chance that it lets itself be charged."""
    closing: float = 1.0
    """The inches a turn by which the gap is expected to shrink."""
    gains: dict[Facing, float] = field(default_factory=dict)
    risks: dict[Facing, float] = field(default_factory=dict)
    shots: dict[int, float] = field(default_factory=dict)


def mean_radius(shape: Shape) -> float:
    """The usual distance from its middle to its edge."""
    if isinstance(shape, Box):
        return (shape.half_width + 2 * shape.half_depth) / 3
    return 0.75 * shape.radius


class PlaceScorer:
    def __init__(self, evaluator: Evaluator, unit: AnyUnit, enemy_to_move: bool = True) -> None:
        battle = evaluator.battle
        self.battle, self.unit, self.evaluator = battle, unit, evaluator
        self.enemy_to_move = enemy_to_move
        self.speed, self.reach, self.value = (
            evaluator.speed(unit),
            evaluator.reach(unit),
            evaluator.value(unit),
        )
        self.shooter = self.reach > _SHOOTER
        self.turns = battle.scenario.turns - battle.turn
        lead = evaluator.lead(unit.side)
        # Level, it seeks a fight more as time runs out. Ahead, it takes only the good ones.
        urge = min(max(1.2 - lead, -0.5), 1.5) * battle.turn / battle.scenario.turns
        self.boldness = BOLDNESS + URGENCY * urge
        self.drive = DRIVE * self.value * (EAGERNESS + urge) * (0.3 if self.shooter else 1)
        enemies = battle.own(unit.side.other)
        if unit.present:
            x, y = unit.shape.x, unit.shape.y
            enemies.sort(key=lambda e: hypot(e.shape.x - x, e.shape.y - y) - evaluator.speed(e))
            del enemies[_CONSIDERED:]
        self.in_sight = False
        """Whether it has seen its best target from any place so far."""
        self.in_reach: list[AnyUnit] = []
        self.friends = [(f.shape.x, f.shape.y) for f in battle.own(unit.side) if f is not unit]
        self.enemies = [self._assess(enemy) for enemy in enemies]

    def _assess(self, unit: AnyUnit) -> EnemyView:
        enemy = EnemyView(unit, unit.shape, mean_radius(unit.shape))
        speed = 0.0 if unit.foes else self.evaluator.speed(unit)
        if unit.fleeing:
            enemy.catch = 0.5 if self.speed > speed + 3 else 0.1
        elif not unit.foes:
            enemy.speed, enemy.reach = speed, self.evaluator.reach(unit)
            if speed * (0.6 if unit.files else 1) >= self.speed * (0.8 if self.unit.files else 1):
                enemy.catch = CATCH_CHANCE
        enemy.closing = max(0.5, self.speed + enemy.speed / 3)
        return enemy

    def gain(self, enemy: EnemyView, facing: Facing) -> float:
        if facing not in enemy.gains:
            won, lost = self.evaluator.clash(self.unit, enemy.unit, facing)
            enemy.gains[facing] = won * self.boldness - lost
        return enemy.gains[facing]

    def risk(self, enemy: EnemyView, facing: Facing) -> float:
        if facing not in enemy.risks:
            lost, won = self.evaluator.clash(enemy.unit, self.unit, facing)
            enemy.risks[facing] = lost - won * self.boldness
        return enemy.risks[facing]

    def score(self, place: Shape, *, moved: bool, high: bool = False) -> float:
        x, y, size = place.x, place.y, mean_radius(place)
        aloft = self.battle.height if high else 0.0
        rooted = hypot(x - self.unit.shape.x, y - self.unit.shape.y) < 0.5
        block = place if isinstance(place, Box) else None
        fire: list[tuple[float, EnemyView]] = []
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
                fire.append((self._fire(enemy, away + aloft, moved), enemy))
            if self.turns and not enemy.unit.high:
                turns = 0.3 + away / enemy.closing if away > 0.7 * enemy.closing else 1.0
                if block and ahead < 0.97:
                    askew = acos(0.999 * ahead) - (enemy.size + size) / apart / 2
                    wheel = askew * 2 * block.half_width
                    if wheel > self.speed / 4:
                        turns = max(2.0, turns + wheel / max(0.5, self.speed))
                # A charge that it has passed up, or cannot make from here, is no likelier later.
                if enemy.unit in self.in_reach or (rooted and away < self.speed - 1):
                    turns += 2
                if turns <= self.turns + 0.3:
                    chance = max(chance, self._chance(enemy, place, turns))
            if away <= enemy.speed + 0.5 and not high:
                threats += self._threat(enemy, place)
            if away <= enemy.reach:
                exposure += self._exposure(enemy, int(away + aloft))
        shooting = self._best_seen(place, fire, high) if fire else 0.0
        threat = 0.0
        if threats and (self.enemy_to_move or self.turns):
            threat = THREAT * max(0.0, *threats) + OUTNUMBERED * self.value * (len(threats) - 1)
            chance *= PINNED
        prize = self.evaluator.prize(self.unit, place) - self.isolation(place)
        # Troops who must close are shot at sooner or later, wherever they stand now.
        exposure *= EXPOSURE if self.shooter else EXPOSURE * 0.4
        return prize + shooting + chance - threat - exposure

    def _exposure(self, enemy: EnemyView, inches: int) -> float:
        if inches not in enemy.shots:
            enemy.shots[inches] = self.evaluator.volley(enemy.unit, self.unit, inches + 0.5, False)
        return enemy.shots[inches]

    def isolation(self, place: Shape) -> float:
        apart = min([hypot(x - place.x, y - place.y) for x, y in self.friends], default=0.0)
        return COHESION * self.value * min(max(0.0, apart - _ALONE), 2 * _ALONE)

    def _fire(self, enemy: EnemyView, away: float, moved: bool) -> float:
        """This turn's shots, and those of the turns after it from the same place."""
        volley, unit, foe = self.evaluator.volley, self.unit, enemy.unit
        now = volley(unit, foe, away, moved)
        later = volley(unit, foe, max(0.0, away - enemy.speed / 2), False) if self.turns else 0
        return (now + later * LATER_FIRE) * (0.2 if foe.foes else 1)

    def _best_seen(self, place: Shape, fire: list[tuple[float, EnemyView]], high: bool) -> float:
        fire.sort(key=itemgetter(0), reverse=True)
        for points, enemy in fire[:2]:
            if points and (high or sees(self.battle, self.unit, enemy.shape, _loose, place)):
                self.in_sight |= enemy is fire[0][1]
                return points
        return 0.3 * fire[0][0]

    def _chance(self, enemy: EnemyView, place: Shape, turns: float) -> float:
        """What a charge from here is worth, the less the longer it takes."""
        gain, its = self.gain(enemy, "front"), enemy.shape
        if isinstance(its, Box) and (side := its.arc_of(place.x, place.y)) != "front":
            # An enemy that is free to turn will seldom leave its flank open.
            gain += (self.gain(enemy, side) - gain) * (FLANK if enemy.speed else 1)
        return float(gain * enemy.catch * DISCOUNT**turns)

    def _threat(self, enemy: EnemyView, place: Shape) -> list[float]:
        """What an enemy's charge would cost it there, if the enemy could make one."""
        its = enemy.shape
        if not enemy.speed or (isinstance(its, Box) and its.arc_of(place.x, place.y) != "front"):
            return []
        side = place.arc_of(its.x, its.y) if isinstance(place, Box) else "front"
        return [self.risk(enemy, side)]


def _loose(between: list[AnyUnit]) -> bool:
    return len(between) == 1 and not between[0].files
