"""The duel behind one figure of `matrix` or `balance`, for the workbench's Lab."""

from __future__ import annotations

from collections.abc import Sequence

from warwright.api.lab.balance import balance_lineup
from warwright.api.lab.matrix import matrix_lineup
from warwright.api.lab.unit_groups import UnitSource
from warwright.combat.state import Side
from warwright.core.errors import quoted, refuse
from warwright.lab.duels.duelists import Duelist, labels
from warwright.lab.duels.exact import Course, Duel, DuelContext, mean_trade
from warwright.lab.duels.notes import DuelNotes, duel_notes_data, not_about
from warwright.lab.prices.fair_prices import fair_price
from warwright.library.designs import Paths
from warwright.library.house import House
from warwright.library.library import Library
from warwright.results.duel import DuelCourse, DuelResult, DuelUnit, Volleys


def matrix_duel(
    *units: UnitSource,
    a: str,
    b: str,
    distance: float | None = None,
    game: str | None = None,
    designs: Paths = (),
    catalogues: Paths = (),
    house: House = None,
) -> DuelResult:
    """One cell of the `matrix` of these arguments. `a` and `b` are names from its `units`."""
    lineup, _ = matrix_lineup(units, distance, Library(game, designs, catalogues), house)
    row, column = _index(a, lineup.units), _index(b, lineup.units)
    context = lineup.context()
    # A matrix fights each pair once, in the order in which they were named.
    first, second = (lineup.units[n] for n in sorted((row, column)))
    courses = Duel(context, first, second).courses(first.price or 0)
    if row > column:
        courses = [course.swapped() for course in courses]
    return _result((a, b), (lineup.units[row], lineup.units[column]), courses, context)


def balance_duel(
    *units: UnitSource,
    a: str,
    b: str,
    against: UnitSource | Sequence[UnitSource] | None = None,
    distance: float | None = None,
    game: str | None = None,
    designs: Paths = (),
    catalogues: Paths = (),
    house: House = None,
) -> DuelResult:
    """One match-up of the `balance` of these arguments: `a`, at its fair price, against `b`."""
    lineup, _ = balance_lineup(units, against, distance, Library(game, designs, catalogues), house)
    unit = lineup.units[_index(a, lineup.units)]
    field = lineup.field(unit)
    opponent, context = _index(b, field), lineup.context()
    found = fair_price(unit, field, context, ranged=False)
    pair = unit._replace(price=found.fair), field[opponent]
    return _result((a, b), pair, found.courses[opponent], context, field)


def _index(name: str, units: Sequence[Duelist]) -> int:
    names = labels(units)
    if name not in names:
        raise refuse(quoted(name), "is not among these units", "If they have changed, ask again.")
    return names.index(name)


def _result(
    names: tuple[str, str],
    pair: tuple[Duelist, Duelist],
    courses: Sequence[Course],
    context: DuelContext,
    others: Sequence[Duelist] = (),
) -> DuelResult:
    """`others` also fought in this context, so their rules are dropped from its notes."""

    def unit_of(n: int) -> DuelUnit:
        unit, bearing = pair[n], pair[n].bearing
        models = sum(each.chance * (each.models[n] + each.reserves[n]) for each in courses)
        price = unit.price or 0
        return DuelUnit(names[n], price, models, bearing.advance, bearing.charge, unit.left_out)

    notes = DuelNotes(context.book, context.distance)
    notes.add(duel_notes_data(context))
    is_ours = not_about({each.name for each in others} - {each.name for each in pair})
    return DuelResult(
        game=context.book.game,
        distance=context.distance,
        a=unit_of(0),
        b=unit_of(1),
        trade=mean_trade(courses),
        courses=tuple(_course(each, pair) for each in sorted(courses, key=lambda c: -c.chance)),
        assumptions=notes.assumptions(is_ours),
        rules=notes.rules(is_ours),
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
