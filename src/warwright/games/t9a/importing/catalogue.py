"""A catalogue's or roster's entry as a design. Only 2nd edition files carry stats."""

from __future__ import annotations

import re
from fractions import Fraction
from typing import Any

from warwright.core.armies.imported import Entry
from warwright.core.errors import InputError
from warwright.core.fields import Record
from warwright.core.names import fold, plain
from warwright.core.rules.book import Book
from warwright.games.t9a.importing.body import body
from warwright.games.t9a.importing.gear import STATS, without_aim
from warwright.games.t9a.importing.holdings import Holdings, has
from warwright.games.t9a.importing.missiles import omitted
from warwright.games.t9a.importing.options import OptionReader
from warwright.games.t9a.importing.prose import ability
from warwright.games.t9a.importing.rules import is_core
from warwright.games.t9a.importing.tidying import Setting, Text
from warwright.games.t9a.units.profile import CATEGORIES
from warwright.protocol import Origin

SOURCE = "2nd edition stats and prices, items and army rules, converted to 3rd edition rules"
_COMPLETED = "; where an artillery profile leaves out its kind or area, that is the 2023 book's"

_RELEASE = re.compile(r" (?:\(|20\d\d\b).*")


def design(entry: Entry, origin: Origin, book: Book) -> Record | None:
    unit = Holdings(entry, taken=origin.taken)
    faction = _RELEASE.sub("", origin.faction)
    of_options = (profile for choice in unit.held for profile in choice.entry.profiles)
    if not has((*unit.own_profiles, *of_options), *STATS):
        if not (unit.troops or (entry.categories and unit.total())):
            return None
        raise InputError(
            "its entry has a price and no stats, as in every 3rd edition catalogue. Import the 2nd"
            f" edition catalogue of December 2022 for {faction or 'its faction'}, which has them."
        )
    keys = body(unit, unit, book)
    record = {
        "faction": faction,
        "source": SOURCE + _COMPLETED if _has_completed_artillery(unit, keys) else SOURCE,
        "edition": 2,
        **_categories(entry),
        "army_rules": _army_rules(origin, book),
        **OptionReader(unit, keys, book).keys(),
    }
    if not (origin.taken or unit.total()):
        del record["points"]  # It is summoned, or the file has left its price out.
    return {key: value for key, value in record.items() if value not in ([], {}, "")}


def _army_rules(origin: Origin, book: Book) -> list[str]:
    """Those of the whole army, less the rulebook's own and those that only restrict a list."""
    texts = (Text(*each) for each in origin.army_rules().items() if not is_core(each[0]))
    readings = ((text.name, ability(text, Setting(), book)) for text in texts)
    return [plain(name) for name, found in readings if not found or found.phrases]


def _has_completed_artillery(unit: Holdings, keys: Record) -> bool:
    if "War Machine" not in keys.get("rules", ()):
        return False
    offered = (profile for choice in unit.offered for profile in choice.entry.profiles)
    return any(omitted(without_aim(each.name), each) for each in (*unit.own_profiles, *offered))


def size_and_price(entry: Entry) -> tuple[int, Fraction] | None:
    unit = Holdings(entry, taken=False)
    return unit.models, unit.total()


def _categories(entry: Entry) -> dict[str, Any]:
    """A unit that is only in a faction's own category has no limit but that one, as Special."""
    usual = {fold(category): category for category in CATEGORIES}
    main = [usual[fold(name)] for name in entry.categories if fold(name) in usual]
    extra = [name for name in entry.categories if fold(name) not in usual]
    if not entry.categories:
        return {}
    return {"category": main[0] if main else "Special", "counts_as": extra}
