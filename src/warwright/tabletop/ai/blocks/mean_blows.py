"""One round's blows in a forecast: who touches whom, and what each strike does on average."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from warwright.combat.situation import Facing
from warwright.tabletop.ai.blocks.melee_tables import ForecastUnit, MeanStrike, MeleeTables

_LEAST_PLACES = 0.5
"""Troops whose characters fill their front are still taken to have so many models in contact."""


class _Strikers(NamedTuple):
    """The models of one member that make one strike at one enemy."""

    strike: MeanStrike
    unit: ForecastUnit
    member: int
    foe: ForecastUnit
    files: int
    share: float = 1.0
    """Of those files, the share that touches the enemy."""
    most_ranks: int = 1

    def wounds(self, began: tuple[int, ...], *, steps_up: bool) -> float:
        """`began` is the wounds that the unit's members had as the round began."""
        each = self.unit.snapshot.profiles[self.member].wounds_each
        models = -(-self.unit.wounds[self.member] // each)
        if steps_up:
            ranks = min(models / self.files, self.most_ranks)
        else:
            had = -(-began[self.member] // each)
            ranks = min(had / self.files, self.most_ranks, len(self.strike.by_ranks) - 1)
            ranks = max(0.0, ranks - (had - models) / (self.share * self.files))
        return self.share * self.strike.wounds(ranks)


def strike_round(
    tables: MeleeTables, units: Sequence[ForecastUnit], sharing: Mapping[ForecastUnit, float]
) -> None:
    """Take a round's blows off the units. The wounds of one in `sharing` are divided so."""
    order, began = attrgetter("strike.order"), {unit: unit.wounds for unit in units}
    queue = [each for unit in units if any(unit.wounds) for each in _strikers(tables, unit)]
    for _, at_once in groupby(sorted(queue, key=order, reverse=True), key=order):
        dealt = [(s.foe, s.wounds(began[s.unit], steps_up=tables.steps_up)) for s in at_once]
        for foe, wounds in dealt:
            foe.lose(wounds / sharing.get(foe, 1))


def _strikers(tables: MeleeTables, unit: ForecastUnit) -> Iterator[_Strikers]:
    """Characters take their places before the troops, and strike only at the first enemy."""
    profiles, sides = unit.snapshot.profiles, list(unit.foes.values())
    formation = tables.formation(profiles, unit.snapshot.files)
    characters = range(1, len(profiles))
    for foe, facing in unit.foes.items():
        if not any(foe.wounds):
            continue
        target = foe.snapshot.profiles[next(n for n, left in enumerate(foe.wounds) if left)]
        edge, pitch = _edge(tables, unit, facing)
        their_edge, their_pitch = _edge(tables, foe, foe.foes[unit])
        places = min(edge / sides.count(facing), their_edge * their_pitch // pitch + 2)
        posts = places if facing == formation.post or not unit.wounds[0] else int(facing == "flank")
        for member in characters:
            profile = profiles[member]
            if unit.wounds[member] and (posts >= 1 or profile.carried):
                files = min(profile.regiment.models, max(1, int(posts)))
                if not profile.carried:
                    posts, places = posts - files, places - files
                for strike in tables.strikes(profile, files, target, unit.role):
                    yield _Strikers(strike, unit, member, foe, files)
        characters = range(0)
        if unit.wounds[0]:
            troops, places = profiles[0], max(places, _LEAST_PLACES)
            files = min(formation.files, troops.regiment.models)
            models = -(-unit.wounds[0] // troops.wounds_each)
            if facing == "front":
                share, most_ranks = min(1.0, places / min(files, models)), models
            else:
                share, most_ranks = places / files, 1
            for strike in tables.strikes(troops, files, target, unit.role):
                yield _Strikers(strike, unit, 0, foe, files, share, most_ranks)


def _edge(tables: MeleeTables, unit: ForecastUnit, facing: Facing) -> tuple[int, int]:
    """The models along one side of a unit, and the length of each."""
    profiles = unit.snapshot.profiles
    files, width, depth, _ = tables.formation(profiles, unit.snapshot.files)
    each = zip(unit.wounds, profiles, strict=True)
    models = max(1, sum([-(-left // its.wounds_each) for left, its in each if not its.carried]))
    return (-(-models // files), depth) if facing == "flank" else (min(models, files), width)
