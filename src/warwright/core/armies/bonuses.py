"""Whether the stats in a player's file already hold what an option's text adds to them.

The file has its profiles as the catalogue's modifiers left them, and does not have the modifiers.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator

from warwright.core.armies.imported import Entry, Profile
from warwright.core.names import fold

UNSETTLED = "{} (its changes to stats)"
"""How results name a bonus that is not played, because it might count twice."""

Cell = Callable[[Profile], str | None]


def is_in_the_stats(unit: Entry, option: Entry, cell: Cell) -> bool | None:
    """`cell` reads the stat from a profile that has it. The answer is None if it is not known.

    The catalogue knows, provided that it gives the same selections the stats that the file has.
    """
    if not (listed := _cells(unit, cell)):
        return False
    select = unit.in_full or unit.in_catalogue
    twin = select() if select and not _cells(option, cell) else None
    if twin is None or twin.without is None:
        return None
    held = [each for each in _held(twin) if fold(each.name) == fold(option.name)]
    after = _cells(twin, cell)
    shared = [name for name in listed if name in after]
    if not (held and shared) or any(listed[name] != after[name] for name in shared):
        return None
    before = _cells(twin.without(*held), cell)
    # A modifier may also rename a profile.
    return sorted(before.values()) != sorted(after.values())


def _held(entry: Entry) -> Iterator[Entry]:
    yield entry
    for child in entry.children:
        if child.number:
            yield from _held(child)


def _cells(entry: Entry, cell: Cell) -> dict[tuple[str, str], str]:
    found = ((profile, cell(profile)) for each in _held(entry) for profile in each.profiles)
    return {(each.type, each.name): text.strip() for each, text in found if text is not None}
