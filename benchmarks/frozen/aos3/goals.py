"""What a place on the table is worth: objectives, tactics, and friends to stay near."""

from __future__ import annotations

from collections.abc import Iterator
from math import hypot, pow
from typing import NamedTuple

from benchmarks.frozen.aos3.estimates import Estimates
from warwright.games.aos3.battle.units import SigmarUnit
from warwright.tabletop.geometry.shapes import Point, Shape, towards
from warwright.tabletop.table.objectives import Objective

_ON_THE_WAY = 0.7
"""What a prize is worth to a unit that is just short of it, and again for each move farther."""
_KEPT = 0.7
"""The chance that an objective still matters in the same way a turn later."""
_CONTESTED = 0.25
"""The least share of an objective for a unit that joins a fight over it."""
_SHARE = 0.7
"""The share of a tactic's points for bringing models that it needs, if others must come too."""
_COMPANY = 0.025
"""The share of a unit's value that a hero near it adds."""
_FAR = 1000
"""Half of the table is taken to be a circle this large."""


class Goal(NamedTuple):
    x: float
    y: float
    inches: float
    """From its middle to a unit's."""
    points: float
    later: float = 0.0
    """What it is worth to a unit that cannot get there in this turn."""


class Goals(NamedTuple):
    """All the places that one unit has a reason to be."""

    main: list[Goal]
    """Only the best of these counts."""
    extras: list[Goal]
    """These add up."""
    step: float
    """How far it goes in a turn."""
    horizon: float
    """How far it can go in the turns after this one."""

    def prize(self, x: float, y: float) -> float:
        best = 0.0
        for its_x, its_y, inches, now, later in self.main:
            points, short = now, hypot(its_x - x, its_y - y) - inches
            if short > 0:
                if later * _ON_THE_WAY <= best or short > self.horizon:
                    continue
                points = later * _ON_THE_WAY ** (1 + short / self.step)
            if points > best:
                best = points
        for its_x, its_y, inches, points, _ in self.extras:
            if hypot(its_x - x, its_y - y) <= inches:
                best += points
        return best

    def destinations(self, here: Shape) -> list[Point]:
        """The middles of the best few, and the nearest place in each."""

        def appeal(goal: Goal) -> float:
            short = max(0.0, hypot(goal.x - here.x, goal.y - here.y) - goal.inches)
            return goal.points * pow(_ON_THE_WAY, short / self.step)

        extras = [e for e in self.extras if hypot(e.x - here.x, e.y - here.y) > e.inches]
        found: dict[Point, None] = {}
        for goal in sorted(self.main + extras, key=appeal, reverse=True)[:3]:
            dx, dy, away = towards(here.x, here.y, goal.x, goal.y)
            if goal.later:
                found[goal.x, goal.y] = None
            short = away - goal.inches + 0.2
            if goal.points and 0 < short < (self.step + 6 if goal.later else _FAR):
                found[here.x + dx * short, here.y + dy * short] = None
        return list(found)


