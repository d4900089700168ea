"""The duel that the Lab opens is the one that gave the figure."""

from itertools import permutations

import pytest

import warwright as ww
from tests.games.whfb6.helpers import KILLER, dummy, soldier
from tests.lab.test_duels import entered
from tests.support import exactly
from warwright.api.lab.duels import balance_duel, matrix_duel
from warwright.combat.state import Side
from warwright.core.errors import InputError
from warwright.lab.duels.exact import Duel, DuelContext
from warwright.library.games import book_of

UNITS = {
    "aos3": ["5 Freeguild Handgunners", "5 Mortek Guard", "Freeguild General"],
    "arcana": ["4 Powder Wardens", "6 Oathbound Pikes", "3 Fenland Bows"],
    "t9a": ["5 State Marksmen", "3 Bruisers", "Marshal"],
    "whfb6": ["5 Crossbowmen", "5 Knights", "5 Arrer Boyz"],
}


@pytest.mark.parametrize("units", UNITS.values(), ids=UNITS)
def test_the_duel_of_each_cell_gives_its_figure(units):
    matrix = ww.matrix(*units, distance=20, jobs=1)
    for (row, a), (column, b) in permutations(enumerate(matrix.units), 2):
        duel = matrix_duel(*units, a=a.name, b=b.name, distance=20)
        assert duel.trade == exactly(matrix.trades[row][column])
        assert sum(each.chance for each in duel.courses) == exactly(1)
        assert duel.a.models * a.price == pytest.approx(duel.b.models * b.price)
        for each in duel.courses:
            assert [ww.unit(line).size() for line in each.lines] == list(each.models)


def test_the_duel_of_each_match_up_gives_its_figure_at_the_fair_price():
    line, *against = UNITS["arcana"]
    (unit,) = ww.balance(line, against=against, stats=False, jobs=1).units
    for matchup in unit.matchups:
        duel = balance_duel(line, against=against, a=unit.name, b=matchup.name)
        assert (duel.trade, duel.a.price) == (matchup.trade, unit.fair_price)


def test_it_has_the_shots_and_the_charge():
    """A man who closes 8" a turn halts one and a half times in each half of a bow's 24"."""
    archer = entered(dummy("1 Archer, bow"), 1)
    man = entered(soldier(f"1 Soldier, {KILLER}"), 1)
    arrives = (5 / 6) * (11 / 12) * (3 / 4) * (7 / 8)
    (course,) = Duel(DuelContext(book_of("whfb6")), man, archer).courses(1)
    assert (course.chance, course.charger) == (1, Side.A)
    assert course.volleys == ((24, 1.5), (12, 1.5))
    assert [course.shot, *course.lost] == exactly([1 - arrives, 1 - arrives, arrives])


def test_a_name_that_is_not_in_the_matrix_is_refused():
    with pytest.raises(InputError, match="is not among these units"):
        matrix_duel(*UNITS["whfb6"], a="Knights", b="Goblins")
