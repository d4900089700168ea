"""Who fights whom on the table, in the terms that the formulas of `fight` read."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from warwright.combat.counts import Count
from warwright.combat.state import Flag, Pool, State, Track
from warwright.tabletop.blocks.state import BlockBattle
from warwright.tabletop.blocks.units import U
from warwright.tabletop.geometry.shapes import Box

CACHE_SIZE = 3000
"""Of each kind of attack that is kept for later games. It bounds the memory of a long batch."""

PLACES = Flag("places")
"""The most models that the table lets a unit put against one enemy."""

_NO_TRACKS: dict[Any, Any] = {}


class MemberWounds(State):
    """A state in which any member may be hurt while those before it stand."""

    __slots__ = ("left",)

    def __init__(self, left: dict[Pool, int], flags: dict[Flag, int], began: State | None) -> None:
        self.left, self.flags, self._began = left, flags, began
        self.tracks = self.positions = _NO_TRACKS

    def wounds(self, of: Pool | Track) -> Count:
        if isinstance(of, Pool):
            return self.left[of]
        wounds = 0
        for pool in of.pools:
            wounds += self.left[pool]
        return wounds

    def models(self, of: Pool | Track) -> Count:
        if isinstance(of, Pool):
            return -(-self.left[of] // of.wounds)
        models = 0
        for pool in of.pools:
            models += -(-self.left[pool] // pool.wounds)
        return models

    def exposed(self, track: Track) -> Count:
        if self.left[track.pools[0]]:
            return 0
        return first_standing([self.left[pool] for pool in track.pools])

    def out_of_order(self, track: Track) -> tuple[int, ...] | None:
        if 0 not in self.left.values():
            return None
        standing = tuple([index for index, pool in enumerate(track.pools) if self.left[pool]])
        return standing if standing and len(standing) < len(track.pools) - standing[0] else None

    def by_exposed(self, track: Track, values: Sequence[int]) -> Count:
        return int(values[self.exposed(track) if len(values) > 1 else 0])


def first_standing(wounds: Sequence[int]) -> int:
    return next((n for n, left in enumerate(wounds) if left), len(wounds) - 1)


def models_in_contact(battle: BlockBattle[U], unit: U, foe: U, foes: Sequence[U]) -> int:
    """The most models that a unit has for one of its foes, along the side where the foe is."""
    flank, models, files = unit.foes[foe] == "flank", unit.models, unit.files
    edge = -(-models // files) if flank and files else min(models, files or models)
    places = unit.share_of(edge, foe, foes) if len(foes) > 1 else edge
    if isinstance(unit.shape, Box) and isinstance(foe.shape, Box):
        return min(places, battle.models_opposite(unit, unit.shape, foe.shape, flank))
    return places


def melee_of(first: U) -> list[U]:
    """A unit, its foes, their foes, and so on."""
    units = [first]
    for unit in units:
        units += [foe for foe in unit.foes if foe not in units]
    return units
