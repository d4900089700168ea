"""How an Arcana list is put together. Another weapon makes another design, so none is tried."""

from __future__ import annotations

from warwright.core.armies.recruiting import Recruiting
from warwright.games.arcana.units.regiment import Regiment


def _is_character(regiment: Regiment) -> bool:
    return regiment.profile.role == "character"


def _may_lead(regiment: Regiment) -> bool:
    return _is_character(regiment) and bool(regiment.model.level("leadership"))


RECRUITING = Recruiting(_is_character, _may_lead, general=(), left_to_the_player="formations")
