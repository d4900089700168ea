"""What terrain costs a unit: Dangerous Terrain, and the ranks that score nothing there."""

from __future__ import annotations

from math import hypot

from warwright.games.t9a.battle.attacks import NO_RANK_SCORE, strides
from warwright.games.t9a.battle.state import NinthAgeBattle, dangerous_on
from warwright.tabletop.ai.figures import Script
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.geometry.shapes import Point, Shape
from warwright.tabletop.table.table import around

_NO_RANKS = 0.08
"""The share of its value that a deep block loses by standing in a forest or water."""
_DEEP = 3
_BRUSHES = 0.7
"""The share of its radius within which a moving unit is taken to touch a piece."""


def _dangers(battle: NinthAgeBattle, unit: AlternatingUnit, inches: float) -> list[Shape]:
    near = around(battle.pieces, unit.shape, inches)
    return [piece.shape for piece in near if dangerous_on(unit.exposed, piece, False)]


def _share_lost(unit: AlternatingUnit, dangers: list[Shape], to: Point) -> float:
    here, troops = unit.shape, unit.exposed
    way = (here.x, here.y), ((here.x + to[0]) / 2, (here.y + to[1]) / 2), to
    if not any(its.distance(*point) < _BRUSHES * here.radius for its in dangers for point in way):
        return 0.0
    # Half of its models roll a die for each point of Height, and a 6 hurts.
    height: int = troops.profile.regiment.stats.height
    return height / 12 / troops.wounds_each


def dangerous_terrain_share(battle: NinthAgeBattle, unit: AlternatingUnit, place: Shape) -> float:
    """The share of its wounds that Dangerous Terrain takes from a unit that rushes to a place."""
    inches = hypot(place.x - unit.shape.x, place.y - unit.shape.y)
    return _share_lost(unit, _dangers(battle, unit, inches), (place.x, place.y))


def with_ground(
    battle: NinthAgeBattle, unit: AlternatingUnit, value: float, scripts: list[Script]
) -> list[Script]:
    """Each script, less what its way and its place cost a unit of this value."""
    here, troops = unit.shape, unit.exposed.profile
    inches = max([hypot(each.x - here.x, each.y - here.y) for each in scripts])
    dangers = _dangers(battle, unit, inches)
    is_deep = unit.models >= _DEEP * unit.files > 0 and "no ranks" not in troops.words
    bogs = [
        piece.shape
        for piece in (around(battle.pieces, here, inches) if is_deep else ())
        if piece.kind.look in NO_RANK_SCORE and not strides(troops, piece.kind.look)
    ]
    if not (dangers or bogs):
        return scripts

    def share(script: Script) -> float:
        lost = _NO_RANKS * any(not its.distance(script.x, script.y) for its in bogs)
        if dangers and script.inches > troops.move:
            lost += _share_lost(unit, dangers, (script.x, script.y))
        return lost

    return [each._replace(worth=each.worth - value * share(each)) for each in scripts]
