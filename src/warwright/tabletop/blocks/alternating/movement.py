"""The ordinary moves of a player's turn, in which a block may pivot and march."""

from __future__ import annotations

from math import hypot

from warwright.tabletop.blocks.alternating.state import AlternatingBattle
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.blocks.movement import LEAST_MOVE, move_along, turn_on_the_spot
from warwright.tabletop.blocks.orders import NEXT_TO_MOVE, UnitMove
from warwright.tabletop.blocks.units import BlockMember, MoveLimits
from warwright.tabletop.engine.decisions import Move, Question
from warwright.tabletop.engine.orders import Advance, Hold, Order
from warwright.tabletop.geometry.measure import gap, overlap, within
from warwright.tabletop.geometry.shapes import Box, Point, Shape, towards
from warwright.tabletop.table.paths import BEHIND, STAND_OFF, Path, advance, bearing, straight
from warwright.tabletop.table.table import around
from warwright.tabletop.table.units import Member

WAY_OUT = Question("way out", "By which end does {member} leave {unit}?", "routine")
FRONT, REAR = "the front", "the rear"

_LEAST_TURN = 0.35
"""A unit that stays where it is does not give up its aim to turn by less than this angle."""
_TURNING_ABOUT = 0.25
"""The share of its Move that it costs a unit that cannot pivot."""


def move_units(battle: AlternatingBattle, kind: type[AlternatingMove] | None = None) -> None:
    """The usual order is lone characters, to catch a unit, and then the foremost, to make room."""
    side, ahead = battle.active, battle.forwards(battle.active)
    own = sorted(battle.own(side), key=lambda u: (not u.exposed.character, -ahead * u.shape.y))
    for unit in battle.in_chosen_order(side, NEXT_TO_MOVE, own, AlternatingUnit.may_move):
        (kind or AlternatingMove)(battle, unit).play()
    battle.remove_casualties()


class AlternatingMove(UnitMove[AlternatingUnit]):
    battle: AlternatingBattle

    def play(self) -> None:
        self.unit.move_used, self.may_reform = True, self.unit.files > 0
        super().play()

    def ask(self, decision: Move) -> Order:
        return super().ask(decision) if self.allowance > 0 and self.unit.is_ready else Hold()

    def advance(self, order: Advance) -> None:
        advance_unit(self.battle, self.unit, order, self.limits, self.allowance)

    def pay_for_reform(self) -> None:
        self.allowance = min(self.allowance, self.limits.reformed)
        self.unit.moved = True
        self.unit.has_acted |= not self.limits.reformed

    def may_join(self, host: AlternatingUnit) -> bool:
        return host.models > 1 and super().may_join(host)

    def join(self, host: AlternatingUnit) -> bool:
        walked = max(gap(self.unit.shape, host.shape), 0.01)
        if joined := super().join(host):
            host.inches_used = max(host.inches_used, walked)
        return joined

    def leavers(self) -> list[BlockMember]:
        members = () if self.unit.inches_used else self.unit.members[1:]
        return [m for m in members if m.character and m.models == 1 and not m.carried]

    def leave(self, character: Member) -> None:
        """Flyers that began their move on foot, to keep to a character's pace, finish it so."""
        flying = self.unit.flying
        super().leave(character)
        self.unit.flying = flying

    def falls_back(self, character: Member) -> bool:
        """Whether he chooses to leave by the rear. That takes the block's depth off his move."""
        unit, box = self.unit, self.unit.shape
        # A move before the first turn has no later moment at which he could finish his own.
        if not (self.battle.turn and isinstance(box, Box) and box.depth < self.allowance):
            return False
        ends = FRONT, REAR
        if self.battle.choose(unit.side, WAY_OUT, ends, unit=unit, member=character) == FRONT:
            return False
        if alone := self.step_out(character, box.point(0, -box.half_depth)):
            alone.inches_used = box.depth
        return True

    def after_leaving(self, alone: AlternatingUnit) -> None:
        alone.moved = True


def advance_unit(
    battle: AlternatingBattle,
    unit: AlternatingUnit,
    order: Advance,
    limits: MoveLimits,
    allowance: float,
) -> None:
    """A block wheels, unless turning on the spot first brings it nearer to where it is going."""
    box = unit.shape

    planned: dict[tuple[float, Shape, bool], Path] = {}

    def plan(most: float) -> Path:
        if (key := (most, unit.shape, unit.crossing_terrain)) not in planned:
            planned[key] = advance(battle, unit, order.to, most, order.face)
        return planned[key]

    def shortfall(path: Path) -> float:
        return hypot(order.to[0] - path.shape.x, order.to[1] - path.shape.y)

    if isinstance(box, Box):
        away = hypot(order.to[0] - box.x, order.to[1] - box.y)
        aim = order.to if away > LEAST_MOVE else order.face
        angle = abs(bearing(box, *aim)) if aim else 0.0
        if aim is None or (away <= LEAST_MOVE and angle < _LEAST_TURN):
            return
        way, left = towards(box.x, box.y, *aim)[:2], min(allowance, limits.move)
        if limits.nimble:
            left = allowance
        elif not limits.pivots:
            way, left = (-box.ux, -box.uy), min(allowance, limits.move * (1 - _TURNING_ABOUT))
        if angle > (LEAST_MOVE if limits.pivots or limits.nimble else BEHIND):
            turned = straight(battle, unit, box.posed(box.x, box.y, *way), way, away, left)
            needed = angle > BEHIND or away <= LEAST_MOVE
            better = needed or shortfall(turned) < shortfall(plan(allowance))
            if better and pivot(battle, unit, way):
                allowance = left
    move_along(battle, unit, plan, limits, allowance)


def is_clear(battle: AlternatingBattle, unit: AlternatingUnit, shape: Shape) -> bool:
    """Whether it could stand so without touching an enemy."""
    for other in around(battle.units, shape, STAND_OFF):
        is_enemy = other.side is not unit.side and other.wounds
        if is_enemy and within(shape, other.shape, STAND_OFF / 4):
            return False
        if other is not unit and overlap(shape, other.shape):
            return False
    return battle.is_open(unit, shape)


def pivot(battle: AlternatingBattle, unit: AlternatingUnit, way: Point) -> bool:
    """Turn a block on the spot, if there is room."""
    box = unit.shape
    turned = box.posed(box.x, box.y, *way) if isinstance(box, Box) else None
    if turned is None or not is_clear(battle, unit, turned):
        return False
    unit.moved = True
    turn_on_the_spot(battle, unit, turned, "turns")
    return True
