"""Checking a whole army in any game, and when its problems may be no fault of its own."""

from __future__ import annotations

from typing import Any

from warwright.core.armies.audit import Audit, Force
from warwright.core.armies.lists import Army
from warwright.core.names import ordinal
from warwright.core.rules.book import Book
from warwright.library.armies.catalogue_run import CatalogueRun
from warwright.library.games import all_games, lists_of


def check_whole_army(run: CatalogueRun, audit: Audit, book: Book) -> None:
    """The army-wide limits: the catalogue's if it was run, and then the game's own."""
    if run.selected:
        from warwright.library.armies.catalogue_limits import check_by_catalogue

        check_by_catalogue(run, audit, book.game)
    lists_of(book.game).check(run.force, audit, book)
    audit.check_catalogue_limits()


def excuse_what_is_unsure(army: Army, force: Force[Any], audit: Audit) -> None:
    """Report as unchecked what an earlier edition, or entries that were not read, may allow."""
    is_earlier = army.edition and army.edition < (all_games()[army.game].edition or 0)
    if army.edition and is_earlier and not force.catalogue:
        audit.excuse(f"That is by later rules, and this is a {ordinal(army.edition)} edition list.")
    if _may_lack_entries(army, force):
        prices = (entry.price for entry in force.entries if entry.price)
        of_one_unit = {problem.rule for price in prices for problem in price.problems}
        rules = {problem.rule for problem in audit.problems} - of_one_unit
        audit.excuse("Part of the list was not read, and may settle that.", rules)


def _may_lack_entries(army: Army, force: Force[Any]) -> bool:
    if army.stated_total is not None and army.stated_total != force.total:
        return army.stated_total > force.total or bool(army.unread)
    # With no total to go by, any line with a number in it may be an entry.
    return army.stated_total is None and any(map(str.isdigit, "".join(army.unread)))
