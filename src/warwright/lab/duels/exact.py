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

PAUSE = 0.1
"""The chance after each round of melee that the battle is over."""
MADE_UP = 2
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
    """The range and the mean number of those that the charger comes through."""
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


class Ring:
    """Where duels are fought: one game's rules, one starting distance, and the notes of it all."""

    def __init__(self, book: Book, distance: float = DISTANCE, pause: float = PAUSE) -> None:
        self.book = book
        self.distance = distance
        self.pause = pause
        self.notes = Notes(book)
        self.volley_notes = Notes(book)
        self.shot: set[str] = set()
        """The names of the units that have loosed a volley."""
        self.rules = rules_of(book.game)
        self._entered: set[int] = set()
        self._mustered: dict[tuple[int, int, bool], tuple[Duelist, Any]] = {}

    def muster(self, who: Duelist, models: int, *, formed: bool) -> Any:
        key = id(who.unit), models, formed
        if key not in self._mustered:
            unit = who.formed(models).unit if formed else replace(who.unit, count=models)
            # The duelist is kept, so that no other takes its id.
            self._mustered[key] = who, self.rules.muster(unit, self.book)
            if formed and id(who.unit) not in self._entered:
                # Asked again here, so that what sets its pace is noted as applied.
                self._entered.add(id(who.unit))
                duels_of(self.book.game).bearing(self._mustered[key][1], self.notes)
        return self._mustered[key][1]

    def at_equal_points(self, a: Duelist, b: Duelist) -> float:
        """A's trade, with each unit at its own price."""
        assert a.price
        return Duel(self, a, b).trade(a.price)


class Duel:
    """A against B at equal points.

    The cheaper unit is made up towards the dearer, but to no more than `MADE_UP` times its size,
    as the back of a huge block is wasted. From there the dearer is cut down, as far as one model.
    A character or a machine keeps its size, as three of them would not fight as one unit.
    """

    def __init__(self, ring: Ring, a: Duelist, b: Duelist, headroom: float = 1.0) -> None:
        """`headroom` is how much larger a unit to solve than is asked for, for later questions."""
        self._ring, self._headroom = ring, headroom
        self._units = {Side.A: a, Side.B: b}
        self._series: dict[tuple[Side, int], _Series] = {}

    def trade(self, price: float) -> float:
        """A's trade, were each of its models to cost this."""
        return mean_trade(self.courses(price))

    def courses(self, price: float) -> list[Course]:
        """Every way in which it may go at that price. Their chances add up to 1."""
        units = self._units
        prices = {Side.A: price, Side.B: units[Side.B].price or 0}
        points = {side: prices[side] * units[side].models for side in Side}
        side = max(Side, key=lambda each: (not units[each].bearing.troops, points[each]))
        models, other = units[side].models, side.other
        if units[side].bearing.troops and points[side] > MADE_UP * points[other]:
            side, other, models = other, side, MADE_UP * units[other].models
        if prices[side] * models < prices[other]:
            # A part of a model is no match for anything, so a whole one meets more of the other.
            side, other, models = other, side, 1
        if (side, models) not in self._series:
            fixed = units[side]._replace(models=models)
            self._series[side, models] = _Series(self._ring, fixed, units[other], self._headroom)
        courses = self._series[side, models].courses(prices[side] * models / prices[other])
        return courses if side is Side.A else [course.swapped() for course in courses]


class _Fire(NamedTuple):
    volleys: tuple[tuple[float, float], ...]
    lost: Chances
    """The chance of each number of wounds."""


_NO_FIRE = _Fire((), np.ones(1))


