"""Where in its zone a unit deploys."""

from __future__ import annotations

from math import inf, sqrt
from typing import Any

from warwright.tabletop.ai.routes import BERTH, FAR_SHOOTER, LOOK_AHEAD
from warwright.tabletop.engine.decisions import AnyBody
from warwright.tabletop.engine.state import Field
from warwright.tabletop.geometry.shapes import Point, Shape


def open_lane(field: Field[Any], body: AnyBody, wish: float) -> Point:
    """Where to deploy: at the front, as near an x as leaves the unit room and a way on."""
    table, ahead = field.scenario, field.forwards(body.side)
    width = body.members[0].base[0]
    half = body.files * width / 2 or sqrt(body.models / 2) * (width + BERTH)
    front = table.deployment if ahead > 0 else table.depth - table.deployment
    friends = [other.shape for other in field.own(body.side)]
    bars = [
        piece.shape
        for piece in field.pieces
        if 0 < (piece.shape.y - front) * ahead < LOOK_AHEAD - 4
        and (field.slowing(body, piece) > 2 or piece.kind.blocks_sight)
        and (piece.kind.going != "open" or field.judge.reach(body) > FAR_SHOOTER)
    ]

    def cost(x: float) -> float:
        def shared(its: Shape, berth: float) -> float:
            return max(0.0, half + berth + its.extent(1, 0) - abs(its.x - x))

        crowding = sum([shared(its, 1) for its in friends])
        return abs(x - wish) + 30 * crowding + 3 * sum([min(3, shared(its, 0.3)) for its in bars])

    places = [half + n for n in range(max(1, int(table.width - 2 * half) + 1))]
    best = inf, wish
    for x in sorted(places, key=lambda x: abs(x - wish)):
        if abs(x - wish) > best[0]:
            break
        best = min(best, (cost(x), x))
    return best[1], table.depth / 2
