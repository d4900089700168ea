"""What each place on the table is worth to one unit in this turn.

A place is worth its ground and its shots, less what the enemy could do to the unit there. A charge
is a chance of trading all that for a melee and the ground that it is fought on.
"""

from __future__ import annotations

from functools import cached_property, partial
from math import hypot, inf

from benchmarks.frozen.aos3.enemies import NearbyEnemy
from benchmarks.frozen.aos3.estimates import BULK, apart
from benchmarks.frozen.aos3.forecasts import chance_across
from benchmarks.frozen.aos3.goals import GoalFinder, Goals
from warwright.games.aos3.battle.units import SigmarUnit
from warwright.tabletop.geometry.shapes import Bases, Point, towards

TARGETS_WEIGHED = 3
"""A unit thinks of going for so many of the nearest enemies."""

_ENEMIES_WEIGHED = 5
_DANGER = 0.2
"""How far the enemy's charges are counted on. A unit that shuns them leaves them to a friend."""
_LATER = 0.5
"""What a charge or a volley is worth for each turn that it is put off."""
_CLOSE = 4.0
"""No gap is better than this for a charge in the next turn."""


class PlaceValues:
    def __init__(self, finder: GoalFinder, unit: SigmarUnit) -> None:
        self.finder, self.estimates, self.battle = finder, finder.estimates, finder.battle
        self.unit = unit
        self._reach = self.estimates.reach(unit) or -inf
        self._spots: dict[Point, tuple[float, list[float]]] = {}
        self._charge_worths: dict[NearbyEnemy, float] = {}

    @cached_property
    def _goals(self) -> Goals:
        return self.finder.goals_of(self.unit)

    @cached_property
    def _nearby(self) -> list[NearbyEnemy]:
        enemies = self.battle.own(self.unit.side.other)
        enemies.sort(key=partial(apart, self.unit))
        return [NearbyEnemy(self.estimates, self.unit, e) for e in enemies[:_ENEMIES_WEIGHED]]

    def standing(self, x: float, y: float) -> float:
        """What it is worth to end the turn there, out of any melee."""
        return self._spot(x, y)[0]

    def _spot(self, x: float, y: float) -> tuple[float, list[float]]:
        """That worth, and the gap to each nearby enemy."""
        spot = self._spots.get((x, y))
        if spot is None:
            gaps = [hypot(nearby.x - x, nearby.y - y) - nearby.size for nearby in self._nearby]
            worth = self._goals.prize(x, y) - self._danger(gaps) + self._prospect(gaps)
            spot = self._spots[x, y] = worth, gaps
        return spot

    def _danger(self, gaps: list[float], but: NearbyEnemy | None = None) -> float:
        danger = 0.0
        for nearby, away in zip(self._nearby, gaps, strict=True):
            if away <= nearby.reach and nearby is not but:
                if chance := chance_across(nearby.charges, away - nearby.pace):
                    nearest = min(1.0, max(0.0, 0.5 + (nearby.nearest_other - away) / 6))
                    danger += _DANGER * chance * (0.3 + 0.7 * nearest) * nearby.risk
                if away <= nearby.range:
                    danger += nearby.shots
        return danger

    @cached_property
    def _later_gains(self) -> list[tuple[int, float, float]]:
        """For later turns: an enemy, the gap to charge or shoot it from, and the gain."""
        reach, gains = self.unit.missile_range, []
        targets = self._nearby[:TARGETS_WEIGHED] if self._goals.horizon else []
        for number, nearby in enumerate(targets):
            gains.append((number, _CLOSE, nearby.appeal * _LATER))
            if reach:
                gains.append((number, 0.8 * reach, nearby.volley(0.7 * reach, False) * _LATER))
        return gains

    def _prospect(self, gaps: list[float]) -> float:
        best, step = 0.0, self._goals.step
        for number, inches, gain in self._later_gains:
            if gain > best:
                short = gaps[number] - inches
                best = max(best, gain * _LATER ** (short / step) if short > 0 else gain)
        return best

    def _after_charging(self, nearby: NearbyEnemy) -> float:
        """What it is worth to end the turn having charged."""
        if nearby not in self._charge_worths:
            x, y = nearby.contact
            danger = self._danger([other.away(x, y) for other in self._nearby], nearby)
            self._charge_worths[nearby] = nearby.gain + self._goals.prize(x, y) - danger
        return self._charge_worths[nearby]

    def _worth(
        self, x: float, y: float, shoots: bool, charges: bool, place: Bases | None = None
    ) -> tuple[float, NearbyEnemy | None]:
        """Of a move, and whom it then charges. With `place`, what is in the way counts."""
        unit, (standing, gaps) = self.unit, self._spot(x, y)
        best, target, fire = standing, None, 0.0
        reach = self._reach if shoots else -inf
        chances = self.estimates.forecaster.charges(unit.profile.rules) if charges else []
        longest = len(chances) / 2 if charges else -inf
        for nearby, away in zip(self._nearby, gaps, strict=True):
            if away < longest and (charged := self._after_charging(nearby)) > best:
                detour = self._detour(place, nearby) if place else 0
                chance = chance_across(chances, away + detour)
                if (worth := standing + chance * (charged - standing)) > best:
                    best, target = worth, nearby
            if away < reach:
                volley = nearby.volley(away, (x, y) != unit.shape.front)
                if volley > fire and (not place or self.battle.sees(unit, nearby.enemy, place)):
                    fire = volley
        return best + fire, target

    def _detour(self, place: Bases, nearby: NearbyEnemy) -> float:
        """The inches that a charge would lose in getting round other units and buildings."""
        battle, inches = self.battle, 0.0
        if self.unit.flying:
            return 0.0
        dx, dy, length = towards(place.x, place.y, nearby.x, nearby.y)
        bars = [u.shape for u in battle.units if u is not self.unit and u is not nearby.enemy]
        bars += [piece.shape for piece in battle.pieces if battle.slowing(self.unit, piece) == inf]
        for its in bars:
            x, y = its.x - place.x, its.y - place.y
            if 0 < x * dx + y * dy < length:
                inches += max(0.0, BULK * its.radius + 0.5 - abs(x * dy - y * dx))
        return 1.5 * inches
