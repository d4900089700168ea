"""Individual bases closing on an enemy, one at a time and each by its own way."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import cos, hypot, inf, sin, sqrt
from typing import Any, TypeAlias

from warwright.tabletop.geometry.measure import CONTACT, SLACK, span
from warwright.tabletop.geometry.shapes import Bases, Box, Disc, Shape, circle, towards
from warwright.tabletop.table.table import Table
from warwright.tabletop.table.units import AnyUnit

_SWERVES = [(cos(angle), sin(angle)) for angle in (0.7, -0.7, 1.3, -1.3)]
_SIDESTEP = 1.6
"""In bases' widths."""

_Neighbour: TypeAlias = tuple[float, float, float, float]
"""The gap to another base, and then that base. A list of them has the nearest first."""


def pile_in(
    table: Table[Any],
    unit: AnyUnit,
    foes: Sequence[AnyUnit],
    inches: float,
    coherency: float = 1.0,
) -> Bases:
    """Its bases after each has moved up to so far, and never to end farther from the nearest foe.

    No base crosses another, or leaves the one before it more than `coherency` from all its fellows.
    """
    shape = unit.shape
    assert isinstance(shape, Bases)
    surroundings = _Surroundings(table, unit, shape, inches)
    discs = surroundings.discs
    wanted = [foe.shape for foe in foes]
    nearest = [min([(s.distance(x, y) - r, n) for n, s in enumerate(wanted)]) for x, y, r in discs]
    for index in sorted(range(len(discs)), key=nearest.__getitem__):
        away, foe = nearest[index]
        if away > CONTACT:
            discs[index] = surroundings.closer(index, wanted[foe], inches)
    if coherency < inf:
        _keep_together(discs, shape.discs, coherency)
    return Bases(discs)


def _keep_together(discs: list[Disc], before: Sequence[Disc], coherency: float) -> None:
    """Nobody moves if that would strand a base that had company."""
    alone = stranded(discs, coherency)
    if alone and len(alone) > len(stranded(before, coherency)):
        discs[:] = before


def stranded(discs: Sequence[Disc], coherency: float) -> list[int]:
    """The bases that are too far from every other."""
    return list(each_stranded(discs, coherency))


def each_stranded(discs: Sequence[Disc], coherency: float) -> Iterator[int]:
    for index, (x, y, r) in enumerate(discs if len(discs) > 1 else ()):
        # The base before it in the list is usually a neighbour.
        u, v, s = discs[index - 1]
        if hypot(x - u, y - v) - r - s <= coherency:
            continue
        for other, (u, v, s) in enumerate(discs):
            if hypot(x - u, y - v) - r - s <= coherency and other != index:
                break
        else:
            yield index


class _Surroundings:
    """Whatever is near enough to be in the way."""

    def __init__(self, table: Table[Any], unit: AnyUnit, shape: Bases, inches: float) -> None:
        self.width, self.depth = table.scenario.width, table.scenario.depth
        self.discs = list(shape.discs)
        solid = [other.shape for other in table.near(shape, inches) if other is not unit]
        solid += [piece.shape for piece in table.pieces if table.slowing(unit, piece) == inf]
        reach = shape.radius + inches
        near = [s for s in solid if hypot(s.x - shape.x, s.y - shape.y) < reach + s.radius]
        self.boxes = [s for s in near if isinstance(s, Box)]
        discs = [disc for s in near if isinstance(s, Bases) for disc in s.discs]
        self.others = [
            (x, y, r) for x, y, r in discs if hypot(x - shape.x, y - shape.y) < reach + r
        ]

    def closer(self, index: int, foe: Shape, inches: float) -> Disc:
        """Straight at the foe, or round one side of whoever is in the way."""
        start = self.discs[index]
        x, y, r = start
        dx, dy, away = towards(x, y, *foe.nearest(x, y))
        unsorted = [
            (apart, u, v, s)
            for u, v, s in self.others + self.discs[:index] + self.discs[index + 1 :]
            if (apart := hypot(u - x, v - y) - r - s) < inches
        ]
        near = sorted(unsorted)
        best = self._slid(start, dx, dy, min(inches, away - r), near, 0.0, 0.0)
        gone = hypot(best[0] - x, best[1] - y)
        left = away - r - gone
        if left <= CONTACT or gone > inches - CONTACT:
            return best
        ways = [(dx * c - dy * s, dx * s + dy * c) for c, s in _SWERVES]
        for apart, u, v, _ in unsorted:
            # Out of a packed rank, the only way is along the side of the base that it touches.
            if apart < CONTACT and (u - x) * dx + (v - y) * dy > 0:
                ax, ay, _ = towards(x, y, u, v)
                ways.append((-ay, ax) if ax * dy - ay * dx > 0 else (ay, -ax))
        sidestep = min(inches, _SIDESTEP * 2 * r)
        for wx, wy in ways:
            aside = ax, ay, _ = self._slid(start, wx, wy, sidestep, near, 0.0, r)
            if aside is start:
                continue
            spent = hypot(ax - x, ay - y)
            ux, uy, away = towards(ax, ay, *foe.nearest(ax, ay))
            needed = max(0.0, away - r - left + CONTACT)
            end = self._slid(aside, ux, uy, min(inches - spent, away - r), near, spent, needed)
            remains = away - r - hypot(end[0] - ax, end[1] - ay)
            if remains < left - CONTACT:
                best, left = end, remains
                if left <= CONTACT:
                    break
        return best

    def _slid(
        self,
        disc: Disc,
        dx: float,
        dy: float,
        inches: float,
        near: list[_Neighbour],
        spent: float,
        needed: float,
    ) -> Disc:
        """A base as far along a unit vector as it can go, if that is more than is `needed`.

        It is `spent` inches from where `near` was measured.
        """
        x, y, r = disc
        needed += SLACK
        if inches <= needed:
            return disc
        for apart, u, v, s in near:
            if apart > inches + spent:
                break
            ahead = (u - x) * dx + (v - y) * dy
            if ahead > 0:
                off, reach = (u - x) * dy - (v - y) * dx, r + s
                if 1e-6 - reach < off < reach - 1e-6:
                    meets = ahead - sqrt(reach**2 - off * off)
                    if meets <= needed:
                        return disc
                    if meets < inches:
                        inches = meets
        for box in self.boxes:
            if inches > needed and box.distance(x, y) < inches + r:
                inches = min(inches, span(circle(x, y, r), dx, dy, box)[0])
        if inches <= needed:
            return disc
        inches -= SLACK
        x, y = x + dx * inches, y + dy * inches
        is_on_table = r <= x <= self.width - r and r <= y <= self.depth - r
        return (x, y, r) if is_on_table else disc
