"""Checking an army: every problem at once, each saying how far off the list is."""

from __future__ import annotations

from collections.abc import Container
from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from typing import Generic, NamedTuple, TypeVar

from warwright.core.armies.lists import Pick
from warwright.core.fields import Record
from warwright.core.names import counted
from warwright.core.pricing.prices import Price, Problem, tidy

U = TypeVar("U")


@dataclass(frozen=True, slots=True, eq=False)
class PricedEntry(Generic[U]):
    """One entry of an army, read and priced. A character in `with (...)` is an entry of its own."""

    pick: Pick
    unit: U | None
    """None for a placeholder, whose `pick.why` says so, and for an entry that is no unit."""
    points: Fraction
    """Its whole price, with options: the list's if it states one, or else Warwright's."""
    price: Price | None
    """Warwright's own price, with the unit's own problems, which are already reported."""
    joins: int | None = None
    """The index of the entry that it has joined."""

    @property
    def name(self) -> str:
        return self.pick.name

    @property
    def is_repriced(self) -> bool:
        """Whether its list states another price than its profile gives."""
        return self.price is not None and "library_price" in self.price.details


@dataclass(frozen=True, slots=True)
class Force(Generic[U]):
    """An army with every entry read and priced, which is what a game checks and plays."""

    entries: tuple[PricedEntry[U], ...]
    faction: str
    limit: int | None
    choices: Record
    place: str
    unread: tuple[str, ...] = ()
    """Army-wide lines of its list that were not understood, such as an unknown grand strategy."""

    @property
    def total(self) -> Fraction:
        return sum((entry.points for entry in self.entries), Fraction())


@dataclass(frozen=True, slots=True)
class Share:
    """One allowance of an army list, and how much of it is used."""

    label: str
    amount: float
    least: float | None
    most: float | None
    counts: str
    """What is counted, in the singular: point, unit."""


class Allowance(NamedTuple):
    """One call of `Audit.allow`, shown or not. The optimiser learns a game's limits from these."""

    rule: str
    label: str
    amount: Fraction | int
    least: Fraction | int | None
    most: Fraction | int | None
    counts: str
    because: str
    unsure: Fraction | int


class Audit:
    """Collects the problems, limits and assumptions that a game finds in checking an army."""

    def __init__(self) -> None:
        self.problems: dict[Problem, None] = {}
        self.unchecked: dict[str, None] = {}
        self.assumptions: dict[str, None] = {}
        self.shares: list[Share] = []
        self.allowances: list[Allowance] = []
        self.battle_size: int | None = None
        """The list's points limit, stated or assumed, in a game whose table depends on it."""

    def problem(self, rule: str, message: str) -> None:
        self.problems[Problem(rule, message)] = None

    def cannot_check(self, sentence: str) -> None:
        """Name something that went unchecked, so that the list is not called legal."""
        self.unchecked[sentence] = None

    def excuse(self, why: str, rules: Container[str] | None = None) -> None:
        """Turn the problems found so far with these rules, or with any, into things unchecked.

        A total over the limit is never excused: the list itself states both figures.
        """
        totals = (each for each in self.allowances if each.label == "Total")
        over = {each.rule for each in totals if each.most is not None and each.amount > each.most}
        for problem in list(self.problems):
            if problem.rule not in over and (rules is None or problem.rule in rules):
                del self.problems[problem]
                self.cannot_check(f"{problem.message} {why}")

    def assume(self, name: str, sentence: str) -> None:
        self.assumptions[f"{name}: {sentence}"] = None

    def total(self, force: Force[U], step: int) -> int:
        """Check the total against the limit, and return that. With none, round up to a `step`."""
        limit = force.limit or max(1, ceil(force.total / step)) * step
        if force.limit is None:
            why = f"the total rounded up to a multiple of {step}, as the list names none"
            self.assume("limit", f"{limit:,} points, {why}")
        self.allow("points-limit", "Total", force.total, most=limit)
        return limit

    def allow(
        self,
        rule: str,
        label: str,
        amount: Fraction | int,
        *,
        least: Fraction | int | None = None,
        most: Fraction | int | None = None,
        counts: str = "point",
        because: str = "",
        unsure: Fraction | int = 0,
        shown: bool = True,
    ) -> None:
        """Check that an amount is between its limits.

        `because` explains the limit, as "40% of the 2,000-point limit". `unsure` is how much more
        might belong to the amount, in entries whose category is not known. An allowance that is
        not `shown` is listed only if it is broken.
        """
        self.allowances.append(Allowance(rule, label, amount, least, most, counts, because, unsure))
        if shown:
            low, high = (None if n is None else tidy(Fraction(n)) for n in (least, most))
            self.shares.append(Share(label, tidy(Fraction(amount)), low, high, counts))
        has = f"{label}: {_amount(amount, counts)}"
        reason = f" ({because})" if because else ""
        if most is not None and amount > most:
            over = f"{_figure(amount - most)} over the most allowed, {_figure(most)}"
            self.problem(rule, f"{has}, which is {over}{reason}.")
        elif least is not None and amount + unsure < least:
            short = f"{_figure(least - amount)} short of the least allowed, {_figure(least)}"
            self.problem(rule, f"{has}, which is {short}{reason}.")
        elif (least is not None and amount < least) or (
            most is not None and amount + unsure > most
        ):
            self.cannot_check(f"{has}, and up to {_figure(unsure)} more of unknown category.")


def _figure(amount: Fraction | int) -> str:
    return f"{float(amount):,.2f}".rstrip("0").rstrip(".")


def _amount(amount: Fraction | int, counts: str) -> str:
    return counted(1, counts) if amount == 1 else f"{_figure(amount)} {counts}s"
