"""How an army gains points and issues commands under the core rules. A faction may subclass it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from warwright.combat.state import Side
from warwright.core.names import counted
from warwright.games.aos3.battle.surroundings import profile_of
from warwright.games.aos3.battle.table import SigmarTable
from warwright.games.aos3.battle.units import SideState, SigmarUnit, SigmarUse
from warwright.tabletop.geometry.ranges import in_reach

HERO_RANGE, _GENERAL_RANGE = 12, 18
"""How far each issues commands."""


@dataclass(eq=False)
class Allegiance:
    point_name: ClassVar = "command point"

    battle: SigmarTable
    side: Side

    @property
    def state(self) -> SideState:
        return self.battle.side_states[self.side]

    @property
    def turn_order_points(self) -> int:
        return 1 if self.side is self.battle.first else 2

    def set_up_terrain(self) -> None:
        """Put down its faction terrain, before the armies deploy."""

    def smash_terrain(self) -> None:
        self.state.terrain_smashed = True

    def start_round(self) -> None:
        self.gain_command_points(self.turn_order_points, "the turn order")

    def start_hero_phase(self) -> None:
        """Called in both sides' hero phases."""
        if self.battle.generals(self.side):
            self.gain_command_points(1, "its general")

    def gain(self, points: int, why: str) -> None:
        """Gain the faction's own points, which an army with command points cannot."""

    def gain_command_points(self, points: int, why: str) -> None:
        self.battle.notes.use("command-points")
        kept = sum([self.keeps_command_point() for _ in range(points)])
        self.state.points += kept
        self._log_gain(
            points, why if kept == points else f"{why} (the enemy cancels {points - kept})"
        )

    def keeps_command_point(self) -> bool:
        """Whether a new command point escapes the enemy's spies and curses."""
        battle, done = self.battle, self.battle.side_states[self.side.other].this_turn
        for enemy in battle.own(self.side.other):
            if "spies" in enemy.prepared.words and (enemy, "spied") not in done:
                done.add((enemy, "spied"))
                enemy.profile = profile_of(battle, enemy)
                if battle.passes("spy", enemy.profile.lowest("spies")):
                    return False
            if battle.passes("curse of oaths", enemy.profile.lowest("oathbreaker")):
                return False
        return True

    def _log_gain(self, points: int, why: str) -> None:
        words = self.side.name, counted(points, self.point_name), why, self.state.points
        self.battle.emit("power", "{} gains {} for {}, and now has {}.", *words, points=words[-1])

    def issuers(self, use: SigmarUse) -> Iterator[SigmarUnit]:
        """The units that are near enough to issue one of the army's commands to its user.

        One may come twice. Often only the first is wanted, and the rest are then not measured.
        """
        unit = use.user
        if unit.commands_itself:
            yield unit
        generals = self.battle.generals(self.side)
        for other in self.battle.own(self.side):
            is_far = other.prepared.totem or other in generals
            inches = _GENERAL_RANGE if is_far else HERO_RANGE
            if (is_far or other.prepared.hero) and in_reach(unit.shape, other.shape, inches, True):
                yield other

    def note_command(self, issuer: SigmarUnit | None) -> None:
        """List the rules by which a command was issued among those applied."""
        self.battle.notes.use("using-commands", "command-issuer")
