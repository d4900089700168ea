"""The steps of `odds`, which is one side's attacks, and of `fight`, which is turn after turn."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import inf

from warwright.combat.situation import Situation, last_distinct_round
from warwright.combat.state import Flag, Side
from warwright.combat.steps import Melee, SetFlag, Step, Test, always
from warwright.core.errors import refuse
from warwright.core.names import listed
from warwright.core.rules.kits import read_kit
from warwright.core.rules.notes import Notes
from warwright.dice.rolls import on_d6
from warwright.games.aos3.combat import assumptions, statuses
from warwright.games.aos3.combat.allocation import Allocator
from warwright.games.aos3.combat.combatant import Combatant, Moment, in_casualty_order
from warwright.games.aos3.combat.context import RuleContext
from warwright.games.aos3.combat.mortal_wounds import (
    CHARGE_PHASE_DAMAGE,
    HERO_PHASE_DAMAGE,
    ability_damage,
    usable,
)
from warwright.games.aos3.combat.state_reader import is_on_enemy
from warwright.games.aos3.combat.strikes import attack_damage
from warwright.games.aos3.combat.turn import PlayerTurn
from warwright.games.aos3.units.muster import MusteredUnit, rule_number
from warwright.games.aos3.units.warscroll import UNREAD_WEAPON
from warwright.games.aos3.units.words import AFTER_ATTACKS, BEFORE_COMBAT, DEFENCE, OFFENCE

LOOK_OUT_SIR_MODELS = 3
"""The models that a unit needs to screen a hero."""


def attacks(
    attackers: Sequence[MusteredUnit], target: MusteredUnit, situation: Situation, notes: Notes
) -> Melee:
    moment = Moment(1, Side.A, situation.missile)
    units = [
        Combatant(in_casualty_order(mustered), Side.A, situation, notes) for mustered in attackers
    ]
    enemy = target_of(target, situation, notes)
    _check_aimed_at_the_enemy(enemy)
    enemy.track_statuses(units)
    for unit in units:
        unit.track_statuses([enemy] if unit is units[0] else [])
        unit.allies = [other for other in units if other is not unit]
        if situation.missile:
            _check_shot(unit, enemy, moment)
    assumptions.of_attacks(units, enemy)
    allocator = Allocator(enemy, units[0], moment)
    steps: list[Step] = []
    for words in (
        HERO_PHASE_DAMAGE,
        () if situation.missile else (*CHARGE_PHASE_DAMAGE, *BEFORE_COMBAT),
    ):
        for unit in units:
            steps += abilities_on(allocator, words, unit, moment)
        steps += allocator.next_phase()
    for unit in units:
        steps += statuses.combat_phase(unit, enemy, moment) + statuses.combat_phase(
            enemy, unit, moment
        )
    for unit in units:
        for damage in attack_damage(unit, enemy, moment):
            steps += allocator.suffer(damage)
        if not situation.missile:
            steps += abilities_on(allocator, tuple(AFTER_ATTACKS), unit, moment)
    return Melee((*(unit.track for unit in units), enemy.track), lambda *_: steps)


def target_of(target: MusteredUnit, situation: Situation, notes: Notes) -> Combatant:
    """A hero who is named first is the target. Those with him can only screen or guard him."""
    if not (target.joined and target.is_a("Hero")):
        return Combatant(in_casualty_order(target), Side.B, situation, notes)
    if situation.missile and any(other.models >= LOOK_OUT_SIR_MODELS for other in target.joined):
        screen = read_kit([notes.book.rules["look-out-sir"].name], notes.book, target.unit.place)
        target = target._replace(kit=target.kit + screen)
    hero = Combatant([target], Side.B, situation, notes)
    hero.allies = [Combatant([other], Side.B, situation, notes) for other in target.joined]
    for ally in hero.allies:
        ally.allies = [hero]
    notes.assume("target", f"{target.name} is picked out, and only wounds on him are counted")
    return hero


def abilities_on(
    allocator: Allocator, words: tuple[str, ...], unit: Combatant, moment: Moment
) -> list[Step]:
    """The damage that a unit deals with these effect words, from outside the attack sequence."""
    steps: list[Step] = []
    for word in usable(words, unit, allocator.unit, moment):
        # A curse's waves depend on each ward roll, which `Bodyguard` makes only afterwards.
        if word == "curse" and allocator.guard:
            unit.notes.ignore(unit.name, "Its curse, against a hero with a bodyguard")
        else:
            steps += allocator.suffer(ability_damage(word, unit, allocator.unit, moment))
    return steps


def _check_aimed_at_the_enemy(target: Combatant) -> None:
    """Refuse what is named as if the target were under it. A line names what its own side uses."""
    for member in (m for unit in (target, *target.allies) for m in unit.members):
        for source in dict.fromkeys(effect.source.lineage[-1] for effect in member.kit.effects):
            if rule_number(source, target.notes.book, "target") != "enemy":
                continue
            effects = [e for e in member.kit.effects if e.source.lineage[-1] is source]
            helps_attackers = [
                (effect.word in DEFENCE) == is_on_enemy(effect)
                for effect in effects
                if effect.word in OFFENCE | DEFENCE
            ]
            if helps_attackers and all(helps_attackers):
                cause = f"{source.label} goes on the line of the side that uses it"
                fix = f"To have {target.name} under it, name it on the attacker's line."
                raise refuse(member.unit.place, cause, fix)


def _check_shot(unit: Combatant, enemy: Combatant, moment: Moment) -> None:
    context, distance = RuleContext(unit, enemy, moment), unit.situation.distance
    place = unit.members[0].unit.place
    shots = [
        weapon.columns[context.column(index)]
        for index, member in enumerate(unit.members)
        for weapon in member.armament.weapons
        if weapon.missile
    ]
    if not shots:
        unread = [name for name in unit.members[0].unit.design.ignored if UNREAD_WEAPON in name]
        fix = f"Its file also has {listed(unread)}." if unread else "Leave out --missile."
        raise refuse(place, "has no missile weapon that can be used", fix)
    if context.foe.effects().has("melee only"):
        raise refuse(enemy.members[0].unit.place, "cannot be shot", "Leave out --missile.")
    if (seen := context.foe.effects().lowest("unseen")) and (distance or inf) > seen:
        cause = f'cannot be seen from over {seen}"'
        raise refuse(enemy.members[0].unit.place, cause, f"Give a --distance of {seen} or less.")
    if (near := context.foe.effects().lowest("out of shot")) and (distance or inf) > near:
        cause = f'cannot be shot at from over {near}"'
        raise refuse(enemy.members[0].unit.place, cause, f"Give a --distance of {near} or less.")
    if distance is not None and not any(shot.reaches(distance) for shot in shots):
        reach = f'{min(s.nearest for s in shots)}" to {max(s.range for s in shots):g}"'
        cause = f'shoots from {reach}, and the target is {distance:g}" away'
        raise refuse(place, cause, "Change --distance.")


def fight(first: MusteredUnit, second: MusteredUnit, situation: Situation, notes: Notes) -> Melee:
    a = Combatant(in_casualty_order(first), Side.A, situation, notes, fighting=True)
    b = Combatant(in_casualty_order(second), Side.B, situation, notes, fighting=True)
    a.track_statuses([b])
    b.track_statuses([a])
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
            turns[key] = PlayerTurn(*((b, a) if key[1] else (a, b)), number).steps()
            if order == "alternate":
                turns[key].append(SetFlag(b_active, lambda _: 1 - key[1]))
            elif order == "roll off":
                turns[key] += [SetFlag(b_active, lambda _: 0), roll_off]
        return turns[key]

    lasting = [
        unit.statuses[fact] for unit in (a, b) for fact in statuses.LASTING if fact in unit.statuses
    ]
    return Melee(
        tracks=(a.track, b.track),
        round=steps,
        last_distinct_round=last_distinct_round(a.kit, b.kit),
        lasting=(b_active, *lasting),
        before=[] if situation.charger else [roll_off],
    )
