"""Effects that a model gives to others, as in "friends within 12: +1 Ld".

Such a prefix names a fact that is never true, so the effect does nothing for its bearer until it is
handed on. Any other prefix of the phrase asks about the model that receives it.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Protocol, Self, TypeVar

from warwright.core.rules.effects import AURA_FACTS, Effect, Kit
from warwright.core.rules.phrases import Prefix

OWN_UNIT, FRIENDS, ENEMIES, FOES = AURA_FACTS

PREFIXES = (
    Prefix(OWN_UNIT, "whole unit"),
    Prefix(FRIENDS, "friends within 12"),
    Prefix(ENEMIES, "enemies within 6"),
    Prefix(FOES, "enemies in contact"),
)


class _Member(Protocol):
    @property
    def kit(self) -> Kit: ...

    def _replace(self, *, kit: Kit) -> Self: ...


M = TypeVar("M", bound=_Member)


def together(kits: Iterable[Kit]) -> Kit:
    """What several givers come to. The same rule or phrase from two of them counts once.

    `Kit.once_each` would let a phrase add up, as it does when one unit is given it twice.
    """
    effects: dict[object, Effect] = {}
    for effect in (effect for kit in kits for effect in kit.effects):
        effects.setdefault((effect.source.label, effect.likeness, effect.part), effect)
    return Kit(effects=tuple(effects.values()))


def received(own: Sequence[Kit], enemy: Sequence[Kit], inches: float) -> Kit:
    """What a unit gets from its own members, and from those of an enemy so far away.

    At 0 inches the two are fighting.
    """
    return together(
        aura.kit
        for kits, friend, apart in ((own, True, 0.0), (enemy, False, inches))
        for kit in kits
        for aura in kit.auras
        if aura.covers(
            friend=friend, same_unit=friend, fighting=not (friend or apart), inches=apart
        )
    )


def under_auras(members: Sequence[M], enemies: Iterable[M], inches: float) -> list[M]:
    """A unit's members, each with what the unit has `received`. Empty if that is nothing."""
    given = received([each.kit for each in members], [each.kit for each in enemies], inches)
    if not given.effects:
        return []
    return [each._replace(kit=(each.kit + given).once_each()) for each in members]


def without_the_fallen(kit: Kit, fallen: Iterable[Kit], standing: Iterable[Kit]) -> Kit:
    """A member's kit, less what it `received` only from those of its unit who have fallen."""

    def gifts(givers: Iterable[Kit]) -> set[str]:
        auras = (aura for giver in givers for aura in giver.auras)
        return {effect.source.label for aura in auras for effect in aura.kit.effects}

    if not (lost := gifts(fallen)):
        return kit
    lost -= gifts(standing)
    kept = (e for e in kit.effects if e.source in kit.sources or e.source.label not in lost)
    return Kit(kit.sources, tuple(kept))
