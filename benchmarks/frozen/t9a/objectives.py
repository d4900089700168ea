"""What the objectives are worth to a computer player, in points."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain
from math import acos, dist

from benchmarks.frozen.tabletop.blocks.alternating import AlternatingEvaluator
from warwright.combat.state import Side
from warwright.games.t9a.battle import scenario as names
from warwright.games.t9a.battle.objectives import HOLDING_RANGE
from warwright.games.t9a.battle.state import TOO_LATE
from warwright.games.t9a.battle.turn import SpoilsOfWar
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.engine.decisions import Move, Option
from warwright.tabletop.engine.orders import Advance, Order
from warwright.tabletop.geometry.shapes import Box, Point, Shape

# These are shares of the army's size. A Battle Point is worth about a tenth of it.
_TOKEN = 0.07
"""For a token of Spoils of War, a flag, or a unit that a secondary objective turns on."""
_IN_PLACE = 0.15
"""For a Scoring unit that stands where the primary objective wants it."""
_ON_THE_WAY, _EACH_TURN_LATE = 0.9, 0.35
"""The share of that for a unit that is sure to be in time, and what lateness takes from it."""
_SLACK = 3
"""The inches by which a unit aims to be past the line that counts."""
_ELBOW_ROOM, _LOOK_AHEAD = 1.0, 14
"""The inches that it leaves beside what it passes, and within which that is in its way."""


def _scores(unit: AlternatingUnit) -> bool:
    """Unlike the battle's test, it does not list a rule as applied."""
    words = unit.exposed.profile.words
    able = "scoring" in words or ("standard" in words and "nimble" not in words)
    return able and TOO_LATE not in unit.flags


def bounty(battle: SpoilsOfWar, unit: AlternatingUnit, *, in_melee: bool = True) -> float:
    """What the objectives add to the loss of a unit."""
    objectives, troops = battle.objectives, unit.members[0]
    tokens = (
        unit.trophies + (troops in objectives.flags) if in_melee else troops in objectives.flags
    )
    if objectives.primary == names.SPOILS:
        tokens += in_melee and "standard" in troops.profile.words
    if objectives.secondaries:
        tokens += any(member in objectives.hunted[unit.side.other] for member in unit.members)
        tokens += objectives.secondaries[unit.side] == names.NUMBERS and _scores(unit)
        tokens += in_melee and objectives.secondaries[unit.side.other] == names.SUPERIORITY
    return _TOKEN * battle.prepared.size * tokens


def objective_goal(battle: SpoilsOfWar, unit: AlternatingUnit) -> Point | None:
    """Where the primary objective wants a Scoring unit: at the nearest marker that needs it."""
    objectives, here = battle.objectives, (unit.shape.x, unit.shape.y)
    if not (objectives.places or objectives.primary == names.BREAKTHROUGH) or not _scores(unit):
        return None
    if not objectives.places:
        table = battle.scenario
        out = table.depth / 2 - table.deployment + _SLACK
        return _lane(battle, unit, unit.shape), table.depth / 2 + battle.forwards(unit.side) * out

    def is_safe(place: Point) -> bool:
        friends = [each for each in objectives.holders(unit.side, place) if each is not unit]
        return len(friends) > len(objectives.holders(unit.side.other, place))

    return min(objectives.places, key=lambda place: (is_safe(place), dist(here, place)))


def _lane(battle: SpoilsOfWar, unit: AlternatingUnit, place: Shape) -> float:
    """The nearest line up the table that no enemy, melee or building closes to a unit."""
    ahead, room = battle.forwards(unit.side), place.extent(1, 0) + _ELBOW_ROOM
    shapes = [u.shape for u in battle.units if u is not unit and (u.foes or u.side != unit.side)]
    shapes += [piece.shape for piece in battle.pieces if piece.kind.going == "impassable"]
    closed = [
        (its.x - its.extent(-1, 0) - room, its.x + its.extent(1, 0) + room)
        for its in shapes
        if 0 < (its.y - place.y) * ahead < _LOOK_AHEAD and "flies" not in unit.exposed.profile.words
    ]
    lanes = [place.x, *chain(*closed)]
    lanes = [x for x in lanes if not any(low < x < high for low, high in closed)]
    lanes = [x for x in lanes if x == place.x or room < x < battle.scenario.width - room]
    return min(lanes, key=lambda x: abs(x - place.x), default=place.x)


def _inches_to_break_through(battle: SpoilsOfWar, unit: AlternatingUnit, place: Shape) -> float:
    """Until its nearest part is in the enemy's zone, with what it must go round or turn."""
    table, ahead = battle.scenario, battle.forwards(unit.side)
    line = table.depth / 2 + ahead * (table.depth / 2 - table.deployment)
    short = (line - place.y) * ahead - place.extent(0, ahead) + _ELBOW_ROOM
    if short <= _ELBOW_ROOM:
        return 0.0
    if isinstance(place, Box):
        short += place.half_width * acos(max(-1.0, min(place.uy * ahead, 1.0)))
    return short + abs(_lane(battle, unit, place) - place.x)


def objective_order(battle: SpoilsOfWar, move: Move) -> Order | None:
    """With no enemy left on the table, a unit goes straight for the objective."""
    unit = move.unit
    assert isinstance(unit, AlternatingUnit)
    if battle.own(unit.side.other) or not (goal := objective_goal(battle, unit)):
        return None
    return Advance(goal)


def objective_worth(battle: SpoilsOfWar, unit: AlternatingUnit, place: Shape) -> float:
    goal = objective_goal(battle, unit)
    if goal is None:
        return 0.0
    if battle.objectives.places:
        short = place.distance(*goal) - HOLDING_RANGE
    else:
        short = _inches_to_break_through(battle, unit, place)
    worth, left = _IN_PLACE * battle.prepared.size, battle.scenario.turns - battle.turn
    if short <= 0 or not left:
        return worth * (short <= 0)
    turns = short / max(1.0, 2 * unit.exposed.profile.move)
    # Only the centre counts in every turn. Elsewhere a unit need only keep a turn in hand.
    late = turns if battle.objectives.primary == names.GROUND else turns + 1 - left
    return worth * max(0.0, _ON_THE_WAY - _EACH_TURN_LATE * max(0.0, late))


def marker_places(
    evaluator: AlternatingEvaluator, options: Sequence[Option], player: Side
) -> list[float]:
    """As near to the middle of its own edge as it may be."""
    table = evaluator.battle.scenario
    home = table.width / 2, table.depth / 2 * (1 - evaluator.battle.forwards(player))
    return [-dist(home, option.subject) for option in options]


def easiest_to_destroy(_: AlternatingEvaluator, options: Sequence[Option]) -> list[float]:
    """Few Health Points, Resilience and armour. A character is hard to get at."""
    worths = []
    for option in options:
        member, stats = option.subject, option.subject.profile.regiment.stats
        worths.append(
            -member.full_wounds * (stats.res + stats.arm) * (8 if member.character else 1)
        )
    return worths
