"""Exact duels from a distance, between one unit and any number of another's models.

A duel's result is a trade, from -1 to 1: the share of the enemy that a unit can expect to remove,
less the share of itself that it can expect to lose. A unit that breaks is lost whole.
"""

from __future__ import annotations

from dataclasses import replace
from math import ceil, floor
from typing import Any

import numpy as np

from warwright.combat.exact.chain import dice_limit
from warwright.combat.exact.prospects import Prospects
from warwright.combat.exact.volley import wounds_lost
from warwright.combat.situation import Situation
from warwright.combat.state import Side
from warwright.core.book import Book
from warwright.core.errors import InputError, LimitError, too_big
from warwright.core.notes import Notes
from warwright.dice.distribution import Chances
from warwright.lab.approach import DISTANCE, first_to_charge, settled, volleys
from warwright.lab.duelists import Duelist
from warwright.library.games import duels_of, rules_of

PAUSE = 0.1
"""The chance after each round of melee that the battle is over."""
MADE_UP = 2
MOST_MODELS = 120
"""Models past these wait in reserve: they count in a unit's size, and never fight."""

_ROUNDING = 1e-9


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
            options = (*who.unit.options, *(who.bearing.formation if formed and models > 1 else ()))
            unit = replace(who.unit, count=models, options=options)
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
        trade = self._series[side, models].trade(prices[side] * models / prices[other])
        return trade if side is Side.A else -trade


class _Series:
    """A at its own size, against B at any."""

    def __init__(self, ring: Ring, a: Duelist, b: Duelist, headroom: float) -> None:
        self._ring, self._a, self._b = ring, a, b
        self._headroom = headroom
        self._melees: list[_Melee] = []
        self._kept: dict[int, float] = {}

    def trade(self, models: float) -> float:
        """Between whole numbers of models it is interpolated."""
        most = max(MOST_MODELS, 2 * self._b.models)
        if models > most:
            return self._whole(most, most, reserves=models / most)
        low, high = max(1, floor(models + _ROUNDING)), ceil(models - _ROUNDING)
        larger = self._whole(high, low)
        return larger + (high - models) * (self._whole(low, low) - larger) if low < high else larger

    def _whole(self, models: int, down_to: int, reserves: float = 1.0) -> float:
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

    def _fought(self, melee: _Melee, models: int, down_to: int, reserves: float) -> float:
        a, b = self._a, self._b
        own, theirs = melee.start(models)
        lowest = melee.start(max(1, min(down_to, floor(models / self._headroom**2))))[1]
        sizes = slice(lowest, None)

        def traded(left: Chances) -> float:
            return float((1 - left[1] / theirs) / reserves - (1 - left[0] / own))

        at_b = self._losses(a, a.models, b, models, theirs)
        at_a = self._losses(b, models, a, a.models, own)
        a_charges = melee.left(Side.A, own - len(at_a) + 1, sizes)
        b_charges = melee.left(Side.B, own, slice(0, None) if len(at_b) > 1 else sizes)
        first = first_to_charge(a.bearing, b.bearing)
        closing = first * a_charges[own, theirs] + (1 - first) * b_charges[own, theirs]
        a_stands = at_b @ b_charges[own, theirs::-1][: len(at_b)]
        b_stands = at_a @ a_charges[own::-1, theirs][: len(at_a)]
        return settled(
            traded(closing),
            traded(a_stands) if a.bearing.ranges else None,
            traded(b_stands) if b.bearing.ranges else None,
        )

    def _losses(
        self, shooter: Duelist, shooting: int, target: Duelist, models: int, wounds: int
    ) -> Chances:
        """The chance of each number of wounds that a unit loses as it closes on a shooter."""
        ring, lost = self._ring, np.ones(1)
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
            one, part = wounds_lost(volley), count % 1
            for _ in range(floor(count)):
                lost = np.convolve(lost, one)
            perhaps = one * part
            perhaps[0] += 1 - part
            lost = np.convolve(lost, perhaps)
        if len(lost) > wounds:
            lost = np.append(lost[:wounds], lost[wounds:].sum())
        return lost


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
