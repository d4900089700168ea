"""What each script of an army's plan adds to the models at each objective, and to its tactic."""

from __future__ import annotations

from math import inf
from typing import Any

import numpy as np

from warwright.games.aos3.ai.goals import Contest, GoalFinder
from warwright.games.aos3.battle.units import Tactic
from warwright.games.aos3.combat.context import IN_COMBAT
from warwright.tabletop.ai.figures import Tallies
from warwright.tabletop.ai.planning.bearings import Array, ramp
from warwright.tabletop.ai.planning.outcomes import Outcomes

ROLLED = inf
"""The `inches` of a script whose length depends on a run."""

_RUNS = (-1.5, 0.5, 2.5)
"""A poor, a fair and a good run, against the one that was counted on."""
_SURE = 0.15
"""The spread of a tally that no dice can change."""
_LUCK_NOW, _LUCK_LATER = 0.25, 0.6
"""The spread that each rival adds: for this turn's fighting, and for the enemy's whole turn."""
_BESIDES_ITS_WOUNDS = 0.8
"""The share of a tactic to destroy a unit that is not counted in that unit's value already."""
_OVERKILL = 1.5


def first_round(share: Array) -> Array:
    """The share of a unit that falls in the first round of a melee, given that of the forecast."""
    fallen: Array = share * (0.7 + 0.3 * share**3)
    return fallen


