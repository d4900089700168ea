"""What the odds tell a player of a game of alternating turns, in points."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import hypot, inf
from typing import ClassVar

from benchmarks.frozen.tabletop.blocks.forecasts import (
    Forecaster,
    Losses,
    MeleeTerms,
    UnitSummary,
    rounded,
)
from benchmarks.frozen.tabletop.blocks.melee_tables import MeleeTables
from benchmarks.frozen.tabletop.evaluator import Evaluator, Valuations
from warwright.combat.morale import chance_of_reaching
from warwright.combat.situation import Facing
from warwright.combat.state import Side
from warwright.core.rules.notes import Notes
from warwright.tabletop.blocks.alternating.armies import AlternatingArmies
from warwright.tabletop.blocks.alternating.charging import CHARGE_REACTION, ChargePath
from warwright.tabletop.blocks.alternating.charging_out import CHARGE_OUT
from warwright.tabletop.blocks.alternating.fleeing import OVERRUN
from warwright.tabletop.blocks.alternating.shooting import (
    WHICH_WEAPON,
    in_formation,
    longest_range,
    shooters,
)
from warwright.tabletop.blocks.alternating.state import COMMAND_RANGE, GO_FIRST, AlternatingBattle
from warwright.tabletop.blocks.alternating.units import AlternatingUnit, UnitSnapshot
from warwright.tabletop.blocks.fleeing import PURSUE, away_from
from warwright.tabletop.blocks.shooting import SHOOT
from warwright.tabletop.blocks.units import BlockMember
from warwright.tabletop.engine.decisions import Choice, Decision, Move, Option
from warwright.tabletop.geometry.measure import SLACK, gap, rough_gap
from warwright.tabletop.geometry.shapes import Box, Point, Shape
from warwright.tabletop.table.charges import side_of
from warwright.tabletop.table.paths import straight
from warwright.tabletop.table.units import AnyUnit

_BROKEN = 0.8
"""The share of what is left of a unit that is taken to be lost when it breaks."""
_FAILED_CHARGE = 0.04
"""The share of its value that a failed charge costs a unit."""
_FLIGHT = 0.35
"""The share of its value that a unit is taken to lose by fleeing, if it gets away."""
_LED, _DRIVEN = 0.02, 0.12
"""The share of its value that a unit gains near its general, and one that marches only there."""
_GENERAL_AT_RISK = 0.1
"""The share of a general's worth beyond his cost that each enemy able to charge him takes off."""
_SAFETY_MARGIN = 1.5
"""The inches by which a player overrates an enemy's charge, to be safe from a good roll."""
_ALONE = 0.5
"""The share of his worth that a character is taken to risk by charging out of his unit."""
_RESCUE = 0.25
"""The share of its value that a unit in a melee gains when a friend charges in."""
_FLANKED, _BLOCKED = 0.35, 0.18
"""The shares of its value that a block risks by showing an enemy its flank, and by standing behind
a friend. A block turns slowly, so either lasts well past the next turn."""
_LANE = 10
"""A friend blocks a unit if it is less than so many inches ahead."""


def _reaction(
    evaluator: AlternatingEvaluator,
    options: Sequence[Option],
    unit: AlternatingUnit,
    charger: AlternatingUnit,
    way: ChargePath,
) -> list[float]:
    lost, won = evaluator.clash(charger, unit, way.approach.facing)
    dice = evaluator.battle.charge_range(charger).dice
    holding = (won - lost) * chance_of_reaching(dice, way.needs - SLACK)
    worths = {"shoot": holding + 1, "hold": holding}
    if options[-1].subject == "flee":
        worths["flee"] = -evaluator.flight(unit, charger, way.needs)
    return [worths[option.subject] for option in options]


def _overrun(
    evaluator: AlternatingEvaluator, _: object, unit: AlternatingUnit, way: Point
) -> list[float]:
    battle, shape = evaluator.battle, unit.shape
    met = straight(battle, unit, shape, way, battle.flight_dice(unit).mean, inf, touching=True).met
    if not isinstance(met, AlternatingUnit) or met.side is unit.side:
        return [-1.0, 0.0]
    won, lost = evaluator.clash(unit, met, side_of(met.shape, shape))
    return [won - lost, 0.0]


