"""The shots of a volley, between being aimed and being thrown."""

from __future__ import annotations

from typing import NamedTuple

from warwright.dice.rolls import Tree
from warwright.games.arcana.battle.attacks import Missile
from warwright.games.arcana.battle.units import ArcanaMember, ArcanaUnit


class Shot(NamedTuple):
    by: ArcanaMember
    missile: Missile
    shooters: int
    """Models, or wounds for an attack that has a die for each."""
    models: int
    band: int
    """What its range adds to the roll to hit."""
    modifier: int
    die: Tree

    def __str__(self) -> str:
        attack = self.missile.attack
        return attack.printed.written(attack.notes.book)


class Volley(NamedTuple):
    unit: ArcanaUnit
    target: ArcanaUnit
    shots: list[Shot]
    friend: ArcanaUnit | None
    """Whom its misses strike."""
    cover: int = 0
