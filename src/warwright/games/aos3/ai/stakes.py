"""What wounds and victory points are worth to the computer players, in points of troops."""

from __future__ import annotations

from warwright.combat.state import Side
from warwright.games.aos3.battle.state import SigmarBattle
from warwright.games.aos3.battle.units import SigmarUnit

_FREE_WOUND = 15.0
"""What a wound is worth on a unit whose price is on another's entry."""

_ARMY, _EACH_ROUND = 3.0, 2.0
"""The victory points that an army is worth in the last round, and for each round still to come."""
_HORIZON = 4
_NAMED = 0.55
"""The share of a tactic's points that is counted on for the wounds of the unit that it names."""
_GENERAL, _STRATEGY = 0.6, 0.8
"""In victory points: a general, and all of the units that a grand strategy depends on."""


class Stakes:
    """Those of a battle for objectives. Another battleplan subclasses this."""

    def __init__(self, battle: SigmarBattle) -> None:
        self.battle, side_states = battle, battle.side_states.values()
        self._scores = {unit: self.score_of(unit) for state in side_states for unit in state.units}
        army, turns = max(1.0, sum(s.army.points for s in side_states) / 2), battle.scenario.turns
        # Troops are worth less, the less time they have left to win in.
        horizons = [min(_HORIZON, turns - turn) for turn in range(turns + 1)]
        self._victory_points = [army / (_ARMY + _EACH_ROUND * rounds) for rounds in horizons]
        self._tactic = battle.figure("victory-points", "tactic")

    @property
    def rounds_left(self) -> int:
        return self.battle.scenario.turns - self.battle.turn

    @property
    def victory_point(self) -> float:
        return self._victory_points[self.battle.turn]

    @property
    def tactic(self) -> float:
        """What completing a battle tactic is worth."""
        return self._tactic * self.victory_point

    def score_of(self, unit: SigmarUnit) -> float:
        """The victory points that go with each of a unit's wounds."""
        battle, points = self.battle, _GENERAL if unit.prepared.general else 0.0
        aims = battle.notes.book.rules["grand-strategies"].numbers["aims"]
        for side, side_state in battle.side_states.items():
            terms = aims.get(side_state.army.strategy, {})
            whose = {"keep": [side], "wipe out": [side.other], "hold terrain": []}
            named = [
                each
                for each in battle.side_states[unit.side].units
                if terms and ("of" not in terms or each.prepared.is_a(terms["of"]))
            ]
            if unit in named and unit.side in whose.get(terms["aim"], Side):
                points += _STRATEGY / len(named)
        return points / unit.troops.full_wounds

    def per_wound(self, unit: SigmarUnit) -> float:
        """It is more for the unit that a tactic names, and for those that score."""
        troops, tactic = unit.troops, self.battle.side_states[unit.side.other].tactic
        points = troops.cost / troops.wounds_each or _FREE_WOUND
        if tactic and unit in tactic.units:
            points += _NAMED * self.tactic / max(1, troops.wounds)
        if score := self._scores.get(unit):
            points += score * self.victory_point
        return points
