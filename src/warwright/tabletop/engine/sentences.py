"""What an attack cost, in the words of the event log."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import Any

from warwright.core.names import counted, listed
from warwright.tabletop.engine.log import Log
from warwright.tabletop.table.units import Member, TableUnit


def attack_sentence(
    attacker: str,
    target: TableUnit[Any],
    log: Log,
    units: Iterable[TableUnit[Any]],
    *,
    plural: bool,
) -> str:
    """For example, "Knights (A) kill 6 Goblins (34 left)". It covers the wounds not yet logged."""
    lost: Counter[int] = Counter()
    for entry in log.ledger:
        lost[entry["member"]] -= entry["change"]
    ending = "" if plural else "s"
    hurt = [target, *(unit for unit in units if unit is not target)]
    before = log.models_shown()
    tolls = [
        _toll(
            unit,
            member,
            lost[member.id],
            before.get(member.id, member.models) - member.models,
            ending,
        )
        for unit in hurt
        for member in unit.members
        if lost[member.id] > 0
    ]
    if not tolls:
        return f"{attacker} fail{ending} to harm {target}."
    return f"{attacker} {listed(tolls)}."


def _toll(unit: TableUnit[Any], member: Member, wounds: int, slain: int, ending: str) -> str:
    name = unit.title if member is unit.members[0] else member.name
    dealt = f"deal{ending} {counted(wounds, 'wound')} to {name}"
    if member.full_wounds <= member.wounds_each:
        left = counted(member.wounds, "wound")
        return f"kill{ending} {name}" if slain else f"{dealt} ({left} left)"
    if not slain:
        return f"{dealt} (none killed, {member.models} left)"
    # Neither "kill 1 Goblins" nor "kill 2 Boar Boyz 2" reads well.
    victims = f"{slain} of {name}" if slain == 1 or name[-1:].isdigit() else f"{slain} {name}"
    return f"kill{ending} {victims} ({member.models or 'none'} left)"
