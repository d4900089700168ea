"""What one unit stands to gain this turn by walking, running, charging or retreating."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property, partial
from math import hypot, inf
from operator import itemgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from warwright.games.aos3.ai.places import PREY, Places
from warwright.games.aos3.battle.profiles import SigmarProfile
from warwright.games.aos3.battle.units import SigmarUnit, Use
from warwright.games.aos3.combat.scene import IN_COMBAT
from warwright.tabletop.ai.routes import Router
from warwright.tabletop.engine.old import Option
from warwright.tabletop.engine.orders import Advance, Charge, Hold, Order
from warwright.tabletop.geometry.shapes import Bases, Point, towards
from warwright.tabletop.skirmish.crowds import marched, slid

if TYPE_CHECKING:
    from warwright.games.aos3.ai.evaluator import SigmarEvaluator

_HASTE = 0.004
"""The share of its value that a unit gives for an inch, when it has nothing else to do."""
_RUN = 3
"""The roll that a player counts on."""
_FREED = 0.15
"""The share of an enemy's value that a retreat costs, by leaving it free to go elsewhere."""
_TRAPPED = 0.4
"""The share of its losses that a retreat saves, as the enemy is free to come again."""
_STEP, _WHIM = 0.3, 0.01
"""The shortest move that is worth making, and the points that settle a tie."""
_TRIED = 4
"""The most moves that are measured on the table."""


class _Way(NamedTuple):
    """A move as it would go if nothing were in the way."""

    worth: float
    goal: Point | None


