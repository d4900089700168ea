"""Every entry that a list might have: each unit in each loadout, at each sensible size."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from math import ceil, log2
from typing import Any, NamedTuple

from warwright.core.armies.audit import PricedEntry
from warwright.core.errors import InputError
from warwright.core.names import fold
from warwright.core.units.designs import Unit
from warwright.core.units.lines import MOST_MODELS
from warwright.lab.duels.duelists import design_key
from warwright.lab.optimiser.loadouts import Loadout
from warwright.lab.optimiser.request import AvailableUnit
from warwright.lab.optimiser.validate import Validator

_RANK, _BLOCK = 5, 10
_SMALL_UNIT_PENALTY = 1.1
"""A point's worth is divided by this in a unit of half the size at which it duelled."""


class Candidate(NamedTuple):
    loadout: Loadout
    entry: PricedEntry[Any]
    unit: Unit
    general: bool
    worth: tuple[float, ...]
    """In points, against each enemy."""

    @property
    def points(self) -> float:
        return float(self.entry.points)

    @property
    def is_character(self) -> bool:
        return self.loadout.is_character

    @property
    def is_priced(self) -> bool:
        return not (self.entry.price and self.entry.price.unpriced)


def by_design(candidates: Sequence[Candidate]) -> dict[tuple[str, str], list[int]]:
    """The indices of each design's candidates."""
    designs: dict[tuple[str, str], list[int]] = {}
    for n, candidate in enumerate(candidates):
        designs.setdefault(design_key(candidate.unit), []).append(n)
    return designs


def sizes(loadout: Loadout, source: AvailableUnit, *, usual_sizes: bool) -> set[int]:
    """From two thirds of the usual size to double, in whole ranks. Otherwise any up to treble."""
    usual = loadout.unit.size()
    if usual == 1 and not source.owned:
        return {1}
    most = max(source.owned, default=MOST_MODELS)
    if not usual_sizes:
        return set(range(1, min(3 * usual, most) + 1)) if usual > 1 else {1}
    every = range(ceil(2 * usual / 3), min(2 * usual if usual > 1 else 1, most) + 1)
    return {usual, *source.owned, *(n for n in every if usual < _BLOCK or n % _RANK == 0)}


def candidates_of(
    loadout: Loadout, models: int, validator: Validator, *, insisted: bool
) -> Iterator[Candidate]:
    """The unit at this size, and again as the general. An illegal one raises InputError."""
    unit = replace(loadout.unit, count=models)
    entry = _legal(unit, validator)
    if not insisted and models > 1 and _has_room(unit, entry, validator):
        return
    doublings = min(log2(models / loadout.unit.size()), 1)
    habits, price = validator.habits, loadout.duelist.price or 0.0
    bulk = (habits.bulk if doublings > 0 else _SMALL_UNIT_PENALTY) ** doublings
    worth = tuple(bulk * models * price * value for value in loadout.values)
    is_general = not set(map(fold, habits.general)).isdisjoint(map(fold, unit.options))
    yield Candidate(loadout, entry, unit, is_general, worth)
    if not is_general and habits.may_lead(entry.unit):
        leader = replace(unit, options=(*unit.options, *habits.general))
        for option in habits.regalia:
            equipped = replace(leader, options=(*leader.options, option))
            with suppress(InputError):
                if _legal(equipped, validator).points > _legal(leader, validator).points:
                    leader = equipped
        with suppress(InputError):
            yield Candidate(loadout, _legal(leader, validator), leader, True, worth)


def _legal(unit: Unit, validator: Validator) -> PricedEntry[Any]:
    entry = validator.entry(unit)
    if entry.price and entry.price.problems:
        raise InputError(entry.price.problems[0].message)
    return entry


def _has_room(unit: Unit, entry: PricedEntry[Any], validator: Validator) -> bool:
    """Whether it pays for more models than it has, as a unit that is bought in tens may."""
    try:
        return _legal(replace(unit, count=unit.size() + 1), validator).points == entry.points
    except InputError:
        return False
