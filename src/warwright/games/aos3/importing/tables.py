"""A damage table, from its rows' profiles."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from warwright.core.armies.imported import Profile
from warwright.core.names import fold, plain
from warwright.games.aos3.importing import cells
from warwright.games.aos3.importing.cells import StatValue

_KIND = re.compile(r"wound|damage|momentum", re.I)
_SPAN = re.compile(r"(\d{1,3}) ?(?:- ?\d{1,3}|\+)?")
_SUFFERED = fold("Wounds Suffered")


class DamageTable(NamedTuple):
    starts: tuple[int, ...]
    columns: Mapping[str, list[str]]
    """The cells under each heading, in the order of `starts`."""
    unread: tuple[str, ...] = ()

    def stat(self, stat: str, cell: str, heading: str | None) -> StatValue | list[StatValue] | None:
        """A cell's value, or for a star those under `heading`. None if any cannot be read."""
        if not cells.is_star(cell):
            return cells.value(stat, cell)
        found = [cells.value(stat, each) for each in self.columns.get(heading or "", [])]
        values = [each for each in found if each is not None]
        if not values or len(values) < len(found):
            return None
        return values if len(set(values)) > 1 else values[0]


def is_row(profile: Profile) -> bool:
    return bool(_KIND.search(profile.type))


def read_table(profiles: Iterable[Profile], wounds: int) -> DamageTable:
    rows: dict[int, dict[str, str]] = {}
    own = [profile for profile in profiles if is_row(profile)]
    # Older files call the columns Variable 1 and so on, and give their headings as a row.
    headings = next((p.cells for p in own if _SUFFERED in map(fold, p.cells.values())), {})
    for profile in own:
        row = {headings.get(key, key): cell for key, cell in profile.cells.items()}
        key = next((key for key in row if fold(key) == _SUFFERED), "")
        span = _SPAN.fullmatch(plain(row.pop(key, profile.name)))
        if span and rows.setdefault(int(span[1]), row) != row:
            return DamageTable((0,), {}, ("Damage table (its rows disagree)",))
    if not rows:
        return DamageTable((0,), {})
    starts = sorted(start for start in rows if start < wounds)
    if "momentum" in own[0].type.lower():
        # It follows the unit's moves, and a fight has none: the lowest is never too generous.
        rows, starts = {0: rows[min(rows)]}, [0]
        return DamageTable(
            (0,), _columns(rows, starts), (f"{own[0].type} (its lowest row is used)",)
        )
    if starts[:1] != [0]:
        return DamageTable((0,), {}, ("Damage table (it has no row for an unhurt model)",))
    return DamageTable(tuple(starts), _columns(rows, starts))


def _columns(rows: Mapping[int, Mapping[str, str]], starts: list[int]) -> dict[str, list[str]]:
    return {key: [rows[start].get(key, "") for start in starts] for key in rows[0]}
