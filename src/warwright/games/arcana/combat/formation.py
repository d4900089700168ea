"""Bases and ranks, and what they are worth, in a fight and on a table alike."""

from __future__ import annotations

from warwright.combat.counts import Count, pick
from warwright.combat.ranks import Base, usual_width
from warwright.core.rules.notes import Notes
from warwright.games.arcana.units.regiment import FULL_RANK, Regiment

INCH = 10
"""Bases are measured in tenths of an inch, as a narrow one has a front of 0.8."""
DIFFICULT_GROUND = (2, 4)
"""How many times slower skirmishers cross it, and how many times slower ranks do."""

_BASES = {1: Base(10, 10), 2: Base(10, 20), 4: Base(20, 20), 9: Base(30, 30)}
_NARROW_BASE = Base(8, 10)
_USUAL_DEPTH = 4
_RANKED_PER_POINT, _LOOSE_PER_POINT = 6, 12


def base_of(member: Regiment, notes: Notes) -> Base:
    if member.model.base == 1 and notes.effects(member.kit, {}).has("narrow"):
        notes.use("a37", "narrow-front")
        return _NARROW_BASE
    return _BASES[member.model.base]


def usual_files(regiment: Regiment, models: int) -> int:
    """The width of troops in ranks whose owner has given none."""
    if regiment.formation == "column":
        return FULL_RANK - 1
    return usual_width(models, deep=_USUAL_DEPTH, narrowest=FULL_RANK)


def numbers_of(base_units: Count, files: Count) -> Count:
    """A unit's morale bonus from numbers. `files` is 0 for skirmishers."""
    return base_units // pick(files >= FULL_RANK, _RANKED_PER_POINT, _LOOSE_PER_POINT)
