"""What the optimiser is asked for: the units to choose from, and the enemy to beat."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from warwright.core.names import fold
from warwright.core.units.designs import Unit
from warwright.lab.duels.duelists import Duelist, design_key
from warwright.lab.optimiser.validate import Validator


class AvailableUnit(NamedTuple):
    unit: Unit
    """It has none of an army's choices. A count is the size at which it is valued."""
    owned: tuple[int, ...] = ()
    """The size of each such unit that the user owns. If it is empty, there is no limit."""
    as_written: bool = False
    """Whether it may take no further options."""
    only_insisted: bool = False
    """Whether it is available only because the user insists on it."""


class Enemy(NamedTuple):
    duelist: Duelist
    share: float


class ListRequest(NamedTuple):
    validator: Validator
    enemies: Sequence[Enemy]
    available: Sequence[AvailableUnit]
    insisted: Sequence[Unit] = ()
    copies: int | None = None
    """The most units of one design that the user allows."""

    def mean(self, figures: Sequence[float]) -> float:
        """The mean of one figure for each enemy, weighted by their shares."""
        return sum(n * enemy.share for n, enemy in zip(figures, self.enemies, strict=True))

    def times_insisted(self, unit: Unit) -> int:
        """How many units of this one's design the user insists on."""
        return sum(design_key(wanted) == design_key(unit) for wanted in self.insisted)


def satisfies(unit: Unit, wanted: Unit) -> bool:
    """Whether a unit has the design, and any size and options, of one that was insisted on."""
    return (
        design_key(unit) == design_key(wanted)
        and wanted.count in (None, unit.count)
        and set(map(fold, wanted.options)) <= set(map(fold, unit.options))
    )
