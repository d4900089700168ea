"""What all computer players share: sorting a decision by its kind, and the routine ones."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from benchmarks.frozen.tabletop.evaluator import Evaluator
from warwright.combat.state import Side
from warwright.tabletop.engine.decisions import Arrive, Choice, Decision, Deploy, Move
from warwright.tabletop.engine.orders import Order
from warwright.tabletop.geometry.shapes import Point


class ComputerPlayer(ABC):
    def __init__(self, evaluator: Evaluator, side: Side) -> None:
        self.evaluator, self.battle, self.side = evaluator, evaluator.battle, side

    def decide(self, decision: Decision) -> Any:
        if isinstance(decision, Move):
            order = self.evaluator.routine_order(decision, self.choose)
            if order is not None:
                return order
        considered = self.evaluator.consider(decision, self.choose)
        if isinstance(considered, Move):
            return self.move(considered)
        if isinstance(considered, Deploy):
            return self.deploy(considered)
        if isinstance(considered, Arrive):
            return self.arrive(considered)
        index = getattr(self, considered.question.kind)(considered)
        if index is None or considered is decision:
            return index
        assert isinstance(decision, Choice)
        return decision.options.index(considered.options[index])

    def routine(self, decision: Choice) -> int:
        """Every computer player answers these as well as it can."""
        return best_index(self.evaluator.worths(decision))

    @abstractmethod
    def deploy(self, decision: Deploy) -> Point: ...
    @abstractmethod
    def arrive(self, decision: Arrive) -> int | None: ...
    @abstractmethod
    def move(self, decision: Move) -> Order: ...
    @abstractmethod
    def choose(self, decision: Choice) -> int: ...
    @abstractmethod
    def target(self, decision: Choice) -> int | None: ...
    @abstractmethod
    def spend(self, decision: Choice) -> int | None: ...


def best_index(worths: Sequence[float]) -> int:
    return worths.index(max(worths))


def best_gain(worths: Sequence[float]) -> int | None:
    """The index of the best, unless it gains nothing."""
    return best_index(worths) if max(worths) > 0 else None
