"""Setting up: units placed in turn in their zones."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import zip_longest
from math import ceil
from typing import Any

from warwright.combat.state import Side
from warwright.core.errors import too_big
from warwright.dice.notation import D6
from warwright.tabletop.decisions import AnyBody, Deploy
from warwright.tabletop.field import Field
from warwright.tabletop.footprints import drawn_up
from warwright.tabletop.measure import within
from warwright.tabletop.shapes import Point, Shape

_ELBOW_ROOM = (0.8, 0.05)
"""Units stand this far apart, or failing that as close as they can."""


def roll_off(field: Field[Any], name: str) -> Side:
    """The side that rolls higher on a D6, with ties rolled again."""
    while True:
        south, north = (field.roller.throw(f"{name}, {side.name}", D6) for side in field.sides)
        if south != north:
            return field.sides[north > south]


def deploy(field: Field[Any], bodies: Sequence[AnyBody]) -> None:
    """The largest footprints go first, while there is most room."""
    first = roll_off(field, "deployment")
    field.tell("roll", "{} deploys first.", first.name)
    queues = [
        sorted((b for b in bodies if b.side is side), key=_area, reverse=True)
        for side in (first, first.other)
    ]
    for number, pair in enumerate(zip_longest(*queues), 1):
        for body, queue in zip(pair, queues, strict=True):
            if body:
                wish = field.players[body.side].deploy(Deploy(body.side, body, queue[number:]))
                field.place(body, _nearest_place(field, body, wish))
                field.tell("deploy", "{} deploys.", body, unit=body)


def _area(body: AnyBody) -> float:
    return sum(member.models * member.base[0] * member.base[1] for member in body.members)


def _nearest_place(field: Field[Any], body: AnyBody, wish: Point) -> Shape:
    table, ahead = field.scenario, field.forwards(body.side)
    for files in _formations(body):
        shape, body.owners = drawn_up(body, files, (0, 0), (0, ahead))
        body.files = files
        left, right = shape.extent(-1, 0), table.width - shape.extent(1, 0)
        back, front = shape.extent(0, -ahead), table.deployment - shape.extent(0, ahead)
        if left > right or back > front + 1e-9:
            continue
        depth = wish[1] if ahead > 0 else table.depth - wish[1]
        xs, depths = _outwards(wish[0], left, right), _outwards(depth, back, front)
        for room in _ELBOW_ROOM:
            for out in depths:
                y = out if ahead > 0 else table.depth - out
                for x in xs:
                    place = shape.moved(x, y)
                    crowded = any(within(place, other.shape, room) for other in field.bodies)
                    if not crowded and field.is_free(body, place):
                        return place
    cause = f"there is no room for {body} in its deployment zone"
    raise too_big(table.place, cause, "Use a scenario with a larger table or deeper zones.")


def _formations(body: AnyBody) -> list[int]:
    """Its own, or one wide enough to fit the depth of the zone."""
    wider = (ceil(body.files * share) for share in (1, 1.25, 1.5, 2, 3, 5))
    return list(dict.fromkeys(wider))


def _outwards(wish: float, low: float, high: float) -> list[float]:
    start = min(max(wish, low), high)
    steps = range(1, ceil(high - low) + 1)
    others = (start + sign * step for step in steps for sign in (1, -1))
    return [start, *(n for n in others if low <= n <= high)]
