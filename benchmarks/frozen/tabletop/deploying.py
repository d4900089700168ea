"""Where in its zone a unit deploys."""

from __future__ import annotations

from math import inf, sqrt

from benchmarks.frozen.tabletop.evaluator import Evaluator
from benchmarks.frozen.tabletop.routes import CLEARANCE, FAR_SHOOTER, LOOK_AHEAD
from warwright.tabletop.geometry.shapes import Point, Shape
from warwright.tabletop.table.units import AnyUnit


def open_lane(evaluator: Evaluator, unit: AnyUnit, wish: float) -> Point:
    """Where to deploy: at the front, as near an x as leaves the unit room and a way on."""
    battle = evaluator.battle
    scenario, ahead = battle.scenario, battle.forwards(unit.side)
    width = unit.members[0].base[0]
    half = unit.files * width / 2 or sqrt(unit.models / 2) * (width + CLEARANCE)
    front = scenario.deployment if ahead > 0 else scenario.depth - scenario.deployment
    friends = [other.shape for other in battle.own(unit.side)]
    bars = [
        piece.shape
        for piece in battle.pieces
        if 0 < (piece.shape.y - front) * ahead < LOOK_AHEAD - 4
        and (battle.slowing(unit, piece) > 2 or piece.kind.blocks_sight)
        and (piece.kind.going != "open" or evaluator.reach(unit) > FAR_SHOOTER)
    ]

    def cost(x: float) -> float:
        def shared(its: Shape, clearance: float) -> float:
            return max(0.0, half + clearance + its.extent(1, 0) - abs(its.x - x))

        crowding = sum([shared(its, 1) for its in friends])
        return abs(x - wish) + 30 * crowding + 3 * sum([min(3, shared(its, 0.3)) for its in bars])

    places = [half + n for n in range(max(1, int(scenario.width - 2 * half) + 1))]
    best = inf, wish
    for x in sorted(places, key=lambda x: abs(x - wish)):
        if abs(x - wish) > best[0]:
            break
        best = min(best, (cost(x), x))
    return best[1], scenario.depth / 2
