"""An itemised price, added up in exact fractions and rounded once."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from math import floor
from typing import Literal

from warwright.core.errors import InputError
from warwright.core.fields import Fields
from warwright.core.rules.book import Book
from warwright.core.units.designs import Authority, Design
from warwright.core.units.lines import MOST_MODELS

MOST_POINTS = 1_000_000


@dataclass(frozen=True, slots=True)
class Item:
    """One line of a price: paid by each model, or once by the unit."""

    label: str
    points: float
    authority: Authority
    per: Literal["model", "unit"]


@dataclass(frozen=True, slots=True)
class Problem:
    """A rule that a design breaks."""

    rule: str
    message: str


@dataclass(frozen=True, slots=True)
class Price:
    """What one unit costs, and whether it is legal."""

    name: str
    models: int
    legal: bool | None
    """None if it breaks no rule, but has something that no rule prices."""
    problems: tuple[Problem, ...]
    per_model: float
    """What a model pays. Where the unit is priced as a whole, its total over its models."""
    unrounded: float
    total: float
    items: tuple[Item, ...]
    unpriced: tuple[str, ...]
    details: Mapping[str, str | float] = field(hash=False)
    """What else the game works out, such as Rarity."""


class Bill:
    """Collects the lines of a price and the unit's problems. `close` gives the `Price`."""

    def __init__(self, name: str, models: int) -> None:
        self.name = name
        self.models = models
        self.details: dict[str, str | float] = {}
        self._items: list[tuple[str, Fraction, Authority, Literal["model", "unit"]]] = []
        self._problems: dict[Problem, None] = {}
        self._unpriced: dict[str, None] = {}

    def each(self, label: str, points: Fraction | int, authority: Authority) -> None:
        """A line that every model pays."""
        self._items.append((label, Fraction(points), authority, "model"))

    def once(self, label: str, points: Fraction | int, authority: Authority) -> None:
        """A line that the unit pays once."""
        self._items.append((label, Fraction(points), authority, "unit"))

    def problem(self, rule: str, message: str) -> None:
        """Note a broken rule and carry on, so that the user hears of them all at once."""
        self._problems[Problem(rule, message)] = None

    def unpriced(self, labels: Iterable[str]) -> None:
        self._unpriced.update(dict.fromkeys(labels))

    def subtotal(self, per: str = "model") -> Fraction:
        return sum((points for _, points, _, paid in self._items if paid == per), Fraction())

    def fix(self, points: Fraction, written: int, authority: Authority) -> None:
        """Replace the lines so far with a stated price for `written` models, pro rata."""
        self._items.clear()
        if written == self.models:
            self.once("Stated price", points, authority)
        else:
            label = f"Stated price of {tidy(points):g} for {written}, pro rata"
            self.once(label, points * self.models / written, "house")

    def close(self, *, by_the_model: bool) -> Price:
        """The price. `by_the_model` rounds what a model pays; otherwise the total is rounded."""
        each, once = self.subtotal("model"), self.subtotal("unit")
        if by_the_model and (each or not once):
            per_model = Fraction(round_half_up(each))
            total = per_model * self.models + round_half_up(once)
        else:
            total = Fraction(round_half_up(each * self.models + once))
            per_model, each = total / self.models, each + once / self.models
        if total < 0 and not self._problems:
            self.problem("price-below-zero", f"{self.name} would cost less than nothing.")
        return Price(
            name=self.name,
            models=self.models,
            legal=False if self._problems else None if self._unpriced else True,
            problems=tuple(self._problems),
            per_model=tidy(per_model),
            unrounded=tidy(each),
            total=tidy(total),
            items=tuple(Item(label, tidy(n), who, per) for label, n, who, per in self._items),
            unpriced=tuple(self._unpriced),
            details=dict(self.details),
        )


def round_half_up(points: Fraction) -> int:
    return floor(points + Fraction(1, 2))


def tidy(points: Fraction) -> float:
    """A whole price as an int, so that it prints without a decimal point."""
    return points.numerator if points.denominator == 1 else float(points)


def stated_points(fields: Fields) -> Fraction | None:
    """The key `points`: the price of the unit as written."""
    return fields.number("points|pts|cost", 0, MOST_POINTS, None)


def stated_sizes(fields: Fields) -> tuple[int, int]:
    """The keys `min_models` and `max_models`."""
    return (
        fields.whole("min_models", 1, MOST_MODELS, 1),
        fields.whole("max_models", 1, MOST_MODELS, MOST_MODELS),
    )


class NoPriceError(InputError):
    """A design has no `points`, in a game that has no formula."""

    def __init__(self, design: Design, book: Book) -> None:
        cause = f"{design.name} has no price, and {book.title} has no formula to give it one"
        super().__init__(f"{design.place}: {cause}. Give its design `points`, such as 100.")
