"""One unit as a player sizes it up."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from warwright.tabletop.ai.blocks.forecasts import (
    Firepower,
    Losses,
    UnitSummary,
    ValuedSummary,
    cost_of,
    points_lost,
)
from warwright.tabletop.blocks.alternating.shooting import longest_range
from warwright.tabletop.blocks.alternating.units import AlternatingUnit, UnitSnapshot

if TYPE_CHECKING:
    from warwright.tabletop.ai.blocks.alternating import AlternatingEvaluator


class UnitAppraisal:
    """It lasts until the unit or the phase changes. Most phases need only a part of it."""

    def __init__(
        self, evaluator: AlternatingEvaluator, unit: AlternatingUnit, now: tuple[int, ...]
    ) -> None:
        self._evaluator, self.unit, self.now, self.wounds = evaluator, unit, now, now[2]
        self.members = [(member.wounds, evaluator.wound_worth(member)) for member in unit.members]
        self.spoils = evaluator.spoils(unit) if self.wounds else 0.0
        self.value = sum([wounds * worth for wounds, worth in self.members]) + self.spoils
        self.as_target = UnitSnapshot(unit.profiles)
        self.max_range = longest_range(evaluator.forecaster.attack_cache, unit)

    @cached_property
    def premium(self) -> float:
        generals = (member for member in self.unit.members if member.general and member.wounds)
        return sum([self._evaluator.worth(member) - member.cost for member in generals])

    @cached_property
    def speed(self) -> float:
        return self._evaluator.battle.charge_range(self.unit).dice.mean

    @cached_property
    def summary(self) -> UnitSummary:
        evaluator, unit = self._evaluator, self.unit
        others = [member.wounds for member in unit.members[1:]]
        wounds = evaluator.rounded_wounds(unit), *others
        return UnitSummary(evaluator.battle.snapshot(unit), wounds)

    @cached_property
    def coarse(self) -> ValuedSummary:
        worths = tuple([worth for _, worth in self.members])
        return self._evaluator.forecaster.coarse(self.summary, worths, self.spoils)

    @cached_property
    def firepower(self) -> Firepower | None:
        evaluator = self._evaluator
        if not (reach := evaluator.missile_reach(self.unit)):
            return None
        ways = (reach / 2, False), (reach, False), (reach, True)
        volleys = [tuple(evaluator.shots(self.unit, *way)) for way in ways]
        return evaluator.forecaster.firepower(tuple(volleys))

    def cost_of(self, wounds: float) -> float:
        return cost_of(self.members, wounds)

    def points_lost(self, losses: Losses) -> float:
        return points_lost(self.members, losses, self.spoils)
