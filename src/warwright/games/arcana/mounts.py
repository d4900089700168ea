"""A rider and its mount as one creature."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction

from warwright.core.book import Book
from warwright.games.arcana.model import (
    EVASION,
    FEARLESS,
    FEARSOME,
    TERRAIN,
    Model,
    ability_names,
)
from warwright.games.arcana.notation import MOUNT, RIDER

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
    better = max(rider, mount, key=lambda model: _armour_price(model, book))
    mount = mount.with_attacks(lambda attack: replace(attack, part=MOUNT))
    model = replace(
        mount,
        wounds=rider.wounds + mount.wounds,
        armour=better.armour,
        fixed=better.fixed,
        magic=max(rider.magic, mount.magic),
        morale=rider.morale,
        melee=rider.melee + mount.melee,
        missile=rider.missile + mount.missile,
        abilities=kept,
        extras=rider.extras.on_part(RIDER) + mount.extras.on_part(MOUNT),
    )
    return model, ability_names({a: level for a, level in either.items() if a not in kept}, book)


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


def _armour_price(model: Model, book: Book) -> Fraction:
    """Fixed and ordinary armour can only be compared by what they cost."""
    table, value = (
        ("fixed", min(model.fixed, 5)) if model.fixed else ("armour", min(model.armour, 6))
    )
    return book.figure(table, str(value)) or Fraction()
