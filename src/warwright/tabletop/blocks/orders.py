"""One unit's move: what it may be ordered to do, reforming, and characters joining and leaving."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import partial
from math import inf
from typing import Any, Generic

from warwright.tabletop.blocks.movement import move_along
from warwright.tabletop.blocks.state import BlockBattle
from warwright.tabletop.blocks.units import MoveLimits, U
from warwright.tabletop.engine.decisions import Move, Question
from warwright.tabletop.engine.orders import Advance, Join, Leave, Order, Reform, Shuffle
from warwright.tabletop.geometry.measure import SLACK, within
from warwright.tabletop.geometry.shapes import Point, Shape, towards
from warwright.tabletop.table.footprints import formation_at, refit, room_for
from warwright.tabletop.table.paths import shuffle, straight
from warwright.tabletop.table.units import Member

NEXT_TO_MOVE = Question("next to move", "Which unit moves next?", "routine")


class UnitMove(ABC, Generic[U]):
    """A game subclasses this with its own rules for advancing, reforming, joining and leaving."""

    reform_sentence = "{} reforms {} wide."
    joining_rule = "joining-and-leaving"

    def __init__(self, battle: BlockBattle[U], unit: U, limits: MoveLimits | None = None) -> None:
        self.battle, self.unit = battle, unit
        self.limits = limits or battle.move_limits(unit)
        self.allowance = self.limits.march - unit.inches_used
        self.may_reform = True

    @abstractmethod
    def advance(self, order: Advance) -> None: ...

    @abstractmethod
    def pay_for_reform(self) -> None: ...

    @abstractmethod
    def leavers(self) -> Sequence[Member]:
        """The characters who may leave the unit."""

    def after_joining(self, host: U) -> None:
        """Once the character stands in its host, and before that is logged."""

    def after_leaving(self, alone: U) -> None:
        """Once a character stands on its own, and before that is logged."""

    def play(self) -> None:
        """Ask for orders until one uses the move up. A reform, or a character leaving, does not."""
        for _ in range(len(self.unit.members) + 1):
            decision = self.options()
            order = self.ask(decision)
            if isinstance(order, Reform) and order.files in decision.formations:
                self.may_reform = False
                if self.reform(order):
                    self.pay_for_reform()
            elif isinstance(order, Leave) and order.character in decision.leavers:
                self.leave(order.character)
            else:
                self.obey(order, decision)
                return

    def options(self) -> Move:
        return Move(
            side=self.unit.side,
            unit=self.unit,
            allowance=self.allowance,
            formations=self.limits.widths if self.may_reform else (),
            hosts=[host for host in self._hosts() if self.may_join(host)],
            leavers=self.leavers(),
            enemy_to_move=self.unit.side is self.battle.first,
        )

    def ask(self, decision: Move) -> Order:
        order: Order = self.battle.ask(decision)
        return order

    def obey(self, order: Order, decision: Move) -> None:
        battle, unit = self.battle, self.unit
        if isinstance(order, Advance):
            self.advance(order)
        elif isinstance(order, Shuffle):
            most = min(self.allowance, self.limits.move) if unit.files else self.allowance
            move_along(battle, unit, partial(shuffle, battle, unit, order.to), self.limits, most)
        elif isinstance(order, Join) and order.host in decision.hosts:
            self.join(order.host)

    # Reforming

    def reform(self, order: Reform) -> bool:
        """Returns whether there was room."""
        battle, unit, was = self.battle, self.unit, self.unit.files
        # What terrain is closed to it may depend on its formation.
        unit.files = order.files
        place = self.reformed_place(order.face)
        if place is None:
            unit.files = was
            return False
        unit.owners, unit.high = [], False
        battle.notes.use("reforming")
        battle.place(unit, place)
        battle.emit("reform", self.reform_sentence, unit, order.files, unit=unit)
        return True

    def reformed_place(self, face: Point) -> Shape | None:
        return room_for(self.battle, self.unit, self.block_facing(face), 0.5, step=0.5)

    def block_facing(self, face: Point) -> Shape:
        centre = self.unit.shape.x, self.unit.shape.y
        return formation_at(self.unit, self.unit.files, centre, towards(*centre, *face)[:2])[0]

    # Characters

    def _hosts(self) -> list[U]:
        """The units that a lone character can walk up to."""
        unit, shape, found = self.unit, self.unit.shape, []
        if len(unit.members) > 1 or not unit.members[0].character or unit.models > 1:
            return []
        for host in self.battle.own(unit.side):
            able = host.is_ready and not (host.members[0].character or host.high)
            if able and within(shape, host.shape, self.allowance):
                way = towards(shape.x, shape.y, *host.shape.nearest(shape.x, shape.y))[:2]
                path = straight(self.battle, unit, shape, way, inf, self.allowance + SLACK)
                if unit.flying or path.met is host:
                    found.append(host)
        return found

    def may_join(self, host: U) -> bool:
        return self.battle.may_join(self.unit, host)

    def join(self, host: Any) -> bool:
        """Returns whether the host had room to take the character in."""
        battle, unit = self.battle, self.unit
        battle.remove(unit)
        host.members += unit.members
        if not refit(battle, host):
            host.members.pop()
            battle.place(unit, unit.shape)
            return False
        self.after_joining(host)
        battle.notes.use(self.joining_rule)
        battle.emit("join", "{} joins {}.", unit, host, unit=host)
        return True

    def leave(self, character: Member) -> None:
        """If there is room, a character stands beside its unit, and then has a move of its own."""
        if alone := self.step_out(character, self.unit.shape.front):
            type(self)(self.battle, alone).play()

    def step_out(self, character: Member, near: Point) -> U | None:
        """The character as a unit of its own, if there is room near that point."""
        battle, unit, shape = self.battle, self.unit, self.unit.shape
        alone = type(unit)(side=unit.side, members=[character], high=unit.high)
        start, alone.owners = formation_at(alone, 0, near, (0, 1))
        place = room_for(battle, alone, start, int(shape.radius) + 3, lambda p: within(p, shape, 1))
        if place is None:
            return None
        unit.members.remove(character)
        refit(battle, unit)
        battle.place(battle.register(alone), place)
        self.after_leaving(alone)
        battle.notes.use(self.joining_rule)
        battle.emit("leave", "{} leaves {}.", alone, unit, unit=alone)
        return alone
