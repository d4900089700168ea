"""What every command starts with: its units, their game, and its rules."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from warwright.core.errors import quoted, refuse
from warwright.core.units import Unit
from warwright.library.games import rules_of
from warwright.library.house import House, open_book
from warwright.library.resolve import Library


class Table:
    """The units of one command, set out under one game's rules."""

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

    def muster(self, unit: Unit) -> Any:
        """The game's own reading of one unit."""
        if unit.allies:
            fix = "Only the attacker in `odds` can be several units."
            raise refuse(unit.place, "one unit is needed here, and & joins several", fix)
        return self.rules.muster(unit, self.book)

    def muster_all(self, team: Unit) -> list[Any]:
        """The game's reading of a unit and of each one after an &."""
        return [self.rules.muster(unit, self.book) for unit in (team, *team.allies)]
