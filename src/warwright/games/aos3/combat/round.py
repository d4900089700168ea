"""Rounds of Age of Sigmar: one side's attacks, or a fight of turn after turn."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from warwright.combat.situation import Situation, settles
from warwright.combat.state import Flag, Side
from warwright.combat.steps import Let, Melee, Step, Test, always
from warwright.core.errors import refuse
from warwright.core.names import listed
from warwright.core.rules.kits import read_kit
from warwright.core.rules.notes import Notes
from warwright.dice.rolls import on_d6
from warwright.games.aos3.combat import assumptions, states
from warwright.games.aos3.combat.allocation import Victim
from warwright.games.aos3.combat.bodyguard import Bodyguard
from warwright.games.aos3.combat.combatant import Combatant, Moment, in_line
from warwright.games.aos3.combat.mortal_wounds import CHARGING, OPENING, blast
from warwright.games.aos3.combat.scene import Scene
from warwright.games.aos3.combat.turn import Turn, activation, blasting
from warwright.games.aos3.units.muster import Troop
from warwright.games.aos3.units.profile import UNREAD_WEAPON

SCREEN = 3
"""The models that a unit needs to screen a hero."""


def attacks(attackers: Sequence[Troop], target: Troop, situation: Situation, notes: Notes) -> Melee:
    moment = Moment(1, Side.A, situation.missile)
    units = [Combatant(in_line(troop), Side.A, situation, notes) for troop in attackers]
    enemy = target_of(target, situation, notes)
    enemy.meet(units)
    for unit in units:
        unit.meet([enemy] if unit is units[0] else [])
        unit.allies = [other for other in units if other is not unit]
        if situation.missile:
            _check_shot(unit, enemy, moment)
    assumptions.of_attacks(units, enemy)
    victim = victim_of(enemy, units[0], moment)
    steps: list[Step] = []
    for words in (OPENING, () if situation.missile else CHARGING):
        for unit in units:
            steps += blasts_on(victim, words, unit, moment)
        steps += victim.next_phase()
    for unit in units:
        steps += states.combat_phase(unit, enemy, moment) + states.combat_phase(enemy, unit, moment)
    for unit in units:
        steps += [
            step for harm in activation(unit, enemy, moment) for step in victim.suffer(harm)[0]
        ]
    return Melee((*(unit.track for unit in units), enemy.track), lambda *_: steps)


def target_of(target: Troop, situation: Situation, notes: Notes) -> Combatant:
    """A hero who is named first is picked out, and those with him only stand by."""
    if not (target.joined and target.is_a("Hero")):
        return Combatant(in_line(target), Side.B, situation, notes)
    if situation.missile and any(other.models >= SCREEN for other in target.joined):
        screen = read_kit([notes.book.rules["look-out-sir"].name], notes.book, target.unit.place)
        target = target._replace(kit=target.kit + screen)
    hero = Combatant([target], Side.B, situation, notes)
    hero.allies = [Combatant([other], Side.B, situation, notes) for other in target.joined]
    for ally in hero.allies:
        ally.allies = [hero]
    notes.assume("target", f"{target.name} is picked out, and only wounds on him are counted")
    return hero


def victim_of(target: Combatant, enemy: Combatant, moment: Moment) -> Victim:
    return Victim(target, enemy, moment, _bodyguard(target, enemy, moment))


def blasts_on(
    victim: Victim, words: tuple[str, ...], unit: Combatant, moment: Moment
) -> list[Step]:
    """The harm that a unit does by these words, from outside the attack sequence."""
    steps: list[Step] = []
    for word in blasting(words, unit, victim.unit, moment):
        # Which of a curse's wounds a bodyguard negates cannot be followed.
        if word == "curse" and victim.guard:
            unit.notes.ignore(unit.name, "Its curse, against a hero with a bodyguard")
        else:
            steps += victim.suffer(blast(word, unit, victim.unit, moment))[0]
    return steps


def _bodyguard(hero: Combatant, enemy: Combatant, moment: Moment) -> Bodyguard | None:
    """The first of those with a hero that can take his wounds."""
    for ally in hero.allies:
        scene = Scene(ally, enemy, moment)
        faction = ally.members[0].is_a("Ossiarch Bonereapers")
        if faction <= hero.members[0].is_a("Ossiarch Bonereapers") and (
            needs := scene.effects().lowest("bodyguard")
        ):
            for effect in ally.kit.effects:
                if effect.word == "guard negates":
                    hero.notes.ignore(ally.name, effect.source.label)
            return Bodyguard(Scene(hero, enemy, moment), scene, needs)
    return None


def _check_shot(unit: Combatant, enemy: Combatant, moment: Moment) -> None:
    scene, distance = Scene(unit, enemy, moment), unit.situation.distance
    place = unit.members[0].unit.place
    shots = [
        weapon.columns[scene.column(index)]
        for index, member in enumerate(unit.members)
        for weapon in member.roster.weapons
        if weapon.missile
    ]
    if not shots:
        unread = [name for name in unit.members[0].unit.design.ignored if UNREAD_WEAPON in name]
        fix = f"Its file also has {listed(unread)}." if unread else "Leave out --missile."
        raise refuse(place, "has no missile weapon that can be used", fix)
    if scene.foe.effects().has("melee only"):
        raise refuse(enemy.members[0].unit.place, "cannot be shot", "Leave out --missile.")
    if distance is not None and not any(s.nearest <= distance <= s.range for s in shots):
        reach = f'{min(s.nearest for s in shots)}" to {max(s.range for s in shots):g}"'
        cause = f'shoots from {reach}, and the target is {distance:g}" away'
        raise refuse(place, cause, "Change --distance.")


def fight(first: Troop, second: Troop, situation: Situation, notes: Notes) -> Melee:
    a = Combatant(in_line(first), Side.A, situation, notes, fighting=True)
    b = Combatant(in_line(second), Side.B, situation, notes, fighting=True)
    a.meet([b])
    b.meet([a])
    assumptions.of_fight(a, b)
    order = notes.setting("turn-order")
    b_active = Flag("B's turn", start=situation.charger is Side.B)
    either = on_d6("roll-off", 4)
    roll_off = Test("roll-off", b_active, always, lambda: either)
    if situation.charger is None:
        notes.use("rolling-off")
    turns: dict[tuple[int, int], list[Step]] = {}

    def steps(number: int, flags: Mapping[Flag, int]) -> list[Step]:
        key = number, flags[b_active]
        if key not in turns:
            turns[key] = Turn(*((b, a) if key[1] else (a, b)), number).steps()
            if order == "alternate":
                turns[key].append(Let(b_active, lambda _: 1 - key[1]))
            elif order == "roll off":
                turns[key] += [Let(b_active, lambda _: 0), roll_off]
        return turns[key]

    lasting = [unit.moods[fact] for unit in (a, b) for fact in states.LASTING if fact in unit.moods]
    return Melee(
        tracks=(a.track, b.track),
        round=steps,
        settles=settles(a.kit, b.kit),
        lasting=(b_active, *lasting),
        before=[] if situation.charger else [roll_off],
    )
