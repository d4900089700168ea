"""What each piece of terrain costs a unit to cross."""

from __future__ import annotations

from math import inf

from warwright.games.arcana.battle.profiles import ArcanaProfile, ProfileCache
from warwright.games.arcana.battle.units import ArcanaUnit
from warwright.games.arcana.combat.formation import DIFFICULT_GROUND
from warwright.tabletop.table.terrain import Kind, Piece

_SLOWING = {"difficult": DIFFICULT_GROUND, "very difficult": (4, inf)}
"""For skirmishers, and for ranks."""
_SWIMMING = {"difficult": 1, "very difficult": 2}


def slowing(profiles: ProfileCache, unit: ArcanaUnit, piece: Piece) -> float:
    kind, usual = piece.kind, unit.open_ground
    if piece.against is unit.side.other:
        return usual
    if kind.going == "impassable" or piece in unit.feared_terrain:
        return inf
    if kind.going == "open":
        return usual
    movers = unit.movers or unit.members
    if kind.look == "ice" and any(m.lore == "Ice" or m.profile.has("insulated") for m in movers):
        return usual
    # Ranks break up as they enter a forest, and so cross it as skirmishers.
    cost = _SLOWING[kind.going][bool(unit.files) and kind.look != "forest"]
    return usual * max(_crossing(profiles, member.profile, kind, cost) for member in movers)


def _crossing(profiles: ProfileCache, profile: ArcanaProfile, kind: Kind, cost: float) -> float:
    if kind.look == "water" and profile.has("swims"):
        has_both = profile.swim and profile.move
        return profile.move / profile.swim if has_both else _SWIMMING[kind.going]
    return 1 if kind.going == "difficult" and profiles.sure_footed(profile, kind.look) else cost
