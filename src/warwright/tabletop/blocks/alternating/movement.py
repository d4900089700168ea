"""Carrying out a move: advancing, marching, reforming, and closing up against an enemy."""

from __future__ import annotations

from collections.abc import Callable
from math import hypot

from warwright.combat.situation import Facing
from warwright.tabletop.blocks.alternating.state import AlternatingBattle
from warwright.tabletop.blocks.alternating.units import (
    CHARGED,
    CHARGING,
    AlternatingUnit,
    MoveLimits,
)
from warwright.tabletop.engine.orders import Advance
from warwright.tabletop.geometry.measure import within
from warwright.tabletop.geometry.shapes import Box, Point, Shape, towards
from warwright.tabletop.table.charges import aligned, engage_touching, side_of
from warwright.tabletop.table.footprints import drawn_up, room_for
from warwright.tabletop.table.paths import BEHIND, STAND_OFF, Path, advance, bearing, straight
from warwright.tabletop.table.sight import obstacle_before

_STIRRED = 0.05
_SQUARE = 0.35
"""A unit that stays where it is does not give up its aim to turn by less than this angle."""
_TURNING_ABOUT = 0.25
"""The share of its Move that it costs a unit that cannot pivot."""


def follow_path(
    battle: AlternatingBattle,
    unit: AlternatingUnit,
    path: Path,
    allowance: float,
    kind: str,
    sentence: str,
    *words: object,
    target: AlternatingUnit | None = None,
    rushed: bool = True,
) -> None:
    """Put a unit at the end of a path. The sentence's first blank is the unit."""
    left = unit.ground
    unit.moved = True
    battle.place(unit, path.shape)
    facts = {"target": target} if target else {}
    battle.emit(kind, sentence, unit, *words, unit=unit, allowance=allowance, **facts)
    ground = list(dict.fromkeys((*left, *path.crossed, *unit.ground)))
    if ground:
        battle.notes.use("terrain")
        if rushed:
            battle.after_fast_move(unit, ground)


def plan_path(
    battle: AlternatingBattle,
    unit: AlternatingUnit,
    plan: Callable[[float], Path],
    allowance: float,
) -> Path:
    """A plan's path. One that may pass through closed terrain is drawn back until it is clear."""
    path = plan(allowance)
    if path.met in battle.pieces and battle.passes_terrain(unit):
        for inches in range(round(2 * allowance), round(2 * path.spent), -1):
            unit.crossing_terrain = True
            through = plan(min(allowance, inches / 2))
            unit.crossing_terrain = False
            if battle.is_free(unit, through.shape):
                return through
    return path


def move_along(
    battle: AlternatingBattle,
    unit: AlternatingUnit,
    plan: Callable[[float], Path],
    move_limits: MoveLimits,
    most: float,
) -> None:
    path = plan_path(battle, unit, plan, most)
    if path.spent <= _STIRRED:
        return
    marched = path.spent + unit.inches_used > move_limits.move + _STIRRED and not unit.flying
    unit.has_acted |= path.spent > move_limits.shooting + _STIRRED
    battle.notes.use("moving", "unit-spacing", *["marching"] * marched)
    verb = "flies" if unit.flying else "marches" if marched else "moves"
    sentence = "{} manoeuvres." if path.inches < 0.5 else '{} {} {:.0f}".'
    follow_path(battle, unit, path, most, "move", sentence, verb, path.inches, rushed=marched)


def advance_unit(
    battle: AlternatingBattle,
    unit: AlternatingUnit,
    order: Advance,
    move_limits: MoveLimits,
    allowance: float,
) -> None:
    """A block wheels, unless turning on the spot first brings it nearer to where it is going."""
    box = unit.shape

    def plan(most: float) -> Path:
        return advance(battle, unit, order.to, most, order.face)

    def short(path: Path) -> float:
        return hypot(order.to[0] - path.shape.x, order.to[1] - path.shape.y)

    if isinstance(box, Box):
        away = short(Path(box))
        aim = order.to if away > _STIRRED else order.face
        angle = abs(bearing(box, *aim)) if aim else 0.0
        if aim is None or (away <= _STIRRED and angle < _SQUARE):
            return
        way, left = towards(box.x, box.y, *aim)[:2], min(allowance, move_limits.move)
        if move_limits.nimble:
            left = allowance
        elif not move_limits.pivots:
            way, left = (-box.ux, -box.uy), min(allowance, move_limits.move * (1 - _TURNING_ABOUT))
        if angle > (_STIRRED if move_limits.pivots or move_limits.nimble else BEHIND):
            turned = straight(battle, unit, box.posed(box.x, box.y, *way), way, away, left)
            better = angle > BEHIND or away <= _STIRRED or short(turned) < short(plan(allowance))
            if better and pivot(battle, unit, way):
                allowance = left
    move_along(battle, unit, plan, move_limits, allowance)


