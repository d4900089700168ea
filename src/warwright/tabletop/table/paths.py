"""Where a move would end: wheels, straight lines and flight. Nothing here changes the table."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from math import atan2, inf, pi
from typing import Any, NamedTuple

from warwright.tabletop.geometry.measure import (
    SLACK,
    clearance,
    in_the_way,
    is_coiled,
    overlap,
    span,
    within,
)
from warwright.tabletop.geometry.shapes import Bent, Box, Point, Shape, towards
from warwright.tabletop.table.table import Table, around
from warwright.tabletop.table.terrain import Piece
from warwright.tabletop.table.units import AnyUnit, TableUnit

STAND_OFF = 0.5
"""A move that is no charge stops this far short of an enemy."""
SIDEWAYS = 2
"""What an inch sideways or backwards costs a block."""
BEHIND = 0.62 * pi
"""Past this angle, turning about is quicker than wheeling."""

_CRAWL = 4.0
_BACK_OFF = 0.5
_NEXT_TO_NOTHING = 0.01


class Path(NamedTuple):
    shape: Shape
    spent: float = 0.0
    inches: float = 0.0
    """The length of its straight part."""
    met: TableUnit[Any] | Piece | None = None
    """What stopped it."""
    crossed: tuple[Piece, ...] = ()
    passed: tuple[TableUnit[Any], ...] = ()
    """The units that it was allowed through, and reached."""


def straight(
    table: Table[Any],
    unit: AnyUnit,
    start: Shape,
    way: Point,
    inches: float,
    allowance: float,
    *,
    through: Sequence[AnyUnit] = (),
    touching: bool = False,
    off_table: bool = False,
) -> Path:
    """Along a unit vector until something is in the way. With `touching` it may end in contact."""
    dx, dy = way
    if type(start) is Bent and way == (start.ux, start.uy):
        first = start.head
        lead = straight(
            table, unit, first, way, inches, allowance, through=through, touching=touching
        )
        return _followed(table, unit, lead, first.depth, start.tail) or Path(start)
    limit = inches if inches < allowance else allowance
    if not off_table:
        limit = _to_edge(table, start, dx, dy, limit)
    met: TableUnit[Any] | Piece | None = None
    passable: list[tuple[float, AnyUnit]] = []
    x, y, radius = start.x, start.y, start.radius
    # A battle spends more time in these two loops than in any other. So they look only at what is
    # in the rectangle that the move sweeps.
    across, along = dx * (limit + STAND_OFF), dy * (limit + STAND_OFF)
    west, east = (start.west, start.east + across) if dx > 0 else (start.west + across, start.east)
    south, north = (
        (start.south, start.north + along) if dy > 0 else (start.south + along, start.north)
    )
    for other in table.units:
        its = other.shape
        if its.east < west or its.west > east or its.north < south or its.south > north:
            continue
        if other is unit or abs((its.x - x) * dy - (its.y - y) * dx) >= radius + its.radius:
            continue
        meets = clearance(start, dx, dy, its, limit + STAND_OFF)
        if other.high or unit.flying or other in through:
            passable.append((meets, other))
            continue
        meets -= SLACK if touching or other.side is unit.side else STAND_OFF
        if meets < limit:
            limit, met = max(0.0, meets), other
    rough: list[tuple[float, float, float, Piece]] = []
    head = _head(unit, start)
    for piece in () if unit.flying else table.pieces:
        its = piece.shape
        aside = its.east < west or its.west > east or its.north < south or its.south > north
        # The head of a bent column can be shallower than the first rank, which then stands out.
        if not (aside and head is start) and in_the_way(head, dx, dy, limit, its):
            enters, leaves = span(head, dx, dy, its)
            cost = table.slowing(unit, piece) if enters < limit else 0
            if cost == inf and enters >= -SLACK:
                limit, met = max(0.0, enters - SLACK), piece
            elif cost:
                # What is caught inside a closed piece may still crawl out of it.
                rough.append((max(0.0, enters), leaves, _CRAWL if cost == inf else cost, piece))
    gone, spent = _spend_allowance(
        rough, limit, allowance, 1.0 if unit.flying else unit.open_ground
    )
    if gone < limit - 1e-9:
        met = None
    reached = gone
    end = start.moved(dx * gone, dy * gone)
    if unit.flying or head is not start or (passable and any(at < gone for at, _ in passable)):
        while gone > 0 and not table.is_free(unit, end) and (not off_table or table.on_table(end)):
            gone, met = max(0.0, gone - _BACK_OFF), None
            end = start.moved(dx * gone, dy * gone)
    if not rough and not passable:
        return Path(end, spent, gone, met)
    crossed = tuple([piece for enters, _, _, piece in rough if enters < gone])
    passed = tuple([other for meets, other in passable if meets < reached and not other.high])
    return Path(end, spent, gone, met, crossed, () if unit.flying else passed)


def _followed(
    table: Table[Any], unit: AnyUnit, lead: Path, leading: float, behind: Sequence[Box]
) -> Path | None:
    """A column's move if each rank keeps to the track of the first, or None if it has no room.

    `lead` is the move of its front. It starts with `leading` inches of it facing that way, and
    its other parts `behind` those.
    """
    front = lead.shape
    assert isinstance(front, Box)
    width, depth = 2 * front.half_width, leading + sum([part.depth for part in behind])
    end = Bent(front.resized(width, leading + lead.inches), *behind).resized(width, depth)
    return None if is_coiled(end) or not table.is_free(unit, end) else lead._replace(shape=end)


def _head(unit: AnyUnit, shape: Shape) -> Shape:
    """The part of a unit that terrain hinders: only the first rank of a column that snakes."""
    if isinstance(shape, Box) and unit.snakes:
        return _first_rank(unit, shape)
    return shape


def _first_rank(unit: AnyUnit, box: Box) -> Box:
    return box.resized(2 * box.half_width, unit.members[0].base[1])


def _to_edge(table: Table[Any], shape: Shape, dx: float, dy: float, limit: float) -> float:
    scenario, reach = table.scenario, shape.radius + limit
    if reach < shape.x < scenario.width - reach and reach < shape.y < scenario.depth - reach:
        return limit
    if abs(dx) > 1e-9:
        room = scenario.width - shape.x if dx > 0 else shape.x
        limit = min(limit, (room - shape.extent(1 if dx > 0 else -1, 0)) / abs(dx))
    if abs(dy) > 1e-9:
        room = scenario.depth - shape.y if dy > 0 else shape.y
        limit = min(limit, (room - shape.extent(0, 1 if dy > 0 else -1)) / abs(dy))
    return max(0.0, limit)


def _spend_allowance(
    rough: list[tuple[float, float, float, Piece]], limit: float, allowance: float, usual: float
) -> Point:
    """How far an allowance goes, and what is spent. Any part of a unit in a piece slows it all."""
    if not rough:
        most, cost = allowance / usual, limit * usual
        return (most if most < limit else limit), (allowance if allowance < cost else cost)
    marks = sorted({0.0, limit, *(n for part in rough for n in part[:2] if n < limit)})
    spent = 0.0
    for low, high in pairwise(marks):
        here = [(cost, piece) for a, b, cost, piece in rough if a <= low < b]
        on_top = [c for c, piece in here if piece.kind.going != "open" and not piece.kind.underlies]
        cost = max(on_top or [cost for cost, _ in here], default=usual)
        if spent + (high - low) * cost > allowance:
            return low + (allowance - spent) / cost, allowance
        spent += (high - low) * cost
    return limit, spent


def bearing(box: Box, x: float, y: float) -> float:
    """The angle by which a block must turn left to face a point."""
    right, ahead = box.local(x, y)
    return atan2(-right, ahead)


def wheel_cost(table: Table[Any], unit: AnyUnit, box: Box) -> float:
    """What a radian costs: the way that the outer corner goes, over the ground that it is on."""
    if not unit.ground:
        return 2 * box.half_width * unit.open_ground
    head = _head(unit, box)
    slowed = [table.slowing(unit, p) for p in unit.ground if overlap(head, p.shape)]
    return (
        2 * box.half_width * min(_CRAWL * unit.open_ground, max(slowed, default=unit.open_ground))
    )


def wheel_and_go(
    table: Table[Any],
    unit: AnyUnit,
    box: Box,
    angle: float,
    inches: float,
    allowance: float,
    *,
    touching: bool = False,
) -> Path | None:
    """A wheel and then straight ahead, or None if there is no room for the wheel.

    A column stops bent if that takes it farther than standing straight would.
    """
    if not (angle and unit.snakes):
        return _wheel_as_one(table, unit, box, angle, inches, allowance, touching)
    path = _wheel_as_one(table, unit, box.straightened(), angle, inches, allowance, touching)
    if path and not unit.winding and min(inches - path.inches, allowance - path.spent) < SLACK:
        return path
    bent = _bend(table, unit, box, angle, inches, allowance, touching)
    farther = bent and (unit.winding or not path or bent.inches > path.inches + SLACK)
    return bent if farther else path


def _bend(
    table: Table[Any],
    unit: AnyUnit,
    box: Box,
    angle: float,
    inches: float,
    allowance: float,
    touching: bool,
) -> Path | None:
    """Only a column's first rank wheels. All of that rank has to get round the corner."""
    rank = _first_rank(unit, box.straightened())
    lead = _wheel_as_one(table, unit, rank, angle, inches, allowance, touching)
    if lead is None or lead.inches < rank.depth:
        return None
    return _followed(table, unit, lead, 0, box.parts)