def _charges_out(
    evaluator: AlternatingEvaluator,
    options: Sequence[Option],
    unit: AlternatingUnit,
    member: BlockMember,
) -> list[float]:
    """Only a fleeing enemy, a war machine or a single model is worth leaving the ranks for."""
    battle, worths = evaluator.battle, [0.0]
    for option in options[1:]:
        alone, target, way = option.subject
        gain = 0.0
        if target.fleeing or target.models == 1 or battle.is_emplaced(target):
            won, lost = evaluator.clash(alone, target, way.approach.facing)
            gain = (won - lost) * chance_of_reaching(battle.charge_range(alone).dice, way.needs)
            # His unit would otherwise make that charge itself.
            usual = battle.charge_range(unit).dice
            gain *= 1 - chance_of_reaching(usual, gap(unit.shape, target.shape))
        worths.append(gain - _ALONE * evaluator.worth(member) - 1)
    return worths


def _shots(
    evaluator: AlternatingEvaluator, options: Sequence[Option], unit: AlternatingUnit
) -> list[float]:
    return [evaluator.volley(unit, shot.subject, shot.distance, unit.moved) for shot in options]


def _weapons(
    evaluator: AlternatingEvaluator,
    options: Sequence[Option],
    unit: AlternatingUnit,
    target: AlternatingUnit,
    distance: float,
) -> list[float]:
    wounds = evaluator.wounds_by_weapon(unit, target, distance, unit.moved)
    return [wounds.get(option.subject, 0.0) for option in options]


class AlternatingEvaluator(Evaluator):
    valuations: ClassVar[Valuations] = {
        GO_FIRST: lambda evaluator, _: [evaluator.head_start, 0.0],
        CHARGE_REACTION: _reaction,
        PURSUE: lambda evaluator, _, **about: [evaluator.pursuit(**about), 0.0],
        CHARGE_OUT: _charges_out,
        OVERRUN: _overrun,
        SHOOT: _shots,
        WHICH_WEAPON: _weapons,
    }
    melee_tables: ClassVar[type[MeleeTables]]
    shunned: tuple[str, ...] = ("forest",)
    head_start = 1.0
    """What going first is worth, against 0 for going second."""
    winning_lead = 0.0
    """The lead in victory points that wins, as a share of the size of the armies."""
    battle: AlternatingBattle

    @classmethod
    def new_forecasts(cls, armies: AlternatingArmies) -> Forecaster:
        # It has notes of its own, so that what a forecast reads is not listed as applied.
        notes = Notes(armies.notes.book).reads_only()
        return Forecaster(cls.melee_tables(type(armies.attack_cache)(notes)))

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
        self._leads: dict[tuple[Side, int], float] = {}

    def premium(self, member: BlockMember) -> float:
        """What an army would lose with one model of its list, besides its cost."""
        return 0.0

    def worth(self, member: BlockMember) -> float:
        """What its side would give to keep one model."""
        return self._worths.get(member, member.cost)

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
        return self.appraise(unit).max_range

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
        """What a unit loses by fleeing from a charge of so many inches."""
        battle = self.battle
        dice, shape = battle.flight_dice(unit, [charger]), unit.shape
        caught = chance_of_reaching(battle.charge_range(charger).dice, inches + dice.mean)
        dx, dy = away_from(unit, charger)
        shape = shape.posed(shape.x, shape.y, dx, dy) if isinstance(shape, Box) else shape
        runs = dice.chances.items()
        stays = sum([p for run, p in runs if battle.on_table(shape.moved(dx * run, dy * run))])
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
        return self.appraise(target).cost_of(wounds) * (0.5 if target.fleeing else 1.0)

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

    def prize(self, unit: AnyUnit, place: Shape) -> float:
        disorder = self._disorder(unit, place) if isinstance(place, Box) else 0.0
        return self._command(unit, place) - disorder

    def _disorder(self, unit: AnyUnit, place: Box) -> float:
        """What a block loses by leaving the line of battle."""
        value, loss = self.value(unit), 0.0
        for other in self.battle.units:
            its = other.shape
            if other is unit or other.fleeing:
                continue
            if its is place:
                # The place of a charge is its target's, and says nothing of the charger's facing.
                return 0.0
            if other.side is unit.side:
                if _is_behind(place, its):
                    loss += _BLOCKED * value
                elif isinstance(its, Box) and not other.foes and _is_behind(its, place):
                    loss += _BLOCKED * self.value(other)
            elif not other.foes:
                right, ahead = place.local(its.x, its.y)
                if ahead < abs(right):
                    enemy = self.appraise(other)
                    turns = hypot(right, ahead) / max(1.0, enemy.speed)
                    if turns < 2:
                        loss += _FLANKED * min(value, enemy.value) * (1.3 - turns / 2)
        return loss

    def _command(self, unit: AnyUnit, place: Shape) -> float:
        """Troops gain from being near their general, and he from being near them and safe."""
        ours = self.appraise(unit)
        if ours.general is None:
            return 0.0
        if ours.general is not unit:
            return self._led(unit, place, ours.general.shape)
        battle = self.battle
        friends = [friend for friend in battle.own(unit.side) if friend is not unit]
        gain = sum([self._led(friend, friend.shape, place) for friend in friends]) / 2
        enemies = [enemy for enemy in battle.own(unit.side.other) if enemy.is_ready]
        threats = sum([rough_gap(place, enemy.shape) < self.speed(enemy) for enemy in enemies])
        return gain - _GENERAL_AT_RISK * ours.premium * min(threats, 3) / (2 if unit.files else 1)

    def _led(self, unit: AnyUnit, place: Shape, general: Shape) -> float:
        share = _DRIVEN if "driven" in unit.members[0].profile.words else _LED
        beyond = rough_gap(place, general) - COMMAND_RANGE
        return share * self.value(unit) * min(1.0, max(0.0, 0.5 - beyond / 4))

    def goals(self, unit: AnyUnit) -> Sequence[Point]:
        general = self.appraise(unit).general
        if general is None or general is unit or "driven" not in unit.members[0].profile.words:
            return ()
        stray = rough_gap(unit.shape, general.shape) > COMMAND_RANGE - 2
        return [(general.shape.x, general.shape.y)] if stray else []

    def lead(self, side: Side) -> float:
        key = side, self.battle.phases_begun
        if key not in self._leads:
            self._leads[key] = self._lead(side)
        return self._leads[key]

    def _lead(self, side: Side) -> float:
        points = self.battle.victory_points
        winning = max(1.0, self.winning_lead * self.battle.prepared.size)
        return (points(side) - points(side.other)) / winning


