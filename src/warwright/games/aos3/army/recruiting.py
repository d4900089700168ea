"""How an Age of Sigmar list is put together."""

from __future__ import annotations

from warwright.core.armies.recruiting import Recruiting
from warwright.games.aos3.units.muster import Troop

RECRUITING: Recruiting[Troop] = Recruiting(
    is_character=lambda troop: troop.is_a("Hero"),
    may_lead=lambda troop: "Leader" in troop.profile.roles,
    is_unit=lambda troop: not troop.is_a("Terrain"),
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
