"""How many footprints stand to many others, worked out all at once.

A point or a direction is a complex number. Multiplying by the conjugate of a unit's facing turns
the table so that the real part is straight ahead of it, and the imaginary part to its left.
"""

from __future__ import annotations

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]

_SOFT_EDGE = 1.0
"""Within so many inches of the edge of an arc or an obstacle, either answer may be true."""
_INSIDE = 0.6
"""An obstacle is no obstacle to a unit that is nearer its middle than this share of its radius."""


class Footprints(NamedTuple):
    """Rectangles, each with a margin. Individual bases are a point with a margin."""

    at: Array
    facing: Array
    half_width: Array
    half_depth: Array
    margin: Array

    def down(self) -> Footprints:
        """As a column, to meet others that are a row."""
        return Footprints(*[each[:, None] for each in self])


class Outlook(NamedTuple):
    """Others, as one footprint sees them."""

    ahead: Array
    """The inches from its front to their middles, which are below 0 behind that line."""
    beside: Array
    """The inches from its nearer side to their middles."""
    aside: Array
    """The gap across its front, which a wheel would have to close."""
    gap: Array
    past_the_arc: Array
    """How far the middle of each one's front is outside its front arc, measured across."""


def ramp(excess: Array) -> Array:
    """A chance that rises from 0 at -1 to 1 at 1."""
    return unit_range(0.5 + 0.5 * excess)


def unit_range(values: Array) -> Array:
    # `np.clip` takes several times as long on arrays this small.
    clipped: Array = np.minimum(np.maximum(values, 0.0), 1.0)
    return clipped


class Bearings:
    """Each of `ours` is a row, and each of `theirs` a column."""

    def __init__(self, ours: Footprints, theirs: Footprints) -> None:
        ours = ours.down()
        self.offset = theirs.at - ours.at
        our_turn, their_turn = ours.facing.conj(), theirs.facing.conj()
        between = our_turn * theirs.facing
        self.ours = _outlook(ours, theirs, self.offset * our_turn, between)
        self.theirs = _outlook(theirs, ours, self.offset * -their_turn, between.conj())
        # Each outlook squares the other footprint up, and so understates the gap.
        self.gap = np.maximum(self.ours.gap, self.theirs.gap) - ours.margin - theirs.margin


def _outlook(own: Footprints, other: Footprints, local: Array, facing: Array) -> Outlook:
    """`local` and `facing` are the other's, on the table as it is turned for `own`."""
    cos, sin, front = np.abs(facing.real), np.abs(facing.imag), local + other.half_depth * facing
    beside = np.abs(local.imag) - own.half_width
    aside = np.maximum(beside - sin * other.half_depth - cos * other.half_width, 0.0)
    depths = own.half_depth + cos * other.half_depth + sin * other.half_width
    along = np.maximum(np.abs(local.real) - depths, 0.0)
    past = np.abs(front.imag) - front.real + (own.half_depth - own.half_width)
    return Outlook(local.real - own.half_depth, beside, aside, np.hypot(aside, along), past)


def in_arc(outlook: Outlook, arc: Array, all_round: Array, sizes: Array) -> Array:
    """The chance that some part of each of the others, of these sizes, is in the front arc."""
    return ramp(((outlook.ahead + sizes) * arc - outlook.beside + all_round) / _SOFT_EDGE)


def off_the_front(outlook: Outlook) -> Array:
    """The chance that each of the others is in the arc of a flank or the rear."""
    return ramp(outlook.past_the_arc / _SOFT_EDGE)


def clearances(starts: Array, offsets: Array, centres: Array, radii: Array) -> Array:
    """By how many inches each straight line misses the nearest round obstacle along it."""
    lengths = np.abs(offsets) + 1e-6
    local = (centres - starts[:, None]) * (offsets.conj() / lengths)[:, None]
    inside = _INSIDE * radii
    between = (local.real > inside) & (local.real < lengths[:, None] - inside)
    missed: Array = np.where(between, np.abs(local.imag) - radii, np.inf).min(axis=1)
    return missed
