"""The player `general`: a tactician who tries his plan and its rivals on copies of the battle.

As in Online Evolutionary Planning (Justesen and others, 2016), a genome is a whole turn: a script
for each unit. A few seconds allow only some dozens of rollouts, far too few to rank whole genomes
through the dice. So each rollout varies many units at once, and a regression shares its result out
among their scripts. Each generation is bred from the scripts that have done best so far.
"""

from __future__ import annotations

from math import exp, hypot
from random import Random
from typing import Any, NamedTuple

import numpy as np

from warwright.combat.state import Side
from warwright.tabletop.ai.evaluator import Evaluator
from warwright.tabletop.ai.figures import Script
from warwright.tabletop.ai.planning.bearings import Array
from warwright.tabletop.ai.planning.plan import ArmyPlan
from warwright.tabletop.ai.rollouts import Options, Rollout, nearness, roll_out
from warwright.tabletop.ai.tactician import Tactician
from warwright.tabletop.engine.decisions import Move
from warwright.tabletop.engine.state import BattleState
from warwright.tabletop.table.units import AnyUnit

_GENERATION = 6
"""The genomes that are tried with the same dice."""
_RIVALS = 3
"""The most scripts of one unit that are tried besides the plan's."""
_ROLLOUTS_FOR_EACH = 12
"""A search stops early once it has so many rollouts for each rival script."""
_DECLARING = 0.4
"""The share of the budget for a phase of charges alone."""
_DOUBT = 0.03
"""How far the plan may misjudge a script, as a share of the army's points."""
_TRUST = 0.25
"""How far the plan's own opinion counts beside the rollouts, which see only a turn or two ahead."""
_SWAY = 0.2
"""The variance in a unit's fate that a script beside it causes, against that of the dice."""
_ALIKE = 2.0
"""Two moves that end within so many inches of each other are not both tried."""


class Gene(NamedTuple):
    unit: int
    """Its id."""
    script: Script
    regret: float
    """The points by which the plan thinks it worse than its own choice."""
    prey: int


class General(Tactician):
    budget = 3500
    """The decisions that it plays out for one phase, so that a seed repeats on any machine."""

    def __init__(self, evaluator: Evaluator, side: Side) -> None:
        super().__init__(evaluator, side)
        self.battle.keeps_phase_start = True
        self._searched: BattleState[Any] | None = None

    def plan_for(self, unit: AnyUnit, move: Move | None = None) -> ArmyPlan:
        start = self.battle.phase_start
        if start is not self._searched:
            assert start
            self._searched, self.wishes = start, self._search(start)
        return super().plan_for(unit, move)

    def _search(self, start: BattleState[Any]) -> dict[int, str]:
        """The scripts that did better than the plan's own, by the ids of their units."""
        first = roll_out(self.evaluator, start, self.side, {}, 0)
        doubt = _DOUBT * max(1.0, sum([unit.points for unit in start.own(self.side)]))
        on_table = [unit.id for unit in start.units]
        genes = [
            gene
            for unit, options in first.options.items()
            for gene in (_rivals(unit, options, doubt) if unit in on_table else ())
        ]
        if not genes:
            return {}
        is_declaring = all(options.is_declaring for options in first.options.values())
        work = self.budget * (_DECLARING if is_declaring else 1) - first.work
        random, sway = Random(start.phases_begun), _sway(start, genes)
        prior = np.array([-_TRUST * gene.regret for gene in genes])
        genomes, rollouts, worths = [[False] * len(genes)], [first], prior
        while work > 0 and len(rollouts) < _ROLLOUTS_FOR_EACH * (1 + len(genes)):
            genome = _breed(genes, worths / doubt, np.sum(genomes, axis=0), random)
            wishes = {g.unit: g.script.name for g, has in zip(genes, genome, strict=True) if has}
            seed = len(rollouts) // _GENERATION
            rollouts.append(roll_out(self.evaluator, start, self.side, wishes, seed))
            genomes.append(genome)
            work -= rollouts[-1].work
            if len(rollouts) % _GENERATION == 0 or work <= 0:
                worths = prior + _effects(np.array(genomes, float), rollouts, sway)
        best_last = sorted(zip(worths.round(3).tolist(), range(len(genes)), strict=True))
        return {genes[n].unit: genes[n].script.name for worth, n in best_last if worth > 0}


def _rivals(unit: int, options: Options, doubt: float) -> list[Gene]:
    """The next best scripts that differ much from the plan's choice, and from each other."""
    tried, genes = [options.chosen], list[Gene]()
    best = next(worth for worth, script in options.ranked if script is options.chosen)
    for worth, script in options.ranked:
        if (
            len(genes) < _RIVALS
            and best - worth < 4 * doubt
            and all(_differ(script, s) for s in tried)
        ):
            tried.append(script)
            genes.append(Gene(unit, script, max(0.0, best - worth), options.prey))
    return genes


def _differ(a: Script, b: Script) -> bool:
    if a.target or b.target:
        return a.name != b.name
    return hypot(a.x - b.x, a.y - b.y) + 4 * hypot(a.ux - b.ux, a.uy - b.uy) > _ALIKE


def _breed(genes: list[Gene], worths: Array, tries: Array, random: Random) -> list[bool]:
    """Each unit keeps the plan's script or draws a rival, which is likelier if good or untried."""
    odds = [exp(min(w, 1.0)) * (0.5 + 1 / (1 + n)) for w, n in zip(worths, tries, strict=True)]
    genome = [False] * len(genes)
    for unit in dict.fromkeys(gene.unit for gene in genes):
        own = [n for n, gene in enumerate(genes) if gene.unit == unit]
        (drawn,) = random.choices([-1, *own], [1.0, *[odds[n] for n in own]])
        if drawn >= 0:
            genome[drawn] = True
    return genome


def _sway(start: BattleState[Any], genes: list[Gene]) -> Array:
    """How far each gene, a column, may bear on each unit's fate, and last on the rest of the score.

    A melee across the table is mostly noise to the choice of a script, and is mostly left out.
    """

    def on(unit: AnyUnit, gene: Gene) -> float:
        script = gene.script
        if unit.id in (gene.unit, script.target.id if script.target else gene.prey):
            return 1.5
        return float(nearness(hypot(unit.shape.x - script.x, unit.shape.y - script.y)))

    rows = [[on(unit, gene) for gene in genes] for unit in start.units]
    sway: Array = _SWAY * np.array([*rows, [0.5] * len(genes)])
    return sway


def _effects(genomes: Array, rollouts: list[Rollout], sway: Array) -> Array:
    """What each gene adds to the score, by a ridge regression for each part of the score."""
    parts = np.array([(*each.values, each.score - sum(each.values)) for each in rollouts]).T
    generations = np.arange(len(rollouts)) // _GENERATION
    # Rollouts with the same dice share some of their luck, and all share their mean.
    shared = np.eye(len(rollouts)) + (generations[:, None] == generations) + 100
    effects: Array = np.zeros(genomes.shape[1])
    for part, variances in zip(parts, sway, strict=True):
        scaled = genomes * variances
        effects += np.linalg.solve(scaled @ genomes.T + shared, part - part.mean()) @ scaled
    return effects
