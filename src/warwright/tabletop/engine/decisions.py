"""What a battle asks of its players.

A decision only says what the rules allow. What each answer is worth is the players' business.
`answers.py` turns a decision and its answer into JSON.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias

from warwright.combat.situation import Facing
from warwright.combat.state import Side
from warwright.tabletop.engine.orders import Charge
from warwright.tabletop.geometry.shapes import Shape
from warwright.tabletop.table.units import AnyUnit, Member


class Deploy(NamedTuple):
    """Answered with a point. The unit goes to the nearest free place in its zone."""

    side: Side
    unit: AnyUnit
    waiting: Sequence[AnyUnit]
    """The side's units that are still to be placed."""


class Arrive(NamedTuple):
    """Answered with the index of a place for a unit in reserve, or None to keep it there."""

    side: Side
    unit: AnyUnit
    places: Sequence[Shape]


class PossibleCharge(NamedTuple):
    order: Charge
    facing: Facing = "front"
    """The side of the target that it would strike."""
    needs: float = 0.0
    """The inches that the charge roll must cover, for a charge that is still to be rolled."""
    end: Shape | None = None
    """Where such a charge would leave the unit."""


class Move(NamedTuple):
    """Answered with an order."""

    side: Side
    unit: AnyUnit
    allowance: float
    charges: Sequence[PossibleCharge] = ()
    """The nearest first."""
    must_charge: bool = False
    formations: Sequence[int] = ()
    """The files that it may reform to."""
    hosts: Sequence[AnyUnit] = ()
    """The units that it may join."""
    leavers: Sequence[Member] = ()
    """The characters who may leave it."""
    may_soar: bool = False
    """Whether an `Advance` may end with the unit flying high."""
    enemy_to_move: bool = False
    """Whether the enemy has yet to move this turn."""
    declaring: bool = False
    """Whether it is only asked for a charge. Any other order declines that, and moves nothing."""


class Question(NamedTuple):
    """One kind of `Choice`. It is declared as a constant beside the rule that asks it."""

    name: str
    prompt: str
    """What a person would be asked. Its blanks are filled from the choice's `about`."""
    kind: Literal["choose", "routine", "target", "spend"] = "choose"
    """One option must be picked to "choose", and the first is the bold one, such as to pursue.

    So must one for a "routine" question: a small one that a person may leave to the computer, such
    as which unit moves next. Its first option is the usual one. A "target" for a shot may be
    declined, and so may a chance to "spend" power or command points.
    """


class Option(NamedTuple):
    subject: Any
    """What is chosen, such as a unit, the use of a spell, or a word. Its `str` is its label."""
    distance: float = 0.0
    cost: int = 0


class Choice(NamedTuple):
    """Answered with the index of an option, or with None if the question may be declined."""

    side: Side
    question: Question
    options: Sequence[Option]
    about: Mapping[str, Any]
    """The units and figures that the question concerns. `unit` is the one that acts."""


Decision: TypeAlias = Deploy | Arrive | Move | Choice


class Player(Protocol):
    def decide(self, decision: Decision) -> Any: ...