def _wheel_as_one(
    table: Table[Any],
    unit: AnyUnit,
    box: Box,
    angle: float,
    inches: float,
    allowance: float,
    touching: bool,
) -> Path | None:
    """The rear ranks may swing through friends, as long as the move ends clear of them."""
    cost, brushed = 0.0, []
    if angle:
        cost = abs(angle) * wheel_cost(table, unit, box)
        box = box.wheeled(angle)
        brushed = [o for o in around(table.units, box) if o is not unit and overlap(box, o.shape)]
        for other in brushed:
            if other.side is not unit.side or overlap(_first_rank(unit, box), other.shape):
                return None
        if not table.is_open(unit, _head(unit, box)):
            return None
    way, left = (box.ux, box.uy), max(0.0, allowance - cost)
    path = straight(table, unit, box, way, inches, left, through=brushed, touching=touching)
    if angle and (brushed or unit.snakes) and not table.is_free(unit, path.shape):
        return None
    return Path(path.shape, path.spent + cost, *path[2:]) if cost else path


def advance(
    table: Table[Any],
    unit: AnyUnit,
    to: Point,
    allowance: float,
    face: Point | None = None,
    start: Shape | None = None,
) -> Path:
    """Towards a point, as far as the allowance goes, and never into contact."""
    shape = start or unit.shape
    dx, dy, distance = towards(shape.x, shape.y, *to)
    if not isinstance(shape, Box):
        return _clear_of_enemies(
            table, unit, straight(table, unit, shape, (dx, dy), distance, allowance)
        )
    goes = distance > _NEXT_TO_NOTHING
    path = _steered(table, unit, shape, to, distance, allowance) if goes else Path(shape)
    if face and isinstance(path.shape, Box) and allowance - path.spent > _NEXT_TO_NOTHING:
        turn = _steered(table, unit, path.shape, face, 0, allowance - path.spent)
        path = Path(turn.shape, path.spent + turn.spent, *path[2:])
    return _clear_of_enemies(table, unit, path)


