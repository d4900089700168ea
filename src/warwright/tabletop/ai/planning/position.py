"""Both armies as one side sees them at the start of its move, in figures."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain
from math import ceil
from typing import Any

import numpy as np

from warwright.combat.state import Side
from warwright.tabletop.ai.evaluator import Evaluator
from warwright.tabletop.ai.figures import ALL_ROUND, Matchup, Outline
from warwright.tabletop.ai.planning.bearings import Array, Bearings, Footprints
from warwright.tabletop.ai.weights import Weights
from warwright.tabletop.geometry.shapes import Box, Disc, Shape
from warwright.tabletop.table.terrain import Piece
from warwright.tabletop.table.units import AnyUnit

DISCOUNT = 0.6
"""What a gain is worth for each turn that it is put off."""
MARGIN = 0.4
"""The inches by which an enemy's charge is overrated, to be safe."""
COMBINING, CROWDING = 1.0, 0.3
"""How well two units' pressures add up: on different sides of an enemy, and both in its front."""

_BULK = 0.8
"""The usual distance from the middle of some bases to their edge, as a share of the greatest."""
_RIDDEN_DOWN = 0.7
"""The share of a fleeing unit that a charge is expected to destroy."""
_SUREST = 0.95
_LEAST_SPREAD = 0.4
"""No guess of a distance is better than to so many inches."""
_SHOTS_TO_COME = 4
"""No shooter is expected to have a target in more turns than this."""


def mean_radius(shape: Shape) -> float:
    """The usual distance from its middle to its edge."""
    if isinstance(shape, Box):
        return (shape.half_width + shape.half_depth) / 2
    return shape.radius * (_BULK if len(shape.discs) > 1 else 1.0)


class Army:
    """Each array has a figure for each unit."""

    def __init__(self, units: Sequence[AnyUnit], shapes: Sequence[Shape], outlines: list[Outline]):
        self.units, self.shapes, self.outlines = units, shapes, outlines
        rows = list(map(_row, units, shapes, outlines))
        columns = np.fromiter(chain.from_iterable(rows), float).reshape(len(rows), -1).T
        x, y, ux, uy, half_width, half_depth, margin, self.size = columns[:8]
        self.footprints = Footprints(x + 1j * y, ux + 1j * uy, half_width, half_depth, margin)
        self.is_block, self.is_engaged, self.is_ready, self.flies = columns[8:12]
        self.value, self.march, self.charge, self.spread, self.reach = columns[12:17]
        self.spell_reach, self.spells, self.arc, self.all_round = columns[17:21]
        self.wheel, self.sees_over, self.is_high, self.move = columns[21:]


def _row(unit: AnyUnit, shape: Shape, outline: Outline) -> tuple[float, ...]:
    size, is_block = mean_radius(shape), isinstance(shape, Box)
    if isinstance(shape, Box):
        footprint = shape.ux, shape.uy, shape.half_width, shape.half_depth, 0.0
    elif outline.is_oblong:
        wide, deep = (shape.east - shape.west) / 2, (shape.north - shape.south) / 2
        margin = min(wide, deep)
        footprint = 0.0, 1.0, wide - margin, deep - margin, margin
    else:
        footprint = 0.0, 1.0, 0.0, 0.0, size
    all_round = not is_block or outline.arc >= ALL_ROUND
    return (
        *(shape.x, shape.y, *footprint, size),
        *(is_block, bool(unit.foes), not (unit.foes or unit.fleeing), unit.flying),
        *(outline.value, outline.march, outline.charge),
        *(max(outline.spread, _LEAST_SPREAD), outline.reach, outline.spell_reach, outline.spells),
        *((0.0, ALL_ROUND) if all_round else (outline.arc, 0.0)),
        *(footprint[2] * outline.wheeling * is_block, outline.sees_over, unit.high, outline.move),
    )


class Matchups:
    """What each unit of one army, a row, does to each of another, a column."""

    def __init__(self, evaluator: Evaluator, attackers: Army, targets: Army) -> None:
        matchup, theirs = evaluator.matchup, [each.summary for each in targets.outlines]
        found = [matchup(ours.summary, other) for ours in attackers.outlines for other in theirs]
        table = np.fromiter(chain.from_iterable(found), float)
        table = table.reshape(-1, len(theirs), len(Matchup._fields)).transpose(2, 0, 1)
        self.won = np.minimum(table[0:3:2], _SUREST)
        """The share of the target, by a charge in its front and then by one in its flank."""
        self.lost = table[1:4:2] * attackers.value[:, None]
        """In points, likewise."""
        self.shots = table[4:] * targets.value
        """In points: at short range, at long range, and at long range after a move."""
        for column, target in enumerate(targets.units):
            if target.fleeing:
                self.won[:, :, column], self.lost[:, :, column] = _RIDDEN_DOWN, 0.0
                self.shots[:, :, column] /= 2


