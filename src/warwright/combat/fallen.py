"""In an exact fight, a character's auras end with the round in which he falls, as on the table."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from functools import cache
from typing import Any, Generic, Protocol, TypeAlias, TypeVar

from warwright.combat.counts import one_if
from warwright.combat.joined import UnitTrack
from warwright.combat.state import Flag, Pool, Side
from warwright.combat.steps import SetFlag, Step
from warwright.core.rules.auras import received
from warwright.core.rules.effects import Kit

Absent: TypeAlias = frozenset[tuple[Side, int]]
"""Members who give nothing to others in a round, each by its side and its index."""


class Unit(Protocol):
    """A game's `Combatant`."""

    regiment: Any
    members: Any
    pools: list[Pool]
    track: UnitTrack


U = TypeVar("U", bound=Unit)


class AuraGivers(Generic[U]):
    """Make it once the tracks of both units are settled."""

    def __init__(self, units: Mapping[Side, U], regiment_of: Callable[[U, list[Any]], Any]) -> None:
        """`regiment_of` gives a unit's regiment with other members."""
        self._units, self._regiment_of = units, regiment_of
        self._flags = {
            (side, index): Flag(f"{member.name} has fallen")
            for side, unit in units.items()
            for index, member in enumerate(unit.members)
            if index and member.kit.auras
            # The fight ends with one who can only be the last of his unit to fall.
            if len(unit.track.axes) > 1 or index < len(unit.members) - 1
        }
        self.lasting = tuple(self._flags.values())
        self.closing = [self._noting(*giver, flag) for giver, flag in self._flags.items()]
        self.unit = cache(self._unit)
        """One side's unit, without what some absent members of either side gave it."""

    def _noting(self, side: Side, index: int, flag: Flag) -> Step:
        pool = self._units[side].pools[index]
        return SetFlag(flag, lambda state: one_if(state.wounds(pool) == 0))

    def fallen(self, flags: Mapping[Flag, int]) -> Absent:
        return frozenset(giver for giver, flag in self._flags.items() if flags[flag])

    def _gifts(self, side: Side, absent: Absent) -> set[str]:
        own, enemy = (
            [m.kit for n, m in enumerate(self._units[each].members) if (each, n) not in absent]
            for each in (side, side.other)
        )
        return {effect.source.label for effect in received(own, enemy, 0).effects}

    def _unit(self, side: Side, absent: Absent) -> U:
        unit = self._units[side]
        lost = absent and self._gifts(side, frozenset()) - self._gifts(side, absent)
        if not lost:
            return unit
        members: Sequence[Any] = unit.members
        changed = []
        for member in members:
            sources, effects = member.kit.sources, member.kit.effects
            kept = (e for e in effects if e.source in sources or e.source.label not in lost)
            changed.append(member._replace(kit=Kit(sources, tuple(kept))))
        # The copy has the same pools, track and flags, so its steps fit the same fight.
        twin = copy(unit)
        twin.regiment = self._regiment_of(unit, changed)
        twin.members = (twin.regiment, *changed[1:])
        return twin