class GoalFinder:
    """The goals of a battle for objectives. Another battleplan subclasses this."""

    has_one_goal = False
    """Whether there is only one place to go for. It then draws units from farther away, also
    while they fight, and is worth even the shortest step."""

    def __init__(self, estimates: Estimates) -> None:
        self.estimates, self.battle, self.stakes = estimates, estimates.battle, estimates.stakes
        self.inches = self.battle.figure("objectives", "within")
        self._last: tuple[object, Goals] = None, Goals([], [], 0, 0)
        self._near: dict[tuple[SigmarUnit, Objective], tuple[Shape, int]] = {}

    def goals_of(self, unit: SigmarUnit) -> Goals:
        key = unit, self.battle.changes
        if self._last[0] != key:
            step, rounds = self.estimates.pace(unit) + 2, self.stakes.rounds_left
            if self.has_one_goal:
                step, rounds = 1.5 * step, rounds + 1
            extras = [*self._company(unit), *self._for_tactic(unit)]
            self._last = key, Goals(self.main_goals(unit), extras, step, step * rounds)
        return self._last[1]

    def main_goals(self, unit: SigmarUnit) -> list[Goal]:
        battle = self.battle
        friends = [other for other in battle.own(unit.side) if other is not unit]
        enemies = [(enemy, self.estimates.pace(enemy)) for enemy in battle.own(unit.side.other)]
        return [
            goal
            for objective in battle.objectives
            for goal in self._at_objective(unit, objective, friends, enemies)
        ]

    def presence(self, objective: Objective, unit: SigmarUnit) -> int:
        """What a unit counts for there."""
        shape, count = self._near.get((unit, objective), (None, 0))
        if shape is not unit.shape:
            models = objective.models_near(unit.shape, self.inches)
            count = models and models * unit.objective_weight
            self._near[unit, objective] = unit.shape, count
        return count

    def _at_objective(
        self,
        unit: SigmarUnit,
        objective: Objective,
        friends: list[SigmarUnit],
        enemies: list[tuple[SigmarUnit, float]],
    ) -> Iterator[Goal]:
        """With all of its models in range, and with only the first."""
        battle, spot, side = self.battle, objective.piece.shape, unit.side
        inches, each = self.inches, unit.objective_weight
        ours = sum([self.presence(objective, each) for each in friends])
        theirs, coming, safe = 0, 0.0, 1.0
        for enemy, pace in enemies:
            if count := self.presence(objective, enemy):
                theirs, safe = theirs + count, 0.0
            elif not enemy.foes:
                short = gap_to_point(enemy.shape, spot) - inches - pace
                if chance := 0.6 if short < 0 else 0.4 if short < 4 else 0.0:
                    coming += chance * enemy.troops.models * enemy.objective_weight
                    safe *= 1 - chance
        force = theirs + coming / max(0.6, 1 - safe)

        def hold(count: int) -> tuple[float, float]:
            """The chances that it is ours as this turn ends, and as the enemy's does."""
            now = float(objective.holder is side if count == theirs else count > theirs)
            now = (now + _outweighs(count, theirs)) / 2 if count and theirs else now
            return now, now * (safe + (1 - safe) * _outweighs(count, force))

        turns = 2 * self.stakes.rounds_left + (battle.first is side)
        lasting, point = (1 - _KEPT**turns) / (1 - _KEPT), self.stakes.victory_point
        tactic, before, radius = battle.side_states[side].tactic, hold(ours), unit.shape.radius
        named = tactic is not None and objective in tactic.objectives
        bestrides = tactic and tactic.names(unit, "bestride")
        ranges = {each * unit.troops.models: inches - 0.3 - 0.3 * radius}
        for count, reach in (ranges | {each: inches - 0.3 + 0.6 * radius}).items():
            now, then = (a - b for a, b in zip(hold(ours + count), before, strict=True))
            least = _CONTESTED * (1 + lasting) if theirs and count > each else 0.0
            later = max(now + lasting * then, least)
            # Several units may be needed, so each has the credit for its share.
            part = min(1.0, count / (theirs + 1 - ours)) if theirs and ours <= theirs else 0.0
            share = max(now, _SHARE * part)
            done = (share if named else 0.0) + (now + before[0] if bestrides else 0.0)
            points = later * point + done * self.stakes.tactic
            if points > 1:
                yield Goal(spot.x, spot.y, reach, points, later * point)

    def _for_tactic(self, unit: SigmarUnit) -> Iterator[Goal]:
        battle, here, tactic = self.battle, unit.shape, self.battle.side_states[unit.side].tactic
        points, ahead = self.stakes.tactic, battle.forwards(unit.side)
        if tactic and tactic.names(unit, "run"):
            others = [other for other in tactic.units if other is not unit]
            gone = [other for other in others if other.ran]
            near = [other.shape for other in gone or others]
            x, y = sum(s.x for s in near) / len(near), sum(s.y for s in near) / len(near)
            # The first to run only has to leave the others able to catch up.
            slack = 0.8 * (here.radius + min(s.radius for s in near)) + (1.5 if gone else 6)
            yield Goal(x, y, slack, points)
        if tactic and tactic.terms["aim"] == "invade":
            friends = [other for other in battle.own(unit.side) if other is not unit]
            chances = sorted(map(self.chance_to_invade, friends), reverse=True)
            count = tactic.terms["count"]
            nearly, enough = (1.0, *chances, *[0.0] * count)[count - 1 : count + 1]
            y = battle.scenario.depth / 2 + ahead * (here.extent(0, -ahead) + 0.1 + _FAR)
            yield Goal(here.x, y, _FAR, points * nearly if enough < 1 else 0.0)

    def chance_to_invade(self, unit: SigmarUnit) -> float:
        """The chance that it ends this turn wholly in enemy territory."""
        battle, shape = self.battle, unit.shape
        if battle.is_home(shape, unit.side.other):
            return 1.0
        short = battle.forwards(unit.side) * (battle.scenario.depth / 2 - shape.y) + shape.radius
        free = not (unit.foes or unit.moved)
        return 0.7 if free and short < self.estimates.pace(unit) + 2 else 0.05

    def _company(self, unit: SigmarUnit) -> list[Goal]:
        """Heroes and troops gain from each other's wards, commands, spells and screens."""
        value, own = self.estimates.value, self.battle.own(unit.side)
        if unit.prepared.hero:
            troops = [(each.shape, value(each)) for each in own if not each.prepared.hero]
            return [Goal(at.x, at.y, 11 - at.radius, _COMPANY * worth) for at, worth in troops]
        heroes = [friend.shape for friend in own if friend.prepared.hero]
        share = _COMPANY * value(unit) / max(1, len(heroes))
        return [Goal(hero.x, hero.y, 11 - unit.shape.radius, share) for hero in heroes]


def _outweighs(ours: float, theirs: float) -> float:
    """The chance of still having more there when the fighting is done."""
    return ours * ours / (ours * ours + theirs * theirs) if ours else 0.0


def gap_to_point(a: Shape, b: Shape) -> float:
    """Roughly the gap between a unit and a point."""
    return hypot(a.x - b.x, a.y - b.y) - 0.6 * a.radius
