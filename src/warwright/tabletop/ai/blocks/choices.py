"""What the options of the usual questions are worth, in a game of alternating turns."""

from __future__ import annotations

from collections.abc import Sequence
from math import inf

from warwright.combat.morale import chance_of_reaching
from warwright.tabletop.ai.blocks.appraisal import Appraiser
from warwright.tabletop.ai.evaluator import Valuations
from warwright.tabletop.blocks.alternating.charging import CHARGE_REACTION, ChargePath
from warwright.tabletop.blocks.alternating.charging_out import CHARGE_OUT
from warwright.tabletop.blocks.alternating.fleeing import OVERRUN
from warwright.tabletop.blocks.alternating.shooting import WHICH_WEAPON
from warwright.tabletop.blocks.alternating.state import GO_FIRST
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.blocks.fleeing import PURSUE
from warwright.tabletop.blocks.shooting import SHOOT
from warwright.tabletop.blocks.units import BlockMember
from warwright.tabletop.engine.decisions import Option
from warwright.tabletop.geometry.measure import SLACK, gap
from warwright.tabletop.geometry.shapes import Point
from warwright.tabletop.table.charges import side_of
from warwright.tabletop.table.paths import straight

_ALONE = 0.5
"""The share of his worth that a character is taken to risk by charging out of his unit."""


def _reaction(
    evaluator: Appraiser,
    options: Sequence[Option],
    unit: AlternatingUnit,
    charger: AlternatingUnit,
    way: ChargePath,
) -> list[float]:
    lost, won = evaluator.clash(charger, unit, way.approach.facing)
    dice = evaluator.battle.charge_range(charger).dice
    holding = (won - lost) * chance_of_reaching(dice, way.needs - SLACK)
    worths = {"shoot": holding + 1, "hold": holding}
    if options[-1].subject == "flee":
        worths["flee"] = -evaluator.flight(unit, charger, way.needs)
    return [worths[option.subject] for option in options]


def _overrun(evaluator: Appraiser, _: object, unit: AlternatingUnit, way: Point) -> list[float]:
    battle, shape = evaluator.battle, unit.shape
    met = straight(battle, unit, shape, way, battle.flight_dice(unit).mean, inf, touching=True).met
    if not isinstance(met, AlternatingUnit) or met.side is unit.side:
        return [-1.0, 0.0]
    won, lost = evaluator.clash(unit, met, side_of(met.shape, shape))
    return [won - lost, 0.0]


def _charges_out(
    evaluator: Appraiser,
    options: Sequence[Option],
    unit: AlternatingUnit,
    member: BlockMember,
) -> list[float]:
    """Only a fleeing enemy, a war machine or a single model is worth leaving the ranks for."""
    battle, worths = evaluator.battle, [0.0]
    for option in options[1:]:
        alone, target, way = option.subject
        gain = 0.0
        if target.fleeing or target.models == 1 or battle.is_emplaced(target):
            won, lost = evaluator.clash(alone, target, way.approach.facing)
            gain = (won - lost) * chance_of_reaching(battle.charge_range(alone).dice, way.needs)
            # His unit would otherwise make that charge itself.
            usual = battle.charge_range(unit).dice
            gain *= 1 - chance_of_reaching(usual, gap(unit.shape, target.shape))
        worths.append(gain - _ALONE * evaluator.worth(member) - 1)
    return worths


def _shots(evaluator: Appraiser, options: Sequence[Option], unit: AlternatingUnit) -> list[float]:
    return [evaluator.volley(unit, shot.subject, shot.distance, unit.moved) for shot in options]


def _weapons(
    evaluator: Appraiser,
    options: Sequence[Option],
    unit: AlternatingUnit,
    target: AlternatingUnit,
    distance: float,
) -> list[float]:
    wounds = evaluator.wounds_by_weapon(unit, target, distance, unit.moved)
    return [wounds.get(option.subject, 0.0) for option in options]


VALUATIONS: Valuations = {
    GO_FIRST: lambda evaluator, _: [evaluator.head_start, 0.0],
    CHARGE_REACTION: _reaction,
    PURSUE: lambda evaluator, _, **about: [evaluator.pursuit(**about), 0.0],
    CHARGE_OUT: _charges_out,
    OVERRUN: _overrun,
    SHOOT: _shots,
    WHICH_WEAPON: _weapons,
}
