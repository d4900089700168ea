"""The enemies near one unit: what it gains by charging each, and risks by standing in reach."""

from __future__ import annotations

from functools import cached_property
from math import hypot, inf

from benchmarks.frozen.aos3.estimates import BULK, Estimates, apart
from warwright.games.aos3.battle.units import SigmarUnit
from warwright.games.aos3.combat.context import IN_COMBAT
from warwright.tabletop.geometry.shapes import Point, towards

_CAUTION = 0.55
"""What a point lost in a melee counts for: an enemy that is not fought here fights elsewhere."""
_WAITING = 0.5
"""How much each other melee lessens the chance of striking first, as the players take turns."""
_SHOT_AT = 0.06
"""The share of an enemy's shots that a unit counts on. If it hides, they fall on a friend."""
_UNLEASH = 10
_ANSWER = 0.7
"""What is left of a volley that answers a charge."""


class NearbyEnemy:
    """Each forecast is made when it is first asked for, as most never are."""

    def __init__(self, estimates: Estimates, unit: SigmarUnit, enemy: SigmarUnit) -> None:
        self.estimates, self.unit, self.enemy = estimates, unit, enemy
        self.x, self.y = enemy.shape.x, enemy.shape.y
        self.size = BULK * (unit.shape.radius + enemy.shape.radius)
        """From middle to middle when the two touch."""
        last = not estimates.stakes.rounds_left and estimates.battle.first is not unit.side
        free = not last and all(foe is unit for foe in enemy.foes)
        self.pace = estimates.pace(enemy) if free else 0.0
        self.charges = estimates.forecaster.charges(enemy.profile.rules) if self.pace else []
        self.range = enemy.missile_range + 1 if free and enemy.prepared.shoots else -inf
        self.reach = max(self.range, self.pace + len(self.charges) / 2 - 1 if self.pace else -inf)
        """The farthest that it can do harm in its next turn."""
        self._volleys: dict[tuple[int, bool], float] = {}

    def away(self, x: float, y: float) -> float:
        return hypot(self.x - x, self.y - y) - self.size

    @cached_property
    def _friends(self) -> list[SigmarUnit]:
        return [unit for unit in self.estimates.battle.own(self.unit.side) if unit is not self.unit]

    @cached_property
    def _helpers(self) -> int:
        """The friends that have moved up to charge it."""
        return sum([unit.charge_target is self.enemy and not unit.foes for unit in self._friends])

    @cached_property
    def nearest_other(self) -> float:
        """How far it is from the nearest other unit that it could go for."""
        return min([apart(self.enemy, unit) for unit in self._friends], default=inf)

    @cached_property
    def _charged(self) -> tuple[float, float]:
        return self.estimates.clash(self.enemy, self.unit, "front")

    @cached_property
    def risk(self) -> float:
        """What its charge would cost."""
        lost, won = self._charged
        return max(0.0, lost - won) / (1 + 2 * self._helpers)

    @cached_property
    def shots(self) -> float:
        return _SHOT_AT * self.estimates.volley(self.enemy, self.unit, self.range / 2, False)

    @cached_property
    def clash(self) -> tuple[float, float]:
        return self.estimates.clash(self.unit, self.enemy, "front")

    @cached_property
    def appeal(self) -> float:
        """What it is worth as a target for a later turn."""
        won, lost = self.clash
        return max(0.2 * won, won - _CAUTION * lost)

    @cached_property
    def contact(self) -> Point:
        """Where the unit's middle would be after a charge."""
        dx, dy, _ = towards(self.x, self.y, self.unit.shape.x, self.unit.shape.y)
        return self.x + dx * self.size, self.y + dy * self.size

    @cached_property
    def gain(self) -> float:
        """From a charge at it in this turn."""
        estimates, unit, enemy = self.estimates, self.unit, self.enemy
        fire, bystanders = self._answers()
        shot = min(unit.troops.wounds - 1, round(fire / estimates.per_wound(unit)))
        won, lost = estimates.charging(unit, enemy, shot) if shot else self.clash
        busy = (each for each in self._friends if each.foes or each.charge_target)
        others = sum([each.charge_target is not enemy for each in busy])
        if others and not enemy.foes and not self._helpers:
            first = 1 / (1 + _WAITING * others)
            won = first * won + (1 - first) * min(won, self._charged[1])
            lost = first * lost + (1 - first) * self._charged[0]
        lost = min(lost / (1 + self._helpers) + bystanders, estimates.value(unit))
        return won - _CAUTION * lost - fire

    def _answers(self) -> tuple[float, float]:
        """What a charge would cost in shots, and in blows from others that it comes too near."""
        estimates, unit, (x, y) = self.estimates, self.unit, self.contact
        side_state = estimates.battle.side_states[self.enemy.side]
        commands = side_state.points and "charged" in side_state.army.abilities_at
        fire = blows = 0.0
        for other in estimates.battle.own(side_state.side):
            its = other.shape
            away = hypot(its.x - x, its.y - y) - BULK * (its.radius + unit.shape.radius)
            if away < IN_COMBAT + 0.5 and other is not self.enemy:
                blows += estimates.threat(other, unit) / (1 + len(other.foes))
            if other.prepared.shoots and not other.foes and away < _UNLEASH:
                free = away < IN_COMBAT and "unleashing" in other.profile.rules.words
                if commands or free:
                    fire = max(fire, _ANSWER * estimates.volley(other, unit, away, False))
        return fire, blows

    def volley(self, away: float, moved: bool) -> float:
        """What the unit's own shots and spells would destroy."""
        key = max(0, int(away)), moved
        if key not in self._volleys:
            self._volleys[key] = self.estimates.volley(self.unit, self.enemy, key[0] + 0.5, moved)
        return self._volleys[key]
