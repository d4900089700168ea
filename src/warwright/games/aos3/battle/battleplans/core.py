"""How a battle begins and is won. The default is a battle for objectives."""

from __future__ import annotations

from dataclasses import dataclass

from warwright.combat.state import Side
from warwright.games.aos3.battle.abilities.declarations import GrantedEffects
from warwright.games.aos3.battle.battleplans import scoring, tactics
from warwright.games.aos3.battle.table import SigmarTable
from warwright.games.aos3.battle.units import SigmarUnit
from warwright.tabletop.engine.deployment import roll_off
from warwright.tabletop.geometry.measure import within
from warwright.tabletop.table.objectives import markers

_ROOM = 3
"""Nothing impassable stands this near an objective."""


@dataclass(eq=False)
class Battleplan:
    battle: SigmarTable

    def set_up_table(self) -> None:
        battle = self.battle
        battle.objectives = markers(battle.scenario_keys.objectives)
        for objective in battle.objectives:
            for piece in [p for p in battle.pieces if p.kind.going == "impassable"]:
                if within(piece.shape, objective.piece.shape, _ROOM):
                    battle.lift(piece)
            battle.lay(objective.piece)

    def first_to_deploy(self) -> Side:
        self.battle.notes.use("rolling-off")
        return roll_off(self.battle, "deployment")

    def given_first_turn(self) -> Side | None:
        """The side that goes first in this round with no priority roll, if any."""
        return None

    def start_hero_phase(self) -> None:
        tactics.pick_tactic(self.battle)

    def end_turn(self) -> None:
        scoring.score_turn(self.battle)

    def end_round(self) -> None:
        """End the battle, if it is over."""
        if self.battle.turn == self.battle.scenario.turns:
            scoring.score_battle(self.battle)

    def is_decided(self) -> bool:
        """Whether the battle is over in the middle of a round."""
        return False

    def terrain_to_attack(self, side: Side) -> SigmarUnit | None:
        """The terrain that a side's units may attack while they are not in combat."""
        return None

    def note_terrain_attack(self) -> None:
        """List the rules that allow such an attack among those applied."""

    def bravery_effects(self, unit: SigmarUnit) -> list[GrantedEffects]:
        return []

    def roll_penalty(self, user: SigmarUnit) -> int:
        """What is taken from the rolls that a user's abilities need in order to work."""
        return 0
