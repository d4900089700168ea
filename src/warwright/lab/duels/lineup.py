"""The units that one command duels, and the matrix of their trades against each other."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from warwright.core.errors import InputError
from warwright.core.rules.book import Book
from warwright.lab.duels.approach import DISTANCE
from warwright.lab.duels.duelists import MOST_PEERS, Duelist, design_key, spread_by_price
from warwright.lab.duels.exact import DuelContext
from warwright.lab.duels.notes import DuelNotes, duel_notes_data
from warwright.workers.batches import Batch

_CELLS_TO_A_TASK = 12


class DuelLineup(NamedTuple):
    book: Book
    units: Sequence[Duelist] = ()
    peers: Sequence[Duelist] = ()
    """The troops from which each unit's opponents are taken."""
    distance: float = DISTANCE

    def field(self, unit: Duelist, most: int = MOST_PEERS) -> list[Duelist]:
        """The opponents that one unit meets. It never meets its own design."""
        others = (peer for peer in self.peers if design_key(peer.unit) != design_key(unit.unit))
        return spread_by_price(others, most)

    def context(self) -> DuelContext:
        return DuelContext(self.book, self.distance)


def all_trades(
    lineup: DuelLineup, notes: DuelNotes, batch: Batch
) -> Iterator[tuple[int, int, float | str]]:
    """For each pair of units: both their indices, and the first one's trade or why it has none."""
    count = len(lineup.units)
    tasks = [
        (row, range(first, min(count, first + _CELLS_TO_A_TASK)))
        for row in range(count)
        for first in range(row + 1, count, _CELLS_TO_A_TASK)
    ]
    for (row, columns), found in zip(tasks, batch.run(_cells, lineup, tasks), strict=True):
        notes.add(found["notes"])
        for column, trade in zip(columns, found["trades"], strict=True):
            yield row, column, trade


def _cells(lineup: DuelLineup, task: tuple[int, range]) -> dict[str, Any]:
    (row, columns), context = task, lineup.context()
    trades: list[float | str] = []
    for column in columns:
        try:
            trades.append(context.at_equal_points(lineup.units[row], lineup.units[column]))
        except InputError as error:
            trades.append(str(error))
    return {"trades": trades, "notes": duel_notes_data(context)}
