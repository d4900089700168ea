"""What the computer players play for in Destroy the Nexus."""

from __future__ import annotations

from math import hypot

from warwright.combat.state import Side
from warwright.games.aos3.ai.estimates import apart
from warwright.games.aos3.ai.goals import GoalFinder
from warwright.games.aos3.ai.stakes import Stakes
from warwright.games.aos3.battle.battleplans.nexus import DestroyTheNexus
from warwright.games.aos3.battle.state import SigmarBattle
from warwright.games.aos3.battle.units import SigmarUnit
from warwright.games.aos3.combat.context import IN_COMBAT
from warwright.tabletop.ai.figures import Goal
from warwright.tabletop.geometry.shapes import Point
from warwright.tabletop.table.units import AnyUnit

_ATTACKING, _GUARDING = 3.0, 0.3
"""What being at the Nexus is worth to each side's unit, as a share of that unit."""
_THREATENING = 11.0
"""A Rebel unit this near the Nexus counts for more."""
_GUARDED = 7.0
"""The inches from the front of the Nexus within which a unit guards it."""
_NEAR_WOUND = 15.0
"""The points for each Wound that is near it when the battle may end."""
_FACES = {"front": (0, -1), "left": (-1, 0), "right": (1, 0), "back": (0, 1)}
_FALLEN = 8.0
"""The victory points that the Nexus stands for, in a battle that has none."""


def _nexus_of(battle: SigmarBattle) -> SigmarUnit:
    assert isinstance(battle.battleplan, DestroyTheNexus)
    return battle.battleplan.nexus


class NexusStakes(Stakes):
    def score_of(self, unit: SigmarUnit) -> float:
        return 0.0

    def per_wound(self, unit: SigmarUnit) -> float:
        nexus = _nexus_of(self.battle)
        if unit is nexus:
            return self.battle.side_states[unit.side].army.points / unit.troops.full_wounds
        threatens = unit.side is not nexus.side and apart(unit, nexus) < _THREATENING
        return super().per_wound(unit) * (1.6 if threatens else 1.0)


class NexusGoalFinder(GoalFinder):
    def goals(self, side: Side) -> list[Goal]:
        battle, nexus, own = self.battle, _nexus_of(self.battle), self.battle.own(side)
        spot, half = nexus.shape, battle.scenario_keys.size / 2

        def beside(inches: float, points: dict[AnyUnit, float]) -> Goal:
            return Goal(spot.x, spot.y, inches, points, 0.0, False, half, half, by_edge=True)

        goals = [self._goal(side, own)]
        if side is not nexus.side:
            each = self.stakes.per_wound(nexus)
            blows = {u: min(self.estimates.threat(u, nexus), nexus.wounds) * each for u in own}
            goals.append(beside(1.0, {u: worth for u, worth in blows.items() if not u.foes}))
        if battle.turn >= battle.figure("nexus-game-length", "from_round"):
            # The battle may end with this round, and then the Wounds near it decide.
            inches = battle.figure("glorious-victory", "scoring") - 2
            goals.append(beside(inches, {u: _NEAR_WOUND * u.wounds for u in own}))
        return goals

    def _goal(self, side: Side, units: list[SigmarUnit]) -> Goal:
        battle, nexus, value = self.battle, _nexus_of(self.battle), self.estimates.value
        spot, half = nexus.shape, battle.scenario_keys.size / 2
        points: dict[AnyUnit, float]
        if nexus.side is side:
            y = spot.y + battle.forwards(side) * (half + IN_COMBAT)
            points = {unit: _GUARDING * value(unit) for unit in units}
            return Goal(spot.x, y, _GUARDED, points, later=0.7, needs_one=False, in_melee=1.0)
        points = {
            unit: value(unit) * _ATTACKING * min(1.0, 0.15 + self.estimates.threat(unit, nexus) / 3)
            for unit in units
        }
        return Goal(spot.x, spot.y, half, points, later=1.0, needs_one=False, in_melee=1.0)

    def destinations(self, unit: SigmarUnit, inches: float) -> dict[str, Point]:
        battle, here, spot = self.battle, unit.shape, _nexus_of(self.battle).shape
        if unit.side is _nexus_of(battle).side:
            goal = self._goal(unit.side, [])
            return {"to the Nexus": (goal.x, goal.y)}
        half, ahead, found = battle.scenario_keys.size / 2, battle.forwards(unit.side), {}
        for name, (dx, dy) in _FACES.items():
            out = (half + here.extent(-dx * ahead, -dy * ahead) + 0.1) * ahead
            found[f"to the {name} of the Nexus"] = spot.x + dx * out, spot.y + dy * out
        return found

    def prize(self, unit: SigmarUnit, x: float, y: float) -> float:
        goal = self._goal(unit.side, [unit])
        short = max(0.0, hypot(x - goal.x, y - goal.y) - goal.inches)
        return float(goal.points[unit] * 0.7 ** (short / (unit.mean_move + IN_COMBAT)))

    def standing(self, side: Side) -> float:
        """For the Rebels, the harm done to the Nexus, less the time that has gone."""
        battle, nexus = self.battle, _nexus_of(self.battle)
        harm = 1 - nexus.troops.wounds / nexus.troops.full_wounds
        rebels = battle.own(nexus.side.other)
        nearest = min([apart(unit, nexus) for unit in rebels], default=battle.scenario.depth)
        lead = _FALLEN * (harm - 0.4 * battle.turn / battle.scenario.turns) - nearest / 8
        return -lead if side is nexus.side else lead
