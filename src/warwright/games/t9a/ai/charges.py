"""A player's guesses at the table: which charges are open, and what they come to."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from math import ceil, hypot

from warwright.combat.morale import chance_of_reaching
from warwright.combat.situation import Facing
from warwright.dice.notation import Dice
from warwright.games.t9a.ai.machines import is_emplaced
from warwright.games.t9a.battle.state import NinthAgeBattle
from warwright.tabletop.ai.blocks.alternating import AlternatingEvaluator
from warwright.tabletop.ai.blocks.forecasts import Losses, MeleeTerms
from warwright.tabletop.ai.blocks.melee_tables import ForecastUnit
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.blocks.melee import melee_of
from warwright.tabletop.blocks.units import CHARGED, CHARGING
from warwright.tabletop.geometry.shapes import Box, Shape, towards

_WIDTH_NEEDED = 0.6
"""The share of its width that a charger is taken to need, as it may aim for one end of a target."""


@cache
def _chance_of_total(dice: Dice, inches: int) -> float:
    return chance_of_reaching(dice, inches)


def charge_chance(
    battle: NinthAgeBattle, unit: AlternatingUnit, place: Shape, target: AlternatingUnit, its: Shape
) -> tuple[float, Facing]:
    """The chance of a charge between two units in these places, and the side that it strikes."""
    dice = battle.charge_range(unit).dice
    if hypot(its.x - place.x, its.y - place.y) - its.radius - place.radius > dice.plus + 6:
        return 0.0, "front"
    if is_emplaced(unit):
        return 0.0, "front"
    x, y = place.front
    nearest = its.nearest(x, y)
    chance = _chance_of_total(dice, ceil(place.distance(*nearest)))
    if not chance:
        return 0.0, "front"
    points = (its.x, its.y), nearest
    if isinstance(place, Box) and not any(place.arc_of(*point) == "front" for point in points):
        return 0.0, "front"
    dx, dy, length = towards(x, y, (its.x + nearest[0]) / 2, (its.y + nearest[1]) / 2)
    width = _WIDTH_NEEDED * place.extent(dy, -dx)
    others = [other.shape for other in battle.units if other is not unit and other is not target]
    others += [piece.shape for piece in battle.pieces if piece.kind.going == "impassable"]
    for other in () if "flies" in unit.exposed.profile.words else others:
        ahead = (other.x - x) * dx + (other.y - y) * dy
        aside = (other.x - x) * dy - (other.y - y) * dx
        if 0 < ahead < length and abs(aside) < width + _WIDTH_NEEDED * other.extent(dy, -dx):
            return 0.0, "front"
    return chance, its.arc_of(x, y) if isinstance(its, Box) else "front"


def melee_losses_with(
    evaluator: AlternatingEvaluator,
    target: AlternatingUnit,
    chargers: Sequence[AlternatingUnit],
    rounds: tuple[float, ...],
) -> dict[AlternatingUnit, Losses]:
    """What a unit's melee would cost each of those in it, once these had charged it too."""
    if not chargers and not target.foes:
        return {}
    fighting, its = melee_of(target), target.shape
    found = {}
    for unit in (*fighting, *chargers):
        role = CHARGING if unit in chargers else unit.charge_role if unit.foes else CHARGED
        snapshot = evaluator.appraise(unit).summary.snapshot
        wounds = [member.wounds for member in unit.members]
        found[unit] = ForecastUnit(snapshot, wounds, role, unit.looks if unit in fighting else ())
    for unit in fighting:
        found[unit].foes = {found[foe]: unit.foes[foe] for foe in unit.front_first(unit.foes)}
    for unit in chargers:
        facing = its.arc_of(*unit.shape.front) if isinstance(its, Box) else "front"
        found[unit].foes[found[target]], found[target].foes[found[unit]] = "front", facing
    theirs = [each for unit, each in found.items() if unit.side is target.side]
    ours = [each for each in found.values() if each not in theirs]
    tolls = evaluator.forecaster.play_out(ours, theirs, MeleeTerms("front", 0, rounds))
    return {unit: tolls[each] for unit, each in found.items()}


def side_on_share(place: Shape, enemies: Sequence[tuple[Shape, float]]) -> float:
    """From 0 for a block that faces the weight of these enemies, to 1 for one that is side on."""
    if not isinstance(place, Box) or not enemies:
        return 0.0
    x = y = 0.0
    for its, value in enemies:
        dx, dy, apart = towards(place.x, place.y, its.x, its.y)
        weight = value / (apart + 2) ** 2
        x, y = x + dx * weight, y + dy * weight
    dx, dy, _ = towards(0, 0, x, y)
    return min(1.0, 1 - dx * place.ux - dy * place.uy)
