"""What a place is worth to one unit, for moves and set-ups that fall outside the army's plan."""

from __future__ import annotations

from math import hypot
from typing import NamedTuple

from warwright.games.aos3.ai.estimates import BULK, CAUTION, apart
from warwright.games.aos3.ai.forecasts import chance_across
from warwright.games.aos3.ai.goals import GoalFinder
from warwright.games.aos3.battle.moves import ways_out
from warwright.games.aos3.battle.units import SigmarUnit
from warwright.games.aos3.combat.context import IN_COMBAT
from warwright.games.aos3.units.abilities import PHASES
from warwright.tabletop.geometry.shapes import Bases, Point, towards
from warwright.tabletop.skirmish.moves import slide_unit

_DANGER = 0.15
"""How far the enemy's charges are counted on. A unit that shuns them leaves them to a friend."""
_JUST_CLEAR = (3.5, 5.0, 8.0)
"""The retreats that a unit tries first, if it is to charge again."""


class _Enemy(NamedTuple):
    unit: SigmarUnit
    size: float
    """From middle to middle when the two touch."""
    charge: float
    volley: float
    risk: float
    """The points that each is worth: a charge at it, a volley at it, and its own charge."""


class Places:
    def __init__(self, finder: GoalFinder, unit: SigmarUnit) -> None:
        self.finder, self.estimates, self.battle = finder, finder.estimates, finder.battle
        self.unit, estimates = unit, finder.estimates
        summary, value = estimates.summary(unit), estimates.value(unit)
        self._enemies = []
        for enemy in self.battle.own(unit.side.other):
            its, stake = estimates.summary(enemy), estimates.value(enemy)
            ours, theirs = estimates.matchup(summary, its), estimates.matchup(its, summary)
            gain = ours.won * stake - CAUTION * ours.lost * value
            risk = 0.0 if enemy.foes else max(0.0, theirs.won * value - theirs.lost * stake)
            size = BULK * (unit.shape.radius + enemy.shape.radius)
            self._enemies.append(_Enemy(enemy, size, gain, ours.moving_shots * stake, risk))

    def is_before(self, phase: str) -> bool:
        """Whether its own phase of that name is still to come, or has begun."""
        now = self.battle.phase
        if now not in PHASES:
            return True
        return self.battle.active is self.unit.side and PHASES.index(now) <= PHASES.index(phase)

    def attack(self, x: float, y: float, move: float = 0.0, *, charges: bool = True) -> float:
        """Its best volley and its best charge from there, after so many inches more."""
        unit, volley, charge = self.unit, 0.0, 0.0
        reach = unit.missile_range if self.is_before("shooting") else 0.0
        charges = charges and self.is_before("charge") and self.estimates.charges(unit)
        chances = self.estimates.forecaster.charges(unit.profile.rules) if charges else []
        for enemy in self._enemies:
            away = hypot(enemy.unit.shape.x - x, enemy.unit.shape.y - y) - enemy.size - move
            charge = max(charge, chance_across(chances, away) * enemy.charge)
            volley = max(volley, enemy.volley if reach and away < reach else 0.0)
        return volley + charge

    def standing(self, x: float, y: float) -> float:
        """What it is worth to end the turn there, out of any melee."""
        danger = 0.0
        for enemy in self._enemies:
            its = enemy.unit
            if enemy.risk:
                away = hypot(its.shape.x - x, its.shape.y - y) - enemy.size - its.mean_move
                danger += enemy.risk * self.estimates.charge_chance(its.profile, away)
        return self.finder.prize(self.unit, x, y) - _DANGER * danger

    def worth(self, x: float, y: float, *, charges: bool = True) -> float:
        return self.standing(x, y) + self.attack(x, y, charges=charges)

    def best_step(self, inches: float) -> tuple[float, Point | None]:
        """Where to head for, if anywhere, and what that leaves the rest of the turn worth."""
        unit, here = self.unit, self.unit.shape
        nearest = sorted(self._enemies, key=lambda enemy: apart(unit, enemy.unit))[:2]
        aims = [(goal, inches) for goal in self.finder.destinations(unit, inches + 1).values()]
        aims += [
            ((e.unit.shape.x, e.unit.shape.y), apart(unit, e.unit) - IN_COMBAT) for e in nearest
        ]
        best: tuple[float, Point | None] = self.worth(here.x, here.y), None
        for goal, most in aims:
            dx, dy, away = towards(here.x, here.y, *goal)
            step = min(inches, most, away)
            if step > 0 and (worth := self.worth(here.x + dx * step, here.y + dy * step)) > best[0]:
                best = worth, goal
        return best

    def staying(self, more: float = 0.0) -> float:
        """What the rest of the turn is worth from where it is, with so many inches more to go."""
        unit = self.unit
        if unit.foes:
            return self.estimates.holding_on(unit) + self.finder.prize(unit, *unit.shape.front)
        moves = self.is_before("movement") and not unit.moved
        return self.best_step(more + moves * unit.mean_move)[0]

    def retreating(self) -> float:
        """What a retreat gains over staying in its melee."""
        ends = retreats(self.finder, self.unit, self.unit.mean_move)
        return max([self.standing(end.x, end.y) - self.staying() for end in ends], default=-1.0)


def retreats(finder: GoalFinder, unit: SigmarUnit, inches: float) -> list[Bases]:
    """A few places to retreat to. If it is to charge again, the nearest that are clear."""
    battle, here = finder.battle, unit.shape
    if unit.profile.rules.unrecorded.has("retreat and charge"):
        steps = [*(step for step in _JUST_CLEAR if step < inches), inches]
        return next(filter(None, (ways_out(battle, unit, n, *unit.foes) for n in steps)), [])
    ways = (
        towards(here.x, here.y, *goal) for goal in finder.destinations(unit, inches + 1).values()
    )
    ends = [slide_unit(battle, unit, way[:2], inches, IN_COMBAT, leaving=True) for way in ways]
    return ways_out(battle, unit, inches, *unit.foes) + [end for end in ends if end is not here]
