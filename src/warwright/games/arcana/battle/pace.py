"""How far a unit moves, and what each piece of terrain costs it."""

from __future__ import annotations

from math import inf

from warwright.games.arcana.battle.profiles import Forms
from warwright.games.arcana.battle.units import Host, Troop
from warwright.tabletop.table.terrain import Piece

_SLOWING = {"open": (1, 1), "difficult": (2, 4), "very difficult": (4, inf)}
"""For skirmishers, and for ranks."""
_SWIMMING = {"difficult": 1, "very difficult": 2}


def speed(host: Host) -> float:
    """A unit's allowance: that of its slowest member, in the way that is fastest for all."""
    movers = host.movers
    if not movers or movers[0].form.has("frozen"):
        return 0.0
    form = movers[0].form
    ground, air, swim = form.ground, form.air, form.swim
    for member in movers[1:]:
        form = member.form
        ground, air, swim = min(ground, form.ground), min(air, form.air), min(swim, form.swim)
    host.flying = not host.files and air > 0 and (air >= ground or host.high)
    host.open_ground = swim / ground if swim > ground > 0 else 1.0
    return (air if host.flying else ground * host.open_ground) * host.pace


def slowing(forms: Forms, body: Host, piece: Piece) -> float:
    kind, usual = piece.kind, body.open_ground
    if piece.against is body.side.other:
        return usual
    if kind.going == "impassable" or piece in body.barred:
        return inf
    if kind.going == "open":
        return usual
    standing = body.movers or body.members
    if kind.look == "ice" and any(m.lore == "Ice" or m.form.has("insulated") for m in standing):
        return usual
    # Ranks break up as they enter a forest, and so cross it as skirmishers.
    cost = _SLOWING[kind.going][bool(body.files) and kind.look != "forest"]
    costs = (_crossing(forms, member, piece, cost) for member in standing)
    return usual * max(costs)


def _crossing(forms: Forms, member: Troop, piece: Piece, cost: float) -> float:
    form, kind = member.form, piece.kind
    if kind.look == "water" and form.has("swims"):
        return form.ground / form.swim if form.swim and form.ground else _SWIMMING[kind.going]
    return 1 if kind.going == "difficult" and forms.sure_footed(form, kind.look) else cost
