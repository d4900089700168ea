"""Carrying out a move: over the ground, into a melee, or through the enemy."""

from __future__ import annotations

from collections.abc import Callable

from warwright.combat.situation import Facing
from warwright.combat.state import Side
from warwright.games.arcana.battle.phases.missiles import shoot_at_charge
from warwright.games.arcana.battle.phases.morale import needed, on_dice
from warwright.games.arcana.battle.state import HAUNTED, Battle
from warwright.games.arcana.battle.units import Host
from warwright.games.arcana.combat.morale import morale_test
from warwright.tabletop.engine.decisions import Advance
from warwright.tabletop.geometry.measure import CONTACT, within
from warwright.tabletop.geometry.shapes import Box, Point, towards
from warwright.tabletop.table.charges import Approach, aligned, approach, engage_touching, side_of
from warwright.tabletop.table.footprints import drawn_up, room_for
from warwright.tabletop.table.paths import BEHIND, Path, advance, bearing
from warwright.tabletop.table.sight import obstacle_before

_TURNING = 0.25
"""The share of a charge in which a block may wheel."""
_DREAD = -3
_STIRRED = 0.05


def follow(
    battle: Battle,
    host: Host,
    path: Path,
    allowance: float,
    kind: str,
    sentence: str,
    *words: object,
    target: Host | None = None,
) -> None:
    """Put a unit at the end of a path. The sentence's first blank is the unit."""
    host.moved |= path.spent > _STIRRED
    battle.place(host, path.shape)
    facts = {"target": target} if target else {}
    battle.tell(kind, sentence, host, *words, unit=host, allowance=allowance, **facts)
    if path.crossed:
        battle.notes.use("terrain")
    if host.flying:
        battle.notes.use("flight")
    elif host.snakes:
        battle.notes.use("a11", "snaking")
    if host.files and any(p.kind.look == "forest" for p in (*path.crossed, *host.ground)):
        battle.notes.use("a22")
        battle.scatter(host, "in the forest")
    battle.refresh(host)


def dares(battle: Battle, host: Host, path: Path) -> bool:
    """Whether a unit goes on into whatever haunted terrain is on its path."""
    for piece in path.crossed:
        if piece.note != HAUNTED or piece in host.ground or host.has("may stand"):
            continue
        if any(c.piece is piece and c.caster.side is not host.side for c in battle.charms):
            number = needed(battle, host) + _DREAD
            failed = battle.roller.total(morale_test(number))
            verb = "shrinks from" if failed else "braves"
            sentence = "{} {} the haunted {}, needing {}."
            battle.tell("test", sentence, host, verb, piece.kind.name, on_dice(number), unit=host)
            if failed:
                host.barred += (piece,)
                return False
    return True


def walk(battle: Battle, host: Host, plan: Callable[[], Path], allowance: float) -> None:
    path = plan()
    if not dares(battle, host, path):
        path = plan()
    if path.spent > _STIRRED:
        verb = "flies" if host.flying else "moves"
        if path.inches < 0.5:
            follow(battle, host, path, allowance, "move", "{} manoeuvres.")
        else:
            follow(battle, host, path, allowance, "move", '{} {} {:.0f}".', verb, path.inches)


def march(battle: Battle, host: Host, order: Advance, allowance: float) -> None:
    battle.notes.use("move-raf" if host.files else "flight" if host.flying else "move-skirmish")
    box = host.shape
    if isinstance(box, Box):
        going = towards(box.x, box.y, *order.to)[2] > _STIRRED
        aim = order.to if going else order.face
        cost = reform_cost(battle, host)
        if aim and abs(bearing(box, *aim)) > BEHIND and cost <= allowance:
            battle.place(host, box.posed(box.x, box.y, -box.ux, -box.uy))
            battle.tell("reform", "{} turns about.", host, unit=host)
            host.moved, allowance = True, allowance - cost
    high = order.high and host.flying
    if high != host.high:
        host.high, host.moved = high, True
        battle.tell("reform", "{} {}.", host, "flies high" if high else "comes down", unit=host)
    left = max(0.0, allowance)
    walk(battle, host, lambda: advance(battle, host, order.to, left, order.face), left)


def reform_cost(battle: Battle, host: Host) -> float:
    return battle.speed(host) / 2


def reform(battle: Battle, host: Host, files: int, face: Point) -> bool:
    """Whether there was room. Ranks keep their facing, and skirmishers form up facing any way."""
    battle.notes.use("formations", "reforming")
    shape = host.shape
    if not files:
        battle.scatter(host)
        return True
    was, host.files = host.files, files
    way = (shape.ux, shape.uy) if isinstance(shape, Box) else towards(shape.x, shape.y, *face)[:2]
    block, _ = drawn_up(host, files, (shape.x, shape.y), way)
    woods = [piece.shape for piece in battle.pieces if piece.kind.look == "forest"]
    place = room_for(battle, host, block, 1, lambda p: not any(within(p, w, 0) for w in woods), 0.5)
    if place is None:
        host.files = was
        return False
    host.owners, host.high = [], False
    battle.place(host, place)
    battle.tell("reform", "{} forms up {} wide.", host, files, unit=host)
    return True


def way_in(battle: Battle, host: Host, target: Host, allowance: float) -> Approach | None:
    return approach(battle, host, target, allowance, allowance * _TURNING)


def charge(battle: Battle, host: Host, target: Host, found: Approach, allowance: float) -> None:
    battle.notes.use("charge", *["charge-line"] * bool(host.files))
    if not dares(battle, host, found.path):
        return
    host.high = False
    shoot_at_charge(battle, target, host, charging=False)
    host.moved = True
    # A flyer that this volley has disrupted feels it at once.
    battle.refresh(host)
    shoot_at_charge(battle, host, target, charging=True)
    if host.wounds:
        where = "" if found.facing == "front" else f" in the {found.facing}"
        sentence = "{} charges {}{}."
        follow(
            battle, host, found.path, allowance, "charge", sentence, target, where, target=target
        )
        if target.wounds:
            arrive(battle, host, target, found.facing)
    battle.settle()


def arrive(battle: Battle, host: Host, target: Host, facing: Facing) -> None:
    """A unit that has run into an enemy closes up against it, and the two are engaged."""
    for unit, role in ((host, Side.A), (target, Side.B)):
        if not unit.foes:
            unit.rounds, unit.charger = 0, role
    # Settled now, as closing up leaves both units astride the obstacle.
    target.kept_out = [foe for foe in target.kept_out if foe is not host]
    host.kept_out = [foe for foe in host.kept_out if foe is not target]
    if obstacle_before(battle, target, host):
        target.kept_out.append(host)
    flush = aligned(battle, host, target, facing)
    ours = "front" if flush or not host.files else _own_side(host, target)
    battle.engage(host, ours, target, facing if target.files else "front")
    if flush:
        battle.place(host, flush)
        battle.tell("align", "{} wheels into line with {}.", host, target, unit=host, target=target)
    for other in engage_touching(battle, host):
        other.rounds *= len(other.foes) > 1
    if host.files and battle.must_skirmish(host):
        battle.scatter(host, "in the forest")
    else:
        battle.close_up(host)
    battle.close_up(target)


def _own_side(host: Host, target: Host) -> Facing:
    box = host.shape
    assert isinstance(box, Box)
    leading = within(box.resized(2 * box.half_width, CONTACT), target.shape, 2 * CONTACT)
    return "front" if leading else side_of(box, target.shape)
