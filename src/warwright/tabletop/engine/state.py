"""One battle in progress: the table, its units, its dice and its players. A game adds its turn."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from itertools import count
from math import hypot, inf
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

from warwright.combat.rolled import struck
from warwright.combat.situation import Facing
from warwright.combat.state import Side
from warwright.dice.rolled import Roller
from warwright.dice.rolls import Tree
from warwright.tabletop.engine.decisions import Choice, Judge, Option, Player
from warwright.tabletop.engine.log import Log
from warwright.tabletop.engine.sentences import attack_sentence
from warwright.tabletop.geometry.measure import overlap
from warwright.tabletop.geometry.shapes import Shape
from warwright.tabletop.table.scenario import Scenario
from warwright.tabletop.table.terrain import Piece
from warwright.tabletop.table.units import Body, Deeds, Member

B = TypeVar("B", bound=Body[Any])


class Deal(NamedTuple):
    """What makes one game of a batch differ from the next."""

    seed: int
    number: int
    """From 0. Each odd game is played on the table of the one before, with the ends swapped."""
    logged: bool = False

    def random(self, purpose: str) -> Random:
        """A stream of its own for each purpose, so that one never shifts another."""
        game = self.number // 2 if purpose == "table" else self.number
        return Random(f"{self.seed}/{game}/{purpose}")


class Verdict(NamedTuple):
    winner: Side | None
    how: str
    """A few words that are the same for every battle that ends this way."""
    turns: int
    losses: Mapping[Side, float]
    """The share of its points that each side lost."""


class Field(ABC, Generic[B]):
    judge: Judge
    height = 0.0
    """What flying high adds to a distance."""
    shunned: tuple[str, ...] = ()
    """The looks of terrain that a player goes out of its way to keep a block out of."""

    def __init__(self, scenario: Scenario, deal: Deal) -> None:
        self.scenario = scenario
        self.deal = deal
        self.sides = (Side.B, Side.A) if deal.number % 2 else (Side.A, Side.B)
        """The south side, whose edge is y = 0, and the north. Ties are settled in this order."""
        self.log = Log() if deal.logged else None
        self.roller = Roller(
            deal.random("dice").getrandbits(64), self.log.throws if self.log else None
        )
        self.players: dict[Side, Player] = {}
        self.bodies: list[B] = []
        self.reserves: list[B] = []
        self.pieces: list[Piece] = []
        self.enlisted: list[Any] = []
        """Every `Member` of both army lists, dead or alive."""
        self.deeds: dict[Side, list[Deeds]] = {}
        """For each entry of each army's list."""
        self.turn = 0
        self.phase = "deployment"
        self._ids = count(1)
        self._namesakes: dict[tuple[Side, str], dict[int, B]] = {}
        for piece in scenario.terrain(deal.random("table")):
            self.lay(piece)

    @abstractmethod
    def play(self) -> Verdict:
        """The whole battle, from deployment. `players` are seated first."""

    @abstractmethod
    def slowing(self, body: B, piece: Piece) -> float:
        """What an inch of a piece costs a unit, and infinity if it cannot enter."""

    def tell(self, kind: str, sentence: str, *words: object, **facts: object) -> None:
        """Log an event. The sentence is only put together if there is a log."""
        if self.log:
            text = sentence.format(*words)
            event = {"turn": self.turn, "phase": self.phase, "kind": kind, "text": text, **facts}
            self.log.add(event, self.bodies, self.pieces)

    def tell_attack(
        self, kind: str, attacker: str, unit: B, target: B, *, plural: bool, **facts: object
    ) -> None:
        """Log an attack with what it killed, before the dead are taken off the table.

        `attacker` opens the sentence, as "Knights (A)" or "Charging in, Knights (A)" does.
        """
        if self.log:
            text = attack_sentence(attacker, target, self.log, self.bodies, plural=plural)
            self.tell(kind, "{}", text, unit=unit, target=target, **facts)

    def choose(self, side: Side, question: str, **worths: Callable[[], float]) -> str:
        """Ask a side to pick one of some words, of which the first is the bold one."""
        options = [Option(word, worth) for word, worth in worths.items()]
        chosen: str = options[self.players[side].choose(Choice(side, question, options))].subject
        return chosen

    def losses(self, side: Side) -> float:
        """The share of an army's points that are dead or fled: of its wounds, if it is free."""
        army: list[Member] = [member for member in self.enlisted if member.side is side]
        whole = sum([member.full_cost for member in army])
        if not whole:
            return 1 - sum([m.wounds for m in army]) / max(1, sum([m.full for m in army]))
        return 1 - sum([m.models * m.cost for m in army]) / whole

    # Who is where

    def own(self, side: Side) -> list[B]:
        return [body for body in self.bodies if body.side is side and body.wounds]

    def near(self, shape: Shape, inches: float = 0.0) -> list[B]:
        """The units that may be so near to a shape, by a quick test that misses none."""
        x, y, reach = shape.x, shape.y, shape.radius + inches
        return [
            body
            for body in self.bodies
            if hypot((its := body.shape).x - x, its.y - y) < reach + its.radius
        ]

    def nearest_enemy(self, body: B) -> B | None:
        x, y = body.shape.x, body.shape.y
        enemies = self.own(body.side.other)
        return min(enemies, key=lambda e: hypot(e.shape.x - x, e.shape.y - y), default=None)

    def forwards(self, side: Side) -> float:
        """The way along y from a side's own edge: 1 or -1."""
        return 1.0 if side is self.sides[0] else -1.0

    def on_table(self, shape: Shape) -> bool:
        x, y, r = shape.x, shape.y, shape.radius
        width, depth = self.scenario.width + 1e-6, self.scenario.depth + 1e-6
        if r <= x <= width - r and r <= y <= depth - r:
            return True
        across = shape.extent(-1, 0) - 1e-6 <= x <= width - shape.extent(1, 0)
        return across and shape.extent(0, -1) - 1e-6 <= y <= depth - shape.extent(0, 1)

    def is_free(self, body: B, shape: Shape) -> bool:
        """Whether a unit could stand so."""
        for other in self.near(shape):
            if other is not body and overlap(shape, other.shape):
                return False
        return self.is_open(body, shape)

    def is_open(self, body: B, shape: Shape) -> bool:
        """Whether it could, were there no other units."""
        for piece in self.pieces:
            if overlap(shape, piece.shape) and self.slowing(body, piece) == inf:
                return False
        return self.on_table(shape)

    def enrol(self, body: B) -> B:
        """Number a new unit and its members."""
        body.id = next(self._ids)
        for member in body.members:
            member.id = member.id or next(self._ids)
        # By its first member, so that a character who leaves a unit twice is not its own twin.
        twins = self._namesakes.setdefault((body.side, body.name), {})
        twins[body.members[0].id] = body
        for number, twin in enumerate(twins.values() if len(twins) > 1 else (), 1):
            twin.number = number
        return body

    def place(self, body: B, shape: Shape) -> None:
        body.shape = shape
        body.ground = tuple([piece for piece in self.pieces if overlap(shape, piece.shape)])
        if not body.present:
            body.present = True
            self.bodies.append(body)

    def remove(self, body: B) -> None:
        self.disengage(body)
        body.present = False
        self.bodies.remove(body)

    def lay(self, piece: Piece) -> None:
        """Put down a piece of terrain, or take note that it has moved."""
        if not piece.id:
            piece.id = next(self._ids)
            self.pieces.append(piece)
        for body in self.bodies:
            self.place(body, body.shape)

    def lift(self, piece: Piece) -> None:
        self.pieces.remove(piece)
        for body in self.bodies:
            self.place(body, body.shape)

    def engage(self, a: B, a_side: Facing, b: B, b_side: Facing) -> None:
        a.foes[b], b.foes[a] = a_side, b_side

    def disengage(self, body: B, foes: Iterable[B] | None = None) -> None:
        for foe in list(body.foes if foes is None else foes):
            del body.foes[foe], foe.foes[body]

    # Wounds. Every change passes through `wound` or `heal`, and so is in the log's ledger.

    def strike(self, target: Member, blows: Tree, by: Member | None, overkill: int = 0) -> int:
        """Throw blows, each of which stops at the model that it kills. Returns the wounds lost."""
        return self.land(target, self.roller.blows(blows), by, overkill)

    def land(self, target: Member, blows: list[int], by: Member | None, overkill: int = 0) -> int:
        before = target.wounds - target.excess
        spills = bool(overkill) and target.full == target.each
        left = struck(before, blows, target.each, min(before, -overkill), spills=spills)
        target.excess = max(0, -left)
        return self.wound(target, target.wounds - max(0, left), by)

    def wound(self, target: Member, wounds: int, by: Member | None, cause: str = "wounded") -> int:
        wounds = min(wounds, target.wounds)
        if wounds > 0:
            target.wounds -= wounds
            enemy = by.deeds if by and by.side is not target.side else None
            target.owed += [(enemy, target.cost / target.each)] * wounds
            if enemy:
                enemy.wounds_dealt += wounds
                enemy.points_destroyed += wounds * target.cost / target.each
            if self.log:
                entry = {"member": target.id, "change": -wounds, "cause": cause}
                self.log.ledger.append(entry | {"by": by.id} if by else entry)
        return max(0, wounds)

    def heal(self, target: Member, wounds: int, cause: str = "healed") -> int:
        wounds = min(wounds, target.full - target.wounds)
        if wounds > 0:
            target.wounds += wounds
            for _ in range(min(wounds, len(target.owed)) * (cause != "summoned")):
                enemy, points = target.owed.pop()
                if enemy:
                    enemy.points_destroyed -= points
            if self.log:
                self.log.ledger.append({"member": target.id, "change": wounds, "cause": cause})
        return max(0, wounds)
