"""A round of Armies of Arcana: one melee phase, and the morale phase after it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from math import floor, prod

from warwright.combat.attack import FACES
from warwright.combat.counts import Count
from warwright.combat.nerve import chase
from warwright.combat.situation import Situation, settles
from warwright.combat.state import BROKEN, CAUGHT, Side, State
from warwright.combat.steps import AtOnce, DiceStep, Melee, Step, Test
from warwright.core.notes import Notes
from warwright.dice.notation import D6
from warwright.dice.rolls import HIT, NOTHING, Tree, roll
from warwright.games.arcana.attacks import saves_on
from warwright.games.arcana.combatant import Combatant
from warwright.games.arcana.morale_phase import morale, regeneration
from warwright.games.arcana.muster import Regiment
from warwright.games.arcana.shooting import volley
from warwright.games.arcana.strikes import Striker

LARGEST_DUEL = 30_000
"""About 40 models and a hero a side, and a few seconds. Past it, characters are struck last."""

_MORE_DICE = {"regenerates": 5, "may stand": 3, "must stand": 3, "charmer": 2}


def attacks(
    attackers: Sequence[Regiment], target: Regiment, situation: Situation, notes: Notes
) -> Melee:
    duel = _can_duel(attackers, target, situation)
    units = [Combatant(regiment, Side.A, situation, notes) for regiment in attackers]
    enemy = Combatant(target, Side.B, situation, notes, duelling=duel)
    _note_assumptions(notes, situation, [*units, enemy])
    if enemy.kit.says("regenerates"):
        notes.assume("regeneration", "it comes later in the turn, and only `fight` counts it")
    steps: list[Step]
    if situation.missile:
        notes.use("who-shoots")
        steps = [AtOnce([volley(unit, enemy) for unit in units])]
    else:
        notes.assume("round", 'the first of a fight, unless a unit is "already engaged"')
        if len(units) > 1:
            notes.assume("frontage", "each attacker meets the whole of the target's side")
        strikes = [strike for unit in units for strike in Striker(unit, enemy, 1).strikes()]
        steps = [*(test for unit in units for test in _charm(unit, enemy, 1)), AtOnce(strikes)]
    return Melee(tuple(t for unit in (*units, enemy) for t in unit.tracks), lambda *_: steps)


def fight(first: Regiment, second: Regiment, situation: Situation, notes: Notes) -> Melee:
    duel = _can_duel([first], second, situation)
    joined = first.characters or second.characters
    if duel and joined and _duel_size(first, second) > LARGEST_DUEL:
        notes.assume("duels", "left out, as these units are too big to reckon them")
        notes.ignore("both sides' characters", notes.book.rules["duels"].name)
        duel = False
    a = Combatant(first, Side.A, situation, notes, duelling=duel, healing=True)
    b = Combatant(second, Side.B, situation, notes, duelling=duel, healing=True)
    _note_assumptions(notes, situation, [a, b])
    notes.use("strike-order")
    notes.assume("formation", "nobody reforms, and casualties come off the rear")

    def steps(number: int, _: object) -> list[Step]:
        strikers = Striker(a, b, number), Striker(b, a, number)
        phases: list[list[DiceStep]] = [
            [*_charm(a, b, number), *_charm(b, a, number)],
            [strike for striker in strikers for strike in striker.strikes(first=True)],
            [strike for striker in strikers for strike in striker.strikes(first=False)],
            [*regeneration(a, number), *regeneration(b, number)],
            *morale(a, b, number),
        ]
        return [AtOnce(phase) for phase in phases if phase]

    return Melee(
        tracks=(*a.tracks, *b.tracks),
        round=steps,
        settles=settles(a.kit, b.kit),
        pursuit=[_pursuit(a, b)],
    )


def _can_duel(attackers: Sequence[Regiment], target: Regiment, situation: Situation) -> bool:
    """Whether characters face each other. At a unit's rear, its characters are out of reach."""

    def has_character(regiment: Regiment) -> bool:
        return regiment.is_character or bool(regiment.characters)

    within_reach = not situation.missile and situation.facing != "rear"
    return within_reach and has_character(target) and any(map(has_character, attackers))


def _duel_size(*regiments: Regiment) -> int:
    """The states of a fight with duels, weighted for the dice that a side adds to each round."""

    def positions(*members: Regiment) -> int:
        return 1 + sum(member.models * member.model.wounds for member in members)

    return prod(
        positions(regiment)
        * positions(*regiment.characters)
        * prod(weight for word, weight in _MORE_DICE.items() if regiment.kit.says(word))
        for regiment in regiments
    )


def _note_assumptions(notes: Notes, situation: Situation, units: list[Combatant]) -> None:
    notes.use("attack-sequence")
    for unit in units:
        unit.show_attacks()
    led = [unit for unit in units if unit.regiment.characters]
    if situation.missile:
        notes.use(*["a25"] * (units[-1] in led))
    elif any(unit.duelling for unit in led):
        notes.use("duels", "troops-first")
        notes.assume("characters", "they fight enemy characters, one at a time, before any troops")
    elif led:
        notes.use("troops-first")
        notes.assume(
            "characters", "they fight from the front rank, and are struck after the troops"
        )


def _charm(unit: Combatant, enemy: Combatant, number: int) -> Iterator[Test]:
    charmers = [enemy.effects(member, number).has("charmer") for member in enemy.members]
    if not any(charmers):
        return
    charming = enemy.as_they_fall(lambda left: any(charmers[n] for n in left))
    magic = unit.as_they_fall(lambda left: unit.magic(unit.members[left[0]], number))

    def result(charmed: int, value: int) -> Tree:
        saved = saves_on(value, unit.notes) if charmed else FACES
        return roll("Charmer", D6, lambda face: NOTHING if face in saved else HIT)

    yield Test("Charmer", unit.charmed, lambda state: (charming(state), magic(state)), result)


def _pursuit(a: Combatant, b: Combatant) -> Test:
    speeds: list[Callable[[State], Count]] = []

    def speed(unit: Combatant) -> Callable[[State], Count]:
        return unit.as_they_fall(
            lambda left: floor(min(max(unit.speeds(unit.members[n], 2)) for n in left))
        )

    def reads(state: State) -> tuple[Count, ...]:
        # Made on first use, so that a fight in which nobody flees leaves speed among the ignored.
        speeds[:] = speeds or [speed(a), speed(b)]
        return state[BROKEN], *(each(state) for each in speeds)

    def result(broken: int, *moves: int) -> Tree:
        a.notes.use("flee")
        a.notes.assume("pursuit", "over open ground; the wounds of being caught are not counted")
        fleeing, pursuing = moves if broken == Side.A else moves[::-1]
        return chase(D6 + fleeing, D6 + pursuing) if pursuing else NOTHING

    return Test("pursuit", CAUGHT, reads, result)
