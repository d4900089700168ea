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
from warwright.games.t9a.ai.charges import (
    charge_chance,
    dangerous_terrain_share,
    denies_rank_score,
    melee_losses_with,
    side_on_share,
)
from warwright.games.t9a.ai.choices import VALUATIONS
from warwright.games.t9a.ai.machines import firing_position, is_emplaced, machine_order
from warwright.games.t9a.ai.magic import NinthAgeMagicEvaluator
from warwright.games.t9a.ai.melee_tables import NinthAgeTables
from warwright.games.t9a.ai.objectives import (
    bounty,
    objective_order,
)
from warwright.games.t9a.ai.sweeping import sweeps
from warwright.games.t9a.battle.movement.headings import Heading
from warwright.games.t9a.battle.movement.reforms import PIVOT
from warwright.games.t9a.battle.movement.sweeping import SWEEP
from warwright.tabletop.ai.blocks.forecasts import Losses, MeleeTerms
from warwright.tabletop.ai.evaluator import Valuations
from warwright.tabletop.ai.weights import tuned_weights
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.blocks.fleeing import away_from
from warwright.tabletop.blocks.units import BlockMember
from warwright.tabletop.engine.decisions import Choice, Deploy, Move, Option
from warwright.tabletop.engine.orders import Order
from warwright.tabletop.geometry.shapes import Box, Point, Shape, towards
from warwright.tabletop.table.units import AnyUnit

_ROUNDS = (1.0, 1.0, 2.0)
_RANKS = 3
"""The rank score that a block is taken to lose in a forest or water."""
_CROWDED = 0.25
"""The share of its worth that a charge keeps if a friend is already fighting that front."""
_OWN_CHARGE, _ENEMY_CHARGE = 0.1, 0.45
"""The weights of a charge in the next turn: by the unit itself, and by an enemy against it."""
_CAUGHT = (0.56, 0.16, 0.08)
"""What the first pursuer and each further one adds to the chance of a catch, on 2D6 each."""
_FLIGHT, _FAILED_CHARGE = 0.6, 0.05
"""The shares of its value that a unit loses by getting away, and by failing a charge."""
_IN_REACH, _NO_RANKS, _SIDE_ON = 0.12, 0.08, 0.5
"""The shares that it loses within charge range, in a forest or water, and side on to the enemy."""
_IMPATIENT_TURN, _BAIT = 3, 0.3
"""From this turn an army that is not ahead invites charges, and gains this share for doing so."""
_NEAR = 20


