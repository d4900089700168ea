"""Where the computer sets up a war machine, and when it moves one."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from math import hypot, inf, pi

from warwright.tabletop.ai.blocks.alternating import AlternatingEvaluator
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.engine.orders import Advance, Hold, Order
from warwright.tabletop.geometry.measure import gap, within
from warwright.tabletop.geometry.shapes import Point, Shape, towards, turned
from warwright.tabletop.table.footprints import formation_at
from warwright.tabletop.table.sight import crosses, sees
from warwright.tabletop.table.units import AnyUnit

_SPACING = 2
"""The inches between the places that are tried along the front of the zone."""
_ROOM = 0.9
_MARCH = 8
"""The inches that friends are taken to advance, and so get in the way."""
_ISOLATED = 0.3
"""The share of its shots that a machine loses at the end of the line, with nobody to guard it."""
_WAYS = 8


def firing_position(
    evaluator: AlternatingEvaluator, unit: AlternatingUnit, is_emplaced: Callable[[AnyUnit], bool]
) -> Point | None:
    """The free place with a view of most of the enemy's ground, now and once friends advance."""
    battle, reach = evaluator.battle, evaluator.reach(unit)
    width, depth = battle.scenario.width, battle.scenario.depth
    ahead = battle.forwards(unit.side)
    their_front = depth / 2 + ahead * (depth / 2 - battle.scenario.deployment)
    marks = [(width * n / 6, y) for n in range(1, 6) for y in (depth / 2, their_front)]
    marks += [(enemy.shape.x, their_front) for enemy in battle.own(unit.side.other)]
    friends = [friend.shape for friend in battle.own(unit.side)]
    friends += [
        friend.shape.moved(0, ahead * _MARCH)
        for friend in battle.own(unit.side)
        if not is_emplaced(friend)
    ]
    screens = [piece.shape for piece in battle.pieces if piece.kind.blocks_sight]
    hills = [piece.shape for piece in battle.pieces if piece.kind.look == "hill"]

    def view(eye: Point) -> tuple[float, float]:
        under = [hill for hill in hills if hill.distance(*eye) == 0]
        in_the_way = [screen for screen in screens if screen not in under]
        if not under:
            in_the_way += friends
        worth = 0.0
        for mark in marks:
            away = hypot(mark[0] - eye[0], mark[1] - eye[1])
            if away <= reach and not any(crosses(eye, mark, shape) for shape in in_the_way):
                worth += 1.0 if 2 * away <= reach else 0.7
        out = abs(eye[0] - width / 2)
        return worth * (1 - _ISOLATED * (2 * out / width) ** 2), -out

    return max(_free_places(evaluator, unit, hills), key=view, default=None)


def _free_places(
    evaluator: AlternatingEvaluator, unit: AlternatingUnit, hills: list[Shape]
) -> Iterator[Point]:
    """Along the front of its zone, and on any hill in it."""
    battle = evaluator.battle
    scenario, ahead = battle.scenario, battle.forwards(unit.side)
    shape = formation_at(unit, unit.files, (0, 0), (0, ahead))[0]
    out = scenario.deployment - shape.extent(0, ahead)
    front = out if ahead > 0 else scenario.depth - out
    places = [(float(x), front) for x in range(_SPACING, int(scenario.width), _SPACING)]
    places += [(hill.x, hill.y) for hill in hills if (front - hill.y) * ahead > 0]
    for x, y in places:
        place = shape.moved(x, y)
        crowded = any(within(place, other.shape, _ROOM) for other in battle.units)
        if not crowded and battle.is_free(unit, place):
            yield x, y


def machine_order(evaluator: AlternatingEvaluator, unit: AlternatingUnit, inches: float) -> Order:
    """A move costs it this turn's shot, so it moves only when it has none, to find one."""
    battle = evaluator.battle
    here, enemies = unit.shape, battle.own(unit.side.other)
    if not (battle.turn and battle.turn < battle.scenario.turns and evaluator.reach(unit)):
        return Hold()
    targets = [enemy for enemy in enemies if not enemy.foes]

    def best_shot(place: Shape) -> float:
        shots = [(evaluator.volley(unit, e, gap(place, e.shape), False), e) for e in targets]
        for worth, enemy in sorted(shots, key=lambda shot: -shot[0]):
            past = partial(battle.sees_past, unit, enemy)
            if worth and sees(battle, unit, enemy.shape, past, place):
                return worth
        return 0.0

    if not targets or inf in unit.silenced or best_shot(here):
        return Hold()
    steps = (turned(inches, 0, 2 * pi * n / _WAYS) for n in range(_WAYS))
    places = [p for p in (here.moved(*step) for step in steps) if battle.is_free(unit, p)]
    worth, x, y = max(((best_shot(p), p.x, p.y) for p in places), default=(0.0, 0.0, 0.0))
    if worth:
        return Advance((x, y))
    nearest = min((enemy.shape for enemy in targets), key=lambda its: gap(here, its))
    if gap(here, nearest) <= evaluator.reach(unit):
        return Hold()
    dx, dy, _ = towards(here.x, here.y, nearest.x, nearest.y)
    return Advance((here.x + dx * inches, here.y + dy * inches))
