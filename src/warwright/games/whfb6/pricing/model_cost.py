"""The price of one model as it is added up, with its Rarity and the rules that it breaks."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

from warwright.core.pricing.prices import Bill
from warwright.core.rules.book import Book
from warwright.core.units.designs import Authority


class PriceLine(NamedTuple):
    label: str
    points: Fraction
    authority: Authority


class ModelCost:
    """Kept apart from the `Bill`, since heroes and herds pay a multiple of what it comes to."""

    def __init__(self, bill: Bill, book: Book) -> None:
        self.bill = bill
        self.book = book
        self.lines: list[PriceLine] = []
        self.rarity = 0

    @property
    def points(self) -> Fraction:
        return sum((line.points for line in self.lines), Fraction())

    def add(self, label: str, *path: str, times: Fraction | int = 1) -> None:
        """A line for the entry at a path through the price tables, unless it is free."""
        self.write(label, (self.book.figure(*path) or 0) * times, self.book.authority(*path))

    def write(self, label: str, points: Fraction | int, authority: Authority) -> None:
        if points:
            self.lines.append(PriceLine(label, Fraction(points), authority))

    def forbid(self, broken: object, rule: str, message: str) -> None:
        """Note a problem if `broken`. One of our own rules is marked as such."""
        if broken:
            ours = self.book.rules[rule].authority == "house"
            self.bill.problem(rule, f"{message} (house rule)." if ours else f"{message}.")
