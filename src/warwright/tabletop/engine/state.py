"""One battle in progress. A game subclasses `BattleState`, and lists the phases of its turn.

All that a battle needs in order to go on is in this object. So it can be copied between phases,
and the copy played on without touching the original.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, NamedTuple, Protocol, Self, TypeVar

from warwright.combat.blows import wounds_after_blows
from warwright.combat.state import Side
from warwright.dice.rolled import Roller
from warwright.dice.rolls import Tree
from warwright.tabletop.engine.cloning import copy_state
from warwright.tabletop.engine.decisions import Choice, Decision, Option, Player, Question
from warwright.tabletop.engine.log import Log
from warwright.tabletop.engine.sentences import attack_sentence
from warwright.tabletop.table.scenario import Scenario
from warwright.tabletop.table.table import Table, U
from warwright.tabletop.table.units import Member, UnitStats

T = TypeVar("T")


class GameSeed(NamedTuple):
    """What makes one game of a batch differ from the next."""

    seed: int
    number: int
    """From 0. Each odd game is played on the table of the one before, with the ends swapped."""
    logged: bool = False

    def random(self, purpose: str) -> Random:
        """A stream of its own for each purpose, so that one never shifts another."""
        game = self.number // 2 if purpose == "table" else self.number
        return Random(f"{self.seed}/{game}/{purpose}")


class Phase(NamedTuple):
    name: str
    """As the log shows it. Steps that belong to one phase of the rulebook share its name."""
    play: Callable[[Any], object]
    """Takes the battle."""


class BattleResult(NamedTuple):
    winner: Side | None
    how: str
    """A few words that are the same for every battle that ends this way."""
    turns: int
    losses: Mapping[Side, float]
    """The share of its points that each side lost."""


class PreparedArmies(Protocol):
    """Two armies, read once by their game. All the battles of a batch share them."""

    def new_battle(self, scenario: Scenario, game_seed: GameSeed) -> BattleState[Any]: ...


class BattleState(Table[U]):
    set_up: ClassVar[Sequence[Phase]]
    """The phases that are played once, before the first turn."""
    turn_sequence: ClassVar[Sequence[Phase]]
    """The phases that are then played over and over, until one of them calls `finish`."""

    def __init__(self, scenario: Scenario, game_seed: GameSeed) -> None:
        super().__init__(scenario, Side.B if game_seed.number % 2 else Side.A)
        self.log = Log() if game_seed.logged else None
        self._seed_dice(game_seed)
        self.players: Mapping[Side, Player] = {}
        """Who answers for each side. They are no part of the position, and a clone has none."""
        self.reserves: list[U] = []
        self.listed_members: list[Any] = []
        """Every `Member` of both army lists, dead or alive."""
        self.unit_stats: dict[Side, list[UnitStats]] = {}
        """For each entry of each army's list."""
        self.turn = 0
        self.phase = "deployment"
        self.phases_begun = 0
        self.cursor = 0
        """The index of the next phase, counting through `set_up` and then `turn_sequence`."""
        self.result: BattleResult | None = None
        self.keeps_phase_start = False
        self.phase_start: BattleState[U] | None = None
        """If it is kept: a clone from when this phase began, for a player who looks ahead."""
        for piece in scenario.terrain(game_seed.random("table")):
            self.lay(piece)

    # Playing

    def play(self) -> BattleResult:
        """Play on to the end. The players must be seated first."""
        while self.result is None:
            self.play_next_phase()
        return self.result

    def play_next_phase(self) -> None:
        phases = (*self.set_up, *self.turn_sequence)
        if self.keeps_phase_start:
            # It has fresh dice, so that nobody can learn the real ones from it.
            self.phase_start = self.clone(GameSeed(-1, 0))
        if not self.cursor:
            self.emit("table", "The table is laid, and {} has the south edge.", self.sides[0].name)
        name, play = phases[self.cursor]
        self.cursor = self.cursor + 1 if self.cursor + 1 < len(phases) else len(self.set_up)
        self.begin(name)
        play(self)

    def begin(self, phase: str) -> None:
        self.phase = phase
        self.phases_begun += 1

    def finish(self, winner: Side | None, how: str) -> None:
        """End the battle. The phase that calls this should do nothing more."""
        for member in self.listed_members:
            stats = member.unit_stats
            stats.points_lost += member.full_cost - member.models * member.cost
            if member.wounds:
                stats.survived = 1
        losses = {side: self.losses(side) for side in self.sides}
        self.result = BattleResult(winner, how, self.turn, losses)
        self.emit("end", "{}: {}.", f"{winner.name} wins" if winner else "It is a draw", how)

    def home_of(self, member: Member) -> U | None:
        """The unit on the table that a member is now in."""
        return next((unit for unit in self.units if member in unit.members), None)

    def losses(self, side: Side) -> float:
        """The share of an army's points that are dead or fled: of its wounds, if it is free."""
        army: list[Member] = [member for member in self.listed_members if member.side is side]
        whole = sum([member.full_cost for member in army])
        if not whole:
            return 1 - sum([m.wounds for m in army]) / max(1, sum([m.full_wounds for m in army]))
        return 1 - sum([m.models * m.cost for m in army]) / whole

    # Copying

    def clone(self, game_seed: GameSeed | None = None) -> Self:
        """A copy with no players, which is only sound between phases.

        With no seed it has the same log, and the same dice to come. With a seed it has fresh dice,
        and keeps the log only if the seed is `logged`. A game with a deck of cards overrides this,
        to shuffle it afresh too.
        """
        twin = copy_state(self, players={}, phase_start=None, keeps_phase_start=False)
        twin.log = self.log.copy() if self.log and (game_seed or self.game_seed).logged else None
        if game_seed:
            twin._seed_dice(game_seed)
        else:
            twin.roller = self.roller.copy(twin.log.throws if twin.log else None)
        return twin

    def __deepcopy__(self, _: object) -> Self:
        return self.clone()

    def _seed_dice(self, game_seed: GameSeed) -> None:
        self.game_seed = game_seed
        throws = self.log.throws if self.log else None
        self.roller = Roller(game_seed.random("dice").getrandbits(64), throws)

    # Asking the players

    def ask(self, decision: Decision) -> Any:
        return self.players[decision.side].decide(decision)

    def choose(self, side: Side, question: Question, subjects: Sequence[T], **about: Any) -> T:
        """Have a side pick one of some things. A routine question with one answer is not asked."""
        if len(subjects) == 1 and question.kind == "routine":
            return subjects[0]
        chosen: int = self.ask(Choice(side, question, list(map(Option, subjects)), about))
        return subjects[chosen]

    def offer(self, side: Side, question: Question, options: Sequence[Option], **about: Any) -> Any:
        """The subject of the option that a side takes, or None if it takes none or has none."""
        chosen = self.ask(Choice(side, question, options, about)) if options else None
        return None if chosen is None else options[chosen].subject

    def in_chosen_order(
        self, side: Side, question: Question, items: Iterable[T], able: Callable[[T], object]
    ) -> Iterator[T]:
        """Each item that is still `able`, in the order in which a side picks them."""
        waiting = list(items)
        while waiting := list(filter(able, waiting)):
            item = self.choose(side, question, tuple(waiting))
            waiting.remove(item)
            yield item

    # The log

    def emit(self, kind: str, sentence: str, *words: object, **facts: object) -> None:
        """Log an event. The sentence is only put together if there is a log."""
        if self.log:
            text = sentence.format(*words)
            event = {"turn": self.turn, "phase": self.phase, "kind": kind, "text": text, **facts}
            self.log.add(event, self.units, self.pieces)

    def emit_attack(
        self, kind: str, attacker: str, unit: U, target: U, *, plural: bool, **facts: object
    ) -> None:
        """Log an attack with what it killed, before the dead are taken off the table.

        `attacker` opens the sentence, as "Knights (A)" or "Charging in, Knights (A)" does.
        """
        if self.log:
            text = attack_sentence(attacker, target, self.log, self.units, plural=plural)
            self.emit(kind, "{}", text, unit=unit, target=target, **facts)

    # Wounds. Every change passes through `wound` or `heal`, and so is in the log's ledger.

    def strike(self, target: Member, blows: Tree, by: Member | None, overkill: int = 0) -> int:
        """Throw blows, each of which stops at the model that it kills. Returns the wounds lost."""
        return self.land(target, self.roller.blows(blows), by, overkill)

    def land(self, target: Member, blows: list[int], by: Member | None, overkill: int = 0) -> int:
        before = target.wounds - target.excess
        spills = bool(overkill) and target.full_wounds == target.wounds_each
        left = wounds_after_blows(
            before, blows, target.wounds_each, min(before, -overkill), spills=spills
        )
        target.excess = max(0, -left)
        return self.wound(target, target.wounds - max(0, left), by)

    def wound(self, target: Member, wounds: int, by: Member | None, cause: str = "wounded") -> int:
        wounds = min(wounds, target.wounds)
        if wounds > 0:
            target.wounds -= wounds
            enemy = by.unit_stats if by and by.side is not target.side else None
            target.credits += [(enemy, target.cost / target.wounds_each)] * wounds
            if enemy:
                enemy.wounds_dealt += wounds
                enemy.points_destroyed += wounds * target.cost / target.wounds_each
            if self.log:
                entry = {"member": target.id, "change": -wounds, "cause": cause}
                self.log.ledger.append(entry | {"by": by.id} if by else entry)
        return max(0, wounds)

    def heal(self, target: Member, wounds: int, cause: str = "healed", beyond: int = 0) -> int:
        """`beyond` is how many more it may come to have than it started with."""
        wounds = min(wounds, target.full_wounds + beyond - target.wounds)
        if wounds > 0:
            target.wounds += wounds
            for _ in range(0 if cause == "summoned" else min(wounds, len(target.credits))):
                enemy, points = target.credits.pop()
                if enemy:
                    enemy.points_destroyed -= points
            if self.log:
                self.log.ledger.append({"member": target.id, "change": wounds, "cause": cause})
        return max(0, wounds)
