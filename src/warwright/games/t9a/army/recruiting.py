"""How a Ninth Age list is put together."""

from __future__ import annotations

from warwright.core.armies.recruiting import Recruiting
from warwright.games.t9a.units.muster import Regiment


def _is_character(regiment: Regiment) -> bool:
    return regiment.profile.category == "Character"


RECRUITING = Recruiting(
    _is_character,
    _is_character,
    regalia=("Gates of the Netherworld",),
    menus=("Arms", "Equipment", "Command"),
    never=("General", "battle standard", "steed"),
    left_to_the_player="a Battle Standard, mounts, magic and a catalogue's other upgrades",
)
