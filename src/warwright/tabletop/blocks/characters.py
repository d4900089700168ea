"""Characters joining and leaving units."""

from __future__ import annotations

from math import inf
from typing import Any

from warwright.tabletop.engine.decisions import AnyBody
from warwright.tabletop.engine.state import Field
from warwright.tabletop.geometry.measure import SLACK, within
from warwright.tabletop.geometry.shapes import towards
from warwright.tabletop.table.footprints import drawn_up, refit, room_for
from warwright.tabletop.table.paths import straight
from warwright.tabletop.table.units import Member


def hosts(field: Field[Any], body: AnyBody, allowance: float) -> list[AnyBody]:
    """The units that a lone character can walk up to."""
    if len(body.members) > 1 or not body.members[0].character or body.models > 1:
        return []
    found = []
    for host in field.own(body.side):
        able = not (host.members[0].character or host.fleeing or host.high or host.foes)
        if able and within(body.shape, host.shape, allowance):
            shape = body.shape
            way = towards(shape.x, shape.y, *host.shape.nearest(shape.x, shape.y))[:2]
            path = straight(field, body, shape, way, inf, allowance + SLACK)
            if body.flying or path.met is host:
                found.append(host)
    return found


def join(field: Field[Any], body: AnyBody, host: AnyBody) -> bool:
    """Whether the unit had room to take the character in."""
    field.remove(body)
    host.members += body.members
    if refit(field, host):
        return True
    host.members.pop()
    field.place(body, body.shape)
    return False


def leave(field: Field[Any], body: AnyBody, character: Member, alone: AnyBody) -> bool:
    """Stand a character beside its unit as the new unit `alone`, if there is room."""
    shape = body.shape
    start, alone.owners = drawn_up(alone, 0, shape.front, (0, 1))
    place = room_for(field, alone, start, int(shape.radius) + 3, lambda p: within(p, shape, 1))
    if place is None:
        return False
    body.members.remove(character)
    refit(field, body)
    field.place(field.enrol(alone), place)
    return True
