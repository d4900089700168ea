"""A player's guesses at the table: which charges are open, what they come to, and the ground."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from math import ceil, hypot

from benchmarks.frozen.t9a.machines import is_emplaced
from benchmarks.frozen.tabletop.blocks.alternating import AlternatingEvaluator
from benchmarks.frozen.tabletop.blocks.forecasts import Losses, MeleeTerms
from benchmarks.frozen.tabletop.blocks.melee_tables import ForecastUnit
from warwright.combat.morale import chance_of_reaching
from warwright.combat.situation import Facing
from warwright.dice.notation import Dice
from warwright.games.t9a.battle.attacks import NO_RANK_SCORE
from warwright.games.t9a.battle.state import NinthAgeBattle, dangerous_on
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.blocks.melee import melee_of
from warwright.tabletop.blocks.units import CHARGED, CHARGING
from warwright.tabletop.geometry.shapes import Box, Shape, towards, turned

_WIDTH_NEEDED = 0.6
"""The share of its width that a charger is taken to need, as it may aim for one end of a target."""
_WHEELS = (0.0, 0.45, -0.45, 0.9, -0.9)
_MARCH_SHARES = (0.35, 0.7, 1.0)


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


def march_places(box: Box, march: float) -> Iterator[Box]:
    """Some of the places that a block could wheel and march to."""
    for angle in _WHEELS:
        ux, uy = turned(box.ux, box.uy, angle)
        left = march - abs(angle) * box.half_width
        for share in _MARCH_SHARES if left > 0 else ():
            yield box.posed(box.x + ux * left * share, box.y + uy * left * share, ux, uy)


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


def denies_rank_score(battle: NinthAgeBattle, place: Shape) -> bool:
    """Whether ranks score nothing there."""
    return any(
        piece.kind.look in NO_RANK_SCORE and not piece.shape.distance(place.x, place.y)
        for piece in battle.pieces
    )


def dangerous_terrain_share(battle: NinthAgeBattle, unit: AlternatingUnit, place: Shape) -> float:
    """The share of its wounds that Dangerous Terrain takes from a unit that rushes to a place."""
    here, troops = unit.shape, unit.exposed
    way = (here.x, here.y), ((here.x + place.x) / 2, (here.y + place.y) / 2), (place.x, place.y)
    for piece in battle.pieces:
        touched = any(piece.shape.distance(*point) < 0.7 * here.radius for point in way)
        if touched and dangerous_on(troops, piece, False):
            height: int = troops.profile.regiment.stats.height
            return height / 12 / troops.wounds_each
    return 0.0
