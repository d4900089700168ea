"""When a computer player uses an item that lasts for one round of combat."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from benchmarks.frozen.tabletop.blocks.alternating import AlternatingEvaluator
from warwright.combat.state import Side
from warwright.tabletop.blocks.alternating.melee import melee_units_of
from warwright.tabletop.blocks.alternating.one_use import USE_ITEM, gifts
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.blocks.units import BlockMember, EffectiveProfile

_SAVED = 0.1
"""The wounds that an item is taken to be worth in a later round."""
_SAFE_LEAD = 2
"""With a smaller forecast lead than this, a side may well lose the round."""
_STEADYING = ("stubborn", "unbreakable")


def round_lead(
    evaluator: AlternatingEvaluator,
    side: Side,
    melee: Sequence[AlternatingUnit],
    profiles: Mapping[BlockMember, EffectiveProfile],
    *,
    by_wounds_alone: bool = False,
) -> float:
    """By how much a side would win this round, if some members had other profiles."""
    held = {member: member.profile for member in profiles}
    for member, profile in profiles.items():
        member.profile = profile
    found = melee_units_of(evaluator.battle, melee)
    for member, profile in held.items():
        member.profile = profile
    ours, theirs = ([found[u] for u in found if u.side is each] for each in (side, side.other))
    bonuses = 0 if by_wounds_alone else evaluator.forecaster.attack_cache.margin(ours, theirs)
    lost = evaluator.forecaster.round_losses(list(found.values()))
    return bonuses + sum([-wounds if each in ours else wounds for each, wounds in lost.items()])


def _use(
    evaluator: AlternatingEvaluator,
    _: object,
    unit: AlternatingUnit,
    member: BlockMember,
    item: str,
    melee: Sequence[AlternatingUnit],
) -> list[float]:
    """It is used once it adds enough to a round, or steadies a unit that is likely to lose one."""
    battle = evaluator.battle
    if battle.turn == battle.scenario.turns or member.wounds == 1:
        return [0.0, _SAVED]
    profiles: dict[BlockMember, EffectiveProfile] = {}
    steadies = False
    for receiver, kit in gifts(unit, member, item, melee):
        before = profiles.get(receiver, receiver.profile)
        profiles[receiver] = evaluator.forecaster.attack_cache.given(before, (kit,))
        steadies = steadies or any(map(kit.says, _STEADYING))
    used, kept = (round_lead(evaluator, unit.side, melee, each) for each in (profiles, {}))
    return [_SAVED, used - kept + (steadies and kept < _SAFE_LEAD)]


VALUATIONS = {USE_ITEM: _use}
