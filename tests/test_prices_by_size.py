"""Built-in units at sizes that their entries do not allow."""

import pytest

from warwright.core.units.designs import Unit
from warwright.library.games import book_of, rules_of


@pytest.mark.parametrize("game", ["t9a", "whfb6"])
def test_every_built_in_unit_costs_more_with_each_model_and_never_nothing(game):
    book, rules = book_of(game), rules_of(game)
    for design in book.designs:
        units = (Unit(design, design.name, models) for models in (1, 2, 5, 20, 40))
        totals = [rules.price(rules.muster(unit, book), book).total for unit in units]
        assert totals[0] > 0, design.name
        assert totals == sorted(set(totals)), design.name
