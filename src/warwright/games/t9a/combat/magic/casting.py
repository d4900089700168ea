"""The dice of The Ninth Age's magic: what a casting roll comes to, and when it is a miscast."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum
from functools import cache
from itertools import product
from typing import NamedTuple

from warwright.combat.morale import chance_of_reaching
from warwright.core.rules.effects import Effects
from warwright.dice.notation import Dice

CASTING_DICE = range(2, 6)
WITCHFIRE = ("shots have strength 3", "+2 AP", "counts as magical")
WITCHFIRE_HITS = 2
"""For each die of the miscast spell."""
SACRIFICE_GAINS = 6
"""The inches that a sacrifice adds to the range of an Occultism spell."""

_FLUX = {
    0: (4, 4, 4, 5, 5, 6, 6, 6),
    3500: (4, 5, 5, 5, 6, 6, 6, 7),
    7000: (5, 5, 6, 6, 7, 7, 8, 8),
}


class Miscast(Enum):
    """Each with the lowest modified total that brings it."""

    BACKLASH = -100
    WITCHFIRE = 10
    AMNESIA = 20
    BREACH = 25

    @property
    def outcome(self) -> str:
        return _OUTCOMES[self]


_OUTCOMES = {
    Miscast.BACKLASH: "the enemy gains two dice",
    Miscast.WITCHFIRE: "Witchfire strikes the caster's unit",
    Miscast.AMNESIA: "the caster loses the spell",
    Miscast.BREACH: "Witchfire strikes all near, and the caster dies",
}


def flux_deck(points: float) -> tuple[int, ...]:
    return _FLUX[max(least for least in _FLUX if points >= least)]


def magic_resistance(units: Iterable[Sequence[Effects]]) -> int:
    """The highest of a spell's targets, each of which is given as its members' effects."""

    def of_a_unit(members: Sequence[Effects]) -> int:
        own = ((m.highest("magic resistance") or 0) + m.total("more resistance") for m in members)
        return max(own, default=0) + sum(each.total("unit resistance") for each in members)

    return max(map(of_a_unit, units), default=0)


class Attempt(NamedTuple):
    """One try at casting a spell."""

    dice: int
    value: int
    modifier: int = 0
    bound: bool = False

    @property
    def sides(self) -> tuple[int, ...]:
        return (6, *[3 if self.bound else 6] * (self.dice - 1))

    def miscast(self, faces: Sequence[int]) -> Miscast | None:
        """What follows these faces, if they cast a spell that is not dispelled."""
        if self.bound or max(Counter(faces).values()) < min(self.dice, 3):
            return None
        total = sum(faces) + self.modifier
        return [result for result in Miscast if total >= result.value][-1]

    def fizzled(self, faces: Sequence[int]) -> int:
        """The dice that return to the pool if these faces fail."""
        return sum(face == 1 and sides == 6 for face, sides in zip(faces, self.sides, strict=True))


@cache
def _throws(sides: tuple[int, ...]) -> Mapping[tuple[int, ...], float]:
    rolls = Counter(tuple(sorted(f)) for f in product(*(range(1, n + 1) for n in sides)))
    return {faces: times / rolls.total() for faces, times in rolls.items()}


@cache
def chance_to_dispel(dice: int, total: int) -> float:
    return chance_of_reaching(Dice((6,) * dice), total) if dice else 0.0


@cache
def successes(attempt: Attempt, dispel_dice: int = 0) -> Mapping[Miscast | None, float]:
    """The chance that a spell is cast and not dispelled: with no miscast, and with each."""
    found: dict[Miscast | None, float] = dict.fromkeys((None, *Miscast), 0.0)
    for faces, chance in _throws(attempt.sides).items():
        if (total := sum(faces) + attempt.modifier) >= attempt.value:
            found[attempt.miscast(faces)] += chance * (1 - chance_to_dispel(dispel_dice, total))
    return found


def chance_to_stand(attempt: Attempt, dispel_dice: int = 0) -> float:
    return sum(successes(attempt, dispel_dice).values())
