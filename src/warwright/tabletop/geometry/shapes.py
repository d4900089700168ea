"""What stands on the table, in inches: a block, or round bases. Neither is ever changed."""

from __future__ import annotations

from collections.abc import Sequence
from math import cos, hypot, sin
from typing import TypeAlias

from warwright.combat.situation import Facing

Point: TypeAlias = tuple[float, float]
Disc: TypeAlias = tuple[float, float, float]
"""A round base: its centre and its radius."""


class Box:
    """A rectangle about its centre, which faces along the unit vector (`ux`, `uy`)."""

    __slots__ = ("half_depth", "half_width", "radius", "ux", "uy", "x", "y")

    def __init__(
        self, x: float, y: float, ux: float, uy: float, width: float, depth: float
    ) -> None:
        self.x, self.y, self.ux, self.uy = x, y, ux, uy
        self.half_width, self.half_depth = width / 2, depth / 2
        self.radius = hypot(width, depth) / 2

    def moved(self, dx: float, dy: float) -> Box:
        return self.posed(self.x + dx, self.y + dy, self.ux, self.uy)

    def posed(self, x: float, y: float, ux: float, uy: float) -> Box:
        return Box(x, y, ux, uy, 2 * self.half_width, 2 * self.half_depth)

    def resized(self, width: float, depth: float) -> Box:
        """With the middle of its front where it was."""
        return Box(*self.point(0, self.half_depth - depth / 2), self.ux, self.uy, width, depth)

    def wheeled(self, angle: float) -> Box:
        """Turned about a front corner: the left one for a positive angle, in radians."""
        across = self.half_width if angle > 0 else -self.half_width
        px, py = self.point(-across, self.half_depth)
        ux, uy = turned(self.ux, self.uy, angle)
        back = self.half_depth
        return self.posed(px + across * uy - back * ux, py - across * ux - back * uy, ux, uy)

    def local(self, x: float, y: float) -> Point:
        """How far a point is to the right of its centre, and how far ahead."""
        dx, dy = x - self.x, y - self.y
        return dx * self.uy - dy * self.ux, dx * self.ux + dy * self.uy

    def point(self, right: float, ahead: float) -> Point:
        ux, uy = self.ux, self.uy
        return self.x + right * uy + ahead * ux, self.y - right * ux + ahead * uy

    @property
    def front(self) -> Point:
        return self.point(0, self.half_depth)

    def corners(self) -> list[Point]:
        w, d = self.half_width, self.half_depth
        return [self.point(-w, d), self.point(w, d), self.point(w, -d), self.point(-w, -d)]

    def distance(self, x: float, y: float) -> float:
        dx, dy = x - self.x, y - self.y
        right = abs(dx * self.uy - dy * self.ux) - self.half_width
        ahead = abs(dx * self.ux + dy * self.uy) - self.half_depth
        if right > 0:
            return hypot(right, ahead) if ahead > 0 else right
        return ahead if ahead > 0 else 0.0

    def nearest(self, x: float, y: float) -> Point:
        right, ahead = self.local(x, y)
        w, d = self.half_width, self.half_depth
        return self.point(min(max(right, -w), w), min(max(ahead, -d), d))

    def extent(self, dx: float, dy: float) -> float:
        """How far it reaches from its centre along a unit vector."""
        across, along = dx * self.uy - dy * self.ux, dx * self.ux + dy * self.uy
        return abs(across) * self.half_width + abs(along) * self.half_depth

    def arc_of(self, x: float, y: float) -> Facing:
        """Front, flank or rear, as lines at 45 degrees from the corners divide them."""
        right, ahead = self.local(x, y)
        if abs(right) - self.half_width > abs(ahead) - self.half_depth:
            return "flank"
        return "front" if ahead >= 0 else "rear"


class Bases:
    """Round bases, each with a place of its own. `radius` is that of a circle round them all."""

    __slots__ = ("discs", "radius", "x", "y")

    def __init__(self, discs: Sequence[Disc], bounds: Disc | None = None) -> None:
        self.discs = discs
        if bounds is None:
            x = sum([disc[0] for disc in discs]) / len(discs)
            y = sum([disc[1] for disc in discs]) / len(discs)
            bounds = x, y, max([hypot(px - x, py - y) + r for px, py, r in discs])
        self.x, self.y, self.radius = bounds

    def moved(self, dx: float, dy: float) -> Bases:
        discs = [(x + dx, y + dy, r) for x, y, r in self.discs]
        return Bases(discs, (self.x + dx, self.y + dy, self.radius))

    @property
    def front(self) -> Point:
        return self.x, self.y

    def distance(self, x: float, y: float) -> float:
        return max(0.0, min([hypot(px - x, py - y) - r for px, py, r in self.discs]))

    def nearest(self, x: float, y: float) -> Point:
        away, px, py, r = min([(hypot(a - x, b - y) - c, a, b, c) for a, b, c in self.discs])
        if away <= 0:
            return x, y
        return px + (x - px) * r / (away + r), py + (y - py) * r / (away + r)

    def extent(self, dx: float, dy: float) -> float:
        farthest = max([x * dx + y * dy + r for x, y, r in self.discs])
        return farthest - self.x * dx - self.y * dy


Shape: TypeAlias = Box | Bases


def circle(x: float, y: float, radius: float) -> Bases:
    return Bases(((x, y, radius),), (x, y, radius))


def towards(x: float, y: float, to_x: float, to_y: float) -> tuple[float, float, float]:
    """A unit vector from one point to another, and the distance."""
    distance = hypot(to_x - x, to_y - y)
    if distance < 1e-9:
        return 0.0, 1.0, 0.0
    return (to_x - x) / distance, (to_y - y) / distance, distance


def turned(dx: float, dy: float, angle: float) -> Point:
    """A vector turned to the left."""
    c, s = cos(angle), sin(angle)
    return dx * c - dy * s, dx * s + dy * c