class _Series:
    """A at its own size, against B at any."""

    def __init__(self, ring: Ring, a: Duelist, b: Duelist, headroom: float) -> None:
        self._ring, self._a, self._b = ring, a, b
        self._headroom = headroom
        self._melees: list[_Melee] = []
        self._kept: dict[int, list[Course]] = {}

    def courses(self, models: float) -> list[Course]:
        """A part of a model is a chance of a whole one."""
        most = max(MOST_MODELS, 2 * self._b.models)
        if models > most:
            return self._whole(most, most, reserves=models / most)
        low, high = max(1, floor(models + _ROUNDING)), ceil(models - _ROUNDING)
        larger = self._whole(high, low)
        if low >= high:
            return larger
        return [*_scaled(self._whole(low, low), high - models), *_scaled(larger, models - low)]

    def _whole(self, models: int, down_to: int, reserves: float = 1.0) -> list[Course]:
        with dice_limit():
            melee = self._melee(models)
            if reserves > 1:
                return self._fought(melee, models, down_to, reserves)
            if models not in self._kept:
                self._kept[models] = self._fought(melee, models, down_to, 1.0)
        return self._kept[models]

    def _melee(self, models: int) -> _Melee:
        smallest = self._b.bearing.shrinks_to
        for melee in self._melees:
            if melee.models == models or smallest <= models < melee.models:
                return melee
        larger = min(ceil(models * self._headroom), max(models, MOST_MODELS))
        self._melees.append(
            _Melee(self._ring, self._a, self._b, larger if models >= smallest else models)
        )
        return self._melees[-1]

    def _fought(self, melee: _Melee, models: int, down_to: int, reserves: float) -> list[Course]:
        a, b = self._a, self._b
        own, theirs = melee.start(models)
        lowest = melee.start(max(1, min(down_to, floor(models / self._headroom**2))))[1]
        sizes = slice(lowest, None)

        def course(chance: float, charger: Side, left: Chances, fire: _Fire = _NO_FIRE) -> Course:
            lost = float(1 - left[0] / own), float((1 - left[1] / theirs) / reserves)
            shot = float(fire.lost @ np.arange(len(fire.lost)))
            waiting = 0.0, models * (reserves - 1)
            return Course(chance, (a.models, models), waiting, charger, fire.volleys, shot, lost)

        at_b = self._fire(a, a.models, b, models, theirs)
        at_a = self._fire(b, models, a, a.models, own)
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

    def _fire(
        self, shooter: Duelist, shooting: int, target: Duelist, models: int, wounds: int
    ) -> _Fire:
        """What a unit comes through as it closes on a shooter."""
        ring, lost, loosed = self._ring, np.ones(1), []
        for reach, count in volleys(shooter.bearing, target.bearing, ring.distance):
            try:
                volley = ring.rules.attacks(
                    [ring.muster(shooter, shooting, formed=False)],
                    ring.muster(target, models, formed=False),
                    Situation(missile=True, distance=reach),
                    ring.volley_notes,
                )
            except LimitError:
                raise
            except InputError:
                continue  # Too near for the weapon, or a target that cannot be shot.
            ring.shot.add(shooter.name)
            loosed.append((reach, count))
            one, part = wounds_lost(volley), count % 1
            for _ in range(floor(count)):
                lost = np.convolve(lost, one)
            perhaps = one * part
            perhaps[0] += 1 - part
            lost = np.convolve(lost, perhaps)
        if len(lost) > wounds:
            lost = np.append(lost[:wounds], lost[wounds:].sum())
        return _Fire(tuple(loosed), lost)


class _Melee:
    """The fights of two units, whichever charges, from any strength up to theirs."""

    def __init__(self, ring: Ring, a: Duelist, b: Duelist, models: int) -> None:
        self.models = models
        units = ring.muster(a, a.models, formed=True), ring.muster(b, models, formed=True)
        self._prospects: dict[Side, Prospects] = {}
        for side in Side:
            melee = ring.rules.fight(*units, Situation(side, duel=True), ring.notes)
            self._prospects[side] = Prospects(melee, ring.pause, self._prospects.get(Side.A))
        if [track.side for track in melee.tracks] != list(Side):
            cause = f"{a.name} against {b.name} has more kinds of model than a duel can follow"
            raise too_big("", cause, "Price each kind as a unit of its own.")
        self._tracks = melee.tracks

    def start(self, models: int) -> tuple[int, int]:
        """The wounds of A, and of B with so many models."""
        own, theirs = self._tracks
        return own.start, theirs.start - (self.models - models) * theirs.pools[0].wounds

    def left(self, charger: Side, weakest: int, theirs: slice) -> Chances:
        """The prospects by each side's wounds: A's from `weakest` up, and B's among `theirs`."""
        prospects = self._prospects[charger]
        wanted = np.zeros(prospects.chain.shape, bool)
        wanted[weakest : self._tracks[0].start + 1, theirs] = True
        return prospects.at_the_start(wanted)
