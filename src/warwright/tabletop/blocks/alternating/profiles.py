"""Keeping each member's profile up to date with the spells and auras that are on it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from warwright.core.rules.effects import Aura, Kit
from warwright.tabletop.blocks.alternating.attacks import AttackCache
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.geometry.measure import within


def refresh_profiles(attack_cache: AttackCache, units: Sequence[AlternatingUnit]) -> None:
    """`units` are all those on the table."""
    givers = [
        (unit, aura)
        for unit in units
        for member in unit.members
        for aura in member.profile.own.auras
        if member.wounds and not (member.character and (member.is_retired or member.has_refused))
    ]
    givers += [
        (unit, aura)
        for unit in units
        for active in unit.in_play
        for aura in active.ability.kit.auras
    ]
    for unit in units:
        auras = tuple(_reaching(unit, givers)) if givers else ()
        for member in unit.members:
            given = auras
            for active in unit.in_play:
                if active.member in (None, member):
                    given += (active.ability.kit,)
            given += member.for_the_round
            own = member.profile.own
            member.profile = attack_cache.given(own, given) if given else own
            if member.is_retired:
                is_champion = not (member.character or own.is_mount)
                member.profile = attack_cache.retired(member.profile, is_champion)


def _reaching(
    unit: AlternatingUnit, givers: Sequence[tuple[AlternatingUnit, Aura]]
) -> Iterator[Kit]:
    for giver, aura in givers:
        friend, fighting = giver.side is unit.side, giver in unit.foes
        if not aura.covers(friend=friend, same_unit=giver is unit, fighting=fighting, inches=0):
            continue
        if giver is unit or not aura.is_ranged or within(giver.shape, unit.shape, aura.inches):
            yield aura.kit