class Tallier:
    """A charge leads to two places: to the enemy, or to the end of the move before it."""

    def __init__(self, finder: GoalFinder, outcomes: Outcomes) -> None:
        self.finder, self.outcomes, self.position = finder, outcomes, outcomes.position
        self.battle, self.side = finder.battle, outcomes.position.side
        self.contests: list[Contest] = finder.contests(self.side)
        self.units: Any = self.position.ours.units
        self.chances = outcomes.chances[:, None]
        theirs, at = self.position.theirs, outcomes.places.at
        way = theirs.footprints.at[outcomes.targets] - at
        gap = np.abs(way) - outcomes.sizes - theirs.size[outcomes.targets]
        self.contact = at + way / (np.abs(way) + 1e-6) * np.maximum(gap, IN_COMBAT)

    def tallies(self) -> Tallies:
        contests, outcomes = self.contests, self.outcomes
        theirs = np.array([each.theirs for each in contests], float)
        there, after_charging = self._models()
        # A charge that may fail gains no more by bringing more models than are needed.
        gained = np.minimum(after_charging - there, 2 * theirs + 1)
        now = there + self.chances * gained
        unharmed = 1 - np.minimum(0.9, 0.7 * outcomes.threats.max(axis=1) / outcomes.values)
        later = (there + self.chances * (after_charging - there)) * unharmed[:, None]
        counts = [now, later]
        figures = [
            (c.theirs + 0.5 - c.is_held, _SURE + _LUCK_NOW * c.theirs, c.now) for c in contests
        ]
        figures += [(c.rivals, 2 * _SURE + _LUCK_LATER * c.rivals, c.later) for c in contests]
        tactic = self.battle.side_states[self.side].tactic
        if tactic and tactic.terms["aim"] == "invade":
            counts.append(self._invading())
            figures.append((tactic.terms["count"] - 0.6, 0.5, self.finder.stakes.tactic))
        elif tactic and tactic.terms["aim"] == "bestride" and tactic.units[0] in self.units:
            counts.append(self._bestriding(tactic, there, after_charging))
            figures.append((0.5, 0.5, 1.4 * self.finder.stakes.tactic))
        elif tactic and tactic.terms["aim"] == "destroy" and tactic.units[0].present:
            counts.append(self._destroying(tactic.units[0]))
            figures.append((1.0, _LUCK_LATER, _BESIDES_ITS_WOUNDS * self.finder.stakes.tactic))
        return Tallies(np.concatenate(counts, axis=1), *np.array(figures).T)

    def _models(self) -> tuple[Array, Array]:
        """At each objective, without a charge and with it. An enemy slain counts as one more."""
        finder, outcomes, position = self.finder, self.outcomes, self.position
        rows, targets = outcomes.rows, outcomes.targets
        spots = np.array(
            [complex(o.piece.shape.x, o.piece.shape.y) for o in self.battle.objectives]
        )
        sizes = [
            (u.troops.models * u.objective_weight, u.prepared.width / 2, shape.radius)
            for u, shape in zip(self.units, position.ours.shapes, strict=True)
        ]
        count, base, radius = np.array(sizes)[rows].T[:, :, None]

        def models(at: Array, luck: float = 0.0) -> Array:
            inside = luck + finder.inches + base - 0.2 - np.abs(at[:, None] - spots)
            found: Array = count * ramp(inside / (0.85 * (radius - base) + 0.1))
            return found

        enemies: Any = position.theirs.units
        present = np.array(list(map(finder.presence, enemies)), float)
        staying = np.array(list(map(finder.presence, self.units)), float)
        for row, unit in enumerate(self.units):
            if unit.foes:
                falls, slain = self._melee(unit)
                staying[row] *= 1 - falls
                staying[row] += sum(share * present[enemies.index(foe)] for foe, share in slain)
        there = np.where(outcomes.inches[:, None] == 0, staying[rows], models(outcomes.places.at))
        enough = np.array([2 * each.theirs + 1 for each in self.contests])
        runs = [models(outcomes.places.at, luck) for luck in _RUNS]
        # A run that may fall short gains no more by bringing more models than are needed.
        hoped = sum([np.minimum(each, np.maximum(enough, runs[0])) for each in runs]) / len(runs)
        there = np.where(outcomes.inches[:, None] == ROLLED, hoped, there)
        won = first_round(position.attacks.won[0, rows, targets])
        lost = first_round(position.attacks.lost[0, rows, targets] / outcomes.values)
        return there, models(self.contact) * (1 - lost[:, None]) + present[targets] * won[:, None]

    def _melee(self, unit: Any) -> tuple[float, list[tuple[Any, float]]]:
        """The share of it that falls in this turn if it stays, and the share of each foe."""
        falls, slain = 0.0, []
        for foe in unit.foes:
            won, lost = self.finder.estimates.melee_shares(unit, foe)
            falls += 0.7 * lost
            slain.append((foe, 0.7 * won))
        return min(1.0, falls), slain

    def _destroying(self, enemy: Any) -> Array:
        """The share of the enemy's wounds that each script would take in this turn."""
        outcomes, ours, estimates = self.outcomes, self.position.ours, self.finder.estimates
        column, rows = self.position.theirs.units.index(enemy), outcomes.rows
        wounds = [
            estimates.wounds_at(unit, enemy, 0.0 if unit.foes else 0.6 * unit.missile_range)
            if enemy in unit.foes or not unit.foes
            else (0.0, 0.0)
            for unit in self.units
        ]
        blows, shots = np.array(wounds)[rows].T / enemy.wounds
        is_fighting = ours.is_engaged[rows] * (outcomes.inches == 0)
        strikes = is_fighting + outcomes.chances * (outcomes.targets == column)
        sees = outcomes.sight[:, column] * (outcomes.bearings.gap[:, column] < ours.reach[rows])
        shares: Array = strikes * np.minimum(blows, _OVERKILL)
        shares += shots * sees * (outcomes.inches <= ours.move[rows])
        return shares[:, None]

    def _invading(self) -> Array:
        ahead, middle = self.battle.forwards(self.side), self.battle.scenario.depth / 2
        backs = np.array([shape.extent(0, -ahead) for shape in self.position.ours.shapes])
        there, charged = (
            ramp((ahead * (at.imag - middle) - backs[self.outcomes.rows]) / blur)
            for at, blur in ((self.outcomes.places.at, 0.5), (self.contact, 1.5))
        )
        abroad: Array = there + self.outcomes.chances * (charged - there)
        return abroad[:, None]

    def _bestriding(self, tactic: Tactic, there: Array, after_charging: Array) -> Array:
        finder, odds = self.finder, []
        monsters = [
            finder.presence(u) for u in self.battle.own(self.side.other) if u.prepared.monster
        ]
        for number, each in enumerate(self.contests):
            is_barred = any(presence[number] for presence in monsters)
            odds.append(0.1 if is_barred else 1 / (1 + each.theirs / 5))
        stays, charges = (np.minimum(models, 1.0) for models in (there, after_charging))
        best = ((stays + self.chances * (charges - stays)) * odds).max(axis=1)
        found: Array = best * (self.outcomes.rows == self.units.index(tactic.units[0]))
        return found[:, None]
