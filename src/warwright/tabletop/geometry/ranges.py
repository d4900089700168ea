"""Ranges that are measured base by base: "within" for one model, and "wholly within" for all."""

from __future__ import annotations

from functools import lru_cache
from math import hypot

from warwright.tabletop.geometry.measure import within
from warwright.tabletop.geometry.shapes import Bases, Box, Shape


def farthest(bases: Bases, of: Shape) -> float:
    """How far from a shape the farthest part of any base is."""
    return max([of.distance(x, y) + r for x, y, r in bases.discs])


def wholly_within(bases: Bases, of: Shape, inches: float) -> bool:
    middle = of.distance(bases.x, bases.y)
    if middle + bases.radius <= inches:
        return True
    if middle - bases.radius > inches:
        return False
    for x, y, r in bases.discs:  # noqa: SIM110
        if of.distance(x, y) + r > inches + 1e-9:
            return False
    return True


@lru_cache(maxsize=4096)
def in_reach(shape: Shape, of: Shape, inches: float, wholly: bool) -> bool:
    """Whether a shape is within so far of another, or `wholly` so if it is of separate bases.

    Rules ask this over and over between two moves. A shape never changes, so no answer goes stale.
    """
    if wholly and isinstance(shape, Bases):
        return wholly_within(shape, of, inches)
    return within(shape, of, inches)


@lru_cache(maxsize=256)
def gaps(bases: Bases, to: Shape) -> tuple[float, ...]:
    """How far each base is from a shape."""
    return tuple([to.distance(x, y) - r for x, y, r in bases.discs])


def wholly_on(bases: Bases, ground: Shape) -> bool:
    """Whether every part of every base is on a piece of ground."""
    if isinstance(ground, Box):
        places = ((ground.local(x, y), r) for x, y, r in bases.discs)
        return all(
            abs(right) + r <= ground.half_width and abs(ahead) + r <= ground.half_depth
            for (right, ahead), r in places
        )
    return all(hypot(x - ground.x, y - ground.y) + r <= ground.radius for x, y, r in bases.discs)
