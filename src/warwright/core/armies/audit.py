"""Checking an army: every problem at once, each saying how far off the list is."""

from __future__ import annotations

from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from typing import Generic, NamedTuple, TypeVar

from warwright.core.armies.lists import Pick
from warwright.core.fields import Record
from warwright.core.names import counted, fold
from warwright.core.pricing.prices import Price, Problem, tidy

U = TypeVar("U")

CATALOGUE_RULE = "catalogue-limit"
"""The `rule` of a problem that only the army's catalogue finds."""


class BattalionPlace(NamedTuple):
    """One kind of member of a battalion, and how many of them each such battalion has."""

    name: str
    least: int
    most: int | None
    fits: bool
    """Whether the unit can take this place."""


class CatalogueFacts(NamedTuple):
    """What a catalogue says of one entry, with the whole army selected in it."""

    categories: tuple[str, ...]
    """The primary one first."""
    of_options: tuple[str, ...]
    """The categories of all that it has taken, as a mount may use up a Rare choice."""
    force: str
    """The kind of force that it is in, such as Allies, unless that is the main one."""
    places: tuple[BattalionPlace, ...] | None
    """Those of its battalion. None if its list selects one, which the catalogue then checks."""
    offers: Callable[[str], bool]
    """Whether it has, or may take, an option of a name."""

    def has(self, category: str) -> bool:
        return fold(category) in map(fold, (*self.categories, *self.of_options))

    def __reduce__(self) -> tuple[type[None], tuple[()]]:
        """A worker process gets None, as `offers` holds XML. An army is checked before that."""
        return type(None), ()


class CatalogueLimit(NamedTuple):
    """A catalogue's limit on one thing, and how much of it an army has."""

    label: str
    amount: Fraction | int | None
    """None if no limit is in force, so that it was not counted."""
    bounds: Mapping[str, Fraction | int | None]
    """Under "least" and "most", if the catalogue has them. None is one that it has lifted."""
    counts: str
    because: str = ""
    doubt: str = ""
    """Why the army may not be at fault, if it breaks the limit."""

    @property
    def is_broken(self) -> bool:
        least, most = self.bounds.get("least"), self.bounds.get("most")
        amount = self.amount or 0
        return (least is not None and amount < least) or (most is not None and amount > most)

    def as_kept(self) -> CatalogueLimit:
        """Without a bound that is broken. Those are reported only as the list's own faults."""
        return self._replace(bounds=dict.fromkeys(self.bounds)) if self.is_broken else self

    def joined(self, other: CatalogueLimit) -> CatalogueLimit:
        """Two limits on one thing as one. If they count differently, the one that bites is kept."""
        if None not in (self.amount, other.amount) and self.amount != other.amount:
            return max(self, other, key=lambda each: (each.is_broken, any(each.bounds.values())))
        bounds = {**self.bounds, **other.bounds}
        for side, tightest in (("least", max), ("most", min)):
            given = [n for each in (self, other) if (n := each.bounds.get(side)) is not None]
            if given:
                bounds[side] = tightest(given)
        main = other if other.is_broken or self.amount is None else self
        return main._replace(bounds=bounds)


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
    facts: CatalogueFacts | None = None
    """Only for an entry that is of its catalogue's revision, once that has been run."""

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
    catalogue: str = ""
    """The catalogue whose limits hold, if every entry has its `facts`."""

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
        self._catalogue_limits: dict[tuple[str, bool], CatalogueLimit] = {}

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

    def add_catalogue_limit(self, limit: CatalogueLimit, usual_label: str = "", *_: str) -> None:
        """It takes the place of any allowance of its label, so no fault is reported twice."""
        key = fold(usual_label or limit.label), limit.counts == "point"
        known = self._catalogue_limits.get(key)
        self._catalogue_limits[key] = known.joined(limit) if known else limit

    def check_catalogue_limits(self) -> None:
        """Check those that the game has no allowance for. Only a share of points is shown."""
        for (_, is_points), limit in self._catalogue_limits.items():
            is_shown = is_points and any(limit.bounds.values())
            if limit.is_broken or is_shown:
                self._allow_as(limit, CATALOGUE_RULE, limit.label, limit.counts, shown=is_shown)
        self._catalogue_limits.clear()

    def _allow_as(
        self, limit: CatalogueLimit, rule: str, label: str, counts: str, *, shown: bool
    ) -> None:
        least, most = limit.bounds.get("least") or None, limit.bounds.get("most")
        amount = limit.amount or 0
        self._record(Allowance(rule, label, amount, least, most, counts, limit.because, 0), shown)
        if limit.is_broken:
            message = off_limits(label, amount, least, most, counts, limit.because)
            if limit.doubt:
                self.cannot_check(f"{message} {limit.doubt}")
            else:
                self.problem(rule, message)

    def _record(self, allowance: Allowance, shown: bool) -> None:
        self.allowances.append(allowance)
        if shown:
            _, label, amount, least, most, counts, *_ = allowance
            low, high = (None if n is None else tidy(Fraction(n)) for n in (least, most))
            self.shares.append(Share(label, tidy(Fraction(amount)), low, high, counts))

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
        if own := self._catalogue_limits.pop((fold(label), counts == "point"), None):
            # The game's own bound is for its own count, and fills in only where the two agree.
            usual = {"least": least, "most": most} if own.amount in (None, amount) else {}
            bounds = {**usual, **own.bounds}
            is_same = (bounds.get("least"), bounds.get("most")) == (least, most)
            own = own._replace(
                amount=amount if own.amount is None else own.amount,
                bounds=bounds,
                because=because if is_same and because else own.because,
            )
            self._allow_as(own, rule, label, counts, shown=shown)
            return
        self._record(Allowance(rule, label, amount, least, most, counts, because, unsure), shown)
        if (most is not None and amount > most) or (least is not None and amount + unsure < least):
            self.problem(rule, off_limits(label, amount, least, most, counts, because))
        elif (least is not None and amount < least) or (
            most is not None and amount + unsure > most
        ):
            has = f"{label}: {_amount(amount, counts)}"
            self.cannot_check(f"{has}, and up to {_figure(unsure)} more of unknown category.")


def off_limits(
    label: str,
    amount: Fraction | int | None,
    least: Fraction | int | None,
    most: Fraction | int | None,
    counts: str,
    because: str,
) -> str:
    """A sentence on an amount that is outside its limits, which says by how much."""
    amount = amount or 0
    if most is not None and amount > most:
        off = f"{_figure(amount - most)} over the most allowed, {_figure(most)}"
    else:
        off = f"{_figure((least or 0) - amount)} short of the least allowed, {_figure(least or 0)}"
    reason = f" ({because})" if because else ""
    return f"{label}: {_amount(amount, counts)}, which is {off}{reason}."


def _figure(amount: Fraction | int) -> str:
    return f"{float(amount):,.2f}".rstrip("0").rstrip(".")


def _amount(amount: Fraction | int, counts: str) -> str:
    return counted(1, counts) if amount == 1 else f"{_figure(amount)} {counts}s"
