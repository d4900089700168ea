"""Warhammer's charges: what one comes to, how to meet one, and whether to pursue."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import inf
from operator import sub

from warwright.combat.morale import chance_of_reaching
from warwright.combat.situation import Facing
from warwright.games.whfb6.ai.forecasts import FLEES, may_flee
from warwright.games.whfb6.ai.melee_tables import WarhammerTables
from warwright.games.whfb6.ai.stakes import StakeEvaluator, chance_of_catching
from warwright.games.whfb6.battle.machines import is_abandoned, machine_of
from warwright.tabletop.ai.blocks.forecasts import MeleeTerms
from warwright.tabletop.ai.blocks.melees import melee_losses
from warwright.tabletop.ai.evaluator import Valuations
from warwright.tabletop.blocks.alternating.charging import CHARGE_REACTION, ChargePath
from warwright.tabletop.blocks.alternating.fleeing import run_through
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.blocks.fleeing import away_from
from warwright.tabletop.engine.decisions import Move, Option, PossibleCharge
from warwright.tabletop.engine.orders import Order
from warwright.tabletop.geometry.measure import SLACK, gap
from warwright.tabletop.geometry.shapes import Box, Point, Shape
from warwright.tabletop.table.charges import side_of
from warwright.tabletop.table.paths import straight
from warwright.tabletop.table.sight import in_front, obstacle_before

_ACROSS_AN_OBSTACLE = 3.0
"""Blows that need sixes do about a third as much."""
_STANDING_TO_SHOOT = 0.7
"""What such a volley does, against an ordinary one."""
_FOLLOWED = 0.7
"""The chance that a second enemy who could catch a fleeing unit does so."""
_RELIEVED = 0.3
"""The share of a melee's cost that a unit is spared by having a friend ready to charge in."""
_GIVING_GROUND = 0.08
"""The share of its value that a unit gives up with the ground, and the hole in the line."""
_WORTH_JOINING = 0.1
"""The share of its value that a unit must gain to join a charge, whatever the plan."""
_OUT_OF_LINE = 0.05
"""The share of its value that a unit loses by leaving the line to pursue."""


