"""Characters joining and leaving units."""

from __future__ import annotations

from math import inf
from typing import Any

from warwright.tabletop.geometry.measure import SLACK, within
from warwright.tabletop.geometry.shapes import towards
from warwright.tabletop.table.footprints import drawn_up, refit, room_for
from warwright.tabletop.table.paths import straight
from warwright.tabletop.table.table import Table
from warwright.tabletop.table.units import AnyUnit, Member


def hosts(table: Table[Any], unit: AnyUnit, allowance: float) -> list[AnyUnit]:
    """The units that a lone character can walk up to."""
    if len(unit.members) > 1 or not unit.members[0].character or unit.models > 1:
        return []
    found = []
    for host in table.own(unit.side):
        able = not (host.members[0].character or host.fleeing or host.high or host.foes)
        if able and within(unit.shape, host.shape, allowance):
            shape = unit.shape
            way = towards(shape.x, shape.y, *host.shape.nearest(shape.x, shape.y))[:2]
            path = straight(table, unit, shape, way, inf, allowance + SLACK)
            if unit.flying or path.met is host:
                found.append(host)
    return found


def join(table: Table[Any], unit: AnyUnit, host: AnyUnit) -> bool:
    """Whether the unit had room to take the character in."""
    table.remove(unit)
    host.members += unit.members
    if refit(table, host):
        return True
    host.members.pop()
    table.place(unit, unit.shape)
    return False


def leave(table: Table[Any], unit: AnyUnit, character: Member, alone: AnyUnit) -> bool:
    """Stand a character beside its unit as the new unit `alone`, if there is room."""
    shape = unit.shape
    start, alone.owners = drawn_up(alone, 0, shape.front, (0, 1))
    place = room_for(table, alone, start, int(shape.radius) + 3, lambda p: within(p, shape, 1))
    if place is None:
        return False
    unit.members.remove(character)
    refit(table, unit)
    table.place(table.enrol(alone), place)
    return True
