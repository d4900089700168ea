"""What the odds tell a player of a game of alternating turns, in points."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from math import inf
from typing import ClassVar

from warwright.combat.morale import chance_of_reaching
from warwright.combat.situation import Facing
from warwright.core.rules.notes import Notes
from warwright.tabletop.ai.blocks.forecasts import (
    Firepower,
    Forecaster,
    Losses,
    MeleeTerms,
    Shots,
    UnitSummary,
    ValuedSummary,
    cost_of,
    points_lost,
    rounded,
)
from warwright.tabletop.ai.blocks.melee_tables import MeleeTables
from warwright.tabletop.ai.evaluator import Evaluator
from warwright.tabletop.blocks.alternating.armies import AlternatingArmies
from warwright.tabletop.blocks.alternating.shooting import (
    in_formation,
    longest_range,
    shooters,
)
from warwright.tabletop.blocks.alternating.state import AlternatingBattle
from warwright.tabletop.blocks.alternating.units import AlternatingUnit, UnitSnapshot
from warwright.tabletop.blocks.fleeing import away_from
from warwright.tabletop.blocks.units import BlockMember
from warwright.tabletop.engine.decisions import Choice, Decision, Move
from warwright.tabletop.geometry.measure import SLACK
from warwright.tabletop.geometry.shapes import Box, Point, Shape
from warwright.tabletop.table.units import AnyUnit

_FAILED_CHARGE = 0.04
"""The share of its value that a failed charge costs a unit."""
_FLIGHT = 0.35
"""The share of its value that a unit is taken to lose by fleeing, if it gets away."""
_SAFETY_MARGIN = 1.5
"""The inches by which a player overrates an enemy's charge, to be safe from a good roll."""
_RESCUE = 0.25
"""The share of its value that a unit in a melee gains when a friend charges in."""


