"""Two armies that test a price: one has copies of a unit, and the other equal points of peers."""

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
from warwright.library.armies.forces import force_of
from warwright.library.games import duels_of
from warwright.library.library import Library

_TESTED_POINTS = 1.5
"""The copies cost this many times the rest of the army. With less, it takes many more games."""
_TROOP_COPIES, _OTHER_COPIES = (2, 5), (1, 2)
"""The fewest and the most. Troops need two, as the computer holds a lone unit back."""
_MOST_PEERS = 16


class PriceToCheck(NamedTuple):
    subject: Duelist
    """The unit, at its size and with the price that is to be checked."""
    field: Sequence[Duelist]


def escorted_general(game: str) -> Unit:
    return Library(game, (), ()).units([duels_of(game).guard])[0]


class MirrorArmies:
    """Both armies also have the same general, in the same unit of troops."""

    def __init__(self, book: Book, case: PriceToCheck, seed: int) -> None:
        self._book, self._case, self._seed = book, case, seed
        self._library = Library(book.game, (), ())
        general = escorted_general(book.game)
        self._general = Pick(general.name, general.place, general)
        self._faction = general.design.faction
        subject = case.subject
        budget = _TESTED_POINTS * float(self._force([self._general]).total)
        fewest, most = _TROOP_COPIES if subject.bearing.troops else _OTHER_COPIES
        self.copies = max(fewest, min(round(budget / subject.points), most))
        """The number of copies of the unit."""

    def forces(self, pair: int) -> dict[Side, Force[Any]]:
        """For one pair of games. Side A has the unit."""
        subject = self._case.subject
        armies = [(subject, subject.models)] * self.copies, self.peers(pair)
        forces = [self._force([self._general, *starmap(_pick, units)]) for units in armies]
        return dict(zip(Side, forces, strict=True))

    def peers(self, pair: int) -> list[tuple[Duelist, int]]:
        """Peers and their sizes, which are near the usual. On average they cost the same."""
        subject = self._case.subject
        budget, peers = self.copies * subject.points, [self._peer(pair, 0)]
        while (usual := sum(peer.points for peer in peers)) < budget:
            another = self._peer(pair, len(peers))
            if usual + another.points / 2 > budget:
                break
            if len(peers) == _MOST_PEERS:
                cause = f"its price would buy more than {_MOST_PEERS} units of its opponents"
                raise too_big(subject.unit.place, cause, "Try fewer models, or dearer opponents.")
            peers.append(another)
        # A part of a model is a chance of a whole one, so rounding favours neither side.
        luck = Random(f"{self._seed}/{pair}/rounding")
        sized = [(peer, floor(peer.models * budget / usual + luck.random())) for peer in peers]
        return [(peer, models) for peer, models in sized if models]

    def _peer(self, pair: int, place: int) -> Duelist:
        """Each place in the army cycles through the whole field, in an order of its own."""
        field = self._case.field
        lap, step = divmod(pair, len(field))
        return Random(f"{self._seed}/{lap}/{place}").sample(field, len(field))[step]

    def _force(self, picks: Sequence[Pick]) -> Force[Any]:
        # Left to be inferred, the faction and its traits would change with the units.
        place = self._case.subject.unit.place
        army = Army(self._book.game, "", place, tuple(picks), faction=self._faction)
        return force_of(army, self._book, self._library)


def _pick(who: Duelist, models: int) -> Pick:
    points = Fraction(round(100 * models * (who.price or 0)), 100)
    return Pick(who.name, who.unit.place, replace(who.unit, count=models), points=points)
