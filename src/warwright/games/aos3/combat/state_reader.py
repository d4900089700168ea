"""Reading a fight's state for a step. The fewer states a step tells apart, the quicker it is."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from math import prod

from warwright.combat.counts import Count, band, least
from warwright.combat.state import Flag, State
from warwright.combat.steps import Reads, SetFlag, Step
from warwright.core.rules.effects import Effect, Kit
from warwright.games.aos3.combat.combatant import Combatant
from warwright.games.aos3.units.words import COMPARING, CONDITIONS, REACHES


class StateReader:
    """Reads one side's wounds left and its statuses, which are what a `RuleContext` takes.

    The step asks this side for the effect words `own`, and its enemy for `theirs`. The wounds are
    rounded down to the last value at which any of those effects changes. `acting` is for a side
    whose models are counted, and `every_model` tells every number of models apart.
    """

    def __init__(
        self,
        unit: Combatant,
        enemy: Combatant,
        own: frozenset[str],
        theirs: frozenset[str] = frozenset(),
        *,
        acting: bool = False,
        every_model: bool = False,
    ) -> None:
        self.unit = unit
        own, theirs = own | CONDITIONS, theirs | CONDITIONS
        ours = [e for e in unit.kit.effects if e.word in (theirs if is_on_enemy(e) else own)]
        others = [e for e in enemy.kit.effects if e.word in (own if is_on_enemy(e) else theirs)]
        hostile = [effect for effect in (*ours, *others) if is_on_enemy(effect)]
        about_it, about_enemy = Kit((), (*ours, *hostile)), Kit((), (*others, *hostile))
        counts = about_it.bounds("models") + about_enemy.bounds("target models")
        edges = {1} if acting or any(map(is_on_enemy, ours)) or len(unit.pools) > 1 else set()
        is_compared = any(
            c.fact in COMPARING or "WOUNDED" in c.fact or "MODELS" in c.fact
            for e in (*ours, *others)
            for c in e.when
        )
        for index, (member, pool) in enumerate(zip(unit.members, unit.pools, strict=True)):
            floor = unit.track.floors[pool]
            suffered = about_it.bounds("suffered")
            if acting or len(member.warscroll.save) > 1:
                suffered += member.warscroll.table[1:]
            each = range(1, pool.models + 1) if every_model or (acting and index) else counts
            inside = [(models - 1) * pool.wounds + 1 for models in each]
            if is_compared or (pool.models > 1 and suffered):
                inside += range(pool.models * pool.wounds + 1)
            inside += [pool.wounds - wounds + 1 for wounds in suffered]
            edges.update(floor + n for n in inside if 0 < n <= pool.models * pool.wounds)
            if floor:
                edges.add(floor + 1)
        edges = {edge for edge in edges if edge <= unit.track.top}
        self._edges = sorted(edges | {1}) if edges else []
        self._exact = len(self._edges) == unit.track.top

    def __call__(self, state: State) -> tuple[Count, Count]:
        track = self.unit.track
        left: Count = track.start
        if self._edges:
            left = state.wounds(track) if self._exact else band(state.wounds(track), self._edges)
        statuses: Count = 0
        for flag in self.unit.statuses.values():
            statuses = statuses * flag.values + least(state[flag], flag.values - 1)
        return left, statuses

    def cases(self) -> Iterator[tuple[int, int]]:
        """Everything that it can read while the side has models left."""
        statuses = range(prod(flag.values for flag in self.unit.statuses.values()))
        return product(self._edges or [self.unit.track.start], statuses)


def is_on_enemy(effect: Effect) -> bool:
    """Whether it has the prefix "enemy:", or another that gives it to enemies."""
    return any(c.fact in REACHES and REACHES[c.fact].hostile for c in effect.when)


def read_flags(*flags: Flag) -> Reads:
    return lambda state: tuple(state[flag] for flag in flags)


def store(reads: Reads, flags: Sequence[Flag]) -> list[Step]:
    """Steps that copy each count that is read into a flag, for a later step to read."""

    def count(index: int, state: State) -> Count:
        return reads(state)[index]

    return [SetFlag(flag, partial(count, index)) for index, flag in enumerate(flags)]
