"""What Arcana's odds tell any player about moves and shots, in points."""

from __future__ import annotations

from collections.abc import Sequence

from warwright.combat.situation import Facing
from warwright.combat.state import Side
from warwright.games.arcana.ai.forecast_cache import Reckonings
from warwright.games.arcana.ai.forecasts import Meeting, Part, Sketch
from warwright.games.arcana.battle.profiles import Form
from warwright.games.arcana.battle.state import Battle
from warwright.games.arcana.battle.units import Host, Troop
from warwright.games.arcana.combat.combatant import usual_files
from warwright.tabletop.engine.decisions import AnyBody
from warwright.tabletop.geometry.shapes import Point, Shape

DRAW = 0.05
"""Losses that differ by no more than this share make a draw."""

_SUMMONED = 0.4
"""A creature that is worth no victory points is still worth killing, by this share of its price."""
_SPELL_RANGE, _SPELL = 12.0, 25.0


class Judge:
    def __init__(self, battle: Battle, reckonings: Reckonings) -> None:
        self.battle = battle
        self.armoury = reckonings.armoury
        self.price = reckonings.price
        self._fire = reckonings.fire
        self._forecaster = reckonings.forecaster
        self._sketches: dict[AnyBody, tuple[object, Sketch]] = {}

    def per_wound(self, member: Troop) -> float:
        return (member.cost or _SUMMONED * member.price) / member.each

    def sketch(self, host: AnyBody) -> Sketch:
        members = host.members
        first = members[0]
        others = [(m.form, m.wounds) for m in members[1:]] if len(members) > 1 else None
        now = host.files, host.fleeing, first.form, first.wounds, others
        known = self._sketches.get(host)
        if known is None or known[0] != now:
            forms = [member.form for member in host.members]
            known = self._sketches[host] = now, self._sketch(host, forms, host.files)
        return known[1]

    def _sketch(self, host: AnyBody, forms: Sequence[Form], files: int) -> Sketch:
        parts = [
            Part(form, max(1, m.wounds), m.each, self.per_wound(m), *m.base)
            for m, form in zip(host.members, forms, strict=True)
            if m.wounds or m is host.exposed
        ]
        return self._forecaster.sketch(tuple(parts), files, host.fleeing)

    def speed(self, body: AnyBody) -> float:
        assert isinstance(body, Host)
        return self.battle.speed(body) / (1 if body.flying else body.open_ground)

    def value(self, body: AnyBody) -> float:
        return self.sketch(body).value

    def clash(self, charger: AnyBody, target: AnyBody, facing: Facing) -> tuple[float, float]:
        friends = [foe for foe in target.foes if foe is not charger]
        numbers = sum([friend.numbers + 1 for friend in friends if isinstance(friend, Host)])
        rounds = min(3, self.battle.turns_left + 1)
        meeting = Meeting("front", facing, True, not target.foes, rounds, numbers, len(friends))
        ours, theirs = self.sketch(charger), self.sketch(target)
        gain, loss = self._forecaster.melee(ours, theirs, meeting)
        if not target.foes and not target.fleeing and facing == "front":
            loss += self._shots(target, theirs, ours, None, False)
        return gain, loss

    def volley(self, shooter: AnyBody, target: AnyBody, distance: float, moved: bool) -> float:
        ours = self.sketch(shooter)
        points = self._shots(shooter, ours, self.sketch(target), distance, moved)
        if distance <= _SPELL_RANGE and any(member.lore for member in shooter.members):
            points += _SPELL
        return points

    def _shots(
        self, host: AnyBody, ours: Sketch, theirs: Sketch, distance: float | None, moved: bool
    ) -> float:
        if not ours.armed or "hidden" in theirs.words:
            return 0.0
        points = 0.0
        for ranges, by_modifier, natural in self._fire(ours, theirs, _spent(host)):
            band = 0 if distance is None else ranges.modifier(distance)
            if band is not None:
                points += by_modifier(band - (moved and not natural))
        return points

    def reach(self, body: AnyBody) -> float:
        reach = 0.0
        for member in body.members:
            if member.form.regiment.model.missile:
                ours = self.sketch(body)
                fires = self._fire(ours, ours, _spent(body))
                reach = max([reach, *(fire.ranges.long for fire in fires)])
            if member.lore:
                reach = max(reach, _SPELL_RANGE)
        return reach

    def prize(self, body: AnyBody, place: Shape) -> float:
        """In Attrition, no place is worth more than another."""
        return 0.0

    def goals(self, body: AnyBody) -> Sequence[Point]:
        return ()

    def best_files(self, body: AnyBody) -> int:
        assert isinstance(body, Host)
        troops = body.members[0]
        regiment = troops.form.regiment
        if regiment.formation == "skirmish" or self.battle.must_skirmish(body):
            return 0
        if regiment.formation is None:
            ours = self.sketch(body)
            shoots = self._shots(body, ours, ours, None, False) > 0
            if shoots or troops.form.air or regiment.profile.role != "troop" or not troops.cost:
                return 0
        return min(body.models, regiment.files or usual_files(regiment, troops.models))

    def lead(self, side: Side) -> float:
        return (self.battle.losses(side.other) - self.battle.losses(side)) / DRAW


def _spent(host: AnyBody) -> tuple[object, ...]:
    """The missile attacks that have no shots left."""
    return tuple(
        [
            attack
            for member in host.members
            for attack, turns in member.fired.items()
            if attack.shots and len(turns) >= attack.shots
        ]
    )
