"""What every command starts with: its units, their game, and its rules."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from warwright.core.errors import InputError, quoted, refuse
from warwright.core.pricing.prices import Price
from warwright.core.units.designs import Unit
from warwright.library.entries import price_of
from warwright.library.games import rules_of
from warwright.library.house import House, open_book
from warwright.library.library import Library


class CommandContext:
    """The units that a command names, with their game and its rules after any house file."""

    def __init__(self, wanted: Sequence[Unit | str], library: Library, house: House = None) -> None:
        for each in wanted:
            if not isinstance(each, Unit | str):
                raise refuse("", f"{quoted(each)} is not a unit", "Give a unit line, as text.")
        self.library = library
        self.units = self.library.units(wanted) if wanted else []
        chosen = self.units[0].game if self.units else self.library.game
        if chosen is None:
            raise refuse("", "no unit tells which game this is", "Name a unit, or add --game.")
        self.game = chosen
        self.rules = rules_of(chosen)
        self.book = open_book(chosen, house)
        self._mustered: dict[int, Any] = {}

    def muster(self, unit: Unit) -> Any:
        """The game's own reading of one unit."""
        if unit.allies:
            fix = "Only the attacker in `odds` can be several units."
            raise refuse(unit.place, "one unit is needed here, and & joins several", fix)
        return self._muster(unit)

    def _muster(self, unit: Unit) -> Any:
        """A command both plays and prices the units that it names, and reads each only once."""
        index = next((n for n, named in enumerate(self.units) if named is unit), None)
        if index is None:
            return self.rules.muster(unit, self.book)
        if index not in self._mustered:
            self._mustered[index] = self.rules.muster(unit, self.book)
        return self._mustered[index]

    def prices(self, team: Unit) -> list[Price]:
        """The price of each unit of a team, and after each that of its characters."""
        each_unit = (one for unit in (team, *team.allies) for one in (unit, *unit.joined))
        return [price_of(unit, self._muster(unit), self.book) for unit in each_unit]

    def points(self, team: Unit | None) -> float | None:
        """What a team costs. None unless all of it has a price."""
        if team is None or team.design.stand_in:
            return None
        try:
            prices = self.prices(team)
        except InputError:
            # A unit that cannot be priced can still fight.
            return None
        return None if any(p.unpriced for p in prices) else sum(p.total for p in prices)

    def muster_all(self, team: Unit) -> list[Any]:
        """The game's reading of a unit and of each one after an &."""
        return [self.rules.muster(unit, self.book) for unit in (team, *team.allies)]
