"""What the ground is worth: who holds each objective, who could take it, and what that scores."""

from __future__ import annotations

from math import hypot
from typing import NamedTuple

from warwright.combat.state import Side
from warwright.games.aos3.ai.estimates import Estimates
from warwright.games.aos3.battle.units import SigmarUnit
from warwright.tabletop.ai.figures import Goal
from warwright.tabletop.geometry.shapes import Point, Shape, towards
from warwright.tabletop.table.objectives import Objective
from warwright.tabletop.table.units import AnyUnit

RUN = 3
"""The roll that a player counts on."""

_KEPT = 0.62
"""The chance that an objective still matters in the same way a turn later."""
_DRAW = 0.7
"""The victory points that draw a unit towards an objective for a later turn."""
_ON_THE_WAY = 0.6
"""What a prize is worth to a unit that is just short of it, and again for each move farther."""
_COMES, _MAY_COME = 0.75, 0.4
"""The chance that an enemy makes for an objective within its move, and within its run or charge."""


class Contest(NamedTuple):
    """One objective as one side sees it. Models are counted by their weight."""

    objective: Objective
    is_held: bool
    theirs: int
    """The enemy's models there now."""
    rivals: float
    """Those there after its next turn, if it makes a fight of it."""
    risk: float
    """The chance that it does."""
    now: float
    later: float
    """The points for holding it as this turn ends, and for then outnumbering those rivals."""

    def worth(self, ours: float) -> float:
        holds = self.is_held if ours == self.theirs else ours > self.theirs
        return holds * self.now + self.later * ours**2 / (ours**2 + self.rivals**2 + 0.01)


