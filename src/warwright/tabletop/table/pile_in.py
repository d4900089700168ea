"""Individual bases closing on an enemy, one at a time and each by its own way."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import hypot, inf, sqrt
from typing import Any

from warwright.tabletop.geometry.measure import CONTACT, SLACK, span
from warwright.tabletop.geometry.shapes import Bases, Box, Disc, Shape, circle, towards, turned
from warwright.tabletop.table.table import Table
from warwright.tabletop.table.units import AnyUnit

_SWERVES = (0.7, -0.7, 1.3, -1.3)
_SIDESTEP = 1.6
"""In bases' widths."""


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
        self.table = table
        self.discs = list(shape.discs)
        solid = [other.shape for other in table.units if other is not unit]
        solid += [piece.shape for piece in table.pieces if table.slowing(unit, piece) == inf]
        reach = shape.radius + inches
        near = [s for s in solid if hypot(s.x - shape.x, s.y - shape.y) < reach + s.radius]
        self.boxes = [s for s in near if isinstance(s, Box)]
        self.others = [disc for s in near if isinstance(s, Bases) for disc in s.discs]

    def closer(self, index: int, foe: Shape, inches: float) -> Disc:
        """Straight at the foe, or round one side of whoever is in the way."""
        start = self.discs[index]
        x, y, r = start
        near = [
            disc
            for disc in self.others + self.discs
            if hypot(disc[0] - x, disc[1] - y) < inches + r + disc[2] and disc is not start
        ]
        dx, dy, away = towards(x, y, *foe.nearest(x, y))
        best = self._slid(start, dx, dy, min(inches, away - r), near)
        gone = hypot(best[0] - x, best[1] - y)
        left = away - r - gone
        if left <= CONTACT or gone > inches - CONTACT:
            return best
        ways = [turned(dx, dy, angle) for angle in _SWERVES]
        for u, v, s in near:
            # Out of a packed rank, the only way is along the side of the base that it touches.
            if hypot(u - x, v - y) < r + s + CONTACT and (u - x) * dx + (v - y) * dy > 0:
                ax, ay, _ = towards(x, y, u, v)
                ways.append((-ay, ax) if ax * dy - ay * dx > 0 else (ay, -ax))
        for way in ways:
            if left <= CONTACT:
                break
            aside = self._slid(start, *way, min(inches, _SIDESTEP * 2 * r), near)
            spent = hypot(aside[0] - x, aside[1] - y)
            if spent > r:
                ux, uy, away = towards(aside[0], aside[1], *foe.nearest(aside[0], aside[1]))
                end = self._slid(aside, ux, uy, min(inches - spent, away - r), near)
                remains = away - r - hypot(end[0] - aside[0], end[1] - aside[1])
                if remains < left - CONTACT:
                    best, left = end, remains
        return best

    def _slid(self, disc: Disc, dx: float, dy: float, inches: float, near: list[Disc]) -> Disc:
        x, y, r = disc
        for u, v, s in near:
            ahead = (u - x) * dx + (v - y) * dy
            if 0 < ahead < inches + r + s:
                off = (u - x) * dy - (v - y) * dx
                if abs(off) < r + s - 1e-6:
                    inches = min(inches, ahead - sqrt((r + s) ** 2 - off * off))
                    if inches <= SLACK:
                        return disc
        for box in self.boxes:
            if inches > SLACK and box.distance(x, y) < inches + r:
                inches = min(inches, span(circle(x, y, r), dx, dy, box)[0])
        inches -= SLACK
        x, y, scenario = x + dx * inches, y + dy * inches, self.table.scenario
        if inches <= 0 or not (r <= x <= scenario.width - r and r <= y <= scenario.depth - r):
            return disc
        return x, y, r