class NinthAgeEvaluator(NinthAgeMagicEvaluator):
    valuations: ClassVar[Valuations] = {
        **NinthAgeMagicEvaluator.valuations,
        **VALUATIONS,
        SWEEP: sweeps,
        PIVOT: lambda evaluator, options, unit: evaluator.pivots(options, unit),
    }
    melee_tables = NinthAgeTables
    weights = tuned_weights("warwright.games.t9a.ai")
    # The first to march is the first within charge range, and the second has the last word.
    head_start = -1.0

    def premium(self, member: BlockMember) -> float:
        """An army misses its General, and the dead fall apart without the Gates."""
        words, prepared = member.profile.words, self.battle.prepared
        premium = 0.05 * prepared.size if "general" in words else 0.0
        if "gates" not in words:
            return premium
        dead = (each for each in prepared.armies[member.side] if "ashes" in each.profile.words)
        return premium + 0.3 * sum(each.cost * each.profile.regiment.models for each in dead)

    def value(self, unit: AnyUnit) -> float:
        """Without a General's premium, which would make a player keener to send him forward."""
        known = self.appraise(unit)
        return known.value - known.premium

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
        return objective_order(self.battle, move)

    def speed(self, unit: AnyUnit) -> float:
        """Nobody fears an Emplacement's charge. At deployment, 0 would make the rest seem fast."""
        return 0.0 if self.battle.turn and is_emplaced(unit) else super().speed(unit)

    # Melees

    def clash(self, charger: AnyUnit, target: AnyUnit, facing: Facing) -> tuple[float, float]:
        if (charger, target) in self.chances and not target.fleeing:
            assert isinstance(charger, AlternatingUnit)
            assert isinstance(target, AlternatingUnit)
            friends = [unit for unit in self.battle.units if unit.declared is target]
            if friends or target.foes:
                return self._joining_melee(charger, target, friends)
        won, lost = super().clash(charger, target, facing)
        crowded = facing == "front" and facing in target.foes.values()
        share = _CROWDED if crowded and target not in self.landings else 1.0
        return won * share, lost * share

    def _joining_melee(
        self, unit: AlternatingUnit, target: AlternatingUnit, friends: list[AlternatingUnit]
    ) -> tuple[float, float]:
        """The difference that one more charger makes to a melee. A weak one may make it worse."""
        rounds, chance = self._terms(unit, target, "front").rounds, self.chances[unit, target]
        worths = [0.0, 0.0]
        for sign, chargers in ((chance, [*friends, unit]), (-chance, friends)):
            for one, losses in melee_losses_with(self, target, chargers, rounds).items():
                worths[one.side is unit.side] += sign * self.points_lost(one, losses)
        return worths[0], worths[1]

    def _charge_gain(self, charger: AnyUnit, target: AnyUnit, facing: Facing) -> float:
        """The net worth of a charge that arrives, ignoring any charge that is being declared."""
        chances, self.chances = self.chances, {}
        won, lost = self.clash(charger, target, facing)
        self.chances = chances
        return won - lost

    def _terms(self, charger: AnyUnit, target: AnyUnit, facing: Facing) -> MeleeTerms:
        battle = self.battle
        left = 2 * (battle.scenario.turns - battle.turn) + 1 + (battle.active is battle.first)
        landing = self.landings.get(target, target.shape)
        edge = _RANKS * (
            denies_rank_score(battle, target.shape) - denies_rank_score(battle, landing)
        )
        return super()._terms(charger, target, facing)._replace(rounds=_ROUNDS[:left], edge=edge)

    def points_lost(self, unit: AnyUnit, losses: Losses) -> float:
        falls = min(1.0, 0.7 * losses.breaks + losses.share**3)
        return super().points_lost(unit, losses) + falls * self._spoils(unit)

    def _spoils(self, unit: AnyUnit) -> float:
        assert isinstance(unit, AlternatingUnit)
        return bounty(self.battle, unit)

    def volley(self, shooter: AnyUnit, target: AnyUnit, distance: float, moved: bool) -> float:
        worth = super().volley(shooter, target, distance, moved)
        if worth and (self.battle.objectives.flags or self.battle.objectives.hunted):
            assert isinstance(target, AlternatingUnit)
            worth *= 1 + bounty(self.battle, target, in_melee=False) / max(1.0, self.value(target))
        return worth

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
        stake = self.appraise(unit).value + self._spoils(unit)
        return stake * (1 - safe * (1 - _FLIGHT))

    def pursuit(
        self, unit: AlternatingUnit, quarry: AlternatingUnit, way: Point, others: int
    ) -> float:
        """A chase may catch little, and show its back to the rest of the enemy."""
        battle, here = self.battle, unit.shape
        inches = battle.flight_dice(unit).mean
        end = _faced(here.moved(way[0] * inches, way[1] * inches), way)
        doomed = is_emplaced(quarry) or battle.is_too_few_to_flee(quarry)
        caught = 0.0 if doomed else _CAUGHT[min(others, 2)]
        gain = caught * (
            self.appraise(quarry).value + self._spoils(quarry)
        ) - self._dangerous_terrain_cost(unit, end)
        if battle.active is unit.side:
            return gain - _ENEMY_CHARGE * (
                self._worst_enemy_charge(unit, end) - self._worst_enemy_charge(unit, here)
            )
        return gain + self._best_next_charge(unit, end) - self._best_next_charge(unit, here)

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

    def _worst_enemy_charge(
        self, unit: AlternatingUnit, place: Shape, fighting: AlternatingUnit | None = None
    ) -> float:
        """The worst charge at a unit there. One that is `fighting` has its front covered."""
        battle, worst = self.battle, 0.0
        for enemy in battle.own(unit.side.other):
            if enemy.is_ready and enemy is not fighting:
                chance, facing = charge_chance(battle, enemy, enemy.shape, unit, place)
                if chance:
                    chance *= 0.3 if any(h.declared is enemy for h in battle.units) else 1
                    gain = self._charge_gain(enemy, unit, facing)
                    if fighting and facing == "front":
                        gain = max(gain, 0) + _CROWDED * self.value(enemy)
                    worst = max(worst, chance * gain)
        return worst


def _faced(shape: Shape, way: Point) -> Shape:
    return shape.posed(shape.x, shape.y, *way) if isinstance(shape, Box) else shape