class Position:
    """Every table here has a row for each of our units, and a column for each of theirs."""

    def __init__(
        self,
        evaluator: Evaluator,
        side: Side,
        weights: Weights,
        arriving: tuple[AnyUnit, Shape] | None = None,
    ) -> None:
        battle = self.battle = evaluator.battle
        self.evaluator, self.side, self.weights = evaluator, side, weights
        own = [unit for unit in evaluator.fighters(side) if not unit.fleeing]
        self.ours = _army(evaluator, own, arriving)
        self.theirs = _army(evaluator, evaluator.fighters(side.other))
        self.bearings = Bearings(self.ours.footprints, self.theirs.footprints)
        self.turns = battle.scenario.turns - battle.turn
        """Those of ours after this one."""
        # Level, it seeks a fight more as time runs out. Ahead, it takes only the good ones.
        behind = min(max(1.2 - evaluator.lead(side), -0.5), 1.5)
        self.urge = behind * battle.turn / battle.scenario.turns
        self.attacks = Matchups(evaluator, self.ours, self.theirs)
        suffered = Matchups(evaluator, self.theirs, self.ours)
        self.incoming = suffered.shots.transpose(0, 2, 1)
        harm = suffered.won * self.ours.value - suffered.lost
        self.threats = np.maximum(harm, 0.0).transpose(0, 2, 1)
        """What an enemy gains by a charge in our front, and then by one in our flank."""
        self._weigh_enemies()
        self._weigh_melees()

    def _weigh_enemies(self) -> None:
        """An enemy is worth its own points, and the harm that it has yet to do."""
        weights, theirs = self.weights, self.theirs
        volleys = self.incoming[1].max(axis=0) + theirs.spells
        self.later_volleys = volleys * min(self.turns, _SHOTS_TO_COME)
        near = self.bearings.gap < theirs.charge + theirs.march
        self.menace = (self.threats[0] * near).max(axis=0) * theirs.is_ready
        stakes = weights.won * theirs.value + weights.silencing * self.later_volleys
        self.stakes = (stakes + weights.guarding * self.menace) / -weights.lost
        """What destroying each is worth, where a point of our own losses counts 1."""

    def _weigh_melees(self) -> None:
        """What a charge that arrives adds to whatever melee its target is already in."""
        attacks, columns = self.attacks, {e: n for n, e in enumerate(self.theirs.units)}
        self.pressure = np.sqrt(attacks.won / (1 - attacks.won)) + 1e-3
        self.pressure_so_far, self.losses_so_far = np.zeros((2, len(columns)))
        for row, unit in enumerate(self.ours.units):
            for foe in filter(columns.__contains__, unit.foes):
                at = int(foe.foes[unit] != "front"), row, columns[foe]
                pressure = self.pressure[at] / len(unit.foes)
                self.pressure_so_far[columns[foe]] += pressure
                self.losses_so_far[columns[foe]] += attacks.lost[at] * pressure
        self.losses_so_far /= np.maximum(self.pressure_so_far, 1e-9)
        self.worth_so_far = melee_worth(self.stakes, self.pressure_so_far, self.losses_so_far)
        synergy = np.array([CROWDING, COMBINING])[:, None, None]
        so_far = self.pressure_so_far, self.losses_so_far
        self.joined = combined(*so_far, self.pressure, attacks.lost, synergy)
        self.won = 1 / (1 + so_far[0] ** 2) - 1 / (1 + self.joined[0] ** 2)
        self.lost = self.joined[1] - so_far[1]
        self.gains = self.stakes * self.won - self.lost
        """Each of these three has a table for charges in the front, and one for the flank."""


def _army(
    evaluator: Evaluator, units: list[AnyUnit], arriving: tuple[AnyUnit, Shape] | None = None
) -> Army:
    shapes = [unit.shape for unit in units]
    if arriving:
        units, shapes = [*units, arriving[0]], [*shapes, arriving[1]]
    return Army(units, shapes, list(map(evaluator.outline, units)))


def melee_worth(stake: Array, pressure: Array, losses: Array) -> Array:
    """The share destroyed rises slowly with pressure, then steeply, and then levels off.

    So two units that would each be held may together break an enemy, and a third adds little.
    """
    odds = pressure * pressure
    worth: Array = stake * odds / (1 + odds) - losses
    return worth


def combined(
    pressure: Array, losses: Array, more: Array, more_losses: Array, synergy: Any
) -> tuple[Array, Array]:
    """The pressure and the losses of two parties in one melee. The stronger sets the losses."""
    together = np.sqrt(pressure * (pressure + 2 * synergy * more) + more * more)
    return together, (losses * pressure + more_losses * more) / (pressure + more)


def discs_of(pieces: Iterable[Piece]) -> tuple[Array, Array]:
    """The middles and the radii of some circles that cover much the same ground as the pieces."""
    return _covering(tuple([piece.shape for piece in pieces]))


@lru_cache(16)
def _covering(shapes: tuple[Shape, ...]) -> tuple[Array, Array]:
    discs = [disc for shape in shapes for disc in _discs(shape)]
    return np.array([complex(x, y) for x, y, _ in discs]), np.array([disc[2] for disc in discs])


def _discs(shape: Shape) -> list[Disc]:
    if not isinstance(shape, Box):
        return list(shape.discs)
    short, long = sorted((shape.half_width, shape.half_depth))
    radius = max(1.15 * short, 1.0)
    count = ceil(long / radius / 1.3)
    steps = [(long - radius) * (2 * n / (count - 1) - 1) if count > 1 else 0 for n in range(count)]
    wide = shape.half_width > shape.half_depth
    return [(*shape.point(*((step, 0) if wide else (0, step))), radius) for step in steps]
