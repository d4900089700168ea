"""The factions and scenarios that have rules of their own, and so hook into the turn.

To add one, subclass `Allegiance` or `Battleplan`, and list it here.
"""

from __future__ import annotations

from warwright.combat.state import Side
from warwright.games.aos3.battle.allegiances.core import Allegiance
from warwright.games.aos3.battle.allegiances.ossiarchs import OssiarchAllegiance
from warwright.games.aos3.battle.armies.factions import OSSIARCHS
from warwright.games.aos3.battle.battleplans.core import Battleplan
from warwright.games.aos3.battle.battleplans.nexus import DestroyTheNexus
from warwright.games.aos3.battle.state import SigmarBattle

_ALLEGIANCES = {OSSIARCHS: OssiarchAllegiance}
_BATTLEPLANS = {"nexus": DestroyTheNexus}


def allegiance_of(battle: SigmarBattle, side: Side) -> Allegiance:
    return _ALLEGIANCES.get(battle.side_states[side].army.faction, Allegiance)(battle, side)


def battleplan_of(battle: SigmarBattle) -> Battleplan:
    return _BATTLEPLANS.get(battle.scenario_keys.battleplan, Battleplan)(battle)
