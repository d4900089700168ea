"""How wide a block should stand: more files bring more blows, and more ranks hold it steady."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import hypot

from warwright.combat.ranks import Block
from warwright.games.t9a.battle.movement.reforms import STAY, Formation
from warwright.games.t9a.combat.combatant import PROPER_RANK, SOLID_RANKS
from warwright.tabletop.ai.blocks.aims import RESULT_POINT
from warwright.tabletop.ai.blocks.alternating import AlternatingEvaluator
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.engine.decisions import Move, Option
from warwright.tabletop.engine.orders import Advance, Hold, Order, Reform
from warwright.tabletop.geometry.measure import rough_gap
from warwright.tabletop.geometry.shapes import Box

_MOST_RANK_SCORE = 4
_STEADY, _SOLID = 0.12, 0.05
"""The shares of its value that each saves a unit that loses the round."""
_SWING = 6.0
"""The range of results over which a round goes from surely lost to surely won."""
_TURNING = 1000.0
_LEAST_GAIN, _WORTH_A_MOVE = 2.0, 15.0
"""The points that a round must gain from a reform: in a melee, and before one."""
_HANDY, _UNWIELDY = 6.0, 10.0
"""The inches of front that a block handles well, and the points that each further one costs."""
_SOON = 16
"""The inches within which a block draws up for the enemy that it expects to fight."""


class _Party:
    """One side of the round that is being weighed."""

    def __init__(
        self,
        evaluator: AlternatingEvaluator,
        unit: AlternatingUnit,
        files: int,
        foe: AlternatingUnit,
    ) -> None:
        self.unit, self.troops = unit, unit.exposed.profile.own
        self.block = Block(files or unit.models, self.troops.regiment.place)
        self.height = self.troops.regiment.stats.height
        forecaster = evaluator.forecaster
        usual = forecaster.attack_cache.usual_files((self.troops,)) or 1
        strikes = forecaster.tables.strikes(self.troops, usual, foe.exposed.profile.own, 0)
        depth = unit.models / self.block.files
        self.by_a_file = sum([each.wounds(depth) for each in strikes]) / usual
        self.wound_worth = evaluator.wound_worth(unit.exposed)
        self.at_stake = evaluator.value(unit) * ("unstable" not in self.troops.words)

    def blows(self, foe: _Party) -> float:
        touching: int = self.block.in_contact(self.unit.models, foe.block.frontage(foe.unit.models))
        return touching * self.by_a_file

    def ranks(self, wounds: float) -> int:
        """Its Proper Ranks once it has lost so many Health Points."""
        if "no ranks" in self.troops.words:
            return 0
        models = self.unit.models - round(wounds / self.troops.wounds_each)
        return int(self.block.ranks(max(0, models), PROPER_RANK[self.height]))

    def nerve(self, ranks: int, enemy_ranks: int) -> float:
        """What its formation saves it if it loses."""
        is_solid = ranks >= SOLID_RANKS[self.height]
        return self.at_stake * (ranks > enemy_ranks) * (_STEADY + _SOLID * is_solid)


def round_worth(
    evaluator: AlternatingEvaluator, unit: AlternatingUnit, files: int, foe: AlternatingUnit
) -> float:
    """What a round to the front brings a unit of so many files, in points."""
    ours, theirs = _Party(evaluator, unit, files, foe), _Party(evaluator, foe, foe.files, unit)
    dealt, taken = ours.blows(theirs), theirs.blows(ours)
    margin = dealt - taken + min(ours.ranks(0), _MOST_RANK_SCORE)
    margin -= min(theirs.ranks(0), _MOST_RANK_SCORE)
    wins = min(max(0.5 + margin / _SWING, 0.0), 1.0)
    own_ranks, enemy_ranks = ours.ranks(taken), theirs.ranks(dealt)
    worth = dealt * theirs.wound_worth - taken * ours.wound_worth + RESULT_POINT * margin
    worth += (1 - wins) * ours.nerve(own_ranks, enemy_ranks)
    return worth - wins * theirs.nerve(enemy_ranks, own_ranks)


def combat_reforms(
    evaluator: AlternatingEvaluator,
    options: Sequence[Option],
    unit: AlternatingUnit,
    foe: AlternatingUnit,
    reforms: Mapping[str, Formation],
) -> list[float]:
    staying = round_worth(evaluator, unit, unit.files, foe)
    staying += _LEAST_GAIN if unit.foes[foe] == "front" else -_TURNING
    return [
        staying
        if o.subject == STAY
        else round_worth(evaluator, unit, reforms[o.subject].files, foe)
        for o in options
    ]


def drawn_up(
    evaluator: AlternatingEvaluator, move: Move, order: Order, foe: AlternatingUnit
) -> Order:
    """A block first takes the width that suits its next fight, if that costs it no ground."""
    unit, here = move.unit, move.unit.shape
    assert isinstance(unit, AlternatingUnit)
    if not (move.formations and isinstance(here, Box)) or evaluator.reach(unit) or foe.fleeing:
        return order
    limits = evaluator.battle.move_limits(unit)
    if not limits.nimble:
        waits = isinstance(order, Hold)
        if isinstance(order, Advance) and not order.face:
            waits = hypot(order.to[0] - here.x, order.to[1] - here.y) <= limits.reformed
        if not waits or foe.foes or rough_gap(here, foe.shape) > _SOON:
            return order

    def worth(files: int) -> float:
        unwieldy = max(0.0, unit.block_size(files)[0] - _HANDY)
        return round_worth(evaluator, unit, files, foe) - _UNWIELDY * unwieldy

    best = max(move.formations, key=worth)
    is_better = worth(best) > worth(unit.files) + _WORTH_A_MOVE
    return Reform(best, here.point(0, _SOON)) if is_better else order
