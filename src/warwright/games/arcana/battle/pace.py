"""How far a unit moves, and what each piece of terrain costs it."""

from __future__ import annotations

from math import inf

from warwright.games.arcana.battle.profiles import ProfileCache
from warwright.games.arcana.battle.units import ArcanaMember, ArcanaUnit
from warwright.tabletop.table.terrain import Piece

_SLOWING = {"open": (1, 1), "difficult": (2, 4), "very difficult": (4, inf)}
"""For skirmishers, and for ranks."""
_SWIMMING = {"difficult": 1, "very difficult": 2}


def speed(unit: ArcanaUnit) -> float:
    """A unit's allowance: that of its slowest member, in the way that is fastest for all."""
    movers = unit.movers
    if not movers or movers[0].profile.has("frozen"):
        return 0.0
    profile = movers[0].profile
    ground, air, swim = profile.ground, profile.air, profile.swim
    for member in movers[1:]:
        profile = member.profile
        ground, air, swim = (
            min(ground, profile.ground),
            min(air, profile.air),
            min(swim, profile.swim),
        )
    unit.flying = not unit.files and air > 0 and (air >= ground or unit.high)
    unit.open_ground = swim / ground if swim > ground > 0 else 1.0
    return (air if unit.flying else ground * unit.open_ground) * unit.pace


def slowing(profiles: ProfileCache, unit: ArcanaUnit, piece: Piece) -> float:
    kind, usual = piece.kind, unit.open_ground
    if piece.against is unit.side.other:
        return usual
    if kind.going == "impassable" or piece in unit.barred:
        return inf
    if kind.going == "open":
        return usual
    standing = unit.movers or unit.members
    if kind.look == "ice" and any(m.lore == "Ice" or m.profile.has("insulated") for m in standing):
        return usual
    # Ranks break up as they enter a forest, and so cross it as skirmishers.
    cost = _SLOWING[kind.going][bool(unit.files) and kind.look != "forest"]
    costs = (_crossing(profiles, member, piece, cost) for member in standing)
    return usual * max(costs)


def _crossing(profiles: ProfileCache, member: ArcanaMember, piece: Piece, cost: float) -> float:
    profile, kind = member.profile, piece.kind
    if kind.look == "water" and profile.has("swims"):
        return (
            profile.ground / profile.swim
            if profile.swim and profile.ground
            else _SWIMMING[kind.going]
        )
    return 1 if kind.going == "difficult" and profiles.sure_footed(profile, kind.look) else cost
