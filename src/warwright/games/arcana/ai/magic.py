"""What the odds say of Arcana's own questions: who moves first, and what a spell would change."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from math import pow
from typing import TypeAlias

from warwright.combat.state import Side
from warwright.games.arcana.ai.evaluator import Judge
from warwright.games.arcana.ai.forecast_cache import Reckonings, wounding
from warwright.games.arcana.ai.forecasts import Meeting, Sketch
from warwright.games.arcana.battle.profiles import Form
from warwright.games.arcana.battle.state import Battle
from warwright.games.arcana.battle.units import Host
from warwright.tabletop.engine.decisions import AnyBody
from warwright.tabletop.geometry.measure import rough_gap

_POWER = 45.0
_LAST_WORD = 10.0
"""What it is worth to move when the enemy can no longer answer."""


_Around: TypeAlias = tuple[list[Host], list[tuple[Host, Sketch, float]]]
"""A unit's two nearest enemies, and those that can shoot it, each with its range."""


class Adviser(Judge):
    def __init__(self, battle: Battle, reckonings: Reckonings) -> None:
        super().__init__(battle, reckonings)
        self._arounds: dict[Host, tuple[object, _Around]] = {}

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
