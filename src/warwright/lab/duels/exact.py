"""Exact duels from a distance, between one unit and any number of another's models.

A duel's result is a trade, from -1 to 1: the share of the enemy that a unit can expect to remove,
less the share of itself that it can expect to lose. A unit that breaks is lost whole. Reports call
it the score.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from math import ceil, floor
from typing import Any, NamedTuple

import numpy as np

from warwright.combat.exact.chain import dice_limit
from warwright.combat.exact.prospects import Prospects
from warwright.combat.exact.volley import wounds_lost
from warwright.combat.situation import Situation
from warwright.combat.state import Side
from warwright.core.errors import InputError, LimitError, too_big
from warwright.core.rules.book import Book
from warwright.core.rules.notes import Notes
from warwright.dice.distribution import Chances
from warwright.lab.duels.approach import DISTANCE, first_to_charge, tactics, volleys
from warwright.lab.duels.duelists import Duelist
from warwright.library.games import duels_of, rules_of

END_CHANCE = 0.1
"""The chance after each round of melee that the battle is over."""
MOST_GROWTH = 2
MOST_MODELS = 120
"""Models past these wait in reserve: they count in a unit's size, and never fight."""

_ROUNDING = 1e-9


class Course(NamedTuple):
    """One way in which a duel may go. Each pair is A's, then B's."""

    chance: float
    models: tuple[int, int]
    reserves: tuple[float, float]
    """Further models, which count in a unit's size and never fight."""
    charger: Side
    volleys: tuple[tuple[float, float], ...]
    """The volleys that the charger suffers: each range, and the mean number shot from it."""
    shot: float
    """The mean wounds that they cost it."""
    lost: tuple[float, float]
    """The mean share of each unit that is gone by the end."""

    @property
    def trade(self) -> float:
        return self.lost[1] - self.lost[0]

    def swapped(self) -> Course:
        return self._replace(
            models=self.models[::-1],
            reserves=self.reserves[::-1],
            charger=self.charger.other,
            lost=self.lost[::-1],
        )


def mean_trade(courses: Iterable[Course]) -> float:
    return sum(course.chance * course.trade for course in courses)


def _scaled(courses: Iterable[Course], by: float) -> list[Course]:
    return [course._replace(chance=course.chance * by) for course in courses if course.chance * by]


class DuelContext:
    """What many duels share: a game's rules, the starting distance, and the notes they add to."""

    def __init__(
        self, book: Book, distance: float = DISTANCE, end_chance: float = END_CHANCE
    ) -> None:
        self.book = book
        self.distance = distance
        self.end_chance = end_chance
        self.notes = Notes(book)
        self.volley_notes = Notes(book)
        self.shooters: set[str] = set()
        """The names of the units that have shot a volley."""
        self.rules = rules_of(book.game)
        self._entered: set[int] = set()
        self._mustered: dict[tuple[int, int, bool], tuple[Duelist, Any]] = {}

    def muster(self, who: Duelist, models: int, *, formed: bool) -> Any:
        key = id(who.unit), models, formed
        if key not in self._mustered:
            unit = who.formed(models).unit if formed else replace(who.unit, count=models)
            # The duelist is kept alive, so that no other object reuses its id.
            self._mustered[key] = who, self.rules.muster(unit, self.book)
            if formed and id(who.unit) not in self._entered:
                # Its bearing is read again, so that the rules for its speed are noted as applied.
                self._entered.add(id(who.unit))
                duels_of(self.book.game).bearing(self._mustered[key][1], self.notes)
        return self._mustered[key][1]

    def at_equal_points(self, a: Duelist, b: Duelist) -> float:
        """A's trade, with each unit at its own price."""
        assert a.price
        return Duel(self, a, b).trade(a.price)


