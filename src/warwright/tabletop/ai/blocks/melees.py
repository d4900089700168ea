"""Forecasts of a melee on the table, with its very units and any that are about to charge in."""

from __future__ import annotations

from collections.abc import Mapping

from warwright.combat.situation import Facing
from warwright.tabletop.ai.blocks.appraisal import Appraiser
from warwright.tabletop.ai.blocks.forecasts import Losses, MeleeTerms, UnitSummary
from warwright.tabletop.ai.blocks.melee_tables import ForecastUnit
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.blocks.melee import melee_of
from warwright.tabletop.blocks.units import CHARGED, CHARGING


def melee_losses(
    evaluator: Appraiser,
    target: AlternatingUnit,
    chargers: Mapping[AlternatingUnit, Facing],
    terms: MeleeTerms,
) -> dict[AlternatingUnit, Losses]:
    """What a unit's melee would cost each of those in it, once these had charged these sides."""

    def exactly(unit: AlternatingUnit) -> UnitSummary:
        wounds = tuple([member.wounds for member in unit.members])
        return UnitSummary(evaluator.appraise(unit).summary.snapshot, wounds)

    forecaster = evaluator.forecaster
    if not target.foes and len(chargers) < 2:
        for unit, facing in chargers.items():
            losses = forecaster.melee(exactly(unit), exactly(target), terms._replace(facing=facing))
            return dict(zip((unit, target), losses, strict=True))
        return {}
    fighting, found = melee_of(target), {}
    for unit in (*fighting, *chargers):
        role = CHARGING if unit in chargers else unit.charge_role if unit.foes else CHARGED
        found[unit] = ForecastUnit(*exactly(unit), role, () if unit in chargers else unit.looks)
    for unit in fighting:
        found[unit].foes = {found[foe]: unit.foes[foe] for foe in unit.front_first(unit.foes)}
    for unit, facing in chargers.items():
        found[unit].foes[found[target]], found[target].foes[found[unit]] = "front", facing
    theirs = [each for unit, each in found.items() if unit.side is target.side]
    ours = [each for each in found.values() if each not in theirs]
    tolls = forecaster.play_out(ours, theirs, terms)
    return {unit: tolls[each] for unit, each in found.items()}
