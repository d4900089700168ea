"""A cheap model of the turn: what any choice of one script for each unit is worth, in points.

It has three kinds of terms, which `Weights` names. A script is worth something alone: its shots,
its charge now or next turn, and the ground that it gains. Two friends' scripts are worth something
together: they combine a charge, support or screen each other, or get in each other's way. And some
things count once for the whole army: each enemy makes one charge and one volley, and each goal
needs one holder.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

from warwright.tabletop.ai.figures import Goal, Script
from warwright.tabletop.ai.planning.bearings import Array, unit_range
from warwright.tabletop.ai.planning.outcomes import Outcomes
from warwright.tabletop.ai.planning.position import (
    COMBINING,
    CROWDING,
    Position,
    combined,
    melee_worth,
)
from warwright.tabletop.ai.planning.roles import Role, Task

_LANE, _BESIDE = 10.0, 12.0
"""A friend is in the way if it is less than so far ahead, and is of comfort if it is so near."""


class TurnModel:
    """The scripts of all units are numbered in one row, and each unit's stand together."""

    def __init__(
        self,
        position: Position,
        scripts: Sequence[Sequence[Script]],
        tasks: Mapping[int, Task],
        goals: Sequence[Goal],
    ) -> None:
        self.position, weights = position, position.weights
        it = self.outcomes = Outcomes(position, scripts)
        held, places = it.at_goals(goals)
        self.terms = self._charges() | self._ground(tasks) | it.fire | it.danger
        self.terms |= {"each_goal": held.sum(axis=1), "places": places}
        scale = np.array([getattr(weights, name) for name in self.terms])
        self.alone = it.worths + (np.array(list(self.terms.values())).T * scale).sum(axis=1)
        self.pair_terms = self._pairs()
        together = sum([getattr(weights, name) * term for name, term in self.pair_terms.items()])
        self.together: Array = (together + np.transpose(together)) * (it.rows[:, None] != it.rows)
        """For each two scripts. It is 0 for two of the same unit."""
        self.claims = np.concatenate((it.threats, it.shots, held, it.pins, it.pins), axis=1)
        """For each script, what counts once, and then the chance that it pins each enemy."""
        tallies = position.evaluator.tallies(it)
        self.tallies = tallies and tallies._replace(points=tallies.points * weights.tallies)
        count = it.pins.shape[1]
        self._kinds = ["threat"] * count + ["exposure"] * count + ["goals"] * held.shape[1]
        self._scale = np.array([getattr(weights, name) for name in self._kinds])

    def once(self, claims: Array) -> Array:
        """The worth of what counts once, from the greatest of each claim in the army."""
        worth: Array = (self._unpinned(claims) * self._scale).sum(axis=-1)
        return worth

    def once_terms(self, claims: Array) -> dict[str, Array]:
        kinds, left = np.array(self._kinds), self._unpinned(claims)
        return {kind: left[..., kinds == kind].sum(axis=-1) for kind in dict.fromkeys(self._kinds)}

    def _unpinned(self, claims: Array) -> Array:
        count = len(self._kinds)
        left, pins = claims[..., :count].copy(), claims[..., count:]
        left[..., : pins.shape[-1]] *= 1 - pins
        return left

    def _charges(self) -> dict[str, Array]:
        position, it = self.position, self.outcomes
        theirs, targets, chances = position.theirs, it.targets, it.chances
        won, lost = chances * it.by_side(position.won), chances * it.by_side(position.lost)
        value, engaged = theirs.value[targets], theirs.is_engaged[targets]
        arrives, later = chances * value, it.next_chances * it.gains
        return {
            "won": won * value,
            "lost": lost,
            "silencing": won * position.later_volleys[targets],
            "guarding": won * position.menace[targets],
            "engaging": chances * it.values,
            "outflanking": arrives * it.in_flank,
            "relieving": arrives * engaged,
            "chasing": arrives * (1 - engaged - theirs.is_ready[targets]),
            "failed_charge": (it.is_charge - chances) * it.values,
            "next_charge": later * (1 - engaged),
            "pinned_charge": later * engaged,
            "in_range": it.next_chances * np.minimum(value, it.values),
        }

    def _ground(self, tasks: Mapping[int, Task]) -> dict[str, Array]:
        position, it, ours = self.position, self.outcomes, self.position.ours
        hopes, shoots = np.zeros((2, len(ours.units)))
        for row, task in tasks.items():
            hopes[row], shoots[row] = task.hope, task.role is Role.SHOOTER
        progress = it.progress * bool(position.turns)
        drive = progress * it.values / 10
        shooters = drive * shoots[it.rows]
        # A block turns slowly, so one that faces away from the enemy pays for several turns.
        offsets = it.bearings.offset
        mass = (offsets * (position.theirs.value / (np.abs(offsets) + 1) ** 3)).sum(axis=1)
        askew = 1 - (mass * it.places.facing.conj()).real / (np.abs(mass) + 1e-9)
        return {
            "drive": drive - shooters,
            "shooters_drive": shooters,
            "urgency": drive * position.urge,
            "prospect": progress * (hopes / np.maximum(ours.march, 1.0))[it.rows],
            "disorder": np.minimum(askew, 1.2) * it.free_blocks * bool(position.turns),
            "rough_ground": it.is_rough * it.values,
            "holding": (it.inches == 0) * it.values,
        }

    def _pairs(self) -> dict[str, Array]:
        """Each row is a script, and each column a friend's. The two views of a pair add up."""
        position, it, places = self.position, self.outcomes, self.outcomes.places
        local = (places.at - places.at[:, None]) * places.facing.conj()[:, None]
        ahead, apart = local.real, np.abs(local)
        wide, deep = places.half_width + places.margin, places.half_depth + places.margin
        in_lane = unit_range(wide[:, None] + wide - np.abs(local.imag))
        # The rules find room for chargers, and whoever stays where he is has room already.
        moves = ~it.is_charge & (it.inches > 0)
        collides = unit_range(deep[:, None] + deep - np.abs(ahead)) * (moves[:, None] | moves)
        lesser = np.minimum(it.values[:, None], it.values) / 2
        behind = in_lane * ((ahead > 0) & (ahead < _LANE))
        threats = it.threats * (1 - it.pins)
        danger, worst = threats.max(axis=1), threats.argmax(axis=1)
        hopes = it.fire["fire"] + it.fire["later_fire"] + it.next_chances * it.gains / 2
        terms = {
            "cohesion": lesser * unit_range(2 - apart * (2 / _BESIDE)),
            "collision": lesser * in_lane * collides,
            "blocking": behind * hopes[:, None],
            "queueing": behind * it.free_blocks[:, None],
        }
        if danger.any():
            relief = np.minimum(position.gains[1][it.rows, worst[:, None]], danger[:, None])
            in_reach = (apart < position.ours.charge[it.rows]) * it.is_free
            terms["support"] = np.maximum(relief, 0.0) * in_reach
            terms["screening"] = behind * (danger * it.is_free / 2)[:, None]
        if (combining := self._combining()) is not None:
            terms["combining"] = combining
        return terms

    def _combining(self) -> Array | None:
        """Half of what two charges at one enemy do besides what each would do alone."""
        position, it, weights = self.position, self.outcomes, self.position.weights
        stays = np.where(position.theirs.is_engaged, weights.pinned_charge, weights.next_charge)
        likelihood = it.chances + it.next_chances * np.maximum(stays, 0.0)[it.targets]
        some = np.nonzero(likelihood > 0.02)[0]
        if len(some) < 2:
            return None
        targets, in_flank, gains = it.targets[some], it.in_flank[some], it.gains[some]
        synergy = CROWDING + (COMBINING - CROWDING) * np.maximum(in_flank[:, None], in_flank)
        first = [it.by_side(table)[some, None] for table in position.joined]
        second = [it.by_side(table)[some] for table in (position.pressure, position.attacks.lost)]
        pressure, losses = combined(first[0], first[1], second[0], second[1], synergy)
        joint = melee_worth(position.stakes[targets], pressure, losses)
        joint -= position.worth_so_far[targets]
        # A charge that is only hoped for need not be made, if it would do harm.
        joint = np.where(it.is_charge[some], joint, np.maximum(joint, gains[:, None]))
        chances = (targets[:, None] == targets) * likelihood[some, None] * likelihood[some]
        combining = np.zeros((len(it.rows), len(it.rows)))
        combining[some[:, None], some] = chances * (joint - gains[:, None] - gains) / 2
        return combining
