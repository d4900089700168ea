"""What it is worth to aim blows at one model, and to issue, accept or refuse a challenge."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from warwright.tabletop.ai.blocks.melee_tables import MeanStrike
from warwright.tabletop.blocks.alternating.aims import AIM, Fighter
from warwright.tabletop.blocks.alternating.challenges import ACCEPT, CHALLENGE, RETIRE
from warwright.tabletop.blocks.alternating.melee_units import MeleeUnit, Model
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.blocks.units import EffectiveProfile
from warwright.tabletop.engine.decisions import Option

if TYPE_CHECKING:
    from warwright.tabletop.ai.blocks.alternating import AlternatingEvaluator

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
    """Each option moves some of one member's blows from the troops to one model."""
    ours, by, worths = striker.melee_unit, striker.model.member, []
    troops = Fighter(enemy, foe, Model(enemy.members.index(enemy.exposed)))
    for aim in (option.subject.aim for option in options):
        if aim is None:
            worths.append(0.0)
            continue
        is_champion = aim.champion or (aim.in_challenge and ours.champion_is_duelling)
        one, at = Fighter(unit, ours, Model(by, is_champion)), Fighter(enemy, foe, aim.at)
        models = min(unit.members[by].models, aim.models or max(1, ours.places.get(foe, 1)))
        models = 1 if is_champion else models
        worth = _worth_of_wounds(evaluator, at, models * _aimed(evaluator, one, at))
        if not aim.in_challenge:
            worth -= _worth_of_wounds(evaluator, troops, models * _aimed(evaluator, one, troops))
        worths.append(worth)
    return worths


def _profile(evaluator: AlternatingEvaluator, fighter: Fighter) -> EffectiveProfile:
    profile = fighter.melee_unit.snapshot.profiles[fighter.model.member]
    return (
        evaluator.forecaster.attack_cache.champion(profile) if fighter.model.champion else profile
    )


def _strikes(evaluator: AlternatingEvaluator, by: Fighter, at: Fighter) -> list[MeanStrike]:
    """Those of one model."""
    profile, target = _profile(evaluator, by), _profile(evaluator, at)
    return evaluator.forecaster.tables.strikes(
        profile, 1, target, by.melee_unit.snapshot.charge_role
    )


def _wounds(evaluator: AlternatingEvaluator, by: Fighter, at: Fighter) -> float:
    return sum([strike.wounds(1) for strike in _strikes(evaluator, by, at)])


def _aimed(evaluator: AlternatingEvaluator, by: Fighter, at: Fighter) -> float:
    """Where blows are aimed step by step, only those of this step are in question."""
    strikes = _strikes(evaluator, by, at)
    now = [strike for strike in strikes if strike.order == by.melee_unit.step]
    return sum([strike.wounds(1) for strike in now or strikes])


def _with_mount(fighter: Fighter) -> list[Fighter]:
    unit, ours, model = fighter
    members = [model.member] if model.champion else ours.with_mount(model.member)
    return [Fighter(unit, ours, Model(member, model.champion)) for member in members]


def _duel(evaluator: AlternatingEvaluator, first: Fighter, second: Fighter) -> float:
    """What the first side gains from one round of a challenge between these two."""
    pair, suffered, left = (first, second), [0.0, 0.0], [_left(first), _left(second)]
    blows = [
        (strike.order, by, strike.wounds(1))
        for by, fighter in enumerate(pair)
        for each in _with_mount(fighter)
        for strike in _strikes(evaluator, each, pair[1 - by])
    ]
    for _, by, wounds in sorted(blows, reverse=True):
        suffered[1 - by] += (1 - _SURE * min(1.0, suffered[by] / left[by])) * wounds
    most, worths = evaluator.forecaster.attack_cache.most_overkill, []
    for fighter, wounds, has in zip(pair, suffered, left, strict=True):
        overkill = min(max(wounds - _SURE * has, 0.0), most)
        worths.append(_worth_of_wounds(evaluator, fighter, wounds) + RESULT_POINT * overkill)
    return worths[1] - worths[0] - _otherwise(evaluator, first) + _otherwise(evaluator, second)


def _otherwise(evaluator: AlternatingEvaluator, fighter: Fighter) -> float:
    """What a model's blows are worth when they fall on the troops."""
    unit, ours, _ = fighter
    enemy = unit.front_first(unit.foes)[0]
    troops = Fighter(enemy, next(iter(ours.foes)), Model(enemy.members.index(enemy.exposed)))
    wounds = sum([_wounds(evaluator, each, troops) for each in _with_mount(fighter)])
    return _worth_of_wounds(evaluator, troops, wounds)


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
