"""How likely each battle tactic is to be completed, and so which to pick."""

from __future__ import annotations

from functools import cache
from itertools import combinations
from math import prod

from benchmarks.frozen.aos3.goals import GoalFinder, gap_to_point
from warwright.games.aos3.battle.battleplans.scoring import contests
from warwright.games.aos3.battle.units import SigmarUnit, Tactic
from warwright.games.aos3.combat.context import IN_COMBAT
from warwright.tabletop.engine.decisions import Choice, Question
from warwright.tabletop.geometry.measure import within
from warwright.tabletop.table.objectives import Objective

_NO_TACTIC = Question("no tactic", "Do you go without a battle tactic?", "routine")
_COMPANIONS = 4
"""Units that are to run together are picked from this many that stand near the first."""
_JUST_ENOUGH = 0.18
"""The chance of destroying a unit that the army could just destroy, if it did nothing else."""
_CROWD = 20
_LATER = {"destroy": 0.25, "take": 0.4, "hold": 0.45, "invade": 0.4, "bestride": 0.4, "run": 0.0}
"""What each aim is worth keeping for a later turn, as a chance of doing it."""


class TacticPicker:
    def __init__(self, finder: GoalFinder) -> None:
        self.finder, self.estimates, self.battle = finder, finder.estimates, finder.battle
        self.chance = cache(self._chance)

    def shortlist(self, choice: Choice) -> Choice:
        """The tactics worth weighing, likeliest first. With none, the answer is "none"."""
        *tactics, none = choice.options
        companions, has_units = cache(self._companions), bool(self.battle.own(choice.side))

        def is_sensible(tactic: Tactic) -> bool:
            if tactic.terms["aim"] == "run":
                return companions(tactic.units[0]).issuperset(tactic.units[1:])
            return has_units or self.chance(tactic) == 1

        sensible = [option for option in tactics if is_sensible(option.subject)]
        if not sensible:
            return choice._replace(question=_NO_TACTIC, options=[none])
        return choice._replace(options=sorted(sensible, key=lambda o: -self.chance(o.subject)))

    def _companions(self, unit: SigmarUnit) -> set[SigmarUnit]:
        near = self.battle.around(unit.shape, unit.side, 2 * IN_COMBAT)
        return set([other for other in near if other is not unit and not other.foes][:_COMPANIONS])

    def worth(self, tactic: Tactic) -> float:
        """A tactic is picked only once, so a poor turn is the time for one that is never easy."""
        stakes = self.estimates.stakes
        kept = _LATER[tactic.terms["aim"]] * min(1.0, stakes.rounds_left / 2)
        return (self.chance(tactic) - kept) * stakes.tactic

    def _chance(self, tactic: Tactic) -> float:
        estimates, aim, side = self.estimates, tactic.terms["aim"], self.battle.active
        own, units = self.battle.own(side), tactic.units
        if aim == "destroy":
            wounds = sum(estimates.wounds_this_turn(unit, units[0]) for unit in own)
            return min(0.8, _JUST_ENOUGH * (wounds / units[0].wounds) ** 1.5)
        if aim == "run":
            close = all(within(a.shape, b.shape, IN_COMBAT) for a, b in combinations(units, 2))
            busy = sum(estimates.could_attack(unit) for unit in units)
            return (0.7 if close else 0.4) * 0.4**busy
        if aim == "invade":
            count = tactic.terms["count"]
            chances = sorted(map(self.finder.chance_to_invade, own), reverse=True)[:count]
            return 0.9 * prod(chances) if len(chances) == count else 0.0
        if aim == "bestride":
            held = contests(self.battle, units[0])
            return 0.85 if held and held.holder is side else 0.25
        return prod(self._chance_to_hold(objective, own) for objective in tactic.objectives)

    def _chance_to_hold(self, objective: Objective, own: list[SigmarUnit]) -> float:
        finder, side, spot = self.finder, self.battle.active, objective.piece.shape
        theirs = sum(finder.presence(objective, enemy) for enemy in self.battle.own(side.other))
        if objective.holder is side and not theirs:
            return 1.0
        ours = sum(
            unit.troops.models * unit.prepared.objective_weight
            for unit in own
            if gap_to_point(unit.shape, spot)
            <= finder.inches + (0 if unit.foes else self.estimates.pace(unit) + 2)
        )
        if ours <= theirs:
            return 0.05
        # A crowd keeps others out of range, however many they are.
        return min(0.75, 0.3 * ours / theirs) / (1 + (theirs / _CROWD) ** 2) if theirs else 0.8