def is_clear(battle: AlternatingBattle, unit: AlternatingUnit, shape: Shape) -> bool:
    """Whether it could stand so without touching an enemy."""
    enemies = battle.own(unit.side.other)
    touches = any(within(shape, enemy.shape, STAND_OFF / 4) for enemy in enemies)
    return not touches and battle.is_free(unit, shape)


def pivot(battle: AlternatingBattle, unit: AlternatingUnit, way: Point) -> bool:
    """Turn a block on the spot, if there is room."""
    box = unit.shape
    if not isinstance(box, Box) or not is_clear(
        battle, unit, turned := box.posed(box.x, box.y, *way)
    ):
        return False
    unit.moved = True
    battle.place(unit, turned)
    battle.emit("reform", "{} turns.", unit, unit=unit)
    return True


def reform(battle: AlternatingBattle, unit: AlternatingUnit, files: int, face: Point) -> bool:
    """Whether there was room."""
    centre, was = (unit.shape.x, unit.shape.y), unit.files
    unit.files = files
    block, _ = drawn_up(unit, files, centre, towards(*centre, *face)[:2])
    place = room_for(battle, unit, block, 0.5, step=0.5)
    if place is None:
        unit.files = was
        return False
    unit.moved = True
    battle.notes.use("reforming")
    battle.place(unit, place)
    battle.emit("reform", "{} reforms {} wide.", unit, files, unit=unit)
    return True


def make_contact(
    battle: AlternatingBattle, unit: AlternatingUnit, target: AlternatingUnit, facing: Facing
) -> None:
    """A one that has run into an enemy closes up against it, and the two are engaged."""
    facing = facing if target.files else "front"
    unengaged = [enemy for enemy in battle.own(target.side) if not enemy.foes]
    flush = aligned(battle, unit, target, facing)
    battle.engage(unit, "front", target, facing)
    if flush:
        battle.place(unit, flush)
        battle.emit("align", "{} wheels into line with {}.", unit, target, unit=unit, target=target)
        _square_up(battle, unit, flush, target, facing)
    engage_touching(battle, unit)
    unit.rounds, unit.charge_role, unit.won_last_round = 0, CHARGING, False
    unit.across_obstacle = facing == "front" and obstacle_before(battle, target, unit) is not None
    for enemy in unengaged:
        if enemy.foes:
            enemy.rounds, enemy.charge_role, enemy.won_last_round, enemy.across_obstacle = (
                0,
                CHARGED,
                False,
                False,
            )
    for one, other in ((unit, target), (target, unit)):
        if not one.files and not target.fleeing:
            battle.close_up(one, other)
    battle.after_contact(unit, target, facing)


def _square_up(
    battle: AlternatingBattle,
    unit: AlternatingUnit,
    box: Box,
    target: AlternatingUnit,
    facing: Facing,
) -> None:
    """A charger brings as many models into contact as it can, or leaves half to a friend."""
    its = target.shape
    right = box.local(its.x, its.y)[0]
    spare = abs(its.extent(box.uy, -box.ux) - box.half_width)
    slide = max(0.0, abs(right) - spare) * (1 if right > 0 else -1)
    for friend in battle.units:
        coming = friend.declared is target and friend is not unit and not friend.foes
        if coming and side_of(its, friend.shape) == facing:
            side = 1 if box.local(friend.shape.x, friend.shape.y)[0] > right else -1
            slide = right - side * box.half_width
    slide = min(max(slide, -2 * box.half_width), 2 * box.half_width)
    for share in (1.0, 0.5) if abs(slide) > _STIRRED else ():
        place = box.moved(box.uy * slide * share, -box.ux * slide * share)
        if battle.is_free(unit, place):
            battle.place(unit, place)
            battle.emit("align", "{} squares up to {}.", unit, target, unit=unit, target=target)
            return
