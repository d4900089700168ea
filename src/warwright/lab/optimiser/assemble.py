"""From a choice of recruits to an army: its order, and the unit that each character joins."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import log

from warwright.core.armies.lists import Pick
from warwright.core.names import fold
from warwright.core.units.lines import without_marks
from warwright.lab.optimiser.recruits import Recruit
from warwright.lab.optimiser.validate import Clerk

_KEEPS_PACE = log(1.5)
_SMALLEST_ESCORT = 3


def in_order(recruits: Iterable[Recruit]) -> list[Recruit]:
    """The general, the other characters, and the rest by name."""
    return sorted(
        recruits, key=lambda r: (not r.general, not r.outfit.is_character, r.unit.name, -r.points)
    )


def marshalled(recruits: Sequence[Recruit], clerk: Clerk) -> list[Pick]:
    """Each character joins the dearest unit of its own pace that may have it, and is not led."""
    picks = [
        Pick(recruit.unit.name, f"{clerk.army.name}, unit {n}", recruit.unit)
        for n, recruit in enumerate(recruits, 1)
    ]
    hosts = [
        n
        for n, recruit in enumerate(recruits)
        if recruit.outfit.bearing.troops and recruit.models >= _SMALLEST_ESCORT
    ]
    led = dict.fromkeys(hosts, 0)
    for n, guest in enumerate(recruits):
        if not (clerk.habits.joins and guest.outfit.is_character):
            continue
        near = (host for host in hosts if _keeps_up(guest, recruits[host]))
        for host in sorted(near, key=lambda host: (led[host], -recruits[host].points)):
            trial = [*picks[:n], replace(picks[n], joins=_called(host, picks)), *picks[n + 1 :]]
            if not clerk.audit(clerk.force(trial).entries).problems:
                picks, led[host] = trial, led[host] + 1
                break
    return picks


def _keeps_up(guest: Recruit, host: Recruit) -> bool:
    own, theirs = guest.outfit.bearing.advance, host.outfit.bearing.advance
    return bool(own and theirs) and abs(log(own / theirs)) <= _KEEPS_PACE


def _called(host: int, picks: Sequence[Pick]) -> str:
    name = picks[host].name
    number = sum(fold(pick.name) == fold(name) for pick in picks[: host + 1])
    return without_marks(name) + f"#{number}" * (number > 1)
