"""The commonest round, two strikes and their battleshock, rearranged to go fewer ways.

The dice are the same, but each side's flight is thrown straight after its losses, so that the
exact interpreter can add the two up before it goes on.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache

from warwright.combat.counts import Count
from warwright.combat.state import Flag, Pool, State, starting_state
from warwright.combat.steps import Let, Reads, Step, Strike
from warwright.dice.rolls import Then, Tree, score, total
from warwright.games.aos3.combat.battleshock import Shock


def with_battleshock(steps: Sequence[Step], shocks: Sequence[Shock]) -> list[Step]:
    """A round's steps, and then its tests."""
    strikes = [step for step in steps if isinstance(step, Strike)]
    flights = {shock.step.target: shock.flight for shock in shocks if shock.flight}
    plain = len(steps) == len(strikes) == 2 and strikes[0].target is not strikes[1].target
    if not (plain and shocks and len(flights) == len(shocks)):
        return [*steps, *(shock.step for shock in shocks)]
    first, reply = strikes
    between: list[Step] = [shock.step for shock in shocks if shock.step.target is first.target]
    if between:
        # Those who are about to flee strike back all the same, so they are counted beforehand.
        reads = reply.reads
        flags = [Flag("strength") for _ in reads(starting_state(first.target, reply.target))]
        between[:0] = [Let(flag, nth(reads, index)) for index, flag in enumerate(flags)]
        reply = reply._replace(reads=lambda state: tuple(state[flag] for flag in flags))
    if flight := flights.get(reply.target):
        reply = _and_flight(reply, flight)
    return [first, *between, reply]


def _and_flight(strike: Strike, flight: Callable[[int], Tree]) -> Strike:
    @cache
    def gone(slain: int) -> Tree:
        return total([score(slain), flight(slain)])

    def blows(pool: Pool, *counts: int) -> Tree:
        return Then(strike.blows(pool, *counts), gone)

    return strike._replace(blows=blows)


def nth(reads: Reads, index: int) -> Callable[[State], Count]:
    return lambda state: reads(state)[index]
