"""How much of a side's state a step must watch. The less, the fewer trees it needs."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from math import prod

from warwright.combat.counts import Count, band, least
from warwright.combat.state import State
from warwright.core.rules.effects import Effect, Kit
from warwright.games.aos3.combat.combatant import Combatant, Stance
from warwright.games.aos3.units.words import CONDITIONS, ENEMY


class Watch:
    """Reads one side's `Stance` for a step that asks it for `own` words and its enemy `theirs`.

    `acting` is for a side whose models are counted, and `every_model` tells each count apart.
    """

    def __init__(
        self,
        unit: Combatant,
        enemy: Combatant,
        own: frozenset[str],
        theirs: frozenset[str],
        *,
        acting: bool = False,
        every_model: bool = False,
    ) -> None:
        self.unit = unit
        own, theirs = own | CONDITIONS, theirs | CONDITIONS
        ours = [e for e in unit.kit.effects if e.word in (theirs if _is_cast(e) else own)]
        others = [e for e in enemy.kit.effects if e.word in (own if _is_cast(e) else theirs)]
        cast = [effect for effect in (*ours, *others) if _is_cast(effect)]
        about_it, about_enemy = Kit((), (*ours, *cast)), Kit((), (*others, *cast))
        counts = about_it.bounds("models") + about_enemy.bounds("target models")
        edges = {1} if acting or any(map(_is_cast, ours)) or len(unit.pools) > 1 else set()
        for index, (member, pool) in enumerate(zip(unit.members, unit.pools, strict=True)):
            floor = unit.track.floors[pool]
            suffered = about_it.bounds("suffered")
            if acting or len(member.profile.body.save) > 1:
                suffered += member.profile.table[1:]
            each = range(1, pool.models + 1) if every_model or (acting and index) else counts
            inside = [(models - 1) * pool.wounds + 1 for models in each]
            if pool.models > 1 and suffered:
                inside += range(pool.models * pool.wounds + 1)
            inside += [pool.wounds - wounds + 1 for wounds in suffered]
            edges.update(floor + n for n in inside if 0 < n <= pool.models * pool.wounds)
            edges.update([floor + 1] * (floor > 0))
        edges = {edge for edge in edges if edge <= unit.track.top}
        self._edges = sorted(edges | {1}) if edges else []
        self._exact = len(self._edges) == unit.track.top

    def __call__(self, state: State) -> tuple[Count, Count]:
        track = self.unit.track
        left: Count = track.start
        if self._edges:
            left = state.wounds(track) if self._exact else band(state.wounds(track), self._edges)
        moods: Count = 0
        for flag in self.unit.moods.values():
            moods = moods * flag.values + least(state[flag], flag.values - 1)
        return left, moods

    def stances(self) -> Iterator[Stance]:
        """Each that it can read while the side stands."""
        moods = range(prod(flag.values for flag in self.unit.moods.values()))
        return (Stance(*both) for both in product(self._edges or [self.unit.track.start], moods))


def _is_cast(effect: Effect) -> bool:
    return any(condition.fact == ENEMY for condition in effect.when)
