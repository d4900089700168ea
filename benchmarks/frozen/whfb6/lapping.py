"""What it is worth to widen a block's front after winning a round, or to lap round."""

from __future__ import annotations

from collections.abc import Sequence

from benchmarks.frozen.tabletop.blocks.alternating import AlternatingEvaluator
from warwright.games.whfb6.battle.combatants import LAPPING
from warwright.games.whfb6.battle.lapping import SPREAD
from warwright.tabletop.blocks.alternating.melee_units import MeleeUnit
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.engine.decisions import Option

_UPHEAVAL = 0.3
"""The combat result that a change of formation must promise, as a wide unit is unwieldy after."""


def _spreading(
    evaluator: AlternatingEvaluator,
    options: Sequence[Option],
    unit: AlternatingUnit,
    enemy: AlternatingUnit,
) -> list[float]:
    """The margin of the next round, with its wounds taken at their average."""
    forecaster = evaluator.forecaster
    worths: list[float] = []
    for option in options:
        ours, theirs = (_next_round(evaluator, each) for each in (unit, enemy))
        ours.snapshot = ours.snapshot._replace(files=option.subject.files)
        ours.flags[LAPPING], ours.wins_ties = option.subject.lapping, True
        ours.foes[theirs], theirs.foes[ours] = "front", "front"
        bonuses = forecaster.attack_cache.margin([ours], [theirs])
        lost = forecaster.round_losses([ours, theirs])
        worths.append(bonuses + lost[theirs] - lost[ours] - _UPHEAVAL * bool(worths))
    return worths


def _next_round(evaluator: AlternatingEvaluator, unit: AlternatingUnit) -> MeleeUnit:
    wounds = [member.wounds for member in unit.members]
    return MeleeUnit(evaluator.battle.snapshot(unit), wounds, list(wounds), unit.rounds + 1)


VALUATIONS = {SPREAD: _spreading}
