"""The tape measure: gaps between shapes, and where a moving one meets another.

These are a battle's inner loops. They try a cheap bound before exact geometry, stop as soon as the
answer is known, and compare in place where `min` or `max` would cost a call.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from math import hypot, inf, nextafter, sqrt

from warwright.tabletop.geometry.shapes import Bases, Box, Disc, Point, Shape, towards

CONTACT = 0.06
"""Shapes this close are touching."""
SLACK = 0.01
"""A move stops this far short, so that rounding never makes an overlap."""

_TINY = 1e-6
_OVERLAP = nextafter(-_TINY, -inf)
"""The widest gap that counts as an overlap."""
_ROUNDING = 1e-9
"""A bound settles a question only by more than this, so that it agrees with the exact measure."""
_MISSES = inf, -inf
_FEW_PAIRS = 50
"""To measure so many pairs of bases is quicker than to sort them."""


def gap(a: Shape, b: Shape) -> float:
    """The distance between nearest edges. It is below 0 for shapes that overlap."""
    if a.tail or b.tail:
        return min([gap(p, q) for p, q in _pairs_of_parts(a, b)])
    if isinstance(a, Box):
        return _between_boxes(a, b) if isinstance(b, Box) else _box_to_discs(a, b.discs)
    return _box_to_discs(b, a.discs) if isinstance(b, Box) else _between_bases(a, b)


def _pairs_of_parts(a: Shape, b: Shape) -> Iterator[tuple[Shape, Shape]]:
    return product(a.parts, b.parts)


def nearest_part(box: Box, other: Shape) -> Box:
    """Of a bent column, the straight part that is nearest to another shape."""
    return min(box.parts, key=lambda part: gap(part, other)) if box.tail else box


def is_coiled(box: Box) -> bool:
    """Whether a bent column would stand on itself."""
    return any(overlap(a, b) for a, b in combinations(box.parts, 2))


def rough_gap(a: Shape, b: Shape) -> float:
    """A player's quick guess at the gap."""
    return hypot(a.x - b.x, a.y - b.y) - 0.7 * (a.radius + b.radius)


def within(a: Shape, b: Shape, inches: float) -> bool:
    """Whether any part of one is so near to the other."""
    if a.south - b.north > inches or b.south - a.north > inches:
        return False
    if a.west - b.east > inches or b.west - a.east > inches:
        return False
    apart, reach = hypot(a.x - b.x, a.y - b.y), a.radius + b.radius
    if apart - reach > inches:
        return False
    if apart + reach <= inches or (apart <= inches and type(a) is type(b) is Box):
        return True
    return _gap_is_at_most(a, b, inches)


def overlap(a: Shape, b: Shape) -> bool:
    if hypot(a.x - b.x, a.y - b.y) >= a.radius + b.radius:
        return False
    if type(a) is Box and type(b) is Box:
        return _separation(a, b) < -_TINY
    return _gap_is_at_most(a, b, _OVERLAP)


def _gap_is_at_most(a: Shape, b: Shape, inches: float) -> bool:
    if type(a) is Bases:
        if type(b) is Bases:
            return _bases_within(a, b, inches)
        if type(b) is Box:
            return _box_within(b, a, inches)
    elif type(a) is Box:
        if type(b) is Bases:
            return _box_within(a, b, inches)
        if type(b) is Box:
            separation = _separation(a, b)
            if separation <= 0 or separation > inches + _ROUNDING:
                return separation <= inches
            return a.distance(*b.nearest(a.x, a.y)) < inches - _ROUNDING or (
                _between_corners(a, b) <= inches
            )
    return gap(a, b) <= inches


def _box_within(box: Box, bases: Bases, inches: float) -> bool:
    distance, discs = box.distance, bases.discs
    if len(discs) > 1 and distance(bases.x, bases.y) - bases.radius > inches + _ROUNDING:
        return False
    south, north = box.south - inches, box.north + inches
    for x, y, r in discs:  # noqa: SIM110
        if south - r < y < north + r and distance(x, y) - r <= inches:
            return True
    return False


def _bases_within(a: Bases, b: Bases, inches: float) -> bool:
    bx, by, reach, theirs = b.x, b.y, b.radius + inches + _ROUNDING, b.discs
    for x, y, r in a.discs:
        if hypot(x - bx, y - by) - r <= reach:
            for u, v, s in theirs:
                if hypot(x - u, y - v) - r - s <= inches:
                    return True
    return False


def _separation(a: Box, b: Box) -> float:
    """The widest gap along any of their edges' directions."""
    ax, ay, aw, ad = a.ux, a.uy, a.half_width, a.half_depth
    bx, by, bw, bd = b.ux, b.uy, b.half_width, b.half_depth
    c, s = abs(ax * bx + ay * by), abs(ax * by - ay * bx)
    x, y = b.x - a.x, b.y - a.y
    return max(
        abs(x * ay - y * ax) - aw - bw * c - bd * s,
        abs(x * ax + y * ay) - ad - bw * s - bd * c,
        abs(x * by - y * bx) - bw - aw * c - ad * s,
        abs(x * bx + y * by) - bd - aw * s - ad * c,
    )


