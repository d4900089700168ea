"""The plain figures in which a game describes units and places for an army's plan."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from typing import Any, NamedTuple

from numpy.typing import NDArray

from warwright.tabletop.engine.orders import Order
from warwright.tabletop.geometry.shapes import Shape
from warwright.tabletop.table.units import AnyUnit

ALL_ROUND = 1000.0
RALLIES = 0.45
"""The share of its value that a fleeing unit keeps."""


class Outline(NamedTuple):
    """One unit as it stands. Distances are in inches."""

    summary: Hashable
    """All that its `Matchup` with another depends on."""
    value: float
    """What losing it would cost, in points."""
    move: float
    """The farthest that it may go and still shoot."""
    march: float
    charge: float
    """The gap that its next charge is as likely to cross as not, or 0 if it never charges."""
    spread: float = 0.0
    """A charge is sure when the gap is so much less than that, and hopeless at so much more."""
    reach: float = 0.0
    """The range of its missiles."""
    spell_reach: float = 0.0
    spells: float = 0.0
    """The points that it gains in a turn by having an enemy within that."""
    arc: float = 1.0
    """The tangent of the angle to either side in which a block can charge, or `ALL_ROUND`."""
    wheeling: float = 1.0
    """1 if a wheel comes off its charge, and 0 if it is free."""
    pivot: float = 0.0
    """How far a block may go after turning on the spot, if it may do that."""
    sees_over: bool = False
    """Whether it sees over units, as from a hill."""
    is_oblong: bool = False
    """Whether its individual bases stand in a line, for which a circle would be a poor likeness."""


class Matchup(NamedTuple):
    """What one unit does to another. Each figure is a share of the value of the unit that loses."""

    won: float
    lost: float
    """These two are of a charge in the front, and the melee that follows."""
    flank_won: float
    flank_lost: float
    short_shots: float = 0.0
    """A volley from within half its range."""
    long_shots: float = 0.0
    moving_shots: float = 0.0
    """A volley at long range, after a move."""


class Goal(NamedTuple):
    """A place that is worth standing in: a point or a rectangle, and so many inches round it."""

    x: float
    y: float
    inches: float
    points: Mapping[AnyUnit, float]
    """What each unit would gain there. It is below 0 for a place to keep out of."""
    later: float = 0.0
    """The share of that for a unit that is just short, if it still has the time to get there."""
    needs_one: bool = True
    """Whether only the best unit there counts. Otherwise they add up."""
    half_width: float = 0.0
    half_depth: float = 0.0
    by_edge: bool = False
    """Whether any part of a unit will do, and not only its middle."""
    in_melee: float = 0.0
    """The share of `later` that a unit keeps if it ends this turn fighting."""


class Tallies(NamedTuple):
    """Things that an army's scripts add up to, such as the models at each objective."""

    counts: NDArray[Any]
    """What each script, a row, adds to each tally."""
    needs: NDArray[Any]
    spread: NDArray[Any]
    points: NDArray[Any]
    """A tally gains half of these at what it needs, and 85% at its spread more than that."""

    def worth(self, totals: NDArray[Any]) -> Any:
        excess = (totals - self.needs) / self.spread
        return (excess / (1 + excess * excess) ** 0.5 * self.points).sum(axis=-1) / 2


class Script(NamedTuple):
    """One thing that a unit could do this turn, and where that is expected to leave it."""

    name: str
    """No two of a unit's have the same."""
    order: Order
    x: float
    y: float
    ux: float
    uy: float
    """The way that it faces."""
    inches: float = 0.0
    """What it spends of its move."""
    progress: float = 0.0
    """The useful inches by which it comes nearer its prey."""
    is_rough: bool = False
    """Whether it enters terrain that it shuns."""
    worth: float = 0.0
    """In points, besides all that the model of the turn can see for itself."""
    high: bool = False
    chance: float = 0.0
    in_flank: bool = False
    target: AnyUnit | None = None
    """These three are of a charge."""


def with_costs(
    unit: AnyUnit, scripts: list[Script], cost: Callable[[AnyUnit, Shape], float]
) -> list[Script]:
    """Each script, less the cost of the place that it leads to."""
    here = unit.shape
    places = (here.moved(each.x - here.x, each.y - here.y) for each in scripts)
    costed = zip(scripts, places, strict=True)
    return [each._replace(worth=each.worth - cost(unit, place)) for each, place in costed]
