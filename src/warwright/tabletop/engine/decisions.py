"""What a battle asks of its players, and their orders. Each decision names who decides.

A player may order anything. The battle carries an order out as far as the rules allow.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias

from warwright.combat.situation import Facing
from warwright.combat.state import Side
from warwright.tabletop.geometry.shapes import Point, Shape
from warwright.tabletop.table.units import Body, Member

AnyBody: TypeAlias = Body[Any]


class Hold(NamedTuple):
    """Stay, at the same height."""


class Advance(NamedTuple):
    """Go to a point. A block wheels first, and turns about if the point is behind it."""

    to: Point
    face: Point | None = None
    """What a block wheels towards with any move that is left."""
    high: bool = False


class Shuffle(NamedTuple):
    """Step sideways or back without turning."""

    to: Point


class Charge(NamedTuple):
    target: AnyBody
    through: bool = False
    """Ride it down and carry on, where the game allows that."""


class Reform(NamedTuple):
    """Take so many files, or with 0 skirmish. The unit is then asked again."""

    files: int
    face: Point


class Join(NamedTuple):
    host: AnyBody


class Leave(NamedTuple):
    """A character steps out. Both are then asked again."""

    character: Member


Order: TypeAlias = Hold | Advance | Shuffle | Charge | Reform | Join | Leave


class Deploy(NamedTuple):
    """Answered with a point. The unit goes to the nearest free place in its zone."""

    side: Side
    body: AnyBody
    waiting: Sequence[AnyBody]
    """The side's units that are still to be placed."""


class Arrive(NamedTuple):
    """Answered with the index of a place for a unit in reserve, or None to keep it there."""

    side: Side
    body: AnyBody
    places: Sequence[Shape]


class Move(NamedTuple):
    """Answered with an order."""

    side: Side
    body: AnyBody
    allowance: float
    charges: Sequence[tuple[Charge, Facing]]
    """Each charge that would arrive, and where it would strike."""
    must_charge: bool = False
    formations: Sequence[int] = ()
    """The files that it may reform to."""
    hosts: Sequence[AnyBody] = ()
    """The units that it may join."""
    leavers: Sequence[Member] = ()
    may_soar: bool = False
    enemy_to_move: bool = False
    """Whether the enemy has yet to move this turn."""
    plans: Callable[[], Sequence[Option]] | None = None
    """Orders with their worths, where they hang on dice and rules that a `Judge` cannot tell."""


class Option(NamedTuple):
    subject: Any
    """What is chosen: a unit, a spell at its target, or a word."""
    worth: Callable[[], float]
    """The points that the game's odds expect it to gain for the side that decides."""
    distance: float = 0.0
    power: int = 0


class Target(NamedTuple):
    """Answered with the index of a target, or None to hold fire."""

    side: Side
    shooter: AnyBody
    options: Sequence[Option]


class Spend(NamedTuple):
    """Answered with the index of a spell or another use of power, or None to keep it."""

    side: Side
    options: Sequence[Option]
    saving: float
    """The points that a point of power is expected to bring later."""


class Choice(NamedTuple):
    """Answered with an index. The first option is the bold one, as to pursue or to stand."""

    side: Side
    question: str
    options: Sequence[Option]


class Player(Protocol):
    """One seat at one battle."""

    def deploy(self, decision: Deploy) -> Point: ...
    def arrive(self, decision: Arrive) -> int | None: ...
    def move(self, decision: Move) -> Order: ...
    def target(self, decision: Target) -> int | None: ...
    def spend(self, decision: Spend) -> int | None: ...
    def choose(self, decision: Choice) -> int: ...


class Judge(Protocol):
    """What a game's odds tell a player, in points, so that a player need know no game."""

    def speed(self, body: AnyBody) -> float:
        """The inches that it moves or charges in a turn."""

    def value(self, body: AnyBody) -> float:
        """What losing it would cost."""

    def clash(self, charger: AnyBody, target: AnyBody, facing: Facing) -> tuple[float, float]:
        """What the charger would destroy, and lose, in the melee that follows."""

    def volley(self, shooter: AnyBody, target: AnyBody, distance: float, moved: bool) -> float:
        """What it would destroy in a turn at this range, by missiles or spells."""

    def reach(self, body: AnyBody) -> float:
        """The farthest that it can do harm without a charge."""

    def prize(self, body: AnyBody, place: Shape) -> float:
        """What the scenario and its friends gain from its standing there, as on an objective."""

    def goals(self, body: AnyBody) -> Sequence[Point]:
        """The few places that are worth heading for on that account."""

    def best_files(self, body: AnyBody) -> int:
        """The formation in which it does best."""

    def lead(self, side: Side) -> float:
        """How the scenario stands: from 1 up this side would win now, and from -1 down lose."""
