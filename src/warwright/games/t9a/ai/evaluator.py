"""What a player of The Ninth Age must know besides the odds.

Charges are long, and ranks hold a front for many rounds. So a battle turns on who gets into whose
flank, and on the spoils of the unit that then falls.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import inf
from typing import ClassVar

from warwright.combat.morale import chance_of_reaching
from warwright.combat.situation import Facing
from warwright.combat.state import Side
from warwright.games.t9a.ai.charges import charge_chance, melee_losses_with, side_on_share
from warwright.games.t9a.ai.choices import VALUATIONS, deployment_order
from warwright.games.t9a.ai.forecasts import ROUNDS, NinthAgeForecaster
from warwright.games.t9a.ai.ground import dangerous_terrain_share, with_ground
from warwright.games.t9a.ai.machines import firing_position, is_emplaced, machine_order
from warwright.games.t9a.ai.magic import NinthAgeMagicEvaluator
from warwright.games.t9a.ai.manoeuvres import flanking_scripts, turning_about
from warwright.games.t9a.ai.melee_tables import NinthAgeTables
from warwright.games.t9a.ai.objectives import (
    BATTLE_POINT,
    bounty,
    objective_goals,
    objective_lead,
    objective_order,
)
from warwright.games.t9a.ai.shelter import NinthAgeShelter, is_sheltering, leaving_order, movers
from warwright.games.t9a.ai.sweeping import sweeps, with_sweeps
from warwright.games.t9a.ai.widths import drawn_up
from warwright.games.t9a.battle.movement.headings import Heading
from warwright.games.t9a.battle.movement.reforms import PIVOT
from warwright.games.t9a.battle.movement.sweeping import SWEEP
from warwright.games.t9a.battle.objectives import TAKE_SPOILS
from warwright.games.t9a.combat.result import is_decimated
from warwright.tabletop.ai.blocks.appraisal import UnitAppraisal
from warwright.tabletop.ai.blocks.forecasts import Losses, MeleeTerms
from warwright.tabletop.ai.evaluator import Valuations
from warwright.tabletop.ai.figures import Goal, Matchup, Outline, Script
from warwright.tabletop.ai.planning.plan import ArmyPlan
from warwright.tabletop.ai.weights import tuned_weights
from warwright.tabletop.blocks.alternating.fleeing import OVERRUN
from warwright.tabletop.blocks.alternating.movement import WAY_OUT
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.blocks.fleeing import away_from
from warwright.tabletop.blocks.orders import NEXT_TO_MOVE
from warwright.tabletop.blocks.units import BlockMember
from warwright.tabletop.engine.decisions import Choice, Deploy, Move, Option, PossibleCharge
from warwright.tabletop.engine.deployment import NEXT_TO_DEPLOY
from warwright.tabletop.engine.orders import Hold, Order
from warwright.tabletop.geometry.shapes import Box, Point, Shape, towards
from warwright.tabletop.table.paths import straight
from warwright.tabletop.table.units import AnyUnit

_CROWDED = 0.25
"""The share of its worth that a charge keeps if a friend is already fighting that front."""
_OWN_CHARGE, _ENEMY_CHARGE = 0.3, 0.65
"""The weights of a charge in the next turn: by the unit itself, and by an enemy against it."""
_CAUGHT = (0.56, 0.16, 0.08)
"""What the first pursuer and each further one adds to the chance of a catch, on 2D6 each."""
_FLIGHT, _SIDE_ON = 0.6, 0.5
"""The shares of its value that a unit loses by getting away, and by standing side on."""
_FALL = 0.2
"""The share of its Victory Points that a unit is worth besides its wounds, from the start."""
_CORNERED = 0.15
"""The chance that a character who shelters finds no way out of a danger."""
_FLANKING = 0.15
"""The share of an enemy's value that it is worth to be sure of facing its flank."""
_WORTH_FORECASTING = 0.15
"""A charge with less chance than this is left to the plan's rough figures."""