def _between_boxes(a: Box, b: Box) -> float:
    separation = _separation(a, b)
    return separation if separation <= 0 else _between_corners(a, b)


def _between_corners(a: Box, b: Box) -> float:
    """The gap between boxes that stand apart, which ends at a corner of one of them."""
    return min(_to_corners(a, b), _to_corners(b, a))


def _to_corners(box: Box, other: Box) -> float:
    (x0, y0), (x1, y1), (x2, y2), (x3, y3) = other.corners()
    return _box_to_discs(box, ((x0, y0, 0.0), (x1, y1, 0.0), (x2, y2, 0.0), (x3, y3, 0.0)))


def _box_to_discs(box: Box, discs: Sequence[Disc]) -> float:
    bx, by, ux, uy, w, d = box.x, box.y, box.ux, box.uy, box.half_width, box.half_depth
    least = inf
    for x, y, r in discs:
        dx, dy = x - bx, y - by
        right, ahead = abs(dx * uy - dy * ux) - w, abs(dx * ux + dy * uy) - d
        if right > 0:
            away = (hypot(right, ahead) if ahead > 0 else right) - r
        else:
            away = ahead - r if ahead > 0 else -r
        if away < least:
            least = away
    return least


def _between_bases(a: Bases, b: Bases) -> float:
    ours, theirs = a.discs, b.discs
    least = inf
    if len(ours) * len(theirs) <= _FEW_PAIRS:
        for x, y, r in ours:
            for u, v, s in theirs:
                if (away := hypot(x - u, y - v) - r - s) < least:
                    least = away
        return least
    # Only bases near the facing edges can be the nearest pair.
    dx, dy, _ = towards(a.x, a.y, b.x, b.y)
    backs = sorted([(u * dx + v * dy - s - _TINY, u, v, s) for u, v, s in theirs])
    fronts = sorted([(x * dx + y * dy + r, x, y, r) for x, y, r in ours], reverse=True)
    for front, x, y, r in fronts:
        if backs[0][0] - front > least:
            break
        for back, u, v, s in backs:
            if back - front > least:
                break
            if (away := hypot(x - u, y - v) - r - s) < least:
                least = away
    return least


def clearance(a: Shape, dx: float, dy: float, b: Shape, most: float) -> float:
    """Where their `span` begins, if that is within `most` inches. If not, any larger number."""
    if type(a) is Box:
        if type(b) is Box:
            return _box_span(a, dx, dy, b)[0]
        if type(b) is Bases:
            return _discs_box_span(b.discs, -dx, -dy, a, most)[0]
    elif type(a) is Bases:
        if type(b) is Box:
            return _discs_box_span(a.discs, dx, dy, b, most)[0]
        if type(b) is Bases:
            return _bases_span(a, dx, dy, b, most)[0]
    return span(a, dx, dy, b)[0]


def span(a: Shape, dx: float, dy: float, b: Shape) -> Point:
    """How far `a` goes along a unit vector before it meets `b`, and before it is past it.

    The first is below 0 if they overlap already, and infinite if they never will.
    """
    if a.tail or b.tail:
        spans = [span(p, dx, dy, q) for p, q in _pairs_of_parts(a, b)]
        return min([enters for enters, _ in spans]), max([leaves for _, leaves in spans])
    if isinstance(a, Box):
        if isinstance(b, Box):
            return _box_span(a, dx, dy, b)
        return _discs_box_span(b.discs, -dx, -dy, a)
    if isinstance(b, Box):
        return _discs_box_span(a.discs, dx, dy, b)
    return _bases_span(a, dx, dy, b)


def _bases_span(a: Bases, dx: float, dy: float, b: Bases, most: float = inf) -> Point:
    """Bases of `b` that are more than `most` inches off are left out."""
    middle, wide = a.x * dy - a.y * dx, a.radius
    end = a.x * dx + a.y * dy + wide + most
    theirs = [
        (along, across, r - _TINY)
        for x, y, r in b.discs
        if -wide - r < (across := x * dy - y * dx) - middle < wide + r
        if (along := x * dx + y * dy) - r <= end
    ]
    enters, leaves = _MISSES
    for x, y, r in a.discs if theirs else ():
        along, across = x * dx + y * dy, x * dy - y * dx
        for its_along, its_across, s in theirs:
            off, reach = its_across - across, r + s
            if -reach < off < reach:
                half = sqrt(reach**2 - off * off)
                ahead = its_along - along
                if ahead + half > _TINY:
                    if ahead - half < enters:
                        enters = ahead - half
                    if ahead + half > leaves:
                        leaves = ahead + half
    return enters, leaves


