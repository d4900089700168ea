"""A round of combat in The Ninth Age."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from warwright.combat.joined import with_axes
from warwright.combat.situation import Situation, settles
from warwright.combat.state import Side
from warwright.combat.steps import AtOnce, Melee, Step
from warwright.core.rules.notes import Notes
from warwright.games.t9a.combat.ashes import Ashes
from warwright.games.t9a.combat.assumptions import caps
from warwright.games.t9a.combat.combatant import Combatant
from warwright.games.t9a.combat.result import pursuit, result
from warwright.games.t9a.combat.shooting import volley
from warwright.games.t9a.combat.strikes import MeleeAttacks
from warwright.games.t9a.units.muster import Regiment


def attacks(
    attackers: Sequence[Regiment], target: Regiment, situation: Situation, notes: Notes
) -> Melee:
    units = [Combatant(regiment, Side.A, situation, notes) for regiment in attackers]
    enemy = Combatant(target, Side.B, situation, notes)
    _note_assumptions(notes, situation, [*units, enemy])
    if not situation.missile:
        _note_characters(enemy)
    if situation.missile:
        notes.use("shooting")
        if situation.distance is None:
            notes.assume("range", 'within half range, unless a unit has "long range"')
        blows = AtOnce([volley(unit, enemy) for unit in units])
    else:
        by_step = [MeleeAttacks(unit, enemy, 1, losses=False).strikes() for unit in units]
        blows = AtOnce([strike for strikes in by_step for strike in strikes.values()])
    return Melee((*(unit.track for unit in units), enemy.track), lambda *_: [blows])


def fight(first: Regiment, second: Regiment, situation: Situation, notes: Notes) -> Melee:
    a = Combatant(first, Side.A, situation, notes, shares_losses=True)
    b = Combatant(second, Side.B, situation, notes, shares_losses=True)
    _note_assumptions(notes, situation, [a, b])
    notes.use("agility-steps", "combat-score")
    notes.assume("formation", "nobody reforms, and casualties come off the rear")
    _note_gaps(a, b)
    _note_gaps(b, a)
    ashes = Ashes((a, b))

    @cache
    def combat(round_number: int) -> list[Step]:
        return [*_blows(a, b, round_number), *result(a, b, round_number)]

    melee = Melee(
        tracks=(a.track, b.track),
        round=lambda round_number, flags: [*combat(round_number), *ashes.closing(flags)],
        settles=settles(a.kit, b.kit),
        lasting=ashes.lasting,
        before=ashes.before,
        pursuit=[pursuit(a, b)],
    )
    return with_axes(melee)


def _note_assumptions(notes: Notes, situation: Situation, units: list[Combatant]) -> None:
    notes.use("attack-sequence", *(() if situation.missile else ("files-in-contact",)))
    if any(unit.regiment.unit.design.id for unit in units):
        notes.use("second-edition-stats")
    if any(unit.regiment.characters for unit in units):
        notes.use("troops-first")
        notes.assume("characters", "they fight from the front rank")
    for unit in units:
        for member in unit.members:
            for cap in caps(member):
                notes.assume("cap", f"{member.name}: {cap}")


def _note_characters(target: Combatant) -> None:
    for character in target.regiment.characters:
        target.notes.ignore(character.name, "Blows aimed at a joined character")


def _note_gaps(unit: Combatant, enemy: Combatant) -> None:
    """What would bear on this fight on a table, and is left out of it."""
    notes, name, charger = unit.notes, unit.regiment.name, unit.situation.charger
    _note_characters(unit)
    if unit.block.engaged_in != "front":
        notes.ignore(name, "A Combat Reform to face the enemy")
    for member in unit.members:
        if member.kit.says("weapon master") and member.arsenal.sources:
            notes.ignore(member.name, "Weapon Master")
    if charger is not enemy.side:
        return
    if unit.block.engaged_in == "front" and all(map(unit.kit.says, ("stands and shoots", "range"))):
        notes.ignore(name, "Stand and Shoot")
    if enemy.kit.says("terror") and not unit.kit.says("fearless"):
        notes.assume("terror", f"{name} passed the Panic Test, and stood to meet the charge")


def _blows(a: Combatant, b: Combatant, round_number: int) -> list[Step]:
    sides = MeleeAttacks(a, b, round_number).strikes(), MeleeAttacks(b, a, round_number).strikes()
    steps = sorted({step for strikes in sides for step in strikes}, reverse=True)
    return [AtOnce([strikes[step] for strikes in sides if step in strikes]) for step in steps]
