"""What stands on the table, in inches: a block, or round bases. Neither is ever changed.

Each shape has two bounds, by which most questions about it are settled cheaply: a circle (`x`, `y`
and `radius`), and a rectangle that is square to the table (`west`, `east`, `south` and `north`).

Battles call these methods thousands of times, so some write out what another method, `min` or `max`
would do. A call costs more than the arithmetic.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import cos, hypot, inf, sin
from typing import TypeAlias

from warwright.combat.situation import Facing

Point: TypeAlias = tuple[float, float]
Disc: TypeAlias = tuple[float, float, float]
"""A round base: its centre and its radius."""

_MARGIN = 1e-7
"""The bounding rectangle is this much too large, so that rounding never leaves a shape outside."""
_BOUNDS = ("x", "y", "radius", "west", "east", "south", "north")


class Box:
    """A rectangle about its centre, which faces along the unit vector (`ux`, `uy`)."""

    __slots__ = (*_BOUNDS, "half_depth", "half_width", "ux", "uy")

    tail: tuple[Box, ...] = ()
    """The parts of a `Bent` column that are behind its first."""

    def __init__(
        self, x: float, y: float, ux: float, uy: float, width: float, depth: float
    ) -> None:
        self.x, self.y, self.ux, self.uy = x, y, ux, uy
        self.half_width, self.half_depth = width / 2, depth / 2
        self.radius = hypot(width, depth) / 2
        c, s = abs(ux), abs(uy)
        wide, deep = (s * width + c * depth) / 2 + _MARGIN, (c * width + s * depth) / 2 + _MARGIN
        self.west, self.east = x - wide, x + wide
        self.south, self.north = y - deep, y + deep

    @property
    def parts(self) -> tuple[Box, ...]:
        return (self,)

    @property
    def depth(self) -> float:
        return 2 * self.half_depth

    @property
    def middle(self) -> Point:
        """Halfway from its front to its rear, round any bends."""
        return self.x, self.y

    def straightened(self) -> Box:
        return self

    def turned_about(self) -> Box:
        return self.posed(self.x, self.y, -self.ux, -self.uy)

    def in_ranks(self, right: float, behind: float) -> Point:
        """The point so far to the right of its middle file, and so far behind its front."""
        return self.point(right, self.half_depth - behind)

    def moved(self, dx: float, dy: float) -> Box:
        width, depth = 2 * self.half_width, 2 * self.half_depth
        return Box(self.x + dx, self.y + dy, self.ux, self.uy, width, depth)

    def posed(self, x: float, y: float, ux: float, uy: float) -> Box:
        return Box(x, y, ux, uy, 2 * self.half_width, 2 * self.half_depth)

    def resized(self, width: float, depth: float) -> Box:
        """With the middle of its front where it was."""
        ux, uy, ahead = self.ux, self.uy, self.half_depth - depth / 2
        return Box(self.x + ahead * ux, self.y + ahead * uy, ux, uy, width, depth)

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
        return self.x + self.half_depth * self.ux, self.y + self.half_depth * self.uy

    def corners(self) -> list[Point]:
        """Clockwise, from the front left."""
        wx, wy = self.half_width * self.uy, self.half_width * self.ux
        dx, dy = self.half_depth * self.ux, self.half_depth * self.uy
        lx, ly, rx, ry = self.x - wx, self.y + wy, self.x + wx, self.y - wy
        return [(lx + dx, ly + dy), (rx + dx, ry + dy), (rx - dx, ry - dy), (lx - dx, ly - dy)]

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
        right = -w if right < -w else w if right > w else right
        return self.point(right, -d if ahead < -d else d if ahead > d else ahead)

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


class Bent(Box):
    """A column that stands round corners, as a chain of rectangles of one width.

    Its centre, its facing and its corners are those of the `head`. Its bounds reach round it all.
    """

    __slots__ = ("head", "tail")

    def __init__(self, head: Box, *tail: Box) -> None:
        super().__init__(head.x, head.y, head.ux, head.uy, 2 * head.half_width, head.depth)
        self.head, self.tail = head, tail
        for part in tail:
            self.radius = max(self.radius, hypot(part.x - head.x, part.y - head.y) + part.radius)
            self.west, self.east = min(self.west, part.west), max(self.east, part.east)
            self.south, self.north = min(self.south, part.south), max(self.north, part.north)

    @property
    def parts(self) -> tuple[Box, ...]:
        return self.head, *self.tail

    @property
    def depth(self) -> float:
        return sum([part.depth for part in self.parts])

    @property
    def middle(self) -> Point:
        return self.in_ranks(0, self.depth / 2)

    def straightened(self) -> Box:
        """With all its ranks behind the first."""
        return self.head.resized(2 * self.half_width, self.depth)

    def turned_about(self) -> Box:
        return Bent(*[part.turned_about() for part in reversed(self.parts)])

    def in_ranks(self, right: float, behind: float) -> Point:
        for part in self.parts[:-1]:
            if behind <= part.depth:
                return part.in_ranks(right, behind)
            behind -= part.depth
        return self.tail[-1].in_ranks(right, behind)

    def moved(self, dx: float, dy: float) -> Box:
        return Bent(*[part.moved(dx, dy) for part in self.parts])

    def resized(self, width: float, depth: float) -> Box:
        """Longer or shorter at its rear. It is a plain box once no bend is left."""
        parts = []
        for part in self.parts:
            if depth <= part.depth + 1e-6 or part is self.tail[-1]:
                break
            parts.append(part.resized(width, part.depth))
            depth -= part.depth
        last = part.resized(width, depth)
        return Bent(*parts, last) if parts else last

    def distance(self, x: float, y: float) -> float:
        return min([part.distance(x, y) for part in self.parts])

    def nearest(self, x: float, y: float) -> Point:
        return min(self.parts, key=lambda part: part.distance(x, y)).nearest(x, y)

    def extent(self, dx: float, dy: float) -> float:
        x, y = self.x, self.y
        return max([(p.x - x) * dx + (p.y - y) * dy + p.extent(dx, dy) for p in self.parts])

    def arc_of(self, x: float, y: float) -> Facing:
        """Its front is that of its first part, and its rear that of its last."""
        if self.head.arc_of(x, y) == "front":
            return "front"
        return "rear" if self.tail[-1].arc_of(x, y) == "rear" else "flank"


class Bases:
    """Round bases, each with a place of its own. `radius` is that of a circle round them all."""

    __slots__ = (*_BOUNDS, "discs")

    tail: tuple[Box, ...] = ()

    def __init__(self, discs: Sequence[Disc], bounds: Disc | None = None) -> None:
        self.discs = discs
        if bounds is None:
            xs, ys, radii = zip(*discs, strict=True)
            x, y, radius = sum(xs) / len(xs), sum(ys) / len(ys), 0.0
            for px, py, r in discs:
                if (out := hypot(px - x, py - y) + r) > radius:
                    radius = out
            out = max(radii) + _MARGIN
            self.west, self.east = min(xs) - out, max(xs) + out
            self.south, self.north = min(ys) - out, max(ys) + out
        else:
            x, y, radius = bounds
            out = radius + _MARGIN
            self.west, self.east = x - out, x + out
            self.south, self.north = y - out, y + out
        self.x, self.y, self.radius = x, y, radius

    @property
    def parts(self) -> tuple[Bases, ...]:
        return (self,)

    def moved(self, dx: float, dy: float) -> Bases:
        # Its bounds move with it, and need not be found again.
        moved = object.__new__(Bases)
        moved.discs = [(x + dx, y + dy, r) for x, y, r in self.discs]
        moved.x, moved.y, moved.radius = self.x + dx, self.y + dy, self.radius
        moved.west, moved.east = self.west + dx, self.east + dx
        moved.south, moved.north = self.south + dy, self.north + dy
        return moved

    @property
    def middle(self) -> Point:
        return self.x, self.y

    front = middle

    def distance(self, x: float, y: float) -> float:
        least = inf
        for px, py, r in self.discs:
            if (away := hypot(px - x, py - y) - r) < least:
                least = away
        return least if least > 0 else 0.0

    def nearest(self, x: float, y: float) -> Point:
        away, best = inf, self.discs[0]
        for disc in self.discs:
            px, py, r = disc
            its = hypot(px - x, py - y) - r
            if its <= away and (its < away or disc < best):
                away, best = its, disc
        px, py, r = best
        if away <= 0:
            return x, y
        return px + (x - px) * r / (away + r), py + (y - py) * r / (away + r)

    def extent(self, dx: float, dy: float) -> float:
        farthest = -inf
        for x, y, r in self.discs:
            if (out := x * dx + y * dy + r) > farthest:
                farthest = out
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
