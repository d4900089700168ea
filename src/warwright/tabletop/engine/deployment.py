"""Setting up: units placed in turn in their zones."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, product, zip_longest
from math import ceil
from typing import Any, TypeAlias

from warwright.combat.state import Side
from warwright.core.errors import too_big
from warwright.dice.notation import D6
from warwright.tabletop.engine.decisions import Arrive, Deploy, Question
from warwright.tabletop.engine.state import BattleState
from warwright.tabletop.geometry.measure import within
from warwright.tabletop.geometry.shapes import Point, Shape
from warwright.tabletop.table.footprints import formation_at
from warwright.tabletop.table.units import AnyUnit

Formations: TypeAlias = Callable[[Any, float], Iterable[Shape]]
"""Draws a unit up about (0, 0), facing one way along y, in each formation that it may try."""

NEXT_TO_DEPLOY = Question("next to deploy", "What is set up next?", "routine")

_SCOUTING_STEP = 3
"""The inches between the places that scouts are offered."""
_ELBOW_ROOM = (0.8, 0.05)
"""Units stand this far apart, or failing that as close as they can."""


def roll_off(battle: BattleState[Any], name: str) -> Side:
    """The side that rolls higher on a D6, with ties rolled again."""
    while True:
        south, north = (battle.roller.throw(f"{name}, {side.name}", D6) for side in battle.sides)
        if south != north:
            return battle.sides[north > south]


def deploy(battle: BattleState[Any], units: Sequence[AnyUnit]) -> None:
    """One unit each in turn, after a roll-off."""
    first = roll_off(battle, "deployment")
    battle.emit("roll", "{} deploys first.", first.name)
    deploy_in_turn(battle, first, [[unit] for unit in units], _formations)


def deploy_scouts(
    battle: BattleState[Any], scouts: Sequence[AnyUnit], allowed: Callable[[Any, Shape], bool]
) -> None:
    """Each goes to a place that is `allowed`, or else to its own zone. Rivals take turns."""
    queues = [[unit for unit in scouts if unit.side is side] for side in battle.sides]
    if all(queues) and roll_off(battle, "scouts") is not battle.sides[0]:
        queues.reverse()
    for unit in filter(None, chain.from_iterable(zip_longest(*queues))):
        shape = next(_formations(unit, battle.forwards(unit.side)))
        width, depth = int(battle.scenario.width), int(battle.scenario.depth)
        spots = product(*(range(_SCOUTING_STEP, most, _SCOUTING_STEP) for most in (width, depth)))
        places = [shape.moved(x, y) for x, y in spots]
        places = [p for p in places if battle.is_free(unit, p) and allowed(unit, p)]
        chosen = battle.ask(Arrive(unit.side, unit, places)) if places else None
        if chosen is None:
            wish = battle.ask(Deploy(unit.side, unit, ()))
            battle.place(unit, _nearest_place(battle, unit, wish, _formations))
        else:
            battle.place(unit, places[chosen])
        battle.emit("deploy", "{} deploys as scouts.", unit, unit=unit)


def deploy_in_turn(
    battle: BattleState[Any],
    first: Side,
    drops: Sequence[Sequence[AnyUnit]],
    formations: Formations,
) -> Side:
    """The sides take turns to set up a drop: one unit, or several that go down together.

    The usual order is the largest first, while there is most room. Returns who finishes first.
    """
    ordered = [sorted(drop, key=_area, reverse=True) for drop in drops]
    ordered.sort(key=lambda drop: _area(drop[0]), reverse=True)
    queues = [[drop for drop in ordered if drop[0].side is side] for side in (first, first.other)]
    finishes_first = first if len(queues[0]) <= len(queues[1]) else first.other
    while any(queues):
        for queue in filter(None, queues):
            drop = battle.choose(queue[0][0].side, NEXT_TO_DEPLOY, tuple(queue))
            queue.remove(drop)
            for number, unit in enumerate(drop, 1):
                waiting = [*drop[number:], *chain.from_iterable(queue)]
                wish = battle.ask(Deploy(unit.side, unit, waiting))
                battle.place(unit, _nearest_place(battle, unit, wish, formations))
                battle.emit("deploy", "{} deploys.", unit, unit=unit)
    return finishes_first


def _area(unit: AnyUnit) -> float:
    return sum(member.models * member.base[0] * member.base[1] for member in unit.members)


def _nearest_place(
    battle: BattleState[Any], unit: AnyUnit, wish: Point, formations: Formations
) -> Shape:
    scenario, ahead = battle.scenario, battle.forwards(unit.side)
    for shape in formations(unit, ahead):
        left, right = shape.extent(-1, 0), scenario.width - shape.extent(1, 0)
        back, front = shape.extent(0, -ahead), scenario.deployment - shape.extent(0, ahead)
        if left > right or back > front + 1e-9:
            continue
        depth = wish[1] if ahead > 0 else scenario.depth - wish[1]
        others = [other.shape for other in battle.units]
        for room in _ELBOW_ROOM:
            for out in _outwards(depth, back, front):
                y = out if ahead > 0 else scenario.depth - out
                for x in _outwards(wish[0], left, right):
                    place = shape.moved(x, y)
                    if not _is_crowded(place, others, room) and battle.is_open(unit, place):
                        return place
    cause = f"there is no room for {unit} in its deployment zone"
    raise too_big(scenario.place, cause, "Use a scenario with a larger table or deeper zones.")


def _is_crowded(place: Shape, others: list[Shape], room: float) -> bool:
    """Whoever is in the way goes to the front of `others`, as it is likely to be so again."""
    for index, other in enumerate(others):
        if within(place, other, room):
            others.insert(0, others.pop(index))
            return True
    return False


def _formations(unit: AnyUnit, ahead: float) -> Iterator[Shape]:
    """Its own, or one wide enough to fit the depth of the zone."""
    for files in dict.fromkeys(ceil(unit.files * share) for share in (1, 1.25, 1.5, 2, 3, 5)):
        shape, unit.owners = formation_at(unit, files, (0, 0), (0, ahead))
        unit.files = files
        yield shape


def _outwards(wish: float, low: float, high: float) -> Iterator[float]:
    yield (start := min(max(wish, low), high))
    for step in range(1, ceil(high - low) + 1):
        for at in (start + step, start - step):
            if low <= at <= high:
                yield at
