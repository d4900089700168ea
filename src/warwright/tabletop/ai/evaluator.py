"""What a game tells the computer players, so that a player need know no game.

Every worth is in points, for the side that decides. An evaluator only reads the battle. It must
work when it is made in the middle of one, as it is for a clone or a resumed game.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, TypeAlias

from warwright.combat.situation import Facing
from warwright.combat.state import Side
from warwright.tabletop.ai.figures import Goal, Matchup, Outline, Script, Tallies
from warwright.tabletop.ai.weights import Weights
from warwright.tabletop.engine.decisions import (
    Choice,
    Decision,
    Deploy,
    Move,
    PossibleCharge,
    Question,
)
from warwright.tabletop.engine.orders import Advance, Charge, Hold, Order, Reform
from warwright.tabletop.engine.state import BattleState
from warwright.tabletop.geometry.measure import gap, within
from warwright.tabletop.geometry.shapes import Box, Point
from warwright.tabletop.table.sight import in_front
from warwright.tabletop.table.units import AnyUnit

Valuations: TypeAlias = Mapping[Question, Callable[..., Sequence[float]]]
"""For each question, a function that gives the worth of each option.

It takes the evaluator, the options, and the choice's `about` as keyword arguments.
"""

_SHOOTER = 12
"""A unit that reaches farther than this is there to shoot."""


class Evaluator(ABC):
    valuations: ClassVar[Valuations] = {}
    """A question that is not here is answered with its first option."""
    planned: ClassVar[Valuations] = {}
    """Questions that a player with an `ArmyPlan` answers by it. It comes before the options."""
    refined: ClassVar[Valuations] = {}
    """Questions on which `tactician` thinks further than `valuations`, which `charger` keeps."""
    weights = Weights()
    declares_charges = False
    """Whether all charges are declared first, and are not among the other moves."""
    look_ahead = 2
    """The times that a rollout goes through the turn sequence, after the one that it starts in."""
    shunned: tuple[str, ...] = ()
    """The looks of terrain that a player goes out of its way to keep a block out of."""
    script_writer: ClassVar[Any] = None
    """A subclass of `ScriptWriter`, for a game whose units move in ways of their own."""
    fire_into_melee = 0.0
    """The share of a volley that may be shot at an enemy who is fighting."""

    def __init__(self, battle: BattleState[Any], forecasts: Any) -> None:
        self.battle, self.forecasts = battle, forecasts

    @classmethod
    def new_forecasts(cls, armies: Any) -> Any:
        """A cache for the evaluators of a whole batch, given its prepared armies."""
        return None

    # Decisions

    def consider(self, decision: Decision, choose: Callable[[Choice], int]) -> Decision:
        """Called as each decision comes. It may leave out options, or put them in another order.

        `choose` is the deciding player's, for an evaluator that has a question of its own.
        """
        return decision

    def worths(self, choice: Choice) -> Sequence[float]:
        if valuation := self.valuations.get(choice.question):
            return valuation(self, choice.options, **choice.about)
        return [1.0] + [0.0] * (len(choice.options) - 1)

    def saving(self, choice: Choice, worths: Sequence[float]) -> float:
        """What each point of an option's cost would bring if it were kept for later."""
        return 0.0

    def routine_order(self, move: Move, choose: Callable[[Choice], int]) -> Order | None:
        """The order for a move that every computer player makes in the same way, if it is one."""
        return None

    def best_order(self, move: Move) -> Order | None:
        """The best order, if it hangs on rules that an army's plan cannot see."""
        return None

    def change_formation(self, move: Move, order: Order, prey: Any) -> Order:
        """What to do first, if anything, or else the `order` that the army's plan has given."""
        unit = move.unit
        files = self.best_files(unit) if not unit.files and move.formations else 0
        if files and files in move.formations and isinstance(order, Advance | Hold):
            enemy = self.battle.nearest_enemy(unit).shape  # type: ignore[union-attr]
            return Reform(files, (enemy.x, enemy.y))
        return order

    def best_place(self, deploy: Deploy) -> Point | None:
        """Where to deploy a unit that has no place in the line of battle, such as a cannon."""
        return None

    # Units

    @abstractmethod
    def speed(self, unit: Any) -> float:
        """The inches that it moves or charges in a turn."""

    @abstractmethod
    def value(self, unit: Any) -> float:
        """What losing it would cost."""

    @abstractmethod
    def clash(self, charger: Any, target: Any, facing: Facing) -> tuple[float, float]:
        """What the charger would destroy, and lose, in the melee that follows."""

    def volley(self, shooter: Any, target: Any, distance: float, moved: bool) -> float:
        """What it would destroy in a turn at this range, by missiles or spells."""
        return 0.0

    def reach(self, unit: Any) -> float:
        """The farthest that it can do harm without a charge."""
        return 0.0

    def best_files(self, unit: AnyUnit) -> int:
        """The formation in which it does best."""
        return unit.files

    def host_worth(self, character: Any, host: Any) -> float:
        """How well a unit suits a character who is alone. At 0 he is better off without it."""
        if self.reach(character) > _SHOOTER or host.members[0].character:
            return 0.0
        pace = self.speed(host) / max(1.0, self.speed(character))
        return self.value(host) * min(pace, 1 / max(pace, 1.0)) ** 2 / len(host.members) ** 2

    def best_host(self, character: AnyUnit, friends: Sequence[AnyUnit]) -> AnyUnit | None:
        """Of one or more friends, the one that suits him best, if any suits him at all."""
        worth, _, host = max(
            [(self.host_worth(character, each), each.id, each) for each in friends]
        )
        return host if worth else None

    # The army's plan. All of these follow from the above, and a game may do better or quicker.

    def fighters(self, side: Side) -> list[Any]:
        """The units that can charge and be charged."""
        return self.battle.own(side)

    def may_move(self, unit: Any) -> bool:
        """Whether it is still to be given an order in this phase."""
        return not (unit.foes or unit.fleeing)

    def outline(self, unit: Any) -> Outline:
        speed, value = self.speed(unit), self.value(unit)
        return Outline(unit, value, speed, speed, speed, reach=self.reach(unit))

    def matchup(self, ours: Any, theirs: Any) -> Matchup:
        """Given the `summary` of two outlines. It is asked of every two units in every turn."""
        value, stake = (max(1.0, self.value(unit)) for unit in (ours, theirs))
        won, lost = self.clash(ours, theirs, "front")
        flank_won, flank_lost = self.clash(ours, theirs, "flank") if theirs.files else (won, lost)
        shares = won / stake, lost / value, flank_won / stake, flank_lost / value
        return Matchup(*shares, *[points / stake for points in self.volleys(ours, theirs)])

    def volleys(self, shooter: Any, target: Any) -> tuple[float, ...]:
        """The three of a `Matchup`, in points."""
        reach = self.reach(shooter)
        ways = (reach / 2, False), (reach, False), (reach, True)
        return tuple([self.volley(shooter, target, *way) if reach else 0.0 for way in ways])

    def possible_charges(self, unit: Any) -> Sequence[PossibleCharge]:
        """Those that it is likely to be offered when its turn comes."""
        here, outline, found = unit.shape, self.outline(unit), []
        for enemy in self.fighters(unit.side.other):
            its = enemy.shape
            if within(here, its, outline.charge + outline.spread) and in_front(here, its):
                facing = its.arc_of(*here.front) if isinstance(its, Box) else "front"
                found.append(PossibleCharge(Charge(enemy), facing, gap(here, its)))
        return found

    def chance_to_arrive(self, unit: Any, charge: PossibleCharge) -> float:
        return 1.0

    def chance_of_reply(self, side: Side) -> float:
        """The chance that the enemy moves, or has a turn, before this side next does."""
        return 1.0

    def goals(self, side: Side) -> Sequence[Goal]:
        """The places that the scenario, or a leader, makes worth standing in or keeping out of."""
        return ()

    def adjust_scripts(self, unit: Any, scripts: list[Script]) -> list[Script]:
        """A game may add to a unit's scripts, or change or drop any but the first."""
        return scripts

    def tallies(self, outcomes: Any) -> Tallies | None:
        """Given the `Outcomes` of every script: what only several units together can gain."""
        return None

    def planned_order(self, plan: Any, move: Move) -> Order | None:
        """A unit's order by an `ArmyPlan`, if the game has settled its script before asking."""
        return None

    def lead(self, side: Side) -> float:
        """How the scenario stands: from 1 up this side would win now, and from -1 down lose."""
        return 0.0

    def score(self, side: Side) -> float:
        """How far this side is ahead, in points of troops. It is asked between phases.

        `general` plays for it, and the weights are fitted to it. Once the battle is over, it must
        favour the winner.
        """
        members = self.battle.listed_members
        return sum(
            [(1 if m.side is side else -1) * m.wounds * m.cost / m.wounds_each for m in members]
        )
