"""The fair prices of many units, and what a better stat or an option adds to them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple, TypeAlias

from warwright.combat.duelling import Stat
from warwright.core.errors import InputError
from warwright.lab.duels.duelists import Duelist, labels, with_better_stat, with_option
from warwright.lab.duels.exact import mean_trade
from warwright.lab.duels.lineup import DuelLineup
from warwright.lab.duels.notes import DuelNotes, duel_notes_data
from warwright.lab.prices.fair_prices import fair_price
from warwright.workers.batches import Batch

PEERS_FOR_UPGRADES = 10

Upgrade: TypeAlias = Stat | str
"""One more point of a stat, or the name of an option."""


class Appraisal(NamedTuple):
    number: int
    """The unit's index in the lineup."""
    name: str
    unit: Duelist
    fair: float
    low: float
    high: float
    trades: list[float]
    """Against each of its opponents, at the fair price."""


class Appraisals:
    """The fair price of each unit of a lineup that has one."""

    def __init__(self, lineup: DuelLineup, batch: Batch) -> None:
        self._lineup, self._batch = lineup, batch
        self.notes = DuelNotes(lineup.book, lineup.distance)
        self.units: list[Appraisal] = []
        self.failures: list[str] = []
        self.warnings: list[str] = []
        names = labels(lineup.units)
        for n, found in enumerate(batch.run(_appraise, lineup, range(len(names)))):
            if "why" in found:
                self.failures.append(found["why"])
                self.warnings.append(f"{names[n]} is left out. {found['why']}")
            else:
                self.notes.add(found["notes"])
                self.units.append(Appraisal(n, names[n], lineup.units[n], *found["price"]))

    def gains(self, upgrades: Iterable[tuple[Appraisal, Upgrade]]) -> list[float | None]:
        """The share that each upgrade adds to a fair price, or None if the duels cannot say.

        To save time, a unit is priced with and without it against only a few of its opponents.
        """
        asked = [(each.number, each.fair, upgrade) for each, upgrade in upgrades]
        tasks = dict.fromkeys((n, fair, one) for n, fair, added in asked for one in (None, added))
        prices = dict(zip(tasks, self._batch.run(_price_with, self._lineup, tasks), strict=True))
        pairs = ((prices[n, fair, None], prices[n, fair, upgrade]) for n, fair, upgrade in asked)
        return [raised / plain - 1 if plain and raised else None for plain, raised in pairs]


def _appraise(lineup: DuelLineup, number: int) -> dict[str, Any]:
    unit, context = lineup.units[number], lineup.context()
    try:
        fair, low, high, courses = fair_price(unit, lineup.field(unit), context)
    except InputError as error:
        return {"why": str(error)}
    trades = list(map(mean_trade, courses))
    return {"price": [fair, low, high, trades], "notes": duel_notes_data(context)}


def _price_with(lineup: DuelLineup, task: tuple[int, float, Upgrade | None]) -> float | None:
    number, near, upgrade = task
    unit = lineup.units[number]
    field = lineup.field(unit, PEERS_FOR_UPGRADES)
    try:
        if isinstance(upgrade, Stat):
            unit, near = with_better_stat(unit, upgrade, lineup.book), near * 1.05
        elif upgrade:
            unit = with_option(unit, upgrade, lineup.book)
        return fair_price(unit, field, lineup.context(), ranged=False, near=near).fair
    except InputError:
        return None