class Outlook(Places):
    def __init__(self, evaluator: SigmarEvaluator, unit: SigmarUnit) -> None:
        super().__init__(evaluator, unit)
        self._ways: dict[tuple[float, bool, bool], list[_Way]] = {}

    @cached_property
    def _goals(self) -> list[Point]:
        """Where the ground draws it, and away from the enemy if it shoots or is badly hurt."""
        unit, here = self.unit, self.unit.shape
        goals = self._draw.goals(here)
        shy = unit.prepared.shoots or 2 * unit.troops.wounds < unit.troops.full
        for rival in self._rivals[:shy]:
            dx, dy, away = towards(rival.x, rival.y, here.x, here.y)
            back = rival.pace + 10 - away + rival.size
            goals += [(here.x + dx * back, here.y + dy * back)] * (back > IN_COMBAT)
        return goals

    # Moves

    def _sketch(self, inches: float, shoots: bool, charges: bool) -> list[_Way]:
        """The best first."""
        key, here = (inches, shoots, charges), self.unit.shape
        if key not in self._ways:
            ways = [_Way(self._worth(here.x, here.y, shoots, charges)[0], None)]
            for goal, most in self._aims(shoots):
                dx, dy, away = towards(here.x, here.y, *goal)
                if (step := min(inches, away, most)) > _STEP:
                    worth, _ = self._worth(here.x + dx * step, here.y + dy * step, shoots, charges)
                    ways.append(_Way(worth, goal))
            self._ways[key] = sorted(ways, key=itemgetter(0), reverse=True)
        return self._ways[key]

    def _aims(self, shoots: bool) -> Iterator[tuple[Point, float]]:
        """Each place to head for, and the most that it could go that way."""
        here, reach = self.unit.shape, self.evaluator.longest(self.unit)
        yield from ((goal, inf) for goal in self._goals)
        for rival in self._rivals[:PREY]:
            dx, dy, _ = towards(here.x, here.y, rival.x, rival.y)
            away = rival.away(here.x, here.y)
            yield (rival.x, rival.y), away - IN_COMBAT
            if shoots and reach and (short := away - reach + here.radius + 1) > 0:
                yield (here.x + dx * short, here.y + dy * short), inf

    def plans(self, allowance: float, *, charges: bool) -> list[Any]:
        """The best few moves, each measured on the table until none could do better."""
        here, shoots = self.unit.bases, not self.unit.ran
        staying = self._worth(here.x, here.y, shoots, charges, here)[0]
        plans: list[tuple[float, Order]] = [(staying, Hold())]
        for hope, goal in self._sketch(allowance, shoots, charges)[:_TRIED]:
            if goal is None or hope <= max(worth for worth, _ in plans):
                continue
            place = self._marched(goal, allowance)
            worth, prey = self._worth(place.x, place.y, shoots, charges, place)
            gone = hypot(place.x - here.x, place.y - here.y)
            if prey and goal == (prey.x, prey.y):
                plans.append((worth + _WHIM, Charge(prey.enemy)))
            elif gone > _STEP or self.battle.besieged:
                plans.append((worth, Advance(goal)))
            if not prey and gone < min(allowance, hypot(goal[0] - here.x, goal[1] - here.y)) / 3:
                plans += self._round_about(goal, allowance, charges, hope - staying)
        return [Option(order, partial(float, worth)) for worth, order in plans]

    def _marched(self, goal: Point, allowance: float) -> Bases:
        crosses = "crosses terrain" in self.unit.profile.rules.words
        return marched(self.battle, self.unit, goal, allowance, IN_COMBAT, over_terrain=crosses)

    def _round_about(
        self, goal: Point, allowance: float, charges: bool, gain: float
    ) -> Iterator[tuple[float, Order]]:
        """A way round what bars a move gains nothing yet, and has the credit for its progress."""
        here, router = self.unit.shape, Router(self.evaluator, self.unit, allowance)
        dx, dy, length, detour = router.way(here.x, here.y, goal)
        if detour:
            to = here.x + dx * allowance, here.y + dy * allowance
            place = self._marched(to, allowance)
            progress = min(1.0, (length - router.remaining(place, goal, 1)) / allowance)
            worth, _ = self._worth(place.x, place.y, not self.unit.ran, charges, place)
            if progress > 0:
                yield worth + gain * progress / 2, Advance(to)

    def walking(self, profile: SigmarProfile) -> float:
        return self._sketch(profile.inches, True, True)[0].worth

    def running(self, profile: SigmarProfile, roll: int = _RUN) -> float:
        guess, tactic = profile.rules.unrecorded, self.battle.side_states[self.unit.side].tactic
        inches = profile.inches + roll + guess.total("run")
        best = self._sketch(inches, False, guess.has("run and charge"))[0].worth
        named = tactic is not None and tactic.terms["aim"] == "run" and self.unit in tactic.units
        return best + named * self.evaluator.reward / 2 - _WHIM

    def gain(self, use: Use) -> float:
        """From a power that makes it faster."""
        now = self.unit.profile
        then = self.battle.profiles.also(now, use.power.lasting)
        ways = (
            [self.walking] if self.evaluator.has_work(self.unit) else [self.walking, self.running]
        )
        before, after = (max(way(profile) for way in ways) for profile in (now, then))
        return self._hurried(after - before, then.inches - now.inches)

    def sprint(self, _: Use) -> float:
        """From a sure 6 to run."""
        profile = self.unit.profile
        return self._hurried(self.running(profile, 6) - self.running(profile, _RUN - 1), 6 - _RUN)

    def _hurried(self, gain: float, inches: float) -> float:
        return max(0.0, gain) + _HASTE * self.evaluator.value(self.unit) * inches

    # Charges and retreats

    def charge(self, enemy: SigmarUnit) -> float:
        """What a charge that arrives gains over staying."""
        rival = next((rival for rival in self._rivals if rival.enemy is enemy), None)
        return self._onset(rival) - self.standing(*self.unit.shape.front) if rival else -1.0

    def onsets(self, enemies: list[SigmarUnit]) -> list[Any]:
        charges = [Option(Charge(enemy), partial(self.charge, enemy)) for enemy in enemies]
        return [Option(Hold(), float), *charges]

    def refuges(self, allowance: float) -> list[Bases]:
        """Where a retreat towards each of its goals would end."""
        here = self.unit.shape
        ways = (towards(here.x, here.y, *goal)[:2] for goal in self._goals)
        ends = (slid(self.battle, self.unit, w, allowance, IN_COMBAT, leaving=True) for w in ways)
        return [end for end in ends if end is not here]

    def withdrawal(self) -> float:
        """What a retreat gains over staying in its melee."""
        evaluator, unit, here = self.evaluator, self.unit, self.unit.shape
        # An objective that it is not yet on stays out of reach while it fights.
        draw = self._draw if self.battle.besieged else self._draw._replace(horizon=0)
        staying = (draw.prize(here.x, here.y) + self._draw.prize(here.x, here.y)) / 2
        for foe in unit.foes:
            staying += evaluator.exchange(unit, foe, _TRAPPED)
            staying += _FREED * evaluator.value(foe) / len(foe.foes)
        if self._sketch(evaluator.stride(unit), False, False)[0].worth <= staying:
            return -1.0
        ends = [self.standing(end.x, end.y) for end in self.refuges(evaluator.stride(unit))]
        return max(ends, default=staying - 1) - staying

    def fresh_charge(self) -> float:
        """What leaving a melee and charging again would gain over staying in it."""
        evaluator, unit = self.evaluator, self.unit
        foes = list(unit.foes)
        staying = sum(evaluator.exchange(unit, foe) for foe in foes)
        inches = IN_COMBAT + 1.0
        again = max(evaluator.charge_gain(unit, foe, inches) for foe in foes)
        return again - staying
