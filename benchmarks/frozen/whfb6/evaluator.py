"""What a player of Warhammer must know besides the odds: table quarters count at the end."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import ClassVar, cast

from benchmarks.frozen.tabletop.blocks import aims, one_use
from benchmarks.frozen.tabletop.blocks.alternating import AlternatingEvaluator
from benchmarks.frozen.tabletop.evaluator import Valuations
from benchmarks.frozen.whfb6 import lapping
from benchmarks.frozen.whfb6.machines import MACHINE_VALUATIONS, MachineEvaluator
from benchmarks.frozen.whfb6.magic import MagicEvaluator
from benchmarks.frozen.whfb6.melee_tables import WarhammerTables
from benchmarks.frozen.whfb6.table import TABLE_VALUATIONS, TableEvaluator
from warwright.games.whfb6.battle.army_books import PRAY
from warwright.games.whfb6.battle.state import (
    BONUS_POINTS,
    HOLDING_STRENGTH,
    holds_ground,
    strength,
)
from warwright.games.whfb6.battle.turn import MARGINS, PitchedBattle
from warwright.games.whfb6.combat.combatant import LANCE_FILES
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.blocks.units import BlockMember
from warwright.tabletop.engine.decisions import Choice, Decision, Move
from warwright.tabletop.geometry.shapes import Point, Shape
from warwright.tabletop.table.units import AnyUnit

_COUNTED = (0.8, 0.3)
"""The share of a quarter's points that a player counts on, by the turns that are left."""
_INSIDE = 3
_USUAL_WIDTHS = (4, 5, 6, 8, 10)
_BLESSING, _FIRST_TURN = 0.15, 0.02
"""What the Blessing and the roll for first turn are worth, as shares of those who have them."""


def _pray(
    evaluator: AlternatingEvaluator, _: object, knights: Sequence[BlockMember]
) -> list[float]:
    army = sum(map(evaluator.value, evaluator.battle.own(knights[0].side)))
    return [_BLESSING * sum(each.cost * each.models for each in knights), _FIRST_TURN * army]


class WarhammerEvaluator(MagicEvaluator, MachineEvaluator, TableEvaluator):
    battle: PitchedBattle
    valuations: ClassVar[Valuations] = {
        **AlternatingEvaluator.valuations,
        **TABLE_VALUATIONS,
        **MagicEvaluator.valuations,
        **MACHINE_VALUATIONS,
        **cast(Valuations, aims.VALUATIONS),
        **cast(Valuations, one_use.VALUATIONS),
        **lapping.VALUATIONS,
        PRAY: _pray,
    }
    melee_tables = WarhammerTables
    winning_lead = min(MARGINS)

    def consider(self, decision: Decision, choose: Callable[[Choice], int]) -> Decision:
        decision = super().consider(decision, choose)
        if isinstance(decision, Move) and decision.formations:
            usual = [files for files in _USUAL_WIDTHS if files in decision.formations]
            if isinstance(unit := decision.unit, AlternatingUnit) and unit.files == LANCE_FILES:
                # A lance would lose its blows and its ranks by widening.
                usual = [] if "lance" in unit.members[0].profile.words else usual
            return decision._replace(formations=usual)
        return decision

    def premium(self, member: BlockMember) -> float:
        """The General is worth victory points, and an army book's undead fall apart without him."""
        if not member.general:
            return 0.0
        army = self.battle.prepared.armies[member.side]
        bound = (each for each in army if "bound" in each.profile.words)
        return BONUS_POINTS + 0.3 * sum(each.cost * each.profile.regiment.models for each in bound)

    def prize(self, unit: AnyUnit, place: Shape) -> float:
        battle, left = self.battle, self.battle.scenario.turns - self.battle.turn
        prize = super().prize(unit, place)
        if left >= len(_COUNTED):
            return prize
        assert isinstance(unit, AlternatingUnit)
        quarter = battle.quarter(place)
        there = [h for h in battle.units if holds_ground(h) and battle.quarter(h.shape) == quarter]
        if any(other.side is unit.side and other is not unit for other in there):
            return prize
        denies = any(other.side is not unit.side for other in there)
        counts = denies or strength(unit) >= HOLDING_STRENGTH
        return prize + _COUNTED[left] * BONUS_POINTS if counts else prize

    def goals(self, unit: AnyUnit) -> Sequence[Point]:
        """Late in the battle, the nearest places over the table's middle lines."""
        table, x, y = self.battle.scenario, unit.shape.x, unit.shape.y
        if table.turns - self.battle.turn >= len(_COUNTED):
            return super().goals(unit)
        across, along = table.width / 2, table.depth / 2
        over = [
            (across + (_INSIDE if x < across else -_INSIDE), y),
            (x, along + (_INSIDE if y < along else -_INSIDE)),
        ]
        near = [(u, v) for u, v in over if abs(u - x) + abs(v - y) < 2 * self.speed(unit)]
        return [*super().goals(unit), *near]
