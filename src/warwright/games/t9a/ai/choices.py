"""What each answer to The Ninth Age's smaller questions is worth to a computer player."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial
from math import comb, inf
from typing import cast

from warwright.combat.morale import chance_of_reaching
from warwright.combat.state import Side
from warwright.games.t9a.ai.objectives import easiest_to_destroy, marker_places
from warwright.games.t9a.ai.widths import combat_reforms
from warwright.games.t9a.battle.attacks import NinthAgeAttacks
from warwright.games.t9a.battle.melee import CRUSH, MAKE_WAY, WEAPON
from warwright.games.t9a.battle.movement.ambush import LAST_TO_REVEAL, REVEAL
from warwright.games.t9a.battle.movement.phases import RANDOM_WAY
from warwright.games.t9a.battle.movement.reforms import COMBAT_REFORM
from warwright.games.t9a.battle.objectives import MARK_FLAG, NAME_ENEMY, PLACE_MARKER
from warwright.games.t9a.battle.picking import HOW_MANY, PICK
from warwright.games.t9a.battle.shooting import BREATHE, ENGINEER
from warwright.games.t9a.battle.state import AMBUSH
from warwright.games.t9a.combat.breath import BREATH_HITS
from warwright.tabletop.ai.blocks import aims, one_use
from warwright.tabletop.ai.blocks.alternating import AlternatingEvaluator
from warwright.tabletop.ai.evaluator import Valuations
from warwright.tabletop.ai.routes import FAR_SHOOTER
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.blocks.units import BlockMember, EffectiveProfile
from warwright.tabletop.engine.decisions import Option
from warwright.tabletop.geometry.measure import gap
from warwright.tabletop.table.charges import side_of

_STRUCK = 0.2
"""The Health Points that a character is taken to lose in a round in contact."""
_FOOT_PACE = 5
_USUAL_HIT = ("shots have strength 4", "+1 AP")


def _attacks(evaluator: AlternatingEvaluator) -> NinthAgeAttacks:
    attacks = evaluator.forecaster.attack_cache
    assert isinstance(attacks, NinthAgeAttacks)
    return attacks


def _round_leads(
    evaluator: AlternatingEvaluator,
    profiles: Iterable[EffectiveProfile],
    member: BlockMember,
    melee: Sequence[AlternatingUnit],
) -> list[float]:
    """The wounds by which a member's side would win the round's blows, with each profile."""
    lead = partial(one_use.round_lead, evaluator, member.side, melee, by_wounds_alone=True)
    return [lead({member: each}) for each in profiles]


def _weapons(
    evaluator: AlternatingEvaluator,
    options: Sequence[Option],
    unit: AlternatingUnit,
    member: BlockMember,
    melee: Sequence[AlternatingUnit],
) -> list[float]:
    attacks = evaluator.battle.attack_cache
    assert isinstance(attacks, NinthAgeAttacks)
    profiles = attacks.weapon_choices(member.profile.own)
    return _round_leads(evaluator, [profiles[each.subject] for each in options], member, melee)


def _crush(
    evaluator: AlternatingEvaluator,
    _: object,
    unit: AlternatingUnit,
    member: BlockMember,
    melee: Sequence[AlternatingUnit],
) -> list[float]:
    profiles = [_attacks(evaluator).crushing(member.profile.own, each) for each in (True, False)]
    return _round_leads(evaluator, profiles, member, melee)


def _make_way(
    evaluator: AlternatingEvaluator,
    _: object,
    unit: AlternatingUnit,
    member: BlockMember,
    melee: Sequence[AlternatingUnit],
) -> list[float]:
    """A fighter does, if he adds to the round. He must add more the more he has to lose."""
    attacks = _attacks(evaluator)
    profiles = attacks.given(member.profile, (attacks.making_way,)), member.profile
    fighting, staying = _round_leads(evaluator, profiles, member, melee)
    risk = _STRUCK * evaluator.worth(member) / member.wounds
    return [0.0, aims.RESULT_POINT * (fighting - staying) - risk]


def _picks(
    evaluator: AlternatingEvaluator, options: Sequence[Option], target: AlternatingUnit, hits: int
) -> list[float]:
    """What the first hit would cost each. The shares of the rest are asked next."""
    return [_harm(evaluator, option.subject, 1) for option in options]


def _shares(
    evaluator: AlternatingEvaluator,
    options: Sequence[Option],
    target: AlternatingUnit,
    member: BlockMember,
    hits: int,
) -> list[float]:
    return [
        _harm(evaluator, member, n) + _harm(evaluator, target.exposed, hits - n)
        for n in (option.subject for option in options)
    ]


def _harm(evaluator: AlternatingEvaluator, member: BlockMember, hits: int) -> float:
    """What so many hits of a usual strength would cost a member, less any past its last wound."""
    hit = _attacks(evaluator).automatic_hit(_USUAL_HIT, member.profile)
    each, left = min(evaluator.forecaster.mean(hit), 1.0), member.wounds
    wounds = hits * each
    if hits > left:
        chances = [comb(hits, n) * each**n * (1 - each) ** (hits - n) for n in range(left)]
        wounds = left - sum((left - n) * chance for n, chance in enumerate(chances))
    return wounds * evaluator.worth(member) / member.wounds_each


def _random_ways(
    evaluator: AlternatingEvaluator, options: Sequence[Option], unit: AlternatingUnit
) -> list[float]:
    """The best fight that the roll may reach, and else the nearest enemy."""
    dice, worths = evaluator.battle.charge_range(unit).dice, []
    for option in options:
        enemy, gain = option.subject, 0.0
        if not isinstance(enemy, AlternatingUnit):
            worths.append(-inf)
            continue
        inches = gap(unit.shape, enemy.shape)
        if chance := chance_of_reaching(dice, inches):
            won, lost = evaluator.clash(unit, enemy, side_of(enemy.shape, unit.shape))
            gain = chance * (won - lost)
        worths.append(gain - inches)
    return worths


def _breaths(
    evaluator: AlternatingEvaluator,
    options: Sequence[Option],
    unit: AlternatingUnit,
    member: BlockMember,
) -> list[float]:
    hits, worths = BREATH_HITS.mean * member.models, []
    for option in options:
        hit = _attacks(evaluator).breath(member.profile, option.subject.exposed.profile)
        wounds = hits * evaluator.forecaster.mean(hit)
        worths.append(evaluator.appraise(option.subject).cost_of(wounds))
    return worths


def _reveals(
    evaluator: AlternatingEvaluator, options: Sequence[Option], member: BlockMember
) -> list[float]:
    """He waits for a fight, and best of all for one with a character, until his time is up."""
    worths = [
        bool(unit.foes) + any(each.character for foe in unit.foes for each in foe.members) + 0.0
        for unit in (option.subject for option in options[:-1])
    ]
    return [*worths, 0.5 if evaluator.battle.turn < LAST_TO_REVEAL else -1.0]


def _ambush(evaluator: AlternatingEvaluator, _: object, unit: AlternatingUnit) -> list[float]:
    """It pays against an army with shooters to fall upon. A General is needed on the table."""
    enemies = evaluator.battle.prepared.armies[unit.side.other]
    prey = any(each.profile.regiment.kit.says("range") for each in enemies)
    return [1.0 if prey and not any(member.general for member in unit.members) else -1.0, 0.0]


def deployment_order(
    evaluator: AlternatingEvaluator, options: Sequence[Option], side: Side
) -> list[float]:
    """The line grows from the middle: slow troops, fast ones, shooters and then characters.

    Charges differ little in length, so it is the march that tells who can come in from a wing.
    """
    worths = []
    for unit in (option.subject[0] for option in options):
        troops = unit.members[0]
        is_light = not troops.profile.words.isdisjoint(("nimble", "flies"))
        place = 1 + (troops.profile.move > _FOOT_PACE) + is_light
        place += 3 * (evaluator.reach(unit) > FAR_SHOOTER) + 6 * troops.character
        worths.append(-float(place))
    return worths


VALUATIONS: Valuations = {
    **cast("Valuations", aims.VALUATIONS),
    WEAPON: _weapons,
    CRUSH: _crush,
    MAKE_WAY: _make_way,
    **cast("Valuations", one_use.VALUATIONS),
    PICK: _picks,
    HOW_MANY: _shares,
    REVEAL: _reveals,
    COMBAT_REFORM: combat_reforms,
    RANDOM_WAY: _random_ways,
    BREATHE: _breaths,
    ENGINEER: lambda evaluator, options, **_: [evaluator.value(each.subject) for each in options],
    AMBUSH: _ambush,
    PLACE_MARKER: marker_places,
    MARK_FLAG: easiest_to_destroy,
    NAME_ENEMY: easiest_to_destroy,
}
