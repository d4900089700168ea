"""Setting up: units placed in turn in their zones."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import zip_longest
from math import ceil
from typing import Any, TypeAlias

from warwright.combat.state import Side
from warwright.core.errors import too_big
from warwright.dice.notation import D6
from warwright.tabletop.engine.decisions import AnyBody, Deploy
from warwright.tabletop.engine.state import Field
from warwright.tabletop.geometry.measure import within
from warwright.tabletop.geometry.shapes import Point, Shape
from warwright.tabletop.table.footprints import drawn_up

Formations: TypeAlias = Callable[[Any, float], Iterable[Shape]]
"""Draws a unit up about (0, 0), facing one way along y, in each formation that it may try."""

_ELBOW_ROOM = (0.8, 0.05)
"""Units stand this far apart, or failing that as close as they can."""


def roll_off(field: Field[Any], name: str) -> Side:
    """The side that rolls higher on a D6, with ties rolled again."""
    while True:
        south, north = (field.roller.throw(f"{name}, {side.name}", D6) for side in field.sides)
        if south != north:
            return field.sides[north > south]


def deploy(field: Field[Any], bodies: Sequence[AnyBody]) -> None:
    """One unit each in turn, after a roll-off."""
    first = roll_off(field, "deployment")
    field.tell("roll", "{} deploys first.", first.name)
    deploy_in_turn(field, first, [[body] for body in bodies], _formations)


def deploy_in_turn(
    field: Field[Any], first: Side, drops: Sequence[Sequence[AnyBody]], formations: Formations
) -> Side:
    """One drop each in turn, the largest first while there is most room. Returns who ends first."""
    ordered = [sorted(drop, key=_area, reverse=True) for drop in drops]
    ordered.sort(key=lambda drop: _area(drop[0]), reverse=True)
    queues = [[drop for drop in ordered if drop[0].side is side] for side in (first, first.other)]
    waiting = [[body for drop in queue for body in drop] for queue in queues]
    for pair in zip_longest(*queues, fillvalue=()):
        for drop, rest in zip(pair, waiting, strict=True):
            for body in drop:
                del rest[0]
                wish = field.players[body.side].deploy(Deploy(body.side, body, rest[:]))
                field.place(body, _nearest_place(field, body, wish, formations))
                field.tell("deploy", "{} deploys.", body, unit=body)
    return first if len(queues[0]) <= len(queues[1]) else first.other


def _area(body: AnyBody) -> float:
    return sum(member.models * member.base[0] * member.base[1] for member in body.members)


def _nearest_place(field: Field[Any], body: AnyBody, wish: Point, formations: Formations) -> Shape:
    table, ahead = field.scenario, field.forwards(body.side)
    for shape in formations(body, ahead):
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


def _formations(body: AnyBody, ahead: float) -> Iterator[Shape]:
    """Its own, or one wide enough to fit the depth of the zone."""
    for files in dict.fromkeys(ceil(body.files * share) for share in (1, 1.25, 1.5, 2, 3, 5)):
        shape, body.owners = drawn_up(body, files, (0, 0), (0, ahead))
        body.files = files
        yield shape


def _outwards(wish: float, low: float, high: float) -> list[float]:
    start = min(max(wish, low), high)
    steps = range(1, ceil(high - low) + 1)
    others = (start + sign * step for step in steps for sign in (1, -1))
    return [start, *(n for n in others if low <= n <= high)]
