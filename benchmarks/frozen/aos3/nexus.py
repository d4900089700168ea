"""What the computer players play for in Destroy the Nexus."""

from __future__ import annotations

from benchmarks.frozen.aos3.estimates import apart
from benchmarks.frozen.aos3.goals import Goal, GoalFinder
from benchmarks.frozen.aos3.stakes import Stakes
from warwright.games.aos3.battle.battleplans.nexus import DestroyTheNexus
from warwright.games.aos3.battle.state import SigmarBattle
from warwright.games.aos3.battle.units import SigmarUnit
from warwright.games.aos3.combat.context import IN_COMBAT

_ATTACKING, _GUARDING = 2.5, 0.3
"""What being at the Nexus is worth to each side's unit, as a share of that unit."""
_THREATENING = 11.0
"""A Rebel unit this near the Nexus counts for more."""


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
    has_one_goal = True

    def main_goals(self, unit: SigmarUnit) -> list[Goal]:
        battle, nexus, value = self.battle, _nexus_of(self.battle), self.estimates.value(unit)
        spot, half = nexus.shape, battle.scenario_keys.size / 2
        if nexus.side is unit.side:
            y = spot.y + battle.forwards(unit.side) * (half + IN_COMBAT)
            return [Goal(spot.x, y, 7, _GUARDING * value, _GUARDING * value)]
        points = value * _ATTACKING * min(1.0, 0.15 + self.estimates.threat(unit, nexus) / 3)
        # No unit's middle gets this near, so it presses in until its models touch.
        return [Goal(spot.x, spot.y, half, points, points)]
