"""What would follow from each script: its shots, its danger, its next charge and its goals."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain

import numpy as np

from warwright.tabletop.ai.figures import Goal, Script
from warwright.tabletop.ai.planning.bearings import (
    Array,
    Bearings,
    Footprints,
    clearances,
    in_arc,
    off_the_front,
    ramp,
    unit_range,
)
from warwright.tabletop.ai.planning.position import DISCOUNT, MARGIN, Position, discs_of

_UNSURE = 2.0
"""The inches by which an enemy's next move blurs the length of a charge or a shot at it."""
_OVER_HEADS = 0.75
"""The chance that what hides a target is only a unit, which some can see over."""
_BLIND_SPELLS = 0.5
"""The share of a wizard's worth that needs no sight of the enemy."""
_OPEN_FLANK = 0.3
"""The chance that an enemy who is free to turn leaves its flank open."""
_HOPEFUL = 0.15
"""The share of an enemy's value that makes it the one to watch, when no charge pays alone."""


class Outcomes:
    """Each array has a row for each script, and any column is an enemy."""

    def __init__(self, position: Position, scripts: Sequence[Sequence[Script]]) -> None:
        self.position = position
        self.rows = np.repeat(np.arange(len(scripts)), [len(each) for each in scripts])
        """Of the position: whose script each is."""
        self._read(list(chain.from_iterable(scripts)))
        self.bearings = Bearings(self.places, position.theirs.footprints)
        self._look([row for row, each in enumerate(scripts) if len(each) == 1])
        self._choose_targets()
        self.fire, self.danger = self._fire(), self._danger()

    def by_side(self, table: Array) -> Array:
        """For each script's target, from a table of charges in the front and in the flank."""
        front, flank = table[:, self.rows, self.targets]
        blend: Array = front + self.in_flank * (flank - front)
        return blend

    def _read(self, scripts: list[Script]) -> None:
        ours, rows = self.position.ours, self.rows
        columns = {enemy: n for n, enemy in enumerate(self.position.theirs.units)}
        figures = [(*s[2:-1], columns[s.target] if s.target else 0) for s in scripts]
        table = np.fromiter(chain.from_iterable(figures), float).reshape(len(scripts), -1).T
        x, y, ux, uy, self.inches, self.progress, self.is_rough, self.worths = table[:8]
        self.is_high, self.chances, self.in_flank, targets = table[8:]
        self.targets, self.is_charge = targets.astype(int), self.chances > 0
        self.places = Footprints(x + 1j * y, ux + 1j * uy, *[n[rows] for n in ours.footprints[2:]])
        self.sizes, self.values = ours.size[rows], ours.value[rows]
        self.is_free = ours.is_ready[rows] * (1 - self.chances)
        """The chance that it is in no melee when this turn ends."""
        self.free_blocks = self.is_free * (ours.is_block * ours.value)[rows]
        self.pins = np.zeros((len(rows), len(columns)))
        self.pins[np.arange(len(rows)), self.targets] = self.chances

    def _look(self, fixed: list[int]) -> None:
        """What terrain, enemies and friends who stay put leave of each line to an enemy."""
        position, rows, gap = self.position, self.rows, self.bearings.gap
        ours, theirs = position.ours, position.theirs
        centres, radii = discs_of(
            piece
            for piece in position.battle.pieces
            if piece.kind.blocks_sight or piece.kind.going == "impassable"
        )
        centres = np.concatenate((centres, theirs.footprints.at, ours.footprints.at[fixed]))
        radii = np.concatenate((radii, theirs.size, ours.size[fixed]))
        our_reach = np.maximum(np.maximum(ours.reach, ours.spell_reach), ours.charge)
        their_reach = np.maximum(theirs.reach, theirs.charge + theirs.spread)
        near = np.nonzero(gap < np.maximum(our_reach[rows, None], their_reach) + 2 * _UNSURE)
        room = np.full(gap.shape, np.inf)
        room[near] = clearances(self.places.at[near[0]], self.bearings.offset[near], centres, radii)
        # Any one line will do for sight, but a charge needs a lane.
        self.sight, self.lane = ramp(room / 2 + 0.3), ramp(room / 2 - 0.2)
        arc, all_round = ours.arc[rows, None], ours.all_round[rows, None]
        self.ahead = in_arc(self.bearings.ours, arc, all_round, theirs.size)

    def _choose_targets(self) -> None:
        """A script that is no charge still has an enemy that it would best charge next turn."""
        position, rows, bearings = self.position, self.rows, self.bearings
        ours, theirs, engaged = position.ours, position.theirs, position.theirs.is_engaged
        spare = ours.charge[rows, None] - bearings.gap
        spare -= ours.wheel[rows, None] * bearings.ours.aside / (np.abs(bearings.gap) + theirs.size)
        chances = ramp(spare / (ours.spread[rows, None] + _UNSURE * (1 - engaged)))
        chances *= self.ahead * np.maximum(self.lane, ours.flies[rows, None])
        chances *= (engaged + theirs.is_ready) * (1 - theirs.is_high) * bool(position.turns)
        open_flanks = theirs.is_block * np.maximum(engaged, _OPEN_FLANK)
        flanks = off_the_front(bearings.theirs) * open_flanks
        front, flank = position.gains[:, rows]
        hopes = np.maximum(front + flanks * (flank - front), 0.0) + _HOPEFUL * position.stakes
        best = (chances * hopes * (1 + engaged)).argmax(axis=1)
        self.targets = np.where(self.is_charge, self.targets, best)
        at, able = (np.arange(len(rows)), self.targets), ours.is_ready * (ours.charge > 0)
        self.next_chances = chances[at] * able[rows] * ~self.is_charge
        self.in_flank = np.where(self.is_charge, self.in_flank, flanks[at])
        gains = self.by_side(position.gains)
        self.gains = np.where(self.is_charge, gains, np.maximum(gains, 0.0))

    def _fire(self) -> dict[str, Array]:
        position, rows, gap = self.position, self.rows, self.bearings.gap
        ours, theirs = position.ours, position.theirs
        now = later = spells = np.zeros(len(rows))
        seen = np.maximum(self.sight, _OVER_HEADS * ours.sees_over[rows, None]) * self.ahead
        if ours.reach.any():
            reach, (short, long, moving) = ours.reach[rows, None], position.attacks.shots[:, rows]
            standing = np.where(2 * gap <= reach, short, long) * seen
            standing *= 1 - theirs.is_engaged * (1 - position.evaluator.fire_into_melee)
            kept = np.where((self.inches > 0)[:, None], moving / (long + 1e-9), 1.0)
            now = (standing * kept * unit_range(reach - gap + 0.5)).max(axis=1)
            now *= (self.inches <= ours.move[rows] + 0.01) * self.is_free
            in_range = ramp((reach - gap + theirs.march * theirs.is_ready / 3) / _UNSURE)
            later = (standing * in_range).max(axis=1) * self.is_free * bool(position.turns)
        if ours.spells.any():
            casts = unit_range(ours.spell_reach[rows, None] - gap) * (_BLIND_SPELLS + seen / 2)
            spells = ours.spells[rows] * casts.max(axis=1)
        return {"fire": now, "later_fire": later, "spells": spells}

    def _danger(self) -> dict[str, Array]:
        """What each enemy could do to a unit in each place, before its next move and after."""
        position, rows, gap = self.position, self.rows, self.bearings.gap
        theirs, outlook = position.theirs, self.bearings.theirs
        replies = position.evaluator.chance_of_reply(position.side) * theirs.is_ready
        front, flank = position.threats[:, rows]
        side_on = off_the_front(self.bearings.ours) * position.ours.is_block[rows, None]
        side_on *= flank - front
        spare = theirs.charge + MARGIN - gap
        spare -= theirs.wheel * outlook.aside / (np.abs(gap) + theirs.size)
        faced = in_arc(outlook, theirs.arc, theirs.all_round, self.sizes[:, None])
        able = (theirs.charge > 0) * (1 - self.is_high[:, None])
        chances = ramp(spare / theirs.spread) * faced * np.maximum(self.lane, theirs.flies)
        chances *= able * replies
        self.threats, self.shots = chances * (front + side_on), np.zeros(gap.shape)
        if theirs.reach.any():
            short, long, _ = position.incoming[:, rows]
            shots = np.where(2 * gap <= theirs.reach, short, long) * ramp(theirs.reach - gap + 1)
            shots *= np.maximum(self.sight, _OVER_HEADS * theirs.sees_over) * (0.3 + 0.7 * faced)
            self.shots = shots * replies * self.is_free[:, None]
        unpinned = 1 - self.pins
        chances *= unpinned
        later = unit_range(spare / (theirs.march + 1) + 1) * able * unpinned
        later *= theirs.is_ready * bool(position.turns)
        in_reach = (chances * np.minimum(self.values[:, None], theirs.value)).sum(axis=1)
        return {
            "each_threat": (self.threats * unpinned).sum(axis=1),
            "each_exposure": (self.shots * unpinned).sum(axis=1),
            "flank_threat": (chances * side_on).sum(axis=1),
            "later_threat": (later * front).sum(axis=1),
            "later_flank_threat": (later * side_on).sum(axis=1),
            "in_reach": in_reach * self.is_free,
            "piling_on": in_reach * (1 - self.is_free),
        }

    def at_goals(self, goals: Sequence[Goal]) -> tuple[Array, Array]:
        """What each script brings to each goal that needs one holder, and to the others in all."""
        position, rows = self.position, self.rows
        if not goals:
            return np.zeros((len(rows), 0)), np.zeros(len(rows))
        units = position.ours.units
        points = np.array([[goal.points.get(unit, 0.0) for goal in goals] for unit in units])[rows]
        figures = np.array([(*goal[:3], *goal[4:]) for goal in goals], float).T
        x, y, inches, later, needs_one, half_width, half_depth, by_edge, in_melee = figures
        at, march = self.places.at[:, None], np.maximum(position.ours.march, 1.0)[rows, None]
        across = np.maximum(np.abs(at.real - x) - half_width, 0.0)
        along = np.maximum(np.abs(at.imag - y) - half_depth, 0.0)
        turns = (np.hypot(across, along) - inches - by_edge * self.sizes[:, None]) / march
        inside = turns <= 0
        on_the_way = later * DISCOUNT ** np.abs(turns) * (turns <= position.turns)
        on_the_way *= points * ~inside * (in_melee + (1 - in_melee) * self.is_free[:, None])
        # A unit can be on its way to only one place.
        on_the_way *= on_the_way == on_the_way.max(axis=1, keepdims=True)
        worths = points * inside + on_the_way
        return worths[:, needs_one > 0], worths[:, needs_one == 0].sum(axis=1)
