"""What one unit stands to gain this turn by walking, running, charging or retreating."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from math import hypot, inf
from operator import itemgetter
from typing import NamedTuple

from benchmarks.frozen.aos3.estimates import apart, full_move
from benchmarks.frozen.aos3.goals import GoalFinder
from benchmarks.frozen.aos3.places import TARGETS_WEIGHED, PlaceValues
from benchmarks.frozen.tabletop.routes import Router
from warwright.games.aos3.battle.moves import ways_out
from warwright.games.aos3.battle.phases.movement import may_charge, may_shoot
from warwright.games.aos3.battle.profiles import SigmarProfile
from warwright.games.aos3.battle.units import SigmarUnit, SigmarUse
from warwright.games.aos3.combat.context import IN_COMBAT
from warwright.games.aos3.units.abilities import PHASES
from warwright.tabletop.engine.decisions import PossibleCharge
from warwright.tabletop.engine.orders import Advance, Charge, Hold, Order
from warwright.tabletop.geometry.measure import gap
from warwright.tabletop.geometry.shapes import Bases, Point, towards
from warwright.tabletop.skirmish.moves import slide_unit, walk_towards

_HASTE = 0.004
"""The share of its value that a unit gives for an inch, when it has nothing else to do."""
_RUN = 3
"""The roll that a player counts on."""
_FREED = 0.15
"""The share of an enemy's value that a retreat costs, by leaving it free to go elsewhere."""
_TRAPPED = 0.4
"""The share of its losses that a retreat saves, as the enemy is free to come again."""
_STEP, _TIE_BREAK = 0.3, 0.01
"""The shortest move that is worth making, and the points that settle a tie."""
_LIKELY, _LONG_CHARGE = 0.55, 12
"""The least chance, and the most inches, of a charge that is worth moving up for."""
_JUST_CLEAR = (3.5, 5.0, 8.0)
"""The retreats that a unit tries first, if it is to charge again."""
_TRIED = 4
"""The most moves that are measured on the table."""


class _RoughMove(NamedTuple):
    """A move as it would go if nothing were in the way."""

    worth: float
    goal: Point | None


