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
from warwright.tabletop.engine.decisions import Choice, Decision, Deploy, Move, Question
from warwright.tabletop.engine.orders import Order
from warwright.tabletop.engine.state import BattleState
from warwright.tabletop.geometry.shapes import Point, Shape
from warwright.tabletop.table.units import AnyUnit

Valuations: TypeAlias = Mapping[Question, Callable[..., Sequence[float]]]
"""For each question, a function that gives the worth of each option.

It takes the evaluator, the options, and the choice's `about` as keyword arguments.
"""


class Evaluator(ABC):
    valuations: ClassVar[Valuations] = {}
    """A question that is not here is answered with its first option."""
    shunned: tuple[str, ...] = ()
    """The looks of terrain that a player goes out of its way to keep a block out of."""

    def __init__(self, battle: BattleState[Any], forecasts: Any) -> None:
        self.battle = battle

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
        """The best order, in a game whose moves hang on rules that the tactician cannot see."""
        return None

    def best_place(self, deploy: Deploy) -> Point | None:
        """Where to deploy a unit that has no place in the line of battle, such as a cannon."""
        return None

    # Units and places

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

    def prize(self, unit: Any, place: Shape) -> float:
        """What the scenario and its friends gain from its standing there, as on an objective."""
        return 0.0

    def goals(self, unit: Any) -> Sequence[Point]:
        """The few places that are worth heading for on that account."""
        return ()

    def best_files(self, unit: AnyUnit) -> int:
        """The formation in which it does best."""
        return unit.files

    def lead(self, side: Side) -> float:
        """How the scenario stands: from 1 up this side would win now, and from -1 down lose."""
        return 0.0
