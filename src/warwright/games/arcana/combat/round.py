"""A round of Armies of Arcana: one melee phase, and the morale phase after it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from math import floor, prod

from warwright.combat.attack import FACES
from warwright.combat.counts import Count
from warwright.combat.morale import chase
from warwright.combat.situation import Situation
from warwright.combat.state import BROKEN, CAUGHT, Flag, Side, State
from warwright.combat.steps import AtOnce, DiceStep, Melee, SetFlag, Step, Test, always
from warwright.core.errors import too_big
from warwright.core.rules.notes import Notes
from warwright.dice.notation import D3, D6
from warwright.dice.rolls import HIT, NOTHING, Tree, roll, score
from warwright.games.arcana.combat.attacks import saves_on
from warwright.games.arcana.combat.combatant import Combatant
from warwright.games.arcana.combat.melee_phase import melee, recurring_hits
from warwright.games.arcana.combat.morale_phase import morale, rebirth, regeneration
from warwright.games.arcana.combat.pairing import pair_in_order
from warwright.games.arcana.combat.shooting import volley
from warwright.games.arcana.combat.strikes import MeleeAttacks
from warwright.games.arcana.units.regiment import Regiment
from warwright.games.arcana.units.unplayed import in_attacks, pairing_off

LARGEST_DUEL = 250_000
"""The most states of a fight with duels on both sides: about half a minute's work."""

_SPELL_ROLL = roll("spell", D3, lambda rolled: score(rolled - 1))


def attacks(
    attackers: Sequence[Regiment], target: Regiment, situation: Situation, notes: Notes
) -> Melee:
    duel = _can_duel(attackers, target, situation)
    units = [Combatant(regiment, Side.A, situation, notes) for regiment in attackers]
    paired = duel and _pairs_off(attackers, target)
    enemy = Combatant(target, Side.B, situation, notes, duelling=duel, paired=paired)
    if duel:
        pair_in_order(units, enemy, one_round=True)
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
        sides = [MeleeAttacks(unit, enemy, 1) for unit in units]
        strikes = [strike for attacks in sides for strike in attacks.strikes(attacks.kinds)]
        steps = [*(test for unit in units for test in _charm(unit, enemy, 1)), AtOnce(strikes)]
    return Melee(tuple(t for unit in (*units, enemy) for t in unit.tracks), lambda *_: steps)


def fight(first: Regiment, second: Regiment, situation: Situation, notes: Notes) -> Melee:
    duel = _can_duel([first], second, situation)
    paired = duel and _pairs_off([first], second)
    a = Combatant(first, Side.A, situation, notes, duelling=duel, paired=paired, healing=True)
    b = Combatant(second, Side.B, situation, notes, duelling=duel, paired=paired, healing=True)
    if paired or (a.duelling and b.duelling):
        _check_size(a, b, len(_characters(first, second)) if paired else 0)
    if duel:
        pair_in_order([a], b, one_round=False)
    _note_assumptions(notes, situation, [a, b], fight=True)
    notes.use("strike-order")
    notes.assume("formation", "nobody reforms, and casualties come off the rear")
    rolls = (*a.spell_rolls, *b.spell_rolls)

    def steps(number: int, rolled: Mapping[Flag, int]) -> list[Step]:
        return list(_round(a.having_rolled(rolled), b.having_rolled(rolled), number))

    return Melee(
        tracks=(*a.tracks, *b.tracks),
        round=steps,
        last_distinct_round=max(a.last_distinct_round, b.last_distinct_round),
        lasting=rolls,
        before=[Test(flag.name, flag, always, lambda: _SPELL_ROLL) for flag in rolls],
        pursuit=[_pursuit(a, b)],
    )


def _round(a: Combatant, b: Combatant, number: int) -> Iterator[Step]:
    def at_once(*phases: Sequence[DiceStep]) -> Iterator[Step]:
        return (AtOnce(phase) for phase in phases if phase)

    yield from recurring_hits(a, number)
    yield from recurring_hits(b, number)
    yield from at_once([*_charm(a, b, number), *_charm(b, a, number)])
    yield from melee(a, b, number)
    yield from at_once([*rebirth(a, number), *rebirth(b, number)])
    yield from at_once([*regeneration(a, number), *regeneration(b, number)])
    for unit in (a, b):
        if unit.kit.says("feeds"):
            yield SetFlag(unit.fed, lambda _: 0)
    yield from at_once(*morale(a, b, number))


def _check_size(a: Combatant, b: Combatant, paired: int) -> None:
    states = prod(track.top + 1 for track in (*a.tracks, *b.tracks))
    # Past two pairs, each further character makes a state about four times the work.
    limit = LARGEST_DUEL // 4 ** max(0, paired - 4)
    if states > limit:
        cause = f"with its duels this fight has {states:,} states, past the limit of {limit:,}"
        raise too_big("", cause, "Use smaller units or fewer characters, or play it with `battle`.")


def _can_duel(attackers: Sequence[Regiment], target: Regiment, situation: Situation) -> bool:
    """Whether characters face each other. At a unit's rear, its characters are out of reach."""
    within_reach = not situation.missile and situation.facing != "rear"
    return within_reach and bool(_characters(*attackers) and _characters(target))


def _pairs_off(attackers: Sequence[Regiment], target: Regiment) -> bool:
    return min(len(_characters(*attackers)), len(_characters(target))) > 1


def _characters(*units: Regiment) -> list[Regiment]:
    return [member for unit in units for member in (unit, *unit.characters) if member.is_character]


def _note_assumptions(
    notes: Notes, situation: Situation, units: list[Combatant], *, fight: bool = False
) -> None:
    """The last unit is side B."""
    notes.use("attack-sequence")
    for unit in units:
        unit.show_attacks()
        for member in unit.members:
            for name in in_attacks(member, unit.side, situation, fight=fight):
                notes.ignore(member.name, name)
    led = [unit for unit in units if unit.regiment.characters]
    *ours, theirs = (unit.regiment for unit in units)
    sides = _characters(*ours), _characters(theirs)
    if units[-1].opponents and min(sum(m.models for m in side) for side in sides) > 1:
        for member in (member for side in sides for member in side if member.models > 1):
            notes.ignore(member.name, pairing_off(notes.book))
    if situation.missile:
        if units[-1] in led:
            notes.use("a25")
    elif units[-1].opponents and led:
        notes.use("duels", "troops-first")
        how = "they fight enemy characters before any troops"
        if max(map(len, sides)) > 1:
            notes.use("pairing-off")
            how = "they pair off in the order listed, and any left over gang up on the first enemy"
        notes.assume("characters", how)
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
            lambda left: floor(
                min(max(unit.speeds(unit.members[n], unit.last_distinct_round)) for n in left)
            )
        )

    def reads(state: State) -> tuple[Count, ...]:
        # Made on first use, so that a fight in which nobody flees leaves speed among the idle.
        speeds[:] = speeds or [speed(a), speed(b)]
        return state[BROKEN], *(each(state) for each in speeds)

    def result(broken: int, *moves: int) -> Tree:
        a.notes.use("flee")
        a.notes.assume("pursuit", "over open ground; the wounds of being caught are not counted")
        fleeing, pursuing = moves if broken == Side.A else moves[::-1]
        return chase(D6 + fleeing, D6 + pursuing) if pursuing else NOTHING

    return Test("pursuit", CAUGHT, reads, result)
