"""What Arcana's odds tell a player, in points."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from math import pow
from typing import TypeAlias

from warwright.combat.situation import Facing
from warwright.combat.state import Side
from warwright.games.arcana.battle.forms import Form
from warwright.games.arcana.battle.reckonings import Reckonings, wounding
from warwright.games.arcana.battle.sketches import Meeting, Part, Sketch
from warwright.games.arcana.battle.state import Battle
from warwright.games.arcana.battle.units import Host, Troop
from warwright.games.arcana.combatant import usual_files
from warwright.tabletop.decisions import AnyBody
from warwright.tabletop.measure import rough_gap
from warwright.tabletop.shapes import Point, Shape

DRAW = 0.05
"""Losses that differ by no more than this share make a draw."""

_SUMMONED = 0.4
"""A creature that is worth no victory points is still worth killing, by this share of its price."""
_SPELL_RANGE, _SPELL = 12.0, 25.0
_POWER = 45.0
_LAST_WORD = 10.0
"""What it is worth to move when the enemy can no longer answer."""


_Around: TypeAlias = tuple[list[Host], list[tuple[Host, Sketch, float]]]
"""A unit's two nearest enemies, and those that can shoot it, each with its range."""


class Adviser:
    def __init__(self, battle: Battle, reckonings: Reckonings) -> None:
        self.battle = battle
        self.armoury = reckonings.armoury
        self.price = reckonings.price
        self._fire = reckonings.fire
        self._forecaster = reckonings.forecaster
        self._sketches: dict[AnyBody, tuple[object, Sketch]] = {}
        self._arounds: dict[Host, tuple[object, _Around]] = {}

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

    # The questions of any player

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

    # Arcana's own questions

    def harm(self, host: Host, wounds: float) -> float:
        return wounding(self.sketch(host), wounds)

    def initiative(self, side: Side) -> float:
        """What moving first gains: the good charges that either side has, taken or forestalled."""
        gain = -_LAST_WORD
        for host in self.battle.bodies:
            if host.foes or host.fleeing or not host.wounds:
                continue
            speed, best = self.speed(host), 0.0
            for enemy in self.battle.own(host.side.other):
                if _apart(host, enemy) <= speed and not enemy.high:
                    won, lost = self.clash(host, enemy, "front")
                    best = max(best, won - lost)
            gain += best / 2
        return gain

    def saving(self, power: int) -> float:
        """Power in hand is worth less the more there is, and nothing when the battle ends."""
        return _POWER * min(1.0, self.battle.turns_left / 2) * 0.88 ** max(0, power - 3)

    def turns_apart(self, host: Host, enemy: Host, speed: float) -> float:
        return max(0.0, _apart(host, enemy)) / max(1.0, speed + self.sketch(enemy).speed / 2)

    def shooting(self, host: Host, ours: Sketch | None = None) -> float:
        """The most that it could do by missiles in a turn, from where it is."""
        ours = ours or self.sketch(host)
        if host.foes or host.fleeing or not ours.armed:
            return 0.0
        enemies = self.battle.own(host.side.other)
        shots = (self._shots(host, ours, self.sketch(e), _apart(host, e), False) for e in enemies)
        return max(shots, default=0.0)

    def delay(self, host: Host) -> float:
        """What a turn without moving costs a unit."""
        value = self.value(host)
        return max(0.0, 0.12 * value - self.shooting(host)) * (self.battle.turns_left > 0)

    def prospect(
        self,
        host: Host,
        marks: tuple[str, ...] = (),
        *,
        forms: Sequence[Form] | None = None,
        files: int | None = None,
        turns: int = 3,
    ) -> float:
        """What a unit stands to destroy in the next few turns, less what it stands to lose.

        `marks`, `forms` and `files` ask the same of it as a spell would leave it.
        """
        battle = self.battle
        turns = min(3, turns, battle.turns_left + 1)
        forms = forms or [
            battle.forms.also(m.form, *marks) if marks else m.form for m in host.members
        ]
        ours = self._sketch(host, forms, host.files if files is None else files)
        net = sum(self._in_melee(host, ours, foe, turns) for foe in host.foes if foe.wounds)
        if not host.foes:
            nearest, shooters = self._around(host)
            net += sum(self._approaching(host, ours, enemy, turns) for enemy in nearest)
            shooting = self.shooting(host, ours) * (not host.shot)
            net += shooting * (-1 if "misled" in ours.words else min(turns, 2))
            fire = [self._shots(enemy, its, ours, away, False) for enemy, its, away in shooters]
            net -= 0.5 * min(turns, 2) * sum(fire)
        if "confused" in ours.words and host.models > 1:
            bites = self._forecaster.bites(ours.troops.form, ours.troops.form, (None, None), False)
            net -= wounding(ours, host.models * sum(bite.mean for bite in bites))
        if "always tests" in ours.words and not host.foes:
            net -= turns * wounding(ours, 0.0)
        return net - (self.delay(host) * (turns - 1) if not ours.speed and not host.foes else 0)

    def _around(self, host: Host) -> _Around:
        """A wizard asks about one unit many times in a phase, in which nobody moves."""
        battle = self.battle
        key = battle.turn, battle.phase, len(battle.bodies), host.shape
        known = self._arounds.get(host)
        if known is None or known[0] != key:
            enemies = sorted(battle.own(host.side.other), key=partial(_apart, host))
            free = [(e, _apart(host, e)) for e in enemies if not e.foes and not e.fleeing]
            shooters = [(e, self.sketch(e), away) for e, away in free if away < self.reach(e)]
            known = self._arounds[host] = key, (enemies[:2], shooters)
        return known[1]

    def _in_melee(self, host: Host, ours: Sketch, foe: Host, turns: int) -> float:
        meeting = Meeting(host.foes[foe], foe.foes[host], not host.rounds, not foe.rounds, turns)
        gain, loss = self._forecaster.melee(ours, self.sketch(foe), meeting)
        return gain / len(host.foes) - loss

    def _approaching(self, host: Host, ours: Sketch, enemy: Host, turns: int) -> float:
        away = self.turns_apart(host, enemy, ours.speed)
        if max(1.0, away) > turns - 0.5:
            return 0.0
        gain, loss = self._forecaster.melee(ours, self.sketch(enemy), Meeting(rounds=turns - 1))
        return (gain - loss) * pow(0.55, max(1.0, away))


def _apart(a: AnyBody, b: AnyBody) -> float:
    return rough_gap(a.shape, b.shape)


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