class NinthAgeEvaluator(NinthAgeMagicEvaluator):
    valuations: ClassVar[Valuations] = {
        **NinthAgeMagicEvaluator.valuations,
        **VALUATIONS,
        SWEEP: sweeps,
        PIVOT: lambda evaluator, options, unit: evaluator.pivots(options, unit),
    }
    refined: ClassVar[Valuations] = {
        NEXT_TO_DEPLOY: deployment_order,
        NEXT_TO_MOVE: movers,
        OVERRUN: lambda self, options, unit, way, side: self.overruns(options, unit, way),
        WAY_OUT: lambda *_, **__: [0.0, 1.0],
        TAKE_SPOILS: lambda self, options, **_: [self.appraise(o.subject).value for o in options],
    }
    melee_tables, forecaster_type = NinthAgeTables, NinthAgeForecaster
    weights = tuned_weights("warwright.games.t9a.ai")
    # The first to march is the first within charge range, and the second has the last word.
    head_start = -1.0

    # Stakes

    def premium(self, member: BlockMember) -> float:
        """An army misses its General, and the dead fall apart without the Gates."""
        words, prepared = member.profile.words, self.battle.prepared
        premium = 0.05 * prepared.size if "general" in words else 0.0
        if "gates" not in words:
            return premium
        dead = (each for each in prepared.armies[member.side] if "ashes" in each.profile.words)
        return premium + 0.3 * sum(each.cost * each.profile.regiment.models for each in dead)

    def spoils(self, unit: AlternatingUnit) -> float:
        return _FALL * _points_to_yield(unit) + bounty(self.battle, unit)

    def value(self, unit: AnyUnit) -> float:
        """Its strength counts most at first. By the end only the points that it would yield do."""
        assert isinstance(unit, AlternatingUnit)
        known, late = self.appraise(unit), (self.battle.turn / self.battle.scenario.turns) ** 2
        at_the_end = (1 - _FALL) * _points_to_yield(unit) + known.spoils
        return known.value + late * (at_the_end - known.value)

    def points_lost(self, unit: AnyUnit, losses: Losses) -> float:
        """Wounds count for less as the end nears, unless they finish it."""
        known, value = self.appraise(unit), self.value(unit)
        falls = min(1.0, 0.8 * losses.breaks + losses.share**3)
        worn = known.points_lost(losses) / max(1.0, known.value)
        lasting = min(1.0, (self._rounds_left() - 1) / 4)
        return value * max(falls, falls + lasting * (worn - falls))

    def score(self, side: Side) -> float:
        battle = self.battle
        if not battle.result:
            return super().score(side) + objective_lead(battle, side)
        # Victory Points part results with equal Battle Points, and never outweigh one of those.
        return BATTLE_POINT * (self._lead(side) * battle.prepared.size + super().score(side) / 2)

    def _lead(self, side: Side) -> float:
        return self.battle.battle_points(side) - 10

    # War machines

    def best_place(self, deploy: Deploy) -> Point | None:
        unit = deploy.unit
        assert isinstance(unit, AlternatingUnit)
        return firing_position(self, unit) if is_emplaced(unit) and self.reach(unit) else None

    def routine_order(self, move: Move, choose: Callable[[Choice], int]) -> Order | None:
        unit = move.unit
        assert isinstance(unit, AlternatingUnit)
        if is_emplaced(unit):
            return machine_order(self, unit, move.allowance)
        return objective_order(self.battle, unit)

    def speed(self, unit: AnyUnit) -> float:
        """Nobody fears an Emplacement's charge. At deployment, 0 would make the rest seem fast."""
        return 0.0 if self.battle.turn and is_emplaced(unit) else super().speed(unit)

    # The army's plan

    def may_move(self, unit: AlternatingUnit) -> bool:
        return super().may_move(unit) and not is_sheltering(unit)

    def best_order(self, move: Move) -> Order | None:
        unit = move.unit
        assert isinstance(unit, AlternatingUnit)
        if is_sheltering(unit):
            return Hold() if move.declaring else NinthAgeShelter(self, unit).order(move)
        return leaving_order(self, move) if move.leavers else None

    def outline(self, unit: AlternatingUnit) -> Outline:
        return super().outline(unit)._replace(value=self.value(unit))

    def matchup(self, ours: UnitAppraisal, theirs: UnitAppraisal) -> Matchup:
        """One who shelters has yet to move out of harm's way, and must not outweigh his army."""
        found = super().matchup(ours, theirs)
        if theirs.unit.side is self.battle.active and is_sheltering(theirs.unit):
            return Matchup(*[_CORNERED * share for share in found])
        return found

    def goals(self, side: Side) -> Sequence[Goal]:
        return [*super().goals(side), *objective_goals(self.battle, side)]

    def adjust_scripts(self, unit: AlternatingUnit, scripts: list[Script]) -> list[Script]:
        battle = self.battle
        if self.turns_left:
            charge = self.appraise(unit).speed
            scripts += turning_about(battle, unit)
            progress = max([each.progress for each in scripts])
            scripts += [
                script._replace(progress=progress, worth=_FLANKING * self.value(enemy))
                for enemy, script in flanking_scripts(battle, unit, charge)
            ]
        return with_ground(battle, unit, self.value(unit), with_sweeps(self, unit, scripts))

    def foresee(self, unit: AlternatingUnit, charge: PossibleCharge) -> tuple[float, float] | None:
        """One more charger may win a melee, but a weak one only feeds the enemy's score."""
        target = charge.order.target
        assert isinstance(target, AlternatingUnit)
        if target.fleeing or self.chance_to_arrive(unit, charge) < _WORTH_FORECASTING:
            return None
        if not target.foes:
            is_plain = self.turns_left > 1 and not target.in_play
            return None if is_plain else self.clash(unit, target, charge.facing)
        return self._joining_melee(unit, target, [])

    def _joining_melee(
        self, unit: AlternatingUnit, target: AlternatingUnit, friends: list[AlternatingUnit]
    ) -> tuple[float, float]:
        """What a unit adds to each side's losses, if these friends charge its target too."""
        rounds, worths = ROUNDS[: self._rounds_left()], [0.0, 0.0]
        for sign, chargers in ((1, [*friends, unit]), (-1, friends)):
            for one, losses in melee_losses_with(self, target, chargers, rounds).items():
                worths[one.side is unit.side] += sign * self.points_lost(one, losses)
        return worths[0], worths[1]

    def planned_order(self, plan: ArmyPlan, move: Move) -> Order | None:
        """A second charge at one enemy is forecast in full, and called off if it does harm."""
        unit, target = move.unit, plan.script_of(move.unit).target
        friends = [each for each in self.battle.units if target and each.declared is target]
        if move.must_charge or not (move.declaring and friends):
            return None
        assert isinstance(unit, AlternatingUnit)
        assert isinstance(target, AlternatingUnit)
        won, lost = self._joining_melee(unit, target, friends)
        return Hold() if won < lost and not target.fleeing else None

    def change_formation(self, move: Move, order: Order, prey: AlternatingUnit) -> Order:
        return drawn_up(self, move, order, prey)

    # Melees

    def _rounds_left(self) -> int:
        return 2 * self.turns_left + 1 + (self.battle.active is self.battle.first)

    def clash(self, charger: AnyUnit, target: AnyUnit, facing: Facing) -> tuple[float, float]:
        won, lost = super().clash(charger, target, facing)
        share = _CROWDED if facing == "front" and facing in target.foes.values() else 1.0
        return won * share, lost * share

    def _charge_gain(self, charger: AnyUnit, target: AnyUnit, facing: Facing) -> float:
        won, lost = self.clash(charger, target, facing)
        return won - lost

    def _terms(self, charger: AnyUnit, target: AnyUnit, facing: Facing) -> MeleeTerms:
        terms = super()._terms(charger, target, facing)
        return terms._replace(rounds=ROUNDS[: self._rounds_left()])

    def toll(self, unit: AnyUnit, wounds: float, member: BlockMember | None = None) -> float:
        """A wound is worth more on a unit that has few left, for the points that it then yields."""
        assert isinstance(unit, AlternatingUnit)
        cost, known = super().toll(unit, wounds, member), self.appraise(unit)
        if member or not cost:
            return cost
        # Spoils are taken only in a melee.
        missed = bounty(self.battle, unit) - bounty(self.battle, unit, in_melee=False)
        return cost * (self.value(unit) - missed) / max(1.0, known.value - known.spoils)

    def pivots(self, options: Sequence[Option], unit: AlternatingUnit) -> list[float]:
        """It weighs only facing an enemy. The points of the compass come last."""
        enemies = [o.subject for o in options[1:] if not isinstance(o.subject, Heading)]
        worths = self._pivots_towards(enemies, unit) if enemies else [0.0]
        return worths + [-inf] * (len(options) - len(worths))

    def _pivots_towards(self, faced: list[AlternatingUnit], unit: AlternatingUnit) -> list[float]:
        """A Post-Combat Pivot turns a flank away from a charge, and may cost one of its own."""
        battle, here = self.battle, unit.shape
        ways = (away_from(enemy, unit) for enemy in faced)
        places = [here, *(_faced(here, way) for way in ways)]
        enemies = [(e.shape, self.value(e)) for e in battle.own(unit.side.other) if not e.fleeing]
        worths = [-_SIDE_ON * self.value(unit) * side_on_share(p, enemies) for p in places]
        if battle.active is unit.side:
            return [
                w - self._worst_enemy_charge(unit, p) for w, p in zip(worths, places, strict=True)
            ]
        # Its own turn is next, in which it could turn anyway, unless it charges or marches.
        for enemy in battle.own(unit.side.other):
            if charge_chance(battle, unit, here, enemy, enemy.shape)[0]:
                worths[0] = 1.0
        return worths

    def flight(self, unit: AlternatingUnit, charger: AlternatingUnit, inches: float) -> float:
        """It can flee only once, so any other enemy that reaches it then destroys it too."""
        battle, here = self.battle, unit.shape
        run = battle.flight_dice(unit, [charger]).mean
        dx, dy, _ = towards(charger.shape.x, charger.shape.y, here.x, here.y)
        end = here.moved(dx * run, dy * run)
        escapes = battle.on_table(end.moved(2 * dx, 2 * dy)) and not battle.is_too_few_to_flee(unit)
        caught = chance_of_reaching(battle.charge_range(charger).dice, inches + run - 1)
        safe = 1 - caught if escapes else 0.0
        for enemy in battle.own(charger.side):
            if (
                enemy.is_ready
                and (not enemy.move_used or enemy.declared is unit)
                and enemy is not charger
            ):
                safe *= 1 - charge_chance(battle, enemy, enemy.shape, unit, end)[0]
        return self.value(unit) * (1 - safe * (1 - _FLIGHT))

    def pursuit(
        self, unit: AlternatingUnit, quarry: AlternatingUnit, way: Point, others: int
    ) -> float:
        """A chase may catch little, and show its back to the rest of the enemy."""
        battle, here = self.battle, unit.shape
        inches = battle.flight_dice(unit).mean
        end = _faced(here.moved(way[0] * inches, way[1] * inches), way)
        doomed = is_emplaced(quarry) or battle.is_too_few_to_flee(quarry)
        caught = 0.0 if doomed else _CAUGHT[min(others, 2)]
        gain = caught * self.value(quarry) - self._dangerous_terrain_cost(unit, end)
        if battle.active is unit.side:
            return gain - _ENEMY_CHARGE * (
                self._worst_enemy_charge(unit, end) - self._worst_enemy_charge(unit, here)
            )
        return gain + self._best_next_charge(unit, end) - self._best_next_charge(unit, here)

    def overruns(self, options: Sequence[Option], unit: AlternatingUnit, way: Point) -> list[float]:
        """It may carry a unit into a new enemy, and into another's reach or out of it."""
        here, inches = unit.shape, self.battle.flight_dice(unit).mean
        gain = self.valuations[OVERRUN](self, options, unit=unit, way=way)[0]
        end = straight(self.battle, unit, here, way, inches, inf).shape
        gain -= _ENEMY_CHARGE * self._worst_enemy_charge(unit, end)
        # A unit that stays may pivot to face the worst.
        gain += _ENEMY_CHARGE * self._worst_enemy_charge(unit, here) / 2
        return [gain - self._dangerous_terrain_cost(unit, end), 0.0]

    # Places

    def _dangerous_terrain_cost(self, unit: AlternatingUnit, place: Shape) -> float:
        return self.value(unit) * dangerous_terrain_share(self.battle, unit, place)

    def _best_next_charge(self, unit: AlternatingUnit, place: Shape) -> float:
        """Its best charge of next turn, at an enemy that is fighting or Shaken."""
        battle, best = self.battle, 0.0
        for enemy in battle.own(unit.side.other) if battle.turn < battle.scenario.turns else ():
            if not enemy.is_ready:
                chance, facing = charge_chance(battle, unit, place, enemy, enemy.shape)
                best = max(best, chance and chance * self._charge_gain(unit, enemy, facing))
        return _OWN_CHARGE * best

    def _worst_enemy_charge(self, unit: AlternatingUnit, place: Shape) -> float:
        battle, worst = self.battle, 0.0
        for enemy in battle.own(unit.side.other):
            if enemy.is_ready:
                chance, facing = charge_chance(battle, enemy, enemy.shape, unit, place)
                worst = max(worst, chance and chance * self._charge_gain(enemy, unit, facing))
        return worst


def _points_to_yield(unit: AlternatingUnit) -> float:
    """The Victory Points that the enemy would gain by destroying it."""
    left = [member for member in unit.members if member.wounds]
    return sum([m.full_cost / (2 if is_decimated(m.wounds, m.full_wounds) else 1) for m in left])


def _faced(shape: Shape, way: Point) -> Shape:
    return shape.posed(shape.x, shape.y, *way) if isinstance(shape, Box) else shape
