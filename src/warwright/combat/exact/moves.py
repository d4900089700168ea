"""Where one round takes a few starting states: a small dense slice of the transition matrix."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import prod
from typing import NamedTuple, TypeAlias

import numpy as np

from warwright.combat.counts import Count, most
from warwright.combat.exact.chain import SMALLER, Chain
from warwright.combat.exact.spread import MOST_ENTRIES, Spread, TooWideError
from warwright.combat.exact.tables import distinct
from warwright.combat.state import BROKEN, Side
from warwright.core.errors import too_big
from warwright.dice.distribution import Chances

Box: TypeAlias = tuple[slice, ...]


class Moves(NamedTuple):
    box: Box
    """The positions that the round can end in, and those that it starts from."""
    going_on: dict[int, Chances]
    """By the code of the flags: the chance of each position in the box (rows) from each start."""
    breaking: dict[int, Chances]
    """The same, by the sum of the sides that broke."""
    won: Chances | None
    widest: int
    """The most entries that a starting state spread into: a measure of the work."""

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(side.stop - side.start for side in self.box)

    def summary(self, chain: Chain, starts: int) -> Chances:
        """From each start (columns): 1, and the chances that A or B wins, and A or B breaks."""
        summary = np.zeros((5, starts))
        summary[0] = 1.0
        layers = list(self.breaking.items())
        if self.won is None:
            layers += [(0, layer) for layer in self.going_on.values()]
        else:
            summary[1:3] = self.won
        destroyed = chain.destroyed[self.box].ravel()
        for broken, layer in layers:
            # One product reads the layer once, for all that is asked of it.
            asked = np.ones((3 if self.won is None else 1, len(layer)))
            if self.won is None:
                asked[1:] = (destroyed | broken) == np.array([[Side.B], [Side.A]])
            chance, *wins = asked @ layer
            summary[1 : 1 + len(wins)] += wins or 0.0
            if broken & Side.A:
                summary[3] += chance
            if broken & Side.B:
                summary[4] += chance
        return summary

    def record_breaks(self, chain: Chain, visits: Chances) -> None:
        for broken, layer in self.breaking.items():
            chain.ended[broken][self.box] += (layer @ visits).reshape(self.shape)


def tabulate(chain: Chain, number: int, code: int, starts: Sequence[Count]) -> Moves:
    """Play round `number` from each start, given as one array of positions for each track."""
    spread = Spread(chain.tables, chain.pools, chain.positions(starts), chain.flags(code))
    try:
        spread.run(chain.steps(number, code))
    except TooWideError:
        if spread.rows == 1:
            cause = f"one round of this fight can go more than {MOST_ENTRIES:,} ways"
            raise too_big("", cause, SMALLER) from None
    else:
        return _gathered(chain, spread, starts)
    halves = slice(spread.rows // 2), slice(spread.rows // 2, None)
    del spread
    parts = [tabulate(chain, number, code, [start[half] for start in starts]) for half in halves]
    return _joined(parts, halves, len(starts[0]))


def _gathered(chain: Chain, spread: Spread, starts: Sequence[Count]) -> Moves:
    state = spread.state
    ends = [state.positions[track] for track in chain.melee.tracks]
    ends = [end if end.min() >= 0 else most(end, 0) for end in ends]
    box = tuple(
        slice(int(min(end.min(), start.min())), int(max(end.max(), start.max())) + 1)
        for end, start in zip(ends, starts, strict=True)
    )
    index, stride = spread.origin, spread.rows
    offsets = []
    for end, side in zip(reversed(ends), reversed(box), strict=True):
        offsets.append(np.multiply(end, stride, dtype=np.intp))
        index = index - side.start * stride
        stride *= side.stop - side.start
    # The smallest arrays are added first, so that only the last sum is of full size.
    for offset in sorted(offsets, key=np.size):
        index = index + offset
    moves = Moves(box, {}, {}, spread.won, spread.widest // spread.rows)
    for (sides, flags), cells in _layers(chain, spread, index, stride):
        if not sides and not 0 <= flags < chain.codes and not cells.any():
            continue  # Only throws that have no chance can carry a flag out of its range.
        chances = cells.reshape(-1, spread.rows)
        layers, key = (moves.breaking, sides) if sides else (moves.going_on, flags)
        layers[key] = layers[key] + chances if key in layers else chances
    return moves


def _layers(
    chain: Chain, spread: Spread, index: Count, size: int
) -> Iterator[tuple[Sequence[int], Chances]]:
    """The weight at each value of `index`, for each way to end: who broke, and the flags' code."""
    weights = spread.weights
    ways = [np.asarray(spread.state[BROKEN]), np.asarray(chain.code(spread.state.flags))]
    last_throws = max(0, weights.ndim - index.ndim)
    if all(way.size == prod(way.shape[: max(0, way.ndim - index.ndim)]) for way in ways):
        # The way to end is told by the last throws alone, so one index serves each of them.
        outer = weights.shape[:last_throws] + (1,) * index.ndim
        broken, codes = (np.broadcast_to(way, outer).ravel().tolist() for way in ways)
        parts = weights.reshape(-1, *weights.shape[last_throws:])
        for sides, code, part in zip(broken, codes, parts, strict=True):
            yield (sides, code), spread.tally(index, size, part)
        return
    keys, layer, index_of = distinct(ways)
    index = (index_of * size).take(layer, mode="clip") + index
    yield from zip(keys, spread.tally(index, size * len(keys)).reshape(len(keys), -1), strict=True)


def _joined(parts: list[Moves], halves: Sequence[slice], starts: int) -> Moves:
    box = tuple(
        slice(min(side.start for side in sides), max(side.stop for side in sides))
        for sides in zip(*(part.box for part in parts), strict=True)
    )
    scores = [part.won for part in parts if part.won is not None]
    won = np.concatenate(scores, axis=1) if scores else None
    whole = Moves(box, {}, {}, won, max(part.widest for part in parts))
    for part, half in zip(parts, halves, strict=True):
        inside = [
            slice(inner.start - outer.start, inner.stop - outer.start)
            for inner, outer in zip(part.box, box, strict=True)
        ]
        for layers, into in ((part.going_on, whole.going_on), (part.breaking, whole.breaking)):
            for key, layer in layers.items():
                if key not in into:
                    into[key] = np.zeros((prod(whole.shape), starts))
                cells = into[key].reshape(*whole.shape, starts)
                cells[(*inside, half)] = layer.reshape(*part.shape, -1)
    return whole