class GoalFinder:
    """The goals of a battle for objectives. Another battleplan subclasses this."""

    def __init__(self, estimates: Estimates) -> None:
        self.estimates, self.battle, self.stakes = estimates, estimates.battle, estimates.stakes
        self.inches = self.battle.figure("objectives", "within")
        self._last: tuple[object, list[Contest]] = None, []
        self._near: dict[SigmarUnit, tuple[Shape, list[int]]] = {}

    def presence(self, unit: SigmarUnit) -> list[int]:
        """What a unit counts for at each objective."""
        known = self._near.get(unit)
        if known is None or known[0] is not unit.shape:
            models = [each.models_near(unit.shape, self.inches) for each in self.battle.objectives]
            known = self._near[unit] = unit.shape, [n and n * unit.objective_weight for n in models]
        return known[1]

    def counts(self, side: Side) -> list[int]:
        nobody = [0] * len(self.battle.objectives)
        return list(map(sum, zip(nobody, *map(self.presence, self.battle.own(side)), strict=True)))

    def short_of(self, objective: Objective, unit: SigmarUnit) -> float:
        """Roughly the inches that its first model has to go."""
        here, spot = unit.shape, objective.piece.shape
        edge = 0.8 * here.radius + 0.1 * unit.prepared.width
        return hypot(here.x - spot.x, here.y - spot.y) - edge - self.inches

    def contests(self, side: Side) -> list[Contest]:
        battle = self.battle
        key = side, battle.changes, battle.phases_begun
        if self._last[0] != key:
            self._last = key, self._contests(side)
        return self._last[1]

    def _contests(self, side: Side) -> list[Contest]:
        battle, stakes, found = self.battle, self.stakes, []
        turns = 2 * stakes.rounds_left + (battle.first is battle.active)
        lasting = (1 - _KEPT**turns) / (1 - _KEPT) * stakes.victory_point
        tactic, holders = battle.side_states[side].tactic, [o.holder for o in battle.objectives]
        figures = zip(battle.objectives, self.counts(side.other), self._coming(side), strict=True)
        for objective, theirs, (coming, safe) in figures:
            is_held, risk = objective.holder is side, 0.9 if theirs else 1 - safe
            ours = holders.count(side) - is_held
            others = holders.count(side.other) - (objective.holder is side.other)
            # The other objectives may change hands too, so none is worth nothing.
            gain = _scored(ours + 1, others) - _scored(ours, others + 1)
            now = (0.4 + 0.55 * gain) * stakes.victory_point + lasting * (1 - risk)
            if tactic and objective in tactic.objectives:
                now += stakes.tactic
            rivals = theirs + coming / (1.0 if theirs else max(0.7, risk))
            found.append(Contest(objective, is_held, theirs, rivals, risk, now, lasting * risk))
        return found

    def _coming(self, side: Side) -> list[tuple[float, float]]:
        """For each objective, the mean of the enemy's newcomers, and the chance that none come."""
        objectives = self.battle.objectives
        coming, safe = [0.0] * len(objectives), [1.0] * len(objectives)
        for enemy in self.battle.own(side.other):
            if enemy.foes or not enemy.mean_move:
                continue
            pace, there = self.estimates.pace(enemy), self.presence(enemy)
            shorts = [self.short_of(each, enemy) - pace for each in objectives]
            chances = [_COMES if n < -1 else _MAY_COME if n < RUN + 1 else 0.0 for n in shorts]
            # It can go to only one.
            total, count = max(1.0, sum(chances)), enemy.troops.models * enemy.objective_weight
            for number, chance in enumerate(chances):
                coming[number] += chance / total * (count - there[number])
                safe[number] *= 1 - chance / total
        return list(zip(coming, safe, strict=True))

    def goals(self, side: Side) -> list[Goal]:
        """For the turns to come. This turn's models at each objective are `tallies`."""
        if not self.stakes.rounds_left:
            return []
        counts: dict[AnyUnit, int] = {
            u: u.troops.models * u.objective_weight for u in self.battle.own(side)
        }
        goals = []
        for each in self.contests(side):
            spot, need = each.objective.piece.shape, each.risk / 2 if each.is_held else 1.0
            most = _DRAW * need * self.stakes.victory_point
            points = {u: most * min(1.0, (n + 1) / (each.rivals + 1)) for u, n in counts.items()}
            goals.append(Goal(spot.x, spot.y, self.inches - 2, points, later=1.0, in_melee=1.0))
        return goals

    def destinations(self, unit: SigmarUnit, inches: float) -> dict[str, Point]:
        """The few places that it has most reason to head for, if it can go so far in a turn."""
        here, found = unit.shape, {}
        appeals = []
        for each in self.contests(unit.side):
            short = max(0.0, self.short_of(each.objective, unit))
            stake = each.later + (each.now if each.theirs or not each.is_held else 0.0)
            appeals.append((stake * _ON_THE_WAY ** (2 * short / inches), short, each.objective))
        appeals.sort(key=lambda each: -each[0])
        for rank, (stake, short, objective) in enumerate(appeals[:3]):
            if stake and (short < inches or (rank < 2 and self.stakes.rounds_left)):
                spot = objective.piece.shape
                found[f"to {objective}"] = spot.x, spot.y
                dx, dy, away = towards(spot.x, spot.y, here.x, here.y)
                edge = self.inches - 0.6 * here.radius + 0.3 * unit.prepared.width - 0.5
                if 1 < away - edge < inches - RUN:
                    found[f"to the edge of {objective}"] = spot.x + dx * edge, spot.y + dy * edge
        return found

    def prize(self, unit: SigmarUnit, x: float, y: float) -> float:
        """What it would gain by standing there, if its friends stayed where they are."""
        count, best = unit.troops.models * unit.objective_weight, 0.0
        own = (
            self.presence(unit) if unit in self.battle.units else [0] * len(self.battle.objectives)
        )
        step = unit.mean_move + RUN
        for each, ours, its in zip(
            self.contests(unit.side), self.counts(unit.side), own, strict=True
        ):
            spot = each.objective.piece.shape
            short = hypot(x - spot.x, y - spot.y) - self.inches + 0.3
            share = 1.0 if short <= 0 else _ON_THE_WAY ** (1 + short / step)
            if short <= 0 or self.stakes.rounds_left:
                best = max(best, share * (each.worth(ours - its + count) - each.worth(ours - its)))
        return best

    def with_ground(self, enemy: SigmarUnit, harm: float) -> float:
        """The points of some harm to an enemy, and of any objective that this may win or keep."""
        side, presence = enemy.side.other, self.presence(enemy)
        if not any(presence):
            return harm
        share = min(1.0, harm / self.estimates.value(enemy))
        for each, ours, its in zip(self.contests(side), self.counts(side), presence, strict=True):
            if ours and its:
                edge = ours + 0.5 * each.is_held
                before, after = (
                    edge**3 / (edge**3 + (each.theirs - n) ** 3) for n in (0, share * its)
                )
                harm += (after - before) * (each.now + each.later / 2)
        return harm

    def standing(self, side: Side) -> float:
        """How far a side is ahead in the battleplan, in victory points."""
        battle, states = self.battle, self.battle.side_states
        holders = [objective.holder for objective in battle.objectives]
        ours, theirs = holders.count(side), holders.count(side.other)
        turns = 0 if battle.result else min(self.stakes.rounds_left + 0.5, 1.2)
        lead = states[side].score - states[side.other].score
        return lead + turns * (_scored(ours, theirs) - _scored(theirs, ours))


def _scored(ours: int, theirs: int) -> int:
    """The victory points of a turn, for so many objectives."""
    return (ours >= 1) + (ours >= 2) + (ours > theirs)