class Appraiser(Evaluator):
    melee_tables: ClassVar[type[MeleeTables]]
    forecaster_type: ClassVar[type[Forecaster]] = Forecaster
    head_start = 1.0
    """What going first is worth, against 0 for going second."""
    battle: AlternatingBattle

    @classmethod
    def new_forecasts(cls, armies: AlternatingArmies) -> Forecaster:
        # It has notes of its own, so that what a forecast reads is not listed as applied.
        notes = Notes(armies.notes.book).reads_only()
        return cls.forecaster_type(cls.melee_tables(type(armies.attack_cache)(notes)))

    def __init__(self, battle: AlternatingBattle, forecasts: Forecaster) -> None:
        super().__init__(battle, forecasts)
        self.forecaster = forecasts
        self._worths: dict[BlockMember, float] = {
            member: member.cost + self.premium(member) for member in battle.listed_members
        }
        self.chances: dict[tuple[AnyUnit, AnyUnit], float] = {}
        """That each charge arrives, while a unit is choosing among them."""
        self.landings: dict[AnyUnit, Shape] = {}
        """Where each of those charges would end, by its target."""
        self._appraisals: dict[AnyUnit, UnitAppraisal] = {}

    def premium(self, member: BlockMember) -> float:
        """What an army would lose with one model of its list, besides its cost."""
        return 0.0

    def worth(self, member: BlockMember) -> float:
        """What its side would give to keep one model."""
        return self._worths.get(member, member.cost)

    def wound_worth(self, member: BlockMember) -> float:
        return self.worth(member) / member.wounds_each

    def spoils(self, unit: AlternatingUnit) -> float:
        """What is lost only when the whole unit falls, besides the worth of its wounds."""
        return 0.0

    def coarse_summary(self, unit: AlternatingUnit) -> UnitSummary:
        """A unit in a `matchup`. The fewer that there are of these, the fewer the forecasts."""
        return self.appraise(unit).summary

    def consider(self, decision: Decision, choose: Callable[[Choice], int]) -> Decision:
        self.chances, self.landings = {}, {}
        if isinstance(decision, Move) and isinstance(unit := decision.unit, AlternatingUnit):
            for (target, _), _, needs, end in decision.charges:
                assert end
                dice = self.battle.charge_range(unit).dice
                self.chances[unit, target] = chance_of_reaching(dice, needs - SLACK)
                self.landings[target] = end
        return decision

    def appraise(self, unit: AnyUnit) -> UnitAppraisal:
        """A unit is sized up afresh in each phase, and when it changes."""
        now = self.battle.phases_begun, unit.files, unit.wounds
        appraisal = self._appraisals.get(unit)
        if appraisal is None or appraisal.now != now:
            assert isinstance(unit, AlternatingUnit)
            appraisal = self._appraisals[unit] = UnitAppraisal(self, unit, now)
        return appraisal

    def speed(self, unit: AnyUnit) -> float:
        speed = self.appraise(unit).speed
        return speed if unit.side is self.battle.active else speed + _SAFETY_MARGIN

    def value(self, unit: AnyUnit) -> float:
        return self.appraise(unit).value

    def reach(self, unit: AnyUnit) -> float:
        return self.missile_reach(unit)

    def clash(self, charger: AnyUnit, target: AnyUnit, facing: Facing) -> tuple[float, float]:
        ours, theirs = self.appraise(charger), self.appraise(target)
        if charger.fleeing or not ours.value or not theirs.value:
            return 0.0, 0.0
        if target.fleeing:
            gain, loss = 0.6 * theirs.value, 0.0
        else:
            terms = self._terms(charger, target, facing if target.files else "front")
            paid, taken = self.forecaster.melee(ours.summary, theirs.summary, terms)
            gain, loss = self.points_lost(target, taken), self.points_lost(charger, paid)
        if target.foes:
            gain += _RESCUE * sum([self.value(foe) for foe in target.foes if foe is not charger])
        chance = self.chances.get((charger, target), 1.0) if self.chances else 1.0
        return gain * chance, loss * chance + (1 - chance) * _FAILED_CHARGE * ours.value

    def _terms(self, charger: AnyUnit, target: AnyUnit, facing: Facing) -> MeleeTerms:
        return MeleeTerms(facing, min(2, self._friends(charger, target)))

    def points_lost(self, unit: AnyUnit, losses: Losses) -> float:
        return self.appraise(unit).points_lost(losses)

    def flight(self, unit: AlternatingUnit, charger: AlternatingUnit, inches: float) -> float:
        """What a unit loses by fleeing from a charge. It never runs for the edge of the table."""
        battle = self.battle
        dice, shape = battle.flight_dice(unit, [charger]), unit.shape
        caught = chance_of_reaching(battle.charge_range(charger).dice, inches + dice.mean)
        dx, dy = away_from(unit, charger)
        shape = shape.posed(shape.x, shape.y, dx, dy) if isinstance(shape, Box) else shape
        runs = dice.chances.items()
        stays = sum([p for run, p in runs if battle.on_table(shape.moved(dx * run, dy * run))])
        if stays <= 0.5:
            return inf
        return self.value(unit) * (1 - stays * (1 - caught) * (1 - _FLIGHT))

    def pursuit(
        self, unit: AlternatingUnit, quarry: AlternatingUnit, way: Point, others: int
    ) -> float:
        """What a unit gains by pursuing and not holding, when so many others pursue already."""
        return self.value(quarry) - 0.1 * self.value(unit)

    def _friends(self, charger: AnyUnit, target: AnyUnit) -> int:
        """Those that are fighting the target, or have declared a charge at it."""
        friends = sum([foe is not charger for foe in target.foes])
        if self.chances:
            friends += sum([unit.declared is target for unit in self.battle.units])
        return friends

    def volley(self, shooter: AnyUnit, target: AnyUnit, distance: float, moved: bool) -> float:
        ours = self.appraise(shooter)
        if distance > ours.max_range or not ours.max_range:
            return 0.0
        assert isinstance(shooter, AlternatingUnit)
        by_weapon = self.wounds_by_weapon(shooter, target, distance, moved)
        wounds = by_weapon.pop("", 0.0) + max(by_weapon.values(), default=0.0)
        return self.toll(target, wounds)

    def toll(self, unit: AnyUnit, wounds: float, member: BlockMember | None = None) -> float:
        """What missiles or a spell cost a unit, or one member, by so many wounds on average."""
        if member:
            cost = min(member.wounds, wounds) * self.worth(member) / member.wounds_each
        else:
            cost = self.appraise(unit).cost_of(wounds)
        return cost * (0.5 if unit.fleeing else 1.0)

    def shots(self, unit: AlternatingUnit, distance: float, moved: bool) -> list[Shots]:
        """What it could fire so far."""
        able = shooters(self.forecaster.attack_cache, unit, distance, ("Moved",) if moved else ())
        return [Shots(own, weapon, models) for _, own, weapon, models in able]

    def wounds_by_weapon(
        self, shooter: AlternatingUnit, target: AnyUnit, distance: float, moved: bool
    ) -> dict[str, float]:
        """The wounds of a volley, by the name of the weapon. Those with no name fire together."""
        forecaster, theirs = self.forecaster, self.appraise(target).as_target
        conditions = ("Moved",) if moved else ()
        wounds: dict[str, float] = {}
        for _, own, weapon, n in shooters(forecaster.attack_cache, shooter, distance, conditions):
            seen = in_formation(theirs, target, shooter) if weapon.artillery else theirs
            each = forecaster.fire(own, weapon, seen)
            wounds[weapon.name] = wounds.get(weapon.name, 0.0) + n * each
        return wounds

    def missile_reach(self, unit: AnyUnit) -> float:
        return self.appraise(unit).max_range


class UnitAppraisal:
    """It lasts until the unit or the phase changes. Most phases need only a part of it."""

    def __init__(self, evaluator: Appraiser, unit: AlternatingUnit, now: tuple[int, ...]) -> None:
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
        troops, *others = (wounds for wounds, _ in self.members)
        return UnitSummary(self._evaluator.battle.snapshot(self.unit), (rounded(troops), *others))

    @cached_property
    def coarse(self) -> ValuedSummary:
        worths = tuple([worth for _, worth in self.members])
        summary = self._evaluator.coarse_summary(self.unit)
        return self._evaluator.forecaster.coarse(summary, worths, self.spoils)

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
