"""What a unit stands to gain in the next few turns, as it is or as a spell would leave it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from math import pow
from typing import TypeAlias

from warwright.games.arcana.ai.forecasts import Forecaster, MeleeSetup
from warwright.games.arcana.ai.formations import FormationEvaluator
from warwright.games.arcana.ai.summaries import ArcanaSummary, MemberSummary
from warwright.games.arcana.battle.profiles import ArcanaProfile
from warwright.games.arcana.battle.state import ArcanaBattle
from warwright.games.arcana.battle.units import ArcanaUnit
from warwright.tabletop.geometry.measure import rough_gap
from warwright.tabletop.table.units import AnyUnit

_Neighbours: TypeAlias = tuple[list[ArcanaUnit], list[tuple[ArcanaUnit, ArcanaSummary, float]]]
"""A unit's two nearest enemies, and those that can shoot it, each with its range."""


class ProspectEvaluator(FormationEvaluator):
    def __init__(self, battle: ArcanaBattle, forecaster: Forecaster) -> None:
        super().__init__(battle, forecaster)
        self._known_neighbours: dict[ArcanaUnit, tuple[object, _Neighbours]] = {}

    def turns_apart(self, unit: ArcanaUnit, enemy: ArcanaUnit, speed: float) -> float:
        return max(0.0, _apart(unit, enemy)) / max(1.0, speed + self.summary(enemy).speed / 2)

    def shooting(self, unit: ArcanaUnit, ours: ArcanaSummary | None = None) -> float:
        """The most that it could do by missiles in a turn, from where it is."""
        ours = ours or self.summary(unit)
        if unit.foes or unit.fleeing or not ours.armed:
            return 0.0
        enemies = self.battle.own(unit.side.other)
        shots = (self._shots(unit, ours, self.summary(e), _apart(unit, e), False) for e in enemies)
        return max(shots, default=0.0)

    def delay(self, unit: ArcanaUnit) -> float:
        """What a turn without moving costs a unit."""
        if not self.battle.turns_left:
            return 0.0
        return max(0.0, 0.12 * self.value(unit) - self.shooting(unit))

    def prospect(
        self,
        unit: ArcanaUnit,
        changes: tuple[str, ...] = (),
        *,
        profiles: Sequence[ArcanaProfile] | None = None,
        files: int | None = None,
        joined_by: Sequence[MemberSummary] = (),
        turns: int = 3,
    ) -> float:
        """What a unit stands to destroy in the next few turns, less what it stands to lose.

        `changes`, `profiles`, `files` and `joined_by` ask the same of it as a spell would leave it.
        """
        battle = self.battle
        turns = min(3, turns, battle.turns_left + 1)
        profiles = profiles or [
            battle.profiles.with_more(m.profile, *changes) if changes else m.profile
            for m in unit.members
        ]
        ours = self.summary_with(unit, profiles, unit.files if files is None else files, *joined_by)
        net = sum(self._in_melee(unit, ours, foe, turns) for foe in unit.foes if foe.wounds)
        if not unit.foes:
            nearest, shooters = self._neighbours(unit)
            net += sum(self._approaching(unit, ours, enemy, turns) for enemy in nearest)
            shooting = 0.0 if unit.has_acted else self.shooting(unit, ours)
            net += shooting * (-1 if "misled" in ours.words else min(turns, 2))
            fire = [self._shots(enemy, its, ours, away, False) for enemy, its, away in shooters]
            net -= 0.5 * min(turns, 2) * sum(fire)
        if "confused" in ours.words and unit.models > 1:
            mean_attacks = self.forecaster.mean_attacks(
                ours.troops.profile, ours.troops.profile, (None, None), False
            )
            net -= ours.ranged_loss(unit.models * sum(attack.mean for attack in mean_attacks))
        if "always tests" in ours.words and not unit.foes:
            net -= turns * ours.ranged_loss(0.0)
        return net - (self.delay(unit) * (turns - 1) if not ours.speed and not unit.foes else 0)

    def _neighbours(self, unit: ArcanaUnit) -> _Neighbours:
        """A wizard asks about one unit many times in a phase, in which nobody moves."""
        battle = self.battle
        key = battle.turn, battle.phase, len(battle.units), unit.shape
        known = self._known_neighbours.get(unit)
        if known is None or known[0] != key:
            enemies = sorted(battle.own(unit.side.other), key=partial(_apart, unit))
            free = [(e, _apart(unit, e)) for e in enemies if not e.foes and not e.fleeing]
            shooters = [(e, self.summary(e), away) for e, away in free if away < self.reach(e)]
            known = self._known_neighbours[unit] = key, (enemies[:2], shooters)
        return known[1]

    def _rough_melee(
        self, ours: ArcanaSummary, enemy: ArcanaUnit, setup: MeleeSetup
    ) -> tuple[float, float]:
        rough = self.forecaster.rough
        return self.forecaster.melee(rough(ours), rough(self.summary(enemy)), setup)

    def _in_melee(
        self, unit: ArcanaUnit, ours: ArcanaSummary, foe: ArcanaUnit, turns: int
    ) -> float:
        setup = MeleeSetup(unit.foes[foe], foe.foes[unit], not unit.rounds, not foe.rounds, turns)
        gain, loss = self._rough_melee(ours, foe, setup)
        return gain / len(unit.foes) - loss

    def _approaching(
        self, unit: ArcanaUnit, ours: ArcanaSummary, enemy: ArcanaUnit, turns: int
    ) -> float:
        away = self.turns_apart(unit, enemy, ours.speed)
        if max(1.0, away) > turns - 0.5:
            return 0.0
        gain, loss = self._rough_melee(ours, enemy, MeleeSetup(rounds=turns - 1))
        return (gain - loss) * pow(0.55, max(1.0, away))


def _apart(a: AnyUnit, b: AnyUnit) -> float:
    return rough_gap(a.shape, b.shape)
