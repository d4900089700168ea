"""What Arcana's odds tell any player about moves and shots, in points."""

from __future__ import annotations

from collections.abc import Sequence

from warwright.combat.situation import Facing
from warwright.combat.state import Side
from warwright.games.arcana.ai.forecast_cache import ForecastCache, wounding
from warwright.games.arcana.ai.forecasts import Meeting, Part, Sketch
from warwright.games.arcana.battle.profiles import ArcanaProfile
from warwright.games.arcana.battle.state import ArcanaBattle
from warwright.games.arcana.battle.units import ArcanaMember, ArcanaUnit
from warwright.games.arcana.combat.combatant import usual_files
from warwright.tabletop.ai.evaluator import Evaluator
from warwright.tabletop.geometry.measure import rough_gap
from warwright.tabletop.geometry.shapes import Point, Shape
from warwright.tabletop.table.units import AnyUnit

DRAW = 0.05
"""Losses that differ by no more than this share make a draw."""

_SUMMONED = 0.4
"""A creature that is worth no victory points is still worth killing, by this share of its price."""
_LAST_WORD = 10.0
"""What it is worth to move when the enemy can no longer answer."""
_SPELL_RANGE, _SPELL = 12.0, 25.0


class ArcanaEvaluator(Evaluator):
    shunned = ("forest",)
    battle: ArcanaBattle

    def __init__(self, battle: ArcanaBattle, forecast_cache: ForecastCache) -> None:
        self.battle = battle
        self.attack_cache = forecast_cache.attack_cache
        self.price = forecast_cache.price
        self._fire = forecast_cache.fire
        self._forecaster = forecast_cache.forecaster
        self._sketches: dict[AnyUnit, tuple[object, Sketch]] = {}

    def per_wound(self, member: ArcanaMember) -> float:
        return (member.cost or _SUMMONED * self.model_price(member)) / member.each

    def model_price(self, member: ArcanaMember) -> float:
        """What one model costs. A summoned one is priced by the formula, for the wounds it has."""
        if member in self.battle.enlisted:
            return member.cost
        profile = member.profile.origin
        return self.price(profile) * (member.each / profile.regiment.model.wounds)

    def harm(self, unit: ArcanaUnit, wounds: float) -> float:
        return wounding(self.sketch(unit), wounds)

    def initiative(self, side: Side) -> float:
        """What moving first gains: the good charges that either side has, taken or forestalled."""
        gain = -_LAST_WORD
        for unit in self.battle.units:
            if unit.foes or unit.fleeing or not unit.wounds:
                continue
            speed, best = self.speed(unit), 0.0
            for enemy in self.battle.own(unit.side.other):
                if rough_gap(unit.shape, enemy.shape) <= speed and not enemy.high:
                    won, lost = self.clash(unit, enemy, "front")
                    best = max(best, won - lost)
            gain += best / 2
        return gain

    def sketch(self, unit: AnyUnit) -> Sketch:
        members = unit.members
        first = members[0]
        others = [(m.profile, m.wounds) for m in members[1:]] if len(members) > 1 else None
        now = unit.files, unit.fleeing, first.profile, first.wounds, others
        known = self._sketches.get(unit)
        if known is None or known[0] != now:
            profiles = [member.profile for member in unit.members]
            known = self._sketches[unit] = now, self._sketch(unit, profiles, unit.files)
        return known[1]

    def _sketch(self, unit: AnyUnit, profiles: Sequence[ArcanaProfile], files: int) -> Sketch:
        parts = [
            Part(profile, max(1, m.wounds), m.each, self.per_wound(m), *m.base)
            for m, profile in zip(unit.members, profiles, strict=True)
            if m.wounds or m is unit.exposed
        ]
        return self._forecaster.sketch(tuple(parts), files, unit.fleeing)

    def speed(self, unit: AnyUnit) -> float:
        assert isinstance(unit, ArcanaUnit)
        return self.battle.speed(unit) / (1 if unit.flying else unit.open_ground)

    def value(self, unit: AnyUnit) -> float:
        return self.sketch(unit).value

    def clash(self, charger: AnyUnit, target: AnyUnit, facing: Facing) -> tuple[float, float]:
        friends = [foe for foe in target.foes if foe is not charger]
        numbers = sum([friend.numbers + 1 for friend in friends if isinstance(friend, ArcanaUnit)])
        rounds = min(3, self.battle.turns_left + 1)
        meeting = Meeting("front", facing, True, not target.foes, rounds, numbers, len(friends))
        ours, theirs = self.sketch(charger), self.sketch(target)
        gain, loss = self._forecaster.melee(ours, theirs, meeting)
        if not target.foes and not target.fleeing and facing == "front":
            loss += self._shots(target, theirs, ours, None, False)
        return gain, loss

    def volley(self, shooter: AnyUnit, target: AnyUnit, distance: float, moved: bool) -> float:
        ours = self.sketch(shooter)
        points = self._shots(shooter, ours, self.sketch(target), distance, moved)
        if distance <= _SPELL_RANGE and any(member.lore for member in shooter.members):
            points += _SPELL
        return points

    def _shots(
        self, unit: AnyUnit, ours: Sketch, theirs: Sketch, distance: float | None, moved: bool
    ) -> float:
        if not ours.armed or "hidden" in theirs.words:
            return 0.0
        points = 0.0
        for ranges, by_modifier, natural in self._fire(ours, theirs, _spent(unit)):
            band = 0 if distance is None else ranges.modifier(distance)
            if band is not None:
                points += by_modifier(band - (moved and not natural))
        return points

    def reach(self, unit: AnyUnit) -> float:
        reach = 0.0
        for member in unit.members:
            if member.profile.regiment.model.missile:
                ours = self.sketch(unit)
                fires = self._fire(ours, ours, _spent(unit))
                reach = max([reach, *(fire.ranges.long for fire in fires)])
            if member.lore:
                reach = max(reach, _SPELL_RANGE)
        return reach

    def prize(self, unit: AnyUnit, place: Shape) -> float:
        """In Attrition, no place is worth more than another."""
        return 0.0

    def goals(self, unit: AnyUnit) -> Sequence[Point]:
        return ()

    def best_files(self, unit: AnyUnit) -> int:
        assert isinstance(unit, ArcanaUnit)
        troops = unit.members[0]
        regiment = troops.profile.regiment
        if regiment.formation == "skirmish" or self.battle.must_skirmish(unit):
            return 0
        if regiment.formation is None:
            ours = self.sketch(unit)
            shoots = self._shots(unit, ours, ours, None, False) > 0
            if shoots or troops.profile.air or regiment.profile.role != "troop" or not troops.cost:
                return 0
        return min(unit.models, regiment.files or usual_files(regiment, troops.models))

    def lead(self, side: Side) -> float:
        return (self.battle.losses(side.other) - self.battle.losses(side)) / DRAW


def _spent(unit: AnyUnit) -> tuple[object, ...]:
    """The missile attacks that have no shots left."""
    return tuple(
        [
            attack
            for member in unit.members
            for attack, turns in member.fired.items()
            if attack.shots and len(turns) >= attack.shots
        ]
    )