class MovePlanner(PlaceValues):
    def __init__(self, finder: GoalFinder, unit: SigmarUnit) -> None:
        super().__init__(finder, unit)
        self._ways: dict[tuple[float, bool, bool], list[_RoughMove]] = {}

    @cached_property
    def _destinations(self) -> list[Point]:
        """Its goals, and away from the enemy if it shoots or is badly hurt."""
        unit, here = self.unit, self.unit.shape
        goals = self._goals.destinations(here)
        shy = unit.prepared.shoots or 2 * unit.troops.wounds < unit.troops.full_wounds
        for nearby in self._nearby[:1] if shy else ():
            dx, dy, away = towards(nearby.x, nearby.y, here.x, here.y)
            back = nearby.pace + 10 - away + nearby.size
            if back > IN_COMBAT:
                goals.append((here.x + dx * back, here.y + dy * back))
        return goals

    # Moves

    def _rough_moves(self, inches: float, shoots: bool, charges: bool) -> list[_RoughMove]:
        """The best first."""
        key, here = (inches, shoots, charges), self.unit.shape
        if key not in self._ways:
            ways = [_RoughMove(self._worth(here.x, here.y, shoots, charges)[0], None)]
            for goal, most in self._aims(shoots):
                dx, dy, away = towards(here.x, here.y, *goal)
                if (step := min(inches, away, most)) > _STEP:
                    worth, _ = self._worth(here.x + dx * step, here.y + dy * step, shoots, charges)
                    ways.append(_RoughMove(worth, goal))
            self._ways[key] = sorted(ways, key=itemgetter(0), reverse=True)
        return self._ways[key]

    def _aims(self, shoots: bool) -> Iterator[tuple[Point, float]]:
        """Each place to head for, and the most that it could go that way."""
        here, reach = self.unit.shape, self.unit.missile_range
        yield from ((goal, inf) for goal in self._destinations)
        for nearby in self._nearby[:TARGETS_WEIGHED]:
            dx, dy, _ = towards(here.x, here.y, nearby.x, nearby.y)
            away = nearby.away(here.x, here.y)
            yield (nearby.x, nearby.y), away - IN_COMBAT
            if shoots and reach and (short := away - reach + here.radius + 1) > 0:
                yield (here.x + dx * short, here.y + dy * short), inf

    def likely_charges(self, allowance: float) -> list[PossibleCharge]:
        """Those that it could count on after a move straight at the enemy, nearest first."""
        unit, likely = self.unit, []
        if self.battle.phase != "movement":
            return []
        for enemy in sorted(self.battle.own(unit.side.other), key=partial(apart, unit)):
            if apart(unit, enemy) - allowance < _LONG_CHARGE:
                left = gap(unit.shape, enemy.shape) - allowance
                if self.estimates.charge_chance(unit.profile, left) >= _LIKELY:
                    likely.append(PossibleCharge(Charge(enemy)))
        return likely

    def best_move(self, allowance: float) -> Order:
        """The most promising moves are measured on the table, until none could do better."""
        here, shoots, charges = self.unit.bases, may_shoot(self.unit), may_charge(self.unit)
        staying = self._worth(here.x, here.y, shoots, charges, here)[0]
        plans: list[tuple[float, Order]] = [(staying, Hold())]
        for hope, goal in self._rough_moves(allowance, shoots, charges)[:_TRIED]:
            if goal is None or hope <= max(worth for worth, _ in plans):
                continue
            place = self._marched(goal, allowance)
            worth, target = self._worth(place.x, place.y, shoots, charges, place)
            gone = hypot(place.x - here.x, place.y - here.y)
            if target and goal == (target.x, target.y):
                plans.append((worth + _TIE_BREAK, Charge(target.enemy)))
            elif gone > _STEP or self.finder.has_one_goal:
                plans.append((worth, Advance(goal)))
            if not target and gone < min(allowance, hypot(goal[0] - here.x, goal[1] - here.y)) / 3:
                plans += self._detour_round(goal, allowance, charges, hope - staying)
        return max(plans, key=itemgetter(0))[1]

    def _marched(self, goal: Point, allowance: float) -> Bases:
        crosses = "crosses terrain" in self.unit.profile.rules.words
        return walk_towards(
            self.battle, self.unit, goal, allowance, IN_COMBAT, over_terrain=crosses
        )

    def _detour_round(
        self, goal: Point, allowance: float, charges: bool, gain: float
    ) -> Iterator[tuple[float, Order]]:
        """A detour round an obstacle gains nothing yet, so it is credited for its progress."""
        here, router = self.unit.shape, Router(self.estimates, self.unit, allowance)
        dx, dy, length, detour = router.way(here.x, here.y, goal)
        if detour:
            to = here.x + dx * allowance, here.y + dy * allowance
            place = self._marched(to, allowance)
            progress = min(1.0, (length - router.remaining(place, goal, 1)) / allowance)
            worth, _ = self._worth(place.x, place.y, may_shoot(self.unit), charges, place)
            if progress > 0:
                yield worth + gain * progress / 2, Advance(to)

    def moving(self, *, runs: bool) -> float:
        return (self.running if runs else self.walking)(self.unit.profile)

    def walking(self, profile: SigmarProfile) -> float:
        return self._rough_moves(full_move(profile), True, True)[0].worth

    def running(self, profile: SigmarProfile, roll: int = _RUN) -> float:
        effects, tactic = profile.rules.unrecorded, self.battle.side_states[self.unit.side].tactic
        inches = full_move(profile) + roll + effects.total("run")
        best = self._rough_moves(
            inches, effects.has("run and shoot"), effects.has("run and charge")
        )[0].worth
        named = tactic and tactic.names(self.unit, "run")
        return best + (self.estimates.stakes.tactic / 2 if named else 0.0) - _TIE_BREAK

    def hastening(self, use: SigmarUse) -> float:
        """What an ability that makes it faster gains."""
        if self.unit.foes:
            return 0.0 if self._ways_out(self.unit.mean_move) else self._leaving
        now = self.unit.profile
        then = self.battle.profiles.also(now, use.ability.lasting)
        walks = self.estimates.could_attack(self.unit)
        ways = [self.walking] if walks else [self.walking, self.running]
        before, after = (max(way(profile) for way in ways) for profile in (now, then))
        return self._hurried(after - before, full_move(then) - full_move(now))

    def stepping(self, inches: float) -> float:
        """What one more move gains."""
        later = full_move(self.unit.profile) if self._is_before("movement") else 0.0
        rest = self._is_before("shooting"), self._is_before("charge")
        before, after = (self._rough_moves(later + more, *rest)[0].worth for more in (0, inches))
        return self._hurried(after - before, inches)

    def being_set_up(self, place: Bases, *, charges: bool = True) -> float:
        rest = self._is_before("shooting"), charges and self._is_before("charge")
        return self._worth(place.x, place.y, *rest)[0]

    def staying(self) -> float:
        """What the rest of the turn is worth from where it is."""
        unit = self.unit
        if unit.foes:
            melee = sum(self.estimates.exchange(unit, foe) for foe in unit.foes)
            return melee + self._goals.prize(unit.shape.x, unit.shape.y)
        if self._is_before("movement") and not unit.moved:
            return self.walking(unit.profile)
        return self.being_set_up(unit.bases)

    def _is_before(self, phase: str) -> bool:
        """Whether its own phase of that name is still to come, or has begun."""
        now = self.battle.phase
        if now not in PHASES:
            return True
        return self.battle.active is self.unit.side and PHASES.index(now) <= PHASES.index(phase)

    def sprinting(self) -> float:
        """What a sure 6 to run gains."""
        profile = self.unit.profile
        return self._hurried(self.running(profile, 6) - self.running(profile, _RUN - 1), 6 - _RUN)

    def _hurried(self, gain: float, inches: float) -> float:
        return max(0.0, gain) + _HASTE * self.estimates.value(self.unit) * inches

    # Charges and retreats

    def charge(self, enemy: object) -> float:
        """What a charge that arrives gains over staying."""
        nearby = next((nearby for nearby in self._nearby if nearby.enemy is enemy), None)
        if nearby is None:
            return -1.0
        return self._after_charging(nearby) - self.standing(*self.unit.shape.front)

    def best_charge(self, charges: Sequence[PossibleCharge]) -> Order:
        """Which of the enemies that its roll has reached it charges, if any."""
        worths: list[tuple[float, Order]] = [(0.0, Hold())]
        worths += [(self.charge(each.order.target), each.order) for each in charges]
        return max(worths, key=itemgetter(0))[1]

    @property
    def _keeps_charge(self) -> bool:
        return self.unit.profile.rules.unrecorded.has("retreat and charge")

    def retreating(self) -> float:
        return max(self._leaving, self._charging_again()) if self._keeps_charge else self._leaving

    def rallying_back(self, leaving: bool) -> float:
        """What an ability gains that lets it retreat and then charge."""
        worth = self._charging_again() - (self._leaving if leaving else 0.0)
        return worth if worth <= 0 or self._ways_out(self.unit.mean_move) else 0.0

    def retreats(self, allowance: float) -> list[Bases]:
        """A few places to retreat to. If it is to charge again, the nearest that are clear."""
        if not self._keeps_charge:
            return self._ways_out(allowance) + self._ways_to_goals(allowance)
        steps = [*(inches for inches in _JUST_CLEAR if inches < allowance), allowance]
        return next(filter(None, map(self._ways_out, steps)), [])

    def _ways_out(self, inches: float) -> list[Bases]:
        return ways_out(self.battle, self.unit, inches, *self.unit.foes)

    def _ways_to_goals(self, allowance: float) -> list[Bases]:
        """Where a retreat towards each of its goals would end."""
        here = self.unit.shape
        ways = (towards(here.x, here.y, *goal)[:2] for goal in self._destinations)
        ends = (
            slide_unit(self.battle, self.unit, w, allowance, IN_COMBAT, leaving=True) for w in ways
        )
        return [end for end in ends if end is not here]

    @cached_property
    def _leaving(self) -> float:
        """What a retreat gains over staying in its melee."""
        estimates, unit, here = self.estimates, self.unit, self.unit.shape
        # An objective that it is not yet on stays out of reach while it fights.
        goals = self._goals if self.finder.has_one_goal else self._goals._replace(horizon=0)
        staying = (goals.prize(here.x, here.y) + self._goals.prize(here.x, here.y)) / 2
        for foe in unit.foes:
            staying += estimates.exchange(unit, foe, _TRAPPED)
            staying += _FREED * estimates.value(foe) / len(foe.foes)
        if self._rough_moves(unit.mean_move, False, False)[0].worth <= staying:
            return -1.0
        ends = [self.standing(end.x, end.y) for end in self._ways_to_goals(unit.mean_move)]
        return max(ends, default=staying - 1) - staying

    def _charging_again(self) -> float:
        """What leaving a melee and charging again would gain over staying in it."""
        estimates, unit = self.estimates, self.unit
        staying = sum(estimates.exchange(unit, foe) for foe in unit.foes)
        return max(estimates.charge_gain(unit, foe, IN_COMBAT + 1.0) for foe in unit.foes) - staying
