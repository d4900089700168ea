"""Carrying out a move: over the ground, into a melee, or through the enemy."""

from __future__ import annotations

from collections.abc import Callable

from warwright.combat.situation import Facing
from warwright.combat.state import Side
from warwright.games.arcana.battle.phases.missiles import shoot_at_charge
from warwright.games.arcana.battle.phases.morale import needed, on_dice
from warwright.games.arcana.battle.state import HAUNTED, ArcanaBattle
from warwright.games.arcana.battle.units import ArcanaUnit
from warwright.games.arcana.combat.morale import morale_test
from warwright.tabletop.engine.orders import Advance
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
    battle: ArcanaBattle,
    unit: ArcanaUnit,
    path: Path,
    allowance: float,
    kind: str,
    sentence: str,
    *words: object,
    target: ArcanaUnit | None = None,
) -> None:
    """Put a unit at the end of a path. The sentence's first blank is the unit."""
    unit.moved |= path.spent > _STIRRED
    battle.place(unit, path.shape)
    facts = {"target": target} if target else {}
    battle.emit(kind, sentence, unit, *words, unit=unit, allowance=allowance, **facts)
    if path.crossed:
        battle.notes.use("terrain")
    if unit.flying:
        battle.notes.use("flight")
    elif unit.snakes:
        battle.notes.use("a11", "snaking")
    if unit.files and any(p.kind.look == "forest" for p in (*path.crossed, *unit.ground)):
        battle.notes.use("a22")
        battle.scatter(unit, "in the forest")
    battle.refresh(unit)


def dares(battle: ArcanaBattle, unit: ArcanaUnit, path: Path) -> bool:
    """Whether a unit goes on into whatever haunted terrain is on its path."""
    for piece in path.crossed:
        if piece.note != HAUNTED or piece in unit.ground or unit.has("may stand"):
            continue
        if any(a.piece is piece and a.use.side is not unit.side for a in battle.magic.in_play):
            number = needed(battle, unit) + _DREAD
            failed = battle.roller.total(morale_test(number))
            verb = "shrinks from" if failed else "braves"
            sentence = "{} {} the haunted {}, needing {}."
            battle.emit("test", sentence, unit, verb, piece.kind.name, on_dice(number), unit=unit)
            if failed:
                unit.barred += (piece,)
                return False
    return True


def walk(
    battle: ArcanaBattle, unit: ArcanaUnit, plan: Callable[[], Path], allowance: float
) -> None:
    path = plan()
    if not dares(battle, unit, path):
        path = plan()
    if path.spent > _STIRRED:
        verb = "flies" if unit.flying else "moves"
        if path.inches < 0.5:
            follow(battle, unit, path, allowance, "move", "{} manoeuvres.")
        else:
            follow(battle, unit, path, allowance, "move", '{} {} {:.0f}".', verb, path.inches)


def march(battle: ArcanaBattle, unit: ArcanaUnit, order: Advance, allowance: float) -> None:
    battle.notes.use("move-raf" if unit.files else "flight" if unit.flying else "move-skirmish")
    box = unit.shape
    if isinstance(box, Box):
        going = towards(box.x, box.y, *order.to)[2] > _STIRRED
        aim = order.to if going else order.face
        cost = reform_cost(battle, unit)
        if aim and abs(bearing(box, *aim)) > BEHIND and cost <= allowance:
            battle.place(unit, box.posed(box.x, box.y, -box.ux, -box.uy))
            battle.emit("reform", "{} turns about.", unit, unit=unit)
            unit.moved, allowance = True, allowance - cost
    high = order.high and unit.flying
    if high != unit.high:
        unit.high, unit.moved = high, True
        battle.emit("reform", "{} {}.", unit, "flies high" if high else "comes down", unit=unit)
    left = max(0.0, allowance)
    walk(battle, unit, lambda: advance(battle, unit, order.to, left, order.face), left)


def reform_cost(battle: ArcanaBattle, unit: ArcanaUnit) -> float:
    return battle.speed(unit) / 2


def reform(battle: ArcanaBattle, unit: ArcanaUnit, files: int, face: Point) -> bool:
    """Whether there was room. Ranks keep their facing, and skirmishers form up facing any way."""
    battle.notes.use("formations", "reforming")
    shape = unit.shape
    if not files:
        battle.scatter(unit)
        return True
    was, unit.files = unit.files, files
    way = (shape.ux, shape.uy) if isinstance(shape, Box) else towards(shape.x, shape.y, *face)[:2]
    block, _ = drawn_up(unit, files, (shape.x, shape.y), way)
    woods = [piece.shape for piece in battle.pieces if piece.kind.look == "forest"]
    place = room_for(battle, unit, block, 1, lambda p: not any(within(p, w, 0) for w in woods), 0.5)
    if place is None:
        unit.files = was
        return False
    unit.owners, unit.high = [], False
    battle.place(unit, place)
    battle.emit("reform", "{} forms up {} wide.", unit, files, unit=unit)
    return True


def way_in(
    battle: ArcanaBattle, unit: ArcanaUnit, target: ArcanaUnit, allowance: float
) -> Approach | None:
    return approach(battle, unit, target, allowance, allowance * _TURNING)


def charge(
    battle: ArcanaBattle, unit: ArcanaUnit, target: ArcanaUnit, found: Approach, allowance: float
) -> None:
    battle.notes.use("charge", *["charge-line"] * bool(unit.files))
    if not dares(battle, unit, found.path):
        return
    unit.high = False
    shoot_at_charge(battle, target, unit, charging=False)
    unit.moved = True
    # A flyer that this volley has disrupted feels it at once.
    battle.refresh(unit)
    shoot_at_charge(battle, unit, target, charging=True)
    if unit.wounds:
        where = "" if found.facing == "front" else f" in the {found.facing}"
        sentence = "{} charges {}{}."
        follow(
            battle, unit, found.path, allowance, "charge", sentence, target, where, target=target
        )
        if target.wounds:
            arrive(battle, unit, target, found.facing)
    battle.remove_casualties()


def arrive(battle: ArcanaBattle, unit: ArcanaUnit, target: ArcanaUnit, facing: Facing) -> None:
    """A one that has run into an enemy closes up against it, and the two are engaged."""
    for one, role in ((unit, Side.A), (target, Side.B)):
        if not one.foes:
            one.rounds, one.charger = 0, role
    # Settled now, as closing up leaves both units astride the obstacle.
    target.kept_out = [foe for foe in target.kept_out if foe is not unit]
    unit.kept_out = [foe for foe in unit.kept_out if foe is not target]
    if obstacle_before(battle, target, unit):
        target.kept_out.append(unit)
    flush = aligned(battle, unit, target, facing)
    ours = "front" if flush or not unit.files else _own_side(unit, target)
    battle.engage(unit, ours, target, facing if target.files else "front")
    if flush:
        battle.place(unit, flush)
        battle.emit("align", "{} wheels into line with {}.", unit, target, unit=unit, target=target)
    for other in engage_touching(battle, unit):
        other.rounds *= len(other.foes) > 1
    if unit.files and battle.must_skirmish(unit):
        battle.scatter(unit, "in the forest")
    else:
        battle.close_up(unit)
    battle.close_up(target)


def _own_side(unit: ArcanaUnit, target: ArcanaUnit) -> Facing:
    box = unit.shape
    assert isinstance(box, Box)
    leading = within(box.resized(2 * box.half_width, CONTACT), target.shape, 2 * CONTACT)
    return "front" if leading else side_of(box, target.shape)
