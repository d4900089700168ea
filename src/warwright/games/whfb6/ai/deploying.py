"""Where a Warhammer unit deploys: with room to wheel, open ground ahead, and a foe that suits."""

from __future__ import annotations

from math import inf, sqrt

import numpy as np

from warwright.tabletop.ai.blocks.alternating import AlternatingEvaluator
from warwright.tabletop.ai.deploying import edge_over
from warwright.tabletop.ai.planning.bearings import Array
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.engine.decisions import Deploy
from warwright.tabletop.geometry.shapes import Point, Shape
from warwright.tabletop.table.terrain import Piece
from warwright.tabletop.table.units import AnyUnit

# Every cost is in the inches that a block of foot would go out of its way to be spared it.
_LEAST_ROOM, _WHEELING_ROOM = 0.85, 1.8
_USABLE = 0.8
"""The share of the table's width that a line may expect to fill."""
_LANE = 24.0
"""The inches ahead in which terrain matters."""
_CLOSED, _DIFFICULT, _OBSTACLE, _BLIND = 15.0, 11.0, 6.0, 14.0
_IN_THE_WAY = 2.5
"""The inches of a unit's front that a piece must bar to cost all that."""
_MATCHING, _FACING = 8.0, 14.0
"""What it is worth to face an enemy that it would destroy, and the inches within which it does."""
_ON_THE_WING = 0.35
"""How much a fast unit or a shooter cares to be near the middle."""
_ON_FOOT = 12


def place_in_lane(evaluator: AlternatingEvaluator, deploy: Deploy) -> Point:
    battle, unit = evaluator.battle, deploy.unit
    assert isinstance(unit, AlternatingUnit)
    table, outline, half = battle.scenario, evaluator.outline(unit), front_width(unit) / 2
    places = np.arange(half, max(table.width - half, half + 0.1), 0.5)
    placed = [each for each in battle.own(unit.side) if not each.members[0].character]
    army = [*placed, unit, *(each for each in deploy.waiting if not each.members[0].character)]
    spare = (_USABLE * table.width - sum(map(front_width, army))) / len(army)
    room = min(max(spare, _LEAST_ROOM), _WHEELING_ROOM)

    def overlap(its: Shape) -> Array:
        inches: Array = half + its.extent(1, 0) - np.abs(places - its.x)
        return inches

    shoots = outline.reach > outline.charge
    pull = _ON_THE_WING if shoots or outline.charge > _ON_FOOT else 1.0
    middle = (table.width / 2 + sum([each.shape.x for each in placed])) / (1 + len(placed))
    costs = np.abs(places - middle) * (pull + 4 * evaluator.led_share(unit))
    for friend in placed:
        crowded = overlap(friend.shape)
        costs += 100 * (crowded > -_LEAST_ROOM) + 10 * (crowded > -room)
    for piece in battle.pieces:
        if cost := _cost_of(evaluator, unit, piece, shoots=shoots):
            costs += cost * np.clip((overlap(piece.shape) + 0.5) / _IN_THE_WAY, 0, 1)
    for enemy in evaluator.fighters(unit.side.other):
        facing = np.maximum(0.0, 1 - np.abs(places - enemy.shape.x) / _FACING)
        costs -= _MATCHING * edge_over(evaluator, outline, enemy) * facing
    return float(places[costs.round(3).argmin()]), table.depth / 2


def _cost_of(
    evaluator: AlternatingEvaluator, unit: AlternatingUnit, piece: Piece, *, shoots: bool
) -> float:
    """Of having it straight ahead. The nearer it is, the harder it is to get round."""
    battle, kind = evaluator.battle, piece.kind
    table = battle.scenario
    out = piece.shape.y if battle.forwards(unit.side) > 0 else table.depth - piece.shape.y
    if not 0 < (ahead := out - table.deployment) < _LANE:
        return 0.0
    if shoots:
        cost = _BLIND * kind.blocks_sight
    elif kind.going == "open" or "flies" in unit.exposed.profile.words:
        cost = 0.0
    elif (slowing := battle.slowing(unit, piece)) == inf:
        cost = _CLOSED
    else:
        cost = (_OBSTACLE if kind.obstacle else _DIFFICULT) * (slowing > 1)
    return cost * min(1.0, 2 * (1 - ahead / _LANE))


def front_width(unit: AnyUnit) -> float:
    """Individual bases stand about twice as wide as deep, with gaps between them."""
    width = unit.members[0].base[0]
    return float(unit.files * width or sqrt(2 * unit.models) * (width + 0.4))