def _box_span(a: Box, dx: float, dy: float, b: Box) -> Point:
    ax, ay, aw, ad = a.ux, a.uy, a.half_width, a.half_depth
    bx, by, bw, bd = b.ux, b.uy, b.half_width, b.half_depth
    x, y = b.x - a.x, b.y - a.y
    c, s = abs(ax * bx + ay * by), abs(ax * by - ay * bx)
    # Each is 1 but for rounding.
    a_length, b_length = ax * ax + ay * ay, bx * bx + by * by
    enters, leaves = -inf, inf
    for nx, ny, extents in (
        (ay, -ax, a_length * aw + (c * bw + s * bd)),
        (ax, ay, a_length * ad + (s * bw + c * bd)),
        (by, -bx, c * aw + s * ad + b_length * bw),
        (bx, by, s * aw + c * ad + b_length * bd),
    ):
        apart, reach, speed = x * nx + y * ny, extents - _TINY, dx * nx + dy * ny
        if -1e-9 < speed < 1e-9:
            if abs(apart) >= reach:
                return _MISSES
            continue
        middle, half = apart / speed, reach / abs(speed)
        if middle - half > enters:
            enters = middle - half
        if middle + half < leaves:
            leaves = middle + half
    return (enters, leaves) if enters < leaves > _TINY else _MISSES


def _discs_box_span(
    discs: Sequence[Disc], dx: float, dy: float, box: Box, most: float | None = None
) -> Point:
    """With `most`, only the first number is right, and only if it is no more than that."""
    bx, by, ux, uy, w, d = box.x, box.y, box.ux, box.uy, box.half_width, box.half_depth
    # A speed of exactly 0 would divide by it, and one this small gives the same answer.
    vx, vy = (dx * uy - dy * ux) or 1e-12, (dx * ux + dy * uy) or 1e-12
    sideways, forwards = abs(vx), abs(vy)
    lane, wide = bx * dy - by * dx, forwards * w + sideways * d
    near_side = bx * dx + by * dy - sideways * w - forwards * d
    first, last = _MISSES
    for x, y, radius in discs:
        if most is not None and near_side - x * dx - y * dy - radius > most:
            continue
        if abs(x * dy - y * dx - lane) >= wide + radius:
            continue
        r = radius - _TINY
        px, py = (x - bx) * uy - (y - by) * ux, (x - bx) * ux + (y - by) * uy
        across, along = (w + r) / sideways, (d + r) / forwards
        tx, ty = -px / vx, -py / vy
        enters = tx - across if tx - across > ty - along else ty - along
        leaves = tx + across if tx + across < ty + along else ty + along
        if enters >= leaves or leaves <= _TINY:
            continue
        hx, hy = (px + vx * enters, py + vy * enters) if enters > 0 else (px, py)
        if abs(hx) > w and abs(hy) > d:
            cx, cy = (w if hx > 0 else -w) - px, (d if hy > 0 else -d) - py
            off, ahead = cx * vy - cy * vx, cx * vx + cy * vy
            if abs(off) >= r or ahead + sqrt(r * r - off * off) <= _TINY:
                continue
            enters = ahead - sqrt(r * r - off * off)
        if enters < first:
            first = enters
            if most is not None and first < most:
                most = first
        if leaves > last:
            last = leaves
    return first, last


def disc_meets(disc: Disc, dx: float, dy: float, inches: float, b: Shape) -> bool:
    """Whether the `span` of one base begins within so many inches."""
    x, y, r = disc
    off, reach = (b.x - x) * dy - (b.y - y) * dx, r + b.radius
    if not -reach < off < reach:
        return False
    ahead = (b.x - x) * dx + (b.y - y) * dy
    if not -reach < ahead < inches + reach:
        return False
    if not isinstance(b, Bases):
        if type(b) is not Box:
            return any(disc_meets(disc, dx, dy, inches, part) for part in b.parts)
        if b.radius < ahead < inches - b.radius:
            # The way runs right past the box, so only its breadth across the way matters.
            return abs(off) < b.extent(dy, -dx) + r - _TINY
        return _discs_box_span((disc,), dx, dy, b)[0] < inches
    r -= _TINY
    for u, v, s in b.discs:
        off, reach = (u - x) * dy - (v - y) * dx, r + s
        if -reach < off < reach:
            ahead, half = (u - x) * dx + (v - y) * dy, sqrt(reach * reach - off * off)
            if ahead + half > _TINY and ahead - half < inches:
                return True
    return False


def in_the_way(a: Shape, dx: float, dy: float, inches: float, b: Shape) -> bool:
    """A quick test that is never wrongly false: whether `a` might meet `b` on its way."""
    x, y, reach = b.x - a.x, b.y - a.y, a.radius + b.radius
    return -reach < x * dy - y * dx < reach and -reach < x * dx + y * dy < inches + reach


def shared_front(a: Box, b: Box) -> float:
    """The length along which two blocks in contact face each other."""
    lengths = []
    for nx, ny in ((a.ux, a.uy), (a.uy, -a.ux)):
        apart = (b.x - a.x) * nx + (b.y - a.y) * ny
        ours, theirs = a.extent(nx, ny), b.extent(nx, ny)
        lengths.append(min(ours, apart + theirs) - max(-ours, apart - theirs))
    return max(0.0, *lengths)
