"""Where in its zone a unit deploys."""

from __future__ import annotations

from collections.abc import Sequence
from math import inf, sqrt

from warwright.tabletop.ai.evaluator import Evaluator
from warwright.tabletop.ai.figures import Outline
from warwright.tabletop.ai.routes import CLEARANCE, FAR_SHOOTER, LOOK_AHEAD
from warwright.tabletop.engine.decisions import Deploy
from warwright.tabletop.geometry.shapes import Point, Shape
from warwright.tabletop.table.units import AnyUnit

_FAST = 1.6
"""A unit is fast if it has this many times the speed of the slowest."""
_WING = 3.0
"""The inches by which the fast and the shooters stand out from the line."""
_MATCHING = 8.0
"""The inches that a unit goes out of its way to face enemies that it would beat."""
_BEHIND_HOST = 1.5
_FACING = 14.0
"""An enemy is opposite a unit if it is less than so many inches to one side."""


def open_lane(evaluator: Evaluator, unit: AnyUnit, wish: float) -> Point:
    """Where to deploy: at the front, as near an x as leaves the unit room and a way on."""
    battle = evaluator.battle
    scenario, ahead = battle.scenario, battle.forwards(unit.side)
    width = unit.members[0].base[0]
    half = unit.files * width / 2 or sqrt(unit.models / 2) * (width + CLEARANCE)
    front = scenario.deployment if ahead > 0 else scenario.depth - scenario.deployment
    friends = [other.shape for other in battle.own(unit.side)]
    bars = [
        piece.shape
        for piece in battle.pieces
        if 0 < (piece.shape.y - front) * ahead < LOOK_AHEAD - 4
        and (battle.slowing(unit, piece) > 2 or piece.kind.blocks_sight)
        and (piece.kind.going != "open" or evaluator.reach(unit) > FAR_SHOOTER)
    ]

    def cost(x: float) -> float:
        def shared(its: Shape, clearance: float) -> float:
            return max(0.0, half + clearance + its.extent(1, 0) - abs(its.x - x))

        crowding = sum([shared(its, 1) for its in friends])
        return abs(x - wish) + 30 * crowding + 3 * sum([min(3, shared(its, 0.3)) for its in bars])

    places = [half + n for n in range(max(1, int(scenario.width - 2 * half) + 1))]
    best = inf, wish
    for x in sorted(places, key=lambda x: abs(x - wish)):
        if abs(x - wish) > best[0]:
            break
        best = min(best, (cost(x), x))
    return best[1], scenario.depth / 2


def next_in_line(evaluator: Evaluator, units: Sequence[AnyUnit]) -> int:
    """The line grows from the middle: slow troops, then fast ones, shooters and characters."""
    speeds = [evaluator.speed(unit) for unit in units]
    slow = _FAST * min([speed for speed in speeds if speed] or [0.0])

    def rank(index: int) -> tuple[bool, ...]:
        unit = units[index]
        return unit.members[0].character, evaluator.reach(unit) > FAR_SHOOTER, speeds[index] > slow

    # They come with the largest first, which keeps the most room for those that need it.
    return min(range(len(units)), key=rank)


def place_in_line(evaluator: Evaluator, deploy: Deploy) -> Point:
    """A character goes with his unit. Any other takes the end of the line that suits it better."""
    battle, unit = evaluator.battle, deploy.unit
    middle, placed = battle.scenario.width / 2, evaluator.fighters(unit.side)
    if unit.members[0].character and unit.models == 1 and placed:
        host = evaluator.best_host(unit, placed)
        if host:
            behind = host.shape.extent(0, -battle.forwards(unit.side)) + _BEHIND_HOST
            return host.shape.x, host.shape.y - battle.forwards(unit.side) * behind
    outline = evaluator.outline(unit)
    line = [each.shape for each in placed if not each.members[0].character]
    if not line:
        return open_lane(evaluator, unit, middle)
    blocks = [evaluator.outline(each).march for each in placed if each.files]
    is_fast = outline.march >= _FAST * min(blocks, default=outline.march)
    out = _WING if outline.reach > FAR_SHOOTER or is_fast else 0.0
    left = min([its.x - its.extent(-1, 0) for its in line]) - out
    right = max([its.x + its.extent(1, 0) for its in line]) + out
    enemies = [
        (e.shape.x, edge_over(evaluator, outline, e)) for e in evaluator.fighters(unit.side.other)
    ]

    def appeal(place: Point) -> float:
        x = place[0]
        facing = sum([edge * max(0.0, 1 - abs(its - x) / _FACING) for its, edge in enemies])
        return _MATCHING * facing - abs(x - middle)

    return max([open_lane(evaluator, unit, end) for end in (left, right)], key=appeal)


def edge_over(evaluator: Evaluator, ours: Outline, enemy: AnyUnit) -> float:
    """From -1 for an enemy who would destroy a unit, to 1 for one whom it would destroy."""
    theirs = evaluator.outline(enemy)
    attack = evaluator.matchup(ours.summary, theirs.summary)
    defence = evaluator.matchup(theirs.summary, ours.summary)
    won = (attack.won + defence.lost) / 2 + 2 * attack.long_shots
    lost = (attack.lost + defence.won) / 2 + defence.long_shots
    return (won * theirs.value - lost * ours.value) / max(1.0, theirs.value, ours.value)
