"""A round of combat in The Ninth Age."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from warwright.combat.fallen import Absent, AuraGivers
from warwright.combat.joined import with_axes
from warwright.combat.situation import Situation, last_distinct_round
from warwright.combat.state import Side
from warwright.combat.steps import AtOnce, Melee, Step, Strike
from warwright.combat.turns import PlayerTurns
from warwright.core.rules.notes import Notes
from warwright.games.t9a.combat.aims import AimedBlows, Duel, duel_between
from warwright.games.t9a.combat.ashes import ashes_steps
from warwright.games.t9a.combat.assumptions import note_not_played, note_rules
from warwright.games.t9a.combat.combatant import Combatant
from warwright.games.t9a.combat.reaction import beginning_after_the_volley, stand_and_shoot
from warwright.games.t9a.combat.result import pursuit, result
from warwright.games.t9a.combat.shooting import loaded, picked_character, volley
from warwright.games.t9a.combat.strikes import MeleeAttacks
from warwright.games.t9a.units.muster import Regiment


def attacks(
    attackers: Sequence[Regiment], target: Regiment, situation: Situation, notes: Notes
) -> Melee:
    if situation.missile:
        attackers = [loaded(regiment, situation.distance, notes) for regiment in attackers]
    apart = situation.inches_apart
    units = [Combatant(r.with_auras([target], apart), Side.A, situation, notes) for r in attackers]
    enemy = Combatant(target.with_auras(attackers, apart), Side.B, situation, notes)
    note_rules(notes, situation, [*units, enemy])
    if situation.missile:
        notes.use("shooting")
        if situation.distance is None:
            notes.assume("range", 'within half range, unless a unit has "long range"')
        picked = [picked_character(unit, enemy) for unit in units]
        blows = AtOnce([volley(u, enemy, at) for u, at in zip(units, picked, strict=True)])
    else:
        aims = [AimedBlows(unit, enemy) for unit in units]
        each = (aim.strikes(MeleeAttacks(aim.unit, enemy, 1, losses=False)) for aim in aims)
        blows = AtOnce([strike for steps in each for step in steps.values() for strike in step])
    return with_axes(Melee((*(unit.track for unit in units), enemy.track), lambda *_: [blows]))


def fight(first: Regiment, second: Regiment, situation: Situation, notes: Notes) -> Melee:
    a = Combatant(first.with_auras([second], 0), Side.A, situation, notes, shares_losses=True)
    b = Combatant(second.with_auras([first], 0), Side.B, situation, notes, shares_losses=True)
    note_rules(notes, situation, [a, b])
    duel = duel_between(a, b)
    aims = AimedBlows(a, b, duel), AimedBlows(b, a, duel)
    notes.use("agility-steps", "combat-score")
    notes.assume("formation", "nobody reforms, and casualties come off the rear")
    note_not_played(a, b)
    note_not_played(b, a)
    ashes = {unit.side: steps for unit in (a, b) if (steps := ashes_steps(unit))}
    turns = PlayerTurns(situation.charger, notes, ashes)

    charger, target = (a, b) if situation.charger is Side.A else (b, a)
    shots = stand_and_shoot(target, charger) if situation.charger else None

    givers = AuraGivers({Side.A: a, Side.B: b}, _with_members)

    @cache
    def combat(number: int, fallen: Absent) -> list[Step]:
        first = [shots] if shots and number == 1 else []
        ours, theirs = (givers.unit(side, fallen) for side in Side)
        attacks = MeleeAttacks(ours, theirs, number), MeleeAttacks(theirs, ours, number)
        blows = _blows(list(map(AimedBlows.strikes, aims, attacks)), duel)
        return [*first, *blows, *result(ours, theirs, number), *givers.closing]

    melee = Melee(
        tracks=(a.track, b.track),
        round=lambda number, flags: [*combat(number, givers.fallen(flags)), *turns.closing(flags)],
        last_distinct_round=last_distinct_round(a.kit, b.kit),
        lasting=(*turns.lasting, *givers.lasting),
        before=turns.before,
        pursuit=[pursuit(a, b)],
    )
    melee = with_axes(melee)
    return beginning_after_the_volley(melee, charger.track.axes) if shots else melee


def _with_members(_: Combatant, members: list[Regiment]) -> Regiment:
    return members[0]._replace(characters=tuple(members[1:]))


def _blows(sides: Sequence[dict[int, list[Strike]]], duel: Duel | None) -> list[Step]:
    steps = sorted({step for strikes in sides for step in strikes}, reverse=True)
    blows = [AtOnce([each for side in sides for each in side.get(step, ())]) for step in steps]
    return [*blows, *(duel.overkill() if duel else ())]
