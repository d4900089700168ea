"""A whole battle: deployment, each player's turn in order, and the count at the end."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator

from warwright.combat.state import Side
from warwright.tabletop.blocks.state import Battle
from warwright.tabletop.blocks.units import Host, Troop
from warwright.tabletop.engine.deployment import deploy
from warwright.tabletop.engine.state import Verdict


class Pitched(Battle, ABC):
    head_start = 1.0
    """What going first is worth to a player, against 0 for going second."""

    @abstractmethod
    def picks_the_start(self, finished: Side) -> Side:
        """The side that says who goes first, given the one that finished deploying first."""

    @abstractmethod
    def phases_of_a_turn(self) -> None:
        """Those of the `active` player."""

    @abstractmethod
    def outcome(self) -> tuple[Side | None, str]:
        """The winner, and a few words on how."""

    def before_the_first_turn(self) -> None:
        pass

    def play(self) -> Verdict:
        self.notes.use("turn", "deployment", "victory-points")
        hosts, self.reserves = self.reserves, []
        deploy(self, hosts)
        picker = self.picks_the_start(self.bodies[-1].side.other)
        order = self.choose(
            picker, "go first or second", first=lambda: self.head_start, second=float
        )
        self.first = picker if order == "first" else picker.other
        self.tell("roll", "{} has the choice, and goes {}.", picker.name, order)
        self.before_the_first_turn()
        while not self.turn or (self.turn < self.scenario.turns and all(map(self.own, Side))):
            self.turn += 1
            for side in (self.first, self.first.other):
                if all(map(self.own, Side)):
                    self.play_turn(side)
        for member in self.enlisted:
            member.deeds.points_lost += member.full_cost - member.models * member.cost
            member.deeds.survived = max(member.deeds.survived, member.wounds > 0)
        self.begin("end")
        points = [round(self.victory_points(side)) for side in Side]
        self.tell("score", "A has {} victory points, and B {}.", *points, points=points)
        return Verdict(*self.verdict(), self.turn, {side: self.losses(side) for side in self.sides})

    def verdict(self) -> tuple[Side | None, str]:
        """A small army has too few points to lose by the game's margins, even if it loses all."""
        winner, how = self.outcome()
        left = [side for side in Side if self.own(side)]
        if winner is None and len(left) == 1:
            (side,) = left
            if self.victory_points(side) >= self.victory_points(side.other):
                self.notes.use("wiped-out")
                return side, "the enemy army is wiped out"
        return winner, how

    def play_turn(self, side: Side) -> None:
        self.active = side
        self.begin("start")
        for host in self.bodies:
            host.new_turn()
        self.tell("turn", "Turn {}, for {}.", self.turn, side.name)
        self.phases_of_a_turn()

    def fates(self, side: Side) -> Iterator[tuple[Troop, Host | None]]:
        """Each member of an army's list, with the unit that it is now in."""
        homes = {m: host for host in self.own(side) + self.reserves for m in host.members}
        return ((member, homes.get(member)) for member in self.enlisted if member.side is side)