class ChargeEvaluator(StakeEvaluator):
    # Melees

    def rounds_left(self) -> tuple[float, ...]:
        battle, (first, later) = self.battle, self.forecaster.usual_rounds
        more = self.turns_to_come(battle.active) + self.turns_to_come(battle.active.other)
        return (first, min(later, more)) if more else (first,)

    def melee_costs(
        self, target: AlternatingUnit, chargers: Mapping[AlternatingUnit, Facing]
    ) -> tuple[float, float]:
        """What a melee costs the target's side, and the other, once these have charged in."""
        terms = MeleeTerms("front", 0, self.rounds_left())
        if len(chargers) == 1 and not target.foes:
            ((unit, facing),) = chargers.items()
            if facing == "front" and obstacle_before(self.battle, target, unit):
                terms = terms._replace(hindrance=_ACROSS_AN_OBSTACLE)
        found, costs = melee_losses(self, target, chargers, terms), [0.0, 0.0]
        for unit, losses in found.items():
            foes = [other for other in found if other.side is not unit.side]
            costs[unit.side is not target.side] += self.melee_cost(unit, losses, foes)
        return costs[0], costs[1]

    def declared_at(self, target: AlternatingUnit) -> dict[AlternatingUnit, Facing]:
        chargers = (unit for unit in self.battle.units if unit.declared is target)
        return {unit: _facing(target.shape, unit.shape) for unit in chargers}

    def foresee(self, unit: AlternatingUnit, charge: PossibleCharge) -> tuple[float, float]:
        target = charge.order.target
        assert isinstance(target, AlternatingUnit)
        others = self.declared_at(target)
        if target.fleeing or is_abandoned(target):
            spared = 1 - 0.7 * self.never_rallies(target) if target.fleeing else 1.0
            return self.at_stake(target) * spared * (not others), 0.0
        before = self.melee_costs(target, others)
        after = self.melee_costs(target, others | {unit: charge.facing})
        won, lost = after[0] - before[0], after[1] - before[1]
        if target.foes:
            if charge.facing != "front" and target.files:
                won += self.chance_of_panic(target) * 0.7 * max(0.0, self.value(target) - after[0])
            return won, lost
        away = gap(unit.shape, target.shape)
        if self.appraise(target).max_range and 2 * away > self.appraise(unit).speed:
            lost += _STANDING_TO_SHOOT * self.bows(target, unit, away, False)
        if not others and may_flee(target.profiles):
            flight = self.flight_cost(target, {unit: charge.needs})
            if flight < won - lost:
                return won + FLEES * (flight - won), (1 - FLEES) * lost
        return won, lost

    def best_order(self, move: Move) -> Order | None:
        """Once a friend has declared, the forecast of both together is truer than the plan's."""
        unit, declared = move.unit, [each.declared for each in self.battle.units]
        assert isinstance(unit, AlternatingUnit)
        if any(charge.order.target in declared for charge in move.charges):
            gains = [sub(*self.foresee(unit, charge)) for charge in move.charges]
            best = move.charges[gains.index(max(gains))].order
            if best.target in declared and max(gains) > _WORTH_JOINING * self.value(unit):
                return best
        return super().best_order(move)

    def bows(
        self, shooter: AlternatingUnit, target: AlternatingUnit, inches: float, moved: bool
    ) -> float:
        """A `volley` without guns or spells."""
        return super().volley(shooter, target, inches, moved)

    def chance_to_arrive(self, unit: AlternatingUnit, charge: PossibleCharge) -> float:
        """A unit that is fleeing runs again, and one that fears its target may not set out."""
        target, chance = charge.order.target, super().chance_to_arrive(unit, charge)
        assert isinstance(target, AlternatingUnit)
        if target.fleeing and not target.move_used:
            leaves = self.chance_of_leaving(target, away_from(target, unit))
            chance = min(1.0, leaves + self._chance_to_catch(unit, target, charge.needs))
        tables = self.forecaster.tables
        assert isinstance(tables, WarhammerTables)
        if tables.fears(unit.profiles, target.profiles):
            chance *= 1 - self.fails(unit, "Fear")
        return chance

    # Flight and pursuit

    def _chance_to_catch(
        self, charger: AlternatingUnit, unit: AlternatingUnit, needs: float
    ) -> float:
        spare = self.appraise(charger).speed - needs
        return 1 - chance_of_reaching(self.battle.flight_dice(unit), spare + SLACK)

    def flight_cost(
        self, unit: AlternatingUnit, chargers: Mapping[AlternatingUnit, float]
    ) -> float:
        """Of fleeing from the first of these, who each need so many inches to reach it now."""
        if machine_of(unit):
            return self.at_stake(unit)
        escapes = 1 - self.lost_in_flight(unit, away_from(unit, next(iter(chargers))))
        for charger, needs in chargers.items():
            escapes *= 1 - self._chance_to_catch(charger, unit, needs)
        return self.at_stake(unit) * (1 - escapes)

    def chosen_flight(self, unit: AlternatingUnit, charger: AlternatingUnit, needs: float) -> float:
        """It never runs for the edge. It can flee only once, so any later charger destroys it."""
        battle, way, shape = self.battle, away_from(unit, charger), unit.shape
        start = shape.posed(shape.x, shape.y, *way) if isinstance(shape, Box) else shape
        end = run_through(battle, unit, start, way, battle.flight_dice(unit).mean + 1).end
        if not battle.on_table(end):
            return inf
        earlier = {each: gap(each.shape, shape) for each in self.declared_at(unit)}
        cost = self.flight_cost(unit, {charger: needs} | earlier | {charger: needs})
        for enemy in battle.own(charger.side):
            if self.may_move(enemy) and self._reaches(enemy, end):
                cost += _FOLLOWED * (self.at_stake(unit) - cost)
        return cost

    def _reaches(self, unit: AlternatingUnit, place: Shape) -> bool:
        return gap(unit.shape, place) < self.appraise(unit).speed and in_front(unit.shape, place)

    def has_relief(self, unit: AlternatingUnit) -> bool:
        """Whether a friend could charge an enemy who stood against its front."""
        if not self.turns_to_come(unit.side) or not isinstance(its := unit.shape, Box):
            return False
        place = its.moved(its.ux * its.depth, its.uy * its.depth)
        friends = (f for f in self.battle.own(unit.side) if f is not unit and f.is_ready)
        return any(self._reaches(f, place) and not self.battle.is_emplaced(f) for f in friends)

    def pursuit(
        self, unit: AlternatingUnit, quarry: AlternatingUnit, way: Point, others: int
    ) -> float:
        """Only pursuers capture a standard, and only those who stay wreck a machine."""
        battle = self.battle
        if machine_of(quarry):
            return -1.0
        dice = battle.pursuit_dice(unit)
        catches = chance_of_catching(dice, battle.flight_dice(quarry)) * 0.4**others
        gain = catches * self.at_stake(quarry) * (1 - self.never_rallies(quarry))
        gain += 0.0 if others else self.trophy(quarry)
        shape = unit.shape
        met = straight(
            battle, unit, shape, way, dice.mean, inf, through=[quarry], touching=True
        ).met
        if isinstance(met, AlternatingUnit) and met.side is not unit.side:
            won, lost = self.clash(unit, met, side_of(met.shape, shape))
            gain += (won - lost) / 2
        return gain - _OUT_OF_LINE * self.value(unit) * bool(self.turns_to_come(unit.side.other))


def _facing(target: Shape, charger: Shape) -> Facing:
    return target.arc_of(*charger.front) if isinstance(target, Box) else "front"


def _reaction(
    evaluator: ChargeEvaluator,
    options: Sequence[Option],
    unit: AlternatingUnit,
    charger: AlternatingUnit,
    way: ChargePath,
) -> list[float]:
    worths = {"shoot": 1.0, "hold": 0.0, "flee": -inf}
    if options[-1].subject == "flee":
        flight = evaluator.chosen_flight(unit, charger, way.needs)
        if flight < inf:
            chargers = evaluator.declared_at(unit) | {charger: way.approach.facing}
            lost, won = evaluator.melee_costs(unit, chargers)
            lost *= 1 - _RELIEVED * evaluator.has_relief(unit)
            if options[0].subject == "shoot":
                won += _STANDING_TO_SHOOT * evaluator.bows(unit, charger, way.needs, False)
            dice = evaluator.battle.charge_range(charger).dice
            worths["flee"] = (lost - won) * chance_of_reaching(dice, way.needs - SLACK) - flight
            worths["flee"] -= _GIVING_GROUND * evaluator.value(unit)
    return [worths[option.subject] for option in options]


CHARGE_VALUATIONS: Valuations = {CHARGE_REACTION: _reaction}
