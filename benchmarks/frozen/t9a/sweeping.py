"""What a Sweeping Attack is worth to a computer player, and where it flies to make one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from benchmarks.frozen.t9a.spells import NinthAgeSpellEvaluator
from warwright.games.t9a.battle.movement.sweeping import passed_over, sweepers, sweeping_hits
from warwright.games.t9a.battle.state import NinthAgeBattle
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.engine.decisions import Option
from warwright.tabletop.geometry.shapes import Point, Shape, towards

_BEYOND = 1.5
"""The inches past an enemy at which it means to land."""


def _harm(
    evaluator: NinthAgeSpellEvaluator, unit: AlternatingUnit, enemy: AlternatingUnit
) -> float:
    attacks, wounds = evaluator.forecaster.attack_cache, 0.0
    for member in sweepers(evaluator.battle, unit):
        dice, times, own = sweeping_hits(attacks, member, enemy)
        each = evaluator.forecaster.mean(attacks.hit_on(own, enemy.exposed.profile))
        wounds += times * sum(hits.mean for hits in dice) * each
    return evaluator.appraise(enemy).cost_of(wounds)


def sweeps(
    evaluator: NinthAgeSpellEvaluator, options: Sequence[Option], unit: AlternatingUnit
) -> list[float]:
    return [_harm(evaluator, unit, option.subject) for option in options]


def sweep_worth(evaluator: NinthAgeSpellEvaluator, unit: AlternatingUnit, place: Shape) -> float:
    """That of the best one that it could make on its way to a place."""
    if not (unit.flying and sweepers(evaluator.battle, unit)):
        return 0.0
    enemies = passed_over(evaluator.battle, unit, unit.shape, place)
    return max((_harm(evaluator, unit, enemy) for enemy in enemies), default=0.0)


def sweep_goals(battle: NinthAgeBattle, unit: AlternatingUnit) -> Iterator[Point]:
    """Just beyond each enemy that it can fly right over."""
    here = unit.shape
    for enemy in battle.own(unit.side.other) if unit.flying and sweepers(battle, unit) else ():
        dx, dy, apart = towards(here.x, here.y, enemy.shape.x, enemy.shape.y)
        inches = apart + enemy.shape.extent(dx, dy) + here.radius + _BEYOND
        if not enemy.foes and inches <= battle.move_limits(unit).march:
            yield here.x + dx * inches, here.y + dy * inches
