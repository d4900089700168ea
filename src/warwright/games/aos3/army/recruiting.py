"""How an Age of Sigmar list is put together."""

from __future__ import annotations

from warwright.core.armies.recruiting import Recruiting
from warwright.games.aos3.units.muster import MusteredUnit

RECRUITING: Recruiting[MusteredUnit] = Recruiting(
    is_character=lambda mustered: mustered.is_a("Hero"),
    may_lead=lambda mustered: "Leader" in mustered.warscroll.roles,
    is_unit=lambda mustered: not mustered.is_a("Terrain"),
    joins=False,
    menus=("Weapon", "Special weapon", "Champion's weapon", "Command", "Options"),
    never=("no champion",),
    keeps=("legion", "subfaction", "grand_strategy", "battleplan"),
    # Objectives are held by many units, and missiles did no better in battles than in duels.
    shooting=1.0,
    pace=1.0,
    bulk=0.9,
    left_to_the_player="a legion, enhancements, battalions, endless spells and terrain",
)
