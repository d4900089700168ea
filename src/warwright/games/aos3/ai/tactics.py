"""How likely each battle tactic is to be completed, and so which to pick."""

from __future__ import annotations

from functools import cache
from itertools import combinations
from math import prod

from warwright.games.aos3.ai.estimates import apart, full_move, is_small
from warwright.games.aos3.ai.goals import RUN, GoalFinder
from warwright.games.aos3.ai.places import Places
from warwright.games.aos3.battle.units import SigmarUnit, Tactic
from warwright.games.aos3.combat.context import IN_COMBAT
from warwright.tabletop.engine.decisions import Choice, Question
from warwright.tabletop.geometry.measure import gap
from warwright.tabletop.table.objectives import Objective

_NO_TACTIC = Question("no tactic", "Do you go without a battle tactic?", "routine")
_COMPANY = 2 * IN_COMBAT
"""Units that are to run together are no farther apart than this."""
_CHARGERS = 2
"""No more are counted on to charge one enemy."""
_CROWD = 20
_LATER = {"destroy": 0.25, "take": 0.35, "hold": 0.15, "invade": 0.4, "bestride": 0.5, "run": 0.0}
"""What each aim is worth keeping for a later turn, as a chance of doing it."""


class TacticPicker:
    def __init__(self, finder: GoalFinder) -> None:
        self.finder, self.estimates, self.battle = finder, finder.estimates, finder.battle
        self.chance = cache(self._chance)
        self._gap = cache(self._gap_between)
        self._idling = cache(self._cost_of_running)
        self._to_hold = cache(self._chance_to_hold)

    def shortlist(self, choice: Choice) -> Choice:
        """The tactics worth weighing, likeliest first. With none, the answer is "none"."""
        for each in (self.chance, self._gap, self._idling, self._to_hold):
            each.cache_clear()
        *tactics, none = choice.options
        has_units = bool(self.battle.own(choice.side))

        def is_sensible(tactic: Tactic) -> bool:
            if tactic.terms["aim"] == "run":
                return all(self._gap(*two) <= _COMPANY for two in combinations(tactic.units, 2))
            return has_units or self.chance(tactic) == 1

        sensible = [option for option in tactics if is_sensible(option.subject)]
        if not sensible:
            return choice._replace(question=_NO_TACTIC, options=[none])
        return choice._replace(options=sorted(sensible, key=lambda o: -self.chance(o.subject)))

    def _gap_between(self, a: SigmarUnit, b: SigmarUnit) -> float:
        rough = apart(a, b)
        return rough if rough > _COMPANY + 1 else gap(a.shape, b.shape)

    def worth(self, tactic: Tactic) -> float:
        """A tactic is picked only once, so a poor turn is the time for one that is never easy."""
        stakes, aim = self.estimates.stakes, tactic.terms["aim"]
        kept = _LATER[aim] * min(1.0, stakes.rounds_left / 2)
        cost = sum(map(self._idling, tactic.units)) if aim == "run" else 0.0
        return (self.chance(tactic) - kept) * stakes.tactic - cost

    def _cost_of_running(self, unit: SigmarUnit) -> float:
        """The attacks that it gives up, and any objective that it is the nearest to."""
        attack = Places(self.finder, unit).attack(*unit.shape.front, full_move(unit.profile))
        finder, own = self.finder, self.battle.own(unit.side)
        for each in finder.contests(unit.side):
            short = finder.short_of(each.objective, unit)
            is_wanted = not each.is_held and short < self.estimates.pace(unit) + RUN
            if is_wanted and all(finder.short_of(each.objective, u) >= short for u in own):
                return attack + each.now / 2
        return attack

    def _chance(self, tactic: Tactic) -> float:
        aim, units = tactic.terms["aim"], tactic.units
        if aim == "destroy":
            return self._chance_to_destroy(units[0])
        if aim == "run":
            if not all(unit.mean_move and not unit.garrison for unit in units):
                return 0.0
            is_close = all(self._gap(*two) <= IN_COMBAT for two in combinations(units, 2))
            return 0.95 if is_close else 0.75 if sum(map(is_small, units)) > 1 else 0.2
        if aim == "invade":
            count, own = tactic.terms["count"], self.battle.own(self.battle.active)
            chances = sorted(map(self._chance_to_invade, own), reverse=True)[:count]
            return prod(chances) if len(chances) == count else 0.0
        if aim == "bestride":
            return self._chance_to_bestride(units[0])
        return prod(map(self._to_hold, tactic.objectives))

    def _chance_to_destroy(self, enemy: SigmarUnit) -> float:
        estimates, sure, charges = self.estimates, 0.0, []
        for unit in self.battle.own(enemy.side.other):
            if unit.foes and enemy not in unit.foes:
                continue
            away = 0.0 if unit.foes else max(apart(unit, enemy) - estimates.pace(unit), IN_COMBAT)
            blows, shots = estimates.wounds_at(unit, enemy, away)
            sure += shots + blows * bool(unit.foes)
            if blows and not unit.foes and estimates.charges(unit):
                charges.append(0.7 * blows * estimates.charge_chance(unit.profile, away))
        wounds = sure + sum(sorted(charges, reverse=True)[:_CHARGERS])
        ratio = wounds / (enemy.wounds + 0.5)
        return 0.88 * ratio**3 / (ratio**3 + 1.5)

    def _chance_to_go(self, unit: SigmarUnit, inches: float) -> float:
        """With a run if need be, and allowing for what may be in the way."""
        if inches <= 0:
            return 1.0
        if unit.foes or unit.garrison or not unit.mean_move:
            return 0.0
        return 0.92 * min(1.0, max(0.0, (self.estimates.pace(unit) + 6 - inches) / 5))

    def _chance_to_invade(self, unit: SigmarUnit) -> float:
        battle, shape = self.battle, unit.shape
        ahead = battle.forwards(unit.side)
        short = ahead * (battle.scenario.depth / 2 - shape.y) + shape.extent(0, -ahead)
        if short <= 0:
            return 0.85 if unit.foes else 1.0
        is_barred = any(
            abs(its.x - shape.x) < its.radius + shape.radius + 2
            and 0 < ahead * (its.y - shape.y) < short + its.radius + shape.radius + IN_COMBAT
            for its in (enemy.shape for enemy in battle.own(unit.side.other))
        )
        return self._chance_to_go(unit, short + 1) * (0.4 if is_barred else 0.95)

    def _chance_to_bestride(self, monster: SigmarUnit) -> float:
        finder, enemies = self.finder, self.battle.own(monster.side.other)
        rivals = [finder.presence(enemy) for enemy in enemies if enemy.prepared.monster]
        chances = [
            self._chance_to_go(monster, finder.short_of(objective, monster))
            * self._to_hold(objective)
            * (0.2 if any(presence[number] for presence in rivals) else 0.95)
            for number, objective in enumerate(self.battle.objectives)
        ]
        return max(chances, default=0.0)

    def _chance_to_hold(self, objective: Objective) -> float:
        finder, side = self.finder, self.battle.active
        number = self.battle.objectives.index(objective)
        theirs, ours, none_come = finder.counts(side.other)[number], 0.0, 1.0
        if objective.holder is side and not theirs:
            return 1.0
        for unit in self.battle.own(side):
            short, there = finder.short_of(objective, unit), finder.presence(unit)[number]
            none_come *= 1 - self._chance_to_go(unit, short)
            most = 0.0 if unit.foes else self._chance_to_go(unit, short + unit.shape.radius)
            ours += max(there, 0.8 * most * unit.troops.models * unit.objective_weight)
        if not theirs:
            return 1 - none_come
        # A crowd keeps others out of range, however many they are.
        return 0.9 * ours**2 / (ours**2 + theirs**2) / (1 + (theirs / _CROWD) ** 2)
