"""Every entry that a list might have: each unit in each outfit, at each sensible size."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from math import ceil, exp, log2
from statistics import median
from typing import Any, NamedTuple

from warwright.combat.duelling import Bearing
from warwright.core.armies.audit import Fielded
from warwright.core.errors import InputError
from warwright.core.names import fold
from warwright.core.units.designs import Unit
from warwright.core.units.lines import MOST_MODELS
from warwright.lab.optimiser.outfits import Enemy, Holding, entrant
from warwright.lab.optimiser.validate import Clerk

OWN_DUELS = 0.25
"""How much a character's duels count: enough to tell a good fighter, and good arms, from poor."""

_RANK, _BLOCK = 5, 10
_CRAWL, _MARCH = 3, 8
_FRAIL = 1.1
"""What divides the worth of a point in a unit of half the size at which it duelled."""


class Outfit(NamedTuple):
    """A unit with its options, at the size at which it duelled."""

    holding: int
    unit: Unit
    bearing: Bearing
    price: float
    """Of one model."""
    values: tuple[float, ...]
    """Its worth for each point that it costs, against each enemy."""
    is_character: bool
    outside: tuple[str, ...]
    ignored: tuple[str, ...]


class Recruit(NamedTuple):
    outfit: Outfit
    entry: Fielded[Any]
    unit: Unit
    general: bool
    worth: tuple[float, ...]
    """In points, against each enemy."""

    @property
    def points(self) -> float:
        return float(self.entry.points)

    @property
    def models(self) -> int:
        return self.unit.size()

    @property
    def is_priced(self) -> bool:
        return not (self.entry.price and self.entry.price.unpriced)

    @property
    def kind(self) -> tuple[str, str]:
        return kind_of(self.unit)


def kind_of(unit: Unit) -> tuple[str, str]:
    """The same for one design, whatever its size and options."""
    return unit.design.place, unit.name


def mean(figures: Sequence[float], enemies: Sequence[Enemy]) -> float:
    return sum(figure * enemy.share for figure, enemy in zip(figures, enemies, strict=True))


def valued(
    holding: int, unit: Unit, trades: Sequence[float], enemies: Sequence[Enemy], clerk: Clerk
) -> Outfit:
    """A trade falls by about 1 as a price grows e times, so e to the trade is value for money."""
    who = entrant(unit, clerk)
    is_character = clerk.habits.is_character(clerk.entry(unit).unit)
    values = tuple(
        exp(trade) * _in_battle(who.bearing, clerk) / _in_battle(enemy.duelist.bearing, clerk)
        for trade, enemy in zip(trades, enemies, strict=False)
    )
    price = who.price or 0.0
    return Outfit(holding, unit, who.bearing, price, values, is_character, who.outside, who.ignored)


def _in_battle(bearing: Bearing, clerk: Clerk) -> float:
    if bearing.ranges:
        return clerk.habits.shooting
    return float(clerk.habits.pace ** log2(max(bearing.advance, _CRAWL) / _MARCH))


def with_leaders_trusted(outfits: Sequence[Outfit], enemies: Sequence[Enemy]) -> list[Outfit]:
    """A character is as good a buy as the middling troops beside it: a duel cannot say."""
    troops = [outfit.values for outfit in outfits if outfit.bearing.troops and outfit.values]
    middling = tuple(map(median, zip(*troops, strict=True))) or (1.0,) * len(enemies)

    def trusted(outfit: Outfit) -> Outfit:
        if not outfit.values:
            return outfit._replace(values=middling)
        if outfit.bearing.troops or not (outfit.is_character or outfit.bearing.outside):
            return outfit
        both = zip(middling, outfit.values, strict=True)
        return outfit._replace(values=tuple(a ** (1 - OWN_DUELS) * b**OWN_DUELS for a, b in both))

    return list(map(trusted, outfits))


def sizes(outfit: Outfit, holding: Holding, *, tidy: bool) -> set[int]:
    """From two thirds of the usual size to double, in whole ranks. Untidy, any up to treble."""
    usual = outfit.unit.size()
    if usual == 1 and not holding.owned:
        return {1}
    most = max(holding.owned, default=MOST_MODELS)
    if not tidy:
        return set(range(1, min(3 * usual, most) + 1)) if usual > 1 else {1}
    every = range(ceil(2 * usual / 3), min(2 * usual if usual > 1 else 1, most) + 1)
    return {usual, *holding.owned, *(n for n in every if usual < _BLOCK or n % _RANK == 0)}


def recruits_of(outfit: Outfit, models: int, clerk: Clerk, *, insisted: bool) -> Iterator[Recruit]:
    """The unit at this size, and again as the general. An illegal one raises InputError."""
    unit = replace(outfit.unit, count=models)
    entry = _legal(unit, clerk)
    if not insisted and models > 1 and _has_room(unit, entry, clerk):
        return
    doublings = min(log2(models / outfit.unit.size()), 1)
    bulk = (clerk.habits.bulk if doublings > 0 else _FRAIL) ** doublings
    worth = tuple(bulk * models * outfit.price * value for value in outfit.values)
    habits = clerk.habits
    is_named = not set(map(fold, habits.general)).isdisjoint(map(fold, unit.options))
    yield Recruit(outfit, entry, unit, is_named, worth)
    if not is_named and habits.may_lead(entry.unit):
        leader = replace(unit, options=(*unit.options, *habits.general))
        for option in habits.regalia:
            crowned = replace(leader, options=(*leader.options, option))
            if _adds_a_price(leader, crowned, clerk):
                leader = crowned
        with suppress(InputError):
            yield Recruit(outfit, _legal(leader, clerk), leader, True, worth)


def _adds_a_price(plain: Unit, with_more: Unit, clerk: Clerk) -> bool:
    try:
        return _legal(with_more, clerk).points > _legal(plain, clerk).points
    except InputError:
        return False


def _legal(unit: Unit, clerk: Clerk) -> Fielded[Any]:
    entry = clerk.entry(unit)
    if entry.price and entry.price.problems:
        raise InputError(entry.price.problems[0].message)
    return entry


def _has_room(unit: Unit, entry: Fielded[Any], clerk: Clerk) -> bool:
    """Whether it pays for more models than it has, as a unit that is bought in tens may."""
    try:
        return _legal(replace(unit, count=unit.size() + 1), clerk).points == entry.points
    except InputError:
        return False
