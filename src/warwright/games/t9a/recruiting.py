"""How a Ninth Age list is put together."""

from __future__ import annotations

from warwright.core.recruiting import Recruiting
from warwright.games.t9a.muster import Regiment


def _is_character(regiment: Regiment) -> bool:
    return regiment.profile.category == "Character"


RECRUITING = Recruiting(
    _is_character,
    _is_character,
    menus=("Arms", "Equipment", "Command"),
    never=("General", "battle standard"),
    left_to_the_player="a Battle Standard, magic and a catalogue's other upgrades",
)
