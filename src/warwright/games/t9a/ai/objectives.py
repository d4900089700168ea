"""What the objectives are worth to a computer player, in points."""

from __future__ import annotations

from collections.abc import Sequence
from math import dist

from warwright.combat.state import Side
from warwright.games.t9a.battle import scenario as names
from warwright.games.t9a.battle.objectives import HOLDING_RANGE
from warwright.games.t9a.battle.state import TOO_LATE
from warwright.games.t9a.battle.turn import SpoilsOfWar
from warwright.tabletop.ai.blocks.alternating import AlternatingEvaluator
from warwright.tabletop.ai.figures import Goal
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.engine.decisions import Option
from warwright.tabletop.engine.orders import Advance, Order
from warwright.tabletop.geometry.shapes import Point
from warwright.tabletop.table.units import AnyUnit

BATTLE_POINT = 0.1
"""What one is worth. This and the next three are shares of the size of the armies."""
_PRIMARY = 3 * BATTLE_POINT
_TOKEN = 0.08
"""For a token of Spoils of War, a flag, or a unit that a secondary objective turns on."""
_IN_PLACE = 0.15
"""For a Scoring unit that stands where the primary objective wants it."""
_ON_THE_WAY, _SPARE = 0.9, 0.25
"""The share of that for a unit that is just short, and for one more than the place needs."""
_EACH_TURN_EARLY = 0.4
"""The share that is left for each turn that a unit has in hand, if only the end counts."""
_SLACK = 0.8
"""The inches by which a unit aims to be past the line that counts."""
_CONTESTS = 12
"""An enemy this near a marker is expected to stand by it."""
_MOST_THROUGH = 3
_TOKENS_A_TURN = 0.3
"""How far a tally may yet swing, for each turn that is left."""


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


def objective_goals(battle: SpoilsOfWar, side: Side) -> list[Goal]:
    """Where the primary objective wants Scoring units."""
    objectives, table = battle.objectives, battle.scenario
    if not objectives.is_ground:
        return []
    ours, theirs = (
        [unit for unit in battle.own(each) if _scores(unit) and not unit.fleeing]
        for each in (side, side.other)
    )
    if objectives.primary == names.BREAKTHROUGH:
        y = (table.depth + battle.forwards(side) * (table.depth - table.deployment)) / 2
        zone = Goal(table.width / 2, y, 0.0, {}, half_width=table.width / 2)
        zone = zone._replace(half_depth=table.deployment / 2 - _SLACK)
        return [_for_the_nearest(battle, zone, ours, _MOST_THROUGH)]
    goals = []
    for x, y in objectives.places:
        rivals = sum([enemy.shape.distance(x, y) <= _CONTESTS for enemy in theirs])
        marker = Goal(x, y, HOLDING_RANGE - _SLACK, {})
        goals.append(_for_the_nearest(battle, marker, ours, rivals + 1))
    return goals


def _nearest_point(goal: Goal, unit: AlternatingUnit) -> Point:
    here = unit.shape
    x = min(max(here.x, goal.x - goal.half_width), goal.x + goal.half_width)
    return x, min(max(here.y, goal.y - goal.half_depth), goal.y + goal.half_depth)


def _for_the_nearest(
    battle: SpoilsOfWar, goal: Goal, units: Sequence[AlternatingUnit], needed: int
) -> Goal:
    """A goal with its points, most of which go to so many of the units that are soonest there."""
    left = battle.scenario.turns - battle.turn
    turns = {
        unit: max(0.0, unit.shape.distance(*_nearest_point(goal, unit)) - goal.inches)
        / max(1.0, 2 * unit.exposed.profile.move)
        for unit in units
    }
    points: dict[AnyUnit, float] = {}
    for rank, unit in enumerate(sorted(units, key=turns.__getitem__)):
        # Only the centre counts in every turn. Elsewhere a unit need only keep a turn in hand.
        early = 0.5 if battle.objectives.primary == names.GROUND else left - turns[unit]
        share = _EACH_TURN_EARLY ** max(0.0, early) * (1.0 if rank < needed else _SPARE)
        points[unit] = share * _IN_PLACE * battle.prepared.size
    return goal._replace(points=points, later=_ON_THE_WAY, needs_one=False, by_edge=True)


def objective_order(battle: SpoilsOfWar, unit: AlternatingUnit) -> Order | None:
    """With no enemy left on the table, a unit goes straight for the objective."""
    if battle.own(unit.side.other):
        return None
    goals = [goal for goal in objective_goals(battle, unit.side) if unit in goal.points]
    best = max(goals, key=lambda goal: goal.points[unit], default=None)
    return Advance(_nearest_point(best, unit)) if best else None


def objective_lead(battle: SpoilsOfWar, side: Side) -> float:
    """What the objectives as they stand are likely to add to a side's lead, in points."""
    objectives, left = battle.objectives, battle.scenario.turns - battle.turn
    ahead = objectives.tally(side) - objectives.tally(side.other)
    primary = ahead / (abs(ahead) + _TOKENS_A_TURN * left) if ahead else 0.0
    if objectives.primary in (names.BREAKTHROUGH, names.TARGET):
        primary /= 1 + left / 2
    secondary = objectives.meets_secondary(side) - objectives.meets_secondary(side.other)
    return (_PRIMARY * primary + BATTLE_POINT * secondary) * battle.prepared.size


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
