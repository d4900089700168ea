"""Pricing and checking any choice of units as the list of one army."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from warwright.core.armies.audit import Audit, Force, PricedEntry
from warwright.core.armies.lists import Army, Pick
from warwright.core.armies.recruiting import Recruiting
from warwright.core.rules.book import Book
from warwright.core.units.designs import Unit
from warwright.lab.duels.duelists import Duelist, duelist
from warwright.library.armies.catalogue_run import CatalogueRun
from warwright.library.armies.coverage import unplayed_of
from warwright.library.armies.forces import force_of
from warwright.library.armies.verdicts import check_whole_army
from warwright.library.entries import unit_in_army
from warwright.library.games import lists_of
from warwright.library.library import Library


def recruiting_of(game: str) -> Recruiting[Any]:
    recruiting = lists_of(game).recruiting
    assert recruiting
    return recruiting()


class Validator:
    def __init__(self, army: Army, book: Book) -> None:
        """`army` has the faction, the limit and the army-wide choices, and no picks."""
        assert army.limit
        self.army, self.book, self.limit = army, book, army.limit
        self.habits = recruiting_of(book.game)
        self._library = Library(book.game, (), ())

    def __reduce__(self) -> tuple[type[Validator], tuple[Army, Book]]:
        """A worker makes its own, since a game's hooks cannot be pickled."""
        return Validator, (self.army, self.book)

    def entry(self, unit: Unit) -> PricedEntry[Any]:
        """The unit as an entry of this army. It raises InputError if the unit has no price."""
        return self.force([Pick(unit.name, unit.name, unit)]).entries[0]

    def duelist(self, unit: Unit) -> Duelist:
        """The unit ready to duel, with what the army's choices give it, such as a legion."""
        return duelist(unit_in_army(self.army, self.entry(unit).pick, unit), self.book)

    def absent(self, unit: Unit) -> list[str]:
        """The unplayed rules that keep a unit out of battles, such as a cannon's shooting."""
        force = self.force([Pick(unit.name, unit.name, unit)])
        unplayed = unplayed_of(force.entries[0], force, self.book)
        return [each.name for each in unplayed if not each.fielded]

    def force(self, picks: Iterable[Pick]) -> Force[Any]:
        return force_of(replace(self.army, picks=tuple(picks)), self.book, self._library)

    def audit(self, entries: Iterable[PricedEntry[Any]], *, by_catalogue: bool = False) -> Audit:
        """Check the army-wide rules only. An entry's own problems are found in its price.

        Running the units' catalogue, if they have one, takes about a hundred times as long.
        """
        army, audit = self.army, Audit()
        force = Force(tuple(entries), army.faction, army.limit, army.choices, army.place)
        run = CatalogueRun(force)
        if by_catalogue and any(e.pick.unit and e.pick.unit.design.entry for e in force.entries):
            from warwright.library.armies.revisions import run_catalogue

            run = run_catalogue(army, force, self.limit, self.book, self._library)
        check_whole_army(run, audit, self.book)
        return audit