class UnitAppraisal:
    """One unit, as it stood when it was last sized up."""

    def __init__(
        self, evaluator: AlternatingEvaluator, unit: AlternatingUnit, now: tuple[int, ...]
    ) -> None:
        battle, worth, self.now = evaluator.battle, evaluator.worth, now
        self.members = [
            (member.wounds, worth(member) / member.wounds_each) for member in unit.members
        ]
        self.wounds = now[2]
        self.value = sum([wounds * worth for wounds, worth in self.members])
        self.premium = sum([worth(m) - m.cost for m in unit.members if m.general and m.wounds])
        self.speed = battle.charge_range(unit).dice.mean
        self.max_range = longest_range(evaluator.forecaster.attack_cache, unit)
        troops, *others = (wounds for wounds, _ in self.members)
        self.summary = UnitSummary(battle.snapshot(unit), (rounded(troops), *others))
        self.as_target = UnitSnapshot(unit.profiles)
        leader = battle.general(unit.side)
        self.general = leader[1] if leader and not leader[1].fleeing else None

    def cost_of(self, wounds: float) -> float:
        cost = 0.0
        for has, worth in self.members:
            cost += min(has, wounds) * worth
            wounds = max(0.0, wounds - has)
        return cost

    def points_lost(self, losses: Losses) -> float:
        cost = self.cost_of(losses.share * self.wounds)
        # The thinner the troops, the nearer the blows come to their characters.
        return cost + (losses.breaks * _BROKEN + 0.3 * losses.share**2) * (self.value - cost)


def _is_behind(block: Box, other: Shape) -> bool:
    right, ahead = block.local(other.x, other.y)
    return 0 < ahead < _LANE and abs(right) < block.half_width + other.extent(block.uy, -block.ux)
