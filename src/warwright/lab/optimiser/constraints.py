"""The limits that are not the game's: what the user owns and insists on, and good manners."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from warwright.core.names import counted, fold
from warwright.core.units.designs import Unit
from warwright.lab.optimiser.limits import Limit, at_most
from warwright.lab.optimiser.outfits import Holding
from warwright.lab.optimiser.recruits import Recruit, kind_of

USUAL_COPIES, CHARACTER_COPIES = 3, 2
CHARACTERS = 0.35
"""The share of the limit that characters may have, unless the user insists."""
POINTS_TO_A_UNIT, FEWEST_UNITS = 125, 6

_ELBOW_ROOM = 1.25


class Wishes(NamedTuple):
    holdings: tuple[Holding, ...]
    insisted: tuple[Unit, ...]
    copies: int | None


def answers(unit: Unit, wanted: Unit) -> bool:
    """Whether it is the unit that was insisted on, in all that the line says."""
    return (
        kind_of(unit) == kind_of(wanted)
        and wanted.count in (None, unit.count)
        and set(map(fold, wanted.options)) <= set(map(fold, unit.options))
    )


def demands(wishes: Wishes, recruits: Sequence[Recruit]) -> Iterator[Limit]:
    yield Limit("the army has a unit", dict.fromkeys(range(len(recruits)), 1), 1)
    if generals := {n: 1 for n, recruit in enumerate(recruits) if recruit.general}:
        yield at_most("the army has only one general", generals, 1)
    for wanted in wishes.insisted:
        times = sum(answers(other, wanted) for other in wishes.insisted)
        able = {n: 1 for n, recruit in enumerate(recruits) if answers(recruit.unit, wanted)}
        yield Limit(f"you insist on {wanted.line}" + f" ({times} units)" * (times > 1), able, times)
    for number, holding in enumerate(wishes.holdings):
        if holding.owned:
            models = {n: r.models for n, r in enumerate(recruits) if r.outfit.holding == number}
            units, total = len(holding.owned), sum(holding.owned)
            has = "ask for" if holding.lent else "own"
            why = f"you {has} {total} {holding.unit.name}, in {counted(units, 'unit')}"
            yield at_most(why, models, total)
            yield at_most(why, dict.fromkeys(models, 1), units)
    if wishes.copies:
        why = f"you allow {counted(wishes.copies, 'unit')} of each design"
        for numbers in _designs(recruits).values():
            yield at_most(why, dict.fromkeys(numbers, 1), wishes.copies)


def a_general(recruits: Sequence[Recruit]) -> Iterator[Limit]:
    if generals := {n: 1 for n, recruit in enumerate(recruits) if recruit.general}:
        yield Limit("the army has a general", generals, 1)


def usual_copies(recruits: Sequence[Recruit], limit: int) -> int:
    """More than the usual number only where too few designs could hardly fill the limit."""
    troops = [recruit for recruit in recruits if not recruit.outfit.is_character]
    one_of_each = sum(max(troops[n].points for n in each) for each in _designs(troops).values())
    return max(USUAL_COPIES, ceil(_ELBOW_ROOM * limit / one_of_each) if one_of_each else 0)


def most_units(limit: int) -> int:
    return max(FEWEST_UNITS, limit // POINTS_TO_A_UNIT)


def manners(wishes: Wishes, recruits: Sequence[Recruit], limit: int) -> Iterator[Limit]:
    """Each gives way to what the user insists on, and to what the user owns."""
    copies, spent = usual_copies(recruits, limit), dict[int, float]()
    for kind, numbers in _designs(recruits).items():
        wanted = sum(kind_of(unit) == kind for unit in wishes.insisted)
        first = recruits[numbers[0]].outfit
        if first.is_character and not wanted:
            spent |= {n: recruits[n].points for n in numbers}
        if not (wishes.copies or wishes.holdings[first.holding].owned):
            most = CHARACTER_COPIES if first.is_character else copies
            yield at_most("copies", dict.fromkeys(numbers, 1), max(most, wanted))
    if not all(holding.owned for holding in wishes.holdings):
        cheapest = min((r.points for r in recruits if r.general), default=0)
        yield at_most("characters", spent, max(CHARACTERS * limit, cheapest))
        units = {n: 1 for n, recruit in enumerate(recruits) if not recruit.outfit.is_character}
        yield at_most("units", units, max(most_units(limit), len(wishes.insisted)))


def _designs(recruits: Sequence[Recruit]) -> dict[tuple[str, str], list[int]]:
    designs = defaultdict(list)
    for n, recruit in enumerate(recruits):
        designs[recruit.kind].append(n)
    return designs
