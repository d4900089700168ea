"""A rider and its mount as one creature."""

from __future__ import annotations

from dataclasses import replace

from warwright.core.rules.book import Book
from warwright.games.arcana.units.model import (
    EVASION,
    FEARLESS,
    FEARSOME,
    TERRAIN,
    Model,
    ability_names,
)
from warwright.games.arcana.units.notation import MOUNT, RIDER

LARGEST_MOUNT = 3
"""The most wounds that a mount may have and still merge with its rider."""

_FROM_EITHER = (FEARLESS, "berserk", FEARSOME)
_FROM_THE_MOUNT = (*TERRAIN, "slow", "narrow-base")
_FROM_THE_RIDER = ("spellcaster", "leadership", "warding", "discipline", "cavalry")
_MISSILE_ARMOUR = ("shield", "missile-armour")


def merged(rider: Model, mount: Model, book: Book) -> tuple[Model, list[str]]:
    """The one creature, and the names of the abilities that merging takes away."""
    either = {**rider.abilities, **mount.abilities}
    levels = {ability: _level(ability, rider, mount) for ability in either}
    kept = {ability: level for ability, level in levels.items() if level}
    armour, fixed = _armour(rider, mount)
    mount = mount.with_attacks(lambda attack: replace(attack, part=MOUNT))
    model = replace(
        mount,
        wounds=rider.wounds + mount.wounds,
        armour=armour,
        fixed=fixed,
        magic=max(rider.magic, mount.magic),
        morale=rider.morale,
        melee=rider.melee + mount.melee,
        missile=rider.missile + mount.missile,
        abilities=kept,
        rearmed=rider.rearmed + mount.rearmed,
        extras=rider.extras.on_part(RIDER) + mount.extras.on_part(MOUNT),
    )
    lost = [
        {a: level for a, level in each.abilities.items() if level and not _covered(a, level, model)}
        for each in (rider, mount)
    ]
    return model, list(dict.fromkeys(name for each in lost for name in ability_names(each, book)))


def _covered(ability: str, level: int, model: Model) -> bool:
    if ability in _MISSILE_ARMOUR:
        return model.missile_armour >= level
    return model.level(ability) >= level


def _level(ability: str, rider: Model, mount: Model) -> int:
    if ability == EVASION:
        return 0
    if ability in _FROM_EITHER:
        return max(rider.level(ability), mount.level(ability))
    if ability in _FROM_THE_MOUNT:
        return mount.level(ability)
    if ability in _FROM_THE_RIDER:
        return rider.level(ability)
    if ability in _MISSILE_ARMOUR:
        return min(rider, mount, key=lambda model: model.missile_armour).level(ability)
    return min(rider.level(ability), mount.level(ability))


def _armour(rider: Model, mount: Model) -> tuple[int, int | None]:
    """The best ordinary armour and the best fixed, since the better of them depends on the hit."""
    armour = max(rider.armour, mount.armour)
    fixed = max((model.fixed for model in (rider, mount) if model.fixed is not None), default=None)
    # Below the fixed value, ordinary armour is never the better, even against a Weak hit.
    return (armour if armour >= (fixed or 0) else 0), fixed
