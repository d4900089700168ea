"""A unit's footprint: drawing it up, changing formation, and following its losses and gains."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import chain
from math import ceil, cos, hypot, pi, sin, sqrt
from typing import Any

from warwright.tabletop.geometry.measure import SLACK, is_coiled, within
from warwright.tabletop.geometry.shapes import Bases, Box, Disc, Point, Shape, circle
from warwright.tabletop.table.pile_in import each_stranded
from warwright.tabletop.table.table import Table, around
from warwright.tabletop.table.units import AnyUnit, M, Member, TableUnit

LOOSE_GAP = 0.3
COHERENCY = 1.0


def _model_owners(unit: TableUnit[M]) -> list[M]:
    """One for each model, the characters first."""
    members = unit.members[1:] + unit.members[:1]
    return [member for member in members for _ in range(member.bases)]


def formation_at(unit: TableUnit[M], files: int, at: Point, way: Point) -> tuple[Shape, list[M]]:
    """A block of so many files, or with 0 a loose screen, and whose each base is."""
    if files:
        return Box(*at, *way, *unit.block_size(files)), []
    owners = _model_owners(unit)
    across = min(len(owners), ceil(sqrt(len(owners) * 2)))
    frame = Box(*at, *way, 0, 0)
    discs: list[Disc] = []
    behind = 0.0
    for row, first in enumerate(range(0, len(owners), across)):
        widths = [owner.base[0] for owner in owners[first : first + across]]
        pitch = max(widths) + LOOSE_GAP
        # Every other row is set half a place over, so that a screen does not look like ranks.
        left = -(len(widths) - 1 - (row % 2 if len(widths) == across else 0)) * pitch / 2
        for place, width in enumerate(widths):
            discs.append((*frame.point(left + place * pitch, -behind - pitch / 2), width / 2))
        behind += pitch
    bases = Bases(discs)
    return bases.moved(at[0] - bases.x, at[1] - bases.y), owners


@cache
def _rings(farthest: float, step: float) -> tuple[Point, ...]:
    offsets = [(0.0, 0.0)]
    for ring in range(1, int(farthest / step) + 1):
        points = min(6 * ring, 48)
        angles = (2 * pi * n / points for n in range(points))
        offsets += [(ring * step * cos(a), ring * step * sin(a)) for a in angles]
    return tuple(offsets)


def places_near(shape: Shape, farthest: float, step: float = 1.0) -> Iterator[Shape]:
    """The shape where it is, and then ever farther out."""
    return (shape.moved(dx, dy) for dx, dy in _rings(farthest, step))


def room_for(
    table: Table[Any],
    unit: AnyUnit,
    shape: Shape,
    farthest: float,
    suits: Callable[[Shape], bool] = lambda _: True,
    step: float = 1.0,
) -> Shape | None:
    """The nearest free place that touches no enemy."""
    near = around(table.units, shape, farthest + LOOSE_GAP)
    enemies = [other.shape for other in near if other.side is not unit.side]
    for place in places_near(shape, farthest, step):
        free = suits(place) and table.is_free(unit, place)
        if free and not any(within(place, enemy, LOOSE_GAP) for enemy in enemies):
            return place
    return None


def scattered(table: Table[Any], unit: TableUnit[M]) -> tuple[Bases, list[M]]:
    """A block as individual bases, each model where it stood."""
    box = unit.shape
    assert isinstance(box, Box)
    width, depth = unit.members[0].base
    files = max(1, round(2 * box.half_width / width))
    places = files * round(box.depth / depth)
    from_the_middle = sorted(range(files), key=lambda file: abs(file - (files - 1) / 2))
    discs: list[Disc] = []
    owners: list[M] = []
    misfits = []
    for member in _model_owners(unit):
        if member.base[0] > width or len(discs) == places:
            misfits.append(member)
            continue
        rank, file = divmod(len(discs), files)
        right = (from_the_middle[file] + 0.5) * width - box.half_width
        discs.append((*box.in_ranks(right, (rank + 0.5) * depth), member.base[0] / 2))
        owners.append(member)
    # A rank that is astride a bend reaches out of the footprint, to where there may be no room.
    for index in reversed(range(len(discs))) if box.tail else ():
        if not table.is_free(unit, circle(*discs[index])):
            del discs[index]
            misfits.append(owners.pop(index))
    for member in misfits:
        discs.append(_squeezed_in(table, unit, discs, member))
        owners.append(member)
    return Bases(discs), owners


def _squeezed_in(table: Table[Any], unit: AnyUnit, discs: list[Disc], member: Member) -> Disc:
    """A model must stand somewhere, so it takes the nearest place on the whole table."""
    if found := beside(table, unit, discs, member):
        return found
    start = circle(unit.shape.x, unit.shape.y, member.base[0] / 2)
    scenario = table.scenario
    # Steps of an inch can miss the small gap that its own block has left in a crowded melee.
    nearby = chain(places_near(start, 1), places_near(start, 1, step=0.1))
    # They can also overshoot the nearest way out from between two enemies.
    nearby = chain(nearby, places_near(start, 2), places_near(start, 4, step=0.05))
    for place in chain(nearby, places_near(start, ceil(hypot(scenario.width, scenario.depth)))):
        disc = place.x, place.y, place.radius
        if _clear_of(disc, discs) and table.is_free(unit, place):
            return disc
    raise AssertionError("the table is full")


def _clear_of(disc: Disc, discs: Sequence[Disc]) -> bool:
    x, y, r = disc
    return all(hypot(x - u, y - v) >= r + s for u, v, s in discs)


def beside(table: Table[Any], unit: AnyUnit, discs: Sequence[Disc], member: Member) -> Disc | None:
    """A free place for one more base, next to one of these and as near their middle as may be."""
    r, centre = member.base[0] / 2, unit.shape
    spots = [
        (x + dx * (r + s + SLACK), y + dy * (r + s + SLACK), r)
        for x, y, s in discs
        for dx, dy in _rings(1, 1)[1:]
    ]
    spots.sort(key=lambda spot: hypot(spot[0] - centre.x, spot[1] - centre.y))
    free = (s for s in spots if _clear_of(s, discs) and table.is_free(unit, circle(*s)))
    return next(free, None)


def refitted(table: Table[Any], unit: TableUnit[M]) -> tuple[Shape, list[M]] | None:
    """The footprint of the models that it now has, or None if there is no room for more.

    Casualties come off the rear of a block, and of a screen those farthest from the fight.
    """
    shape = unit.shape
    if isinstance(shape, Box):
        width, depth = unit.block_size(unit.files)
        more = width > 2 * shape.half_width + 1e-6 or depth > shape.depth + 1e-6
        box = shape.resized(width, depth)
        return None if more and (is_coiled(box) or not table.is_free(unit, box)) else (box, [])
    discs, owners = list(shape.discs), list(unit.owners)
    for member in dict.fromkeys(owners + unit.members):
        spare = owners.count(member) - (member.bases if member in unit.members else 0)
        if spare > 0:
            _take_off(unit, discs, owners, member, spare)
        for _ in range(-spare):
            found = beside(table, unit, discs or shape.discs, member)
            if found is None:
                return None
            discs.append(found)
            owners.append(member)
    return Bases(discs), owners


def _take_off(
    unit: TableUnit[M], discs: list[Disc], owners: list[M], member: M, count: int
) -> None:
    """Delete a member's hindmost bases, sparing if it can any that another needs for company."""
    foes, centre = [foe.shape for foe in unit.foes], unit.shape

    def behind(index: int) -> float:
        x, y, _ = discs[index]
        to_foe = min([hypot(foe.x - x, foe.y - y) for foe in foes]) if foes else 0
        return hypot(centre.x - x, centre.y - y) + 2 * to_foe

    def strands_none(index: int) -> bool:
        return next(each_stranded(discs[:index] + discs[index + 1 :], COHERENCY), None) is None

    order = sorted([n for n, its in enumerate(owners) if its is member], key=behind, reverse=True)
    for _ in range(count):
        gone = next(filter(strands_none, order[:3]), order[0])
        del discs[gone], owners[gone]
        order = [index - (index > gone) for index in order if index != gone]


def refit(table: Table[Any], unit: AnyUnit) -> bool:
    """Give a unit that footprint, and say whether there was room."""
    found = refitted(table, unit)
    if found:
        unit.owners = found[1]
        table.place(unit, found[0])
    return found is not None


def is_fitted(unit: AnyUnit) -> bool:
    """Whether its footprint is already that of the models that it has."""
    if isinstance(unit.shape, Box):
        width, depth = unit.block_size(unit.files)
        return abs(width / 2 - unit.shape.half_width) + abs(depth - unit.shape.depth) / 2 < 1e-6
    return len(unit.owners) == unit.models
