"""A round of combat in The Ninth Age."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from warwright.combat.counts import Count, least
from warwright.combat.nerve import break_test, chase, lost_by, settled
from warwright.combat.situation import Situation, settles
from warwright.combat.state import BROKEN, CAUGHT, MARGIN, Side, State
from warwright.combat.steps import AtOnce, Let, Lose, Melee, Step, Test
from warwright.core.notes import Notes
from warwright.dice.notation import TWO_D6
from warwright.dice.rolls import HIT, Tree, score
from warwright.games.t9a.combatant import Combatant
from warwright.games.t9a.muster import Regiment
from warwright.games.t9a.nerve import Nerve, break_roll
from warwright.games.t9a.shooting import volley
from warwright.games.t9a.strikes import Striker

_MOST_RANK_SCORE = 4
_FLANK_SCORE = 2


def attacks(
    attackers: Sequence[Regiment], target: Regiment, situation: Situation, notes: Notes
) -> Melee:
    units = [Combatant(regiment, Side.A, situation, notes) for regiment in attackers]
    enemy = Combatant(target, Side.B, situation, notes)
    _note_assumptions(notes, situation, [*units, enemy])
    if situation.missile:
        notes.use("shooting")
        if situation.distance is None:
            notes.assume("range", 'within half range, unless a unit has "long range"')
        blows = AtOnce([volley(unit, enemy) for unit in units])
    else:
        by_step = [Striker(unit, enemy, 1, losses=False).strikes() for unit in units]
        blows = AtOnce([strike for strikes in by_step for strike in strikes.values()])
    return Melee((*(unit.track for unit in units), enemy.track), lambda *_: [blows])


def fight(first: Regiment, second: Regiment, situation: Situation, notes: Notes) -> Melee:
    a = Combatant(first, Side.A, situation, notes)
    b = Combatant(second, Side.B, situation, notes)
    _note_assumptions(notes, situation, [a, b])
    notes.use("agility-steps", "combat-score")
    notes.assume("formation", "nobody reforms, and casualties come off the rear")
    return Melee(
        tracks=(a.track, b.track),
        round=lambda number, _: [*_blows(a, b, number), *_result(a, b, number)],
        settles=settles(a.kit, b.kit),
        pursuit=[_pursuit(a, b)],
    )


def _note_assumptions(notes: Notes, situation: Situation, units: list[Combatant]) -> None:
    notes.use("attack-sequence", *(() if situation.missile else ("files-in-contact",)))
    if any(unit.regiment.unit.design.id for unit in units):
        notes.use("second-edition-stats")
    if any(unit.regiment.characters for unit in units):
        notes.use("troops-first")
        notes.assume(
            "characters", "they fight from the front rank, and are struck after the troops"
        )


def _blows(a: Combatant, b: Combatant, number: int) -> list[Step]:
    sides = Striker(a, b, number).strikes(), Striker(b, a, number).strikes()
    steps = sorted({step for strikes in sides for step in strikes}, reverse=True)
    return [AtOnce([strikes[step] for strikes in sides if step in strikes]) for step in steps]


def _result(a: Combatant, b: Combatant, number: int) -> list[Step]:
    a_score, b_score = _score(a, b, number), _score(b, a, number)
    steps: list[Step] = [Let(MARGIN, lambda state: settled(state, a_score(state) - b_score(state)))]
    nerves = {a: Nerve(a, b, number), b: Nerve(b, a, number)}

    def number_for(unit: Combatant) -> Callable[[State], Count]:
        return lambda state: nerves[unit].test_number(state, lost_by(state, unit.side))

    def crumble(unit: Combatant) -> Lose:
        def reads(state: State) -> tuple[Count]:
            return (nerves[unit].losses(state, lost_by(state, unit.side)),)

        return Lose("Unstable", unit.track, reads, score)

    if numbers := {unit.side: number_for(unit) for unit in nerves if nerves[unit].may_break}:
        steps.append(break_test(numbers, lambda _, needs, broken: break_roll(needs, broken)))
    return steps + [crumble(unit) for unit in nerves if nerves[unit].may_crumble]


def _score(unit: Combatant, enemy: Combatant, number: int) -> Callable[[State], Count]:
    ranks = unit.ranks(number, enemy)
    banners = unit.as_they_fall(number, lambda es: sum(e.total("combat score") for e in es))
    fixed = unit.facts(unit.regiment, number)["charging"]
    fixed += _FLANK_SCORE * (enemy.block.engaged_in != "front")

    def total(state: State) -> Count:
        static = fixed + least(ranks(state.began), _MOST_RANK_SCORE) + banners(state.began)
        return static + state.lost(enemy.track)

    return total


def _pursuit(a: Combatant, b: Combatant) -> Test:
    units = {Side.A: a, Side.B: b}

    def reads(state: State) -> tuple[Count, ...]:
        full = [sum(pool.models * pool.wounds for pool in unit.pools) for unit in (a, b)]
        decimated = [state.wounds(u.track) * 4 <= n for u, n in zip((a, b), full, strict=True)]
        return state[BROKEN], *decimated, state.exposed(a.track), state.exposed(b.track)

    def result(broken: int, *counts: int) -> Tree:
        side = Side(broken)
        a.notes.use("pursuit")
        if counts[side - 1]:
            a.notes.use("decimated")
            return HIT
        fleeing, pursuing = (
            [units[s].effects(member, 2) for member in units[s].members[counts[s + 1] :]]
            for s in (side, side.other)
        )
        flight, pursuit = (
            TWO_D6.with_spare(all(e.has("swiftstride") for e in es)) for es in (fleeing, pursuing)
        )
        if any(e.has("horror") for e in pursuing) and not any(
            e.has("ignores horror") for e in fleeing
        ):
            flight = flight.with_spare(-2)
        return chase(flight, pursuit)

    return Test("pursuit", CAUGHT, reads, result)
