"""Options as other builders write them."""

from __future__ import annotations

import re

from warwright.core.fields import Record
from warwright.core.names import fold
from warwright.core.rules.book import Book
from warwright.core.units.designs import Design
from warwright.core.units.lines import without_marks
from warwright.games.whfb6.importing.catalogue import AS_TAKEN
from warwright.games.whfb6.importing.gear import HEADING, SPELL_LIST
from warwright.games.whfb6.importing.wordings import COMMAND, items_named

_TITLES = (
    "Boss|Sergeant|Duelist|First Knight|Counts Champion|Skeleton Captain|Doom Wolf|Crypt Keeper|"
    "Hell Knight"
)
LIBRARY_CHAMPIONS = frozenset(map(fold, _TITLES.split("|")))
_COUNT = re.compile(r"^\d{1,3} ?x ")


def roster_option(written: str, design: Design, book: Book) -> list[str] | None:
    if AS_TAKEN in design.reference or HEADING.fullmatch(written) or SPELL_LIST.fullmatch(written):
        return []
    fields, name = design.fields(), _COUNT.sub("", written)
    if fold(name) in map(fold, fields.table("upgrades", {}).record):
        return [without_marks(written)]
    if command := COMMAND.get(fold(name), "champion" if fold(name) in LIBRARY_CHAMPIONS else None):
        return [command]
    if (items := items_named(name)) is not None:
        own = set(map(fold, fields.texts("equipment")))
        return [item.lower() for item in items if fold(item) not in own]
    steed = fields.raw("steed", "")
    steeds = steed if isinstance(steed, str) else steed.get("name", "")
    if steeds and fold(name).endswith(fold(steeds)):
        return ["steed"] if fields.table("options", {}).has("steed") else []
    named = {fold(text) for each in design.ignored for text in (each, each.partition(" (")[0])}
    return [] if fold(name) in named else None


def roster_choice(label: str, value: str, book: Book) -> Record | None:
    """The standard force is the one that is checked, so it needs no key."""
    return {} if (fold(label), fold(value)) == (fold("Force"), fold("Standard")) else None
