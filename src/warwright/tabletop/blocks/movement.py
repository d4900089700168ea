"""Carrying out a move: advancing, marching, reforming, and closing up against an enemy."""

from __future__ import annotations

from collections.abc import Callable
from math import hypot

from warwright.combat.situation import Facing
from warwright.tabletop.blocks.state import Battle
from warwright.tabletop.blocks.units import CHARGED, CHARGING, Gait, Host
from warwright.tabletop.engine.decisions import Advance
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


def follow(
    battle: Battle,
    host: Host,
    path: Path,
    allowance: float,
    kind: str,
    sentence: str,
    *words: object,
    target: Host | None = None,
    rushed: bool = True,
) -> None:
    """Put a unit at the end of a path. The sentence's first blank is the unit."""
    left = host.ground
    host.moved = True
    battle.place(host, path.shape)
    facts = {"target": target} if target else {}
    battle.tell(kind, sentence, host, *words, unit=host, allowance=allowance, **facts)
    ground = list(dict.fromkeys((*left, *path.crossed, *host.ground)))
    if ground:
        battle.notes.use("terrain")
        if rushed:
            battle.rushed(host, ground)


def traced(battle: Battle, host: Host, plan: Callable[[float], Path], allowance: float) -> Path:
    """A plan's path. One that may pass through closed terrain is drawn back until it is clear."""
    path = plan(allowance)
    if path.met in battle.pieces and battle.passes_terrain(host):
        for inches in range(round(2 * allowance), round(2 * path.spent), -1):
            host.passing = True
            through = plan(min(allowance, inches / 2))
            host.passing = False
            if battle.is_free(host, through.shape):
                return through
    return path


def walk(
    battle: Battle, host: Host, plan: Callable[[float], Path], gait: Gait, most: float
) -> None:
    path = traced(battle, host, plan, most)
    if path.spent <= _STIRRED:
        return
    marched = path.spent + host.used > gait.move + _STIRRED and not host.flying
    host.busy |= path.spent > gait.shooting + _STIRRED
    battle.notes.use("moving", "unit-spacing", *["marching"] * marched)
    verb = "flies" if host.flying else "marches" if marched else "moves"
    sentence = "{} manoeuvres." if path.inches < 0.5 else '{} {} {:.0f}".'
    follow(battle, host, path, most, "move", sentence, verb, path.inches, rushed=marched)


def march(battle: Battle, host: Host, order: Advance, gait: Gait, allowance: float) -> None:
    """A block wheels, unless turning on the spot first brings it nearer to where it is going."""
    box = host.shape

    def plan(most: float) -> Path:
        return advance(battle, host, order.to, most, order.face)

    def short(path: Path) -> float:
        return hypot(order.to[0] - path.shape.x, order.to[1] - path.shape.y)

    if isinstance(box, Box):
        away = short(Path(box))
        aim = order.to if away > _STIRRED else order.face
        angle = abs(bearing(box, *aim)) if aim else 0.0
        if aim is None or (away <= _STIRRED and angle < _SQUARE):
            return
        way, left = towards(box.x, box.y, *aim)[:2], min(allowance, gait.move)
        if gait.nimble:
            left = allowance
        elif not gait.pivots:
            way, left = (-box.ux, -box.uy), min(allowance, gait.move * (1 - _TURNING_ABOUT))
        if angle > (_STIRRED if gait.pivots or gait.nimble else BEHIND):
            turned = straight(battle, host, box.posed(box.x, box.y, *way), way, away, left)
            better = angle > BEHIND or away <= _STIRRED or short(turned) < short(plan(allowance))
            if better and pivot(battle, host, way):
                allowance = left
    walk(battle, host, plan, gait, allowance)


def is_clear(battle: Battle, host: Host, shape: Shape) -> bool:
    """Whether it could stand so without touching an enemy."""
    enemies = battle.own(host.side.other)
    touches = any(within(shape, enemy.shape, STAND_OFF / 4) for enemy in enemies)
    return not touches and battle.is_free(host, shape)


def pivot(battle: Battle, host: Host, way: Point) -> bool:
    """Turn a block on the spot, if there is room."""
    box = host.shape
    if not isinstance(box, Box) or not is_clear(
        battle, host, turned := box.posed(box.x, box.y, *way)
    ):
        return False
    host.moved = True
    battle.place(host, turned)
    battle.tell("reform", "{} turns.", host, unit=host)
    return True


def reform(battle: Battle, host: Host, files: int, face: Point) -> bool:
    """Whether there was room."""
    centre, was = (host.shape.x, host.shape.y), host.files
    host.files = files
    block, _ = drawn_up(host, files, centre, towards(*centre, *face)[:2])
    place = room_for(battle, host, block, 0.5, step=0.5)
    if place is None:
        host.files = was
        return False
    host.moved = True
    battle.notes.use("reforming")
    battle.place(host, place)
    battle.tell("reform", "{} reforms {} wide.", host, files, unit=host)
    return True


def arrive(battle: Battle, host: Host, target: Host, facing: Facing) -> None:
    """A unit that has run into an enemy closes up against it, and the two are engaged."""
    facing = facing if target.files else "front"
    unengaged = [enemy for enemy in battle.own(target.side) if not enemy.foes]
    flush = aligned(battle, host, target, facing)
    battle.engage(host, "front", target, facing)
    if flush:
        battle.place(host, flush)
        battle.tell("align", "{} wheels into line with {}.", host, target, unit=host, target=target)
        _square_up(battle, host, flush, target, facing)
    engage_touching(battle, host)
    host.rounds, host.role, host.won = 0, CHARGING, False
    host.hindered = facing == "front" and obstacle_before(battle, target, host) is not None
    for enemy in unengaged:
        if enemy.foes:
            enemy.rounds, enemy.role, enemy.won, enemy.hindered = 0, CHARGED, False, False
    for unit, other in ((host, target), (target, host)):
        if not unit.files and not target.fleeing:
            battle.close_up(unit, other)
    battle.arrived(host, target, facing)


def _square_up(battle: Battle, host: Host, box: Box, target: Host, facing: Facing) -> None:
    """A charger brings as many models into contact as it can, or leaves half to a friend."""
    its = target.shape
    right = box.local(its.x, its.y)[0]
    spare = abs(its.extent(box.uy, -box.ux) - box.half_width)
    slide = max(0.0, abs(right) - spare) * (1 if right > 0 else -1)
    for friend in battle.bodies:
        coming = friend.declared is target and friend is not host and not friend.foes
        if coming and side_of(its, friend.shape) == facing:
            side = 1 if box.local(friend.shape.x, friend.shape.y)[0] > right else -1
            slide = right - side * box.half_width
    slide = min(max(slide, -2 * box.half_width), 2 * box.half_width)
    for share in (1.0, 0.5) if abs(slide) > _STIRRED else ():
        place = box.moved(box.uy * slide * share, -box.ux * slide * share)
        if battle.is_free(host, place):
            battle.place(host, place)
            battle.tell("align", "{} squares up to {}.", host, target, unit=host, target=target)
            return
