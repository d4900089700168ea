"""How a round of The Ninth Age ends: the combat score, what it costs the loser, and pursuit."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import reduce
from operator import add
from typing import NamedTuple

from warwright.combat.counts import Count, least, most
from warwright.combat.morale import break_test, chase, lost_by, settled
from warwright.combat.state import BROKEN, CAUGHT, MARGIN, Side, State
from warwright.combat.steps import Let, Step, Test
from warwright.core.rules.effects import Effects
from warwright.dice.notation import TWO_D6, Dice
from warwright.dice.rolls import HIT, Tree, score
from warwright.games.t9a.combat.combatant import Combatant
from warwright.games.t9a.combat.morale import NinthAgeMorale, break_roll

_MOST_RANK_SCORE = 4
_FLANK_SCORE = 2


def result(a: Combatant, b: Combatant, round_number: int) -> list[Step]:
    a_shows, b_shows = unit_score(a, b, round_number), unit_score(b, a, round_number)

    def margin(state: State) -> Count:
        ours, theirs = [a_shows(state)], [b_shows(state)]
        return settled(state, combat_score(ours, theirs) - combat_score(theirs, ours))

    steps: list[Step] = [Let(MARGIN, margin)]
    nerves = {a: NinthAgeMorale(a, b, round_number), b: NinthAgeMorale(b, a, round_number)}

    def number_for(unit: Combatant) -> Callable[[State], Count]:
        return lambda state: nerves[unit].test_number(state, lost_by(state, unit.side))

    def crumble(unit: Combatant) -> list[Step]:
        def reads(state: State) -> tuple[Count]:
            return (nerves[unit].losses(state, lost_by(state, unit.side)),)

        return unit.track.lose("Unstable", reads, score)

    if numbers := {unit.side: number_for(unit) for unit in nerves if nerves[unit].may_break}:
        steps.append(break_test(numbers, lambda _, needs, broken: break_roll(needs, broken)))
    return steps + [step for unit in nerves if nerves[unit].may_crumble for step in crumble(unit)]


class UnitScore(NamedTuple):
    """What one unit brings to its side's combat score."""

    charging: int
    ranks: Count
    banners: Count
    flanked: int
    """How many of its own flanks and rear are engaged, which scores for the enemy."""
    lost: Count


def unit_score(
    unit: Combatant, enemy: Combatant, round_number: int
) -> Callable[[State], UnitScore]:
    ranks = unit.ranks(round_number, enemy)
    banners = unit.for_survivors(round_number, lambda es: sum(e.total("combat score") for e in es))
    charging = unit.facts(unit.regiment, round_number)["charging"]
    flanked = unit.block.engaged_in != "front"
    return lambda state: UnitScore(
        charging, ranks(state.began), banners(state.began), flanked, state.lost(unit.track)
    )


def combat_score(ours: Sequence[UnitScore], theirs: Sequence[UnitScore]) -> Count:
    points = max(unit.charging for unit in ours) + sum(_FLANK_SCORE * e.flanked for e in theirs)
    points += least(reduce(most, [unit.ranks for unit in ours]), _MOST_RANK_SCORE)
    return reduce(add, [unit.banners for unit in ours] + [enemy.lost for enemy in theirs], points)


def flight_dice(own: Sequence[Effects], chasers: Sequence[Effects] = ()) -> Dice:
    """What a unit's members roll to pursue, or to flee from these."""
    dice = TWO_D6.with_spare(all(each.has("swiftstride") for each in own))
    horrified = any(each.has("horror") for each in chasers)
    return dice.with_spare(-2 * (horrified and not any(e.has("ignores horror") for e in own)))


def is_decimated(wounds: Count, full: int) -> Count:
    return wounds * 4 <= full


def pursuit(a: Combatant, b: Combatant) -> Test:
    units = {Side.A: a, Side.B: b}

    def reads(state: State) -> tuple[Count, ...]:
        full = [sum(pool.models * pool.wounds for pool in unit.pools) for unit in (a, b)]
        decimated = [
            is_decimated(state.wounds(u.track), n) for u, n in zip((a, b), full, strict=True)
        ]
        return state[BROKEN], *decimated, state.exposed(a.track), state.exposed(b.track)

    def caught(broken: int, *counts: int) -> Tree:
        side = Side(broken)
        a.notes.use("pursuit")
        if counts[side - 1]:
            a.notes.use("decimated")
            return HIT
        fleeing, pursuing = (
            [units[s].effects(units[s].members[n], 2) for n in units[s].track.stages[counts[s + 1]]]
            for s in (side, side.other)
        )
        return chase(flight_dice(fleeing, pursuing), flight_dice(pursuing))

    return Test("pursuit", CAUGHT, reads, caught)
