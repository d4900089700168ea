"""The duel behind one figure of `matrix` or `balance`, for the workbench's Lab."""

from __future__ import annotations

from collections.abc import Sequence

from warwright.api.lab.balance import balance_survey
from warwright.api.lab.collections import Collection
from warwright.api.lab.matrix import matrix_survey
from warwright.combat.state import Side
from warwright.core.errors import quoted, refuse
from warwright.lab.duels.duelists import Duelist, labels
from warwright.lab.duels.exact import Course, Duel, Ring, mean_trade
from warwright.lab.duels.records import Records, not_about, record_of
from warwright.lab.prices.fair_prices import fair_price
from warwright.library.house import House
from warwright.library.resolve import Library
from warwright.library.shelf import Paths
from warwright.results.duel import DuelCourse, DuelResult, DuelUnit, Volleys


def matrix_duel(
    *units: Collection,
    a: str,
    b: str,
    distance: float | None = None,
    game: str | None = None,
    designs: Paths = (),
    catalogues: Paths = (),
    house: House = None,
) -> DuelResult:
    """One cell of the `matrix` of these arguments. `a` and `b` are names from its `units`."""
    survey, _ = matrix_survey(units, distance, Library(game, designs, catalogues), house)
    row, column = _place(a, survey.units), _place(b, survey.units)
    ring = Ring(survey.book, survey.distance)
    # A matrix fights each pair once, in the order in which they were named.
    first, second = (survey.units[n] for n in sorted((row, column)))
    courses = Duel(ring, first, second).courses(first.price or 0)
    if row > column:
        courses = [course.swapped() for course in courses]
    return _result((a, b), (survey.units[row], survey.units[column]), courses, ring)


def balance_duel(
    *units: Collection,
    a: str,
    b: str,
    against: Collection | Sequence[Collection] | None = None,
    distance: float | None = None,
    game: str | None = None,
    designs: Paths = (),
    catalogues: Paths = (),
    house: House = None,
) -> DuelResult:
    """One match-up of the `balance` of these arguments: `a`, at its fair price, against `b`."""
    survey, _ = balance_survey(units, against, distance, Library(game, designs, catalogues), house)
    number = _place(a, survey.units)
    unit, field = survey.units[number], survey.field(number)
    opponent, ring = _place(b, field), Ring(survey.book, survey.distance)
    found = fair_price(unit, field, ring, ranged=False)
    pair = unit._replace(price=found.fair), field[opponent]
    return _result((a, b), pair, found.courses[opponent], ring, field)


def _place(name: str, units: Sequence[Duelist]) -> int:
    names = labels(units)
    if name not in names:
        raise refuse(quoted(name), "is not among these units", "If they have changed, ask again.")
    return names.index(name)


def _result(
    names: tuple[str, str],
    pair: tuple[Duelist, Duelist],
    courses: Sequence[Course],
    ring: Ring,
    others: Sequence[Duelist] = (),
) -> DuelResult:
    """`others` also fought in this ring, so their rules are dropped from its notes."""

    def entered(n: int) -> DuelUnit:
        unit, bearing = pair[n], pair[n].bearing
        models = sum(each.chance * (each.models[n] + each.reserves[n]) for each in courses)
        price = unit.price or 0
        return DuelUnit(names[n], price, models, bearing.advance, bearing.charge, unit.left_out)

    records = Records(ring.book, ring.distance)
    records.add(record_of(ring))
    is_ours = not_about({each.name for each in others} - {each.name for each in pair})
    return DuelResult(
        game=ring.book.game,
        distance=ring.distance,
        a=entered(0),
        b=entered(1),
        trade=mean_trade(courses),
        courses=tuple(_course(each, pair) for each in sorted(courses, key=lambda c: -c.chance)),
        assumptions=records.assumptions(is_ours),
        rules=records.rules(is_ours),
    )


def _course(course: Course, pair: tuple[Duelist, Duelist]) -> DuelCourse:
    a, b = (unit.formed(n).line() for unit, n in zip(pair, course.models, strict=True))
    return DuelCourse(
        chance=course.chance,
        models=course.models,
        reserves=course.reserves,
        lines=(a, b),
        charger="a" if course.charger is Side.A else "b",
        volleys=tuple(Volleys(reach, count) for reach, count in course.volleys),
        shot=course.shot,
        lost=course.lost,
        trade=course.trade,
    )
