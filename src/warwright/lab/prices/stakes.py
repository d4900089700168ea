"""The two armies of a trial: the same but for the stake, which is a unit or its price in peers."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import starmap
from math import floor
from random import Random
from typing import Any, NamedTuple

from warwright.combat.state import Side
from warwright.core.armies.audit import Force
from warwright.core.armies.lists import Army, Pick
from warwright.core.errors import too_big
from warwright.core.rules.book import Book
from warwright.core.units.designs import Unit
from warwright.lab.duels.duelists import Duelist
from warwright.library.forces import force_of
from warwright.library.games import duels_of
from warwright.library.resolve import Library

_STAKE = 1.5
"""Times the points of the guard. With less, it takes many more games to show a wrong price."""
_COPIES = 2, 5
"""The fewest and the most, of troops. A player with a lone unit holds it back."""
_LEADERS = 1, 2
_MOST_PEERS = 16


class Case(NamedTuple):
    """A price to try."""

    subject: Duelist
    """At its size, and with that price."""
    field: Sequence[Duelist]


def guard_of(game: str) -> Unit:
    return Library(game, (), ()).units([duels_of(game).guard])[0]


class Stakes:
    """Each army has a general and his guard, and then the stake."""

    def __init__(self, book: Book, case: Case, seed: int) -> None:
        self._book, self._case, self._seed = book, case, seed
        self._library = Library(book.game, (), ())
        guard = guard_of(book.game)
        self._guard = Pick(guard.name, guard.place, guard)
        self._faction = guard.design.faction
        subject = case.subject
        stake = _STAKE * float(self._force([self._guard]).total)
        fewest, most = _COPIES if subject.bearing.troops else _LEADERS
        self.copies = max(fewest, min(round(stake / subject.points), most))
        """Of the unit: as many as make over half of its army."""

    def forces(self, pair: int) -> dict[Side, Force[Any]]:
        """For one pair of games. Side A has the unit."""
        subject = self._case.subject
        stakes = [(subject, subject.models)] * self.copies, self.peers(pair)
        forces = [self._force([self._guard, *starmap(_pick, stake)]) for stake in stakes]
        return dict(zip(Side, forces, strict=True))

    def peers(self, pair: int) -> list[tuple[Duelist, int]]:
        """Units of near their usual sizes, and their models. On average they cost the stake."""
        subject = self._case.subject
        stake, peers = self.copies * subject.points, [self._peer(pair, 0)]
        while (usual := sum(peer.points for peer in peers)) < stake:
            another = self._peer(pair, len(peers))
            if usual + another.points / 2 > stake:
                break
            if len(peers) == _MOST_PEERS:
                cause = f"its price would buy more than {_MOST_PEERS} units of its opponents"
                raise too_big(subject.unit.place, cause, "Try fewer models, or dearer opponents.")
            peers.append(another)
        # A part of a model is a chance of a whole one, so rounding favours neither side.
        luck = Random(f"{self._seed}/{pair}/rounding")
        sized = [(peer, floor(peer.models * stake / usual + luck.random())) for peer in peers]
        return [(peer, models) for peer, models in sized if models]

    def _peer(self, pair: int, place: int) -> Duelist:
        """Each place in the stake goes through the whole field, in an order of its own."""
        field = self._case.field
        lap, step = divmod(pair, len(field))
        return Random(f"{self._seed}/{lap}/{place}").sample(field, len(field))[step]

    def _force(self, picks: Sequence[Pick]) -> Force[Any]:
        # Left to be inferred, the faction and its traits would change with the stake.
        place = self._case.subject.unit.place
        army = Army(self._book.game, "", place, tuple(picks), faction=self._faction)
        return force_of(army, self._book, self._library)


def _pick(who: Duelist, models: int) -> Pick:
    points = Fraction(round(100 * models * (who.price or 0)), 100)
    return Pick(who.name, who.unit.place, replace(who.unit, count=models), points=points)