def _steered(
    table: Table[Any], unit: AnyUnit, box: Box, to: Point, inches: float, allowance: float
) -> Path:
    most = allowance / wheel_cost(table, unit, box)
    angle = min(max(bearing(box, *to), -most), most)
    for tried in (angle, angle / 2) if abs(angle) > _NEXT_TO_NOTHING else ():
        ahead = max(0.0, inches - abs(tried) * box.half_width)
        if path := wheel_and_go(table, unit, box, tried, ahead, allowance):
            return path
    ahead = max(0.0, min(inches, box.local(*to)[1]))
    return straight(table, unit, box, (box.ux, box.uy), ahead, allowance)


def shuffle(table: Table[Any], unit: AnyUnit, to: Point, allowance: float) -> Path:
    dx, dy, distance = towards(unit.shape.x, unit.shape.y, *to)
    cost = SIDEWAYS if unit.files else 1
    path = straight(table, unit, unit.shape, (dx, dy), distance, allowance / cost)
    return _clear_of_enemies(table, unit, path._replace(spent=path.spent * cost))


def _clear_of_enemies(table: Table[Any], unit: AnyUnit, path: Path) -> Path:
    """A landing or a wheel may end too near an enemy, and is then drawn back or given up."""
    start, to = unit.shape, path.shape
    if not _touches_enemy(table, unit, to):
        return path
    for share in () if isinstance(start, Box) else (0.85, 0.6):
        end = start.moved((to.x - start.x) * share, (to.y - start.y) * share)
        if not _touches_enemy(table, unit, end) and table.is_free(unit, end):
            return path._replace(shape=end, inches=path.inches * share)
    return Path(start)


def _touches_enemy(table: Table[Any], unit: AnyUnit, end: Shape) -> bool:
    side = unit.side
    for other in around(table.units, end, STAND_OFF):
        if other.side is not side and within(end, other.shape, STAND_OFF / 4) and not other.high:
            return True
    return False
