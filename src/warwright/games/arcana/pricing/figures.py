"""Sums that show their working, and the price tables that feed them."""

from __future__ import annotations

from fractions import Fraction
from math import prod
from typing import NamedTuple

from warwright.core.pricing.prices import Bill
from warwright.core.rules.book import Book
from warwright.core.units.designs import AUTHORITIES, Authority


class Figure(NamedTuple):
    value: Fraction
    working: str
    authority: Authority = "published"
    """That of the least sure number or reading in it."""

    def called(self, name: str) -> Figure:
        """The same figure with its working folded away."""
        return self._replace(working=f"{shown(self.value)} {name}")


def shown(value: Fraction | int) -> str:
    return f"{float(value):.4f}".rstrip("0").rstrip(".")


def counting(value: Fraction | int, name: str = "") -> Figure:
    """A number from the profile or the formula, and not from a table."""
    return Figure(Fraction(value), f"{shown(value)} {name}".strip())


def added(*figures: Figure) -> Figure:
    working = " + ".join(figure.working for figure in figures).replace("+ -", "- ")
    value = sum((figure.value for figure in figures), Fraction())
    return Figure(value, f"({working})" if len(figures) > 1 else working, _least_sure(*figures))


def multiplied(first: Figure, *factors: Figure) -> Figure:
    """Factors of 1 are left out of the working."""
    working = " x ".join([first.working, *(each.working for each in factors if each.value != 1)])
    value = prod((each.value for each in factors), start=first.value)
    return Figure(value, working, _least_sure(first, *factors))


def _least_sure(*figures: Figure) -> Authority:
    return max((f.authority for f in figures), key=AUTHORITIES.index, default="published")


class Tables:
    """The price tables. Asking for a row that they lack puts a problem on the bill."""

    def __init__(self, book: Book, bill: Bill) -> None:
        self.book = book
        self.bill = bill

    def figure(self, table: str, key: str, name: str | None = None) -> Figure:
        value = self.book.figure(table, key)
        assert value is not None, (table, key)
        working = f"{shown(value)} {key.replace('_', ' ') if name is None else name}"
        return Figure(value, working.strip(), self.book.authority(table, key))

    def rows(self, table: str) -> list[int]:
        return sorted(int(key) for key in self.book.tables[table] if key.isdigit())

    def row(self, table: str, number: Fraction | int, name: str, rule: str = "") -> Figure:
        """A numbered row. Failing that the nearest stands in, so that the rest can be priced."""
        if str(number) in self.book.tables[table]:
            return self.figure(table, str(number), f"for {name} {number}")
        rows = self.rows(table)
        nearest = min(reversed(rows), key=lambda row: abs(Fraction(number) - row))
        figure = self.figure(table, str(nearest), f"for {name} {nearest}")
        self.bill.problem(
            rule or "table-limits",
            f"{name[0].upper()}{name[1:]} {shown(number)} has no price: the table has whole "
            f"numbers from {rows[0]} to {rows[-1]}. It is charged as {nearest}.",
        )
        return figure._replace(authority="house")

    def ruled(self, ruling: str, figure: Figure) -> Figure:
        """A figure that leans on a ruling is no surer than that ruling."""
        ruled = figure._replace(authority=self.book.rules[ruling].authority)
        return figure._replace(authority=_least_sure(figure, ruled))