class Duel:
    """A against B at equal points.

    The cheaper unit grows towards the points of the dearer, but at most `MOST_GROWTH` times, as the
    back of a huge block is wasted. If that is not enough, the dearer shrinks, down to one model.
    A character or a machine keeps its size, as three of them would not fight as one unit.
    """

    def __init__(self, context: DuelContext, a: Duelist, b: Duelist, headroom: float = 1.0) -> None:
        """Units are solved `headroom` times larger than asked, to answer later prices as well."""
        self._context, self._headroom = context, headroom
        self._units = {Side.A: a, Side.B: b}
        self._series: dict[tuple[Side, int], _SizeSeries] = {}

    def trade(self, price: float) -> float:
        """A's trade if each of its models cost `price`."""
        return mean_trade(self.courses(price))

    def courses(self, price: float) -> list[Course]:
        """Every way in which the duel may go at that price. Their chances add up to 1."""
        units = self._units
        prices = {Side.A: price, Side.B: units[Side.B].price or 0}
        points = {side: prices[side] * units[side].models for side in Side}
        side = max(Side, key=lambda each: (not units[each].bearing.troops, points[each]))
        models, other = units[side].models, side.other
        if units[side].bearing.troops and points[side] > MOST_GROWTH * points[other]:
            side, other, models = other, side, MOST_GROWTH * units[other].models
        if prices[side] * models < prices[other]:
            # A fraction of a model cannot duel, so a whole one meets more of the other unit.
            side, other, models = other, side, 1
        if (side, models) not in self._series:
            fixed = units[side]._replace(models=models)
            series = _SizeSeries(self._context, fixed, units[other], self._headroom)
            self._series[side, models] = series
        courses = self._series[side, models].courses(prices[side] * models / prices[other])
        return courses if side is Side.A else [course.swapped() for course in courses]


class _Shooting(NamedTuple):
    volleys: tuple[tuple[float, float], ...]
    lost: Chances
    """The chance of each number of wounds."""


_NO_SHOOTING = _Shooting((), np.ones(1))


