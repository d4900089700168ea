"""A cheap model of the turn: what any choice of one script for each unit is worth, in points.

It has three parts. A script is worth something alone: its shots, its charge now or next turn, and
the ground that it gains. Two friends' scripts are worth something together: they combine a charge,
support or screen each other, or get in each other's way. And some things count only once for the
whole army: each enemy makes one charge or volley, and each goal needs one holder.
"""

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
from warwright.tabletop.ai.planning.position import Position, combined, discs_of, melee_worth

_UNSURE = 2.0
"""The inches by which an enemy's next move blurs the length of a charge at it."""
_OVER_HEADS = 0.75
"""The chance that what hides a target is only a unit, which some can see over."""
_BLIND_SPELLS = 0.5
"""The share of a wizard's worth that needs no sight of the enemy."""
_LANE, _BESIDE = 10.0, 12.0
"""A friend is in the way if it is less than so far ahead, and is of comfort if it is so near."""
_COLLISION = 0.25
"""The share of the lesser unit's value that it costs for two to want the same ground."""
_HOPEFUL = 0.15
"""The share of an enemy's value that makes it the one to watch, when no charge pays alone."""
_HOLDERS = 0.1
"""The share of a goal that each further unit there is worth, in case the first is driven off."""


class TurnModel:
    """The scripts of all units are numbered in one row, and each unit's stand together."""

    alone: Array
    together: Array
    """For each two scripts. It is 0 for two of the same unit."""
    claims: Array
    """For each script: the danger from each enemy, the chance of pinning each, and each goal."""

    def __init__(
        self, position: Position, scripts: Sequence[Sequence[Script]], goals: Sequence[Goal]
    ) -> None:
        self.position, self.weights = position, position.weights
        self.enemies = len(position.theirs.units)
        self.rows = rows = np.repeat(np.arange(len(scripts)), [len(each) for each in scripts])
        self._read(list(chain.from_iterable(scripts)))
        self.bearings = Bearings(self.places, position.theirs.footprints)
        self._look([row for row, each in enumerate(scripts) if len(each) == 1])
        self.fire, danger = self._fire(), self._danger()
        self._choose_targets()
        pins = np.zeros_like(danger)
        pins[np.arange(len(rows)), self.targets] = self.chances
        held, bonus = self._goals(goals)
        shared = self.weights.ganging_up
        self.worst_danger = danger * (1 - pins)
        self.alone = self.worths + self.fire + self.likelihood * self.gains + bonus
        self.alone -= shared * self.worst_danger.sum(axis=1) + self._disorder()
        self.claims = np.concatenate((danger * (1 - shared), pins, held), axis=1)
        self.together = self._together()

    def once(self, claims: Array) -> Array:
        """The worth of what counts once, from the greatest of each claim in the army."""
        count = self.enemies
        danger = claims[..., :count] * (1 - claims[..., count : 2 * count])
        worth: Array = claims[..., 2 * count :].sum(axis=-1) - danger.sum(axis=-1)
        return worth

    def _read(self, scripts: list[Script]) -> None:
        ours, rows = self.position.ours, self.rows
        columns = {enemy: n for n, enemy in enumerate(self.position.theirs.units)}
        figures = chain.from_iterable(
            [(*s[2:8], columns[s.target] if s.target else 0, *s[9:]) for s in scripts]
        )
        table = np.fromiter(figures, float).reshape(len(scripts), -1).T
        x, y, ux, uy, self.inches, self.worths, targets, self.chances, self.in_flank, high = table
        self.targets, self.on_the_ground = targets.astype(int), 1 - high
        self.places = Footprints(x + 1j * y, ux + 1j * uy, *[n[rows] for n in ours.footprints[2:]])
        self.sizes, self.values = ours.size[rows], ours.value[rows]
        self.is_free = ours.is_ready[rows] * (1 - self.chances)
        """The chance that it is in no melee when this turn ends."""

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
        self.sight = ramp(room / 2 + 0.3)
        self.lane = ramp(room / 2 - 0.2)
        self.ahead = in_arc(
            self.bearings.ours, ours.arc[rows, None], ours.all_round[rows, None], theirs.size
        )

    def _fire(self) -> Array:
        """This turn's best volley, and those of later turns from the same place."""
        position, rows, gap = self.position, self.rows, self.bearings.gap
        ours, theirs = position.ours, position.theirs
        if not (ours.reach.any() or ours.spells.any()):
            return np.zeros(len(rows))
        reach, (short, long, moving) = ours.reach[rows, None], position.attacks.shots[:, rows]
        seen = np.maximum(self.sight, _OVER_HEADS * ours.sees_over[rows, None]) * self.ahead
        standing = np.where(2 * gap <= reach, short, long)
        volleys = np.where((self.inches > 0)[:, None], standing * moving / (long + 1e-9), standing)
        moves = np.array([outline.move for outline in ours.outlines])[rows]
        open_to_it = seen * (1 - theirs.is_engaged)
        now = (volleys * unit_range(reach - gap + 0.5) * open_to_it).max(axis=1)
        fire: Array = now * (self.inches <= moves + 0.01)
        if position.turns:
            in_range = ramp((reach - gap + theirs.march * theirs.is_ready / 3) / _UNSURE)
            fire += self.weights.later_fire * (standing * in_range * open_to_it).max(axis=1)
        casts = unit_range(ours.spell_reach[rows, None] - gap) * (_BLIND_SPELLS + seen / 2)
        return fire * self.is_free + ours.spells[rows] * casts.max(axis=1)

    def _danger(self) -> Array:
        """The worst that each enemy could do to a unit in each place, before its next move."""
        position, weights, rows = self.position, self.weights, self.rows
        theirs, outlook, gap = position.theirs, self.bearings.theirs, self.bearings.gap
        front, flank = position.threats[:, rows]
        side_on = off_the_front(self.bearings.ours) * position.ours.is_block[rows, None]
        side_on *= flank - front
        spare = theirs.charge + weights.margin - gap
        spare -= theirs.wheel * outlook.aside / (np.abs(gap) + theirs.size)
        faced = in_arc(outlook, theirs.arc, theirs.all_round, self.sizes[:, None])
        chances = ramp(spare / theirs.spread) * faced * np.maximum(self.lane, theirs.flies)
        reply = position.evaluator.chance_of_reply(position.side)
        piling_on = (weights.piling_on * self.values * (1 - self.is_free))[:, None]
        piling_on = np.minimum(piling_on, theirs.value)
        danger: Array = chances * (front + side_on + piling_on) * (weights.threat * reply)
        if position.turns:
            danger += weights.later_threat * side_on * unit_range(spare / (theirs.march + 1) + 1)
        danger *= (theirs.charge > 0) * self.on_the_ground[:, None]
        if theirs.reach.any():
            short, long, _ = position.incoming[:, rows]
            shots = np.where(2 * gap <= theirs.reach, short, long) * ramp(theirs.reach - gap + 1)
            shots *= np.maximum(self.sight, _OVER_HEADS * theirs.sees_over) * (0.3 + 0.7 * faced)
            danger = np.maximum(danger, shots * (weights.exposure * reply * self.is_free[:, None]))
        return danger * (theirs.is_ready / position.eagerness)

    def _disorder(self) -> Array:
        """A block turns slowly, so one that faces away from the enemy pays for several turns."""
        position, offsets = self.position, self.bearings.offset
        apart = np.abs(offsets) + 1
        mass = (offsets * (position.theirs.value / apart**3)).sum(axis=1)
        askew = 1 - (mass * self.places.facing.conj()).real / (np.abs(mass) + 1e-9)
        share = self.weights.squareness * bool(position.turns) * position.ours.is_block[self.rows]
        disorder: Array = np.minimum(askew, 1.2) * share * self.values * self.is_free
        return disorder

    def _choose_targets(self) -> None:
        """A script that is no charge still has an enemy that it would best charge next turn."""
        position, weights, rows = self.position, self.weights, self.rows
        ours, theirs, bearings = position.ours, position.theirs, self.bearings
        engaged, numbers = theirs.is_engaged, np.arange(len(rows))
        spare = ours.charge[rows, None] - bearings.gap
        spare -= ours.wheel[rows, None] * bearings.ours.aside / (np.abs(bearings.gap) + theirs.size)
        chances = ramp(spare / (ours.spread[rows, None] + _UNSURE * (1 - engaged)))
        chances *= self.ahead * np.maximum(self.lane, ours.flies[rows, None])
        stays = np.where(engaged, weights.pinned_charge, weights.next_charge * theirs.is_ready)
        chances *= stays * (1 - theirs.is_high) * bool(position.turns)
        flanks = off_the_front(bearings.theirs) * theirs.is_block
        flanks *= np.where(engaged, 1.0, min(1.0, weights.open_flank))
        front, flank = position.gains[:, rows]
        hopes = np.maximum(front + flanks * (flank - front), 0.0) + _HOPEFUL * position.stakes
        self.is_charge = self.chances > 0
        self.targets = np.where(self.is_charge, self.targets, (chances * hopes).argmax(axis=1))
        at = numbers, self.targets
        able = ours.is_ready[rows] * (ours.charge[rows] > 0)
        self.likelihood = np.where(self.is_charge, self.chances, chances[at] * able)
        self.in_flank = np.where(self.is_charge, self.in_flank, flanks[at])
        gains = front[at] + self.in_flank * (flank[at] - front[at])
        self.gains = np.where(self.is_charge, gains, np.maximum(gains, 0.0))

    def _goals(self, goals: Sequence[Goal]) -> tuple[Array, Array]:
        """What each script brings to each goal that needs one holder, and to the others in all."""
        position, rows = self.position, self.rows
        if not goals:
            return np.zeros((len(rows), 0)), np.zeros(len(rows))
        units = position.ours.units
        points = np.array([[goal.points.get(unit, 0.0) for goal in goals] for unit in units])[rows]
        figures = np.array([(*goal[:3], *goal[4:]) for goal in goals], float).T
        x, y, inches, later, needs_one, half_width, half_depth, by_edge = figures
        at, march = self.places.at[:, None], np.maximum(position.ours.march, 1.0)[rows, None]
        across = np.maximum(np.abs(at.real - x) - half_width, 0.0)
        along = np.maximum(np.abs(at.imag - y) - half_depth, 0.0)
        turns = (np.hypot(across, along) - inches - by_edge * self.sizes[:, None]) / march
        inside = turns <= 0
        on_the_way = later * self.weights.discount ** np.abs(turns) * (turns <= position.turns)
        on_the_way *= points * ~inside * self.is_free[:, None]
        # A unit can be on its way to only one place.
        on_the_way *= on_the_way == on_the_way.max(axis=1, keepdims=True)
        worths = (points * inside + on_the_way) * self.weights.goals
        once = needs_one * (1 - _HOLDERS)
        return (worths * once)[:, needs_one > 0], (worths * (1 - once)).sum(axis=1)

    def _together(self) -> Array:
        """Each row is a script, and each column a friend's, until the two views are added up."""
        weights, places, ours, rows = self.weights, self.places, self.position.ours, self.rows
        local = (places.at - places.at[:, None]) * places.facing.conj()[:, None]
        ahead, apart = local.real, np.abs(local)
        wide, deep = places.half_width + places.margin, places.half_depth + places.margin
        in_lane = unit_range(wide[:, None] + wide - np.abs(local.imag))
        collides = unit_range(deep[:, None] + deep - np.abs(ahead))
        # The rules find room for chargers, and whoever stays where he is has room already.
        settled = self.is_charge | (self.inches == 0)
        collides *= ~(settled[:, None] & settled)
        worth = weights.cohesion * unit_range(2 - apart * (2 / _BESIDE))
        worth -= _COLLISION * in_lane * collides
        worth *= np.minimum(self.values[:, None], self.values) / 2
        danger, worst = self.worst_danger.max(axis=1), self.worst_danger.argmax(axis=1)
        hindered = weights.blocking * (self.fire + self.likelihood * self.gains)
        hindered += weights.queueing * self.values * ours.is_block[rows]
        hindered = (hindered - weights.screening * danger) * self.is_free
        worth -= in_lane * ((ahead > 0) & (ahead < _LANE)) * hindered[:, None]
        if danger.any():
            relief = np.minimum(self.position.gains[1][rows, worst[:, None]], 2 * danger[:, None])
            in_reach = (apart < ours.charge[rows]) * (weights.support * self.is_free)
            worth += np.maximum(relief, 0.0) * in_reach
        self._combine_charges(worth)
        together: Array = (worth + worth.T) * (rows[:, None] != rows)
        return together

    def _combine_charges(self, worth: Array) -> None:
        """Add half of what two charges at one enemy do besides what each would do alone."""
        position, weights = self.position, self.weights
        some = np.nonzero(self.likelihood > 0.02)[0]
        if len(some) < 2:
            return
        targets, in_flank, gains = self.targets[some], self.in_flank[some], self.gains[some]
        at, likelihood = (slice(None), self.rows[some], targets), self.likelihood[some]

        def by_side(table: Array) -> Array:
            front, flank = table[at]
            blend: Array = front + in_flank * (flank - front)
            return blend

        apart = np.maximum(in_flank[:, None], in_flank)
        synergy = weights.crowding + (weights.combining - weights.crowding) * apart
        first = (by_side(table)[:, None] for table in position.joined)
        second = by_side(position.pressure), by_side(position.attacks.lost)
        joint = melee_worth(position.stakes[targets], *combined(*first, *second, synergy))
        joint -= position.worth_so_far[targets]
        # A charge that is only hoped for need not be made, if it would do harm.
        joint = np.where(self.is_charge[some], joint, np.maximum(joint, gains[:, None]))
        chances = (targets[:, None] == targets) * likelihood[:, None] * likelihood
        worth[some[:, None], some] += chances * (joint - gains[:, None] - gains) / 2
