"""Which of The Ninth Age's units the computer treats as war machines."""

from __future__ import annotations

from functools import partial

from benchmarks.frozen.tabletop.blocks import machines
from warwright.tabletop.table.units import AnyUnit


def is_emplaced(unit: AnyUnit) -> bool:
    """Unlike the battle's test, it does not list the rule as applied."""
    return "emplacement" in unit.members[0].profile.words


firing_position = partial(machines.firing_position, is_emplaced=is_emplaced)
machine_order = machines.machine_order