class _SizeSeries:
    """The duels of A at its own size against B at any size."""

    def __init__(self, context: DuelContext, a: Duelist, b: Duelist, headroom: float) -> None:
        self._context, self._a, self._b = context, a, b
        self._headroom = headroom
        self._melees: list[_Melee] = []
        self._cache: dict[int, list[Course]] = {}

    def courses(self, models: float) -> list[Course]:
        """A fraction of a model counts as that chance of a whole model."""
        most = max(MOST_MODELS, 2 * self._b.models)
        if models > most:
            return self._at_size(most, most, reserves=models / most)
        low, high = max(1, floor(models + _ROUNDING)), ceil(models - _ROUNDING)
        larger = self._at_size(high, low)
        if low >= high:
            return larger
        return [*_scaled(self._at_size(low, low), high - models), *_scaled(larger, models - low)]

    def _at_size(self, models: int, down_to: int, reserves: float = 1.0) -> list[Course]:
        with dice_limit():
            melee = self._melee(models)
            if reserves > 1:
                return self._fight(melee, models, down_to, reserves)
            if models not in self._cache:
                self._cache[models] = self._fight(melee, models, down_to, 1.0)
        return self._cache[models]

    def _melee(self, models: int) -> _Melee:
        smallest = self._b.bearing.shrinks_to
        for melee in self._melees:
            if melee.models == models or smallest <= models < melee.models:
                return melee
        larger = min(ceil(models * self._headroom), max(models, MOST_MODELS))
        size = larger if models >= smallest else models
        self._melees.append(_Melee(self._context, self._a, self._b, size))
        return self._melees[-1]

    def _fight(self, melee: _Melee, models: int, down_to: int, reserves: float) -> list[Course]:
        a, b = self._a, self._b
        own, theirs = melee.start(models)
        lowest = melee.start(max(1, min(down_to, floor(models / self._headroom**2))))[1]
        sizes = slice(lowest, None)

        def course(
            chance: float, charger: Side, left: Chances, shots: _Shooting = _NO_SHOOTING
        ) -> Course:
            lost = float(1 - left[0] / own), float((1 - left[1] / theirs) / reserves)
            shot = float(shots.lost @ np.arange(len(shots.lost)))
            waiting = 0.0, models * (reserves - 1)
            return Course(chance, (a.models, models), waiting, charger, shots.volleys, shot, lost)

        at_b = self._shooting(a, a.models, b, models, theirs)
        at_a = self._shooting(b, models, a, a.models, own)
        a_charges = melee.left(Side.A, own - len(at_a.lost) + 1, sizes)
        b_charges = melee.left(Side.B, own, slice(0, None) if len(at_b.lost) > 1 else sizes)
        first = first_to_charge(a.bearing, b.bearing)
        closing = [
            course(first, Side.A, a_charges[own, theirs]),
            course(1 - first, Side.B, b_charges[own, theirs]),
        ]
        a_stands = course(1, Side.B, at_b.lost @ b_charges[own, theirs::-1][: len(at_b.lost)], at_b)
        b_stands = course(1, Side.A, at_a.lost @ a_charges[own::-1, theirs][: len(at_a.lost)], at_a)
        chosen = tactics(
            mean_trade(closing),
            a_stands.trade if a.bearing.ranges else None,
            b_stands.trade if b.bearing.ranges else None,
        )
        return [
            *_scaled(closing, chosen.both_close),
            *_scaled([a_stands], chosen.a_stands),
            *_scaled([b_stands], chosen.b_stands),
        ]

    def _shooting(
        self, shooter: Duelist, shooting: int, target: Duelist, models: int, wounds: int
    ) -> _Shooting:
        """The volleys that a unit suffers as it closes on a shooter."""
        context, lost, fired = self._context, np.ones(1), []
        for reach, count in volleys(shooter.bearing, target.bearing, context.distance):
            try:
                volley = context.rules.attacks(
                    [context.muster(shooter, shooting, formed=False)],
                    context.muster(target, models, formed=False),
                    Situation(missile=True, distance=reach),
                    context.volley_notes,
                )
            except LimitError:
                raise
            except InputError:
                continue  # Too near for the weapon, or a target that cannot be shot.
            context.shooters.add(shooter.name)
            fired.append((reach, count))
            one, part = wounds_lost(volley), count % 1
            for _ in range(floor(count)):
                lost = np.convolve(lost, one)
            partial = one * part
            partial[0] += 1 - part
            lost = np.convolve(lost, partial)
        if len(lost) > wounds:
            lost = np.append(lost[:wounds], lost[wounds:].sum())
        return _Shooting(tuple(fired), lost)


class _Melee:
    """The fights of two units, whichever charges, from any strength up to theirs."""

    def __init__(self, context: DuelContext, a: Duelist, b: Duelist, models: int) -> None:
        self.models = models
        units = context.muster(a, a.models, formed=True), context.muster(b, models, formed=True)
        self._prospects: dict[Side, Prospects] = {}
        for side in Side:
            melee = context.rules.fight(*units, Situation(side, duel=True), context.notes)
            solved = self._prospects.get(Side.A)
            self._prospects[side] = Prospects(melee, context.end_chance, solved)
        if [track.side for track in melee.tracks] != list(Side):
            cause = f"{a.name} against {b.name} has more kinds of model than a duel can follow"
            raise too_big("", cause, "Price each kind as a unit of its own.")
        self._tracks = melee.tracks

    def start(self, models: int) -> tuple[int, int]:
        """The wounds of A, and of B with so many models."""
        own, theirs = self._tracks
        return own.start, theirs.start - (self.models - models) * theirs.pools[0].wounds

    def left(self, charger: Side, weakest: int, theirs: slice) -> Chances:
        """The mean wounds left, by starting wounds: A's from `weakest` up, and B's in `theirs`."""
        prospects = self._prospects[charger]
        wanted = np.zeros(prospects.chain.shape, bool)
        wanted[weakest : self._tracks[0].start + 1, theirs] = True
        return prospects.at_the_start(wanted)
