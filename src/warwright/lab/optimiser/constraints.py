"""The limits that are not the game's: what the user owns and insists on, and our house rules."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import ceil

from warwright.core.names import counted
from warwright.lab.optimiser import house_rules
from warwright.lab.optimiser.candidates import Candidate, by_design
from warwright.lab.optimiser.limits import LinearLimit, at_most
from warwright.lab.optimiser.request import ListRequest, satisfies

_SLACK = 1.25


def user_limits(request: ListRequest, candidates: Sequence[Candidate]) -> Iterator[LinearLimit]:
    yield LinearLimit("the army has a unit", dict.fromkeys(range(len(candidates)), 1), 1)
    if generals := {n: 1 for n, each in enumerate(candidates) if each.general}:
        yield at_most("the army has only one general", generals, 1)
    for wanted in request.insisted:
        times = sum(satisfies(other, wanted) for other in request.insisted)
        able = {n: 1 for n, each in enumerate(candidates) if satisfies(each.unit, wanted)}
        how_many = f" ({times} units)" if times > 1 else ""
        yield LinearLimit(f"you insist on {wanted.line}{how_many}", able, times)
    for index, source in enumerate(request.available):
        if source.owned:
            own = (n for n, each in enumerate(candidates) if each.loadout.source == index)
            sizes = {n: candidates[n].unit.size() for n in own}
            units, total = len(source.owned), sum(source.owned)
            has = "ask for" if source.only_insisted else "own"
            why = f"you {has} {total} {source.unit.name}, in {counted(units, 'unit')}"
            yield at_most(why, sizes, total)
            yield at_most(why, dict.fromkeys(sizes, 1), units)
    if request.copies:
        why = f"you allow {counted(request.copies, 'unit')} of each design"
        for numbers in by_design(candidates).values():
            yield at_most(why, dict.fromkeys(numbers, 1), request.copies)


def usual_copies(candidates: Sequence[Candidate], limit: int) -> int:
    """Our limit on units of one design. It rises if too few designs could hardly fill the list."""
    troops = [each for each in candidates if not each.is_character]
    one_of_each = sum(max(troops[n].points for n in each) for each in by_design(troops).values())
    return max(house_rules.USUAL_COPIES, ceil(_SLACK * limit / one_of_each) if one_of_each else 0)


def house_limits(request: ListRequest, candidates: Sequence[Candidate]) -> Iterator[LinearLimit]:
    """Limits that keep a list varied. Each gives way to what the user insists on or owns."""
    limit = request.validator.limit
    copies, characters = usual_copies(candidates, limit), dict[int, float]()
    for numbers in by_design(candidates).values():
        first = candidates[numbers[0]].loadout
        wanted = request.times_insisted(first.unit)
        if first.is_character and not wanted:
            characters |= {n: candidates[n].points for n in numbers}
        if not (request.copies or request.available[first.source].owned):
            most = house_rules.CHARACTER_COPIES if first.is_character else copies
            yield at_most("copies", dict.fromkeys(numbers, 1), max(most, wanted))
    if not all(source.owned for source in request.available):
        cheapest = min((each.points for each in candidates if each.general), default=0)
        yield at_most("characters", characters, max(house_rules.CHARACTER_SHARE * limit, cheapest))
        units = {n: 1 for n, each in enumerate(candidates) if not each.is_character}
        yield at_most("units", units, max(house_rules.most_units(limit), len(request.insisted)))
