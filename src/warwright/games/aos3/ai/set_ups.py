"""What it is worth to wait in reserve, to be set up somewhere else, to move, or to garrison."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy

from warwright.games.aos3.ai.estimates import apart
from warwright.games.aos3.ai.goals import GoalFinder
from warwright.games.aos3.ai.places import Places
from warwright.games.aos3.battle.abilities.declarations import SigmarAbility
from warwright.games.aos3.battle.garrisons import inside, ways_out_of
from warwright.games.aos3.battle.moves import drawn_up
from warwright.games.aos3.battle.set_ups import places_for, summoned_by
from warwright.games.aos3.battle.units import SigmarUnit, SigmarUse
from warwright.tabletop.geometry.shapes import Bases
from warwright.tabletop.table.terrain import Piece

_ROUGH_GRID = 9.0
"""The inches between the places that are weighed before an ability is used."""
_ARRIVAL = 0.2
"""The share of its value that a unit gives to be on the table a turn sooner."""
_UPHEAVAL = 0.05
"""The share of its value that a teleport must gain, since the forecast is rough."""
_HASTE = 0.015
"""The share of its value that a unit gives for one more move, when it has nothing else to do."""
_SHELTER = 0.15
"""The share of its value that a garrison saves, for a turn in which the enemy could attack it."""


def worth_of_places(finder: GoalFinder, unit: SigmarUnit, places: Sequence[Bases]) -> list[float]:
    """Each with the shots and the charge that the rest of the turn allows."""
    battle, standing_in = finder.battle, unit
    if unit.garrison or not unit.present:
        standing_in = copy(unit)
        standing_in.shape = drawn_up(battle, unit).moved(places[0].x, places[0].y)
    table = Places(finder, standing_in)
    return [table.worth(place.x, place.y) for place in places]


def repositioning(finder: GoalFinder, word: str, use: SigmarUse, unit: SigmarUnit) -> float:
    """What one of the words that move or set up a unit gains."""
    battle, estimates = finder.battle, finder.estimates
    if word == "withdraws":
        return Places(finder, unit).retreating() if unit.foes else 0.0
    if word in ("steps", "free move"):
        dice = next(effect.amount for effect in use.ability.instant.effects if effect.word == word)
        table, inches = Places(finder, unit), dice.mean or unit.mean_move
        return max(0.0, table.staying(inches) - table.staying()) + _HASTE * estimates.value(unit)
    unit = summoned_by(battle, use) if word == "summons" else unit
    places = places_for(battle, unit, use, _ROUGH_GRID)
    if not places:
        return 0.0
    value = estimates.value(unit)
    if word != "teleports":
        return value * (1.0 if word == "summons" else _ARRIVAL)
    gain = max(worth_of_places(finder, unit, places)) - Places(finder, unit).staying()
    return gain - _UPHEAVAL * value


def _in_garrison(finder: GoalFinder, unit: SigmarUnit, piece: Piece) -> float:
    """What a turn inside is worth: its place, its shots and its shelter."""
    estimates, held = finder.estimates, copy(unit)
    held.shape = inside(piece, unit)
    worth = Places(finder, held).worth(*held.shape.front, charges=False)
    threatened = any(
        apart(held, enemy) <= max(estimates.speed(enemy), enemy.missile_range)
        for enemy in finder.battle.own(unit.side.other)
    )
    return worth + _SHELTER * estimates.value(unit) * threatened


def garrisoning(finder: GoalFinder, unit: SigmarUnit, piece: Piece) -> float:
    """At deployment, only the slow go in, if they can shoot well past the middle of the table."""
    if not unit.present:
        if unit.mean_move > finder.battle.figure("garrisons", "within"):
            return -1.0
        to_middle = abs(piece.shape.y - finder.battle.scenario.depth / 2) - piece.shape.radius
        return unit.missile_range - to_middle - 6 if unit.prepared.shoots else -1.0
    return _in_garrison(finder, unit, piece) - Places(finder, unit).staying()


def leaving(finder: GoalFinder, unit: SigmarUnit) -> float:
    assert unit.garrison
    outside = max(worth_of_places(finder, unit, ways_out_of(finder.battle, unit)))
    return outside - _in_garrison(finder, unit, unit.garrison)


def reserving(
    finder: GoalFinder, unit: SigmarUnit, ability: SigmarAbility, held: list[SigmarUnit]
) -> float:
    """Troops wait if they would then be nearer the enemy than a move could take them.

    Most of an army is deployed, to hold its own ground, and so are those who lead or cast.
    """
    battle, prepared = finder.battle, unit.prepared
    if prepared.hero or 3 * (len(held) + 1) > len(battle.side_states[unit.side].units):
        return -1.0
    between = battle.scenario.depth - 2 * battle.scenario.deployment
    reach = max(unit.missile_range, ability.rule.numbers["set_up"].from_enemies)
    return float(between - unit.mean_move - reach)
