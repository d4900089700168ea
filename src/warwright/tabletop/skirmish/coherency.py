"""Keeping individual bases together: how they are drawn up, which fall, and where one returns."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import ceil, cos, hypot, pi, sin, sqrt
from typing import NamedTuple

from warwright.tabletop.geometry.shapes import Bases, Disc, Point

_GAP = 0.06
_ROUND = [(cos(n * pi / 6), sin(n * pi / 6)) for n in range(12)]


class Coherency(NamedTuple):
    """All the bases make one group, in which each is near another."""

    inches: float
    crowd: int
    """From this many models up, each must be near two."""

    def strays(self, discs: Sequence[Disc]) -> list[int]:
        """The bases that have too few neighbours, or else those outside the largest group."""
        return self._strays(self._links(discs), list(range(len(discs))))

    def trimmed(self, discs: Sequence[Disc]) -> list[int]:
        """The bases to take away, one at a time, until the rest are together."""
        links, left = self._links(discs), list(range(len(discs)))
        while strays := self._strays(links, left):
            left.remove(strays[-1])
        return [n for n in range(len(discs)) if n not in left]

    def casualties(self, discs: Sequence[Disc], order: Sequence[int], count: int) -> list[int]:
        """So many bases to take away: the first in `order` that leave the rest together."""
        links, left, taken = self._links(discs), list(order), []
        standing = _bits(left)
        for _ in range(count):
            spared = (n for n in left if self._are_together(links, standing ^ (1 << n)))
            taken.append(next(spared, left[0]))
            left.remove(taken[-1])
            standing ^= 1 << taken[-1]
        return taken

    def place_for(
        self, bases: Bases, radius: float, beside: int, suits: Callable[[Disc], bool]
    ) -> Disc | None:
        """Where one more can stand, next to one of the first `beside` and near the middle."""
        discs = bases.discs
        spots = [
            (x + dx * (r + radius + _GAP), y + dy * (r + radius + _GAP), radius)
            for x, y, r in discs[:beside]
            for dx, dy in _ROUND
        ]
        spots.sort(key=lambda spot: hypot(spot[0] - bases.x, spot[1] - bases.y))
        for spot in spots:
            if is_clear_of(spot, discs) and suits(spot) and not self.strays([*discs, spot]):
                return spot
        return None

    def _links(self, discs: Sequence[Disc]) -> list[int]:
        """The neighbours of each base, with a bit for each."""
        links = [0] * len(discs)
        for n, (x, y, r) in enumerate(discs):
            reach = r + self.inches
            for m in range(n):
                u, v, s = discs[m]
                if hypot(x - u, y - v) <= reach + s:
                    links[n] |= 1 << m
                    links[m] |= 1 << n
        return links

    def _are_together(self, links: list[int], standing: int) -> bool:
        """`standing` has a bit for each base that counts."""
        count = standing.bit_count()
        needed = 1 + (count >= self.crowd) if count > 1 else 0
        reached = waiting = standing & -standing
        while waiting:
            last = waiting.bit_length() - 1
            near = links[last] & standing
            if near.bit_count() < needed:
                return False
            waiting = (waiting ^ (1 << last)) | (near & ~reached)
            reached |= near
        return reached == standing

    def _strays(self, links: list[int], standing: list[int]) -> list[int]:
        everyone = _bits(standing)
        if self._are_together(links, everyone):
            return []
        needed = 1 + (len(standing) >= self.crowd)
        if lonely := [n for n in standing if (links[n] & everyone).bit_count() < needed]:
            return lonely
        unseen, groups = list(standing), []
        while unseen:
            group = [unseen.pop(0)]
            for n in group:
                group += [m for m in unseen if links[n] >> m & 1]
                unseen = [m for m in unseen if not links[n] >> m & 1]
            groups.append(group)
        groups.sort(key=len)
        return [n for group in groups[:-1] for n in group]


def _bits(indices: Sequence[int]) -> int:
    return sum([1 << index for index in indices])


def is_clear_of(disc: Disc, others: Sequence[Disc]) -> bool:
    x, y, r = disc
    for u, v, s in others:  # noqa: SIM110
        if hypot(x - u, y - v) < s + r:
            return False
    return True


def cluster(models: int, width: float, at: Point, ahead: float, depth: float = 1000) -> Bases:
    """Staggered rows, no deeper than `depth`, with the first model in the middle of the front."""
    pitch = width + _GAP
    rows = max(1, int((depth - width) / (pitch * sqrt(0.75))) + 1)
    across = min(ceil(sqrt(1.7 * models)), (models + 1) // 2) if models > 3 else models
    across = max(across, ceil((models + rows // 2) / rows))
    discs: list[Disc] = []
    row = 0
    while len(discs) < models:
        count = across - row % 2
        places = sorted((n - (count - 1) / 2 for n in range(count)), key=abs)
        y = -ahead * row * pitch * sqrt(0.75)
        discs += [(ahead * n * pitch, y, width / 2) for n in places[: models - len(discs)]]
        row += 1
    bases = Bases(discs)
    return bases.moved(at[0] - bases.x, at[1] - bases.y)
