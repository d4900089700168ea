"""What a player of Warhammer must know besides the odds: table quarters count at the end."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import product
from typing import ClassVar, cast

from warwright.combat.state import Side
from warwright.games.whfb6.ai import lapping
from warwright.games.whfb6.ai.charges import CHARGE_VALUATIONS
from warwright.games.whfb6.ai.deploying import place_in_lane
from warwright.games.whfb6.ai.machines import MACHINE_VALUATIONS, MachineEvaluator
from warwright.games.whfb6.ai.melee_tables import WarhammerTables
from warwright.games.whfb6.ai.scripts import WarhammerScriptWriter
from warwright.games.whfb6.ai.table import TABLE_VALUATIONS, TableEvaluator, next_to_declare
from warwright.games.whfb6.ai.wizards import WizardEvaluator
from warwright.games.whfb6.battle.army_books import PRAY
from warwright.games.whfb6.battle.state import (
    BONUS_POINTS,
    HOLDING_STRENGTH,
    holds_ground,
    strength,
)
from warwright.games.whfb6.battle.turn import MARGINS, PitchedBattle
from warwright.games.whfb6.combat.combatant import LANCE_FILES
from warwright.tabletop.ai.blocks import aims, one_use
from warwright.tabletop.ai.blocks.alternating import AlternatingEvaluator
from warwright.tabletop.ai.deploying import next_in_line
from warwright.tabletop.ai.evaluator import Valuations
from warwright.tabletop.ai.figures import Goal
from warwright.tabletop.ai.weights import tuned_weights
from warwright.tabletop.blocks.alternating.charging import NEXT_TO_DECLARE
from warwright.tabletop.blocks.alternating.movement import WAY_OUT
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.blocks.orders import NEXT_TO_MOVE
from warwright.tabletop.blocks.units import BlockMember
from warwright.tabletop.engine.decisions import Choice, Decision, Deploy, Move, Option
from warwright.tabletop.engine.deployment import NEXT_TO_DEPLOY
from warwright.tabletop.geometry.shapes import Point

_COUNTED = (1.7, 1.0, 0.3)
"""The share of a quarter's points that a player counts on, by the turns that are left."""
_INSIDE, _ON_THE_WAY = 0.3, 0.7
_CENTRE = 4
"""The most blocks that deploy before the machines."""
_MOST_LENT = 5
_USUAL_WIDTHS = (4, 5, 6, 8, 10)
_BLESSING, _FIRST_TURN = 0.15, 0.02
"""What the Blessing and the roll for first turn are worth, as shares of those who have them."""


def _pray(
    evaluator: AlternatingEvaluator, _: object, knights: Sequence[BlockMember]
) -> list[float]:
    army = sum(map(evaluator.value, evaluator.battle.own(knights[0].side)))
    return [_BLESSING * sum(each.cost * each.models for each in knights), _FIRST_TURN * army]


def _way_out(
    evaluator: WarhammerEvaluator, _: object, unit: object, member: BlockMember
) -> list[float]:
    return [0.5, float(evaluator.needs_shelter(member))]


def _movers(evaluator: WarhammerEvaluator, options: Sequence[Option], side: Side) -> list[float]:
    """Detachments and lone wizards wait to see where the line stands."""
    parents, units = evaluator.battle.parents, [option.subject for option in options]
    return [-2.0 * evaluator.is_sheltering(unit) - (unit.members[0] in parents) for unit in units]


def _deployers(evaluator: WarhammerEvaluator, options: Sequence[Option], side: Side) -> list[float]:
    """The General takes the middle, detachments follow their parent, and machines the foot."""
    battle, units = evaluator.battle, [option.subject[0] for option in options]
    usual = units[next_in_line(evaluator, units)]
    slowest = min(map(evaluator.speed, battle.own(side) + units))
    has_a_centre = len(battle.own(side)) >= _CENTRE or evaluator.speed(usual) > 1.6 * slowest
    return [
        4.0 * bool(battle.parent_of(unit))
        + 2 * (has_a_centre and battle.is_emplaced(unit))
        + 1.5 * (not battle.own(side) and unit.files and any(m.general for m in unit.members))
        + (unit is usual)
        for unit in units
    ]


class WarhammerEvaluator(WizardEvaluator, MachineEvaluator, TableEvaluator):
    battle: PitchedBattle
    valuations: ClassVar[Valuations] = {
        **AlternatingEvaluator.valuations,
        **CHARGE_VALUATIONS,
        **TABLE_VALUATIONS,
        **WizardEvaluator.valuations,
        **MACHINE_VALUATIONS,
        **cast(Valuations, aims.VALUATIONS),
        **cast(Valuations, one_use.VALUATIONS),
        **lapping.VALUATIONS,
        PRAY: _pray,
        WAY_OUT: _way_out,
    }
    refined: ClassVar[Valuations] = {
        NEXT_TO_DECLARE: next_to_declare,
        NEXT_TO_MOVE: _movers,
        NEXT_TO_DEPLOY: _deployers,
    }
    script_writer = WarhammerScriptWriter
    melee_tables = WarhammerTables
    weights = tuned_weights("warwright.games.whfb6.ai")
    # The second player has the last word on table quarters, and on who ends the battle fleeing.
    head_start = -1.0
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

    def best_place(self, deploy: Deploy) -> Point | None:
        """A character on his own goes with a unit, as in any game."""
        place = super().best_place(deploy)
        return place if place or deploy.unit.members[0].character else place_in_lane(self, deploy)

    def premium(self, member: BlockMember) -> float:
        """The General is worth victory points, and an army book's undead fall apart without him."""
        if not member.general:
            return 0.0
        army = self.battle.prepared.armies[member.side]
        bound = (each for each in army if "bound" in each.profile.words)
        return BONUS_POINTS + 0.3 * sum(each.cost * each.profile.regiment.models for each in bound)

    def led_share(self, unit: AlternatingUnit) -> float:
        general, share = self.battle.prepared.generals[unit.side], super().led_share(unit)
        own = max([profile.regiment.stats.ld for profile in unit.profiles])
        lent = general.profile.regiment.stats.ld - own if general else 0
        if "driven" in unit.members[0].profile.words:
            return share
        return float(share * min(max(lent, 0), _MOST_LENT))

    def goals(self, side: Side) -> Sequence[Goal]:
        """Late in the battle, each quarter: to hold it, or to keep the enemy from holding it."""
        battle, table = self.battle, self.battle.scenario
        goals, left = list(super().goals(side)), table.turns - battle.turn
        if left >= len(_COUNTED):
            return goals
        ours, theirs = (list(filter(holds_ground, battle.own(each))) for each in (side, side.other))
        contested = [battle.quarter(u.shape) for u in theirs if strength(u) >= HOLDING_STRENGTH]
        wide, deep, points = table.width / 4, table.depth / 4, _COUNTED[left] * BONUS_POINTS
        for east, north in product((False, True), repeat=2):
            able = [
                u for u in ours if (east, north) in contested or strength(u) >= HOLDING_STRENGTH
            ]
            x, y = wide * (1 + 2 * east), deep * (1 + 2 * north)
            goal = Goal(x, y, 0.0, dict.fromkeys(able, points), _ON_THE_WAY)
            goals.append(goal._replace(half_width=wide - _INSIDE, half_depth=deep - _INSIDE))
        return goals
