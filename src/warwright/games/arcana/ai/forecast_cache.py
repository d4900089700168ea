"""The forecasts that the games of a batch share: of melees, volleys and prices."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import NamedTuple

from warwright.core.rules.notes import Notes
from warwright.games.arcana.ai.forecasts import BROKEN, Forecaster, Sketch
from warwright.games.arcana.battle.attacks import ArcanaAttacks, Missile
from warwright.games.arcana.battle.fighters import Stance
from warwright.games.arcana.battle.profiles import ArcanaProfile
from warwright.games.arcana.combat.attacks import Blow
from warwright.games.arcana.combat.shooting import SHOOTING_RANKS, Ranges
from warwright.games.arcana.pricing.formula import price

_RELOADING = 0.6
_KEPT = 10_000


class _Fire(NamedTuple):
    ranges: Ranges
    points: Callable[[int], float]
    """By the modifier to hit."""
    natural: bool


class ForecastCache:
    """What a player only weighs up is not listed as applied, so these keep notes of their own."""

    def __init__(self, notes: Notes) -> None:
        self.attack_cache = ArcanaAttacks(Notes(notes.book).unprompted())
        self.forecaster = Forecaster(self.attack_cache)
        self.price = lru_cache(_KEPT)(self._price)
        self._mean = lru_cache(_KEPT)(self._one_model)
        self.fire = lru_cache(_KEPT)(self._fire)

    def _price(self, profile: ArcanaProfile) -> float:
        return price(profile.regiment, profile.regiment.book).per_model

    def _fire(self, unit: Sketch, target: Sketch, spent: tuple[object, ...]) -> list[_Fire]:
        fires = []
        for index, part in enumerate(unit.parts):
            models = -(-part.wounds // part.each)
            if unit.files and not index:
                models = min(models, unit.files * SHOOTING_RANKS)
            choices = self.attack_cache.missiles(part.profile, bool(unit.files))
            for choice in choices if "cannot attack" not in part.profile.words else ():
                for missile in [m for m in choice if m.blow.attack not in spent][:1]:
                    points = cache(partial(self._points, missile, models, target))
                    fires.append(_Fire(missile.ranges, points, missile.natural))
        return fires

    def _points(self, missile: Missile, models: int, target: Sketch, modifier: int) -> float:
        mean = self._mean(missile.blow, target.troops.profile, not target.files, modifier)
        return (_RELOADING if missile.reloads else 1.0) * wounding(target, models * mean)

    def _one_model(self, blow: Blow, target: ArcanaProfile, loose: bool, modifier: int) -> float:
        enemy = self.attack_cache.fighter(Stance((target,), int(not loose), missile=True, seat=1))
        return blow.worth(enemy, target.regiment, modifier)


def wounding(target: Sketch, wounds: float) -> float:
    """What so many wounds on average, from a distance, take from a unit and its nerve."""
    wounds = min(wounds * (0.5 if "regenerates" in target.words else 1), 0.9 * target.wounds)
    cost = target.cost_of(wounds)
    if target.fleeing:
        return cost / 2
    fails, points = target.shaken(target.wounds, wounds, 0, False)
    if target.stands:
        return target.cost_of(min(target.wounds, wounds + fails * points))
    return cost + fails * BROKEN / 2 * (target.value - cost)
