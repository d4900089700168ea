"""What a Sweeping Attack is worth to a computer player, and where it flies to make one."""

from __future__ import annotations

from collections.abc import Sequence

from warwright.games.t9a.ai.spells import NinthAgeSpellEvaluator
from warwright.games.t9a.battle.movement.sweeping import passed_over, sweepers, sweeping_hits
from warwright.tabletop.ai.figures import Script
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.engine.decisions import Option
from warwright.tabletop.engine.orders import Advance
from warwright.tabletop.geometry.shapes import towards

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


def with_sweeps(
    evaluator: NinthAgeSpellEvaluator, unit: AlternatingUnit, scripts: list[Script]
) -> list[Script]:
    """A flyer's scripts, and one more for each enemy that it can fly right over."""
    battle, here = evaluator.battle, unit.shape
    if not (unit.flying and sweepers(battle, unit)):
        return scripts
    scripts = scripts.copy()
    for enemy in battle.own(unit.side.other):
        dx, dy, apart = towards(here.x, here.y, enemy.shape.x, enemy.shape.y)
        inches = apart + enemy.shape.extent(dx, dy) + here.radius + _BEYOND
        if not enemy.foes and inches <= battle.move_limits(unit).march:
            to = here.x + dx * inches, here.y + dy * inches
            scripts.append(Script(f"sweep {enemy.id}", Advance(to), *to, dx, dy, inches))

    def best_sweep(script: Script) -> float:
        place = here.moved(script.x - here.x, script.y - here.y)
        enemies = () if script.target else passed_over(battle, unit, here, place)
        return max((_harm(evaluator, unit, enemy) for enemy in enemies), default=0.0)

    return [each._replace(worth=each.worth + best_sweep(each)) for each in scripts]
