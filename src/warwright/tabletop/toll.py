"""What an attack cost, in the words of the event log."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from warwright.core.names import counted, listed
from warwright.tabletop.bodies import Body, Member


def attack_sentence(
    attacker: str,
    target: Body[Any],
    ledger: Iterable[Mapping[str, Any]],
    bodies: Iterable[Body[Any]],
    *,
    plural: bool,
) -> str:
    """For example, "Knights (A) kill 6 Goblins (34 left)". The ledger has the wounds just lost."""
    lost: Counter[int] = Counter()
    for entry in ledger:
        lost[entry["member"]] -= entry["change"]
    ending = "" if plural else "s"
    hurt = [target, *(body for body in bodies if body is not target)]
    tolls = [toll for body in hurt for toll in _tolls(body, lost, ending)]
    if not tolls:
        return f"{attacker} fail{ending} to harm {target}."
    return f"{attacker} {listed(tolls)}."


def _tolls(body: Body[Any], lost: Mapping[int, int], ending: str) -> Iterator[str]:
    for member in body.members:
        if (wounds := lost.get(member.id, 0)) > 0:
            name = body.title if member is body.members[0] else member.name
            yield _toll(member, name, wounds, ending)


def _toll(member: Member, name: str, wounds: int, ending: str) -> str:
    slain = -(-(member.wounds + wounds) // member.each) - member.models
    dealt = f"deal{ending} {counted(wounds, 'wound')} to {name}"
    if member.full <= member.each:
        left = counted(member.wounds, "wound")
        return f"kill{ending} {name}" if slain else f"{dealt} ({left} left)"
    if not slain:
        return f"{dealt} (none killed, {member.models} left)"
    # Neither "kill 1 Goblins" nor "kill 2 Boar Boyz 2" reads well.
    victims = f"{slain} of {name}" if slain == 1 or name[-1:].isdigit() else f"{slain} {name}"
    return f"kill{ending} {victims} ({member.models or 'none'} left)"
