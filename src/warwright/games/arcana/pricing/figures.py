"""Numbers that explain how they were calculated, and the price tables that they come from."""

from __future__ import annotations

from fractions import Fraction
from math import prod
from typing import NamedTuple

from warwright.core.pricing.prices import Bill
from warwright.core.rules.book import Book
from warwright.core.units.designs import AUTHORITIES, Authority


class Figure(NamedTuple):
    value: Fraction
    explanation: str
    authority: Authority = "published"
    """The authority of the least certain number or ruling that went into it."""

    def named(self, name: str) -> Figure:
        """The same value, explained by a name in place of its calculation."""
        return self._replace(explanation=f"{format_number(self.value)} {name}")


def format_number(value: Fraction | int) -> str:
    return f"{float(value):.4f}".rstrip("0").rstrip(".")


def plain_figure(value: Fraction | int, name: str = "") -> Figure:
    """A number from the profile or the formula, and not from a table."""
    return Figure(Fraction(value), f"{format_number(value)} {name}".strip())


def added(*figures: Figure) -> Figure:
    explanation = " + ".join(figure.explanation for figure in figures).replace("+ -", "- ")
    value = sum((figure.value for figure in figures), Fraction())
    return Figure(
        value, f"({explanation})" if len(figures) > 1 else explanation, _least_sure(*figures)
    )


def multiplied(first: Figure, *factors: Figure) -> Figure:
    """Factors of 1 are left out of the explanation."""
    explanation = " x ".join(
        [first.explanation, *(each.explanation for each in factors if each.value != 1)]
    )
    value = prod((each.value for each in factors), start=first.value)
    return Figure(value, explanation, _least_sure(first, *factors))


def _least_sure(*figures: Figure) -> Authority:
    return max((f.authority for f in figures), key=AUTHORITIES.index, default="published")


class PriceTables:
    """The price tables. Asking for a row that they lack puts a problem on the bill."""

    def __init__(self, book: Book, bill: Bill) -> None:
        self.book = book
        self.bill = bill

    def figure(self, table: str, key: str, name: str | None = None) -> Figure:
        value = self.book.figure(table, key)
        assert value is not None, (table, key)
        explanation = f"{format_number(value)} {key.replace('_', ' ') if name is None else name}"
        return Figure(value, explanation.strip(), self.book.authority(table, key))

    def rows(self, table: str) -> list[int]:
        return sorted(int(key) for key in self.book.tables[table] if key.isdigit())

    def row(self, table: str, number: Fraction | int, name: str, rule: str = "") -> Figure:
        """A numbered row, or else the nearest one, so that the rest can still be priced."""
        if str(number) in self.book.tables[table]:
            return self.figure(table, str(number), f"for {name} {number}")
        rows = self.rows(table)
        nearest = min(reversed(rows), key=lambda row: abs(Fraction(number) - row))
        figure = self.figure(table, str(nearest), f"for {name} {nearest}")
        self.bill.problem(
            rule or "table-limits",
            f"{name[0].upper()}{name[1:]} {format_number(number)} has no price: the table has "
            f"whole numbers from {rows[0]} to {rows[-1]}. It is charged as {nearest}.",
        )
        return figure._replace(authority="house")

    def under_ruling(self, ruling: str, figure: Figure) -> Figure:
        """A figure that depends on a ruling has no more authority than that ruling."""
        ruled = figure._replace(authority=self.book.rules[ruling].authority)
        return figure._replace(authority=_least_sure(figure, ruled))
