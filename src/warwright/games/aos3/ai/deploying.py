"""Where a unit deploys: facing the objectives, with the frail behind the troops."""

from __future__ import annotations

from warwright.games.aos3.ai.estimates import Estimates
from warwright.games.aos3.battle.moves import drawn_up
from warwright.games.aos3.battle.units import SigmarUnit
from warwright.tabletop.ai.deploying import open_lane
from warwright.tabletop.geometry.shapes import Point

_WING = 8.0
"""An objective needs a unit of its own if it is more than so many inches from the middle."""
_STURDY = 7
"""A hero with so many Wounds stands in the front line."""
_ROOM = 1.0
_FAR = 18
"""Troops who shoot so far can do it from behind the line."""
_CROWDED = 12.0
"""The inches that a unit goes out of its way for each that already stands behind a host."""


def best_place(estimates: Estimates, unit: SigmarUnit) -> Point:
    battle, prepared = estimates.battle, unit.prepared
    middle = battle.scenario.width / 2
    if (x := _posts(estimates, unit).get(unit)) is not None:
        return open_lane(estimates, unit, x)
    line = [each for each in battle.own(unit.side) if not (_is_frail(each) or each.garrison)]
    if not (_is_frail(unit) and line):
        return open_lane(estimates, unit, middle)
    behind = [each for each in battle.own(unit.side) if _is_frail(each)]
    heroes = [each.shape for each in behind if each.prepared.hero]
    if prepared.hero and len(heroes) == 1:
        # Two heroes and the troops before them can run together, which is a battle tactic.
        return heroes[0].x + heroes[0].radius + prepared.width / 2 + _ROOM, heroes[0].y

    def appeal(host: SigmarUnit) -> float:
        its = host.shape
        crowd = sum(abs(its.x - other.shape.x) < other.shape.radius + 2 for other in behind)
        return -abs(its.x - middle) - _CROWDED * crowd

    host, ahead = max(line, key=appeal).shape, battle.forwards(unit.side)
    depth = host.extent(0, -ahead) + _ROOM + drawn_up(battle, unit).extent(0, ahead)
    return host.x, host.y - ahead * depth


def _is_frail(unit: SigmarUnit) -> bool:
    return unit.troops.full_wounds < _STURDY if unit.prepared.hero else unit.missile_range >= _FAR


def _posts(estimates: Estimates, unit: SigmarUnit) -> dict[SigmarUnit, float]:
    """The x of each objective on a wing, for the troops who could best take it and keep it."""
    battle = estimates.battle
    middle = battle.scenario.width / 2
    wings = [o.piece.shape.x for o in battle.objectives if abs(o.piece.shape.x - middle) > _WING]

    def fitness(each: SigmarUnit) -> float:
        count = each.troops.models * each.objective_weight + each.troops.wounds
        return count * min(each.mean_move, 8) * (0.5 if each.prepared.shoots else 1.0)

    troops = [
        each
        for each in battle.side_states[unit.side].units
        if not each.prepared.hero and estimates.charges(each)
    ]
    troops.sort(key=fitness, reverse=True)
    inwards = [x + (1 if x < middle else -1) for x in wings]
    return dict(zip(troops, inwards, strict=False))
