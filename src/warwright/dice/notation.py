"""Dice as players write them: 3, D6, 2D6+1, 2D6-D3."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import product
from math import prod

MOST_DICE = 50
MOST_SIDES = 20

_TERM = re.compile(r"([+-]?)(?:(\d{0,4})d(\d{1,4})|(\d{1,4}))")


@dataclass(frozen=True, slots=True)
class Dice:
    """Some dice and a constant, added up. A total is never below 0."""

    sides: tuple[int, ...] = ()
    """One entry a die; a negative one is subtracted."""
    plus: int = 0
    spare: int = 0
    """Extra dice: above 0 as many of the lowest are dropped, below 0 of the highest."""
    _chances: dict[int, float] = field(init=False, default_factory=dict, compare=False, repr=False)

    @staticmethod
    @lru_cache(maxsize=1024)
    def parse(text: str) -> Dice:
        """Read dice notation, or raise ValueError with the reason."""
        squeezed = re.sub(r"\s*([+-])\s*", r"\1", text.strip().lower())
        terms = list(_TERM.finditer(squeezed))
        whole = "".join(term[0] for term in terms) == squeezed
        if not terms or not whole or not all(term[1] for term in terms[1:]):
            raise ValueError("is not a number or dice such as 2, D3 or 2D6+1")
        sides: list[int] = []
        plus = 0
        for sign, count, faces, constant in (term.groups() for term in terms):
            direction = -1 if sign == "-" else 1
            if constant:
                plus += direction * int(constant)
            elif 2 <= int(faces) <= MOST_SIDES:
                sides += [direction * int(faces)] * int(count or 1)
            else:
                raise ValueError(f"has a die of {faces} sides, and a die has 2 to {MOST_SIDES}")
        if len(sides) > MOST_DICE:
            raise ValueError(f"is past the limit of {MOST_DICE} dice in one value")
        return Dice(tuple(sides), plus)

    def __add__(self, other: Dice | int) -> Dice:
        if isinstance(other, int):
            return Dice(self.sides, self.plus + other, self.spare)
        return Dice(self.sides + other.sides, self.plus + other.plus, self.spare + other.spare)

    def __str__(self) -> str:
        terms = [
            f"{'-' if faces < 0 else '+'}{count if count > 1 else ''}D{abs(faces)}"
            for faces, count in Counter(self.sides).items()
        ]
        if self.plus or not terms:
            terms.append(f"{self.plus:+}")
        return "".join(terms).removeprefix("+")

    def with_spare(self, extra: int) -> Dice:
        """Roll `extra` more dice and keep the highest; a negative number keeps the lowest."""
        return replace(self, spare=self.spare + extra)

    @property
    def thrown(self) -> tuple[int, ...]:
        """The dice that leave the hand, spares included."""
        return self.sides + self.sides[:1] * abs(self.spare)

    def total(self, faces: tuple[int, ...] | list[int]) -> int:
        """What one throw comes to. Subtracted dice show negative faces."""
        if self.spare:
            faces = sorted(faces, reverse=self.spare > 0)[: len(self.sides)]
        return max(0, sum(faces) + self.plus)

    @property
    def chances(self) -> dict[int, float]:
        """The chance of each possible total, lowest total first. Do not change it."""
        if not self._chances:
            plain_die = len(self.sides) == 1 and self.sides[0] > 0 <= self.plus and not self.spare
            self._chances.update(_one_die(self) if plain_die else _chances(self))
        return self._chances

    @property
    def mean(self) -> float:
        if not self.sides:
            return float(max(0, self.plus))
        return sum(total * chance for total, chance in self.chances.items())


def _one_die(dice: Dice) -> dict[int, float]:
    return dict.fromkeys(range(dice.plus + 1, dice.plus + dice.sides[0] + 1), 1 / dice.sides[0])


@lru_cache(maxsize=1024)
def _chances(dice: Dice) -> dict[int, float]:
    faces = [range(1, n + 1) if n > 0 else range(n, 0) for n in dice.thrown]
    if dice.spare:
        ways = Counter(dice.total(throw) for throw in product(*faces))
    else:
        sums = Counter({dice.plus: 1})
        for die in faces:
            before, sums = sums, Counter()
            for (subtotal, count), face in product(before.items(), die):
                sums[subtotal + face] += count
        ways = Counter()
        for subtotal, count in sums.items():
            ways[max(0, subtotal)] += count
    throws = prod(len(die) for die in faces)
    return {total: ways[total] / throws for total in sorted(ways)}


ZERO = Dice()
ONE = Dice(plus=1)
D3 = Dice((3,))
D6 = Dice((6,))
TWO_D6 = Dice((6, 6))
