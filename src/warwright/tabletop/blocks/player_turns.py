"""A battle in which the players take whole turns one after the other, and count up at the end."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator

from warwright.combat.state import Side
from warwright.tabletop.blocks.state import BlockBattle
from warwright.tabletop.blocks.units import BlockMember, BlockUnit
from warwright.tabletop.engine.decisions import Question
from warwright.tabletop.engine.deployment import deploy

GO_FIRST = Question("go first or second", "Do you take the first turn or the second?")


class AlternatingBattle(BlockBattle, ABC):
    """Its `turn_sequence` is one player's turn, from `start_player_turn` to `end_player_turn`."""

    @abstractmethod
    def picks_the_start(self, finished: Side) -> Side:
        """The side that says who goes first, given the one that finished deploying first."""

    @abstractmethod
    def outcome(self) -> tuple[Side | None, str]:
        """The winner, and a few words on how."""

    def deploy_armies(self) -> None:
        self.notes.use("turn", "deployment", "victory-points")
        units, self.reserves = self.reserves, []
        deploy(self, units)
        picker = self.picks_the_start(self.units[-1].side.other)
        order = self.choose(picker, GO_FIRST, ("first", "second"))
        self.first = picker if order == "first" else picker.other
        self.emit("roll", "{} has the choice, and goes {}.", picker.name, order)

    def start_player_turn(self) -> None:
        if self.turn and self.active is self.first:
            self.active = self.first.other
        else:
            self.turn, self.active = self.turn + 1, self.first
        for unit in self.units:
            unit.new_turn()
        self.emit("turn", "Turn {}, for {}.", self.turn, self.active.name)

    def end_player_turn(self) -> None:
        was_last = self.turn == self.scenario.turns and self.active is not self.first
        left = [side for side in Side if self.own(side)]
        if len(left) == len(Side) and not was_last:
            return
        points = [round(self.victory_points(side)) for side in Side]
        self.emit("score", "A has {} victory points, and B {}.", *points, points=points)
        winner, how = self.outcome()
        # A small army has too few points to lose by the game's margins, even if it loses all.
        if winner is None and len(left) == 1:
            (side,) = left
            if self.victory_points(side) >= self.victory_points(side.other):
                self.notes.use("wiped-out")
                winner, how = side, "the enemy army is wiped out"
        self.finish(winner, how)

    def fates(self, side: Side) -> Iterator[tuple[BlockMember, BlockUnit | None]]:
        """Each member of an army's list, with the unit that it is now in."""
        homes = {m: unit for unit in self.own(side) + self.reserves for m in unit.members}
        return ((member, homes.get(member)) for member in self.enlisted if member.side is side)
