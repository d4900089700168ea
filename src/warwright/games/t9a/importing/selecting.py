"""Selecting options in the roster engine, to see what they change."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations, islice
from typing import Any

from warwright.core.armies.imported import Entry
from warwright.core.errors import InputError, LimitError
from warwright.games.t9a.importing.holdings import Choice, Holdings

_MOST_COMBINATIONS = 24
"""For one unit or upgrade. A unit line with any other combination is refused."""
_MOST_TOGETHER = 4
_MOST_TRIED = 1000

Keys = dict[str, Any]


class Selector:
    """A unit with other selections than its usual ones. Each set of them is made once."""

    def __init__(self, usual: Holdings) -> None:
        self._usual = usual
        self._made: dict[tuple[tuple[int, ...], ...], Holdings] = {(): usual}

    def affects(self, choice: Choice, other: Entry) -> bool:
        affects = self._usual.unit.affects
        return affects is not None and affects(choice.entry, other)

    def taking(self, *choices: Choice) -> Holdings:
        # By position, an option comes before those under it.
        wanted = {each.entry.position: each.entry for each in choices if not each.entry.number}
        key = tuple(sorted(wanted))
        if key not in self._made:
            taking = self._usual.unit.taking
            assert taking is not None
            self._made[key] = Holdings(taking(*(wanted[at] for at in key)), taken=False)
        return self._made[key]


def without(unit: Holdings, *choices: Choice) -> Holdings:
    assert unit.unit.without is not None
    return Holdings(unit.unit.without(*(each.entry for each in choices)), taken=False)


def variants(
    causes: Sequence[tuple[str, Choice]], differences: Callable[..., Keys]
) -> Iterator[Keys]:
    """A variant for each of these named options, and for those that can be taken together."""
    sizes = range(2, _MOST_TOGETHER + 1)
    tried = islice((some for size in sizes for some in combinations(causes, size)), _MOST_TRIED)
    together = islice(filter(_can_be_combined, tried), _MOST_COMBINATIONS)
    for some in (*((cause,) for cause in causes), *together):
        yield {"with": [name for name, _ in some], **differences(*(choice for _, choice in some))}


def _can_be_combined(causes: Sequence[tuple[str, Choice]]) -> bool:
    groups = [group.position for _, choice in causes if (group := choice.group)]
    return len(set(groups)) == len(groups)


def changed(usual: Mapping[str, Any], read: Callable[[], Keys]) -> Keys:
    """The keys that differ from the usual ones, or why they cannot be read."""
    try:
        keys = read()
    except LimitError:
        raise
    except InputError as error:
        return {"doubt": str(error)}
    emptied = {key: type(value)() for key, value in usual.items() if key not in keys}
    return {key: value for key, value in (keys | emptied).items() if value != usual.get(key)}
