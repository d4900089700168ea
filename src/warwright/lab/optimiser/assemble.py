"""Turning the chosen candidates into an army: their order, and the unit each character joins."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import log

from warwright.core.armies.lists import Pick
from warwright.core.names import fold
from warwright.core.units.lines import without_marks
from warwright.lab.optimiser.candidates import Candidate
from warwright.lab.optimiser.validate import Validator

_KEEPS_PACE = log(1.5)
_SMALLEST_ESCORT = 3


def in_order(chosen: Iterable[Candidate]) -> list[Candidate]:
    """The general, the other characters, and the rest by name."""
    return sorted(chosen, key=lambda c: (not c.general, not c.is_character, c.unit.name, -c.points))


def assemble(candidates: Sequence[Candidate], validator: Validator) -> list[Pick]:
    """Each character joins the dearest unit of its own pace that allows it and has no leader."""
    picks = [
        Pick(candidate.unit.name, f"{validator.army.name}, unit {n}", candidate.unit)
        for n, candidate in enumerate(candidates, 1)
    ]
    leaders = {
        n: 0
        for n, each in enumerate(candidates)
        if each.loadout.duelist.bearing.troops and each.unit.size() >= _SMALLEST_ESCORT
    }
    for n, character in enumerate(candidates):
        if not (validator.habits.joins and character.is_character):
            continue
        hosts = (host for host in leaders if _keeps_up(character, candidates[host]))
        for host in sorted(hosts, key=lambda host: (leaders[host], -candidates[host].points)):
            joined = picks.copy()
            joined[n] = replace(picks[n], joins=_reference_to(host, picks))
            if not validator.audit(validator.force(joined).entries).problems:
                picks, leaders[host] = joined, leaders[host] + 1
                break
    return picks


def _keeps_up(character: Candidate, host: Candidate) -> bool:
    own, theirs = character.loadout.duelist.bearing.advance, host.loadout.duelist.bearing.advance
    return bool(own and theirs) and abs(log(own / theirs)) <= _KEEPS_PACE


def _reference_to(host: int, picks: Sequence[Pick]) -> str:
    name = picks[host].name
    number = sum(fold(pick.name) == fold(name) for pick in picks[: host + 1])
    return f"{without_marks(name)}#{number}" if number > 1 else without_marks(name)
