"""What it is worth to aim blows at one model, and to issue, accept or refuse a challenge."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from warwright.combat.aiming import BUSY
from warwright.tabletop.blocks.alternating.aims import AIM, Fighter
from warwright.tabletop.blocks.alternating.attacks import Blow
from warwright.tabletop.blocks.alternating.challenges import ACCEPT, CHALLENGE, RETIRE
from warwright.tabletop.blocks.alternating.melee_units import MeleeUnit, Model
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.engine.decisions import Option

if TYPE_CHECKING:
    from benchmarks.frozen.tabletop.blocks.alternating import AlternatingEvaluator

RESULT_POINT = 15.0
"""What one point of combat result is taken to be worth, in points."""
_CHAMPION = 8.0
"""What a champion is worth besides a trooper."""
_COWARDICE = 20.0
"""What a unit loses with the Leadership and the banner of a character who retires."""
_SURE = 0.8
"""The share of its blows that a model loses to an earlier enemy who on average just kills it."""


def _worth_of_wounds(evaluator: AlternatingEvaluator, at: Fighter, wounds: float) -> float:
    """Wounds past the last that a model has are lost."""
    member = at.unit.members[at.model.member]
    worth = evaluator.worth(member) + (_CHAMPION if at.model.champion else 0.0)
    left = _left(at)
    # On average fewer wounds count than are dealt, as some throws deal more than it has.
    counted = left * wounds / (left**3 + wounds**3) ** (1 / 3) if left else 0.0
    return counted * (worth / member.wounds_each + RESULT_POINT)


def _left(fighter: Fighter) -> int:
    ours = fighter.melee_unit
    return ours.champion_wounds if fighter.model.champion else ours.wounds[fighter.model.member]


def _aims(
    evaluator: AlternatingEvaluator,
    options: Sequence[Option],
    unit: AlternatingUnit,
    enemy: AlternatingUnit,
    striker: Fighter,
    foe: MeleeUnit,
) -> list[float]:
    forecaster, worths = evaluator.forecaster, []
    for option in options:
        dealt: dict[Model, float] = {}
        ours, by = striker.melee_unit, striker.model.member
        for blow in forecaster.attack_cache.blows_of(ours, by, foe, option.subject.aim):
            at = Model(blow.at, blow.at_champion)
            dealt[at] = dealt.get(at, 0.0) + forecaster.wounds(blow)
        each = (_worth_of_wounds(evaluator, Fighter(enemy, foe, at), n) for at, n in dealt.items())
        worths.append(sum(each))
    return worths


def _duel(evaluator: AlternatingEvaluator, first: Fighter, second: Fighter) -> float:
    """What the first side gains from one round of a challenge between these two."""
    forecaster = evaluator.forecaster
    units = [replace(f.melee_unit, duellist=f.model, aims={}) for f in (first, second)]
    for ours, theirs in (units, units[::-1]):
        ours.rival = theirs
        ours.champion_away = BUSY if ours.duellist and ours.duellist.champion else 0
    suffered = [0.0, 0.0]
    left = [_left(first), _left(second)]
    for blow in forecaster.attack_cache.challenge_blows(units):
        by = units.index(blow.unit)
        lives = 1 - _SURE * min(1.0, suffered[by] / left[by])
        suffered[1 - by] += lives * forecaster.wounds(blow)
    most, worths = forecaster.attack_cache.most_overkill, []
    for fighter, wounds, has in zip((first, second), suffered, left, strict=True):
        overkill = min(max(wounds - _SURE * has, 0.0), most)
        worths.append(_worth_of_wounds(evaluator, fighter, wounds) + RESULT_POINT * overkill)
    return worths[1] - worths[0] - _otherwise(evaluator, first) + _otherwise(evaluator, second)


def _otherwise(evaluator: AlternatingEvaluator, fighter: Fighter) -> float:
    """What a model's blows are worth when they fall on the troops."""
    unit, ours, model = fighter
    forecaster, foe = evaluator.forecaster, next(iter(ours.foes))
    cache = forecaster.attack_cache
    blows: list[Blow] = []
    for by in [model.member] if model.champion else ours.with_mount(model.member):
        blows += cache.blows_of(ours, by, foe, None, champion=model.champion)
    enemy = unit.front_first(unit.foes)[0]
    wounds = sum([forecaster.wounds(blow) for blow in blows])
    troops = Model(enemy.members.index(enemy.exposed))
    return _worth_of_wounds(evaluator, Fighter(enemy, foe, troops), wounds)


def _challenge(
    evaluator: AlternatingEvaluator, options: Sequence[Option], rivals: Sequence[Fighter]
) -> list[float]:
    """The enemy is taken to accept with whoever suits him best."""
    return [
        min(_duel(evaluator, option.subject, rival) for rival in rivals)
        if isinstance(option.subject, Fighter)
        else 0.0
        for option in options
    ]


def _retiring(evaluator: AlternatingEvaluator, fighter: Fighter) -> float:
    if fighter.model.champion:
        return _otherwise(evaluator, fighter) / 2
    return _otherwise(evaluator, fighter) + _COWARDICE


def _accept(
    evaluator: AlternatingEvaluator, options: Sequence[Option], challenger: Fighter
) -> list[float]:
    able = [option.subject for option in options if isinstance(option.subject, Fighter)]
    worths = [_duel(evaluator, fighter, challenger) for fighter in able]
    if len(able) < len(options):
        worths.append(-max(_retiring(evaluator, fighter) for fighter in able))
    return worths


def _retire(
    evaluator: AlternatingEvaluator, options: Sequence[Option], challenger: Fighter
) -> list[float]:
    return [_retiring(evaluator, option.subject) for option in options]


VALUATIONS = {AIM: _aims, CHALLENGE: _challenge, ACCEPT: _accept, RETIRE: _retire}
