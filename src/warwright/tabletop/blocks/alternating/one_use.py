"""Items and rules that a player may use in one round of combat in a battle."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from warwright.core.rules.effects import Effect, Kit
from warwright.core.rules.spells import ONE_USE, spell_of
from warwright.tabletop.blocks.alternating.state import AlternatingBattle
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.blocks.melee import CACHE_SIZE
from warwright.tabletop.blocks.units import BlockMember, EffectiveProfile
from warwright.tabletop.engine.decisions import Question
from warwright.tabletop.geometry.measure import gap

USE_ITEM = Question("use item", "Does {member} use {item} in this round?")


def _item_of(effect: Effect) -> str | None:
    """The name of the item whose use an effect waits for. A bound spell is cast instead."""
    waits = any(when.fact == ONE_USE for when in effect.when) and not spell_of(effect)
    return effect.source.lineage[-1].label if waits else None


@lru_cache(CACHE_SIZE)
def unused_items(kit: Kit) -> Mapping[str, Kit]:
    """What each gives once it is used."""
    items: dict[str, list[Effect]] = {}
    for effect in kit.effects:
        if item := _item_of(effect):
            when = tuple(each for each in effect.when if each.fact != ONE_USE)
            items.setdefault(item, []).append(effect._replace(when=when))
    return {item: Kit(effects=tuple(effects)) for item, effects in items.items()}


def gifts(
    unit: AlternatingUnit, member: BlockMember, item: str, melee: Sequence[AlternatingUnit]
) -> Iterator[tuple[BlockMember, Kit]]:
    """What an item gives its bearer, and what it gives to others in the melee, as a banner does."""
    kit = unused_items(member.profile.own.regiment.kit)[item]
    yield member, kit
    for aura in kit.auras:
        for other in melee:
            if aura.covers(
                friend=other.side is unit.side,
                same_unit=other is unit,
                fighting=other in unit.foes,
                inches=0 if other is unit else gap(unit.shape, other.shape),
            ):
                yield from ((each, aura.kit) for each in other.standing)


def _used_up(battle: AlternatingBattle, own: EffectiveProfile, item: str) -> EffectiveProfile:
    kit: Kit = own.regiment.kit
    kept = tuple(effect for effect in kit.effects if _item_of(effect) != item)
    return battle.attack_cache.profile(own.regiment._replace(kit=Kit(kit.sources, kept)))


def use_items(battle: AlternatingBattle, melee: Sequence[AlternatingUnit]) -> bool:
    """Before a round, offer each unused item to its player. Returns whether there were any."""
    offers = [
        (unit, member, item)
        for unit in melee
        for member in unit.standing
        for item in unused_items(member.profile.own.regiment.kit)
    ]
    for unit, member, item in offers:
        about = {"unit": unit, "member": member, "item": item, "melee": melee}
        if battle.choose(unit.side, USE_ITEM, ("keep", "use"), **about) == "use":
            given = list(gifts(unit, member, item, melee))
            battle.change_profile(member, _used_up(battle, member.profile.own, item))
            for receiver, kit in given:
                battle.give_for_the_round(receiver, kit)
            battle.emit("state", "{} uses {}.", member.name, item, unit=unit)
    return bool(offers)
